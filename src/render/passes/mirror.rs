//! The city as the water sees it: drawn from below, with alpha wherever it hides the sky.

use super::{Stage, stage::View};
use crate::render::{
    lens::{Frustum, Region},
    pipelines::{DEPTH_FORMAT, LIGHT_FORMAT},
};

pub(super) const MIRROR: &str = "mirror";

pub(super) fn draw(stage: &mut Stage) {
    let shot = stage.shot;
    if !shot.variant.reflections {
        return;
    }
    let shrink = shot.detail.mirror_shrink;
    let (colour, depth) =
        (stage.target(MIRROR, shrink, 1, LIGHT_FORMAT), &stage.target("mirror depth", shrink, 1, DEPTH_FORMAT));
    let region = Region { size: stage.region.size.map(|side| side.next_multiple_of(shrink)), ..stage.region };
    let (globals, variant) = (shot.globals.for_mirror(&shot.lens, region), shot.variant.for_mirror());
    let view = View { label: MIRROR, globals, variant, colour: Some((&colour, None)), depth, reflection: "" };
    stage.view(view, &Frustum::new(shot.lens.clip_from_mirrored(region)), |_, _| {});
}
