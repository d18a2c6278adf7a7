//! The formats that hold only heights: SRTM's tiles and Esri's ASCII grids.

use anyhow::{Context, ensure};

use super::{Budget, Pixels, RasterFormat, Sample, format::SRTM_SIDES};
use crate::text;

/// For samples of 16 bits.
pub(super) fn from_big_endian(bytes: &mut [u8]) {
    bytes.as_chunks_mut().0.iter_mut().for_each(|pair| *pair = u16::from_be_bytes(*pair).to_ne_bytes());
}

/// A degree of longitude over one of latitude.
pub(super) fn narrowing_at(latitude: f64) -> f64 {
    latitude.clamp(-85.0, 85.0).to_radians().cos()
}

pub(super) fn srtm_tile(bytes: &[u8], name: &str, budget: Budget) -> anyhow::Result<Pixels> {
    let side = SRTM_SIDES.into_iter().find(|side| bytes.len() == 2 * side * side).with_context(|| {
        let length = text::grouped(bytes.len() as u64);
        format!("the SRTM tile is damaged or cut off: {length} bytes are not 1201² or 3601² heights; download it again")
    })? as u32;
    budget.check((side, side), 16)?;
    let mut bytes = bytes.to_vec();
    from_big_endian(&mut bytes);
    let mut tile = Pixels::new((side, side), 1, Sample::I16, bytes);
    tile.no_data = Some(i16::MIN.into());
    tile.pixel_shape = southern_edge(name).map_or(1.0, |latitude| narrowing_at(latitude + 0.5));
    Ok(tile)
}

/// From a name like `N46E007.hgt`.
fn southern_edge(name: &str) -> Option<f64> {
    let name = name.rsplit(['/', '\\']).next()?.to_ascii_uppercase();
    let degrees = f64::from(name.get(1..3)?.parse::<u8>().ok()?);
    match name.as_bytes() {
        [b'N', _, _, b'E' | b'W', ..] => Some(degrees),
        [b'S', _, _, b'E' | b'W', ..] => Some(-degrees),
        _ => None,
    }
}

pub(super) fn esri_grid(bytes: &[u8], budget: Budget) -> anyhow::Result<Pixels> {
    let damaged = || RasterFormat::EsriGrid.damaged();
    let text = text::decode(bytes).with_context(damaged)?;
    // ArcGIS writes decimal commas where its user's language does.
    let number = |word: &str| word.parse::<f64>().or_else(|_| word.replace(',', ".").parse()).ok();
    let (mut words, mut header) = (text.split_whitespace().peekable(), Vec::new());
    while let Some(key) = words.next_if(|word| number(word).is_none() && header.len() < 16) {
        header.push((key, words.next().and_then(number).with_context(damaged)?));
    }
    let field = |name: &str| header.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| *value);
    let size = field("ncols").zip(field("nrows")).map(|(across, down)| (across as u32, down as u32));
    let size = size.with_context(damaged)?;
    budget.check(size, 32)?;

    let (count, mut samples) = (size.0 as usize * size.1 as usize, Vec::new());
    ensure!(words.clone().count() >= count, damaged());
    for (at, word) in words.enumerate() {
        let row = at / size.0 as usize + 1;
        ensure!(at < count, "the Esri ASCII grid has more numbers than ncols and nrows say; correct its header");
        let height = number(word).with_context(|| {
            format!("row {row} of the Esri ASCII grid has \"{}\", which is no number; correct it", text::excerpt(word))
        })?;
        samples.extend((height as f32).to_ne_bytes());
    }
    let mut grid = Pixels::new(size, 1, Sample::F32, samples);
    grid.no_data = field("nodata_value").map(|value| f64::from(value as f32));
    let side = |name| field(name).or(field("cellsize")).filter(|side| side.is_normal() && *side > 0.0);
    if let (Some(across), Some(down)) = (side("dx"), side("dy")) {
        // It does not state its unit, but no survey has cells under 5 cm.
        let south = field("yllcorner").or(field("yllcenter")).filter(|south| down < 0.05 && south.abs() <= 90.0);
        grid.pixel_shape =
            across / down * south.map_or(1.0, |south| narrowing_at(south + down * f64::from(size.1) / 2.0));
    }
    Ok(grid)
}
