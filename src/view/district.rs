//! Finds the part of a soup that makes the best picture.

use glam::DVec2;

use crate::{city::Snapshot, life::Rect, scenery::MATURE_AGE};

/// A district is judged by the buildings within about this many lots.
const DISTRICT_RADIUS: f64 = 12.0;

/// A district is looked for within this many lots of the middle of the city.
const SEARCH_RADIUS: i64 = 160;

/// The densest old district that has the most city behind it, and some in front. None if nothing has lasted.
pub(super) fn district(city: &Snapshot, town: Rect) -> Option<(f64, f64)> {
    const SPACING: i64 = 4;
    let middle = DVec2::from(town.middle());
    let searched = Rect::new(middle.x as i64, middle.y as i64, 0, 0).grown(SEARCH_RADIUS);
    let searched = searched.intersection(&town).unwrap_or(town);
    // The weight of each square of lots. Towers make the skyline, and the oldest are in the film longest.
    let (columns, rows) = (searched.width / SPACING + 1, searched.height / SPACING + 1);
    let mut weights = vec![0.0; (columns * rows) as usize];
    for building in city.buildings_in(searched).filter(|building| building.age >= MATURE_AGE) {
        let square = (building.y - searched.y) / SPACING * columns + (building.x - searched.x) / SPACING;
        weights[square as usize] += city.plan.standing(building.x, building.y)
            * (building.age as f64).powi(2)
            * (3.0 + building.height.min(12.0));
    }
    let place = |square: usize| {
        let (x, y) = (searched.x + square as i64 % columns * SPACING, searched.y + square as i64 / columns * SPACING);
        DVec2::from(Rect::new(x, y, SPACING, SPACING).middle())
    };
    let built: Vec<(DVec2, f64)> =
        (0..weights.len()).map(place).zip(weights).filter(|(_, weight)| *weight > 0.0).collect();

    // The camera looks north-east, so the best stand is south-west of the middle.
    let half_size = DVec2::new(searched.width as f64, searched.height as f64) / 2.0;
    let stand = middle + half_size * DVec2::new(-0.25, 0.15);
    let merit = |place: DVec2| {
        let near = |(other, weight): &(DVec2, f64)| {
            weight / (1.0 + (other.distance_squared(place) / DISTRICT_RADIUS.powi(2)).powi(2))
        };
        built.iter().map(near).sum::<f64>() / (1.0 + 5.0 * ((place - stand) / half_size).length_squared().powi(2))
    };
    let judged = built.iter().map(|(place, _)| (merit(*place), *place));
    judged.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place.into())
}
