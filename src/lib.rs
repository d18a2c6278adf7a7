//! Conway's Life, seen as a growing city.
//!
//! [`Settings`] take the command line's options by name. A [`Simulation`] starts from them, with a
//! random soup or a [`Pattern`], and tells of its [`Building`]s and its [`Census`]. A [`Renderer`] draws it with no window.
//!
//! # Run a pattern, and read its buildings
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
//! # Ok::<(), lifecity::Error>(())
//! ```
//!
//! # Change cells, and count the objects
//!
//! ```
//! use lifecity::{Pattern, Settings, Simulation};
//!
//! let mut city = Simulation::from_pattern(&Pattern::builtin("glider").unwrap(), &Settings::new())?;
//! for x in 50..53 {
//!     city.set_alive(x, 0, true)?;
//! }
//! let names: Vec<_> = city.census().objects.iter().filter_map(|kind| kind.name).collect();
//! assert!(names.contains(&"glider") && names.contains(&"blinker"));
//! # Ok::<(), lifecity::Error>(())
//! ```
//!
//! # Save a city, and open it again
//!
//! A `.city` keeps the ages too. [`Simulation::write_rle`] writes only what other Life programs read.
//!
//! ```
//! use lifecity::{Pattern, Settings, Simulation};
//!
//! let mut soup = Simulation::new(&Settings::new().with("size", 100)?.with("rule", "highlife")?)?;
//! soup.step(200)?;
//! let mut file = Vec::new();
//! soup.write_city(&mut file)?;
//!
//! let mut again = Simulation::from_pattern(&Pattern::read(&file[..])?, &Settings::new())?;
//! assert!(again.generation() == 200 && again.buildings().eq(soup.buildings()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Draw a picture
//!
//! ```no_run
//! use lifecity::{Renderer, Settings, Simulation};
//!
//! let mut city = Simulation::new(&Settings::new().with("seed", 7)?.with("skip", 600)?)?;
//! let look = Settings::new().with("resolution", "640x360")?.with("time", "21:00")?;
//! let image = Renderer::new()?.draw(&mut city, &look)?;
//! let header = format!("P6 {} {} 255\n", image.width, image.height);
//! std::fs::write("night.ppm", [header.as_bytes(), &image.rgb].concat())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Tell errors apart
//!
//! ```
//! use lifecity::{ErrorKind, Settings};
//!
//! let error = Settings::new().with("size", "big").unwrap_err();
//! assert_eq!(error.kind(), ErrorKind::Setting);
//! ```

#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, unused_imports, clippy::drop_non_drop, reason = "what only the desktop needs"),
    allow(missing_debug_implementations, reason = "its public types are only for the page's scripts")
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
