//! The list of edits.

use std::sync::Arc;

use super::edit::{Edit, Refusal};

/// That many take 64 MB, and every rescue copy writes them all.
pub(super) const MOST_LOTS: usize = 4_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub generation: u64,
    pub edit: Edit,
}

/// Entries in the order that they are made in, so their generations never fall. Clones share them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Journal(Arc<Vec<Entry>>);

/// How to undo a stroke: keep so many entries, and put this tail in place of the rest. The same then redoes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stroke {
    pub kept: usize,
    /// The entries that it set aside, or its own once it is undone.
    pub tail: Journal,
}

impl FromIterator<Entry> for Journal {
    fn from_iter<T: IntoIterator<Item = Entry>>(entries: T) -> Self {
        Self(Arc::new(entries.into_iter().collect()))
    }
}

impl Journal {
    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Fails if `edit` could not follow the first `count` entries.
    pub fn check_room(&self, count: usize, edit: &Edit) -> Result<(), Refusal> {
        let lots: usize = self.0[..count].iter().map(|entry| entry.edit.lot_count()).sum();
        if lots + edit.lot_count() > MOST_LOTS { Err(Refusal::JournalIsFull) } else { Ok(()) }
    }

    /// Puts `tail` in place of all but the first `count` entries, and returns those that it replaced.
    pub fn replace_tail(&mut self, count: usize, tail: &Self) -> Self {
        Arc::make_mut(&mut self.0).splice(count.., tail.entries().iter().cloned()).collect()
    }

    /// Whether these strokes could be undone, from the last to the first.
    pub fn can_undo(mut self, strokes: &[Stroke]) -> bool {
        strokes.iter().rev().all(|Stroke { kept, tail }| {
            let is_in_order =
                |first: &Entry| tail.entries().first().is_none_or(|next| first.generation <= next.generation);
            self.0.get(*kept).is_some_and(is_in_order) && !self.replace_tail(*kept, tail).is_empty()
        })
    }
}
