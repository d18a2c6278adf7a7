//! Screen-space ambient occlusion: how much of the sky each pixel's neighbours hide.

use super::{context::PassContext, scene::SCENE};

pub(super) const SSAO: &str = "ssao";
const NOISY: &str = "noisy ssao";

pub(super) fn draw(context: &mut PassContext) {
    if !context.runs(context.frame.source.look.occlusion && context.frame.detail.is_fine) {
        return;
    }
    let shrink = context.frame.lens.ssao_shrink();
    for (shader, input, output) in [("ssao_fragment", SCENE, NOISY), ("smooth_ssao_fragment", NOISY, SSAO)] {
        let target = context.target(output, shrink, 1, wgpu::TextureFormat::R8Unorm);
        context.filter(shader, Default::default(), &[input], &target);
    }
}
