//! Pixels with lots laid over them. Every edge of a lot falls between two pixels, so nothing is blurred.

use std::ops::Range;

use glam::{DVec2, UVec2, Vec3Swizzles};

use crate::{
    life::{Plane, Rect, low_bits, set_bits},
    scenery::Colour,
    view::Camera,
};

/// Cells have gaps between them from this many pixels per lot.
const GAPS_FROM: f64 = 5.0;

/// RGBA, not premultiplied.
pub(super) type Pixel = [u8; 4];

pub(super) fn blend(from: Colour, to: Colour, share: f32) -> Colour {
    std::array::from_fn(|channel| {
        (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share).round() as u8
    })
}

/// The edges of lots and of their gaps cut it into *bands* of columns and of rows. Where two bands cross, all pixels are
/// alike, so only that one colour is painted and uploaded.
pub(super) struct MapCanvas {
    /// One colour for each crossing of two bands, row by row.
    pub colours: Vec<Pixel>,
    /// For each axis, the band of each pixel, and last the count of bands.
    bands: [Vec<u32>; 2],
    size: DVec2,
    /// The point of the ground in the middle of the picture.
    middle: DVec2,
    /// Pixels to a lot.
    pub scale: f64,
}

impl MapCanvas {
    /// Call [`Self::start`] before painting.
    pub fn new(camera: &Camera, size: [u32; 2]) -> Self {
        let (size, (colours, bands)) = (UVec2::from(size).as_dvec2(), Default::default());
        Self {
            colours,
            bands,
            size,
            middle: camera.target.xz(),
            scale: size.y / (2.0 * camera.distance * camera.spread()),
        }
    }

    /// Fills it with a colour. If it `takes_stamps`, each pixel is a band.
    pub fn start(&mut self, takes_stamps: bool, colour: Pixel) {
        let lots = self.lots().grown(1);
        self.bands = [(0, lots.x..lots.right()), (1, lots.y..lots.bottom())].map(|(axis, lots)| {
            let length = self.size[axis] as usize;
            if takes_stamps || self.scale <= 1.0 {
                return (0..=length as u32).collect();
            }
            let mut is_edge = vec![false; length + 1];
            let spans =
                lots.flat_map(|lot| [false, self.has_gaps()].map(|has_gap| self.span(axis, lot..lot + 1, has_gap)));
            for pixel in spans.flat_map(|span| [span.start, span.end]).chain([self.size[axis]]) {
                is_edge[pixel.clamp(0.0, self.size[axis]) as usize] = true;
            }
            let later = is_edge[1..].iter().scan(0, |band, is_edge| {
                *band += u32::from(*is_edge);
                Some(*band)
            });
            [0].into_iter().chain(later).collect()
        });
        self.colours = vec![colour; self.band_count(0) * self.band_count(1)];
    }

    /// Whether cells are far enough apart to have a gap between them.
    pub fn has_gaps(&self) -> bool {
        self.scale >= GAPS_FROM
    }

    /// The band of each pixel along an axis.
    pub fn bands(&self, axis: usize) -> &[u32] {
        &self.bands[axis][..self.size[axis] as usize]
    }

    pub fn band_count(&self, axis: usize) -> usize {
        self.bands[axis][self.size[axis] as usize] as usize
    }

    /// Expands the bands to pixels, row by row.
    pub fn pixels(&self) -> Vec<Pixel> {
        let rows = self.bands(1).iter().map(|row| &self.colours[*row as usize * self.band_count(0)..]);
        rows.flat_map(|row| self.bands(0).iter().map(|column| row[*column as usize])).collect()
    }

    /// The lots in view.
    pub fn lots(&self) -> Rect {
        let reach = self.size / self.scale / 2.0;
        let (first, end) = ((self.middle - reach).floor(), (self.middle + reach).floor() + 1.0);
        Rect::new(first.x as i64, first.y as i64, (end.x - first.x) as i64, (end.y - first.y) as i64)
    }

    fn pixel_at(&self, axis: usize, place: f64) -> f64 {
        (place - self.middle[axis]) * self.scale + self.size[axis] / 2.0
    }

    /// The pixels of some lots along an axis, in the picture or not. A lot that is smaller than a pixel takes the one
    /// that its middle is in, so that no cell is ever lost.
    fn span(&self, axis: usize, lots: Range<i64>, has_gap: bool) -> Range<f64> {
        let (first, end) = (lots.start as f64, lots.end as f64);
        if self.scale < 1.0 {
            return self.pixel_at(axis, first + 0.5).floor()..self.pixel_at(axis, end - 0.5).floor() + 1.0;
        }
        let gap = if has_gap { self.gap() } else { 0.0 };
        (self.pixel_at(axis, first) + 0.5).floor() + (gap / 2.0).ceil()
            ..(self.pixel_at(axis, end) + 0.5).floor() - (gap / 2.0).floor()
    }

    /// The pixels between two cells.
    fn gap(&self) -> f64 {
        (self.scale / 28.0).round().max(1.0)
    }

    /// The bands of those pixels that are in the picture.
    fn clipped(&self, axis: usize, span: Range<f64>) -> Range<usize> {
        let band = |pixel: f64| self.bands[axis][pixel.clamp(0.0, self.size[axis]) as usize] as usize;
        band(span.start)..band(span.end)
    }

    fn fill_bands(&mut self, columns: Range<usize>, rows: Range<usize>, colour: Pixel) {
        let width = self.band_count(0);
        for row in rows {
            self.colours[row * width..][columns.clone()].fill(colour);
        }
    }

    pub fn fill(&mut self, lots: Rect, has_gap: bool, colour: Pixel) {
        let columns = self.clipped(0, self.span(0, lots.x..lots.right(), has_gap));
        self.fill_bands(columns, self.clipped(1, self.span(1, lots.y..lots.bottom(), has_gap)), colour);
    }

    /// Fills those lots of a `tile` whose bits are set.
    pub fn fill_plane(&mut self, tile: Rect, lots: &Plane, has_gaps: bool, colour: Pixel) {
        let span = |axis: usize, lot: i64| self.clipped(axis, self.span(axis, lot..lot + 1, has_gaps));
        let columns: [_; 64] = std::array::from_fn(|column| span(0, tile.x + column as i64));
        let rows: [_; 64] = std::array::from_fn(|row| span(1, tile.y + row as i64));
        // Rows that share their pixels are painted as one.
        let mut gathered = 0;
        for row in 0..tile.height as usize {
            gathered |= lots[row] & low_bits(tile.width as u32);
            if row + 1 == tile.height as usize || rows[row + 1] != rows[row] {
                set_bits(std::mem::take(&mut gathered))
                    .for_each(|column| self.fill_bands(columns[column].clone(), rows[row].clone(), colour));
            }
        }
    }

    /// Draws a line in each gap between these lots.
    pub fn rule_lines(&mut self, lots: Rect, colour: Pixel) {
        let sides = [lots.x..lots.right(), lots.y..lots.bottom()];
        let [columns, rows] = [0, 1].map(|axis| self.clipped(axis, self.span(axis, sides[axis].clone(), false)));
        for (axis, side) in sides.into_iter().enumerate() {
            for lot in side.start..=side.end {
                let end = self.span(axis, lot..lot + 1, true).start;
                let line = self.clipped(axis, end - self.gap()..end);
                let (columns, rows) = if axis == 0 { (line, rows.clone()) } else { (columns.clone(), line) };
                self.fill_bands(columns, rows, colour);
            }
        }
    }

    /// Lays a colour over a lot, with the share that `cover` gives for each pixel's offset from the lot's middle.
    pub fn stamp(&mut self, lot: Rect, cover: impl Fn(DVec2) -> f32, colour: Colour) {
        let [across, down] = [self.span(0, lot.x..lot.right(), true), self.span(1, lot.y..lot.bottom(), true)];
        let middle = DVec2::new(across.start + across.end, down.start + down.end) / 2.0;
        for row in self.clipped(1, down) {
            for column in self.clipped(0, across.clone()) {
                let share = cover(DVec2::new(column as f64, row as f64) + 0.5 - middle);
                if share > 0.0 {
                    let [red, green, blue, alpha] = &mut self.colours[row * self.size.x as usize + column];
                    let opacity = share + f32::from(*alpha) / 255.0 * (1.0 - share);
                    [*red, *green, *blue] = blend([*red, *green, *blue], colour, share / opacity);
                    *alpha = (opacity * 255.0).round() as u8;
                }
            }
        }
    }
}
