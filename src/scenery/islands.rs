//! The land that lasting cells raise out of the lagoon.

use std::sync::Arc;

use super::{
    AnimatedSolid, Design, Lod, Material, Motion, Settlement, Solid, Style, TileNeighbourhood,
    banks::FULL_REACH_AGE,
    bridges::Bridges,
    colour::PAVING,
    fixed_lots::FixedLots,
    gardens::Gardens,
    harbour::Harbour,
    land_masks::{LandMasks, WEIGHING_AGES},
    mask::{MARGIN, Mask},
    outline::{Outline, whole_runs},
    quays, sorted_by_counting,
    terraces::Terraces,
};
use crate::{
    city::Snapshot,
    life::{Plane, TileKey, count_lots},
};

/// What the islands of a tile, and all that goes with them, are made from.
pub(crate) struct Islands {
    pub(super) chart: LandMasks,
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

    /// Nothing finer than `finest` is built. `earlier` is a layout of the same tile, whose fixed parts are reused.
    pub fn new(neighbourhood: TileNeighbourhood, design: &Design, finest: Lod, earlier: Option<&Self>) -> Self {
        let fixed = earlier.map(|earlier| Arc::clone(&earlier.chart.fixed));
        let fixed = fixed.unwrap_or_else(|| FixedLots::new(&neighbourhood, design.settlement, MARGIN).into());
        let has_convoys = design.knows_objects(&neighbourhood.plan);
        let chart = LandMasks::new(neighbourhood, fixed, has_convoys);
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

    /// At least the lots whose solids are not the same in both, which have the same finest LOD.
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

    /// The solids on some lots, in reading order.
    pub fn solids(&self, lots: &Plane, has_trees: bool, has_boats: bool) -> Vec<AnimatedSolid> {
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
