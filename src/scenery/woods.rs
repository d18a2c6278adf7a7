//! The trees of dry ground: woods where nothing has been built, gardens where the town greens over, and a lagoon's reefs.

use std::sync::Arc;

use glam::{DVec2, FloatExt, Vec2};

use super::{
    AnimatedSolid, Ground, Lod, MEMORY, Style, TileNeighbourhood, WATER_LEVEL, Wilds,
    dice::{Dice, Purpose},
    gardens,
    solid::Builder,
};
use crate::{
    city::Snapshot,
    life::{HORIZON, Plane, TileKey},
};

const GARDEN_ODDS: f32 = 0.2;
const WOODS_ODDS: f32 = 0.5;
const REEF_ODDS: f32 = 0.3;
const LONE_ODDS: f32 = 0.008;

/// Wild trees come back to a lot over this many generations after its last building.
const RETURN: (f32, f32) = (2400.0, 3600.0);

/// Where a tree stands, or would if the lot were left alone.
struct TreeSite {
    column: u8,
    row: u8,
    is_wild: bool,
    floor: f32,
    dice: Dice,
}

/// A tree takes this many steps to grow to a garden tree's full size.
const SIZE_STEPS: f32 = 24.0;

/// What the trees of a tile are made from.
pub(crate) struct Woods {
    neighbourhood: TileNeighbourhood,
    /// In reading order. They never change, and are slow to find.
    sites: Arc<[TreeSite]>,
    /// For each site, in steps; 0 if the tile's history lets no tree stand there.
    sizes: Vec<u8>,
    is_on_reefs: bool,
}

impl Woods {
    pub fn neighbourhood(city: &Snapshot, key: TileKey) -> TileNeighbourhood {
        TileNeighbourhood::new(city, key, 0, HORIZON + 1)
    }

    /// `earlier` is a layout of the same tile, whose fixed parts are reused.
    pub fn new(neighbourhood: TileNeighbourhood, ground: Ground, earlier: Option<&Self>) -> Self {
        let is_on_reefs = ground == Ground::Lagoon;
        let find = if is_on_reefs { Self::sites_on_reefs } else { Self::sites };
        let sites = earlier.map_or_else(|| find(&neighbourhood), |earlier| Arc::clone(&earlier.sites));
        Self { sizes: Self::sizes(&neighbourhood, &sites), sites, neighbourhood, is_on_reefs }
    }

    fn sites_on_reefs(TileNeighbourhood { plan, square, .. }: &TileNeighbourhood) -> Arc<[TreeSite]> {
        let site = |(column, row): (u8, u8)| {
            let (x, y) = (square.x + i64::from(column), square.y + i64::from(row));
            let (mut dice, point) =
                (Dice::new(plan.seed, Purpose::Woods, (x, y)), DVec2::new(x as f64, y as f64) + 0.5);
            let is_wooded = dice.chance(REEF_ODDS)
                && plan.geography.is_near_reef(point, 5.0)
                && plan.geography.sampler().bed(point, false, 1.0).woods > 0.0;
            is_wooded.then_some(TreeSite { column, row, is_wild: true, floor: WATER_LEVEL, dice })
        };
        (0..64).flat_map(|row| (0..64).map(move |column| (column, row))).filter_map(site).collect()
    }

    fn sites(TileNeighbourhood { plan, square, .. }: &TileNeighbourhood) -> Arc<[TreeSite]> {
        let (wilds, land) = (Wilds::new(plan.seed), &plan.land);
        let site = |(column, row): (u8, u8)| {
            let (x, y) = (square.x + i64::from(column), square.y + i64::from(row));
            let mut dice = Dice::new(plan.seed, Purpose::Woods, (x, y));
            let luck = Some(dice.roll()).filter(|luck| *luck < WOODS_ODDS)?;
            let floor = land.height(x, y);
            let rise = (land.height(x + 1, y) - floor).hypot(land.height(x, y + 1) - floor);
            let steepness = rise / land.max_rise().max(0.01);
            let is_wild = steepness > 1.0 || luck < (WOODS_ODDS * wilds.woods(x, y) as f32).max(LONE_ODDS);
            let is_garden = luck < GARDEN_ODDS && plan.grid.contains(x, y);
            // Beach and rock, as `shaders/terrain.wgsl` paints them.
            let is_barren = !land.is_flat() && (floor < 0.2 || steepness + 2.2 * floor / land.top() > 2.1);
            (!is_barren && (is_wild || is_garden)).then_some(TreeSite {
                column,
                row,
                is_wild,
                floor: floor as f32,
                dice,
            })
        };
        let lots = (0..64).flat_map(|row| (0..64).map(move |column| (column, row)));
        lots.filter_map(site).collect()
    }

    fn sizes(neighbourhood: &TileNeighbourhood, sites: &[TreeSite]) -> Vec<u8> {
        let vacant: [[u16; 64]; 64] = match neighbourhood.own().map(|(record, clock)| record.vacancies(clock)) {
            Some(vacancies) => std::array::from_fn(|row| vacancies.in_row(row)),
            None => [[HORIZON as u16 + 1; 64]; 64],
        };
        let memory = &*MEMORY;
        let size = |site: &TreeSite| {
            let (column, row) = (usize::from(site.column), usize::from(site.row));
            let here = vacant[row][column];
            // A garden has town on every side, which keeps trees off the roads that gliders leave.
            let beside = |at: usize| [at.checked_sub(3).unwrap_or(at + 4), if at < 61 { at + 3 } else { at - 4 }];
            let around =
                beside(column).map(|x| vacant[row][x]).into_iter().chain(beside(row).map(|y| vacant[y][column]));
            let is_garden = around.max().is_some_and(|longest| u64::from(longest) <= HORIZON);
            let pace = memory.paces(neighbourhood.square.x, neighbourhood.square.y + row as i64)[column];
            let garden = if is_garden { f32::from(memory.look(here, pace).tree) / 255.0 } else { 0.0 };
            let wild = if site.is_wild { 1.25 * f32::from(here).smoothstep(RETURN.0, RETURN.1) } else { 0.0 };
            (garden.max(wild) * SIZE_STEPS) as u8
        };
        sites.iter().map(size).collect()
    }

    pub fn is_made_from(&self, neighbourhood: &TileNeighbourhood) -> bool {
        self.neighbourhood == *neighbourhood
    }

    /// The lots whose trees are not the same in both.
    pub fn differences(&self, other: &Self) -> Plane {
        let mut lots = [0; 64];
        for (site, (own, others)) in self.sites.iter().zip(self.sizes.iter().zip(&other.sizes)) {
            lots[usize::from(site.row)] |= u64::from(own != others) << site.column;
        }
        lots
    }

    /// The solids on some lots, in reading order, but for those finer than `finest`.
    pub fn solids(&self, lots: &Plane, style: &Style, finest: Lod) -> Vec<AnimatedSolid> {
        let mut solids = Vec::new();
        for (site, size) in self.sites.iter().zip(&self.sizes) {
            if *size > 0 && lots[usize::from(site.row)] >> site.column & 1 == 1 {
                let (mut dice, stray) = (site.dice, if site.is_wild { 0.3 } else { 0.1 });
                let place = Vec2::new(dice.between(-stray..stray), dice.between(-stray..stray));
                let is_conifer = dice.chance(0.15 + site.floor / 12.0);
                let lot = (site.column.into(), site.row.into());
                let mut build = Builder { floor: site.floor - 0.05, ..Builder::new(&mut solids, lot) };
                match (self.is_on_reefs, f32::from(*size) / SIZE_STEPS) {
                    (true, size) => gardens::great_tree(&mut build, &mut dice, place, 2.4 * size, is_conifer),
                    (false, size) => gardens::tree(&mut build, &mut dice, place, size, is_conifer),
                }
            }
        }
        style.convert_surroundings(&mut solids);
        solids.into_iter().filter(|solid| solid.lod <= finest).map(AnimatedSolid::from).collect()
    }
}
