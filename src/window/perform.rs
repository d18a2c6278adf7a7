//! Carries out actions.

use std::{path::PathBuf, sync::Arc};

use glam::DVec2;

use super::{
    action::Action,
    drawing::{Stamp, Tool},
    rig::Rig,
    session::{Chore, Session},
};
use crate::{
    export::extension,
    pattern,
    settings::{Effect, Group, Settings, Speed},
    sim::{Brush, Command, Notice, Request, Setup},
    store::{LoadedScene, Source},
    view::{Camera, CameraMove, PALETTES, fit_city},
};

/// What + and - step through, before `max`.
pub(super) const SPEEDS: [f64; 13] =
    [0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0, 1000.0, 3000.0, 10_000.0];

impl Session {
    pub fn perform(&mut self, action: Action) {
        // Asking for the same thing twice is an answer too.
        if action.discards_the_city() && self.has_unsaved_drawing() && self.unconfirmed.as_ref() != Some(&action) {
            self.unconfirmed = Some(action);
        } else {
            self.carry_out(action);
        }
    }

    fn carry_out(&mut self, action: Action) {
        if action.discards_the_city() {
            self.unconfirmed = None;
        }
        let (plan, aspect) = (Arc::clone(&self.status.snapshot.plan), self.aspect());
        match action {
            Action::ToggleRun => self.runner.send(Command::ToggleRun),
            Action::Step(steps) => self.runner.send(Command::Step(steps)),
            Action::Seek(generation) => self.runner.send(Command::Seek(generation)),
            Action::ChangeSpeed(notches) => self.change_speed(notches),

            Action::Restart => {
                let setup = Setup {
                    settings: self.status.setup.settings.under(&self.preferences(true)),
                    ..Setup::clone(&self.status.setup)
                };
                self.load(true, move || Ok(setup));
            }
            Action::NewRandom => self.sow(Settings { seed: None, ..self.settings.clone() }),
            Action::NewCity(settings) => self.sow(*settings),
            Action::Open(path) if ["toml", "png"].contains(&extension(&path).as_str()) => self.open_scene(path),
            Action::Open(path) => {
                let scene = LoadedScene { settings: self.preferences(false), source: None };
                self.load(false, move || {
                    Request {
                        source: Some(Source::open(&path, scene.settings.max_memory().0)?),
                        scene,
                        ..Request::default()
                    }
                    .resolve()
                });
            }
            Action::OpenScene(path) => self.open_scene(path),
            Action::AskToOpen => self.chores.push(Chore::OpenDialog),
            Action::AskToSave => self.chores.push(Chore::SaveDialog),
            Action::Save(path) => self.save(path),
            Action::Copy => self.copy_rle(),
            Action::CopyCommand => self.copy_command(),
            Action::AskToPaste => self.chores.push(Chore::Paste),
            Action::Paste(text) => self.paste(text),
            Action::Screenshot => self.chores.push(Chore::Screenshot),

            Action::Set(name, value) => self.set(name, &value),
            Action::Show(effect, shown) => self.settings.set_shown(effect, shown),
            Action::NextPalette => {
                let mut names = PALETTES
                    .iter()
                    .map(|palette| palette.0)
                    .cycle()
                    .skip_while(|name| *name != self.settings.palette());
                let next = names.nth(1).expect("the cycle never ends");
                self.set("palette", next);
                self.inform(format!("Palette: {next}"));
            }

            Action::Fit => self.rig.go_to(fit_city(&self.status.snapshot, self.camera(), self.picture())),
            Action::Nudge(right, up) => self.rig.nudge(DVec2::new(right, up), &plan.land),
            Action::Zoom(factor) => self.rig.zoom(factor, self.pointer.unwrap_or_default(), &plan.land, aspect),
            Action::MovePointer(point) => self.move_pointer(point),
            Action::Press { button, shift } => self.press(button, shift),
            Action::Release => self.release(),

            Action::ToggleDraw => {
                self.carry_out(Action::PickBrush((!matches!(self.tool, Tool::Brush(_))).then_some(Brush::Build)))
            }
            Action::PickBrush(brush) => self.tool = brush.map_or(Tool::Camera, Tool::Brush),
            Action::Hold(name) => {
                self.tool = pattern::builtin(name)
                    .and_then(|builtin| Stamp::new(&builtin.pattern()).ok())
                    .map_or(Tool::Camera, Tool::Stamp)
            }
            Action::Turn | Action::Flip => {
                if let Tool::Stamp(stamp) = &mut self.tool {
                    if action == Action::Turn { stamp.turn() } else { stamp.flip() }
                }
            }
            Action::Undo => self.runner.send(Command::Undo),
            Action::Redo => self.runner.send(Command::Redo),

            Action::ToggleHelp => (self.shows_help, self.shows_hint) = (!self.shows_help, false),
            Action::TogglePanel => self.settings.set_shown(Effect::Panel, !self.settings.shows(Effect::Panel)),
            Action::ToggleFullscreen => {
                self.settings.fullscreen = Some(!self.settings.fullscreen());
                self.chores.push(Chore::Fullscreen(self.settings.fullscreen()));
            }
            Action::Discard => self.unconfirmed.take().into_iter().for_each(|action| self.carry_out(action)),
            Action::Cancel => self.cancel(),
            Action::Quit => self.chores.push(Chore::Quit),
        }
    }

    /// Backs out of one thing, the most recent kind first.
    fn cancel(&mut self) {
        if self.unconfirmed.take().is_some()
            || std::mem::take(&mut self.shows_help)
            || std::mem::take(&mut self.tool) != Tool::Camera
        {
            return;
        }
        if self.loading.is_some() {
            self.runner.cancel_load();
        } else if self.settings.fullscreen() {
            self.screensaver = None;
            self.carry_out(Action::ToggleFullscreen);
        }
        self.messages.clear();
    }

    /// The speed's place in [`SPEEDS`]; one past the end for `max`.
    pub fn speed_notch(&self) -> usize {
        match self.settings.speed() {
            Speed::PerSecond(speed) => SPEEDS.partition_point(|notch| *notch < speed).min(SPEEDS.len() - 1),
            Speed::Max => SPEEDS.len(),
        }
    }

    fn change_speed(&mut self, notches: i32) {
        let speed = SPEEDS.get(self.speed_notch().saturating_add_signed(notches as isize));
        self.set("speed", &speed.map_or("max".into(), f64::to_string));
    }

    fn set(&mut self, name: &str, value: &str) {
        if let Err(cause) = self.settings.set(name, value) {
            return self.show(Notice::Error(format!("{name}: {cause}")));
        }
        match name {
            "speed" => self.runner.send(Command::Speed(self.settings.speed())),
            "threads" => self.runner.send(Command::Threads(self.settings.thread_count())),
            "time" => self.hour = self.settings.hour(),
            "lens" => self.rig.go_to(Camera { lens: self.settings.lens_degrees(), ..self.camera() }),
            "palette" => self.settings.colours = None,
            "camera" => self.rig = Rig::new(self.camera(), self.settings.camera.unwrap_or(CameraMove::Fixed)),
            _ => {}
        }
    }

    /// The picture's and the machine's settings, which outlive a city. Its view and title only outlive it
    /// into one that is the `same_kind`.
    fn preferences(&self, same_kind: bool) -> Settings {
        let belongs_to_city = |name: &str| !same_kind && matches!(name, "view" | "title");
        let mut settings = self
            .settings
            .without(|option| !matches!(option.group, Group::Picture | Group::Machine) || belongs_to_city(option.name));
        settings.set_hour(self.hour);
        settings.camera = settings.camera.filter(|_| self.rig.is_directed() || self.screensaver.is_some());
        settings
    }

    fn sow(&mut self, city: Settings) {
        let same_kind = !self.status.setup.is_pattern() && city.size() == self.settings.size();
        let flags = city
            .without(|option| !matches!(option.group, Group::Start | Group::City))
            .under(&self.preferences(same_kind));
        let heightmap_path = self.status.setup.heightmap_path.clone();
        self.load(same_kind && city.terrain() == crate::settings::Terrain::Flat, move || {
            let setup = Request { flags, ..Request::default() }.resolve()?;
            Ok(Setup { heightmap_path: setup.heightmap_path.or(heightmap_path), ..setup })
        });
    }

    fn open_scene(&mut self, path: PathBuf) {
        let flags = self.settings.without(|option| option.group != Group::Machine && option.name != "quality");
        self.load(false, move || {
            Request {
                scene: LoadedScene::open(&path, flags.max_memory().0, crate::store::Streams::Refused)?,
                source: None,
                flags,
            }
            .resolve()
        });
    }

    fn load(&mut self, keeps_camera: bool, setup: impl FnOnce() -> anyhow::Result<Setup> + Send + 'static) {
        self.loading = Some(keeps_camera);
        self.runner.load(setup);
    }
}
