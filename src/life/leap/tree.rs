//! A whole plane as one node around the origin, and the way from tiles to it and back.

use rustc_hash::FxHashMap;

use super::{
    leaf::{LEAF_LEVEL, Leaf},
    node_store::{Node, NodeStore, Operation},
};
use crate::life::{Plane, TileKey};

const TILE_LEVEL: u32 = 6;

/// The smallest tree: the four tiles that meet at the origin.
const LEAST_LEVEL: u32 = TILE_LEVEL + 1;

#[derive(Clone, Copy)]
pub(super) struct Tree {
    pub node: Node,
    pub level: u32,
}

impl Tree {
    pub fn of_tiles<'a>(node_store: &mut NodeStore, tiles: impl Iterator<Item = (TileKey, &'a Plane)>) -> Self {
        let mut nodes: Vec<_> = tiles.map(|(key, lots)| ((key.x, key.y), tile_node(node_store, lots))).collect();
        let mut level = LEAST_LEVEL;
        loop {
            // Squares on either side of an axis never share a parent, so the last ones are moved across.
            let is_last = nodes.iter().all(|((x, y), _)| matches!((x, y), (-1 | 0, -1 | 0)));
            let mut parents = FxHashMap::default();
            for ((x, y), node) in nodes {
                let (x, y) = (x + i32::from(is_last), y + i32::from(is_last));
                parents.entry((x >> 1, y >> 1)).or_insert([Node::EMPTY; 4])[(y & 1) as usize * 2 + (x & 1) as usize] =
                    node;
            }
            nodes = parents.into_iter().map(|(place, quarters)| (place, node_store.join(quarters))).collect();
            if is_last {
                return Self { node: nodes.pop().map_or(Node::EMPTY, |(_, node)| node), level };
            }
            level += 1;
        }
    }

    /// Padded, or cut down to its middle.
    pub fn resized(self, node_store: &mut NodeStore, level: u32) -> Self {
        let node = (self.level..level).fold(self.node, |node, _| node_store.padded(node));
        Self { node: (level + 1..=self.level).rev().fold(node, |node, level| node_store.middle(node, level)), level }
    }

    /// The smallest tree that holds the same cells.
    pub fn trimmed(mut self, node_store: &mut NodeStore) -> Self {
        while self.level > LEAST_LEVEL {
            let smaller = self.resized(node_store, self.level - 1);
            if node_store.padded(smaller.node) != self.node {
                break;
            }
            self = smaller;
        }
        self
    }

    pub fn combined(self, node_store: &mut NodeStore, operation: Operation, other: Self) -> Self {
        let level = self.level.max(other.level);
        let [one, other] = [self, other].map(|tree| tree.resized(node_store, level).node);
        Self { node: node_store.combine(operation, one, other), level }
    }

    pub fn population(self, node_store: &NodeStore) -> u128 {
        node_store.sum(self.node, self.level - LEAF_LEVEL, &|leaf| node_store.lots(leaf).population())
    }

    pub fn tile_count(self, node_store: &NodeStore) -> u128 {
        node_store.sum(self.node, self.level - TILE_LEVEL, &|_| 1)
    }

    /// Whether all its tiles have keys of at most `bits` bits, not counting the sign.
    pub fn fits_keys_of(self, node_store: &mut NodeStore, bits: u32) -> bool {
        self.trimmed(node_store).level <= LEAST_LEVEL + bits
    }

    /// Visits each tile that is not empty. The keys must fit in a [`TileKey`].
    pub fn visit_tiles(self, node_store: &mut NodeStore, visit: &mut impl FnMut(TileKey, Plane)) {
        let Self { node, level } = self.trimmed(node_store);
        let corner = -(1 << (level - LEAST_LEVEL));
        visit_tiles(node_store, node, level, TileKey { x: corner, y: corner }, visit);
    }
}

/// The column and the first row of a leaf in its tile.
fn leaf_corner(quarter: usize, leaf: usize) -> (usize, usize) {
    (quarter % 2 * 32 + leaf % 2 * 16, quarter / 2 * 32 + leaf / 2 * 16)
}

fn tile_node(node_store: &mut NodeStore, lots: &Plane) -> Node {
    let quarters = [0, 1, 2, 3].map(|quarter| {
        let leaves = [0, 1, 2, 3].map(|leaf| {
            let (column, top) = leaf_corner(quarter, leaf);
            node_store.leaf(Leaf(std::array::from_fn(|row| (lots[top + row] >> column) as u16)))
        });
        node_store.join(leaves)
    });
    node_store.join(quarters)
}

fn visit_tiles(
    node_store: &NodeStore,
    node: Node,
    level: u32,
    corner: TileKey,
    visit: &mut impl FnMut(TileKey, Plane),
) {
    if node == Node::EMPTY {
        return;
    }
    if level > TILE_LEVEL {
        let half = 1 << (level - 1 - TILE_LEVEL);
        for (quarter, at) in node_store.quarters(node).into_iter().zip(0..) {
            let corner = TileKey { x: corner.x + at % 2 * half, y: corner.y + at / 2 * half };
            visit_tiles(node_store, quarter, level - 1, corner, visit);
        }
        return;
    }
    let mut lots = [0; 64];
    for (quarter, node) in node_store.quarters(node).into_iter().enumerate() {
        for (leaf, node) in node_store.quarters(node).into_iter().enumerate() {
            let (column, top) = leaf_corner(quarter, leaf);
            lots[top..]
                .iter_mut()
                .zip(node_store.lots(node).0)
                .for_each(|(row, part)| *row |= u64::from(part) << column);
        }
    }
    visit(corner, lots);
}
