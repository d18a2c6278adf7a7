//! Patterns: files, pictures and words to cells, and cells to files.

mod apgcode;
mod builtin;
mod cells;
mod comments;
mod detect;
mod dying;
mod ground;
mod ink;
mod life10;
mod lines;
mod macrocell;
mod mcell;
mod parsed;
mod picture;
mod plaintext;
mod rle;
mod rle_header;
mod skipped;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use apgcode::names_an_apgcode;
pub(crate) use builtin::{BUILTIN_PATTERNS, builtin};
pub(crate) use cells::{Cells, MAX_CELLS, MAX_COORDINATE};
pub(crate) use comments::{Comments, PatternFormat};
pub(crate) use macrocell::write_macrocell;
pub(crate) use parsed::{MAX_STATED_GENERATION, Pattern};
pub(crate) use plaintext::{MAX_PLAINTEXT_LOTS, write_plaintext};
pub(crate) use rle::{RleHeader, write_rle};
