//! The records of a world in reading order. A later table shares all that has not changed with an earlier one.

use std::sync::Arc;

use super::{Record, RecordVersion, TileKey};

/// Tiles are shared in strips from one row, each two to this power long.
const STRIP_BITS: u32 = 4;

pub(super) struct TableEntry {
    pub key: TileKey,
    /// A copy of the record's version, so that comparing many tiles reads little memory.
    pub version: RecordVersion,
    pub record: Arc<Record>,
}

#[derive(Clone)]
struct TileStrip {
    /// Its row, and its place among the strips of that row.
    place: (i32, i32),
    entries: Arc<[TableEntry]>,
    totals: Totals,
}

#[derive(Clone, Copy)]
pub(super) struct Totals {
    pub records: usize,
    /// By the generation's parity.
    pub populations: [u64; 2],
    pub ruins: u64,
    /// Nothing was born before this generation.
    pub earliest: i64,
}

impl Totals {
    const NONE: Self = Self { records: 0, populations: [0; 2], ruins: 0, earliest: i64::MAX };

    fn of(record: &Record) -> Self {
        Self {
            records: 1,
            populations: [record.population(0), record.population(1)],
            ruins: record.ruin_count(),
            earliest: record.earliest,
        }
    }

    fn with(self, other: Self) -> Self {
        Self {
            records: self.records + other.records,
            populations: [0, 1].map(|parity| self.populations[parity] + other.populations[parity]),
            ruins: self.ruins + other.ruins,
            earliest: self.earliest.min(other.earliest),
        }
    }
}

pub(super) struct TileTable {
    strips: Vec<TileStrip>,
    pub totals: Totals,
}

fn strip_of(key: TileKey) -> (i32, i32) {
    (key.y, key.x >> STRIP_BITS)
}

impl TileTable {
    pub const EMPTY: Self = Self { strips: Vec::new(), totals: Totals::NONE };

    /// With these records in place of any that their tiles had. Blank ones are left out.
    pub fn with(&self, mut changes: Vec<(TileKey, Arc<Record>)>) -> Self {
        changes.sort_unstable_by_key(|(key, _)| *key);
        let (mut strips, mut rest) = (Vec::with_capacity(self.strips.len()), self.strips.as_slice());
        for changes in changes.chunk_by(|a, b| strip_of(a.0) == strip_of(b.0)) {
            let place = strip_of(changes[0].0);
            let (earlier, later) = rest.split_at(rest.partition_point(|strip| strip.place < place));
            let (replaced, later) = later.split_at(later.first().is_some_and(|strip| strip.place == place).into());
            strips.extend_from_slice(earlier);
            rest = later;

            let old = replaced.iter().flat_map(|strip| strip.entries.iter()).map(|entry| (entry.key, &entry.record));
            let kept = old.filter(|(key, _)| changes.binary_search_by_key(key, |(key, _)| *key).is_err());
            let new = changes.iter().map(|(key, record)| (*key, record)).filter(|(_, record)| !record.is_blank());
            let entry =
                |(key, record): (_, &Arc<Record>)| TableEntry { key, version: record.version, record: record.clone() };
            let mut entries: Vec<TableEntry> = kept.chain(new).map(entry).collect();
            entries.sort_by_key(|entry| entry.key);
            if let Some(totals) = entries.iter().map(|entry| Totals::of(&entry.record)).reduce(Totals::with) {
                strips.push(TileStrip { place, entries: entries.into(), totals });
            }
        }
        strips.extend_from_slice(rest);
        Self { totals: strips.iter().map(|strip| strip.totals).fold(Totals::NONE, Totals::with), strips }
    }

    pub fn get(&self, key: TileKey) -> Option<&TableEntry> {
        let strip = &self.strips[self.strips.binary_search_by_key(&strip_of(key), |strip| strip.place).ok()?];
        Some(&strip.entries[strip.entries.binary_search_by_key(&key.x, |entry| entry.key.x).ok()?])
    }

    /// Each row of tiles, from the north.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = &TableEntry> + Clone> + Clone {
        let rows = self.strips.chunk_by(|a, b| a.place.0 == b.place.0);
        rows.map(|row| row.iter().flat_map(|strip| strip.entries.iter()))
    }

    /// The entries in the box from one corner tile to the other. The rest of the world is never visited.
    pub fn between(&self, first: TileKey, last: TileKey) -> impl Iterator<Item = &TableEntry> {
        let ((top, left), (bottom, right)) = (strip_of(first), strip_of(last));
        let mut rest = &self.strips[self.strips.partition_point(|strip| strip.place < (top, left))..];
        let strips = std::iter::from_fn(move || {
            loop {
                let (row, column) = rest.first().filter(|strip| strip.place.0 <= bottom)?.place;
                if (left..=right).contains(&column) {
                    return rest.split_off_first();
                }
                let next = (if column < left { row } else { row.checked_add(1)? }, left);
                rest = &rest[rest.partition_point(|strip| strip.place < next)..];
            }
        });
        strips.flat_map(move |strip| {
            let count_before = |x: i64| strip.entries.partition_point(|entry| i64::from(entry.key.x) < x);
            &strip.entries[count_before(first.x.into())..count_before(i64::from(last.x) + 1)]
        })
    }
}
