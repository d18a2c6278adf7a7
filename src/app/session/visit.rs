//! Opening and closing panels, and choosing an object and flying to it.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::state::Session;
use crate::{
    app::{panels::Panel, shell_request::ShellRequest, subject::Subject, tool::Tool},
    city::{Building, Snapshot},
    life::Rect,
    objects::Inventory,
    settings::Effect,
    sim::Command,
    view::{Camera, Chase},
};

/// A click that misses counts for a cell within this many points.
const REACH_OF_A_CLICK: f32 = 22.0;

/// A building that is clicked from further than this, with the usual lens, is too small to be looked at from there.
const FURTHEST_CLICK: f64 = 170.0;

/// A flight ends no nearer than this, so that houses which have spread are seen whole.
const NEAREST_VISIT: f64 = 58.0;

/// Launch's least pitch in degrees, and its range of distances, so that a glider and its course can be made out.
const AIMING_PITCH: f64 = 36.0;
const AIMING_DISTANCES: [f64; 2] = [72.0, 100.0];

impl Session {
    /// Changes what covers the picture, and keeps the view's subject in the rest.
    pub(super) fn rearrange(&mut self, change: impl FnOnce(&mut Self)) {
        let picture = |session: &Self| {
            if session.rig.chase().is_some() { session.picture_beside_card() } else { session.picture() }
        };
        let before = picture(self);
        change(self);
        self.rig.reframe(before, picture(self), self.client.land());
    }

    pub(super) fn open(&mut self, panel: Panel) {
        let middle =
            self.subject.as_ref().map_or(self.middle_of_the_view(), |subject| subject.middle(&self.shown().to));
        let (was_open, camera) = (self.panels.is_open(panel), self.picture().uncentring(self.camera()));
        self.messages.end_hint();
        self.rearrange(|session| {
            session.settings.set_shown(Effect::Panel, true);
            session.panels.open(panel);
        });
        if panel == Panel::Launch && !was_open {
            self.pointer.take_up(Tool::Launch);
            let [nearest, furthest] =
                AIMING_DISTANCES.map(|distance| camera.matching(distance) * self.picture().upright_retreat());
            let distance =
                if self.settings.shows_map() { camera.distance } else { camera.distance.clamp(nearest, furthest) };
            let pitch = camera.pitch.max(AIMING_PITCH);
            self.bring_into_view(middle, Camera { pitch, distance, ..camera });
        } else if panel == Panel::Record && self.subject.is_some() && self.rig.chase().is_none() {
            self.bring_into_view(middle, camera);
        } else if matches!(panel, Panel::Cities | Panel::Mood) && self.thumbnails.is_none() {
            self.thumbnails = Some(Vec::new());
            self.shell_requests.push(ShellRequest::FetchThumbnails);
        }
    }

    pub(super) fn close(&mut self, panel: Panel) {
        self.rearrange(|session| session.panels.close(panel));
    }

    /// Launch and its tool come and go together, and so do the card and its subject.
    pub(super) fn keep_panels_true(&mut self) {
        match (self.layout().shows(Panel::Launch), *self.pointer.tool() == Tool::Launch) {
            (false, true) => drop(self.pointer.take_up(Tool::Camera)),
            (_, false) if self.panels.is_open(Panel::Launch) => self.close(Panel::Launch),
            _ => {}
        }
        if self.subject.is_none() && self.panels.is_open(Panel::Card) {
            self.close(Panel::Card);
        }
        self.subject.take_if(|_| !self.panels.is_open(Panel::Card) && !self.panels.is_open(Panel::Launch));
        let wants_a_census =
            self.is_bound_for_next || self.panels.is_open(Panel::Card) || self.panels.is_open(Panel::Guide);
        if std::mem::replace(&mut self.wants_a_census, wants_a_census) != wants_a_census {
            self.client.send(Command::Census(wants_a_census));
            self.census = None;
        }
        if *self.pointer.tool() != Tool::Camera {
            self.messages.end_hint();
        }
    }

    /// On a phone the Workbench would hide the city that a tool is for.
    pub(super) fn make_way_for_a_tool(&mut self) {
        if self.layout().is_narrow && *self.pointer.tool() != Tool::Camera {
            self.close(Panel::Workbench);
        }
    }

    pub(super) fn take_census(&mut self, census: Arc<Inventory>) {
        self.census = Some(census).filter(|census| self.wants_a_census && census.rule == self.settings.rule());
        if self.census.is_some() && std::mem::take(&mut self.is_bound_for_next) {
            self.fly_to_the_next();
            self.keep_panels_true();
        }
    }

    pub(super) fn keep_up_with_the_subject(&mut self, city: &Snapshot) {
        if let Some(subject) = &mut self.subject {
            subject.keep_up(city, &self.settings, self.client.status().is_running());
        }
    }

    pub(super) fn on_screen(&self, place: DVec2, camera: Camera) -> Option<egui::Pos2> {
        let point = DVec3::new(place.x, self.client.land().surface(place.x, place.y), place.y);
        camera.project(point, self.viewport.aspect()).map(|point| self.layout().on_screen(point))
    }

    /// From afar a building is smaller than a fingertip.
    fn building_near_pointer(&self, city: &Snapshot) -> Option<Building> {
        let ((x, y), pointer) = (self.lot_under_pointer()?, self.layout().on_screen(self.pointer.position()?));
        let gap = |(east, south): &(i64, i64)| (east - x).pow(2) + (south - y).pow(2);
        let (x, y) = city.cells.places_in(Rect::new(x, y, 1, 1).grown(16)).min_by_key(gap)?;
        let place = self.on_screen(DVec2::new(x as f64, y as f64) + 0.5, self.shown_camera())?;
        city.building(x, y).filter(|_| place.distance(pointer) < REACH_OF_A_CLICK)
    }

    pub(super) fn click(&mut self) {
        if !self.settings.shows(Effect::Panel) {
            return;
        }
        let city = self.shown().to;
        let Some(building) = self.building_under_pointer().or_else(|| self.building_near_pointer(&city)) else {
            return self.close(Panel::Card);
        };
        let subject = Subject::at(building, &city, self.settings.rule());
        let middle = subject.middle(&city);
        self.rig.let_go_of_the_chase();
        self.subject = Some(subject);
        self.messages.end_hint();
        self.panels.open(Panel::Card);
        let (camera, is_city) = (self.camera(), !self.settings.shows_map());
        if is_city && camera.eye().xz().distance(middle).hypot(camera.eye().y) > camera.matching(FURTHEST_CLICK) {
            self.fly_to_the_subject(false);
        } else if self
            .on_screen(middle, camera)
            .is_none_or(|place| self.layout().place(Panel::Card).expand(24.0).contains(place))
        {
            self.bring_into_view(middle, self.camera());
        }
    }

    /// Flies to where `camera` has a place in the middle of what the panels leave.
    pub(super) fn bring_into_view(&mut self, place: DVec2, camera: Camera) {
        let camera = camera.looking_at(self.client.land(), place.into(), camera.distance);
        self.rig.fly_to(self.picture_beside_card().centring(camera), None, false, self.client.land());
    }

    /// A spaceship is followed in any case, or it would soon be out of sight.
    fn fly_to_the_subject(&mut self, follows: bool) {
        let Some(subject) = &self.subject else { return };
        let (city, chase, moves) = (self.shown().to, Chase::along(subject.line.clone()), subject.object.moves());
        let camera = chase.opening(&city, self.camera(), None, self.picture_beside_card());
        let camera = Camera { distance: camera.distance.max(camera.matching(NEAREST_VISIT)), ..camera };
        if follows || moves {
            self.rig.fly_to(camera, Some(chase), !moves && !self.settings.shows_map(), self.client.land());
        } else {
            self.bring_into_view(subject.middle(&city), camera);
        }
    }

    pub(super) fn toggle_following(&mut self) {
        match &self.subject {
            _ if self.rig.chase().is_some() => self.rig.let_go_of_the_chase(),
            Some(_) => self.fly_to_the_subject(true),
            None => self.messages.inform("Click a building first, to follow it.".into()),
        }
    }

    /// The ground in the middle of what the panels leave.
    pub(super) fn middle_of_the_view(&self) -> DVec2 {
        self.picture().uncentring(self.rig.goal()).target.xz()
    }

    fn visit(&mut self, subject: Option<Subject>, lack: &str) {
        if subject.is_none() {
            return self.messages.inform(lack.into());
        }
        self.subject = subject;
        self.messages.end_hint();
        self.settings.set_shown(Effect::Panel, true);
        self.panels.open(Panel::Card);
        self.fly_to_the_subject(false);
    }

    /// With no object chosen, any that is near will do.
    pub(super) fn fly_to_the_next(&mut self) {
        let (Some(census), city) = (self.census.clone(), self.shown().to) else {
            return self.is_bound_for_next = true;
        };
        match self.subject.as_ref().filter(|subject| subject.apgcode().is_some()) {
            Some(subject) => self.visit(subject.next(&census, &city), "There is no other of its kind here."),
            None => {
                let nearest = Subject::nearest(&census, &census.kinds, self.middle_of_the_view(), &city);
                self.visit(nearest, "Nothing here has a lasting shape yet. Let the city run a while.");
            }
        }
    }

    pub(super) fn fly_to_a(&mut self, apgcode: &str) {
        let Some(census) = self.census.clone() else { return };
        if self.subject.as_ref().and_then(Subject::apgcode) == Some(apgcode)
            && census.kind(apgcode).is_some_and(|kind| kind.count > 1)
        {
            return self.fly_to_the_next();
        }
        let kind = census.kind(apgcode).map_or(&[][..], std::slice::from_ref);
        let nearest = Subject::nearest(&census, kind, self.middle_of_the_view(), &self.shown().to);
        self.visit(nearest, "There is none of those here just now.");
    }
}
