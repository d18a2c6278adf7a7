//! Tests of the `lifecity` program as its users run it.

#![cfg_attr(not(target_os = "linux"), allow(unused, reason = "some helpers serve only the tests that need Linux"))]

mod bad_input;
mod directing;
#[cfg(unix)]
mod faults;
mod files;
mod films;
mod golly;
#[cfg(target_os = "linux")]
mod graphics;
mod inputs;
mod keeping;
mod layers;
mod leaping;
mod library;
mod models;
mod objects;
#[cfg(target_os = "linux")]
mod packaging;
mod patterns;
mod place;
mod sim;
mod sowing;
mod stills;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod window;
