mod links;
mod logos;
mod pictures;
mod untidy;

use std::{collections::BTreeSet, io::Write};

use proptest::prelude::*;

use super::*;
use crate::life::{Border, Grid, Rect, Rule, RuleSpec, tests::seeded};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

const GLIDERS: [&str; 6] = [
    "#C A glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "bo$2bo$\n3o!\n",
    "!Name: Glider\n.O.\n..O\nOOO\n",
    "#Life 1.05\n#N\n#P 0 0\n.*\n..*\n***\n",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "[M2]\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
];

fn cells(bytes: impl AsRef<[u8]>) -> Vec<(i64, i64)> {
    let text = String::from_utf8_lossy(bytes.as_ref()).into_owned();
    Pattern::read(bytes.as_ref(), u64::MAX).unwrap_or_else(|error| panic!("{error} in {text:?}")).cells.sorted()
}

fn live(cells: &[(i64, i64)]) -> impl Iterator<Item = crate::life::Cell> {
    cells.iter().map(|(x, y)| (*x, *y, 1))
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Pattern::read(bytes.as_ref(), u64::MAX).unwrap_err().to_string()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn every_format_reads_the_same_however_it_was_saved_or_pasted() {
    for text in GLIDERS {
        let each_line = |before: &str, behind: &str| {
            text.lines().map(|line| format!("{before}{line}{behind}\n")).collect::<String>()
        };
        let utf16 = |text: String, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
        let texts = [
            text.to_owned(),
            text.trim_end().to_owned(),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace(' ', "\u{a0}"),
            text.replace(' ', "\t"),
            text.to_uppercase(),
            text.to_lowercase(),
            format!("\u{feff}{text}"),
            format!("\n\n{text}\n\n\x1a"),
            format!("Have a look at this:\n\n{text}\nThanks, and good luck\n"),
            format!("```rle\n{text}```\n"),
            format!("[code]{}[/code]", text.trim_end()),
            each_line("    ", "  "),
            each_line("> ", ""),
            each_line("", "<br>"),
        ];
        let encoded = [
            utf16(format!("\u{feff}{text}"), u16::to_le_bytes),
            utf16(format!("\u{feff}{text}"), u16::to_be_bytes),
            utf16(text.into(), u16::to_le_bytes),
            [b"#C caf\xe9\n", text.as_bytes()].concat(),
            gzip(text.as_bytes()),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
            assert_eq!(cells(&bytes), GLIDER, "{:?}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn loose_forms_are_read() {
    for text in [
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "#N Glider x = 3, y = 3, rule = B3 / S23 bo$2bo$ 3o!",
        "Code: x=3,y=3\nbo$2\nbo$3 o!",
        "It dies at x = 7, y = 9 every time.\nx = 3, y = 3\nbo$2bo$3o!",
        "   O\n    O\n  OOO\n",
        ". O .\n. . O\nO O O\n",
        "#P 0 0\n.*\n..*\n***\n",
    ] {
        assert_eq!(cells(text), GLIDER, "{text}");
    }
}

#[test]
fn damage_is_refused_with_its_line() {
    for (text, message) in [
        ("x = 3, y = 3\nbo$2b", "line 2: the pattern is cut off"),
        ("x = 3, y = 3\n", "line 1: the pattern is cut off"),
        ("x = 3, y = 3\nbo$2b?$3o!", "line 2: \"?\""),
        ("x = 3, y = 3\nbo$\x1b[2J!", "line 2: \"\u{fffd}\""),
        ("x = 3, y = three, rule = B36/S23\nbo$2bo$3o!", "line 1: the RLE header is damaged"),
        ("b?$\n2bo$3o!", "line 1: this line of RLE is damaged"),
        ("!Name\n.O.\n.?O\nOOO\n", "line 3: \"?\""),
        ("#CXRLE Pos=1\nx = 1, y = 1\no!", "line 1: Pos"),
        ("#CXRLE Gen=99999999999999999999\nx = 1, y = 1\no!", "line 1: generation"),
        ("x = 1, y = 1\n50000001o!", "line 2: the pattern has more than 50 million"),
        ("x = 1, y = 1\n4294967297bo!", "line 2: a cell lies beyond"),
        ("#Life 1.06\n0 -99999999999999999999999\n", "line 2: a cell lies beyond"),
        ("[M2]\n.*$\n5 1 0 0 0\n", "line 3: this node's quarters"),
        ("[M2]\n.*$\n*$\n4 1 0 0 0\n", "line 4: the file is cut off"),
        ("Oh...\nboo!\nno", "no pattern was found"),
    ] {
        assert!(refusal(text).starts_with(message), "{text:?}: {}", refusal(text));
    }
    let packed = gzip(GLIDERS[0].as_bytes());
    assert!(refusal(&packed[..packed.len() - 9]).contains("cut off"));
}

#[test]
fn bombs_are_refused_before_they_are_expanded() {
    let levels: String = (4..40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    assert!(refusal(format!("[M2]\n**$**$\n{levels}")).contains("50 million"));
    assert!(refusal(gzip(&vec![b'b'; 1 << 20]).repeat(257)).contains("256 MiB"));
}

fn any_cells(reach: i64) -> impl Strategy<Value = Vec<(i64, i64)>> {
    prop::collection::vec((-reach..reach, -reach..reach, 1..90i64), 0..40).prop_map(|runs| {
        let cells: BTreeSet<_> =
            runs.into_iter().flat_map(|(x, y, length)| (x..x + length).map(move |x| (y, x))).collect();
        cells.into_iter().map(|(y, x)| (x, y)).collect()
    })
}

fn bounds(cells: &[(i64, i64)]) -> Option<Rect> {
    cells.iter().map(|(x, y)| Rect::new(*x, *y, 1, 1)).reduce(|a, b| a.union(&b))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn rle_round_trips(
        cells in prop_oneof![any_cells(20), any_cells(1 << 29)],
        generation in 0..1u64 << 61,
        border in prop::option::of(prop::sample::select(vec![Border::Dead, Border::Wrap])),
    ) {
        let rule = "B36/S125".parse::<RuleSpec>().unwrap().rule;
        let grid = border.map(|border| Grid::new(border, (300, 17)));
        let mut text = Vec::new();
        write_rle(&mut text, &RleHeader { bounds: bounds(&cells), rule, grid, generation, comments: None }, live(&cells)).unwrap();
        let read = Pattern::read(&text, u64::MAX).unwrap();
        prop_assert_eq!((read.cells.sorted(), read.rule, read.grid, read.generation), (cells, Some(rule), grid, generation));
        prop_assert!(text.split(|byte| *byte == b'\n').skip(2).all(|line| line.len() <= 70));
    }

    #[test]
    fn every_state_and_grid_round_trips(
        lots in any_cells(12),
        states in prop::sample::select(vec![3, 4, 25, 26, 256u16]),
        border in prop::sample::select(crate::life::tests::BORDERS[2..].to_vec()),
        salt: u8,
    ) {
        let rule = format!("B2-a/S34/C{states}").parse::<RuleSpec>().unwrap().rule;
        let state = |x: i64, y: i64| 1 + (x / 3 * 37 + y + i64::from(salt)).rem_euclid(i64::from(states) - 1) as u8;
        let cells: Vec<_> = lots.iter().map(|(x, y)| (*x, *y, state(*x, *y))).collect();
        let grid = Some(Grid::new(border.parse().unwrap(), (80, 80))).filter(|grid| grid.limits().is_some());
        let (header, mut rle, mut macrocell) = (RleHeader { bounds: bounds(&lots), rule, grid, generation: 7, comments: None }, Vec::new(), Vec::new());
        write_rle(&mut rle, &header, cells.iter().copied()).unwrap();
        write_macrocell(&mut macrocell, &header, cells.iter().copied()).unwrap();
        for text in [rle, macrocell] {
            let read = Pattern::read(&text, u64::MAX).unwrap();
            prop_assert_eq!((&read.sorted(rule), read.rule, read.grid), (&cells, Some(rule), grid));
        }
    }

    #[test]
    fn plaintext_round_trips(written in any_cells(30)) {
        let mut text = Vec::new();
        write_plaintext(&mut text, bounds(&written), None, written.iter().copied()).unwrap();
        let corner = bounds(&written).map_or((0, 0), |bounds| (bounds.x, bounds.y));
        prop_assert_eq!(cells(text), written.iter().map(|(x, y)| (x - corner.0, y - corner.1)).collect::<Vec<_>>());
    }
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn mutated_and_cut_off_input_is_read_or_refused_in_plain_words(
        sample in prop::sample::select(GLIDERS.to_vec()),
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![
            any::<u8>().prop_map(|byte| vec![byte]),
            prop::sample::select(vec!["é", "…", "9999999999999999999", "\n", "#CXRLE Pos=", "#P ", ":T", "$", "-", "x=", "\x1b"]).prop_map(Vec::from),
        ], 0..3usize), 0..5),
        cut: Option<prop::sample::Index>,
    ) {
        let mut bytes = sample.as_bytes().to_vec();
        for (at, new, removed) in changes {
            let at = at.index(bytes.len());
            bytes.splice(at..(at + removed).min(bytes.len()), new);
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        match Pattern::read(&bytes, u64::MAX) {
            // Whatever was made of it, the cells are within their bounds and come back from our own RLE.
            Ok(pattern) if pattern.cells.listed() < 10_000 => {
                let (bounds, found, mut rle) = (pattern.cells.bounds(), pattern.cells.sorted(), Vec::new());
                prop_assert_eq!(found.iter().map(|(x, y)| Rect::new(*x, *y, 1, 1)).reduce(|all, lot| all.union(&lot)), bounds);
                let header = RleHeader { bounds, rule: Rule::LIFE, grid: None, generation: pattern.generation, comments: None };
                write_rle(&mut rle, &header, live(&found)).unwrap();
                prop_assert_eq!(cells(rle), found);
            }
            Ok(pattern) => prop_assert!(pattern.cells.listed() <= MAX_CELLS),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
