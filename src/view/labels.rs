//! Names a few of the objects in view. A label stays with its object for as long as it can, and fades in and out.

use std::cmp::Reverse;

use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;

use super::{Camera, Picture, world_line::WorldLine};
use crate::{
    city::{Snapshot, Transition},
    life::{Rect, Rule},
    objects::{Depth, Object, Survey},
    scenery::{Colour, hex},
};

/// The most labels in all, and of one kind.
const MOST_LABELS: usize = 12;
const MOST_ALIKE: usize = 3;

const FADE_SECONDS: f64 = 0.35;

/// The pause between one survey and the next.
const REST_SECONDS: f64 = 0.4;

/// Objects are looked for within at most this many lots of what the camera looks at.
const FURTHEST: f64 = 160.0;

/// What stays where it is gets a label after this many generations. A soup makes and breaks blocks all the time.
const LASTING_AGE: u64 = 32;

/// An object is named only while it takes this share of the picture's height for each lot.
const SMALLEST_LOT: f64 = 1.0 / 520.0;

/// A new label needs this many times the room that an old one keeps.
const ELBOW_ROOM: f64 = 1.9;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Label {
    pub words: String,
    /// The middle of its top edge, from -1 to 1 rightward and upward.
    pub place: DVec2,
    pub opacity: f64,
}

impl Label {
    /// The size of its letters, as a share of the picture's shorter side.
    pub const EM: f64 = 1.0 / 44.0;
    /// The colour of a label's dot, which must not pass for a cell on the map.
    pub const DOT: Colour = hex(0xffb020);
}

/// What a frame looks at, and from where.
#[derive(Clone, Copy)]
pub(crate) struct Viewpoint<'a> {
    shown: &'a Transition,
    camera: Camera,
    picture: Picture,
}

impl<'a> Viewpoint<'a> {
    pub fn new(shown: &'a Transition, camera: Camera, picture: Picture) -> Self {
        Self { shown, camera: picture.seen_by(camera), picture }
    }

    fn lots(&self) -> Rect {
        let Self { camera, picture, .. } = self;
        let reach = (2.2 * camera.distance * camera.spread() * picture.aspect.max(1.0)).clamp(16.0, FURTHEST);
        Rect::new(camera.target.x as i64, camera.target.z as i64, 1, 1).grown(reach as i64)
    }

    /// At the front edge of what has these bounds, where a label hides little of it.
    fn below(&self, middle: DVec2, bounds: Rect) -> Option<DVec2> {
        let (toward, land) = (self.camera.axes()[0].cross(DVec3::Y), &self.shown.to.plan.land);
        let reach = 0.5 * (bounds.width as f64 / toward.x.abs()).min(bounds.height as f64 / toward.z.abs()) + 0.25;
        let point = DVec3::new(middle.x, 0.0, middle.y) + toward * reach;
        let point = if self.picture.is_map { point } else { point.with_y(land.surface(point.x, point.z)) };
        let is_large = 2.0 * point.distance(self.camera.eye()) * self.camera.spread() * SMALLEST_LOT < 1.0;
        self.camera.project(point, self.picture.aspect).filter(|_| is_large)
    }

    /// Half the width and height that a label takes, with a little to spare.
    fn half_size(&self, words: &str) -> DVec2 {
        let em = 2.0 * Label::EM * self.picture.aspect.min(1.0);
        DVec2::new((0.27 * words.len() as f64 + 1.0) * em / self.picture.aspect, 1.25 * em)
    }

    fn has_room(&self, words: &str, place: DVec2, others: &[(&str, DVec2)], times: f64) -> bool {
        let (own, covered) = (self.half_size(words), self.picture.covered);
        let (low, high) = (place - own * DVec2::new(1.0, 2.0) * times, place + own * times);
        let overlaps =
            |(words, at): &(&str, DVec2)| (*at - place).abs().cmplt((own + self.half_size(words)) * times).all();
        low.cmpgt(2.0 * covered.low - 1.0).all()
            && high.cmplt(1.0 - 2.0 * covered.high).all()
            && !others.iter().any(overlaps)
    }
}

struct Tag {
    line: WorldLine,
    words: String,
    /// Where it last was in the picture.
    place: DVec2,
    opacity: f64,
    is_leaving: bool,
}

#[derive(Default)]
pub(crate) struct Labeller {
    /// The survey under way, and the city and the camera of the last one.
    survey: Option<Survey>,
    looked_at: Option<(Snapshot, Camera)>,
    rest: f64,
    /// What each form is called, and how rare it is.
    names: FxHashMap<Object, (String, usize)>,
    /// Oldest first.
    tags: Vec<Tag>,
}

impl Labeller {
    /// For a picture that stands by itself.
    pub fn at_once(viewpoint: Viewpoint, rule: Rule) -> Vec<Label> {
        let mut labeller = Self::default();
        labeller.advance(FADE_SECONDS, viewpoint, rule, u64::MAX);
        labeller.labels()
    }

    /// Moves on by a frame, and spends at most about `effort` on a survey.
    pub fn advance(&mut self, elapsed: f64, viewpoint: Viewpoint, rule: Rule, effort: u64) {
        self.rest -= elapsed;
        if self.survey.is_none() && self.rest <= 0.0 && self.is_stale(viewpoint) {
            let city = &viewpoint.shown.to;
            self.survey = Some(Survey::new(&city.cells, rule, None, Some(viewpoint.lots()), Depth::QUICK));
            self.looked_at = Some((city.clone(), viewpoint.camera));
        }
        self.move_tags(viewpoint);
        if let Some(survey) = self.survey.take_if(|survey| !survey.work(effort)) {
            self.add_tags(survey, viewpoint, rule);
            self.rest = REST_SECONDS;
        }
        for tag in &mut self.tags {
            tag.opacity = (tag.opacity + elapsed / FADE_SECONDS * if tag.is_leaving { -1.0 } else { 1.0 }).min(1.0);
        }
        self.tags.retain(|tag| !tag.is_leaving || tag.opacity > 0.0);
    }

    fn is_stale(&self, viewpoint: Viewpoint) -> bool {
        self.looked_at
            .as_ref()
            .is_none_or(|(city, camera)| !city.is(&viewpoint.shown.to) || *camera != viewpoint.camera)
    }

    /// Whether more frames of this viewpoint would change its labels.
    pub fn is_busy(&self, viewpoint: Viewpoint) -> bool {
        self.survey.is_some()
            || self.is_stale(viewpoint)
            || self.tags.iter().any(|tag| tag.is_leaving || tag.opacity < 1.0)
    }

    pub fn labels(&self) -> Vec<Label> {
        self.tags.iter().map(|tag| Label { words: tag.words.clone(), place: tag.place, opacity: tag.opacity }).collect()
    }

    fn move_tags(&mut self, viewpoint: Viewpoint) {
        let mut staying = Vec::new();
        for Tag { line, words, place, is_leaving, .. } in &mut self.tags {
            let now = viewpoint.below(line.place(line.time_shown(viewpoint.shown), &viewpoint.shown.to), line.bounds());
            *place = now.unwrap_or(*place);
            *is_leaving |=
                now.is_none() || !line.is_in(&viewpoint.shown.to) || !viewpoint.has_room(words, *place, &staying, 1.0);
            staying.extend((!*is_leaving).then_some((words.as_str(), *place)));
        }
    }

    /// One of each kind first, from the rarest, and then more of each. The nearest to the middle are taken.
    fn add_tags(&mut self, survey: Survey, viewpoint: Viewpoint, rule: Rule) {
        let Some((city, _)) = &self.looked_at else { return };
        if self.names.len() > 4096 {
            self.names.clear();
        }
        let (forms, mut candidates) = (survey.into_places(), Vec::new());
        for (form, places) in &forms {
            let (_, rank) = self.names.entry(form.clone()).or_insert_with(|| name(form, rule));
            for &(x, y) in places {
                let bounds = form.cells.bounds().moved(x, y);
                let remoteness = viewpoint.below(bounds.middle().into(), bounds).map(|place| place.length());
                candidates.extend(remoteness.filter(|far| *far < 1.5).map(|far| (*rank, far, form, (x, y))));
            }
        }
        candidates.sort_by_key(|(rank, remoteness, ..)| (Reverse(*rank), remoteness.to_bits()));
        for (most, (_, _, form, corner)) in
            (1..=MOST_ALIKE).flat_map(|most| candidates.iter().map(move |one| (most, one)))
        {
            let words = &self.names[*form].0;
            if self.tags.len() >= MOST_LABELS || self.tags.iter().filter(|tag| tag.words == *words).count() >= most {
                continue;
            }
            let object = form.moved(*corner);
            if !has_lasted(&object, city) {
                continue;
            }
            let line = WorldLine::new(&object, rule, city.generation());
            let others: Vec<_> = self.tags.iter().map(|tag| (tag.words.as_str(), tag.place)).collect();
            let place = viewpoint.below(line.place(line.time_shown(viewpoint.shown), city), line.bounds());
            if let Some(place) = place.filter(|place| viewpoint.has_room(words, *place, &others, ELBOW_ROOM))
                && line.is_in(&viewpoint.shown.to)
            {
                self.tags.push(Tag { line, words: words.clone(), place, opacity: 0.0, is_leaving: false });
            }
        }
    }
}

/// What has no name is rarer than all that has one.
fn name(object: &Object, rule: Rule) -> (String, usize) {
    object.name(rule).map_or_else(|| (object.description(), usize::MAX), |(name, rank)| (name.into(), rank))
}

fn has_lasted(object: &Object, city: &Snapshot) -> bool {
    let least = if city.plan.geography.is_soup { LASTING_AGE } else { LASTING_AGE.min(city.cells.greatest_age()) };
    let ages = || object.cells.cells().filter_map(|(x, y)| Some(city.generation() - city.cells.lot(x, y).changed?));
    let has_settled = || ages().all(|age| age == 0 || age + 1 >= least) && ages().any(|age| age + 1 >= least);
    object.period > 2 || has_settled()
}
