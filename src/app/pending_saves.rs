//! Saves, copies and recordings, held back until the worker has carried out the commands that came before them.

use std::{collections::VecDeque, path::PathBuf};

use super::{
    client::WorkerClient,
    document::Document,
    guard::UnsavedGuard,
    recorder::ActiveRecording,
    shell_request::{Export, Job, Save, ShellRequest, ShotSave},
};
use crate::{
    export::ModelFormat,
    failure::BadOption,
    life::Rect,
    record::Still,
    settings::{ModelRegion, Settings},
    sim::Command,
    view::Camera,
};

pub(super) enum PendingSave {
    Save {
        path: PathBuf,
        replaces: bool,
    },
    /// With the settings that its keyframes don't state.
    SaveShot {
        path: PathBuf,
        replaces: bool,
        settings: Box<Settings>,
    },
    /// Copies these lots, or the whole city.
    CopyRle(Option<Rect>),
    CopyCommand,
    CopyLink,
    Screenshot,
    /// With the camera of the viewfinder, and the window's settings.
    Record(ActiveRecording, Camera, Box<Settings>),
}

impl PendingSave {
    /// None if the guard has a question about it.
    pub fn into_shell_request(
        self,
        document: Document,
        guard: &mut UnsavedGuard,
    ) -> Result<Option<ShellRequest>, BadOption> {
        let job = match self {
            Self::Record(recording, camera, settings) => {
                return Ok(Some(ShellRequest::Record(recording.order(document, camera, *settings).into())));
            }
            Self::Save { path, replaces } if let Some(format) = ModelFormat::of(&path) => {
                Some(Job::Export(Export { still: document.still, path, format, replaces }))
            }
            Self::Save { path, replaces } => guard.admit_save(Save::new(document, path, replaces)?).map(Job::Save),
            Self::SaveShot { path, replaces, settings } => {
                // With no keyframes, it is a scene of this view.
                let settings =
                    if document.shot.keyframes.is_empty() { document.still.settings.clone() } else { *settings };
                Some(Job::SaveShot(ShotSave { path, replaces, document, settings }.into()))
            }
            Self::CopyRle(region) => Some(Job::CopyRle(Still {
                settings: Settings { region: region.map(ModelRegion::Lots), ..document.still.settings },
                ..document.still
            })),
            Self::CopyCommand => Some(Job::CopyCommand(document)),
            Self::CopyLink => Some(Job::CopyLink(document)),
            Self::Screenshot => Some(Job::Screenshot(document.still)),
        };
        Ok(job.map(|job| ShellRequest::Job(job.into())))
    }
}

/// Each save waits for the worker to answer its `Command::Mark`.
#[derive(Default)]
pub(super) struct PendingSaves(VecDeque<PendingSave>);

impl PendingSaves {
    /// Returns the save at once if the last status already shows the city that the user means.
    pub fn admit(&mut self, pending_save: PendingSave, client: &mut WorkerClient) -> Option<PendingSave> {
        let is_current = client.is_caught_up() || client.is_loading() && !client.has_edits_on_the_way();
        if is_current && self.0.is_empty() {
            return Some(pending_save);
        }
        self.0.push_back(pending_save);
        client.send(Command::Mark);
        None
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The save whose mark the worker has just answered.
    pub fn take_marked(&mut self) -> Option<PendingSave> {
        self.0.pop_front()
    }
}
