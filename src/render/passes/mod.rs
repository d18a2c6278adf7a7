//! The passes that make a picture. `docs/contributing.md` lists what a new one takes.

mod bloom;
pub(super) mod context;
mod matte;
pub(super) mod order;
mod reflection;
pub(super) mod scene;
mod shadows;
mod ssao;
mod tone_map;
