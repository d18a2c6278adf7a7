//! An immutable tile: what snapshots, checkpoints and saved cities are made of.

use std::ops::Range;

use super::{HORIZON, Plane, RecordVersion, Rect, Ruins, bounds_of, count_lots, sliced, stamps::Stamps};

/// All that is known about one lot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lot {
    pub alive: bool,
    pub sprawl: bool,
    /// The state of the dying cell on it, from 2 up; 0 if there is none.
    pub ruin: u8,
    /// The generation of its birth or death; none if it is empty and remembers nothing.
    pub changed: Option<u64>,
}

impl Lot {
    pub fn born(generation: u64) -> Self {
        Self { alive: true, changed: Some(generation), ..Self::default() }
    }
}

/// The eight bits of a byte, one to a lane.
static BYTE_LANES: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        table[index / 8][index % 8] = (index as u16 / 8) >> (index % 8) & 1;
        index += 1;
    }
    table
};

/// A record stays true for as long as its tile only blinks, so readers name the generation.
#[derive(Debug)]
pub(crate) struct Record {
    /// The last two generations, by parity.
    pub cells: [Plane; 2],
    pub sprawl: Option<Box<Plane>>,
    /// None if the tile has no ruins. They change in every generation, and the record with them.
    pub ruins: Option<Box<Ruins>>,
    ruin_count: u16,
    /// The generation that stamp 0 would stand for.
    pub origin: i64,
    /// A plane per bit of when each lot last differed from two generations before; 0 is never.
    pub stamps: Vec<Plane>,
    populations: [u16; 2],
    /// No cell was born before this. Unlike the origin, it is the same however the world got here.
    pub earliest: i64,
    /// The box around the lots in use, from the tile's corner.
    pub extent: Option<Rect>,
    pub(super) version: RecordVersion,
}

/// The lots that `operation` leaves of two planes.
fn combined(one: &Plane, other: &Plane, operation: impl Fn(u64, u64) -> u64) -> Plane {
    std::array::from_fn(|row| operation(one[row], other[row]))
}

impl Record {
    pub fn new(
        cells: [Plane; 2],
        sprawl: Option<Box<Plane>>,
        ruins: Option<Box<Ruins>>,
        origin: i64,
        stamps: Vec<Plane>,
    ) -> Self {
        let populations = [count_lots(&cells[0]) as u16, count_lots(&cells[1]) as u16];
        let version = RecordVersion::new(origin.saturating_add_unsigned(sliced::greatest(&stamps)).max(0) as u64);
        let extent = bounds_of(cells[0].iter().zip(&cells[1]).map(|(even, odd)| even | odd));
        let oldest = sliced::least(&stamps, &combined(&cells[0], &cells[1], |even, odd| even & odd));
        let earliest =
            oldest.map_or(i64::MAX, |stamp| Stamps::origin_for(origin.saturating_add_unsigned(stamp).max(0) as u64));
        let ruin_count = ruins.as_ref().map_or(0, |ruins| count_lots(&ruins.lots()) as u16);
        Self { cells, sprawl, ruins, ruin_count, origin, stamps, populations, earliest, extent, version }
    }

    /// Whether a world could have given this record at `generation`. Check any that comes from a file.
    pub fn is_possible_at(&self, generation: u64) -> bool {
        let now = generation as i64;
        if !(-64..now).contains(&self.origin) || self.stamps.len() >= 64 || self.version.last_stirred > generation {
            return false;
        }
        let (stamped, stamped_in_time) = (self.stamped_since(self.origin), self.stamped_since(1));
        (0..64).all(|row| {
            let (alive, sprawl) = (self.alive(generation)[row], self.sprawl.as_ref().map_or(0, |sprawl| sprawl[row]));
            stamped[row] & !stamped_in_time[row] & !self.changing(row) == 0
                && alive & !self.changing(row) & !stamped[row] == 0
                && sprawl & !alive == 0
                && self.ruins_in_row(row) & alive == 0
        }) && self.ruins.as_ref().is_none_or(|ruins| ruins.is_possible())
    }

    pub fn is_blank(&self) -> bool {
        self.populations == [0, 0] && self.stamps.is_empty() && self.ruin_count == 0
    }

    pub fn bytes(&self) -> usize {
        let ruins = self.ruins.as_ref().map_or(0, |ruins| ruins.planes.len());
        size_of::<Self>() + (self.stamps.len() + ruins + usize::from(self.sprawl.is_some())) * size_of::<Plane>()
    }

    pub fn alive(&self, generation: u64) -> &Plane {
        &self.cells[(generation & 1) as usize]
    }

    pub fn population(&self, generation: u64) -> u64 {
        self.populations[(generation & 1) as usize].into()
    }

    pub fn ruin_count(&self) -> u64 {
        self.ruin_count.into()
    }

    pub fn ruins_in_row(&self, row: usize) -> u64 {
        self.ruins.as_ref().map_or(0, |ruins| ruins.in_row(row))
    }

    /// The state of the ruin on a lot, or 0.
    pub fn ruin(&self, column: usize, row: usize) -> u8 {
        self.ruins.as_ref().map_or(0, |ruins| ruins.state(column, row))
    }

    /// The lots of a row that were born or died in the latest step.
    fn changing(&self, row: usize) -> u64 {
        self.cells[0][row] ^ self.cells[1][row]
    }

    /// The box around the live cells, from the tile's corner.
    pub fn bounds(&self, generation: u64) -> Option<Rect> {
        bounds_of(self.alive(generation).iter().copied())
    }

    pub fn lot(&self, column: usize, row: usize, generation: u64) -> Lot {
        let bit = |plane: &Plane| plane[row] >> column & 1;
        let alive = bit(self.alive(generation)) == 1;
        let changed = if self.changing(row) >> column & 1 == 1 {
            Some(generation)
        } else {
            let stamp = self.stamps.iter().rev().fold(0, |stamp, plane| stamp << 1 | bit(plane));
            (stamp != 0).then(|| (self.origin + stamp as i64 - 1) as u64)
        };
        Lot {
            alive,
            sprawl: self.sprawl.as_deref().is_some_and(|sprawl| bit(sprawl) == 1),
            ruin: self.ruin(column, row),
            changed: changed.filter(|changed| alive || generation - changed <= HORIZON),
        }
    }

    /// The lots whose stamp is `generation` or later.
    pub fn stamped_since(&self, generation: i64) -> Plane {
        self.stamped_in_rows(generation, 0..64)
    }

    /// The same, but it may leave out those that are not in these `rows`.
    pub fn stamped_in_rows(&self, generation: i64, rows: Range<usize>) -> Plane {
        let least = (generation - self.origin).max(1) as u64;
        if generation > self.version.last_stirred as i64 || least >> self.stamps.len() != 0 {
            return [0; 64];
        }
        /// This many rows fit in registers.
        const BAND: usize = 16;
        let band = |band: usize| {
            if (band + 1) * BAND <= rows.start || band * BAND >= rows.end {
                return [0; BAND];
            }
            let mut at_least = [!0u64; BAND];
            for (bit, plane) in self.stamps.iter().enumerate().skip(least.trailing_zeros() as usize) {
                let rows = at_least.iter_mut().zip(&plane.as_chunks::<BAND>().0[band]);
                if least >> bit & 1 == 1 {
                    rows.for_each(|(at_least, bits)| *at_least &= bits);
                } else {
                    rows.for_each(|(at_least, bits)| *at_least |= bits);
                }
            }
            at_least
        };
        bytemuck::cast::<[[u64; BAND]; 64 / BAND], _>(std::array::from_fn(band))
    }

    /// The live lots that are at least `age` old, for an age of 1 or more.
    pub fn aged(&self, generation: u64, age: u64) -> Plane {
        self.aged_in_rows(generation, age, 0..64)
    }

    /// The same, but it is right only in these `rows`.
    pub fn aged_in_rows(&self, generation: u64, age: u64, rows: Range<usize>) -> Plane {
        let new = self.stamped_in_rows(generation as i64 + 2 - age as i64, rows);
        std::array::from_fn(|row| self.cells[0][row] & self.cells[1][row] & !new[row])
    }

    /// The lots that differ from two generations ago.
    pub fn restless(&self, generation: u64) -> Plane {
        self.stamped_since(generation as i64)
    }

    /// The lots that changed in each of the last two steps.
    pub fn blinking(&self, generation: u64) -> Plane {
        let restless = self.restless(generation);
        std::array::from_fn(|row| self.changing(row) & !restless[row])
    }

    /// The lots that are alive in either of the last two generations.
    pub fn in_use(&self) -> Plane {
        combined(&self.cells[0], &self.cells[1], |even, odd| even | odd)
    }

    /// At least the lots whose stamps are not the same in both.
    pub fn restamped(&self, other: &Self) -> Plane {
        let mut differences = [if self.origin == other.origin { 0 } else { !0 }; 64];
        for bit in 0..self.stamps.len().max(other.stamps.len()) {
            let [own, others] = [self, other].map(|record| record.stamps.get(bit).unwrap_or(&[0; 64]));
            (0..64).for_each(|row| differences[row] |= own[row] ^ others[row]);
        }
        differences
    }

    /// Reads how long its lots have been vacant at `generation`.
    pub fn vacancies(&self, generation: u64) -> Vacancies<'_> {
        Vacancies { record: self, generation, remembered: self.stamped_since(generation as i64 + 1 - HORIZON as i64) }
    }
}

pub(crate) struct Vacancies<'a> {
    record: &'a Record,
    generation: u64,
    remembered: Plane,
}

impl Vacancies<'_> {
    /// For each lot of a row, the generations since it died: 0 if it is alive or died just now,
    /// and one past [`HORIZON`] if it remembers nothing.
    pub fn in_row(&self, row: usize) -> [u16; 64] {
        let Self { record, generation, .. } = *self;
        let spread =
            |word: u64| -> [u16; 64] { bytemuck::cast(word.to_le_bytes().map(|byte| BYTE_LANES[usize::from(byte)])) };
        // Thirteen bits tell apart all times within the horizon.
        const BITS: usize = HORIZON.ilog2() as usize + 1;
        let mut stamps = [0u16; 64];
        for plane in record.stamps.iter().take(BITS).rev() {
            for (stamp, bit) in stamps.iter_mut().zip(spread(plane[row])) {
                *stamp = *stamp << 1 | bit;
            }
        }
        let remembered = spread(self.remembered[row]);
        let in_use = spread(record.cells[0][row] | record.cells[1][row]);
        let now = (generation as i64 + 1 - record.origin) as u16;
        std::array::from_fn(|column| {
            let since = now.wrapping_sub(stamps[column]) & ((1 << BITS) - 1);
            (if remembered[column] == 1 { since } else { HORIZON as u16 + 1 }) * (1 - in_use[column])
        })
    }
}
