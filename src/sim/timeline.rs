//! A simulation that can be drawn on, undone and rewound.

use std::collections::BTreeMap;

use super::{
    drawing::{Brush, Dab, Drawing, Pass},
    history::{Edit, History},
    rearrangement::Rearrangement,
    simulation::Simulation,
};
use crate::life::{Frozen, Lot, PastLimit, Rect};

/// Older strokes can no longer be undone.
const MAX_STROKES: usize = 200;

const MOST_BEGINNING_BYTES: u64 = 20_000_000;
const MOST_REPLAYED_EDITS: usize = 250_000;

/// The city as it opened, and every edit since, by generation.
struct Beginning {
    cells: Frozen,
    edits: BTreeMap<u64, Vec<Edit>>,
}

/// Where the selection goes when a stroke is undone or redone, if that stroke moved it.
pub(super) type Reselection = Option<Rect>;

struct Stroke {
    id: u64,
    passes: Vec<Pass>,
    /// The selection before and after it, if it was a rearrangement.
    selections: Option<[Rect; 2]>,
    /// The generation of its first change.
    began: u64,
    /// How many dabs the drawing had before it.
    earlier_dabs: usize,
    /// What it changed, in order: the generation and the lot as it was.
    replaced: Vec<(u64, Edit)>,
}

pub(super) struct Timeline {
    pub city: Simulation,
    pub history: History,
    /// None if the city or the drawing is too large.
    beginning: Option<Beginning>,
    done: Vec<Stroke>,
    undone: Vec<Stroke>,
    /// All that has been drawn since the first generation; none once a list of dabs can't tell it.
    drawing: Option<Drawing>,
    /// Counts the changes made by hand. A rescued drawing starts with one.
    pub edit_count: u64,
    /// The generation of the last.
    edited_at: u64,
}

impl Timeline {
    pub fn new(mut city: Simulation) -> Self {
        let edit_count = city.setup.rescue_file().is_some().into();
        Self {
            history: History::new(&mut city.world),
            beginning: (city.world.bytes() <= MOST_BEGINNING_BYTES)
                .then(|| Beginning { cells: city.world.freeze(), edits: BTreeMap::new() }),
            drawing: Some(city.setup.drawing.clone().up_to(city.world.generation())),
            city,
            done: Vec::new(),
            undone: Vec::new(),
            edit_count,
            edited_at: 0,
        }
    }

    pub fn generation(&self) -> u64 {
        self.city.world.generation()
    }

    /// What has been drawn up to this generation.
    pub fn drawing(&self) -> Option<Drawing> {
        self.drawing.clone().map(|drawing| drawing.up_to(self.generation()))
    }

    pub fn is_before_last_edit(&self) -> bool {
        self.generation() < self.edited_at
    }

    /// Runs toward `target` for a moment.
    pub fn advance_toward(&mut self, target: u64) -> Result<(), PastLimit> {
        let (before, stop) = (self.generation(), self.history.next_stop(&self.city.world, target));
        let outcome = self.city.world.advance_toward(stop);
        if self.generation() != before {
            self.history.arrive(&mut self.city.world);
        }
        outcome
    }

    /// Gets as near as it can at once to the kept generation that is nearest to `target`, and returns that.
    pub fn set_out_for(&mut self, target: u64) -> u64 {
        let Some((oldest, newest)) = self.history.kept() else { return self.generation() };
        let target = target.clamp(oldest, newest);
        self.history.approach(&mut self.city.world, target);
        target
    }

    pub fn can_replay(&self) -> bool {
        self.beginning.is_some()
    }

    /// Running on from there makes every edit again. Returns whether it could, and `target` is not before it.
    pub fn return_to_the_beginning(&mut self, target: u64) -> bool {
        let Some(Beginning { cells, edits }) = self.beginning.as_ref().filter(|start| start.cells.generation <= target)
        else {
            return false;
        };
        if self.history.kept().is_some_and(|(oldest, _)| oldest == cells.generation) {
            self.history.approach(&mut self.city.world, cells.generation);
        } else {
            self.city.world.restore(cells);
            self.history = History::with_edits(&mut self.city.world, edits.clone());
            // Undo can only go to a generation that is kept.
            self.done.retain(|stroke| stroke.began <= cells.generation);
        }
        true
    }

    /// Goes all the way to the kept generation that is nearest to `target`.
    pub fn seek(&mut self, target: u64) -> Result<(), PastLimit> {
        let target = self.set_out_for(target);
        while self.generation() < target {
            self.advance_toward(target)?;
        }
        Ok(())
    }

    /// Adds lots to the stroke `id`, or starts it.
    pub fn draw(&mut self, id: u64, brush: Brush, places: Vec<(i64, i64)>) {
        if self.apply(id, brush, places) {
            self.undone.clear();
        }
    }

    pub fn rearrange(&mut self, id: u64, lots: Rect, how: Rearrangement) -> Result<(), String> {
        let passes = how.passes(&self.city.snapshot(), lots)?;
        if self.apply_all(id, passes, Some([lots, how.destination(lots, self.city.plan.grid.bounds())])) {
            self.undone.clear();
        }
        Ok(())
    }

    fn apply_all(&mut self, id: u64, passes: Vec<Pass>, selections: Option<[Rect; 2]>) -> bool {
        let changes = passes
            .into_iter()
            .map(|(brush, places)| self.apply(id, brush, places))
            .filter(|has_changed| *has_changed)
            .count();
        self.done
            .last_mut()
            .filter(|stroke| stroke.id == id)
            .into_iter()
            .for_each(|stroke| stroke.selections = selections);
        changes > 0
    }

    /// Returns whether anything changed.
    fn apply(&mut self, id: u64, brush: Brush, places: Vec<(i64, i64)>) -> bool {
        let now = self.generation();
        let changes = brush.changes(&self.city.plan, &mut self.city.world, places.iter().copied());
        if changes.is_empty() {
            return false;
        }
        let (replaced, edits): (Vec<_>, Vec<_>) =
            changes.iter().map(|&((x, y), old, new)| ((now, (x, y, old)), (x, y, new))).unzip();
        self.edit(&edits);
        let earlier = self.drawing.take().map(|drawing| drawing.up_to(now));
        let earlier_dabs = earlier.as_ref().map_or(0, |drawing| drawing.dabs().len());
        let dabs = changes.iter().map(|&(place, ..)| Dab { generation: now, brush, place });
        self.drawing = earlier.and_then(|drawing| drawing.with(dabs));
        self.done.retain(|stroke| stroke.began <= now);
        match self.done.last_mut().filter(|stroke| stroke.id == id) {
            Some(stroke) => {
                stroke.passes.push((brush, places));
                stroke.replaced.extend(replaced);
            }
            None => self.done.push(Stroke {
                id,
                passes: vec![(brush, places)],
                selections: None,
                began: now,
                earlier_dabs,
                replaced,
            }),
        }
        self.done.drain(..self.done.len().saturating_sub(MAX_STROKES));
        true
    }

    fn edit(&mut self, edits: &[Edit]) {
        self.history.edit(&mut self.city.world, edits);
        let now = self.generation();
        self.beginning.take_if(|beginning| {
            beginning.edits.split_off(&(now + 1));
            beginning.edits.entry(now).or_default().extend(edits);
            beginning.edits.values().map(Vec::len).sum::<usize>() > MOST_REPLAYED_EDITS
        });
        (self.edit_count, self.edited_at) = (self.edit_count + 1, self.generation());
    }

    /// The generation that [`Self::undo`] would go back to, if it is kept.
    pub fn undo_generation(&self) -> Option<u64> {
        let (oldest, _) = self.history.kept()?;
        Some(self.done.last()?.began).filter(|began| oldest <= *began)
    }

    /// Goes back to just before the last stroke. Where that is no longer kept, the stroke's lots
    /// are put back as they were, in the present. None if there was no stroke.
    pub fn undo(&mut self) -> Result<Option<Reselection>, PastLimit> {
        let is_kept = self.undo_generation().is_some();
        let Some(stroke) = self.done.pop() else { return Ok(None) };
        if is_kept {
            self.seek(stroke.began)?;
        }
        let now = self.generation();
        let replaced = stroke.replaced.iter().rev().filter(|(generation, _)| !is_kept || *generation == now);
        let restored = replaced.map(|&(generation, (x, y, lot))| {
            (x, y, if generation == now { lot } else { Lot { changed: lot.alive.then_some(now), ..lot } })
        });
        self.edit(&restored.collect::<Vec<_>>());
        self.drawing = self.drawing.take().filter(|_| is_kept).map(|drawing| drawing.first(stroke.earlier_dabs));
        Ok(Some(self.undone.push_mut(stroke).selections.map(|[before, _]| before)))
    }

    /// Draws the last undone stroke again. None if there was none.
    pub fn redo(&mut self) -> Option<Reselection> {
        let Stroke { id, passes, selections, .. } = self.undone.pop()?;
        self.apply_all(id, passes, selections);
        Some(selections.map(|[_, after]| after))
    }
}
