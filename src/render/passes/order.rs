//! The passes in order. Each leaves its result in a named target, or does nothing if the frame has no use for it.

use super::{bloom, context::PassContext, matte, reflection, scene, shadows, ssao, tone_map};
use crate::scenery::Style;

type Pass = fn(&mut PassContext);

/// These are drawn once for a picture, however many tiles it is drawn in.
pub(in crate::render) const SHARED_PASSES: &[Pass] = &[shadows::draw];

pub(in crate::render) const REGION_PASSES: &[Pass] =
    &[reflection::draw, scene::draw, matte::draw, ssao::draw, bloom::draw, tone_map::draw];

/// The margin that a poster's tiles need, as a share of `Lens::effect_height`: the widest blurs and ripples added up. A new
/// pass that reads neighbouring pixels must add its own radius.
pub(in crate::render) fn reach(style: &Style) -> f32 {
    0.058 + 0.03 * style.scheme.as_ref().map_or(0.0, |scheme| scheme.smear)
}
