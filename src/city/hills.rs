//! The built-in terrains, drawn from the seed.
//!
//! Noise alone would flood one seed and leave the next all cliffs. So each land is sampled first,
//! and its coast and relief are set to leave a fixed share dry and a fixed share of that gentle.

use super::{
    noise::{ONE, derive, gradient, smoothstep, times},
    slope::{DEFAULT_MAX_SLOPE, DEFAULT_SEA_LEVEL, rise_at},
};
use crate::life::{Border, Grid, Rect};

const SAMPLES_ACROSS: i64 = 48;

/// The percentage of dry lots that the default slope limit leaves open.
const GENTLE_PERCENT: usize = 80;

pub(super) struct Hills {
    area: Rect,
    pub is_island: bool,
    seeds: [u64; 16],
    /// Lattice cells per lot along each axis, with 32 binary places.
    frequency: (i64, i64),
    /// On a torus, the lattice cells around it.
    period: Option<(i64, i64)>,
    octaves: usize,
    /// The raw noise at the deepest water, the default coast and the peaks.
    floor: i64,
    coast: i64,
    peak: i64,
    /// The height of a full share, in lots.
    pub range: i64,
}

impl Hills {
    pub fn new(grid: Grid, seed: u64, is_island: bool) -> Self {
        let area = grid.area();
        let wavelength = (area.width.max(area.height) * 23 / 100).clamp(6, if is_island { i64::MAX } else { 220 });
        let cells = |side: i64| ((side + wavelength / 2) / wavelength).max(1);
        let period = (grid.border == Border::Wrap).then(|| (cells(area.width), cells(area.height)));
        let frequency = match period {
            Some((across, down)) => ((across << 32) / area.width, (down << 32) / area.height),
            None => ((1 << 32) / wavelength, (1 << 32) / wavelength),
        };
        let seeds = std::array::from_fn(|layer| derive(seed, 16 + layer as u64));
        let octaves = (wavelength.ilog2() as usize).saturating_sub(2).clamp(2, 8);
        let mut hills =
            Self { area, is_island, seeds, frequency, period, octaves, floor: 0, coast: 0, peak: 0, range: 0 };
        hills.calibrate();
        hills
    }

    fn calibrate(&mut self) {
        let Rect { x, y, width, height } = self.area;
        let along = |start: i64, side: i64| {
            (0..SAMPLES_ACROSS).map(move |step| start + (2 * step + 1) * side / (2 * SAMPLES_ACROSS))
        };
        let samples: Vec<(i64, i64)> = along(y, height).flat_map(|y| along(x, width).map(move |x| (x, y))).collect();
        let percentile = |sorted: &[i64], percent: usize| sorted[(sorted.len() - 1) * percent / 100];

        let mut raw: Vec<i64> = samples.iter().map(|(x, y)| self.raw(self.lattice(*x, *y), *x, *y)).collect();
        raw.sort_unstable();
        self.coast = percentile(&raw, if self.is_island { 40 } else { 15 }) - 1;
        self.peak = percentile(&raw, 99).max(self.coast + ONE / 8);
        self.floor = self.coast - (self.peak - self.coast) * 3 / 4;

        let dry = samples.iter().filter(|(x, y)| self.raw(self.lattice(*x, *y), *x, *y) > self.coast);
        let rise = |&(x, y): &(i64, i64)| {
            let (east, south) =
                (self.share(x + 1, y) - self.share(x - 1, y), self.share(x, y + 1) - self.share(x, y - 1));
            (east * east + south * south).isqrt() / 2
        };
        let mut rises: Vec<i64> = dry.map(rise).collect();
        rises.sort_unstable();
        let steepest_range = width.max(height).max(8) * ONE / 3;
        self.range =
            (rise_at(DEFAULT_MAX_SLOPE) * (ONE << 8) / percentile(&rises, GENTLE_PERCENT).max(1)).min(steepest_range);
    }

    fn lattice(&self, x: i64, y: i64) -> (i64, i64) {
        let (x, y) = match self.period {
            Some(_) => (x.rem_euclid(self.area.width), y.rem_euclid(self.area.height)),
            None => (x, y),
        };
        let scaled = |lots: i64, frequency: i64| ((i128::from(lots) * i128::from(frequency)) >> 16) as i64;
        let at = (scaled(x, self.frequency.0), scaled(y, self.frequency.1));
        // Bending the lattice turns round blobs into bays and spurs.
        (at.0 + self.octave(14, 1, at) / 5, at.1 + self.octave(15, 1, at) / 5)
    }

    fn octave(&self, layer: usize, octave: usize, (u, v): (i64, i64)) -> i64 {
        gradient(
            self.seeds[layer],
            u << octave,
            v << octave,
            self.period.map(|(across, down)| (across << octave, down << octave)),
        )
    }

    fn raw(&self, at: (i64, i64), x: i64, y: i64) -> i64 {
        let noise: i64 =
            (0..self.octaves).rev().fold(0, |finer, octave| self.octave(octave, octave, at) + finer * 9 / 20);
        if !self.is_island {
            return noise;
        }
        let (x, y) = match self.period {
            Some(_) => ((x - self.area.x).rem_euclid(self.area.width), (y - self.area.y).rem_euclid(self.area.height)),
            None => (x - self.area.x, y - self.area.y),
        };
        let from_middle = |lot: i64, side: i64| ((2 * lot + 1 - side) * ONE / side).clamp(-2 * ONE, 2 * ONE);
        let (east, south) = (from_middle(x, self.area.width), from_middle(y, self.area.height));
        // The second term makes sure of sea all along the edge.
        let edge = smoothstep(ONE * 86 / 100, ONE * 104 / 100, east.abs().max(south.abs()));
        noise
            - times(smoothstep(ONE * 3 / 10, ONE * 2, times(east, east) + times(south, south)), ONE * 3 / 2)
            - edge * 3 / 4
    }

    /// The height as a share of the range, with 24 binary places.
    pub fn share(&self, x: i64, y: i64) -> i64 {
        const FULL: i64 = ONE << 8;
        let sea = (DEFAULT_SEA_LEVEL * FULL as f64) as i64;
        let at = self.lattice(x, y);
        let raw = self.raw(at, x, y);
        if raw <= self.coast {
            return (sea * (raw - self.floor) / (self.coast - self.floor)).max(0);
        }
        // Wide plains rise to ridges, whose crests run where the noise crosses zero.
        let inland = ((raw - self.coast) * ONE / (self.peak - self.coast)).min(ONE * 3 / 2);
        let upland = smoothstep(ONE * 2 / 5, ONE * 3 / 2, inland);
        let crest = |octave: usize| (ONE - 2 * self.octave(8 + octave, octave, at).abs()).max(0);
        let ridges = if upland > 0 { times(crest(1), (3 * ONE + 3 * crest(2) + 2 * crest(3)) / 8) } else { 0 };
        let above = inland * ONE * 13 / 100 + upland * (ONE * 30 / 100 + ridges / 2);
        sea + ((((FULL - sea) >> 8) * above) >> 24) + 1
    }
}
