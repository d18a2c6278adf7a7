//! The land that lasting cells raise out of the lagoon.

use super::{
    MATURE_AGE, Rank, Solid, bridges,
    canals::Canals,
    gardens, harbour,
    mask::{MARGIN, Mask, SIDE, SIDES},
    outline::Outline,
    quays,
    survey::Survey,
};
use crate::{city::Snapshot, life::TileKey};

/// Buildings stand at height 0 on any flat ground, so the lagoon lies below that.
pub(crate) const WATER_LEVEL: f32 = -0.2;

/// A cell starts to weigh on the land at the first age, and weighs in full from the second.
const WEIGHING_AGES: (u64, u64) = (4, 256);

/// A Gaussian with a sigma of 2.2 lots, in 256ths. Whole numbers sum alike from whichever tile they are seen.
const SPREAD: [u32; 13] = [1, 4, 9, 18, 31, 42, 46, 42, 31, 18, 9, 4, 1];
const FULL_WEIGHT: u32 = 64;

/// Land is where the spread weight passes this share of a full one.
const THRESHOLD: f32 = 0.025;

/// Land gives way to water where cells have come and gone within so many generations.
const CALM_GENERATIONS: u64 = 12;

/// What the parts of the lagoon are laid out from.
pub(super) struct Chart<'a> {
    pub survey: Survey<'a>,
    pub land: Mask,
    pub mature: Mask,
    /// Lots with no building, on which at most a blinker has stirred of late.
    pub calm: Mask,
    pub town: Mask,
    pub canals: Canals,
}

impl<'a> Chart<'a> {
    pub fn new(city: &'a Snapshot, key: TileKey) -> Self {
        let survey = Survey::new(city, key);
        let (alive, mature, stirred) = (survey.alive(), survey.aged(MATURE_AGE), survey.stirred(CALM_GENERATIONS));
        let raised = (weighed_down(&survey) & (alive | !stirred)).without_slivers() | mature.grown(1);
        let waterways = survey.waterways(MARGIN);
        let (raised, mature) = (raised & !waterways, mature & !waterways);
        // Water one lot wide would only look like a crack.
        let land = !(!raised).without_slivers();
        let land = land | SIDES.into_iter().fold(!Mask::EMPTY, |hole, side| hole & land.beside(side));
        let land = land.without_slivers();
        let town = survey.town();
        let canals = Canals::new(&survey, &town);
        // Wherever its banks are not built on, a canal opens into a basin.
        let land = land & !(canals.banks() & !mature);
        Self { land, mature, calm: !(stirred | alive | survey.blinking()), town, canals, survey }
    }
}

fn weighed_down(survey: &Survey) -> Mask {
    let (reach, (first, full)) = (SPREAD.len() / 2, WEIGHING_AGES);
    let mut sums = vec![[0u32; SIDE + SPREAD.len()]; SIDE + SPREAD.len()];
    let old = survey.aged(full);
    for place in survey.aged(first + 1).places(MARGIN) {
        let weight = if old.has(place) {
            FULL_WEIGHT
        } else {
            let age = survey.city.generation() - survey.lot(place).changed.unwrap_or_default();
            ((age as f32 / first as f32).log2() / (full as f32 / first as f32).log2() * FULL_WEIGHT as f32) as u32
        };
        for (sums, down) in sums[(place.1 + MARGIN) as usize..].iter_mut().zip(SPREAD) {
            for (sum, across) in sums[(place.0 + MARGIN) as usize..].iter_mut().zip(SPREAD) {
                *sum += weight * down * across;
            }
        }
    }
    let least = (THRESHOLD * (FULL_WEIGHT << 16) as f32) as u32;
    Mask(std::array::from_fn(|row| {
        sums[row + reach][reach..reach + SIDE].iter().rev().fold(0, |bits, sum| bits << 1 | u128::from(*sum > least))
    }))
}

/// The solids of a tile's islands and of all that goes with them. Some that are finer than `finest` are spared.
pub(crate) fn islands(city: &Snapshot, key: TileKey, finest: Rank, has_trees: bool) -> Vec<Solid> {
    let chart = Chart::new(city, key);
    let mut solids = Vec::new();
    let shore = Outline::new(&chart.land, 0.5, |place| chart.canals.cross(place));
    quays::build(&chart, &shore, &mut solids);
    chart.canals.build(&chart, &mut solids);
    let bridged = bridges::build(&chart, &mut solids);
    gardens::plant(&chart, &bridged, finest, has_trees, &mut solids);
    if finest > Rank::Mass {
        harbour::furnish(&chart, &shore, &bridged, &mut solids);
    }
    solids.sort_by_key(|solid| [solid.lot[1], solid.lot[0]]);
    solids
}
