//! TIFF pictures, and GeoTIFF's heights with what its tags say of them.

use std::{borrow::Cow, io::Cursor};

use anyhow::{anyhow, ensure};
use image::metadata::Orientation;
use tiff::{
    ColorType, TiffError,
    decoder::{Decoder, Limits},
    tags::{SampleFormat, Tag},
};

use super::{Budget, Pixels, RasterFormat, Sample, elevation::narrowing_at};

type TiffDecoder<'a> = Decoder<Cursor<&'a [u8]>>;

fn unsupported(what: impl std::fmt::Display) -> anyhow::Error {
    anyhow!(
        "this kind of TIFF is not read ({what}); save it as a PNG, or for heights run `gdal_translate -b 1 -ot Float32 -co COMPRESS=DEFLATE FILE map.tif`"
    )
}

fn refusal(error: TiffError) -> anyhow::Error {
    match error {
        TiffError::UnsupportedError(what) => unsupported(what),
        _ => anyhow!(RasterFormat::Tiff.damaged()),
    }
}

fn tag(reader: &mut TiffDecoder, tag: Tag) -> Option<u32> {
    reader.find_tag_unsigned(tag).ok().flatten()
}

pub(super) fn decode(file: &[u8], budget: Budget) -> anyhow::Result<Pixels> {
    let file = with_palette_as_grey(file);
    let mut limits = Limits::default();
    limits.intermediate_buffer_size = file.len();
    let mut reader = Decoder::new(Cursor::new(&*file)).map_err(refusal)?.with_limits(limits);
    let (size, colours) = (reader.dimensions().map_err(refusal)?, reader.colortype().map_err(refusal)?);
    let (bits, channels) = (colours.bit_depth(), usize::from(colours.num_samples()));
    let palette =
        reader.get_tag_u16_vec(Tag::ColorMap).ok().filter(|map| bits <= 8 && map.len() == 3 << bits && channels == 1);
    let is_converted = bits < 8
        || palette.is_some()
        || matches!(colours, ColorType::CMYK(_) | ColorType::CMYKA(_) | ColorType::YCbCr(_));
    budget.check(size, u64::from(bits) * channels as u64 + if is_converted { 32 } else { 0 })?;
    budget.check((reader.chunk_dimensions().0, 1), 0)?;
    check_whole(&mut reader, file.len() as u64)?;

    let layout = reader.image_buffer_layout().map_err(refusal)?;
    let sample = match (layout.sample_format, bits) {
        (SampleFormat::Uint, 8) => Sample::U8,
        (SampleFormat::Uint, 1 | 2 | 4) if channels == 1 => Sample::U8,
        (SampleFormat::Uint, 16) => Sample::U16,
        (SampleFormat::Uint, 32) if channels == 1 => Sample::U32,
        (SampleFormat::Int, 8) if channels < 3 => Sample::I8,
        (SampleFormat::Int, 16) if channels < 3 => Sample::I16,
        (SampleFormat::Int, 32) if channels < 3 => Sample::I32,
        (SampleFormat::IEEEFP, 32) => Sample::F32,
        (SampleFormat::IEEEFP, 64) => Sample::F64,
        _ => return Err(unsupported(format!("its pixels are {channels}×{bits} bits"))),
    };
    // Planes that are no colours are read too.
    budget.check(size, u64::from(bits) * layout.planes as u64)?;
    let mut bytes = vec![0; layout.complete_len];
    reader.read_image_bytes(&mut bytes).map_err(refusal)?;
    if bits < 8 {
        bytes = widened(&bytes, size.0 as usize, bits);
    }
    ensure!(bytes.len() >= size.0 as usize * size.1 as usize * channels * sample.bytes(), RasterFormat::Tiff.damaged());
    let pixels = Pixels::new(size, channels, sample, bytes);
    let pixels = if layout.planes > 1 { pixels.planar() } else { pixels };
    let mut pixels =
        in_rgb(pixels, colours, palette, tag(&mut reader, Tag::ExtraSamples).is_some_and(|kind| kind > 0))?;

    pixels.is_lossy = tag(&mut reader, Tag::Compression) == Some(7);
    let no_data = reader.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse::<f64>().ok());
    pixels.no_data = no_data.map(|value| if sample == Sample::F32 { f64::from(value as f32) } else { value });
    let place = on_the_ground(&mut reader, size.1);
    let (shape, is_south_up) = place.unwrap_or((1.0, false));
    (pixels.pixel_shape, pixels.is_placed) = (shape, place.is_some());
    let stated = tag(&mut reader, Tag::Orientation).and_then(|number| Orientation::from_exif(number as u8));
    Ok(pixels.turned(if is_south_up { Orientation::FlipVertical } else { stated.unwrap_or(Orientation::NoTransforms) }))
}

/// The library refuses a picture with a palette, but gives its indices if it takes them for greys.
fn with_palette_as_grey(file: &[u8]) -> Cow<'_, [u8]> {
    // The tag for the kind of colour, its type and count, and the value for a palette.
    let (entry, value_at) = match file[0] {
        b'I' => ([6, 1, 3, 0, 1, 0, 0, 0, 3, 0], 8),
        _ => ([1, 6, 0, 3, 0, 0, 0, 1, 0, 3], 9),
    };
    let found = Decoder::new(Cursor::new(file)).ok().and_then(|mut reader| {
        let start = reader.ifd_pointer()?.0 as usize;
        let has_palette = tag(&mut reader, Tag::PhotometricInterpretation) == Some(3);
        Some(start + file.get(start..).filter(|_| has_palette)?.array_windows().position(|bytes| *bytes == entry)?)
    });
    let mut file = Cow::from(file);
    if let Some(at) = found {
        file.to_mut()[at + value_at] = 1;
    }
    file
}

/// Some decoders would make up what is missing.
fn check_whole(reader: &mut TiffDecoder, length: u64) -> anyhow::Result<()> {
    for tags in [[Tag::StripOffsets, Tag::StripByteCounts], [Tag::TileOffsets, Tag::TileByteCounts]] {
        let [starts, lengths] = tags.map(|tag| reader.get_tag_u64_vec(tag).unwrap_or_default());
        ensure!(!starts.contains(&0), unsupported("it is sparse"));
        let is_inside = |(start, bytes): (&u64, u64)| start.saturating_add(bytes) <= length;
        ensure!(starts.iter().zip(lengths).all(is_inside), RasterFormat::Tiff.damaged());
    }
    Ok(())
}

/// A byte for each sample of fewer `bits`, with white at 255.
fn widened(packed: &[u8], width: usize, bits: u8) -> Vec<u8> {
    let (bits, white) = (usize::from(bits), (1 << bits) - 1);
    let rows = packed.chunks_exact((width * bits).div_ceil(8));
    rows.flat_map(|row| {
        (0..width).map(move |x| (row[x * bits / 8] >> (8 - bits - x * bits % 8) & white) * (255 / white))
    })
    .collect()
}

fn in_rgb(pixels: Pixels, colours: ColorType, palette: Option<Vec<u16>>, has_alpha: bool) -> anyhow::Result<Pixels> {
    let converted = |rgba: &dyn Fn([f64; 5]) -> [f64; 4]| {
        let unit = if pixels.sample == Sample::U16 { 257.0 } else { 1.0 };
        let level =
            |place, channel| if channel < pixels.channels { pixels.number(place, channel) / unit } else { 255.0 };
        let bytes = pixels.places().flat_map(|place| rgba(std::array::from_fn(|channel| level(place, channel))));
        let bytes = bytes.map(|level| level.round() as u8).collect();
        Pixels::new((pixels.width as u32, pixels.height as u32), 4, Sample::U8, bytes)
    };
    Ok(match (colours, palette) {
        (_, Some(map)) => converted(&|[grey, ..]| {
            let count = map.len() / 3;
            let level = |channel: usize| f64::from(map[channel * count + grey as usize * (count - 1) / 255] >> 8);
            [level(0), level(1), level(2), 255.0]
        }),
        (ColorType::CMYK(_) | ColorType::CMYKA(_), _) => converted(&|[cyan, magenta, yellow, black, alpha]| {
            let light = |ink: f64| (255.0 - ink) * (255.0 - black) / 255.0;
            [light(cyan), light(magenta), light(yellow), alpha]
        }),
        (ColorType::YCbCr(_), _) => converted(&|[luma, blue, red, ..]| {
            let (blue, red) = (blue - 128.0, red - 128.0);
            [luma + 1.402 * red, luma - 0.344 * blue - 0.714 * red, luma + 1.772 * blue, 255.0]
        }),
        (ColorType::Gray(_) | ColorType::GrayA(_) | ColorType::RGB(_) | ColorType::RGBA(_), _) => pixels,
        (ColorType::Multiband { num_samples, .. }, _) => {
            pixels.first_channels(1 + usize::from(has_alpha && num_samples == 2))
        }
        _ => return Err(unsupported("its colours are not grey, RGB or CMYK")),
    })
}

/// A pixel's shape, and whether the first row is the southern one. None if it is no GeoTIFF.
fn on_the_ground(reader: &mut TiffDecoder, rows: u32) -> Option<(f64, bool)> {
    const MODEL_TYPE: u16 = 1024;
    const GEOGRAPHIC: u16 = 2;
    let mut numbers = |tag| reader.get_tag_f64_vec(tag).unwrap_or_default();
    let (scale, tie, matrix) =
        (numbers(Tag::ModelPixelScaleTag), numbers(Tag::ModelTiepointTag), numbers(Tag::ModelTransformationTag));
    // The steps east and south from pixel to pixel, and how far north the first row lies.
    let (east, south, first_row) = match (&scale[..], &tie[..], &matrix[..]) {
        ([east, south, ..], [_, row, _, _, north, ..], _) => (*east, *south, north + row * south),
        (_, _, [east, _, _, _, _, north, _, first_row, ..]) => (*east, -north, *first_row),
        _ => return None,
    };
    let keys = reader.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    let is_in_degrees = keys.as_chunks().0.contains(&[MODEL_TYPE, 0, 1, GEOGRAPHIC]);
    let narrowing = if is_in_degrees { narrowing_at(first_row - south * f64::from(rows) / 2.0) } else { 1.0 };
    Some(((east / south).abs() * narrowing, south < 0.0)).filter(|(shape, _)| shape.is_normal())
}
