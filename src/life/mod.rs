//! The automaton: Life-like and Generations rules on sleeping 64×64 bit tiles, with the time of every lot's last
//! change, and the shortcuts through time that keep those. Knows nothing of cities, files or graphics.

mod awake_set;
mod border;
mod cache;
mod edges;
mod fast_forward;
mod frozen;
mod grid;
mod grid_suffix;
mod kernel;
mod leap;
mod limit;
mod logic;
mod period;
mod period_skipper;
mod record;
mod ruins;
mod rule;
mod seams;
mod sliced;
mod stamps;
mod stepping;
mod table;
mod tally;
#[cfg(test)]
pub(crate) mod tests;
mod tile;
mod tiles;
mod version;
mod wave;
mod world;

pub(crate) use border::Border;
pub(crate) use fast_forward::{Engine, FastForward};
pub(crate) use frozen::WorldSnapshot;
pub(crate) use grid::{Grid, MAX_SIDE, Rect, TileKey};
pub(crate) use limit::PastLimit;
pub(crate) use period::{PeriodSearch, Repeat};
pub(crate) use record::{Lot, Record};
pub(crate) use ruins::Ruins;
pub(crate) use rule::{MIDDLE, NAMED_RULES, Neighbourhood, Rule, RuleError, RuleSpec, States};
pub(crate) use tally::{Tally, Turnover};
use version::RecordVersion;
pub(crate) use version::Sighting;
pub(crate) use world::{OpenLots, World};

/// One bit for each lot of a tile: a word per row, north first, with bit 0 in the west.
pub(crate) type Plane = [u64; 64];

/// The x and y of a lot.
pub(crate) type LotPlace = (i64, i64);

/// A lot that is not empty: x, y and its state, which is 1 for a live cell and from 2 up for a ruin.
pub(crate) type Cell = (i64, i64, u8);

/// A death longer ago than this many generations is the same as never having been built on.
pub(crate) const HORIZON: u64 = 4096;

/// The last generation. It leaves room to add and subtract generations as signed numbers.
pub(crate) const MAX_GENERATION: u64 = 1 << 62;

/// The positions of the set bits of `word`, lowest first.
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = std::num::NonZero::new(word)?.trailing_zeros() as usize;
        word &= word - 1;
        Some(bit)
    })
}

/// The `(column, row)` of every set bit, row by row.
pub(crate) fn set_lots(plane: &Plane) -> impl Iterator<Item = (usize, usize)> + '_ {
    (0..64).flat_map(|row| set_bits(plane[row]).map(move |column| (column, row)))
}

pub(crate) fn count_lots(plane: &Plane) -> u64 {
    plane.iter().map(|row| u64::from(row.count_ones())).sum()
}

/// The box around the set bits of some rows.
pub(crate) fn bounds_of(mut rows: impl DoubleEndedIterator<Item = u64> + ExactSizeIterator + Clone) -> Option<Rect> {
    let top = rows.clone().position(|row| row != 0)? as i64;
    let columns = rows.clone().fold(0, |all, row| all | row);
    let (left, bottom) = (i64::from(columns.trailing_zeros()), rows.rposition(|row| row != 0)? as i64);
    Some(Rect::new(left, top, 64 - i64::from(columns.leading_zeros()) - left, bottom + 1 - top))
}

/// A word whose lowest `count` bits are set, for a count from 1 to 64.
pub(crate) const fn low_bits(count: u32) -> u64 {
    u64::MAX >> (64 - count)
}
