//! Frame after frame: what is prepared ahead, what is kept, and how much is asked of the adapter.

use super::*;
use crate::{
    city::Transitions,
    prepare::Runner,
    render::{
        passes::{context::draw_fullscreen, scene::SCENE},
        window::{WindowFrame, WindowRenderer},
    },
    sim::Simulation,
};

/// A city as the window follows it.
pub(super) struct Run {
    pub city: Simulation,
    transitions: [Transitions; 2],
    gives_notice: bool,
    seconds: f64,
}

impl Run {
    pub fn new(options: &str) -> Self {
        let mut city = simulate(options);
        let transitions = Transitions::for_buildings_and_land(&city.snapshot());
        Self { city, transitions, gives_notice: true, seconds: 0.0 }
    }

    /// As a film follows it.
    pub fn without_notice(options: &str) -> Self {
        Self { gives_notice: false, ..Self::new(options) }
    }

    pub fn frame(&mut self, generations: u64, elapsed: f64, options: &str) -> Frame {
        self.city.world.advance_to(self.city.world.generation() + generations).unwrap();
        self.seconds += elapsed;
        let newest = self.city.snapshot();
        let [buildings, land] = self.transitions.each_mut().map(|transitions| {
            if !self.gives_notice {
                transitions.hurry();
            }
            transitions.advance_with_notice(self.seconds, elapsed, &newest);
            transitions.current().clone()
        });
        Frame { buildings, land, ..frame(&newest, options) }
    }

    /// The last frame, with what has been announced to follow it.
    pub fn moving(&self, frame: Frame, size: [u32; 2]) -> WindowFrame {
        let [buildings, land] = self.transitions.each_ref().map(Transitions::upcoming);
        WindowFrame { upcoming: Some(Frame { buildings, land, ..frame.clone() }), frame, size }
    }
}

/// The draws, and the bytes uploaded.
fn cost(gpu: &Gpu, work: impl FnOnce()) -> (u64, u64) {
    let before = gpu.counts();
    work();
    (gpu.counts().draws - before.draws, gpu.counts().uploaded - before.uploaded)
}

fn read_bytes(gpu: &Gpu, texture: &wgpu::Texture) -> Vec<u8> {
    let row_bytes = texture.width() * texture.format().block_copy_size(None).unwrap();
    let buffer = gpu.buffer("test", (row_bytes * texture.height()) as usize, wgpu::BufferUsages::MAP_READ);
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row_bytes), rows_per_image: None };
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    gpu.submit(|encoder| encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size()));
    pollster::block_on(gpu.read(&buffer, <[u8]>::to_vec)).unwrap()
}

fn read_rgb(gpu: &Gpu, texture: &wgpu::Texture) -> Vec<u8> {
    read_bytes(gpu, texture).chunks(4).flat_map(|pixel| pixel[..3].to_vec()).collect()
}

#[test]
fn a_transition_that_was_announced_is_built_and_uploaded_before_it_starts() {
    for (city, view) in [("", "view=32,17,60"), ("terrain=island sprawl=8", "view=32,24,165")] {
        let (gpu, mut run) = (Gpu::idle().unwrap(), Run::new(&format!("seed=7 size=200 skip=200 {city}")));
        let (mut window, screen) = (WindowRenderer::new(&gpu, Runner::Caller), gpu.screen([1280, 720]));
        let (mut in_frames, mut between, mut starts) = (0, 0, 0);
        for step in 0..60 {
            let frame = run.frame(1, 1.0 / 30.0, view);
            let was_ready = window.is_prepared();
            let is_start = frame.buildings.part() < 0.1;
            let drawn = cost(&gpu, || assert!(window.draw(&run.moving(frame, [1280, 720]), &screen.view, |_| {})));
            let ahead = cost(&gpu, || while window.work_ahead() {});
            if step >= 6 {
                assert!(was_ready);
                (in_frames, between, starts) = (in_frames + drawn.1, between + ahead.1, starts + u32::from(is_start));
            }
        }
        // What is left for the frames is pages of ground, and the camera.
        assert!(
            starts >= 8 && between > 5_000_000 && in_frames < between / 3,
            "{city}: {in_frames}, {between}, {starts}"
        );
    }
}

#[test]
fn a_gpu_gets_few_draws_however_many_tiles_are_in_sight() {
    for (city, view, most) in [("skip=500", "view=32,17,60", 216), ("size=1400 skip=1500", "view=32,15,150", 450)] {
        let (gpu, mut run) = (Gpu::idle().unwrap(), Run::new(&format!("seed=7 {city}")));
        let (mut window, screen) = (WindowRenderer::new(&gpu, Runner::Caller), gpu.screen([1920, 1080]));
        for step in 0..24 {
            // As while drawing on a running city.
            run.gives_notice = step < 18;
            let mut frame = run.frame(1, if step < 18 { 1.0 / 30.0 } else { 0.25 }, view);
            frame.camera.yaw += f64::from(step) / 2.0;
            let (draws, _) = cost(&gpu, || _ = window.draw(&run.moving(frame, [1920, 1080]), &screen.view, |_| {}));
            assert!(step == 0 || (30..most).contains(&draws), "{city}, frame {step}: {draws}");
            while window.work_ahead() {}
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_frame_that_was_prepared_ahead_equals_one_drawn_fresh() {
    const SMALL: [u32; 2] = [192, 108];
    let gpu = pollster::block_on(Gpu::with_pipelines(Gpu::test_adapter(), false)).unwrap();
    for (runner, city, look) in [
        (Runner::Threads, "", ""),
        (Runner::Caller, "terrain=hills sprawl=5", ""),
        (Runner::Caller, "skip=900", "palette=age ground=fields"),
    ] {
        let (mut run, screen) = (Run::new(&format!("size=260 seed=4 {city}")), gpu.screen(SMALL));
        let mut window = WindowRenderer::new(&gpu, runner);
        for step in 1..=45 {
            // The camera turns chunks into and out of sight, and once what was announced does not come.
            if step == 20 {
                run.transitions.iter_mut().for_each(Transitions::hurry);
            }
            let view = format!(
                "view={},25,{},30,0 quality=low {look}",
                step * 7,
                [190 - step * 4, 400][usize::from(step == 30)]
            );
            let frame = run.frame(1 + step % 3, 0.05, &view);
            assert!(window.draw(&run.moving(frame.clone(), SMALL), &screen.view, |_| {}));
            // Some transitions find their work half done.
            _ = (0..[3, 40, 9999][step as usize / 5 % 3]).all(|_| window.work_ahead());
            if step % 5 == 0 || step == 21 {
                let fresh =
                    pollster::block_on(Offscreen::new(&gpu).draw(&frame, SMALL.into(), &Cancel::default())).unwrap();
                assert!(fresh.rgb == read_rgb(&gpu, &screen), "{city} {look}, frame {step}");
            }
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_picture_at_rest_is_drawn_once_and_then_only_copied() {
    let (gpu, city) = (Gpu::for_tests(), simulate("size=40 seed=1 skip=90").snapshot());
    let (mut window, screen) = (WindowRenderer::new(&gpu, Runner::Caller), gpu.screen(SIZE.into()));
    for options in
        ["view=30,20,30", "view=31,20,30", "view=31,20,30 time=12:00", "view=31,20,30 time=12:00 palette=age"]
    {
        let at_rest = WindowFrame { frame: frame(&city, options), upcoming: None, size: SIZE.into() };
        let [first, again] = [(); 2].map(|()| cost(&gpu, || assert!(window.draw(&at_rest, &screen.view, |_| {}))));
        assert!(first.0 > 10 && again == (1, 0), "{options}: {first:?}, and then {again:?}");
        assert!(read_rgb(&gpu, &screen) == picture(&city, options).image.rgb, "{options}");
    }
}

#[test]
fn no_target_is_transient_or_outlives_its_use() {
    let (gpu, city) = (Gpu::idle().unwrap(), simulate("size=40 seed=1").snapshot());
    let (mut window, screen) = (WindowRenderer::new(&gpu, Runner::Caller), gpu.screen([640, 360]));
    let [night, plain] = ["time=23:00 quality=high", "quality=low"].map(|options| {
        window.draw(
            &WindowFrame { frame: frame(&city, options), upcoming: None, size: [640, 360] },
            &screen.view,
            |_| {},
        );
        let targets = &window.renderer.resources.targets;
        assert!(targets.values().all(|target| !target.usage().contains(wgpu::TextureUsages::TRANSIENT_ATTACHMENT)));
        targets.values().filter(|target| target.sample_count() > 1).count()
    });
    assert_eq!([night, plain], [2, 0]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn walls_seen_edge_on_give_no_sparkles() {
    use wgpu::{BindingResource, TextureFormat::Rgba32Float, TextureUsages};
    const SIDE: u32 = 256;
    let (gpu, city) = (Gpu::for_tests(), simulate("size=90 seed=2 sprawl=30 skip=900").snapshot());
    let (mut window, screen) = (WindowRenderer::new(&gpu, Runner::Caller), gpu.screen([SIDE; 2]));
    let light = gpu.texture(
        "test",
        [SIDE, SIDE, 1],
        1,
        Rgba32Float,
        TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
    );
    for step in 0..12 {
        let view = format!("view={},{},{} lens=8 time=13:00", step * 31, 90 - step % 3, 150 + 20 * step);
        window.draw(&WindowFrame { frame: frame(&city, &view), upcoming: None, size: [SIDE; 2] }, &screen.view, |_| {});
        let scene = BindingResource::TextureView(&window.renderer.resources.targets[SCENE].view);
        let inputs = gpu.bind(&gpu.pipelines().layouts.present, &[scene.clone(), scene]);
        let copy = gpu.pipelines().present("copy_fragment", Rgba32Float);
        gpu.submit(|encoder| draw_fullscreen(&gpu, encoder, ("test", None), &copy, &[inputs], &light.view));
        let pixels: Vec<[f32; 4]> = bytemuck::pod_collect_to_vec(&read_bytes(&gpu, &light));
        let wrong: Vec<_> =
            pixels.iter().filter(|pixel| !pixel[..3].iter().all(|level| (0.0..4.0).contains(level))).collect();
        assert!(wrong.is_empty() && pixels.iter().any(|pixel| pixel[0] > 0.3), "{view}: {wrong:?}");
    }
}

#[test]
fn a_running_map_uploads_a_small_share_of_a_4k_window() {
    const PIXEL_BYTES: u64 = 3840 * 2160 * 4;
    for (city, options, share) in [("skip=20", "view=0,90,370", 8), ("glider", "view=0,90,60 show=forecast", 5)] {
        let (gpu, mut run) = (Gpu::idle().unwrap(), Run::without_notice(&format!("seed=1 {city}")));
        let (mut window, screen) = (WindowRenderer::new(&gpu, Runner::Caller), gpu.screen([3840, 2160]));
        for step in 0..3 {
            let frame = run.frame(1, 1.0, &format!("map=true {options}"));
            let (_, bytes) = cost(&gpu, || _ = window.draw(&run.moving(frame, [3840, 2160]), &screen.view, |_| {}));
            assert!(step == 0 || (1..PIXEL_BYTES / share).contains(&bytes), "{city}: {bytes}");
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_map_in_a_window_is_the_map_in_a_file() {
    let (gpu, mut run) = (Gpu::for_tests(), Run::without_notice("size=150x90 seed=3 skip=50 terrain=hills"));
    let (mut window, screen) = (WindowRenderer::new(&gpu, Runner::Caller), gpu.screen([704, 300]));
    for distance in [9.1, 9.1, 33.3, 101.0, 101.0, 777.0] {
        for shown in ["grid-lines", "forecast"] {
            let frame = run.frame(1, 1.0, &format!("map=true view=0,90,{distance},7.3,-4.6 show={shown}"));
            window.draw(&run.moving(frame.clone(), [704, 300]), &screen.view, |_| {});
            assert!(read_rgb(&gpu, &screen) == draw_in_tiles(frame, (704, 300), 2048).image.rgb, "{distance} {shown}");
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_thumbnail_is_the_picture_that_a_window_of_its_size_shows() {
    let (gpu, city) = (Gpu::for_tests(), simulate("seed=7 size=40 skip=100").snapshot());
    let (mut window, screen) = (WindowRenderer::new(&gpu, Runner::Caller), gpu.screen([128, 80]));
    for options in ["quality=low", "map=true"] {
        let usage = wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::COPY_SRC;
        let thumbnail = gpu.texture("test", [128, 80, 1], 1, screen.format(), usage);
        window.draw_thumbnail(frame(&city, options), &thumbnail);
        window.draw(
            &WindowFrame { frame: frame(&city, options), upcoming: None, size: [128, 80] },
            &screen.view,
            |_| {},
        );
        let pixels = read_rgb(&gpu, &thumbnail);
        assert!(pixels == read_rgb(&gpu, &screen) && pixels.chunks(3).any(|pixel| pixel != &pixels[..3]), "{options}");
    }
}
