//! What people keep: saved cities and the recipes in pictures, and writing files safely.

mod city_file;
mod enclosures;
mod font;
mod handed;
mod identity;
mod opening;
mod output_file;
mod reading;
mod recipe;
mod source;
mod story;

pub(crate) use city_file::SavedCity;
#[cfg(test)]
pub(crate) use font::CAPTION_WORDS;
pub(crate) use font::read_font;
pub(crate) use handed::{HandedFile, RescueCopy};
pub(crate) use identity::{is_same_file, is_standard_input, still_holds};
pub(crate) use opening::{LoadedScene, MAX_SCENE_BYTES, Opened, Streams};
pub(crate) use output_file::{OutputFile, unused_name, write_atomically};
pub(crate) use reading::read_limited;
pub(crate) use recipe::{MAX_EMBEDDED_BYTES, Recipe, embedded_cells};
pub(crate) use source::{Content, Origin, Source};
pub(crate) use story::Story;
