//! What every graphics stack needs of the shaders, and that they agree with the program. None of it needs an adapter.

use naga::{
    Binding, BuiltIn, Expression, ShaderStage, SwizzleComponent, TypeInner, VectorSize,
    back::{glsl, hlsl, msl},
    valid::{Capabilities, FunctionInfo, ModuleInfo, ValidationFlags, Validator},
};

use crate::{
    prepare::{Animator, Instance},
    render::{
        culling::INSTANCE_LAYOUT,
        globals::Globals,
        layers::ground::PatchInstance,
        materials::Grain,
        meshes::MeshVertex,
        shaders::{Module, wgsl_twin},
        variant::{Features, Variant},
    },
    scenery::{Glazing, Material},
};

const MODULES: [Module; 3] = [Module::Scene, Module::Filters, Module::Present];

wgsl_twin! { Instance => lot_and_birth, last_plan, plan, levels, colour_and_luck, other_colours, form }

fn validated(source: &str) -> (naga::Module, ModuleInfo) {
    let module =
        naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module);
    (module, info.unwrap_or_else(|error| panic!("{}", error.emit_to_string(source))))
}

fn glsl_for_webgl2(module: &naga::Module, info: &ModuleInfo, entry: &naga::EntryPoint) -> String {
    let options =
        glsl::Options { version: glsl::Version::Embedded { version: 300, is_webgl: true }, ..Default::default() };
    let pipeline =
        glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
    let mut text = String::new();
    glsl::Writer::new(&mut text, module, info, &options, &pipeline, Default::default()).unwrap().write().unwrap();
    text
}

#[test]
fn every_shader_translates_for_metal_dx12_and_webgl2_and_has_no_overrides() {
    for source in
        MODULES.into_iter().flat_map(|module| [None, Some(Features::default())].map(|fixed| module.source(fixed)))
    {
        let (module, info) = validated(&source);
        assert!(module.overrides.is_empty(), "Safari refuses one that is given to a stage that does not read it");
        let options = msl::Options { lang_version: (2, 0), ..Default::default() };
        let (metal, for_metal) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
        let mut direct3d = String::new();
        let for_direct3d = hlsl::Writer::new(&mut direct3d, &Default::default(), &Default::default())
            .write(&module, &info, None)
            .unwrap();
        assert!(
            for_metal.entry_point_names.iter().all(Result::is_ok)
                && for_direct3d.entry_point_names.iter().all(Result::is_ok)
        );
        for entry in &module.entry_points {
            let webgl2 = glsl_for_webgl2(&module, &info, entry);
            assert!(
                metal.contains(&entry.name) && direct3d.contains(&entry.name) && !webgl2.contains("#extension"),
                "{}",
                entry.name
            );
        }
    }
}

/// Whether a function makes any use of a built-in position but to read its x or y.
fn reads_past_xy(module: &naga::Module, function: &naga::Function, info: &FunctionInfo) -> bool {
    let is_position = |binding: &Option<Binding>| matches!(binding, Some(Binding::BuiltIn(BuiltIn::Position { .. })));
    let member = |base: naga::Handle<Expression>, index: u32| match info[base].ty.inner_with(&module.types) {
        TypeInner::Struct { members, .. } => is_position(&members[index as usize].binding),
        TypeInner::Pointer { base, .. } => {
            matches!(&module.types[*base].inner, TypeInner::Struct { members, .. } if is_position(&members[index as usize].binding))
        }
        _ => false,
    };
    let positions = function.expressions.iter().filter(|(_, expression)| match **expression {
        Expression::FunctionArgument(index) => is_position(&function.arguments[index as usize].binding),
        Expression::AccessIndex { base, index } => member(base, index),
        _ => false,
    });
    positions.map(|(position, _)| position).any(|position| {
        let reads_xy = |(_, expression): &(_, &Expression)| match **expression {
            Expression::AccessIndex { base, index } => base == position && index < 2,
            Expression::Swizzle { vector, size: VectorSize::Bi, pattern: [first, second, ..] } => {
                vector == position
                    && [first, second].iter().all(|part| matches!(part, SwizzleComponent::X | SwizzleComponent::Y))
            }
            _ => false,
        };
        function.expressions.iter().filter(reads_xy).count() < info[position].ref_count
    })
}

fn readers_past_xy(source: &str) -> Vec<String> {
    let (module, info) = validated(source);
    let functions = module.functions.iter().map(|(handle, function)| (function, &info[handle]));
    let entries =
        module.entry_points.iter().enumerate().map(|(index, entry)| (&entry.function, info.get_entry_point(index)));
    let readers = functions.chain(entries).filter(|(function, info)| reads_past_xy(&module, function, info));
    readers.filter_map(|(function, _)| function.name.clone()).collect()
}

/// Its w is the reciprocal on DX12 of what it is elsewhere, and its z differs on GL.
#[test]
fn only_x_and_y_of_a_fragments_position_are_read() {
    for module in MODULES {
        assert_eq!(readers_past_xy(&module.source(None)), [""; 0], "{module:?}");
    }
    for fault in ["ground.pixel.w", "ground.pixel.zw.y", "length(ground.pixel)"] {
        let source = format!("{}\nfn planted(ground: Ground) -> f32 {{ return {fault}; }}", Module::Scene.source(None));
        assert_eq!(readers_past_xy(&source), ["planted"]);
    }
}

fn bindings(module: &naga::Module, entry: &naga::EntryPoint) -> Vec<Binding> {
    let of_argument = |argument: &naga::FunctionArgument| match &module.types[argument.ty].inner {
        TypeInner::Struct { members, .. } => members.iter().filter_map(|member| member.binding.clone()).collect(),
        _ => Vec::from_iter(argument.binding.clone()),
    };
    entry.function.arguments.iter().flat_map(of_argument).collect()
}

/// The page has WebGL2 take them from the first vertex, where it can.
#[test]
fn flat_varyings_may_come_from_either_vertex() {
    let (module, _) = validated(&Module::Scene.source(None));
    let fragments = module.entry_points.iter().filter(|entry| entry.stage == ShaderStage::Fragment);
    let flat = |binding| match binding {
        Binding::Location { interpolation: Some(naga::Interpolation::Flat), sampling, .. } => Some(sampling),
        _ => None,
    };
    let samplings: Vec<_> = fragments.flat_map(|entry| bindings(&module, entry)).filter_map(flat).collect();
    assert!(samplings.len() > 5 && samplings.iter().all(|sampling| *sampling == Some(naga::Sampling::Either)));
}

#[test]
fn all_is_within_the_limits_of_webgl2() {
    let limits = wgpu::Limits::downlevel_webgl2_defaults();
    for (module, _) in MODULES.map(|module| validated(&module.source(None))) {
        for entry in &module.entry_points {
            let locations =
                bindings(&module, entry).iter().filter(|binding| matches!(binding, Binding::Location { .. })).count();
            assert!(
                locations as u32 <= limits.max_vertex_attributes.min(limits.max_inter_stage_shader_variables),
                "{}",
                entry.name
            );
        }
        let mut groups = module.global_variables.iter().filter_map(|(_, global)| Some(global.binding?.group));
        assert!(groups.all(|group| group < limits.max_bind_groups));
    }
    assert!(Variant::default().switches().len() <= u32::BITS as usize && (Animator::Sinking as usize) < 16);
}

fn members(name: &str) -> (Vec<naga::StructMember>, usize) {
    let (module, _) = validated(&Module::Scene.source(None));
    match &module.types.iter().find(|(_, found)| found.name.as_deref() == Some(name)).unwrap().1.inner {
        TypeInner::Struct { members, span } => (members.clone(), *span as usize),
        _ => panic!("{name} is not a struct"),
    }
}

#[test]
fn uniforms_match_their_twins() {
    assert!((0..).zip(Material::ALL).all(|(number, material)| material as u8 == number));
    for (name, fields, size) in [
        ("Globals", Globals::FIELDS, size_of::<Globals>()),
        ("Grain", Grain::FIELDS, size_of::<Grain>()),
        ("Glazing", Glazing::FIELDS, size_of::<Glazing>()),
    ] {
        let (members, span) = members(name);
        let members: Vec<_> =
            members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
        assert_eq!((members.as_slice(), span), (fields, size));
    }
}

#[test]
fn instances_match_their_twins() {
    for (name, fields, layout) in [
        ("PackedInstance", Instance::FIELDS, INSTANCE_LAYOUT),
        ("MeshVertex", MeshVertex::FIELDS, MeshVertex::LAYOUT),
        ("PatchInstance", PatchInstance::FIELDS, PatchInstance::LAYOUT),
    ] {
        let (members, _) = members(name);
        let offset = |member: &naga::StructMember| match member.binding {
            Some(Binding::Location { location, .. }) => {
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
