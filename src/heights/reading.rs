//! Works out how a user's file holds its heights.

use anyhow::{anyhow, ensure};

use super::{
    HeightEncoding, Heights,
    levels::Scale,
    no_data::{self, Unsigned},
};
use crate::raster::{self, Budget, PICTURE_FORMATS, Pixels, RasterFormat, Sample, brightness, unread_format};

/// A 16-bit map that stays this dark would all lie under the usual sea, so it counts metres.
const MOST_METRES: u16 = u16::MAX / 5;

pub(super) fn budget(memory_limit: u64) -> Budget {
    // A level, and a mark for voids.
    Budget { memory_limit, bytes_kept: 3 }
}

pub(super) fn read(file: &[u8], name: &str, encoding: HeightEncoding, memory_limit: u64) -> anyhow::Result<Heights> {
    let file = raster::unpacked(file, memory_limit)?;
    let format = RasterFormat::of(&file, name).ok_or_else(|| {
        let what = if file.is_empty() { "it is empty" } else { "it is no picture or map" };
        let formats =
            format!("{what}; give a GeoTIFF, an SRTM .hgt, an Esri ASCII grid, or a {PICTURE_FORMATS} picture");
        anyhow!(unread_format(&file).unwrap_or(formats))
    })?;
    of_pixels(&raster::decode(&file, format, name, budget(memory_limit))?, encoding)
}

pub(super) fn of_pixels(pixels: &Pixels, encoding: HeightEncoding) -> anyhow::Result<Heights> {
    match encoding {
        HeightEncoding::TerrainRgb | HeightEncoding::Terrarium => of_tile(pixels, encoding),
        _ if pixels.holds_numbers() => of_numbers(pixels, |place| stated_number(pixels, place)),
        HeightEncoding::Grey => Heights::new(pixels, grey_scale(pixels), |place| stated_level(pixels, place)),
        HeightEncoding::Auto => {
            HeightEncoding::of(pixels).map_or_else(|| of_picture(pixels), |found| of_tile(pixels, found))
        }
    }
}

fn grey_scale(pixels: &Pixels) -> Scale {
    Scale::Grey { white: if pixels.sample == Sample::U8 { u8::MAX.into() } else { u16::MAX } }
}

fn is_stated_void(pixels: &Pixels, place: (usize, usize)) -> bool {
    let colours = if pixels.channels < 3 { 1 } else { 3 };
    pixels.no_data.is_some_and(|void| (0..colours).all(|channel| pixels.number(place, channel) == void))
}

fn stated_level(pixels: &Pixels, place: (usize, usize)) -> Option<u16> {
    (!is_stated_void(pixels, place)).then(|| brightness(pixels.colour(place)))
}

fn stated_number(pixels: &Pixels, place: (usize, usize)) -> Option<f64> {
    let is_clear = pixels.channels == 2 && pixels.number(place, 1) == 0.0;
    Some(pixels.number(place, 0))
        .filter(|value| no_data::is_sane(*value) && Some(*value) != pixels.no_data && !is_clear)
}

fn of_numbers(pixels: &Pixels, number_at: impl Fn((usize, usize)) -> Option<f64>) -> anyhow::Result<Heights> {
    let voids = no_data::among_metres(pixels.places().filter_map(&number_at));
    Heights::in_metres(pixels, |place| number_at(place).filter(|metres| !voids.contains(metres)))
}

fn of_tile(pixels: &Pixels, encoding: HeightEncoding) -> anyhow::Result<Heights> {
    ensure!(
        !pixels.is_lossy,
        "lossy compression has ruined the heights that its colours spell; get the tile as a PNG, or give --height-encoding grey if it is a painted map"
    );
    ensure!(encoding.fits(pixels), "its colours are no heights in that --height-encoding; leave the flag out");
    Heights::in_metres(pixels, |place| encoding.metres(pixels, place).filter(|_| !is_stated_void(pixels, place)))
}

fn of_picture(pixels: &Pixels) -> anyhow::Result<Heights> {
    let opacity = |place| pixels.colour(place)[3];
    let has_alpha = pixels.channels.is_multiple_of(2);
    let opaque = if has_alpha { pixels.places().map(opacity).max().unwrap_or(0) } else { u16::MAX };
    if has_alpha && pixels.places().any(|place| opacity(place) < opaque) {
        let mut shown =
            pixels.places().map(|place| pixels.colour(place)).filter(|colour| colour[3] > 0).map(brightness);
        if shown.next().is_some_and(|first| shown.all(|level| level == first)) {
            // All of one colour, so its shape is in its transparency.
            return Heights::new(pixels, grey_scale(pixels), |place| Some(opacity(place)));
        }
    }
    let level_at = |place| stated_level(pixels, place).filter(|_| !has_alpha || opacity(place) > opaque / 2);
    if pixels.sample != Sample::U16 {
        return Heights::new(pixels, grey_scale(pixels), level_at);
    }
    let Unsigned { is_wrapped, voids, ends } = Unsigned::of(pixels, level_at);
    if is_wrapped {
        return of_numbers(pixels, |place| level_at(place).map(|level| level.cast_signed().into()));
    }
    let level_at = |place| level_at(place).filter(|level| !voids.contains(level));
    match ends {
        Some([low, high]) if low < high && high <= MOST_METRES => {
            Heights::in_metres(pixels, |place| level_at(place).map(f64::from))
        }
        _ => Heights::new(pixels, grey_scale(pixels), level_at),
    }
}
