//! What a landing has found out: how long ago each lot last stirred, in blocks of 8×8 lots and then in whole tiles.

use crate::life::{HORIZON, Plane, Record, set_bits, sliced, stamps::Stamps};

/// How many bits a piece has for each lot's time.
pub(super) const PIECE_BITS: usize = 6;

/// Some lots of a block, a byte for each row.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    /// In blocks, east and south of the midpoint of a square.
    pub place: (i8, i8),
    pub lots: u64,
    /// Generations from each lot's last stir to the end of a span, a word for each bit.
    pub ago: [u64; PIECE_BITS],
}

impl Piece {
    /// Adds the low bits of `earlier` to its times. Returns the lots that carry.
    #[inline]
    pub fn backdate(&mut self, earlier: u64) -> u64 {
        (0..PIECE_BITS).fold(0, |carry, bit| {
            let (own, added) = (self.ago[bit], self.lots & (earlier >> bit & 1).wrapping_neg());
            self.ago[bit] = own ^ added ^ carry;
            own & added | (own ^ added) & carry
        })
    }

    /// Takes in the other lots of the same block.
    pub fn merge(&mut self, other: &Self) {
        self.lots |= other.lots;
        (0..PIECE_BITS).for_each(|bit| self.ago[bit] |= other.ago[bit]);
    }
}

/// A tile as 64 blocks in reading order.
type TileBlocks = [u64; 64];

fn into_rows(blocks: &mut TileBlocks) {
    for words in blocks.as_chunks_mut::<8>().0.iter_mut().filter(|words| **words != [0; 8]) {
        // Transposes 8×8 bytes, by swapping ever smaller squares of them.
        for (step, mask) in [(4, 0x0000_0000_ffff_ffff), (2, 0x0000_ffff_0000_ffff), (1, 0x00ff_00ff_00ff_00ffu64)] {
            for first in (0..8).filter(|first| first & step == 0) {
                let swapped = (words[first] >> (8 * step) ^ words[first + step]) & mask;
                (words[first], words[first + step]) =
                    (words[first] ^ swapped << (8 * step), words[first + step] ^ swapped);
            }
        }
    }
}

/// What is known of one tile at the end of a leap.
pub(super) struct Findings {
    /// The last two generations, by parity.
    pub cells: [Plane; 2],
    stirred: TileBlocks,
    /// Generations from each of those lots' last stir to the end of the leap, bit-sliced.
    ago: Vec<TileBlocks>,
}

impl Default for Findings {
    fn default() -> Self {
        Self { cells: [[0; 64]; 2], stirred: [0; 64], ago: Vec::new() }
    }
}

impl Findings {
    /// Adds pieces whose span ended `ago` generations before the leap does. Each has the number of its block.
    pub fn note(&mut self, pieces: impl Iterator<Item = (usize, Piece)>, ago: u64) {
        let high = ago >> PIECE_BITS;
        let bits = PIECE_BITS + (u64::BITS - (high + 1).leading_zeros()) as usize;
        if self.ago.len() < bits {
            self.ago.reserve_exact(bits - self.ago.len());
            self.ago.resize(bits, [0; 64]);
        }
        let (low_planes, high_planes) = self.ago.split_at_mut(PIECE_BITS);
        for (block, mut piece) in pieces {
            let (block, carries) = (block % 64, piece.backdate(ago));
            self.stirred[block] |= piece.lots;
            low_planes.iter_mut().zip(piece.ago).for_each(|(plane, lots)| plane[block] |= lots);
            for (lots, high) in
                [(piece.lots & !carries, high), (carries, high + 1)].into_iter().filter(|part| part.0 != 0)
            {
                set_bits(high).for_each(|bit| high_planes[bit][block] |= lots);
            }
        }
    }

    /// Lots that did not stir keep the stamps that they had `before` the leap.
    pub fn into_record(mut self, generation: u64, before: Option<&Record>) -> Record {
        self.ago.iter_mut().chain([&mut self.stirred]).for_each(into_rows);
        let origin =
            before.map_or_else(|| Stamps::origin_for(generation - sliced::greatest(&self.ago)), |before| before.origin);
        let mut stamps = before.map_or_else(Vec::new, |before| {
            // An empty lot may have stirred and been forgotten since, so its stamp would be false.
            let recent = before.stamped_since(generation as i64 + 1 - HORIZON as i64);
            let kept = |row: usize| recent[row] | self.cells[0][row] | self.cells[1][row];
            before.stamps.iter().map(|plane| std::array::from_fn(|row| plane[row] & kept(row))).collect()
        });
        sliced::set_to_difference(&mut stamps, &self.stirred, (generation as i64 - origin) as u64, &self.ago);
        Record::new(self.cells, None, None, origin, stamps)
    }
}
