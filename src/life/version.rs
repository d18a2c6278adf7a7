//! Telling cheaply whether a tile would look as it did, so that what was made from it can be kept.

use std::sync::atomic::{AtomicU64, Ordering};

use super::TileKey;

/// A quiet tile's time is kept to this many binary digits. It is exact for 16 generations, and then lags by up to an
/// eighth of the time that it has been quiet, so the longer a tile sleeps the more seldom it changes.
const CLOCK_DIGITS: u32 = 4;

/// Identifies one record.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RecordVersion {
    serial: u64,
    /// The generation of its latest stamp, or 0.
    pub(super) last_stirred: u64,
}

/// A cache key for a record as seen in some generation: equal sightings give equal results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sighting {
    pub key: TileKey,
    serial: u64,
    /// The generation at which to read the record. It may differ in parity from the true one.
    pub clock: u64,
}

impl RecordVersion {
    pub(super) fn new(last_stirred: u64) -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self { serial: COUNT.fetch_add(1, Ordering::Relaxed), last_stirred }
    }

    pub(super) fn sighting(self, key: TileKey, generation: u64, settles_in: u64) -> Sighting {
        let quiet = generation.saturating_sub(self.last_stirred);
        let dropped = (u64::BITS - quiet.leading_zeros()).saturating_sub(CLOCK_DIGITS);
        Sighting { key, serial: self.serial, clock: generation - quiet + (quiet >> dropped << dropped).min(settles_in) }
    }
}
