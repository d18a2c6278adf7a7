//! HashLife: works out what becomes of a square from what becomes of its parts, and remembers it.

use super::{
    leaf::{LEAF_LEVEL, LEAF_SPAN, Leaf, Stepper},
    node_store::{Fate, Node, NodeStore, Operation},
};

/// The level of the smallest nodes that have a fate (HashLife's memoised result).
pub(super) const STEPPED_LEVEL: u32 = LEAF_LEVEL + 1;

/// Which of the nine squares of a node meet in each quarter of its middle.
const MEETINGS: [[usize; 4]; 4] = [[0, 1, 3, 4], [1, 2, 4, 5], [3, 4, 6, 7], [4, 5, 7, 8]];

/// Stepping four leaves takes about as long as this many lookups.
const STEP_COST: u64 = 4;

/// The longest span that a node's middle can be known for.
pub(super) fn longest_span(level: u32) -> u64 {
    LEAF_SPAN.saturating_mul(2u64.saturating_pow(level - STEPPED_LEVEL))
}

/// A span in two parts: nine squares go through the first, and four made of their middles through the second.
/// If the first takes no time, the nine themselves are left out.
pub(super) struct Halves {
    pub spans: [u64; 2],
    pub first: [(Node, Fate); 9],
    pub second: [(Node, Fate); 4],
}

/// Its methods return none when the allowance runs out. A repeated call soon gets back to the same place.
pub(super) struct HashLife {
    pub node_store: NodeStore,
    pub stepper: Stepper,
    /// The lookups allowed, counted from the first new result. Retracing earlier work is free.
    allowance: u64,
    deadline: Option<u64>,
    /// The nodes of unfinished results, which must survive garbage collection.
    pub in_hand: Vec<Node>,
}

impl HashLife {
    pub fn new(node_store: NodeStore, stepper: Stepper) -> Self {
        Self { node_store, stepper, allowance: 0, deadline: None, in_hand: Vec::new() }
    }

    pub fn allow(&mut self, lookups: u64) {
        (self.allowance, self.deadline) = (lookups, None);
        self.in_hand.clear();
    }

    pub fn note_progress(&mut self) {
        self.deadline.get_or_insert(self.node_store.lookups + self.allowance);
    }

    pub fn has_time(&self) -> Option<()> {
        self.deadline.is_none_or(|deadline| self.node_store.lookups < deadline).then_some(())
    }

    /// Runs `work` with no limit on lookups. For short work that a garbage collection would force to start over.
    pub fn without_deadline<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let deadline = self.deadline.replace(u64::MAX);
        let outcome = work(self);
        self.deadline = deadline;
        outcome
    }

    /// Steps a node of four leaves. The generations are left in the stepper.
    pub fn step(&mut self, node: Node) {
        self.node_store.lookups += STEP_COST;
        self.stepper.run(self.node_store.quarters(node).map(|leaf| self.node_store.lots(leaf)));
    }

    #[inline]
    pub fn fate(&mut self, node: Node, level: u32, span: u64) -> Option<Fate> {
        if node == Node::EMPTY || span == 0 {
            return Some(Fate { cells: self.node_store.middle(node, level), stirred: Node::EMPTY });
        }
        let early = (span < longest_span(level)).then_some(span);
        self.node_store.fate(node, early).or_else(|| {
            let fate = self.work_out(node, level, span)?;
            self.node_store.set_fate(node, early, fate);
            self.note_progress();
            Some(fate)
        })
    }

    #[inline(never)]
    fn work_out(&mut self, node: Node, level: u32, span: u64) -> Option<Fate> {
        if level == STEPPED_LEVEL {
            self.step(node);
            let (cells, stirred) = (self.stepper.cells(span), self.stepper.stirred(0..span));
            return Some(Fate { cells: self.node_store.leaf(cells), stirred: self.node_store.leaf(stirred) });
        }
        self.has_time()?;
        let Halves { first, second, .. } = self.halves(node, level, span)?;
        let node_store = &mut self.node_store;
        let stirred = [0, 1, 2, 3].map(|at| {
            let (earlier, later) = (MEETINGS[at].map(|ninth| first[ninth].1.stirred), second[at].1.stirred);
            if level - 2 == LEAF_LEVEL {
                // Most nodes are this small, so the leaf in between is not worth a lookup.
                let earlier = Leaf::amid(earlier.map(|leaf| node_store.lots(leaf)));
                return node_store.leaf(earlier.combined(*node_store.lots(later), |earlier, later| earlier | later));
            }
            let earlier = node_store.amid(earlier, level - 2);
            node_store.combine(Operation::Either, earlier, later)
        });
        Some(Fate { cells: node_store.join(second.map(|(_, fate)| fate.cells)), stirred: node_store.join(stirred) })
    }

    #[inline]
    pub fn halves(&mut self, node: Node, level: u32, span: u64) -> Option<Halves> {
        let half = longest_span(level - 1);
        let spans = if span > half { [half, span - half] } else { [0, span] };
        let held = self.in_hand.len();
        let first = match spans[0] {
            0 => self
                .node_store
                .middles_of_ninths(node, level)
                .map(|cells| (Node::EMPTY, Fate { cells, stirred: Node::EMPTY })),
            span => {
                let ninths = self.node_store.ninths(node);
                self.fates(ninths, level - 1, span)?
            }
        };
        let quarters = MEETINGS.map(|meeting| self.node_store.join(meeting.map(|ninth| first[ninth].1.cells)));
        let second = self.fates(quarters, level - 1, spans[1])?;
        self.in_hand.truncate(held);
        Some(Halves { spans, first, second })
    }

    #[inline]
    fn fates<const N: usize>(&mut self, nodes: [Node; N], level: u32, span: u64) -> Option<[(Node, Fate); N]> {
        let mut fates = nodes.map(|node| (node, Fate { cells: Node::EMPTY, stirred: Node::EMPTY }));
        for (node, fate) in &mut fates {
            *fate = self.fate(*node, level, span)?;
            self.in_hand.extend([*node, fate.cells, fate.stirred]);
        }
        Some(fates)
    }
}
