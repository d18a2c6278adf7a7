//! Buildings, islands, bridges, boats and trees.

use crate::{
    prepare::{Shading, Viewer},
    render::{
        culling::{CulledSolids, SOLID_BUFFERS},
        layer::{Layer, Phase, View},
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

pub(super) struct SolidLayer;

impl Layer for SolidLayer {
    fn programs(&self) -> &'static [&'static Program] {
        &[&FACADES, &SURFACES, &CROWNS]
    }

    fn draw(&self, pass: &mut wgpu::RenderPass, view: &View, phase: Phase) {
        if phase != Phase::Opaque {
            return;
        }
        let (solids, shadings) = (CulledSolids::new(view), [Shading::Facades, Shading::Surfaces, Shading::Crowns]);
        if view.variant.viewer == Viewer::Sun {
            solids.draw(pass, &SURFACES, &shadings, false);
        } else {
            self.programs()
                .iter()
                .zip(shadings)
                .for_each(|(program, shading)| solids.draw(pass, program, &[shading], false));
        }
        // What lies flat is under all the rest. It casts no shadow, and can't be seen from below.
        if view.variant.viewer == Viewer::Eye {
            solids.draw(pass, &SURFACES, &[Shading::Surfaces], true);
        }
    }
}
