//! The hashed leap: HashLife on the flat, infinite plane, which also finds the stamps that stepping would have left.
//!
//! Beside what each square becomes, it remembers which of its lots stirred on the way. A leap is a row of hops, each
//! longer than the last. Landing follows the lots that matter back through them to the generation of their last stir.

mod findings;
mod hashlife;
mod landing;
mod leaf;
mod node_store;
mod tree;

use self::{
    hashlife::{HashLife, longest_span},
    landing::Landing,
    leaf::{LEAF_SPAN, Stepper},
    node_store::{NodeStore, Operation},
    tree::Tree,
};
use super::{HORIZON, PastLimit, TileKey, World};

/// A few milliseconds of lookups.
const SLICE: u64 = 20_000;

/// The first hop. All but the last are multiples of it, so that they meet the same squares.
const SHORTEST_HOP: u64 = LEAF_SPAN << 5;

/// Past this, the cache grows only if most of it is in use, since doubling a table can't be interrupted.
const AMPLE_BYTES: u64 = 1 << 30;

/// Nodes are numbered in 31 bits.
const MOST_BYTES: u64 = 1 << 36;

struct Hop {
    start: Tree,
    span: u64,
    stirred: Tree,
    /// The leap's total generations and lookups at the end of this hop.
    milestone: (u64, u64),
}

pub(super) struct Leap {
    hashlife: HashLife,
    /// One generation behind, since a stamp compares the generations on either side of that.
    cells: Tree,
    hops: Vec<Hop>,
    /// The generation that the leap began at. The world may be stepped meanwhile, to just short of the last hop.
    start: u64,
    /// In generations.
    length: u64,
    flown: u64,
    landing: Option<Landing>,
    /// The bytes that the cache may take, and the size at which it is next garbage-collected.
    room: u64,
    collect_at: u64,
    #[cfg(test)]
    pub collections: u32,
}

/// Why a leap ended without landing. The world is as it was.
pub(super) enum LeapError {
    /// Stepping may still get there.
    CacheIsFull,
    Refused(PastLimit),
}

impl Leap {
    /// The world must have just been stepped, so that its generation follows from the one before.
    pub fn new(world: &World, target: u64) -> Self {
        let mut node_store = NodeStore::new();
        let cells = Tree::of_tiles(&mut node_store, world.planes(world.generation() - 1));
        let room = world.spare_bytes().min(MOST_BYTES);
        Self {
            hashlife: HashLife::new(node_store, Stepper::new(world.logic, world.level)),
            cells,
            hops: Vec::new(),
            start: world.generation(),
            length: target - world.generation(),
            flown: 0,
            landing: None,
            room,
            collect_at: room.min(AMPLE_BYTES),
            #[cfg(test)]
            collections: 0,
        }
    }

    #[cfg(test)]
    pub fn collect_often(&mut self) {
        self.collect_at = 0;
    }

    /// The generation that the leap has reached, though the world has not moved yet.
    pub fn reached(&self) -> u64 {
        self.start + self.flown
    }

    /// Whether the leap can still land in a world that has been stepped since it began.
    pub fn can_resume(&self, world: &World) -> bool {
        world.generation() + HORIZON + SHORTEST_HOP < self.start + self.length
    }

    /// Fits the cache's limits to the memory that the world now has to spare.
    pub fn resume(&mut self, world: &World) {
        self.room = self.room.min(world.spare_bytes());
        self.collect_at = self.collect_at.min(self.room);
    }

    pub fn cache_bytes(&self) -> u64 {
        self.hashlife.node_store.bytes() + self.landing.as_ref().map_or(0, Landing::cache_bytes)
    }

    pub fn lookups(&self) -> u64 {
        self.hashlife.node_store.lookups
    }

    /// Estimates the lookups still needed, if each doubling of time multiplies them as the last one did.
    pub fn lookups_ahead(&self) -> f64 {
        let so_far = self.lookups() as f64;
        let doublings = |from: u64, to: u64| (to as f64 / from as f64).log2();
        let growth = |(flown, lookups): (u64, u64)| {
            let (then, fewer) = self.hops.iter().rfind(|hop| 2 * hop.milestone.0 <= flown)?.milestone;
            Some((lookups as f64 / fewer.max(1) as f64).powf(1.0 / doublings(then, flown)))
        };
        // The current hop may already have cost more than that estimate.
        let in_hand = (self.flown + self.next_span(), self.lookups());
        let growth = self.hops.last().and_then(|hop| Some(growth(hop.milestone)?.max(growth(in_hand)?)));
        so_far * (growth.unwrap_or(2.0).powf(doublings(self.flown.max(1), self.length)) - 1.0)
    }

    /// Works for a few milliseconds. Returns whether it has landed, and only then has changed the world.
    pub fn work(&mut self, world: &mut World) -> Result<bool, LeapError> {
        self.make_room()?;
        // No lookup adds more than about a hundred bytes.
        let until_full = self.collect_at.saturating_sub(self.cache_bytes()) / 100;
        self.hashlife.allow(until_full.clamp(SLICE / 100, SLICE));
        while self.flown < self.length {
            if self.hop().is_none() {
                return Ok(false);
            }
        }
        if self.landing.is_none() {
            let Some((_, last)) = self.hop_from(self.cells, 1) else { return Ok(false) };
            self.landing = Some(self.begin_landing(world, last).map_err(LeapError::Refused)?);
            return Ok(false);
        }
        let Some(tiles) =
            self.landing.take_if(|landing| landing.work(&mut self.hashlife).is_some()).map(|landing| landing.tiles)
        else {
            return Ok(false);
        };
        self.hashlife.node_store = NodeStore::new();
        let generation = self.start + self.length;
        world.replace(generation, tiles, |findings, before| {
            findings.unwrap_or_default().into_record(generation, before)
        });
        Ok(true)
    }

    fn make_room(&mut self) -> Result<(), LeapError> {
        if self.cache_bytes() < self.collect_at {
            return Ok(());
        }
        let HashLife { node_store, in_hand, .. } = &mut self.hashlife;
        let hops = self.hops.iter_mut().flat_map(|hop| [&mut hop.start.node, &mut hop.stirred.node]);
        let leads = self.landing.iter_mut().flat_map(Landing::roots);
        node_store.collect(hops.chain(leads).chain(in_hand).chain([&mut self.cells.node]).collect());
        #[cfg(test)]
        {
            self.collections += 1;
        }
        self.collect_at = self.collect_at.max(2 * node_store.bytes()).min(self.room);
        // With less to spare, it would do little but collect.
        if node_store.bytes() > self.room / 3 * 2 { Err(LeapError::CacheIsFull) } else { Ok(()) }
    }

    /// The last hop covers all that empty lots remember, and little more.
    fn next_span(&self) -> u64 {
        let last_start = self.length.saturating_sub(HORIZON) / SHORTEST_HOP * SHORTEST_HOP;
        match last_start.saturating_sub(self.flown) {
            0 => self.length - self.flown,
            before_last => before_last.min(SHORTEST_HOP << (self.flown / SHORTEST_HOP / 2).max(1).ilog2()),
        }
    }

    fn hop(&mut self) -> Option<()> {
        let span = self.next_span();
        let (hop, cells) = self.hop_from(self.cells, span)?;
        self.hops.push(hop);
        (self.cells, self.flown) = (cells, self.flown + span);
        Some(())
    }

    /// Returns the hop and the cells that it ends with.
    fn hop_from(&mut self, cells: Tree, span: u64) -> Option<(Hop, Tree)> {
        // With the cells in a quarter of the width, nothing can leave the middle in half of the longest span.
        let cells = cells.trimmed(&mut self.hashlife.node_store);
        let level = (cells.level + 2..).find(|level| longest_span(level - 1) >= span)?;
        let start = cells.resized(&mut self.hashlife.node_store, level);
        let fate = self.hashlife.fate(start.node, level, span)?;
        let middle = |node| Tree { node, level: level - 1 };
        Some((
            Hop { start, span, stirred: middle(fate.stirred), milestone: (self.flown + span, self.lookups()) },
            middle(fate.cells),
        ))
    }

    fn begin_landing(&mut self, world: &World, last: Tree) -> Result<Landing, PastLimit> {
        let (node_store, generation) = (&mut self.hashlife.node_store, self.start + self.length);
        let mut wanted = self.cells.combined(node_store, Operation::Either, last);
        if let Some(hop) = self.hops.last() {
            wanted = wanted.combined(node_store, Operation::Either, hop.stirred);
        }
        let population = last.population(node_store);
        if !wanted.fits_keys_of(node_store, TileKey::BITS) {
            return Err(PastLimit::TooFar { generation, population });
        }
        let bytes = world.check_room_at(generation, wanted.tile_count(node_store), population)?;
        // The findings take less memory than the tiles will, but the cache is still held beside them.
        self.room = self.room.saturating_sub(bytes).max(self.room / 4);
        self.collect_at = self.collect_at.min(self.room);

        let (mut landing, mut ago) = (Landing::default(), 0);
        for (cells, generation) in [(self.cells, generation - 1), (last, generation)] {
            cells.visit_tiles(node_store, &mut |key, lots| {
                landing.tiles.entry(key).or_default().cells[(generation & 1) as usize] = lots;
            });
        }
        for Hop { start, span, stirred, .. } in self.hops.drain(..).rev() {
            let lots = wanted.combined(node_store, Operation::Both, stirred);
            wanted = wanted.combined(node_store, Operation::Without, lots);
            landing.look_into(start, span, ago, lots.resized(node_store, stirred.level).node);
            ago += span;
        }
        Ok(landing)
    }
}
