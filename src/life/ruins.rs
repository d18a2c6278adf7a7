//! The dying cells of a Generations rule. They are no neighbours, and nothing is born where they stand.

use fearless_simd::{Simd, prelude::*, u64x4};

use super::{Plane, set_lots, sliced, stamps::overlay};

/// The ruins of one tile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ruins {
    /// The rule's number of states.
    pub states: u16,
    /// The generations that each ruin has left, counting this one, a plane per bit. That is `states` minus its state.
    pub planes: Vec<Plane>,
}

impl Ruins {
    /// An empty set of ruins; none for a rule of two states.
    pub fn new(states: u16) -> Option<Box<Self>> {
        (states > 2).then(|| Box::new(Self { states, planes: vec![[0; 64]; Self::plane_count(states)] }))
    }

    pub fn plane_count(states: u16) -> usize {
        (u16::BITS - states.saturating_sub(2).leading_zeros()) as usize
    }

    /// Whether no state is below 2.
    pub fn is_possible(&self) -> bool {
        sliced::greatest(&self.planes) + 2 <= self.states.into()
    }

    pub fn in_row(&self, row: usize) -> u64 {
        self.planes.iter().fold(0, |lots, plane| lots | plane[row])
    }

    pub fn lots(&self) -> Plane {
        std::array::from_fn(|row| self.in_row(row))
    }

    pub fn is_empty(&self) -> bool {
        self.planes.iter().all(|plane| *plane == [0; 64])
    }

    /// From 2 up, or 0 for a lot that has none.
    pub fn state(&self, column: usize, row: usize) -> u8 {
        let left = self.planes.iter().rev().fold(0, |left, plane| left << 1 | (plane[row] >> column & 1) as u16);
        if left == 0 { 0 } else { (self.states - left) as u8 }
    }

    /// How far a ruin in this `state` has decayed: from 0 for the first state, to just under 1.
    pub fn decay(&self, state: u8) -> f32 {
        f32::from(state - 2) / f32::from(self.states - 2)
    }

    /// Each ruin's column, row and state, row by row.
    pub fn each(&self) -> Vec<(usize, usize, u8)> {
        set_lots(&self.lots()).map(|(column, row)| (column, row, self.state(column, row))).collect()
    }

    /// A state that the rule does not have removes the lot's ruin.
    pub(super) fn set(&mut self, column: usize, row: usize, state: u8) {
        let left = if state < 2 { 0 } else { self.states.saturating_sub(state.into()) };
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            overlay(&mut plane[row], 1 << column, (left >> bit).into());
        }
    }

    /// Copies the ruins of a tile that may have had another rule.
    pub(super) fn load(&mut self, other: &Self) {
        if other.states == self.states {
            return self.planes.clone_from(&other.planes);
        }
        other.each().into_iter().for_each(|(column, row, state)| self.set(column, row, state));
    }

    /// Steps the band at `row`, given its cells and those that it would have next without ruins. Returns those that it
    /// does have, and whether there was or is any ruin.
    #[inline(always)]
    pub(super) fn step<S: Simd>(&mut self, simd: S, row: usize, alive: u64x4<S>, wanted: u64x4<S>) -> (u64x4<S>, bool) {
        let mut standing = u64x4::splat(simd, 0);
        for plane in &self.planes {
            standing |= u64x4::from_slice(simd, &plane[row..row + 4]);
        }
        let (died, mut borrow) = (alive & !wanted, standing);
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            let old = u64x4::from_slice(simd, &plane[row..row + 4]);
            let fresh = died & u64x4::splat(simd, u64::from((self.states - 2) >> bit & 1).wrapping_neg());
            (old ^ borrow | fresh).store_slice(&mut plane[row..row + 4]);
            borrow &= !old;
        }
        (wanted & !standing, !(standing | died).simd_eq(0).all_true())
    }
}
