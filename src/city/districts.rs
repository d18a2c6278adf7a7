//! How the odds of each zone vary over the map.

use super::{
    Zone,
    noise::{ONE, derive, field, lerp, smoothstep},
};

pub(super) struct Districts {
    downtown_seed: u64,
    works_seed: u64,
}

/// How much a place is downtown, and how much of the rest is works; each from 0 to [`ONE`].
#[derive(Clone, Copy)]
pub(super) struct Character {
    downtown: i64,
    works: i64,
    /// Rises on toward the heart of a downtown, where the towers are.
    pub centrality: i64,
}

impl Districts {
    pub fn new(seed: u64) -> Self {
        Self { downtown_seed: derive(seed, 1), works_seed: derive(seed, 2) }
    }

    pub fn at(&self, x: i64, y: i64) -> Character {
        let business = field(self.downtown_seed, x, y, 40);
        Character {
            downtown: smoothstep(ONE * 3 / 100, ONE * 15 / 100, business),
            centrality: smoothstep(0, ONE * 38 / 100, business),
            works: smoothstep(ONE * 6 / 100, ONE * 15 / 100, field(self.works_seed, x, y, 31)),
        }
    }
}

impl Character {
    /// The zone that a draw from 0 to [`ONE`] gives here.
    pub fn zone(self, draw: i64) -> Zone {
        let percent = |suburb: i64, works: i64, downtown: i64| {
            lerp(lerp(suburb * ONE, works * ONE, self.works), downtown * ONE, self.downtown) / 100
        };
        let commercial = percent(7, 4, 88);
        if draw < commercial {
            Zone::Commercial
        } else if draw < commercial + percent(4, 91, 2) {
            Zone::Industrial
        } else {
            Zone::Residential
        }
    }
}
