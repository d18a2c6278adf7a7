//! The frames of films, before they are drawn.

use std::sync::Arc;

use super::frames::{FilmFrame, Frames};
use crate::{
    city::Snapshot,
    failure::Cancel,
    settings::{Film, Scene},
    sim::{Request, Simulation, tests::settings},
    store::LoadedScene,
};

fn film(scene: &str, flags: &str) -> (Vec<FilmFrame>, Option<String>) {
    let (scene, cancel) = (LoadedScene::with_no_files(Scene::read(scene.as_bytes()).unwrap()), Cancel::default());
    let setup =
        Arc::new(Request { scene, source: None, flags: settings(&format!("seed=1 {flags}")) }.resolve().unwrap());
    let film = Film::new(&setup.settings, &setup.keyframes, 30.0).unwrap();
    let city = Simulation::started(Arc::clone(&setup), &cancel).unwrap();
    let mut frames = Frames::new(city, film, setup.settings.clone(), &cancel).unwrap();
    ((0..film.frames).map(|_| frames.next(&cancel).unwrap()).collect(), frames.warning)
}

fn cells(city: &Snapshot) -> Vec<(i64, i64)> {
    city.buildings().map(|building| (building.x, building.y)).collect()
}

#[test]
fn a_film_shows_each_keyframes_generation_and_is_exact_again_once_it_has_slowed() {
    let scene = "size = 40\nskip = 5\nkeyframe = [{ at = 0, generations = 3 }, { at = 2.1, generations = 5 }, \
        { at = 3.3, generations = 700 }, { at = 9, generations = 704 }, { at = 10 }]";
    let (frames, _) = film(scene, "");
    assert_eq!(frames.len(), 300);
    for (frame, generation) in [(0, 8), (63, 10), (99, 705), (270, 709), (299, 709)] {
        let FilmFrame { frame: drawn, city, .. } = &frames[frame];
        assert_eq!(city.generation(), generation);
        let is_exact = drawn.buildings.from.is_none() && drawn.buildings.to.is(city) && !drawn.steady_blinkers;
        assert!(is_exact || frame == 99, "{frame}");
    }
    // Buildings never skip ahead: each frame goes on with a transition, or starts from where the last one led.
    for pair in frames.windows(2) {
        let [before, now] = [0, 1].map(|index| &pair[index].frame.buildings);
        let goes_on = now.to.is(&before.to) && now.part() >= before.part();
        assert!(
            goes_on || now.cities().next().unwrap().is(&before.to) && before.part() > 0.7,
            "{}",
            now.to.generation()
        );
    }
}

#[test]
fn a_loops_camera_and_sun_come_round_with_no_step_larger_than_usual() {
    let open = "keyframe = [{ at = 0, view = '350,30,40', time = '10:00' }, { at = 4, view = '420,50,90,9,9', time = '15:00' }]";
    for (scene, flags) in [
        ("", "duration=4"),
        ("", "duration=16 fps=5 day-length=100"),
        ("", "duration=4 camera=orbit day-length=3"),
        ("", "duration=10 camera=tour terrain=hills"),
        ("pattern = 'glider'", "duration=4 camera=follow"),
        (open, ""),
        (open, "duration=9"),
    ] {
        let (frames, _) = film(scene, &format!("size=60 loop=true {flags}"));
        let step = |from: &FilmFrame, to: &FilmFrame| {
            let (from, to) = (&from.frame, &to.frame);
            let hours = (to.hour - from.hour).rem_euclid(24.0);
            [
                from.camera.eye().distance(to.camera.eye()),
                from.camera.target.distance(to.camera.target),
                hours.min(24.0 - hours),
            ]
        };
        let loop_blend = step(&frames[frames.len() - 1], &frames[0]);
        for (part, loop_blend) in loop_blend.into_iter().enumerate() {
            let steps: Vec<f64> = frames.windows(2).map(|pair| step(&pair[0], &pair[1])[part]).collect();
            let mean = steps.iter().sum::<f64>() / steps.len() as f64;
            assert!(loop_blend <= 1.7 * mean + 1e-9, "{scene} {flags}: {part}: {loop_blend} against {mean}");
        }
    }
}

#[test]
fn cells_that_repeat_join_exactly_at_any_pace_and_others_dissolve_into_the_start() {
    for (pattern, flags, lap) in [
        ("pulsar", "duration=2", 21),
        ("pulsar", "duration=5 speed=1.2", 6),
        ("pentadecathlon", "duration=3.1 fps=10", 30),
        ("queen-bee-shuttle", "generations=240 duration=4", 240),
    ] {
        let (frames, warning) = film(&format!("pattern = '{pattern}'"), &format!("loop=true {flags}"));
        assert_eq!(warning.is_some(), matches!(lap, 21 | 30), "{warning:?}");
        assert!(frames[0].city.generation() >= 600, "{pattern} is still growing");
        let blended: Vec<_> =
            frames.iter().filter_map(|film_frame| Some((&film_frame.frame, film_frame.under.as_ref()?))).collect();
        assert!(blended.len() >= 10 && blended[blended.len() - 1].1.1 > 0.97);
        for (frame, (under, _)) in blended {
            assert_eq!(frame.city().generation() - under.city().generation(), lap, "{pattern}");
            assert!(frame.buildings.cities().map(cells).eq(under.buildings.cities().map(cells)), "{pattern}");
            assert!((frame.buildings.part() - under.buildings.part()).abs() < 1e-6);
        }
    }
    let (frames, _) = film("size = 40", "loop=true duration=3");
    let (under, share) = frames[89].under.as_ref().unwrap();
    assert!(frames[0].city.generation() == 0 && under.city().is(&frames[0].city) && *share > 0.99);
    assert!(frames[59].under.is_none() && frames[60].under.as_ref().unwrap().1 < 0.01);
}

#[test]
fn a_followed_ship_stays_in_the_middle_at_any_speed_and_the_camera_rests_when_it_is_hit() {
    for flags in ["camera=follow speed=1", "camera=follow speed=200", "speed=10", "follow=9,9 view=0,30,20 speed=7"] {
        let (frames, _) = film("pattern = 'glider'", &format!("duration=3 {flags}"));
        let start = frames[0].frame.camera.target;
        for FilmFrame { frame, .. } in &frames {
            let left = frame.buildings.cities().next().unwrap().generation() as f64;
            let way = (left + (frame.city().generation() as f64 - left) * frame.buildings.part()) / 4.0;
            assert!(frame.camera.target.abs_diff_eq(start + glam::dvec3(way, 0.0, way), 1e-6), "{flags}");
        }
        let (x, y) = frames[0].city.cells.bounds().unwrap().middle();
        assert!(start.distance(glam::dvec3(x, 0.0, y)) < 0.6);
    }
    let (frames, _) = film("pattern = 'glider'", "size=20 follow=0,0 duration=12 speed=10");
    let steps: Vec<_> =
        frames.windows(2).map(|pair| pair[0].frame.camera.target.distance(pair[1].frame.camera.target)).collect();
    assert!(steps.iter().all(|step| *step < 0.13) && steps[30] > 0.1 && steps[350] < 1e-4);
}

#[test]
fn labels_fade_follow_their_objects_and_never_crowd() {
    let (frames, _) = film("pattern = 'gosper-gun'", "show=labels duration=8 skip=200 view=0,50,60,25,20");
    let mut seen = 0;
    for pair in frames.windows(2) {
        for label in &pair[1].labels {
            let before = pair[0].labels.iter().find(|before| before.place.distance(label.place) < 0.02);
            assert!(
                (label.opacity - before.map_or(0.0, |before| before.opacity)).abs() < 0.1 && label.words == "glider"
            );
            seen += usize::from(label.opacity == 1.0);
        }
    }
    assert!(seen > frames.len());

    let (frames, _) = film("", "show=labels duration=2 skip=3000 view=0,50,90");
    let labels = &frames[59].labels;
    let names: std::collections::BTreeSet<_> = labels.iter().map(|label| &*label.words).collect();
    assert!(
        (8..=12).contains(&labels.len()) && ["block", "blinker", "beehive"].iter().all(|name| names.contains(name))
    );
    for (number, label) in labels.iter().enumerate() {
        let is_apart = |other: &crate::view::Label| (other.place - label.place).abs().max_element() > 0.1;
        assert!(label.place.abs().max_element() < 1.0 && labels[..number].iter().all(is_apart));
    }
}

#[test]
fn a_convoy_keeps_an_even_pace_at_any_speed() {
    for speed in [1.0, 3.3, 6.0, 7.0, 10.0, 12.5, 23.0, 61.0] {
        let (frames, _) = film("pattern = 'glider'", &format!("duration=5 camera=follow speed={speed}"));
        for pair in frames[45..].windows(2) {
            let step = pair[1].frame.camera.target.x - pair[0].frame.camera.target.x;
            assert!((step * 4.0 * 30.0 / speed - 1.0).abs() < 0.05, "{speed}: {step}");
        }
    }
}

#[test]
fn keyframes_turn_one_weather_into_the_next_and_a_loop_turns_it_back() {
    use crate::view::WeatherKind::{Clear, Rain, Snow};
    let scene = "keyframe = [{ at = 1, weather = 'clear' }, { at = 2, weather = 'rain' }, { at = 3, weather = 'snow' }, { at = 6 }]";
    let weathers =
        |flags| film(scene, flags).0.into_iter().map(|film_frame| film_frame.frame.weather).collect::<Vec<_>>();
    let (open, looped, overruled) =
        (weathers("size=20"), weathers("size=20 loop=true"), weathers("size=20 weather=rain"));
    assert_eq!([0, 30, 60, 90, 179].map(|frame| open[frame]), [Clear, Clear, Rain, Snow, Snow].map(Into::into));
    assert_eq!([Rain, Snow].map(|kind| open[75].share(kind)), [0.5; 2]);
    for (before, after) in looped.iter().zip(looped.iter().cycle().skip(1)) {
        assert!([Clear, Rain, Snow].into_iter().all(|kind| (before.share(kind) - after.share(kind)).abs() < 0.06));
    }
    assert!(overruled.iter().all(|weather| *weather == Rain.into()));
}

#[test]
fn a_neon_film_stays_in_its_night_unless_an_hour_is_stated() {
    let hours = |flags| {
        film("size = 30", &format!("style=neon fps=1 {flags}")).0.into_iter().map(|film_frame| film_frame.frame.hour)
    };
    assert!(hours("").all(|hour| hour == 22.0) && hours("time=09:00").all(|hour| (9.0..12.0).contains(&hour)));
}
