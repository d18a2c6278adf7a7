//! Going to generations, and undo across them.

use super::*;
use crate::sim::{Command, KeyframeEdit};

/// It never repeats, so a far generation is never reached.
const RESTLESS: &str = "size=60 rule=34-life border=wrap view=0,90,60";

impl Harness {
    fn dab(&mut self, x: i64, y: i64) {
        self.perform([Action::PickBrush(Some(Brush::Sprawl)), self.session.point_at(x, y), PRESS, Action::Release]);
    }

    fn generation(&self) -> u64 {
        self.session.status().snapshot.generation()
    }

    /// Performs it, and waits for the seek that it starts to show that it has passed generation 1,000. Returns its target.
    fn set_out(&mut self, action: Action) -> u64 {
        self.session.perform(action);
        for _ in 0..200 {
            self.seconds += 0.1;
            self.exchange();
            self.session.advance(self.seconds, 0.01, self.session.viewport());
            if let Some(progress) =
                self.session.client.progress().filter(|progress| progress.share * progress.target as f64 > 1000.0)
            {
                assert!(progress.share < 1.0);
                return progress.target;
            }
        }
        panic!("no progress was shown");
    }

    /// With a keyframe and nothing else at a generation that is out of reach.
    fn with_a_far_keyframe() -> Self {
        let mut window = Self::new(RESTLESS);
        let view = window.session.camera().view();
        window.perform([Action::EditKeyframe(KeyframeEdit::Add {
            view,
            lens: 45.0,
            generation: 1 << 40,
            time: 0,
            weather: crate::view::WeatherKind::Clear,
        })]);
        window
    }
}

#[test]
fn redo_puts_a_stroke_back_in_its_own_generation() {
    let mut window = Harness::new("density=0 view=0,90,40");
    window.perform([Action::Step(3)]);
    window.dab(1, 1);
    window.perform([Action::Step(20), Action::Undo, Action::Step(9), Action::Redo]);
    assert_eq!((window.generation(), window.session.status().snapshot.cells.lot(1, 1).changed), (3, Some(3)));
}

#[test]
fn after_a_far_leap_each_undo_takes_one_stroke_and_playing_keeps_the_drawing() {
    let mut window = Harness::new("density=0 border=infinite view=0,90,60,0,0");
    for x in [-9, 9] {
        window.perform([Action::Hold("pulsar"), window.session.point_at(x, 0), PRESS, Action::Step(5)]);
    }
    window.perform([Action::GoTo(0), Action::AddKeyframe, Action::GoTo(3_000_000_002), Action::AddKeyframe]);
    window.perform([Action::PlayShot]);
    while window.session.storyboard.seconds().is_some() {
        window.exchange();
        window.session.advance(window.seconds, 0.5, window.session.viewport());
    }
    assert!(window.generation() == 3_000_000_002 && window.session.cells().len() == 72 + 48);
    window.perform([Action::Undo, Action::Undo, Action::Undo]);
    assert_eq!((window.generation(), window.session.cells().len()), (5, 72));
    window.perform([Action::Undo]);
    assert_eq!((window.generation(), window.session.cells().len()), (0, 0));
}

#[test]
fn a_click_in_the_past_says_what_it_sets_aside_and_undo_brings_that_back() {
    let mut window = Harness::new("density=0 view=0,90,40");
    window.perform([Action::Step(50)]);
    window.dab(1, 1);
    window.perform([Action::GoTo(2)]);
    window.dab(7, 7);
    assert!(matches!(window.session.last_notice(), Some(Notice::Info(words)) if words.contains("Undo brings it back")));
    window.perform([Action::GoTo(60)]);
    assert_eq!(window.session.cells(), [(7, 7)]);
    window.perform([Action::Undo]);
    assert_eq!(window.session.status().furthest, 60);
    window.perform([Action::GoTo(60)]);
    assert_eq!(window.session.cells(), [(1, 1)]);
}

#[test]
fn any_number_of_strokes_is_undone() {
    let mut window = Harness::new("density=0 view=0,90,60");
    (0..210).for_each(|index| window.dab(index % 15 * 2 - 15, index / 15 * 2 - 15));
    window.perform(vec![Action::Undo; 210]);
    assert!(window.session.cells().is_empty());
}

#[test]
fn a_long_seek_shows_its_progress_and_is_ended_by_esc_or_by_anything_else_that_moves_the_city() {
    let starts = [Action::GoTo(1 << 40), Action::VisitKeyframe(0), Action::PlayShot];
    for (start, end) in starts.into_iter().zip([Action::Step(1), Action::ToggleRun, Action::Zoom(2.0)]) {
        for end in [Action::Cancel, end] {
            let mut window = Harness::with_a_far_keyframe();
            assert_eq!(window.set_out(start.clone()), 1 << 40);
            assert!(window.session.title().ends_with(" - going to 1099511627776"));
            window.perform([end]);
            assert!(window.session.client.progress().is_none() && window.generation() > 1000);
            assert_eq!(window.session.status().furthest, window.generation());
        }
    }
    let mut window = Harness::new("gosper-gun");
    window.perform([Action::GoTo(30_000_000_000)]);
    assert!(window.session.last_error().contains("has 5,000,000,0"));
}

#[test]
fn a_long_step_back_and_a_long_undo_show_their_progress_too_and_no_stroke_lands_on_the_way() {
    for (start, target) in [(Action::Step(-1), 2_999), (Action::Undo, 3_000)] {
        let mut window = Harness::new(&RESTLESS.replace("60 rule", "1000 rule"));
        window.perform([Action::GoTo(3_000)]);
        window.dab(0, 0);
        window.worker.set_checkpoint_budget(1);
        assert_eq!(window.set_out(start), target);
        let edits = window.worker.revision();
        [window.session.point_at(5, 5), PRESS, Action::Release].into_iter().for_each(|it| window.session.perform(it));
        window.perform([Action::Cancel]);
        assert!((1..target).contains(&window.generation()) && window.worker.revision() == edits);
    }
}

#[test]
fn an_undo_that_is_stopped_before_it_has_left_the_old_city_is_taken_back() {
    let mut window = Harness::new("density=0 view=0,90,40");
    window.dab(1, 1);
    [Command::Undo, Command::Stop].into_iter().for_each(|command| window.worker.receive(command));
    window.worker.tick(0.0, 9);
    let status = window.worker.status(0.0);
    assert_eq!((status.snapshot.cells.population(), status.journal.entries().len(), status.applied), (1, 1, 1));
}

#[test]
fn at_the_end_a_seek_is_left_and_a_stroke_that_waited_for_it_spoils_nothing() {
    let mut window = Harness::new(RESTLESS);
    window.perform([Action::Step(9)]);
    window.dab(0, 0);
    for action in [Action::GoTo(1 << 40), window.session.point_at(5, 5), PRESS] {
        window.session.perform(action);
    }
    window.session.take_commands().into_iter().for_each(|command| window.worker.receive(command));
    let mut ticks = 0..;
    window.worker.wind_up(|| f64::from(ticks.next().unwrap()) / 100.0);
    let status = window.worker.status(0.0);
    assert!(status.snapshot.generation() > 9 && status.journal.entries().len() == 1);
}

#[test]
fn it_goes_back_among_the_skipped_generations_but_not_before_its_file() {
    let mut window = Harness::new("size=40 skip=50");
    window.perform([Action::GoTo(7), Action::AddKeyframe, Action::Restart]);
    assert_eq!(window.generation(), 50);
    window.perform([Action::VisitKeyframe(0)]);
    assert!(window.generation() == 7 && window.session.cells() == Harness::new("size=40 skip=7").session.cells());
    window.perform([Action::Step(-9), Action::Step(-1)]);
    assert_eq!(window.session.last_notice(), Some(&Notice::Info("This is as far back as it goes.".into())));
}
