//! What a pattern's file says in words, to keep when the file is written again.

use super::lines::{Line, after};

/// The formats that are written as well as read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PatternFormat {
    Rle,
    Plaintext,
    Macrocell,
}

/// Whole lines, each marked as its format marks a comment.
#[derive(Clone, Debug, Default)]
pub(crate) struct Comments {
    pub(super) above: String,
    /// RLE may go on in plain words once it has ended.
    pub(super) below: String,
}

impl Comments {
    /// Of RLE and macrocell. Prose becomes a comment, and lines that state where and when the old cells were are left out.
    pub(super) fn add_above(&mut self, line: Line) {
        let is_stale = ["#CXRLE", "#R ", "#P ", "#G ", "[M2]"].iter().any(|mark| after(line.text, mark).is_some());
        if !line.text.is_empty() && !is_stale {
            self.above.extend([if line.text.starts_with('#') { "" } else { "#C " }, line.text, "\n"]);
        }
    }

    pub(super) fn add_to_plaintext(&mut self, line: Line) {
        if !line.text.is_empty() {
            self.above.extend([if line.text.starts_with('!') { "" } else { "!" }, line.text, "\n"]);
        }
    }

    pub(super) fn add_below(&mut self, line: Line) {
        if !line.text.is_empty() || !self.below.is_empty() {
            self.below.extend([&" ".repeat(line.indent), line.text, "\n"]);
        }
    }
}
