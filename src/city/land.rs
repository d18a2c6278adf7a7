//! The shape of the ground, and which lots it leaves open. Heights are in lots above the sea, the
//! same for slopes as for pictures.

use rayon::prelude::*;

use super::{
    Heightmap,
    hills::Hills,
    noise::{ONE, field},
    slope::{DEFAULT_MAX_SLOPE, DEFAULT_SEA_LEVEL, rise_at},
};
use crate::life::{Border, Grid, Plane, Rect};

/// Round a heightmap: the mean slope down to the sea, the lots over which its brow is rounded, and the sea's depth.
const COAST_RISE: f64 = 0.7;
const COAST_ROUNDING: f64 = 3.0;
const LEAST_DEPTH: i64 = 2;

pub(crate) enum Relief {
    Flat,
    Hills,
    Island,
    /// With its height from lowest to highest in lots, if that is stated.
    Map(Heightmap, Option<f64>),
}

enum Landform {
    Hills(Box<Hills>),
    Map(Heightmap),
}

pub(crate) struct Land {
    shape: Option<Landform>,
    grid: Grid,
    /// The height from black to white, in lots, with 16 binary places.
    range: i64,
    /// A share of the range, with 24 binary places.
    sea: i64,
    /// The steepest open slope, as rise over run, with 16 binary places.
    max_rise: i64,
}

impl Land {
    /// Surveying this many tiles takes one thread a few milliseconds.
    pub const TILES_A_SLICE: usize = 16;

    pub fn new(relief: Relief, grid: Grid, seed: u64, sea_level: f64, max_slope: f64) -> Self {
        let hills = |is_island| {
            let hills = Hills::new(grid, seed, is_island);
            (hills.range, Some(Landform::Hills(Box::new(hills))))
        };
        // Any higher, and the steps of an 8-bit picture would show as terraces.
        let usual = (i64::from(grid.width.max(grid.height)) * ONE / 12).min(64 * ONE);
        let (range, shape) = match relief {
            Relief::Flat => (0, None),
            Relief::Hills => hills(false),
            Relief::Island => hills(true),
            Relief::Map(map, lots) => (lots.map_or(usual, |lots| (lots * ONE as f64) as i64), Some(Landform::Map(map))),
        };
        Self { shape, grid, range, sea: (sea_level * (ONE << 8) as f64) as i64, max_rise: rise_at(max_slope) }
    }

    pub fn flat(grid: Grid) -> Self {
        Self::new(Relief::Flat, grid, 0, DEFAULT_SEA_LEVEL, DEFAULT_MAX_SLOPE)
    }

    pub fn is_flat(&self) -> bool {
        self.shape.is_none()
    }

    /// Whether hills go on past the grid for ever.
    pub fn is_endless(&self) -> bool {
        matches!(&self.shape, Some(Landform::Hills(hills)) if !hills.is_island)
    }

    /// No ground is higher than this.
    pub fn top(&self) -> f64 {
        (self.range as f64 / ONE as f64) * (1.0 - self.sea as f64 / (ONE << 8) as f64)
    }

    /// The steepest open slope, as rise over run.
    pub fn max_rise(&self) -> f64 {
        self.max_rise as f64 / ONE as f64
    }

    /// The height from lowest to highest.
    pub fn relief(&self) -> f64 {
        self.range as f64 / ONE as f64
    }

    pub fn heightmap(&self) -> Option<&Heightmap> {
        if let Some(Landform::Map(map)) = &self.shape { Some(map) } else { None }
    }

    fn fixed_height(&self, x: i64, y: i64) -> i64 {
        let height = |share: i64| ((share - self.sea) * self.range) >> 24;
        match &self.shape {
            None => 0,
            Some(Landform::Hills(hills)) => height(hills.share(x, y)),
            Some(Landform::Map(map)) => {
                let sea_bed = height(0).min(-LEAST_DEPTH * ONE);
                (height(map.share(self.grid.area(), x, y)) - self.fall_to_the_sea(x, y)).max(sea_bed)
            }
        }
    }

    /// How far the ground has fallen beyond a map's edge. The first ring of lots counts in the slopes of the grid's
    /// own, so it starts after that. It is steeper than what is built on, and uneven, as a coast is.
    fn fall_to_the_sea(&self, x: i64, y: i64) -> i64 {
        let inside = self.grid.area().grown(1);
        if inside.contains(x, y) {
            return 0;
        }
        let beyond = |lot: i64, first: i64, end: i64| (first - lot).max(lot + 1 - end).clamp(0, 1 << 20) as f64;
        let distance = beyond(x, inside.x, inside.right()).hypot(beyond(y, inside.y, inside.bottom()));
        let wavelength = (self.range / ONE).max(8);
        let unevenness = 3 * field(1, x, y, 2 * wavelength) + field(2, x, y, 2 * wavelength / 3);
        let rise = COAST_RISE * (1.0 + 0.3 * unevenness as f64 / ONE as f64);
        ((distance.hypot(COAST_ROUNDING) - COAST_ROUNDING) * rise * ONE as f64) as i64
    }

    /// About what share of the grid's area can be built on.
    pub fn open_share(&self) -> f64 {
        const SAMPLES: i64 = 64;
        let area = self.grid.area();
        let along = |start: i64, lots: i64| (0..SAMPLES).map(move |step| start + (2 * step + 1) * lots / (2 * SAMPLES));
        let lots = along(area.y, area.height).flat_map(|y| along(area.x, area.width).map(move |x| (x, y)));
        lots.filter(|(x, y)| self.is_open(*x, *y)).count() as f64 / (SAMPLES * SAMPLES) as f64
    }

    /// The height at the middle of a lot; below zero under water.
    pub fn height(&self, x: i64, y: i64) -> f64 {
        self.fixed_height(x, y) as f64 / ONE as f64
    }

    /// The height of the ground or the water at any point.
    pub fn surface(&self, x: f64, y: f64) -> f64 {
        let (x, y) = (x - 0.5, y - 0.5);
        let (left, top) = (x.floor(), y.floor());
        let row = |south: i64| {
            let at = |east: i64| self.height(left as i64 + east, top as i64 + south);
            at(0) + (at(1) - at(0)) * (x - left)
        };
        let north = row(0);
        (north + (row(1) - north) * (y - top)).max(0.0)
    }

    /// The height that a lot's neighbour has in the rule, where a torus joins up.
    fn neighbour_height(&self, x: i64, y: i64) -> i64 {
        let (x, y) = if self.grid.border == Border::Wrap { self.grid.resolve(x, y).unwrap_or((x, y)) } else { (x, y) };
        self.fixed_height(x, y)
    }

    /// The slope is measured between the lot's four neighbours.
    fn allows(&self, height: impl Fn(i64, i64) -> i64) -> bool {
        let squared = |value: i64| i128::from(value) * i128::from(value);
        height(0, 0) >= 0
            && squared(height(1, 0) - height(-1, 0)) + squared(height(0, 1) - height(0, -1))
                <= squared(2 * self.max_rise)
    }

    pub fn is_open(&self, x: i64, y: i64) -> bool {
        self.allows(|east, south| self.neighbour_height(x + east, y + south))
    }

    /// The open ones among up to 64×64 lots.
    pub fn open_lots(&self, lots: Rect) -> Plane {
        let around = lots.grown(1);
        let heights: Vec<i64> = (around.y..around.bottom())
            .flat_map(|y| (around.x..around.right()).map(move |x| self.neighbour_height(x, y)))
            .collect();
        let mut open = [0; 64];
        for (row, open) in (0..lots.height).zip(&mut open) {
            for column in 0..lots.width {
                let height = |east, south| heights[((row + 1 + south) * around.width + column + 1 + east) as usize];
                *open |= u64::from(self.allows(height)) << column;
            }
        }
        open
    }

    /// A search for a lot of the grid's area that can be built on. Each call, with this land, takes a few milliseconds
    /// on so many `threads`, and says whether there is one as soon as that is known. To say no, it must survey them all.
    pub fn search_for_open_lots(&self, threads: usize) -> impl FnMut(&Self) -> Option<bool> + Send + use<> {
        let (grid, area) = (self.grid, self.grid.area());
        let tiles = || grid.tiles_in(area).filter_map(move |key| grid.tile_square(key).intersection(&area));
        let (mut unseen, mut unsurveyed) = (tiles().peekable(), tiles());
        move |land| {
            // One lot from each tile soon gets past the sea around an island.
            if unseen.peek().is_some() {
                return unseen.by_ref().take(4096).any(|lots| land.is_open(lots.x, lots.y)).then_some(true);
            }
            let tiles: Vec<_> = unsurveyed.by_ref().take(Self::TILES_A_SLICE * threads).collect();
            let has_found = tiles.par_iter().any(|lots| land.open_lots(*lots) != [0; 64]);
            (has_found || tiles.is_empty()).then_some(has_found)
        }
    }
}
