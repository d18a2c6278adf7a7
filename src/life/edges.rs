//! All that a tile shows its neighbours: its outermost rows, columns and corners.

use super::{Plane, low_bits};

/// North, south, west, east, then the diagonals in the order of [`Edges::corners`].
pub(super) const DIRECTIONS: [(i32, i32); 8] = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];

/// The index in [`DIRECTIONS`] of the way back.
pub(super) const OPPOSITE: [usize; 8] = [1, 0, 3, 2, 7, 6, 5, 4];

/// How many columns and rows of a tile are on the grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TileExtent {
    pub width: u32,
    pub height: u32,
}

impl TileExtent {
    pub const WHOLE: Self = Self { width: 64, height: 64 };
}

/// Either a tile's own rim, or its halo: the ring of lots just outside it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Edges {
    pub north: u64,
    pub south: u64,
    /// Columns hold one bit per row.
    pub west: u64,
    pub east: u64,
    /// From bit 0: north-west, north-east, south-west, south-east.
    pub corners: u64,
}

impl Edges {
    pub const FULL: Self = Self { north: !0, south: !0, west: !0, east: !0, corners: 15 };

    pub fn of(rows: &Plane, extent: TileExtent) -> Self {
        let (west, east) = Self::columns_of(rows, extent);
        Self::with_columns(rows, west, east, extent)
    }

    #[cold]
    pub fn columns_of(rows: &Plane, extent: TileExtent) -> (u64, u64) {
        let column = |bit: u32| (0..64).fold(0, |column, row| column | (rows[row] >> bit & 1) << row);
        (column(0), column(extent.width - 1))
    }

    #[inline(always)]
    pub fn with_columns(rows: &Plane, west: u64, east: u64, extent: TileExtent) -> Self {
        let last = (extent.height - 1) & 63;
        let corners = west & 1 | (east & 1) << 1 | (west >> last & 1) << 2 | (east >> last & 1) << 3;
        Self { north: rows[0], south: rows[last as usize], west, east, corners }
    }

    /// The halo of the tile whose neighbours are in the slots `around`.
    #[inline(always)]
    pub fn halo(all: &[Self], around: &[u32; 8], extent: TileExtent) -> Self {
        let at = |direction: usize| &all[around[direction] as usize];
        // A live border is 64 long whatever the tile's size.
        let (columns, rows) = (low_bits(extent.width), low_bits(extent.height));
        Self {
            north: at(0).south & columns,
            south: at(1).north & columns,
            west: at(2).east & rows,
            east: at(3).west & rows,
            corners: at(4).corners >> 3 | at(5).corners >> 1 & 2 | at(6).corners << 1 & 4 | at(7).corners << 3 & 8,
        }
    }

    /// A bit for each of the [`DIRECTIONS`] in which the two differ.
    #[inline(always)]
    pub fn differences(&self, other: &Self) -> u8 {
        u8::from(self.north != other.north)
            | u8::from(self.south != other.south) << 1
            | u8::from(self.west != other.west) << 2
            | u8::from(self.east != other.east) << 3
            | ((self.corners ^ other.corners) as u8) << 4
    }

    /// The rows that lie beside a difference between two halos.
    #[inline(always)]
    pub fn rows_beside_differences(&self, other: &Self, extent: TileExtent) -> u64 {
        let corners = self.corners ^ other.corners;
        let top = (self.north ^ other.north) | corners & 3 != 0;
        let bottom = (self.south ^ other.south) | corners & 12 != 0;
        (self.west ^ other.west) | (self.east ^ other.east) | u64::from(top) | u64::from(bottom) << (extent.height - 1)
    }
}
