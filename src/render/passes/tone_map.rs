//! From light to pixels: depth of field, SSAO and bloom, then the one tone curve. It stretches to fill the output.

use super::{bloom::BLOOM, context::PassContext, matte::MATTE, ssao::SSAO};
use crate::render::variant::Variant;

pub(super) fn draw(context: &mut PassContext) {
    // A larger picture has a larger blur, which needs more taps to stay smooth.
    let focus_taps = match context.frame.lens.effect_height() {
        _ if !(context.frame.source.look.focus && context.frame.detail.is_fine) => 0,
        ..=800 => 4,
        801..=1600 => 8,
        _ => 16,
    };
    let variant = Variant {
        taps: focus_taps,
        ssao: context.has_drawn(SSAO),
        bloom: context.has_drawn(BLOOM),
        target_encodes_srgb: context.output.texture().format().is_srgb(),
        cut_out: context.has_drawn(MATTE),
        transparent: context.frame.source.look.is_transparent(),
        restyled: context.frame.variant.restyled,
        ..Variant::default()
    };
    context.filter("tone_map_fragment", variant, &[context.colour, SSAO, BLOOM, MATTE], context.output);
}
