//! The way back: checkpoints and a log of edits, from which any kept generation is replayed.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use crate::life::{Frozen, Lot, World};

/// Leaves a margin under 256 MB for what the allocator wastes. A browser's tab has less to spare.
const BUDGET: usize = if cfg!(target_pointer_width = "32") { 96_000_000 } else { 230_000_000 };

/// Checkpoints are spaced to reach this far back, as long as replaying between two stays quick.
pub(super) const REACH: u64 = 20_000;
const SPACING: std::ops::RangeInclusive<usize> = 64..=512;

/// At most this much of a checkpoint's table is for one record.
const INDEX_BYTES: usize = 48;

pub(super) type Edit = (i64, i64, Lot);

struct Checkpoint {
    cells: Frozen,
    /// What it does not share with the one before.
    bytes: usize,
}

impl Checkpoint {
    fn new(cells: Frozen, before: Option<&Frozen>) -> Self {
        let is_shared = |key, record| {
            before.and_then(|before| before.record(key)).is_some_and(|earlier| Arc::ptr_eq(earlier, record))
        };
        let bytes =
            cells.records().map(|(key, record)| INDEX_BYTES + if is_shared(key, record) { 0 } else { record.bytes() });
        Self { bytes: size_of::<Self>() + bytes.sum::<usize>(), cells }
    }
}

pub(super) struct History {
    /// Oldest first. Each holds its generation as it was on arrival, before any edit.
    checkpoints: VecDeque<Checkpoint>,
    edits: BTreeMap<u64, Vec<Edit>>,
    newest: u64,
    next_checkpoint: u64,
    bytes: usize,
    pub(super) budget: usize,
}

impl History {
    pub fn new(world: &mut World) -> Self {
        Self::with_edits(world, BTreeMap::new())
    }

    /// With edits to make as the world reaches their generations.
    pub fn with_edits(world: &mut World, edits: BTreeMap<u64, Vec<Edit>>) -> Self {
        let now = world.generation();
        let mut history = Self {
            checkpoints: VecDeque::new(),
            bytes: edit_bytes(&edits),
            edits,
            newest: now,
            next_checkpoint: now,
            budget: BUDGET,
        };
        history.arrive(world);
        history
    }

    /// The generations that can be gone to; none if the world is too large to keep.
    pub fn kept(&self) -> Option<(u64, u64)> {
        Some((self.checkpoints.front()?.cells.generation, self.newest))
    }

    pub fn newest(&self) -> u64 {
        self.newest
    }

    /// For a world that has run on unseen. A long gap could not be replayed in a moment, so what lies before it goes.
    pub fn catch_up(&mut self, world: &mut World) {
        if world.generation() - self.newest > REACH {
            *self = Self::with_edits(world, self.edits.split_off(&world.generation()));
        } else if world.generation() > self.newest {
            self.arrive(world);
        }
    }

    /// How far a world may run toward `target` before [`Self::arrive`] must see it.
    pub fn next_stop(&self, world: &World, target: u64) -> u64 {
        let now = world.generation();
        // Replaying a settled world takes no time, so it needs no checkpoints.
        let checkpoint = if world.is_settled() { u64::MAX } else { self.next_checkpoint.max(now + 1) };
        target.min(self.next_edit(now)).min(checkpoint)
    }

    pub fn next_edit(&self, now: u64) -> u64 {
        self.edits.range(now + 1..).next().map_or(u64::MAX, |(generation, _)| *generation)
    }

    /// Call after every advance. Replays the edits made at this generation, or takes a checkpoint.
    pub fn arrive(&mut self, world: &mut World) {
        let now = world.generation();
        self.newest = self.newest.max(now);
        if now >= self.next_checkpoint && (!world.is_settled() || self.checkpoints.is_empty()) {
            self.take_checkpoint(world);
        }
        if let Some(edits) = self.edits.get(&now) {
            world.set_lots(edits.iter().copied());
        }
    }

    fn take_checkpoint(&mut self, world: &mut World) {
        let size = world.bytes() as usize;
        self.next_checkpoint = world.generation()
            + (size.saturating_mul(REACH as usize) / self.budget).clamp(*SPACING.start(), *SPACING.end()) as u64;
        if size > self.budget / 3 {
            self.checkpoints.clear();
            self.edits = self.edits.split_off(&world.generation());
            self.bytes = edit_bytes(&self.edits);
            return;
        }
        let checkpoint = Checkpoint::new(world.freeze(), self.checkpoints.back().map(|last| &last.cells));
        self.bytes += checkpoint.bytes;
        self.checkpoints.push_back(checkpoint);
        self.trim();
    }

    fn trim(&mut self) {
        while self.bytes > self.budget
            && let Some(dropped) = self.checkpoints.pop_front()
        {
            self.bytes -= dropped.bytes;
            if let Some(next) = self.checkpoints.pop_front() {
                // It now answers for the records that the two shared.
                let whole = Checkpoint::new(next.cells, None);
                self.bytes = self.bytes - next.bytes + whole.bytes;
                self.checkpoints.push_front(whole);
            }
            let kept = self.edits.split_off(&self.kept().map_or(self.newest, |(oldest, _)| oldest));
            self.bytes -= edit_bytes(&std::mem::replace(&mut self.edits, kept));
        }
    }

    /// Makes an edit, which discards the future.
    pub fn edit(&mut self, world: &mut World, edits: &[Edit]) {
        let now = world.generation();
        world.set_lots(edits.iter().copied());
        self.newest = now;
        self.bytes -= edit_bytes(&self.edits.split_off(&(now + 1)));
        while let Some(dropped) = self.checkpoints.pop_back_if(|last| last.cells.generation > now) {
            self.bytes -= dropped.bytes;
            self.next_checkpoint = dropped.cells.generation;
        }
        if !self.checkpoints.is_empty() {
            self.edits.entry(now).or_default().extend(edits);
            self.bytes += size_of_val(edits);
            self.trim();
        }
    }

    /// Puts the world where running on will reach `target` soonest.
    pub fn approach(&mut self, world: &mut World, target: u64) {
        let Some(checkpoint) = self.checkpoints.iter().rev().find(|checkpoint| checkpoint.cells.generation <= target)
        else {
            return;
        };
        if !(checkpoint.cells.generation..=target).contains(&world.generation()) {
            world.restore(&checkpoint.cells);
            self.arrive(world);
        }
    }

    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

fn edit_bytes(edits: &BTreeMap<u64, Vec<Edit>>) -> usize {
    edits.values().map(|edits| size_of_val(edits.as_slice())).sum()
}
