//! The front end with no window: stills and films.

pub(crate) mod command_line;
mod film;
mod film_camera;
mod frames;
mod loop_blend;
mod still;
mod take;
#[cfg(test)]
mod tests;
mod transitions;

pub(crate) use film::Recording;
pub(crate) use frames::Frames;
pub(crate) use still::{Still, draw_still};
pub(crate) use take::{Order, Take};

/// Progress reports from long work.
pub(crate) trait Report: Sync {
    fn warn(&self, message: &str);

    /// Starts a task of `count` `things`, and returns the function to call for each batch done.
    fn task(&self, things: &'static str, count: u64) -> Box<dyn Fn(u64) + Send + '_>;
}
