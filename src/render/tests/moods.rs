//! Styles and weathers.

use super::*;
use crate::{
    scenery::STYLES,
    settings::Choice,
    view::{Weather, WeatherKind},
};

#[test]
#[ignore = "needs a graphics adapter"]
fn every_weather_shows_in_every_style_on_every_ground() {
    // Software compiles shaders for each mood, so the styles take turns.
    let grounds = [("", "time=10:00"), ("", "ground=fields time=22:00"), ("terrain=island sprawl=5", "time=17:00")];
    for (style, (land, look)) in STYLES.iter().zip(grounds) {
        let city = simulate(&format!("size=60 seed=3 skip=300 {land}")).snapshot();
        let seen = |weather| {
            picture(&city, &format!("view=30,16,40 quality=low style={} {look} weather={weather}", style.name))
        };
        let pictures: Vec<_> = WeatherKind::NAMES.iter().map(|(name, _)| (name, seen(name))).collect();
        for (index, (name, one)) in pictures.iter().enumerate() {
            assert!((12.0..235.0).contains(&brightness(one.mean())), "{style:?} {name}: {:?}", one.mean());
            for (other_name, other) in &pictures[..index] {
                assert!(one.difference(&other.image.rgb) > 1.5, "{style:?}: {name} and {other_name}");
            }
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn snow_lies_on_roofs_and_towers_stand_out_of_mist() {
    let tower = built("growth=linear", &[(0, 0, 30)]);
    let seen =
        |weather| picture(&tower, &format!("view=0,35,45 time=12:00 colours=#c02010 hide=facades weather={weather}"));
    let [clear, snow, mist] = ["clear", "snow", "mist"].map(seen);
    let redness = |picture: &TestPicture, height: f64, south: f64| {
        picture.at(0.0, height, south)[0] - picture.at(0.0, height, south)[2]
    };
    assert!(redness(&clear, 12.4, 0.0) > 90.0 && redness(&snow, 12.4, 0.0) < 20.0 && redness(&snow, 8.0, 0.95) > 60.0);
    assert!(redness(&mist, 10.0, 0.95) > 0.8 * redness(&clear, 10.0, 0.95));
    assert!(mist.at(9.0, 0.0, 0.0)[0] > clear.at(9.0, 0.0, 0.0)[0] + 40.0, "it lies on the water");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn rain_and_snow_are_the_same_in_tiles_and_come_round_in_a_loop() {
    let city = simulate("size=120 seed=5 skip=400").snapshot();
    for mood in ["weather=rain style=neon", "weather=snow style=aegean"] {
        let still = Frame { seconds: 1.7, ..frame(&city, &format!("view=30,12,24 {mood}")) };
        let [whole, tiled] = [2048, 512].map(|side| draw_in_tiles(still.clone(), (1101, 619), side));
        let far_off = whole.image.rgb.iter().zip(&tiled.image.rgb).filter(|(a, b)| a.abs_diff(**b) > 8).count();
        assert!(
            whole.difference(&tiled.image.rgb) < 0.1 && far_off < whole.image.rgb.len() / 1000,
            "{mood}: {far_off}"
        );

        for length in [3.0, 90.0] {
            let [first, last, later] = [0.0, length - 1e-4, 0.2]
                .map(|seconds| draw(Frame { seconds, loop_seconds: Some(length), ..still.clone() }));
            let [seam, motion] = [last, later].map(|other| first.difference(&other.image.rgb));
            assert!(seam < 0.05 && motion > 10.0 * seam && motion > 0.3, "{mood}, {length} s: {seam} {motion}");
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn one_weather_turns_into_the_next_with_no_jump_at_either_end() {
    let clear = frame(&simulate("size=60 seed=3 skip=300").snapshot(), "view=30,12,40");
    for kind in [WeatherKind::Mist, WeatherKind::Rain, WeatherKind::Snow] {
        let seen = |share| draw(Frame { weather: clear.weather.toward(&Weather::from(kind), share), ..clear.clone() });
        let [start, after, before, end] = [0.0, 0.003, 0.997, 1.0].map(seen);
        let whole = start.difference(&end.image.rgb);
        let jumps = [start.difference(&after.image.rgb), before.difference(&end.image.rgb)];
        assert!(jumps.iter().all(|jump| *jump < whole / 30.0), "{kind:?}: {jumps:?} of {whole}");
    }
}
