//! The smallest squares of a tree, and stepping four of them at once.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u32x8};

use crate::life::logic::{Conway, Logic, Neighbours, RuleLogic};

/// A leaf's side is two to this power.
pub(super) const LEAF_LEVEL: u32 = 4;

/// The generations that four leaves advance their middle. Their margin would last for eight, but telling
/// what stirs means looking one further, and an even number keeps blinkers alike.
pub(super) const LEAF_SPAN: u64 = 6;

/// 16×16 lots: a word per row, north first, with bit 0 in the west.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Leaf(pub [u16; 16]);

impl Leaf {
    pub fn combined(self, other: Self, operation: impl Fn(u16, u16) -> u16) -> Self {
        Self(std::array::from_fn(|row| operation(self.0[row], other.0[row])))
    }

    /// The leaf around the point where four meet. Fours go in reading order.
    pub fn amid([north_west, north_east, south_west, south_east]: [&Self; 4]) -> Self {
        let across = |west: &Self, east: &Self| west.combined(*east, |west, east| west >> 8 | east << 8).0;
        let mut rows = [0; 16];
        rows[..8].copy_from_slice(&across(north_west, north_east)[8..]);
        rows[8..].copy_from_slice(&across(south_west, south_east)[..8]);
        Self(rows)
    }

    pub fn population(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }
}

/// 32×32 lots, between two spare rows. With each generation, one more ring at its edge is wrong.
type Square = [u32; 34];

/// Steps four leaves, and keeps each generation to be read.
pub(super) struct Stepper {
    logic: RuleLogic,
    level: Level,
    generations: [Square; LEAF_SPAN as usize + 2],
}

impl Stepper {
    pub fn new(logic: RuleLogic, level: Level) -> Self {
        Self { logic, level, generations: [[0; 34]; _] }
    }

    pub fn run(&mut self, leaves: [&Leaf; 4]) {
        for (rows, pair) in self.generations[0][1..].chunks_exact_mut(16).zip(leaves.chunks_exact(2)) {
            for (row, (west, east)) in rows.iter_mut().zip(pair[0].0.iter().zip(&pair[1].0)) {
                *row = u32::from(*west) | u32::from(*east) << 16;
            }
        }
        match &self.logic {
            RuleLogic::Conway => dispatch!(self.level, simd => step(simd, &Conway, &mut self.generations)),
            RuleLogic::Counting([logic, _]) => dispatch!(self.level, simd => step(simd, logic, &mut self.generations)),
            RuleLogic::Lookup([logic, _]) => dispatch!(self.level, simd => step(simd, logic, &mut self.generations)),
        }
    }

    /// The middle leaf at one of the generations that were run.
    pub fn cells(&self, generation: u64) -> Leaf {
        middle(|row| self.generations[generation as usize][row])
    }

    /// The lots of the middle leaf that, in any of these generations, differ from two generations later.
    pub fn stirred(&self, generations: std::ops::Range<u64>) -> Leaf {
        let mut stirred = [0; 16];
        for generation in generations {
            let (now, later) = (&self.generations[generation as usize], &self.generations[generation as usize + 2]);
            (0..16).for_each(|row| stirred[row] |= now[row + MIDDLE_ROW] ^ later[row + MIDDLE_ROW]);
        }
        middle(|row| stirred[row - MIDDLE_ROW])
    }
}

/// Where the middle leaf starts in a [`Square`].
const MIDDLE_ROW: usize = 9;

fn middle(row_at: impl Fn(usize) -> u32) -> Leaf {
    Leaf(std::array::from_fn(|row| (row_at(row + MIDDLE_ROW) >> 8) as u16))
}

/// Two rows share each lane. What leaks between them lands in the ring that is wrong anyway.
#[inline(always)]
fn step<S: Simd>(simd: S, logic: &impl Logic, generations: &mut [Square; LEAF_SPAN as usize + 2]) {
    for generation in 1..generations.len() {
        for row in [1, 9, 17, 25] {
            let now = &generations[generation - 1];
            let above = u32x8::from_slice(simd, &now[row - 1..row + 7]).bitcast();
            let alive = u32x8::from_slice(simd, &now[row..row + 8]).bitcast();
            let below = u32x8::from_slice(simd, &now[row + 1..row + 9]).bitcast();
            let next: u32x8<S> = logic.next(simd, Neighbours::without_halo(above, alive, below)).bitcast();
            next.store_slice(&mut generations[generation][row..row + 8]);
        }
    }
}
