//! How much of each pixel the city covers, where a background takes the rest. The scene's own alpha holds depth.

use super::{Stage, scene::from_the_eye};
use crate::render::variant::Variant;

pub(super) const MATTE: &str = "matte";

pub(super) fn draw(stage: &mut Stage) {
    if stage.shot.variant.cut_out {
        from_the_eye(stage, MATTE, Variant { matte: true, ..stage.shot.variant }, |_, _, _| {});
    }
}
