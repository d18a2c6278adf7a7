mod rides;
mod tracks;

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::*;
use crate::{city::Snapshot, sim::tests::simulate};

const ASPECT: f64 = 16.0 / 9.0;
const PICTURE: Picture = Picture { aspect: ASPECT, lens: USUAL_LENS, covered: Margins::NONE, is_map: false };

fn is_in_frame(camera: &Camera, x: i64, y: i64) -> bool {
    camera
        .project(DVec3::new(x as f64 + 0.5, 0.0, y as f64 + 0.5), ASPECT)
        .is_some_and(|point| point.abs().max_element() < 1.0)
}

/// Films `options` at 30 frames a second, and hands each frame to `check`.
fn film(options: &str, kind: CameraMove, seconds: u64, speed: u64, mut check: impl FnMut(&Camera, &Snapshot)) {
    let mut city = simulate(options);
    let opening = opening_camera(&city.snapshot(), None, city.is_pattern(), PICTURE);
    let mut director = Director::unscripted(kind, opening, &city.snapshot(), city.is_pattern(), seconds as f64, ASPECT);
    let start = city.world.generation();
    for frame in 0..seconds * 30 {
        city.world.advance_to(start + frame * speed / 30).unwrap();
        let snapshot = city.snapshot();
        check(&director.advance(1.0 / 30.0, &snapshot, ASPECT), &snapshot);
    }
}

#[test]
fn yaw_zero_looks_north_and_straight_down_has_north_up() {
    let plan = Arc::clone(&simulate("size=9").plan);
    for pitch in [30.0, 90.0] {
        let camera = Camera::angled(0.0, pitch, USUAL_LENS).looking_at(&plan.land, (0.0, 0.0), 20.0);
        let (north, east) = (camera.project(DVec3::NEG_Z, 1.0).unwrap(), camera.project(DVec3::X, 1.0).unwrap());
        assert!(north.y > 0.0 && north.x.abs() < 1e-9 && east.x > 0.0 && east.y.abs() < 1e-9);
    }
}

#[test]
fn the_eye_stays_above_hills_and_rays_land_on_them() {
    let plan = Arc::clone(&simulate("terrain=hills seed=4").plan);
    for step in 0..400 {
        let turn = f64::from(step);
        let camera = Camera::angled(turn * 37.0, 0.0, WIDE_LENS)
            .looking_at(&plan.land, (turn - 200.0, 40.0), 1.0 + turn % 60.0)
            .above_ground(&plan.land);
        assert!(camera.eye().y > plan.land.surface(camera.eye().x, camera.eye().z) + 0.3);
        let ray = camera.ray(DVec2::new(0.2, -0.8), ASPECT);
        let hit = ray.at(ray.reach_ground(&plan.land).unwrap());
        assert!((hit.y - plan.land.surface(hit.x, hit.z)).abs() < 0.1);
    }
}

#[test]
fn fitting_shows_every_building() {
    let city = simulate("size=200x70 seed=1").snapshot();
    for yaw in [0.0, 45.0, 100.0] {
        let camera = fit_city(&city, Camera::angled(yaw, 10.0, USUAL_LENS), PICTURE);
        assert!(city.buildings().all(|building| is_in_frame(&camera, building.x, building.y)));
        assert!(city.buildings().any(|building| !is_in_frame(
            &Camera { distance: camera.distance * 0.8, ..camera },
            building.x,
            building.y
        )));
    }
}

#[test]
fn fitting_shows_the_tops_of_the_towers() {
    let city = simulate("pulsar seed=1 skip=600").snapshot();
    let camera = opening_camera(&city, None, true, PICTURE);
    assert!(city.buildings().any(|building| building.height > 10.0));
    for building in city.buildings() {
        let top = DVec3::new(building.x as f64, building.height, building.y as f64);
        assert!(camera.project(top, ASPECT).unwrap().y < 1.0, "{building:?}");
    }
}

#[test]
fn follow_keeps_a_glider_in_the_frame() {
    for speed in [10, 60, 240] {
        film("glider", CameraMove::Follow, 30, speed, |camera, city| {
            assert!(
                city.buildings().all(|building| is_in_frame(camera, building.x, building.y)),
                "speed {speed}, generation {}",
                city.generation()
            );
            assert!(
                camera.distance
                    < Camera { lens: WIDE_LENS, ..*camera }.spread() / camera.spread() * (30.0 + 2.0 * speed as f64)
            );
        });
    }
}

#[test]
fn follow_stays_with_the_town_as_its_gliders_leave() {
    let mut last = None;
    film("r-pentomino", CameraMove::Follow, 40, 150, |camera, city| {
        last = Some((*camera, city.cells.bounds().unwrap()))
    });
    let (camera, everything) = last.unwrap();
    assert!(everything.width > 2000 && camera.distance < 300.0 && is_in_frame(&camera, 0, 0));
}

#[test]
fn a_tour_never_enters_a_building_or_the_ground() {
    for options in ["size=140 terrain=island sprawl=30 skip=300 seed=2", "size=80 growth=linear seed=3"] {
        let mut closest = f64::MAX;
        film(options, CameraMove::Tour, 34, 10, |camera, city| {
            let (eye, land) = (camera.eye(), &city.plan.land);
            closest = closest.min(camera.distance);
            assert!(eye.y > land.surface(eye.x, eye.z) + 0.5);
            for building in city.buildings_in(crate::life::Rect::new(eye.x as i64, eye.z as i64, 1, 1).grown(12)) {
                let from_middle = (eye.x - building.x as f64 - 0.5).abs().max((eye.z - building.y as f64 - 0.5).abs());
                assert!(
                    from_middle > building.width / 2.0 + 0.3
                        || eye.y > land.height(building.x, building.y) + building.height + 0.3
                );
            }
        });
        assert!(closest < 70.0, "{options}: never came close");
    }
}

#[test]
fn the_sun_rises_in_the_east_and_the_light_never_jumps() {
    assert!(Daylight::at(7.0).sun.x > 0.8 && Daylight::at(17.0).sun.x < -0.8 && Daylight::at(12.0).sun.z > 0.4);
    for minute in 0..24 * 60 {
        let [now, next] = [0, 1].map(|more| Daylight::at(f64::from(minute + more) / 60.0));
        assert!((now.key_direction * now.key_colour.x).distance(next.key_direction * next.key_colour.x) < 0.08);
    }
}

#[test]
fn a_pattern_is_fitted_clear_of_the_panel_and_without_its_escaped_gliders() {
    let city = simulate("r-pentomino skip=4000").snapshot();
    let camera = opening_camera(
        &city,
        None,
        true,
        Picture { covered: Margins { low: glam::DVec2::new(0.3, 0.0), ..Margins::NONE }, ..PICTURE },
    );
    let (town, strays): (Vec<_>, Vec<_>) = city.buildings().partition(|building| building.x.abs() < 200);
    assert!(strays.len() == 30 && camera.distance < 400.0, "{} {camera:?}", strays.len());
    for building in town {
        let point = camera.project(DVec3::new(building.x as f64, 0.0, building.y as f64), ASPECT).unwrap();
        assert!(point.x > -0.4 && point.abs().max_element() < 1.0, "{building:?} is at {point}");
    }
}

#[test]
fn the_story_of_any_soup_comes_down_from_the_whole_grid_to_a_district_and_rises_to_the_horizon_at_dusk() {
    for options in [
        "seed=1",
        "seed=2 size=40",
        "seed=3 size=700 seed-fraction=0.01",
        "seed=4 size=600x30",
        "seed=5 border=infinite",
    ] {
        let ending = simulate(&format!("{options} skip={STORY_GENERATIONS}")).snapshot();
        let track = story(&ending, PICTURE, 20.0, "");
        let [start, early, golden, end] = [0.0, 5.0, 14.0, 20.0].map(|at| track::Moment {
            at,
            camera: track.camera(at, &ending.plan.land).unwrap(),
            generations: track.generations(at).unwrap(),
            hour: track.hour(at).unwrap(),
        });
        assert!(start.generations == 0.0 && (8.0..20.0).contains(&early.generations) && end.generations == 3000.0);
        let crate::life::Rect { x, y, width, height } = ending.plan.grid.area();
        for (east, south) in [(0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)] {
            assert!(is_in_frame(&start.camera, x + east, y + south), "{options}");
        }
        assert!(early.camera.distance < 0.6 * start.camera.distance.min(1.4 * end.camera.distance), "{options}");
        assert!(end.camera.ray(DVec2::new(0.0, 0.8), PICTURE.aspect).direction.y > 0.0, "{options}");
        assert!(Daylight::at(golden.hour).lamps == 0.0 && Daylight::at(end.hour).lamps == 1.0);
        let old = ending
            .buildings()
            .filter(|building| building.age > 200 && is_in_frame(&early.camera, building.x, building.y));
        assert!(old.count() >= 4, "{options}");
    }
    let nothing = simulate("density=0 seed=1").snapshot();
    assert!(story(&nothing, PICTURE, 20.0, "").camera(10.0, &nothing.plan.land).unwrap().eye().is_finite());
}
