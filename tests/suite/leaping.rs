//! Going far: `--engine`, skipped periods and `--find-period`.

use serde_json::json;

use crate::place::{Place, failure};

#[test]
fn every_engine_writes_the_same_city() {
    let place = Place::new();
    for city in ["gosper-gun -g 9001", "acorn --skip 6000 -g 6001", "--size 40 --border infinite -g 30001"] {
        let [auto, tiles, hash] =
            ["auto", "tiles", "hash"].map(|engine| place.csv(&format!("{city} --seed 3 --engine {engine}")));
        assert!(tiles.lines().count() > 20 && auto == tiles && hash == tiles, "{city}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_leap_leaves_the_roads_that_stepping_does() {
    let place = Place::new();
    let [tiles, hash] = ["tiles", "hash"].map(|engine| {
        let look = "--ground fields --view 0,60,150,0,0 --resolution 240x160 --quality low";
        place.run(&format!("record acorn --seed 1 -g 5400 {look} --engine {engine} -o {engine}.png"));
        place.pixels(&format!("{engine}.png"))
    });
    assert!(tiles == hash);
}

#[test]
fn a_city_saved_after_a_leap_resumes_as_one_that_was_stepped() {
    let place = Place::new();
    place.run("sim r-pentomino --seed 5 -g 20001 --engine hash -o leapt.city");
    let stepped = place.csv("r-pentomino --seed 5 -g 27000 --engine tiles");
    for engine in ["tiles", "hash"] {
        assert!(place.csv(&format!("leapt.city -g 6999 --engine {engine}")) == stepped);
    }
}

#[test]
fn ages_and_places_are_exact_after_billions_of_generations() {
    let place = Place::new();
    let far = |&(x, y): &(i64, i64)| (x + 1_000_000_000, y + 1_000_000_000);
    assert_eq!(place.cells("glider -g 4e9"), place.cells("glider").iter().map(far).collect::<Vec<_>>());

    // A pentadecathlon keeps its tile awake, so only skipping its periods gets there.
    place.write("both.rle", "2bo4bo10b2o$2ob4ob2o8b2o$2bo4bo!");
    let csv = place.csv("both.rle --size 40 -g 1e12");
    assert_eq!(csv.lines().filter(|row| row.split(',').nth(2) == Some("1000000000000")).count(), 4);
    assert_eq!(place.cells("both.rle --size 40 -g 1e12"), place.cells("both.rle --size 40 -g 10"));
}

#[test]
fn a_leap_that_cannot_be_made_is_refused_with_the_reason() {
    let place = Place::new();
    for (arguments, code, words) in [
        ("--engine hash", 2, "--border infinite"),
        ("--engine hash --border infinite --terrain hills", 2, "--terrain flat"),
        ("--engine hash --border infinite --sprawl 2", 2, "--sprawl 0"),
        ("gosper-gun -g 3e10", 1, "has 5,000,000,036 cells"),
        ("glider -g 1e12", 1, "has 5 cells, and some reach the edge of the plane"),
    ] {
        let message = failure(&mut place.lifecity(&format!("sim {arguments} -o cells.csv")), code);
        assert!(message.contains(words) && place.files().is_empty(), "{message}");
    }
}

#[test]
fn find_period_tells_what_repeats_and_changes_no_output() {
    let place = Place::new();
    place.write("block.rle", "2o$2o!");
    for (city, period, displacement) in [
        ("block.rle", json!(1), json!([0, 0])),
        ("pulsar -g 7", json!(3), json!([0, 0])),
        ("glider", json!(4), json!([1, 1])),
        ("r-pentomino -g 5", json!(null), json!(null)),
    ] {
        let report = place.json(&format!("{city} --seed 1 --find-period -o found.csv"));
        assert_eq!([report.get("period"), report.get("displacement")], [Some(&period), Some(&displacement)]);
        assert!(place.text("found.csv") == place.csv(&format!("{city} --seed 1")));
    }
    assert_eq!(
        ["glider", "diehard"].map(|name| place.json(&format!("{name} --find-period"))["repeats_by"].clone()),
        [0, 256]
    );
    assert!(
        place.run("sim glider --find-period").ends_with("a spaceship of period 4, which moves 1 east and 1 south\n")
    );
}

/// It would take hours if a leap were given what stepping all the way would cost.
#[test]
fn a_city_that_outgrows_its_memory_is_refused_by_the_usual_engine_too() {
    let arguments = "sim --rule B2/S --size 30 --seed 1 --border infinite -g 1e9 --max-memory 4M";
    assert!(crate::place::failure(&mut Place::new().lifecity(arguments), 1).contains("--max-memory 4M"));
}
