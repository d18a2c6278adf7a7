//! What a rescue copy holds beside its cells: how the city came to be so, and what is still to come.

use crate::{journal::Journal, settings::Keyframes};

pub(crate) struct Story {
    /// The starting cells, as a recipe embeds them; empty for a soup.
    pub origin: Vec<u8>,
    /// The generations from the origin to where the keyframes count from.
    pub skip: u64,
    pub keyframes: Keyframes,
    /// The entries that the saved cells have had, and the rest.
    pub past: Journal,
    pub ahead: Journal,
}
