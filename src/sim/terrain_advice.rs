//! Warnings about terrain that is unlikely to be what the user wanted.

use crate::{
    city::{DEFAULT_SEA_LEVEL, Land},
    settings::Settings,
};

/// A heightmap that spans less of its range than this is nearly flat.
const LITTLE_RANGE: f64 = 0.25;
const LITTLE_LAND: f64 = 0.15;

/// Why a heightmap is as it is, and the flags that change that.
fn about_map(land: &Land, settings: &Settings) -> Option<String> {
    let (heights, relief) = (&land.heightmap()?.heights, (land.relief() * 10.0).round() / 10.0);
    let [least, most] = heights.values();
    Some(match uses_little(land) {
        true => format!(
            "the heightmap's values, {least} to {most}, span little of {}; --height-range auto stretches them, and --relief sets how high that is (now {relief} lots)",
            heights
                .white()
                .filter(|_| settings.height_range.is_none())
                .map_or("that --height-range".into(), |white| format!("0 to {white}"))
        ),
        false => format!(
            "lower --relief (now {relief} lots) or --sea-level, raise --max-slope, or set --height-range (the heightmap's values are {least} to {most})"
        ),
    })
}

fn uses_little(land: &Land) -> bool {
    land.heightmap().is_some_and(|map| map.share_used() < LITTLE_RANGE && map.heights.ends[0] < map.heights.ends[1])
}

/// For a map in metres that has a coast of its own, which the usual sea level moves.
fn about_the_coast(land: &Land, settings: &Settings) -> Option<String> {
    let heights = &land.heightmap()?.heights;
    let [least, most] = heights.values();
    let is_left_to_us = settings.height_range.is_none() && settings.sea_level() == DEFAULT_SEA_LEVEL;
    // A sea that is level at 0 m must still be under water.
    let (water, share) = (least + DEFAULT_SEA_LEVEL * (most - least), (0.5 - least) / (most - least));
    (heights.white().is_none() && is_left_to_us && least <= 0.0 && most >= 10.0 && water.abs() >= 2.0).then(|| {
        let level = (share * 1e4).ceil() / 1e4;
        format!("the water stands at {water:.0} m of the heightmap's {least:.0} to {most:.0}; --sea-level {level} gives its own coast")
    })
}

pub(super) fn nothing_to_build_on(land: &Land, settings: &Settings) -> String {
    let way_out = about_map(land, settings).unwrap_or("lower --sea-level or raise --max-slope".into());
    format!("the land has no buildable lot: all is under water or too steep; {way_out}")
}

pub(super) fn warning(land: &Land, settings: &Settings) -> Option<String> {
    let Some(advice) = about_map(land, settings) else {
        let is_stated =
            settings.height_range.is_some() || settings.height_encoding.is_some() || settings.relief.is_some();
        return is_stated.then(|| {
            "--height-encoding, --height-range and --relief do nothing without a heightmap for --terrain".into()
        });
    };
    match land.open_share() {
        share if share < LITTLE_LAND => Some(format!("only {:.0}% of the land is buildable; {advice}", share * 100.0)),
        _ => uses_little(land).then_some(advice).or_else(|| about_the_coast(land, settings)),
    }
}
