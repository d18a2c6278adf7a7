//! The window's logic, driven through actions.

use std::{
    sync::{Arc, mpsc},
    time::Duration,
};

use glam::{DVec2, DVec3};
use proptest::prelude::*;

use super::{
    action::{Action, Button},
    bindings::{BINDINGS, bound_actions},
    screensaver::Screensaver,
    session::{Chore, Session},
    ui::Ui,
};
use crate::{
    life::{
        Lot,
        tests::{remembered, seeded},
    },
    sim::{
        Brush, Notice,
        tests::{settings, simulate},
    },
};

const PRESS: Action = Action::Press { button: Button::Left, shift: false };

struct Harness {
    session: Session,
    woken: mpsc::Receiver<()>,
    folder: tempfile::TempDir,
}

impl Harness {
    fn new(options: &str) -> Self {
        let (wake, woken) = mpsc::channel();
        let city = simulate(&format!("paused=true seed=1 {options}"));
        let mut session = Session::new(city, Arc::new(move || wake.send(()).unwrap_or_default())).unwrap();
        let folder = tempfile::tempdir().unwrap();
        session.folder = folder.path().into();
        Self { session, woken, folder }
    }

    /// Performs each, and waits for all that it sets going.
    fn perform(&mut self, actions: impl IntoIterator<Item = Action>) {
        for action in actions {
            self.session.perform(action);
            self.session.jobs.finish();
            self.session.catch_up();
            while !self.session.runner.is_caught_up(&self.session.status) {
                self.woken.recv_timeout(Duration::from_secs(60)).unwrap();
                self.session.catch_up();
            }
            self.session.advance(0.0, 10.0);
        }
    }

    fn point_at(&self, x: i64, y: i64) -> Action {
        let (x, y) = (x as f64 + 0.5, y as f64 + 0.5);
        Action::MovePointer(
            self.session.camera().project(DVec3::new(x, self.session.land().surface(x, y), y), self.session.aspect()),
        )
    }

    fn cells(&self) -> Vec<(i64, i64)> {
        self.session.status.snapshot.buildings().map(|building| (building.x, building.y)).collect()
    }

    fn last_error(&self) -> &str {
        match self.session.messages.back() {
            Some((Notice::Error(message), _)) => message,
            other => panic!("no error, but {other:?}"),
        }
    }
}

#[test]
fn a_fast_stroke_has_no_gaps_and_undo_leaves_no_rubble() {
    let mut window = Harness::new("density=0 view=0,60,80");
    window.perform([Action::ToggleDraw, window.point_at(-20, 3), PRESS, window.point_at(20, 3), Action::Release]);
    assert_eq!(window.cells(), (-20..=20).map(|x| (x, 3)).collect::<Vec<_>>());
    window.perform([Action::Press { button: Button::Right, shift: false }, window.point_at(1, 3), Action::Release]);
    assert_eq!(window.cells().len(), 21);
    window.perform([Action::Undo, Action::Undo]);
    assert!(remembered(&window.session.status.snapshot.cells).is_empty());
    window.perform([Action::Redo]);
    assert_eq!(window.cells().len(), 41);
}

#[test]
fn drawing_follows_terrain_and_keeps_off_blocked_lots() {
    let mut window = Harness::new("density=0 terrain=hills view=0,80,260");
    window.perform([
        Action::PickBrush(Some(Brush::Found)),
        window.point_at(-100, 0),
        PRESS,
        window.point_at(100, 0),
        Action::Release,
    ]);
    let open: Vec<_> = (-100..=100).map(|x| (x, 0)).filter(|(x, y)| window.session.land().is_open(*x, *y)).collect();
    assert!(window.cells() == open && (50..200).contains(&open.len()));
    assert!(window.session.status.snapshot.buildings().all(|building| building.sprawl));
}

#[test]
fn a_pasted_pattern_is_turned_flipped_and_placed() {
    let mut window = Harness::new("density=0 view=0,90,40");
    window.perform([
        Action::Paste("3o$o!".into()),
        Action::Turn,
        Action::Flip,
        window.point_at(5, 5),
        PRESS,
        Action::Release,
    ]);
    assert_eq!(window.cells(), [(4, 4), (5, 4), (4, 5), (4, 6)]);
    window.perform([window.point_at(4, 6)]);
    assert_eq!(window.session.building_under_pointer().map(|building| (building.x, building.y)), Some((4, 6)));
    window.perform([Action::Paste("Dear all".into())]);
    assert!(window.last_error().contains("no pattern"));
}

#[test]
fn the_ground_stays_under_the_cursor_when_zooming_and_panning() {
    for terrain in ["flat", "hills"] {
        let mut window = Harness::new(&format!("terrain={terrain} view=40,50,150"));
        window.perform([window.point_at(20, -10), Action::Zoom(0.5)]);
        assert!(window.session.lot_under_pointer() == Some((20, -10)) && window.session.camera().distance < 100.0);
        window.perform([
            Action::Press { button: Button::Right, shift: false },
            Action::MovePointer(Some(DVec2::new(-0.5, -0.3))),
            Action::Release,
        ]);
        assert_eq!(window.session.lot_under_pointer(), Some((20, -10)));
    }
}

#[test]
fn touching_the_mouse_takes_over_from_a_moving_camera() {
    let mut window = Harness::new("size=40 camera=orbit");
    window.perform([Action::MovePointer(Some(DVec2::ZERO))]);
    assert!(window.session.rig.is_directed());
    window.perform([PRESS]);
    assert!(!window.session.rig.is_directed() && !window.session.is_moving());
}

#[test]
fn unsaved_drawing_is_only_discarded_after_asking_and_failures_lose_nothing() {
    let mut window = Harness::new("density=0 view=0,90,40");
    window.perform([
        Action::Hold("glider"),
        window.point_at(0, 0),
        PRESS,
        Action::Quit,
        Action::Cancel,
        Action::NewRandom,
    ]);
    assert!(
        window.session.chores.is_empty()
            && window.session.unconfirmed == Some(Action::NewRandom)
            && window.cells().len() == 5
    );

    window.perform([Action::Save(window.folder.path().join("missing/a.city"))]);
    assert!(window.last_error().contains("no folder") && window.cells().len() == 5);
    let (bad, good) = (window.folder.path().join("bad.rle"), window.folder.path().join("good.city"));
    std::fs::write(&bad, "x = 1, y = 1\n?!").unwrap();
    window.perform([Action::Open(bad), Action::Discard]);
    assert!(window.last_error().contains("bad.rle: line 2") && window.cells().len() == 5);

    window.perform([Action::NewRandom, Action::Save(good.clone())]);
    assert!(window.cells().is_empty(), "saving lets the new city through");
    window.perform([Action::Open(good), Action::Quit]);
    assert!(window.cells().len() == 5 && window.session.chores == [Chore::Quit]);
}

#[test]
fn k_copies_flags_or_saves_a_city_for_them() {
    let mut window = Harness::new("size=50 rule=highlife skip=5 view=10,40,30 title=It's");
    let copy = |window: &mut Harness| {
        window.perform([Action::CopyCommand]);
        let Some(Chore::SetClipboard(command)) = window.session.chores.pop() else { panic!("nothing was copied") };
        command
    };
    window.perform([Action::Step(2), Action::NextPalette]);
    let title = if cfg!(windows) { "'It''s'" } else { r"'It'\''s'" };
    let flags = format!(
        "--size 50 --seed 1 --rule B36/S23 --resolution 1280x720 --title {title} --palette age --view 10,40,30,-0.5,-0.5"
    );
    assert_eq!(copy(&mut window), format!("lifecity record {flags} -g 7 -o lifecity-1-7.png"));
    window.perform([Action::Hold("acorn"), window.point_at(0, 0), PRESS]);
    assert!(copy(&mut window).contains("lifecity-1-7.city") && window.folder.path().join("lifecity-1-7.city").exists());
}

#[test]
fn restart_gives_the_same_city_and_keeps_the_look() {
    let mut window = Harness::new("size=40");
    let first = window.cells();
    window.perform([Action::Step(9), Action::NextPalette, Action::ChangeSpeed(2), Action::Restart]);
    assert!(window.cells() == first && window.session.settings.palette() == "age" && window.session.speed_notch() == 6);
    window.perform([Action::NewRandom]);
    assert!(window.cells() != first && window.session.settings.size() == (40, 40));
}

/// The seconds until it asks for a new city, at ten generations a second.
fn patience(city: &mut crate::sim::Simulation) -> Option<u64> {
    let mut screensaver = Screensaver::default();
    (0..60).find(|_| {
        city.world.advance_to(city.world.generation() + 10).unwrap();
        screensaver.advance(1.0, &city.snapshot())
    })
}

#[test]
fn the_screensaver_moves_on_from_a_settled_torus_that_still_has_a_glider() {
    let mut city = simulate("glider size=100 border=wrap");
    let blinkers = (0..8).flat_map(|row| (0..3).map(move |x| (x + 30 + row % 2 * 5, row * 5 - 45)));
    city.world.set_lots(blinkers.map(|(x, y)| (x, y, Lot { alive: true, sprawl: false, changed: Some(0) })));
    assert!(patience(&mut city).is_some_and(|seconds| seconds >= 8) && !city.world.is_settled());
    assert!(patience(&mut simulate("pulsar")).is_some(), "an oscillator is no news either");
    assert_eq!(patience(&mut simulate("seed=1 border=wrap")), None);
}

#[test]
fn the_manual_lists_every_key() {
    let manual = include_str!("../../docs/usage.md");
    assert!(BINDINGS.iter().all(|binding| manual.contains(&format!("| {} | {} |", binding.input, binding.meaning))));
}

fn any_action() -> impl Strategy<Value = Action> {
    let point = (-1.2..1.2, -1.2..1.2).prop_map(|(x, y)| Action::MovePointer(Some(DVec2::new(x, y))));
    let others = [
        PRESS,
        Action::Press { button: Button::Right, shift: false },
        Action::Release,
        Action::Discard,
        Action::MovePointer(None),
        Action::Zoom(1e-9),
        Action::Zoom(1e9),
        Action::Seek(3),
        Action::Hold("gosper-gun"),
        Action::PickBrush(Some(Brush::Found)),
        Action::Paste("bo$2bo$3o!".into()),
        Action::Open("acorn".into()),
        Action::Open("nothing.rle".into()),
        Action::OpenScene("reef".into()),
        Action::NewCity(settings("size=1 border=wrap").into()),
        Action::NewCity(settings("size=70x9 terrain=hills border=alive sprawl=2").into()),
        Action::Set("camera", "tour".into()),
        Action::Set("camera", "follow".into()),
        Action::Set("threads", "0".into()),
        Action::Set("speed", "max".into()),
    ];
    prop_oneof![point, prop::sample::select(others.to_vec()), prop::sample::select(bound_actions().collect::<Vec<_>>())]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_sequence_of_actions_panics_or_buries_the_camera(actions in prop::collection::vec(any_action(), 100)) {
        let (mut window, context) = (Harness::new("size=40"), egui::Context::default());
        let mut ui = Ui::new(&context);
        for action in actions {
            window.perform([action]);
            let session = &window.session;
            context.run_ui(Default::default(), |root| ui.show(root.ctx(), session, &mut Vec::new())).textures_delta.clear();
            let eye = session.frame().camera.eye();
            prop_assert!(eye.is_finite() && eye.y > session.land().surface(eye.x, eye.z));
        }
    }
}
