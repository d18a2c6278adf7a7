//! The shell round `app` in a browser. The scripts in `web/` bring it the page's events and give it its turns.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(target_family = "wasm")]
mod checkup;
mod filming;
#[cfg(target_family = "wasm")]
mod graphics;
mod host;
#[cfg(target_family = "wasm")]
mod input;
mod limits;
mod opening;
#[cfg(target_family = "wasm")]
mod page;
mod query;
mod request;
mod rescue;
mod sharing;
mod surface;
#[cfg(test)]
mod tests;
