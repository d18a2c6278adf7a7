//! When each lot of a tile last differed from two generations before.
//!
//! That time, not the last change itself, is what is stored, because it stands still for blinkers
//! as well as still lifes: a sleeping tile needs no upkeep. A lot that is not changing now last
//! changed one generation before its stamp.
//!
//! Stamps are bit-sliced and carried lazily. A step writes only the three lowest bits of the lots
//! that differed, and marks them as touched. The higher bits of touched lots are those of the tile's
//! clock; they are written out, a level at a time, when the clock is about to change them.

use fearless_simd::{Simd, prelude::*, u64x4};

use super::{Plane, cache::prefetch, set_bits};

/// How many bits of a stamp each level holds. With its marks, a band of them fills two cache lines.
const BITS: usize = 3;

/// The first bit of the stamp that each level above the lowest holds.
const MIDDLE_BIT: u32 = BITS as u32;
const HIGH_BIT: u32 = 2 * MIDDLE_BIT;
const TOP_BIT: u32 = 3 * MIDDLE_BIT;

/// Four rows of one plane.
type Band = [u64; 4];

/// [`BITS`] bits of every stamp. A band's planes lie together, so sparse activity touches little memory.
#[derive(Clone)]
#[repr(C, align(64))]
struct Level {
    bands: [LevelBand; 16],
}

#[derive(Clone, Copy)]
#[repr(C)]
struct LevelBand {
    touched: Band,
    bits: [Band; BITS],
}

impl Level {
    const EMPTY: Self = Self { bands: [LevelBand { touched: [0; 4], bits: [[0; 4]; BITS] }; 16] };

    /// Sets this level's bits to `digit` for `lots`, in the band that starts at `row`.
    #[inline(always)]
    fn write<S: Simd>(&mut self, simd: S, row: usize, lots: u64x4<S>, digit: &[u64x4<S>; BITS]) {
        let band = &mut self.bands[row / 4 % 16];
        band.touched = *(u64x4::simd_from(simd, band.touched) | lots);
        for (plane, bit) in band.bits.iter_mut().zip(digit) {
            let old = u64x4::simd_from(simd, *plane);
            *plane = *(old ^ (old ^ *bit) & lots);
        }
    }

    #[inline(always)]
    fn carry_into<S: Simd>(&mut self, simd: S, next: &mut Self, bands: u64, digit: u64) {
        let digit = splat_bits(simd, digit);
        for row in set_bits(bands) {
            let touched = std::mem::take(&mut self.bands[row / 4 % 16].touched);
            next.write(simd, row, u64x4::simd_from(simd, touched), &digit);
        }
    }

    /// Appends this level's planes, with the clock's bits for the lots `pending` from lower levels.
    fn resolve(&self, clock: u64, pending: &mut Plane, planes: &mut Vec<Plane>) {
        for bit in 0..BITS {
            let stored = std::array::from_fn(|row| self.bands[row / 4].bits[bit][row % 4]);
            planes.push(overlaid(stored, pending, clock >> planes.len()));
        }
        for (row, lots) in pending.iter_mut().enumerate() {
            *lots |= self.bands[row / 4].touched[row % 4];
        }
    }

    #[inline(always)]
    fn prefetch<S: Simd>(&self, simd: S, row: usize) {
        prefetch(simd, &self.bands[row / 4 % 16].touched);
        prefetch(simd, &self.bands[row / 4 % 16].bits[1]);
    }

    fn load(&mut self, planes: &[Plane]) {
        for (index, band) in self.bands.iter_mut().enumerate() {
            for (rows, plane) in band.bits.iter_mut().zip(planes) {
                *rows = plane.as_chunks().0[index];
            }
        }
    }

    /// Writes one lot's `digit`, which no carry will overwrite.
    fn set(&mut self, row: usize, lot: u64, digit: u64) {
        let band = &mut self.bands[row / 4];
        band.touched[row % 4] &= !lot;
        for (bit, rows) in band.bits.iter_mut().enumerate() {
            overlay(&mut rows[row % 4], lot, digit >> bit);
        }
    }
}

/// Each bit of a digit, as a mask.
static DIGIT_MASKS: [[u64; 4]; 1 << BITS] = {
    let mut masks = [[0; 4]; 1 << BITS];
    let mut index = 0;
    while index < 4 << BITS {
        masks[index / 4][index % 4] = ((index as u64 / 4) >> (index % 4) & 1).wrapping_neg();
        index += 1;
    }
    masks
};

#[inline(always)]
fn splat_bits<S: Simd>(simd: S, digit: u64) -> [u64x4<S>; BITS] {
    let mut bits = [u64x4::splat(simd, 0); BITS];
    for (bit, mask) in bits.iter_mut().zip(&DIGIT_MASKS[digit as usize % (1 << BITS)]) {
        *bit = u64x4::splat(simd, *mask);
    }
    bits
}

/// Sets `lots` of `word` to the lowest bit of `value`.
#[inline(always)]
pub(super) fn overlay(word: &mut u64, lots: u64, value: u64) {
    *word ^= (*word ^ (value & 1).wrapping_neg()) & lots;
}

fn overlaid(mut plane: Plane, lots: &Plane, value: u64) -> Plane {
    for (word, lots) in plane.iter_mut().zip(lots) {
        overlay(word, *lots, value);
    }
    plane
}

fn planes_needed(stamp: u64) -> usize {
    (64 - stamp.leading_zeros()) as usize
}

#[derive(Clone)]
#[repr(C)]
pub(super) struct Stamps {
    /// The generation that stamp 0 stands for. It is before any real stamp, so 0 can mean never.
    origin: i64,
    /// The stamp of the latest step.
    clock: u64,
    /// For each level, bit 4b is set if band b may have touched lots.
    touched_bands: [u64; 3],
    low: Level,
    middle: Level,
    high: Level,
    /// Grows with the tile's age. Most tiles that a glider crosses never need it.
    top: Vec<Plane>,
}

/// Stamps the lots of one step.
pub(super) struct Stamper<'a, S: Simd> {
    level: &'a mut Level,
    digit: [u64x4<S>; BITS],
}

impl<S: Simd> Stamper<'_, S> {
    #[inline(always)]
    pub fn stamp(&mut self, row: usize, lots: u64x4<S>) {
        self.level.write(lots.simd, row, lots, &self.digit);
    }
}

impl Stamps {
    /// For stamps from `generation` on. Tiles carry in the same generations, which keeps the branches predictable.
    #[inline(always)]
    pub fn origin_for(generation: u64) -> i64 {
        ((generation as i64 - 1) >> HIGH_BIT) << HIGH_BIT
    }

    #[inline(always)]
    pub fn new(generation: u64) -> Self {
        let origin = Self::origin_for(generation);
        let clock = (generation as i64 - origin) as u64;
        Self {
            origin,
            clock,
            touched_bands: [0; 3],
            low: Level::EMPTY,
            middle: Level::EMPTY,
            high: Level::EMPTY,
            top: Vec::new(),
        }
    }

    /// Loads planes that [`Self::resolve`] returned.
    pub fn load(&mut self, origin: i64, planes: &[Plane], generation: u64) {
        let from = |bit: u32| planes.get(bit as usize..).unwrap_or_default();
        (self.origin, self.clock) = (origin, (generation as i64 - origin) as u64);
        self.low.load(planes);
        self.middle.load(from(MIDDLE_BIT));
        self.high.load(from(HIGH_BIT));
        self.top = from(TOP_BIT).to_vec();
    }

    pub fn origin(&self) -> i64 {
        self.origin
    }

    /// No stamp is later than this generation.
    pub fn latest(&self) -> u64 {
        (self.origin + self.clock as i64) as u64
    }

    /// The bytes that a tile's top planes can reach after this many `generations`.
    pub fn heap_bytes(generations: u64) -> u64 {
        (planes_needed(generations >> TOP_BIT) * size_of::<Plane>()) as u64
    }

    /// Prefetches the band at `row`, and all that the step to `generation` will carry.
    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S, generation: u64, row: usize) {
        self.low.prefetch(simd, row);
        if generation.is_multiple_of(1 << MIDDLE_BIT) {
            for row in set_bits(self.touched_bands[0]) {
                self.low.prefetch(simd, row);
                self.middle.prefetch(simd, row);
            }
        }
    }

    /// Starts the step to `generation`, which will write only to `bands`.
    #[inline(always)]
    pub fn begin<S: Simd>(&mut self, simd: S, generation: u64, bands: u64) -> Stamper<'_, S> {
        let now = (generation as i64 - self.origin) as u64;
        let flipped = self.clock ^ now;
        if flipped >> MIDDLE_BIT != 0 {
            let bands = self.pass_on_bands(0);
            self.low.carry_into(simd, &mut self.middle, bands, self.clock >> MIDDLE_BIT);
            if flipped >> HIGH_BIT != 0 {
                let bands = self.pass_on_bands(1);
                self.middle.carry_into(simd, &mut self.high, bands, self.clock >> HIGH_BIT);
                if flipped >> TOP_BIT != 0 {
                    self.carry_to_top();
                }
            }
        }
        self.clock = now;
        self.touched_bands[0] |= bands;
        Stamper { level: &mut self.low, digit: splat_bits(simd, now) }
    }

    #[inline(always)]
    fn pass_on_bands(&mut self, level: usize) -> u64 {
        self.touched_bands[level + 1] |= self.touched_bands[level];
        std::mem::take(&mut self.touched_bands[level])
    }

    #[cold]
    fn carry_to_top(&mut self) {
        let digit = self.clock >> TOP_BIT;
        self.grow_top(digit);
        for first in set_bits(std::mem::take(&mut self.touched_bands[2])) {
            let touched = std::mem::take(&mut self.high.bands[first / 4].touched);
            for (bit, plane) in self.top.iter_mut().enumerate() {
                for (word, lots) in plane[first..].iter_mut().zip(touched) {
                    overlay(word, lots, digit >> bit);
                }
            }
        }
    }

    fn grow_top(&mut self, digit: u64) {
        let missing = planes_needed(digit).saturating_sub(self.top.len());
        self.top.reserve_exact(missing);
        self.top.resize(self.top.len() + missing, [0; 64]);
    }

    /// Stamps one lot with a generation, or with never.
    pub fn set(&mut self, column: usize, row: usize, generation: Option<u64>) {
        let stamp = generation.map_or(0, |generation| (generation as i64 - self.origin).max(1) as u64);
        let lot = 1 << column;
        self.low.set(row, lot, stamp);
        self.middle.set(row, lot, stamp >> MIDDLE_BIT);
        self.high.set(row, lot, stamp >> HIGH_BIT);
        self.grow_top(stamp >> TOP_BIT);
        for (bit, plane) in self.top.iter_mut().enumerate() {
            overlay(&mut plane[row], lot, stamp >> TOP_BIT >> bit);
        }
    }

    /// Every stamp in full, a plane per bit, lowest first.
    pub fn resolve(&self) -> Vec<Plane> {
        let count = planes_needed(self.clock).max(TOP_BIT as usize + self.top.len());
        let mut planes = Vec::with_capacity(count);
        let mut pending = [0; 64];
        self.low.resolve(self.clock, &mut pending, &mut planes);
        self.middle.resolve(self.clock, &mut pending, &mut planes);
        self.high.resolve(self.clock, &mut pending, &mut planes);
        for bit in planes.len()..count {
            let stored = self.top.get(bit - TOP_BIT as usize).copied().unwrap_or([0; 64]);
            planes.push(overlaid(stored, &pending, self.clock >> bit));
        }
        while planes.last() == Some(&[0; 64]) {
            planes.pop();
        }
        planes.shrink_to_fit();
        planes
    }
}
