//! The haze of light around lamps and windows: what is bright, gathered small and blurred.

use super::context::PassContext;
use crate::render::pipelines::LIGHT_FORMAT;

pub(super) const BLOOM: &str = "bloom";
const HALF_BLURRED: &str = "half-blurred bloom";

pub(super) fn draw(context: &mut PassContext) {
    if !context.runs(context.frame.variant.lamps && context.frame.detail.is_fine) {
        return;
    }
    let shrink = context.frame.lens.bloom_shrink();
    for (shader, input, output) in [
        ("gather_bloom_fragment", context.colour, BLOOM),
        ("blur_across_fragment", BLOOM, HALF_BLURRED),
        ("blur_down_fragment", HALF_BLURRED, BLOOM),
    ] {
        let target = context.target(output, shrink, 1, LIGHT_FORMAT);
        context.filter(shader, Default::default(), &[input], &target);
    }
}
