//! The map: a square for each live cell, from straight above. It is painted on the CPU, so every adapter shows the same.

mod canvas;
mod glyphs;
pub(super) mod painter;
pub(super) mod texture;
