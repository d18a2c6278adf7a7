//! Where the cascades of the shadow map lie.

use glam::{DMat4, DVec3, DVec4};

use crate::{
    city::SKYLINE_TOP,
    prepare::{Detail, Frustum, Lens},
};

/// Where the cascades end, as multiples of the camera's distance to its target, for one, two and three cascades.
const ENDS: [&[f64]; 3] = [&[1.9], &[1.3, 4.0], &[1.05, 2.0, 6.0]];

pub(super) struct Cascade {
    pub clip_from_scene: DMat4,
    /// The larger side of a texel, in lots.
    pub texel: f64,
}

impl Cascade {
    /// The volume in which `shaders/light.wgsl` never samples the `next` cascade, even with PCF at the edge.
    pub fn hides(&self, next: &Self) -> Frustum {
        const EDGE: f64 = 0.008;
        const FILTER_TEXELS: f64 = 10.0;
        let per_lot = [0, 1].map(|row| self.clip_from_scene.row(row).truncate().length());
        let margin = EDGE + FILTER_TEXELS * next.texel.max(self.texel) * per_lot[0].max(per_lot[1]);
        Frustum::new(self.clip_from_scene).widened(1.0 - margin)
    }

    pub fn texture_from_scene(&self) -> DMat4 {
        DMat4::from_translation(DVec3::new(0.5, 0.5, 0.0))
            * DMat4::from_scale(DVec3::new(0.5, -0.5, 1.0))
            * self.clip_from_scene
    }
}

/// Rounds up to a quarter of an octave, so that zooming seldom changes a texel's size.
fn stepped(size: f64) -> f64 {
    ((size.log2() * 4.0).ceil() / 4.0).exp2()
}

/// `land_top` and `highest_roof` bound what receives shadows and what casts them.
pub(super) fn cascades(
    lens: &Lens,
    detail: Detail,
    side: u32,
    toward_light: DVec3,
    land_top: f64,
    highest_roof: f64,
) -> Vec<Cascade> {
    let right = DVec3::Y.cross(toward_light).normalize();
    let up = toward_light.cross(right);
    let [across, upward, forward] = lens.rays(lens.whole());
    let rays = [-across - upward, across - upward, upward - across, across + upward].map(|corner| forward + corner);
    let top = highest_roof.min(land_top + SKYLINE_TOP + lens.camera.distance);
    let steepest = (-rays[0].y).max(1e-3);
    let (nearest, scale) = (((lens.eye.y - top) / steepest).max(0.0), lens.camera.distance.max(14.0));

    let furthest = lens.focal_length / detail.shadow_pixels;
    if nearest >= furthest {
        return Vec::new();
    }
    let mut start = nearest;
    let cascade = |end: &f64| {
        let end = (end * scale).min(furthest).max(start * 1.1);
        // Rays stop at the ground. A circle around the rest keeps its size as the camera turns.
        let corners = [std::mem::replace(&mut start, end), end]
            .map(|depth| rays.map(|ray| ray * depth.min(lens.eye.y / (-ray.y).max(1e-6))));
        let corners = corners.as_flattened().iter().map(|corner| corner.with_y(0.0));
        let ahead = DVec3::Y.cross(across).normalize();
        let (least, most) = corners
            .clone()
            .map(|corner| corner.dot(ahead))
            .fold((f64::MAX, f64::MIN), |(least, most), along| (least.min(along), most.max(along)));
        let middle = ahead * (least + (most - least) * 0.62);
        let radius = stepped(corners.map(|corner| corner.distance(middle)).fold(1.0, f64::max) * 1.04);
        // A low sun sees the ground foreshortened, which leaves texels to spare for it.
        let half = glam::dvec2(radius, stepped(radius * toward_light.y + top / 2.0 * up.y));
        let texel = half * 2.0 / f64::from(side);

        // Snaps to whole texels from a fixed world-space point, so that shadows do not crawl as the camera moves.
        let landmark = ((lens.camera.target / 1024.0).round() * 1024.0 - lens.eye).with_y(0.0);
        let from_landmark = middle.with_y(top / 2.0) - landmark;
        let snapped = |axis: DVec3, texel: f64| (from_landmark.dot(axis) / texel).round() * texel + landmark.dot(axis);
        let depth = 2.0 * (radius + highest_roof / toward_light.y);
        let rows = [
            right.extend(-snapped(right, texel.x)) / half.x,
            up.extend(-snapped(up, texel.y)) / half.y,
            toward_light.extend(depth / 2.0 - middle.dot(toward_light)) / depth,
            DVec4::W,
        ];
        Cascade {
            clip_from_scene: DMat4::from_cols(rows[0], rows[1], rows[2], rows[3]).transpose(),
            texel: texel.max_element(),
        }
    };
    ENDS[detail.cascades - 1].iter().map(cascade).collect()
}
