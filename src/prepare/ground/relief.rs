//! The part of a patch's page that never changes.

use super::{
    bed,
    layout::{PAGE_SIDE, PAGE_TEXELS, unit_byte},
    quadtree::QuadNode,
};
use crate::{
    city::Plan,
    prepare::frame::Look,
    scenery::{Settlement, Wilds},
};

#[derive(Clone)]
pub(super) struct PageRelief {
    pub texels: Vec<[u8; 4]>,
    /// Empty on flat land.
    pub heights: Vec<f32>,
    /// Goes into the country layer, since relief has no room for it.
    pub moisture: Vec<u8>,
    /// Whether it is all at the level of the sea.
    pub is_level: bool,
    /// For a sea bed: its country layer, and whether it has any marsh, reef or surf.
    pub shore: Option<Vec<[u8; 4]>>,
    pub has_shore: bool,
}

impl PageRelief {
    pub fn new(plan: &Plan, look: &Look, node: QuadNode) -> Self {
        if !look.has_sea_bed(plan) {
            return Self::of_dry_ground(plan, node);
        }
        let ([texels, shore], has_shore) = bed::pages(plan, node, look.settlement(plan) == Settlement::Banks);
        Self { texels, heights: Vec::new(), moisture: Vec::new(), is_level: true, shore: Some(shore), has_shore }
    }

    fn of_dry_ground(plan: &Plan, node: QuadNode) -> Self {
        let (lots, step) = (node.lots(plan.grid), 1i64 << node.level);
        // The lot in the middle of each texel of a square that reaches `border` texels past the patch.
        let middles = |border: i64| {
            let along = move |start: i64| (-border..64 + border).map(move |texel| start + texel * step + step / 2);
            along(lots.y).flat_map(move |y| along(lots.x).map(move |x| (x, y)))
        };
        let wide: Vec<f32> = if plan.land.is_flat() {
            Vec::new()
        } else {
            middles(2).map(|(x, y)| plan.land.height(x, y) as f32).collect()
        };
        let height = |index: usize, east: usize, south: usize| {
            wide[(index / PAGE_SIDE + south) * (PAGE_SIDE + 2) + index % PAGE_SIDE + east]
        };
        let wilds = Wilds::new(plan.seed);
        // Features smaller than a texel fade to their average.
        let fade = |value: f64, mean: f64, size: f64| {
            (value + (mean - value) * (step as f64 / size - 1.0).clamp(0.0, 1.0)) as f32
        };

        let moisture: Vec<u8> = middles(1).map(|(x, y)| unit_byte(fade(wilds.moisture(x, y), 0.5, 64.0))).collect();
        let texel = |(index, (x, y)): (usize, _)| {
            let woods = unit_byte(fade(wilds.woods(x, y), 0.18, 24.0));
            if wide.is_empty() {
                return [128, 128, moisture[index], woods];
            }
            let normal = glam::Vec3::new(
                height(index, 0, 1) - height(index, 2, 1),
                2.0 * step as f32,
                height(index, 1, 0) - height(index, 1, 2),
            )
            .normalize();
            let here = height(index, 1, 1);
            let [east, south, shore] =
                [normal.x, normal.z, here / (here.abs() + 0.7)].map(|signed| unit_byte(0.5 + 0.5 * signed));
            [east, south, shore, woods]
        };
        Self {
            texels: middles(1).enumerate().map(texel).collect(),
            heights: if wide.is_empty() {
                Vec::new()
            } else {
                (0..PAGE_TEXELS).map(|index| height(index, 1, 1)).collect()
            },
            moisture,
            shore: None,
            has_shore: false,
            is_level: wide.iter().all(|height| *height <= 0.0),
        }
    }
}
