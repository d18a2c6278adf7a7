//! Wakes, foam and pools of lamplight, laid over water and paving.

use crate::{
    prepare::Shading,
    render::{
        culling::{CulledSolids, SOLID_BUFFERS},
        layer::{Layer, Phase, View},
        pipelines::{Blend, Program},
    },
};

const MARKS: Program = Program {
    vertex: "mark_vertex",
    fragment: "mark_fragment",
    caster: None,
    buffers: SOLID_BUFFERS,
    culls_back_faces: true,
    blend: Blend::Over,
};

/// A program of its own, or a software adapter would work out a wake for every pixel of foam.
const WAKES: Program = Program { fragment: "wake_fragment", ..MARKS };

pub(super) struct MarkLayer;

impl Layer for MarkLayer {
    fn programs(&self) -> &'static [&'static Program] {
        &[&WAKES, &MARKS]
    }

    fn draw(&self, pass: &mut wgpu::RenderPass, view: &View, phase: Phase) {
        if phase == Phase::Translucent {
            let solids = CulledSolids::new(view);
            solids.draw(pass, &WAKES, &[Shading::Wakes]);
            solids.draw(pass, &MARKS, &[Shading::Marks]);
        }
    }
}
