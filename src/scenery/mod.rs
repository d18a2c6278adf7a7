//! What stands where, as plain data: the solids of buildings, islands, bridges and trees.
//!
//! Each function gives one tile of one generation, and reads the tiles around it, so that tiles join up.
//! Nothing here knows of a camera or of wgpu.

mod bridges;
mod buildings;
mod canals;
mod colour;
mod dice;
mod gardens;
mod harbour;
mod islands;
mod mask;
mod memory;
mod outline;
mod quays;
mod site;
mod solid;
mod streets;
mod styles;
mod survey;
#[cfg(test)]
mod tests;
mod woods;
mod young;

pub(crate) use buildings::{Architecture, Design, buildings};
pub(crate) use colour::{Colour, Paint, hex};
pub(crate) use islands::{WATER_LEVEL, islands};
pub(crate) use memory::{MEMORY, Wilds};
pub(crate) use solid::{Material, Motion, Pose, Rank, Shape, Solid};
pub(crate) use streets::block_around;
pub(crate) use survey::MATURE_AGE;
pub(crate) use woods::Woods;

/// What empty lots look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    Lagoon,
    Fields,
    Plain,
}
