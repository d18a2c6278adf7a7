//! The session, driven through actions, with a worker that is ticked by hand.

mod interleaving;
mod moods;
mod objects;
mod seeking;
mod shots;
mod visiting;
mod workbench;

use glam::{DVec2, DVec3};

use super::{
    action::{Action, MouseButton},
    bindings::BINDINGS,
    guard::Question,
    options::speed_notch,
    panels::Panel,
    screensaver::Screensaver,
    session::state::Session,
    shell_request::{Event, Job, ShellRequest},
    tool::HeldPattern,
};
use crate::{
    export::CellFormat,
    journal::Brush,
    life::{Lot, tests::remembered},
    settings::Settings,
    sim::{Notice, RunState, Worker, tests::simulate},
};

pub(crate) const PRESS: Action = Action::Press { button: MouseButton::Left, shift: false };

/// What tests read of a session, here and in its shell.
impl Session {
    pub(crate) fn point_at(&self, x: i64, y: i64) -> Action {
        let (x, y) = (x as f64 + 0.5, y as f64 + 0.5);
        Action::MovePointer(
            self.camera().project(DVec3::new(x, self.client.land().surface(x, y), y), self.viewport().aspect()),
        )
    }

    pub(crate) fn cells(&self) -> Vec<(i64, i64)> {
        self.status().snapshot.buildings().map(|building| (building.x, building.y)).collect()
    }

    pub(crate) fn last_notice(&self) -> Option<&Notice> {
        self.messages.notices().last()
    }

    pub(crate) fn last_error(&self) -> &str {
        match self.last_notice() {
            Some(Notice::Error(message)) => message,
            other => panic!("no error, but {other:?}"),
        }
    }

    pub(crate) fn is_caught_up(&self) -> bool {
        self.client.is_caught_up()
    }

    pub(crate) fn is_asking(&self) -> bool {
        self.guard.question().is_some()
    }

    pub(crate) fn offered_rescue(&self) -> Option<crate::store::RescueCopy> {
        self.guard.rescued().cloned()
    }
}

pub(super) struct Harness {
    pub session: Session,
    worker: Worker,
    /// All that the session has asked of its shell, but for pasting.
    pub shell_requests: Vec<ShellRequest>,
    seconds: f64,
}

impl Harness {
    pub fn new(options: &str) -> Self {
        let (worker, status) = Worker::new(simulate(&format!("paused=true seed=1 {options}")));
        Self { session: Session::new(status), worker, shell_requests: Vec::new(), seconds: 0.0 }
    }

    /// Performs each, and all that it sets going.
    pub fn perform(&mut self, actions: impl IntoIterator<Item = Action>) {
        for action in actions {
            self.session.perform(action);
            self.settle();
        }
    }

    fn settle(&mut self) {
        self.exchange();
        let wants_a_census =
            |session: &Session| [Panel::Guide, Panel::Card].map(|panel| session.panels.is_open(panel)) != [false; 2];
        while !self.session.is_caught_up() || wants_a_census(&self.session) && self.session.census.is_none() {
            self.exchange();
        }
        self.session.advance(self.seconds, 10.0, self.session.viewport());
    }

    fn exchange(&mut self) {
        self.session.take_commands().into_iter().for_each(|command| self.worker.receive(command));
        self.worker.receive(crate::sim::Command::Shown);
        self.seconds += 0.01;
        self.worker.tick(self.seconds, 4);
        self.worker.take_events().for_each(|event| self.session.receive(Event::Worker(event)));
        for shell_request in self.session.take_shell_requests() {
            match &shell_request {
                ShellRequest::Job(job) if let Job::ReadPasted { text, settings } = &**job => {
                    let read = HeldPattern::read(text, settings);
                    self.session
                        .receive(read.map_or_else(|error| Event::Notice(error.into()), |read| Event::Pasted(read.0)));
                }
                _ => self.shell_requests.push(shell_request),
            }
        }
    }

    /// The last job that the session started.
    pub fn job(&mut self) -> Job {
        let Some(ShellRequest::Job(job)) = self.shell_requests.pop() else { panic!("no job was started") };
        *job
    }

    pub fn draw_a_glider(&mut self) {
        self.perform([Action::Hold("glider"), self.session.point_at(0, 0), PRESS]);
    }
}

#[test]
fn a_stroke_that_the_worker_has_not_seen_yet_is_guarded_and_saved() {
    let mut window = Harness::new("density=0 view=0,90,40");
    let save = Action::Save { path: "a.city".into(), replaces: true };
    for action in [Action::Hold("glider"), window.session.point_at(0, 0), PRESS, Action::NewRandom, save] {
        window.session.perform(action);
    }
    assert!(window.session.guard.question() == Some(Question::Unsaved) && window.session.cells().is_empty());
    window.settle();
    let Job::Save(save) = window.job() else { panic!("nothing was saved") };
    assert!(save.document.still.city.cells.population() == 5 && window.session.cells().len() == 5);
    window.session.receive(Event::Saved(save.document.revision));
    window.settle();
    assert!(window.session.cells().is_empty() && !window.session.is_asking(), "saving lets the new city through");
}

#[test]
fn a_save_that_would_lose_sprawl_asks_first() {
    let mut window = Harness::new("size=40 sprawl=2 view=0,90,40");
    window.draw_a_glider();
    let save = Action::Save { path: "a.rle".into(), replaces: true };
    window.perform([Action::Quit, save.clone()]);
    assert!(matches!(window.session.guard.question(), Some(Question::Lossy(losses)) if losses.contains("sprawl")));
    window.perform([Action::Cancel]);
    assert!(window.shell_requests.is_empty() && window.session.guard.question() == Some(Question::Unsaved));
    for (answer, expected) in [
        (Action::SaveAsCity, ("a.city", CellFormat::City, false)),
        (Action::SaveAnyway, ("a.rle", CellFormat::Rle, true)),
    ] {
        window.perform([save.clone(), answer]);
        assert!(
            matches!(window.job(), Job::Save(save) if (save.path.to_str().unwrap(), save.format, save.replaces) == expected)
        );
    }
}

#[test]
fn a_screensaver_that_reaches_the_memory_limit_moves_on_every_time() {
    let mut window =
        Harness::new("paused=false screensaver=true size=20 rule=seeds border=infinite speed=max max-memory=1M");
    for city in 0..4 {
        while window.session.status().motion != RunState::Halted {
            window.exchange();
        }
        assert!(window.session.status().revision.city == city && window.session.is_moving());
        for _ in 0..100 {
            if !window.session.client.is_loading() {
                window.session.advance(0.0, 0.1, window.session.viewport());
            }
        }
        window.settle();
    }
    assert!(window.session.status().revision.city == 4 && window.session.messages.notices().count() == 0);
}

#[test]
fn a_fast_stroke_has_no_gaps_and_undo_leaves_no_rubble() {
    let mut window = Harness::new("density=0 view=0,60,80");
    window.perform([
        Action::ToggleDraw,
        window.session.point_at(-20, 3),
        PRESS,
        window.session.point_at(20, 3),
        Action::Release,
    ]);
    assert_eq!(window.session.cells(), (-20..=20).map(|x| (x, 3)).collect::<Vec<_>>());
    window.perform([
        Action::Press { button: MouseButton::Right, shift: false },
        window.session.point_at(1, 3),
        Action::Release,
    ]);
    assert_eq!(window.session.cells().len(), 21);
    window.perform([Action::Undo, Action::Undo]);
    assert!(remembered(&window.session.status().snapshot.cells).is_empty());
    window.perform([Action::Redo]);
    assert_eq!(window.session.cells().len(), 41);
}

#[test]
fn drawing_follows_terrain_and_keeps_off_blocked_lots() {
    let mut window = Harness::new("density=0 terrain=hills view=0,80,260");
    window.perform([
        Action::PickBrush(Some(Brush::Sprawl)),
        window.session.point_at(-100, 0),
        PRESS,
        window.session.point_at(100, 0),
        Action::Release,
    ]);
    let open: Vec<_> =
        (-100..=100).map(|x| (x, 0)).filter(|(x, y)| window.session.client.land().is_open(*x, *y)).collect();
    assert!(window.session.cells() == open && (50..200).contains(&open.len()));
    assert!(window.session.status().snapshot.buildings().all(|building| building.sprawl));
}

#[test]
fn pasting_says_when_dying_cells_are_left_out() {
    let warning = |settings: &Settings| HeldPattern::read("x = 2, y = 1, rule = /2/3\nAB!", settings).unwrap().1;
    assert_eq!(
        warning(&Settings::default()).unwrap(),
        "it is meant for B2/S/C3, and this city runs B3/S23; only its cells of state 1 are read; the dying ones are left out"
    );
    assert_eq!(warning(&crate::sim::tests::settings("rule=B2/S/C3")), None);
}

#[test]
fn a_pasted_pattern_is_turned_flipped_and_placed() {
    let mut window = Harness::new("density=0 view=0,90,40");
    window.perform([
        Action::Paste("3o$o!".into()),
        Action::Turn,
        Action::Flip,
        window.session.point_at(5, 5),
        PRESS,
        Action::Release,
    ]);
    assert_eq!(window.session.cells(), [(4, 4), (5, 4), (4, 5), (4, 6)]);
    window.perform([window.session.point_at(4, 6)]);
    assert_eq!(window.session.building_under_pointer().map(|building| (building.x, building.y)), Some((4, 6)));
    window.perform([Action::Paste("Dear all".into())]);
    assert!(window.session.last_error().contains("no pattern"));
}

#[test]
fn the_ground_stays_under_the_cursor_when_zooming_and_panning() {
    for terrain in ["flat", "hills"] {
        let mut window = Harness::new(&format!("terrain={terrain} view=40,50,150"));
        window.perform([window.session.point_at(20, -10), Action::Zoom(0.5)]);
        assert!(window.session.lot_under_pointer() == Some((20, -10)) && window.session.camera().distance < 100.0);
        window.perform([
            Action::Press { button: MouseButton::Right, shift: false },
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
fn restart_gives_the_same_city_and_keeps_the_look() {
    let mut window = Harness::new("size=40");
    let first = window.session.cells();
    window.perform([Action::Step(9), Action::NextPalette, Action::ChangeSpeed(2), Action::Restart]);
    assert!(
        window.session.cells() == first
            && window.session.settings().palette() == "age"
            && speed_notch(window.session.settings()) == 6
    );
    window.perform([Action::NewRandom]);
    assert!(window.session.cells() != first && window.session.settings().size() == (40, 40));
}

/// The seconds until it asks for a new city, at ten generations a second.
fn patience(city: &mut crate::sim::Simulation) -> Option<u64> {
    let mut screensaver = Screensaver::default();
    (0..60).find(|_| {
        city.world.advance_to(city.world.generation() + 10).unwrap();
        screensaver.advance(1.0, &city.snapshot(), false, city.has_newcomers())
    })
}

#[test]
fn the_screensaver_moves_on_from_a_settled_torus_that_still_has_a_glider() {
    let mut city = simulate("glider size=100 border=wrap");
    let blinkers = (0..8).flat_map(|row| (0..3).map(move |x| (x + 30 + row % 2 * 5, row * 5 - 45)));
    city.world.set_lots(blinkers.map(|(x, y)| (x, y, Lot::born(0))));
    assert!(patience(&mut city).is_some_and(|seconds| seconds >= 8) && !city.world.is_settled());
    assert!(patience(&mut simulate("pulsar")).is_some(), "an oscillator is no news either");
    assert_eq!(patience(&mut simulate("seed=1 border=wrap")), None);
}

#[test]
fn the_manual_lists_every_key() {
    let manual = include_str!("../../docs/window.md");
    assert!(BINDINGS.iter().all(|binding| manual.contains(&format!("| {} | {} |", binding.input, binding.meaning))));
}

#[test]
fn a_cyrillic_layout_goes_by_the_place_of_the_key() {
    for (letter, place, action) in [
        ("х", "BracketLeft", Action::Zoom(1.25)),
        ("ъ", "BracketRight", Action::Zoom(0.8)),
        ("ю", "Period", Action::Step(1)),
        ("т", "KeyN", Action::NewRandom),
    ] {
        assert_eq!(super::action_for(letter, place, false, false), Some(action));
    }
}

#[test]
fn going_to_a_generation_gives_the_city_that_stepping_does_with_what_was_drawn_on_the_way() {
    for options in ["size=40 border=wrap", "size=40 border=infinite"] {
        let [mut gone, mut stepped] = [(); 2].map(|()| {
            let mut window = Harness::new(options);
            let point = window.session.point_at(3, 3);
            window.perform([
                Action::Step(50),
                Action::PickBrush(Some(Brush::Build)),
                point,
                PRESS,
                Action::Release,
                Action::GoTo(10),
            ]);
            window
        });
        gone.perform([Action::GoTo(30_001), Action::Step(-20)]);
        stepped.perform([Action::Step(29_971)]);
        assert_eq!(gone.session.status().snapshot.generation(), 29_981);
        assert!(
            remembered(&gone.session.status().snapshot.cells) == remembered(&stepped.session.status().snapshot.cells)
        );
        gone.perform([Action::GoTo(5)]);
        let mut fresh = Harness::new(options);
        fresh.perform([Action::Step(5)]);
        assert!(
            remembered(&gone.session.status().snapshot.cells) == remembered(&fresh.session.status().snapshot.cells)
        );
    }
}

#[test]
fn while_it_runs_a_stroke_shows_in_the_very_next_transition() {
    for frames_before in 20..32 {
        let mut harness = Harness::new("density=0 view=0,90,40 speed=60");
        harness.perform([Action::Hold("block"), harness.session.point_at(0, 0), Action::ToggleRun]);
        let next_frame = |harness: &mut Harness| {
            harness.exchange();
            harness.session.advance(harness.seconds, 0.01, harness.session.viewport());
            harness.session.frame().buildings
        };
        let before = (0..frames_before).map(|_| next_frame(&mut harness)).last().unwrap();
        assert!(
            !harness.session.upcoming(&harness.session.frame()).buildings.has_same_ends(&before) || before.part() < 0.1
        );
        harness.session.perform(PRESS);
        let next = (0..=20).map(|_| next_frame(&mut harness)).find(|now| !now.to.is(&before.to)).unwrap();
        assert_eq!(next.to.cells.population(), 4, "after {frames_before} frames");
    }
}

#[test]
fn a_running_soup_is_approached_and_then_risen_from_until_a_tool_is_taken_up() {
    let flown = |options: &str, action: Option<Action>| {
        let mut session = Session::new(Worker::new(simulate(&format!("seed=7 {options}"))).1);
        let fly = |session: &mut Session, frames: u32| {
            (0..frames).for_each(|_| session.advance(0.0, 0.1, session.viewport()));
            session.camera().distance
        };
        let (wide, close) = (session.camera().distance, fly(&mut session, 70));
        action.into_iter().for_each(|action| session.perform(action));
        assert!(wide > 3.0 * close, "{wide}, {close}");
        (fly(&mut session, 400) / close, session.rig.is_directed())
    };
    assert!(matches!(flown("", None), (0.99..1.01, true)));
    assert!(matches!(flown("skip=3000", None), (2.0.., false)));
    assert!(matches!(flown("skip=3000", Some(Action::Hold("glider"))), (0.9..1.1, false)));
}

#[test]
fn pointing_at_a_house_that_has_spread_finds_its_cell_and_a_brush_finds_the_lot() {
    let mut window = Harness::new("size=120 skip=2000 view=0,90,60,0,0");
    let mut found = 0;
    for (x, y) in (-15..15).step_by(2).flat_map(|y| (-15..15).step_by(2).map(move |x| (x, y))) {
        window.session.perform(window.session.point_at(x, y));
        assert_eq!(window.session.lot_under_pointer(), Some((x, y)));
        if let Some(building) = window.session.building_under_pointer() {
            assert!((building.x - x).abs().max((building.y - y).abs()) <= crate::scenery::OVERHANG);
            found += u32::from(window.session.status().snapshot.building(x, y).is_none());
        }
    }
    assert!(found > 10, "{found}");
}
