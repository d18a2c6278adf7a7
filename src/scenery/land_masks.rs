//! Which lots of the lagoon are land.

use std::sync::Arc;

use super::{
    MATURE_AGE, Settlement, TileNeighbourhood,
    convoys::{self, Convoy},
    fixed_lots::FixedLots,
    mask::{MARGIN, Mask, SIDE, SIDES, packed},
    recognition,
};

/// A cell starts to weigh on the land at the first age, and weighs in full from the second.
pub(super) const WEIGHING_AGES: (u64, u64) = (4, 256);

/// A Gaussian with a sigma of 2.2 lots, in 256ths. Whole numbers sum alike from whichever tile they are seen.
const SPREAD: [u16; 13] = [1, 4, 9, 18, 31, 42, 46, 42, 31, 18, 9, 4, 1];

const FULL_WEIGHT: u16 = 64;

/// Land is where the spread weight passes this share of a full one.
const THRESHOLD: f32 = 0.025;

/// Land gives way to water where cells have come and gone within so many generations.
const CALM_GENERATIONS: u64 = 12;

/// What the parts of the lagoon are laid out from.
pub(super) struct LandMasks {
    pub neighbourhood: TileNeighbourhood,
    pub land: Mask,
    pub mature: Mask,
    /// Lots with no building, on which at most a blinker has stirred of late.
    pub calm: Mask,
    pub town: Mask,
    pub fixed: Arc<FixedLots>,
}

impl LandMasks {
    pub fn new(neighbourhood: TileNeighbourhood, fixed: Arc<FixedLots>, has_convoys: bool) -> Self {
        let FixedLots { waterways, banks, .. } = &*fixed;
        let (mature, stirred) = (neighbourhood.aged(MATURE_AGE), neighbourhood.stirred(CALM_GENERATIONS));
        let alive = neighbourhood.mask(|record, clock| *record.alive(clock));
        // Huts raise no land, and islands leave the channels round the banks open.
        let broad = banks.raised(&neighbourhood, &mature);
        let (mature, shallows) = (mature & !banks.deep, !(banks.deep | banks.bank));
        let islands = weighed_down(&neighbourhood, &shallows) & (alive | !stirred) & !banks.bank.grown(4);
        let ships = if has_convoys { recognition::restless(&neighbourhood, convoys::REACH) } else { Vec::new() };
        let lanes = convoys::lanes(ships.into_iter().filter_map(Convoy::of));
        let raised = ((islands | broad) & !lanes).without_slivers() | mature.grown(1);
        let (raised, mature) = (raised & !*waterways, mature & !*waterways);
        // Water one lot wide would only look like a crack.
        let land = !(!raised).without_slivers();
        let land = land | SIDES.into_iter().fold(!Mask::EMPTY, |hole, side| hole & land.beside(side));
        let land = land.without_slivers();
        let town = if fixed.settlement == Settlement::Blocks { mature.grown(2) } else { neighbourhood.town() };
        Self {
            land,
            mature,
            calm: !(stirred | lanes | neighbourhood.mask(|record, _| record.in_use())),
            town,
            fixed,
            neighbourhood,
        }
    }
}

/// The land raised by the blurred weight of the cells on `lots`.
fn weighed_down(neighbourhood: &TileNeighbourhood, lots: &Mask) -> Mask {
    const TAPS: usize = SPREAD.len();
    let (first, full) = WEIGHING_AGES;
    let weighing = if lots.is_empty() { *lots } else { neighbourhood.aged(first + 1) & *lots };
    if weighing.is_empty() {
        return weighing;
    }
    let old = neighbourhood.aged(full);
    // Each row is spread sideways, and then the rows are summed. The sums stay whole and small enough for floats.
    let mut across = vec![[0u16; SIDE + TAPS]; SIDE];
    for place in weighing.places(MARGIN) {
        let weight = if old.has(place) {
            FULL_WEIGHT
        } else {
            let (_, age) = neighbourhood.birth_and_age(place);
            ((age as f32 / first as f32).log2() / (full as f32 / first as f32).log2() * f32::from(FULL_WEIGHT)) as u16
        };
        let sums = &mut across[(place.1 + MARGIN) as usize][(place.0 + MARGIN) as usize..][..TAPS];
        sums.iter_mut().zip(SPREAD).for_each(|(sum, share)| *sum += weight * share);
    }
    let least = THRESHOLD * f32::from(FULL_WEIGHT) * 65536.0;
    Mask(std::array::from_fn(|row| {
        if weighing.0[row.saturating_sub(TAPS / 2)..].iter().take(TAPS).all(|lots| *lots == 0) {
            return 0;
        }
        let mut sums = [0f32; SIDE];
        for (other, share) in (row as isize - TAPS as isize / 2..).zip(SPREAD) {
            if weighing.0.get(other as usize).is_some_and(|lots| *lots != 0) {
                let spread = &across[other as usize][TAPS / 2..][..SIDE];
                sums.iter_mut().zip(spread).for_each(|(sum, spread)| *sum += f32::from(*spread) * f32::from(share));
            }
        }
        packed(sums.map(|sum| u8::from(sum > least)))
    }))
}
