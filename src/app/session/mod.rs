//! Joins the parts of the front end: hands each action and event to the part that it concerns.

mod actions;
mod events;
mod launching;
mod loading;
mod outputs;
mod riding;
pub(super) mod state;
mod visit;
