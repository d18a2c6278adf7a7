//! Which tiles are due to be stepped.

use std::{collections::BTreeMap, ops::RangeInclusive};

use super::set_bits;

/// Two slots hold no tile and lend their rims to tiles without a neighbour.
pub(super) const NOT_MADE: u32 = 0;

pub(super) const OFF_GRID: u32 = 1;

/// One tile's step.
#[derive(Clone, Copy)]
pub(super) struct TileStep {
    pub slot: u32,
    pub is_disturbed: bool,
    /// What the kernel returned.
    pub wakes: u16,
}

/// A bit for each of 64 slots: those that have changed, those whose halo has, and those stepped since the last copy.
#[derive(Clone, Copy, Default)]
struct Word {
    changed: u64,
    disturbed: u64,
    stepped: u64,
}

/// Some of the 64 slots that one [`Word`] covers.
#[derive(Clone, Copy)]
struct Members {
    word: usize,
    slots: u64,
}

/// The slots of a word that can hold a tile. The others can be woken too, which saves a test.
fn tile_slots(word: usize) -> u64 {
    if word == 0 { !(1 << NOT_MADE | 1 << OFF_GRID) } else { !0 }
}

#[derive(Clone, Default)]
pub(super) struct AwakeSet {
    /// By the parity of the generation that the step leaves: during a wave, both are in use.
    words: Vec<[Word; 2]>,
    /// The slots in each row of tiles.
    rows: BTreeMap<i32, Vec<Members>>,
}

impl AwakeSet {
    pub fn add(&mut self, slot: u32, y: i32) {
        let (word, bit) = (slot as usize / 64, 1 << (slot % 64));
        self.words.resize(self.words.len().max(word + 1), Default::default());
        let row = self.rows.entry(y).or_default();
        match row.binary_search_by_key(&word, |members| members.word) {
            Ok(index) => row[index].slots |= bit,
            Err(index) => row.insert(index, Members { word, slots: bit }),
        }
    }

    pub fn remove(&mut self, slot: u32, y: i32) {
        let row = self.rows.entry(y).or_default();
        if let Ok(index) = row.binary_search_by_key(&(slot as usize / 64), |members| members.word) {
            row[index].slots &= !(1 << (slot % 64));
            if row[index].slots == 0 {
                row.remove(index);
            }
        }
        if row.is_empty() {
            self.rows.remove(&y);
        }
    }

    #[inline(always)]
    fn word_mut(&mut self, slot: u32, generation: u64) -> &mut Word {
        &mut self.words[slot as usize / 64][(generation & 1) as usize]
    }

    #[inline(always)]
    pub fn wake_if(&mut self, slot: u32, generation: u64, wanted: bool) {
        self.word_mut(slot, generation).changed |= u64::from(wanted) << (slot % 64);
    }

    /// Wakes some of the tiles `around` one whose rim has changed.
    #[inline(always)]
    pub fn disturb(&mut self, around: &[u32; 8], directions: u8, generation: u64) {
        let mut mark = |direction: usize| {
            let slot = around[direction];
            self.word_mut(slot, generation).disturbed |= u64::from(directions >> direction & 1) << (slot % 64);
        };
        // Marking the four sides, changed or not, costs less than mispredicted branches. Corners are rare.
        (0..4).for_each(&mut mark);
        if directions >> 4 != 0 {
            (4..8).for_each(mark);
        }
    }

    fn awake(&self, word: usize, generation: u64) -> u64 {
        let Word { changed, disturbed, .. } = self.words[word][(generation & 1) as usize];
        (changed | disturbed) & tile_slots(word)
    }

    pub fn is_awake(&self, slot: u32, generation: u64) -> bool {
        self.awake(slot as usize / 64, generation) >> (slot % 64) & 1 == 1
    }

    pub fn awake_slots(&self, generation: u64) -> impl Iterator<Item = usize> {
        (0..self.words.len())
            .flat_map(move |word| set_bits(self.awake(word, generation)).map(move |bit| word * 64 + bit))
    }

    pub fn count(&self, generation: u64) -> usize {
        (0..self.words.len()).map(|word| self.awake(word, generation).count_ones() as usize).sum()
    }

    /// The slots that are awake, or have been since the last call. No other tile can have changed.
    pub fn take_stirred(&mut self) -> Vec<u32> {
        let mut slots = Vec::new();
        for (index, words) in self.words.iter_mut().enumerate() {
            let stirred =
                words.iter_mut().map(|word| word.changed | word.disturbed | std::mem::take(&mut word.stepped));
            let stirred = stirred.fold(0, |all, slots| all | slots) & tile_slots(index);
            slots.extend(set_bits(stirred).map(|bit| (index * 64 + bit) as u32));
        }
        slots
    }

    /// Each row of tiles, from the north, and how many in it are awake.
    pub fn count_by_row(&self, generation: u64) -> impl Iterator<Item = (i32, usize)> {
        let count =
            move |members: &Members| (self.awake(members.word, generation) & members.slots).count_ones() as usize;
        self.rows.iter().map(move |(y, row)| (*y, row.iter().map(count).sum()))
    }

    /// Lists by slot the awake tiles in some `rows`, or in all, and puts them to sleep.
    pub fn take(&mut self, rows: Option<RangeInclusive<i32>>, generation: u64, turns: &mut Vec<TileStep>) {
        let parity = (generation & 1) as usize;
        turns.clear();
        if let Some(rows) = rows {
            for members in self.rows.range(rows).flat_map(|(_, row)| row) {
                self.words[members.word][parity].take(*members, turns);
            }
            turns.sort_by_key(|turn| turn.slot);
        } else {
            for (word, words) in self.words.iter_mut().enumerate() {
                words[parity].take(Members { word, slots: tile_slots(word) }, turns);
            }
        }
    }
}

impl Word {
    #[inline(always)]
    fn take(&mut self, members: Members, turns: &mut Vec<TileStep>) {
        let Self { changed, disturbed, stepped } = *self;
        let due = (changed | disturbed) & members.slots;
        *self = Self { changed: changed & !due, disturbed: disturbed & !due, stepped: stepped | due };
        for bit in set_bits(due) {
            let slot = (members.word * 64 + bit) as u32;
            turns.push(TileStep { slot, is_disturbed: disturbed >> bit & 1 == 1, wakes: 0 });
        }
    }
}
