//! The interactive front end. It has no files, threads, clock or clipboard: a shell brings it actions, events and the
//! time, and takes its commands and requests.

mod action;
mod auto_quality;
mod bindings;
mod client;
mod document;
mod field_notes;
mod gauges;
mod guard;
mod labelling;
mod launcher;
mod layout;
mod messages;
mod options;
pub(crate) mod outcomes;
mod panels;
mod pending_saves;
mod playback;
mod pointer;
mod recorder;
mod rig;
mod screensaver;
mod session;
mod shell_request;
mod shot_file;
mod storyboard;
mod subject;
#[cfg(test)]
pub(crate) mod tests;
mod tool;
mod touches;
mod ui;
mod viewport;
mod wording;

pub(crate) use action::{Action, MouseButton};
pub(crate) use auto_quality::AutoQuality;
pub(crate) use bindings::action_for;
pub(crate) use document::Document;
pub(crate) use recorder::ProgressMeter;
#[cfg(test)]
pub(crate) use recorder::{Footage, RecordingProgress};
pub(crate) use session::state::Session;
pub(crate) use shell_request::{Event, Job, ShellRequest, file_name};
pub(crate) use touches::Touches;
pub(crate) use ui::Ui;
pub(crate) use viewport::Viewport;
