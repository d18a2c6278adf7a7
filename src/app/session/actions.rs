//! What each action does.

use glam::DVec2;

use super::state::Session;
use crate::{
    app::{
        action::Action,
        launcher::Craft,
        options::{next_palette, speed_at, speed_notch},
        outcomes,
        panels::Panel,
        pending_saves::PendingSave,
        pointer::Release,
        shell_request::{Job, ShellRequest},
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
        let tool = std::mem::discriminant(self.pointer.tool());
        if action.interrupts_a_shot() {
            self.storyboard.stop(&mut self.client);
        }
        match action {
            Action::ToggleRun => self.client.send(Command::ToggleRun),
            Action::Step(steps) => self.client.send(Command::Step(steps)),
            Action::AskWhereTo(asks) => self.asks_where_to = asks,
            Action::GoTo(generation) => {
                self.asks_where_to = false;
                self.client.seek(generation);
            }
            Action::ChangeSpeed(notches) => {
                self.set("speed", &speed_at(speed_notch(&self.settings).saturating_add_signed(notches as isize)))
            }

            Action::Restart => {
                self.client.cancel_load();
                self.storyboard.restart(&mut self.client);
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

            Action::AskToOpen => self.shell_requests.push(ShellRequest::OpenDialog),
            Action::AskToSave(format) => self.ask_for_a_name(format.extension()),
            Action::AskToExport(format) => self.ask_for_a_name(format.extension()),
            Action::Save { path, replaces } if extension(&path) == "toml" => self.save_shot(path, replaces),
            Action::Save { path, replaces } => self.run_in_turn(PendingSave::Save { path, replaces }),
            Action::SaveAnyway => self.guard.take_lossy_save().into_iter().for_each(|save| self.start(Job::Save(save))),
            Action::SaveAsCity => {
                self.guard.take_lossy_save().into_iter().for_each(|save| self.start(Job::Save(save.into_city())))
            }
            Action::Copy if self.pointer.selection().is_none() && self.shows_an_object() => self.copy_the_subject(),
            Action::Copy => self.run_in_turn(PendingSave::CopyRle(self.pointer.selection())),
            Action::Cut | Action::DeleteSelection if self.pointer.selection().is_none() => {
                self.messages.inform("Nothing is selected. Press S, and drag a rectangle.".into())
            }
            Action::Cut => {
                self.run_in_turn(PendingSave::CopyRle(self.pointer.selection()));
                self.pointer.rearrange(Rearrangement::Clear, &mut self.client);
            }
            Action::DeleteSelection => self.pointer.rearrange(Rearrangement::Clear, &mut self.client),
            Action::CopyCommand => self.run_in_turn(PendingSave::CopyCommand),
            Action::CopyLink => self.run_in_turn(PendingSave::CopyLink),
            Action::Screenshot => self.run_in_turn(PendingSave::Screenshot),
            Action::AskToPaste => self.shell_requests.push(ShellRequest::Paste),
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
            Action::SetRule(rule) => self.pointer.edit(Edit::Rule(rule), &mut self.client),
            Action::SetNewcomers(are_wanted) => {
                let every = if are_wanted { self.newcomer_interval() } else { 0 };
                self.pointer.edit(Edit::Newcomers(every), &mut self.client);
            }
            Action::NextPalette => {
                self.set("palette", next_palette(&self.settings));
                self.messages.inform(format!("Palette: {}", self.settings.palette()));
            }

            Action::Fit => self.rig.go_to(fit_city(&self.status().snapshot, self.camera(), self.picture())),
            Action::Nudge(right, up) => self.rig.nudge(DVec2::new(right, up), self.client.land()),
            Action::Zoom(factor) => self.pointer.zoom(factor, &mut self.rig, self.client.land(), aspect),
            Action::MovePointer(point) => self.pointer.move_to(point, &mut self.rig, &mut self.client, aspect),
            Action::Press { button, shift } => {
                let warning = self.pointer.press(button, shift, &mut self.rig, &mut self.client, aspect);
                warning.into_iter().for_each(|warning| self.messages.inform(warning));
            }
            Action::Release => {
                self.aim();
                match self.pointer.release(&mut self.rig, &mut self.client) {
                    Release::Click => self.click(),
                    Release::Launch => self.launch(),
                    Release::Nothing => {}
                }
            }
            Action::AbandonDrag => drop(self.pointer.release(&mut self.rig, &mut self.client)),

            Action::Toggle(panel) if self.layout().shows(panel) => self.close(panel),
            Action::Toggle(panel) => self.open(panel),
            Action::ToggleRide if self.rig.alight(self.client.land()) => {}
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

            Action::ToggleDraw => self.pointer.toggle_drawing(),
            Action::ToggleSelect => self.pointer.toggle_selecting(),
            Action::SelectAll => {
                let city = &self.client.status().snapshot;
                self.pointer.select(city.cells.bounds_with_ruins().unwrap_or(city.plan.grid.area()));
            }
            Action::PickBrush(brush) => drop(self.pointer.take_up(brush.map_or(Tool::Camera, Tool::Brush))),
            Action::Hold(name) => {
                let held = pattern::builtin(name)
                    .and_then(|builtin| HeldPattern::new(&builtin.pattern(), self.settings.rule()).ok());
                self.pointer.take_up(held.map_or(Tool::Camera, Tool::Pattern));
            }
            Action::Turn => self.pointer.turn(&mut self.client),
            Action::Flip => self.pointer.flip(&mut self.client),
            Action::Undo => {
                if self.panels.is_open(Panel::Launch) && self.status().can_undo {
                    self.messages.inform("Undone. The city has gone back to just before it, and waits there.".into());
                }
                self.client.change(Command::Undo);
            }
            Action::Redo => self.client.change(Command::Redo),

            Action::AddKeyframe => self.add_keyframe(),
            Action::EditKeyframe(edit) => drop(self.client.edit_shot(edit)),
            Action::VisitKeyframe(index) => {
                if let Some(cue) = Storyboard::visit(index, &mut self.client, &self.settings, aspect) {
                    let camera = cue.camera.map(|camera| self.picture().beside_panel(camera));
                    camera.into_iter().for_each(|camera| self.rig.go_to(camera.wound_toward(self.camera().yaw)));
                    cue.hour.into_iter().for_each(|hour| self.playback.set_hour(hour));
                    self.take_up_the_weather(&cue);
                }
            }
            Action::PlayShot if !self.client.is_loading() => self.storyboard.play(&mut self.client),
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
            Action::ToggleFullscreen => {
                self.shell_requests.push(ShellRequest::Fullscreen(!self.viewport.is_fullscreen))
            }
            Action::Discard => self.guard.give_way().into_iter().for_each(|action| self.carry_out(action)),
            Action::Cancel => self.cancel(),
            Action::Quit => {
                self.has_quit = true;
                self.shell_requests.push(ShellRequest::Quit);
            }
        }
        if tool != std::mem::discriminant(self.pointer.tool()) {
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
        if self.client.is_seeking() && self.screensaver.is_none() {
            self.storyboard.stop(&mut self.client);
            return self.client.send(Command::Stop);
        }
        if self.pointer.take_up(Tool::Camera) != Tool::Camera {
            return;
        }
        if self.client.is_loading() && self.screensaver.is_none() {
            self.client.cancel_load();
        } else if self.storyboard.seconds().is_some() && self.screensaver.is_none() {
            self.storyboard.stop(&mut self.client);
        } else if self.screensaver.is_none() && self.rig.is_riding() {
            self.rig.alight(self.client.land());
        } else if let Some(newest) = self.layout().panels.first() {
            self.close(*newest);
        } else if self.viewport.is_fullscreen {
            self.screensaver = None;
            self.shell_requests.push(ShellRequest::Fullscreen(false));
        }
        self.messages.clear();
    }

    fn add_keyframe(&mut self) {
        let (camera, generation) = (self.picture().without_panel(self.camera()), self.status().snapshot.generation());
        let TimeOfDay(time) = TimeOfDay::nearest(self.playback.hour());
        let weather = self.settings.weather();
        if self.client.edit_shot(KeyframeEdit::Add {
            view: self.rig.view_of(camera),
            lens: camera.lens,
            generation,
            time,
            weather,
        }) {
            self.messages.inform(outcomes::keyframe_added(self.client.shot(), generation));
            let frame = Frame { camera, ..self.frame() };
            self.new_keyframes.extend(self.client.shot().keyframes.0.last().map(|added| (added.clone(), frame)));
        }
    }

    /// Copies a shot's weather into the settings, so that the controls show it and it stays once the shot is over.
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
                if self.rig.alight(self.client.land()) {
                    self.rig.skip_the_glide();
                }
                let kind = self.settings.camera.unwrap_or(CameraMove::Fixed);
                let ship = (kind == CameraMove::Follow)
                    .then(|| Chase::lone_ship(&self.status().snapshot, self.settings.rule()));
                self.rig.direct(kind, ship.flatten(), self.client.land());
            }
            _ => {}
        }
    }

    pub(super) fn show_map(&mut self, shows_map: bool) {
        // It is stated only where it has to be, since files and links carry what is stated.
        self.settings.map = (shows_map || self.settings.shows(Effect::Forecast)).then_some(shows_map);
        self.client.set_level(shows_map);
        self.rig.set_flat(shows_map, self.client.land());
    }
}
