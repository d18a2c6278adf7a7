//! The window's state, and how it moves with time.

use std::{collections::VecDeque, path::PathBuf, sync::Arc};

use glam::DVec2;

use super::{
    action::Action,
    drawing::Tool,
    files::Jobs,
    gauges::{Graph, Rate},
    pointer::Drag,
    rig::Rig,
    screensaver::Screensaver,
    ui::PANEL_EXTENT,
};
use crate::{
    city::{Glide, Land},
    record::Still,
    render::{Frame, Look},
    settings::{Effect, Group, Settings, Speed},
    sim::{Notice, Runner, Simulation, Status},
    view::{Camera, CameraMove, Director, Picture, WIDE_LENS, opening_camera},
};

const DAY_LENGTH: f64 = 1800.0;

/// The longest that buildings take to move, however slowly the city runs.
const SLOWEST_MOTION_SECONDS: f64 = 1.0;

const HINT_SECONDS: f64 = 15.0;
const MAX_MESSAGES: usize = 3;

/// Work that needs the desktop or the adapter.
#[derive(Debug, PartialEq)]
pub(super) enum Chore {
    Quit,
    Fullscreen(bool),
    SetClipboard(String),
    Paste,
    OpenDialog,
    SaveDialog,
    Screenshot,
}

pub(super) type Waker = Arc<dyn Fn() + Send + Sync>;

pub(super) struct Session {
    pub runner: Runner,
    pub status: Status,
    /// The city's settings, with what has been changed since.
    pub settings: Settings,
    pub hour: f64,
    /// Of the picture, in pixels.
    pub size: (u32, u32),
    pub pixels_per_point: f64,
    pub rig: Rig,
    pub pointer: Option<DVec2>,
    pub drag: Option<Drag>,
    pub tool: Tool,
    pub stroke: u64,
    pub jobs: Jobs,
    pub chores: Vec<Chore>,
    /// Each with the time at which it goes.
    pub messages: VecDeque<(Notice, f64)>,
    /// Waits for an answer about unsaved drawing.
    pub unconfirmed: Option<Action>,
    /// The edit count of the last save.
    pub saved_edits: u64,
    /// While a new city is on its way: whether it takes over the present camera.
    pub loading: Option<bool>,
    pub screensaver: Option<Screensaver>,
    pub shows_help: bool,
    pub shows_hint: bool,
    pub graph: Graph,
    pub generation_rate: Rate,
    pub frame_rate: Rate,
    /// Where screenshots go.
    pub folder: PathBuf,
    frames: u64,
    seconds: f64,
    /// Stands still while paused.
    city_seconds: f64,
    buildings: Glide,
    land: Glide,
}

impl Session {
    pub fn new(city: Simulation, waker: Waker) -> std::io::Result<Self> {
        let mut settings = city.setup.settings.clone();
        let jobs = Jobs::new(Arc::clone(&waker));
        let (runner, status) = Runner::spawn(city, move || waker())?;
        if settings.screensaver() {
            settings.fullscreen = Some(true);
            settings.set_shown(Effect::Panel, false);
            settings.camera.get_or_insert(CameraMove::Tour);
        }
        let size = settings.picture_size();
        Ok(Self {
            rig: opening_rig(&status, &settings, picture(&settings, size, 1.0), !settings.paused()),
            buildings: Glide::new(status.snapshot.clone(), Glide::BUILDING_SECONDS),
            land: Glide::new(status.snapshot.clone(), Glide::LAND_SECONDS),
            pixels_per_point: 1.0,
            hour: settings.hour(),
            screensaver: settings.screensaver().then(Screensaver::default),
            shows_hint: settings.shows(Effect::Panel),
            runner,
            status,
            settings,
            size,
            jobs,
            pointer: None,
            drag: None,
            tool: Tool::Camera,
            stroke: 0,
            chores: Vec::new(),
            messages: VecDeque::new(),
            unconfirmed: None,
            saved_edits: 0,
            loading: None,
            shows_help: false,
            graph: Graph::default(),
            generation_rate: Rate::default(),
            frame_rate: Rate::default(),
            folder: PathBuf::new(),
            frames: 0,
            seconds: 0.0,
            city_seconds: 0.0,
        })
    }

    pub fn land(&self) -> &Land {
        &self.status.snapshot.plan.land
    }

    pub fn camera(&self) -> Camera {
        self.rig.camera(self.land())
    }

    pub fn aspect(&self) -> f64 {
        self.picture().aspect
    }

    pub fn picture(&self) -> Picture {
        picture(&self.settings, self.size, self.pixels_per_point)
    }

    /// Moves on to the frame at `seconds`. After a rest, `elapsed` is less than the time since the last.
    pub fn advance(&mut self, seconds: f64, elapsed: f64) {
        self.seconds = seconds;
        self.catch_up();
        let (city, running) = (self.status.snapshot.clone(), self.status.running);
        self.rig.advance(elapsed, &city, self.aspect(), running);
        self.buildings.seconds = self.motion_seconds();
        self.buildings.advance(seconds, elapsed, &city);
        self.land.advance(seconds, elapsed, &city);
        if running {
            self.city_seconds += elapsed;
            self.hour = (self.hour + elapsed * self.settings.hours_per_second(DAY_LENGTH)).rem_euclid(24.0);
            self.generation_rate.note(seconds, city.generation());
        } else {
            self.generation_rate = Rate::default();
        }
        // It never throws away what someone has drawn.
        if self.has_unsaved_drawing() {
            self.screensaver = None;
        }
        if running && self.screensaver.as_mut().is_some_and(|screensaver| screensaver.advance(elapsed, &city)) {
            self.perform(Action::NewRandom);
        }
        self.frames += 1;
        self.frame_rate.note(seconds, self.frames);
        self.graph.note(city.generation(), self.status.census.population);
        self.messages.retain(|(_, until)| seconds < *until);
        self.shows_hint &= seconds < HINT_SECONDS;
    }

    /// Takes in whatever the other threads have finished.
    pub fn catch_up(&mut self) {
        if let Some(status) = self.runner.take_status() {
            let is_new_city = status.city_number != self.status.city_number;
            self.status = status;
            if is_new_city {
                self.adopt_city();
            }
            if self.runner.is_caught_up(&self.status) && self.loading.take().is_some() {
                self.screensaver = self.screensaver.take().map(|_| Screensaver::default());
            }
        }
        for notice in self.runner.take_notices().collect::<Vec<_>>() {
            // A screensaver has nobody to tell, so it just moves on.
            if self.screensaver.is_some() && matches!(notice, Notice::Error(_)) && !self.status.running {
                self.perform(Action::NewRandom);
                self.perform(Action::ToggleRun);
            }
            self.show(notice);
        }
        while let Some(outcome) = self.jobs.take_outcome() {
            self.conclude(outcome);
        }
    }

    fn adopt_city(&mut self) {
        let mut settings = self.status.setup.settings.without(|option| option.group == Group::Window);
        settings.fullscreen = self.settings.fullscreen;
        settings.set_shown(Effect::Panel, self.settings.shows(Effect::Panel));
        self.hour = settings.hour();
        self.settings = settings;
        if self.loading != Some(true) || self.rig.is_directed() || self.screensaver.is_some() {
            self.rig = opening_rig(&self.status, &self.settings, self.picture(), self.status.running);
        }
        self.buildings = Glide::new(self.status.snapshot.clone(), Glide::BUILDING_SECONDS);
        self.land = Glide::new(self.status.snapshot.clone(), Glide::LAND_SECONDS);
        (self.graph, self.generation_rate, self.saved_edits, self.drag) = Default::default();
    }

    pub fn has_unsaved_drawing(&self) -> bool {
        self.status.edit_count != self.saved_edits
    }

    pub fn show(&mut self, notice: Notice) {
        let lasts = if matches!(notice, Notice::Error(_)) { 20.0 } else { 5.0 };
        self.messages.retain(|(shown, _)| *shown != notice);
        self.messages.push_back((notice, self.seconds + lasts));
        self.messages.drain(..self.messages.len().saturating_sub(MAX_MESSAGES));
    }

    pub fn inform(&mut self, message: impl Into<String>) {
        self.show(Notice::Info(message.into()));
    }

    /// When something on screen next goes away by itself.
    pub fn next_expiry(&self) -> Option<f64> {
        self.messages
            .iter()
            .map(|(_, until)| *until)
            .chain(self.shows_hint.then_some(HINT_SECONDS))
            .min_by(f64::total_cmp)
    }

    /// How long buildings take to move from one generation that is shown to the next.
    fn motion_seconds(&self) -> f64 {
        match self.settings.speed() {
            Speed::PerSecond(speed) if self.status.running => {
                speed.recip().clamp(Glide::BUILDING_SECONDS, SLOWEST_MOTION_SECONDS)
            }
            _ => Glide::BUILDING_SECONDS,
        }
    }

    pub fn is_moving(&self) -> bool {
        let is_behind = |glide: &Glide| glide.passage().from.is_some() || !glide.passage().to.is(&self.status.snapshot);
        self.status.running || self.rig.is_easing() || is_behind(&self.buildings) || is_behind(&self.land)
    }

    pub fn frame(&self) -> Frame {
        let is_slow = matches!(self.settings.speed(), Speed::PerSecond(speed) if speed <= Frame::STROBING_SPEED);
        Frame {
            buildings: self.buildings.passage().clone(),
            land: self.land.passage().clone(),
            steady_blinkers: self.status.running && !is_slow,
            camera: self.camera(),
            hour: self.hour,
            seconds: self.city_seconds,
            brightness: self.screensaver.as_ref().filter(|_| self.status.running).map_or(1.0, Screensaver::brightness),
            look: Look::new(&self.settings, self.land()),
        }
    }

    /// The city and this view of it.
    pub fn still(&self) -> Still {
        let mut settings = Settings {
            view: Some(self.camera().view()),
            lens: Some(self.camera().lens).filter(|lens| *lens != WIDE_LENS),
            resolution: Some(self.size),
            ..self.settings.clone()
        };
        settings.set_hour(self.hour);
        Still {
            city: self.status.snapshot.clone(),
            setup: Arc::clone(&self.status.setup),
            settings,
            is_edited: self.status.edit_count > 0,
        }
    }

    pub fn title(&self) -> String {
        let state =
            if self.status.running { format!("{:.0} fps", self.frame_rate.per_second()) } else { "paused".into() };
        format!(
            "lifecity - generation {} - population {} - {state}",
            self.status.snapshot.generation(),
            self.status.census.population
        )
    }
}

fn picture(settings: &Settings, (width, height): (u32, u32), pixels_per_point: f64) -> Picture {
    let panel = if settings.shows(Effect::Panel) { f64::from(PANEL_EXTENT) * pixels_per_point } else { 0.0 };
    let covered = (panel / f64::from(width)).min(0.5);
    Picture { aspect: f64::from(width) / f64::from(height), lens: settings.lens_degrees(), covered }
}

fn opening_rig(status: &Status, settings: &Settings, picture: Picture, is_running: bool) -> Rig {
    let (city, is_pattern) = (&status.snapshot, status.setup.is_pattern());
    let camera = opening_camera(city, settings.view, is_pattern, picture);
    if is_running && !is_pattern && settings.view.is_none() && settings.camera.is_none() {
        Rig::directed(Director::approach(city, camera, picture))
    } else {
        Rig::new(camera, settings.camera.unwrap_or(CameraMove::Fixed))
    }
}
