//! From a file of any format to its pixels, within the limits.

use std::io::Cursor;

use anyhow::{Context, ensure};
use image::{ImageDecoder, ImageResult, codecs, metadata::Orientation};

use super::{Budget, Pixels, RasterFormat, Sample, elevation, tiff};

/// Of an animation or a file with pages, the first. `name` is the file's.
pub(crate) fn decode(bytes: &[u8], format: RasterFormat, name: &str, budget: Budget) -> anyhow::Result<Pixels> {
    let input = Cursor::new(bytes);
    match format {
        RasterFormat::Png => {
            let (pixels, info) = decode_png(bytes, budget)?;
            let orientation = info.exif_metadata.and_then(|exif| Orientation::from_exif_chunk(&exif));
            Ok(pixels.turned(orientation.unwrap_or(Orientation::NoTransforms)))
        }
        RasterFormat::Jpeg => {
            let decoder = codecs::jpeg::JpegDecoder::new(input).ok().context(format.damaged())?;
            // A progressive one is held as coefficients first.
            budget.check(decoder.dimensions(), 3 * u64::from(decoder.color_type().bits_per_pixel()))?;
            ensure!(is_whole_jpeg(bytes, decoder.dimensions()), format.damaged());
            read(Ok(decoder), format, budget).map(lossy)
        }
        RasterFormat::Gif => read(codecs::gif::GifDecoder::new(input), format, budget),
        RasterFormat::WebP => {
            let length = u32::from_le_bytes(*bytes[4..].first_chunk().context(format.damaged())?);
            ensure!(u64::from(length) + 7 <= bytes.len() as u64, format.damaged());
            let pixels = read(codecs::webp::WebPDecoder::new(input), format, budget)?;
            Ok(if bytes[12..].starts_with(b"VP8 ") { lossy(pixels) } else { pixels })
        }
        RasterFormat::Bmp => read(codecs::bmp::BmpDecoder::new(input), format, budget),
        RasterFormat::Tiff => tiff::decode(bytes, budget),
        RasterFormat::EsriGrid => elevation::esri_grid(bytes, budget),
        RasterFormat::Srtm => elevation::srtm_tile(bytes, name, budget),
    }
}

fn lossy(mut pixels: Pixels) -> Pixels {
    pixels.is_lossy = true;
    pixels
}

/// As the rows are stored, whatever orientation it states.
pub(crate) fn decode_png(png: &[u8], budget: Budget) -> anyhow::Result<(Pixels, png::Info<'static>)> {
    let damaged = || RasterFormat::Png.damaged();
    let limits = png::Limits { bytes: budget.room().min(1 << 31) as usize };
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(png), limits);
    decoder.set_transformations(png::Transformations::EXPAND);
    let size = decoder.read_header_info().with_context(damaged)?.size();
    budget.check(size, 0)?;
    let mut reader = decoder.read_info().with_context(damaged)?;
    let (colours, depth) = reader.output_color_type();
    budget.check(size, colours.samples() as u64 * depth as u64)?;
    let mut bytes = vec![0; reader.output_buffer_size().with_context(damaged)?];
    let frame = reader.next_frame(&mut bytes).with_context(damaged)?;
    let sample = if depth == png::BitDepth::Sixteen { Sample::U16 } else { Sample::U8 };
    if sample == Sample::U16 {
        elevation::from_big_endian(&mut bytes);
    }
    Ok((Pixels::new((frame.width, frame.height), colours.samples(), sample, bytes), reader.info().clone()))
}

fn read(decoder: ImageResult<impl ImageDecoder>, format: RasterFormat, budget: Budget) -> anyhow::Result<Pixels> {
    let mut decoder = decoder.ok().context(format.damaged())?;
    let (size, colours) = (decoder.dimensions(), decoder.color_type());
    // A decoder may hold a frame of its own.
    budget.check(size, u64::from(colours.bits_per_pixel()) + 32)?;
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some(budget.room());
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut bytes = vec![0; decoder.total_bytes() as usize];
    decoder.set_limits(limits).and_then(|()| decoder.read_image(&mut bytes)).ok().context(format.damaged())?;
    Ok(Pixels::new(size, colours.channel_count().into(), Sample::U8, bytes).turned(orientation))
}

/// The decoder would make up what is missing.
fn is_whole_jpeg(jpeg: &[u8], (width, height): (u32, u32)) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END: [u8; 2] = [0xff, 0xd9];
    // The segments before the scan are stepped over, since a thumbnail among them has an end of its own.
    let mut rest = &jpeg[2..];
    while let [first, marker, high, low, ..] = *rest
        && [first, marker] != [0xff, START_OF_SCAN]
    {
        let is_segment = first == 0xff && marker != 0xff;
        rest = rest
            .get(if is_segment { 2 + usize::from(u16::from_be_bytes([high, low])) } else { 1 }..)
            .unwrap_or_default();
    }
    // Each block of 8×8 pixels takes at least a bit.
    rest.array_windows().any(|pair| *pair == END) && rest.len() as u64 * 8 * 64 >= u64::from(width) * u64::from(height)
}
