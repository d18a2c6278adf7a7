//! What greets a visitor until the first click: the name, what this is, and what to try.

use egui::{Align2, Color32, Rect, Stroke, pos2, vec2};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{
    form::{Button, THUMB, take_left, take_right},
    icons,
    overlay::{Overlay, pill},
    theme::{MARK, UiFont},
};
use crate::{
    app::{action::Action, launcher::Craft},
    city::{Building, Snapshot},
    life,
};

/// The hint points at a building that has stood for so many generations, and whose lot takes so many points.
const LEAST_AGE: u64 = 12;
const LEAST_LOT: f32 = 5.0;

/// It may look in every frame.
const MOST_TRIED: usize = 48;

#[derive(Default)]
pub(super) struct Hint {
    lot: Option<(i64, i64)>,
}

impl Hint {
    pub fn show(&mut self, overlay: &mut Overlay) {
        let (session, layout) = (overlay.session, overlay.layout.clone());
        let Some(menu) = layout.menu.filter(|_| session.messages.shows_hint()) else { return };
        let (target, stage) = (self.target(overlay, &session.status().snapshot), layout.stage);
        let thing = if session.settings().shows_map() { "square" } else { "building" };
        let words = format!("{} any {thing}", if overlay.is_touch() { "Tap" } else { "Click" });
        let beside_menu = Rect::from_min_size(pos2(stage.left(), menu.top()), vec2(366.0, 64.0));
        let place =
            if beside_menu.right() + 12.0 < menu.left() { beside_menu } else { stage.with_max_y(stage.top() + 64.0) };
        overlay.bar("Welcome", place, 16, &mut |form| {
            let (mut inner, theme) = (place.shrink2(vec2(10.0, 10.0)), form.theme);
            form.act(
                take_right(&mut inner, THUMB),
                Button::sign(icons::QUESTION, "How it works").round(),
                Action::ToggleHelp,
            );
            form.diagram(take_left(&mut inner, 42.0), Craft::Glider.cells(), 10.0, theme.main);
            let name = form.words(
                inner.translate(vec2(0.0, -1.0)),
                Align2::LEFT_TOP,
                "lifecity",
                UiFont::Bold(20.0),
                theme.text,
            );
            let beside = Rect::from_x_y_ranges(name.right() + 8.0..=inner.right(), name.top() + 4.0..=name.bottom());
            form.words(beside, Align2::LEFT_CENTER, "Conway’s Game of Life", UiFont::Medium(13.0), theme.text);
            let about = format!("Every {thing} is a live cell.");
            form.words(inner.translate(vec2(0.0, -2.0)), Align2::LEFT_BOTTOM, &about, UiFont::Medium(13.0), theme.weak);
        });
        // While the camera is on its way down, nothing looks like a building yet.
        if target.is_none() && session.rig.kind().is_none() && session.status().is_running() {
            return;
        }
        overlay.sign("Hint", &mut |form| {
            let anchor = target.map_or((stage.center_bottom(), Align2::CENTER_BOTTOM), |target| {
                (target + vec2(0.0, 90.0), Align2::CENTER_TOP)
            });
            let sign = pill(form, anchor, stage, Some((icons::HAND_POINTING, MARK)), &words);
            if let Some(target) = target {
                form.painter().circle(
                    target,
                    22.0,
                    Color32::from_white_alpha(40),
                    Stroke::new(1.0, Color32::from_white_alpha(170)),
                );
                form.painter().circle_stroke(target, 12.0, Stroke::new(3.0, Color32::WHITE));
                form.painter().vline(target.x, target.y + 12.0..=sign.top(), Stroke::new(2.0, Color32::WHITE));
            }
        });
    }

    /// Keeps to one building for as long as that stands in the middle of the picture.
    fn target(&mut self, overlay: &Overlay, city: &Snapshot) -> Option<egui::Pos2> {
        let (stage, is_map) = (overlay.layout.stage, overlay.session.settings().shows_map());
        let middle =
            Rect::from_center_size(stage.center(), stage.size() * vec2(0.6, 0.5)).with_max_y(stage.bottom() - 140.0);
        let on_screen = |building: &Building| {
            let place = DVec2::new(building.x as f64, building.y as f64) + 0.5;
            let lift = if is_map { 0.0 } else { (0.3 * building.height).min(1.0) };
            let point = overlay.project(DVec3::new(
                place.x,
                overlay.session.client.land().surface(place.x, place.y) + lift,
                place.y,
            ))?;
            (building.age >= LEAST_AGE && middle.contains(point) && overlay.lot_size(place) >= LEAST_LOT)
                .then_some(point)
        };
        if let Some(point) = self.lot.and_then(|(x, y)| on_screen(&city.building(x, y)?)) {
            return Some(point);
        }
        self.lot = None;
        if overlay.lot_size(overlay.camera.target.xz()) < LEAST_LOT {
            return None;
        }
        let near = life::Rect::new(overlay.camera.target.x as i64, overlay.camera.target.z as i64, 1, 1).grown(14);
        let lasting = |(x, y): &(i64, i64)| {
            city.cells.lot(*x, *y).changed.is_none_or(|born| born + LEAST_AGE <= city.generation())
        };
        let buildings =
            city.cells.places_in(near).filter(lasting).take(MOST_TRIED).filter_map(|(x, y)| city.building(x, y));
        let oldest = buildings.filter(|building| on_screen(building).is_some()).max_by_key(|building| building.age);
        self.lot = oldest.as_ref().map(|building| (building.x, building.y));
        on_screen(&oldest?)
    }
}
