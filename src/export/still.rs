//! PNG.

use std::io::{self, Write};

use crate::{render::Image, store::Recipe};

/// Past this many pixels, packing tightly takes longer than it is worth.
const LARGE: u64 = 10_000_000;

pub(crate) fn write_png(
    out: &mut dyn Write,
    image: &Image,
    recipe: Option<&Recipe>,
    is_hurried: bool,
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, image.width, image.height);
    encoder.set_color(if image.alpha.is_some() { png::ColorType::Rgba } else { png::ColorType::Rgb });
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    let is_large = u64::from(image.width) * u64::from(image.height) > LARGE;
    encoder.set_compression(if is_hurried || is_large { png::Compression::Fast } else { png::Compression::Balanced });
    let write = || {
        let mut writer = encoder.write_header()?;
        recipe.map(|recipe| recipe.write(&mut writer)).transpose()?;
        let mut pixels = writer.stream_writer_with_size(1 << 16)?;
        match &image.alpha {
            None => pixels.write_all(&image.rgb)?,
            Some(alpha) => {
                let width = image.width as usize;
                for (colours, alphas) in image.rgb.as_chunks::<3>().0.chunks(width).zip(alpha.chunks(width)) {
                    let row =
                        colours.iter().zip(alphas).map(|([red, green, blue], alpha)| [*red, *green, *blue, *alpha]);
                    pixels.write_all(row.collect::<Vec<_>>().as_flattened())?;
                }
            }
        }
        pixels.finish()?;
        writer.finish()
    };
    write().map_err(|error| match error {
        png::EncodingError::IoError(error) => error,
        error => io::Error::other(error),
    })
}
