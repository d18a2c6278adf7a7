//! Words as shapes, for titles and for cities that spell something.

mod outline;
#[cfg(test)]
pub(crate) mod tests;
mod typeface;

pub(crate) use outline::Outline;
pub(crate) use typeface::{Typeface, Weight, check_font};
