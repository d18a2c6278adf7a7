//! What a session asks of its shell, and what it hears back.

use std::{path::PathBuf, sync::Arc};

use anyhow::Context;

use super::{action::Action, document::Document, recorder::RecordingProgress, tool::HeldPattern};
use crate::{
    city::Snapshot,
    export::{CellFormat, Model, ModelFormat, ModelLimits},
    failure::{BadOption, Cancel},
    record::{Order, Still},
    settings::Settings,
    sim::{self, Notice, Revision, Shot},
    store::RescueCopy,
};

pub(crate) enum ShellRequest {
    Quit,
    Fullscreen(bool),
    /// The message is shown only if that works.
    SetClipboard {
        text: String,
        message: String,
    },
    Paste,
    OpenDialog,
    /// With a name to offer, whose extension is the format's.
    SaveDialog(String),
    Job(Box<Job>),
    /// A recording runs beside the jobs, and always ends with [`Event::Recorded`].
    Record(Box<Order>),
    FetchThumbnails,
}

/// Work that takes too long for a frame. Jobs are done one at a time, in order, so that no two race for a file.
pub(crate) enum Job {
    Save(Save),
    SaveShot(Box<ShotSave>),
    Export(Export),
    CopyRle(Still),
    CopyCommand(Document),
    CopyLink(Document),
    ReadPasted { text: String, settings: Settings },
    Screenshot(Still),
    DeleteRescued(PathBuf),
}

pub(crate) struct Save {
    pub document: Document,
    pub path: PathBuf,
    pub format: CellFormat,
    pub replaces: bool,
}

impl Save {
    /// In the format that the extension names. With none it is a `.city`, under a name that nobody has confirmed.
    pub(super) fn new(document: Document, path: PathBuf, replaces: bool) -> Result<Self, BadOption> {
        let format = path.extension().map(|_| CellFormat::of(&path)).transpose()?;
        let save = Self { document, path, format: format.unwrap_or(CellFormat::City), replaces };
        Ok(if format.is_some() { save } else { save.into_city() })
    }

    pub(super) fn into_city(self) -> Self {
        let format = CellFormat::City;
        Self { path: self.path.with_extension(format.extension()), format, replaces: false, ..self }
    }
}

/// A model of the lots that its settings name.
pub(crate) struct Export {
    pub still: Still,
    pub path: PathBuf,
    pub format: ModelFormat,
    pub replaces: bool,
}

impl Export {
    pub fn model(&self, room: ModelLimits) -> anyhow::Result<Model> {
        let Still { city, settings, .. } = &self.still;
        Model::new(self.format, city, settings, room, &Cancel::default()).context("Can't make the model")
    }
}

pub(crate) struct ShotSave {
    pub path: PathBuf,
    pub replaces: bool,
    pub(super) document: Document,
    pub(super) settings: Settings,
}

/// All that reaches a session from outside, apart from the user's actions, comes as one ordered queue of these.
pub(crate) enum Event {
    Worker(sim::WorkerEvent),
    Notice(Notice),
    /// The drawing up to this revision is safe on disk.
    Saved(Revision),
    /// These keyframes are safe on disk.
    ShotSaved(Shot),
    ToCopy {
        text: String,
        message: String,
    },
    Pasted(HeldPattern),
    /// The answer from a file dialog or the clipboard.
    Chosen(Action),
    /// An earlier run left work unsaved.
    Rescued(RescueCopy),
    Recording(RecordingProgress),
    Recorded,
    /// A WebP, under the name of its scene.
    Thumbnail(String, Arc<[u8]>),
}

/// A name for a file about this moment.
pub(crate) fn file_name(city: &Snapshot, extension: &str) -> String {
    format!("lifecity-{}-{}.{extension}", city.plan.seed, city.generation())
}
