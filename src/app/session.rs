//! Joins the parts of the front end: hands each action and event to the part that it concerns.

use std::{cell::RefCell, path::PathBuf, sync::Arc};

use glam::DVec2;

use super::{
    action::Action,
    chore::{Chore, Event, Job, file_name},
    edition::Edition,
    errands::{Errand, Errands},
    gauges::Gauges,
    guard::Guard,
    hand::Hand,
    labelling::Labelling,
    link::{Arrival, Link},
    messages::Messages,
    options::{Outgoing, next_palette, speed_after},
    outcomes,
    playback::Playback,
    rig::Rig,
    screensaver::Screensaver,
    storyboard::{Cue, Storyboard},
    tool::{HeldPattern, Tool},
    viewport::Viewport,
};
use crate::{
    city::Building,
    export::extension,
    journal::Rearrangement,
    pattern,
    prepare::Frame,
    record::Still,
    scenery::{Picker, Settlement},
    settings::{Effect, Group, ModelRegion, Settings, TimeOfDay},
    sim::{self, Command, KeyframeEdit, Motion, NewCity, Notice, Status},
    view::{Camera, CameraMove, Chase, Label, Picture, Title, Viewpoint, WIDE_LENS, fit_city},
};

pub(crate) struct Session {
    /// The city's settings, with what has been changed since.
    settings: Settings,
    viewport: Viewport,
    link: Link,
    rig: Rig,
    labelling: Labelling,
    hand: Hand,
    picker: RefCell<Picker>,
    guard: Guard,
    playback: Playback,
    storyboard: Storyboard,
    gauges: Gauges,
    messages: Messages,
    screensaver: Option<Screensaver>,
    shows_help: bool,
    asks_where_to: bool,
    errands: Errands,
    chores: Vec<Chore>,
    has_quit: bool,
}

/// What a shell calls.
impl Session {
    /// In a window of the size that its settings ask for.
    pub fn new(status: Status) -> Self {
        let settings = &status.setup.settings;
        let viewport = Viewport::window(settings.picture_size(), 1.0, settings.fullscreen() || settings.screensaver());
        Self::on(viewport, status)
    }

    pub fn on(viewport: Viewport, status: Status) -> Self {
        let mut settings = status.setup.settings.clone();
        if settings.screensaver() {
            settings.fullscreen = Some(true);
            settings.set_shown(Effect::Panel, false);
            settings.camera.get_or_insert(CameraMove::Tour);
        }
        let mut session = Self {
            rig: Rig::opening(&status, &settings, viewport.picture(&settings)),
            playback: Playback::new(&status, settings.hour()),
            screensaver: settings.screensaver().then(|| Screensaver::new(&status.setup)),
            messages: Messages::new(settings.shows(Effect::Panel)),
            storyboard: Storyboard::new(&status),
            link: Link::new(status),
            hand: Hand::new(settings.region.and_then(ModelRegion::lots)),
            settings,
            viewport,
            labelling: Labelling::default(),
            picker: RefCell::default(),
            guard: Guard::default(),
            gauges: Gauges::default(),
            shows_help: false,
            asks_where_to: false,
            errands: Errands::default(),
            chores: Vec::new(),
            has_quit: false,
        };
        session.guard.note_city(session.link.status());
        session.fit_the_tools_to_the_city();
        session
    }

    pub fn perform(&mut self, action: Action) {
        let offered = Some(action).filter(|action| self.viewport.shell.offers(action));
        offered
            .and_then(|action| self.guard.admit(action, &self.link))
            .into_iter()
            .for_each(|action| self.carry_out(action));
    }

    /// The same, but pressing a key again answers the question that it raised. A double click must not.
    pub fn perform_by_key(&mut self, action: Action) {
        // Keys that are typed before its field has had a frame to take the keyboard are the field's all the same.
        if self.asks_where_to && action != Action::Quit {
            return;
        }
        self.perform(if self.guard.is_asking_about(&action) { Action::Discard } else { action });
    }

    pub fn receive(&mut self, event: Event) {
        match event {
            Event::Worker(sim::Event::Status(status)) => self.take_status(*status),
            Event::Worker(sim::Event::Marked) => {
                self.errands.take_marked().into_iter().for_each(|errand| self.run(errand))
            }
            Event::Worker(sim::Event::Progress(progress)) => self.link.note_progress(progress),
            Event::Worker(sim::Event::Selected(lots)) => self.hand.reselect(lots),
            // A screensaver has nobody to tell.
            Event::Worker(sim::Event::Notice(_)) if self.is_unattended() => {}
            Event::Worker(sim::Event::Notice(notice)) | Event::Notice(notice) => self.messages.show(notice),
            Event::Saved(revision) => self.guard.note_saved(revision),
            Event::ShotSaved(shot) => self.guard.note_shot_saved(shot),
            Event::ToCopy { text, message } => self.chores.push(Chore::SetClipboard { text, message }),
            Event::Pasted(pattern) => drop(self.hand.take_up(Tool::Pattern(pattern))),
            Event::Chosen(action) => self.perform(action),
            Event::Rescued(copy) => self.guard.offer(Some(copy).filter(|_| self.screensaver.is_none())),
        }
        self.guard.release(&self.link).into_iter().for_each(|action| self.carry_out(action));
    }

    /// Moves on to the frame at `seconds`. After a rest, `elapsed` is less than the time since the last.
    pub fn advance(&mut self, seconds: f64, elapsed: f64, viewport: Viewport) {
        self.viewport = viewport;
        self.link.note_shown();
        let cue = self.storyboard.advance(elapsed, &mut self.link, &self.settings, viewport.aspect());
        let cue = cue.map(|cue| Cue { camera: cue.camera.map(|camera| self.picture().beside_panel(camera)), ..cue });
        let status = self.link.status();
        if *self.hand.tool() != Tool::Camera {
            self.rig.end_opening();
        }
        self.rig.advance(elapsed, &status.snapshot, viewport.aspect(), status.is_running());
        cue.iter().for_each(|cue| self.rig.follow(cue));
        self.playback.advance(seconds, elapsed, status, &self.settings, cue.as_ref());
        let (shown, picture) = (self.playback.shown(status, &self.settings), self.picture());
        self.rig.keep_up(&shown, picture);
        self.labelling.advance(elapsed, Viewpoint::new(&shown, self.camera(), picture), &self.settings);
        self.gauges.note_frame(seconds, status);
        self.messages.advance(seconds);
        // It never throws away what someone has made.
        let has_unsaved_work = self.has_unsaved_work();
        self.screensaver.take_if(|_| has_unsaved_work);
        if let Some(screensaver) = self.screensaver.as_mut().filter(|_| status.motion != Motion::Paused)
            && screensaver.advance(
                elapsed,
                &status.snapshot,
                status.motion == Motion::Halted,
                self.settings.newcomers.is_some_and(|every| every > 0),
            )
        {
            let next = screensaver.next_city(&self.settings);
            self.perform(next.map_or(Action::NewRandom, |city| Action::NewCity(city.into())));
        }
    }

    /// For the worker, in order.
    pub fn take_commands(&mut self) -> Vec<Command> {
        self.link.take_commands()
    }

    pub fn take_chores(&mut self) -> Vec<Chore> {
        std::mem::take(&mut self.chores)
    }

    /// The program is ending, with or without the user's word, so no other city is to replace this one.
    /// Returns whether anything still needs the worker: a save that was asked for, or work to be rescued.
    pub fn wind_up(&mut self) -> bool {
        self.link.cancel_load();
        while self.guard.withdraw() {}
        !self.errands.is_empty() || self.has_unsaved_work() && !self.has_quit
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.guard.has_unsaved_work(&self.link)
    }

    /// What would be lost if the program ended now.
    pub fn unsaved_work(&self) -> Option<Edition> {
        let has_arrived = self.status().revision.edits > 0 || !self.link.shot().keyframes.is_empty();
        (self.has_unsaved_work() && has_arrived && !self.has_quit).then(|| self.edition())
    }

    pub fn frame(&self) -> Frame {
        let brightness =
            self.screensaver.as_ref().filter(|_| self.is_unattended()).map_or(1.0, Screensaver::brightness);
        Frame { brightness, ..self.playback.frame(self.status(), self.camera(), &self.settings) }
    }

    /// What `frame` is about to turn into.
    pub fn upcoming(&self, frame: &Frame) -> Frame {
        self.playback.upcoming(frame)
    }

    /// Whether the next frame would differ from this one.
    pub fn is_moving(&self) -> bool {
        self.status().is_running()
            || self.is_unattended()
            || self.rig.is_easing()
            || self.playback.is_behind(self.status())
            || self.labelling.is_busy
    }

    pub fn is_dragging(&self) -> bool {
        self.hand.is_dragging()
    }

    /// When something on screen next goes away by itself.
    pub fn next_expiry(&self) -> Option<f64> {
        self.messages.next_expiry()
    }

    pub fn title(&self) -> String {
        let status = self.status();
        let state = if let Some(progress) = self.link.progress() {
            format!("going to {}", progress.target)
        } else if status.is_running() || self.is_unattended() {
            format!("{:.0} fps", self.gauges.frames_per_second())
        } else {
            "paused".into()
        };
        format!(
            "lifecity - generation {} - population {} - {state}",
            status.snapshot.generation(),
            status.zone_count.population
        )
    }

    /// Whether a press would place a pattern.
    pub fn holds_a_pattern(&self) -> bool {
        matches!(self.hand.tool(), Tool::Pattern(_))
    }

    pub fn notices(&self) -> impl Iterator<Item = &Notice> {
        self.messages.notices()
    }

    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn status(&self) -> &Status {
        self.link.status()
    }
}

/// What the panel reads.
impl Session {
    pub(super) fn link(&self) -> &Link {
        &self.link
    }

    pub(super) fn hand(&self) -> &Hand {
        &self.hand
    }

    pub(super) fn guard(&self) -> &Guard {
        &self.guard
    }

    pub(super) fn storyboard(&self) -> &Storyboard {
        &self.storyboard
    }

    /// What is written over the city.
    pub(super) fn lettered_title(&self) -> Title {
        self.storyboard.title().unwrap_or_else(|| Title::whole(self.settings.title.as_deref().unwrap_or_default()))
    }

    pub(super) fn labels(&self) -> Vec<Label> {
        self.labelling.labels()
    }

    pub(super) fn gauges(&self) -> &Gauges {
        &self.gauges
    }

    pub(super) fn messages(&self) -> &Messages {
        &self.messages
    }

    pub(super) fn hour(&self) -> f64 {
        self.playback.hour()
    }

    pub(super) fn shows_help(&self) -> bool {
        self.shows_help
    }

    pub(super) fn asks_where_to(&self) -> bool {
        self.asks_where_to
    }

    pub(super) fn camera(&self) -> Camera {
        self.rig.camera(self.link.land())
    }

    pub(super) fn is_directed(&self) -> bool {
        self.rig.is_directed()
    }

    /// Whether it is a screensaver that nobody has paused.
    pub(super) fn is_unattended(&self) -> bool {
        self.screensaver.is_some() && self.status().motion != Motion::Paused
    }

    pub(super) fn lot_under_pointer(&self) -> Option<(i64, i64)> {
        self.hand.lot(&self.camera(), self.link.land(), self.viewport.aspect())
    }

    pub(super) fn building_under_pointer(&self) -> Option<Building> {
        let pointer = self.hand.pointer().filter(|_| !self.hand.is_dragging())?;
        let (city, ray) = (&self.status().snapshot, self.camera().ray(pointer, self.viewport.aspect()));
        if self.settings.shows_map() {
            self.lot_under_pointer().and_then(|(x, y)| city.building(x, y))
        } else if self.buildings_leave_their_lots()
            || self.settings.with_design(&city.plan, |design| design.knows_objects(&city.plan))
        {
            let [from, to] = ray.within_reach(&city.plan.land).map(|reach| ray.at(reach));
            self.settings.with_design(&city.plan, |design| self.picker.borrow_mut().pick(city, design, from, to))
        } else {
            ray.pick(city)
        }
    }

    /// Whether a roof may cover other lots than its cell's.
    pub(super) fn buildings_leave_their_lots(&self) -> bool {
        let settlement = self.settings.settlement(&self.status().snapshot.plan);
        settlement != Settlement::Lots && self.settings.shows(Effect::Facades) && !self.settings.shows_map()
    }
}

impl Session {
    fn picture(&self) -> Picture {
        self.viewport.picture(&self.settings)
    }

    fn carry_out(&mut self, action: Action) {
        let aspect = self.viewport.aspect();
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
            Action::ChangeSpeed(notches) => self.set("speed", &speed_after(&self.settings, notches)),

            Action::Restart => {
                self.link.cancel_load();
                self.storyboard.restart(&mut self.link);
            }
            Action::NewRandom => {
                self.load(|old| old.soup(&Settings { seed: None, text: None, ..old.settings.clone() }))
            }
            Action::NewCity(settings) => self.load(|old| old.soup(&settings)),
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
                self.show_map(shows_map);
            }
            Action::ToggleMap => self.show_map(!self.settings.shows_map()),
            Action::NextPalette => {
                self.set("palette", next_palette(&self.settings));
                self.messages.inform(format!("Palette: {}", self.settings.palette()));
            }

            Action::Fit => self.rig.go_to(fit_city(&self.status().snapshot, self.camera(), self.picture())),
            Action::Nudge(right, up) => self.rig.nudge(DVec2::new(right, up), self.link.land()),
            Action::Zoom(factor) => self.hand.zoom(factor, &mut self.rig, self.link.land(), aspect),
            Action::MovePointer(point) => {
                self.hand.move_to(point, &mut self.rig, &mut self.link, aspect);
                if self.hand.is_dragging() {
                    self.messages.end_hint();
                }
            }
            Action::Press { button, shift } => {
                let warning = self.hand.press(button, shift, &mut self.rig, &mut self.link, aspect);
                warning.into_iter().for_each(|warning| self.messages.inform(warning));
            }
            Action::Release => self.hand.release(&mut self.rig, &mut self.link),

            Action::ToggleDraw => self.hand.toggle_drawing(),
            Action::ToggleSelect => self.hand.toggle_selecting(),
            Action::SelectAll => {
                let city = &self.link.status().snapshot;
                self.hand.select(city.cells.bounds().unwrap_or(city.plan.grid.area()));
            }
            Action::PickBrush(brush) => drop(self.hand.take_up(brush.map_or(Tool::Camera, Tool::Brush))),
            Action::Hold(name) => {
                let held = pattern::builtin(name).and_then(|builtin| HeldPattern::new(&builtin.pattern()).ok());
                self.hand.take_up(held.map_or(Tool::Camera, Tool::Pattern));
            }
            Action::Turn => self.hand.turn(&mut self.link),
            Action::Flip => self.hand.flip(&mut self.link),
            Action::Undo => self.link.change(Command::Undo),
            Action::Redo => self.link.change(Command::Redo),

            Action::AddKeyframe => self.add_keyframe(),
            Action::EditKeyframe(edit) => drop(self.link.edit_shot(edit)),
            Action::VisitKeyframe(index) => {
                let (camera, hour) = Storyboard::visit(index, &mut self.link, &self.settings, aspect);
                let camera = camera.map(|camera| self.picture().beside_panel(camera));
                camera.into_iter().for_each(|camera| self.rig.go_to(camera.wound_toward(self.camera().yaw)));
                hour.into_iter().for_each(|hour| self.playback.set_hour(hour));
            }
            Action::PlayShot if !self.link.is_loading() => self.storyboard.play(&mut self.link),
            Action::PlayShot | Action::StopShot => {}
            Action::SaveShot => {
                self.save_shot(format!("lifecity-{}-shot.toml", self.status().snapshot.plan.seed).into(), false)
            }

            Action::ToggleHelp => {
                self.shows_help = !self.shows_help;
                self.messages.end_hint();
            }
            Action::TogglePanel => self.settings.set_shown(Effect::Panel, !self.settings.shows(Effect::Panel)),
            Action::ToggleFullscreen => self.chores.push(Chore::Fullscreen(!self.viewport.is_fullscreen)),
            Action::Discard => self.guard.give_way().into_iter().for_each(|action| self.carry_out(action)),
            Action::Cancel => self.cancel(),
            Action::Quit => {
                self.has_quit = true;
                self.chores.push(Chore::Quit);
            }
        }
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
        } else if self.viewport.is_fullscreen {
            self.screensaver = None;
            self.chores.push(Chore::Fullscreen(false));
        }
        self.messages.clear();
    }

    fn add_keyframe(&mut self) {
        let (camera, generation) = (self.picture().without_panel(self.camera()), self.status().snapshot.generation());
        let TimeOfDay(time) = TimeOfDay::nearest(self.hour());
        if self.link.edit_shot(KeyframeEdit::Add { view: camera.view(), lens: camera.lens, generation, time }) {
            self.messages.inform(outcomes::keyframe_added(self.link.shot(), generation));
        }
    }

    fn set(&mut self, name: &str, value: &str) {
        if let Err(cause) = self.settings.set(name, value) {
            return self.messages.show(Notice::Error(format!("{name}: {cause}")));
        }
        match name {
            "speed" | "threads" => self.send_settings(),
            "time" => self.playback.set_hour(self.settings.hour()),
            "lens" => self.rig.steer(Camera { lens: self.settings.lens_degrees(), ..self.camera() }),
            "palette" => self.settings.colours = None,
            "camera" => {
                let kind = self.settings.camera.unwrap_or(CameraMove::Fixed);
                let ship = (kind == CameraMove::Follow)
                    .then(|| Chase::lone_ship(&self.status().snapshot, self.settings.rule()));
                self.rig.direct(kind, ship.flatten(), self.link.land());
            }
            _ => {}
        }
    }

    fn show_map(&mut self, shows_map: bool) {
        // It is stated only where it has to be, since files and links carry what is stated.
        self.settings.map = (shows_map || self.settings.shows(Effect::Forecast)).then_some(shows_map);
        self.link.set_level(shows_map);
        self.rig.set_flat(shows_map, self.link.land());
    }

    /// An empty, paused map is there to be drawn on.
    fn fit_the_tools_to_the_city(&mut self) {
        self.show_map(self.settings.shows_map());
        if self.settings.shows_map() && !self.status().is_running() && self.status().zone_count.population == 0 {
            self.hand.offer_a_brush();
        }
    }

    fn send_settings(&mut self) {
        self.link.send(Command::Speed(self.settings.speed()));
        self.link.send(Command::Threads(self.settings.thread_count()));
    }

    fn load(&mut self, successor: impl FnOnce(&Outgoing) -> (NewCity, bool)) {
        let camera = self.settings.camera.filter(|_| self.rig.is_directed() || self.screensaver.is_some());
        let mut settings = Settings { camera, ..self.settings.clone() };
        settings.set_hour(self.hour());
        let (city, keeps_camera) = successor(&Outgoing { setup: &self.status().setup, settings });
        // Its commands would reach the next city.
        self.storyboard.stop(&mut self.link);
        self.link.load(city, keeps_camera);
    }

    fn take_status(&mut self, status: Status) {
        let arrival = self.link.receive(status);
        if arrival != Arrival::SameCity {
            self.screensaver = self.screensaver.take().map(Screensaver::restarted);
        }
        let (status, shows_panel) = (self.link.status(), self.settings.shows(Effect::Panel));
        let Arrival::NewCity { keeps_camera } = arrival else { return };
        self.guard.note_city(status);
        (self.storyboard, self.labelling) = (Storyboard::new(status), Labelling::default());
        self.settings = status.setup.settings.without(|option| option.group == Group::Window);
        self.settings.set_shown(Effect::Panel, shows_panel);
        self.hand.start_over(self.settings.region.and_then(ModelRegion::lots));
        if !keeps_camera || self.rig.is_directed() || self.rig.chase().is_some() || self.screensaver.is_some() {
            self.rig = Rig::opening(status, &self.settings, self.viewport.picture(&self.settings));
        }
        (self.playback, self.gauges) = (Playback::new(status, self.settings.hour()), Gauges::default());
        self.fit_the_tools_to_the_city();
        // A change that was sent while it loaded is no longer on the panel.
        self.send_settings();
    }

    fn ask_for_a_name(&mut self, extension: &str) {
        self.chores.push(Chore::SaveDialog(file_name(&self.status().snapshot, extension)));
    }

    fn run_in_turn(&mut self, errand: Errand) {
        self.errands.admit(errand, &mut self.link).into_iter().for_each(|errand| self.run(errand));
    }

    fn run(&mut self, errand: Errand) {
        match errand.into_job(self.edition(), &mut self.guard) {
            Ok(job) => job.into_iter().for_each(|job| self.start(job)),
            Err(error) => self.messages.show(Notice::Error(error.to_string())),
        }
    }

    fn save_shot(&mut self, path: PathBuf, replaces: bool) {
        self.run_in_turn(Errand::SaveShot { path, replaces, settings: self.settings.clone().into() });
    }

    fn start(&mut self, job: Job) {
        self.chores.push(Chore::Job(job.into()));
    }

    /// The city and this view of it.
    fn edition(&self) -> Edition {
        let status @ Status { snapshot, setup, revision, applied, .. } = self.status();
        let camera = self.picture().without_panel(self.camera());
        let mut settings = Settings {
            view: Some(camera.view()),
            lens: Some(camera.lens).filter(|lens| *lens != WIDE_LENS),
            follow: self.rig.chase().and_then(|chase| chase.lot(snapshot)),
            resolution: Some(self.viewport.size),
            region: self
                .hand
                .selection()
                .map(ModelRegion::Lots)
                .or(self.settings.region.filter(|region| *region == ModelRegion::Auto)),
            title: Some(self.lettered_title().words).filter(|words| !words.is_empty()),
            ..self.settings.clone()
        };
        settings.set_hour(self.hour());
        Edition {
            still: Still { city: snapshot.clone(), setup: Arc::clone(setup), settings, is_edited: *applied > 0 },
            revision: *revision,
            journal: status.journal.clone(),
            applied: *applied,
            strokes: Arc::clone(&status.strokes),
            shot: self.link.shot().clone(),
            picture: self.picture(),
            is_running: status.is_running(),
            is_directed: self.is_directed(),
        }
    }
}
