//! Moving a world on without stepping it: by whole periods, or to where a leap has landed.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::World;
use crate::life::{Border, HORIZON, PastLimit, Plane, Record, Ruins, TileKey, tiles::Tiles};

impl World {
    /// Whether the same rule holds on every lot.
    pub(in crate::life) fn is_uniform(&self) -> bool {
        self.open_lots.is_none() && !self.tiles.has_sprawl()
    }

    pub(in crate::life) fn can_leap(&self) -> bool {
        self.grid.border == Border::Infinite && self.is_uniform() && self.rule.is_plain()
    }

    pub(in crate::life) fn tile_count(&self) -> u64 {
        self.tiles.count() as u64
    }

    /// The cells of this generation or of the one before.
    pub fn planes(&self, generation: u64) -> impl Iterator<Item = (TileKey, &Plane)> {
        self.tiles.iter().map(move |tile| (tile.key, tile.alive(generation))).filter(|(_, lots)| **lots != [0; 64])
    }

    pub fn plane(&self, key: TileKey, generation: u64) -> Option<&Plane> {
        Some(self.tiles.slots[self.tiles.find(key)? as usize].as_ref()?.alive(generation))
    }

    /// The ruins of each tile that has any, sorted by key.
    pub(in crate::life) fn ruins(&self) -> Vec<(TileKey, Ruins)> {
        let mut ruins: Vec<_> =
            self.tiles.iter().filter_map(|tile| Some((tile.key, tile.standing_ruins()?.clone()))).collect();
        ruins.sort_unstable_by_key(|(key, _)| *key);
        ruins
    }

    /// Sprawl never shrinks, so an unchanged count means unchanged sprawl.
    pub(in crate::life) fn sprawl_count(&self) -> u64 {
        self.tiles.iter().map(|tile| tile.sprawl_count(self.generation)).sum()
    }

    /// A hash of the awake tiles. It repeats whenever the world does.
    pub(in crate::life) fn fingerprint(&self) -> u64 {
        let awake = self.tiles.awake_set.awake_slots(self.generation);
        let tiles = awake.filter_map(|slot| self.tiles.slots[slot].as_deref());
        tiles.map(|tile| FxBuildHasher.hash_one((tile.key, tile.alive(self.generation)))).fold(0, u64::wrapping_add)
    }

    /// The last two generations must be as they were one `period` ago, and `period` must be even.
    pub(in crate::life) fn skip_periods(&mut self, period: u64, count: u64) {
        for tile in self.tiles.slots.iter_mut().flatten() {
            tile.delay(self.generation, period, period * count);
        }
        self.tiles.forget_table();
        self.generation += period * count;
    }

    pub(in crate::life) fn memory_limit(&self) -> u64 {
        self.memory_limit
    }

    pub(in crate::life) fn spare_bytes(&self) -> u64 {
        self.memory_limit.saturating_sub(self.bytes())
    }

    /// Returns the bytes that this many tiles would take in a later generation.
    pub(in crate::life) fn check_room_at(
        &self,
        generation: u64,
        tiles: u128,
        population: u128,
    ) -> Result<u64, PastLimit> {
        let bytes = u64::try_from(tiles.saturating_mul(self.bytes_per_tile(generation).into()));
        let limit = self.memory_limit;
        bytes.ok().filter(|bytes| *bytes <= limit).ok_or(PastLimit::TooMany { generation, population, limit })
    }

    /// Makes each tile anew from what was `found` of it and from what it was. Old and new are never all held at once.
    pub(in crate::life) fn replace<T>(
        &mut self,
        generation: u64,
        mut found: FxHashMap<TileKey, T>,
        record_of: impl Fn(Option<T>, Option<&Record>) -> Record,
    ) {
        let before = std::mem::replace(&mut self.generation, generation);
        for mut tile in std::mem::replace(&mut self.tiles, Tiles::new(self.grid, 2)).slots.into_iter().flatten() {
            let findings = found.remove(&tile.key);
            if findings.is_some() || generation - tile.stamps.latest() <= HORIZON {
                self.load(tile.key, &record_of(findings, Some(&tile.record(before))));
            }
        }
        // Tiles are stepped in the order that they were made, and neighbours should share the cache.
        let mut found: Vec<_> = found.into_iter().collect();
        found.sort_unstable_by_key(|(key, _)| *key);
        for (key, findings) in found {
            self.load(key, &record_of(Some(findings), None));
        }
    }
}
