//! Pattern files as people save them, against the answers in `tests/patterns/expected.tsv`.

use crate::place::{Place, failure, fixture};

fn after<'a>(note: &'a str, words: &str) -> Option<&'a str> {
    note.split_once(words)?.1.split([';', ' ']).next()
}

#[test]
fn every_sample_is_read_or_refused_as_expected() {
    let table = std::fs::read_to_string(fixture("patterns/expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), 57);
    for row in table.lines().skip(1) {
        let [name, verdict, rule, population, _, _, later, sha1, _, note] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };
        let place = Place::new();
        place.write(name, std::fs::read(fixture(&format!("patterns/{name}"))).unwrap());
        if verdict == "refuse" {
            assert!(failure(&mut place.lifecity(&format!("sim {name} -o cells.csv")), 1).contains(name));
            assert_eq!(place.files(), [name]);
            continue;
        }
        let start = place.json(name);
        let (width, height) = (&start["size"][0], &start["size"][1]);
        let grid = match start["border"].as_str().unwrap() {
            "infinite" => String::new(),
            "wrap" | "tube-ns" => format!(":T{width},{height}"),
            "klein-ns" => format!(":K{width}*,{height}"),
            _ => format!(":P{width},{height}"),
        };
        assert_eq!(start["rule"].as_str().unwrap().to_owned() + &grid, rule, "{name}");
        assert_eq!(
            [start["population"].to_string(), place.json(&format!("{name} -g 100"))["population"].to_string()],
            [population, later],
            "{name}"
        );
        assert_eq!(start["generation"].to_string(), after(note, "starts at generation ").unwrap_or("0"), "{name}");

        let (left, top) = (start["bounds"]["x"].as_i64().unwrap_or(0), start["bounds"]["y"].as_i64().unwrap_or(0));
        assert!(after(note, "box starts at ").is_none_or(|corner| corner == format!("{left},{top}")), "{name}");
        let cells: String = place.cells(name).iter().map(|(x, y)| format!("{},{}\n", x - left, y - top)).collect();
        assert_eq!(sha1_smol::Sha1::from(cells).digest().to_string(), sha1, "{name}");
    }
}

#[test]
fn standard_input_is_a_pattern() {
    let place = Place::new();
    let mut command = assert_cmd::Command::from_std(place.lifecity("sim - -g 4 -o out.rle"));
    command.write_stdin("bo$2bo$3o!").assert().success();
    assert_eq!(place.text("out.rle"), "#CXRLE Pos=1,1 Gen=4\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
}

#[test]
fn a_size_keeps_a_stated_position_that_fits_and_otherwise_centres() {
    let place = Place::new();
    place.write("placed.rle", "#CXRLE Pos=10,-12\nx = 3, y = 1\n3o!");
    let corner = |arguments| place.cells(arguments)[0];
    assert_eq!(
        [corner("placed.rle --size 30"), corner("placed.rle --size 20"), corner("acorn --size 30"), corner("acorn")],
        [(10, -12), (-1, 0), (-2, -1), (1, 0)]
    );
    assert_eq!(place.json("acorn --size 30")["border"], "dead");
    assert!(failure(&mut place.lifecity("sim gosper-gun --size 20"), 1).contains("--size 36x9"));
}

#[test]
fn terrain_says_how_many_cells_it_removed() {
    let place = Place::new();
    place.write_coast("coast.png");
    place.write("row.rle", "x = 40, y = 1\n40o!");
    let arguments = "row.rle --size 40 --terrain coast.png";
    let removed = 40 - place.cells(arguments).len();
    assert!(
        removed == 10 && place.warnings(&format!("sim {arguments}")).contains("removed 10 of its 40 cells"),
        "{removed}"
    );
}

#[test]
fn untidy_files_are_read_as_they_were_meant() {
    let table = std::fs::read_to_string(fixture("patterns/untidy/expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), 13);
    for row in table.lines().skip(1) {
        let [name, flags, rule, population, _, has, lacks] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let (place, arguments) = (Place::new(), format!("{name} {flags}"));
        place.write(name, std::fs::read(fixture(&format!("patterns/untidy/{name}"))).unwrap());
        let said = if rule == "-" {
            failure(&mut place.lifecity(&format!("sim {arguments}")), 1).replace(name, "")
        } else {
            let report = place.json(&arguments);
            assert_eq!(
                (report["rule"].as_str().unwrap(), report["population"].to_string()),
                (rule, population.into()),
                "{name}"
            );
            place.warnings(&format!("sim {arguments}"))
        };
        assert!((has == "-" || said.contains(has)) && (lacks == "-" || !said.contains(lacks)), "{name}: {said}");
    }
}

#[test]
fn flags_overrule_a_rule_or_a_grid_that_is_not_supported() {
    let place = Place::new();
    place.write("odd.rle", "x = 3, y = 1, rule = W30:K9*,9*\n3o!");
    for (flags, way_out) in [("", "--rule"), ("--border wrap", "--rule"), ("--rule life", "--border")] {
        assert!(failure(&mut place.lifecity(&format!("sim odd.rle {flags}")), 1).contains(way_out));
    }
    assert_eq!(
        place.cells("odd.rle --rule life --border infinite -g 1 --save-scene odd.toml"),
        [(1, -1), (1, 0), (1, 1)]
    );
    assert_eq!(place.cells("--scene odd.toml"), [(1, -1), (1, 0), (1, 1)]);
}

#[test]
fn an_apgcode_is_a_pattern_and_rle_can_go_to_standard_output() {
    let place = Place::new();
    assert_eq!(
        place.run("sim xp2_7 -g 1 -o - --json --save-scene a.toml"),
        "#CXRLE Pos=-1,1 Gen=1\nx = 3, y = 1, rule = B3/S23\n3o!\n"
    );
    assert!(
        place.files() == ["a.toml"] && place.warnings("sim --scene a.toml -o - --json").contains("\"population\":3")
    );
    assert!(failure(&mut place.lifecity("sim xs6_69"), 1).contains("should have 6 cells"));
}
