//! One generation of one tile, four rows at a time, for just the bands of rows that can change.

use fearless_simd::{Simd, i64x4, prelude::*, u64x4};

use super::{
    Rule,
    edges::{Edges, Extent},
    low_bits, set_bits,
    tile::{Layer, Rows, Tile},
};

/// Bit 4b stands for band b, the rows 4b to 4b + 3.
const BAND_STARTS: u64 = 0x1111_1111_1111_1111;

#[repr(align(32))]
struct NibbleLanes([[u64; 4]; 16]);

/// Spreads four bits of a column over the four rows of a band, at `bit` of each.
const fn nibble_lanes(bit: u32) -> NibbleLanes {
    let mut table = [[0; 4]; 16];
    let mut index = 0;
    while index < 64 {
        table[index / 4][index % 4] = ((index as u64 / 4) >> (index % 4) & 1) << bit;
        index += 1;
    }
    NibbleLanes(table)
}

static FROM_WEST: NibbleLanes = nibble_lanes(0);
static FROM_EAST: NibbleLanes = nibble_lanes(63);
static ALL_OPEN: [u64; 64] = [!0; 64];

/// A count from 0 to 3 for every lot.
#[derive(Clone, Copy)]
pub(super) struct Count<T> {
    ones: T,
    twos: T,
}

/// Decides a band from its cells and the counts in the columns west of, at and east of each.
pub(super) trait Logic: Sync {
    fn next<S: Simd>(&self, simd: S, alive: u64x4<S>, columns: [Count<u64x4<S>>; 3]) -> u64x4<S>;
}

/// B3/S23, hard-wired.
pub(super) struct Conway;

impl Logic for Conway {
    #[inline(always)]
    fn next<S: Simd>(&self, _: S, alive: u64x4<S>, [west, centre, east]: [Count<u64x4<S>>; 3]) -> u64x4<S> {
        let low = add(west.ones, centre.ones, east.ones);
        let odd_twos = (west.twos ^ east.twos) ^ (centre.twos ^ low.twos);
        let four_or_more = (west.twos & east.twos) | (centre.twos & low.twos);
        odd_twos & (low.ones | alive) & !four_or_more
    }
}

/// Any rule, as masks for each neighbour count.
pub(super) struct AnyRule {
    birth: [u64; 9],
    differs_when_alive: [u64; 9],
}

impl AnyRule {
    pub fn new(rule: Rule) -> Self {
        let masks = |set: u16| std::array::from_fn(|count| u64::from(set >> count & 1).wrapping_neg());
        Self { birth: masks(rule.birth), differs_when_alive: masks(rule.birth ^ rule.survival) }
    }

    #[inline(always)]
    fn at<S: Simd>(&self, simd: S, count: usize, alive: u64x4<S>) -> u64x4<S> {
        u64x4::splat(simd, self.birth[count]) ^ (alive & u64x4::splat(simd, self.differs_when_alive[count]))
    }

    /// The outcome for counts from `first` to `first + 3`.
    #[inline(always)]
    fn among_four<S: Simd>(&self, simd: S, first: usize, alive: u64x4<S>, count: Count<u64x4<S>>) -> u64x4<S> {
        let lower = choose(count.ones, self.at(simd, first, alive), self.at(simd, first + 1, alive));
        let upper = choose(count.ones, self.at(simd, first + 2, alive), self.at(simd, first + 3, alive));
        choose(count.twos, lower, upper)
    }
}

impl Logic for AnyRule {
    #[inline(always)]
    fn next<S: Simd>(&self, simd: S, alive: u64x4<S>, [west, centre, east]: [Count<u64x4<S>>; 3]) -> u64x4<S> {
        let low = add(west.ones, centre.ones, east.ones);
        let high = add(west.twos, centre.twos, east.twos);
        let carry = low.twos & high.ones;
        let count = Count { ones: low.ones, twos: low.twos ^ high.ones };
        let (fours, eights) = (high.twos ^ carry, high.twos & carry);
        let below_eight = choose(fours, self.among_four(simd, 0, alive, count), self.among_four(simd, 4, alive, count));
        choose(eights, below_eight, self.at(simd, 8, alive))
    }
}

#[inline(always)]
fn choose<S: Simd>(bit: u64x4<S>, if_clear: u64x4<S>, if_set: u64x4<S>) -> u64x4<S> {
    if_clear ^ (if_clear ^ if_set) & bit
}

#[inline(always)]
fn add<T>(a: T, b: T, c: T) -> Count<T>
where
    T: Copy + std::ops::BitAnd<Output = T> + std::ops::BitOr<Output = T> + std::ops::BitXor<Output = T>,
{
    Count { ones: a ^ c ^ b, twos: (a & c) | ((a ^ c) & b) }
}

/// The top bit of each of four rows.
#[inline(always)]
fn top_bits<S: Simd>(simd: S, rows: u64x4<S>) -> u64 {
    rows.bitcast::<i64x4<S>>().simd_lt(i64x4::splat(simd, 0)).to_bitmask()
}

/// One layer of a tile in the middle of a step.
struct Pass<'a> {
    now: &'a mut Rows,
    next: &'a mut Rows,
    /// For each row, the live lots among the three to its west, and to its east.
    west_halo: Count<u64>,
    east_halo: Count<u64>,
    /// The outermost columns of the new generation.
    west: u64,
    east: u64,
    changed_rows: u64,
    extent: Extent,
}

impl<'a> Pass<'a> {
    /// `rim` is the layer's rim two generations before the new one.
    #[inline(always)]
    fn begin(layer: &'a mut Layer, parity: usize, rim: &Edges, bands: u64, extent: Extent) -> Self {
        let halo = layer.halos[parity];
        let [even, odd] = &mut layer.rows;
        let (now, next) = if parity == 0 { (even, odd) } else { (odd, even) };
        now.set_halo(halo.north, halo.south, extent.height);
        let count = |column: u64, corners: u64| {
            add(column << 1 | corners & 1, column, column >> 1 | (corners >> 2 & 1) << (extent.height - 1))
        };
        let kept = !bands.wrapping_mul(15);
        Self {
            now,
            next,
            west_halo: count(halo.west, halo.corners),
            east_halo: count(halo.east, halo.corners >> 1),
            west: rim.west & kept,
            east: rim.east & kept,
            changed_rows: 0,
            extent,
        }
    }

    /// A band's cells, and the counts in the three columns around each.
    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, row: usize) -> (u64x4<S>, [Count<u64x4<S>>; 3]) {
        let [above, alive, below] = self.now.around(row);
        let (above, alive, below) =
            (u64x4::from_slice(simd, above), u64x4::from_slice(simd, alive), u64x4::from_slice(simd, below));
        let column = add(above, alive, below);
        let cut = 64 - self.extent.width;
        let west = Count {
            ones: column.ones << 1 | lanes(simd, &FROM_WEST, self.west_halo.ones, row),
            twos: column.twos << 1 | lanes(simd, &FROM_WEST, self.west_halo.twos, row),
        };
        let east = Count {
            ones: column.ones >> 1 | lanes(simd, &FROM_EAST, self.east_halo.ones, row) >> cut,
            twos: column.twos >> 1 | lanes(simd, &FROM_EAST, self.east_halo.twos, row) >> cut,
        };
        (alive, [west, Count { ones: above ^ below, twos: above & below }, east])
    }

    /// Stores a band, and returns the lots that differ from two generations before.
    #[inline(always)]
    fn write<S: Simd>(&mut self, simd: S, row: usize, cells: u64x4<S>) -> u64x4<S> {
        let slot = &mut self.next.plane_mut()[row..row + 4];
        let stirred = cells ^ u64x4::from_slice(simd, slot);
        cells.store_slice(slot);
        self.west |= top_bits(simd, cells << 63) << row;
        self.east |= top_bits(simd, cells << (64 - self.extent.width)) << row;
        self.changed_rows |= (stirred.simd_eq(u64x4::splat(simd, 0)).to_bitmask() ^ 15) << row;
        stirred
    }

    /// Updates `rim`, and returns the directions in which it changed.
    #[inline(always)]
    fn finish(self, rim: &mut Edges) -> u8 {
        // In a short tile the southern halo was written among the tile's own rows.
        self.now.set_halo(0, 0, self.extent.height);
        let new = Edges::with_columns(self.next.plane(), self.west, self.east, self.extent);
        std::mem::replace(rim, new).differences(&new)
    }
}

#[inline(always)]
fn lanes<S: Simd>(simd: S, table: &NibbleLanes, column: u64, row: usize) -> u64x4<S> {
    u64x4::simd_from(simd, table.0[(column >> row & 15) as usize])
}

/// Notes a layer's new halo, and returns the rows beside what changed in it over two generations.
#[inline(always)]
fn see_halo(layer: &mut Layer, parity: usize, rims: &[Edges], around: &[u32; 8], extent: Extent) -> u64 {
    let halo = Edges::halo(rims, around, extent);
    std::mem::replace(&mut layer.halos[parity], halo).rows_beside_differences(&halo, extent)
}

/// What all tiles read in one generation.
pub(super) struct Shared<'a> {
    /// The generation being left.
    pub generation: u64,
    pub rims: &'a [Edges],
    pub sprawl_rims: &'a [Edges],
}

/// The rims that one tile writes.
pub(super) struct NewRims<'a> {
    pub cells: &'a mut Edges,
    pub sprawl: Option<&'a mut Edges>,
}

/// Set in the result of [`step`] when the tile itself must be stepped again.
pub(super) const STAY_AWAKE: u16 = 1 << 8;

/// Steps a tile. Returns a bit for each neighbour to wake, and perhaps [`STAY_AWAKE`].
#[inline(always)]
pub(super) fn step<S: Simd>(
    simd: S,
    logic: &impl Logic,
    shared: &Shared,
    tile: &mut Tile,
    around: &[u32; 8],
    rims: NewRims,
) -> u16 {
    let extent = tile.extent;
    if extent.width == 64 && extent.height == 64 {
        // With the extent a constant, the shifts that serve short tiles fold away.
        step_extent(simd, logic, shared, tile, around, rims, Extent { width: 64, height: 64 })
    } else {
        step_extent(simd, logic, shared, tile, around, rims, extent)
    }
}

#[inline(always)]
fn step_extent<S: Simd>(
    simd: S,
    logic: &impl Logic,
    shared: &Shared,
    tile: &mut Tile,
    around: &[u32; 8],
    rims: NewRims,
    extent: Extent,
) -> u16 {
    let parity = (shared.generation & 1) as usize;
    let mut rows = tile.changed_rows | see_halo(&mut tile.cells, parity, shared.rims, around, extent);
    let mut sprawl = rims.sprawl.zip(tile.sprawl.as_deref_mut());
    if let Some((_, layer)) = &mut sprawl {
        rows |= see_halo(layer, parity, shared.sprawl_rims, around, extent);
    }
    // Any other row would come out as it was two generations ago, which its buffer still holds.
    let rows = (rows | rows << 1 | rows >> 1) & low_bits(extent.height);
    let pairs = rows | rows >> 1;
    let bands = (pairs | pairs >> 2) & BAND_STARTS;

    let open = tile.open.as_deref().unwrap_or(&ALL_OPEN);
    let mut stamper = tile.stamps.begin(simd, shared.generation + 1, bands);
    let mut cells = Pass::begin(&mut tile.cells, parity, rims.cells, bands, extent);
    let (mut changed_rows, mut wake) = (0, 0);
    if let Some((rim, layer)) = sprawl {
        let mut sprawl = Pass::begin(layer, parity, rim, bands, extent);
        for row in set_bits(bands) {
            let row = row & 60;
            let (alive, columns) = cells.read(simd, row);
            let open = u64x4::from_slice(simd, &open[row..row + 4]);
            let by_rule = logic.next(simd, alive, columns) & open;
            let (immortal, [west, centre, east]) = sprawl.read(simd, row);
            // Drops the halo, which a short tile holds among its own rows.
            let immortal = immortal & open;
            let beside = west.ones | west.twos | centre.ones | centre.twos | east.ones | east.twos;
            sprawl.write(simd, row, immortal | alive & by_rule & beside);
            stamper.stamp(simd, row, cells.write(simd, row, by_rule | immortal));
        }
        changed_rows = sprawl.changed_rows;
        wake = sprawl.finish(rim);
    } else {
        for row in set_bits(bands) {
            // Tells the compiler that the band is inside the tile.
            let row = row & 60;
            let (alive, columns) = cells.read(simd, row);
            let next = logic.next(simd, alive, columns) & u64x4::from_slice(simd, &open[row..row + 4]);
            stamper.stamp(simd, row, cells.write(simd, row, next));
        }
    }
    changed_rows |= cells.changed_rows;
    wake |= cells.finish(rims.cells);

    tile.record_is_stale |= changed_rows != 0;
    tile.changed_rows = if std::mem::take(&mut tile.edited) { !0 } else { changed_rows };
    u16::from(wake) | if tile.changed_rows != 0 { STAY_AWAKE } else { 0 }
}
