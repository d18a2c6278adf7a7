//! The map needs no adapter, so these run everywhere.

use std::collections::BTreeSet;

use crate::{
    city::{Forecast, Snapshot},
    failure::Cancel,
    prepare::Frame,
    render::{BORN, DYING, Image, map::painter::Map},
    sim::tests::{settings, simulate},
    view::{Camera, opening_camera},
};

fn map_of(city: &Snapshot, options: &str) -> (Image, Camera) {
    let settings = settings(&format!("map=true resolution=301x200 {options}"));
    let camera = opening_camera(city, settings.view, false, settings.picture());
    (Map::default().image(&Frame::still(city.clone(), camera, &settings), settings.picture_size()), camera)
}

fn colour(image: &Image, (x, y): (i64, i64)) -> [u8; 3] {
    image.rgb.as_chunks().0[(y * i64::from(image.width) + x) as usize]
}

/// Where a camera at pitch 90 has the middle of a lot, if that is in the picture.
fn pixel_of((image, camera): &(Image, Camera), (x, y): (i64, i64)) -> Option<(i64, i64)> {
    let size = glam::dvec2(image.width.into(), image.height.into());
    let point = camera.flattened().project(glam::dvec3(x as f64 + 0.5, 0.0, y as f64 + 0.5), size.x / size.y)?;
    let pixel = ((point * glam::dvec2(0.5, -0.5) + 0.5) * size).floor();
    (point.abs().max_element() < 1.0).then_some((pixel.x as i64, pixel.y as i64))
}

#[test]
fn every_cell_is_bright_and_nothing_else_is_at_any_zoom() {
    let city = simulate("size=150x90 seed=3 skip=200 terrain=hills").snapshot();
    for distance in [9.1, 33.3, 101.0, 777.0, 5001.0] {
        let map = map_of(&city, &format!("view=70,20,{distance},7.3,-4.6 show=grid-lines"));
        let is_bright = |pixel: &(i64, i64)| colour(&map.0, *pixel)[0] > 128;
        let cells: BTreeSet<_> =
            city.buildings().filter_map(|building| pixel_of(&map, (building.x, building.y))).collect();
        let lots = (-45..45).flat_map(|y| (-75..75).map(move |x| (x, y))).filter_map(|lot| pixel_of(&map, lot));
        assert_eq!(lots.filter(is_bright).collect::<BTreeSet<_>>(), cells, "at {distance}");
        assert!(distance < 30.0 || !cells.is_empty());
        assert!(map.0.rgb.as_chunks::<3>().0.iter().collect::<BTreeSet<_>>().len() <= 4, "nothing is blurred");
    }
}

#[test]
fn the_forecast_is_what_the_next_step_brings() {
    for options in ["border=wrap", "border=alive rule=tlife", "terrain=hills sprawl=9", "border=infinite rule=B2/S34H"]
    {
        let mut city = simulate(&format!("size=70x66 seed=2 skip=6 {options}"));
        let (now, rule) = (city.snapshot(), city.world.rule());
        let forecast = Forecast::new(&now, rule, now.plan.grid.bounds().unwrap_or(now.plan.grid.area().grown(9)));
        let foretold: Vec<_> =
            forecast.prospects().filter(|(.., prospect)| prospect.lives).map(|(x, y, _)| (x, y)).collect();
        city.run(1, &Cancel::default(), |_| {}).unwrap();
        assert_eq!(foretold, city.snapshot().buildings().map(|building| (building.x, building.y)).collect::<Vec<_>>());
    }
}

#[test]
fn the_forecast_marks_deaths_and_births_and_counts_neighbours_when_close() {
    let city = simulate("blinker").snapshot();
    let map = map_of(&city, "view=0,90,5,1,0 show=forecast");
    let near = |lot, east: i64| pixel_of(&map, lot).map(|(x, y)| colour(&map.0, (x + east, y))).unwrap();
    // A lot is 48 pixels, and a ring's radius 18.
    assert_eq!([near((0, 0), 18), near((2, 0), 18), near((1, 1), 17), near((1, -1), 17)], [DYING, DYING, BORN, BORN]);
    assert!(near((1, 0), 18)[2] > 200 && near((1, 1), 12)[2] < 80);
    let digit = |lot| {
        let (x, y) = pixel_of(&map, lot).unwrap();
        (-9..9)
            .flat_map(|down| (-9..9).map(move |across| (x + across, y + down)))
            .filter(|pixel| colour(&map.0, *pixel) != near(lot, 12))
            .count()
    };
    assert!(digit((3, 0)) > 20 && digit((0, 1)) > digit((3, 0)), "a 2 takes more ink than a 1");
}
