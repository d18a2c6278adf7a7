//! The CPU's side of a frame: what is in sight, as instances and pages of ground that are ready to upload.
//!
//! It is all a cache, so nothing that it keeps changes a picture. It knows nothing of wgpu, and works on the next
//! transition while this one plays.

mod cache;
mod frame;
mod ground;
mod jobs;
mod lens;
mod reach;
mod revisions;
mod solids;
#[cfg(test)]
mod tests;
mod versioned;

pub(crate) use cache::SceneCache;
pub(crate) use frame::{Detail, Frame, Look, SMOOTH_SAMPLES};
#[cfg(test)]
pub(crate) use ground::quadtree::cover;
pub(crate) use ground::{
    layout::{AtlasLayout, BED_RANGE, COUNTRY_LAYER, LIFE_LAYER, PAGE_SIDE, RELIEF_LAYER, SURF_RANGE, imprint_layer},
    pages::{PageUpload, Patch},
};
pub(crate) use jobs::Runner;
pub(crate) use lens::{Aabb, Frustum, Lens, Region, Sight};
pub(crate) use reach::{Reach, Viewer};
pub(crate) use revisions::Tempo;
pub(crate) use solids::{
    chunks::VisibleChunk,
    instance::Instance,
    morphs::Animator,
    packing::{Pack, Run, Shading, Sides},
    selection::highest_roof,
};
