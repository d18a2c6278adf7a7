//! From light to pixels: depth of field, occlusion and glow, then the one tone curve. It stretches to fill the output.

use super::{Stage, glow::GLOW, matte::MATTE, occlusion::OCCLUSION, scene::SCENE};
use crate::render::variant::Variant;

pub(super) fn draw(stage: &mut Stage) {
    // A larger picture has a larger blur, which needs more taps to stay smooth.
    let focus_taps = match stage.shot.lens.effect_height() {
        _ if !stage.shot.focus => 0,
        ..=800 => 4,
        801..=1600 => 8,
        _ => 16,
    };
    let variant = Variant {
        taps: focus_taps,
        occluded: stage.has_drawn(OCCLUSION),
        glowing: stage.has_drawn(GLOW),
        target_encodes_srgb: stage.output.texture().format().is_srgb(),
        cut_out: stage.has_drawn(MATTE),
        transparent: stage.shot.is_transparent,
        ..Variant::default()
    };
    stage.filter("finish_fragment", variant, &[SCENE, OCCLUSION, GLOW, MATTE], stage.output);
}
