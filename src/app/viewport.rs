//! The surface that a session is shown on.

use crate::{
    settings::{Effect, Settings},
    view::Picture,
};

/// How far the panel reaches from the left edge, in points.
pub(super) const PANEL_EXTENT: f32 = 266.0;

#[derive(Clone, Copy)]
pub(crate) struct Viewport {
    /// In pixels.
    pub size: (u32, u32),
    pub pixels_per_point: f64,
    pub is_fullscreen: bool,
}

impl Viewport {
    pub(super) fn aspect(&self) -> f64 {
        f64::from(self.size.0) / f64::from(self.size.1)
    }

    pub(super) fn picture(&self, settings: &Settings) -> Picture {
        let panel = if settings.shows(Effect::Panel) { f64::from(PANEL_EXTENT) * self.pixels_per_point } else { 0.0 };
        Picture {
            aspect: self.aspect(),
            lens: settings.lens_degrees(),
            covered: (panel / f64::from(self.size.0)).min(0.5),
        }
    }
}
