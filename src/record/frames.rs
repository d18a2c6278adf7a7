//! Turns a simulation into the frames of a film. Only film time reaches them.

use crate::{
    city::{Glide, Growth, Passage, Snapshot},
    failure::Cancel,
    life::OutOfMemory,
    render::Frame,
    settings::{Film, Settings},
    sim::Simulation,
    view::{CameraMove, Director, Picture, STORY_GENERATIONS, Track, opening_camera, story},
};

/// One sunset in twenty seconds.
const DAY_LENGTH: f64 = 170.0;

enum Direction {
    /// At an even pace, with a camera that follows what happens.
    Live(Director),
    Scripted(Track),
}

pub(crate) struct Frames {
    city: Simulation,
    film: Film,
    settings: Settings,
    aspect: f64,
    first_generation: u64,
    direction: Direction,
    /// The newest generation taken, and the one before it if that was taken too.
    newest: Snapshot,
    older: Option<Snapshot>,
    /// Takes over from showing every generation once they come too fast.
    buildings: Option<Glide>,
    land: Glide,
    next: u64,
}

/// Whether it is the default film, which follows a script.
fn tells_the_story(city: &Simulation, settings: &Settings) -> bool {
    let Settings { camera, view, speed, generations, .. } = settings;
    // Buildings that grow for ever would swallow its camera.
    let is_soup = !city.is_pattern() && city.plan.growth == Growth::Skyline;
    is_soup && camera.is_none() && view.is_none() && speed.is_none() && generations.is_none()
}

impl Frames {
    pub fn new(mut city: Simulation, film: Film, settings: Settings, cancel: &Cancel) -> anyhow::Result<Self> {
        let (newest, picture) = (city.snapshot(), settings.picture());
        let direction = if tells_the_story(&city, &settings) {
            city.run(STORY_GENERATIONS, cancel, |_| {}).map_err(|error| match error.is::<OutOfMemory>() {
                true => error.context("the default film first looks ahead (--camera orbit does not)"),
                false => error,
            })?;
            let track = story(&city.snapshot(), picture, film.seconds());
            city.world.restore(&newest.cells);
            Direction::Scripted(track)
        } else {
            Direction::Live(director(&newest, city.is_pattern(), &settings, picture, film))
        };
        Ok(Self {
            first_generation: newest.generation(),
            land: Glide::new(newest.clone(), Glide::LAND_SECONDS),
            aspect: picture.aspect,
            city,
            film,
            settings,
            direction,
            newest,
            older: None,
            buildings: None,
            next: 0,
        })
    }

    /// The next frame, and the generation that it counts as. Frames come in order, even those that are not
    /// drawn, since the camera and the land depend on them all.
    pub fn next(&mut self, cancel: &Cancel) -> anyhow::Result<(Frame, Snapshot)> {
        cancel.check()?;
        let (seconds, interval) = (self.next as f64 / self.film.fps, 1.0 / self.film.fps);
        let ((whole, part), speed) = match &self.direction {
            Direction::Live(_) => (self.film.position(self.next), self.film.speed),
            Direction::Scripted(track) => {
                let [now, then] = [seconds, seconds + interval].map(|seconds| track.at(seconds).generations);
                ((now as u64, now.fract()), (then - now) / interval)
            }
        };
        let generation = self.first_generation + whole;
        self.reach(generation, cancel)?;
        let reached =
            self.older.as_ref().filter(|_| self.newest.generation() > generation).unwrap_or(&self.newest).clone();

        // The glide takes over as a generation starts, so that nothing jumps.
        let has_just_arrived = part < speed * interval;
        if speed > Glide::BUILDING_SECONDS.recip().min(self.film.fps) && has_just_arrived {
            self.buildings.get_or_insert_with(|| Glide::new(reached.clone(), Glide::BUILDING_SECONDS));
        }
        let buildings = if let Some(glide) = &mut self.buildings {
            glide.advance(seconds, interval, &reached);
            glide.passage().clone()
        } else if part > 0.0 {
            self.reach(generation + 1, cancel)?;
            Passage { to: self.newest.clone(), from: Some((reached.clone(), part)) }
        } else {
            Passage::at_rest(reached.clone())
        };
        self.land.advance(seconds, interval, &reached);

        let hour = self.settings.hour() + seconds * self.settings.hours_per_second(DAY_LENGTH);
        let (camera, hour) = match &mut self.direction {
            Direction::Live(director) => {
                (director.advance(if self.next == 0 { 0.0 } else { interval }, &self.newest, self.aspect), hour)
            }
            Direction::Scripted(track) => {
                let moment = track.at(seconds);
                let is_timed = self.settings.time.is_some() || self.settings.day_length.is_some();
                (moment.camera.above_ground(&reached.plan.land), if is_timed { hour } else { moment.hour })
            }
        };
        self.next += 1;
        let frame = Frame {
            buildings,
            land: self.land.passage().clone(),
            steady_blinkers: self.buildings.is_some()
                || matches!(self.direction, Direction::Live(_)) && speed > Frame::STROBING_SPEED,
            hour,
            seconds,
            ..Frame::still(reached.clone(), camera, &self.settings)
        };
        Ok((frame, reached))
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

fn director(city: &Snapshot, is_pattern: bool, settings: &Settings, picture: Picture, film: Film) -> Director {
    let (kind, opening) =
        (settings.camera.unwrap_or(CameraMove::Orbit), opening_camera(city, settings.view, is_pattern, picture));
    match settings.view {
        Some(_) => Director::new(kind, opening),
        None => Director::unscripted(kind, opening, city, is_pattern, film.seconds(), picture.aspect),
    }
}
