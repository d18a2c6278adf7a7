//! `lifecity doctor`, and drivers that fail. Mesa's switches make real ones do so.

use serde_json::Value;

use crate::place::{Place, failure, output};

/// llvmpipe, which serves both Vulkan and GL, then draws nothing.
pub const NO_DRAWING: (&str, &str) = ("LP_NO_RAST", "1");

/// GL is then softpipe, which draws the water black, under a name that has it tried first.
pub const BROKEN_GL: [(&str, &str); 2] = [("force_gl_renderer", "card"), ("GALLIUM_DRIVER", "softpipe")];

const STILL: &str = "record --seed 1 --size 30 -g 50 --quality low --resolution 96x64";

#[test]
#[ignore = "needs Mesa's Vulkan and GL"]
fn the_doctor_passes_a_sound_backend_and_times_it() {
    let said = output(Place::new().lifecity("doctor --json").env("WGPU_BACKEND", "vulkan"));
    let report: Value = serde_json::from_slice(&said).unwrap();
    let [vulkan] = &report["backends"].as_array().unwrap()[..] else { panic!("{report}") };
    assert!(
        vulkan["backend"] == "vulkan" && vulkan["ok"] == true && vulkan["problems"] == Value::Array(Vec::new()),
        "{report}"
    );
    assert!(vulkan["frame_ms"].as_f64().unwrap() > 0.0 && !vulkan["adapter"].as_str().unwrap().is_empty(), "{report}");
}

#[test]
#[ignore = "needs Mesa's Vulkan and GL"]
fn when_no_backend_draws_each_is_named_and_nothing_is_written() {
    let place = Place::new();
    let doctor = place.lifecity("doctor").envs([NO_DRAWING]).output().unwrap();
    let report = String::from_utf8(doctor.stdout).unwrap();
    assert_eq!(doctor.status.code(), Some(1));
    assert!(
        ["vulkan: FAILS", "gl: FAILS", "undrawn", "update the graphics driver"]
            .iter()
            .all(|words| report.contains(words)),
        "{report}"
    );

    let error = failure(place.lifecity(&format!("{STILL} -o a.png")).envs([NO_DRAWING]), 1);
    assert!(["vulkan failed", "gl failed", "lifecity doctor"].iter().all(|words| error.contains(words)), "{error}");
    assert!(!place.path("a.png").exists());
}

#[test]
#[ignore = "needs Mesa's Vulkan and GL"]
fn a_backend_that_draws_wrongly_gives_way_to_the_next() {
    let place = Place::new();
    place.run(&format!("{STILL} -o sound.png"));
    let said = place.lifecity(&format!("{STILL} -o fallen-back.png")).envs(BROKEN_GL).output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&said).contains("another graphics backend is used, since gl failed"));
    assert!(std::fs::read(place.path("sound.png")).unwrap() == std::fs::read(place.path("fallen-back.png")).unwrap());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn it_runs_when_started_through_the_loader() {
    let place = Place::new();
    let libraries = String::from_utf8(output(place.tool("ldd", "").arg(env!("CARGO_BIN_EXE_lifecity")))).unwrap();
    let loader = libraries.split_whitespace().find(|word| word.starts_with('/') && word.contains("/ld-")).unwrap();
    let mut command = place.tool(loader, "");
    output(
        command
            .env_remove("NODEVICE_SELECT")
            .arg(env!("CARGO_BIN_EXE_lifecity"))
            .args(STILL.split(' '))
            .args(["-o", "a.png"]),
    );
    assert!(place.path("a.png").exists());
}
