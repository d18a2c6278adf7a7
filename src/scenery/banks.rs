//! The banks on one tile: where they lie, the canals that part them into districts, and the land that survivors raise.

use glam::{DVec2, FloatExt, IVec2};

use super::{
    MATURE_AGE, Settlement, TileNeighbourhood,
    dice::{Dice, Purpose},
    mask::{MARGIN, Mask, Place, SIDE},
};

/// From each of these ages a survivor's land reaches so many lots further.
const REACH_BY_AGE: [(u64, u32); 6] = [(MATURE_AGE, 2), (32, 1), (64, 2), (128, 2), (256, 2), (512, 2)];
pub(super) const FULL_REACH_AGE: u64 = REACH_BY_AGE[5].0;

/// Broad land comes back only once life has left it alone for so long, or it would heave under a busy soup.
const CALM_GENERATIONS: u64 = 28;

/// The lots from the middle of one district to the next.
const DISTRICT: i32 = 30;

/// A cluster of cells keeps the lots within this many of it in one district, so canals go round it.
const HOLDING: i32 = 3;

/// The geography is smooth, so it is asked only at every so many lots.
const STEP: usize = 4;

/// What never changes of a tile's lots.
pub(super) struct Banks {
    pub bank: Mask,
    /// Neither bank nor the shallows beside one.
    pub deep: Mask,
    /// For each lot, a number that differs between districts that meet. Empty if there is no bank.
    districts: Vec<u8>,
}

fn index((column, row): Place) -> usize {
    (row + MARGIN) as usize * SIDE + (column + MARGIN) as usize
}

impl Banks {
    pub fn new(neighbourhood: &TileNeighbourhood, settlement: Settlement) -> Self {
        const ACROSS: usize = SIDE / STEP + 1;
        if settlement != Settlement::Banks {
            return Self { bank: Mask::EMPTY, deep: Mask::EMPTY, districts: Vec::new() };
        }
        let (geography, (left, top)) = (&neighbourhood.plan.geography, neighbourhood.coordinates((-MARGIN, -MARGIN)));
        let sample = |at: usize| {
            let point =
                DVec2::new((left + (at % ACROSS * STEP) as i64) as f64, (top + (at / ACROSS * STEP) as i64) as f64)
                    + 0.5;
            let bank = geography.bank(point);
            DVec2::new(bank, geography.islets(point, bank))
        };
        let samples: Vec<DVec2> = (0..ACROSS * ACROSS).map(sample).collect();
        let (mut bank, mut deep) = (Mask::EMPTY, Mask::EMPTY);
        for row in 0..SIDE {
            let down = |column: usize| {
                let above = row / STEP * ACROSS + column;
                samples[above].lerp(samples[above + ACROSS], (row % STEP) as f64 / STEP as f64)
            };
            let line: [DVec2; ACROSS] = std::array::from_fn(down);
            for column in 0..SIDE {
                let here = line[column / STEP].lerp(line[column / STEP + 1], (column % STEP) as f64 / STEP as f64);
                bank.0[row] |= u128::from(here.x > 0.0) << column;
                deep.0[row] |= u128::from(here.x <= 0.0 && here.y <= 0.0) << column;
            }
        }
        Self { districts: if bank.is_empty() { Vec::new() } else { districts(neighbourhood) }, bank, deep }
    }

    /// The lots of the banks that are left to water. `lasting` cells are never among them, unless they crowd.
    pub fn canals(&self, lasting: &Mask) -> Mask {
        if self.districts.is_empty() {
            return Mask::EMPTY;
        }
        // With how far off the cell is that holds it.
        let mut held: Vec<[u8; 2]> = self.districts.iter().map(|district| [u8::MAX, *district]).collect();
        for cell in (*lasting & self.bank).places(MARGIN - HOLDING) {
            let (sum, count) = lasting
                .around(cell, HOLDING)
                .fold((IVec2::ZERO, 0), |(sum, count), step| (sum + IVec2::from(step), count + 1));
            let heart = (sum.as_vec2() / count as f32).round().as_ivec2() + IVec2::from(cell);
            let district = self.districts[index(heart.into())];
            for (east, south) in
                (-HOLDING..=HOLDING).flat_map(|south| (-HOLDING..=HOLDING).map(move |east| (east, south)))
            {
                let (lot, distance) = (&mut held[index((cell.0 + east, cell.1 + south))], east * east + south * south);
                *lot = if distance <= HOLDING * HOLDING + 4 { (*lot).min([distance as u8, district]) } else { *lot };
            }
        }
        let mut canals = Mask::EMPTY;
        for (row, lines) in held.as_chunks::<SIDE>().0.windows(2).enumerate() {
            for column in 0..SIDE - 1 {
                let district = lines[0][column][1];
                if district != lines[0][column + 1][1]
                    || district != lines[1][column][1]
                    || district != lines[1][column + 1][1]
                {
                    canals.0[row] |= 3 << column;
                    canals.0[row + 1] |= 3 << column;
                }
            }
        }
        canals & self.bank
    }

    /// The land that the survivors on the banks have raised.
    pub fn raised(&self, neighbourhood: &TileNeighbourhood) -> Mask {
        if self.districts.is_empty() {
            return Mask::EMPTY;
        }
        let (mut land, mut steps) = (Mask::EMPTY, 0);
        for (age, lots) in REACH_BY_AGE.into_iter().rev() {
            land = land | neighbourhood.aged(age) & self.bank;
            // Squares and diamonds in turn make it about round.
            for _ in 0..lots {
                steps += 1;
                land = if steps % 2 == 0 { land.grown(1) } else { land.widened() };
            }
        }
        let lasting = neighbourhood.aged(MATURE_AGE);
        land & self.bank & !self.canals(&lasting) & (lasting | !neighbourhood.stirred(CALM_GENERATIONS))
    }
}

/// Each lot belongs to the nearest of some scattered points.
fn districts(neighbourhood: &TileNeighbourhood) -> Vec<u8> {
    let (left, top) = neighbourhood.coordinates((-MARGIN, -MARGIN));
    let side = i64::from(DISTRICT);
    let hearts: Vec<(DVec2, u8)> = (top.div_euclid(side) - 1..=(top + SIDE as i64).div_euclid(side) + 1)
        .flat_map(|y| (left.div_euclid(side) - 1..=(left + SIDE as i64).div_euclid(side) + 1).map(move |x| (x, y)))
        .map(|(x, y)| {
            let mut dice = Dice::new(neighbourhood.plan.seed, Purpose::District, (x, y));
            let mut place = |corner: i64| corner as f64 + 0.1.lerp(0.9, f64::from(dice.roll())) * side as f64;
            (DVec2::new(place(x * side - left), place(y * side - top)), (x.rem_euclid(8) * 8 + y.rem_euclid(8)) as u8)
        })
        .collect();
    let (mut nearest, mut districts) = (vec![f32::MAX; SIDE * SIDE], vec![0; SIDE * SIDE]);
    for (heart, district) in hearts {
        let span = |middle: f64| {
            (middle - 1.3 * side as f64).max(0.0) as usize..((middle + 1.3 * side as f64).max(0.0) as usize).min(SIDE)
        };
        for row in span(heart.y) {
            for column in span(heart.x) {
                let (at, distance) =
                    (row * SIDE + column, heart.distance_squared(DVec2::new(column as f64, row as f64)) as f32);
                districts[at] = if distance < nearest[at] { district } else { districts[at] };
                nearest[at] = nearest[at].min(distance);
            }
        }
    }
    districts
}
