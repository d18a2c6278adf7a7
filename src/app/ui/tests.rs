//! The panel and the dialogs, with each control found by its label.

use egui::accesskit::Role;
use egui_kittest::kittest::{NodeT, Queryable};

use super::Ui;
use crate::{
    app::{Action, Chore, Event, Job, Viewport, tests::Harness},
    life::Border,
    settings::{Effect, Terrain},
};

struct Panel(egui_kittest::Harness<'static, Harness>);

impl Panel {
    fn new(options: &str) -> Self {
        Self::of(Harness::new(options), [1280.0, 1400.0])
    }

    fn on_a_phone(options: &str) -> Self {
        let mut window = Harness::new(options);
        window.session.advance(0.0, 0.0, Viewport::page((1170, 2532), 3.0, false, true));
        Self::of(window, [390.0, 844.0])
    }

    fn of(window: Harness, size: [f32; 2]) -> Self {
        let mut ui = Ui::default();
        let show = move |root: &mut egui::Ui, window: &mut Harness| {
            let mut actions = Vec::new();
            ui.show(root.ctx(), &window.session, &mut actions);
            window.perform(actions);
        };
        let mut panel = Self(egui_kittest::Harness::builder().with_size(size).build_ui_state(show, window));
        panel.rest();
        panel
    }

    fn rest(&mut self) {
        self.0.run_steps(4);
    }

    fn window(&mut self) -> &mut Harness {
        self.0.state_mut()
    }

    fn session(&self) -> &crate::app::Session {
        &self.0.state().session
    }

    fn shows(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    fn click(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.rest();
    }

    fn pick(&mut self, label: &str, choice: &str) {
        self.0.get_by_role_and_label(Role::ComboBox, label).click();
        self.rest();
        self.0.get_all_by_label(choice).last().unwrap().click();
        self.rest();
    }

    fn slide(&mut self, label: &str, value: f64) {
        self.0.get_by_role_and_label(Role::Slider, label).set_value_accesskit(value);
        self.rest();
    }

    fn type_in(&mut self, label: &str, text: &str) {
        self.0.get_by_role_and_label(Role::TextInput, label).focus();
        self.rest();
        self.0.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
        self.0.get_by_role_and_label(Role::TextInput, label).type_text(text);
        self.rest();
    }
}

#[test]
fn the_panel_steps_rewinds_and_runs() {
    let mut panel = Panel::new("size=40");
    ["Step", "Step", "Step", "Back"].into_iter().for_each(|label| panel.click(label));
    assert!(panel.shows("Generation 2"));
    panel.slide("Rewind", 1.0);
    panel.slide("Speed", 0.0);
    assert!(panel.shows("Generation 1") && panel.shows("0.5/s"));
    panel.click("Run");
    assert!(panel.session().status().is_running() && panel.shows("Pause"));
    panel.click("Fullscreen");
    assert!(matches!(panel.window().chores[..], [Chore::Fullscreen(true)]));
}

#[test]
fn a_click_counts_however_long_its_frames_take() {
    let mut panel = Panel::new("glider");
    let place = panel.0.get_by_label("Step").rect().center();
    panel.0.hover_at(place);
    panel.0.drag_at(place);
    panel.0.run_steps(20);
    panel.0.drop_at(place);
    panel.rest();
    assert!(panel.shows("Generation 1"));
}

#[test]
fn the_panel_goes_to_a_generation_and_says_how_the_city_repeats() {
    let mut panel = Panel::new("glider");
    assert!(panel.shows("It is a spaceship of period 4, which moves 1 east and 1 south."));
    let cells = panel.session().cells();
    for (typed, generation) in [("soon", 0), (" 4e9 ", 4_000_000_000), ("g1,000", 1000)] {
        if !panel.session().asks_where_to() {
            panel.click("Go to");
        }
        panel.type_in("Go to generation", typed);
        panel.0.key_press(egui::Key::Enter);
        panel.rest();
        assert_eq!(panel.shows("Please use a whole number"), generation == 0);
        let moved: Vec<_> = cells.iter().map(|(x, y)| (x + generation / 4, y + generation / 4)).collect();
        assert_eq!(panel.session().cells(), moved);
    }
}

#[test]
fn the_help_and_the_forecast_speak_of_the_rule_in_force() {
    let mut panel = Panel::new("blinker rule=highlife view=0,90,12,-2,0");
    panel.click("Forecast");
    let point = panel.session().point_at(0, 0);
    panel.window().perform([point]);
    panel.rest();
    assert!(panel.shows("This cell will die") && panel.shows("It has 1 live neighbour, but survival takes 2 or 3."));
    panel.click("Help");
    assert!(panel.shows("the rule highlife (B36/S23)") && panel.shows("with 3 or 6 live neighbours"));
}

#[test]
fn the_panel_changes_the_look() {
    let mut panel = Panel::new("size=40");
    panel.click("Look");
    panel.slide("Time", 21.0 * 60.0);
    panel.pick("Palette", "age");
    panel.click("Shadows");
    let session = panel.session();
    assert!(
        session.frame().hour == 21.0
            && session.settings().palette() == "age"
            && !session.settings().shows(Effect::Shadows)
    );
}

#[test]
fn the_form_sows_the_city_that_it_describes_and_explains_a_mistake() {
    let mut panel = Panel::new("size=40");
    panel.click("New city");
    panel.type_in("Size", "huge");
    assert!(panel.shows("size: ") && !panel.shows("Sow a new city"));
    panel.type_in("Size", "90x70");
    panel.type_in("Seed", "12");
    panel.type_in("Sprawl", "3");
    panel.slide("Sown area", 0.8);
    panel.slide("Density", 0.25);
    panel.pick("Named", "highlife");
    panel.pick("Border", "wrap");
    panel.pick("Terrain", "hills");
    panel.click("Sow a new city");

    let expected = Harness::new(
        "size=90x70 seed=12 sprawl=3 seed-fraction=0.8 density=0.25 rule=highlife border=wrap terrain=hills",
    );
    let settings = panel.session().settings();
    assert!(
        settings.rule().to_string() == "B36/S23"
            && settings.border() == Border::Wrap
            && settings.terrain() == Terrain::Hills
    );
    assert!(panel.session().cells() == expected.session.cells() && expected.session.cells().len() > 100);
    let field = panel.0.get_by_role_and_label(Role::TextInput, "Seed").accesskit_node().value();
    assert_eq!(field.as_deref(), Some(""), "the next city is a random one again");
    panel.pick("Pattern", "acorn");
    assert_eq!(panel.session().cells().len(), 7);
}

#[test]
fn the_questions_lead_from_unsaved_drawing_to_a_file() {
    let mut panel = Panel::new("size=40 sprawl=1 view=0,90,40");
    panel.window().draw_a_glider();
    for label in ["classic", "Keep it", "classic", "classic", "Save first…"] {
        panel.click(label);
    }
    assert!(panel.shows("Your drawing is not saved"));
    assert!(matches!(panel.window().chores.pop(), Some(Chore::SaveDialog(name)) if name.ends_with(".city")));

    panel.click("Files");
    panel.type_in("Name", "mine v1.2");
    panel.click("Save RLE");
    assert!(panel.shows("can't hold sprawl") && panel.window().chores.is_empty());
    panel.click("Save a .city instead");
    assert!(matches!(panel.window().job(), Job::Save(save) if save.path == std::path::Path::new("mine v1.2.city")));
    panel.click("Discard it");
    assert!(panel.session().status().revision.city == 1 && !panel.shows("Your drawing is not saved"));
}

#[test]
fn the_second_click_of_a_double_click_answers_no_question() {
    let mut panel = Panel::new("size=40 view=0,90,40");
    panel.window().draw_a_glider();
    panel.click("classic");
    let place = panel.0.get_by_label("Discard it").rect().center();
    panel.click("Keep it");
    let click = |panel: &mut Panel| {
        let button = |pressed| egui::Event::PointerButton {
            pos: place,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        panel.0.input_mut().events.extend([button(true), button(false)]);
        panel.0.step();
    };
    // As if the scene's button lay just there.
    panel.0.hover_at(place);
    panel.rest();
    panel.window().perform([Action::OpenScene("classic".into())]);
    panel.0.run_steps(2);
    click(&mut panel);
    panel.rest();
    assert!(panel.shows("Discard it") && panel.session().status().revision.city == 0);
    click(&mut panel);
    assert_eq!(panel.session().status().revision.city, 1);
}

#[test]
fn a_rescued_drawing_is_offered_until_it_is_answered() {
    let mut panel = Panel::new("size=40");
    for (answer, jobs) in [("Not now", 0), ("Delete it", 1)] {
        panel
            .window()
            .session
            .receive(Event::Rescued(crate::store::RescueCopy { name: "old.city".into(), bytes: None }));
        panel.rest();
        assert!(panel.shows("Your work was rescued"));
        panel.click(answer);
        assert!(!panel.shows("Your work was rescued") && panel.window().chores.len() == jobs);
    }
}

#[test]
fn the_pointer_belongs_to_the_panel_only_while_it_is_over_it() {
    let mut panel = Panel::new("size=40");
    let screen = panel.0.ctx.content_rect();
    for (place, is_covered) in [(panel.0.get_by_label("Step").rect().center(), true), (screen.center(), false)] {
        let share = (place - screen.center()) / screen.size() * 2.0;
        panel.window().perform([Action::MovePointer(Some(glam::DVec2::new(share.x.into(), (-share.y).into())))]);
        assert_eq!(Ui::covers_pointer(&panel.0.ctx, panel.session()), is_covered);
    }
}

#[test]
fn on_a_phone_the_panel_is_a_bar_that_unfolds_and_has_buttons_for_keys() {
    let mut panel = Panel::on_a_phone("density=0 view=0,90,40");
    let fits = |panel: &Panel| {
        let places: Vec<_> = panel.0.query_all_by_role(Role::Button).map(|button| button.rect()).collect();
        places.iter().all(|place| place.left() >= 0.0 && place.right() <= 390.0 && place.height() >= 36.0)
    };
    panel.click("Step");
    assert!(panel.shows("Generation 1") && !panel.shows("Speed") && fits(&panel));
    assert!(panel.0.get_by_label("Generation 1").rect().top() > 720.0);

    for label in ["More", "Copy link", "Draw"] {
        panel.click(label);
    }
    assert!(matches!(panel.window().job(), Job::CopyLink(_)) && fits(&panel));
    panel.click("Build");
    assert!(!panel.shows("Speed"), "it folds away from the drawing");
    let point = panel.session().point_at(0, 0);
    panel.window().perform([point, crate::app::tests::PRESS, Action::Release]);
    for (label, cells) in [("Undo", 0), ("Redo", 1), ("Done", 1)] {
        panel.click(label);
        assert_eq!(panel.session().cells().len(), cells);
    }
    panel.window().perform([Action::NewRandom]);
    panel.rest();
    assert!(panel.shows("Keep it") && !panel.shows("Undo") && fits(&panel));
}

#[test]
fn only_the_page_offers_a_link() {
    let mut panel = Panel::new("size=40");
    panel.window().perform([Action::CopyLink, Action::ToggleHelp]);
    panel.rest();
    assert!(panel.window().chores.is_empty() && !panel.shows("link") && panel.shows("Quit"));
}

#[test]
fn a_shot_is_made_retitled_played_and_saved_from_the_panel() {
    let mut panel = Panel::new("size=30");
    for label in
        ["Shot", "Add a keyframe here", "Step", "Add a keyframe here", "Add a keyframe here", "Remove keyframe 2"]
    {
        panel.click(label);
    }
    panel.type_in("Title of keyframe 2", "The¶end");
    panel.0.get_by_label("Time of keyframe 2").set_value_accesskit(2.5);
    panel.rest();
    let last = panel.session().link().shot().keyframes.0[1].clone();
    assert_eq!((last.at, last.generations, last.title.as_deref()), (2.5, Some(1), Some("The\nend")));
    panel.click("Go to keyframe 1");
    assert_eq!(panel.session().status().snapshot.generation(), 0);
    panel.click("Play");
    assert!(panel.shows("Stop") && panel.session().status().is_running());
    panel.click("Save shot");
    assert!(matches!(panel.window().job(), Job::SaveShot(shot) if shot.path.ends_with("lifecity-1-shot.toml")));
}
