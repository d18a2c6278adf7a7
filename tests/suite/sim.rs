//! What `sim`, `list` and `--help` print and write.

use serde_json::json;

use crate::place::Place;

#[test]
fn json_has_exactly_the_promised_fields() {
    let place = Place::new();
    let mut report = place.json("glider --size 9x8 --border wrap --rule 23/3 --seed 18446744073709551615");
    assert!(report["seconds"].take().is_f64());
    let expected = json!({
        "generation": 0, "population": 5, "rule": "B3/S23", "border": "wrap", "size": [9, 8], "seed": u64::MAX,
        "bounds": {"x": -1, "y": -1, "width": 3, "height": 3},
        "zones": {"residential": 5, "commercial": 0, "industrial": 0}, "seconds": null,
    });
    assert_eq!(report, expected);
    let gone = place.json("diehard --skip 100 -g 30");
    assert!(
        gone["size"].is_null()
            && gone["bounds"].is_null()
            && gone["generation"] == 130
            && gone["seed"].as_u64().unwrap() < 1 << 32
    );
}

#[test]
fn csv_lists_each_building() {
    let place = Place::new();
    place.write("blinker.rle", "3o!");
    let csv = place
        .csv("blinker.rle -g 1001 --growth linear --zoning classic --seed 1")
        .replace("commercial", "?")
        .replace("industrial", "?");
    assert_eq!(
        csv,
        "x,y,age,zone,height,width,sprawl\n1,-1,0,residential,0.4,0.4,0\n1,0,1001,?,400.8,50.45,0\n1,1,0,residential,0.4,0.4,0\n"
    );
}

#[test]
fn the_same_seed_gives_the_same_csv_and_a_drawn_seed_is_reported() {
    let place = Place::new();
    let seed = place.json("-g 20 -o first.csv")["seed"].as_u64().unwrap();
    assert!(place.csv(&format!("--seed {seed} -g 20")) == place.text("first.csv"));
    assert!(place.csv(&format!("--seed {} -g 20", seed + 1)) != place.text("first.csv"));
}

#[test]
fn seed_fraction_says_where_and_density_how_thickly() {
    let report = Place::new().json("--size 400 --seed-fraction 0.25 --density 0.2 --seed 1");
    assert_eq!(report["bounds"], json!({"x": -100, "y": -100, "width": 200, "height": 200}));
    assert!((7700..8300).contains(&report["population"].as_u64().unwrap()));
}

#[test]
fn stats_have_a_row_for_each_generation() {
    let place = Place::new();
    place.run("sim r-pentomino --skip 1 -g 20 --stats stats.csv");
    let generations: Vec<_> = (1..=21).map(|generation| place.cells(&format!("r-pentomino -g {generation}"))).collect();
    let only_in = |these: &[_], those: &[_]| these.iter().filter(|cell| !those.contains(*cell)).count();
    let row = |(pair, generation): (&[Vec<(i64, i64)>], u32)| {
        format!("{generation},{},{},{}\n", pair[1].len(), only_in(&pair[1], &pair[0]), only_in(&pair[0], &pair[1]))
    };
    let rows: String = generations.windows(2).zip(2..).map(row).collect();
    assert_eq!(place.text("stats.csv"), format!("generation,population,births,deaths\n1,6,0,0\n{rows}"));
}

#[test]
fn list_help_and_completions_name_what_there_is() {
    let place = Place::new();
    for (arguments, words) in [
        ("list", ["acorn", "Corderman", "metropolis", "highlife", "colour-blind"]),
        ("--help", ["Examples:", "WHERE to sow", "HOW THICKLY", "--screensaver", "[default: 300]"]),
        ("completions bash", ["record", "--seed-fraction", "--frames", "--stats", "--paused"]),
    ] {
        let text = place.run(arguments);
        assert!(words.iter().all(|word| text.contains(word)), "{text}");
    }
}

#[test]
fn the_manual_names_every_flag() {
    let (place, manual) = (Place::new(), include_str!("../../docs/usage.md"));
    let help = ["--help", "record --help", "sim --help"].map(|arguments| place.run(arguments)).concat();
    let [flags, named] = [&help, manual].map(|text| {
        let words = text.split(|c: char| !c.is_ascii_lowercase() && c != '-');
        words.filter(|word| word.starts_with("--") && word.len() > 2).collect::<std::collections::BTreeSet<_>>()
    });
    assert!(flags.contains("--seed") && flags.is_subset(&named), "{:?}", flags.difference(&named));
}
