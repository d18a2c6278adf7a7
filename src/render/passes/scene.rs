//! The picture itself, in linear light: solids, ground, sky, and the marks that lie on them.

use super::{Stage, mirror::MIRROR, stage::View};
use crate::render::{
    lens::Frustum,
    pipelines::{DEPTH_FORMAT, LIGHT_FORMAT, Subject},
};

pub(super) const SCENE: &str = "scene";

pub(super) fn draw(stage: &mut Stage) {
    let (shot, region, solids) = (stage.shot, stage.region, stage.solids);
    let (variant, frustum) = (shot.variant, Frustum::new(shot.lens.clip_from_scene(region)));
    let scene = stage.target(SCENE, 1, 1, LIGHT_FORMAT);
    let samples = (variant.samples > 1).then(|| stage.target("scene samples", 1, variant.samples, LIGHT_FORMAT));
    let view = View {
        label: SCENE,
        globals: shot.globals.for_region(&shot.lens, region),
        variant,
        colour: Some(samples.as_ref().map_or((&scene, None), |samples| (samples, Some(&scene)))),
        depth: &stage.target("scene depth", 1, variant.samples, DEPTH_FORMAT),
        reflection: MIRROR,
    };
    stage.view(view, &frustum, |pass, gpu| {
        pass.set_scissor_rect(0, 0, region.size[0], shot.lens.sky_rows(region).max(1));
        pass.set_pipeline(&gpu.pipelines().scene(Subject::Sky, variant));
        pass.draw(0..3, 0..1);
        gpu.tally.add_draws(1);
        // This must come last for GL too, which resolves only what the scissor last let through.
        pass.set_scissor_rect(0, 0, region.size[0], region.size[1]);
        solids.draw(pass, gpu, variant, &frustum, &[Subject::Marks]);
    });
}
