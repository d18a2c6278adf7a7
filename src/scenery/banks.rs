//! The banks on one tile: where they lie, the canals that part them into districts, and the land that survivors raise.

use std::{
    ops::Range,
    sync::{Mutex, PoisonError},
};

use glam::{DVec2, FloatExt, IVec2};

use super::{
    MATURE_AGE, Settlement, TileNeighbourhood,
    dice::{Dice, Purpose},
    mask::{MARGIN, Mask, Place, SIDE, packed},
};

/// Islands and their bridges and boats reach this far from the cells that raise them.
pub(crate) const ISLAND_REACH: i64 = 14;

/// Pairs of an age and how many lots further a survivor's land reaches from that age.
const REACH_BY_AGE: [(u64, u32); 6] = [(MATURE_AGE, 2), (32, 1), (64, 2), (128, 2), (256, 2), (512, 2)];
pub(super) const FULL_REACH_AGE: u64 = REACH_BY_AGE[5].0;

/// Broad land comes back only after this many calm generations, or it would heave under a busy soup.
const CALM_GENERATIONS: u64 = 28;

/// The lots from the middle of one district to the next.
const DISTRICT: i32 = 30;

/// A cluster of cells keeps the lots within this many of it in one district, so canals go round it.
const HOLDING: i32 = 3;

/// The geography is smooth, so it is sampled only this many lots apart.
const STEP: usize = 4;

/// What never changes of a tile's lots.
pub(super) struct Banks {
    pub bank: Mask,
    /// Neither bank nor the shallows beside one.
    pub deep: Mask,
    /// Whether every lot from which land could reach the tile is deep.
    pub is_open_sea: bool,
    /// For each lot, a number that differs between districts that meet. Empty if there is no bank.
    districts: Vec<u8>,
    /// A cache of the last lasting cells asked about, and their canals.
    last_canals: Mutex<Option<[Mask; 2]>>,
}

fn index((column, row): Place) -> usize {
    (row + MARGIN) as usize * SIDE + (column + MARGIN) as usize
}

impl Banks {
    pub fn new(neighbourhood: &TileNeighbourhood, settlement: Settlement) -> Self {
        const ACROSS: usize = SIDE / STEP + 1;
        if settlement != Settlement::Banks {
            return Self {
                bank: Mask::EMPTY,
                deep: Mask::EMPTY,
                is_open_sea: false,
                districts: Vec::new(),
                last_canals: Mutex::default(),
            };
        }
        let (geography, (left, top)) = (&neighbourhood.plan.geography, neighbourhood.coordinates((-MARGIN, -MARGIN)));
        let mut geography = geography.sampler();
        let sample = |at: usize| {
            let point =
                DVec2::new((left + (at % ACROSS * STEP) as i64) as f64, (top + (at / ACROSS * STEP) as i64) as f64)
                    + 0.5;
            let bank = geography.bank(point);
            DVec2::new(bank, neighbourhood.plan.geography.islets(point, bank))
        };
        let samples: Vec<DVec2> = (0..ACROSS * ACROSS).map(sample).collect();
        let (mut bank, mut deep) = (Mask::EMPTY, Mask::EMPTY);
        for row in 0..SIDE {
            let down = |column: usize| {
                let above = row / STEP * ACROSS + column;
                samples[above].lerp(samples[above + ACROSS], (row % STEP) as f64 / STEP as f64)
            };
            let line: [DVec2; ACROSS] = std::array::from_fn(down);
            let lot =
                |column: usize| line[column / STEP].lerp(line[column / STEP + 1], (column % STEP) as f64 / STEP as f64);
            bank.0[row] = packed(std::array::from_fn(|column| u8::from(lot(column).x > 0.0)));
            deep.0[row] = !bank.0[row] & packed(std::array::from_fn(|column| u8::from(lot(column).y <= 0.0)));
        }
        Self {
            districts: if bank.is_empty() { Vec::new() } else { districts(neighbourhood) },
            is_open_sea: (!deep).places(ISLAND_REACH as i32 + 2).next().is_none(),
            bank,
            deep,
            last_canals: Mutex::default(),
        }
    }

    /// The lots of the banks that are left to water. `lasting` cells are never among them, unless they crowd.
    pub fn canals(&self, lasting: &Mask) -> Mask {
        if self.districts.is_empty() {
            return Mask::EMPTY;
        }
        let (cells, mut known) =
            (*lasting & self.bank, self.last_canals.lock().unwrap_or_else(PoisonError::into_inner));
        let [earlier, canals] = known.get_or_insert_with(|| {
            let mut canals = Mask::EMPTY;
            self.find_canals(&cells, 0..SIDE, &mut canals);
            [cells, canals]
        });
        let mut changed = (0..SIDE).filter(|row| earlier.0[*row] != cells.0[*row]);
        if let Some(first) = changed.next() {
            // A cell moves the heart of those that it is near, and they hold the lots round them.
            let (last, reach) = (changed.next_back().unwrap_or(first), 2 * HOLDING as usize + 1);
            self.find_canals(&cells, first.saturating_sub(reach)..(last + reach + 1).min(SIDE), canals);
            *earlier = cells;
        }
        *canals
    }

    /// Renews some `rows` of the canals.
    fn find_canals(&self, cells: &Mask, rows: Range<usize>, canals: &mut Mask) {
        /// The high byte says how far off the cell is that holds a lot, and the low one has the district.
        const UNHELD: u16 = 0xff00;
        const DISTANCES: [[u16; 8]; 2 * HOLDING as usize + 1] = {
            let (mut distances, mut at) = ([[u16::MAX; 8]; 2 * HOLDING as usize + 1], 0);
            while at < 8 * distances.len() {
                let distance = (at as i32 % 8 - HOLDING).pow(2) + (at as i32 / 8 - HOLDING).pow(2);
                distances[at / 8][at % 8] =
                    if distance <= HOLDING * HOLDING + 4 { (distance as u16) << 8 } else { u16::MAX };
                at += 1;
            }
            distances
        };
        // The cells that hold any lot in or beside those rows, and all the lots that they hold.
        let around = |more: usize| rows.start.saturating_sub(more)..(rows.end + more).min(SIDE);
        let (holding, kept) = (around(HOLDING as usize + 1), around(2 * HOLDING as usize + 1));
        let (first, mut held) = (kept.start * SIDE, Vec::with_capacity(kept.len() * SIDE + 1));
        held.extend(self.districts[first..kept.end * SIDE].iter().map(|district| UNHELD | u16::from(*district)));
        held.push(UNHELD);
        for cell in cells.places(MARGIN - HOLDING).filter(|(_, row)| holding.contains(&((row + MARGIN) as usize))) {
            let (sum, count) = cells
                .around(cell, HOLDING)
                .fold((IVec2::ZERO, 0), |(sum, count), step| (sum + IVec2::from(step), count + 1));
            let heart = (sum * 2 + sum.signum() * count) / (2 * count) + IVec2::from(cell);
            let district = u16::from(self.districts[index(heart.into())]);
            for (south, distances) in (-HOLDING..).zip(DISTANCES) {
                let lots = held[index((cell.0 - HOLDING, cell.1 + south)) - first..]
                    .first_chunk_mut::<8>()
                    .expect("it is padded");
                *lots = std::array::from_fn(|east| lots[east].min(distances[east] | district));
            }
        }
        canals.0[rows.clone()].fill(0);
        for row in (around(1).start..rows.end.min(SIDE - 1)).filter(|row| self.bank.0[*row] | self.bank.0[row + 1] != 0)
        {
            let [here, east, south, beyond] = [0, 1, SIDE, SIDE + 1]
                .map(|step| held[row * SIDE + step - first..].first_chunk::<SIDE>().expect("it is padded"));
            let differs =
                |at: usize| ((here[at] ^ east[at] | here[at] ^ south[at] | here[at] ^ beyond[at]) as u8).min(1);
            let corners = packed(std::array::from_fn(differs)) & u128::MAX >> 1;
            for row in [row, row + 1].into_iter().filter(|row| rows.contains(row)) {
                canals.0[row] |= (corners | corners << 1) & self.bank.0[row];
            }
        }
    }

    /// The land that the survivors on the banks have raised.
    pub fn raised(&self, neighbourhood: &TileNeighbourhood, lasting: &Mask) -> Mask {
        if (*lasting & self.bank).is_empty() {
            return Mask::EMPTY;
        }
        let (mut land, mut steps) = (Mask::EMPTY, 0);
        for (age, lots) in REACH_BY_AGE.into_iter().rev() {
            land = land | if age == MATURE_AGE { *lasting } else { neighbourhood.aged(age) } & self.bank;
            // Squares and diamonds in turn make it about round.
            for _ in 0..lots {
                steps += 1;
                if steps % 2 == 0 { land.dilate::<true>() } else { land.dilate::<false>() }
            }
        }
        land & self.bank & !self.canals(lasting) & (*lasting | !neighbourhood.stirred(CALM_GENERATIONS))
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
            let mut place =
                |corner: i64| corner as f64 + (4.0 * 0.1.lerp(0.9, f64::from(dice.roll())) * side as f64).round() / 4.0;
            (DVec2::new(place(x * side - left), place(y * side - top)), (x.rem_euclid(8) * 8 + y.rem_euclid(8)) as u8)
        })
        .collect();
    // The square of the distance, with the district in its lowest byte. They are small enough for floats to be exact.
    let mut nearest = vec![f32::MAX; SIDE * SIDE];
    for (heart, district) in hearts {
        let span = |middle: f64| {
            let end = |end: f64| (end.max(0.0) as usize).min(SIDE);
            end(middle - 1.3 * side as f64)..end(middle + 1.3 * side as f64)
        };
        let squared = |middle: f64, lot: usize| (4.0 * (middle - lot as f64)).powi(2) as f32 * 256.0;
        let across: Vec<f32> = span(heart.x).map(|column| squared(heart.x, column) + f32::from(district)).collect();
        for row in span(heart.y) {
            let down = squared(heart.y, row);
            for (nearest, across) in nearest[row * SIDE..][span(heart.x)].iter_mut().zip(&across) {
                *nearest = if across + down < *nearest { across + down } else { *nearest };
            }
        }
    }
    nearest.into_iter().map(|nearest| nearest as u32 as u8).collect()
}
