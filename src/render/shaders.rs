//! The WGSL modules, joined from their pieces at compile time.

macro_rules! joined {
    ($($piece:literal),*) => {
        concat!($(include_str!(concat!("../../shaders/", $piece, ".wgsl"))),*)
    };
}

pub(super) const SCENE: &str = joined!(
    "globals",
    "features",
    "patterns",
    "light",
    "fullscreen",
    "sky",
    "solids",
    "growth",
    "surfaces",
    "facades",
    "marks",
    "patches",
    "water",
    "imprint",
    "lagoon",
    "country",
    "streets",
    "terrain",
    "dry_ground"
);
pub(super) const FILTERS: &str = joined!("globals", "features", "fullscreen", "filters", "occlusion", "glow", "finish");

pub(super) fn compile(gpu: &super::Gpu, label: &str, source: &'static str) -> wgpu::ShaderModule {
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some(label),
        source: wgpu::ShaderSource::Wgsl(source.into()),
    })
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

        $crate::render::shaders::wgsl_twin! { $name => $($field),* }
    };
    ($type:ty => $($field:ident),*) => {
        #[cfg(test)]
        impl $type {
            pub const FIELDS: &[(&str, usize)] = &[$((stringify!($field), std::mem::offset_of!($type, $field))),*];
        }
    };
}
pub(super) use wgsl_twin;

#[cfg(test)]
mod tests {
    use naga::{
        back::{hlsl, msl, pipeline_constants::process_overrides},
        valid::{Capabilities, ValidationFlags, Validator},
    };

    use super::*;
    use crate::render::{
        globals::Globals,
        ground::Patch,
        materials::Grain,
        meshes::MeshVertex,
        solids::{ISLAND_SHARE_OF_REACH, Instance, Pace},
    };
    use crate::scenery::Glazing;

    fn parse(source: &str) -> naga::Module {
        naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)))
    }

    #[test]
    fn every_shader_validates_and_translates_for_metal_and_dx12() {
        for source in [SCENE, FILTERS] {
            let module = parse(source);
            let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module);
            let info = info.unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
            for entry in &module.entry_points {
                let (module, info) =
                    process_overrides(&module, &info, Some((entry.stage, &entry.name)), &Default::default()).unwrap();
                let options = msl::Options { lang_version: (2, 0), ..Default::default() };
                let (metal, translated) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
                assert!(metal.contains(&entry.name) && translated.entry_point_names.iter().all(Result::is_ok));
                let mut text = String::new();
                let translated = hlsl::Writer::new(&mut text, &Default::default(), &Default::default())
                    .write(&module, &info, None)
                    .unwrap();
                assert!(text.contains(&entry.name) && translated.entry_point_names.iter().all(Result::is_ok));
            }
        }
    }

    #[test]
    fn switches_match_their_bits() {
        for (bit, (name, _)) in crate::render::variant::Variant::default().switches().iter().enumerate() {
            assert!(SCENE.contains(&format!("const {name} = 1u << {bit}u;")), "{name}");
        }
    }

    #[test]
    fn materials_and_motions_match_their_numbers() {
        use crate::scenery::{Material, Motion, Rank};
        assert!((0..).zip(Material::ALL).all(|(number, material)| material as u8 == number));
        for (name, number) in [
            ("TILES", Material::Tiles as usize),
            ("METAL", Material::Metal as usize),
            ("FOAM", Material::Foam as usize),
            ("MATERIAL_COUNT", Material::ALL.len()),
            ("FOOTING", Rank::Footing as usize),
            ("AFLOAT", Motion::Afloat as usize),
            ("SAILING", Motion::Sailing as usize),
            ("LEVELLING_PACE", Pace::Levelling as usize),
            ("UNBOUNDED_PACE", Pace::Unbounded as usize),
            ("LAND_PACE", Pace::Land as usize),
            ("RISING_PACE", Pace::Rising as usize),
        ] {
            assert!(SCENE.contains(&format!("const {name} = {number}u;")), "{name}");
        }
        assert!(SCENE.contains(&format!("const ISLAND_SHARE_OF_REACH = {ISLAND_SHARE_OF_REACH:?};")));
    }

    fn members(source: &str, name: &str) -> (Vec<naga::StructMember>, usize) {
        let module = parse(source);
        match &module.types.iter().find(|(_, found)| found.name.as_deref() == Some(name)).unwrap().1.inner {
            naga::TypeInner::Struct { members, span } => (members.clone(), *span as usize),
            _ => panic!("{name} is not a struct"),
        }
    }

    #[test]
    fn uniforms_match_their_twins() {
        for (source, name, fields, size) in [
            (SCENE, "Globals", Globals::FIELDS, size_of::<Globals>()),
            (SCENE, "Grain", Grain::FIELDS, size_of::<Grain>()),
            (SCENE, "Glazing", Glazing::FIELDS, size_of::<Glazing>()),
        ] {
            let (members, span) = members(source, name);
            let members: Vec<_> =
                members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
            assert_eq!((members.as_slice(), span), (fields, size));
        }
    }

    #[test]
    fn instances_match_their_twins() {
        for (name, fields, layout) in [
            ("Instance", Instance::FIELDS, Instance::LAYOUT),
            ("MeshVertex", MeshVertex::FIELDS, MeshVertex::LAYOUT),
            ("Patch", Patch::FIELDS, Patch::LAYOUT),
        ] {
            let (members, _) = members(SCENE, name);
            let offset = |member: &naga::StructMember| match member.binding {
                Some(naga::Binding::Location { location, .. }) => {
                    layout.attributes.iter().find(|a| a.shader_location == location).unwrap().offset as usize
                }
                _ => panic!("{name} has a member with no location"),
            };
            assert_eq!(
                members.iter().map(|member| (member.name.as_deref().unwrap(), offset(member))).collect::<Vec<_>>(),
                fields
            );
        }
    }
}
