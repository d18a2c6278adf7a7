//! The trees of dry ground: woods where nothing has been built, and gardens where the town greens over.

use glam::{FloatExt, Vec2};

use super::{
    MEMORY, Solid, Wilds,
    dice::{Dice, Purpose},
    gardens,
    solid::Builder,
};
use crate::{
    city::{Plan, Snapshot},
    life::{HORIZON, TileKey},
};

const GARDEN_ODDS: f32 = 0.2;
const WOODS_ODDS: f32 = 0.5;
const LONE_ODDS: f32 = 0.008;

/// Wild trees come back to a lot over this many generations after its last building.
const RETURN: (f32, f32) = (2400.0, 3600.0);

/// Where a tree stands, or would if the lot were left alone.
struct Site {
    column: u8,
    row: u8,
    is_wild: bool,
    floor: f32,
    dice: Dice,
}

/// The sites of one tile, which never change and are slow to find.
pub(crate) struct Woods {
    key: TileKey,
    sites: Vec<Site>,
}

impl Woods {
    pub fn new(plan: &Plan, key: TileKey) -> Self {
        let (square, wilds, land) = (plan.grid.tile_square(key), Wilds::new(plan.seed), &plan.land);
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
            (!is_barren && (is_wild || is_garden)).then_some(Site { column, row, is_wild, floor: floor as f32, dice })
        };
        let lots = (0..64).flat_map(|row| (0..64).map(move |column| (column, row)));
        Self { key, sites: lots.filter_map(site).collect() }
    }

    /// The trees that the tile's history lets stand, lot by lot in reading order.
    pub fn trees(&self, city: &Snapshot) -> Vec<Solid> {
        let square = city.cells.grid.tile_square(self.key);
        let vacant: [[u16; 64]; 64] = match city.cells.record(self.key) {
            Some(record) => std::array::from_fn(|row| record.vacant_for(row, city.generation())),
            None => [[HORIZON as u16 + 1; 64]; 64],
        };
        let mut solids = Vec::new();
        for site in &self.sites {
            let (column, row) = (usize::from(site.column), usize::from(site.row));
            let here = vacant[row][column];
            // A garden has town on every side, which keeps trees off the roads that gliders leave.
            let beside = |at: usize| [at.checked_sub(3).unwrap_or(at + 4), if at < 61 { at + 3 } else { at - 4 }];
            let around =
                beside(column).map(|x| vacant[row][x]).into_iter().chain(beside(row).map(|y| vacant[y][column]));
            let is_garden = around.max().is_some_and(|longest| u64::from(longest) <= HORIZON);
            let pace = MEMORY.paces(square.x, square.y + row as i64)[column];
            let garden = if is_garden { f32::from(MEMORY.look(here, pace).tree) / 255.0 } else { 0.0 };
            let size =
                garden.max(if site.is_wild { 1.25 * f32::from(here).smoothstep(RETURN.0, RETURN.1) } else { 0.0 });
            if size > 0.05 {
                let (mut dice, stray) = (site.dice, if site.is_wild { 0.3 } else { 0.1 });
                let place = Vec2::new(dice.between(-stray..stray), dice.between(-stray..stray));
                let is_conifer = dice.chance(0.15 + site.floor / 12.0);
                let mut build =
                    Builder { floor: site.floor - 0.05, ..Builder::new(&mut solids, (column as i32, row as i32)) };
                gardens::tree(&mut build, &mut dice, place, size, is_conifer);
            }
        }
        solids
    }
}
