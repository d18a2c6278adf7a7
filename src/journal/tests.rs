use std::io::Write;

use proptest::prelude::*;

use super::*;
use crate::{
    life::{
        Rect,
        tests::{remembered, seeded},
    },
    sim::tests::simulate,
};

fn any_edit() -> impl Strategy<Value = Edit> {
    use Rearrangement::{Clear, Flip, Move, Turn};
    let place = || (-1i64 << 36..1 << 36, -99..99i64);
    let brush = prop::sample::select(vec![Brush::Build, Brush::Clear, Brush::Sprawl, Brush::Ruin(2), Brush::Ruin(255)]);
    let how = prop::sample::select(vec![Clear, Turn, Flip, Move(-3, 70)]);
    prop_oneof![
        (brush, prop::collection::vec(place(), 1..9)).prop_map(|(brush, places)| Edit::Paint(brush, places.into())),
        (place(), 1..99i64, how).prop_map(|((x, y), width, how)| Edit::Rearrange(Rect::new(x, y, width, 5), how)),
    ]
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_journal_comes_back_whole_and_is_refused_if_it_is_cut_off(
        edits in prop::collection::vec(any_edit(), 0..20),
        at: prop::sample::Index,
    ) {
        let journal: Journal = (0..).zip(edits).map(|(index, edit)| Entry { generation: index / 3 * 5, edit }).collect();
        let packed = journal.packed();
        prop_assert_eq!(Journal::unpacked(&packed), Some(journal));
        prop_assert_eq!(Journal::unpacked(&packed[..at.index(packed.len())]), None);
    }
}

fn read(lines: &str) -> Option<Journal> {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    packer.write_all(lines.as_bytes()).unwrap();
    Journal::unpacked(&packer.finish().unwrap())
}

#[test]
fn the_lines_mean_what_the_manual_says_and_no_others_are_taken() {
    let entries = [
        (2, Edit::Paint(Brush::Build, [(5, 1), (6, 1)].into())),
        (2, Edit::Paint(Brush::Clear, [(6, 1)].into())),
        (9, Edit::Rearrange(Rect::new(0, 3, 8, 4), Rearrangement::Move(-1, 2))),
    ];
    let journal = entries.into_iter().map(|(generation, edit)| Entry { generation, edit }).collect();
    assert_eq!(read("2 b 5 1\n0 b 1 0\n0 c 0 0\n7 m -6 2 8 4 -1 2\n"), Some(journal));
    for line in ["0 b 1", "0 b 1 1 1", "-1 b 0 0", "0 q 0 0", "0 x 0 0 0 4", "0 m 0 0 4 4", "0 b 9223372036854775807 0"]
    {
        assert_eq!(read(line), None, "{line}");
    }
}

#[test]
fn an_edit_that_would_pass_a_limit_changes_nothing() {
    let mut city = simulate("glider max-memory=1M");
    let before = remembered(&city.world.freeze());
    let scattered = Edit::Paint(Brush::Build, (0..1000).map(|x| (64 * x, 9)).collect());
    assert!(matches!(scattered.apply(&city.plan, &mut city.world), Err(Refusal::Limit(_))));
    assert!(remembered(&city.world.freeze()) == before);

    let edit = Edit::Paint(Brush::Build, vec![(0, 0); 1_000_000].into());
    let full: Journal = std::iter::repeat_n(Entry { generation: 0, edit: edit.clone() }, 4).collect();
    assert!(full.check_room(3, &edit).is_ok() && matches!(full.check_room(4, &scattered), Err(Refusal::JournalIsFull)));
}

#[test]
fn a_selection_takes_its_ruins_along_and_clearing_leaves_none() {
    let mut city = simulate("size=40 density=0 rule=B2/S/C5");
    let mut edit = |edit: Edit| {
        let made = edit.apply(&city.plan, &mut city.world).unwrap();
        (made.is_some(), city.world.freeze().states().collect::<Vec<_>>())
    };
    for (brush, x) in [(Brush::Build, 0), (Brush::Ruin(2), 1), (Brush::Ruin(4), 2)] {
        edit(Edit::Paint(brush, [(x, 0)].into()));
    }
    let lots = Rect::new(0, 0, 3, 1);
    assert!(!edit(Edit::Paint(Brush::Ruin(5), [(0, 0)].into())).0, "the rule has no such state");
    assert_eq!(edit(Edit::Rearrange(lots, Rearrangement::Flip)).1, [(0, 0, 4), (1, 0, 2), (2, 0, 1)]);
    assert_eq!(edit(Edit::Rearrange(lots, Rearrangement::Move(1, 0))).1, [(1, 0, 4), (2, 0, 2), (3, 0, 1)]);
    assert_eq!(edit(Edit::Paint(Brush::Clear, [(2, 0), (3, 0)].into())).1, [(1, 0, 4)]);
    assert_eq!(edit(Edit::Rearrange(lots, Rearrangement::Clear)), (true, vec![]));
}
