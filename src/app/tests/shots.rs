//! Making, playing and saving a shot.

use super::Harness;
use crate::{
    app::{Action, Event, Job, guard::Question, storyboard::KeyframeEdit},
    settings::Scene,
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
            (session.hour() * 100.0).round() / 100.0,
        )
    }

    fn times(&self) -> Vec<f64> {
        self.session.storyboard().keyframes().0.iter().map(|keyframe| keyframe.at).collect()
    }

    /// The scene, and the generation of the city that was saved for it, if any.
    fn saved_shot(&mut self) -> (Scene, Option<u64>) {
        self.perform([Action::SaveShot]);
        let (Job::SaveShot(shot), mut generation) = (self.job(), None) else { panic!("no shot was saved") };
        let written = shot.written("a.toml".as_ref(), |still, path| {
            generation = Some(still.city.generation());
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
    window.perform([Action::EditKeyframe(1, KeyframeEdit::Retitle("End".into())), Action::Step(9), Action::PlayShot]);
    assert_eq!(window.moment(), (102, 50.0, 10.0));
    window.run_for(20);
    window.session.perform(Action::ToggleRun);
    window.run_for(5);
    assert!(matches!(window.moment(), (121..=122, 70.71, 11.5)), "{:?}", window.moment());
    window.session.perform(Action::ToggleRun);
    while window.session.storyboard().seconds().is_some() {
        window.run_for(1);
    }
    assert!(window.moment() == (142, 100.0, 13.0) && window.session.lettered_title().words == "End");
    window.run_for(20);
    assert!(window.moment().0 > 142, "the city goes on by itself");

    window.perform([Action::VisitKeyframe(0)]);
    assert_eq!(window.moment(), (102, 50.0, 10.0));
    window.perform([Action::PlayShot, Action::Zoom(2.0)]);
    assert!(window.session.storyboard().seconds().is_none() && window.moment().1 == 100.0, "a hand takes over");
}

#[test]
fn keyframes_stay_in_order_however_they_are_added_and_retimed() {
    let mut window = Harness::with_a_shot("");
    window.perform([Action::Step(-5), Action::AddKeyframe]);
    assert_eq!(window.session.storyboard().keyframes().0[2].generations, Some(42));
    for (index, at, times) in [(1, 2.5, [0.0, 2.5, 8.0]), (2, 1.0, [0.0, 2.5, 2.6]), (0, 3.0, [3.0, 5.5, 5.6])] {
        window.perform([Action::EditKeyframe(index, KeyframeEdit::Retime(at))]);
        assert_eq!(window.times(), times);
    }
    window.perform([Action::EditKeyframe(1, KeyframeEdit::Remove), Action::EditKeyframe(7, KeyframeEdit::Remove)]);
    assert_eq!(window.times(), [3.0, 5.6]);
}

#[test]
fn keyframes_outlive_a_restart_and_are_guarded_until_they_are_saved() {
    let mut window = Harness::with_a_shot("");
    let keyframes = window.session.storyboard().keyframes().clone();
    window.perform([Action::Restart, Action::NewRandom]);
    assert!(window.session.guard().question() == Some(Question::UnsavedShot) && window.times() == [0.0, 4.0]);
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
fn a_shot_of_a_drawing_is_saved_with_the_city_as_it_was_drawn() {
    let mut window = Harness::new("density=0 view=0,90,40");
    window.perform([Action::Step(7)]);
    window.draw_a_glider();
    window.perform([Action::Step(3), Action::AddKeyframe, Action::Step(20), Action::AddKeyframe]);
    let (scene, city) = window.saved_shot();
    assert_eq!((scene.pattern.as_deref(), city), (Some("./a.city"), Some(7)));
    assert_eq!(scene.keyframes.0.iter().map(|keyframe| keyframe.generations).collect::<Vec<_>>(), [Some(3), Some(23)]);
}
