//! Draws frames as the window does, and says what they cost. It serves `benches/render`, and is no part of the API.

#![expect(missing_debug_implementations, reason = "only the benchmarks use these")]

use std::{collections::VecDeque, time::Instant};

pub use crate::render::WorkCounts;
use crate::{
    Simulation,
    app::{Action, Event, Session, Ui, action_for},
    city::Transitions,
    doctor::headless_gpu,
    failure::Cancel,
    prepare::{Frame, Runner},
    record::Frames,
    render::{Gpu, PassTimer, Texture, WindowFrame, WindowRenderer},
    settings::Film,
    sim::Worker,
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
    /// The city runs at its speed, in transitions that are announced as they are in the window.
    Play,
    /// It runs, and each frame shows its generation exactly, as a still does.
    Exact,
    /// Only the camera moves, by a fifth of a degree.
    Turn,
}

/// A window's renderer, with no window.
pub struct Probe {
    gpu: Gpu,
    renderer: WindowRenderer,
    target: Texture,
    frames: Frames,
    /// From one frame to the next, in seconds.
    interval: f64,
    /// Of the buildings and of the land.
    transitions: [Transitions; 2],
    newest: Frame,
    waiting: VecDeque<WindowFrame>,
}

impl Probe {
    /// Plays the film that the city's settings describe.
    pub fn new(Simulation { city, .. }: Simulation, adapter: Adapter) -> anyhow::Result<Self> {
        let gpu = if adapter == Adapter::Idle { Gpu::idle()? } else { headless_gpu()?.0 };
        let (settings, mut renderer) = (city.setup.settings.clone(), WindowRenderer::new(&gpu, Runner::Threads));
        *renderer.timer() = PassTimer::new(&gpu).filter(|_| adapter == Adapter::Real);
        let target = gpu.screen(settings.picture_size().into());
        let film = Film::new(&settings, &city.setup.keyframes, 30.0)?;
        let mut frames = Frames::new(city, film, settings, &Cancel::default())?;
        let newest = frames.next(&Cancel::default())?.frame;
        let transitions = Transitions::for_buildings_and_land(newest.city());
        Ok(Self {
            gpu,
            renderer,
            target,
            frames,
            interval: film.fps.recip(),
            transitions,
            newest,
            waiting: VecDeque::new(),
        })
    }

    /// Makes frames ready to draw. The window simulates on another core, so that is kept out of the drawing's caches.
    pub fn simulate(&mut self, step: Step, frames: usize) -> anyhow::Result<()> {
        for _ in 0..frames {
            let mut upcoming = None;
            match step {
                Step::Play => {
                    let exposure = self.frames.next(&Cancel::default())?;
                    for transitions in &mut self.transitions {
                        transitions.advance_with_notice(exposure.frame.seconds, self.interval, &exposure.city);
                    }
                    let [buildings, land] =
                        self.transitions.each_ref().map(|transitions| transitions.current().clone());
                    self.newest = Frame { buildings, land, ..exposure.frame };
                    let [buildings, land] = self.transitions.each_ref().map(Transitions::upcoming);
                    upcoming = Some(Frame { buildings, land, ..self.newest.clone() });
                }
                Step::Exact => {
                    let exposure = self.frames.next(&Cancel::default())?;
                    self.newest = exposure.frame.at_rest(exposure.city);
                }
                Step::Turn => self.newest.camera.yaw += 0.2,
            }
            let (frame, size) = (self.newest.clone(), [self.target.width(), self.target.height()]);
            self.waiting.push_back(WindowFrame { upcoming: upcoming.or_else(|| Some(frame.clone())), frame, size });
        }
        Ok(())
    }

    /// Submits the next frame that is ready, and gives the seconds that this thread spent on it, waiting included.
    pub fn draw(&mut self) -> Option<f64> {
        let (frame, started) = (self.waiting.pop_front()?, Instant::now());
        self.renderer.draw(&frame, &self.target.view, |_| {});
        Some(started.elapsed().as_secs_f64())
    }

    /// Waits for the frame, and gives the adapter's seconds for each pass, if it has a clock.
    pub fn finish(&mut self) -> anyhow::Result<Vec<(&'static str, f64)>> {
        self.gpu.wait()?;
        self.renderer.timer().as_mut().map_or(Ok(Vec::new()), |timer| timer.read(&self.gpu))
    }

    /// Since it was made.
    pub fn counts(&self) -> WorkCounts {
        self.gpu.counts()
    }
}

/// A window's controls over a running city, with no window.
pub struct Controls {
    session: Session,
    worker: Worker,
    ui: Ui,
    context: egui::Context,
    frames: u32,
}

impl Controls {
    /// With what some keys, such as `iw`, open.
    pub fn new(Simulation { city, .. }: Simulation, keys: &str) -> Self {
        let (worker, status) = Worker::new(city);
        let mut session = Session::new(status);
        session.perform(Action::MovePointer(Some(glam::DVec2::new(-0.1, 0.2))));
        keys.matches(char::is_alphanumeric)
            .filter_map(|key| action_for(key, "", false, false))
            .for_each(|action| session.perform(action));
        Self { session, worker, ui: Ui::default(), context: Ui::new_context(), frames: 0 }
    }

    /// The seconds that a frame takes to follow the city, lay the controls out, and turn them into triangles.
    pub fn frame(&mut self) -> f64 {
        const INTERVAL: f64 = 1.0 / 60.0;
        self.frames += 1;
        let seconds = f64::from(self.frames) * INTERVAL;
        let Self { session, worker, ui, context, .. } = self;
        session.take_commands().into_iter().for_each(|command| worker.receive(command));
        worker.tick(seconds, 4);
        worker.take_events().for_each(|event| session.receive(Event::Worker(event)));
        let (started, viewport) = (Instant::now(), session.viewport());
        session.advance(seconds, INTERVAL, viewport);
        let screen =
            egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(viewport.size.0 as f32, viewport.size.1 as f32));
        let input = egui::RawInput { screen_rect: Some(screen), time: Some(seconds), ..Default::default() };
        let mut output = context.run_ui(input, |root| ui.show(root.ctx(), session, &mut Vec::new()));
        std::hint::black_box(context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point));
        output.drop_without_applying_deltas();
        started.elapsed().as_secs_f64()
    }
}
