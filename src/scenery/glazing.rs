//! The windows of each kind of wall. Lengths are in lots.

use super::Material;

/// `shaders/facades.wgsl` explains the fields.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct Glazing {
    pub period: [f32; 2],
    pub opening: [f32; 2],
    pub arch: f32,
    pub shutters: f32,
    pub frame: f32,
    pub arcade: f32,
    pub mirror: f32,
    pub occupancy: f32,
    pub coolness: f32,
    pub spandrel: f32,
    pub joinery: f32,
    pub cornice: f32,
    pub corners: f32,
    pub sign: f32,
}

impl Glazing {
    /// Whether a solid's accent is on its walls. Its top then has the walls' colour.
    pub fn is_accented(&self) -> bool {
        self.joinery + self.cornice + self.sign > 0.0
    }
}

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
    joinery: 0.0,
    cornice: 0.0,
    corners: 0.0,
    sign: 0.0,
};

impl Material {
    pub fn glazing(self) -> Glazing {
        let office = Glazing { frame: 0.0, occupancy: 0.55, coolness: 0.2, ..WINDOWS };
        match self {
            Self::Shutters => Glazing { period: [0.3, 0.3], opening: [0.32, 0.52], shutters: 1.0, ..WINDOWS },
            Self::Arcade => Glazing { period: [0.22, 0.3], opening: [0.46, 0.6], arch: 1.0, arcade: 1.0, ..WINDOWS },
            Self::Palazzo => {
                Glazing { period: [0.42, 0.44], opening: [0.34, 0.54], shutters: 1.0, occupancy: 0.58, ..WINDOWS }
            }
            Self::Loggia => Glazing {
                period: [0.36, 0.46],
                opening: [0.46, 0.62],
                arch: 1.0,
                arcade: 1.0,
                occupancy: 0.6,
                ..WINDOWS
            },
            Self::Belfry => Glazing {
                period: [0.22, 1.0],
                opening: [0.6, 0.72],
                arch: 1.0,
                frame: 0.0,
                mirror: 0.0,
                occupancy: 2.0,
                ..WINDOWS
            },
            Self::Slits => {
                Glazing { period: [0.6, 0.42], opening: [0.17, 0.42], arch: 1.0, occupancy: 0.75, ..WINDOWS }
            }
            Self::Piers => {
                Glazing { period: [0.19, 0.3], opening: [0.52, 0.62], mirror: 0.3, spandrel: 0.55, ..office }
            }
            Self::Ribbons => Glazing { period: [0.16, 0.3], opening: [0.92, 0.5], mirror: 0.5, ..office },
            Self::Curtain => {
                Glazing { period: [0.2, 0.3], opening: [0.8, 0.76], mirror: 0.75, coolness: 0.4, ..office }
            }
            Self::Factory => Glazing {
                period: [0.28, 0.34],
                opening: [0.5, 0.56],
                arch: 0.7,
                frame: 1.3,
                occupancy: 0.6,
                coolness: 0.25,
                ..WINDOWS
            },
            Self::Ruin => Glazing {
                period: [0.2, 0.26],
                opening: [0.4, 0.5],
                arch: 1.0,
                frame: 0.0,
                mirror: 0.0,
                occupancy: 0.0,
                ..WINDOWS
            },
            Self::Whitewash => Glazing {
                period: [0.4, 0.4],
                opening: [0.24, 0.4],
                arch: 0.6,
                frame: 1.7,
                joinery: 1.0,
                occupancy: 0.6,
                ..WINDOWS
            },
            Self::Portico => {
                Glazing { period: [0.33, 0.44], opening: [0.34, 0.52], arch: 1.0, frame: 1.7, joinery: 1.0, ..WINDOWS }
            }
            Self::Capsules => Glazing {
                period: [0.17, 0.24],
                opening: [0.62, 0.42],
                mirror: 0.3,
                occupancy: 0.42,
                cornice: 1.0,
                ..office
            },
            Self::Outlined => Glazing {
                period: [0.14, 0.26],
                opening: [0.9, 0.4],
                mirror: 0.7,
                occupancy: 0.4,
                coolness: 0.4,
                cornice: 1.0,
                corners: 1.0,
                ..office
            },
            Self::Sign => Glazing { period: [0.2, 0.22], opening: [0.78, 0.78], mirror: 0.0, sign: 1.0, ..office },
            _ => WINDOWS,
        }
    }
}
