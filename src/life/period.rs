//! Finds the shortest period after which a world is the same again, in place or moved.

use std::ops::ControlFlow;

use super::{Border, Cell, MAX_GENERATION, Plane, Ruins, Tally, TileKey, World, set_lots, world::SLICE};

/// What a search costs beside stepping, in tile steps: for each generation, and for looking at lots.
const GENERATION_COST: u64 = 2;
const LOTS_PER_STEP: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Repeat {
    pub period: u64,
    /// In lots east and south.
    pub displacement: (i64, i64),
    /// The world repeats from this generation on, and perhaps from earlier.
    pub since: u64,
}

/// As `an oscillator of period 3`.
impl std::fmt::Display for Repeat {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (period, (east, south)) = (crate::text::grouped(self.period), self.displacement);
        let way = |lots: i64, back, forth| {
            (lots != 0).then(|| format!("{} {}", lots.abs(), if lots < 0 { back } else { forth }))
        };
        let ways: Vec<_> = [way(east, "west", "east"), way(south, "north", "south")].into_iter().flatten().collect();
        match (self.period, ways.is_empty()) {
            (1, true) => write!(out, "a still life"),
            (_, true) => write!(out, "an oscillator of period {period}"),
            (_, false) => write!(out, "a spaceship of period {period}, which moves {}", ways.join(" and ")),
        }
    }
}

/// One generation, to compare later ones with.
struct ReferenceState {
    generation: u64,
    population: u64,
    sprawl: u64,
    tiles: Vec<(TileKey, Plane)>,
    ruins: Vec<(TileKey, Ruins)>,
    /// Its first cell in reading order.
    first: Option<(i64, i64)>,
}

fn cells<'a>(world: &World, tiles: impl Iterator<Item = (TileKey, &'a Plane)>) -> impl Iterator<Item = (i64, i64)> {
    tiles.flat_map(|(key, lots)| {
        let square = world.grid().tile_square(key);
        set_lots(lots).map(move |(column, row)| (square.x + column as i64, square.y + row as i64))
    })
}

/// The ruins after a move, sorted. One that leaves the grid becomes none.
fn moved_ruins(world: &World, tiles: &[(TileKey, Ruins)], (east, south): (i64, i64)) -> Vec<Option<Cell>> {
    let (grid, mut moved) = (world.grid(), Vec::new());
    for (key, ruins) in tiles {
        let square = grid.tile_square(*key).moved(east, south);
        let place = |column: usize, row: usize| grid.resolve(square.x + column as i64, square.y + row as i64);
        moved.extend(
            ruins.each().into_iter().map(|(column, row, state)| place(column, row).map(|(x, y)| (x, y, state))),
        );
    }
    moved.sort_unstable();
    moved
}

fn first_cell(world: &World) -> Option<(i64, i64)> {
    let firsts = world.planes(world.generation()).filter_map(|tile| cells(world, [tile].into_iter()).next());
    firsts.min_by_key(|(x, y)| (*y, *x))
}

impl ReferenceState {
    fn new(world: &World) -> Self {
        Self {
            generation: world.generation(),
            population: world.population(),
            sprawl: world.sprawl_count(),
            tiles: world.planes(world.generation()).map(|(key, lots)| (key, *lots)).collect(),
            ruins: world.ruins(),
            first: first_cell(world),
        }
    }

    /// How far the world has moved, if that is all that has changed. Its population must be the same.
    fn displacement(&self, world: &World, cost: &mut u64) -> Option<(i64, i64)> {
        let (grid, now) = (world.grid(), world.generation());
        // The two halves of a rule with B0 are not the same rule.
        if world.rule().alternates() && (now - self.generation) % 2 == 1 {
            return None;
        }
        let same = self.tiles.iter().take_while(|(key, lots)| world.plane(*key, now) == Some(lots)).count();
        *cost += same as u64 / 2;
        if same == self.tiles.len() && world.ruins() == self.ruins {
            return (world.sprawl_count() == self.sprawl).then_some((0, 0));
        }
        let (first, reach) = (self.first.filter(|_| world.is_uniform())?, now - self.generation);
        *cost += world.tile_count() / 2;
        // Where the first cell may have gone. A torus has no first place, so there it may be any that is in reach.
        let images: Vec<_> = match grid.border {
            Border::Infinite | Border::Strip(_) => first_cell(world).into_iter().collect(),
            Border::Wrap | Border::Tube(_) => cells(world, world.planes(now)).collect(),
            _ => return None,
        };
        let mut moves: Vec<_> = images.iter().filter_map(|(x, y)| grid.resolve(x - first.0, y - first.1)).collect();
        if let Border::Strip(_) = grid.border {
            moves.retain(|(east, south)| [*east != 0, *south != 0] == grid.border.endless());
        }
        moves.retain(|(east, south)| (1..=reach).contains(&east.unsigned_abs().max(south.unsigned_abs())));
        let mut lots = images.len() as u64;
        moves.retain(|(east, south)| {
            cells(world, self.tiles.iter().map(|(key, lots)| (*key, lots))).all(|(x, y)| {
                lots += 3;
                grid.resolve(x + east, y + south).is_some_and(|(x, y)| {
                    let (key, column, row) = grid.locate(x, y);
                    world.plane(key, now).is_some_and(|lots| lots[row] >> column & 1 == 1)
                })
            })
        });
        let ruins = std::cell::LazyCell::new(|| moved_ruins(world, &world.ruins(), (0, 0)));
        moves.retain(|by| moved_ruins(world, &self.ruins, *by) == *ruins);
        *cost += lots / LOTS_PER_STEP;
        moves.into_iter().min_by_key(|(east, south)| (east.abs() + south.abs(), *south, *east))
    }
}

/// Steps a world, a generation at a time, until it repeats.
pub(crate) struct PeriodSearch {
    tally: Tally,
    first: ReferenceState,
    /// A second reference, for a world that only repeats later on. It moves each time the search doubles in length.
    later: Option<ReferenceState>,
    /// The budget, in tile steps.
    allowance: u64,
    last_generation: u64,
}

impl PeriodSearch {
    /// The search is limited to this many `generations`, and this many `slices` of a few milliseconds.
    pub fn new(world: &World, generations: u64, slices: u64) -> Self {
        Self {
            tally: world.tally(),
            first: ReferenceState::new(world),
            later: None,
            allowance: slices * SLICE as u64,
            last_generation: (world.generation() + generations).min(MAX_GENERATION),
        }
    }

    /// Does one slice. Breaks with none if the search gives up or the world reaches a limit.
    pub fn work(&mut self, world: &mut World) -> ControlFlow<Option<Repeat>> {
        let mut cost = 0;
        while cost < SLICE as u64 {
            let (now, effort) = (world.generation() + 1, world.effort());
            if now > self.last_generation
                || cost >= self.allowance
                || world.advance_tallied(now, &mut self.tally).is_err()
            {
                return ControlFlow::Break(None);
            }
            cost += world.effort() - effort + GENERATION_COST;
            let population = self.tally.read(now).last().map(|change| change.population);
            for mark in [&self.first].into_iter().chain(&self.later).filter(|mark| Some(mark.population) == population)
            {
                if let Some(displacement) = mark.displacement(world, &mut cost) {
                    let (period, since) = (now - mark.generation, mark.generation);
                    return ControlFlow::Break(Some(Repeat { period, displacement, since }));
                }
            }
            if (now - self.first.generation).is_power_of_two() {
                (self.later, cost) = (Some(ReferenceState::new(world)), cost + 2 * world.tile_count());
            }
        }
        self.allowance = self.allowance.saturating_sub(cost);
        ControlFlow::Continue(())
    }
}
