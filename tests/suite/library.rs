//! The library, as another program sees it.

use std::io;

use lifecity::{Bounds, ErrorKind, Pattern, Settings, Simulation};

use crate::place::Place;

fn with(name: &str, value: &str) -> Settings {
    Settings::new().with("seed", 1).unwrap().with(name, value).unwrap()
}

#[test]
fn cells_can_be_set_cleared_and_asked_for_and_the_city_saved() {
    let pattern = Pattern::from_cells([(-70, 5), (-69, 5), (9, 9)]).unwrap();
    let mut city = Simulation::from_pattern(&pattern, &with("rule", "highlife")).unwrap();
    assert_eq!(city.buildings().count(), 3);
    city.set_alive(-68, 5, true).unwrap();
    city.set_alive(9, 9, false).unwrap();
    assert_eq!(city.buildings().map(|building| building.x).collect::<Vec<_>>(), [-70, -69, -68]);
    city.step(7).unwrap();
    city.set_alive(-69, 5, true).unwrap();
    assert!(city.is_alive(-69, 4) && !city.is_alive(-70, 5) && !city.is_alive(i64::MIN, i64::MAX));
    assert_eq!((city.bounds(), city.rule()), (Some(Bounds { x: -69, y: 4, width: 1, height: 3 }), "B36/S23".into()));

    let (place, mut saved) = (Place::new(), Vec::new());
    city.write_city(&mut saved).unwrap();
    place.write("blinker.city", saved);
    assert!(place.csv("blinker.city -g 2").contains("\n-69,5,9,") && place.json("blinker.city")["rule"] == "B36/S23");
}

struct Broken;

impl io::Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::ConnectionReset.into())
    }
}

#[test]
fn errors_tell_their_kinds_apart() {
    let gun = || Simulation::from_pattern(&Pattern::builtin("gosper-gun").unwrap(), &Settings::new()).unwrap();
    for (error, kind) in [
        (Settings::new().with("size", "big").err(), ErrorKind::Setting),
        (Simulation::new(&with("engine", "hash")).err(), ErrorKind::Setting),
        (Pattern::read(&b"x = 3, y = 3\nbo$?"[..]).err(), ErrorKind::Input),
        (Pattern::read(&b"x = 1, y = 1, rule = W30\no!"[..]).err(), ErrorKind::Input),
        (Pattern::read(&b"LIFECITY\x01\0\0\0junk"[..]).err(), ErrorKind::Input),
        (Pattern::from_cells([(i64::MAX, 0)]).err(), ErrorKind::Input),
        (Pattern::read(Broken).err(), ErrorKind::Io),
        (Simulation::new(&with("size", "9")).unwrap().set_alive(5, 0, true).err(), ErrorKind::Place),
        (gun().set_alive(i64::MIN, 0, true).err(), ErrorKind::Place),
        (gun().step(1 << 40).err(), ErrorKind::Limit),
    ] {
        assert_eq!(error.as_ref().map(lifecity::Error::kind), Some(kind), "{error:?}");
    }
}

#[test]
fn patterns_and_cities_are_printed_in_short() {
    let glider = Pattern::builtin("glider").unwrap();
    assert_eq!(format!("{glider:?}"), r#"Pattern { name: "glider", kind: "cells", .. }"#);
    assert_eq!(
        format!("{:?}", Simulation::from_pattern(&glider, &with("skip", "4")).unwrap()),
        r#"Simulation { seed: 1, rule: "B3/S23", generation: 4, population: 5, .. }"#
    );
}
