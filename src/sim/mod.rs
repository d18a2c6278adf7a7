//! Running a city: setting it up, stepping it, its past, and the worker that does so for an interactive front end.

mod counter;
mod drawing;
mod founding;
mod history;
mod loading;
mod messages;
mod new_city;
mod pace;
mod placement;
mod rearrangement;
mod setup;
mod simulation;
mod terrain_advice;
#[cfg(test)]
pub(crate) mod tests;
mod timeline;
mod trip;
mod watch;
mod worker;

pub(crate) use drawing::{Brush, Dab, Drawing};
pub(crate) use loading::Loading;
pub(crate) use messages::{Command, Event, Motion, Notice, Revision, Status};
pub(crate) use new_city::NewCity;
pub(crate) use rearrangement::Rearrangement;
pub(crate) use setup::{Request, Setup, named_from};
pub(crate) use simulation::Simulation;
pub(crate) use worker::Worker;
