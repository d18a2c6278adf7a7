//! Draws frames as the window does, and says what they cost. It serves `benches/render`, and is no part of the API.

use std::time::Instant;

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

/// The seconds that the CPU spent on one frame.
pub struct Cost {
    /// On stepping and copying the city.
    pub simulating: f64,
    /// From having the city to having submitted the frame.
    pub drawing: f64,
}

/// A window's renderer, with no window.
pub struct Probe {
    gpu: Gpu,
    renderer: Renderer,
    target: wgpu::TextureView,
    frames: Frames,
    frame: Frame,
}

impl Probe {
    /// Plays the film that the city's settings describe.
    pub fn new(Simulation { city, .. }: Simulation, adapter: Adapter) -> anyhow::Result<Self> {
        let gpu = if adapter == Adapter::Idle { Gpu::idle() } else { Gpu::headless() }?;
        let (settings, mut renderer) = (city.setup.settings.clone(), Renderer::new(&gpu));
        renderer.timer = PassTimer::new(&gpu).filter(|_| adapter == Adapter::Real);
        let target = gpu.screen(settings.picture_size().into());
        let mut frames = Frames::new(city, Film::new(&settings, 30.0)?, settings, &Cancel::default())?;
        let (frame, _) = frames.next(&Cancel::default())?;
        Ok(Self { gpu, renderer, target, frames, frame })
    }

    /// Submits the next frame.
    pub fn draw(&mut self, step: Step) -> anyhow::Result<Cost> {
        let started = Instant::now();
        match step {
            Step::Play => (self.frame, _) = self.frames.next(&Cancel::default())?,
            Step::Exact => {
                let (frame, city) = self.frames.next(&Cancel::default())?;
                self.frame = frame.at_rest(city);
            }
            Step::Turn => self.frame.camera.yaw += 0.2,
        }
        let (simulating, size) = (started.elapsed().as_secs_f64(), self.target.texture().size());
        self.renderer.draw(&self.frame, [size.width, size.height], &self.target, |_| {});
        Ok(Cost { simulating, drawing: started.elapsed().as_secs_f64() - simulating })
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
