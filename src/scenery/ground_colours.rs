//! The colours of water and ground, in linear light. The shaders and the models both paint with them.

use glam::{FloatExt, Vec3};

macro_rules! colours {
    ($($name:ident = $channels:expr;)*) => {
        $(pub(crate) const $name: Vec3 = Vec3::from_array($channels);)*

        /// Under the names that the shaders know them by.
        pub(crate) const ALL: &[(&str, Vec3)] = &[$((stringify!($name), $name)),*];
    };
}

colours! {
    DEEP_WATER = [0.003, 0.055, 0.1];
    OPEN_WATER = [0.007, 0.125, 0.17];
    SHALLOW_WATER = [0.065, 0.47, 0.44];
    AWASH = [0.33, 0.44, 0.31];
    SHOAL = [0.17, 0.42, 0.33];
    SHELF = [0.06, 0.27, 0.27];
    CHANNEL = [0.011, 0.125, 0.185];
    MARSH = [0.065, 0.165, 0.095];
    DRY_MARSH = [0.16, 0.245, 0.1];
    OVER_SAND = [0.24, 0.46, 0.36];
    DRY_SAND = [0.58, 0.5, 0.33];
    LAWN = [0.105, 0.19, 0.05];
    DRY_MEADOW = [0.17, 0.205, 0.055];
    LUSH_MEADOW = [0.065, 0.15, 0.045];
    RIPE_CROP = [0.29, 0.25, 0.09];
    TRODDEN = [0.27, 0.23, 0.13];
    WOODS = [0.026, 0.07, 0.03];
    HEATH = [0.13, 0.15, 0.055];
    DARK_ROCK = [0.07, 0.08, 0.09];
    PALE_ROCK = [0.34, 0.32, 0.27];
    ASPHALT = [0.17, 0.165, 0.16];
    PAVEMENT = [0.42, 0.37, 0.29];
    PLAIN_FLOOR = [0.2, 0.215, 0.2];
}

/// The water over a sea bed of some depth. `shaders/sea_bed.wgsl` works out the same.
pub(crate) fn over_bed(depth: f32) -> Vec3 {
    let shallow = AWASH.lerp(SHOAL, depth.smoothstep(0.0, 0.17)).lerp(SHELF, depth.smoothstep(0.14, 0.46));
    shallow.lerp(CHANNEL, depth.smoothstep(0.42, 0.76)).lerp(DEEP_WATER, depth.smoothstep(0.72, 1.1))
}
