//! Conway's Life, seen as a growing city.
//!
//! [`Settings`] take the command line's options by name. A [`Simulation`] starts from them, with a
//! random soup or a [`Pattern`], and tells of its [`Building`]s and its [`Census`]. A [`Renderer`] draws it with no window.
//!
//! ```
//! use lifecity::{Pattern, Settings, Simulation, Zone};
//!
//! let settings = Settings::new().with("seed", 7)?.with("zoning", "classic")?;
//! let r_pentomino = Pattern::read("x = 3, y = 3\nb2o$2o$bo!".as_bytes())?;
//! let mut city = Simulation::from_pattern(&r_pentomino, &settings)?;
//! city.step(1103)?;
//! assert_eq!(city.population(), 116);
//!
//! let oldest = city.buildings().max_by_key(|building| building.age).unwrap();
//! assert!(oldest.age > 500 && oldest.zone != Zone::Residential);
//!
//! let mut rle = Vec::new();
//! city.write_rle(&mut rle)?;
//! let again = Simulation::from_pattern(&Pattern::read(&rle[..])?, &settings)?;
//! assert_eq!((again.generation(), again.population()), (1103, 116));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, unused_imports, clippy::drop_non_drop, reason = "what only the desktop needs")
)]

#[cfg(not(target_family = "wasm"))]
mod api;
mod app;
mod city;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod doctor;
mod export;
mod failure;
mod heights;
mod journal;
mod lettering;
mod life;
mod objects;
mod pattern;
mod prepare;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod probe;
mod raster;
mod record;
mod render;
mod scenery;
mod screen;
mod settings;
mod sim;
mod store;
mod text;
mod view;
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "what needs no browser is built here to be tested"))]
mod web;

#[cfg(not(target_family = "wasm"))]
pub use api::{Bounds, Error, ErrorKind, Pattern, Renderer, Settings, Simulation};
pub use city::{Building, Zone};
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use cli::run;
pub use objects::{Census, CensusRow};
pub use render::Image;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
