//! One change by hand, and what it does to a world.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::rearrangement::Rearrangement;
use crate::{
    city::Plan,
    life::{Cell, Lot, LotPlace, PastLimit, Rect, Rule, World},
};

/// An edit can't be left half made, so more would hold everything up for seconds.
const MOST_SELECTED_CELLS: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Brush {
    Build,
    Clear,
    /// Plants founders.
    Sprawl,
    /// Leaves ruins in this state, under a rule that has it.
    Ruin(u8),
}

impl Brush {
    /// The strokes that paint some cells, one for each of their states.
    pub fn strokes(mut cells: Vec<Cell>) -> Vec<(Self, Vec<LotPlace>)> {
        cells.sort_by_key(|(.., state)| *state);
        let stroke = |cells: &[Cell]| {
            let brush = if cells[0].2 == 1 { Self::Build } else { Self::Ruin(cells[0].2) };
            (brush, cells.iter().map(|(x, y, _)| (*x, *y)).collect())
        };
        cells.chunk_by(|one, other| one.2 == other.2).map(stroke).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    Paint(Brush, Arc<[LotPlace]>),
    Rearrange(Rect, Rearrangement),
    /// The cells carry on under it, with their ages.
    Rule(Rule),
    /// The generations from one newcomer to the next; 0 for none.
    Newcomers(u64),
}

/// Why an edit changed nothing.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("The selection holds over a million cells, too many to change by hand. Select fewer.")]
    TooManyCells,
    #[error("Nothing was moved: {0} of the cells would fall off the grid, in water or on steep ground.")]
    CellsWouldFall(usize),
    #[error(
        "Nothing was changed: the drawing has 4 million lots, the most that is kept. Save a .city, open it and go on."
    )]
    JournalIsFull,
    #[error("Newcomers sail in from the edge, and the infinite plane has none. Start a city with another border.")]
    NoEdge,
    #[error("Nothing was changed: {0}")]
    Limit(#[from] PastLimit),
}

impl Edit {
    /// What it counts toward the size of a journal.
    pub(super) fn lot_count(&self) -> usize {
        match self {
            Self::Paint(_, places) => places.len(),
            Self::Rearrange(..) | Self::Rule(_) | Self::Newcomers(_) => 1,
        }
    }

    /// Makes it whole or not at all. Returns the part of it that changed anything. Newcomers are no part of a
    /// world, so it is for the caller to let them in.
    pub fn apply(&self, plan: &Plan, world: &mut World) -> Result<Option<Self>, Refusal> {
        match self {
            Self::Paint(brush, places) => {
                let open: Vec<_> = places.iter().copied().filter(|place| plan.is_open(*place)).collect();
                world.check_room_for(open.iter().copied().filter(|_| *brush != Brush::Clear))?;
                let changed = paint(world, *brush, &open);
                Ok((!changed.is_empty()).then(|| Self::Paint(*brush, changed.into())))
            }
            Self::Rearrange(lots, how) => Ok(rearrange(plan, world, *lots, *how)?.then(|| self.clone())),
            Self::Rule(rule) => Ok(world.set_rule(*rule).then(|| self.clone())),
            Self::Newcomers(1..) if plan.grid.bounds().is_none() => Err(Refusal::NoEdge),
            Self::Newcomers(_) => Ok(Some(self.clone())),
        }
    }
}

/// Returns the lots that changed.
fn paint(world: &mut World, brush: Brush, places: &[LotPlace]) -> Vec<LotPlace> {
    let (now, alive) = (world.generation(), matches!(brush, Brush::Build | Brush::Sprawl));
    let ruin = if let Brush::Ruin(state) = brush { state } else { 0 };
    if u16::from(ruin) >= world.rule().states() {
        return Vec::new();
    }
    let changes = world.lots(places.iter().copied()).filter_map(|(x, y, old)| {
        let changed = if alive == old.alive { old.changed } else { Some(now) };
        let new = Lot { alive, sprawl: brush == Brush::Sprawl || (alive && old.sprawl), ruin, changed };
        (new != old).then_some((x, y, new))
    });
    let changes: Vec<_> = changes.collect();
    world.set_lots(changes.iter().copied());
    changes.into_iter().map(|(x, y, _)| (x, y)).collect()
}

/// Returns whether any lot changed.
fn rearrange(plan: &Plan, world: &mut World, lots: Rect, how: Rearrangement) -> Result<bool, Refusal> {
    let before = world.freeze();
    let cells: Vec<_> = before.places_in(lots).take(MOST_SELECTED_CELLS + 1).collect();
    let ruins: Vec<_> = before.ruins_in(lots).take(MOST_SELECTED_CELLS + 1).collect();
    if cells.len() + ruins.len() > MOST_SELECTED_CELLS {
        return Err(Refusal::TooManyCells);
    }
    let to = how.destination(lots, plan.grid.limits());
    let [built, founded] = [false, true].map(|is_sprawl| {
        let cells = cells.iter().filter(|(x, y)| before.is_sprawl(*x, *y) == is_sprawl);
        cells.filter_map(|cell| how.place(*cell, lots, to)).collect::<Vec<_>>()
    });
    let moved = |(x, y, state): &Cell| how.place((*x, *y), lots, to).map(|(x, y)| (x, y, *state));
    let ruined = Brush::strokes(ruins.iter().filter_map(moved).collect());
    let all_ruined = ruined.iter().flat_map(|(_, places)| places);
    let placed = built.iter().chain(&founded).chain(all_ruined.clone()).copied();
    if let fallen @ 1.. = placed.clone().filter(|place| !plan.is_open(*place)).count() {
        return Err(Refusal::CellsWouldFall(fallen));
    }
    world.check_room_for(placed)?;
    // A cell that lands on another of the selection leaves that one standing, with its age.
    let staying: FxHashSet<_> =
        built.iter().filter(|(x, y)| !before.is_sprawl(*x, *y)).chain(&founded).chain(all_ruined).collect();
    let left = cells.iter().copied().chain(ruins.iter().map(|(x, y, _)| (*x, *y)));
    let cleared: Vec<_> = left.filter(|place| !staying.contains(place)).collect();
    let passes = [(Brush::Clear, &cleared), (Brush::Build, &built), (Brush::Sprawl, &founded)];
    let passes = passes.into_iter().chain(ruined.iter().map(|(brush, places)| (*brush, places)));
    Ok(passes.map(|(brush, places)| paint(world, brush, places).len()).sum::<usize>() > 0)
}
