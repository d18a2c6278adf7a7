//! A picture as a pattern: its ink is the cells.

use super::{
    Cells,
    cells::Limit,
    ink,
    parsed::{Pattern, PictureFile, ReadError},
};
use crate::raster::{self, Budget};

/// Of 255.
const HALF_COVERED: u8 = 128;

/// Unless it `takes_light` or the dark tone, the cells are whatever stands out from the ground.
pub(super) fn read(file: PictureFile, takes_light: Option<bool>, memory_limit: u64) -> Result<Pattern, ReadError> {
    let no_picture =
        || ReadError::new(format!("this {} holds heights, and no cells; give it to --terrain", file.format.name()));
    if file.format.holds_only_heights() {
        return Err(no_picture());
    }
    let pixels =
        raster::decode(&file.bytes, file.format, "", Budget { memory_limit, bytes_kept: 1 }).map_err(ReadError::new)?;
    if pixels.holds_numbers() || pixels.is_placed && pixels.channels < 3 {
        return Err(no_picture());
    }
    let marks = takes_light.map_or_else(|| ink::standing_out(&pixels), |takes_light| ink::tone(&pixels, takes_light));
    let size = (pixels.width as u32, pixels.height as u32);
    let mut pattern = Pattern { picture_size: Some(size), picture: Some(file), ..Pattern::blank(memory_limit) };
    for (y, row) in (0..).zip(marks.chunks(pixels.width)) {
        pattern.cells.add_row(0, y, row.iter().map(|mark| mark.is_ink())).map_err(|limit| match limit {
            Limit::Cells => {
                ReadError::new("it has over 50 million pixels of ink, the most that is read; scale it down")
            }
            limit => ReadError::new(limit),
        })?;
    }
    if takes_light.is_none() && size.0.min(size.1) >= 16 && 5 * pattern.cells.listed() > 3 * marks.len() as u64 {
        pattern.warnings.push("most of the picture is sown; if it is light on dark, give --invert".into());
    }
    match (pattern.cells.listed(), takes_light) {
        (0, None) => {
            Err(ReadError::new("the picture is blank: nothing stands out from its ground; draw in black on white"))
        }
        (0, Some(_)) => Err(ReadError::new("the picture is blank in the tone that --invert chose; leave the flag out")),
        _ => Ok(pattern),
    }
}

impl Pattern {
    /// A picture's light tone or its dark one, whatever its ground; none if it is no picture.
    pub fn in_tone(&self, is_light: bool, memory_limit: u64) -> Result<Option<Self>, ReadError> {
        self.picture.clone().map(|file| read(file, Some(is_light), memory_limit)).transpose()
    }

    /// A picture scaled down to fit in `room`; none if it fits, or is no picture.
    pub fn scaled_down(&self, room: (u32, u32), memory_limit: u64) -> Result<Option<Self>, ReadError> {
        let Some(size) = self.picture_size.filter(|size| size.0 > room.0 || size.1 > room.1) else { return Ok(None) };
        let scale = (f64::from(room.0) / f64::from(size.0)).min(f64::from(room.1) / f64::from(size.1));
        let [width, height] = [size.0, size.1].map(|side| ((f64::from(side) * scale).round() as u32).max(1));
        let mut scaled =
            Self { picture_size: Some((width, height)), warnings: self.warnings.clone(), ..Self::blank(memory_limit) };
        scaled.cells.check_room(width as usize * height as usize * 5).map_err(ReadError::new)?;

        let covers = covers(&self.cells, size, (width, height));
        let least = least_cover(&covers, self.cells.listed() as f64 * scale * scale);
        for (y, row) in (0..).zip(covers.chunks(width as usize)) {
            scaled.cells.add_row(0, y, row.iter().map(|cover| *cover >= least)).map_err(ReadError::new)?;
        }
        Ok(Some(scaled))
    }
}

/// How much of each lot is ink, of 255, by the pixels that fall in it.
fn covers(ink: &Cells, pixels: (u32, u32), lots: (u32, u32)) -> Vec<u8> {
    let [across, down] = [(pixels.0, lots.0), (pixels.1, lots.1)].map(|(pixels, lots)| [pixels, lots].map(u64::from));
    let lot_of = |pixel: i64, [pixels, lots]: [u64; 2]| pixel as u64 * lots / pixels;
    let span = |lot: u64, [pixels, lots]: [u64; 2]| ((lot + 1) * pixels).div_ceil(lots) - (lot * pixels).div_ceil(lots);
    let mut counts = vec![0u32; lots.0 as usize * lots.1 as usize];
    for (x, y) in ink.as_listed() {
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
