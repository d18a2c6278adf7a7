//! The engine and the writers, against Golly's.

use base64::Engine;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::place::{Place, output};

/// Golly's RLE has no position; on a bounded grid, the shape still depends on where the cells began.
fn shape(place: &Place, arguments: &str) -> Vec<(i64, i64)> {
    let cells = place.cells(arguments);
    let left = cells.iter().map(|cell| cell.0).min().unwrap();
    cells.iter().map(|(x, y)| (x - left, y - cells[0].1)).collect()
}

#[test]
#[ignore = "needs bgolly"]
fn golly_continues_an_exported_city_to_the_same_cells() {
    let place = Place::new();
    for city in [
        "--border infinite",
        "--border wrap",
        "--border dead",
        "--border wrap --rule highlife",
        "--border infinite --rule day-and-night",
    ] {
        let city = format!("--size 131x70 --seed-fraction 0.6 --seed 5 {city}");
        place.run(&format!("sim {city} -g 3 -o start.rle -o start.mc"));
        for start in ["start.rle", "-a HashLife start.mc"] {
            output(&mut place.tool("bgolly", &format!("-m 400 -i 397 -o golly.rle {start}")));
            assert!(shape(&place, "golly.rle") == shape(&place, &format!("{city} -g 400")), "{city} from {start}");
        }
    }
}

fn random_rule(kind: usize, rng: &mut Xoshiro256PlusPlus) -> String {
    const LETTERS: [&str; 7] = ["ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"];
    let mut set = |most: usize, has_letters: bool| -> String {
        let term = |count: usize| match has_letters {
            true => {
                let (first, rest) = LETTERS[count - 1].split_at(1);
                let letters: String = rest.chars().filter(|_| rng.random()).collect();
                format!("{count}{}{letters}{first}", if rng.random() { "-" } else { "" })
            }
            false if count == 2 || rng.random() => count.to_string(),
            false => String::new(),
        };
        (1..=most).map(term).collect()
    };
    match kind {
        0 | 1 => format!("B{}/S{}", set(7, true), set(7, true)),
        2 => format!("B{}/S{}V", set(4, false), set(4, false)),
        3 => format!("B{}/S{}H", set(6, false), set(6, false)),
        _ => {
            let mut table: Vec<_> = (0..[4, 16, 64][kind - 4]).map(|_| rng.random::<u8>()).collect();
            table[0] &= 127;
            format!("MAP{}", base64::engine::general_purpose::STANDARD_NO_PAD.encode(table))
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn table_rules_match_golly_as_they_are_typed_and_as_we_spell_them() {
    let (place, mut rng) = (Place::new(), Xoshiro256PlusPlus::seed_from_u64(4));
    for case in 0..21 {
        let (rule, (border, grid)) =
            (random_rule(case % 7, &mut rng), [("infinite", ""), ("wrap", ":T70,67"), ("dead", ":P70,67")][case % 3]);
        let city = format!("--size 70x67 --seed {case} --border {border} --rule {rule}");
        place.run(&format!("sim {city} -o spelt.rle"));
        let spelt = place.text("spelt.rle");
        let ours = spelt.split_once("rule = ").unwrap().1.lines().next().unwrap();
        place.write("typed.rle", spelt.replace(ours, &format!("{rule}{grid}")));
        let expected = shape(&place, &format!("{city} -g 30"));
        for start in ["spelt.rle", "typed.rle"] {
            output(&mut place.tool("bgolly", &format!("-m 30 -i 30 -o golly.rle {start}")));
            assert!(shape(&place, "golly.rle") == expected, "{city} from {start}");
        }
    }
}
