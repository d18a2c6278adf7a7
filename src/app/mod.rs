//! The interactive front end. It has no files, threads, clock or clipboard: a shell brings it actions, events and the
//! time, and takes its commands and chores.

mod action;
mod auto_quality;
mod bindings;
mod chore;
mod edition;
mod errands;
mod fingers;
mod gauges;
mod guard;
mod hand;
mod labelling;
mod link;
mod messages;
mod options;
pub(crate) mod outcomes;
mod playback;
mod rig;
mod screensaver;
mod session;
mod shot_file;
mod storyboard;
#[cfg(test)]
pub(crate) mod tests;
mod tool;
mod ui;
mod viewport;

pub(crate) use action::{Action, Button};
pub(crate) use auto_quality::AutoQuality;
pub(crate) use bindings::action_for;
pub(crate) use chore::{Chore, Event, Job, file_name};
pub(crate) use edition::Edition;
pub(crate) use fingers::Fingers;
pub(crate) use session::Session;
pub(crate) use ui::Ui;
pub(crate) use viewport::Viewport;
