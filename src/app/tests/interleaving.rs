//! Actions, ticks, and events that come late, in any order.

use std::collections::VecDeque;

use proptest::prelude::*;

use super::*;
use crate::{
    app::{Ui, bindings::bound_actions},
    life::tests::seeded,
    sim::{Revision, tests::settings},
};

#[derive(Clone, Debug)]
enum Move {
    Perform(Action),
    /// A dab with the brush.
    Draw(i64, i64),
    Send,
    Tick,
    FinishJob {
        succeeds: bool,
    },
    Deliver,
    Frame,
}

fn any_action() -> impl Strategy<Value = Action> {
    let point = (-1.2..1.2, -1.2..1.2).prop_map(|(x, y)| Action::MovePointer(Some(DVec2::new(x, y))));
    let risky = [
        Action::NewRandom,
        Action::Restart,
        Action::Quit,
        Action::Open("acorn".into()),
        Action::Open("nothing.rle".into()),
        Action::OpenScene("classic".into()),
        Action::NewCity(settings("size=1 border=wrap").into()),
        Action::NewCity(settings("size=70x9 terrain=hills border=alive sprawl=2 skip=9").into()),
        Action::Save { path: "a.city".into(), replaces: true },
        Action::Save { path: "a.rle".into(), replaces: true },
        Action::SaveAnyway,
        Action::CopyCommand,
        Action::Discard,
        Action::Cancel,
        Action::Undo,
        Action::ChangeSpeed(1),
    ];
    let others = [
        PRESS,
        Action::Press { button: MouseButton::Right, shift: false },
        Action::Release,
        Action::MovePointer(None),
        Action::Zoom(1e-9),
        Action::Zoom(1e9),
        Action::GoTo(3),
        Action::Hold("gosper-gun"),
        Action::PickBrush(Some(Brush::Sprawl)),
        Action::Set("camera", "tour".into()),
        Action::Set("camera", "follow".into()),
        Action::Set("threads", "0".into()),
        Action::Set("speed", "max".into()),
        Action::SetRule(settings("rule=maze").rule()),
        Action::SetNewcomers(true),
        Action::LaunchForMe,
        Action::FlyTo("xs4_33".into()),
    ];
    let [risky, others, bound] = [risky.to_vec(), others.to_vec(), bound_actions().collect()].map(prop::sample::select);
    prop_oneof![1 => point, 5 => risky, 1 => others, 2 => bound]
}

fn any_move() -> impl Strategy<Value = Move> {
    prop_oneof![
        6 => any_action().prop_map(Move::Perform),
        2 => (-9..9i64, -4..4i64).prop_map(|(x, y)| Move::Draw(x, y)),
        2 => Just(Move::Send),
        5 => Just(Move::Tick),
        2 => any::<bool>().prop_map(|succeeds| Move::FinishJob { succeeds }),
        4 => Just(Move::Deliver),
        1 => Just(Move::Frame),
    ]
}

/// A shell that holds everything back until it is told, and keeps its own account of what may be lost.
struct Shell {
    window: Harness,
    jobs: VecDeque<Job>,
    events: VecDeque<Event>,
    /// What is on disk.
    saved: Vec<Revision>,
    /// The cities that the user agreed to lose.
    given_up: Vec<u64>,
    has_quit: bool,
}

impl Shell {
    fn perform(&mut self, action: Action) {
        let session = &mut self.window.session;
        let (city, was_asking) = (session.status().revision.city, session.guard.question() == Some(Question::Unsaved));
        let is_answer = session.is_asking() && action == Action::Discard || was_asking && action.discards_the_city();
        session.perform_by_key(action);
        if is_answer && session.guard.question() != Some(Question::Unsaved) {
            self.given_up.push(city);
        }
    }

    fn make(&mut self, next: Move) {
        let Harness { session, worker, seconds, .. } = &mut self.window;
        match next {
            Move::Perform(action) => self.perform(action),
            Move::Draw(x, y) => {
                let dab = [Action::PickBrush(Some(Brush::Build)), session.point_at(x, y), PRESS, Action::Release];
                dab.into_iter().for_each(|action| self.perform(action));
            }
            Move::Send => session.take_commands().into_iter().for_each(|command| worker.receive(command)),
            Move::Tick => {
                *seconds += 0.05;
                let before = worker.revision();
                worker.tick(*seconds, 1);
                self.events.extend(worker.take_events().map(Event::Worker));
                if worker.revision().city != before.city {
                    self.check_loss(before);
                }
            }
            Move::FinishJob { succeeds } => {
                if let Some(Job::Save(crate::app::shell_request::Save { document, .. }) | Job::CopyCommand(document)) =
                    self.jobs.pop_front().filter(|_| succeeds)
                    && !document.is_before_last_edit()
                {
                    self.saved.push(document.revision);
                    self.events.push_back(Event::Saved(document.revision));
                }
            }
            Move::Deliver => self.events.pop_front().into_iter().for_each(|event| session.receive(event)),
            Move::Frame => session.advance(*seconds, 0.1, session.viewport()),
        }
        for shell_request in self.window.session.take_shell_requests() {
            match shell_request {
                ShellRequest::Quit => self.has_quit = true,
                ShellRequest::Job(job) => self.jobs.push_back(*job),
                _ => {}
            }
        }
        // Leave to discard a city ends if the next one fails to come.
        if !self.window.session.client.is_loading() && !self.has_quit {
            self.given_up.clear();
        }
    }

    fn check_loss(&self, lost: Revision) {
        let is_allowed = lost.edits == 0 || self.saved.contains(&lost) || self.given_up.contains(&lost.city);
        assert!(is_allowed, "{lost:?} was discarded unasked; {:?} were saved", self.saved);
    }

    /// Lets everything that is on its way arrive.
    fn settle(&mut self) {
        while !self.window.session.is_caught_up() || !self.events.is_empty() {
            [Move::Frame, Move::Send, Move::Tick, Move::Deliver].into_iter().for_each(|next| self.make(next));
            while !self.events.is_empty() {
                self.make(Move::Deliver);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn drawing_is_never_discarded_unasked_and_panel_and_worker_agree(moves in prop::collection::vec(any_move(), 1..120)) {
        let window = Harness::new("size=40 view=0,80,40");
        let mut shell = Shell { window, jobs: VecDeque::new(), events: VecDeque::new(), saved: Vec::new(), given_up: Vec::new(), has_quit: false };
        for next in moves {
            if !shell.has_quit {
                shell.make(next);
            }
        }
        shell.settle();
        let truth = shell.window.worker.status(0.0);
        if shell.has_quit {
            shell.check_loss(truth.revision);
        }
        let session = &shell.window.session;
        let shown = session.status();
        prop_assert_eq!((session.settings().speed(), shown.motion, shown.revision), (truth.speed, truth.motion, truth.revision));
        prop_assert!(session.settings().grid() == truth.snapshot.plan.grid && session.settings().seed == Some(truth.snapshot.plan.seed));
        prop_assert!(!session.client.is_loading() && (shown.is_running() || remembered(&shown.snapshot.cells) == remembered(&truth.snapshot.cells)));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_sequence_of_actions_panics_or_buries_the_camera(actions in prop::collection::vec(any_action(), 100)) {
        let (mut window, context) = (Harness::new("size=40"), egui::Context::default());
        let mut ui = Ui::default();
        for action in actions {
            window.perform([action]);
            let session = &window.session;
            let input = egui::RawInput { screen_rect: Some(session.layout().screen), ..Default::default() };
            context.run_ui(input, |root| ui.show(root.ctx(), session, &mut Vec::new())).textures_delta.clear();
            let eye = session.frame().camera.eye();
            prop_assert!(eye.is_finite() && eye.y > session.client.land().surface(eye.x, eye.z));
        }
    }
}
