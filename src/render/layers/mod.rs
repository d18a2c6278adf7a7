//! The things that are drawn. A new one is a file here, its shader, and a line in `list.rs`.

pub(super) mod ground;
mod horizon;
pub(super) mod list;
mod marks;
mod precipitation;
mod sky;
mod solids;
