//! Draws into memory, in tiles where a picture is too large to draw at once.

use anyhow::Context;

use super::{Frame, Gpu, Renderer, lens::Region, pipelines::SCENE_FORMAT};
use crate::failure::Cancel;

/// Larger targets would take gigabytes with multisampling.
const MAX_TILE_SIDE: u32 = 4096;

/// A picture in memory.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Three sRGB bytes a pixel, row by row from the top.
    pub rgb: Vec<u8>,
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height)
    }
}

struct Readback {
    size: [u32; 2],
    finished: wgpu::TextureView,
    buffer: wgpu::Buffer,
    row_bytes: u32,
}

impl Readback {
    fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let finished =
            gpu.texture("finished", [size[0], size[1], 1], 1, SCENE_FORMAT, usage).create_view(&Default::default());
        let row_bytes = (size[0] * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        Self {
            size,
            finished,
            buffer: gpu.buffer("readback", (row_bytes * size[1]) as usize, wgpu::BufferUsages::MAP_READ),
            row_bytes,
        }
    }

    fn copy(&self, gpu: &Gpu, texture: &wgpu::Texture, visible: Region, image: &mut Image) -> anyhow::Result<()> {
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(self.row_bytes), rows_per_image: None };
        gpu.submit(|encoder| {
            encoder.copy_texture_to_buffer(
                texture.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer: &self.buffer, layout },
                texture.size(),
            )
        });
        gpu.check()?;
        // If mapping fails, so does reading the range below.
        self.buffer.map_async(wgpu::MapMode::Read, .., drop);
        let waited = gpu.device.poll(wgpu::PollType::wait_indefinitely());
        gpu.check()?;
        waited.context("the graphics adapter stopped answering")?;

        let bytes = self.buffer.get_mapped_range(..).context("the picture could not be read back from the adapter")?;
        let ([left, top], [width, height]) =
            (visible.corner.map(|pixel| pixel as usize), visible.size.map(|pixels| pixels as usize));
        let rows = image.rgb.as_chunks_mut::<3>().0.chunks_mut(image.width as usize).skip(top).take(height);
        for (row, source) in rows.zip(bytes.chunks(self.row_bytes as usize)) {
            for (pixel, [red, green, blue, _]) in row[left..left + width].iter_mut().zip(source.as_chunks().0) {
                *pixel = [*red, *green, *blue];
            }
        }
        drop(bytes);
        self.buffer.unmap();
        Ok(())
    }
}

pub(crate) struct Offscreen {
    renderer: Renderer,
    readback: Option<Readback>,
    /// A multiple of 128.
    pub(super) tile_side: u32,
}

impl Offscreen {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            renderer: Renderer::new(gpu, SCENE_FORMAT),
            readback: None,
            tile_side: MAX_TILE_SIDE.min(gpu.max_texture_side() / 128 * 128),
        }
    }

    pub fn draw(&mut self, frame: &Frame, (width, height): (u32, u32), cancel: &Cancel) -> anyhow::Result<Image> {
        let (renderer, picture) = (&mut self.renderer, [width, height]);
        let gpu = renderer.gpu.clone();
        let prepared = renderer.prepare(frame, picture, false);
        // Tiles are all one size, and the last ones may overhang.
        let size = picture.map(|side| side.min(side.div_ceil(side.div_ceil(self.tile_side)).next_multiple_of(128)));
        let corners = (0..height)
            .step_by(size[1] as usize)
            .flat_map(|y| (0..width).step_by(size[0] as usize).map(move |x| [x, y]));
        let tiles: Vec<Region> = corners.map(|corner| Region { corner, size }).collect();
        let visible = |tile: Region| Region {
            size: [0, 1].map(|axis| size[axis].min(picture[axis] - tile.corner[axis])),
            ..tile
        };

        // Glow crosses tiles, so all of it is gathered before any tile is finished.
        let mut drawn = None;
        if renderer.bloom.glows() {
            for tile in &tiles {
                cancel.check()?;
                let scene = drawn.insert(renderer.draw_region(&prepared, *tile));
                renderer.bloom.gather(&gpu, scene, visible(*tile));
            }
            renderer.bloom.blur(&gpu);
        }

        let readback = self.readback.take().filter(|readback| readback.size == size);
        let readback = self.readback.insert(readback.unwrap_or_else(|| Readback::new(&gpu, size)));
        let mut image = Image { width, height, rgb: vec![0; width as usize * height as usize * 3] };
        for tile in tiles.into_iter().rev() {
            cancel.check()?;
            let mut result = drawn.take().unwrap_or_else(|| renderer.draw_region(&prepared, tile));
            if !renderer.bloom.changes_nothing() {
                renderer.bloom.finish(&gpu, &result, tile, &readback.finished);
                result = readback.finished.clone();
            }
            readback.copy(&gpu, result.texture(), visible(tile), &mut image)?;
        }
        Ok(image)
    }
}
