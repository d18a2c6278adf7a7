//! Turns a simulation into the frames of a film. They depend on film time, never on the clock.

use std::collections::VecDeque;

use super::{
    film_camera::FilmCamera,
    loop_blend::{LoopBlend, LoopPlan, grow_up},
    transitions::{FilmTransitions, FrameCells, FramePosition},
};
use crate::{
    city::{Growth, Snapshot, Transition},
    export::dissolve,
    failure::Cancel,
    journal::{Edit, Entry},
    life::PastLimit,
    prepare::Frame,
    render::{Image, Offscreen},
    settings::{Effect, Film, Settings, whole_and_part},
    sim::Simulation,
    view::{Label, Labeller, STORY_GENERATIONS, Title, Track, Viewpoint, story},
};

/// All that makes one picture of a film.
pub(crate) struct FilmFrame {
    pub frame: Frame,
    /// Where a loop's end fades into its start: the frame to blend in, and its weight.
    pub under: Option<(Frame, f64)>,
    /// The city in the generation that the frame counts as.
    pub city: Snapshot,
    pub title: Title,
    pub labels: Vec<Label>,
}

impl FilmFrame {
    /// Draws the frame, without its text.
    pub(super) async fn draw(
        &self,
        offscreen: &mut Offscreen,
        size: (u32, u32),
        cancel: &Cancel,
    ) -> anyhow::Result<Image> {
        let mut image = offscreen.draw(&self.frame, size, cancel).await?;
        if let Some((under, share)) = &self.under {
            dissolve(&mut image, &offscreen.draw(under, size, cancel).await?, *share as f32);
        }
        Ok(image)
    }
}

pub(crate) struct Frames {
    film: Film,
    settings: Settings,
    /// The changes of rule that are still to come.
    rules: VecDeque<Entry>,
    track: Track,
    transitions: FilmTransitions,
    film_camera: FilmCamera,
    labeller: Option<Labeller>,
    loop_blend: Option<LoopBlend>,
    /// What the track and the film count generations from.
    first_generation: u64,
    /// In a loop whose cells repeat: the laps that have been run, and the generations in one.
    laps: (u64, u64),
    next: u64,
    /// What the user should know about how it is made.
    pub warning: Option<String>,
}

/// Whether it is the default film, which follows a script.
fn tells_the_story(city: &Simulation, settings: &Settings) -> bool {
    let Settings { camera, follow, view, speed, generations, .. } = settings;
    // Buildings that grow for ever would swallow its camera.
    let is_soup = !city.is_pattern() && city.plan.growth == Growth::Skyline;
    let is_directed = settings.looped() || settings.shows_map() || !city.setup.keyframes.is_empty();
    let has_camera = camera.is_some() || follow.is_some() || view.is_some();
    is_soup && !is_directed && !has_camera && speed.is_none() && generations.is_none()
}

fn story_track(city: &mut Simulation, film: Film, settings: &Settings, cancel: &Cancel) -> anyhow::Result<Track> {
    let start = city.checkpoint();
    city.run(STORY_GENERATIONS, cancel, |_| {}).map_err(|error| match error.is::<PastLimit>() {
        true => error.context("the default film first looks ahead (--camera orbit does not)"),
        false => error,
    })?;
    let track =
        story(&city.snapshot(), settings.picture(), film.seconds(), settings.title.as_deref().unwrap_or_default());
    city.restore(&start);
    Ok(if settings.time.is_some() || settings.day_length.is_some() || settings.keeps_its_hour() {
        track.without_hours()
    } else {
        track
    })
}

impl Frames {
    pub fn new(mut city: Simulation, mut film: Film, settings: Settings, cancel: &Cancel) -> anyhow::Result<Self> {
        let settings = settings.with_rules_of(&city.settings());
        let rules = city.entries_ahead().iter().filter(|entry| matches!(entry.edit, Edit::Rule(_))).cloned().collect();
        let (mut first_generation, is_pattern) = (city.world.generation(), city.is_pattern());
        let loop_seconds = settings.looped().then(|| film.seconds());
        let track = match tells_the_story(&city, &settings) {
            true => story_track(&mut city, film, &settings, cancel)?,
            false => {
                let start = city.snapshot();
                city.setup.keyframes.track((&start, is_pattern), &settings, settings.picture().aspect, loop_seconds)
            }
        };
        let opening = track.generations(0.0);
        city.run(opening.unwrap_or(0.0) as u64, cancel, |_| {})?;

        let span = track.generations(film.seconds()).zip(opening).map(|(last, first)| last - first);
        let (whole, part) = whole_and_part(span.unwrap_or(film.generations_at(film.frames)));
        let loop_plan = loop_seconds.map(|_| LoopPlan::of(&mut city, whole, cancel)).transpose()?;
        let (mut lap, mut warning) = (None, None);
        if let Some(period) = loop_plan.as_ref().and_then(|loop_plan| loop_plan.period) {
            let fitted = ((whole as f64 + part) / period as f64).round() as u64 * period;
            let fits = (fitted, 0.0) == (whole, part);
            lap = (fits || span.is_none()).then_some(fitted);
            film.speed = fitted as f64 / film.seconds();
            warning = (!fits).then(|| match lap {
                Some(_) => format!("the cells repeat every {period} generations, so the loop shows {fitted} of them"),
                None => format!("the cells repeat every {period} generations; with {fitted} in its keyframes, the loop would join exactly"),
            });
            if lap.is_some() && city.plan.growth == Growth::Skyline && !settings.shows_map() {
                first_generation += grow_up(&mut city, period, cancel)?;
            }
        }
        let ending = loop_plan.as_ref().map(|loop_plan| &loop_plan.ending);
        let mut frames = Self {
            film_camera: FilmCamera::new((&city.snapshot(), is_pattern), ending, &settings, film),
            transitions: FilmTransitions::new(city, film.fps, loop_seconds),
            labeller: settings.shows(Effect::Labels).then(Labeller::default),
            loop_blend: loop_seconds.map(|_| LoopBlend::new(film)),
            laps: (0, lap.unwrap_or(0)),
            next: 0,
            film,
            settings,
            rules,
            track,
            first_generation,
            warning,
        };
        lap.map(|_| frames.run_unseen_laps(cancel)).transpose()?;
        Ok(frames)
    }

    fn run_unseen_laps(&mut self, cancel: &Cancel) -> anyhow::Result<()> {
        for _ in 0..LoopBlend::laps_before(self.film) {
            let mut loop_blend = LoopBlend::new(self.film);
            for frame in 0..self.film.frames {
                loop_blend.note_unseen(frame, self.cells(frame, cancel)?);
            }
            (self.loop_blend, self.laps.0) = (Some(loop_blend), self.laps.0 + 1);
        }
        Ok(())
    }

    /// The generations that have been run by a frame, and those that are then run in a second.
    fn pace(&self, frame: u64) -> (f64, f64) {
        let directed = |frame: u64| self.track.generations(frame as f64 / self.film.fps);
        match directed(frame).zip(directed(frame + 1)) {
            Some((now, then)) => (now, (then - now) * self.film.fps),
            None => (self.film.generations_at(frame), self.film.speed),
        }
    }

    fn cells(&mut self, frame: u64, cancel: &Cancel) -> anyhow::Result<FrameCells> {
        cancel.check()?;
        let (film, (laps, lap_generations), (generations, speed)) = (self.film, self.laps, self.pace(frame));
        let (whole, part) = whole_and_part(generations);
        let generation = (self.first_generation + laps * lap_generations).saturating_add(whole);
        let seconds = (laps * film.frames + frame) as f64 / film.fps;
        self.transitions.advance(FramePosition { seconds, generation, part, speed }, cancel)
    }

    fn labels(&mut self, seconds: f64, viewpoint: Viewpoint) -> Vec<Label> {
        /// A loop starts with no labels, so they fade out over this long at its end.
        const LAST_SECONDS: f64 = 0.4;
        let Some(labeller) = &mut self.labeller else { return Vec::new() };
        labeller.advance(1.0 / self.film.fps, viewpoint, self.settings.rule(), u64::MAX);
        let left = if self.settings.looped() { (self.film.seconds() - seconds) / LAST_SECONDS } else { 1.0 };
        labeller.labels().into_iter().map(|label| Label { opacity: label.opacity.min(left), ..label }).collect()
    }

    /// Frames come in order, even those that are not drawn, since the camera and the land depend on them all.
    pub fn next(&mut self, cancel: &Cancel) -> anyhow::Result<FilmFrame> {
        let (cells, seconds) = (self.cells(self.next, cancel)?, self.next as f64 / self.film.fps);
        while let Some(change) = self.rules.pop_front_if(|change| change.generation <= cells.reached.generation()) {
            self.settings = self.settings.after([&change]);
        }
        // The map shows one exact generation.
        let shown = if self.settings.shows_map() {
            Transition::at_rest(cells.reached.clone())
        } else {
            cells.buildings.clone()
        };
        let newest = (self.transitions.newest(), self.pace(self.next).1);
        let camera = self.film_camera.camera(seconds, &self.track, newest, &shown, &self.settings);
        let labels = self.labels(seconds, Viewpoint::new(&shown, camera, self.settings.picture()));
        let would_strobe = self.track.generations(0.0).is_none() && self.film.speed > Frame::STROBING_SPEED;
        let frame_of = |cells: FrameCells| match self.settings.shows_map() {
            true => Frame::still(cells.reached, camera, &self.settings),
            false => Frame {
                buildings: cells.buildings,
                land: cells.land,
                steady_blinkers: cells.is_gliding || would_strobe,
                hour: self.film_camera.hour(seconds, &self.track),
                weather: self.film_camera.weather(seconds, &self.track),
                brightness: self.film_camera.brightness(seconds, &self.track),
                seconds,
                loop_seconds: self.settings.looped().then(|| self.film.seconds()),
                ..Frame::still(cells.reached, camera, &self.settings)
            },
        };
        let under = self.loop_blend.as_mut().and_then(|loop_blend| loop_blend.under(self.next, &cells));
        let film_frame = FilmFrame {
            under: under.map(|(cells, share)| (frame_of(cells), share)),
            city: cells.reached.clone(),
            frame: frame_of(cells),
            title: self.track.title(seconds),
            labels,
        };
        self.next += 1;
        Ok(film_frame)
    }
}
