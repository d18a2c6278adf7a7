//! Cards, flights, launches, recordings, and what passes from one city to the next.

use super::*;
use crate::{
    app::{
        launcher::{Craft, TrajectoryEnd},
        recorder::Footage,
        viewport::Viewport,
    },
    city::Growth,
    life::{Rule, tests::Plain},
    record::Frames,
    settings::{Effect, Film, Settings},
    sim::{Loading, tests::settings},
    view::CameraMove,
};

impl Harness {
    fn click_on(&mut self, x: i64, y: i64) {
        self.perform([self.session.point_at(x, y), PRESS, Action::Release]);
    }

    fn place(&mut self, pattern: &'static str, x: i64, y: i64) {
        self.perform([Action::Hold(pattern), self.session.point_at(x, y), PRESS, Action::Release]);
    }

    fn subject(&self) -> Option<String> {
        self.session.subject.as_ref().map(|subject| subject.name())
    }
}

const BOARD: &str = "density=0 size=120 view=0,90,70,0,0";

#[test]
fn a_click_on_any_cell_of_a_city_names_the_object_that_the_census_has_there() {
    let mut window = Harness::new("size=60 skip=900 map=true view=0,90,120,0,0");
    window.perform([Action::Toggle(Panel::Guide)]);
    let census = window.session.census.clone().unwrap();
    assert!(census.kinds.len() >= 3);
    for (kind, (form, place)) in census.kinds.iter().flat_map(|kind| kind.places().map(move |place| (kind, place))) {
        let (x, y) = form.moved(place).cells.cells().last().unwrap();
        window.click_on(x, y);
        let subject = window.session.subject.as_ref().unwrap();
        assert!(subject.apgcode() == Some(&kind.apgcode) && subject.object.cells.has((x, y)));
    }
}

#[test]
fn a_drag_or_an_abandoned_press_is_no_click_and_a_click_on_water_closes_the_card() {
    let mut window = Harness::new("beehive skip=100 view=0,90,40");
    let ((x, y), far) = (window.session.cells()[0], window.session.point_at(12, 9));
    let on_it = window.session.point_at(x, y);
    window.perform([on_it.clone(), PRESS, Action::AbandonDrag, Action::Release]);
    window.perform([PRESS, far, on_it, Action::Release]);
    assert_eq!(window.subject(), None);
    window.click_on(x, y);
    let subject = window.session.subject.as_ref().unwrap();
    assert!(subject.name() == "beehive" && subject.hulls().len() >= 6);
    assert_eq!(subject.age(&window.session.status().snapshot), Some(100));
    window.click_on(12, 9);
    assert!(window.subject().is_none() && window.session.layout().panels.is_empty());
}

#[test]
fn next_one_visits_each_of_a_kind_once_and_centres_it_beside_the_card() {
    let mut window = Harness::new(BOARD);
    let places = [(0, 0), (10, 0), (-10, 0), (0, 10), (-20, -15)];
    places.into_iter().for_each(|(x, y)| window.place("block", x, y));
    window.place("tub", 5, 5);
    window.click_on(0, 0);
    let mut visited = Vec::new();
    for _ in places {
        window.perform([Action::NextOne]);
        let middle = window.session.subject.as_ref().unwrap().middle(&window.session.status().snapshot);
        let seen = window.session.camera().project(DVec3::new(middle.x, 0.0, middle.y), 1280.0 / 720.0).unwrap();
        assert!(seen.distance(DVec2::new(376.0 / 1280.0, 0.0)) < 0.01, "{seen}");
        visited.push((middle.x as i64, middle.y as i64));
    }
    assert_eq!(visited.last(), Some(&(0, 0)));
    assert!(places.iter().all(|place| visited.contains(place)), "{visited:?}");
}

#[test]
fn each_craft_sails_as_it_was_aimed_and_meets_what_its_course_ends_at_just_then() {
    let diagonals = [(1, 1), (-1, 1), (1, -1), (-1, -1)];
    let straight = [(1, 0), (-1, 0), (0, 1), (0, -1)];
    for (craft, headings) in [(Craft::Glider, diagonals), (Craft::Spaceship, straight), (Craft::Gun, diagonals)] {
        for (east, south) in headings {
            let mut window = Harness::new("density=0 size=160 map=true view=0,90,120,0,0");
            let target = (26 * east + 2, 26 * south - 2);
            window.place("block", target.0, target.1);
            let before = window.session.cells();
            window.perform([Action::PickCraft(craft)]);
            window.perform([window.session.point_at(0, 0), PRESS, window.session.point_at(target.0, target.1)]);
            let aim = window.session.launcher.aim().unwrap().clone();
            let course = aim.course.unwrap();
            assert!(aim.heading == (east, south) && aim.obstacle == Some("block"), "{craft:?} {east} {south}");
            assert!(matches!(course.end, TrajectoryEnd::Cell(lot) if before.contains(&lot)));

            // Until then the block changes nothing about it.
            window.session.perform(Action::Release);
            window.perform([Action::GoTo(0)]);
            let mut together = Plain::of(&window.session.status().snapshot.cells, Rule::LIFE);
            let mut alone = together.clone();
            alone.lots.retain(|lot, _| !before.contains(lot));
            let population = |city: &Plain| city.lots.values().filter(|lot| lot.alive).count();
            for _ in 0..course.generations {
                [&mut together, &mut alone].into_iter().for_each(Plain::step);
                assert_eq!(population(&together), population(&alone) + 4);
            }
            [&mut together, &mut alone].into_iter().for_each(Plain::step);
            let differences = together.lots.iter().filter(|((x, y), lot)| lot.alive != alone.at(*x, *y).alive);
            assert!(
                differences.map(|(lot, _)| *lot).collect::<std::collections::BTreeSet<_>>()
                    != before.iter().copied().collect()
            );

            window.perform([Action::Undo]);
            assert_eq!(window.session.cells(), before, "it is one edit");
        }
    }
}

#[test]
fn a_launch_at_the_chosen_building_wrecks_it_and_undo_brings_it_back_with_its_age() {
    for seed in 1..5 {
        let mut window = Harness::new(&format!("seed={seed} size=80 skip=3000"));
        window.perform([Action::Toggle(Panel::Guide), Action::FlyTo("xs6_696".into())]);
        let before = remembered(&window.session.status().snapshot.cells);
        window.perform([Action::Toggle(Panel::Launch), Action::LaunchForMe]);
        assert!(window.session.status().is_running() && window.subject().as_deref() == Some("beehive"), "{seed}");
        window.perform([Action::Step(90)]);
        assert!(window.session.subject.as_ref().unwrap().lost_at.is_some(), "{seed}");
        window.perform([Action::Undo]);
        assert!(remembered(&window.session.status().snapshot.cells) == before);
        assert!(window.session.subject.as_ref().unwrap().is_in(&window.session.status().snapshot));
    }
}

#[test]
fn a_pinch_or_a_lost_window_launches_nothing_and_launch_goes_with_its_tool() {
    let mut window = Harness::new(BOARD);
    window.perform([Action::Toggle(Panel::Launch), window.session.point_at(0, 0), PRESS, Action::AbandonDrag]);
    assert!(window.session.cells().is_empty());
    window.perform([Action::ToggleDraw]);
    assert!(!window.session.panels.is_open(Panel::Launch));
    window.perform([Action::PickCraft(Craft::Acorn), Action::Toggle(Panel::Mood), PRESS, Action::Release]);
    assert!(window.session.cells().is_empty());
}

#[test]
fn newcomers_are_an_edit_that_rewinding_replays_and_undo_takes_back() {
    let mut window = Harness::new("density=0 size=90");
    window.perform([
        Action::Step(150),
        Action::SetNewcomers(true),
        Action::Step(60),
        Action::SetNewcomers(false),
        Action::Step(100),
    ]);
    let cells = window.session.cells();
    assert!(cells.len() == 5 && window.session.settings().newcomer_interval().is_none());
    window.perform([Action::GoTo(199)]);
    assert!(window.session.cells().is_empty() && window.session.settings().newcomer_interval() == Some(100));
    window.perform([Action::GoTo(310)]);
    assert_eq!(window.session.cells(), cells);
    window.perform([Action::Undo, Action::Undo, Action::GoTo(310)]);
    assert!(window.session.cells().is_empty());
}

#[test]
fn esc_closes_the_newest_panel_and_a_phone_shows_one_at_a_time() {
    let mut window = Harness::new("size=40");
    window.perform([Panel::Workbench, Panel::Mood, Panel::Record].map(Action::Toggle));
    assert_eq!(window.session.layout().panels, [Panel::Record, Panel::Mood]);
    window.session.advance(0.0, 0.0, Viewport::page((390, 844), 1.0, false, true));
    for shown in [&[Panel::Record][..], &[Panel::Mood], &[]] {
        assert_eq!(window.session.layout().panels, shown);
        window.perform([Action::Cancel]);
    }
}

#[test]
fn what_a_scene_set_does_not_pass_to_the_next_city_but_what_the_user_set_does() {
    let (worker, status) = Worker::new(simulate("size=30 zoning=classic"));
    let mut window = Harness { session: Session::new(status), worker, shell_requests: Vec::new(), seconds: 0.0 };
    window.perform([Action::Set("palette", "age".into()), Action::OpenScene("classroom".into())]);
    assert!(
        matches!(window.session.pointer.tool(), crate::app::tool::Tool::Brush(_))
            && !window.session.status().is_running()
    );
    assert!(window.session.panels.is_open(Panel::Workbench));
    window.perform([Action::OpenScene("classic".into())]);
    assert!(*window.session.pointer.tool() == crate::app::tool::Tool::Camera && window.session.status().is_running());
    window.perform([Action::NewRandom]);
    assert!(
        window.session.settings().growth() == Growth::Skyline
            && window.session.settings().zoning == settings("zoning=classic").zoning
    );
    for scene in ["classroom", "night-lights", "harbour", "classic"] {
        window.perform([Action::OpenScene(scene.into()), Action::NewLagoon]);
        let (found, usual) = (window.session.settings(), Settings::default());
        assert!(
            found.size() == usual.size() && found.hour() == usual.hour() && found.speed() == usual.speed(),
            "{scene}"
        );
        assert!(
            !found.shows_map()
                && found.shows(Effect::Facades)
                && found.newcomer_interval().is_none()
                && found.skip() == 0
        );
        assert!(found.palette() == "age" && found.day_length.is_none());
    }
}

#[test]
fn a_new_size_or_sown_area_is_seen_whole_at_once() {
    for options in ["size=200", "size=60 seed-fraction=0.05"] {
        let mut window = Harness::new("size=60 view=0,30,10");
        window.perform([Action::NewCity(settings(options).into())]);
        let (area, camera) = (window.session.status().snapshot.plan.grid.area(), window.session.camera());
        for (x, z) in [(area.x, area.y), (area.right(), area.y), (area.x, area.bottom()), (area.right(), area.bottom())]
        {
            let seen = camera.project(DVec3::new(x as f64, 0.0, z as f64), 1280.0 / 720.0).unwrap();
            assert!(seen.abs().max_element() < 1.0, "{options}");
        }
    }
}

#[test]
fn the_lens_moves_while_the_orbit_goes_on() {
    let mut window = Harness::new("size=40 camera=orbit");
    window.perform([Action::ToggleRun, Action::Set("lens", "60".into())]);
    let before = window.session.camera();
    window.perform([Action::MovePointer(None)]);
    let after = window.session.camera();
    assert!(
        window.session.rig.kind() == Some(CameraMove::Orbit) && after.yaw != before.yaw && after.lens == 60.0,
        "{before:?} {after:?}"
    );
}

#[test]
fn a_clip_starts_on_these_cells_and_shows_what_is_in_the_viewfinder() {
    for (size, options) in [((1920, 1080), "view=30,35,60"), ((720, 1280), "view=0,20,90"), ((500, 500), "map=true")] {
        let mut window = Harness::new(&format!("size=50 skip=20 {options}"));
        window.perform([Action::SetRule(settings("rule=highlife").rule()), Action::Step(7)]);
        window.perform([Action::Toggle(Panel::Record), Action::SetRecordSize(size), Action::Record(Footage::Clip)]);
        let Some(ShellRequest::Record(order)) = window.shell_requests.pop() else { panic!("nothing was ordered") };
        let (start, settings) = (order.start.clone().unwrap(), order.still.settings.clone());
        let mut loading = std::ops::ControlFlow::Continue(Loading::of((*start).clone()).unwrap());
        while let std::ops::ControlFlow::Continue(rest) = loading {
            loading = rest.work().unwrap();
        }
        let film = Film::new(&settings, &start.keyframes, 30.0).unwrap();
        let mut frames = Frames::new(loading.break_value().unwrap(), film, settings, &order.cancel).unwrap();
        let first = frames.next(&order.cancel).unwrap();
        assert!(
            film.frames == 300 && remembered(&first.city.cells) == remembered(&window.session.status().snapshot.cells)
        );

        let (layout, camera) = (window.session.layout(), window.session.shown_camera());
        assert!(
            (first.frame.camera.lens - window.session.camera().lens).abs() < 10.0,
            "it is the view that was composed"
        );
        let finder = layout.viewfinder(size);
        for corner in [DVec2::ZERO, DVec2::new(-0.9, 0.9), DVec2::new(0.9, -0.9)] {
            let ray = first.frame.camera.ray(corner, f64::from(size.0) / f64::from(size.1));
            let seen =
                layout.on_screen(camera.project(ray.at(ray.reach_level(0.0).unwrap_or(1e4)), 1280.0 / 720.0).unwrap());
            let expected = finder.center() + egui::vec2(corner.x as f32, -corner.y as f32) * finder.size() / 2.0;
            assert!(seen.distance(expected) < 0.02 * finder.size().max_elem(), "{options}: {seen:?}, {expected:?}");
        }
        let last = (0..30).map(|_| frames.next(&order.cancel).unwrap().city).last().unwrap();
        window.perform([Action::Step(10)]);
        assert!(
            remembered(&last.cells) == remembered(&window.session.status().snapshot.cells),
            "under the rule in force"
        );
    }
}
