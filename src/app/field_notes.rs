//! The kinds that the field guide always lists, and what a card says of any object.

use crate::{objects::Object, text::grouped};

/// By apgcode, from the commonest in Life's soups.
pub(super) const FAMILIAR: [(&str, &str); 16] = [
    ("xs4_33", "Four cells in a square. Each has three neighbours, so it never changes."),
    ("xp2_7", "Three cells in a row, which swing about the middle one in every generation."),
    ("xs6_696", "Six cells round a court. Each has just two neighbours, so it never changes."),
    ("xq4_153", "Five cells that rebuild themselves one lot further on, every four generations."),
    ("xs7_2596", "Seven cells round a court of three lots. Nothing in it ever changes."),
    ("xs5_253", "The only still life of five cells: a tub with one corner filled in."),
    ("xs6_356", "A boat with a second corner filled in. For all its name, it never moves."),
    ("xs4_252", "Four cells round one empty lot, which is too crowded ever to be built on."),
    ("xs8_6996", "Eight cells in a ring. Each has two neighbours, so the ring holds."),
    ("xs7_25ac", "A boat that is stretched by two cells along its diagonal."),
    ("xp2_7e", "Two rows of three, which puff out and draw in again every two generations."),
    ("xp2_318c", "Two blocks that touch at a corner, where two cells blink on and off."),
    ("xs6_25a4", "A tub that is stretched by two cells along its diagonal."),
    ("xs8_69ic", "Eight cells in a slanting ring. Soups seldom leave one."),
    ("xs7_178c", "A hook that can swallow a glider, and is whole again four generations later."),
    (
        "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        "A great star of 48 to 72 cells, which beats once in three generations.",
    ),
];

pub(super) fn note(apgcode: &str, object: &Object, is_life: bool) -> String {
    let (cells, period) = (grouped(object.cells.population()), object.period);
    match FAMILIAR.iter().find(|(known, _)| is_life && *known == apgcode) {
        Some((_, note)) => (*note).into(),
        None if object.moves() => {
            format!("It rebuilds itself further on every {period} generations, and so it travels.")
        }
        None if period == 1 => {
            format!("Its {cells} cells all survive, and none is born beside them, so it never changes.")
        }
        None => format!("It changes in every generation, and is itself again after {period}."),
    }
}
