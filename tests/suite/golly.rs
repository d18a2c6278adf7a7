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

/// The runs of an RLE file, which give the states of its cells but not their place.
fn runs(place: &Place, name: &str) -> String {
    place.text(name).lines().filter(|line| !line.starts_with(['#', 'x'])).collect()
}

/// Golly's runs after so many generations.
fn in_golly(place: &Place, start: &str, has_ruins: bool, generation: u64) -> String {
    let algorithm = if has_ruins {
        "Generations"
    } else if start.ends_with(".mc") {
        "HashLife"
    } else {
        "QuickLife"
    };
    output(&mut place.tool("bgolly", &format!("-a {algorithm} -q -q -m {generation} -o golly.rle {start}")));
    runs(place, "golly.rle")
}

#[test]
#[ignore = "needs bgolly"]
fn ruins_b0_and_every_grid_match_golly_from_the_files_that_we_write() {
    const GRIDS: [&str; 15] = [
        "",
        ":T70,66",
        ":P70,66",
        ":K70*,66",
        ":K70,66*",
        ":K70*+1,66",
        ":K70,66*+1",
        ":K69*,65",
        ":C70,66",
        ":S67",
        ":T70+9,66",
        ":T70,66-31",
        ":T0,66",
        ":T70,0",
        ":P0,66",
    ];
    let (place, mut rng) = (Place::new(), Xoshiro256PlusPlus::seed_from_u64(5));
    for (case, grid) in (0..45).zip(GRIDS.iter().cycle()) {
        let (family, has_ruins) = (case / 15, case / 15 == 1);
        let rule = match (family, random_rule(case % if family == 2 { 4 } else { 7 }, &mut rng)) {
            (0, rule) => rule,
            (1, rule) => format!("{rule}/{}", [3, 4, 9, 30, 256][case % 5]),
            (_, rule) if case % 2 == 0 || rule.ends_with(['V', 'H']) => rule.replacen('B', "B0", 1),
            (_, rule) => rule.replacen('B', "B0", 1) + "8",
        };
        let city = format!(
            "--seed {case} --rule {rule}{grid}{}",
            if grid.is_empty() { " --border infinite --size 50" } else { "" }
        );
        place.run(&format!("sim {city} -g 3 -o start.rle -o start.mc"));
        place.run(&format!("sim {city} -g 34 -o ours.rle"));
        place.run("sim start.mc -g 31 -o again.rle");
        let ours = runs(&place, "ours.rle");
        assert!(in_golly(&place, "start.rle", has_ruins, 34) == ours && runs(&place, "again.rle") == ours, "{city}");
        // HashLife has no rules that alternate, and misreads a MAP from a macrocell file, even from one of its own.
        match family {
            0 if rule.starts_with("MAP") => {
                assert!(in_golly(&place, "start.mc", false, 3) == runs(&place, "start.rle"))
            }
            0 | 1 => assert!(in_golly(&place, "start.mc", has_ruins, 34) == ours, "{city}"),
            _ => {}
        }
    }
}

#[test]
#[ignore = "needs Golly's patterns"]
fn the_patterns_of_gollys_with_ruins_b0_or_a_grid_give_its_cells_and_it_reads_ours() {
    let (place, root) = (Place::new(), std::path::Path::new("/usr/share/golly/Patterns"));
    let folders = ["Generations", "Life/Bounded-Grids"].map(|folder| std::fs::read_dir(root.join(folder)).unwrap());
    let others = ["Life-Like/ice-nine.rle", "Life-Like/p168-knightship.rle"].map(|name| root.join(name));
    let paths: Vec<_> = folders.into_iter().flatten().map(|entry| entry.unwrap().path()).chain(others).collect();
    assert!(paths.len() >= 28);
    for path in paths.iter().map(|path| path.to_str().unwrap()) {
        let report = place.json(&format!("{path} -g 64 -o ours.rle"));
        let (has_ruins, generation) = (report.get("ruins").is_some(), report["generation"].as_u64().unwrap());
        if std::fs::read_to_string(path).is_ok_and(|text| text.contains("rule = LifeHistory")) {
            output(
                &mut place.tool(
                    "bgolly",
                    &format!("-a RuleLoader -s /usr/share/golly/Rules/ -q -q -m 64 -o golly.rle {path}"),
                ),
            );
            assert!(shape(&place, "golly.rle") == shape(&place, "ours.rle"), "{path}");
        } else {
            assert!(in_golly(&place, path, has_ruins, generation) == runs(&place, "ours.rle"), "{path}");
        }
        place.run("sim ours.rle -g 9 -o later.rle");
        assert!(in_golly(&place, "ours.rle", has_ruins, generation + 9) == runs(&place, "later.rle"), "{path}");
    }
}
