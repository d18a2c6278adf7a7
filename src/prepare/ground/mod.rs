//! The ground: patches of a quadtree, each with a page of texels.

pub(super) mod bed;
mod channel;
pub(super) mod history;
pub(super) mod layout;
pub(super) mod pages;
pub(super) mod quadtree;
pub(super) mod relief;
pub(super) mod sheet;
