//! The controls, each found by its label.

mod phone;
mod visitors;
mod workbench;

use egui::{Key, Modifiers, Pos2, accesskit::Role};
use egui_kittest::kittest::{NodeT, Queryable};

use super::Ui;
use crate::{
    app::{Action, Event, Job, ShellRequest, Viewport, action_for, tests::Harness},
    settings::Effect,
};

struct Screen(egui_kittest::Harness<'static, Harness>);

impl Screen {
    fn new(options: &str) -> Self {
        Self::of(options, Viewport::window((1440, 900), 1.0, false))
    }

    fn of(options: &str, viewport: Viewport) -> Self {
        let (mut ui, mut window) = (Ui::default(), Harness::new(options));
        window.session.advance(0.0, 0.0, viewport);
        let size = window.session.layout().screen.size();
        let show = move |root: &mut egui::Ui, window: &mut Harness| {
            let mut actions = Vec::new();
            ui.show(root.ctx(), &window.session, &mut actions);
            window.perform(actions);
        };
        let mut screen = Self(egui_kittest::Harness::builder().with_size(size).build_ui_state(show, window));
        screen.rest();
        screen
    }

    fn rest(&mut self) {
        self.0.run_steps(3);
    }

    fn window(&mut self) -> &mut Harness {
        self.0.state_mut()
    }

    fn session(&self) -> &crate::app::Session {
        &self.0.state().session
    }

    fn perform(&mut self, actions: impl IntoIterator<Item = Action>) {
        self.window().perform(actions);
        self.rest();
    }

    fn shows(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    /// The last control of that name, since a menu comes after what it drops from.
    fn control<'a>(&'a self, label: &'a str) -> egui_kittest::Node<'a> {
        let mut controls = self.0.query_all_by_label(label).filter(|node| node.accesskit_node().role() != Role::Label);
        controls.next_back().unwrap_or_else(|| panic!("there is no {label}"))
    }

    /// With the pointer, once it has been scrolled into sight.
    fn click(&mut self, label: &str) {
        self.control(label).scroll_to_me();
        self.rest();
        self.control(label).click();
        self.rest();
    }

    fn clicks(&mut self, labels: &[&str]) {
        labels.iter().for_each(|label| self.click(label));
    }

    fn slide(&mut self, label: &str, value: f64) {
        self.control(label).set_value_accesskit(value);
        self.rest();
    }

    fn type_in(&mut self, label: &str, text: &str) {
        self.control(label).focus();
        self.rest();
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.key_press(Key::Backspace);
        self.control(label).type_text(text);
        self.rest();
    }

    fn enter(&mut self, label: &str, text: &str) {
        self.type_in(label, text);
        self.press("Enter");
    }

    fn value_of(&self, label: &str) -> String {
        self.control(label).accesskit_node().value().unwrap_or_default()
    }

    /// A key, as a shell passes it on.
    fn press(&mut self, name: &str) {
        let action = action_for(name, "", false, false).filter(|action| !Ui::takes_key(&self.0.ctx, action));
        self.0.key_press(Key::from_name(name).unwrap());
        self.perform(action);
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        let button = egui::PointerButton::Primary;
        self.0.input_mut().events.push(egui::Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
    }

    fn generation(&self) -> u64 {
        self.session().status().snapshot.generation()
    }
}

#[test]
fn the_first_screen_has_few_controls_and_says_what_it_shows_until_the_first_click() {
    let mut screen = Screen::new("size=40");
    let names: Vec<_> =
        screen.0.query_all_by_role(Role::Button).map(|button| button.accesskit_node().label().unwrap()).collect();
    assert_eq!(
        names,
        [
            "Run",
            "Generation 0",
            "Launch",
            "Ride",
            "Mood",
            "Record",
            "Field guide",
            "Cities",
            "Workbench",
            "How it works"
        ]
    );
    assert!(screen.shows("Game of Life") && screen.shows("Click any building"));
    screen.click("Mood");
    assert!(!screen.shows("Game of Life") && !screen.shows("Click any building"));
}

#[test]
fn a_window_at_rest_asks_for_no_frame_whichever_panel_is_open() {
    let mut screen = Screen::new("size=40 skip=300");
    for key in ["i", "j", "o", "a", "e", "v", "w", "h"] {
        screen.press(key);
        screen.perform([Action::MovePointer(None)]);
        assert!(!screen.0.ctx.has_requested_repaint() && !screen.session().is_moving(), "{key}");
    }
}

#[test]
fn the_dock_runs_rewinds_and_goes_to_a_generation() {
    let mut screen = Screen::new("glider");
    screen.perform([Action::Step(100)]);
    screen.click("Timeline");
    assert_eq!(screen.generation(), 51, "its middle");
    screen.slide("Timeline", 0.0);
    let cells = screen.session().cells();
    screen.click("Generation 0");
    for (typed, generation) in [("soon", 0), (" 4e9 ", 4_000_000_000), ("g1,000", 1000)] {
        screen.perform([Action::AskWhereTo(true)]);
        screen.enter("Generation to go to", typed);
        assert_eq!(screen.shows("Please use a whole number"), generation == 0);
        let moved: Vec<_> = cells.iter().map(|(x, y)| (x + generation / 4, y + generation / 4)).collect();
        assert_eq!(screen.session().cells(), moved);
    }
    screen.click("Run");
    assert!(screen.session().status().is_running() && screen.shows("Pause"));
}

#[test]
fn a_click_counts_however_long_its_frames_take() {
    let mut screen = Screen::new("glider");
    let place = screen.control("Run").rect().center();
    screen.0.hover_at(place);
    screen.0.drag_at(place);
    screen.0.run_steps(20);
    screen.0.drop_at(place);
    screen.rest();
    assert!(screen.shows("Pause"));
}

#[test]
fn tab_reaches_every_control_of_every_panel_and_ends_no_shortcut() {
    for key in ["i", "j", "o", "a", "e", "v", "w"] {
        let mut screen = Screen::new("size=40 skip=300");
        screen.perform([Action::AddKeyframe, Action::Toggle(crate::app::panels::Panel::Guide)]);
        screen.press(if key == "i" { "f" } else { key });
        let is_control = |node: &egui_kittest::Node| {
            let roles = [Role::Button, Role::CheckBox, Role::Switch, Role::Slider, Role::ComboBox, Role::TextInput];
            roles.contains(&node.accesskit_node().role()) && !node.accesskit_node().is_disabled()
        };
        let controls = |screen: &Screen| -> Vec<_> {
            let found = screen.0.query_all_by(|_| true).filter(is_control);
            found.map(|node| (node.accesskit_node().label().expect("it has a name"), node.is_focused())).collect()
        };
        let mut left = controls(&screen);
        for _ in 0..left.len() {
            screen.0.key_press(Key::Tab);
            screen.0.run_steps(2);
            let (reached, _) =
                controls(&screen).into_iter().find(|(_, is_focused)| *is_focused).expect("it is on a control");
            left.remove(left.iter().position(|(name, _)| *name == reached).expect("none is reached twice"));
        }
        screen.press(".");
        assert_eq!(screen.generation(), 301, "{key}");
    }
}

#[test]
fn enter_and_the_arrows_work_the_control_that_has_the_keyboard() {
    let mut screen = Screen::new("size=40 time=12:00");
    screen.control("Mood").focus();
    screen.rest();
    screen.press("Enter");
    screen.control("Hour").focus();
    screen.rest();
    let camera = screen.session().camera();
    ["ArrowRight", "ArrowRight", "ArrowLeft"].into_iter().for_each(|key| screen.press(key));
    assert!(screen.shows("12:15") && screen.session().camera() == camera && !screen.session().status().is_running());
    screen.press("Escape");
    screen.press("Enter");
    assert!(!screen.shows("12:15") && screen.session().status().is_running());
}

#[test]
fn the_questions_lead_from_unsaved_drawing_to_a_file() {
    let mut screen = Screen::new("size=40 sprawl=1 view=0,90,40");
    screen.window().draw_a_glider();
    screen.clicks(&["Cities", "Classic", "Keep them", "Classic", "Save first…"]);
    assert!(screen.shows("Your changes are not saved"));
    assert!(
        matches!(screen.window().shell_requests.pop(), Some(ShellRequest::SaveDialog(name)) if name.ends_with(".city"))
    );

    screen.window().shell_requests.clear();
    screen.click("Workbench");
    screen.type_in("Name", "mine v1.2");
    screen.click("Save RLE");
    assert!(screen.shows("can't hold sprawl") && screen.window().shell_requests.is_empty());
    screen.click("Save a .city instead");
    assert!(matches!(screen.window().job(), Job::Save(save) if save.path == std::path::Path::new("mine v1.2.city")));
    screen.click("Discard them");
    assert!(screen.session().status().revision.city == 1 && !screen.shows("Your changes are not saved"));
}

#[test]
fn the_second_click_of_a_double_click_answers_no_question() {
    let mut screen = Screen::new("size=40 view=0,90,40");
    screen.window().draw_a_glider();
    screen.perform([Action::OpenScene("classic".into())]);
    let place = screen.control("Discard them").rect().center();
    screen.click("Keep them");
    let click = |screen: &mut Screen| {
        [true, false].into_iter().for_each(|pressed| screen.button(place, pressed));
        screen.0.step();
    };
    // As if the scene's tile lay just there.
    screen.0.hover_at(place);
    screen.rest();
    screen.window().perform([Action::OpenScene("classic".into())]);
    screen.0.run_steps(2);
    click(&mut screen);
    screen.rest();
    assert!(screen.shows("Discard them") && screen.session().status().revision.city == 0);
    click(&mut screen);
    assert_eq!(screen.session().status().revision.city, 1);
}

#[test]
fn a_rescued_drawing_is_offered_until_it_is_answered() {
    let mut screen = Screen::new("size=40");
    for (answer, jobs) in [("Not now", 0), ("Delete it", 1)] {
        screen
            .window()
            .session
            .receive(Event::Rescued(crate::store::RescueCopy { name: "old.city".into(), bytes: None }));
        screen.rest();
        assert!(screen.shows("Your work was rescued"));
        screen.click(answer);
        assert!(!screen.shows("Your work was rescued") && screen.window().shell_requests.len() == jobs);
    }
}

#[test]
fn the_pointer_belongs_to_the_panel_only_while_it_is_over_it() {
    let mut screen = Screen::new("size=40");
    let all = screen.0.ctx.content_rect();
    for (place, is_covered) in [(screen.control("Run").rect().center(), true), (all.center(), false)] {
        let share = (place - all.center()) / all.size() * 2.0;
        screen.window().perform([Action::MovePointer(Some(glam::DVec2::new(share.x.into(), (-share.y).into())))]);
        assert_eq!(Ui::covers_pointer(&screen.0.ctx, screen.session()), is_covered);
    }
}

#[test]
fn only_the_page_offers_a_link() {
    let mut screen = Screen::new("size=40");
    screen.window().perform([Action::CopyLink, Action::ToggleHelp]);
    screen.rest();
    assert!(screen.window().shell_requests.is_empty() && !screen.shows("link") && screen.shows("Quit"));
}
