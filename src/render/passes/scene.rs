//! The picture itself, in linear light.

use super::{
    context::{LayerPass, PassContext},
    reflection::REFLECTION,
};
use crate::{
    prepare::Frustum,
    render::{
        layer::Phase,
        pipelines::{DEPTH_FORMAT, LIGHT_FORMAT},
        variant::Variant,
    },
};

pub(in crate::render) const SCENE: &str = "scene";

/// Draws some phases from the eye, into the target of this name.
pub(super) fn from_the_eye(context: &mut PassContext, name: &'static str, variant: Variant, phases: &[Phase]) {
    let (frame, region) = (context.frame, context.region);
    let target = context.target(name, 1, 1, LIGHT_FORMAT);
    let samples = (variant.samples > 1).then(|| context.target("scene samples", 1, variant.samples, LIGHT_FORMAT));
    let depth = context.target("scene depth", 1, variant.samples, DEPTH_FORMAT);
    context.draw_layers(LayerPass {
        label: name,
        globals: frame.globals.for_region(&frame.lens, region),
        variant,
        frustum: Frustum::new(frame.lens.clip_from_scene(region)),
        hidden: None,
        phases,
        colour: Some(samples.as_ref().map_or((&target, None), |samples| (samples, Some(&target)))),
        depth: &depth,
        reflection: Some(REFLECTION),
    });
}

pub(super) fn draw(context: &mut PassContext) {
    from_the_eye(context, SCENE, context.frame.variant, &[Phase::Opaque, Phase::Background, Phase::Translucent]);
}
