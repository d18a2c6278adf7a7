//! What the renderer keeps on the device from frame to frame, and losing it.

use super::{window::Run, *};
use crate::{
    prepare::{Region, Runner, cover},
    render::renderer::{Portion, SceneRenderer},
};

fn moving(frame: Frame, size: [u32; 2]) -> WindowFrame {
    WindowFrame { upcoming: Some(frame.clone()), frame, size }
}

#[test]
fn a_settled_city_uploads_next_to_nothing_for_a_generation_and_submits_once() {
    for (city, look) in [
        ("", "view=30,25,70"),
        ("", "view=30,25,900 palette=age"),
        ("growth=linear", "view=30,25,70"),
        ("terrain=hills", "view=30,25,70"),
    ] {
        let (gpu, mut run) = (Gpu::idle().unwrap(), Run::without_notice(&format!("size=140 seed=3 skip=9000 {city}")));
        let blinkers = run.city.snapshot().buildings().filter(|building| building.age == 0).count();
        assert!(run.city.world.is_settled() && blinkers > 10, "{city}: it should blink");
        let (mut window, screen) = (WindowRenderer::new(&gpu, Runner::Threads), gpu.screen([1280, 720]));
        let mut cost = |elapsed: f64| {
            let (before, frame) = (gpu.counts(), run.frame(1, elapsed, look));
            assert!(window.draw(&run.moving(frame, [1280, 720]), &screen.view, |_| {}));
            (gpu.counts().uploaded - before.uploaded, gpu.counts().submits - before.submits)
        };
        // The second frame is the first to have the other phase of the blinkers.
        let (first, _) = (cost(1.0), cost(1.0));
        for elapsed in [1.0, 1.0, 0.15, 0.15, 0.15, 0.5, 0.5, 0.03, 1.0] {
            // What is left is the camera, once for each pass, and the list of patches.
            let (uploaded, submits) = cost(elapsed);
            assert!(
                uploaded < 16_000 && first.0 > 1_000_000 && submits == 1,
                "{city} {look}: {uploaded} after {first:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn as_on_a_gpu_the_first_frame_builds_every_pipeline_and_pictures_are_the_same() {
    let gpu = pollster::block_on(Gpu::with_pipelines(Gpu::test_adapter(), false)).unwrap();
    let (mut window, target) = (WindowRenderer::new(&gpu, Runner::Threads), gpu.screen([64, 36]));
    let cities =
        ["", "terrain=island sprawl=4"].map(|city| simulate(&format!("size=120 seed=7 skip=200 {city}")).snapshot());
    window.draw(&moving(frame(&cities[0], "quality=low hide=occlusion"), [64, 36]), &target.view, |_| {});
    let count = gpu.pipelines().count();
    for hour in 0..24 {
        let (quality, distance) = (["low", "medium", "high"][hour % 3], [9, 90, 900, 9000][hour % 4]);
        let options = format!(
            "time={hour}:00 quality={quality} view=30,20,{distance} ground={}",
            ["lagoon", "fields"][hour / 2 % 2]
        );
        let (style, weather) =
            (crate::scenery::STYLES[hour / 3 % 3].name, ["clear", "cloudy", "mist", "rain", "snow"][hour % 5]);
        let frame = frame(&cities[hour / 12], &format!("{options} style={style} weather={weather} map={}", hour == 5));
        let upcoming = (hour % 5 > 0).then(|| frame.clone());
        window.draw(&WindowFrame { frame, upcoming, size: [64, 36] }, &target.view, |_| {});
    }
    let mut screenshots = Offscreen::new(&gpu);
    for (city, time) in
        cities.iter().flat_map(|city| ["16:30", "22:00", "22:00 style=neon weather=rain"].map(|time| (city, time)))
    {
        let specialised = picture(city, &format!("view=30,20,40 time={time}"));
        let general = pollster::block_on(screenshots.draw(&specialised.frame, SIZE, &Cancel::default())).unwrap();
        assert!(specialised.difference(&general.rgb) < 0.5, "{time}: {}", specialised.difference(&general.rgb));
    }
    assert!(gpu.pipelines().count() == count && count <= 28, "{count}, and then {}", gpu.pipelines().count());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_frame_after_a_long_run_equals_one_drawn_fresh() {
    for (city, look) in [("", ""), ("terrain=hills sprawl=5", ""), ("sprawl=2", "palette=age"), ("", "ground=fields")] {
        let mut run = Run::without_notice(&format!("size=150 seed=4 {city}"));
        let gpu = Gpu::for_tests();
        for step in 1..=58 {
            let distance = [320 - step * 5, 400][usize::from(step == 30)];
            let frame = run.frame(1 + step % 7, 0.07, &format!("view={},25,{distance} {look}", step * 9));
            let seen = draw(Frame { steady_blinkers: step % 20 < 9, ..frame });
            if step % 29 == 0 || step == 30 {
                assert!(seen.frame.buildings.from.is_some() && seen.frame.land.from.is_some());
                let fresh =
                    pollster::block_on(Offscreen::new(&gpu).draw(&seen.frame, SIZE, &Cancel::default())).unwrap();
                assert!(fresh == seen.image, "{city} {look}, frame {step}: {}", seen.difference(&fresh.rgb));
            }
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_shader_grows_a_building_as_the_scenery_does() {
    let lots = |age: u64| [(0, 0), (1, 0), (0, 1), (2, 1), (5, 0), (-4, 2)].map(|(x, y)| (x, y, age));
    for (growth, age, look) in
        [("skyline", 17, ""), ("skyline", 90, "palette=age"), ("skyline", 1900, ""), ("linear", 20, "")]
    {
        let city = built(&format!("growth={growth}"), &lots(age));
        let grown = picture(&city, &format!("view=30,20,14 {look}"));
        // At the end of a transition from nothing, each solid has the pose that the CPU gave it.
        let bare = Snapshot { plan: city.plan.clone(), ..built("", &[]) };
        let posed =
            draw(Frame { buildings: Transition { to: city.clone(), from: Some((bare, 1.0)) }, ..grown.frame.clone() });
        let older = picture(&built(&format!("growth={growth}"), &lots(age + 60)), &format!("view=30,20,14 {look}"));
        let (same, other) = (grown.difference(&posed.image.rgb), grown.difference(&older.image.rgb));
        assert!(same < 0.02 && other > 0.2, "{growth} at {age}: {same} and {other}");
    }
}

#[test]
fn a_4k_frame_and_a_poster_have_all_the_ground_that_their_pixels_can_show() {
    let (gpu, city) = (Gpu::idle().unwrap(), simulate("size=64 seed=1").snapshot());
    for (size, portion) in [
        ([3840, 2160], Portion::Whole),
        ([16_384, 16_384], Portion::Tile(Region { corner: [7000, 9000], size: [1792; 2] })),
    ] {
        let (mut renderer, frame) =
            (SceneRenderer::new(&gpu, Runner::Caller), frame(&city, &format!("view=30,30,{}", 2 * size[1])));
        let prepared = renderer.prepare(&frame, size);
        renderer.draw(&prepared, portion, false, &gpu.screen([1, 1]).view, |_| {});
        let region = if let Portion::Tile(region) = portion { region } else { prepared.lens.whole() };
        let unlimited = cover(&city.plan, &prepared.lens, &prepared.lens.views(region, false), usize::MAX);
        assert!(unlimited.len() > 100, "{size:?}: {}", unlimited.len());
        assert_eq!(renderer.scene.cache.patches().len(), unlimited.len(), "{size:?}");
    }
}

#[test]
fn tiles_are_halved_until_they_fit_in_memory() {
    let tried_with_room_for = |largest: u32| {
        let (mut side, mut tried) = (1280, Vec::new());
        let outcome = pollster::block_on(offscreen::halving(&mut side, async |side| {
            tried.push(side);
            if side > largest { Err(offscreen::OutOfMemory.into()) } else { Ok(()) }
        }));
        (tried, outcome.map(|()| side).map_err(|error| error.to_string()))
    };
    assert_eq!(tried_with_room_for(400), (vec![1280, 640, 320], Ok(320)));
    let (tried, error) = tried_with_room_for(0);
    assert_eq!(tried, [1280, 640, 320, 128]);
    assert!(error.is_err_and(|error| error.contains("lower --quality") && error.ends_with("out of memory")));
}

#[test]
fn a_picture_that_the_adapter_never_drew_is_an_error_and_not_black() {
    let frame = frame(&simulate("size=30 seed=1").snapshot(), "");
    let error =
        pollster::block_on(Offscreen::new(&Gpu::idle().unwrap()).draw(&frame, SIZE, &Cancel::default())).unwrap_err();
    assert!(error.to_string().ends_with("left part of the picture undrawn"), "{error}");
}

#[test]
fn a_wait_that_panics_is_an_error_from_then_on() {
    let gpu = Gpu::idle().unwrap();
    let error = gpu.unless_lost(|| panic!("Error in Device::poll: Parent device is lost")).unwrap_err().to_string();
    assert!(error.ends_with("the device was lost") && gpu.wait().is_err(), "{error}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_destroyed_device_gives_an_error() {
    let (gpu, frame) = (Gpu::for_tests(), frame(&simulate("size=30 seed=1").snapshot(), ""));
    let mut offscreen = Offscreen::new(&gpu);
    pollster::block_on(offscreen.draw(&frame, SIZE, &Cancel::default())).unwrap();
    gpu.device.destroy();
    let error = pollster::block_on(offscreen.draw(&frame, (64, 36), &Cancel::default())).unwrap_err().to_string();
    assert!(error.starts_with("drawing failed"), "{error}");
}
