//! Draws frames as the window does, and says what they cost. It serves `benches/render`, and is no part of the API.

use std::{collections::VecDeque, time::Instant};

pub use crate::render::Counts;
use crate::{
    Simulation,
    failure::Cancel,
    record::Frames,
    render::{Frame, Gpu, PassTimer, Renderer},
    settings::Film,
};

/// What the frames go to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Adapter {
    /// The best there is.
    Real,
    /// One that is treated as a GPU and draws nothing, which leaves only the work of the CPU.
    Idle,
}

/// What changes from one frame to the next.
#[derive(Clone, Copy)]
pub enum Step {
    /// The city runs at its speed, and glides as it does in the window.
    Play,
    /// It runs, and each frame shows its generation exactly, as a still does.
    Exact,
    /// Only the camera moves, by a fifth of a degree.
    Turn,
}

/// A window's renderer, with no window.
pub struct Probe {
    gpu: Gpu,
    renderer: Renderer,
    target: wgpu::TextureView,
    frames: Frames,
    newest: Frame,
    waiting: VecDeque<Frame>,
}

impl Probe {
    /// Plays the film that the city's settings describe.
    pub fn new(Simulation { city, .. }: Simulation, adapter: Adapter) -> anyhow::Result<Self> {
        let gpu = if adapter == Adapter::Idle { Gpu::idle() } else { Gpu::headless() }?;
        let (settings, mut renderer) = (city.setup.settings.clone(), Renderer::new(&gpu));
        renderer.timer = PassTimer::new(&gpu).filter(|_| adapter == Adapter::Real);
        let target = gpu.screen(settings.picture_size().into());
        let film = Film::new(&settings, &city.setup.keyframes, 30.0)?;
        let mut frames = Frames::new(city, film, settings, &Cancel::default())?;
        let newest = frames.next(&Cancel::default())?.frame;
        Ok(Self { gpu, renderer, target, frames, newest, waiting: VecDeque::new() })
    }

    /// Makes frames ready to draw. The window simulates on another core, so that is kept out of the drawing's caches.
    pub fn simulate(&mut self, step: Step, frames: usize) -> anyhow::Result<()> {
        for _ in 0..frames {
            match step {
                Step::Play => self.newest = self.frames.next(&Cancel::default())?.frame,
                Step::Exact => {
                    let exposure = self.frames.next(&Cancel::default())?;
                    self.newest = exposure.frame.at_rest(exposure.city);
                }
                Step::Turn => self.newest.camera.yaw += 0.2,
            }
            self.waiting.push_back(self.newest.clone());
        }
        Ok(())
    }

    /// Submits the next frame that is ready, and gives the seconds that the CPU spent on it.
    pub fn draw(&mut self) -> Option<f64> {
        let (frame, size, started) = (self.waiting.pop_front()?, self.target.texture().size(), Instant::now());
        self.renderer.draw(&frame, [size.width, size.height], &self.target, |_| {});
        Some(started.elapsed().as_secs_f64())
    }

    /// Waits for the frame, and gives the adapter's seconds for each pass, if it has a clock.
    pub fn finish(&mut self) -> anyhow::Result<Vec<(&'static str, f64)>> {
        self.gpu.wait()?;
        self.renderer.timer.as_mut().map_or(Ok(Vec::new()), |timer| timer.read(&self.gpu))
    }

    /// Since it was made.
    pub fn counts(&self) -> Counts {
        self.gpu.counts()
    }
}
