//! The `skyline`: how tall each building will be.
//! Only +, × and ÷ are used, which all machines round alike.

use super::{
    Zone,
    course::Course,
    noise::{ONE, derive, field, hash, smoothstep},
};

/// No building is taller.
pub(crate) const SKYLINE_TOP: f64 = 20.0;

/// Cells within about this many lots rise together and share a style, so that a cluster looks like one building.
const QUARTER: i64 = 7;

/// In a crowded city, the lots from one group of taller buildings to the next.
const SWELL_WAVELENGTH: i64 = 11;

const RENOWN_WAVELENGTH: i64 = 75;

/// Waterways follow the zeros of a noise with this wavelength, which makes them about six lots wide.
const WATERWAY_WAVELENGTH: i64 = 56;
const WATERWAY_WIDTH: i64 = ONE * 45 / 1000;

/// Quarters are laid like bricks.
pub(crate) fn quarter_of(x: i64, y: i64) -> (i64, i64) {
    let row = y.div_euclid(QUARTER);
    ((x + row * (QUARTER / 2)).div_euclid(QUARTER), row)
}

/// What bears on one building's height. The shares run from 0 to 1.
pub(super) struct Prospects {
    pub zone: Zone,
    /// How near it is to the heart of a downtown.
    pub centrality: f64,
    /// Its own luck.
    pub ambition: f64,
}

/// How closely lasting cells will stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Crowding {
    Scattered,
    /// By a rule such as Maze, whose own patterns part the town.
    Packed,
    Sprawling,
    /// Just as they were sown, in a shape that is meant to be read.
    Frozen,
}

pub(crate) struct Skyline {
    /// Few cells of a crowded city may be towers, or none would stand out.
    pub is_crowded: bool,
    pub has_waterways: bool,
    pub is_frozen: bool,
    prominence_seed: u64,
    waterway_seed: u64,
}

impl Skyline {
    pub(super) fn new(seed: u64, crowding: Crowding, is_flat: bool) -> Self {
        let (prominence_seed, waterway_seed) = (derive(seed, 11), derive(seed, 6));
        Self {
            is_crowded: crowding != Crowding::Scattered,
            has_waterways: crowding == Crowding::Sprawling && is_flat,
            is_frozen: crowding == Crowding::Frozen,
            prominence_seed,
            waterway_seed,
        }
    }

    /// Waterways wind through sprawl on flat land, and the buildings on them stay as low as newborns.
    /// The rule knows nothing of them.
    pub fn is_on_waterway(&self, x: i64, y: i64) -> bool {
        self.has_waterways && field(self.waterway_seed, x, y, WATERWAY_WAVELENGTH).abs() < WATERWAY_WIDTH
    }

    /// From 0 to [`ONE`]. It varies slowly, so that a few downtowns outdo the rest.
    pub(super) fn renown(&self, x: i64, y: i64) -> i64 {
        smoothstep(-ONE / 10, ONE * 22 / 100, field(!self.prominence_seed, x, y, RENOWN_WAVELENGTH))
    }

    pub(super) fn course(&self, (x, y): (i64, i64), prospects: Prospects) -> Course {
        let widening = if prospects.zone == Zone::Residential { 16.0 } else { 7.0 };
        let rise = match () {
            () if self.is_on_waterway(x, y) => None,
            () if self.is_frozen => Some(self.frozen_rise(x, y, prospects)),
            () if self.is_crowded => Some(self.crowded_rise(x, y, prospects)),
            () => Some(self.scattered_rise(x, y, prospects)),
        };
        Course::Skyline { rise, widening }
    }

    /// What a building adds to a cottage's height, where buildings stand in small clusters.
    fn scattered_rise(&self, x: i64, y: i64, Prospects { zone, centrality, ambition }: Prospects) -> f64 {
        let (column, row) = quarter_of(x, y);
        let prominence = (hash(self.prominence_seed, column, row) & 0xffff) as f64 / ONE as f64;
        let (eminent, own) = (prominence * prominence, 0.5 + 0.5 * ambition);
        let outstanding = eminent * eminent * eminent * eminent;
        match zone {
            Zone::Residential => 0.8 + 0.8 * ambition + (2.2 * eminent + 13.0 * outstanding * eminent) * own,
            Zone::Industrial => 0.8 + 0.8 * ambition + 2.6 * eminent * eminent * own,
            Zone::Commercial => 1.9 + 1.0 * ambition + (7.5 * eminent + centrality * (5.5 + 3.3 * prominence)) * own,
        }
    }

    /// The same where they spell something: all are towers, and near enough in height to keep the shape.
    fn frozen_rise(&self, x: i64, y: i64, Prospects { zone, ambition, .. }: Prospects) -> f64 {
        let swell = field(self.prominence_seed, x, y, SWELL_WAVELENGTH) as f64 / ONE as f64;
        let bold = ambition * ambition * ambition * ambition;
        2.6 + swell + 0.8 * ambition + if zone == Zone::Commercial { 2.6 * bold } else { 1.2 * bold }
    }

    /// The same where they stand wall to wall: low quarters, and towers only downtown.
    fn crowded_rise(&self, x: i64, y: i64, Prospects { zone, centrality, ambition }: Prospects) -> f64 {
        let swell =
            smoothstep(-ONE / 4, ONE * 3 / 10, field(self.prominence_seed, x, y, SWELL_WAVELENGTH)) as f64 / ONE as f64;
        let (eminent, bold) = (swell * swell, ambition * ambition * ambition);
        let rare = bold * bold * bold * bold;
        match zone {
            Zone::Residential => 0.2 + 0.25 * ambition + 0.9 * eminent + 3.0 * rare * rare * rare * eminent,
            Zone::Industrial => 0.1 + 0.3 * ambition + 1.2 * rare,
            Zone::Commercial => {
                let tower = (0.3 + 0.7 * eminent) * (4.5 * bold + 12.0 * rare);
                0.4 + 0.5 * ambition + 0.8 * eminent + centrality * (0.8 + tower)
            }
        }
    }
}
