//! The front end with a window. [`session::Session`] holds all its logic and knows nothing of winit.

mod action;
mod app;
mod auto_quality;
mod bindings;
mod command_line;
mod desktop;
mod display;
mod drawing;
mod files;
mod gauges;
mod input;
mod perform;
mod pointer;
mod rig;
mod screensaver;
mod session;
#[cfg(test)]
mod tests;
mod ui;

pub(crate) use app::{connect, run};
