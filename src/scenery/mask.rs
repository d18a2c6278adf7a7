//! One bit for each lot of a tile and its surroundings.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::life::{Plane, low_bits, set_bits};

/// How far a mask reaches past its tile. What is worked out from it is only right well inside that.
pub(super) const MARGIN: i32 = 32;
pub(super) const SIDE: usize = 128;

/// A column and a row, counted from the tile's north-west lot.
pub(super) type Place = (i32, i32);

/// West, north, east and south.
pub(super) const SIDES: [Place; 4] = [(-1, 0), (0, -1), (1, 0), (0, 1)];

pub(super) fn step(place: Place, direction: Place, lots: i32) -> Place {
    (place.0 + direction.0 * lots, place.1 + direction.1 * lots)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mask(pub [u128; SIDE]);

impl Mask {
    pub const EMPTY: Self = Self([0; SIDE]);

    /// Copies in the plane of the tile at an offset of (`east`, `south`) tiles.
    pub fn add_tile(&mut self, (east, south): Place, plane: &Plane) {
        let first = MARGIN + 64 * south;
        let rows = self.0[first.max(0) as usize..].iter_mut().zip(&plane[(-first).max(0) as usize..]);
        match east {
            -1 => rows.for_each(|(line, bits)| *line |= u128::from(bits >> (64 - MARGIN))),
            0 => rows.for_each(|(line, bits)| *line |= u128::from(*bits) << MARGIN),
            _ => rows.for_each(|(line, bits)| *line |= u128::from(*bits) << (64 + MARGIN)),
        }
    }

    pub fn of_tile(plane: &Plane) -> Self {
        let mut mask = Self::EMPTY;
        mask.add_tile((0, 0), plane);
        mask
    }

    /// The lots of the tile itself.
    pub fn tile(&self) -> Plane {
        std::array::from_fn(|row| (self.0[row + MARGIN as usize] >> MARGIN) as u64)
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|line| *line == 0)
    }

    pub fn has(&self, (column, row): Place) -> bool {
        self.0[(row + MARGIN) as usize] >> (column + MARGIN) & 1 == 1
    }

    pub fn set(&mut self, (column, row): Place) {
        self.0[(row + MARGIN) as usize] |= 1 << (column + MARGIN);
    }

    /// Sets the lots that only one of two masks has.
    pub fn add_differences(&mut self, one: &Self, other: &Self) {
        (0..SIDE).for_each(|row| self.0[row] |= one.0[row] ^ other.0[row]);
    }

    /// The lots whose neighbour in `direction` is set.
    #[inline(always)]
    pub fn beside(&self, (east, south): Place) -> Self {
        let mut mask = Self::EMPTY;
        for (line, source) in mask.0[(-south).max(0) as usize..].iter_mut().zip(&self.0[south.max(0) as usize..]) {
            *line = if east < 0 { source << -east } else { source >> east };
        }
        mask
    }

    /// With every lot within `reach`, diagonals included.
    pub fn grown(mut self, reach: u32) -> Self {
        self.grow(reach);
        self
    }

    /// Like `grown`, but in place. Beside the mask's edge it may miss a few lots.
    pub fn grow(&mut self, reach: u32) {
        // What is three wide can be moved by three with no gap, so the steps are 1, 3, 9 and so on.
        let mut done = 0;
        while done < reach as usize && !self.is_empty() {
            let step = (2 * done + 1).min(reach as usize - done);
            if step == 1 {
                self.dilate::<true>();
            } else {
                let wide = self.0.map(|line| line | line << step | line >> step);
                let row = |row: usize| wide.get(row).copied().unwrap_or(0);
                (0..SIDE).for_each(|at| self.0[at] = row(at.wrapping_sub(step)) | wide[at] | row(at + step));
            }
            done += step;
        }
    }

    /// Grows the mask by one lot, in place, since copying a mask costs as much as the work.
    pub fn dilate<const DIAGONALLY: bool>(&mut self) {
        let wide = |line: u128| line | line << 1 | line >> 1;
        let mut north = 0;
        for row in 0..SIDE {
            let (here, south) = (self.0[row], self.0.get(row + 1).copied().unwrap_or(0));
            self.0[row] = if DIAGONALLY { wide(north | here | south) } else { north | wide(here) | south };
            north = here;
        }
    }

    pub fn shrunk(self, reach: u32) -> Self {
        !(!self).grown(reach)
    }

    /// With the four side neighbours of every lot.
    pub fn widened(mut self) -> Self {
        self.dilate::<false>();
        self
    }

    /// Only the lots that are part of a whole 2×2.
    pub fn without_slivers(mut self) -> Self {
        let mut north = 0;
        for row in 0..SIDE {
            let both = self.0[row] & self.0.get(row + 1).copied().unwrap_or(0);
            let squares = both & both >> 1;
            self.0[row] = squares | squares << 1 | north;
            north = squares | squares << 1;
        }
        self
    }

    /// At most 64 lots from `place` eastward, with that one as the lowest bit.
    pub fn run(&self, (column, row): Place, length: i32) -> u64 {
        (self.0[(row + MARGIN) as usize] >> (column + MARGIN)) as u64 & low_bits(length as u32)
    }

    /// The steps from `place` to the set lots within `reach` of it.
    pub fn around(&self, (column, row): Place, reach: i32) -> impl Iterator<Item = Place> + '_ {
        (-reach..=reach).flat_map(move |south| {
            let lots = self.run((column - reach, row + south), 2 * reach + 1);
            set_bits(lots).map(move |bit| (bit as i32 - reach, south))
        })
    }

    /// The set lots within `reach` of the tile, row by row.
    pub fn places(&self, reach: i32) -> impl Iterator<Item = Place> + '_ {
        let columns = u128::MAX >> (64 - 2 * reach) << (MARGIN - reach);
        (-reach..64 + reach).flat_map(move |row| {
            let mut bits = self.0[(row + MARGIN) as usize] & columns;
            std::iter::from_fn(move || {
                let column = std::num::NonZero::new(bits)?.trailing_zeros() as i32;
                bits &= bits - 1;
                Some((column - MARGIN, row))
            })
        })
    }
}

/// A row of a mask, from a 0 or a 1 for each lot.
pub(super) fn packed(flags: [u8; SIDE]) -> u128 {
    // Multiplying gathers the lowest bit of each byte.
    let flags: [u64; SIDE / 8] = bytemuck::cast(flags);
    u128::from_le_bytes(flags.map(|flags| (u64::from_le(flags).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8))
}

impl BitAnd for Mask {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl BitOr for Mask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] | other.0[row]))
    }
}

impl BitXor for Mask {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] ^ other.0[row]))
    }
}

impl Not for Mask {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|row| !row))
    }
}
