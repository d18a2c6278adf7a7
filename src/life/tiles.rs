//! The tiles that exist, and how they are linked.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use super::{
    Border, Grid, Ruins, TileKey,
    awake_set::{AwakeSet, NOT_MADE, OFF_GRID},
    edges::{DIRECTIONS, Edges, OPPOSITE},
    seams::Seams,
    table::TileTable,
    tile::{BitLayer, Tile},
};

#[derive(Clone, Copy, Default)]
pub(super) struct Links {
    pub around: [u32; 8],
    /// A bit for each direction whose tile could exist but doesn't yet, or that leads to a seam.
    pub not_made: u8,
}

/// Parallel arrays by slot, so that workers can write their own tiles and read everyone's rims.
#[derive(Clone)]
pub(super) struct Tiles {
    pub slots: Vec<Option<Box<Tile>>>,
    pub links: Vec<Links>,
    /// By the generation's parity.
    pub rims: [Vec<Edges>; 2],
    /// Empty until there is sprawl.
    pub sprawl_rims: [Vec<Edges>; 2],
    pub awake_set: AwakeSet,
    /// Whether any tile has been made at the edge of the plane, with no room for neighbours.
    pub reach_the_edge: bool,
    /// The table of the last copy, while it is held and none of its tiles has been freed.
    last_table: Weak<TileTable>,
    by_key: FxHashMap<TileKey, u32>,
    vacant: Vec<u32>,
    seams: Seams,
    grid: Grid,
    /// The rule's number of states.
    states: u16,
}

impl Tiles {
    pub fn new(grid: Grid, states: u16) -> Self {
        let beyond = if grid.border == Border::Alive { Edges::FULL } else { Edges::default() };
        Self {
            slots: vec![None, None],
            links: vec![Links::default(); 2],
            rims: [vec![Edges::default(), beyond], vec![Edges::default(), beyond]],
            sprawl_rims: Default::default(),
            awake_set: AwakeSet::default(),
            reach_the_edge: false,
            last_table: Weak::new(),
            by_key: FxHashMap::default(),
            vacant: Vec::new(),
            seams: Seams::default(),
            grid,
            states,
        }
    }

    pub fn count(&self) -> usize {
        self.by_key.len()
    }

    pub fn find(&self, key: TileKey) -> Option<u32> {
        self.by_key.get(&key).copied()
    }

    pub fn tile_mut(&mut self, slot: u32) -> &mut Tile {
        self.slots[slot as usize].as_mut().expect("the slot holds a tile")
    }

    pub fn iter(&self) -> impl Iterator<Item = &Tile> {
        self.slots.iter().filter_map(Option::as_deref)
    }

    pub fn has_sprawl(&self) -> bool {
        !self.sprawl_rims[0].is_empty()
    }

    /// Whether tiles have sprawl or ruins as well as cells.
    pub fn has_layers(&self) -> bool {
        self.has_sprawl() || self.states > 2
    }

    /// Takes all the tiles at the edge of a grid with seams, before any other.
    pub fn join_seams(&mut self, tiles: Vec<Box<Tile>>) {
        // Ghosts come first, so that the awake set has room for their slots.
        let ghosts: Vec<_> = tiles.iter().map(|_| self.add_slot()).collect();
        let edge: FxHashMap<_, _> =
            tiles.into_iter().zip(ghosts).map(|(tile, ghost)| (tile.key, (self.insert(tile), ghost))).collect();
        for (slot, ghost) in edge.values() {
            let Links { around, not_made } = &mut self.links[*slot as usize];
            for (direction, other) in around.iter_mut().enumerate().filter(|(_, other)| **other == OFF_GRID) {
                (*other, *not_made) = (*ghost, *not_made | 1 << direction);
            }
        }
        self.seams = Seams::new(self.grid, &edge);
    }

    /// Shows a tile's rims in a generation to the tiles across a seam, and wakes those that it touches.
    pub fn cross_seams(&mut self, slot: u32, generation: u64) {
        for rims in [&mut self.rims, &mut self.sprawl_rims] {
            self.seams.copy(slot, &mut rims[(generation & 1) as usize], |watcher| {
                self.awake_set.disturb(&[watcher; 8], 1, generation)
            });
        }
    }

    pub fn enable_sprawl(&mut self) {
        if !self.has_sprawl() {
            self.sprawl_rims.fill(vec![Edges::default(); self.slots.len()]);
            for tile in self.slots.iter_mut().flatten() {
                tile.sprawl = Some(Box::new(BitLayer::empty()));
            }
        }
    }

    pub fn insert(&mut self, mut tile: Box<Tile>) -> u32 {
        let slot = self.vacant.pop().unwrap_or_else(|| self.add_slot());
        self.by_key.insert(tile.key, slot);
        self.reach_the_edge |= tile.key.x.unsigned_abs().max(tile.key.y.unsigned_abs()) >> TileKey::BITS != 0;
        self.awake_set.add(slot, tile.key.y);
        let mut links = Links::default();
        for (direction, step) in DIRECTIONS.into_iter().enumerate() {
            let other = self.grid.neighbour(tile.key, step).map_or(OFF_GRID, |key| self.find(key).unwrap_or(NOT_MADE));
            links.around[direction] = other;
            links.not_made |= u8::from(other == NOT_MADE) << direction;
        }
        self.links[slot as usize] = links;
        self.tell_neighbours(slot, slot);
        tile.sprawl = self.has_sprawl().then(|| Box::new(BitLayer::empty()));
        tile.ruins = Ruins::new(self.states);
        self.slots[slot as usize] = Some(tile);
        slot
    }

    fn add_slot(&mut self) -> u32 {
        self.slots.push(None);
        self.links.push(Links::default());
        for rims in self.rims.iter_mut().chain(&mut self.sprawl_rims).filter(|rims| !rims.is_empty()) {
            rims.push(Edges::default());
        }
        self.slots.len() as u32 - 1
    }

    /// Points the links that lead to `slot` at `target`.
    fn tell_neighbours(&mut self, slot: u32, target: u32) {
        for (direction, other) in self.links[slot as usize].around.into_iter().enumerate() {
            if other > OFF_GRID {
                let (links, back) = (&mut self.links[other as usize], OPPOSITE[direction]);
                links.around[back] = target;
                links.not_made = links.not_made & !(1 << back) | u8::from(target == NOT_MADE) << back;
            }
        }
    }

    /// Frees the sleeping tiles that hold nothing and remember nothing.
    pub fn free_forgotten(&mut self, generation: u64) {
        for slot in OFF_GRID as usize + 1..self.slots.len() {
            let asleep = !self.awake_set.is_awake(slot as u32, generation) && !self.seams.has(slot as u32);
            if let Some(tile) = self.slots[slot].take_if(|tile| asleep && tile.is_forgotten(generation)) {
                self.tell_neighbours(slot as u32, NOT_MADE);
                self.by_key.remove(&tile.key);
                self.awake_set.remove(slot as u32, tile.key.y);
                self.vacant.push(slot as u32);
                self.forget_table();
            }
        }
    }

    /// Call it when tiles have changed without being woken.
    pub fn forget_table(&mut self) {
        self.last_table = Weak::new();
    }

    /// The records of all tiles. While the last table is held, only those that have stirred since are looked at.
    pub fn table(&mut self, generation: u64) -> Arc<TileTable> {
        let stirred = self.awake_set.take_stirred();
        let record = |tile: &mut Tile| (tile.key, tile.record(generation));
        let table = match self.last_table.upgrade() {
            Some(last) if stirred.is_empty() => last,
            Some(last) => Arc::new(last.with(stirred.into_iter().map(|slot| record(self.tile_mut(slot))).collect())),
            None => Arc::new(TileTable::EMPTY.with(self.slots.iter_mut().flatten().map(|tile| record(tile)).collect())),
        };
        self.last_table = Arc::downgrade(&table);
        table
    }
}
