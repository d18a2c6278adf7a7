//! Running a city: setting it up, stepping it, its past, and the thread that does so for the window.

mod history;
mod placement;
mod runner;
mod setup;
mod simulation;
#[cfg(test)]
pub(crate) mod tests;
mod timeline;
mod worker;

pub(crate) use runner::{Command, Notice, Runner, Status};
pub(crate) use setup::{Request, Setup};
pub(crate) use simulation::Simulation;
pub(crate) use timeline::Brush;
