//! What becomes of a lot as the generations since its last building go by.

use std::sync::LazyLock;

use glam::FloatExt;

use super::streets::BLOCK;
use crate::{city::noise, life::HORIZON};

/// A wake fades to about a third in this many generations.
const STIR_GENERATIONS: f64 = 20.0;

/// After this many generations a wake rounds to nothing.
pub(crate) const STIR_FADES_IN: u64 = 128;

/// Lots green over at this many different paces.
const PACES: usize = 8;

/// The map of paces repeats after this many lots: a whole number of blocks.
const PACE_MAP_SIDE: usize = 192;

/// Each from 0 to 255.
#[derive(Clone, Copy, Default)]
pub(crate) struct LotLook {
    /// How much it is still remembered as built on.
    pub used: u8,
    /// How freshly it was stirred: the glow of a wake, or trodden earth.
    pub stir: u8,
    /// How far a garden tree has grown.
    pub tree: u8,
}

pub(crate) struct Memory {
    /// By the generations vacant, then by pace.
    looks: Vec<[LotLook; PACES]>,
    /// Rows run on past the period, so that any 64 lots are one slice.
    paces: Vec<[u8; PACE_MAP_SIDE + 64]>,
}

pub(crate) static MEMORY: LazyLock<Memory> = LazyLock::new(|| {
    let look = |vacant: f64, pace: usize| {
        let greens_at = 14.0 * 1.62f64.powi(pace as i32);
        let share = |share: f64| (share * 255.0).round() as u8;
        let used = 1.0 - vacant.smoothstep(1500.0, HORIZON as f64);
        LotLook {
            used: share(used),
            stir: share((-vacant / STIR_GENERATIONS).exp()),
            tree: share(
                vacant.smoothstep(greens_at * 1.1, greens_at * 1.9) * (1.0 - vacant.smoothstep(3200.0, HORIZON as f64)),
            ),
        }
    };
    // Most of a lot's pace is its block's, so that groves form.
    let pace = |x: i64, y: i64| (noise::hash(1, x / BLOCK.0, y / BLOCK.1) % 7 + noise::hash(2, x, y) % 2) as u8;
    Memory {
        looks: (0..=HORIZON + 1).map(|vacant| std::array::from_fn(|pace| look(vacant as f64, pace))).collect(),
        paces: (0..PACE_MAP_SIDE as i64)
            .map(|y| std::array::from_fn(|x| pace((x % PACE_MAP_SIDE) as i64, y)))
            .collect(),
    }
});

impl Memory {
    /// The paces of the 64 lots from (x, y) eastward.
    pub fn paces(&self, x: i64, y: i64) -> &[u8] {
        let [x, y] = [x, y].map(|place| place.rem_euclid(PACE_MAP_SIDE as i64) as usize);
        &self.paces[y][x..x + 64]
    }

    pub fn look(&self, vacant: u16, pace: u8) -> LotLook {
        self.looks[usize::from(vacant)][usize::from(pace) % PACES]
    }
}

/// Slow variation of the wild land, each from 0 to 1.
pub(crate) struct Wilds {
    woods_seed: u64,
    moisture_seed: u64,
}

impl Wilds {
    pub fn new(seed: u64) -> Self {
        Self { woods_seed: noise::derive(seed, 40), moisture_seed: noise::derive(seed, 41) }
    }

    pub fn woods(&self, x: i64, y: i64) -> f64 {
        let field = noise::field(self.woods_seed, x, y, 70) + noise::field(!self.woods_seed, x, y, 17) * 2 / 5;
        (field as f64 / noise::ONE as f64).smoothstep(0.14, 0.24)
    }

    pub fn moisture(&self, x: i64, y: i64) -> f64 {
        (0.5 + noise::field(self.moisture_seed, x, y, 120) as f64 / noise::ONE as f64).clamp(0.0, 1.0)
    }
}
