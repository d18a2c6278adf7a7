//! The passes that make a picture. A new one is a file here, its shader, and a line in `order.rs`.

mod bloom;
pub(super) mod context;
mod matte;
pub(super) mod order;
mod reflection;
pub(super) mod scene;
mod shadows;
mod ssao;
mod tone_map;
