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

wgsl_twin! {
    /// A wall with windows. `shaders/facades.wgsl` explains the fields.
    pub(super) struct Glazing {
        period: [f32; 2],
        opening: [f32; 2],
        arch: f32,
        shutters: f32,
        frame: f32,
        arcade: f32,
        mirror: f32,
        occupancy: f32,
        coolness: f32,
        spandrel: f32,
    }
}

/// Enough for roofs and spires to keep their colour and outline at night.
const FLOODLIT: f32 = 0.011;

const BARE: Grain = Grain { period: [1.0; 2], joints: [0.0; 2], variation: 0.0, gloss: 0.0, glow: 0.0, damp: 0.0 };

const WINDOWS: Glazing = Glazing {
    period: [0.25, 0.3],
    opening: [0.42, 0.52],
    arch: 0.0,
    shutters: 0.0,
    frame: 1.0,
    arcade: 0.0,
    mirror: 0.1,
    occupancy: 0.72,
    coolness: 0.0,
    spandrel: 0.0,
};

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
        Material::Foliage => Grain { period: [0.05, 0.04], variation: 0.4, ..BARE },
        Material::Lamp => Grain { glow: 1.0, ..BARE },
        _ => BARE,
    }
}

pub(super) fn glazing(material: Material) -> Glazing {
    let office = Glazing { frame: 0.0, occupancy: 0.55, coolness: 0.2, ..WINDOWS };
    match material {
        Material::Shutters => Glazing { period: [0.3, 0.3], opening: [0.32, 0.52], shutters: 1.0, ..WINDOWS },
        Material::Arcade => Glazing { period: [0.22, 0.3], opening: [0.46, 0.6], arch: 1.0, arcade: 1.0, ..WINDOWS },
        Material::Belfry => Glazing {
            period: [0.22, 1.0],
            opening: [0.6, 0.72],
            arch: 1.0,
            frame: 0.0,
            mirror: 0.0,
            occupancy: 2.0,
            ..WINDOWS
        },
        Material::Slits => {
            Glazing { period: [0.6, 0.42], opening: [0.17, 0.42], arch: 1.0, occupancy: 0.75, ..WINDOWS }
        }
        Material::Piers => {
            Glazing { period: [0.19, 0.3], opening: [0.52, 0.62], mirror: 0.3, spandrel: 0.55, ..office }
        }
        Material::Ribbons => Glazing { period: [0.16, 0.3], opening: [0.92, 0.5], mirror: 0.5, ..office },
        Material::Curtain => {
            Glazing { period: [0.2, 0.3], opening: [0.8, 0.76], mirror: 0.75, coolness: 0.4, ..office }
        }
        Material::Factory => Glazing {
            period: [0.28, 0.34],
            opening: [0.5, 0.56],
            arch: 0.7,
            frame: 1.3,
            occupancy: 0.6,
            coolness: 0.25,
            ..WINDOWS
        },
        _ => WINDOWS,
    }
}
