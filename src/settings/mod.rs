//! Every option, declared once, and the scenes that hold sets of them.

mod keyframes;
mod memory;
mod options;
mod scene;
#[cfg(test)]
mod tests;
mod timing;
mod values;

pub(crate) use keyframes::Keyframes;
pub(crate) use options::{MAX_PRINT_SIZE, OPTIONS, OptionGroup, OptionInfo, Settings};
pub(crate) use scene::{SCENES, Scene, builtin_scene};
pub(crate) use timing::{Film, whole_and_part};
pub(crate) use values::{
    Background, Choice, Effect, Font, GroundKind, MAX_PICTURE_SIDE, ModelRegion, Quality, Speed, Terrain, TimeOfDay,
    generations, switch,
};
