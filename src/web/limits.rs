//! What a browser's tab can bear, and how messages speak of it.

use crate::settings::OPTIONS;

/// A phone ends a tab that takes much more than twice this, and the picture and rewinding need room too.
pub(super) const USUAL_MEMORY: &str = "256M";

/// WebAssembly has 4 GiB in all, and a snapshot can be as large as the tiles.
pub(super) const MOST_MEMORY: u64 = 1 << 30;

/// The simulation gives way to input and frames after this many seconds, or after one slice.
pub(super) const TURN_SECONDS: f64 = 0.006;

/// The same for preparing the picture's next transition.
pub(super) const AHEAD_SECONDS: f64 = 0.002;

/// A picture takes about ten bytes for each while it is made.
pub(super) const MOST_PIXELS: u64 = 64_000_000;

/// Most servers refuse a request line of 8,192 bytes.
pub(super) const MAX_LINK_LENGTH: usize = 7500;

/// A message that was worded for the command line, for someone who has only a link.
pub(super) fn in_page_words(message: &str) -> String {
    let message = message.replace("raise that limit", "raise that limit in the link (max-memory=1G at most)");
    OPTIONS
        .iter()
        .fold(message, |message, option| message.replace(&format!(" --{}", option.name), &format!(" {}", option.name)))
}

pub(super) fn worded(error: anyhow::Error) -> String {
    in_page_words(&format!("{error:#}"))
}
