//! Making, playing and saving a shot.

use super::Harness;
use crate::{
    app::{Action, Event, Job, guard::Question},
    settings::Scene,
    sim::KeyframeEdit,
};

impl Harness {
    /// Two keyframes, 40 generations and three hours apart.
    fn with_a_shot(options: &str) -> Self {
        let mut window = Self::new(&format!("size=40 view=350,30,50 time=10:00 day-length=0 {options}"));
        window.perform([Action::Step(2), Action::AddKeyframe, Action::Step(40), Action::Zoom(2.0)]);
        window.perform([Action::Set("time", "13:00".into()), Action::AddKeyframe]);
        window
    }

    fn run_for(&mut self, frames: u32) {
        for _ in 0..frames {
            (0..3).for_each(|_| self.exchange());
            self.session.advance(self.seconds, 0.1, self.session.viewport());
        }
    }

    fn moment(&self) -> (u64, f64, f64) {
        let session = &self.session;
        (
            session.status().snapshot.generation(),
            session.camera().view().distance,
            (session.playback.hour() * 100.0).round() / 100.0,
        )
    }

    fn times(&self) -> Vec<f64> {
        self.session.client.shot().keyframes.0.iter().map(|keyframe| keyframe.at).collect()
    }

    /// The scene, and the generation of the city that was saved for it, if any.
    fn saved_shot(&mut self) -> (Scene, Option<u64>) {
        self.perform([Action::SaveShot]);
        let (Job::SaveShot(shot), mut generation) = (self.job(), None) else { panic!("no shot was saved") };
        let written = shot.written("a.toml".as_ref(), |city, path| {
            generation = Some(city.cells.generation);
            Ok(path)
        });
        let (text, events): (_, Vec<Event>) = written.unwrap();
        events.into_iter().for_each(|event| self.session.receive(event));
        (Scene::read(text.as_bytes()).unwrap(), generation)
    }
}

#[test]
fn a_shot_plays_from_its_first_keyframe_waits_while_paused_and_ends_on_its_last() {
    let mut window = Harness::with_a_shot("skip=100");
    window.perform([Action::EditKeyframe(KeyframeEdit::Retitle(1, "End".into())), Action::Step(9), Action::PlayShot]);
    assert_eq!(window.moment(), (102, 50.0, 10.0));
    window.run_for(20);
    window.session.perform(Action::ToggleRun);
    window.run_for(5);
    assert!(matches!(window.moment(), (121..=122, 70.71, 11.5)), "{:?}", window.moment());
    window.session.perform(Action::ToggleRun);
    while window.session.storyboard.seconds().is_some() {
        window.run_for(1);
    }
    assert!(window.moment() == (142, 100.0, 13.0) && window.session.lettered_title().words == "End");
    window.run_for(20);
    assert!(window.moment().0 > 142, "the city goes on by itself");

    window.perform([Action::VisitKeyframe(0)]);
    assert_eq!(window.moment(), (102, 50.0, 10.0));
    window.perform([Action::PlayShot, Action::Zoom(2.0)]);
    assert!(window.session.storyboard.seconds().is_none() && window.moment().1 == 100.0, "a hand takes over");
}

#[test]
fn keyframes_stay_in_order_however_they_are_added_and_retimed() {
    let mut window = Harness::with_a_shot("");
    window.perform([Action::Step(-5), Action::AddKeyframe]);
    assert_eq!(window.session.client.shot().keyframes.0[2].generations, Some(42));
    for (index, at, times) in [(1, 2.5, [0.0, 2.5, 8.0]), (2, 1.0, [0.0, 2.5, 2.6]), (0, 3.0, [3.0, 5.5, 5.6])] {
        window.perform([Action::EditKeyframe(KeyframeEdit::Retime(index, at))]);
        assert_eq!(window.times(), times);
    }
    window.perform([Action::EditKeyframe(KeyframeEdit::Remove(1)), Action::EditKeyframe(KeyframeEdit::Remove(7))]);
    assert_eq!(window.times(), [3.0, 5.6]);
}

#[test]
fn keyframes_outlive_a_restart_and_are_guarded_until_they_are_saved() {
    let mut window = Harness::with_a_shot("");
    let keyframes = window.session.client.shot().keyframes.clone();
    window.perform([Action::Restart, Action::NewRandom]);
    assert!(window.session.guard.question() == Some(Question::UnsavedShot) && window.times() == [0.0, 4.0]);
    let (scene, city) = window.saved_shot();
    assert!(
        scene.keyframes == keyframes
            && scene.settings.seed == Some(1)
            && scene.settings.paused.is_none()
            && city.is_none()
    );
    window.settle();
    assert!(!window.session.is_asking() && window.times().is_empty(), "the new city has come");
}

#[test]
fn changes_to_keyframes_are_undone_in_turn_with_strokes_and_typing_counts_as_one() {
    let mut window = Harness::with_a_shot("density=0");
    window.draw_a_glider();
    let typing = ["E", "En", "End"].map(|words| Action::EditKeyframe(KeyframeEdit::Retitle(1, words.into())));
    window.perform(typing.into_iter().chain([Action::EditKeyframe(KeyframeEdit::Remove(1))]));
    let state = |window: &Harness| {
        let keyframes = &window.session.client.shot().keyframes;
        (keyframes.0.len(), keyframes.titles().collect::<String>(), window.session.cells().len())
    };
    let states = [(1, "", 5), (2, "End", 5), (2, "", 5), (2, "", 0), (1, "", 0)];
    for (action, index) in
        (1..5).map(|index| (Action::Undo, index)).chain((0..4).rev().map(|index| (Action::Redo, index)))
    {
        window.perform([action]);
        assert_eq!(state(&window), (states[index].0, states[index].1.into(), states[index].2));
    }
}

#[test]
fn a_shot_of_a_drawing_holds_every_stroke_that_stands_and_counts_as_saving_it() {
    let mut window = Harness::new("density=0 view=0,90,40");
    window.perform([Action::AddKeyframe, Action::Step(7)]);
    for _ in 0..3 {
        window.draw_a_glider();
        window.perform([Action::Step(30)]);
    }
    window.perform([Action::Undo, Action::AddKeyframe]);
    let (scene, city) = window.saved_shot();
    assert!(scene.pattern.is_none() && city.is_none() && !window.session.has_unsaved_work());
    assert_eq!(scene.journal.entries().iter().map(|entry| entry.generation).collect::<Vec<_>>(), [7, 37]);
    assert_eq!(scene.keyframes.0.iter().map(|keyframe| keyframe.generations).collect::<Vec<_>>(), [Some(0), Some(67)]);
}

#[test]
fn each_new_keyframe_comes_once_with_the_frame_that_it_was_added_on() {
    let mut window = Harness::with_a_shot("");
    let shown = |(keyframe, frame): (crate::view::Keyframe, crate::prepare::Frame)| {
        (keyframe.at, frame.city().generation(), frame.camera.view().distance, frame.hour)
    };
    let added: Vec<_> = window.session.take_new_keyframes().into_iter().map(shown).collect();
    assert_eq!(added, [(0.0, 2, 50.0, 10.0), (4.0, 42, 100.0, 13.0)]);
    assert!(window.session.take_new_keyframes().is_empty());
}
