//! All that decides a picture.

use crate::{
    city::Snapshot,
    settings::{Effect, Quality, Settings},
    view::{Camera, Palette},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Look {
    pub palette: Palette,
    pub quality: Quality,
    pub shadows: bool,
    pub facades: bool,
    pub ground_history: bool,
    pub grid_lines: bool,
}

impl Look {
    pub fn new(settings: &Settings) -> Self {
        Self {
            palette: settings.building_colours(),
            quality: settings.quality.unwrap_or(Quality::Medium),
            shadows: settings.shows(Effect::Shadows),
            facades: settings.shows(Effect::Facades),
            ground_history: settings.shows(Effect::GroundHistory),
            grid_lines: settings.shows(Effect::GridLines),
        }
    }

    pub(super) fn detail(&self) -> Detail {
        match self.quality {
            Quality::Low => Detail {
                samples: 1,
                cascades: 1,
                shadow_side: 1024,
                shadow_taps: 1,
                box_pixels: 1.1,
                part_pixels: 5.0,
                tree_pixels: 9.0,
                shadow_pixels: 4.5,
                is_fine: false,
            },
            Quality::Medium | Quality::Auto => Detail {
                samples: 4,
                cascades: 2,
                shadow_side: 2048,
                shadow_taps: 2,
                box_pixels: 0.8,
                part_pixels: 4.0,
                tree_pixels: 4.0,
                shadow_pixels: 0.0,
                is_fine: true,
            },
            Quality::High => Detail {
                samples: 4,
                cascades: 3,
                shadow_side: 4096,
                shadow_taps: 4,
                box_pixels: 0.5,
                part_pixels: 2.0,
                tree_pixels: 2.0,
                shadow_pixels: 0.0,
                is_fine: true,
            },
        }
    }
}

/// What a quality level buys.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Detail {
    pub samples: u32,
    pub cascades: usize,
    pub shadow_side: u32,
    pub shadow_taps: u32,
    /// The pixels that a lot must cover for there to be boxes at all, buildings of several parts, and trees.
    pub box_pixels: f64,
    pub part_pixels: f64,
    pub tree_pixels: f64,
    /// The same for shadows to be mapped rather than averaged.
    pub shadow_pixels: f64,
    /// Markings, traffic, ripples and bloom.
    pub is_fine: bool,
}

#[derive(Clone)]
pub(crate) struct Frame {
    pub city: Snapshot,
    /// The generation before, and how far buildings have moved on from it, from 0 to 1.
    pub previous: Option<(Snapshot, f64)>,
    /// Holds blinkers half built so that they don't strobe. The picture is then not exact.
    pub steady_blinkers: bool,
    pub camera: Camera,
    pub hour: f64,
    /// Moves traffic, water and clouds.
    pub seconds: f64,
    /// Below 1 while fading to black.
    pub brightness: f64,
    pub look: Look,
}

impl Frame {
    /// Blinkers would flash more than once a second at this many generations a second.
    pub const STROBING_SPEED: f64 = 2.0;

    /// Exactly this generation.
    pub fn still(city: Snapshot, camera: Camera, settings: &Settings) -> Self {
        Self {
            city,
            previous: None,
            steady_blinkers: false,
            camera,
            hour: settings.hour(),
            seconds: 0.0,
            brightness: 1.0,
            look: Look::new(settings),
        }
    }
}
