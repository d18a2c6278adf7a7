//! The Workbench and the shot's strip.

use super::*;
use crate::{
    app::{tests::PRESS, tool::Tool},
    journal::Brush,
    life::tests::remembered,
    settings::{GroundKind, Quality},
    view::CameraMove,
};

fn opened(options: &str) -> Screen {
    let mut screen = Screen::new(options);
    screen.click("Workbench");
    screen
}

#[test]
fn it_steps_restarts_goes_to_a_generation_and_says_how_the_city_repeats() {
    let mut screen = opened("glider");
    assert!(screen.shows("It is a spaceship of period 4, which moves 1 east and 1 south."));
    screen.clicks(&["Step", "Step", "Step", "Back"]);
    screen.slide("Speed", 0.0);
    assert!(screen.generation() == 2 && screen.shows("0.5/s"));
    screen.type_in("Go to", "2^10");
    screen.click("Go");
    screen.enter("Go to", "");
    assert!(screen.generation() == 1024 && screen.shows("Go to: use a whole number"));
    screen.click("Restart");
    assert_eq!(screen.generation(), 0);
}

#[test]
fn its_tools_and_patterns_are_taken_up_and_its_selection_is_changed() {
    let mut screen = opened("density=0 view=0,90,40");
    for (name, brush) in [("Build", Brush::Build), ("Clear", Brush::Clear), ("Sprawl", Brush::Sprawl)] {
        screen.click(name);
        assert!(*screen.session().pointer.tool() == Tool::Brush(brush));
    }
    screen.click("Select");
    assert!(*screen.session().pointer.tool() == Tool::Select(None));
    screen.click("Look");
    assert!(*screen.session().pointer.tool() == Tool::Camera);
    for (labels, cells) in
        [(&["Blinker"][..], 3), (&["Pulsar"], 48), (&["Acorn"], 7), (&["All patterns", "Rabbits"], 9), (&["Glider"], 5)]
    {
        screen.click("Undo");
        screen.clicks(labels);
        screen.perform([screen.session().point_at(0, 0), PRESS, Action::Release]);
        assert_eq!(screen.session().cells().len(), cells);
    }
    let glider = screen.session().cells();
    screen.clicks(&["All", "Turn", "Flip"]);
    assert!(screen.shows("3 × 3 lots · 5 cells") && screen.session().cells() != glider);
    screen.clicks(&["Undo", "Undo", "Delete", "Undo", "Copy"]);
    assert!(screen.session().cells() == glider && matches!(screen.window().job(), Job::CopyRle(_)));
    screen.clicks(&["Redo", "Undo", "Cut", "None", "Paste"]);
    assert!(screen.session().cells().is_empty() && screen.session().pointer.selection().is_none());
    assert!(matches!(screen.window().shell_requests[..], [ShellRequest::Job(_), ShellRequest::Paste]));
}

#[test]
fn a_new_rule_carries_on_from_the_cells_and_its_field_shows_only_the_rule_that_runs() {
    let mut screen = opened("size=40 skip=50");
    let before = remembered(&screen.session().status().snapshot.cells);
    screen.clicks(&["Named rule", "Maze"]);
    assert!(screen.value_of("Rule") == "B3/S12345" && remembered(&screen.session().status().snapshot.cells) == before);
    for wrong in ["B3/S9", "", "B3/S23:T10,10"] {
        screen.enter("Rule", wrong);
        assert!(screen.shows("The rule is still B3/S12345") && screen.value_of("Rule") == "B3/S12345");
    }
    screen.enter("Rule", "b36/s23");
    assert_eq!(screen.value_of("Named rule"), "highlife");
    screen.clicks(&["Step", "Undo", "Undo"]);
    assert!(screen.value_of("Rule") == "B3/S23" && remembered(&screen.session().status().snapshot.cells) == before);
}

#[test]
fn it_changes_the_view_and_the_graphics() {
    let mut screen = opened("size=40 threads=2 view=0,30,5");
    screen.clicks(&["Palette", "Age", "Ground: Fields", "Quality: Low", "Fit", "Camera: Orbit", "Fullscreen"]);
    screen.slide("Lens", 50.0);
    screen.slide("Threads", 1.0);
    let (session, settings) = (screen.session(), screen.session().settings());
    assert!(
        settings.palette() == "age"
            && settings.ground_kind() == GroundKind::Fields
            && settings.quality == Some(Quality::Low)
    );
    assert!(
        session.rig.kind() == Some(CameraMove::Orbit)
            && session.camera().lens == 50.0
            && session.camera().distance > 30.0
    );
    assert!(
        settings.thread_count() == 1 && matches!(screen.window().shell_requests[..], [ShellRequest::Fullscreen(true)])
    );
    for (name, effect) in
        <Effect as crate::settings::Choice>::NAMES.iter().filter(|(name, _)| !["caption", "panel"].contains(name))
    {
        let before = screen.session().settings().shows(*effect);
        screen.click(&crate::app::ui::form::titled(&name.replace('-', " ")));
        assert_ne!(screen.session().settings().shows(*effect), before, "{name}");
    }
    for (label, is_map) in [("View: City", false), ("View: City", false), ("View: Map", true)] {
        screen.click(label);
        assert_eq!(screen.session().settings().shows_map(), is_map);
    }
}

#[test]
fn its_files_and_models_take_the_typed_name() {
    let mut screen = opened("size=20");
    screen.clicks(&["Open", "Save", "Screenshot", "Copy the record command"]);
    assert!(matches!((screen.window().job(), screen.window().job()), (Job::CopyCommand(_), Job::Screenshot(_))));
    assert!(matches!(screen.window().shell_requests[..], [ShellRequest::OpenDialog, ShellRequest::SaveDialog(_)]));
    screen.type_in("Name", "town");
    screen.enter("Print size", "2");
    assert!(screen.shows("Print size: ") && screen.value_of("Print size") == "150 mm");
    screen.enter("Print size", "80 mm");
    for (label, name) in [("Save glTF", "town.glb"), ("Save STL", "town.stl")] {
        screen.click(label);
        let Job::Export(export) = screen.window().job() else { panic!("no model") };
        assert!(export.path.ends_with(name) && export.still.settings.print_size() == 80.0);
    }
}

#[test]
fn the_help_and_the_forecast_speak_of_the_rule_in_force() {
    let mut screen = opened("blinker rule=highlife view=0,90,12,-2,0");
    screen.click("Forecast");
    screen.perform([screen.session().point_at(0, 0)]);
    assert!(screen.shows("This cell will die") && screen.shows("It has 1 live neighbour, but survival takes 2 or 3."));
    screen.click("Help");
    assert!(screen.shows("the rule highlife (B36/S23)") && screen.shows("with 3 or 6 live neighbours"));
    screen.click("Close Help");
    assert!(!screen.shows("How it works"));
}

#[test]
fn no_control_moves_as_the_city_runs_settles_and_dies() {
    let mut screen = opened("size=30");
    let places = |screen: &Screen| -> Vec<_> {
        let buttons = screen.0.query_all_by_role(Role::Button);
        buttons
            .filter(|button| !button.accesskit_node().label().unwrap().starts_with("Generation"))
            .map(|button| button.rect())
            .collect()
    };
    let first = places(&screen);
    for action in [Action::ToggleRun, Action::Step(3000), Action::SelectAll, Action::DeleteSelection] {
        screen.perform([action]);
        assert_eq!(places(&screen), first);
    }
}

#[test]
fn a_shot_is_made_retitled_retimed_played_and_saved() {
    let mut screen = opened("size=30");
    screen.clicks(&["Add keyframe", "Step", "Add keyframe", "Add keyframe", "Keyframe 2", "Remove the keyframe"]);
    screen.type_in("Title of the keyframe", "The¶end");
    screen.enter("Time of the keyframe", "2.5");
    let last = |screen: &Screen| screen.session().client.shot().keyframes.0[1].clone();
    assert_eq!(
        (last(&screen).at, last(&screen).generations, last(&screen).title.as_deref()),
        (2.5, Some(1), Some("The\nend"))
    );
    let [first, second] = ["Keyframe 1", "Keyframe 2"].map(|name| screen.control(name).rect().center());
    screen.0.drag_at(second);
    screen.0.hover_at(second + (second - first));
    screen.rest();
    screen.0.drop_at(second + (second - first));
    screen.rest();
    assert_eq!(last(&screen).at, 5.0);
    screen.clicks(&["Keyframe 1", "Go there"]);
    assert_eq!(screen.generation(), 0);
    screen.control("Play").click();
    screen.rest();
    assert!(screen.shows("Stop") && screen.session().status().is_running());
    screen.click("Save shot");
    assert!(matches!(screen.window().job(), Job::SaveShot(shot) if shot.path.ends_with("lifecity-1-shot.toml")));
}
