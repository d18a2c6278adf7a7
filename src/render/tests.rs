//! What pictures show.

mod backgrounds;
mod device;
mod map;
mod moods;
mod shaders;
mod window;

use std::sync::{LazyLock, Mutex};

use super::*;
use crate::{
    city::{Building, Snapshot, Transition, Zone},
    doctor::TestPicture,
    failure::Cancel,
    life::Lot,
    prepare::Frame,
    settings::Settings,
    sim::tests::{settings, simulate},
    view::opening_camera,
};

const SIZE: (u32, u32) = (320, 180);

/// One renderer for all, which also shows that no frame leaves a trace in the next.
static OFFSCREEN: LazyLock<Mutex<Offscreen>> = LazyLock::new(|| Mutex::new(Offscreen::new(&Gpu::for_tests())));

fn frame(city: &Snapshot, options: &str) -> Frame {
    let settings: Settings = settings(options);
    Frame::still(city.clone(), opening_camera(city, settings.view, false, settings.picture()), &settings)
}

fn draw_in_tiles(frame: Frame, size: (u32, u32), tile_side: u32) -> TestPicture {
    let mut offscreen = OFFSCREEN.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    offscreen.tile_side = tile_side;
    TestPicture { image: pollster::block_on(offscreen.draw(&frame, size, &Cancel::default())).unwrap(), frame }
}

fn draw(frame: Frame) -> TestPicture {
    draw_in_tiles(frame, SIZE, 2048)
}

fn picture(city: &Snapshot, options: &str) -> TestPicture {
    draw(frame(city, options))
}

fn brightness(colour: [f64; 3]) -> f64 {
    colour.iter().sum::<f64>() / 3.0
}

impl TestPicture {
    fn mean(&self) -> [f64; 3] {
        let pixels = self.image.rgb.as_chunks::<3>().0;
        std::array::from_fn(|channel| {
            pixels.iter().map(|pixel| f64::from(pixel[channel])).sum::<f64>() / pixels.len() as f64
        })
    }

    fn shows_at(&self, other: &Self, x: f64, height: f64, y: f64) -> bool {
        self.at(x, height, y).iter().zip(other.at(x, height, y)).any(|(a, b)| (a - b).abs() > 20.0)
    }
}

/// Buildings of these ages at these lots, at generation 2,000.
fn built(options: &str, lots: &[(i64, i64, u64)]) -> Snapshot {
    let mut city = simulate(&format!("density=0 seed=1 {options}"));
    // Nothing can be older than its tile.
    city.world.set_lots(lots.iter().map(|(x, y, _)| (*x, *y, Lot::default())));
    city.world.advance_to(2000).unwrap();
    city.world.set_lots(lots.iter().map(|(x, y, age)| (*x, *y, Lot::born(2000 - age))));
    city.snapshot()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_towers_shadow_falls_away_from_the_sun() {
    let city = built("growth=linear", &[(0, 0, 20)]);
    for (time, away) in [("08:00", (-5.0, -0.7)), ("16:00", (5.0, -0.7)), ("12:00", (0.0, -4.0))] {
        let [shown, hidden] = ["ground-history", "ground-history,shadows"]
            .map(|hide| picture(&city, &format!("view=0,90,40 time={time} hide={hide}")));
        let kept = |(x, y): (f64, f64)| brightness(shown.at(x, 0.0, y)) / brightness(hidden.at(x, 0.0, y));
        assert!(kept(away) < 0.75 && kept((-away.0, -away.1)) > 0.99, "{time}: {}", kept(away));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn night_is_darker_than_noon_and_has_lit_windows() {
    let city = simulate("size=60 seed=2 sprawl=30 skip=80").snapshot();
    let [noon, night, blank] = ["time=12:00", "time=23:00", "time=23:00 hide=facades"]
        .map(|options| picture(&city, &format!("view=30,20,22 {options}")));
    let lit = |picture: &TestPicture| picture.image.rgb.chunks(3).filter(|pixel| pixel[1] > 190).count();
    assert!(brightness(night.mean()) < 0.7 * brightness(noon.mean()) && brightness(night.mean()) > 25.0);
    assert!(lit(&night) > 500 && lit(&night) > 10 * lit(&blank), "{} {}", lit(&night), lit(&blank));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_old_cell_is_taller_than_a_new_one_and_rises_smoothly() {
    const VIEW: &str = "view=0,10,7 time=12:00 hide=ground-history,facades,shadows";
    let (city, bare) = (built("growth=linear", &[(-1, 0, 0), (1, 0, 3)]), built("growth=linear", &[]));
    let (still, empty) = (picture(&city, VIEW), picture(&bare, VIEW));
    let reaches =
        |picture: &TestPicture, x: f64| [0.2, 0.6, 1.4, 1.8].map(|height| picture.shows_at(&empty, x, height, 0.0));
    assert_eq!((reaches(&still, -1.0), reaches(&still, 1.0)), ([true, false, false, false], [true, true, true, false]));

    let before = Snapshot { plan: city.plan.clone(), ..bare };
    let rising = |part| {
        draw(Frame {
            buildings: Transition { to: city.clone(), from: Some((before.clone(), part)) },
            ..frame(&city, VIEW)
        })
    };
    assert_eq!(reaches(&rising(0.5), 1.0), [true, true, false, false]);
    assert_eq!(rising(1.0).image, still.image);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn blinkers_hold_still_in_motion_and_are_exact_at_rest() {
    let mut city = simulate("density=0 seed=1");
    city.world.set_lots((-1..=1).map(|x| (x, 0, Lot::born(0))));
    let phases = [400, 401].map(|generation| city.world.advance_to(generation).map(|()| city.snapshot()).unwrap());
    let flicker = |steady_blinkers| {
        let [first, second] = phases
            .each_ref()
            .map(|city| draw(Frame { steady_blinkers, ..frame(city, "view=20,50,6 hide=ground-history") }));
        first.difference(&second.image.rgb)
    };
    assert!(flicker(true) < 0.5 * flicker(false), "{} {}", flicker(true), flicker(false));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_zone_has_its_colour() {
    let city = simulate("seed=3 skip=600").snapshot();
    let [home, office, works] = Zone::ALL.map(|zone| {
        let Building { x, y, .. } =
            city.buildings().find(|building| building.zone == zone && building.age > 50).unwrap();
        let height = city.building(x, y).unwrap().height;
        picture(&city, &format!("view=0,90,{},{x},{y} time=12:00 hide=facades,shadows", height + 12.0))
            .at(x as f64, height, y as f64)
    });
    assert!([home, office, works].iter().all(|[red, green, blue]| red > green && green > blue));
    assert!(office[1] > 2.0 * office[2] && home[1] < 1.5 * home[2], "yellow: {office:?} {home:?}");
    assert!(brightness(home) > 1.6 * brightness(works), "light and dark brown: {home:?} {works:?}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn on_fields_a_glider_leaves_a_road_and_is_drawn_as_steadily_far_out() {
    let city = simulate("glider seed=1 skip=200").snapshot();
    let seen = picture(&city, "ground=fields view=0,90,40,25,25 time=12:00");
    let is_green = |[red, green, blue]: [f64; 3]| green > red && green > 1.2 * blue;
    for along in [15.0, 25.0, 35.0] {
        assert!(!is_green(seen.at(along + 1.0, 0.0, along + 1.0)), "{:?}", seen.at(along + 1.0, 0.0, along + 1.0));
    }
    let field = picture(&simulate("glider seed=1").snapshot(), "ground=fields view=0,90,40,25,25 time=12:00");
    assert!(seen.shows_at(&field, 26.0, 0.0, 26.0) && !seen.shows_at(&field, 35.0, 0.0, 15.0));

    let [near, far] = [0, 1 << 29].map(|x| {
        picture(
            &built("border=infinite", &[(x, x, 3)]),
            &format!("view=30,30,5,{x}.3,{x}.1 hide=ground-history,facades palette=mono"),
        )
    });
    assert!(near.difference(&far.image.rgb) < 0.05);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn solids_give_way_to_their_imprint_by_degrees() {
    let city = simulate("size=900 seed=4 skip=150").snapshot();
    // The same view has solids at the largest size, and only their imprint at the smallest.
    let sizes = (0..13).map(|step| (1100.0 * 0.87f64.powi(step)) as u32).map(|rows| (rows / 2, rows));
    for options in ["", "ground=fields time=12:00", "time=23:00"] {
        let seen = |size| draw_in_tiles(frame(&city, &format!("view=30,50,400 {options}")), size, 2048).mean();
        let means: Vec<f64> = sizes.clone().map(seen).map(brightness).collect();
        assert!(means.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 10.0), "{options}: {means:?}");
    }
    let colour_shown = |look: &str| {
        [(1200, 900), (200, 150)].map(|size| {
            let frame = |colour| frame(&city, &format!("view=30,50,400 colours={colour} {look}"));
            let blue = |colour| draw_in_tiles(frame(colour), size, 2048).mean()[2];
            blue("#0000ff") - blue("#ff0000")
        })
    };
    let [solids, imprint] = colour_shown("hide=geography");
    assert!(solids > 5.0 && imprint > solids, "the buildings' colour shows no less: {solids} {imprint}");
    let [solids, roofs] = colour_shown("");
    assert!(solids > 5.0 && (0.7..1.4).contains(&(roofs / solids)), "painted roofs look alike: {solids} {roofs}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_wide_building_is_drawn_from_beyond_its_own_tile_and_from_afar() {
    let (giant, bare) = (built("growth=linear", &[(0, 0, 1000)]), built("", &[]));
    for (view, x, height) in [("0,90,430,-70,0", -24.0, 200.0), ("0,20,3000", 0.0, 380.0)] {
        let [with, without] =
            [&giant, &bare].map(|city| picture(city, &format!("view={view} hide=ground-history,facades,shadows")));
        assert!(with.shows_at(&without, x, height, 0.0), "{view}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_picture_in_tiles_matches_the_whole() {
    let cities = ["terrain=island sprawl=9 skip=90", "skip=400"]
        .map(|city| simulate(&format!("size=120 seed=5 {city}")).snapshot());
    let views = ["view=30,12,70", "view=30,12,70 time=22:00", "view=30,12,12 lens=28 time=18:20"];
    for (city, options) in cities.iter().flat_map(|city| views.map(|options| (city, options))) {
        let [whole, tiled] = [2048, 512].map(|side| draw_in_tiles(frame(city, options), (1101, 619), side));
        let far_off = whole.image.rgb.iter().zip(&tiled.image.rgb).filter(|(a, b)| a.abs_diff(**b) > 8).count();
        assert!(
            whole.difference(&tiled.image.rgb) < 0.1 && far_off < whole.image.rgb.len() / 1000,
            "{options}: {far_off}"
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn every_effect_obeys_its_switch_and_any_view_can_be_drawn() {
    let city = simulate("size=90 seed=6 skip=60").snapshot();
    let usual = picture(&city, "view=30,25,16");
    for options in [
        "hide=shadows",
        "hide=facades",
        "hide=ground-history",
        "hide=reflections",
        "hide=occlusion",
        "ground=fields",
        "lens=30",
        "show=grid-lines",
        "palette=age",
        "quality=low",
        "quality=high",
    ] {
        assert!(picture(&city, &format!("view=30,25,16 {options}")).difference(&usual.image.rgb) > 0.3, "{options}");
    }
    let old = simulate("seed=7 skip=600").snapshot();
    let harbour = |options: &str| {
        draw_in_tiles(frame(&old, &format!("view=50,14,22,50,-40 lens=28 {options}")), (640, 360), 2048)
    };
    let whole = harbour("");
    for effect in ["trees", "traffic", "focus"] {
        let changed = harbour(&format!("hide={effect}"))
            .image
            .rgb
            .iter()
            .zip(&whole.image.rgb)
            .filter(|(a, b)| a.abs_diff(**b) > 8)
            .count();
        assert!(changed > 300, "{effect}: {changed}");
    }
    for (view, size) in
        [("0,0,1", (1, 1)), ("0,90,1e10", (64, 1)), ("0,1,1e6,1e11,-1e11", (1, 64)), ("0,45,30", (9000, 2))]
    {
        assert!(brightness(draw_in_tiles(frame(&city, &format!("view={view}")), size, 2048).mean()) > 10.0, "{view}");
    }
    assert_eq!(picture(&city, "view=30,25,16").image, usual.image);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn from_above_roofs_stand_exactly_on_the_live_cells() {
    for (city, look) in [("skip=600", ""), ("skip=10", ""), ("skip=600", "ground=fields"), ("sprawl=200 skip=90", "")] {
        let city = simulate(&format!("seed=7 {city}")).snapshot();
        // Only buildings take the palette's colour. From so far up, even towers hardly lean.
        let [red, blue] = ["#ff0000", "#0000ff"].map(|colour| {
            let view =
                format!("view=0,90,460,50,-40 lens=5 time=12:00 hide=reflections,geography colours={colour} {look}");
            draw_in_tiles(frame(&city, &view), (640, 640), 2048)
        });
        let mut live = 0;
        for (x, y) in (32..69).flat_map(|x| (-58..-21).map(move |y| (x, y))) {
            let building = city.building(x, y);
            let at = |picture: &TestPicture| {
                picture.at(x as f64, building.map_or(0.0, |building| building.height), y as f64)
            };
            let is_painted = (at(&red)[0] - at(&blue)[0]) + (at(&blue)[2] - at(&red)[2]) > 25.0;
            assert_eq!(is_painted, building.is_some(), "{look}: at {x},{y}, {:?} {:?}", at(&red), at(&blue));
            live += usize::from(is_painted);
        }
        assert!(live > 50);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_tower_is_mirrored_in_the_water() {
    let city = built("growth=linear", &[(0, 0, 15)]);
    for time in ["12:00", "22:00"] {
        let [mirrored, matt] = ["", "hide=reflections"]
            .map(|hide| picture(&city, &format!("view=0,12,24 time={time} colours=#ffffff {hide}")));
        let gain = |x: f64, depth: f64| {
            let column = (0..8).map(|step| depth + f64::from(step) * 0.1);
            column.map(|depth| mirrored.at(x, -depth, 0.0)[0] - matt.at(x, -depth, 0.0)[0]).sum::<f64>() / 8.0
        };
        assert!(gain(0.0, 4.0) > 30.0, "{time}: {}", gain(0.0, 4.0));
        assert!(gain(3.0, 4.0).abs() < 2.0 && gain(0.0, 8.0).abs() < 2.0, "{time}: only the tower is");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn land_rises_and_sinks_by_degrees() {
    let island = built("", &[(0, 0, 900), (1, 0, 900), (0, 1, 900), (1, 1, 900)]);
    let open = Snapshot { plan: island.plan.clone(), ..built("", &[]) };
    for (from, to) in [(&open, &island), (&island, &open)] {
        let at = |land| draw(Frame { land, ..frame(&island, "view=30,35,16") });
        let (start, end) = (at(Transition::at_rest(from.clone())), at(Transition::at_rest(to.clone())));
        let steps: Vec<_> = (0..=24)
            .map(|step| at(Transition { to: to.clone(), from: Some((from.clone(), f64::from(step) / 24.0)) }))
            .collect();
        let whole = start.difference(&end.image.rgb);
        let largest = steps.windows(2).map(|pair| pair[0].difference(&pair[1].image.rgb)).fold(0.0, f64::max);
        assert!(whole > 5.0 && largest < 0.5 * whole, "{largest} of {whole} in one frame");
        assert!(steps[0].difference(&start.image.rgb) < 0.1 && steps[24].difference(&end.image.rgb) < 0.1);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_sparse_pattern_twenty_thousand_lots_wide_shows_when_fitted_on_any_ground() {
    let lots: Vec<_> = (-5..=5).flat_map(|step| [(step * 2000, step * 700, 0), (step * 2000, -3000, 700)]).collect();
    let city = built("border=infinite", &lots);
    for look in ["", "ground=fields", "hide=ground-history", "hide=ground-history palette=mono", "palette=neon"] {
        for time in ["12:00", "16:30", "23:00"] {
            let settings = settings(&format!("{look} time={time}"));
            let seen =
                draw(Frame::still(city.clone(), opening_camera(&city, None, true, settings.picture()), &settings));
            let pixel = seen.frame.camera.distance * seen.frame.camera.spread() * 2.0 / f64::from(SIZE.1);
            let brightest_near = |x: f64, y: f64| {
                let around = (-1..=1).flat_map(|east| (-1..=1).map(move |south| (f64::from(east), f64::from(south))));
                around
                    .map(|(east, south)| brightness(seen.at(x + east * pixel, 0.0, y + south * pixel)))
                    .fold(0.0, f64::max)
            };
            for (x, y, _) in &lots {
                let (cell, empty) = (brightest_near(*x as f64, *y as f64), brightest_near(*x as f64 * 0.9, 4200.0));
                assert!(cell > empty + 70.0, "{look} at {time}: {cell} at {x},{y} against {empty}");
            }
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn fields_stay_as_they_are_wherever_the_camera_goes() {
    let city = built("border=infinite", &[]);
    for x in [6143.5, 24_575.5, -24_576.5] {
        let [west, east] =
            [-0.01, 0.01].map(|step| picture(&city, &format!("ground=fields view=0,60,90,{},0", x + step)));
        assert!(west.difference(&east.image.rgb) < 1.0, "{x}: {}", west.difference(&east.image.rgb));
    }
}

/// Set `LIFECITY_NEW_REFERENCES` to write them anew, then look at them.
#[test]
#[ignore = "needs a graphics adapter"]
fn pictures_match_their_references() {
    for (name, city, options) in [
        ("street", "seed=7 skip=600", "view=50,16,24,50,-40 lens=28"),
        ("night", "seed=7 skip=600", "view=50,16,24,50,-40 lens=28 time=21:00"),
        ("island", "seed=7 size=120 terrain=island sprawl=4 skip=120", "view=32,25,110"),
    ] {
        let (city, path) =
            (simulate(city).snapshot(), format!("{}/tests/references/{name}.png", env!("CARGO_MANIFEST_DIR")));
        let seen = picture(&city, options);
        if std::env::var_os("LIFECITY_NEW_REFERENCES").is_some() {
            crate::export::write_png(&mut std::fs::File::create(&path).unwrap(), &seen.image, None, false).unwrap();
        }
        let mut reference = vec![0; seen.image.rgb.len()];
        png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap()))
            .read_info()
            .unwrap()
            .next_frame(&mut reference)
            .unwrap();
        const TOLERANCE: f64 = 1.5;
        assert!(seen.difference(&reference) < TOLERANCE, "{name}: {}", seen.difference(&reference));
        assert!(
            picture(&city, &format!("{options} hide=facades")).difference(&reference) > TOLERANCE,
            "{name}: the tolerance is too wide"
        );
    }
}
