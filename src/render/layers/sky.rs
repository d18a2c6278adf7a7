//! The sky, with its clouds, sun, moon and stars.

use crate::render::{
    layer::{Layer, LayerView, Phase},
    pipelines::{Blend, Program},
};

const SKY: Program = Program {
    vertex: "fullscreen_vertex",
    fragment: "sky_fragment",
    caster: None,
    buffers: &[],
    culls_back_faces: false,
    blend: Blend::Behind,
};

pub(super) struct SkyLayer;

impl Layer for SkyLayer {
    fn programs(&self) -> &'static [&'static Program] {
        &[&SKY]
    }

    fn draw(&self, pass: &mut wgpu::RenderPass, view: &LayerView, phase: Phase) {
        if phase != Phase::Background {
            return;
        }
        let [width, height] = view.region.size;
        pass.set_scissor_rect(0, 0, width, view.frame.lens.sky_rows(view.region).max(1));
        pass.set_pipeline(&view.gpu.pipelines().scene(&SKY, view.variant));
        pass.draw(0..3, 0..1);
        view.gpu.counters().add_draws(1);
        // GL's MSAA resolve is clipped to the last scissor rectangle.
        pass.set_scissor_rect(0, 0, width, height);
    }
}
