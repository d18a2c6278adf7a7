//! Turns touches on the city into actions: one finger is the left button, and two pan and zoom.

use egui::TouchPhase;
use glam::DVec2;

use super::{
    action::{Action, MouseButton},
    session::state::Session,
    ui::interface::Ui,
};

/// A finger presses only once it has moved this many points, since a second may be about to join it.
const SLOP: f64 = 8.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Gesture {
    #[default]
    Over,
    /// One finger, which came down here.
    Undecided(DVec2),
    Drag,
    /// Moves the held pattern, which is placed when the finger lifts.
    Aim,
    Pinch,
}

#[derive(Default)]
pub(crate) struct Touches {
    /// Each finger with its place, in points from the top left. Only the first two count.
    down: Vec<(u64, DVec2)>,
    gesture: Gesture,
    /// A finger belongs to the panel or to the city, whichever it came down on.
    on_panel: Option<u64>,
}

impl Touches {
    pub fn is_empty(&self) -> bool {
        self.down.is_empty()
    }

    /// Returns whether the finger is the panel's, which this leaves alone.
    pub fn handle(
        &mut self,
        phase: TouchPhase,
        finger: u64,
        place: DVec2,
        session: &mut Session,
        panel: &egui::Context,
    ) -> bool {
        // A touch anywhere ends typing, and does no more.
        let is_for_panel = || {
            panel.text_edit_focused() || Ui::covers(panel, session, Some(egui::pos2(place.x as f32, place.y as f32)))
        };
        if phase == TouchPhase::Start && self.on_panel.is_none() && self.is_empty() && is_for_panel() {
            self.on_panel = Some(finger);
            session.perform(Action::MovePointer(None));
        }
        let is_panels = self.on_panel == Some(finger);
        match (self.on_panel, phase) {
            (Some(_), TouchPhase::End | TouchPhase::Cancel) if is_panels => self.on_panel = None,
            (Some(_), _) => {}
            (None, TouchPhase::Start) => self.touch(finger, place, session),
            (None, TouchPhase::Move) => self.slide(finger, place, session),
            (None, _) => self.lift(finger, phase == TouchPhase::Cancel, session),
        }
        is_panels
    }

    pub fn touch(&mut self, finger: u64, place: DVec2, session: &mut Session) {
        self.down.retain(|(other, _)| *other != finger);
        self.down.push((finger, place));
        if self.down.len() == 1 {
            self.gesture = if session.holds_a_pattern() { Gesture::Aim } else { Gesture::Undecided(place) };
            point_at(place, session);
        }
        self.begin_pinch(session);
    }

    pub fn slide(&mut self, finger: u64, place: DVec2, session: &mut Session) {
        let before = self.pair();
        let Some((_, moved)) = self.down.iter_mut().find(|(other, _)| *other == finger) else { return };
        *moved = place;
        match (self.gesture, before.zip(self.pair())) {
            (Gesture::Undecided(start), _) if start.distance(place) > SLOP => {
                self.gesture = Gesture::Drag;
                session.perform(Action::Press { button: MouseButton::Left, shift: false });
                point_at(place, session);
            }
            (Gesture::Drag | Gesture::Aim, _) => point_at(place, session),
            (Gesture::Pinch, Some(((_, spread_before), (middle, spread)))) => {
                point_at(middle, session);
                session.perform(Action::Zoom(spread_before / spread));
            }
            _ => {}
        }
    }

    /// One that `is_cancelled` was taken away by the system, and so taps and places nothing.
    pub fn lift(&mut self, finger: u64, is_cancelled: bool, session: &mut Session) {
        let Some(index) = self.down.iter().position(|(other, _)| *other == finger) else { return };
        self.down.remove(index);
        let gesture = std::mem::take(&mut self.gesture);
        if matches!(gesture, Gesture::Undecided(_) | Gesture::Aim) && !is_cancelled {
            session.perform(Action::Press { button: MouseButton::Left, shift: false });
        }
        session.perform(if is_cancelled { Action::AbandonDrag } else { Action::Release });
        // After a tap the pointer stays, for the forecast to tell of the lot there.
        if !matches!(gesture, Gesture::Undecided(_)) || !session.settings().shows_map() {
            session.perform(Action::MovePointer(None));
        }
        self.begin_pinch(session);
    }

    fn begin_pinch(&mut self, session: &mut Session) {
        if let Some((middle, _)) = self.pair() {
            self.gesture = Gesture::Pinch;
            session.perform(Action::AbandonDrag);
            point_at(middle, session);
            session.perform(Action::Press { button: MouseButton::Left, shift: true });
        }
    }

    /// The point between the first two, and how far apart they are.
    fn pair(&self) -> Option<(DVec2, f64)> {
        let [(_, one), (_, other), ..] = self.down[..] else { return None };
        Some((one.midpoint(other), one.distance(other).max(SLOP)))
    }
}

fn point_at(place: DVec2, session: &mut Session) {
    session.perform(session.viewport().pointer_at(place));
}
