//! From scenery to instances, a chunk at a time.

pub(super) mod chunk;
pub(super) mod chunks;
pub(super) mod instance;
pub(super) mod morphs;
pub(super) mod packing;
pub(super) mod selection;
