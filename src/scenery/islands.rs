//! The land that lasting cells raise out of the lagoon.

use std::sync::Arc;

use super::{
    AnimatedSolid, Design, Lod, MATURE_AGE, Material, Motion, Settlement, Solid, Style, TileNeighbourhood,
    banks::FULL_REACH_AGE,
    bridges::Bridges,
    colour::PAVING,
    convoys::{self, Convoy},
    fixed_lots::FixedLots,
    gardens::Gardens,
    harbour::Harbour,
    mask::{MARGIN, Mask, SIDE, SIDES, packed},
    outline::{Outline, whole_runs},
    quays, recognition, sorted_by_counting,
    terraces::Terraces,
};
use crate::{
    city::Snapshot,
    life::{Plane, TileKey, count_lots},
};

/// Buildings stand at height 0 on any flat ground, so the lagoon lies below that.
pub(crate) const WATER_LEVEL: f32 = -0.2;

/// Islands and their bridges and boats reach this far from the cells that raise them.
pub(crate) const ISLAND_REACH: i64 = 14;

/// A cell starts to weigh on the land at the first age, and weighs in full from the second.
const WEIGHING_AGES: (u64, u64) = (4, 256);

/// A Gaussian with a sigma of 2.2 lots, in 256ths. Whole numbers sum alike from whichever tile they are seen.
const SPREAD: [u16; 13] = [1, 4, 9, 18, 31, 42, 46, 42, 31, 18, 9, 4, 1];
const FULL_WEIGHT: u16 = 64;

/// Land is where the spread weight passes this share of a full one.
const THRESHOLD: f32 = 0.025;

/// Land gives way to water where cells have come and gone within so many generations.
const CALM_GENERATIONS: u64 = 12;

/// What the parts of the lagoon are laid out from.
pub(super) struct Chart {
    pub neighbourhood: TileNeighbourhood,
    pub land: Mask,
    pub mature: Mask,
    /// Lots with no building, on which at most a blinker has stirred of late.
    pub calm: Mask,
    pub town: Mask,
    pub fixed: Arc<FixedLots>,
}

impl Chart {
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

/// By the cells on some `lots`.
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

/// What the islands of a tile, and all that goes with them, are made from.
pub(crate) struct Islands {
    pub(super) chart: Chart,
    bridges: Bridges,
    gardens: Gardens,
    terraces: Option<Terraces>,
    /// None if no details are wanted.
    harbour: Option<Harbour>,
    style: &'static Style,
    finest: Lod,
}

impl Islands {
    pub fn neighbourhood(city: &Snapshot, key: TileKey) -> TileNeighbourhood {
        TileNeighbourhood::new(city, key, MARGIN.into(), WEIGHING_AGES.1.max(FULL_REACH_AGE))
    }

    /// Nothing finer than `finest` will be built. `earlier` is of the same tile, and lends what never changes.
    pub fn new(neighbourhood: TileNeighbourhood, design: &Design, finest: Lod, earlier: Option<&Self>) -> Self {
        let fixed = earlier.map(|earlier| Arc::clone(&earlier.chart.fixed));
        let fixed = fixed.unwrap_or_else(|| FixedLots::new(&neighbourhood, design.settlement, MARGIN).into());
        let has_convoys = design.knows_objects(&neighbourhood.plan);
        let chart = Chart::new(neighbourhood, fixed, has_convoys);
        // A coast of many towns has too many bridges to find from afar, so nothing that shows from there depends on them.
        let plan = &chart.neighbourhood.plan;
        let lod = if design.settlement == Settlement::Banks && !plan.geography.has_one_town() {
            Lod::Detail
        } else {
            Lod::Mass
        };
        let bridges = if finest >= lod { Bridges::new(&chart, lod) } else { Bridges::NONE };
        let harbour = (finest >= Lod::Detail).then(|| Harbour::new(&chart, &bridges.taken));
        let approaches = if lod == Lod::Mass { &bridges.taken } else { &Mask::EMPTY };
        let gardens = Gardens::new(&chart, approaches, earlier.map(|earlier| &earlier.gardens));
        let terraces = design.hills(plan).map(|hills| Terraces::new(&chart, hills, &gardens.built_up));
        Self { gardens, terraces, harbour, bridges, chart, style: design.style, finest }
    }

    /// In the open sea nothing depends on the cells.
    pub fn is_made_from(&self, neighbourhood: &TileNeighbourhood) -> bool {
        self.chart.fixed.banks.is_open_sea || self.chart.neighbourhood == *neighbourhood
    }

    /// At least the lots whose pieces are not the same in both, which have the same finest LOD.
    pub fn differences(&self, other: &Self) -> Plane {
        let (own, others) = (&self.chart, &other.chart);
        let mut ground = own.land ^ others.land | own.town ^ others.town | self.gardens.differences(&other.gardens);
        if let Some((own, others)) = self.terraces.as_ref().zip(other.terraces.as_ref()) {
            ground = ground | own.differences(others);
        }
        let boats = self.harbour.as_ref().zip(other.harbour.as_ref()).map(|(own, others)| own.differences(others));
        let lots = ground.grown(1) | boats.unwrap_or(Mask::EMPTY) | self.bridges.differences(&other.bridges);
        whole_runs(&lots.tile())
    }

    /// The pieces on some lots, in reading order.
    pub fn pieces(&self, lots: &Plane, has_trees: bool, has_boats: bool) -> Vec<AnimatedSolid> {
        let (chart, wanted) = (&self.chart, Mask::of_tile(&whole_runs(lots)));
        let mut solids = Vec::with_capacity(count_lots(&(wanted & chart.land).tile()) as usize * 4);
        let shore = Outline::new(&chart.land, 0.5, &wanted);
        match &self.terraces {
            Some(terraces) => terraces.build(chart, &wanted, &mut solids),
            None => {
                shore.fill(Material::Paving, PAVING, 0.0, &mut solids);
                self.gardens.lay_lawns(chart, &wanted, self.finest, &mut solids);
            }
        }
        quays::build(chart, self.style, &shore, &mut solids);
        self.bridges.build(&mut solids);
        let first = solids.len();
        self.gardens.plant(chart, &wanted, self.finest, has_trees, &mut solids);
        self.terraces.iter().for_each(|terraces| terraces.lift(&mut solids[first..]));
        if let Some(harbour) = &self.harbour {
            harbour.furnish(
                &chart.neighbourhood,
                (&shore, self.style.shore_width),
                (&wanted, self.finest),
                &mut solids,
            );
        }
        self.style.convert_surroundings(&mut solids);
        let is_kept = |solid: &&Solid| {
            let is_wanted = lots[usize::from(solid.lot[1])] >> solid.lot[0] & 1 == 1;
            is_wanted && solid.lod <= self.finest && (has_boats || solid.motion == Motion::Still)
        };
        let mut kept: Vec<&Solid> = Vec::with_capacity(solids.len());
        kept.extend(solids.iter().filter(is_kept));
        let by_column = sorted_by_counting(&kept, 64, |solid| solid.lot[0].into());
        sorted_by_counting(&by_column, 64, |solid| solid.lot[1].into())
            .into_iter()
            .map(|solid| AnimatedSolid::from(*solid))
            .collect()
    }
}
