//! Choosing what to have in the picture.

use glam::DVec3;

use super::{Camera, VERTICAL_FOV, View};
use crate::{
    city::{Growth, Snapshot},
    life::Rect,
};

/// With the afternoon sun, one face of each building is lit and one is grazed.
pub(super) const OPENING_YAW: f64 = 32.0;
pub(super) const WIDE_PITCH: f64 = 30.0;

/// About 80 lots across, with the horizon in view.
pub(super) const STREET_PITCH: f64 = 13.0;
pub(super) const STREET_DISTANCE: f64 = 52.0;

/// The nearest camera at this angle that has all of `lots` in the picture.
pub(super) fn fit(city: &Snapshot, lots: Rect, yaw: f64, pitch: f64, aspect: f64) -> Camera {
    let camera = Camera::looking_at(&city.plan.land, lots.middle(), yaw, pitch, 1.0);
    let [right, up, forward] = camera.axes();
    let spread = (VERTICAL_FOV / 2.0).tan();
    let roofs = match city.plan.growth {
        Growth::Skyline => 4.0,
        Growth::Linear => city.buildings_in(lots).take(20_000).map(|building| building.height).fold(4.0, f64::max),
    };
    let lots = lots.grown(3);
    let corners =
        [lots.x, lots.right()].into_iter().flat_map(|x| [lots.y, lots.bottom()].map(|z| (x as f64, z as f64)));
    let corners = corners
        .flat_map(|(x, z)| [0.0, roofs].map(|y| DVec3::new(x, city.plan.land.surface(x, z) + y, z) - camera.target));
    let needed =
        |corner: DVec3| (corner.dot(right).abs() / aspect).max(corner.dot(up).abs()) / spread - corner.dot(forward);
    Camera { distance: corners.map(needed).fold(12.0, f64::max).min(super::MAX_DISTANCE), ..camera }
}

/// All that lives, or the grid if nothing does.
pub(super) fn extent(city: &Snapshot) -> Rect {
    city.cells.bounds().unwrap_or(city.plan.grid.area())
}

pub(crate) fn fit_everything(city: &Snapshot, yaw: f64, pitch: f64, aspect: f64) -> Camera {
    fit(city, extent(city), yaw, pitch.max(WIDE_PITCH), aspect)
}

/// Where the window and a still start: the stated view, a pattern fitted, or a soup from low and close.
pub(crate) fn opening_camera(city: &Snapshot, view: Option<View>, is_pattern: bool, aspect: f64) -> Camera {
    let land = &city.plan.land;
    let middle = if is_pattern { extent(city) } else { city.plan.grid.area() }.middle();
    let camera = match view {
        Some(view) => {
            let point = view.lot.map_or(middle, |(x, y)| (x + 0.5, y + 0.5));
            Camera::looking_at(land, point, view.yaw, view.pitch, view.distance)
        }
        None if is_pattern => fit_everything(city, OPENING_YAW, WIDE_PITCH, aspect),
        None => {
            let whole = fit(city, city.plan.grid.area(), OPENING_YAW, WIDE_PITCH, aspect);
            let close =
                Camera::looking_at(land, open_ground_near(city, middle), OPENING_YAW, STREET_PITCH, STREET_DISTANCE);
            if whole.distance < STREET_DISTANCE { whole } else { close }
        }
    };
    camera.above_ground(land)
}

/// The nearest place that is mostly open land, so that a close view is not all lake or cliff.
fn open_ground_near(city: &Snapshot, (x, y): (f64, f64)) -> (f64, f64) {
    let (land, area) = (&city.plan.land, city.plan.grid.area());
    let spacing = (area.width.min(area.height) / 24).max(1);
    let lattice = |reach: i64| (-reach..=reach).flat_map(move |south| (-reach..=reach).map(move |east| (east, south)));
    let openness = |(east, south): (i64, i64)| {
        let is_open = |(dx, dy): &(i64, i64)| {
            land.is_open(x as i64 + east * spacing + dx * 8, y as i64 + south * spacing + dy * 8)
        };
        lattice(3).filter(is_open).count() as i64 * 8 - east * east - south * south
    };
    let (east, south) = lattice(8).max_by_key(|place| openness(*place)).unwrap_or_default();
    (x + (east * spacing) as f64, y + (south * spacing) as f64)
}

/// The box around the main body of the city, without strays.
pub(super) fn main_body(city: &Snapshot) -> Option<Rect> {
    let mut clusters: Vec<(Rect, u64)> = city.cells.clusters().collect();
    let population: u64 = clusters.iter().map(|cluster| cluster.1).sum();
    // The key of the cluster at which a share of the population has been counted.
    let mut quantile = |share: f64, key: &dyn Fn(&Rect) -> f64| {
        clusters.sort_by(|a, b| key(&a.0).total_cmp(&key(&b.0)));
        let mut counted = 0;
        clusters
            .iter()
            .find(|cluster| {
                counted += cluster.1;
                counted as f64 >= share * population as f64
            })
            .map(|cluster| key(&cluster.0))
    };
    let (x, y) = (quantile(0.5, &|lots| lots.middle().0)?, quantile(0.5, &|lots| lots.middle().1)?);
    let remoteness = |lots: &Rect| (lots.middle().0 - x).abs().max((lots.middle().1 - y).abs());
    let reach = quantile(0.6, &remoteness)? * 1.6 + 24.0;
    clusters
        .into_iter()
        .map(|cluster| cluster.0)
        .filter(|lots| remoteness(lots) <= reach)
        .reduce(|all, lots| all.union(&lots))
}
