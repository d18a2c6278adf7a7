//! The numbers from which the shaders paint each material. Lengths are in lots.

use super::shaders::wgsl_twin;
use crate::scenery::Material;

wgsl_twin! {
    /// A material with no windows. `shaders/surfaces.wgsl` explains the fields.
    pub(super) struct Grain {
        period: [f32; 2],
        joints: [f32; 2],
        variation: f32,
        gloss: f32,
        glow: f32,
        damp: f32,
    }
}

wgsl_twin! { crate::scenery::Glazing => period, opening, arch, shutters, frame, arcade, mirror, occupancy, coolness, spandrel, joinery, cornice, corners, sign }

/// Enough for roofs and spires to keep their colour and outline at night.
const FLOODLIT: f32 = 0.011;

const BARE: Grain = Grain { period: [1.0; 2], joints: [0.0; 2], variation: 0.0, gloss: 0.0, glow: 0.0, damp: 0.0 };

pub(super) fn grain(material: Material) -> Grain {
    match material {
        Material::Tiles => {
            Grain { period: [0.0625, 0.055], joints: [0.5, 0.3], variation: 0.3, gloss: 0.05, glow: FLOODLIT, ..BARE }
        }
        Material::Metal => {
            Grain { period: [0.1, 4.0], joints: [0.5, 0.0], variation: 0.12, gloss: 0.55, glow: FLOODLIT, ..BARE }
        }
        Material::Timber => Grain { period: [0.1, 2.0], joints: [0.7, 0.0], variation: 0.35, ..BARE },
        Material::Masonry => Grain { period: [0.1, 0.05], joints: [0.25, 0.35], variation: 0.25, ..BARE },
        Material::Quay => {
            Grain { period: [0.16, 0.0625], joints: [0.2, 0.25], variation: 0.2, glow: 0.0045, damp: 1.0, ..BARE }
        }
        Material::Paving => Grain { period: [0.25, 0.25], joints: [0.3, 0.3], variation: 0.17, ..BARE },
        Material::Lawn => Grain { period: [0.25, 8.0], variation: 0.16, ..BARE },
        Material::Scrub => Grain { period: [2.0; 2], variation: -1.0, damp: 1.0, ..BARE },
        Material::Foliage => Grain { period: [0.05, 0.04], variation: 0.4, ..BARE },
        Material::Canvas => Grain { glow: 1.6 * FLOODLIT, ..BARE },
        Material::Gilt => Grain { gloss: 1.1, glow: 3.0 * FLOODLIT, ..BARE },
        Material::Lamp => Grain { glow: 1.0, ..BARE },
        Material::Tube => Grain { glow: 0.27, ..BARE },
        _ => BARE,
    }
}
