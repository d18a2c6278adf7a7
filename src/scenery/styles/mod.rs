//! The styles. Each is a folder that fills in a [`Style`], and its name in [`STYLES`].

mod aegean;
mod neon;
mod scheme;
pub(super) mod style;
pub(super) mod town;
mod venice;

pub(crate) use scheme::Scheme;

use self::style::Style;

/// The first is the default.
pub(crate) static STYLES: [&Style; 3] = [&venice::STYLE, &aegean::STYLE, &neon::STYLE];
