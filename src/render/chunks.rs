//! Chooses the tiles that are drawn as boxes and trees, nearest first.

use super::{
    Frame,
    lens::{Bounds, Frustum, Lens},
};
use crate::{
    city::Growth,
    life::{Record, TileKey},
};

/// Past these counts of buildings the rest are drawn more simply, which bounds memory on any grid.
const MAX_BOXES: u64 = 2_500_000;
const MAX_DETAILED: u64 = 400_000;

const MAX_TREE_REACH: f64 = 800.0;

/// No `skyline` building is taller.
pub(super) const SKYLINE_TOP: f64 = 20.0;

/// How far from the eye there are boxes, and trees.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub boxes: f64,
    pub trees: f64,
}

impl Reach {
    /// Where boxes start to give way to their imprint.
    pub fn solid_boxes(self) -> f64 {
        self.boxes * 0.65
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Contents {
    /// Buildings of several parts.
    Detailed,
    Plain,
    Trees,
}

pub(super) struct Chunk {
    pub key: TileKey,
    pub contents: Contents,
    pub bounds: Bounds,
}

/// The most that a building of this tile can measure, as width and height.
fn largest_size(frame: &Frame, record: &Record) -> (f64, f64) {
    match frame.city.plan.growth {
        Growth::Skyline => (1.0, SKYLINE_TOP),
        Growth::Linear => {
            let (height, width) = crate::city::linear_size((frame.city.generation() as i64 - record.origin) as u64);
            (width.clamp(1.0, 1e9), height)
        }
    }
}

/// The height below which all that casts a shadow stands.
pub(super) fn highest_roof(frame: &Frame) -> f64 {
    let roofs = frame.city.cells.records().map(|(_, record)| largest_size(frame, record).1);
    frame.city.plan.land.top() + roofs.fold(SKYLINE_TOP, f64::max)
}

/// The chunks that any of `views` touches.
pub(super) fn choose(frame: &Frame, lens: &Lens, views: &[Frustum]) -> (Vec<Chunk>, Reach) {
    let (city, detail) = (&frame.city, frame.look.detail());
    let land_top = city.plan.land.top();
    let is_seen = |bounds: &Bounds| views.iter().any(|view| view.touches(bounds));
    let mut reach = Reach {
        boxes: lens.focal_length / detail.box_pixels,
        trees: (lens.focal_length / detail.tree_pixels).min(MAX_TREE_REACH),
    };

    let mut inhabited: Vec<(f64, u64, Chunk)> = Vec::new();
    for (key, record) in city.cells.records() {
        let (width, height) = largest_size(frame, record);
        let bounds = lens.bounds(city.cells.grid.tile_square(key).grown((width / 2.0) as i64), land_top + height);
        // Distance counts in building widths, so that wide ones stay boxes from further off.
        let distance = lens.distance_to(&bounds) / width;
        let standing = record.population(0).max(record.population(1));
        if standing > 0 && distance < reach.boxes && is_seen(&bounds) {
            inhabited.push((distance, standing, Chunk { key, contents: Contents::Plain, bounds }));
        }
    }
    inhabited.sort_by(|a, b| a.0.total_cmp(&b.0));

    let (mut chunks, mut count) = (Vec::new(), 0);
    for (distance, standing, mut chunk) in inhabited {
        count += standing;
        if count > MAX_BOXES {
            reach.boxes = distance.max(1.0);
            break;
        }
        if frame.look.facades && count < MAX_DETAILED && distance < lens.focal_length / detail.part_pixels {
            chunk.contents = Contents::Detailed;
        }
        chunks.push(chunk);
    }

    if frame.look.ground_history {
        for key in city.cells.grid.tiles_in(lens.surroundings(reach.trees)) {
            let bounds = lens.bounds(city.cells.grid.tile_square(key).grown(1), land_top + 1.5);
            if lens.distance_to(&bounds) < reach.trees && is_seen(&bounds) {
                chunks.push(Chunk { key, contents: Contents::Trees, bounds });
            }
        }
    }
    (chunks, reach)
}
