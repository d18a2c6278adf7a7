//! Finds the object that a cell belongs to.
//!
//! The search runs the cells that touch it in isolation, and compares them with the real future. Where the two first
//! differ, an outside cell has interfered. That cell's ancestors join the group, and the run restarts.

use super::{
    CellGroup, Object,
    claims::{Claim, Claims},
    future::Future,
    group::{MAX_SPAN, RowRule, columns_of, dilate, halo},
};
use crate::life::{Grid, LotPlace, Rect};

/// Where a group may need any of several neighbours, each is tried. One cell's search forks at most this often.
const MOST_FORKS: u32 = 4;

/// At most this many differing lots are examined for one whose cause is unambiguous.
const MOST_DIFFERENCES: usize = 6;

/// An object with its sparks has at most this many times as many cells as without.
const MOST_WITH_SPARKS: u64 = 4;

/// Cells that interact within this many generations get the same claim, unless some of them repeat sooner.
const SOON: u32 = 4;

enum Outcome {
    Found(Object),
    /// The group dies or settles with nothing near. So does a spark, so it may yet be part of an object.
    Fades,
    Fails,
}

enum RunOutcome {
    Ends(Outcome),
    /// By this generation the group depends on at least one of these cells.
    Needs(u32, Vec<LotPlace>),
}

/// The budget that is left for the search from one cell.
struct Allowance {
    longest_period: u32,
    most_effort: u64,
    forks: u32,
}

pub(super) struct Search<'a> {
    pub future: &'a mut Future,
    pub claims: &'a mut Claims,
    pub table: &'a RowRule,
    pub grid: Grid,
    pub depth: Depth,
}

impl Search<'_> {
    pub fn start_from(&mut self, cell: LotPlace) {
        let Some((fate, blob)) = self.claim(cell, self.depth.longest_period) else { return };
        // Each part of a blob of chaos would otherwise be followed to the same end.
        for cell in std::iter::once(cell).chain(blob.cells()) {
            if self.claim(cell, SOON).is_some()
                && let Some(cluster) = self.cluster(cell)
            {
                self.claims.set(&cluster, fate);
            }
        }
    }

    /// Claims the object of an open cell. If there is none, returns the cell's claim and the cells that share it.
    fn claim(&mut self, cell: LotPlace, longest_period: u32) -> Option<(Claim, CellGroup)> {
        if *self.claims.of(cell) != Claim::Open {
            return None;
        }
        let (mut blob, most_effort) = (self.cluster(cell)?, self.future.effort + self.depth.most_effort);
        let mut allowance = Allowance { longest_period, most_effort, forks: MOST_FORKS };
        match self.grow(blob.clone(), Some(&mut blob), &mut allowance) {
            Outcome::Found(object) => self.claims.add(object),
            Outcome::Fades => return Some((Claim::Passive, blob)),
            Outcome::Fails => return Some((Claim::Hopeless, blob)),
        }
        None
    }

    fn fits(&self, cells: &CellGroup) -> bool {
        let Rect { width, height, .. } = cells.bounds();
        let [across, down] = self.grid.border.wraps();
        let meets_itself = across && width > self.grid.width.into() || down && height > self.grid.height.into();
        width.max(height) <= MAX_SPAN && !meets_itself
    }

    /// The cells that touch one, and those that touch them. None if they are too many for an object.
    fn cluster(&mut self, (x, y): LotPlace) -> Option<CellGroup> {
        let mut cells = CellGroup::of_rows(x, y, vec![1]);
        loop {
            let frame = cells.bounds().grown(1);
            let mut rows = cells.rows_in(frame);
            dilate(&mut rows);
            rows.iter_mut().zip(self.future.rows(0, frame)).for_each(|(row, alive)| *row &= alive);
            let grown = CellGroup::of_rows(frame.x, frame.y, rows);
            if grown == cells {
                return Some(cells);
            }
            let is_hopeless = |cell| !cells.has(cell) && *self.claims.of(cell) == Claim::Hopeless;
            // Only part of what is too large has been given up.
            if grown.bounds().height > 8 && grown.cells().any(is_hopeless) || !self.fits(&grown) {
                self.claims.set(&grown, Claim::Hopeless);
                return None;
            }
            cells = grown;
        }
    }

    /// `cells` together with `cell` and its cluster or object. None if that cannot be a larger object.
    fn joined(&mut self, cells: &CellGroup, cell: LotPlace) -> Option<CellGroup> {
        let others = match *self.claims.of(cell) {
            Claim::Open | Claim::Passive => self.cluster(cell)?,
            Claim::Object(number) => self.claims.cells_of(number, cell),
            Claim::Hopeless => return None,
        };
        cells.union(&others).filter(|all| all != cells && self.fits(all))
    }

    /// `blob` follows the growing group for as long as each addition is forced and is needed within `SOON` generations.
    fn grow(&mut self, mut cells: CellGroup, mut blob: Option<&mut CellGroup>, allowance: &mut Allowance) -> Outcome {
        loop {
            let (generation, needed) = match self.run(&cells, allowance) {
                RunOutcome::Ends(outcome) => return outcome,
                RunOutcome::Needs(generation, needed) => (generation, needed),
            };
            let mut choices: Vec<CellGroup> = Vec::new();
            for cell in needed {
                if !choices.iter().any(|choice| choice.has(cell)) {
                    choices.extend(self.joined(&cells, cell));
                }
            }
            if choices.len() > 1 && allowance.forks > 0 {
                allowance.forks -= 1;
                let rank = |outcome: &Outcome| match outcome {
                    Outcome::Found(object) => object.cells.population(),
                    Outcome::Fades => u64::MAX - 1,
                    Outcome::Fails => u64::MAX,
                };
                let outcomes = choices.into_iter().map(|choice| self.grow(choice, None, allowance));
                return outcomes.min_by_key(rank).unwrap_or(Outcome::Fails);
            }
            blob.take_if(|_| generation > SOON || choices.len() > 1);
            let Some(first) = choices.into_iter().next() else { return Outcome::Fails };
            cells = first;
            blob.iter_mut().for_each(|blob| blob.clone_from(&cells));
        }
    }

    fn run(&mut self, start: &CellGroup, allowance: &mut Allowance) -> RunOutcome {
        let (mut before_last, mut last) = (CellGroup::default(), start.clone());
        for generation in 1..=allowance.longest_period {
            let next = last.stepped(self.table);
            if let Some(run) = self.disturbance(&last, &next, generation) {
                return run;
            }
            if let Some(shift) = next.shift_from(start) {
                return RunOutcome::Ends(Outcome::Found(Object { cells: start.clone(), period: generation, shift }));
            }
            if let Some(object) = self.with_sparks(start, &next, allowance) {
                return RunOutcome::Ends(Outcome::Found(object));
            }
            if next.is_empty() || next == before_last {
                return RunOutcome::Ends(Outcome::Fades);
            }
            if !self.fits(&next) || self.future.effort > allowance.most_effort {
                break;
            }
            before_last = std::mem::replace(&mut last, next);
        }
        RunOutcome::Ends(Outcome::Fails)
    }

    /// A spark dies by itself and changes nothing, so a group is never found to need it. But the group makes it again.
    fn with_sparks(&mut self, start: &CellGroup, later: &CellGroup, allowance: &mut Allowance) -> Option<Object> {
        if self.future.effort > allowance.most_effort || later.population() > MOST_WITH_SPARKS * start.population() {
            return None;
        }
        later.shifts_holding(start).find_map(|(east, south)| {
            let whole = later.clone().moved((-east, -south));
            let frame = whole.bounds();
            let is_alive =
                whole.rows_in(frame).iter().zip(self.future.rows(0, frame)).all(|(own, all)| own & !all == 0);
            let mut cells = Some(start.clone()).filter(|_| is_alive)?;
            for cell in whole.cells() {
                if !cells.has(cell) {
                    cells = self.joined(&cells, cell)?;
                }
            }
            // Debris that outlasts a period has older debris behind it.
            match self.grow(cells, None, allowance) {
                Outcome::Found(object) => Some(object),
                _ => None,
            }
        })
    }

    /// None if the lots on and beside a group, in this generation and the last, turn out as they do in isolation.
    fn disturbance(&mut self, last: &CellGroup, next: &CellGroup, generation: u32) -> Option<RunOutcome> {
        let (frame, mut differences) = halo(last, next);
        let (own, real) = (next.rows_in(frame), self.future.rows(generation, frame));
        differences.iter_mut().zip(own.iter().zip(real)).for_each(|(row, (own, real))| *row &= own ^ real);

        let lots = (frame.y..).zip(differences).flat_map(|(y, row)| columns_of(row).map(move |x| (frame.x + x, y)));
        let strangers = lots.take(MOST_DIFFERENCES).map(|lot| {
            let mut strangers = self.parents(lot, generation);
            strangers.retain(|cell| !last.has(*cell));
            // Cells that touch, or share a child, stay together. Only a birth that fails leaves a choice.
            strangers.truncate(if next.has(lot) && !last.has(lot) { 8 } else { 1 });
            strangers
        });
        // If there are none, the border, the terrain or sprawl caused the difference.
        let strangers = strangers.min_by_key(Vec::len)?;
        let ancestor = |cell: LotPlace| (1..generation).rev().try_fold(cell, |cell, at| self.parents(cell, at).pop());
        Some(RunOutcome::Needs(generation, strangers.into_iter().filter_map(ancestor).collect()))
    }

    /// The cells on and round a lot in the generation before. One on the lot itself is last.
    fn parents(&mut self, (x, y): LotPlace, generation: u32) -> Vec<LotPlace> {
        let rows = (y - 1..).zip(self.future.rows(generation - 1, Rect::new(x - 1, y - 1, 3, 3)));
        let mut cells: Vec<_> = rows.flat_map(|(y, row)| columns_of(row).map(move |at| (x - 1 + at, y))).collect();
        cells.sort_by_key(|cell| *cell == (x, y));
        cells
    }
}

/// Limits on the search.
#[derive(Clone, Copy)]
pub(crate) struct Depth {
    pub(super) longest_period: u32,
    /// The budget for one cell, in rows read.
    pub(super) most_effort: u64,
    /// How many tiles round an object can affect it within a period.
    pub(super) margin: i32,
}

impl Depth {
    pub const FULL: Self = Self { longest_period: 256, most_effort: 400_000, margin: 6 };
    /// Enough for all that soups commonly leave, and never long over one cell.
    pub const QUICK: Self = Self { longest_period: 30, most_effort: 8000, margin: 1 };
}
