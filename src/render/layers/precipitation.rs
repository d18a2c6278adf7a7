//! Rain and snow in the air.

use crate::render::{
    layer::{Layer, LayerView, Phase},
    pipelines::{Blend, Program},
};

const PRECIPITATION: Program = Program {
    vertex: "particle_vertex",
    fragment: "particle_fragment",
    caster: None,
    buffers: &[],
    culls_back_faces: false,
    blend: Blend::Over,
};

/// Each particle is one triangle. About one in ten is in view.
const PARTICLES: u32 = 40_000;

pub(super) struct PrecipitationLayer;

impl Layer for PrecipitationLayer {
    fn programs(&self) -> &'static [&'static Program] {
        &[&PRECIPITATION]
    }

    fn draw(&self, pass: &mut wgpu::RenderPass, view: &LayerView, phase: Phase) {
        let variant = view.variant;
        if phase == Phase::Translucent && (variant.rain || variant.snow) && !variant.cut_out {
            pass.set_pipeline(&view.gpu.pipelines().scene(&PRECIPITATION, variant));
            pass.draw(0..3 * PARTICLES, 0..1);
            view.gpu.counters().add_draws(1);
        }
    }
}
