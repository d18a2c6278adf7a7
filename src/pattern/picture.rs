//! A picture as a pattern: its dark pixels are the cells.

use super::{Cells, Pattern, Pixels, ReadError, cells::Limit};

/// Of 255.
const HALF_COVERED: u8 = 128;

pub(super) fn read(png: &[u8], memory_limit: u64) -> Result<Pattern, ReadError> {
    let pixels = Pixels::read(png, 0, memory_limit).map_err(ReadError::new)?;
    // As it would look on white paper.
    let mut dark = pixels.levels().map(|(brightness, opacity)| u32::from(!brightness) * u32::from(opacity) >= 1 << 31);
    let mut pattern = Pattern { picture_size: Some((pixels.width, pixels.height)), ..Pattern::blank(memory_limit) };
    for y in 0..pixels.height {
        pattern.cells.add_row(0, y.into(), dark.by_ref().take(pixels.width as usize)).map_err(|limit| match limit {
            Limit::Cells => ReadError::new("it has over 50 million dark pixels, the most that is read; scale it down"),
            limit => ReadError::new(limit),
        })?;
    }
    if pattern.cells.listed() == 0 {
        return Err(ReadError::new(
            "the picture is blank: only dark pixels become cells, and it has none; draw it in black, or invert it",
        ));
    }
    Ok(pattern)
}

impl Pattern {
    /// A picture scaled down to fit in `room`; none if it fits, or is no picture.
    pub fn scaled_down(&self, room: (u32, u32), memory_limit: u64) -> Result<Option<Self>, ReadError> {
        let Some(size) = self.picture_size.filter(|size| size.0 > room.0 || size.1 > room.1) else { return Ok(None) };
        let scale = (f64::from(room.0) / f64::from(size.0)).min(f64::from(room.1) / f64::from(size.1));
        let [width, height] = [size.0, size.1].map(|side| ((f64::from(side) * scale).round() as u32).max(1));
        let mut scaled = Self { picture_size: Some((width, height)), ..Self::blank(memory_limit) };
        scaled.cells.check_room(width as usize * height as usize * 5).map_err(ReadError::new)?;

        let covers = covers(&self.cells, size, (width, height));
        let least = least_cover(&covers, self.cells.listed() as f64 * scale * scale);
        for (y, row) in (0..).zip(covers.chunks(width as usize)) {
            scaled.cells.add_row(0, y, row.iter().map(|cover| *cover >= least)).map_err(ReadError::new)?;
        }
        Ok(Some(scaled))
    }
}

/// How much of each lot is dark, of 255, by the pixels that fall in it.
fn covers(dark: &Cells, pixels: (u32, u32), lots: (u32, u32)) -> Vec<u8> {
    let [across, down] = [(pixels.0, lots.0), (pixels.1, lots.1)].map(|(pixels, lots)| [pixels, lots].map(u64::from));
    let lot_of = |pixel: i64, [pixels, lots]: [u64; 2]| pixel as u64 * lots / pixels;
    let span = |lot: u64, [pixels, lots]: [u64; 2]| ((lot + 1) * pixels).div_ceil(lots) - (lot * pixels).div_ceil(lots);
    let mut counts = vec![0u32; lots.0 as usize * lots.1 as usize];
    for (x, y) in dark.as_listed() {
        counts[(lot_of(y, down) * across[1] + lot_of(x, across)) as usize] += 1;
    }
    let area = |index: u64| span(index % across[1], across) * span(index / across[1], down);
    (0..).zip(counts).map(|(index, count)| (u64::from(count) * 255).div_ceil(area(index)) as u8).collect()
}

/// Half, or as much less as it takes to keep so many `cells`. Otherwise thin lines would vanish.
fn least_cover(covers: &[u8], cells: f64) -> u8 {
    let mut counts = [0u64; 256];
    covers.iter().for_each(|cover| counts[usize::from(*cover)] += 1);
    let keeps_enough = |least: &u8| counts[usize::from(*least)..].iter().sum::<u64>() as f64 >= 0.9 * cells;
    (1..=HALF_COVERED).rev().find(keeps_enough).unwrap_or(1)
}
