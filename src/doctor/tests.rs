use wgpu::{Backend, Backends};

use super::{
    pictures::{full_check, judge_tower, quick_check},
    *,
};
use crate::render::Gpu;

#[test]
fn each_backend_that_fails_gives_way_to_the_next_and_is_named() {
    let outcome = |works: Backends| {
        let mut asked = Vec::new();
        let found = BackendQueue::new([Backends::METAL, Backends::VULKAN | Backends::GL]).find(|backends| {
            let best = [Backend::Vulkan, Backend::Gl].into_iter().find(|backend| backends.contains((*backend).into()));
            asked.push(backends);
            let best = best.ok_or(Failure::NoAdapter)?;
            if works.contains(best.into()) { Ok(best) } else { Err(Failure::Broken(best, "it is black".into())) }
        });
        (asked, found.map_err(|error| error.to_string()))
    };
    assert_eq!(outcome(Backends::all()).1, Ok((Backend::Vulkan, None)));
    let (asked, found) = outcome(Backends::GL);
    assert_eq!(asked, [Backends::METAL, Backends::VULKAN | Backends::GL, Backends::GL]);
    assert_eq!(
        found,
        Ok((Backend::Gl, Some("another graphics backend is used, since vulkan failed: it is black".into())))
    );
    let error = outcome(Backends::empty()).1.unwrap_err();
    assert!(
        error.contains("(vulkan failed: it is black; gl failed: it is black)") && error.contains("doctor"),
        "{error}"
    );
    assert!(BackendQueue::new([]).error().to_string().starts_with("no graphics adapter was found"));
}

#[test]
fn an_adapter_that_draws_nothing_fails_and_is_not_timed() {
    let gpu = Gpu::idle().unwrap();
    assert!(pollster::block_on(quick_check(&gpu)).is_err());
    let mut report = DoctorReport::new("a test".into());
    let said = report.add(Backend::Noop, Some(pollster::block_on(Diagnosis::of(gpu.adapter.clone()))));
    assert!(said.starts_with("noop: FAILS") && said.contains("undrawn") && !said.contains(" ms"), "{said}");
    assert_eq!(report.add(Backend::Gl, None), "gl: no adapter\n\n");
    assert!(!report.is_ok() && report.advice().starts_with("Nothing here can draw"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_test_pictures_pass_and_a_spoiled_one_does_not() {
    let gpu = Gpu::for_tests();
    assert_eq!(pollster::block_on(full_check(&gpu)).unwrap(), [""; 0]);
    let mut offscreen = crate::render::Offscreen::new(&gpu);
    let mut verdict = |spoil: fn(&mut [[u8; 3]])| {
        let mut picture = pollster::block_on(TestPicture::draw(&mut offscreen, pictures::TOWER, (96, 64))).unwrap();
        spoil(picture.image.rgb.as_chunks_mut().0);
        judge_tower(&picture)
    };
    assert_eq!(verdict(|_| {}), None);
    assert_eq!(verdict(|pixels| pixels.fill([0; 3])), Some("the test picture came out black"));
    assert!(verdict(|pixels| pixels.fill([255; 3])).is_some(), "white");
    assert!(verdict(|pixels| pixels.fill([255, 0, 0])).is_some(), "all of the tower's colour");
    assert!(verdict(|pixels| pixels.iter_mut().for_each(|pixel| pixel.reverse())).is_some(), "red and blue swapped");
    assert!(verdict(|pixels| pixels.reverse()).is_some(), "upside down");
}
