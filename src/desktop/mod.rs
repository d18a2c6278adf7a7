//! The shell round `app` on a desktop: its window, threads, clock, files and clipboard.

mod clipboard;
mod command_line;
mod dialogs;
mod display;
mod host;
mod input;
mod jobs;
mod mailbox;
mod opening;
mod rescue;
mod screen;
mod shell;
mod simulation_thread;
#[cfg(test)]
mod tests;

pub(crate) use shell::{connect, run};
