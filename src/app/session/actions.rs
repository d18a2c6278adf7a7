//! What each action does.

use glam::DVec2;

use super::state::Session;
use crate::{
    app::{
        action::Action,
        chore::{Chore, Job},
        errands::Errand,
        hand::Release,
        launcher::Craft,
        options::{next_palette, speed_at, speed_notch},
        outcomes,
        panels::Panel,
        storyboard::{Cue, Storyboard},
        tool::{HeldPattern, Tool},
        wording::naming_controls,
    },
    export::extension,
    journal::{Edit, Rearrangement},
    pattern,
    prepare::Frame,
    settings::{Effect, Settings, TimeOfDay},
    sim::{Command, KeyframeEdit, Notice},
    view::{CameraMove, Chase, fit_city},
};

impl Session {
    pub(super) fn carry_out(&mut self, action: Action) {
        let (aspect, was_riding) = (self.viewport.aspect(), self.rig.is_riding());
        let tool = std::mem::discriminant(self.hand.tool());
        if action.interrupts_a_shot() {
            self.storyboard.stop(&mut self.link);
        }
        match action {
            Action::ToggleRun => self.link.send(Command::ToggleRun),
            Action::Step(steps) => self.link.send(Command::Step(steps)),
            Action::AskWhereTo(asks) => self.asks_where_to = asks,
            Action::GoTo(generation) => {
                self.asks_where_to = false;
                self.link.seek(generation);
            }
            Action::ChangeSpeed(notches) => {
                self.set("speed", &speed_at(speed_notch(&self.settings).saturating_add_signed(notches as isize)))
            }

            Action::Restart => {
                self.link.cancel_load();
                self.storyboard.restart(&mut self.link);
            }
            Action::NewRandom => self.load(|old| old.random()),
            Action::NewLagoon => self.sow(&Settings::default()),
            Action::NewCity(settings) => self.sow(&settings),
            Action::BuildWord(text) => {
                self.load(|old| old.word(text));
                self.is_from_a_form = true;
            }
            Action::Open(path) => self.load(|old| old.file(path)),
            Action::OpenScene(path) => self.load(|old| old.scene(path)),
            Action::OpenHanded(files) => self.load(|old| old.handed(files)),
            Action::OpenPicture(file) => self.load(|old| old.handed([file].into())),
            Action::OpenHeightmap(file) => self.load(|old| old.on_heightmap(file)),
            Action::OpenRescued(copy) => {
                self.guard.offer(None);
                self.load(|old| old.rescued(copy));
            }
            Action::DeleteRescued(path) => {
                self.guard.offer(None);
                self.start(Job::DeleteRescued(path));
            }
            Action::LeaveRescued => self.guard.offer(None),

            Action::AskToOpen => self.chores.push(Chore::OpenDialog),
            Action::AskToSave(format) => self.ask_for_a_name(format.extension()),
            Action::AskToExport(format) => self.ask_for_a_name(format.extension()),
            Action::Save { path, replaces } if extension(&path) == "toml" => self.save_shot(path, replaces),
            Action::Save { path, replaces } => self.run_in_turn(Errand::Save { path, replaces }),
            Action::SaveAnyway => self.guard.take_lossy_save().into_iter().for_each(|save| self.start(Job::Save(save))),
            Action::SaveAsCity => {
                self.guard.take_lossy_save().into_iter().for_each(|save| self.start(Job::Save(save.into_city())))
            }
            Action::Copy if self.hand.selection().is_none() && self.shows_an_object() => self.copy_the_subject(),
            Action::Copy => self.run_in_turn(Errand::CopyRle(self.hand.selection())),
            Action::Cut | Action::DeleteSelection if self.hand.selection().is_none() => {
                self.messages.inform("Nothing is selected. Press S, and drag a rectangle.".into())
            }
            Action::Cut => {
                self.run_in_turn(Errand::CopyRle(self.hand.selection()));
                self.hand.rearrange(Rearrangement::Clear, &mut self.link);
            }
            Action::DeleteSelection => self.hand.rearrange(Rearrangement::Clear, &mut self.link),
            Action::CopyCommand => self.run_in_turn(Errand::CopyCommand),
            Action::CopyLink => self.run_in_turn(Errand::CopyLink),
            Action::Screenshot => self.run_in_turn(Errand::Screenshot),
            Action::AskToPaste => self.chores.push(Chore::Paste),
            Action::Paste(text) => self.start(Job::ReadPasted { text, settings: self.settings.clone() }),

            Action::Set(name, value) => self.set(name, &value),
            Action::Show(effect, shown) => {
                let shows_map = self.settings.shows_map() || effect == Effect::Forecast && shown;
                self.settings.set_shown(effect, shown);
                self.own.set_shown(effect, shown);
                self.show_map(shows_map);
                self.own.map = self.own.map.or(self.own.shows(Effect::Forecast).then_some(shows_map));
            }
            Action::ToggleMap => {
                self.show_map(!self.settings.shows_map());
                self.own.map =
                    Some(self.settings.shows_map()).filter(|shows| *shows || self.own.shows(Effect::Forecast));
            }
            Action::SetRule(rule) => self.hand.edit(Edit::Rule(rule), &mut self.link),
            Action::SetNewcomers(are_wanted) => {
                let every = if are_wanted { self.newcomer_interval() } else { 0 };
                self.hand.edit(Edit::Newcomers(every), &mut self.link);
            }
            Action::NextPalette => {
                self.set("palette", next_palette(&self.settings));
                self.messages.inform(format!("Palette: {}", self.settings.palette()));
            }

            Action::Fit => self.rig.go_to(fit_city(&self.status().snapshot, self.camera(), self.picture())),
            Action::Nudge(right, up) => self.rig.nudge(DVec2::new(right, up), self.link.land()),
            Action::Zoom(factor) => self.hand.zoom(factor, &mut self.rig, self.link.land(), aspect),
            Action::MovePointer(point) => self.hand.move_to(point, &mut self.rig, &mut self.link, aspect),
            Action::Press { button, shift } => {
                let warning = self.hand.press(button, shift, &mut self.rig, &mut self.link, aspect);
                warning.into_iter().for_each(|warning| self.messages.inform(warning));
            }
            Action::Release => {
                self.aim();
                match self.hand.release(&mut self.rig, &mut self.link) {
                    Release::Click => self.click(),
                    Release::Launch => self.launch(),
                    Release::Nothing => {}
                }
            }
            Action::AbandonDrag => drop(self.hand.release(&mut self.rig, &mut self.link)),

            Action::Toggle(panel) if self.layout().shows(panel) => self.close(panel),
            Action::Toggle(panel) => self.open(panel),
            Action::ToggleRide if self.rig.alight(self.link.land()) => {}
            Action::ToggleRide => self.board(),
            Action::ToggleFollow => self.toggle_following(),
            Action::NextOne => self.fly_to_the_next(),
            Action::FlyTo(apgcode) => self.fly_to_a(&apgcode),
            Action::PickCraft(craft) => {
                self.launcher.craft = craft;
                self.open(Panel::Launch);
            }
            Action::LaunchForMe => self.launch_unaimed(),
            Action::Wreck => {
                self.launcher.craft = Craft::Glider;
                self.open(Panel::Launch);
                self.launch_unaimed();
            }
            Action::DismissBanner => self.is_banner_dismissed = true,

            Action::SetRecordSize(size) => self.recorder.chosen_size = Some(size),
            Action::Record(footage) => self.record(footage),
            Action::StopRecording => self.recorder.recording.iter().for_each(|recording| recording.stop.request()),
            Action::CancelRecording => self.recorder.recording.iter().for_each(|recording| recording.cancel.request()),

            Action::ToggleDraw => self.hand.toggle_drawing(),
            Action::ToggleSelect => self.hand.toggle_selecting(),
            Action::SelectAll => {
                let city = &self.link.status().snapshot;
                self.hand.select(city.cells.bounds_with_ruins().unwrap_or(city.plan.grid.area()));
            }
            Action::PickBrush(brush) => drop(self.hand.take_up(brush.map_or(Tool::Camera, Tool::Brush))),
            Action::Hold(name) => {
                let held = pattern::builtin(name)
                    .and_then(|builtin| HeldPattern::new(&builtin.pattern(), self.settings.rule()).ok());
                self.hand.take_up(held.map_or(Tool::Camera, Tool::Pattern));
            }
            Action::Turn => self.hand.turn(&mut self.link),
            Action::Flip => self.hand.flip(&mut self.link),
            Action::Undo => {
                if self.panels.is_open(Panel::Launch) && self.status().can_undo {
                    self.messages.inform("Undone. The city has gone back to just before it, and waits there.".into());
                }
                self.link.change(Command::Undo);
            }
            Action::Redo => self.link.change(Command::Redo),

            Action::AddKeyframe => self.add_keyframe(),
            Action::EditKeyframe(edit) => drop(self.link.edit_shot(edit)),
            Action::VisitKeyframe(index) => {
                if let Some(cue) = Storyboard::visit(index, &mut self.link, &self.settings, aspect) {
                    let camera = cue.camera.map(|camera| self.picture().beside_panel(camera));
                    camera.into_iter().for_each(|camera| self.rig.go_to(camera.wound_toward(self.camera().yaw)));
                    cue.hour.into_iter().for_each(|hour| self.playback.set_hour(hour));
                    self.take_up_the_weather(&cue);
                }
            }
            Action::PlayShot if !self.link.is_loading() => self.storyboard.play(&mut self.link),
            Action::PlayShot | Action::StopShot => {}
            Action::SaveShot => {
                self.save_shot(format!("lifecity-{}-shot.toml", self.status().snapshot.plan.seed).into(), false)
            }

            Action::Complain(words) => self.messages.show(Notice::Error(naming_controls(&words))),
            Action::ToggleHelp => self.shows_help = !self.shows_help,
            Action::ToggleControls | Action::HideControls => {
                self.offers_controls = action == Action::HideControls || self.viewport.is_touch;
                self.rearrange(|session| {
                    session.settings.set_shown(Effect::Panel, !session.settings.shows(Effect::Panel))
                });
            }
            Action::ToggleFullscreen => self.chores.push(Chore::Fullscreen(!self.viewport.is_fullscreen)),
            Action::Discard => self.guard.give_way().into_iter().for_each(|action| self.carry_out(action)),
            Action::Cancel => self.cancel(),
            Action::Quit => {
                self.has_quit = true;
                self.chores.push(Chore::Quit);
            }
        }
        if tool != std::mem::discriminant(self.hand.tool()) {
            self.make_way_for_a_tool();
        }
        if was_riding && !self.rig.is_riding() {
            self.forget_the_ride();
        }
        self.keep_panels_true();
    }

    /// Backs out of one thing, the most recent kind first.
    fn cancel(&mut self) {
        if self.guard.withdraw() || std::mem::take(&mut self.asks_where_to) || std::mem::take(&mut self.shows_help) {
            return;
        }
        if self.link.is_seeking() && self.screensaver.is_none() {
            self.storyboard.stop(&mut self.link);
            return self.link.send(Command::Stop);
        }
        if self.hand.take_up(Tool::Camera) != Tool::Camera {
            return;
        }
        if self.link.is_loading() && self.screensaver.is_none() {
            self.link.cancel_load();
        } else if self.storyboard.seconds().is_some() && self.screensaver.is_none() {
            self.storyboard.stop(&mut self.link);
        } else if self.screensaver.is_none() && self.rig.is_riding() {
            self.rig.alight(self.link.land());
        } else if let Some(newest) = self.layout().panels.first() {
            self.close(*newest);
        } else if self.viewport.is_fullscreen {
            self.screensaver = None;
            self.chores.push(Chore::Fullscreen(false));
        }
        self.messages.clear();
    }

    fn add_keyframe(&mut self) {
        let (camera, generation) = (self.picture().without_panel(self.camera()), self.status().snapshot.generation());
        let TimeOfDay(time) = TimeOfDay::nearest(self.playback.hour());
        let weather = self.settings.weather();
        if self.link.edit_shot(KeyframeEdit::Add {
            view: self.rig.view_of(camera),
            lens: camera.lens,
            generation,
            time,
            weather,
        }) {
            self.messages.inform(outcomes::keyframe_added(self.link.shot(), generation));
            let frame = Frame { camera, ..self.frame() };
            self.new_keyframes.extend(self.link.shot().keyframes.0.last().map(|added| (added.clone(), frame)));
        }
    }

    /// So that the controls show it, and it stays once the shot is over.
    pub(super) fn take_up_the_weather(&mut self, cue: &Cue) {
        self.settings.weather = cue.weather.map(|weather| weather.prevailing()).or(self.settings.weather);
    }

    fn set(&mut self, name: &str, value: &str) {
        let was_nocturnal = self.settings.style().is_nocturnal();
        if let Err(cause) = self.settings.set(name, value) {
            return self.messages.show(Notice::Error(format!("{name}: {cause}")));
        }
        self.own.set(name, value).ok();
        match name {
            "speed" | "threads" => self.send_settings(),
            "time" => self.playback.set_hour(self.settings.hour()),
            // Night comes and goes with its style, unless the user has chosen an hour.
            "style" if self.own.time.is_none() && was_nocturnal != self.settings.style().is_nocturnal() => {
                self.settings.time = None;
                self.playback.set_hour(self.settings.hour());
            }
            "lens" => self.rig.set_lens(self.settings.lens_degrees()),
            "palette" => (self.settings.colours, self.own.colours) = (None, None),
            "camera" => {
                if self.rig.alight(self.link.land()) {
                    self.rig.skip_the_glide();
                }
                let kind = self.settings.camera.unwrap_or(CameraMove::Fixed);
                let ship = (kind == CameraMove::Follow)
                    .then(|| Chase::lone_ship(&self.status().snapshot, self.settings.rule()));
                self.rig.direct(kind, ship.flatten(), self.link.land());
            }
            _ => {}
        }
    }

    pub(super) fn show_map(&mut self, shows_map: bool) {
        // It is stated only where it has to be, since files and links carry what is stated.
        self.settings.map = (shows_map || self.settings.shows(Effect::Forecast)).then_some(shows_map);
        self.link.set_level(shows_map);
        self.rig.set_flat(shows_map, self.link.land());
    }
}
