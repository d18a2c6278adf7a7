//! Puts the map in a window, pixel for pixel.

use wgpu::{TextureFormat, TextureUsages, util::TextureBlitter};

use super::Map;
use crate::render::{Frame, Gpu};

pub(in crate::render) struct MapScreen {
    map: Map,
    blitter: TextureBlitter,
    /// With the frame that it shows.
    painted: Option<(wgpu::Texture, Frame)>,
}

impl MapScreen {
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Self {
        Self { map: Map::default(), blitter: TextureBlitter::new(&gpu.device, format), painted: None }
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        target: &wgpu::TextureView,
        overlay: impl FnOnce(&mut wgpu::CommandEncoder),
    ) {
        let size = target.texture().size();
        let (texture, shown) = self.painted.take().filter(|(texture, _)| texture.size() == size).unzip();
        let texture = texture.unwrap_or_else(|| {
            let format = if target.texture().format().is_srgb() {
                TextureFormat::Rgba8UnormSrgb
            } else {
                TextureFormat::Rgba8Unorm
            };
            gpu.texture(
                "map",
                [size.width, size.height, 1],
                1,
                format,
                TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            )
        });
        let is_the_same = |shown: Frame| {
            shown.city().is(frame.city())
                && (shown.camera, shown.brightness, &shown.look) == (frame.camera, frame.brightness, &frame.look)
        };
        if !shown.is_some_and(is_the_same) {
            let pixels = self.map.paint(frame, [size.width, size.height]);
            let layout =
                wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * size.width), rows_per_image: None };
            gpu.queue.write_texture(texture.as_image_copy(), pixels.as_flattened(), layout, size);
        }
        gpu.submit(|encoder| {
            self.blitter.copy(&gpu.device, encoder, &texture.create_view(&Default::default()), target);
            overlay(encoder);
        });
        self.painted = Some((texture, frame.clone()));
    }
}
