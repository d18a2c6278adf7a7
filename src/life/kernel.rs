//! One generation of one tile, four rows at a time, for just the bands of rows that can change.

use fearless_simd::{Simd, i64x4, prelude::*, u8x16, u64x2, u64x4};

use super::{
    Ruins,
    edges::{Edges, TileExtent},
    logic::{Count, Logic, Neighbours, add},
    low_bits, set_bits,
    tile::{BitLayer, HaloColumns, Nibbles, Rows, Tile},
};

/// Bit 4b stands for band b, the rows 4b to 4b + 3.
const BAND_STARTS: u64 = 0x1111_1111_1111_1111;

/// The bands that changes in these rows can reach.
#[inline(always)]
fn bands_beside(rows: u64) -> u64 {
    let rows = rows | rows << 1 | rows >> 1;
    let pairs = rows | rows >> 1;
    (pairs | pairs >> 2) & BAND_STARTS
}

/// One table, so that the loop needs one register for all of it.
#[repr(C, align(32))]
struct LaneTables {
    /// At 4n, the four bits of n spread over the four rows of a band, in bit 0. Any byte is a valid start.
    from_west: [u64; 260],
    /// The same in bit 63.
    from_east: [u64; 260],
    /// For each row, its own bit.
    row_bits: [u64; 64],
}

static TABLES: LaneTables = {
    let mut tables = LaneTables { from_west: [0; 260], from_east: [0; 260], row_bits: [0; 64] };
    let mut index = 0;
    while index < 64 {
        tables.from_west[index] = (index as u64 / 4) >> (index % 4) & 1;
        tables.from_east[index] = tables.from_west[index] << 63;
        tables.row_bits[index] = 1 << index;
        index += 1;
    }
    tables
};

static ALL_OPEN: [u64; 64] = [!0; 64];

/// `bits` in the lanes whose row has its top bit set.
#[inline(always)]
fn where_top_bit<S: Simd>(simd: S, rows: u64x4<S>, bits: u64x4<S>) -> u64x4<S> {
    rows.bitcast::<i64x4<S>>().simd_lt(i64x4::splat(simd, 0)).select(bits, u64x4::splat(simd, 0))
}

#[inline(always)]
fn join_lanes<S: Simd>(lanes: u64x4<S>) -> u64 {
    lanes[0] | lanes[1] | lanes[2] | lanes[3]
}

/// One layer of a tile in the middle of a step.
struct LayerStep<'a, S: Simd> {
    now: &'a mut Rows,
    next: &'a mut Rows,
    columns: &'a HaloColumns,
    halo: &'a Edges,
    /// Each a bit per row, spread over the lanes: what changed at all, and in the outermost columns.
    changed_rows: u64x4<S>,
    west: u64x4<S>,
    east: u64x4<S>,
    extent: TileExtent,
}

impl<'a, S: Simd> LayerStep<'a, S> {
    #[inline(always)]
    fn begin(simd: S, layer: &'a mut BitLayer, parity: usize, extent: TileExtent) -> Self {
        let [even, odd] = &mut layer.rows;
        let (now, next) = if parity == 0 { (even, odd) } else { (odd, even) };
        if extent.height < 64 {
            now.set_south_halo(layer.halos[parity].south, extent.height);
        }
        let none = u64x4::splat(simd, 0);
        Self {
            now,
            next,
            columns: &layer.columns[parity],
            halo: &layer.halos[parity],
            changed_rows: none,
            west: none,
            east: none,
            extent,
        }
    }

    #[inline(always)]
    fn read(&self, simd: S, row: usize) -> Neighbours<S> {
        let [above, alive, below] = self.now.around(row);
        let (above, alive, below) =
            (u64x4::from_slice(simd, above), u64x4::from_slice(simd, alive), u64x4::from_slice(simd, below));
        let column = add(above, alive, below);
        let cut = 64 - self.extent.width;
        let west = Count {
            ones: column.ones << 1 | self.columns.west.ones.lanes(simd, &TABLES.from_west, row),
            twos: column.twos << 1 | self.columns.west.twos.lanes(simd, &TABLES.from_west, row),
        };
        let east = Count {
            ones: column.ones >> 1 | self.columns.east.ones.lanes(simd, &TABLES.from_east, row) >> cut,
            twos: column.twos >> 1 | self.columns.east.twos.lanes(simd, &TABLES.from_east, row) >> cut,
        };
        Neighbours {
            lots: [
                self.across(simd, above, row, 0),
                self.across(simd, alive, row, 1),
                self.across(simd, below, row, 2),
            ],
            columns: [west, Count { ones: above ^ below, twos: above & below }, east],
        }
    }

    /// Four rows between the lots to their west and east. They start `down` rows below the one above the band.
    #[inline(always)]
    fn across(&self, simd: S, rows: u64x4<S>, band: usize, down: u32) -> [u64x4<S>; 3] {
        let Edges { west, east, corners, .. } = *self.halo;
        let place = |column: u64, corners: u64| {
            let whole = u128::from(corners & 1)
                | u128::from(column) << 1
                | u128::from(corners >> 2 & 1) << (self.extent.height + 1);
            4 * ((whole >> band) as usize >> down & 15)
        };
        let west = u64x4::from_slice(simd, &TABLES.from_west[place(west, corners)..][..4]);
        let east = u64x4::from_slice(simd, &TABLES.from_east[place(east, corners >> 1)..][..4]);
        [rows << 1 | west, rows, rows >> 1 | east >> (64 - self.extent.width)]
    }

    /// Stores a band, and returns the lots that differ from two generations before.
    #[inline(always)]
    fn write(&mut self, simd: S, row: usize, cells: u64x4<S>) -> u64x4<S> {
        let slot = &mut self.next.plane_mut()[row..row + 4];
        let stirred = cells ^ u64x4::from_slice(simd, slot);
        cells.store_slice(slot);
        let (own_bit, none) = (u64x4::from_slice(simd, &TABLES.row_bits[row..row + 4]), u64x4::splat(simd, 0));
        self.changed_rows |= stirred.simd_eq(none).select(none, own_bit);
        self.west |= where_top_bit(simd, stirred << 63, own_bit);
        self.east |= where_top_bit(simd, stirred << (64 - self.extent.width), own_bit);
        stirred
    }

    /// Updates `rim`, which is that of two generations ago. Returns the rows that changed, and the
    /// directions in which the rim did.
    #[inline(always)]
    fn finish(self, is_edited: bool, rim: &mut Edges) -> (u64, u8) {
        if self.extent.height < 64 {
            self.now.set_south_halo(0, self.extent.height);
        }
        let changed_rows = join_lanes(self.changed_rows);
        let on_rim = self.west | self.east | self.changed_rows & (1 | 1 << (self.extent.height - 1));
        let (west, east) = match is_edited {
            // An edit also changes the older generation, behind the rim's back.
            true => Edges::columns_of(self.next.plane(), self.extent),
            false if on_rim.simd_eq(0).all_true() => return (changed_rows, 0),
            false => (rim.west ^ join_lanes(self.west), rim.east ^ join_lanes(self.east)),
        };
        let new = Edges::with_columns(self.next.plane(), west, east, self.extent);
        (changed_rows, std::mem::replace(rim, new).differences(&new))
    }
}

impl Nibbles {
    #[inline(always)]
    fn pair<S: Simd>(simd: S, columns: u64x2<S>) -> [Self; 2] {
        let mask = u64x2::splat(simd, 0x3c3c_3c3c_3c3c_3c3c);
        let (even, odd) = ((columns << 2 & mask).bitcast::<u8x16<S>>(), (columns >> 2 & mask).bitcast::<u8x16<S>>());
        [Self(*even.zip_low(odd)), Self(*even.zip_high(odd))]
    }

    #[inline(always)]
    fn lanes<S: Simd>(&self, simd: S, table: &[u64; 260], row: usize) -> u64x4<S> {
        u64x4::from_slice(simd, &table[self.0[row / 4 % 16].into()..][..4])
    }
}

/// Takes in a layer's new halo, and returns the rows beside what changed in it over two generations.
#[inline(always)]
fn see_halo<S: Simd>(
    simd: S,
    layer: &mut BitLayer,
    parity: usize,
    rims: &[Edges],
    around: &[u32; 8],
    extent: TileExtent,
) -> u64 {
    let halo = Edges::halo(rims, around, extent);
    let (columns, corners) =
        (u64x2::simd_from(simd, [halo.west, halo.east]), u64x2::simd_from(simd, [halo.corners, halo.corners >> 1]));
    let count = add(columns << 1 | corners & 1, columns, columns >> 1 | (corners >> 2 & 1) << (extent.height - 1));
    let (ones, twos) = (Nibbles::pair(simd, count.ones), Nibbles::pair(simd, count.twos));
    layer.columns[parity] =
        HaloColumns { west: Count { ones: ones[0], twos: twos[0] }, east: Count { ones: ones[1], twos: twos[1] } };
    layer.rows[parity].set_north_halo(halo.north);
    layer.rows[parity].set_south_halo(halo.south, extent.height);
    std::mem::replace(&mut layer.halos[parity], halo).rows_beside_differences(&halo, extent)
}

/// What all tiles read in one generation.
pub(super) struct GenerationInputs<'a> {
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

/// Takes in the rims of a tile's neighbours, and marks the rows that their changes touch.
#[inline(always)]
pub(super) fn look_around<S: Simd, const LAYERS: bool>(
    simd: S,
    shared: &GenerationInputs,
    tile: &mut Tile,
    around: &[u32; 8],
) {
    let (parity, extent) = ((shared.generation & 1) as usize, tile.extent);
    tile.changed_rows |= if extent == TileExtent::WHOLE {
        see_halo(simd, &mut tile.cells, parity, shared.rims, around, TileExtent::WHOLE)
    } else {
        see_halo(simd, &mut tile.cells, parity, shared.rims, around, extent)
    };
    if let Some(layer) = tile.sprawl.as_deref_mut().filter(|_| LAYERS) {
        tile.changed_rows |= see_halo(simd, layer, parity, shared.sprawl_rims, around, extent);
    }
}

/// Set in the result of [`step`] when the tile itself must be stepped again.
pub(super) const STAY_AWAKE: u16 = 1 << 8;

/// From this bit up, the result holds how many bands were stepped.
pub(super) const BANDS_BIT: u32 = 9;

/// Steps a tile on from `generation`. Returns a bit for each neighbour to wake, and perhaps [`STAY_AWAKE`].
/// Without `LAYERS` it has no code for sprawl or ruins.
#[inline(always)]
pub(super) fn step<S: Simd, const LAYERS: bool>(
    simd: S,
    logic: &impl Logic,
    generation: u64,
    tile: &mut Tile,
    rims: NewRims,
) -> u16 {
    match tile.extent {
        // With the extent a constant, the shifts that serve short tiles fold away.
        TileExtent::WHOLE => step_extent::<S, LAYERS>(simd, logic, generation, tile, rims, TileExtent::WHOLE),
        extent => step_extent::<S, LAYERS>(simd, logic, generation, tile, rims, extent),
    }
}

/// A band's `next` cells, less the births that ruins block. `alive` must hold no halo bits.
#[inline(always)]
fn amid_ruins<S: Simd>(
    simd: S,
    ruins: &mut Option<&mut Ruins>,
    ruined_rows: &mut u64,
    row: usize,
    [alive, next]: [u64x4<S>; 2],
) -> u64x4<S> {
    let Some(ruins) = ruins else { return next };
    let (next, has_ruins) = ruins.step(simd, row, alive, next);
    *ruined_rows |= u64::from(has_ruins) << (row + 1);
    next
}

#[inline(always)]
fn step_extent<S: Simd, const LAYERS: bool>(
    simd: S,
    logic: &impl Logic,
    generation: u64,
    tile: &mut Tile,
    rims: NewRims,
    extent: TileExtent,
) -> u16 {
    let (parity, rows) = ((generation & 1) as usize, tile.changed_rows);
    let sprawl = if LAYERS { rims.sprawl.zip(tile.sprawl.as_deref_mut()) } else { None };
    // Any other row would come out as it was two generations ago, which its buffer still holds.
    let bands = bands_beside(rows) & low_bits(extent.height);

    let open = tile.open.as_deref().unwrap_or(&ALL_OPEN);
    let mut stamper = tile.stamps.begin(simd, generation + 1, bands);
    let mut cells = LayerStep::begin(simd, &mut tile.cells, parity, extent);
    let (mut changed_rows, mut wake) = (0, 0);
    let (mut ruins, mut ruined_rows) = (tile.ruins.as_deref_mut().filter(|_| LAYERS), 0);
    if let Some((rim, layer)) = sprawl {
        let mut sprawl = LayerStep::begin(simd, layer, parity, extent);
        for row in set_bits(bands) {
            let row = row & 60;
            let around = cells.read(simd, row);
            let open = u64x4::from_slice(simd, &open[row..row + 4]);
            let by_rule = logic.next(simd, around) & open;
            let Neighbours { lots: [_, [_, immortal, _], _], columns: [west, centre, east] } = sprawl.read(simd, row);
            // Drops the halo, which a short tile holds among its own rows.
            let immortal = immortal & open;
            let beside = west.ones | west.twos | centre.ones | centre.twos | east.ones | east.twos;
            sprawl.write(simd, row, immortal | around.alive() & by_rule & beside);
            let next = amid_ruins(simd, &mut ruins, &mut ruined_rows, row, [around.alive() & open, by_rule | immortal]);
            stamper.stamp(row, cells.write(simd, row, next));
        }
        (changed_rows, wake) = sprawl.finish(tile.edited, rim);
    } else {
        for row in set_bits(bands) {
            // Tells the compiler that the band is inside the tile.
            let row = row & 60;
            let around = cells.read(simd, row);
            let open = u64x4::from_slice(simd, &open[row..row + 4]);
            let next = logic.next(simd, around) & open;
            let next = amid_ruins(simd, &mut ruins, &mut ruined_rows, row, [around.alive() & open, next]);
            stamper.stamp(row, cells.write(simd, row, next));
        }
    }
    let (cell_rows, cell_wake) = cells.finish(tile.edited, rims.cells);
    (changed_rows, wake) = (changed_rows | cell_rows, wake | cell_wake);
    if ruins.is_some() {
        // A band may be skipped only if it has no ruin now, and had none two generations ago.
        changed_rows |= ruined_rows | std::mem::replace(&mut tile.ruined_rows, ruined_rows);
    }

    tile.record_is_stale |= changed_rows != 0;
    tile.changed_rows = if std::mem::take(&mut tile.edited) { !0 } else { changed_rows };
    (bands.count_ones() as u16) << BANDS_BIT | u16::from(wake) | if tile.changed_rows != 0 { STAY_AWAKE } else { 0 }
}
