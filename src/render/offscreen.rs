//! Draws into memory, in tiles where a picture is too large to draw at once.

use anyhow::Context;

use super::{Frame, Gpu, Renderer, lens::Region, passes};
use crate::failure::Cancel;

pub(super) const IMAGE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// With its margins, a larger tile would take gigabytes to multisample.
const MAX_TILE_SIDE: u32 = 2048;

/// Tiles and margins are multiples of this, so that shrunken targets line up from tile to tile.
const ALIGNMENT: u32 = 64;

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
            gpu.texture("finished", [size[0], size[1], 1], 1, IMAGE_FORMAT, usage).create_view(&Default::default());
        let row_bytes = (size[0] * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        Self {
            size,
            finished,
            buffer: gpu.buffer("readback", (row_bytes * size[1]) as usize, wgpu::BufferUsages::MAP_READ),
            row_bytes,
        }
    }

    fn record(&self, encoder: &mut wgpu::CommandEncoder) {
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(self.row_bytes), rows_per_image: None };
        let (texture, buffer) = (self.finished.texture(), wgpu::TexelCopyBufferInfo { buffer: &self.buffer, layout });
        encoder.copy_texture_to_buffer(texture.as_image_copy(), buffer, texture.size());
    }

    /// Copies `tile` out of the region that was `drawn`.
    fn copy(&self, gpu: &Gpu, drawn: Region, tile: Region, image: &mut Image) -> anyhow::Result<()> {
        gpu.check()?;
        // If mapping fails, so does reading the range below.
        self.buffer.map_async(wgpu::MapMode::Read, .., drop);
        let waited = gpu.device.poll(wgpu::PollType::wait_indefinitely());
        gpu.check()?;
        waited.context("the graphics adapter stopped answering")?;

        let bytes = self.buffer.get_mapped_range(..).context("the picture could not be read back from the adapter")?;
        let ([left, top], [width, height]) =
            (tile.corner.map(|pixel| pixel as usize), tile.size.map(|pixels| pixels as usize));
        let [left_margin, top_margin] = [0, 1].map(|axis| (tile.corner[axis] - drawn.corner[axis]) as usize);
        let rows = image.rgb.as_chunks_mut::<3>().0.chunks_mut(image.width as usize).skip(top).take(height);
        for (row, source) in rows.zip(bytes.chunks(self.row_bytes as usize).skip(top_margin)) {
            for (pixel, [red, green, blue, _]) in
                row[left..left + width].iter_mut().zip(&source.as_chunks().0[left_margin..])
            {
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
    /// A multiple of [`ALIGNMENT`].
    pub(super) tile_side: u32,
}

impl Offscreen {
    pub fn new(gpu: &Gpu) -> Self {
        Self { renderer: Renderer::new(gpu), readback: None, tile_side: MAX_TILE_SIDE.min(gpu.max_texture_side() / 2) }
    }

    pub fn draw(&mut self, frame: &Frame, (width, height): (u32, u32), cancel: &Cancel) -> anyhow::Result<Image> {
        let (renderer, picture) = (&mut self.renderer, [width, height]);
        let gpu = renderer.gpu.clone();
        let shot = renderer.prepare(frame, picture, false);
        let size = picture.map(|side| side.div_ceil(side.div_ceil(self.tile_side)).next_multiple_of(ALIGNMENT));
        let corners = (0..height)
            .step_by(size[1] as usize)
            .flat_map(|y| (0..width).step_by(size[0] as usize).map(move |x| [x, y]));
        // Blurs and ripples read the pixels around them, so each tile is drawn with a margin.
        let margin = ((shot.lens.effect_height() as f32 * passes::REACH) as u32).max(1).next_multiple_of(ALIGNMENT);
        let within_picture = |corner: [u32; 2], margin: u32| {
            let start = corner.map(|pixel| pixel.saturating_sub(margin));
            let end = |axis: usize| (corner[axis] + size[axis] + margin).min(picture[axis]);
            Region { corner: start, size: [0, 1].map(|axis| end(axis) - start[axis]) }
        };

        let mut image = Image { width, height, rgb: vec![0; width as usize * height as usize * 3] };
        for corner in corners {
            cancel.check()?;
            let drawn = within_picture(corner, margin);
            let readback = self.readback.take().filter(|readback| readback.size == drawn.size);
            let readback = self.readback.insert(readback.unwrap_or_else(|| Readback::new(&gpu, drawn.size)));
            gpu.submit(|encoder| {
                renderer.record(encoder, &shot, drawn, corner == [0, 0], &readback.finished);
                readback.record(encoder);
            });
            readback.copy(&gpu, drawn, within_picture(corner, 0), &mut image)?;
        }
        Ok(image)
    }
}
