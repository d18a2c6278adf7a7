//! The shell round `app` on a desktop: its window, threads, clock, files and clipboard.

mod accessibility;
mod clipboard;
mod dialog_service;
mod dialogs;
mod host;
mod input;
mod jobs;
mod mailbox;
mod opening;
mod pane;
mod recording;
mod rescue;
mod shell;
mod simulation_thread;
#[cfg(test)]
mod tests;
mod thumbnails;

pub(crate) use shell::{connect, run};
