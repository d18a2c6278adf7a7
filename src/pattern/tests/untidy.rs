//! The rarer formats, and text that has been through mail, forums and editors.

use super::*;

fn read(text: &str) -> Pattern {
    Pattern::read(text.as_bytes(), u64::MAX).unwrap_or_else(|error| panic!("{error} in {text:?}"))
}

#[test]
fn other_marks_and_formats_are_read_whole_and_with_no_warning() {
    for text in [
        ".X.\n..X\nXXX",
        ".x\n..x\nxxx",
        ".#.\n..#\n###",
        "!Name\n.@.\n..@\n@@@",
        "-O-\n--O\nOOO",
        "□■□\n□□■\n■■■",
        "! counted\n2k2h@!\n.O\n2.O\n3O",
        "x = 3, y = 3, h = 0, rule = B3/S23, v = -4, skip = 10\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23, h = 0 bo$2bo$3o!",
        "x = 3, y = 3, rule = LifeSuper\n.pA$BD\nA$Cp\nAE!",
        "Try this one: bo$\n2bo$3o! It flies.",
        "Bob found \"bo$2bo$3o!\" in 1970",
        "[M2]\n#R LifeHistory\n1 0 1 0 2\n1 0 0 3 0\n1 1 5 0 0\n1 1 0 0 0\n2 1 2 3 4\n#G 0\n3 0 0 0 5\n",
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#BOARD 90x90\n#WRAP 0\n#D A glider\n#L .A$..A$\n#L 3A\n",
    ] {
        let (pattern, down) = (read(text), i64::from(text.starts_with("[M2]")));
        assert_eq!(
            (pattern.cells.sorted(), &pattern.warnings[..]),
            (GLIDER.map(|(x, y)| (x, y + down)).to_vec(), &[][..]),
            "{text}"
        );
    }
    let mixed = read(".O.\n..a\nbbb\n..b..");
    assert!(mixed.cells.listed() == 6 && mixed.warnings[0].contains("\"ab\""));
}

#[test]
fn apgcodes_spell_their_cells() {
    assert_eq!(cells("xq4_153"), [(0, 0), (1, 0), (2, 0), (2, 1), (1, 2)]);
    assert_eq!(cells("See /object/xs4_33/b3s23."), [(0, 0), (1, 0), (0, 1), (1, 1)]);
    assert_eq!(cells("xp2_1w1x1y01yz1z0g"), [(0, 0), (3, 0), (7, 0), (12, 0), (52, 0), (1, 9)]);
    for (text, message) in
        [("xs6_69", "should have 6 cells, but has 4"), ("xp2_7y", "cut off"), ("yl144_1_16_af", "holds no cells")]
    {
        assert!(refusal(text).contains(message), "{text}");
    }
}

#[test]
fn a_timeline_gives_its_last_frame() {
    let pattern = read("[M2]\n#FRAMES 2 0 2^0\n**$\n4 0 0 0 1\n#FRAME 0 2\n*$\n4 0 0 0 3\n#FRAME 1 4\n");
    assert!(pattern.cells.sorted() == [(0, 1)] && pattern.warnings[0].contains("timeline of 2 frames"));
}

#[test]
fn a_rule_is_saved_from_a_damaged_header() {
    for header in [
        " = 3, y = 3, rule = B36/S23",
        "#C a note x = 3, y = 3, rule = B36/S23",
        "y = 3, RULE=23/36",
        "rule = HighLife\n#C a note",
    ] {
        let pattern = read(&format!("{header}\nbo$2bo$3o!"));
        assert_eq!((pattern.cells.sorted(), pattern.rule.unwrap().to_string()), (GLIDER.to_vec(), "B36/S23".into()));
    }
}

#[test]
fn nothing_that_looks_like_a_rule_or_cells_is_skipped_without_a_word() {
    for (text, words) in [
        ("This runs in B36/S23:\nbo$2bo$3o!", "line 1 mentions the rule B36/S23"),
        ("!Rule: highlife\n.O\n..O\nOOO", "line 1 mentions the rule highlife"),
        ("x = 3, y = 3, rle = B36/S23\nbo$2bo$3o!", "line 1 mentions the rule"),
        ("x = 3, y = 3\nbo$2bo!$3o!", "line 2 has what looks like cells"),
        ("bo$\nx = 3, y = 2\n2bo$3o!", "line 1 has what looks like cells"),
        ("#C a glider bo$\n2bo$3o!", "\"bo$\" on line 1"),
        ("#C a glider 3\nbo$2bo$3o!", "\"3\" on line 1"),
        ("Here: b\no$2bo$3o!", "\"b\" on line 1"),
        ("!Name: Glider .O.\n..O\nOOO", "the comment on line 1"),
        ("#Life 1.06\n#D a glider 1 0\n2 1", "the comment on line 2"),
    ] {
        assert!(
            read(text).warnings.iter().any(|warning| warning.starts_with(words)),
            "{text}: {:?}",
            read(text).warnings
        );
    }
    for (text, words) in [
        ("x = 3, y = 3, rule = B3/S2\n3\nbo$2bo$3o!", "line 2: this number may be the end of the header"),
        ("x = 3, y = 3, rule = B36/S23 2\nbo$2bo$3o!", "line 1: the RLE header is damaged"),
        ("#Life 1.06 1 0\n2 1", "line 1: other lines have been joined"),
        ("#MCell 4.20\n#GAME Margolus\n#L A", "line 2: MCell's family \"Margolus\""),
        ("#MCell 4.20\n#GAME Life\n#RULE WireWorld\n#L AC", "line 3: rule \"WireWorld\" is unknown"),
    ] {
        assert!(refusal(text).starts_with(words), "{text}: {}", refusal(text));
    }
}

/// The same cells under HighLife, in each format that can state a rule; or as they are read from one that can't.
fn sample(format: usize, cells: &[(i64, i64)]) -> String {
    let (mut text, rule) = (Vec::new(), "B36/S23".parse::<RuleSpec>().unwrap().rule);
    let header = RleHeader { bounds: bounds(cells), rule, grid: None, generation: 0, comments: None };
    match format {
        0..3 => write_rle(&mut text, &header, live(cells)).unwrap(),
        3 => write_plaintext(&mut text, header.bounds, None, cells.iter().copied()).unwrap(),
        4 => write_macrocell(&mut text, &header, live(cells)).unwrap(),
        _ => {
            text = cells
                .iter()
                .fold("#Life 1.06\n#D Some cells\n#R B36/S23\n".to_owned(), |all, (x, y)| format!("{all}{x} {y}\n"))
                .into()
        }
    }
    let text = String::from_utf8(text).unwrap();
    match format {
        1 => format!("#N Some cells\n#C Found in 2020\n{}", text.split_once('\n').unwrap().1),
        2 => text.splitn(3, '\n').last().unwrap().into(),
        _ => text,
    }
}

fn shape(pattern: &Pattern) -> Vec<(i64, i64)> {
    let corner = pattern.cells.bounds().map_or((0, 0), |bounds| (bounds.x, bounds.y));
    pattern.cells.sorted().into_iter().map(|(x, y)| (x - corner.0, y - corner.1)).collect()
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn wrapped_joined_and_prefixed_files_give_the_same_cells_and_rule_or_a_message(
        lots in prop::collection::btree_set((0..6i64, 0..14i64), 4..40),
        format in 0..6usize,
        joins in prop::collection::vec(any::<prop::sample::Index>(), 0..3),
        width in prop::option::of(12..60usize),
        before in prop::sample::select(vec!["", "Try this one: ", "Look at this.\n", "Bob wrote, in 2020:\n\n", "It is a boo boo ", "#C From a friend "]),
        after in prop::sample::select(vec!["", "\nThanks!\n", "Sent from my phone"]),
    ) {
        let clean = sample(format, &lots.into_iter().map(|(y, x)| (x, y)).collect::<Vec<_>>());
        let mut text = clean.clone();
        // Two rows of a picture, or two leaves, make one that is just as sound when they are joined.
        let ends: Vec<_> = clean.match_indices('\n').map(|(at, _)| at).take([99, 99, 99, 1, 2, 99][format]).collect();
        joins.iter().map(|join| *join.get(&ends)).for_each(|at| text.replace_range(at..=at, " "));
        text = format!("{before}{text}{after}");
        if let Some(width) = width.filter(|_| format < 3) {
            let pieces = text.lines().flat_map(|line| line.as_bytes().chunks(width));
            text = pieces.map(|piece| String::from_utf8_lossy(piece) + "\n").collect();
        }
        if let Ok(pattern) = Pattern::read(text.as_bytes(), u64::MAX)
            && pattern.warnings.is_empty()
            && pattern.check_support(false, false).is_ok()
        {
            prop_assert_eq!((shape(&pattern), pattern.rule), (shape(&read(&clean)), read(&clean).rule), "{}", text);
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn macrocell_round_trips(cells in prop_oneof![any_cells(5), any_cells(1 << 29)], generation in 0..1u64 << 61) {
        let (rule, grid) = ("B2-a/S12".parse::<RuleSpec>().unwrap().rule, Some(Grid::new(Border::Wrap, (300, 17))));
        let mut text = Vec::new();
        write_macrocell(&mut text, &RleHeader { bounds: None, rule, grid, generation, comments: None }, live(&cells)).unwrap();
        let read = Pattern::read(&text, u64::MAX).unwrap();
        prop_assert_eq!((read.cells.sorted(), read.rule, read.grid, read.generation), (cells, Some(rule), grid, generation));
    }
}
