//! The census, newcomers, labels and following, as users meet them.

use lifecity::{Settings, Simulation};

use crate::place::{Place, failure};

#[test]
fn the_census_adds_up_and_is_the_same_through_the_library() {
    let place = Place::new();
    let population = place.json("--seed 7 -g 900 --census objects.csv")["population"].as_u64().unwrap();
    let table = place.text("objects.csv");
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split(',').collect()).collect();
    assert!(
        table.starts_with("apgcode,name,count,cells\nxp2_7,blinker,") && rows.last().unwrap()[..3] == ["other", "", ""]
    );
    assert_eq!(rows.iter().map(|row| row[3].parse::<u64>().unwrap()).sum::<u64>(), population);

    let (mut city, mut written) = (Simulation::new(&Settings::new().with("seed", 7).unwrap()).unwrap(), Vec::new());
    city.step(900).unwrap();
    let census = city.census();
    census.write_csv(&mut written).unwrap();
    assert_eq!((written, census.objects[1].name), (table.clone().into_bytes(), Some("block")));

    place.run("sim xq4_153 -g 3 --census objects.csv");
    assert_eq!(place.text("objects.csv"), "apgcode,name,count,cells\nxq4_153,glider,1,5\n");
}

#[test]
fn bad_options_name_the_way_out_and_lose_nothing() {
    let place = Place::new();
    place.write("block.rle", "2o$2o!");
    for (arguments, words) in [
        ("sim block.rle --census block.rle", "--census would replace the pattern"),
        ("sim --census a.csv -o a.csv", "both write a.csv"),
        ("sim --census a.csv --stats a.csv", "both write a.csv"),
        ("sim --census -", "name a file"),
        ("sim glider --newcomers 50", "give --size"),
        ("sim --newcomers -3", "--newcomers"),
        ("record --follow 3 -o a.png", "use X,Y"),
    ] {
        let message = failure(&mut place.lifecity(arguments), 2);
        assert!(message.contains(words), "{arguments}: {message}");
    }
    assert!(place.text("block.rle") == "2o$2o!" && !place.path("a.csv").exists());
}

#[test]
fn saved_cities_and_scenes_keep_their_newcomers() {
    let (place, city) = (Place::new(), "--seed 3 --size 80 --seed-fraction 0.1 --newcomers 50");
    let straight = place.csv(&format!("{city} -g 1000"));
    assert!(straight != place.csv("--seed 3 --size 80 --seed-fraction 0.1 -g 1000"));
    for generation in [449, 450, 451] {
        place.run(&format!("sim {city} -g {generation} -o saved.city --save-scene saved.toml"));
        assert!(place.csv(&format!("saved.city -g {}", 1000 - generation)) == straight);
    }
    assert!(place.csv("--scene saved.toml -g 1000") == straight);
    assert!(place.run(&format!("sim {city} --find-period")).contains("newcomers keep arriving"));

    let population = place.json(&format!("{city} -g 1000 --stats stats.csv"))["population"].as_i64().unwrap();
    let rows: Vec<Vec<i64>> = place
        .text("stats.csv")
        .lines()
        .skip(1)
        .map(|row| row.split(',').map(|n| n.parse().unwrap()).collect())
        .collect();
    assert!(
        rows.windows(2).all(|pair| pair[1][1] == pair[0][1] + pair[1][2] - pair[1][3]) && rows[1000][1] == population
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_recipe_keeps_newcomers_labels_and_what_is_followed() {
    let place = Place::new();
    let city = "--seed 3 --size 60 --density 0 --newcomers 50 -g 120 --resolution 240x135 --quality low --follow 0,0";
    place.run(&format!("record {city} --show labels -o first.png"));
    place.run("record --scene first.png -o again.png");
    place.run(&format!("record {city} -o bare.png"));
    let [first, again, bare] = ["first.png", "again.png", "bare.png"].map(|name| place.pixels(name));
    assert!(first == again && first != bare);
    assert!(place.csv("--scene first.png -g 500") == place.csv("--seed 3 --size 60 --density 0 --newcomers 50 -g 620"));
}
