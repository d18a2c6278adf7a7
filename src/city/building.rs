//! The zone and size of a live cell, from nothing but the seed, its place and its birth.

use std::sync::Arc;

use super::{
    Course, Geography, Land,
    districts::Districts,
    noise::{ONE, derive, hash, mix},
    skyline::{Crowding, Prospects, Skyline},
    zone::Zone,
};
use crate::life::{Grid, Lot, OpenLots, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Growth {
    Skyline,
    Linear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zoning {
    Districts,
    Classic,
}

/// A live cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Building {
    /// Grows eastward.
    pub x: i64,
    /// Grows southward.
    pub y: i64,
    /// The generations that it has survived in a row.
    pub age: u64,
    /// What it is used for.
    pub zone: Zone,
    /// In lots.
    pub height: f64,
    /// In lots.
    pub width: f64,
    /// Whether it is sprawl, which never dies.
    pub sprawl: bool,
}

/// All about a city that does not change as it runs.
pub(crate) struct Plan {
    pub grid: Grid,
    pub seed: u64,
    pub growth: Growth,
    pub land: Land,
    pub geography: Geography,
    pub skyline: Skyline,
    districts: Option<Districts>,
    draw_seed: u64,
}

impl Plan {
    pub fn new(
        grid: Grid,
        seed: u64,
        growth: Growth,
        zoning: Zoning,
        land: Land,
        crowding: Crowding,
        is_soup: bool,
    ) -> Self {
        let districts = (zoning == Zoning::Districts).then(|| Districts::new(seed));
        let skyline = Skyline::new(seed, crowding, land.is_flat());
        Self {
            grid,
            seed,
            growth,
            land,
            geography: Geography::new(grid, seed, is_soup),
            skyline,
            districts,
            draw_seed: derive(seed, 3),
        }
    }

    /// Whether a cell can be put on this lot.
    pub fn is_open(&self, (x, y): (i64, i64)) -> bool {
        World::reaches(x, y) && self.grid.contains(x, y) && self.land.is_open(x, y)
    }

    /// The same for a whole tile at a time. None if the terrain blocks no lot.
    pub fn open_lots(self: &Arc<Self>) -> Option<OpenLots> {
        let plan = Some(Arc::clone(self)).filter(|plan| !plan.land.is_flat())?;
        Some(Arc::new(move |key| plan.grid.tile_lots(key).map_or([0; 64], |lots| plan.land.open_lots(lots))))
    }

    /// The zone of the cell that was born there then, once it has survived a step, and all else that bears on it.
    fn prospects(&self, x: i64, y: i64, born: u64) -> Prospects {
        let draw = mix(hash(self.draw_seed, x, y) ^ born);
        let zone_draw = (draw & 0xffff) as i64;
        let (zone, centrality) = match &self.districts {
            Some(districts) => {
                let character = districts.at(x, y);
                (character.zone(zone_draw), character.centrality)
            }
            None => (if zone_draw < ONE / 2 { Zone::Commercial } else { Zone::Industrial }, ONE / 2),
        };
        let [centrality, ambition] = [centrality, (draw >> 16 & 0xffff) as i64].map(|share| share as f64 / ONE as f64);
        Prospects { zone, centrality, ambition }
    }

    pub fn zone(&self, x: i64, y: i64, born: u64, age: u64) -> Zone {
        if age == 0 { Zone::Residential } else { self.prospects(x, y, born).zone }
    }

    /// The commonest zone of the cells round a place, and how near it is to the heart of a great downtown, from 0 to 1.
    pub fn district(&self, x: i64, y: i64) -> (Zone, f32) {
        let Some(districts) = &self.districts else { return (self.prospects(x, y, 0).zone, 0.15) };
        let character = districts.at(x, y);
        (character.zone(ONE / 2), (character.centrality * self.skyline.renown(x, y)) as f32 / (ONE * ONE) as f32)
    }

    /// Whether it is a scattered soup in which houses can spread, where the picture shows geography.
    pub fn has_banks(&self) -> bool {
        self.geography.is_soup && self.growth == Growth::Skyline && self.land.is_flat() && !self.skyline.is_crowded
    }

    /// How much a cell on this lot adds to a view or a model, from 1 well inside a bank to little in deep water.
    pub fn standing(&self, x: i64, y: i64) -> f64 {
        if self.has_banks() {
            (0.3 + self.geography.sampler().bank((x as f64, y as f64).into()) / 12.0).clamp(0.05, 1.0)
        } else {
            1.0
        }
    }

    /// What the cell that was born there then becomes if it survives.
    pub fn future(&self, x: i64, y: i64, born: u64) -> (Zone, Course) {
        let prospects = self.prospects(x, y, born);
        match self.growth {
            Growth::Linear => (prospects.zone, Course::Linear),
            Growth::Skyline => (prospects.zone, self.skyline.course((x, y), prospects)),
        }
    }

    /// The building on a live lot at `generation`.
    pub fn building(&self, x: i64, y: i64, lot: Lot, generation: u64) -> Building {
        let born = lot.changed.unwrap_or(generation);
        let age = generation - born;
        let (zone, course) = if age == 0 { (Zone::Residential, Course::Linear) } else { self.future(x, y, born) };
        let (height, width) = course.size(age);
        Building { x, y, age, zone, height, width, sprawl: lot.sprawl }
    }
}
