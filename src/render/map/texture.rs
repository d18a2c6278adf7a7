//! The map on the adapter: a texel for each band of like pixels, which `shaders/present.wgsl` enlarges.

use wgpu::{TextureFormat, TextureUsages};

use super::{canvas::Pixel, painter::Map};
use crate::{
    prepare::Frame,
    render::{gpu::Gpu, owned::Texture},
};

/// A texture, with the rows that were last written to its corner.
struct Mirrored {
    texture: Texture,
    width: usize,
    texels: Vec<Pixel>,
}

impl Mirrored {
    fn new(gpu: &Gpu, [width, height]: [u32; 2], format: TextureFormat) -> Self {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        Self { texture: gpu.texture("map", [width, height, 1], 1, format, usage), width: 0, texels: Vec::new() }
    }

    /// Uploads the rows that have changed.
    fn set(&mut self, gpu: &Gpu, width: usize, texels: Vec<Pixel>) {
        let row = |row: usize| row * width..(row + 1) * width;
        let has_changed = |index| width != self.width || self.texels.get(row(index)) != Some(&texels[row(index)]);
        let (changes, mut top) = ((0..texels.len() / width).map(has_changed).collect::<Vec<_>>(), 0);
        for rows in changes.chunk_by(bool::eq) {
            if rows[0] {
                let bytes = texels[top * width..][..rows.len() * width].as_flattened();
                gpu.write_texels(&self.texture, [0, top as u32, 0], width, bytes);
            }
            top += rows.len();
        }
        (self.width, self.texels) = (width, texels);
    }
}

struct Uploaded {
    colours: Mirrored,
    /// A row with the band of each column, and one with the band of each row.
    bands: Mirrored,
    shows: Option<Frame>,
}

#[derive(Default)]
pub(in crate::render) struct MapTexture {
    map: Map,
    uploaded: Option<Uploaded>,
}

impl MapTexture {
    /// Returns the colours and the bands that give this frame on `target`.
    pub fn update(&mut self, gpu: &Gpu, frame: &Frame, target: &wgpu::Texture) -> [&wgpu::TextureView; 2] {
        let (size, longest) = ([target.width(), target.height()], target.width().max(target.height()));
        self.uploaded.take_if(|uploaded| uploaded.colours.texture.size() != target.size());
        let Uploaded { colours, bands, shows } = self.uploaded.get_or_insert_with(|| {
            let plain = TextureFormat::Rgba8Unorm;
            let format = if target.format().is_srgb() { plain.add_srgb_suffix() } else { plain };
            Uploaded {
                colours: Mirrored::new(gpu, size, format),
                bands: Mirrored::new(gpu, [longest, 2], plain),
                shows: None,
            }
        });
        let is_same = |shown: Frame| {
            shown.city().is(frame.city())
                && (shown.camera, shown.brightness, &shown.look) == (frame.camera, frame.brightness, &frame.look)
        };
        if !shows.replace(frame.clone()).is_some_and(is_same) {
            let canvas = self.map.paint(frame, size);
            let row = |axis| canvas.bands(axis).iter().copied().chain(std::iter::repeat(0)).take(longest as usize);
            bands.set(gpu, longest as usize, row(0).chain(row(1)).map(u32::to_le_bytes).collect());
            colours.set(gpu, canvas.band_count(0), canvas.colours);
        }
        [&colours.texture.view, &bands.texture.view]
    }
}
