//! The real window, with its device shared with another thread, and then destroyed.

use winit::{
    event_loop::EventLoop,
    platform::{pump_events::EventLoopExtPumpEvents, x11::EventLoopBuilderExtX11},
};

use super::*;
use crate::{desktop::shell::Shell, failure::Cancel, render::Offscreen, sim::Notice};

#[test]
#[ignore = "needs a graphics adapter and Xvfb"]
fn the_window_outlives_a_busy_or_lost_device_and_rescues_the_drawing_if_it_cannot() {
    // A display is named in the environment, so the test runs itself again under one.
    if std::env::var_os("LIFECITY_HAS_TEST_DISPLAY").is_none() {
        let mut again = std::process::Command::new("xvfb-run");
        again
            .arg("-a")
            .arg(std::env::current_exe().unwrap())
            .args(["--ignored", "desktop::tests::device::"])
            .env("LIFECITY_HAS_TEST_DISPLAY", "1");
        let ended = again.output().expect("Xvfb is installed");
        let said = [ended.stdout, ended.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).concat();
        return assert!(ended.status.success() && said.contains("1 passed"), "{said}");
    }
    let (machine, cancel, started) = (Machine::new(), Cancel::default(), Instant::now());
    let mut event_loop = EventLoop::builder().with_x11().with_any_thread(true).build().unwrap();
    let city = simulate(&format!("{EMPTY} resolution=320x240 quality=low"));
    let mut shell = Shell::new(&event_loop, city, machine.folders(), &machine, &cancel).unwrap();
    let mut pump_until = |shell: &mut Shell, is_there: &dyn Fn(&Shell) -> bool| {
        while !is_there(shell) {
            event_loop.pump_app_events(Some(Duration::from_millis(10)), shell);
            assert!(started.elapsed() < 3 * PATIENCE, "gave up waiting");
        }
    };
    let destroy = |shell: &Shell| shell.pane.iter().for_each(|pane| pane.gpu().device.destroy());
    let generation = |shell: &Shell| shell.host.session.status().snapshot.generation();

    pump_until(&mut shell, &|shell| generation(shell) > 2);
    let (gpu, frame, enough) =
        (shell.pane.as_ref().unwrap().gpu().clone(), shell.host.session.frame(), Cancel::default());
    let stop = enough.clone();
    let screenshots = std::thread::spawn(move || {
        let mut offscreen = Offscreen::new(&gpu);
        while pollster::block_on(offscreen.draw(&frame, (64, 64), &stop)).is_ok() {}
    });
    for width in 300..340 {
        _ = shell.window.as_ref().unwrap().request_inner_size(winit::dpi::PhysicalSize::new(width, 240));
        let before = generation(&shell);
        pump_until(&mut shell, &|shell| generation(shell) > before);
    }
    assert!(!screenshots.is_finished() && shell.host.session.last_notice().is_none(), "resizing broke the device");
    enough.request();
    screenshots.join().unwrap();

    let session = &mut shell.host.session;
    [Action::Hold("glider"), session.point_at(0, 0), PRESS].into_iter().for_each(|action| session.perform(action));
    destroy(&shell);
    pump_until(
        &mut shell,
        &|shell| matches!(shell.host.session.last_notice(), Some(Notice::Info(words)) if words.contains("restarted")),
    );
    // The worker sends a status only for each one that has been drawn.
    for _ in 0..5 {
        let before = generation(&shell);
        pump_until(&mut shell, &|shell| generation(shell) > before);
    }
    assert!(
        shell.outcome.is_ok()
            && shell.pane.as_ref().unwrap().gpu().wait().is_ok()
            && shell.host.session.cells().len() == 5
    );

    // A second failure in a row, this time an error, moves it to another backend.
    let backend = |shell: &Shell| shell.pane.as_ref().map(|pane| pane.gpu().backend());
    let (first, gpu) = (backend(&shell), shell.pane.as_ref().unwrap().gpu());
    let misuse =
        wgpu::BufferDescriptor { label: None, size: 4, usage: wgpu::BufferUsages::empty(), mapped_at_creation: false };
    _ = gpu.device.create_buffer(&misuse);
    pump_until(&mut shell, &|shell| backend(shell).is_some() && backend(shell) != first);
    let before = generation(&shell);
    pump_until(&mut shell, &|shell| generation(shell) > before + 2);

    pump_until(&mut shell, &|shell| {
        destroy(shell);
        shell.outcome.is_err()
    });
    assert!(shell.outcome.as_ref().is_err_and(|error| error.to_string().contains("drawing failed")));
    drop(shell);
    assert!(machine.warnings.lock().unwrap().last().unwrap().ends_with(&machine.files("rescued")[0]));
}
