//! The WGSL modules: their pieces, after a prelude of the constants that they share with the program.

use std::fmt::Write;

use super::variant::{Features, Variant};
use crate::{
    prepare::{Animator, BED_RANGE, COUNTRY_LAYER, LIFE_LAYER, RELIEF_LAYER, SURF_RANGE},
    scenery::{Lod, MATURE_AGE, Material, Motion, SMOKE_DRIFT, ground_colours},
};

/// The shadows of clouds repeat after this many lots.
pub(super) const CLOUD_PERIOD: f64 = 8192.0;

/// With the eye below this height in lots, things have undersides, and water and walls their finest detail.
pub(super) const CLOSE_UP_HEIGHT: f64 = 1.6;

macro_rules! joined {
    ($($piece:literal),*) => {
        concat!($(include_str!(concat!("../../shaders/", $piece, ".wgsl"))),*)
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Module {
    /// What the layers draw with.
    Scene,
    Filters,
    Present,
}

impl Module {
    #[rustfmt::skip]
    fn pieces(self) -> &'static str {
        match self {
            Self::Scene => joined!(
                "globals", "features", "patterns", "scheme", "weather", "light", "fullscreen", "sky", "precipitation",
                "solids", "growth", "surfaces", "facades", "marks",
                "patches", "water", "imprint", "sea_bed", "lagoon", "horizon", "country", "streets", "terrain", "dry_ground"
            ),
            Self::Filters => joined!("globals", "features", "fullscreen", "filters", "ssao", "bloom", "tone_map"),
            Self::Present => joined!("fullscreen", "present"),
        }
    }

    /// Features are fixed in the text and not by WGSL's overrides, which some Safaris refuse.
    pub fn source(self, specialised_for: Option<Features>) -> String {
        prelude(specialised_for) + self.pieces()
    }

    pub fn compile(self, device: &wgpu::Device, specialised_for: Option<Features>) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(self.source(specialised_for).into());
        device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(&format!("{self:?}")), source })
    }
}

fn prelude(specialised_for: Option<Features>) -> String {
    let mut text = String::new();
    let mut declare = |name: &str, value: String| _ = writeln!(text, "const {name} = {value};");
    let fixed = specialised_for.unwrap_or_default();
    let numbers = [
        ("FIXED_SWITCHES", fixed.switches),
        ("FIXED_CASCADE_COUNT", fixed.cascades),
        ("FIXED_TAP_COUNT", fixed.taps),
        ("TILES", Material::Tiles as u32),
        ("PAVING", Material::Paving as u32),
        ("METAL", Material::Metal as u32),
        ("WASH", Material::Wash as u32),
        ("WAKE", Material::Wake as u32),
        ("SHALLOWS", Material::Shallows as u32),
        ("LAMPLIGHT", Material::Lamplight as u32),
        ("MATERIAL_COUNT", Material::ALL.len() as u32),
        ("FOOTING", Lod::Footing as u32),
        ("DETAIL", Lod::Detail as u32),
        ("TUBE", Material::Tube as u32),
        ("TURNING", Motion::Turning as u32),
        ("AFLOAT", Motion::Afloat as u32),
        ("SAILING", Motion::Sailing as u32),
        ("SOARING", Motion::Soaring as u32),
        ("DRIFTING", Motion::Drifting as u32),
        ("LAMP", Material::Lamp as u32),
        ("BUILDINGS_ANIMATOR", Animator::Buildings as u32),
        ("FAR_BUILDINGS_ANIMATOR", Animator::FarBuildings as u32),
        ("LEVELLING_ANIMATOR", Animator::Levelling as u32),
        ("UNBOUNDED_ANIMATOR", Animator::Unbounded as u32),
        ("LAND_ANIMATOR", Animator::Land as u32),
        ("RISING_ANIMATOR", Animator::Rising as u32),
    ];
    let switches = Variant::default().switches().into_iter().zip(0..).map(|((name, _), bit)| (name, 1 << bit));
    numbers.into_iter().chain(switches).for_each(|(name, number)| declare(name, format!("{number}u")));
    for (name, layer) in [("LIFE_LAYER", LIFE_LAYER), ("RELIEF_LAYER", RELIEF_LAYER), ("COUNTRY_LAYER", COUNTRY_LAYER)]
    {
        declare(name, layer.to_string());
    }
    for (name, number) in [
        ("MATURE_AGE", MATURE_AGE as f64),
        ("BED_RANGE", BED_RANGE),
        ("SMOKE_DRIFT", SMOKE_DRIFT),
        ("SURF_RANGE", SURF_RANGE),
        ("CLOUD_PERIOD", CLOUD_PERIOD),
        ("CLOSE_UP_HEIGHT", CLOSE_UP_HEIGHT),
    ] {
        declare(name, format!("{number:?}"));
    }
    for (name, colour) in ground_colours::ALL {
        declare(name, format!("vec3f({:?}, {:?}, {:?})", colour.x, colour.y, colour.z));
    }
    declare("IS_SPECIALISED", specialised_for.is_some().to_string());
    text
}

/// Declares a struct that has a twin in WGSL, and lists its fields for the test that compares them. For one that is
/// declared elsewhere, it only lists them.
macro_rules! wgsl_twin {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident { $($field_visibility:vis $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        #[repr(C)]
        #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
        $visibility struct $name {
            $($field_visibility $field: $type,)*
        }

        wgsl_twin! { $name => $($field),* }
    };
    ($type:ty => $($field:ident),*) => {
        #[cfg(test)]
        impl $type {
            pub const FIELDS: &[(&str, usize)] = &[$((stringify!($field), std::mem::offset_of!($type, $field))),*];
        }
    };
}
pub(super) use wgsl_twin;
