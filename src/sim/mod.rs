//! Running a city: setting it up, going to any generation, undo, and the worker that does so for an interactive front end.

mod census_taker;
mod chart;
mod checkpoints;
mod counter;
mod founding;
mod loading;
mod messages;
mod new_city;
mod newcomers;
mod pace;
mod placement;
mod running;
mod seek;
mod setup;
mod shot;
mod simulation;
mod terrain_advice;
#[cfg(test)]
pub(crate) mod tests;
mod timeline;
mod waiting;
mod watch;
mod worker;

pub(crate) use checkpoints::Checkpoint;
pub(crate) use loading::Loading;
pub(crate) use messages::{Command, Notice, Progress, Revision, RunState, Status, WorkerEvent};
pub(crate) use new_city::NewCity;
pub(crate) use setup::{Request, Setup, named_from};
pub(crate) use shot::{KeyframeEdit, Shot};
pub(crate) use simulation::Simulation;
pub(crate) use worker::Worker;
