//! The picture itself, in linear light: solids, ground, sky, and the marks that lie on them.

use super::{Stage, mirror::MIRROR, stage::View};
use crate::render::{
    Gpu,
    lens::Frustum,
    pipelines::{DEPTH_FORMAT, LIGHT_FORMAT, Subject},
    variant::Variant,
};

pub(super) const SCENE: &str = "scene";

/// Draws the solids and the ground from the eye into the target of this name, and then whatever `more` does.
pub(super) fn from_the_eye(
    stage: &mut Stage,
    name: &'static str,
    variant: Variant,
    more: impl FnOnce(&mut wgpu::RenderPass, &Gpu, &Frustum),
) {
    let (shot, region) = (stage.shot, stage.region);
    let frustum = Frustum::new(shot.lens.clip_from_scene(region));
    let target = stage.target(name, 1, 1, LIGHT_FORMAT);
    let samples = (variant.samples > 1).then(|| stage.target("scene samples", 1, variant.samples, LIGHT_FORMAT));
    let view = View {
        label: name,
        globals: shot.globals.for_region(&shot.lens, region),
        variant,
        colour: Some(samples.as_ref().map_or((&target, None), |samples| (samples, Some(&target)))),
        depth: &stage.target("scene depth", 1, variant.samples, DEPTH_FORMAT),
        reflection: MIRROR,
    };
    stage.view(view, &frustum, |pass, gpu| more(pass, gpu, &frustum));
}

pub(super) fn draw(stage: &mut Stage) {
    let (shot, region, solids, variant) = (stage.shot, stage.region, stage.solids, stage.shot.variant);
    from_the_eye(stage, SCENE, variant, |pass, gpu, frustum| {
        pass.set_scissor_rect(0, 0, region.size[0], shot.lens.sky_rows(region).max(1));
        pass.set_pipeline(&gpu.pipelines().scene(Subject::Sky, variant));
        pass.draw(0..3, 0..1);
        gpu.tally.add_draws(1);
        // This must come last for GL too, which resolves only what the scissor last let through.
        pass.set_scissor_rect(0, 0, region.size[0], region.size[1]);
        solids.draw(pass, gpu, variant, frustum, &[Subject::Marks]);
    });
}
