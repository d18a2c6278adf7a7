//! Quadtrees in which equal squares are one node.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::leaf::{LEAF_LEVEL, Leaf};

/// A square of lots. Its level is not stored, so callers track it: its side is two to that power.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Node(u32);

impl Node {
    /// The empty square, at any level.
    pub const EMPTY: Self = Self(0);
    const UNKNOWN: Self = Self(u32::MAX);

    /// Even numbers are branches, and odd ones leaves.
    fn new(index: u32, is_leaf: bool) -> Self {
        Self(index << 1 | u32::from(is_leaf && index != 0))
    }

    fn index(self) -> usize {
        self.0 as usize >> 1
    }

    fn is_leaf(self) -> bool {
        self.0 & 1 == 1
    }
}

/// HashLife's result: what becomes of a node's middle, which is half as wide, in some span of generations.
#[derive(Clone, Copy)]
pub(super) struct Fate {
    pub cells: Node,
    /// The lots that at any time in the span differ from two generations later.
    pub stirred: Node,
}

impl Fate {
    const UNKNOWN: Self = Self { cells: Node::UNKNOWN, stirred: Node::UNKNOWN };
}

struct Branch {
    quarters: [Node; 4],
    /// The result for the longest span that the node's size allows.
    fate: Fate,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    Either,
    Both,
    Without,
}

pub(super) struct NodeStore {
    leaves: Vec<Leaf>,
    branches: Vec<Branch>,
    leaf_index: HashTable<u32>,
    branch_index: HashTable<u32>,
    /// The results for shorter spans, by node and span.
    early_fates: FxHashMap<(Node, u64), Fate>,
    combinations: FxHashMap<(Operation, Node, Node), Node>,
    /// How many times a node has been looked up, which is where the time goes.
    pub lookups: u64,
}

fn leaf_hash(leaf: &Leaf) -> u64 {
    FxBuildHasher.hash_one(leaf)
}

fn branch_hash(quarters: &[Node; 4]) -> u64 {
    FxBuildHasher.hash_one(bytemuck::cast::<_, u128>(quarters.map(|node| node.0)))
}

impl NodeStore {
    pub fn new() -> Self {
        Self {
            leaves: vec![Leaf::default()],
            branches: vec![Branch { quarters: [Node::EMPTY; 4], fate: Fate::UNKNOWN }],
            leaf_index: HashTable::new(),
            branch_index: HashTable::new(),
            early_fates: FxHashMap::default(),
            combinations: FxHashMap::default(),
            lookups: 0,
        }
    }

    /// The most memory that it can be using: each list and table may have just doubled.
    pub fn bytes(&self) -> u64 {
        let nodes = self.leaves.len() * (size_of::<Leaf>() + 6) + self.branches.len() * (size_of::<Branch>() + 6);
        2 * (nodes + self.early_fates.len() * 29 + self.combinations.len() * 20) as u64
    }

    pub fn lots(&self, leaf: Node) -> &Leaf {
        &self.leaves[leaf.index()]
    }

    pub fn quarters(&self, branch: Node) -> [Node; 4] {
        self.branches[branch.index()].quarters
    }

    pub fn leaf(&mut self, lots: Leaf) -> Node {
        if lots == Leaf::default() {
            return Node::EMPTY;
        }
        self.lookups += 1;
        let leaves = &mut self.leaves;
        let is_same = |index: &u32| leaves[*index as usize] == lots;
        let entry = self.leaf_index.entry(leaf_hash(&lots), is_same, |index| leaf_hash(&leaves[*index as usize]));
        let entry = entry.or_insert_with(|| {
            leaves.push(lots);
            leaves.len() as u32 - 1
        });
        Node::new(*entry.get(), true)
    }

    pub fn join(&mut self, quarters: [Node; 4]) -> Node {
        if quarters == [Node::EMPTY; 4] {
            return Node::EMPTY;
        }
        self.lookups += 1;
        let branches = &mut self.branches;
        let is_same = |index: &u32| branches[*index as usize].quarters == quarters;
        let rehash = |index: &u32| branch_hash(&branches[*index as usize].quarters);
        let entry = self.branch_index.entry(branch_hash(&quarters), is_same, rehash).or_insert_with(|| {
            branches.push(Branch { quarters, fate: Fate::UNKNOWN });
            branches.len() as u32 - 1
        });
        Node::new(*entry.get(), false)
    }

    /// `early` is the span, if it is not the longest.
    pub fn fate(&self, branch: Node, early: Option<u64>) -> Option<Fate> {
        match early {
            None => Some(self.branches[branch.index()].fate).filter(|fate| fate.cells != Node::UNKNOWN),
            Some(span) => self.early_fates.get(&(branch, span)).copied(),
        }
    }

    pub fn set_fate(&mut self, branch: Node, early: Option<u64>, fate: Fate) {
        match early {
            None => self.branches[branch.index()].fate = fate,
            Some(span) => drop(self.early_fates.insert((branch, span), fate)),
        }
    }

    /// The node around the point where four of a `level` meet, as large as one of them.
    pub fn amid(&mut self, four: [Node; 4], level: u32) -> Node {
        if level == LEAF_LEVEL {
            return self.leaf(Leaf::amid(four.map(|leaf| self.lots(leaf))));
        }
        self.join([0, 1, 2, 3].map(|at| self.quarters(four[at])[3 - at]))
    }

    pub fn middle(&mut self, branch: Node, level: u32) -> Node {
        self.amid(self.quarters(branch), level - 1)
    }

    /// The node, twice as wide, that has a `branch` in its middle and nothing else.
    pub fn padded(&mut self, branch: Node) -> Node {
        let quarters = self.quarters(branch);
        let corners = [0, 1, 2, 3].map(|at| {
            let mut corner = [Node::EMPTY; 4];
            corner[3 - at] = quarters[at];
            self.join(corner)
        });
        self.join(corners)
    }

    /// The nine overlapping squares of half its width, in reading order.
    pub fn ninths(&mut self, branch: Node) -> [Node; 9] {
        let quarters = self.quarters(branch);
        let [a, b, c, d] = quarters.map(|quarter| self.quarters(quarter));
        [
            quarters[0],
            self.join([a[1], b[0], a[3], b[2]]),
            quarters[1],
            self.join([a[2], a[3], c[0], c[1]]),
            self.join([a[3], b[2], c[1], d[0]]),
            self.join([b[2], b[3], d[0], d[1]]),
            quarters[2],
            self.join([c[1], d[0], c[3], d[2]]),
            quarters[3],
        ]
    }

    /// The middles of a branch's nine overlapping squares, without making those squares.
    pub fn middles_of_ninths(&mut self, branch: Node, level: u32) -> [Node; 9] {
        let quarters = self.quarters(branch).map(|quarter| self.quarters(quarter));
        let sixteenth = |x: usize, y: usize| quarters[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
        std::array::from_fn(|at| {
            self.amid([0, 1, 2, 3].map(|part| sixteenth(at % 3 + part % 2, at / 3 + part / 2)), level - 2)
        })
    }

    /// Applies `operation` lot by lot to two nodes of the same level.
    pub fn combine(&mut self, operation: Operation, one: Node, other: Node) -> Node {
        match (operation, one, other) {
            (Operation::Without, ..) if one == other => return Node::EMPTY,
            _ if one == other => return one,
            (Operation::Either, Node::EMPTY, _) => return other,
            (_, Node::EMPTY, _) | (Operation::Both, _, Node::EMPTY) => return Node::EMPTY,
            (_, _, Node::EMPTY) => return one,
            _ => {}
        }
        if one.is_leaf() {
            let (one, other) = (*self.lots(one), *self.lots(other));
            return self.leaf(match operation {
                Operation::Either => one.combined(other, |one, other| one | other),
                Operation::Both => one.combined(other, |one, other| one & other),
                Operation::Without => one.combined(other, |one, other| one & !other),
            });
        }
        self.lookups += 1;
        if let Some(known) = self.combinations.get(&(operation, one, other)) {
            return *known;
        }
        let (ones, others) = (self.quarters(one), self.quarters(other));
        let quarters = [0, 1, 2, 3].map(|at| self.combine(operation, ones[at], others[at]));
        let combined = self.join(quarters);
        self.combinations.insert((operation, one, other), combined);
        combined
    }

    /// Adds up a `measure` of each square that is `depth` levels down and not empty.
    pub fn sum(&self, node: Node, depth: u32, measure: &impl Fn(Node) -> u32) -> u128 {
        self.sum_knowing(&mut FxHashMap::default(), node, depth, measure)
    }

    fn sum_knowing(
        &self,
        known: &mut FxHashMap<Node, u128>,
        node: Node,
        depth: u32,
        measure: &impl Fn(Node) -> u32,
    ) -> u128 {
        match (node, depth, known.get(&node)) {
            (Node::EMPTY, ..) => 0,
            (_, 0, _) => measure(node).into(),
            (.., Some(sum)) => *sum,
            (.., None) => {
                // No overflow: even at light speed, a pattern can't fill 2^128 lots by the last generation.
                let sum = self.quarters(node).map(|quarter| self.sum_knowing(known, quarter, depth - 1, measure));
                *known.entry(node).or_insert(sum.into_iter().sum())
            }
        }
    }

    /// Frees all that is not part of the `roots`, and gives those their new numbers. A fate is kept if its nodes are.
    pub fn collect(&mut self, mut roots: Vec<&mut Node>) {
        self.combinations = FxHashMap::default();
        // For branches and for leaves: at first whether each is needed, and then its new number.
        let mut moves = [vec![Node::UNKNOWN; self.branches.len()], vec![Node::UNKNOWN; self.leaves.len()]];
        let keep = |moves: &mut [Vec<Node>; 2], node: Node| moves[usize::from(node.is_leaf())][node.index()] = node;
        (moves[0][0], moves[1][0]) = (Node::EMPTY, Node::EMPTY);
        roots.iter().for_each(|root| keep(&mut moves, **root));
        // A branch is always made after its quarters.
        for (index, branch) in self.branches.iter().enumerate().rev() {
            if moves[0][index] != Node::UNKNOWN {
                branch.quarters.into_iter().for_each(|quarter| keep(&mut moves, quarter));
            }
        }
        for (moves, is_leaf) in moves.iter_mut().zip([false, true]) {
            let kept = moves.iter_mut().filter(|node| **node != Node::UNKNOWN);
            kept.zip(0..).for_each(|(node, index)| *node = Node::new(index, is_leaf));
        }

        let moved = |node: Node| {
            moves[usize::from(node.is_leaf())].get(node.index()).copied().filter(|node| *node != Node::UNKNOWN)
        };
        let kept = |node: Node| moved(node).expect("it was marked");
        let moved_fate = |fate: Fate| Some(Fate { cells: moved(fate.cells)?, stirred: moved(fate.stirred)? });
        roots.iter_mut().for_each(|root| **root = kept(**root));
        let [mut branch_moves, mut leaf_moves] = moves.each_ref().map(|moves| moves.iter());
        self.leaves.retain(|_| leaf_moves.next() != Some(&Node::UNKNOWN));
        self.branches.retain(|_| branch_moves.next() != Some(&Node::UNKNOWN));
        for branch in &mut self.branches {
            *branch =
                Branch { quarters: branch.quarters.map(kept), fate: moved_fate(branch.fate).unwrap_or(Fate::UNKNOWN) };
        }
        let early_fates = self.early_fates.iter();
        self.early_fates =
            early_fates.filter_map(|((node, span), fate)| Some(((moved(*node)?, *span), moved_fate(*fate)?))).collect();
        self.leaves.shrink_to_fit();
        self.branches.shrink_to_fit();
        self.leaf_index = index_of(&self.leaves, leaf_hash);
        self.branch_index = index_of(&self.branches, |branch| branch_hash(&branch.quarters));
    }
}

fn index_of<T>(nodes: &[T], hash: impl Fn(&T) -> u64) -> HashTable<u32> {
    let mut table = HashTable::with_capacity(nodes.len());
    for (node, index) in nodes.iter().zip(0..).skip(1) {
        table.insert_unique(hash(node), index, |index| hash(&nodes[*index as usize]));
    }
    table
}
