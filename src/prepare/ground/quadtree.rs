//! Covers the ground in view with patches whose texels are about a pixel or two on screen.

use crate::{
    city::Plan,
    life::{Grid, Rect},
    prepare::lens::{Aabb, Frustum, Lens},
};

/// A patch is split while its texels would be larger than this, in pixels.
const MAX_TEXEL_PIXELS: f64 = 2.2;

/// 64 texels a side, each 2^level lots wide. At level 0 it is a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct QuadNode {
    pub level: u32,
    x: i64,
    y: i64,
}

impl QuadNode {
    pub fn lots(&self, grid: Grid) -> Rect {
        let (side, (left, top)) = (64 << self.level, grid.origin());
        Rect::new(left + self.x * side, top + self.y * side, side, side)
    }
}

struct NodeSearch<'a> {
    plan: &'a Plan,
    lens: &'a Lens,
    views: &'a [Frustum],
    focal_length: f64,
    limit: usize,
    found: Vec<(QuadNode, Aabb)>,
}

/// At most `limit` patches, made coarser all over until that is enough.
pub(crate) fn cover(plan: &Plan, lens: &Lens, views: &[Frustum], limit: usize) -> Vec<(QuadNode, Aabb)> {
    let level = (lens.reach() / 64.0).log2().ceil().max(0.0) as u32;
    let (left, top) = plan.grid.origin();
    let (x, y) = ((lens.eye.x as i64 - left) >> (6 + level), (lens.eye.z as i64 - top) >> (6 + level));
    let mut search = NodeSearch { plan, lens, views, focal_length: lens.focal_length, limit, found: Vec::new() };
    loop {
        for index in 0..9 {
            search.visit(QuadNode { level, x: x + index % 3 - 1, y: y + index / 3 - 1 });
        }
        if search.found.len() <= limit {
            return search.found;
        }
        search.found.clear();
        search.focal_length *= 0.85;
    }
}

impl NodeSearch<'_> {
    fn visit(&mut self, node: QuadNode) {
        let bounds = self.lens.bounds(node.lots(self.plan.grid), self.plan.land.top());
        let distance = self.lens.distance_to(&bounds).max(1.0);
        if self.found.len() > self.limit
            || distance > self.lens.reach()
            || !self.views.iter().any(|view| view.touches(&bounds))
        {
            return;
        }
        // Level ground seen at a low angle is foreshortened, and a finer page would only shimmer.
        let foreshortening =
            (self.lens.eye.y / distance).sqrt().clamp(if self.plan.land.is_flat() { 0.3 } else { 0.5 }, 1.0);
        let texel_pixels = (1u64 << node.level) as f64 * self.focal_length / distance * foreshortening;
        if node.level == 0 || texel_pixels <= MAX_TEXEL_PIXELS {
            return self.found.push((node, bounds));
        }
        for quarter in 0..4 {
            self.visit(QuadNode { level: node.level - 1, x: node.x * 2 + quarter % 2, y: node.y * 2 + quarter / 2 });
        }
    }
}
