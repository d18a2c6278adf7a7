//! From light to pixels: depth of field, occlusion and glow, then the one tone curve. It stretches to fill the output.

use super::{Stage, glow::GLOW, occlusion::OCCLUSION, scene::SCENE};
use crate::render::pipelines::Filter;

pub(super) fn draw(stage: &mut Stage) {
    // A larger picture has a larger blur, which needs more taps to stay smooth.
    let focus_taps = match stage.shot.lens.effect_height() {
        _ if !stage.shot.focus => 0,
        ..=800 => 4,
        801..=1600 => 8,
        _ => 16,
    };
    let constants = vec![
        ("FOCUS_TAPS", focus_taps),
        ("OCCLUDED", stage.has_drawn(OCCLUSION).into()),
        ("GLOWING", stage.has_drawn(GLOW).into()),
        ("TARGET_ENCODES_SRGB", stage.output.texture().format().is_srgb().into()),
    ];
    stage.filter(Filter { entry_point: "finish_fragment", constants }, &[SCENE, OCCLUSION, GLOW], stage.output);
}
