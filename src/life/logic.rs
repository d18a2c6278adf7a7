//! A rule as operations on a band: four rows of 64 lots.

use fearless_simd::{Simd, i8x32, mask8x32, prelude::*, u8x16, u8x32, u64x4};

use super::{Neighbourhood, Rule, rule::CountingRule};

/// A count from 0 to 3 for every lot.
#[derive(Clone, Copy, Default)]
pub(super) struct Count<T> {
    pub ones: T,
    pub twos: T,
}

/// A band and what lies around each of its lots, in two forms. Whichever a rule does not read is never worked out.
#[derive(Clone, Copy)]
pub(super) struct Neighbours<S: Simd> {
    /// The rows above, at and below each lot, and in each the lots to the west, at and to the east.
    pub lots: [[u64x4<S>; 3]; 3],
    /// The live neighbours in the columns to the west, at and to the east.
    pub columns: [Count<u64x4<S>>; 3],
}

impl<S: Simd> Neighbours<S> {
    /// As if nothing lay east or west of the band.
    #[inline(always)]
    pub fn without_halo(above: u64x4<S>, alive: u64x4<S>, below: u64x4<S>) -> Self {
        let Count { ones, twos } = add(above, alive, below);
        let (west, east) = (Count { ones: ones << 1, twos: twos << 1 }, Count { ones: ones >> 1, twos: twos >> 1 });
        Self {
            lots: [[above << 1, above, above >> 1], [alive << 1, alive, alive >> 1], [below << 1, below, below >> 1]],
            columns: [west, Count { ones: above ^ below, twos: above & below }, east],
        }
    }

    #[inline(always)]
    pub fn alive(&self) -> u64x4<S> {
        self.lots[1][1]
    }
}

/// Decides the next generation of a band.
pub(super) trait Logic: Sync {
    fn next<S: Simd>(&self, simd: S, around: Neighbours<S>) -> u64x4<S>;
}

/// The quickest logic that serves a rule, for the steps from even and from odd generations.
#[derive(Clone, Copy)]
pub(super) enum RuleLogic {
    Conway,
    Counting([Counting; 2]),
    Lookup([Lookup; 2]),
}

impl RuleLogic {
    pub fn new(rule: Rule) -> Self {
        let rules = [0, 1].map(|parity| rule.as_run(parity));
        match rules.map(|rule| rule.counts().filter(|counts| counts.neighbourhood == Neighbourhood::Moore)) {
            _ if rules == [Rule::LIFE; 2] => Self::Conway,
            [Some(even), Some(odd)] => Self::Counting([even, odd].map(Counting::new)),
            _ => Self::Lookup(rules.map(Lookup::new)),
        }
    }
}

/// B3/S23, hard-wired.
pub(super) struct Conway;

impl Logic for Conway {
    #[inline(always)]
    fn next<S: Simd>(&self, _: S, around: Neighbours<S>) -> u64x4<S> {
        let (alive, [west, centre, east]) = (around.alive(), around.columns);
        let low = add(west.ones, centre.ones, east.ones);
        let odd_twos = (west.twos ^ east.twos) ^ (centre.twos ^ low.twos);
        let four_or_more = (west.twos & east.twos) | (centre.twos & low.twos);
        odd_twos & (low.ones | alive) & !four_or_more
    }
}

/// Any rule that counts eight neighbours, as masks for each count.
#[derive(Clone, Copy)]
pub(super) struct Counting {
    birth: [u64; 9],
    differs_when_alive: [u64; 9],
}

impl Counting {
    fn new(rule: CountingRule) -> Self {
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

impl Logic for Counting {
    #[inline(always)]
    fn next<S: Simd>(&self, simd: S, around: Neighbours<S>) -> u64x4<S> {
        let (alive, [west, centre, east]) = (around.alive(), around.columns);
        let low = add(west.ones, centre.ones, east.ones);
        let high = add(west.twos, centre.twos, east.twos);
        let carry = low.twos & high.ones;
        let count = Count { ones: low.ones, twos: low.twos ^ high.ones };
        let (fours, eights) = (high.twos ^ carry, high.twos & carry);
        let below_eight = choose(fours, self.among_four(simd, 0, alive, count), self.among_four(simd, 4, alive, count));
        choose(eights, below_eight, self.at(simd, 8, alive))
    }
}

/// Any rule at all, looked up for 32 lots at once by shuffling bytes.
///
/// The row above and the lot to the west pick a byte from sixteen, the lot itself and the one to the east pick the
/// sixteen, and the row below picks a bit from that byte.
#[derive(Clone, Copy)]
pub(super) struct Lookup([[u8; 16]; 4]);

impl Lookup {
    fn new(rule: Rule) -> Self {
        // A word has the west in its low bits, and a patch in its high ones.
        let row = |lots: usize| lots >> 2 & 1 | lots & 2 | lots << 2 & 4;
        Self(std::array::from_fn(|set| {
            std::array::from_fn(|byte| {
                let patch = |below: usize| row(byte) << 6 | row(byte >> 3 | set << 1) << 3 | row(below);
                (0..8).fold(0, |bits, below| bits | u8::from(rule.lives(patch(below))) << below)
            })
        }))
    }

    /// The outcome for the lot at this `BIT` of each byte.
    #[inline(always)]
    fn at<S: Simd, const BIT: u32>(
        &self,
        simd: S,
        [above, [west, alive, east], below]: [[u64x4<S>; 3]; 3],
    ) -> u8x32<S> {
        let west = (if BIT < 3 { west << (3 - BIT) } else { west >> (BIT - 3) }).bitcast::<u8x32<S>>() & 8;
        let byte = three_lots::<S, BIT>(above) | west;
        let (is_alive, is_east_alive) = (has_bit::<S, BIT>(alive), has_bit::<S, BIT>(east));
        let outcomes = is_east_alive.select(
            is_alive.select(look_up(simd, self.0[3], byte), look_up(simd, self.0[2], byte)),
            is_alive.select(look_up(simd, self.0[1], byte), look_up(simd, self.0[0], byte)),
        );
        let bit = look_up(simd, [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0], three_lots::<S, BIT>(below));
        (outcomes & bit).simd_eq(bit).select(u8x32::splat(simd, 1 << BIT), u8x32::splat(simd, 0))
    }
}

impl Logic for Lookup {
    #[inline(always)]
    fn next<S: Simd>(&self, simd: S, Neighbours { lots, .. }: Neighbours<S>) -> u64x4<S> {
        let low = self.at::<S, 0>(simd, lots)
            | self.at::<S, 1>(simd, lots)
            | self.at::<S, 2>(simd, lots)
            | self.at::<S, 3>(simd, lots);
        let high = self.at::<S, 4>(simd, lots)
            | self.at::<S, 5>(simd, lots)
            | self.at::<S, 6>(simd, lots)
            | self.at::<S, 7>(simd, lots);
        (low | high).bitcast()
    }
}

/// The lots west of, at and east of this `BIT` of each byte, as that byte's lowest three bits.
#[inline(always)]
fn three_lots<S: Simd, const BIT: u32>([west, _, east]: [u64x4<S>; 3]) -> u8x32<S> {
    // In a tile that is cut short, only `east` has the lot past the last.
    (if BIT < 2 { (west | east << 2) >> BIT } else { east >> (BIT - 2) }).bitcast::<u8x32<S>>() & 7
}

#[inline(always)]
fn has_bit<S: Simd, const BIT: u32>(lots: u64x4<S>) -> mask8x32<S> {
    (lots << (7 - BIT)).bitcast::<i8x32<S>>().simd_lt(0)
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, table: [u8; 16], indices: u8x32<S>) -> u8x32<S> {
    u8x32::block_splat(u8x16::simd_from(simd, table)).swizzle_dyn_within_blocks(indices)
}

#[inline(always)]
fn choose<S: Simd>(bit: u64x4<S>, if_clear: u64x4<S>, if_set: u64x4<S>) -> u64x4<S> {
    if_clear ^ (if_clear ^ if_set) & bit
}

#[inline(always)]
pub(super) fn add<T>(a: T, b: T, c: T) -> Count<T>
where
    T: Copy + std::ops::BitAnd<Output = T> + std::ops::BitOr<Output = T> + std::ops::BitXor<Output = T>,
{
    Count { ones: a ^ c ^ b, twos: (a & c) | ((a ^ c) & b) }
}
