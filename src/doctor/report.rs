//! What `lifecity doctor` and `?doctor` find and say.

use std::fmt;

use serde::Serialize;
use web_time::Instant;

use super::{
    backends::{backend_name, cause_of},
    pictures::{frame_of, full_check},
};
use crate::{
    prepare::Runner,
    render::{Gpu, IS_IN_BROWSER, WindowFrame, WindowRenderer},
};

/// The frame that is timed, as words and in pixels.
const TIMED: &str = "skip=500 view=32,17,60 quality=medium";
const TIMED_SIZE: [u32; 2] = [1280, 720];

/// Frames are drawn back to back, twice as many each time, until that takes this many seconds or they are this many.
const TIMING_SECONDS: f64 = 0.25;
const MOST_FRAMES: u32 = 64;

/// A frame of more milliseconds than this can't be shown 30 times a second.
const SLOW_FRAME: f64 = 33.0;

/// Of one backend.
#[derive(Serialize)]
pub(crate) struct Diagnosis {
    backend: &'static str,
    adapter: String,
    driver: String,
    software: bool,
    ok: bool,
    /// None if it did not draw rightly.
    frame_ms: Option<f64>,
    problems: Vec<String>,
}

async fn frame_milliseconds(gpu: &Gpu) -> anyhow::Result<f64> {
    let (mut renderer, target) = (WindowRenderer::new(gpu, Runner::Caller), gpu.screen(TIMED_SIZE));
    let frame = frame_of(TIMED)?;
    let frame = WindowFrame { upcoming: Some(frame.clone()), frame, size: TIMED_SIZE };
    let mut seconds_for = async |count: u32| {
        let started = Instant::now();
        (0..count).for_each(|_| _ = renderer.draw(&frame, &target.view, |_| {}));
        gpu.finish().await.map(|()| started.elapsed().as_secs_f64())
    };
    // The first builds the scenery and the pipelines.
    seconds_for(1).await?;
    let mut count = 1;
    loop {
        let seconds = seconds_for(count).await?;
        if seconds >= TIMING_SECONDS || count >= MOST_FRAMES {
            return Ok((seconds / f64::from(count) * 1e5).round() / 100.0);
        }
        count *= 2;
    }
}

impl Diagnosis {
    /// Of a backend that failed before anything was known of its adapter.
    #[cfg(target_family = "wasm")]
    pub fn broken(backend: wgpu::Backend, problem: String) -> Self {
        let (adapter, driver, software, ok, frame_ms) = Default::default();
        Self { backend: backend_name(backend), adapter, driver, software, ok, frame_ms, problems: vec![problem] }
    }

    pub async fn of(adapter: wgpu::Adapter) -> Self {
        let info = adapter.get_info();
        let examine = async {
            let gpu = Gpu::new(adapter).await?;
            let problems: Vec<String> = full_check(&gpu).await?.into_iter().map(Into::into).collect();
            Ok((if problems.is_empty() { Some(frame_milliseconds(&gpu).await?) } else { None }, problems))
        };
        let (frame_ms, problems) = examine.await.unwrap_or_else(|error| (None, vec![cause_of(&error)]));
        Self {
            backend: backend_name(info.backend),
            adapter: info.name,
            driver: format!("{} {}", info.driver, info.driver_info).trim().into(),
            software: info.device_type == wgpu::DeviceType::Cpu,
            ok: problems.is_empty(),
            frame_ms,
            problems,
        }
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match (self.ok, self.software) {
            (true, false) => "works",
            (true, true) => "works, in software",
            (false, _) => "FAILS",
        };
        writeln!(f, "{}: {verdict}", self.backend)?;
        let [width, height] = TIMED_SIZE;
        let frame = self.frame_ms.map(|time| format!("{time:.1} ms at {width}x{height}, medium")).unwrap_or_default();
        let problems = self.problems.iter().map(|problem| ("problem", problem));
        let facts =
            [("adapter", &self.adapter), ("driver", &self.driver), ("frame", &frame)].into_iter().chain(problems);
        facts.filter(|(_, fact)| !fact.is_empty()).try_for_each(|(name, fact)| writeln!(f, "  {name:<9}{fact}"))
    }
}

#[derive(Serialize)]
pub(crate) struct DoctorReport {
    version: &'static str,
    system: String,
    backends: Vec<Diagnosis>,
    /// Those that gave no adapter.
    unavailable: Vec<&'static str>,
}

impl DoctorReport {
    pub fn new(system: String) -> Self {
        Self { version: env!("CARGO_PKG_VERSION"), system, backends: Vec::new(), unavailable: Vec::new() }
    }

    pub fn heading(&self) -> String {
        format!("lifecity {} on {}\n\n", self.version, self.system)
    }

    /// Takes none for a backend with no adapter. Returns its part of the text.
    pub fn add(&mut self, backend: wgpu::Backend, diagnosis: Option<Diagnosis>) -> String {
        match diagnosis {
            Some(diagnosis) => format!("{}\n", self.backends.push_mut(diagnosis)),
            None => format!("{}: no adapter\n\n", self.unavailable.push_mut(backend_name(backend))),
        }
    }

    pub fn is_ok(&self) -> bool {
        self.backends.iter().any(|diagnosis| diagnosis.ok)
    }

    /// The end of the text.
    pub fn advice(&self) -> String {
        let working = self.backends.iter().filter_map(|diagnosis| Some((diagnosis.frame_ms?, diagnosis)));
        let update = if IS_IN_BROWSER {
            "Update the browser and the graphics driver, and turn on graphics acceleration in the browser's settings."
        } else {
            "Install or update the graphics driver."
        };
        let Some((milliseconds, best)) = working.min_by(|one, other| one.0.total_cmp(&other.0)) else {
            return format!("Nothing here can draw the city. {update}\n");
        };
        let [pick, lower] = if IS_IN_BROWSER {
            ["add graphics=", "Add quality=low to the link"]
        } else {
            ["set WGPU_BACKEND=", "Try --quality low"]
        };
        let mut lines = vec![format!("lifecity draws rightly on {}.", best.backend)];
        if self.backends.iter().any(|diagnosis| !diagnosis.ok) {
            let place = if IS_IN_BROWSER { " to the link" } else { "" };
            lines
                .push(format!("To keep to it, {pick}{}{place}. Please send this report to the project.", best.backend));
        }
        if best.software {
            lines.push(format!("No GPU is in use, so it is slow. If there is one: {update}"));
        } else if milliseconds > SLOW_FRAME {
            lines.push(format!("It is slow at this quality. {lower}, or a smaller window."));
        }
        lines.join("\n") + "\n"
    }
}
