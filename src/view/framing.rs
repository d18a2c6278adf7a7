//! Choosing what to have in the picture.

use glam::{DVec2, DVec3, FloatExt};

use super::{Camera, MAX_DISTANCE, MIN_DISTANCE, MIN_LENS, View, camera::bearing, district::district};
use crate::{
    city::{Growth, Snapshot},
    life::{Rect, bounds_of, low_bits},
};

/// With the afternoon sun, one face of each building is lit and one is grazed.
const OPENING_YAW: f64 = 50.0;
/// Nearer to north up, as a pattern is usually shown.
const PATTERN_YAW: f64 = 28.0;
pub(super) const WIDE_PITCH: f64 = 30.0;

/// Yaw and pitch for words and logos, whose towers would hide their shape from any lower.
const READING_ANGLE: (f64, f64) = (4.0, 68.0);

const PANORAMA_PITCH: f64 = 14.0;

/// Pitch, and distance with the usual lens: low enough for towers to overlap, and near enough to count cells.
const AMONG_TOWERS: (f64, f64) = (16.0, 84.0);
/// A dense town shows its canals and streets only from higher up.
const OVER_ROOFS: (f64, f64) = (23.0, 82.0);

/// Between these sizes, in lots, a fitted pattern goes from a town seen aslant to a map seen from above.
const TOWN_TO_MAP: (f64, f64) = (150.0, 900.0);
const MAP_PITCH: f64 = 72.0;

/// The shares of a picture that panels cover, in from its edges.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Margins {
    /// Left and bottom.
    pub low: DVec2,
    /// Right and top.
    pub high: DVec2,
}

impl Margins {
    pub const NONE: Self = Self { low: DVec2::ZERO, high: DVec2::ZERO };

    /// The middle of the uncovered part, as a point of the picture.
    pub fn middle(self) -> DVec2 {
        self.low - self.high
    }

    /// The shares of the width and the height that are uncovered.
    fn rest(self) -> DVec2 {
        (1.0 - self.low - self.high).max(DVec2::splat(0.05))
    }
}

/// What a view has to fit into.
#[derive(Clone, Copy)]
pub(crate) struct Picture {
    pub aspect: f64,
    /// The vertical field of view, in degrees.
    pub lens: f64,
    pub covered: Margins,
    pub is_map: bool,
}

impl Picture {
    /// An upright picture needs this many times the distance to show enough from side to side.
    pub fn upright_retreat(self) -> f64 {
        self.aspect.min(1.0).sqrt().recip()
    }

    /// The camera as this picture is taken with it.
    pub(super) fn seen_by(self, camera: Camera) -> Camera {
        if self.is_map { camera.flattened() } else { camera }
    }

    /// From what a camera looks at to the ground in the middle of the part that no panel covers.
    pub(super) fn panel_shift(self, camera: &Camera) -> DVec3 {
        /// In multiples of the camera's distance. Near the horizon that ground is too far off to be a subject.
        const FURTHEST: f64 = 2.0;
        if self.covered.middle() == DVec2::ZERO {
            return DVec3::ZERO;
        }
        let ray = Camera { target: DVec3::ZERO, ..*camera }.ray(self.covered.middle(), self.aspect);
        let furthest = FURTHEST * camera.distance / ray.direction.dot(camera.axes()[2]);
        ray.at(ray.reach_level(0.0).map_or(furthest, |reach| reach.min(furthest))).with_y(0.0)
    }

    /// The camera that has the target of another in the middle of the part that no panel covers, and just as large.
    pub fn centring(self, camera: Camera) -> Camera {
        let nearer = Camera {
            distance: (camera.distance / self.depth_of_middle(&camera)).clamp(MIN_DISTANCE, MAX_DISTANCE),
            ..camera
        };
        Camera { target: camera.target - self.panel_shift(&nearer), ..nearer }
    }

    /// The inverse of [`Self::centring`].
    pub fn uncentring(self, camera: Camera) -> Camera {
        let distance = camera.distance * self.depth_of_middle(&camera);
        Camera { target: camera.target + self.panel_shift(&camera), distance, ..camera }
    }

    /// The depth of the ground in the middle of the uncovered part, in multiples of the camera's distance.
    fn depth_of_middle(self, camera: &Camera) -> f64 {
        1.0 + self.panel_shift(camera).dot(camera.axes()[2]) / camera.distance
    }

    /// The camera whose whole picture is the part that no panel covers. Turning to that keeps all in its place,
    /// but would roll a view from high up, which slides there instead.
    pub fn cropped(self, camera: Camera) -> Camera {
        const STEEPEST_TURN: f64 = 45.0;
        let (target, share) = (camera.target + self.panel_shift(&camera), self.covered.rest().y);
        let mut cropped = Camera { target, lens: camera.scaled_lens(share).max(MIN_LENS), ..camera };
        if camera.pitch < STEEPEST_TURN {
            let sight = target - camera.eye();
            cropped.distance = sight.length();
            cropped.yaw = bearing(DVec2::new(sight.x, sight.z));
            cropped.pitch = (-sight.y / sight.length()).asin().to_degrees();
        }
        let distance = cropped.distance * share * camera.spread() / cropped.spread();
        Camera { distance: distance.clamp(MIN_DISTANCE, MAX_DISTANCE), ..cropped }
    }

    /// A view of the map names the middle of the part that no panel covers, so it holds whether or not there is one.
    /// This gives the camera for a view, and [`Self::without_panel`] the reverse.
    pub fn beside_panel(self, camera: Camera) -> Camera {
        if self.is_map {
            Camera { target: camera.target - self.panel_shift(&camera.flattened()), ..camera }
        } else {
            camera
        }
    }

    pub fn without_panel(self, camera: Camera) -> Camera {
        Self { covered: Margins { low: self.covered.high, high: self.covered.low }, ..self }.beside_panel(camera)
    }
}

/// The nearest camera at the angle of `angle` that has all of `lots` in the picture.
pub(super) fn fit(city: &Snapshot, lots: Rect, angle: Camera, aspect: f64) -> Camera {
    let camera = angle.looking_at(&city.plan.land, lots.middle(), 1.0);
    let [right, up, forward] = camera.axes();
    let roofs = match city.plan.growth {
        Growth::Skyline => 4.0,
        Growth::Linear => city.buildings_in(lots).take(20_000).map(|building| building.height).fold(4.0, f64::max),
    };
    // Round a wider town there is room for any tower.
    let towers = (lots.width.max(lots.height) < 100).then(|| city.buildings_in(lots)).into_iter().flatten();
    let spires = towers.filter(|tower| tower.height > roofs).map(|tower| {
        let (x, z) = (tower.x as f64 + 0.5, tower.y as f64 + 0.5);
        DVec3::new(x, city.plan.land.surface(x, z) + tower.height + 2.0, z) - camera.target
    });
    let lots = lots.grown(3 + lots.width.max(lots.height) / 50);
    let corners =
        [lots.x, lots.right()].into_iter().flat_map(|x| [lots.y, lots.bottom()].map(|z| (x as f64, z as f64)));
    let corners = corners
        .flat_map(|(x, z)| [0.0, roofs].map(|y| DVec3::new(x, city.plan.land.surface(x, z) + y, z) - camera.target));
    let needed = |corner: DVec3| {
        (corner.dot(right).abs() / aspect).max(corner.dot(up).abs()) / camera.spread() - corner.dot(forward)
    };
    Camera {
        distance: corners.chain(spires).map(needed).fold(camera.matching(19.0), f64::max).min(MAX_DISTANCE),
        ..camera
    }
}

fn fit_map(lots: Rect, lens: f64, aspect: f64) -> Camera {
    /// A small pattern is given room to move in.
    const FEWEST_LOTS: f64 = 12.0;
    let (camera, (x, y)) = (Camera::angled(0.0, 90.0, lens), lots.middle());
    let span = |lots: i64| (lots as f64 * 1.04 + 3.0).max(FEWEST_LOTS);
    let distance = (span(lots.height).max(span(lots.width) / aspect) / 2.0 / camera.spread()).min(MAX_DISTANCE);
    Camera { target: DVec3::new(x, 0.0, y), distance, ..camera }
}

/// As [`fit`], but in the part of the picture that no panel covers.
pub(super) fn fit_beside_panel(city: &Snapshot, lots: Rect, angle: Camera, picture: Picture) -> Camera {
    let rest = picture.covered.rest();
    let narrowed = Camera { lens: angle.scaled_lens(rest.y), ..angle };
    let (part, aspect) = (if rest.y < 1.0 { narrowed } else { angle }, picture.aspect * rest.x / rest.y);
    let fitted = if picture.is_map { fit_map(lots, part.lens, aspect) } else { fit(city, lots, part, aspect) };
    let fitted = Camera { lens: angle.lens, ..fitted };
    let aside = fitted.target - picture.panel_shift(&fitted);
    fitted.looking_at(&city.plan.land, (aside.x, aside.z), fitted.distance)
}

/// All that lives but escaped gliders, or the grid if nothing does.
pub(crate) fn extent(city: &Snapshot) -> Rect {
    /// Squares of this side are judged one by one. One with no lasting cell and no more than two gliders is a stray.
    const SQUARE: usize = 16;
    const STRAY_CELLS: u32 = 10;
    const LASTING_AGE: u64 = 8;
    /// Strays still count within this many lots of the rest, or within this share of its size.
    const OUTSKIRTS: (i64, f64) = (8, 0.25);
    let (generation, mut squares) = (city.generation(), Vec::new());
    for (key, record) in city.cells.records().filter(|(_, record)| record.population(generation) > 0) {
        let (tile, lasting) = (city.cells.grid.tile_square(key), record.aged(generation, LASTING_AGE));
        for (top, rows) in (0..).step_by(SQUARE).zip(record.alive(generation).chunks(SQUARE)) {
            let lasting = lasting[top..top + SQUARE].iter().fold(0, |all, row| all | row);
            for columns in (0..64).step_by(SQUARE).map(|left| low_bits(SQUARE as u32) << left) {
                let cells: u32 = rows.iter().map(|row| (row & columns).count_ones()).sum();
                let lots =
                    bounds_of(rows.iter().map(|row| row & columns)).map(|lots| lots.moved(tile.x, tile.y + top as i64));
                squares.extend(lots.map(|lots| (lots, lasting & columns != 0, cells > STRAY_CELLS)));
            }
        }
    }
    let around = |wanted: &dyn Fn(&(Rect, bool, bool)) -> bool| {
        squares.iter().filter(|square| wanted(square)).map(|square| square.0).reduce(|all, lots| all.union(&lots))
    };
    // Where nothing has lasted yet, nothing has escaped either.
    let is_fresh = !squares.iter().any(|(_, is_lasting, _)| *is_lasting);
    let body = around(&|(_, is_lasting, is_dense)| is_fresh || *is_lasting || *is_dense).and_then(|core| {
        let near = core.grown(OUTSKIRTS.0.max((core.width.max(core.height) as f64 * OUTSKIRTS.1) as i64));
        around(&|(lots, ..)| near.encloses(lots))
    });
    body.unwrap_or(city.plan.grid.area())
}

/// 0 for lots that are best seen as a town, and 1 for those that only read as a map.
fn map_share(lots: Rect) -> f64 {
    (lots.width.max(lots.height) as f64).smoothstep(TOWN_TO_MAP.0, TOWN_TO_MAP.1)
}

/// Frames the main body, from the same side as `camera`.
pub(crate) fn fit_city(city: &Snapshot, camera: Camera, picture: Picture) -> Camera {
    fit_body(city, extent(city), camera, picture)
}

fn fit_body(city: &Snapshot, body: Rect, camera: Camera, picture: Picture) -> Camera {
    let pitch = camera.pitch.max(WIDE_PITCH.lerp(MAP_PITCH, map_share(body)));
    fit_beside_panel(city, body, Camera { pitch, ..camera }, picture)
}

/// Where the window and a still start: the stated view, a pattern fitted, or a soup from low and close.
pub(crate) fn opening_camera(city: &Snapshot, view: Option<View>, is_pattern: bool, picture: Picture) -> Camera {
    let (land, area) = (&city.plan.land, city.plan.grid.area());
    let camera = match view {
        Some(View { yaw, pitch, distance, lot: Some((x, y)), height: Some(height) }) if !picture.is_map => {
            return Camera { target: DVec3::new(x + 0.5, height, y + 0.5), yaw, pitch, distance, lens: picture.lens };
        }
        Some(view) => {
            let middle = || city.cells.bounds().filter(|_| is_pattern).unwrap_or(area).middle();
            let point = view.lot.map_or_else(middle, |(x, y)| (x + 0.5, y + 0.5));
            picture.beside_panel(Camera::angled(view.yaw, view.pitch, picture.lens).looking_at(
                land,
                point,
                view.distance,
            ))
        }
        None if is_pattern => {
            let body = extent(city);
            let (yaw, pitch) = if city.plan.skyline.is_frozen { READING_ANGLE } else { (PATTERN_YAW, WIDE_PITCH) };
            fit_body(city, body, Camera::angled(yaw * (1.0 - map_share(body)), pitch, picture.lens), picture)
        }
        None => {
            let whole = fit_beside_panel(city, area, Camera::angled(OPENING_YAW, WIDE_PITCH, picture.lens), picture);
            let close = close_camera(city, whole, picture);
            if picture.is_map || whole.distance < close.distance { whole } else { close }
        }
    };
    camera.above_ground(land)
}

/// On a soup's best district, or on the middle while nothing has lasted.
fn close_camera(city: &Snapshot, angle: Camera, picture: Picture) -> Camera {
    let plan = &city.plan;
    let (pitch, distance) = if plan.skyline.is_crowded || !plan.land.is_flat() { OVER_ROOFS } else { AMONG_TOWERS };
    let place = district(city, extent(city)).unwrap_or_else(|| open_ground_near(city, plan.grid.area().middle()));
    let angle = Camera { pitch, ..angle };
    // Looking a little past it leaves room above for its towers.
    let beyond = angle.axes()[2].with_y(0.0) * distance * 0.1;
    angle.looking_at(
        &plan.land,
        (place.0 + beyond.x, place.1 + beyond.z),
        angle.matching(distance) * picture.upright_retreat(),
    )
}

/// From the side that `camera` is on.
pub(crate) fn whole_grid(city: &Snapshot, camera: Camera, picture: Picture) -> Camera {
    fit_beside_panel(city, city.plan.grid.area(), Camera { pitch: camera.pitch.max(WIDE_PITCH), ..camera }, picture)
}

/// The grid and what was sown on it, from the side that `camera` is on. A small patch is not left a speck.
pub(super) fn establishing_camera(city: &Snapshot, camera: Camera, picture: Picture) -> Camera {
    let (sown, area) = (extent(city), city.plan.grid.area());
    let lots = sown.grown(2 * sown.width.max(sown.height)).intersection(&area).unwrap_or(area);
    fit_beside_panel(city, lots, Camera { pitch: camera.pitch.max(WIDE_PITCH), ..camera }, picture)
}

/// All of a town from low down, with the horizon behind it. Of a wide coast it takes the town in the middle.
pub(super) fn panorama(city: &Snapshot, town: Rect, angle: Camera, picture: Picture) -> Camera {
    const WIDEST_TOWN: f64 = 420.0;
    /// The lens is widened by this factor, to take in the sky.
    const WIDENING: f64 = 1.5;
    let town = town.intersection(&city.plan.grid.area()).unwrap_or(town);
    let (side, lens) =
        ((town.width.max(town.height) as f64).clamp(30.0, WIDEST_TOWN), (angle.lens * WIDENING).min(100.0));
    let camera = Camera { pitch: PANORAMA_PITCH, lens, ..angle };
    let distance = 0.39 * side / camera.spread() * (1.78 / picture.aspect).max(1.0).powf(0.7);
    camera.looking_at(&city.plan.land, town.middle(), distance)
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

/// The box around most of the cells, which stays with a town as its gliders leave.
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
