//! Words as shapes, for titles and for cities that spell something.

mod dropouts;
mod outline;
mod sfnt;
mod subset;
#[cfg(test)]
pub(crate) mod tests;
mod typeface;

pub(crate) use dropouts::lost_strokes;
pub(crate) use outline::GlyphOutline;
pub(crate) use subset::subset;
pub(crate) use typeface::{Typeface, Weight, check_font};
