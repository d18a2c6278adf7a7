//! Saves, copies and recordings, held back until the worker has carried out the commands that came before them.

use std::{collections::VecDeque, path::PathBuf};

use super::{
    chore::{Chore, Export, Job, Save, ShotSave},
    edition::Edition,
    guard::Guard,
    link::Link,
    recorder::Recording,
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

pub(super) enum Errand {
    Save {
        path: PathBuf,
        replaces: bool,
    },
    /// With the settings that its keyframes leave unsaid.
    SaveShot {
        path: PathBuf,
        replaces: bool,
        settings: Box<Settings>,
    },
    /// Of these lots, or of the whole city.
    CopyRle(Option<Rect>),
    CopyCommand,
    CopyLink,
    Screenshot,
    /// With the camera of the viewfinder, and the window's settings.
    Record(Recording, Camera, Box<Settings>),
}

impl Errand {
    /// None if the guard has a question about it.
    pub fn into_chore(self, edition: Edition, guard: &mut Guard) -> Result<Option<Chore>, BadOption> {
        let job = match self {
            Self::Record(recording, camera, settings) => {
                return Ok(Some(Chore::Record(recording.order(edition, camera, *settings).into())));
            }
            Self::Save { path, replaces } if let Some(format) = ModelFormat::of(&path) => {
                Some(Job::Export(Export { still: edition.still, path, format, replaces }))
            }
            Self::Save { path, replaces } => guard.admit_save(Save::new(edition, path, replaces)?).map(Job::Save),
            Self::SaveShot { path, replaces, settings } => {
                // With no keyframes, it is a scene of this view.
                let settings =
                    if edition.shot.keyframes.is_empty() { edition.still.settings.clone() } else { *settings };
                Some(Job::SaveShot(ShotSave { path, replaces, edition, settings }.into()))
            }
            Self::CopyRle(region) => Some(Job::CopyRle(Still {
                settings: Settings { region: region.map(ModelRegion::Lots), ..edition.still.settings },
                ..edition.still
            })),
            Self::CopyCommand => Some(Job::CopyCommand(edition)),
            Self::CopyLink => Some(Job::CopyLink(edition)),
            Self::Screenshot => Some(Job::Screenshot(edition.still)),
        };
        Ok(job.map(|job| Chore::Job(job.into())))
    }
}

/// Each waits for its mark to come back from the worker.
#[derive(Default)]
pub(super) struct Errands(VecDeque<Errand>);

impl Errands {
    /// Gives it back if the last status already shows the city that the user means.
    pub fn admit(&mut self, errand: Errand, link: &mut Link) -> Option<Errand> {
        let is_current = link.is_caught_up() || link.is_loading() && !link.has_edits_on_the_way();
        if is_current && self.0.is_empty() {
            return Some(errand);
        }
        self.0.push_back(errand);
        link.send(Command::Mark);
        None
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The one whose mark has just come.
    pub fn take_marked(&mut self) -> Option<Errand> {
        self.0.pop_front()
    }
}
