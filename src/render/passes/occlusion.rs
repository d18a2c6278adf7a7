//! How much of the sky each pixel's neighbours hide, found from the scene's depth.

use super::{Stage, scene::SCENE};

pub(super) const OCCLUSION: &str = "occlusion";
const NOISY: &str = "noisy occlusion";

pub(super) fn draw(stage: &mut Stage) {
    if !stage.shot.occlusion {
        return;
    }
    let shrink = stage.shot.lens.occlusion_shrink();
    for (shader, input, output) in
        [("occlusion_fragment", SCENE, NOISY), ("smooth_occlusion_fragment", NOISY, OCCLUSION)]
    {
        let target = stage.target(output, shrink, 1, wgpu::TextureFormat::R8Unorm);
        stage.filter(shader, Default::default(), &[input], &target);
    }
}
