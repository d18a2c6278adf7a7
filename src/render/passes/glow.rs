//! The haze of light around lamps and windows: what is bright, gathered small and blurred.

use super::{Stage, scene::SCENE};
use crate::render::pipelines::LIGHT_FORMAT;

pub(super) const GLOW: &str = "glow";
const HALF_BLURRED: &str = "half-blurred glow";

pub(super) fn draw(stage: &mut Stage) {
    if !(stage.shot.variant.lamps && stage.shot.detail.is_fine) {
        return;
    }
    let shrink = stage.shot.lens.glow_shrink();
    for (shader, input, output) in [
        ("gather_glow_fragment", SCENE, GLOW),
        ("blur_across_fragment", GLOW, HALF_BLURRED),
        ("blur_down_fragment", HALF_BLURRED, GLOW),
    ] {
        let target = stage.target(output, shrink, 1, LIGHT_FORMAT);
        stage.filter(shader, Default::default(), &[input], &target);
    }
}
