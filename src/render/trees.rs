//! Trees: woods where nothing has been built, and gardens where the town greens over.

use super::{
    memory::{MEMORY, Wilds},
    parts::{Part, unit_byte},
};
use crate::{
    city::{Plan, Snapshot, noise},
    life::{HORIZON, TileKey},
    view::smoothstep,
};

const GARDEN_CHANCE: f64 = 0.45;
const WOODS_CHANCE: f64 = 0.62;
const LONE_CHANCE: f64 = 0.008;

/// Where a tree stands, or would if the lot were left alone.
pub(super) struct Site {
    column: u8,
    row: u8,
    is_wild: bool,
    tree: Part,
}

/// Row by row.
pub(super) fn sites(plan: &Plan, key: TileKey) -> Vec<Site> {
    let (square, wilds, seed) = (plan.grid.tile_square(key), Wilds::new(plan.seed), noise::derive(plan.seed, 42));
    let lots = (0..64u8).flat_map(|row| (0..64u8).map(move |column| (column, row)));
    let site = |(column, row): (u8, u8)| {
        let (x, y) = (square.x + i64::from(column), square.y + i64::from(row));
        let [luck, east, south, turn_x, turn_y, size, shade, kind] =
            noise::hash(seed, x, y).to_le_bytes().map(|byte| f32::from(byte) / 255.0);
        let luck = f64::from(luck);
        if luck >= WOODS_CHANCE {
            return None;
        }
        let base = plan.land.height(x, y);
        let steepness = (plan.land.height(x + 1, y) - base).hypot(plan.land.height(x, y + 1) - base)
            / plan.land.max_rise().max(0.01);
        let is_wild = steepness > 1.0 || luck < (WOODS_CHANCE * wilds.woods(x, y)).max(LONE_CHANCE);
        let is_garden = luck < GARDEN_CHANCE && plan.grid.contains(x, y);
        // Beach and rock, as `shaders/ground.wgsl` paints them.
        let is_barren = !plan.land.is_flat() && (base < 0.2 || steepness + 2.2 * base / plan.land.top() > 2.1);
        if is_barren || !(is_wild || is_garden) {
            return None;
        }
        let is_conifer = is_wild && kind < 0.25 + base as f32 / 12.0;
        let (width, height) = if is_conifer {
            (0.62, 0.8)
        } else if is_wild {
            (0.74, 0.6)
        } else {
            (0.56, 0.52)
        };
        let scale = 0.75 + 0.5 * size;
        let green = if is_conifer { [0.16, 0.27, 0.17] } else { [0.2 + 0.15 * kind.powi(3), 0.32, 0.15] };
        let [red, green, blue] = green.map(|channel| unit_byte(channel * (0.85 + 0.35 * shade)));
        let stray = if is_wild { 0.6 } else { 0.2 };
        let tree = Part {
            lot: [x as i32, y as i32],
            base: base as f32,
            quirks: 0,
            sizes: [0.0, 0.0, width * scale, height * scale],
            footprint: [0.5 + (east - 0.5) * stray, 0.5 + (south - 0.5) * stray, turn_x, turn_y].map(unit_byte),
            levels: [0; 4],
            form: [if is_conifer { 20 } else { 255 }, 0, 0, 0],
            last_colour: [red, green, blue, 255],
            colour: [red, green, blue, 255],
        };
        Some(Site { column, row, is_wild, tree })
    };
    lots.filter_map(site).collect()
}

/// The trees that the tile's history lets stand.
pub(super) fn standing(city: &Snapshot, key: TileKey, sites: &[Site]) -> Vec<Part> {
    let Some(record) = city.cells.record(key) else {
        return sites.iter().filter(|site| site.is_wild).map(|site| site.tree).collect();
    };
    let square = city.cells.grid.tile_square(key);
    let vacant: [[u16; 64]; 64] = std::array::from_fn(|row| record.vacant_for(row, city.generation()));
    let grown = |site: &Site| {
        let (column, row) = (usize::from(site.column), usize::from(site.row));
        let here = vacant[row][column];
        // A garden has town on every side, which keeps trees off the roads that gliders leave.
        let beside = |at: usize| [at.checked_sub(3).unwrap_or(at + 4), if at < 61 { at + 3 } else { at - 4 }];
        let around = beside(column).map(|x| vacant[row][x]).into_iter().chain(beside(row).map(|y| vacant[y][column]));
        let is_garden = around.max().is_some_and(|longest| u64::from(longest) <= HORIZON);
        let pace = MEMORY.paces(square.x, square.y + row as i64)[column];
        let garden = if is_garden { 0.9 * f32::from(MEMORY.look(here, pace).tree) / 255.0 } else { 0.0 };
        garden.max(if site.is_wild { smoothstep(2400.0, 3600.0, here.into()) as f32 } else { 0.0 })
    };
    let scaled = |site: &Site| {
        Some(grown(site))
            .filter(|share| *share > 0.05)
            .map(|share| Part { sizes: site.tree.sizes.map(|size| size * share), ..site.tree })
    };
    sites.iter().filter_map(scaled).collect()
}
