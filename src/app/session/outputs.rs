//! Saving, copying and recording.

use std::{path::PathBuf, sync::Arc};

use super::state::Session;
use crate::{
    app::{
        document::Document,
        outcomes,
        panels::Panel,
        pending_saves::PendingSave,
        recorder::Footage,
        shell_request::{Job, ShellRequest, file_name},
    },
    record::Still,
    settings::{ModelRegion, Settings},
    sim::{Command, Notice, Status},
    view::WIDE_LENS,
};

impl Session {
    pub(super) fn record(&mut self, footage: Footage) {
        if self.recorder.recording.is_some() || self.client.is_loading() {
            return;
        }
        // The adapter has enough to do without the window's own frames.
        let pauses = footage != Footage::Picture && self.status().is_running();
        if pauses {
            self.client.send(Command::Pause);
        }
        let recording = self.recorder.start(footage, self.record_size(), pauses);
        let camera = self.picture_of(self.layout().viewfinder(recording.size)).cropped(self.shown_camera());
        self.run_in_turn(PendingSave::Record(recording, camera, self.settings.clone().into()));
    }

    pub(super) fn shows_an_object(&self) -> bool {
        self.layout().shows(Panel::Card) && self.subject.as_ref().is_some_and(|subject| subject.apgcode().is_some())
    }

    pub(super) fn copy_the_subject(&mut self) {
        let Some(subject) = &self.subject else { return };
        match outcomes::copy_cells(
            subject.object.cells.cells().map(|(x, y)| (x, y, 1)).collect(),
            subject.rule,
            &subject.name(),
        ) {
            Ok(events) => events.into_iter().for_each(|event| self.receive(event)),
            Err(error) => self.messages.show(error.into()),
        }
    }

    pub(super) fn ask_for_a_name(&mut self, extension: &str) {
        self.shell_requests.push(ShellRequest::SaveDialog(file_name(&self.status().snapshot, extension)));
    }

    pub(super) fn run_in_turn(&mut self, pending_save: PendingSave) {
        self.pending_saves
            .admit(pending_save, &mut self.client)
            .into_iter()
            .for_each(|pending_save| self.run(pending_save));
    }

    pub(super) fn run(&mut self, pending_save: PendingSave) {
        match pending_save.into_shell_request(self.document(), &mut self.guard) {
            Ok(shell_request) => self.shell_requests.extend(shell_request),
            Err(error) => self.messages.show(Notice::Error(error.to_string())),
        }
    }

    pub(super) fn save_shot(&mut self, path: PathBuf, replaces: bool) {
        self.run_in_turn(PendingSave::SaveShot { path, replaces, settings: self.settings.clone().into() });
    }

    pub(super) fn start(&mut self, job: Job) {
        self.shell_requests.push(ShellRequest::Job(job.into()));
    }

    /// The city and this view of it.
    pub(super) fn document(&self) -> Document {
        let status @ Status { snapshot, setup, revision, applied, .. } = self.status();
        let camera = if self.rig.is_riding() { self.camera() } else { self.picture().without_panel(self.camera()) };
        let mut settings = Settings {
            view: Some(self.rig.view_of(camera)),
            lens: Some(camera.lens).filter(|lens| *lens != WIDE_LENS),
            follow: self.rig.chase().and_then(|chase| chase.lot(snapshot)),
            resolution: Some(self.viewport.size),
            region: self
                .pointer
                .selection()
                .map(ModelRegion::Lots)
                .or(self.settings.region.filter(|region| *region == ModelRegion::Auto)),
            title: Some(self.lettered_title().words).filter(|words| !words.is_empty()),
            ..self.settings.clone()
        };
        if !settings.keeps_its_hour() || self.playback.hour() != settings.hour() {
            settings.set_hour(self.playback.hour());
        }
        Document {
            still: Still { city: snapshot.clone(), setup: Arc::clone(setup), settings, is_edited: *applied > 0 },
            revision: *revision,
            journal: status.journal.clone(),
            applied: *applied,
            strokes: Arc::clone(&status.strokes),
            shot: self.client.shot().clone(),
            picture: self.picture(),
            is_running: status.is_running(),
            is_directed: self.rig.is_directed(),
        }
    }
}
