//! The city as the water sees it: drawn from below, with alpha wherever it hides the sky.

use super::context::{LayerPass, PassContext};
use crate::{
    prepare::{Frustum, Region},
    render::{
        layer::Phase,
        pipelines::{DEPTH_FORMAT, LIGHT_FORMAT},
    },
};

pub(super) const REFLECTION: &str = "reflection";

pub(super) fn draw(context: &mut PassContext) {
    let (frame, shrink) = (context.frame, context.frame.detail.reflection_shrink);
    if !frame.variant.reflections {
        return;
    }
    let colour = context.target(REFLECTION, shrink, 1, LIGHT_FORMAT);
    let depth = context.target("reflection depth", shrink, 1, DEPTH_FORMAT);
    let region = Region { size: context.region.size.map(|side| side.next_multiple_of(shrink)), ..context.region };
    context.draw_layers(LayerPass {
        label: REFLECTION,
        globals: frame.globals.for_reflection(&frame.lens, region),
        variant: frame.variant.for_reflection(),
        frustum: Frustum::new(frame.lens.clip_from_reflected(region)),
        hidden: None,
        phases: &[Phase::Opaque],
        colour: Some((&colour, None)),
        depth: &depth,
        reflection: None,
    });
}
