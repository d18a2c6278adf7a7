//! What a shell calls: making a session, bringing it events and frames, and taking what it asks for.

use std::cell::RefCell;

use super::state::Session;
use crate::{
    app::{
        action::Action,
        client::WorkerClient,
        messages::Messages,
        playback::Playback,
        pointer::Pointer,
        rig::CameraRig,
        screensaver::Screensaver,
        shell_request::{Event, ShellRequest},
        storyboard::{Cue, Storyboard},
        tool::Tool,
        viewport::Viewport,
        wording::naming_controls,
    },
    prepare::Frame,
    settings::Effect,
    sim::{self, Command, Notice, RunState, Status},
    view::{Camera, CameraMove, Keyframe, Viewpoint},
};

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
            rig: CameraRig::new(Camera::angled(0.0, 90.0, settings.lens_degrees()), CameraMove::Fixed),
            playback: Playback::new(&status, settings.hour()),
            screensaver: settings.screensaver().then(|| Screensaver::new(&status.setup)),
            messages: Messages::new(settings.shows(Effect::Panel)),
            storyboard: Storyboard::new(&status),
            // A screensaver goes on with cities like its first.
            own: if settings.screensaver() { settings.clone() } else { status.setup.flags.clone() },
            client: WorkerClient::new(status),
            pointer: Pointer::default(),
            settings,
            viewport,
            labelling: Default::default(),
            picker: RefCell::default(),
            guard: Default::default(),
            gauges: Default::default(),
            panels: Default::default(),
            subject: None,
            census: None,
            wants_a_census: false,
            is_bound_for_next: false,
            launcher: Default::default(),
            recorder: Default::default(),
            thumbnails: None,
            new_keyframes: Vec::new(),
            shows_help: false,
            asks_where_to: false,
            offers_controls: false,
            is_banner_dismissed: false,
            is_from_a_form: false,
            pending_saves: Default::default(),
            shell_requests: Vec::new(),
            has_quit: false,
        };
        session.settle_in(false);
        session
    }

    pub fn note_adapter(&mut self, is_software: bool) {
        self.recorder.is_software = is_software;
    }

    /// A notice of the worker's, as the user is to read it.
    pub fn in_own_words(&self, notice: Notice) -> Notice {
        match notice {
            Notice::Info(words) if self.is_from_a_form => Notice::Info(naming_controls(&words)),
            Notice::Error(words) if self.is_from_a_form => Notice::Error(naming_controls(&words)),
            notice => notice,
        }
    }

    pub fn perform(&mut self, action: Action) {
        let offered = Some(action).filter(|action| self.viewport.shell.offers(action));
        offered
            .and_then(|action| self.guard.admit(action, &self.client))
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
            Event::Worker(sim::WorkerEvent::Status(status)) => self.take_status(*status),
            Event::Worker(sim::WorkerEvent::Marked) => {
                self.pending_saves.take_marked().into_iter().for_each(|pending_save| self.run(pending_save))
            }
            Event::Worker(sim::WorkerEvent::Progress(progress)) => self.client.note_progress(progress),
            Event::Worker(sim::WorkerEvent::Selected(lots)) => self.pointer.reselect(lots),
            // A screensaver has nobody to tell.
            Event::Worker(sim::WorkerEvent::Notice(_)) if self.is_unattended() => {}
            Event::Worker(sim::WorkerEvent::Notice(notice)) => self.messages.show(self.in_own_words(notice)),
            Event::Worker(sim::WorkerEvent::Census(census)) => self.take_census(census),
            Event::Notice(notice) => self.messages.show(notice),
            Event::Recording(progress) => {
                self.recorder.recording.iter_mut().for_each(|recording| recording.progress = Some(progress.clone()))
            }
            Event::Recorded => {
                if self.recorder.recording.take().is_some_and(|recording| recording.has_paused) {
                    self.client.send(Command::Run);
                }
            }
            Event::Thumbnail(scene, bytes) => self.thumbnails.get_or_insert_default().push((scene, bytes)),
            Event::Saved(revision) => self.guard.note_saved(revision),
            Event::ShotSaved(shot) => self.guard.note_shot_saved(shot),
            Event::ToCopy { text, message } => self.shell_requests.push(ShellRequest::SetClipboard { text, message }),
            Event::Pasted(pattern) => {
                self.pointer.take_up(Tool::Pattern(pattern));
                self.keep_panels_true();
            }
            Event::Chosen(action) => self.perform(action),
            Event::Rescued(copy) => self.guard.offer(Some(copy).filter(|_| self.screensaver.is_none())),
        }
        self.guard.release(&self.client).into_iter().for_each(|action| self.carry_out(action));
    }

    /// Moves on to the frame at `seconds`. After a rest, `elapsed` is less than the time since the last.
    pub fn advance(&mut self, seconds: f64, elapsed: f64, viewport: Viewport) {
        self.viewport = viewport;
        self.client.note_shown();
        self.rig.widen(self.layout().widening(self.record_size()));
        let cue = self.storyboard.advance(elapsed, &mut self.client, &self.settings, viewport.aspect());
        let cue = cue.map(|cue| Cue { camera: cue.camera.map(|camera| self.picture().beside_panel(camera)), ..cue });
        cue.iter().for_each(|cue| self.take_up_the_weather(cue));
        let status = self.client.status();
        if *self.pointer.tool() != Tool::Camera {
            self.rig.end_opening();
        }
        self.rig.ride_on(elapsed, status, &self.settings);
        self.rig.advance(elapsed, &status.snapshot, viewport.aspect(), status.is_running());
        cue.iter().for_each(|cue| self.rig.follow(cue));
        self.playback.advance(seconds, elapsed, status, &self.settings, cue.as_ref());
        let (shown, picture) = (self.shown(), self.picture_beside_card());
        self.rig.keep_up(&shown, picture);
        self.labelling.advance(elapsed, Viewpoint::new(&shown, self.shown_camera(), picture), &self.settings);
        self.keep_up_with_the_subject(&shown.to);
        self.aim();
        let status = self.client.status();
        self.gauges.note_frame(seconds, status);
        self.messages.advance(seconds);
        // It never throws away what someone has made.
        let has_unsaved_work = self.has_unsaved_work();
        self.screensaver.take_if(|_| has_unsaved_work);
        if let Some(screensaver) = self.screensaver.as_mut().filter(|_| status.motion != RunState::Paused)
            && screensaver.advance(
                elapsed,
                &status.snapshot,
                status.motion == RunState::Halted,
                self.settings.newcomer_interval().is_some(),
            )
        {
            let next = screensaver.next_city(&self.settings);
            self.perform(next.map_or(Action::NewRandom, |city| Action::NewCity(city.into())));
        }
    }

    /// The commands for the worker, in order.
    pub fn take_commands(&mut self) -> Vec<Command> {
        self.client.take_commands()
    }

    pub fn take_shell_requests(&mut self) -> Vec<ShellRequest> {
        std::mem::take(&mut self.shell_requests)
    }

    /// The new keyframes that still need a thumbnail.
    pub fn take_new_keyframes(&mut self) -> Vec<(Keyframe, Frame)> {
        std::mem::take(&mut self.new_keyframes)
    }

    /// The program is ending, whether or not the user asked, so no other city is to replace this one.
    /// Returns whether anything still needs the worker: a save that was asked for, or work to be rescued.
    pub fn wind_up(&mut self) -> bool {
        self.client.cancel_load();
        while self.guard.withdraw() {}
        self.recorder.recording.iter().for_each(|recording| recording.stop.request());
        !self.pending_saves.is_empty() || self.has_unsaved_work() && !self.has_quit
    }
}
