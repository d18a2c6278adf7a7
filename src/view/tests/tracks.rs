//! Keyframes.

use proptest::prelude::*;

use super::{PICTURE, is_in_frame};
use crate::{city::Snapshot, life::tests::seeded, sim::tests::simulate, view::*};

fn track(keyframes: &[Keyframe], city: &Snapshot, loop_seconds: Option<f64>) -> Track {
    let staging = Staging { city, is_pattern: false, picture: PICTURE, retreat: 1.0, title: "", loop_seconds };
    Track::directed(keyframes, staging)
}

fn looking(at: f64, yaw: f64, distance: f64, lot: (f64, f64)) -> Keyframe {
    Keyframe {
        at,
        view: Some(View { yaw, pitch: 40.0, distance, lot: Some(lot), height: None }),
        ..Keyframe::default()
    }
}

fn keyframes() -> impl Strategy<Value = Vec<Keyframe>> {
    use prop::option::weighted;
    let view =
        (-400.0..400.0, 0.0..90.0, 0.5..8.0f64, -90.0..90.0, -90.0..90.0).prop_map(|(yaw, pitch, zoom, x, y)| View {
            yaw,
            pitch,
            distance: zoom.exp(),
            lot: Some((x, y)),
            height: None,
        });
    let keys = (
        0.5..4.0,
        weighted(0.7, view),
        weighted(0.4, 5.0..120.0),
        weighted(0.6, 0..5000u64),
        weighted(0.5, 0..1440u32),
    );
    prop::collection::vec(keys, 1..7).prop_map(|keys| {
        let (mut at, mut count) = (-0.5, 0);
        let keyframe = |(gap, view, lens, more, time): (f64, _, _, Option<u64>, _)| {
            (at, count) = (at + gap, count + more.unwrap_or(0));
            Keyframe {
                at,
                view,
                lens,
                generations: more.map(|_| count),
                time,
                weather: None,
                title: Some(format!("{at}")),
            }
        };
        keys.into_iter().map(keyframe).collect()
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn each_keyframe_is_met_exactly(keyframes in keyframes(), terrain in prop::sample::select(vec!["flat", "hills"])) {
        let city = simulate(&format!("seed=1 density=0 size=40 terrain={terrain}")).snapshot();
        let track = track(&keyframes, &city, None);
        for Keyframe { at, view, lens, generations, time, title, .. } in keyframes {
            if view.is_some() {
                let still = opening_camera(&city, view, false, Picture { lens: lens.unwrap_or(PICTURE.lens), ..PICTURE });
                let met = track.camera(at, &city.plan.land).unwrap();
                prop_assert_eq!((met.yaw, met.pitch, met.lens), (still.yaw, still.pitch, still.lens));
                prop_assert!(met.eye().distance(still.eye()) + met.target.distance(still.target) < 1e-9);
            }
            prop_assert!(lens.is_none() || track.lens(at) == lens);
            prop_assert!(generations.is_none_or(|count| track.generations(at) == Some(count as f64)));
            prop_assert!(time.is_none_or(|minutes| (track.hour(at).unwrap() * 60.0).round() as u32 % 1440 == minutes));
            prop_assert_eq!(track.title(at), Title::whole(&title.unwrap()));
        }
    }

    #[test]
    fn nothing_jumps_in_place_or_pace_overshoots_or_runs_backward(keyframes in keyframes()) {
        let city = simulate("seed=1 density=0 size=8").snapshot();
        let track = track(&keyframes, &city, None);
        let numbers = |seconds: f64| {
            let camera = track.camera(seconds, &city.plan.land);
            let camera = camera.map_or([0.0; 5], |eye| [eye.target.x, eye.target.z, eye.yaw, eye.pitch, eye.distance.ln()]);
            let others = [track.lens(seconds), track.generations(seconds), track.hour(seconds)].map(Option::unwrap_or_default);
            [camera.as_slice(), &others].concat()
        };
        for (index, pair) in keyframes.windows(2).enumerate() {
            let path: Vec<_> = (0..=200).map(|step| numbers(pair[0].at + (pair[1].at - pair[0].at) * f64::from(step) / 200.0)).collect();
            let [before, at, after] = [-1e-6, 0.0, 1e-6].map(|nudge| numbers(pair[0].at + nudge));
            for number in 0..8 {
                let (values, span) = (path.iter().map(|numbers| numbers[number]), path[200][number] - path[0][number]);
                let steps: Vec<f64> = values.clone().zip(values.skip(1)).map(|(from, to)| to - from).collect();
                prop_assert!(steps.iter().all(|step| step * span.signum() >= -1e-9 && step.abs() <= span.abs() / 8.0 + 1e-9), "{number}");
                prop_assert!(number < 6 || span >= 0.0);
                let (pace_in, pace_out) = ((at[number] - before[number]) / 1e-6, (after[number] - at[number]) / 1e-6);
                prop_assert!(index == 0 || (pace_in - pace_out).abs() < 0.1 + 0.01 * pace_in.abs(), "{number}: {pace_in} {pace_out}");
            }
        }
        prop_assert_eq!(numbers(-1.0), numbers(keyframes[0].at));
        prop_assert_eq!(numbers(1e6), numbers(keyframes[keyframes.len() - 1].at));
    }
}

#[test]
fn a_pull_back_doubles_its_distance_evenly_and_keeps_its_subject_in_sight() {
    let city = simulate("seed=1 density=0").snapshot();
    let track = track(&[looking(0.0, 0.0, 10.0, (90.0, 40.0)), looking(10.0, 0.0, 1000.0, (0.0, 0.0))], &city, None);
    assert!((track.camera(5.0, &city.plan.land).unwrap().distance - 100.0).abs() < 1e-9);
    assert!((0..=300).all(|frame| is_in_frame(
        &track.camera(f64::from(frame) / 30.0, &city.plan.land).unwrap(),
        90,
        40
    )));
}

#[test]
fn a_low_flight_over_hills_never_enters_them_and_never_jumps() {
    let city = simulate("seed=3 density=0 terrain=hills").snapshot();
    let low = |at, x| Keyframe {
        view: Some(View { yaw: 80.0, pitch: 0.0, distance: 5.0, lot: Some((x, 9.0)), height: None }),
        ..looking(at, 0.0, 1.0, (0.0, 0.0))
    };
    let (track, land) = (track(&[low(0.0, -400.0), low(10.0, 400.0)], &city, None), &city.plan.land);
    let eyes: Vec<_> = (0..=10_000).map(|step| track.camera(f64::from(step) / 1000.0, land).unwrap().eye()).collect();
    let clearance = eyes.iter().map(|eye| eye.y - land.surface(eye.x, eye.z)).fold(f64::MAX, f64::min);
    assert!((0.34..0.36).contains(&clearance) && eyes.is_sorted_by(|a, b| a.distance(*b) < 0.6), "{clearance}");
}

#[test]
fn two_counts_give_an_even_pace_and_a_whole_turn_in_a_loop_an_even_turn() {
    let city = simulate("seed=1 density=0").snapshot();
    let key = |at, yaw, count| Keyframe { generations: Some(count), ..looking(at, yaw, 50.0, (0.0, 0.0)) };
    let track = track(&[key(0.0, 0.0, 0), key(10.0, 360.0, 100)], &city, Some(10.0));
    assert!((track.generations(1.0).unwrap() - 10.0).abs() < 1e-9);
    assert!((track.camera(1.0, &city.plan.land).unwrap().yaw - 36.0).abs() < 1e-9);
}

#[test]
fn a_title_stands_until_the_next_and_they_fade_one_after_the_other() {
    let city = simulate("seed=1 density=0").snapshot();
    let titled = |at, words: &str| Keyframe { at, title: Some(words.into()), ..Keyframe::default() };
    let keyframes = [titled(2.0, "a"), titled(3.5, "a"), titled(5.0, "b"), titled(8.0, ""), titled(9.0, "c")];
    let (once, looped) = (track(&keyframes, &city, None), track(&keyframes, &city, Some(12.0)));
    let seen = |track: &Track, seconds| Some(track.title(seconds)).filter(|title| !title.words.is_empty());
    let part = |words: &str, opacity| Some(Title { words: words.into(), opacity });
    assert_eq!(
        [0.0, 1.75, 3.4, 4.25, 4.75, 7.75, 8.2, 99.0].map(|seconds| seen(&once, seconds)),
        [None, part("a", 0.5), part("a", 1.0), part("a", 0.5), part("b", 0.5), part("b", 0.5), None, part("c", 1.0)]
    );
    assert_eq!(seen(&looped, 11.75), part("c", 0.5));
}
