//! A session on a surface, for both shells: its device, its panel, and when to draw again.

mod display;
mod frames;
mod recovery;

pub(crate) use display::DrawTarget;
#[cfg(target_family = "wasm")]
pub(crate) use frames::Composed;
pub(crate) use frames::{Drawn, RETRY_SECONDS, Screen};
pub(crate) use recovery::Recovery;
