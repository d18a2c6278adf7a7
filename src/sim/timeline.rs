//! A city with its shot and its undo. Undo and redo only change the journal, and then seek.

use super::{
    checkpoints::BUDGET,
    seek::Seek,
    shot::{KeyframeEdit, Shot},
    simulation::Simulation,
};
use crate::{
    journal::{Edit, Entry, Refusal, Stroke},
    life::Rect,
};

/// One step of undo. It holds the other state of what it changed, so undoing and redoing it are the same swap.
enum UndoStep {
    /// A stroke, with its number while more may be added to it.
    Stroke(Stroke, Option<u64>),
    Shot {
        edit: KeyframeEdit,
        other: Shot,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Undo,
    Redo,
}

/// What was undone or redone.
pub(super) enum Swapped {
    /// With where the selection goes, if the stroke moved that.
    Stroke(Option<Rect>),
    Keyframes,
}

pub(super) struct Timeline {
    pub city: Simulation,
    pub shot: Shot,
    done: Vec<UndoStep>,
    undone: Vec<UndoStep>,
    seek: Option<Seek>,
    /// How many changes were done when the world last agreed with the journal.
    sound_depth: usize,
    /// Counts the changes to the journal. A rescued drawing starts with one.
    pub edit_count: u64,
}

impl Timeline {
    pub fn new(mut city: Simulation) -> Self {
        city.checkpoints.budget = BUDGET;
        city.keep_a_chart();
        if city.checkpoints.is_due(&city.world) {
            city.keep_checkpoint();
        }
        // A rescue copy with no story has its drawing in its cells.
        let is_drawn_on =
            city.setup.rescued_from.is_some() && (!city.journal().is_empty() || city.setup.keyframes.is_empty());
        Self {
            shot: Shot { start: city.setup.start_generation(), keyframes: city.setup.keyframes.clone() },
            edit_count: is_drawn_on.into(),
            done: city.setup.strokes.iter().map(|stroke| UndoStep::Stroke(stroke.clone(), None)).collect(),
            city,
            undone: Vec::new(),
            seek: None,
            sound_depth: 0,
        }
    }

    /// The generation that it opened on, or that of the first edit if that is earlier.
    pub fn beginning(&self) -> u64 {
        let first_edit = self.city.journal().entries().first().map_or(u64::MAX, |entry| entry.generation);
        self.city.setup.start_generation().min(first_edit)
    }

    /// The strokes that can be undone, oldest first.
    pub fn strokes(&self) -> impl Iterator<Item = &Stroke> {
        self.done.iter().filter_map(|change| if let UndoStep::Stroke(stroke, _) = change { Some(stroke) } else { None })
    }

    /// Whether there is anything to undo, and to redo.
    pub fn can_swap(&self) -> [bool; 2] {
        [!self.done.is_empty(), !self.undone.is_empty()]
    }

    /// Starts a seek, in place of any that is under way.
    pub fn seek(&mut self, target: u64) {
        let mut seek = Seek::new(&self.city, target);
        seek.is_backward |= self.seek.as_ref().is_some_and(|earlier| earlier.is_backward);
        self.seek = Some(seek);
    }

    pub fn target(&self) -> Option<u64> {
        self.seek.as_ref().map(|seek| seek.target)
    }

    pub fn progress(&self) -> f64 {
        self.seek.as_ref().map_or(1.0, |seek| seek.progress(&self.city))
    }

    /// Does one slice of the seek. After an error, call [`Self::stop`].
    pub fn work(&mut self) -> anyhow::Result<()> {
        if self.seek.as_mut().map(|seek| seek.work(&mut self.city)).transpose()? == Some(true) {
            self.seek = None;
        }
        Ok(())
    }

    /// Ends the seek where it is. An undo or a redo that has not yet reached the world is
    /// taken back, and it returns true.
    pub fn stop(&mut self) -> bool {
        let is_stale = self.city.position().is_none();
        while is_stale && self.done.len() != self.sound_depth {
            self.swap(if self.done.len() > self.sound_depth { Direction::Undo } else { Direction::Redo });
        }
        self.seek = None;
        self.city.revalidate();
        is_stale
    }

    /// Adds to the stroke `id`, or starts it. No seek may be under way. Returns whether later entries were set aside.
    pub fn edit(&mut self, id: u64, edit: &Edit) -> Result<bool, Refusal> {
        let goes_on = matches!(self.done.last(), Some(UndoStep::Stroke(_, Some(last))) if *last == id)
            && self.city.entries_ahead().is_empty();
        let before = (!goes_on).then(|| self.city.checkpoint());
        let Some(tail) = self.city.edit(edit)? else { return Ok(false) };
        let sets_aside = !tail.is_empty();
        if let Some(before) = before {
            self.done.push(UndoStep::Stroke(Stroke { kept: before.applied, tail }, Some(id)));
            self.city.checkpoints.keep(before);
        }
        self.undone.clear();
        self.edit_count += 1;
        Ok(sets_aside)
    }

    /// No seek may be under way.
    pub fn edit_shot(&mut self, edit: KeyframeEdit) {
        let edited = self.shot.edited(&edit);
        let other = std::mem::replace(&mut self.shot, edited);
        if other == self.shot {
            return;
        }
        let goes_on = matches!(self.done.last(), Some(UndoStep::Shot { edit: last, .. }) if edit.continues(last));
        if !goes_on || !self.undone.is_empty() {
            self.done.push(UndoStep::Shot { edit, other });
        }
        self.undone.clear();
    }

    /// An undo seeks to just before its stroke, and a redo to just after. None if there is nothing left.
    pub fn swap(&mut self, direction: Direction) -> Option<Swapped> {
        if self.city.position().is_some() {
            self.sound_depth = self.done.len();
        }
        let (from, to) = match direction {
            Direction::Undo => (&mut self.done, &mut self.undone),
            Direction::Redo => (&mut self.undone, &mut self.done),
        };
        let (kept, tail) = match to.push_mut(from.pop()?) {
            UndoStep::Stroke(Stroke { kept, tail }, _) => (*kept, tail),
            UndoStep::Shot { other, .. } => {
                std::mem::swap(other, &mut self.shot);
                return Some(Swapped::Keyframes);
            }
        };
        *tail = self.city.replace_entries(kept, tail);
        let entry = match direction {
            Direction::Undo => tail.entries().first(),
            Direction::Redo => self.city.journal().entries().last(),
        };
        let Entry { generation, edit } = entry.expect("a stroke has an entry");
        let selection = match (edit, direction) {
            (Edit::Paint(..) | Edit::Rule(_) | Edit::Newcomers(_), _) => None,
            (Edit::Rearrange(lots, _), Direction::Undo) => Some(*lots),
            (Edit::Rearrange(lots, how), Direction::Redo) => Some(how.destination(*lots, self.city.plan.grid.limits())),
        };
        (self.seek, self.edit_count) = (Some(Seek::new(&self.city, *generation)), self.edit_count + 1);
        Some(Swapped::Stroke(selection))
    }
}
