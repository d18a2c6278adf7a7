//! Small screens, and fingers.

use super::*;
use crate::app::{panels::Panel, tests::PRESS};

fn phone(options: &str) -> Screen {
    Screen::of(options, Viewport::page((1170, 2532), 3.0, false, true))
}

impl Screen {
    fn swipe(&mut self, from: Pos2, by: egui::Vec2) {
        let touch = |phase, pos| egui::Event::Touch {
            device_id: egui::TouchDeviceId(0),
            id: egui::TouchId(0),
            phase,
            pos,
            force: None,
        };
        self.0.remove_cursor();
        self.rest();
        for step in 0..=6 {
            let pos = from + by * step.min(5) as f32 / 5.0;
            let phase =
                [egui::TouchPhase::Start, egui::TouchPhase::End].get(if step == 6 { 1 } else { 2 * step }).copied();
            self.0
                .input_mut()
                .events
                .extend([touch(phase.unwrap_or(egui::TouchPhase::Move), pos), egui::Event::PointerMoved(pos)]);
            phase.into_iter().for_each(|phase| self.button(pos, phase == egui::TouchPhase::Start));
            self.0.step();
        }
        self.rest();
    }
}

#[test]
fn every_target_is_big_enough_for_a_thumb_and_within_the_screen_however_the_phone_is_held() {
    for size in [(390, 844), (360, 640), (844, 390), (820, 1180), (1366, 1024)] {
        let mut screen = Screen::of("size=40 skip=2000", Viewport::page(size, 1.0, false, true));
        screen.perform([Action::AddKeyframe]);
        let panels = [Panel::Cities, Panel::Launch, Panel::Mood, Panel::Record, Panel::Workbench, Panel::Guide]
            .map(Action::Toggle);
        let others =
            [Action::NextOne, Action::Cancel, Action::Cancel, Action::SelectAll, Action::ToggleHelp, Action::NewRandom];
        for action in [Action::MovePointer(None)].into_iter().chain(panels).chain(others) {
            screen.perform([action.clone()]);
            let roles = [Role::Button, Role::CheckBox, Role::Switch, Role::Slider, Role::ComboBox, Role::TextInput];
            for control in screen.0.query_all_by(|node| roles.contains(&node.role())) {
                let (place, name) = (control.rect(), control.accesskit_node().label());
                let is_within = place.left() >= 0.0 && place.right() <= size.0 as f32;
                assert!(place.size().min_elem() >= 43.5 && is_within, "{size:?}, {action:?}: {name:?} at {place:?}");
            }
        }
    }
}

#[test]
fn no_window_is_too_small_to_be_laid_out() {
    for size in [(1, 1), (40, 700), (700, 40), (200, 200), (599, 320), (600, 560)] {
        let mut screen = Screen::of("size=20 skip=200", Viewport::window(size, 1.0, false));
        screen.perform([Action::AddKeyframe]);
        for key in ["i", "j", "o", "a", "e", "v", "w", "h", "g"] {
            screen.press(key);
            assert!(screen.session().camera().eye().is_finite(), "{size:?}, {key}");
        }
    }
}

#[test]
fn a_swipe_scrolls_past_a_slider_and_only_a_sideways_one_moves_it() {
    let mut screen = phone("size=30");
    screen.click("Workbench");
    screen.control("Speed").scroll_to_me();
    screen.rest();
    let slider = screen.control("Speed").rect();
    screen.swipe(slider.right_center() - egui::vec2(20.0, 0.0), egui::vec2(12.0, -120.0));
    let scrolled = screen.control("Speed").rect();
    assert!(screen.shows("10/s") && scrolled.top() < slider.top() - 60.0, "{slider:?}, {scrolled:?}");
    screen.control("Speed").scroll_to_me();
    screen.0.run_steps(9);
    screen.swipe(screen.control("Speed").rect().center(), egui::vec2(150.0, 6.0));
    assert!(screen.shows("max"));
}

#[test]
fn hidden_controls_leave_a_way_back() {
    let mut screen = phone("size=30");
    screen.clicks(&["Workbench", "Hide controls"]);
    assert_eq!(screen.0.query_all_by_role(Role::Button).count(), 1);
    screen.clicks(&["Show controls", "Close Workbench", "Run"]);
    assert!(screen.session().status().is_running());
    assert_eq!(
        phone("size=30 hide=panel").0.query_all_by_role(Role::Button).count(),
        0,
        "a link can still ask for none"
    );
}

#[test]
fn the_workbench_makes_way_for_a_tool_which_has_buttons_for_its_keys() {
    let mut screen = phone("density=0 view=0,90,40");
    screen.clicks(&["Workbench", "Build"]);
    assert!(!screen.shows("Speed"));
    screen.perform([screen.session().point_at(0, 0), PRESS, Action::Release]);
    for (label, cells) in [("Undo", 0), ("Redo", 1), ("Done", 1)] {
        screen.click(label);
        assert_eq!(screen.session().cells().len(), cells);
    }
    screen.clicks(&["Workbench", "Select", "Select all", "Turn", "Flip", "Delete"]);
    assert!(screen.session().cells().is_empty());
}
