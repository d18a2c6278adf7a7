//! The canvas as it now is.

use crate::app::Viewport;

#[cfg_attr(target_family = "wasm", wasm_bindgen::prelude::wasm_bindgen)]
pub struct PageSurface(Viewport);

#[cfg_attr(target_family = "wasm", wasm_bindgen::prelude::wasm_bindgen)]
impl PageSurface {
    /// The size is in pixels.
    pub fn of(width: u32, height: u32, pixels_per_point: f64, is_fullscreen: bool, is_touch: bool) -> Self {
        Self(Viewport::page((width, height), pixels_per_point, is_fullscreen, is_touch))
    }
}

impl PageSurface {
    /// With no side of more pixels than `most`. The browser stretches what has been shrunk.
    pub(super) fn within(&self, most: u32) -> Viewport {
        let Viewport { size: (width, height), pixels_per_point, .. } = self.0;
        let shrink = (f64::from(most) / f64::from(width.max(height))).min(1.0);
        let size = [width, height].map(|side| ((f64::from(side) * shrink) as u32).max(1));
        Viewport { size: size.into(), pixels_per_point: pixels_per_point * shrink, ..self.0 }
    }
}
