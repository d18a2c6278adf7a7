//! Turns winit's events into actions.

use glam::DVec2;
use winit::{
    event::{ElementState, KeyEvent, MouseButton as SystemButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent},
    keyboard::{Key, ModifiersState, PhysicalKey},
};

use crate::app::{Action, MouseButton, Session, Touches, Viewport, action_for};

/// Returns whether the event is of fingers on the city, so that nothing else is to be made of it.
pub(super) fn touch(event: &WindowEvent, touches: &mut Touches, session: &mut Session, panel: &egui::Context) -> bool {
    let WindowEvent::Touch(Touch { phase, id, location, .. }) = event else {
        // X11 has the first finger move the pointer too.
        return matches!(event, WindowEvent::CursorMoved { .. }) && !touches.is_empty();
    };
    let phase = match phase {
        TouchPhase::Started => egui::TouchPhase::Start,
        TouchPhase::Moved => egui::TouchPhase::Move,
        TouchPhase::Ended => egui::TouchPhase::End,
        TouchPhase::Cancelled => egui::TouchPhase::Cancel,
    };
    let place = DVec2::new(location.x, location.y) / session.viewport().pixels_per_point;
    !touches.handle(phase, *id, place, session, panel)
}

/// `for_panel` says that the panel has taken the event.
pub(super) fn action(
    event: &WindowEvent,
    modifiers: ModifiersState,
    viewport: Viewport,
    for_panel: bool,
) -> Option<Action> {
    Some(match event {
        WindowEvent::CloseRequested => Action::Quit,
        WindowEvent::DroppedFile(path) => Action::Open(path.clone()),
        WindowEvent::CursorMoved { position, .. } => {
            viewport.pointer_at(DVec2::new(position.x, position.y) / viewport.pixels_per_point)
        }
        WindowEvent::CursorLeft { .. } => Action::MovePointer(None),
        // A drag must end even if it ends over the panel.
        WindowEvent::MouseInput { state: ElementState::Released, .. } => Action::Release,
        WindowEvent::Focused(false) => Action::AbandonDrag,
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
            key_action(event, modifiers).filter(|action| !for_panel || *action == Action::Quit)?
        }
        _ if for_panel => return None,
        WindowEvent::MouseInput { button: SystemButton::Left, .. } => {
            Action::Press { button: MouseButton::Left, shift: modifiers.shift_key() }
        }
        WindowEvent::MouseInput { button: SystemButton::Right, .. } => {
            Action::Press { button: MouseButton::Right, shift: modifiers.shift_key() }
        }
        WindowEvent::MouseInput { button: SystemButton::Middle, .. } => {
            Action::Press { button: MouseButton::Left, shift: true }
        }
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => {
            Action::zoom_by_notches((*notches).into())
        }
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
            Action::zoom_by_points(pixels.y / viewport.pixels_per_point)
        }
        WindowEvent::PinchGesture { delta, .. } if delta.is_finite() => Action::Zoom((-delta).exp()),
        _ => return None,
    })
}

pub(super) fn key_action(event: &KeyEvent, modifiers: ModifiersState) -> Option<Action> {
    // winit's names are the browser's.
    let key = match &event.logical_key {
        Key::Named(name) => format!("{name:?}"),
        key => key.to_text()?.into(),
    };
    let place = if let PhysicalKey::Code(code) = event.physical_key { format!("{code:?}") } else { String::new() };
    // AltGr, which some layouts need for brackets, comes as Ctrl and Alt.
    let ctrl =
        if cfg!(target_os = "macos") { modifiers.super_key() } else { modifiers.control_key() && !modifiers.alt_key() };
    action_for(&key, &place, ctrl, modifiers.shift_key())
        .filter(|action| event.state.is_pressed() && (!event.repeat || action.repeats()))
}

#[cfg(test)]
mod tests {
    use winit::event::DeviceId;

    use super::*;

    #[test]
    fn one_finger_orbits_and_two_zoom() {
        let (_, status) = crate::sim::Worker::new(crate::sim::tests::simulate("paused=true size=60 view=0,45,40"));
        let viewport = Viewport::window((1600, 1200), 2.0, false);
        let (mut session, mut touches, panel) = (Session::on(viewport, status), Touches::default(), Default::default());
        let mut camera_after = |events: &[(TouchPhase, u64, f64)]| {
            for &(phase, id, x) in events {
                let (device_id, location) = (DeviceId::dummy(), (x, 600.0).into());
                let event = WindowEvent::Touch(Touch { device_id, phase, location, force: None, id });
                assert!(touch(&event, &mut touches, &mut session, &panel));
                let echo = WindowEvent::CursorMoved { device_id, position: location };
                assert_eq!(touch(&echo, &mut touches, &mut session, &panel), !touches.is_empty());
            }
            session.advance(0.0, 10.0, viewport);
            session.frame().camera
        };
        use TouchPhase::*;
        let turned = camera_after(&[(Started, 1, 600.0), (Moved, 1, 1000.0), (Ended, 1, 1000.0)]);
        assert!(turned.yaw > 10.0 && (turned.distance - 40.0).abs() < 1e-6, "{turned:?}");
        let pinched = camera_after(&[(Started, 1, 700.0), (Started, 2, 900.0), (Moved, 1, 600.0), (Moved, 2, 1000.0)]);
        assert!(pinched.yaw == turned.yaw && (pinched.distance - 20.0).abs() < 1e-6, "{pinched:?}");
    }

    #[test]
    fn a_swipe_zooms_as_far_on_a_dense_screen() {
        let zoom = |pixels_per_point: f64| {
            let delta = MouseScrollDelta::PixelDelta((0.0, 60.0 * pixels_per_point).into());
            let event = WindowEvent::MouseWheel { device_id: DeviceId::dummy(), delta, phase: TouchPhase::Moved };
            action(&event, ModifiersState::empty(), Viewport::window((9, 9), pixels_per_point, false), false)
        };
        assert_eq!([zoom(1.0), zoom(2.0)], [const { Some(Action::Zoom(0.88)) }; 2]);
    }
}
