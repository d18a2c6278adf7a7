//! Turns the browser's events into actions, and into input for the panel.

use egui::{Event, Modifiers, PointerButton, TouchPhase, pos2, vec2};
use glam::DVec2;
use web_sys::{KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use crate::{
    app::{Action, MouseButton, Session, Touches, Ui, Viewport, action_for},
    settings::Effect,
};

/// Browsers count a notch of the wheel as this many points, or lines.
const POINTS_PER_NOTCH: f64 = 100.0;
const LINES_PER_NOTCH: f64 = 3.0;

/// A pinch on a touchpad comes as a wheel with Ctrl, in steps that are this much smaller.
const PINCH_GAIN: f64 = 8.0;

pub(super) struct PageInput {
    /// For the panel's next frame.
    pub events: Vec<Event>,
    is_mac: bool,
    modifiers: Modifiers,
    touches: Touches,
}

impl PageInput {
    pub fn new(is_mac: bool) -> Self {
        Self { events: Vec::new(), is_mac, modifiers: Modifiers::NONE, touches: Touches::default() }
    }

    fn note_modifiers(&mut self, [alt, ctrl, shift, meta]: [bool; 4]) -> Modifiers {
        // AltGr, which some layouts need for brackets, comes as Ctrl and Alt.
        let command = if self.is_mac { meta } else { ctrl && !alt };
        let modifiers = Modifiers { alt, ctrl, shift, mac_cmd: self.is_mac && meta, command };
        if std::mem::replace(&mut self.modifiers, modifiers) != modifiers {
            self.events.push(Event::ModifiersChanged(modifiers));
        }
        modifiers
    }

    fn modifiers_of(&mut self, event: &MouseEvent) -> Modifiers {
        self.note_modifiers([event.alt_key(), event.ctrl_key(), event.shift_key(), event.meta_key()])
    }

    /// The canvas fills the page, so places on the one are places on the other.
    pub fn point(
        &mut self,
        event: &PointerEvent,
        place: DVec2,
        session: &mut Session,
        panel: &egui::Context,
        viewport: Viewport,
    ) {
        let (kind, modifiers, pos) = (event.type_(), self.modifiers_of(event), pos2(place.x as f32, place.y as f32));
        if event.pointer_type() == "touch" {
            return self.touch(&kind, event.pointer_id(), place, session, panel);
        }
        if kind == "pointerleave" || kind == "pointercancel" {
            self.events.push(Event::PointerGone);
            return [Action::AbandonDrag, Action::MovePointer(None)]
                .into_iter()
                .for_each(|action| session.perform(action));
        }
        self.events.push(Event::PointerMoved(pos));
        session.perform(viewport.pointer_at(place));
        let (button, action) = match event.button() {
            0 => (PointerButton::Primary, Action::Press { button: MouseButton::Left, shift: modifiers.shift }),
            1 => (PointerButton::Middle, Action::Press { button: MouseButton::Left, shift: true }),
            2 => (PointerButton::Secondary, Action::Press { button: MouseButton::Right, shift: modifiers.shift }),
            _ => return,
        };
        // While one button is down, the presses and releases of others come as moves.
        let pressed = event.buttons() & [1, 4, 2][event.button() as usize] != 0;
        self.events.push(Event::PointerButton { pos, button, pressed, modifiers });
        if !pressed {
            session.perform(Action::Release);
        } else if !Ui::covers_pointer(panel, session) {
            session.perform(action);
        }
    }

    fn touch(&mut self, kind: &str, finger: i32, place: DVec2, session: &mut Session, panel: &egui::Context) {
        let pos = pos2(place.x as f32, place.y as f32);
        let phase = match kind {
            "pointerdown" => TouchPhase::Start,
            "pointermove" => TouchPhase::Move,
            "pointerup" => TouchPhase::End,
            "pointercancel" => TouchPhase::Cancel,
            _ => return,
        };
        if self.touches.handle(phase, finger as u64, place, session, panel) {
            self.touch_panel(phase, pos);
        }
    }

    fn touch_panel(&mut self, phase: TouchPhase, pos: egui::Pos2) {
        let (device_id, id) = (egui::TouchDeviceId(0), egui::TouchId(0));
        self.events.extend([Event::Touch { device_id, id, phase, pos, force: None }, Event::PointerMoved(pos)]);
        if phase != TouchPhase::Move {
            let (button, pressed) = (PointerButton::Primary, phase == TouchPhase::Start);
            self.events.push(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
            if !pressed {
                self.events.push(Event::PointerGone);
            }
        }
    }

    pub fn roll(&mut self, event: &WheelEvent, session: &mut Session, panel: &egui::Context) {
        let scale =
            if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { POINTS_PER_NOTCH / LINES_PER_NOTCH };
        let (points, modifiers) = (DVec2::new(event.delta_x(), event.delta_y()) * -scale, self.modifiers_of(event));
        if Ui::covers_pointer(panel, session) {
            let (unit, source) = (egui::MouseWheelUnit::Point, egui::MouseWheelSource::Unknown);
            let delta = vec2(points.x as f32, points.y as f32);
            self.events.push(Event::MouseWheel { unit, delta, phase: TouchPhase::Move, source, modifiers });
        } else {
            let notches = points.y / POINTS_PER_NOTCH;
            session.perform(Action::zoom_by_notches(if modifiers.ctrl {
                (notches * PINCH_GAIN).clamp(-1.0, 1.0)
            } else {
                notches
            }));
        }
    }

    /// Returns whether the key is ours, so that the browser must not act on it too.
    pub fn key(&mut self, event: &KeyboardEvent, session: &mut Session, panel: &egui::Context) -> bool {
        let (name, pressed, repeat) = (event.key(), event.type_() == "keydown", event.repeat());
        let modifiers = self.note_modifiers([event.alt_key(), event.ctrl_key(), event.shift_key(), event.meta_key()]);
        let is_letter = name.chars().count() == 1;
        // Such as Alt and an arrow, which goes back a page.
        let is_browsers =
            modifiers.alt && !is_letter || !modifiers.command && (event.meta_key() || modifiers.ctrl && !modifiers.alt);
        if is_browsers || event.is_composing() {
            return false;
        }
        let key = egui::Key::from_name(&name);
        self.events.extend(key.map(|key| Event::Key { key, physical_key: None, pressed, repeat, modifiers }));
        if panel.text_edit_focused() {
            match key.filter(|_| modifiers.command && pressed) {
                Some(egui::Key::C) => self.events.push(Event::Copy),
                Some(egui::Key::X) => self.events.push(Event::Cut),
                Some(egui::Key::A | egui::Key::Z | egui::Key::Y) => {}
                // Letters and pastes come as events of their own.
                _ => return !is_letter && !name.starts_with('F') && key.is_some(),
            }
            return true;
        }
        match action_for(&name, &event.code(), modifiers.command, modifiers.shift) {
            // With the controls hidden, Tab leaves the page as usual.
            None if key == Some(egui::Key::Tab) => session.settings().shows(Effect::Panel) && !modifiers.command,
            Some(action) if Ui::takes_key(panel, &action) => true,
            // The browser's own paste needs no leave to read the clipboard.
            None | Some(Action::AskToPaste | Action::Quit) => false,
            Some(action) => {
                if pressed && (!repeat || action.repeats()) {
                    session.perform_by_key(action);
                }
                true
            }
        }
    }

    /// For a text field: so many characters are taken back, and then `text` is typed.
    pub fn edit_text(&mut self, erased: usize, text: String) {
        let backspace = |pressed| Event::Key {
            key: egui::Key::Backspace,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        self.events.extend((0..erased).flat_map(|_| [backspace(true), backspace(false)]).chain([Event::Text(text)]));
    }
}
