//! What each lot of a crowded town is set aside for. It follows from the seed and the place alone.

use super::{
    Settlement, TileNeighbourhood,
    dice::{Dice, Purpose},
    mask::Mask,
    streets::{AVENUE_SPACING, BLOCK, is_avenue},
};

/// Of the wards between avenues, these shares have a park, and a basilica on a square.
const PARK_ODDS: f32 = 0.24;
const BASILICA_ODDS: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LandUse {
    Housing,
    Basilica,
    Avenue,
    Park,
    Square,
}

/// The one open space of a ward, if it has one.
struct Ward {
    open: LandUse,
    /// Its first block and its size, in blocks.
    corner: (i64, i64),
    size: (i64, i64),
}

impl Ward {
    fn new(seed: u64, ward: (i64, i64)) -> Self {
        let mut dice = Dice::new(seed, Purpose::Ward, ward);
        let (open, size) = match dice.roll() {
            luck if luck < PARK_ODDS => (LandUse::Park, (dice.pick(&[2, 3]), dice.pick(&[2, 3, 4]))),
            luck if luck < PARK_ODDS + BASILICA_ODDS => (LandUse::Square, (1, 3)),
            _ => (LandUse::Housing, (0, 0)),
        };
        Self { open, corner: (1 + dice.pick(&[0, 1]) * i64::from(size.0 < 3), dice.pick(&[1, 2])), size }
    }

    fn land_use(&self, (x, y): (i64, i64)) -> LandUse {
        let [column, row] = [(x, BLOCK.0, self.corner.0), (y, BLOCK.1, self.corner.1)]
            .map(|(lot, block, first)| lot.rem_euclid(AVENUE_SPACING) / block - first);
        match self.open {
            _ if [x, x + 1, y, y + 1].into_iter().any(is_avenue) => LandUse::Avenue,
            _ if !((0..self.size.0).contains(&column) && (0..self.size.1).contains(&row)) => LandUse::Housing,
            // It faces south, into the sun.
            LandUse::Square if row == 0 => LandUse::Basilica,
            open => open,
        }
    }
}

fn ward_of((x, y): (i64, i64)) -> (i64, i64) {
    (x.div_euclid(AVENUE_SPACING), y.div_euclid(AVENUE_SPACING))
}

pub(crate) fn land_use(seed: u64, lot: (i64, i64)) -> LandUse {
    Ward::new(seed, ward_of(lot)).land_use(lot)
}

/// The open spaces of a tile and its surroundings.
pub(super) struct OpenSpaces {
    pub avenues: Mask,
    pub parks: Mask,
    pub squares: Mask,
}

impl OpenSpaces {
    /// Finds the open spaces within `reach` lots of the tile.
    pub fn new(neighbourhood: &TileNeighbourhood, settlement: Settlement, reach: i32) -> Self {
        let mut open = Self { avenues: Mask::EMPTY, parks: Mask::EMPTY, squares: Mask::EMPTY };
        let mut last: Option<((i64, i64), Ward)> = None;
        for place in (!Mask::EMPTY).places(reach).take_while(|_| settlement == Settlement::Blocks) {
            let lot = neighbourhood.coordinates(place);
            last.take_if(|(ward, _)| *ward != ward_of(lot));
            match last
                .get_or_insert_with(|| (ward_of(lot), Ward::new(neighbourhood.plan.seed, ward_of(lot))))
                .1
                .land_use(lot)
            {
                LandUse::Avenue => open.avenues.set(place),
                LandUse::Park => open.parks.set(place),
                LandUse::Square => open.squares.set(place),
                LandUse::Housing | LandUse::Basilica => {}
            }
        }
        open
    }

    pub fn all(&self) -> Mask {
        self.avenues | self.parks | self.squares
    }
}
