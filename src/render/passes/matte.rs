//! How much of each pixel the city covers, where a background takes the rest. The scene's own alpha holds depth.

use super::{context::PassContext, scene::from_the_eye};
use crate::render::{layer::Phase, variant::Variant};

pub(super) const MATTE: &str = "matte";

pub(super) fn draw(context: &mut PassContext) {
    if context.frame.variant.cut_out {
        from_the_eye(context, MATTE, Variant { matte: true, ..context.frame.variant }, &[Phase::Opaque]);
    }
}
