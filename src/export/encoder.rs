//! What every encoder of films is given, and must do.

use std::ops::Range;

use crate::render::Image;

/// Takes frames one at a time and keeps none. Dropping it abandons the film.
pub(super) trait Encoder: Send {
    fn add(&mut self, number: u64, image: &Image) -> anyhow::Result<()>;

    fn finish(&mut self) -> anyhow::Result<()> {
        Ok(())
    }

    /// Cuts it back to its whole frames after a failure. Returns whether that gives a film that plays.
    fn salvage(&mut self) -> bool {
        true
    }
}

pub(crate) struct FilmSpec {
    pub size: (u32, u32),
    pub fps: f64,
    pub frames: Range<u64>,
    pub title: Option<String>,
    pub has_alpha: bool,
    /// Whether its last frame leads into its first.
    pub is_loop: bool,
}

impl FilmSpec {
    /// So many frames in so many seconds.
    pub(super) fn frame_rate(&self) -> (u32, u32) {
        let seconds = if self.fps.fract() == 0.0 { 1 } else { 1000 };
        ((self.fps * f64::from(seconds)).round() as u32, seconds)
    }
}
