//! The card, the field guide, Cities, Launch, Mood and Record.

use super::*;
use crate::{
    app::{
        RecordingProgress,
        tests::PRESS,
        ui::{cities::TILES, new_city::percentage, outline::silhouette},
    },
    life::Border,
    render::Image,
    settings::{SCENES, Terrain},
};

#[test]
fn a_card_tells_of_an_object_and_follows_copies_and_outlives_it() {
    let mut screen = Screen::new("density=0 size=80 view=0,90,60,0,0");
    for (pattern, x) in [("beehive", 0), ("beehive", 12), ("block", -8), ("block", -14), ("block", -20)] {
        screen.perform([Action::Hold(pattern), screen.session().point_at(x, 0), PRESS, Action::Release]);
    }
    screen.perform([Action::Step(230), screen.session().point_at(0, -1), PRESS, Action::Release]);
    for words in
        ["Beehive", "Still life · period 1", "Age 230", "since generation 0", "One of 2", "the 2nd commonest here"]
    {
        assert!(screen.shows(words), "{words}");
    }
    screen.click("Copy");
    assert!(
        matches!(screen.window().shell_requests.pop(), Some(ShellRequest::SetClipboard { text, .. }) if text.contains("b2o$o2bo$b2o!"))
    );
    screen.clicks(&["Next one", "Follow"]);
    assert!(
        screen
            .session()
            .rig
            .chase()
            .and_then(|chase| chase.lot(&screen.session().status().snapshot))
            .is_some_and(|(x, _)| x > 8)
    );
    screen.click("Follow");
    assert!(screen.session().rig.chase().is_none());
    screen.perform([Action::SelectAll, Action::DeleteSelection]);
    assert!(screen.shows("Wrecked by generation 230"));
    screen.click("Close Card");
    assert!(!screen.shows("Beehive"));
}

#[test]
fn a_building_is_wrecked_from_its_card_and_the_outcome_stands_until_it_is_undone() {
    let mut screen = Screen::new("loaf size=80 view=0,90,60");
    let ((x, y), before) = (screen.session().cells()[0], screen.session().cells());
    screen.perform([screen.session().point_at(x, y), PRESS, Action::Release]);
    screen.control("Wreck it with a glider").click();
    screen.rest();
    screen.perform([Action::GoTo(2)]);
    assert!(screen.shows("On its way to the loaf") && screen.session().cells().len() == 12);
    screen.perform([Action::GoTo(300)]);
    assert!(screen.shows("The loaf is wrecked"));
    screen.click("Undo");
    assert!(screen.shows("Undone") && !screen.shows("wrecked") && screen.session().cells() == before);
}

#[test]
fn a_cell_with_no_name_shows_its_facts_and_leads_to_one_that_has() {
    let mut screen = Screen::new("density=0 size=80 view=0,90,60,0,0");
    for (pattern, x) in [("r-pentomino", 0), ("loaf", 20)] {
        screen.perform([Action::Hold(pattern), screen.session().point_at(x, 0), PRESS, Action::Release]);
    }
    screen.perform([screen.session().point_at(0, 0), PRESS, Action::Release]);
    assert!(
        ["No name yet", "Residential building", "Age 0", "Height", "at x 0, y 0"]
            .iter()
            .all(|words| screen.shows(words))
    );
    screen.click("Find one with a name");
    assert!(screen.shows("Loaf") && screen.shows("The only one"));
}

#[test]
fn the_field_guide_counts_flies_and_holds_its_tiles_still() {
    let mut screen = Screen::new("density=0 size=80 view=0,90,60,0,0");
    let place = |screen: &mut Screen, pattern, x| {
        screen.perform([Action::Hold(pattern), screen.session().point_at(x, 0), PRESS, Action::Release]);
        // A census rests for half a second.
        (0..60).for_each(|_| screen.window().perform([Action::MovePointer(None)]));
        screen.rest();
    };
    place(&mut screen, "glider", 0);
    screen.click("Field guide");
    assert!(screen.shows("1 of 16 kinds seen") && screen.control("Tub, not yet").accesskit_node().is_disabled());
    let tile = screen.control("Tub, not yet").rect();
    [10, 18].into_iter().for_each(|x| place(&mut screen, "tub", x));
    assert!(screen.shows("2 of 16 kinds seen") && screen.control("Tub, 2").rect() == tile);
    screen.click("Glider, 1");
    assert!(screen.shows("Sails south-east") && screen.session().rig.chase().is_some());
    screen.click("Close Field guide");
    assert!(!screen.shows("kinds seen"));
}

#[test]
fn every_scene_opens_from_its_tile_and_so_do_a_word_and_a_file() {
    let mut screen = Screen::new("size=20");
    for (name, title, _) in TILES {
        screen.clicks(&["Cities", title]);
        let setup = &screen.session().status().setup;
        assert_eq!(setup.scene.unwrap_or("lagoon"), name);
        assert!(!screen.shows("Sow your own"));
    }
    assert!(SCENES.iter().all(|scene| scene.name == "word" || TILES.iter().any(|tile| tile.0 == scene.name)));
    screen.clicks(&["Cities", "Open a file…"]);
    assert!(matches!(screen.window().shell_requests[..], [ShellRequest::FetchThumbnails, ShellRequest::OpenDialog]));
    screen.type_in("Word", "Anna --size");
    screen.click("Build");
    assert!(screen.session().settings().text.as_deref() == Some("Anna --size") && screen.session().cells().len() > 100);
}

#[test]
fn the_form_sows_the_city_that_it_describes_and_names_the_control_that_is_wrong() {
    let mut screen = Screen::new("size=40");
    screen.click("Cities");
    let button = screen.control("Sow a new city").rect();
    screen.type_in("Size", "huge");
    assert!(screen.shows("Size: use N or WxH") && screen.shows("use Border infinite") && !screen.shows("--"));
    assert!(
        screen.control("Sow a new city").accesskit_node().is_disabled()
            && screen.control("Sow a new city").rect() == button
    );
    screen.type_in("Size", "90x70");
    screen.type_in("Seed", "12");
    screen.slide("Sown area", 0.8);
    screen.clicks(&["Density, border, terrain and more", "Rule", "Highlife", "Border", "Wrap", "Terrain", "Hills"]);
    screen.type_in("Sprawl", "3");
    screen.slide("Density", 0.25);
    assert_eq!(screen.value_of("Other rule"), "B36/S23");
    screen.click("Sow a new city");

    let expected = Harness::new(
        "size=90x70 seed=12 sprawl=3 seed-fraction=0.64 density=0.25 rule=highlife border=wrap terrain=hills",
    );
    let settings = screen.session().settings();
    assert!(
        settings.rule().to_string() == "B36/S23"
            && settings.border() == Border::Wrap
            && settings.terrain() == Terrain::Hills
    );
    assert!(screen.session().cells() == expected.session.cells() && expected.session.cells().len() > 100);

    screen.click("Cities");
    assert_eq!(screen.value_of("Seed"), "", "the next city is a random one again");
    screen.clicks(&["Border", "Infinite", "Terrain", "Island", "Sow a new city"]);
    assert!(screen.shows("Terrain island needs a grid that ends on all sides") && !screen.shows("--"));
    screen.clicks(&["Border", "Dead"]);
    ["Size", "Sprawl", "Other rule"].into_iter().for_each(|field| screen.type_in(field, ""));
    screen.press("Enter");
    let settings = screen.session().settings();
    assert_eq!(
        (settings.size(), settings.sprawl(), &*settings.rule().to_string()),
        ((300, 300), 0, "B3/S23"),
        "empty is the default"
    );
    screen.clicks(&["Cities", "Pattern", "Acorn"]);
    assert_eq!(screen.session().cells().len(), 7);
}

#[test]
fn no_share_reads_as_nothing() {
    assert_eq!(
        [1.0, 0.5, 0.064, 0.0011, 0.00004, 0.0].map(percentage),
        ["100%", "50%", "6.4%", "0.11%", "0.004%", "0%"]
    );
}

#[test]
fn launch_sends_each_craft_undoes_it_and_lets_newcomers_in() {
    let mut screen = Screen::new("density=0 size=120");
    screen.click("Launch something");
    for (name, cells) in [("Glider", 5), ("Spaceship", 9), ("Acorn", 7), ("Gun", 36)] {
        screen.clicks(&[name, "Aim for me"]);
        screen.perform([Action::GoTo(0)]);
        assert_eq!(screen.session().cells().len(), cells);
        screen.click("Undo");
        assert!(screen.session().cells().is_empty());
    }
    for interval in [Some(100), None] {
        screen.click("Newcomers");
        assert_eq!(screen.session().settings().newcomer_interval(), interval);
    }
}

#[test]
fn a_city_that_has_settled_says_so_and_offers_newcomers() {
    for (answer, interval) in [("Send newcomers", Some(100)), ("Dismiss", None)] {
        let mut screen = Screen::new("size=30");
        assert!(!screen.shows("settled"));
        screen.perform([Action::Step(3000)]);
        assert!(screen.shows("The city has settled."));
        screen.click(answer);
        assert!(!screen.shows("The city has settled.") && screen.session().settings().newcomer_interval() == interval);
    }
}

#[test]
fn mood_sets_the_hour_and_the_controls_go_dark_with_the_sun() {
    let mut screen = Screen::new("size=30");
    screen.click("Mood");
    for (name, clock, is_dark) in
        [("Dawn", "06:10", false), ("Noon", "12:00", false), ("Dusk", "18:30", true), ("Night", "21:00", true)]
    {
        screen.click(name);
        assert!(screen.shows(clock) && screen.0.ctx.global_style().visuals.dark_mode == is_dark, "{name}");
    }
    let dial = screen.control("Hour").rect();
    screen.0.drag_at(dial.center_top() + egui::vec2(0.0, 14.0));
    screen.rest();
    screen.0.drop_at(dial.center_top() + egui::vec2(0.0, 14.0));
    screen.rest();
    screen.clicks(&["Time passes", "Run"]);
    assert_eq!(screen.session().frame().hour, 12.0);
    screen.click("Time passes");
    assert!(screen.session().frame().hour > 12.0);
}

#[test]
fn record_orders_each_kind_in_the_chosen_shape_and_shows_how_far_it_has_come() {
    let mut screen = Screen::of("size=30", Viewport::page((1440, 900), 1.0, false, false));
    screen.click("Record");
    let orders = [
        (["9:16", "Size: 720p", "A picture"], (720, 1280), None),
        (["1:1", "Size: 4K", "A 10-second clip"], (2160, 2160), Some(300)),
        (["16:9", "Size: 360p", "The directed shot"], (640, 360), Some(600)),
    ];
    for (index, (labels, size, frames)) in orders.into_iter().enumerate() {
        let foot = screen.control("Save city").rect();
        screen.clicks(&labels);
        let Some(ShellRequest::Record(order)) = screen.window().shell_requests.pop() else {
            panic!("nothing was ordered")
        };
        assert_eq!(
            (order.still.settings.picture_size(), order.spec().unwrap().map(|spec| spec.frames.end)),
            (size, frames)
        );
        let latest = Image { width: 2, height: 1, rgb: vec![0; 6], alpha: None }.into();
        screen.window().session.receive(Event::Recording(RecordingProgress {
            frames: 180,
            all_frames: 300,
            fps: 30.0,
            seconds: 179.0,
            latest,
        }));
        screen.rest();
        assert!(
            screen.shows("6.0 of 10 s")
                && screen.shows("About 2 minutes left")
                && screen.control("Save city").rect() == foot
        );
        screen.click(if index == 1 { "Stop and keep" } else { "Cancel" });
        assert_eq!([order.stop.check().is_err(), order.cancel.check().is_err()], [index == 1, index != 1]);
        screen.window().session.receive(Event::Recorded);
        screen.rest();
    }
    screen.enter("Size in pixels", "");
    assert!(screen.shows("Use W × H") && screen.value_of("Size in pixels") == "640 × 360");
    screen.enter("Size in pixels", "5000x3001");
    assert_eq!(screen.session().record_size(), (5000, 3001));
    screen.clicks(&["Save city", "3D model", "Copy link"]);
    assert!(matches!(screen.window().job(), Job::CopyLink(_)));
    assert!(
        matches!(&screen.window().shell_requests[..], [ShellRequest::SaveDialog(city), ShellRequest::SaveDialog(model)] if city.ends_with(".city") && model.ends_with(".glb"))
    );
}

#[test]
fn an_outline_goes_round_boxes_that_overlap_and_parts_those_that_do_not() {
    let upright = |left: f32, right: f32, top: f32| {
        [100.0, top].into_iter().flat_map(|y| [left, right, right, left].map(|x| egui::pos2(x, y))).collect::<Vec<_>>()
    };
    let loops = silhouette(
        &[upright(10.0, 40.0, 70.0), upright(30.0, 60.0, 20.0), upright(90.0, 99.0, 90.0)],
        egui::Rect::EVERYTHING,
    );
    let bounds: Vec<_> = loops.iter().map(|points| egui::Rect::from_points(points)).collect();
    let expected = [[8.0, 18.0, 62.0, 102.0], [88.0, 88.0, 101.0, 102.0]];
    let is_near = |(found, expected): (&egui::Rect, [f32; 4])| {
        [found.left(), found.top(), found.right(), found.bottom()]
            .into_iter()
            .zip(expected)
            .all(|(one, other)| (one - other).abs() <= 1.0)
    };
    assert!(bounds.len() == 2 && bounds.iter().zip(expected).all(is_near), "{bounds:?}");
    assert!(
        loops[0].iter().any(|corner| corner.distance(egui::pos2(28.0, 68.0)) < 2.0),
        "it has the step between the roofs"
    );
}
