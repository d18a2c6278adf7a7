//! How far from the eye things are drawn.

use crate::scenery::Lod;

/// Reflections and shadows are less sharp than the picture, so small things' draw distance is scaled by this in them.
const INDIRECT_REACH: f64 = 0.55;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) enum Viewer {
    #[default]
    Eye,
    Reflection,
    Sun,
}

/// Draw distances in lots. Beyond `masses`, cells are only an imprint on the ground.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reach {
    pub(super) masses: f64,
    pub(super) footings: f64,
    pub(super) details: f64,
    pub(super) trim: f64,
    pub(super) reflected: f64,
    /// Past this, land is painted on the water.
    pub islands: f64,
}

impl Reach {
    pub fn of(self, lod: Lod) -> f64 {
        self.seen_by(Viewer::Eye)[lod as usize]
    }

    /// The draw distance of each LOD.
    pub fn seen_by(self, viewer: Viewer) -> [f64; Lod::ALL.len()] {
        let Self { masses, footings, details, trim, reflected, .. } = self;
        if viewer == Viewer::Eye {
            return [masses, footings.min(masses), details, trim];
        }
        let [details, trim] = [details, trim].map(|reach| reach * INDIRECT_REACH);
        [if viewer == Viewer::Reflection { masses.min(reflected) } else { masses }, details.min(masses), details, trim]
    }

    pub(super) fn finest_at(self, distance: f64) -> Lod {
        [Lod::Trim, Lod::Detail].into_iter().find(|lod| distance < self.of(*lod)).unwrap_or(Lod::Footing)
    }

    /// The distance at which `shaders/imprint.wgsl` starts to paint.
    pub(super) fn imprint_from(self) -> f64 {
        self.islands * 0.7
    }
}
