//! The pages of the sea bed. They hold distances, so that shores and creeks stay sharp at any size.

use glam::{DVec2, Vec4};

use super::{
    layout::{BED_RANGE, PAGE_SIDE, PAGE_TEXELS, SURF_RANGE, unit_byte},
    quadtree::QuadNode,
};
use crate::city::Plan;

/// The bed is smooth, so only every second texel is worked out.
const SAMPLES: usize = PAGE_SIDE / 2 + 1;

/// The relief layer and the country layer, and whether there is any marsh, reef or surf.
pub(super) fn pages(plan: &Plan, node: QuadNode, has_banks: bool) -> ([Vec<[u8; 4]>; 2], bool) {
    let (lots, step) = (node.lots(plan.grid), (1u64 << node.level) as f64);
    let corner = DVec2::new(lots.x as f64, lots.y as f64);
    let mut geography = plan.geography.sampler();
    // On the corners of texels, which the next level has too.
    let sample = |at: usize| {
        let place = DVec2::new((at % (SAMPLES + 1)) as f64, (at / (SAMPLES + 1)) as f64) * 2.0 - 2.0;
        let bed = geography.bed(corner + place * step, has_banks, 2.0 * step);
        let share = |lots: f64| (0.5 + lots / (BED_RANGE * step)) as f32;
        [
            Vec4::new(bed.depth as f32, share(bed.bank), share(bed.land), (0.5 + 0.5 * bed.moisture) as f32),
            Vec4::new(share(bed.woods), (0.5 + bed.offshore / SURF_RANGE) as f32, share(bed.creek), bed.surf as f32),
        ]
    };
    let samples: Vec<[Vec4; 2]> = (0..(SAMPLES + 1).pow(2)).map(sample).collect();
    let layer = |layer: usize| {
        let texel = |at: usize| {
            let [(left, east), (top, south)] = [at % PAGE_SIDE, at / PAGE_SIDE]
                .map(|texel| (texel.div_ceil(2), if texel % 2 == 0 { 0.75 } else { 0.25 }));
            let row = |row: usize| {
                samples[row * (SAMPLES + 1) + left][layer].lerp(samples[row * (SAMPLES + 1) + left + 1][layer], east)
            };
            row(top).lerp(row(top + 1), south).to_array().map(unit_byte)
        };
        (0..PAGE_TEXELS).map(texel).collect::<Vec<_>>()
    };
    let pages = [layer(0), layer(1)];
    // The shader frays a shore by about a lot.
    let near_land = unit_byte((0.5 - 2.0 / (BED_RANGE * step)) as f32).min(120);
    let is_surf = |[_, offshore, _, surf]: &[u8; 4]| *surf > 0 && (120..u8::MAX).contains(offshore);
    let has_shore = pages[0].iter().any(|[_, _, land, _]| *land >= near_land) || pages[1].iter().any(is_surf);
    (pages, has_shore)
}
