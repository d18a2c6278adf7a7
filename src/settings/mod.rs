//! Every option, declared once, and the scenes that hold sets of them.

mod options;
mod scene;
#[cfg(test)]
mod tests;
mod timing;
mod values;

pub(crate) use options::{Group, OPTIONS, OptionInfo, Settings};
pub(crate) use scene::{SCENES, Scene, builtin_scene};
pub(crate) use timing::Film;
pub(crate) use values::{Choice, Effect, GroundKind, Quality, Speed, Terrain};
