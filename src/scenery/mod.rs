//! What stands where, as plain data: the solids of buildings, islands, bridges and trees.
//!
//! [`Buildings`], [`Islands`] and [`Woods`] each lay out one tile from a [`TileNeighbourhood`] of it and the tiles around it, so
//! that tiles join up. Each gives the solids on any of its lots, and tells on which lots two layouts differ.
//! Nothing here knows of a camera or of wgpu.

mod animated_solid;
mod architect;
mod assembly;
mod banks;
mod blocks;
mod bridges;
mod buildings;
mod colour;
mod contours;
mod convoys;
mod counting;
mod design;
mod dice;
mod figure;
mod fixed_lots;
mod floors;
mod gardens;
mod glazing;
pub(crate) mod ground_colours;
mod harbour;
mod horizon;
mod islands;
mod land_masks;
mod landmarks;
mod mask;
mod memory;
mod neighbourhood;
mod outline;
mod picking;
mod quays;
mod recognition;
mod ruins;
mod settlement;
mod site;
mod solid;
mod spreading;
mod streets;
mod styles;
mod surroundings;
mod terraces;
#[cfg(test)]
mod tests;
mod town_plan;
mod vessels;
mod woods;
mod young;

pub(crate) use animated_solid::{AnimatedSolid, Animation, Growing};
pub(crate) use banks::ISLAND_REACH;
pub(crate) use buildings::Buildings;
pub(crate) use colour::{Colour, Paint, STONE, TILED_AGE, hex};
pub(crate) use counting::sorted_by_counting;
pub(crate) use design::{Architecture, Design};
pub(crate) use figure::{Corner, Figure};
pub(crate) use glazing::Glazing;
pub(crate) use horizon::{Horizon, SECTOR_COLUMNS, SECTORS};
pub(crate) use islands::Islands;
pub(crate) use memory::{MEMORY, STIR_FADES_IN, Wilds};
pub(crate) use neighbourhood::{MATURE_AGE, TileNeighbourhood};
pub(crate) use picking::{Picker, hulls};
pub(crate) use settlement::{OVERHANG, Settlement, TALLEST, envelope};
pub(crate) use solid::{Lod, Material, Motion, Pose, SMOKE_DRIFT, Shape, Solid, WATER_LEVEL};
pub(crate) use streets::{BLOCK, block_around, is_avenue};
pub(crate) use styles::{
    STYLES, Scheme,
    style::{Style, TOWER_HEIGHT},
};
pub(crate) use surroundings::{Surroundings, on_tile};
pub(crate) use town_plan::{LandUse, land_use};
pub(crate) use woods::Woods;

/// What empty lots look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    Lagoon,
    Fields,
    Plain,
}
