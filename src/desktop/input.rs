//! Turns winit's events into actions.

use glam::DVec2;
use winit::{
    dpi::PhysicalSize,
    event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{Key, KeyCode, ModifiersState, PhysicalKey},
};

use crate::app::{Action, Button, action_for};

const ZOOM_PER_NOTCH: f64 = 0.88;
const POINTS_PER_NOTCH: f64 = 60.0;

/// `for_panel` says that the panel has taken the event.
pub(super) fn action(
    event: &WindowEvent,
    modifiers: ModifiersState,
    size: PhysicalSize<u32>,
    pixels_per_point: f64,
    for_panel: bool,
) -> Option<Action> {
    Some(match event {
        WindowEvent::CloseRequested => Action::Quit,
        WindowEvent::DroppedFile(path) => Action::Open(path.clone()),
        WindowEvent::CursorMoved { position, .. } => {
            let share =
                DVec2::new(position.x / f64::from(size.width.max(1)), position.y / f64::from(size.height.max(1)));
            Action::MovePointer(Some(DVec2::new(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0)))
        }
        WindowEvent::CursorLeft { .. } => Action::MovePointer(None),
        // A drag must end even if it ends over the panel.
        WindowEvent::MouseInput { state: ElementState::Released, .. } | WindowEvent::Focused(false) => Action::Release,
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
            key_action(event, modifiers).filter(|action| !for_panel || *action == Action::Quit)?
        }
        _ if for_panel => return None,
        WindowEvent::MouseInput { button: MouseButton::Left, .. } => {
            Action::Press { button: Button::Left, shift: modifiers.shift_key() }
        }
        WindowEvent::MouseInput { button: MouseButton::Right, .. } => {
            Action::Press { button: Button::Right, shift: modifiers.shift_key() }
        }
        WindowEvent::MouseInput { button: MouseButton::Middle, .. } => {
            Action::Press { button: Button::Left, shift: true }
        }
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => {
            Action::Zoom(ZOOM_PER_NOTCH.powf((*notches).into()))
        }
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
            Action::Zoom(ZOOM_PER_NOTCH.powf(pixels.y / pixels_per_point / POINTS_PER_NOTCH))
        }
        WindowEvent::PinchGesture { delta, .. } if delta.is_finite() => Action::Zoom((-delta).exp()),
        _ => return None,
    })
}

/// As the bindings spell it.
fn key_name(key: &Key, place: PhysicalKey) -> Option<String> {
    Some(match (key, place) {
        (Key::Named(name), _) => format!("{name:?}"),
        // On a layout with no Latin letters, go by where the key is.
        (Key::Character(text), PhysicalKey::Code(code)) if !text.is_ascii() => match code {
            KeyCode::BracketLeft => "[".into(),
            KeyCode::BracketRight => "]".into(),
            KeyCode::Comma => ",".into(),
            KeyCode::Period => ".".into(),
            code => format!("{code:?}").strip_prefix("Key")?.into(),
        },
        (Key::Character(text), _) => text.to_string(),
        _ => return None,
    })
}

pub(super) fn key_action(event: &KeyEvent, modifiers: ModifiersState) -> Option<Action> {
    let key = key_name(&event.logical_key, event.physical_key)?;
    // AltGr, which some layouts need for brackets, comes as Ctrl and Alt.
    let ctrl =
        if cfg!(target_os = "macos") { modifiers.super_key() } else { modifiers.control_key() && !modifiers.alt_key() };
    action_for(&key, ctrl, modifiers.shift_key())
        .filter(|action| event.state.is_pressed() && (!event.repeat || action.repeats()))
}

/// Takes out the events from the release of a click that began in the same batch. Sliders only answer
/// to a button that is down during a frame, and on a slow adapter a whole click fits between two.
pub(super) fn split_off_release(events: &mut Vec<egui::Event>) -> Vec<egui::Event> {
    let is_button =
        |event: &egui::Event, down| matches!(event, egui::Event::PointerButton { pressed, .. } if *pressed == down);
    let press = events.iter().position(|event| is_button(event, true)).unwrap_or(events.len());
    let release = events[press..].iter().position(|event| is_button(event, false));
    release.map_or(Vec::new(), |release| events.split_off(press + release))
}

#[cfg(test)]
mod tests {
    use winit::event::{DeviceId, TouchPhase};

    use super::*;

    #[test]
    fn a_cyrillic_layout_goes_by_the_place_of_the_key() {
        for (letter, place, latin) in [
            ("х", KeyCode::BracketLeft, "["),
            ("ъ", KeyCode::BracketRight, "]"),
            ("ю", KeyCode::Period, "."),
            ("т", KeyCode::KeyN, "N"),
        ] {
            assert_eq!(key_name(&Key::Character(letter.into()), place.into()).as_deref(), Some(latin));
        }
    }

    #[test]
    fn a_swipe_zooms_as_far_on_a_dense_screen() {
        let zoom = |pixels_per_point: f64| {
            let delta = MouseScrollDelta::PixelDelta((0.0, POINTS_PER_NOTCH * pixels_per_point).into());
            let event = WindowEvent::MouseWheel { device_id: DeviceId::dummy(), delta, phase: TouchPhase::Moved };
            action(&event, ModifiersState::empty(), PhysicalSize::new(9, 9), pixels_per_point, false)
        };
        assert_eq!([zoom(1.0), zoom(2.0)], [const { Some(Action::Zoom(ZOOM_PER_NOTCH)) }; 2]);
    }
}
