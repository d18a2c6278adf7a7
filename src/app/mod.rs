//! The interactive front end. It has no files, threads, clock or clipboard: a shell brings it actions, events and the
//! time, and takes its commands and chores.

mod action;
mod auto_quality;
mod bindings;
mod chore;
mod edition;
mod errands;
mod field_notes;
mod fingers;
mod gauges;
mod guard;
mod hand;
mod labelling;
mod launcher;
mod layout;
mod link;
mod messages;
mod options;
pub(crate) mod outcomes;
mod panels;
mod playback;
mod recorder;
mod rig;
mod screensaver;
mod session;
mod shot_file;
mod storyboard;
mod subject;
#[cfg(test)]
pub(crate) mod tests;
mod tool;
mod ui;
mod viewport;
mod wording;

pub(crate) use action::{Action, Button};
pub(crate) use auto_quality::AutoQuality;
pub(crate) use bindings::action_for;
pub(crate) use chore::{Chore, Event, Job, file_name};
pub(crate) use edition::Edition;
pub(crate) use fingers::Fingers;
pub(crate) use recorder::ProgressMeter;
#[cfg(test)]
pub(crate) use recorder::{Footage, RecordingProgress};
pub(crate) use session::state::Session;
pub(crate) use ui::Ui;
pub(crate) use viewport::Viewport;
