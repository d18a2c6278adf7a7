//! Finds when each lot last stirred, by following it down through the halves of time in which it did.

use rustc_hash::FxHashMap;

use super::{
    forest::{Node, Operation},
    leaf::Leaf,
    oracle::{Halves, Oracle, STEPPED_LEVEL},
    tree::Tree,
};
use crate::life::{HORIZON, Plane, Record, TileKey, set_bits, sliced, stamps::Stamps};

/// A square through a span of time, and the lots of its middle that last stirred then.
struct Lead {
    node: Node,
    level: u32,
    lots: Node,
    /// The lot south-east of its midpoint. A large square can lie further out than any tile.
    place: (i128, i128),
    span: u64,
    /// From the end of the span to the end of the leap.
    ago: u64,
}

/// What is known of one tile at the end of a leap.
pub(super) struct Findings {
    /// The last two generations, by parity.
    pub cells: [Plane; 2],
    stirred: Plane,
    /// How long before the end each of those lots last did, a plane per bit.
    ago: Vec<Plane>,
}

impl Default for Findings {
    fn default() -> Self {
        Self { cells: [[0; 64]; 2], stirred: [0; 64], ago: Vec::new() }
    }
}

impl Findings {
    fn note(&mut self, row: usize, lots: u64, ago: u64) {
        let bits = (u64::BITS - ago.leading_zeros()) as usize;
        if self.ago.len() < bits {
            self.ago.reserve_exact(bits - self.ago.len());
            self.ago.resize(bits, [0; 64]);
        }
        self.stirred[row] |= lots;
        set_bits(ago).for_each(|bit| self.ago[bit][row] |= lots);
    }

    /// Lots that did not stir keep the stamps that they had `before` the leap.
    pub fn into_record(self, generation: u64, before: Option<&Record>) -> Record {
        let earliest = generation - sliced::greatest(&self.ago);
        let origin = before.map_or_else(|| Stamps::origin_for(earliest), |before| before.origin);
        let mut stamps = before.map_or_else(Vec::new, |before| {
            // An empty lot may have stirred and been forgotten since, so its stamp would be false.
            let recent = before.stamped_since(generation as i64 + 1 - HORIZON as i64);
            let kept = |row: usize| recent[row] | self.cells[0][row] | self.cells[1][row];
            before.stamps.iter().map(|plane| std::array::from_fn(|row| plane[row] & kept(row))).collect()
        });
        sliced::set_to_difference(&mut stamps, &self.stirred, (generation as i64 - origin) as u64, &self.ago);
        Record::new(self.cells, None, origin, stamps)
    }
}

#[derive(Default)]
pub(super) struct Landing {
    leads: Vec<Lead>,
    pub tiles: FxHashMap<TileKey, Box<Findings>>,
}

impl Landing {
    /// Takes on the `lots` that last stirred in a `span` from `start`, which ended so long `ago`.
    pub fn look_into(&mut self, start: Tree, span: u64, ago: u64, lots: Node) {
        self.add(Lead { node: start.node, level: start.level, lots, place: (0, 0), span, ago });
    }

    fn add(&mut self, lead: Lead) {
        if lead.lots != Node::EMPTY {
            self.leads.push(lead);
        }
    }

    pub fn nodes(&mut self) -> impl Iterator<Item = &mut Node> {
        self.leads.iter_mut().flat_map(|lead| [&mut lead.node, &mut lead.lots])
    }

    /// None if the oracle's allowance runs out first.
    pub fn work(&mut self, oracle: &mut Oracle) -> Option<()> {
        while let Some(lead) = self.leads.last() {
            oracle.has_time()?;
            let halves = match lead.level {
                STEPPED_LEVEL => None,
                level => Some(oracle.halves(lead.node, level, lead.span)?),
            };
            match (self.leads.pop()?, halves) {
                (lead, Some(halves)) => self.split(oracle, &lead, &halves),
                (lead, None) => self.read_off(oracle, &lead),
            }
            oracle.note_progress();
        }
        Some(())
    }

    fn split(&mut self, Oracle { forest, .. }: &mut Oracle, lead: &Lead, halves: &Halves) {
        let (level, eighth) = (lead.level - 1, 1 << (lead.level - 3));
        let place = |east: i128, south: i128| (lead.place.0 + east * eighth, lead.place.1 + south * eighth);
        let mut earlier = forest.quarters(lead.lots);
        for ((earlier, (node, fate)), at) in earlier.iter_mut().zip(halves.second).zip(0..) {
            let lots = forest.combine(Operation::Both, *earlier, fate.stirred);
            *earlier = forest.combine(Operation::Without, *earlier, lots);
            let place = place(at % 2 * 2 - 1, at / 2 * 2 - 1);
            self.add(Lead { node, level, lots, place, span: halves.spans[1], ago: lead.ago });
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
            let (lots, ago) = (forest.amid(around, level - 1), lead.ago + halves.spans[1]);
            self.add(Lead { node, level, lots, place: place(x * 2, y * 2), span: halves.spans[0], ago });
        }
    }

    fn read_off(&mut self, oracle: &mut Oracle, lead: &Lead) {
        oracle.step(lead.node);
        let mut left = *oracle.forest.lots(lead.lots);
        for (generation, ago) in (0..lead.span).rev().zip(lead.ago..) {
            let found = left.combined(oracle.stepper.stirred(generation..generation + 1), |left, now| left & now);
            left = left.combined(found, |left, found| left & !found);
            self.note((lead.place.0 as i64 - 8, lead.place.1 as i64 - 8), &found, ago);
        }
    }

    /// A leaf can straddle tiles, but none of its quarters does.
    fn note(&mut self, (left, top): (i64, i64), lots: &Leaf, ago: u64) {
        for (east, south) in [(0, 0), (8, 0), (0, 8), (8, 8)] {
            let rows: [u8; 8] = std::array::from_fn(|row| (lots.0[south + row] >> east) as u8);
            if rows != [0; 8] {
                let (x, y) = (left + east, top + south as i64);
                let tile = self.tiles.entry(TileKey { x: (x >> 6) as i32, y: (y >> 6) as i32 }).or_default();
                for (lots, row) in rows.into_iter().zip((y & 63) as usize..).filter(|(lots, _)| *lots != 0) {
                    tile.note(row, u64::from(lots) << (x & 63), ago);
                }
            }
        }
    }
}
