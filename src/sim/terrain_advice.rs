//! What to tell someone whose land will disappoint.

use crate::{city::Land, settings::Settings};

/// A heightmap that spans less of its range than this is nearly flat.
const LITTLE_RANGE: f64 = 0.25;
const LITTLE_LAND: f64 = 0.15;

/// Why a heightmap is as it is, and the flags that change that.
fn about_map(land: &Land, settings: &Settings) -> Option<String> {
    let ([least, most, white], relief) = (land.heightmap()?.values, (land.relief() * 10.0).round() / 10.0);
    Some(match uses_little(land) {
        true => format!(
            "the heightmap's values, {least} to {most}, span little of {}; --height-range auto stretches them, and --relief sets how high that is (now {relief} lots)",
            if settings.height_range.is_some() { "that --height-range".into() } else { format!("0 to {white}") }
        ),
        false => format!(
            "lower --relief (now {relief} lots) or --sea-level, raise --max-slope, or set --height-range (the heightmap's values are {least} to {most})"
        ),
    })
}

fn uses_little(land: &Land) -> bool {
    land.heightmap().is_some_and(|map| map.share_used < LITTLE_RANGE && map.values[0] < map.values[1])
}

pub(super) fn nothing_to_build_on(land: &Land, settings: &Settings) -> String {
    let way_out = about_map(land, settings).unwrap_or("lower --sea-level or raise --max-slope".into());
    format!("the land has no buildable lot: all is under water or too steep; {way_out}")
}

pub(super) fn warning(land: &Land, settings: &Settings) -> Option<String> {
    let Some(advice) = about_map(land, settings) else {
        let is_stated = settings.height_range.is_some() || settings.relief.is_some();
        return is_stated.then(|| "--height-range and --relief do nothing without a heightmap for --terrain".into());
    };
    match land.open_share() {
        share if share < LITTLE_LAND => Some(format!("only {:.0}% of the land is buildable; {advice}", share * 100.0)),
        _ => uses_little(land).then_some(advice),
    }
}
