//! Rides, against the solids of every generation that a film or the window may show.

use std::collections::VecDeque;

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles};

use crate::{
    city::Snapshot,
    life::Rect,
    scenery::{Motion, Shape, Solid, Surroundings},
    settings::Settings,
    sim::tests::{settings, simulate},
    view::{Camera, Ride, opening_camera},
};

const FPS: u64 = 30;

/// From the eye to a corner of the near plane, sideways and upward.
const NEAR_PLANE: (f32, f32) = (0.09, 0.04);

/// Thirty seconds at ten generations a second. `each` sees every frame, and may steer.
fn ride(options: &str, mut each: impl FnMut(&mut Ride, &Snapshot, &Settings)) -> Vec<Camera> {
    let (mut city, settings) = (simulate(options), settings(options));
    let mut now = city.snapshot();
    let start = opening_camera(&now, settings.view, false, settings.picture());
    let mut ride = settings.with_ride_context(&now, 10.0, |context| Ride::new(start, false, context));
    let frame = |frame: u64| {
        if frame % 3 == 2 {
            city.world.advance_to(now.generation() + 1).unwrap();
            now = city.snapshot();
        }
        let camera = settings.with_ride_context(&now, 10.0, |context| ride.advance(1.0 / FPS as f64, context));
        each(&mut ride, &now, &settings);
        camera
    };
    (0..30 * FPS).map(frame).collect()
}

fn solids_near(eye: DVec3, city: &Snapshot, settings: &Settings, cache: &mut Surroundings) -> Vec<(DVec2, Solid)> {
    let lots = Rect::new(eye.x.floor() as i64, eye.z.floor() as i64, 1, 1).grown(2);
    settings.with_design(&city.plan, |design| {
        let tiles = cache.tiles(city, design, lots);
        tiles.into_iter().flat_map(|key| cache.solids(city, design, key, lots)).collect()
    })
}

/// Where the eye is in a solid's own frame, and whether it is over or under that.
fn meets(eye: DVec3, (lot, solid): &(DVec2, Solid)) -> Option<Vec2> {
    let (pose, from_lot) = (solid.pose, (eye.xz() - *lot).as_vec2());
    let own = match solid.motion {
        // It may be anywhere on its circle.
        Motion::Sailing => Vec2::Y * (from_lot.length() - pose.centre.length()),
        _ => Vec2::from_angle(-solid.turn).rotate(from_lot - pose.centre),
    };
    let share = own / (pose.half_size + NEAR_PLANE.0);
    let is_round = matches!(solid.shape, Shape::Drum | Shape::Dome | Shape::Crown);
    (if is_round { share.length() } else { share.abs().max_element() } < 1.0).then_some(own)
}

fn is_inside(eye: DVec3, placed: &(DVec2, Solid)) -> bool {
    let (pose, shape) = (placed.1.pose, placed.1.shape);
    meets(eye, placed).is_some_and(|own| {
        let underside = pose.bottom + (pose.top - pose.bottom) * shape.underside(own.x / pose.half_size.x);
        (underside - NEAR_PLANE.1..pose.top + NEAR_PLANE.1).contains(&(eye.y as f32))
    })
}

/// The largest change of some value from frame to frame, taken so many times over, for each second.
fn steepest(values: impl Iterator<Item = DVec3>, order: usize) -> f64 {
    let changes = |values: Vec<DVec3>| values.windows(2).map(|pair| (pair[1] - pair[0]) * FPS as f64).collect();
    (0..order).fold(values.collect(), |values, _| changes(values)).into_iter().map(DVec3::length).fold(0.0, f64::max)
}

#[test]
fn a_ride_keeps_clear_of_all_solids_and_never_jerks_while_the_city_changes() {
    let (mut bridges, mut cities_with_a_low_ride) = (0, 0);
    for options in [
        "seed=7 skip=1500",
        "seed=1 skip=400 style=neon",
        "seed=2 skip=700 style=aegean",
        "seed=3",
        "seed=7 terrain=island sprawl=8 density=0.35 skip=300",
        "seed=4 size=120 sprawl=6 skip=60",
        "seed=5 size=120 ground=fields skip=500",
    ] {
        let (mut cache, mut shown) = (Surroundings::default(), VecDeque::<(u64, Vec<_>)>::new());
        let (mut low, mut was_under) = (0, false);
        let cameras = ride(options, |ride, city, settings| {
            let eye = ride.camera().eye();
            if shown.back().is_none_or(|(generation, _)| generation + 1 < city.generation()) {
                shown.push_back((city.generation(), solids_near(eye, city, settings, &mut cache)));
                // Land takes this long to sink.
                shown.retain(|(generation, _)| generation + 16 > city.generation());
            }
            let mut solids = shown.iter().flat_map(|(_, solids)| solids);
            let hit = solids.clone().find(|solid| is_inside(eye, solid));
            assert!(hit.is_none(), "{options}: at {eye} in generation {}: {hit:?}", city.generation());
            let height = eye.y - city.plan.land.surface(eye.x, eye.z);
            assert!(height > 0.04, "{options}: {height}");
            low += usize::from(height < 1.0);
            let is_under = solids.any(|placed| {
                matches!(placed.1.shape, Shape::Bridge | Shape::Viaduct) && eye.y < 0.1 && meets(eye, placed).is_some()
            });
            bridges += usize::from(!std::mem::replace(&mut was_under, is_under) && is_under);
        });
        cities_with_a_low_ride += usize::from(low > cameras.len() * 3 / 4);
        let eyes = || cameras.iter().map(Camera::eye);
        let angles = || cameras.iter().map(|camera| DVec3::new(camera.yaw, camera.pitch, 0.0));
        let figures = [steepest(eyes(), 2), steepest(eyes(), 3), steepest(angles(), 1), steepest(angles(), 2)];
        assert!(
            figures.iter().zip([0.8, 1.6, 31.0, 40.0]).all(|(figure, most)| *figure < most),
            "{options}: {figures:?}"
        );
        let reach = eyes().map(|eye| eye.distance(cameras[0].eye())).fold(0.0, f64::max);
        assert!(reach > 9.0, "{options}: it gets no further than {reach}");
    }
    assert!(bridges >= 3 && cities_with_a_low_ride >= 4, "{bridges} {cities_with_a_low_ride}");
}

#[test]
fn a_ride_bears_as_it_is_steered_and_a_turned_head_comes_back() {
    let open_water = "density=0 seed=1 view=0,30,20,0,0";
    let straight = ride(open_water, |_, _, _| {});
    for side in [-1.0, 1.0] {
        let mut frame = 0;
        let steered = ride(open_water, |ride, _, _| {
            frame += 1;
            if (30..33).contains(&frame) {
                ride.steer(side);
            }
        });
        let turn = (steered[300].yaw - straight[300].yaw) * side;
        assert!((60.0..110.0).contains(&turn), "{turn}");
    }
    let mut turns = [DVec2::new(70.0, -20.0)].into_iter();
    let looking = ride(open_water, |ride, _, _| turns.by_ref().for_each(|by| ride.look_round(by)));
    let aside = |frame: usize| looking[frame].yaw - straight[frame].yaw;
    assert!((aside(60) - 70.0).abs() < 1e-6 && aside(450).abs() < 1.0);
    assert!(looking[450].eye().distance(straight[450].eye()) < 1e-9);
}
