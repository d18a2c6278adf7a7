//! Buildings, islands, bridges, boats and trees.

use crate::{
    prepare::{Shading, Viewer},
    render::{
        culling::{CulledSolids, SOLID_BUFFERS},
        layer::{Layer, LayerView, Phase},
        pipelines::{Blend, Program},
    },
};

const SURFACES: Program = Program {
    vertex: "surface_vertex",
    fragment: "surface_fragment",
    caster: Some("solid_caster"),
    buffers: SOLID_BUFFERS,
    culls_back_faces: true,
    blend: Blend::Opaque,
};
const FACADES: Program = Program { vertex: "facade_vertex", fragment: "facade_fragment", ..SURFACES };
const CROWNS: Program = Program { vertex: "crown_vertex", fragment: "crown_fragment", ..SURFACES };

/// From the top down, to cut overdraw. The flag is whether the solids lie flat.
const ORDER: [(&Program, Shading, bool); 6] = [
    (&FACADES, Shading::Facades, false),
    (&SURFACES, Shading::Surfaces, false),
    (&CROWNS, Shading::Crowns, false),
    (&SURFACES, Shading::Surfaces, true),
    (&SURFACES, Shading::Scrub, true),
    (&SURFACES, Shading::Scrub, false),
];

pub(super) struct SolidLayer;

impl Layer for SolidLayer {
    fn programs(&self) -> &'static [&'static Program] {
        &[&FACADES, &SURFACES, &CROWNS]
    }

    fn draw(&self, pass: &mut wgpu::RenderPass, view: &LayerView, phase: Phase) {
        if phase != Phase::Opaque {
            return;
        }
        let solids = CulledSolids::new(view);
        if view.variant.viewer == Viewer::Sun {
            let shadings = [Shading::Facades, Shading::Surfaces, Shading::Scrub, Shading::Crowns];
            return solids.draw(pass, &SURFACES, &shadings, false);
        }
        // What lies flat casts no shadow, and can't be seen from below.
        for (program, shading, is_level) in
            ORDER.into_iter().filter(|step| !step.2 || view.variant.viewer == Viewer::Eye)
        {
            solids.draw(pass, program, &[shading], is_level);
        }
    }
}
