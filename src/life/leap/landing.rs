//! Finds when each lot last stirred, by following it down through the halves of time in which it did.
//!
//! What a pattern leaves behind repeats, so what is found for a small square is remembered, and laid down wherever that
//! square comes again.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    findings::{Findings, PIECE_BITS, Piece},
    hashlife::{Halves, HashLife, STEPPED_LEVEL},
    leaf::{LEAF_SPAN, Leaf},
    node_store::{Node, NodeStore, Operation},
    tree::Tree,
};
use crate::life::TileKey;

/// The largest squares whose pieces are remembered. Their middles are two tiles wide.
const REMEMBERED_LEVEL: u32 = 8;
const _: () = assert!(LEAF_SPAN << (REMEMBERED_LEVEL - STEPPED_LEVEL) < 1 << PIECE_BITS);

/// Placing this many pieces takes about as long as one lookup.
const PIECES_PER_LOOKUP: usize = 2;

/// A square through a span of time, and the lots of its middle that last stirred then.
#[derive(Clone, Copy)]
struct Lead {
    node: Node,
    level: u32,
    lots: Node,
    /// The lot south-east of its midpoint. A large square can lie further out than any tile.
    place: (i128, i128),
    span: u64,
    /// Generations from the end of the span to the end of the leap.
    ago: u64,
}

#[derive(Default)]
pub(super) struct Landing {
    leads: Vec<Lead>,
    /// Cached pieces by node, lots and span; and the bytes that they take.
    known: FxHashMap<(Node, Node, u64), Arc<[Piece]>>,
    known_bytes: u64,
    pub tiles: FxHashMap<TileKey, Box<Findings>>,
}

impl Landing {
    /// Queues the `lots` that last stirred in a `span` from `start`, which ended `ago` generations before the leap.
    pub fn look_into(&mut self, start: Tree, span: u64, ago: u64, lots: Node) {
        let lead = Lead { node: start.node, level: start.level, lots, place: (0, 0), span, ago };
        self.leads.extend((lots != Node::EMPTY).then_some(lead));
    }

    pub fn cache_bytes(&self) -> u64 {
        self.known_bytes
    }

    /// The nodes that must survive garbage collection. The cache of pieces is dropped.
    pub fn roots(&mut self) -> impl Iterator<Item = &mut Node> {
        (self.known, self.known_bytes) = Default::default();
        self.leads.iter_mut().flat_map(|lead| [&mut lead.node, &mut lead.lots])
    }

    /// None if HashLife's allowance runs out first.
    pub fn work(&mut self, hashlife: &mut HashLife) -> Option<()> {
        while let Some(&lead) = self.leads.last() {
            hashlife.has_time()?;
            if lead.level > REMEMBERED_LEVEL {
                let halves = hashlife.halves(lead.node, lead.level, lead.span)?;
                self.leads.pop();
                split(&mut hashlife.node_store, &lead, &halves, |lead| self.leads.push(lead));
            } else {
                let pieces = hashlife.without_deadline(|hashlife| self.pieces(hashlife, &lead));
                self.leads.pop();
                self.lay_down(&lead, &pieces);
                hashlife.node_store.lookups += (1 + pieces.len() / PIECES_PER_LOOKUP) as u64;
            }
            hashlife.note_progress();
        }
        Some(())
    }

    /// The pieces of a lead, grouped by quarter of its middle.
    fn pieces(&mut self, hashlife: &mut HashLife, lead: &Lead) -> Arc<[Piece]> {
        /// The size of an entry, allowing for a table that has just doubled.
        const ENTRY_BYTES: usize = 96;
        let key = (lead.node, lead.lots, lead.span);
        if let Some(known) = self.known.get(&key) {
            return Arc::clone(known);
        }
        let pieces: Arc<[Piece]> =
            if lead.level == STEPPED_LEVEL { read_off(hashlife, lead) } else { self.joined(hashlife, lead) }.into();
        self.known_bytes += (ENTRY_BYTES + size_of_val(&*pieces)) as u64;
        self.known.insert(key, Arc::clone(&pieces));
        pieces
    }

    fn joined(&mut self, hashlife: &mut HashLife, lead: &Lead) -> Vec<Piece> {
        let halves = hashlife.halves(lead.node, lead.level, lead.span).expect("there is no deadline");
        let (mut parts, mut pieces) = (Vec::with_capacity(13), Vec::new());
        split(&mut hashlife.node_store, &Lead { place: (0, 0), ago: 0, ..*lead }, &halves, |part| parts.push(part));
        for part in parts {
            pieces.extend(self.pieces(hashlife, &part).iter().map(|piece| {
                let mut piece = Piece {
                    place: (piece.place.0 + (part.place.0 / 8) as i8, piece.place.1 + (part.place.1 / 8) as i8),
                    ..*piece
                };
                piece.backdate(part.ago);
                piece
            }));
        }
        pieces.sort_unstable_by_key(|Piece { place: (x, y), .. }| {
            u32::from_be_bytes([(y >> 3) as u8, (x >> 3) as u8, *y as u8, *x as u8])
        });
        pieces.dedup_by(|piece, kept| (piece.place == kept.place).then(|| kept.merge(piece)).is_some());
        pieces
    }

    fn lay_down(&mut self, lead: &Lead, pieces: &[Piece]) {
        let middle = ((lead.place.0 >> 3) as i64, (lead.place.1 >> 3) as i64);
        let block = |piece: &Piece| (middle.0 + i64::from(piece.place.0), middle.1 + i64::from(piece.place.1));
        let tile = |piece: &Piece| TileKey { x: (block(piece).0 >> 3) as i32, y: (block(piece).1 >> 3) as i32 };
        for pieces in pieces.chunk_by(|one, other| tile(one) == tile(other)) {
            let numbered =
                pieces.iter().map(|piece| (((block(piece).1 & 7) << 3 | block(piece).0 & 7) as usize, *piece));
            self.tiles.entry(tile(&pieces[0])).or_default().note(numbered, lead.ago);
        }
    }
}

/// Splits a lead, and calls `add` with each part that has any lots.
fn split(node_store: &mut NodeStore, lead: &Lead, halves: &Halves, mut add: impl FnMut(Lead)) {
    let mut add = |lead: Lead| (lead.lots != Node::EMPTY).then(|| add(lead));
    let (level, eighth) = (lead.level - 1, 1 << (lead.level - 3));
    let place = |east: i128, south: i128| (lead.place.0 + east * eighth, lead.place.1 + south * eighth);
    let mut earlier = node_store.quarters(lead.lots);
    for ((earlier, (node, fate)), at) in earlier.iter_mut().zip(halves.second).zip(0..) {
        let lots = node_store.combine(Operation::Both, *earlier, fate.stirred);
        *earlier = node_store.combine(Operation::Without, *earlier, lots);
        add(Lead {
            node,
            level,
            lots,
            place: place(at % 2 * 2 - 1, at / 2 * 2 - 1),
            span: halves.spans[1],
            ago: lead.ago,
        });
    }
    if earlier == [Node::EMPTY; 4] {
        return;
    }
    // The middles of the nine lie around the corners of those four quarters.
    let quarter = |x: i128, y: i128| match (x, y) {
        (0..2, 0..2) => earlier[(y * 2 + x) as usize],
        _ => Node::EMPTY,
    };
    for ((node, _), at) in halves.first.into_iter().zip(0..) {
        let (x, y) = (at % 3 - 1, at / 3 - 1);
        let around = [quarter(x, y), quarter(x + 1, y), quarter(x, y + 1), quarter(x + 1, y + 1)];
        let (lots, ago) = (node_store.amid(around, level - 1), lead.ago + halves.spans[1]);
        add(Lead { node, level, lots, place: place(x * 2, y * 2), span: halves.spans[0], ago });
    }
}

/// The pieces of a square that is small enough to be stepped directly.
fn read_off(hashlife: &mut HashLife, lead: &Lead) -> Vec<Piece> {
    let mut pieces = [(-1, -1), (0, -1), (-1, 0), (0, 0)].map(|place| Piece { place, lots: 0, ago: [0; PIECE_BITS] });
    hashlife.step(lead.node);
    let mut left = *hashlife.node_store.lots(lead.lots);
    for (generation, ago) in (0..lead.span).rev().zip(0u64..) {
        let found = left.combined(hashlife.stepper.stirred(generation..generation + 1), |left, now| left & now);
        left = left.combined(found, |left, found| left & !found);
        for (piece, lots) in pieces.iter_mut().zip(blocks_of(&found)) {
            piece.merge(&Piece { lots, ago: std::array::from_fn(|bit| lots * (ago >> bit & 1)), ..*piece });
        }
    }
    pieces.into_iter().filter(|piece| piece.lots != 0).collect()
}

fn blocks_of(leaf: &Leaf) -> [u64; 4] {
    [(0, 0), (8, 0), (0, 8), (8, 8)]
        .map(|(east, south)| u64::from_le_bytes(std::array::from_fn(|row| (leaf.0[south + row] >> east) as u8)))
}
