//! Foam, wakes and pools of lamplight, laid over water and paving.

use crate::{
    prepare::Shading,
    render::{
        culling::{CulledSolids, SOLID_BUFFERS},
        layer::{Layer, LayerView, Phase},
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

pub(super) struct MarkLayer;

impl Layer for MarkLayer {
    fn programs(&self) -> &'static [&'static Program] {
        &[&MARKS]
    }

    fn draw(&self, pass: &mut wgpu::RenderPass, view: &LayerView, phase: Phase) {
        if phase == Phase::Translucent {
            let solids = CulledSolids::new(view);
            solids.draw(pass, &MARKS, &[Shading::Marks], true);
            solids.draw(pass, &MARKS, &[Shading::Wakes], true);
        }
    }
}
