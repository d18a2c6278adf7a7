//! A cache of a city's past. Whatever it lacks is replayed, so it only ever saves time.

use std::sync::Arc;

use crate::life::{World, WorldSnapshot};

/// Leaves a margin under 256 MB for what the allocator wastes. A browser's tab has less to spare.
pub(super) const BUDGET: usize = if cfg!(target_pointer_width = "32") { 96_000_000 } else { 230_000_000 };

/// Keeps the search for one to drop short.
const MOST_CHECKPOINTS: usize = 512;

/// Checkpoints are spaced so that the budget covers this many generations, while replay between two stays quick.
const REACH: usize = 20_000;
const SPACING: std::ops::RangeInclusive<usize> = 64..=512;

/// At most this much of a checkpoint's table is for one record.
const INDEX_BYTES: usize = 48;

/// A point in a city's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct JournalPosition {
    pub generation: u64,
    /// How many of the journal's entries have been made.
    pub applied: usize,
}

#[derive(Clone)]
pub(crate) struct Checkpoint {
    pub cells: Arc<WorldSnapshot>,
    pub applied: usize,
}

impl Checkpoint {
    pub(super) fn position(&self) -> JournalPosition {
        JournalPosition { generation: self.cells.generation, applied: self.applied }
    }

    /// The bytes that this checkpoint does not share with `other`.
    fn bytes_beside(&self, other: Option<&Self>) -> usize {
        let is_shared = |key, record| {
            other.and_then(|other| other.cells.record(key)).is_some_and(|theirs| Arc::ptr_eq(theirs, record))
        };
        let records = self.cells.records();
        records.map(|(key, record)| INDEX_BYTES + if is_shared(key, record) { 0 } else { record.bytes() }).sum()
    }
}

#[derive(Default)]
pub(super) struct Checkpoints {
    /// In order, each with the bytes that it does not share with the one before.
    kept: Vec<(Checkpoint, usize)>,
    /// In bytes. Zero for a city that only runs forward.
    pub budget: usize,
}

impl Checkpoints {
    /// The last checkpoint in this generation or earlier.
    pub fn latest(&self, generation: u64) -> Option<&Checkpoint> {
        let count = self.kept.partition_point(|(checkpoint, _)| checkpoint.cells.generation <= generation);
        self.kept[..count].last().map(|(checkpoint, _)| checkpoint)
    }

    /// Whether several checkpoints of this world would fit in the budget.
    pub fn can_afford(&self, world: &World) -> bool {
        world.bytes() < self.budget as u64 / 3
    }

    /// Whether a running world should leave a checkpoint here. Replaying a settled one takes no time.
    pub fn is_due(&self, world: &World) -> bool {
        self.can_afford(world) && {
            let spacing = (world.bytes() * REACH as u64 / self.budget as u64) as usize;
            let spacing = spacing.clamp(*SPACING.start(), *SPACING.end()) as u64;
            let now = world.generation();
            self.latest(now).is_none_or(|last| now - last.cells.generation >= spacing && !world.is_settled())
        }
    }

    /// Drops others to make room. It stays even if it is over the budget by itself, so that the last stroke on the
    /// largest grid is undone at once.
    pub fn keep(&mut self, checkpoint: Checkpoint) {
        let position = checkpoint.position();
        let Err(index) = self.kept.binary_search_by_key(&position, |(kept, _)| kept.position()) else { return };
        self.kept.insert(index, (checkpoint, 0));
        self.measure(index);
        self.measure(index + 1);
        while (self.kept.len() > MOST_CHECKPOINTS || self.bytes() > self.budget)
            && let Some(index) = self.least_missed(position)
        {
            self.kept.remove(index);
            self.measure(index);
        }
    }

    /// Drops the first checkpoint that fails `is_sound`, and all after it.
    pub fn truncate(&mut self, is_sound: impl Fn(JournalPosition) -> bool) {
        self.kept.truncate(self.kept.partition_point(|(checkpoint, _)| is_sound(checkpoint.position())));
    }

    pub fn bytes(&self) -> usize {
        self.kept.iter().map(|(_, bytes)| bytes).sum()
    }

    fn measure(&mut self, index: usize) {
        if let Some((checkpoint, _)) = self.kept.get(index) {
            self.kept[index].1 = checkpoint.bytes_beside(self.kept[..index].last().map(|(before, _)| before));
        }
    }

    /// The checkpoint that leaves the smallest gap for its distance from the `present`. So they thin out with distance,
    /// and no generation is ever far from one.
    fn least_missed(&self, present: JournalPosition) -> Option<usize> {
        let generation = |index: usize| self.kept[index.min(self.kept.len() - 1)].0.cells.generation;
        let loss = |index: usize| {
            let gap = index.checked_sub(1).map_or(u64::MAX, |before| generation(index + 1) - generation(before));
            gap as f64 / (generation(index).abs_diff(present.generation) as f64 + *SPACING.start() as f64)
        };
        let others = (0..self.kept.len()).filter(|index| self.kept[*index].0.position() != present);
        others.min_by(|one, other| loss(*one).total_cmp(&loss(*other)))
    }
}
