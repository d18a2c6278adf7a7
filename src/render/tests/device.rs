//! What the renderer keeps on the device from frame to frame, and losing it.

use super::*;
use crate::city::Glide;

#[test]
#[ignore = "needs a graphics adapter"]
fn as_on_a_gpu_the_first_frame_builds_every_pipeline_and_pictures_are_the_same() {
    let gpu = Gpu::headless().unwrap();
    assert!(gpu.pipelines.set(pipelines::Pipelines::new(&gpu, false)).is_ok());
    let target =
        gpu.texture("window", [64, 36, 1], 1, wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureUsages::RENDER_ATTACHMENT);
    let (mut window, target) = (Renderer::new(&gpu), target.create_view(&Default::default()));
    let cities =
        ["", "terrain=island sprawl=4"].map(|city| simulate(&format!("size=120 seed=7 skip=200 {city}")).snapshot());
    window.draw(&frame(&cities[0], "quality=low hide=occlusion"), [64, 36], &target);
    let count = gpu.pipelines().count();
    for hour in 0..24 {
        let (quality, distance) = (["low", "medium", "high"][hour % 3], [9, 90, 900, 9000][hour % 4]);
        let options = format!(
            "time={hour}:00 quality={quality} view=30,20,{distance} ground={}",
            ["lagoon", "fields"][hour / 2 % 2]
        );
        window.draw(&frame(&cities[hour / 12], &options), [64, 36], &target);
    }
    let mut screenshots = Offscreen::new(&gpu);
    for (city, time) in cities.iter().flat_map(|city| ["16:30", "22:00"].map(|time| (city, time))) {
        let specialised = picture(city, &format!("view=30,20,40 time={time}"));
        let general = screenshots.draw(&specialised.frame, SIZE, &Cancel::default()).unwrap();
        assert!(specialised.difference(&general.rgb) < 0.5, "{time}: {}", specialised.difference(&general.rgb));
    }
    assert!(gpu.pipelines().count() == count && count < 25, "{count}, and then {}", gpu.pipelines().count());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_frame_after_a_long_run_equals_one_drawn_fresh() {
    for options in ["size=150", "size=150 terrain=hills sprawl=5"] {
        let mut city = simulate(&format!("seed=4 {options}"));
        let mut glides =
            [Glide::BUILDING_SECONDS, Glide::LAND_SECONDS].map(|seconds| Glide::new(city.snapshot(), seconds));
        let seen = (1..=29).map(|step| {
            city.world.advance_to(step * 5).unwrap();
            let newest = city.snapshot();
            let [buildings, land] = glides.each_mut().map(|glide| {
                glide.advance(step as f64 * 0.07, 0.07, &newest);
                glide.passage().clone()
            });
            draw(Frame { buildings, land, ..frame(&newest, &format!("view={},25,{}", step * 9, 320 - step * 10)) })
        });
        let last = seen.reduce(|_, next| next).unwrap();
        assert!(last.frame.buildings.from.is_some() && last.frame.land.from.is_some());
        let fresh = Offscreen::new(&Gpu::headless().unwrap()).draw(&last.frame, SIZE, &Cancel::default()).unwrap();
        assert_eq!(fresh, last.image, "{options}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_destroyed_device_gives_an_error() {
    let (gpu, frame) = (Gpu::headless().unwrap(), frame(&simulate("size=30 seed=1").snapshot(), ""));
    let mut offscreen = Offscreen::new(&gpu);
    offscreen.draw(&frame, SIZE, &Cancel::default()).unwrap();
    gpu.device.destroy();
    let error = offscreen.draw(&frame, (64, 36), &Cancel::default()).unwrap_err().to_string();
    assert!(error.starts_with("drawing failed"), "{error}");
}
