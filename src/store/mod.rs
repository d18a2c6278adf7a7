//! What people keep: saved cities and the recipes in pictures, and writing files safely.

mod city_file;
mod enclosures;
mod font;
mod handed;
mod output_file;
mod recipe;
mod source;

pub(crate) use city_file::SavedCity;
pub(crate) use font::read_font;
pub(crate) use handed::HandedFile;
pub(crate) use output_file::{OutputFile, is_same_output, unused_name, write_atomically};
pub(crate) use recipe::{MAX_EMBEDDED_BYTES, Recipe, embedded_cells};
pub(crate) use source::{Content, LoadedScene, Opened, Origin, Source, Streams, read_limited};
