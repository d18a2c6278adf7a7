//! Filled shapes, and how much of each pixel they cover. Only +, × and ÷ are used, so that words give the same cells
//! on every machine.

use glam::{DVec2, dvec2};

/// The straight pieces that stand for one curve.
const PIECES: u32 = 12;

/// The lines along which a row of pixels is measured.
const SCANS: usize = 8;

/// Closed contours, with y downward. Wherever they wind round a point it is filled.
#[derive(Clone, Default)]
pub(crate) struct GlyphOutline {
    edges: Vec<[DVec2; 2]>,
}

/// The x at which an edge crosses a level line, and which way.
fn crossing([from, to]: &[DVec2; 2], y: f64) -> (f64, i32) {
    (from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y), if to.y > from.y { 1 } else { -1 })
}

impl GlyphOutline {
    pub(super) fn add_line(&mut self, from: DVec2, to: DVec2) {
        self.edges.push([from, to]);
    }

    /// A Bézier curve of any order.
    pub(super) fn add_curve<const N: usize>(&mut self, controls: [DVec2; N]) {
        let at = |piece: u32| {
            let (mut points, share) = (controls, f64::from(piece) / f64::from(PIECES));
            for index in (1..N).rev().flat_map(|count| 0..count) {
                points[index] = points[index] * (1.0 - share) + points[index + 1] * share;
            }
            points[0]
        };
        self.edges.extend((0..PIECES).map(|piece| [at(piece), at(piece + 1)]));
    }

    /// Adds `other`, scaled and then moved.
    pub fn add(&mut self, other: &Self, scale: f64, offset: DVec2) {
        self.edges.extend(other.edges.iter().map(|edge| edge.map(|point| point * scale + offset)));
    }

    /// Thicker all round by `radius`, which must be less than its thinnest stroke.
    pub fn thickened(&self, radius: f64) -> Self {
        let mut thick = self.clone();
        for spoke in [dvec2(1.0, 0.0), dvec2(0.866, 0.5), dvec2(0.5, 0.866)] {
            for way in [spoke, spoke.perp(), -spoke, -spoke.perp()] {
                thick.add(self, 1.0, way * radius);
            }
        }
        thick
    }

    /// With x and y swapped.
    pub(super) fn transposed(&self) -> Self {
        Self { edges: self.edges.iter().map(|edge| edge.map(|point| dvec2(point.y, point.x))).collect() }
    }

    /// Where a level line is inside it, from left to right.
    pub(super) fn spans(&self, y: f64) -> Vec<[f64; 2]> {
        let crossed = self.edges.iter().filter(|[from, to]| (from.y <= y) != (to.y <= y));
        let mut crossings: Vec<_> = crossed.map(|edge| crossing(edge, y)).collect();
        crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut spans, mut start, mut winding) = (Vec::new(), 0.0, 0);
        for (x, turn) in crossings {
            start = if winding == 0 { x } else { start };
            winding += turn;
            spans.extend((winding == 0 && x > start).then_some([start, x]));
        }
        spans
    }

    /// The top left and the bottom right; none if it is empty.
    pub fn bounds(&self) -> Option<(DVec2, DVec2)> {
        let points = self.edges.as_flattened().iter().map(|point| (*point, *point));
        points.reduce(|all, next| (all.0.min(next.0), all.1.max(next.1)))
    }

    /// The share of each pixel that is covered, row by row, in a picture of this size.
    pub fn rows(&self, (width, height): (usize, usize)) -> impl Iterator<Item = Vec<f32>> + use<> {
        let mut crossings: Vec<Vec<(f64, i32)>> = vec![Vec::new(); height * SCANS];
        for edge @ [from, to] in &self.edges {
            let scan_at = |y: f64| ((y * SCANS as f64 - 0.5).ceil() as usize).min(height * SCANS);
            let scans = scan_at(from.y.min(to.y))..scan_at(from.y.max(to.y));
            for (scan, found) in scans.clone().zip(&mut crossings[scans]) {
                let (x, turn) = crossing(edge, (scan as f64 + 0.5) / SCANS as f64);
                found.push((x.clamp(0.0, width as f64), turn));
            }
        }
        (0..height).map(move |row| {
            // How much more of each pixel is covered than of the one to its left.
            let mut rises = vec![0.0; width + 2];
            for scan in &mut crossings[row * SCANS..][..SCANS] {
                scan.sort_by(|a, b| a.0.total_cmp(&b.0));
                let mut winding = 0;
                for &(x, turn) in &*scan {
                    let rise = f64::from(i32::from(winding == 0) - i32::from(winding + turn == 0)) / SCANS as f64;
                    rises[x as usize] += rise * (1.0 - x.fract());
                    rises[x as usize + 1] += rise * x.fract();
                    winding += turn;
                }
            }
            let covers = rises[..width].iter().scan(0.0, |cover, rise| {
                *cover += rise;
                Some(*cover as f32)
            });
            covers.collect()
        })
    }
}
