//! Hensel's letters, which name the arrangements of each count of neighbours, up to rotation and reflection.

use std::sync::LazyLock;

use super::{MIDDLE, Neighbourhood, PATCHES, PatchBits};

/// One arrangement for each letter, for counts of up to four. Five to seven are the complements of three to one.
const ARRANGEMENTS: [(char, &[PatchBits]); 13] = [
    ('a', &[0b110_000_000, 0b110_100_000, 0b111_100_000]),
    ('c', &[0b100_000_000, 0b101_000_000, 0b101_000_100, 0b101_000_101]),
    ('e', &[0b010_000_000, 0b010_100_000, 0b010_101_000, 0b010_101_010]),
    ('i', &[0b000_101_000, 0b111_000_000, 0b101_101_000]),
    ('j', &[0b011_100_000, 0b010_101_100]),
    ('k', &[0b100_001_000, 0b010_001_100, 0b110_001_100]),
    ('n', &[0b001_000_100, 0b101_100_000, 0b111_000_100]),
    ('q', &[0b011_000_100, 0b011_001_100]),
    ('r', &[0b100_101_000, 0b110_101_000]),
    ('t', &[0b100_101_100]),
    ('w', &[0b011_100_100]),
    ('y', &[0b100_001_100, 0b101_001_100]),
    ('z', &[0b001_101_100]),
];

/// Stands for the one way that none, or all eight, can lie.
const NO_LETTER: char = ' ';

static LETTERS: LazyLock<[char; PATCHES]> = LazyLock::new(|| {
    let mut letters = [NO_LETTER; PATCHES];
    for (letter, patches) in ARRANGEMENTS {
        for patch in patches.iter().copied().flat_map(images) {
            letters[patch] = letter;
            if patch.count_ones() < 4 {
                letters[patch ^ Neighbourhood::Moore.lots()] = letter;
            }
        }
    }
    letters
});

/// A patch in all eight orientations.
fn images(patch: PatchBits) -> impl Iterator<Item = PatchBits> {
    let moved = move |place: &dyn Fn(usize, usize) -> usize| {
        (0..9).fold(0, |image, lot| image | (patch >> lot & 1) << place(lot % 3, lot / 3))
    };
    (0..8).map(move |orientation| {
        moved(&|x, y| {
            let (x, y) = (if orientation & 1 == 0 { x } else { 2 - x }, if orientation & 2 == 0 { y } else { 2 - y });
            if orientation & 4 == 0 { 3 * y + x } else { 3 * x + y }
        })
    })
}

pub(super) fn letter_of(patch: PatchBits) -> char {
    LETTERS[patch & !MIDDLE]
}

/// The letters that go with a count, in alphabetical order, each with one of its patches.
pub(super) fn letters_for(count: u32) -> std::collections::BTreeMap<char, PatchBits> {
    let patches = (0..PATCHES).filter(|patch| patch & MIDDLE == 0 && patch.count_ones() == count);
    patches.map(|patch| (letter_of(patch), patch)).collect()
}

pub(super) fn is_letter(letter: char) -> bool {
    ARRANGEMENTS.iter().any(|arrangement| arrangement.0 == letter)
}
