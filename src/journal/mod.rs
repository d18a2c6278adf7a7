//! Changes made by hand. The city at any generation is its origin, replayed with the journal up to there.

mod edit;
mod entries;
mod packing;
mod rearrangement;
#[cfg(test)]
mod tests;

pub(crate) use edit::{Brush, Edit, Refusal};
pub(crate) use entries::{Entry, Journal, Stroke};
pub(crate) use packing::{from_letters, letters};
pub(crate) use rearrangement::Rearrangement;
