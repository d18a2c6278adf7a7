//! Turns a simulation into the frames of a film. Only film time reaches them.

use crate::{
    city::Snapshot,
    failure::Cancel,
    render::Frame,
    settings::{Film, Settings},
    sim::Simulation,
    view::{CameraMove, Director, opening_camera},
};

/// One sunset in the default film.
const DAY_LENGTH: f64 = 170.0;

pub(super) struct Frames {
    city: Simulation,
    film: Film,
    settings: Settings,
    aspect: f64,
    first_generation: u64,
    director: Director,
    /// The newest generation taken, and the one before it if that was taken too.
    newest: Snapshot,
    older: Option<Snapshot>,
    next: u64,
}

impl Frames {
    pub fn new(mut city: Simulation, film: Film, settings: Settings) -> Self {
        let (newest, (width, height)) = (city.snapshot(), settings.picture_size());
        let (aspect, kind) = (f64::from(width) / f64::from(height), settings.camera.unwrap_or(CameraMove::Orbit));
        let opening = opening_camera(&newest, settings.view, city.is_pattern(), aspect);
        let director = match settings.view {
            Some(_) => Director::new(kind, opening),
            None => Director::unscripted(kind, opening, &newest, city.is_pattern(), film.seconds(), aspect),
        };
        Self {
            first_generation: newest.generation(),
            city,
            film,
            settings,
            aspect,
            director,
            newest,
            older: None,
            next: 0,
        }
    }

    /// Frames come in order, even those that are not drawn, since the camera depends on them all.
    pub fn next(&mut self, cancel: &Cancel) -> anyhow::Result<Frame> {
        cancel.check()?;
        let (whole, part) = self.film.position(self.next);
        // Across skipped generations, buildings snap.
        let is_smooth = self.film.speed <= self.film.fps;
        let generation = self.first_generation + whole;
        self.reach(generation, cancel)?;
        let is_moving = is_smooth && part > 0.0;
        if is_moving {
            self.reach(generation + 1, cancel)?;
        }
        let seconds = self.next as f64 / self.film.fps;
        let camera =
            self.director.advance(if self.next == 0 { 0.0 } else { 1.0 / self.film.fps }, &self.newest, self.aspect);
        self.next += 1;
        Ok(Frame {
            previous: self.older.clone().filter(|_| is_moving).map(|older| (older, part)),
            steady_blinkers: self.film.speed > Frame::STROBING_SPEED,
            hour: self.settings.hour() + seconds * self.settings.hours_per_second(DAY_LENGTH),
            seconds,
            ..Frame::still(self.newest.clone(), camera, &self.settings)
        })
    }

    fn reach(&mut self, generation: u64, cancel: &Cancel) -> anyhow::Result<()> {
        if generation > self.newest.generation() {
            self.city.run(generation - self.newest.generation(), cancel, |_| {})?;
            self.older = Some(std::mem::replace(&mut self.newest, self.city.snapshot()))
                .filter(|older| older.generation() + 1 == generation);
        }
        Ok(())
    }
}
