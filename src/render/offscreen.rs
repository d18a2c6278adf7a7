//! Draws into memory, in tiles where a picture is too large to draw at once.

use anyhow::{anyhow, ensure};

use super::{
    gpu::{Gpu, IS_IN_BROWSER, drawing_failed},
    image::Image,
    map::painter::Map,
    owned::{Buffer, Texture},
    passes::order::reach,
    renderer::{Portion, SceneRenderer},
};
use crate::{
    failure::Cancel,
    prepare::{Frame, Region, Runner},
};

pub(super) const IMAGE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// In pixels. With its margins a tile is little more work than a 1080p frame, which trips no GPU watchdog.
const TILE_SIDE: u32 = 1280;

/// Where memory runs out, tiles are halved down to this.
const LEAST_TILE_SIDE: u32 = 128;

/// Tiles and margins are multiples of this many pixels, so that downsampled targets line up from tile to tile.
const ALIGNMENT: u32 = 64;

/// The alpha that the tone-mapping pass gives a wholly transparent pixel.
const LEAST_ALPHA: u8 = 1;

struct Readback {
    size: [u32; 2],
    finished: Texture,
    buffer: Buffer,
    row_bytes: u32,
}

impl Readback {
    fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let finished = gpu.texture("finished", [size[0], size[1], 1], 1, IMAGE_FORMAT, usage);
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
        let (texture, buffer) = (&self.finished, wgpu::TexelCopyBufferInfo { buffer: &self.buffer, layout });
        encoder.copy_texture_to_buffer(texture.as_image_copy(), buffer, texture.size());
    }

    /// Copies `tile` out of the region that was `drawn`.
    async fn copy(&self, gpu: &Gpu, drawn: Region, tile: Region, image: &mut Image) -> anyhow::Result<()> {
        let ([left, top], [width, height]) =
            (tile.corner.map(|pixel| pixel as usize), tile.size.map(|pixels| pixels as usize));
        let [left_margin, top_margin] = [0, 1].map(|axis| (tile.corner[axis] - drawn.corner[axis]) as usize);
        let drawn_alpha = if image.alpha.is_some() { LEAST_ALPHA } else { u8::MAX };
        let least_alpha = gpu
            .read(&self.buffer, |bytes| {
                let mut least_alpha = u8::MAX;
                for (row, source) in (top..top + height).zip(bytes.chunks(self.row_bytes as usize).skip(top_margin)) {
                    let (source, first) = (&source.as_chunks().0[left_margin..], row * image.width as usize + left);
                    let pixels = &mut image.rgb.as_chunks_mut::<3>().0[first..][..width];
                    for (pixel, [red, green, blue, alpha]) in pixels.iter_mut().zip(source) {
                        (*pixel, least_alpha) = ([*red, *green, *blue], least_alpha.min(*alpha));
                    }
                    let Some(alphas) = &mut image.alpha else { continue };
                    for ((pixel, alpha), drawn) in pixels.iter_mut().zip(&mut alphas[first..]).zip(source) {
                        (*pixel, *alpha) = if drawn[3] > LEAST_ALPHA { (*pixel, drawn[3]) } else { ([0; 3], 0) };
                    }
                }
                least_alpha
            })
            .await?;
        // Metal reports work that its watchdog has ended as done. Every pixel that was drawn has some alpha.
        ensure!(least_alpha >= drawn_alpha, drawing_failed("the graphics adapter left part of the picture undrawn"));
        Ok(())
    }
}

pub(crate) struct Offscreen {
    pub(super) renderer: SceneRenderer,
    map: Map,
    readback: Option<Readback>,
    /// A multiple of [`ALIGNMENT`].
    pub(super) tile_side: u32,
}

#[derive(Debug, thiserror::Error)]
#[error("the graphics adapter is out of memory")]
pub(super) struct OutOfMemory;

/// Tries `draw` with smaller and smaller tiles for as long as it runs out of memory, and keeps the side that served.
pub(super) async fn halving<T>(
    side: &mut u32,
    mut draw: impl AsyncFnMut(u32) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    loop {
        match draw(*side).await {
            Err(error) if error.is::<OutOfMemory>() && *side > LEAST_TILE_SIDE => {
                *side = (*side / 2 / ALIGNMENT * ALIGNMENT).max(LEAST_TILE_SIDE);
            }
            Err(error) if error.is::<OutOfMemory>() => return Err(drawing_failed(error)),
            outcome => return outcome,
        }
    }
}

/// The parts of a picture, each with the larger region that is drawn for it.
fn tiles(picture: [u32; 2], side: u32, margin: u32) -> Vec<(Region, Region)> {
    // Margins would cost such a picture more than tiles would save.
    let is_small = picture[0].max(picture[1]) <= 2 * side && picture[0] * picture[1] <= 2 * side * side;
    let count = |length: u32| if is_small { 1 } else { length.div_ceil(side) };
    let size = picture.map(|length| length.div_ceil(count(length)).next_multiple_of(ALIGNMENT));
    let within_picture = |corner: [u32; 2], margin: u32| {
        let start = corner.map(|pixel| pixel.saturating_sub(margin));
        let end = |axis: usize| (corner[axis] + size[axis] + margin).min(picture[axis]);
        Region { corner: start, size: [0, 1].map(|axis| end(axis) - start[axis]) }
    };
    let starts = |axis: usize| (0..picture[axis]).step_by(size[axis] as usize);
    let corners = starts(1).flat_map(|y| starts(0).map(move |x| [x, y]));
    corners.map(|corner| (within_picture(corner, 0), within_picture(corner, margin))).collect()
}

impl Offscreen {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            renderer: SceneRenderer::new(gpu, Runner::Caller),
            map: Map::default(),
            readback: None,
            tile_side: TILE_SIDE.min(gpu.max_texture_side() / 2),
        }
    }

    pub async fn draw(&mut self, frame: &Frame, (width, height): (u32, u32), cancel: &Cancel) -> anyhow::Result<Image> {
        if frame.look.is_map {
            return Ok(self.map.image(frame, (width, height)));
        }
        let pixels = width as usize * height as usize;
        let alpha = frame.look.is_transparent().then(|| vec![0; pixels]);
        let (mut image, mut side) = (Image { width, height, rgb: vec![0; pixels * 3], alpha }, self.tile_side);
        let outcome = halving(&mut side, async |side| {
            let drawn = self.draw_tiles(frame, &mut image, side, cancel).await;
            if drawn.as_ref().is_err_and(anyhow::Error::is::<OutOfMemory>) {
                // The renderer's resources may be only half made.
                *self = Self::new(&self.renderer.gpu.clone());
                if !IS_IN_BROWSER {
                    self.renderer.gpu.wait()?;
                }
            }
            drawn
        })
        .await;
        self.tile_side = side;
        outcome.map(|()| image)
    }

    async fn draw_tiles(&mut self, frame: &Frame, image: &mut Image, side: u32, cancel: &Cancel) -> anyhow::Result<()> {
        let (renderer, picture) = (&mut self.renderer, [image.width, image.height]);
        let gpu = renderer.gpu.clone();
        let prepared = guarded(&gpu, || renderer.prepare(frame, picture)).await?;
        // Blurs and ripples read the pixels around them, so each tile is drawn with a margin.
        let margin = ((prepared.lens.effect_height() as f32 * reach(frame.look.style)) as u32)
            .max(1)
            .next_multiple_of(ALIGNMENT);
        let tiles = tiles(picture, side, margin);
        for (index, &(tile, drawn)) in tiles.iter().enumerate() {
            cancel.check()?;
            let readback = guarded(&gpu, || {
                let readback = self.readback.take().filter(|readback| readback.size == drawn.size);
                let readback = readback.unwrap_or_else(|| Readback::new(&gpu, drawn.size));
                if tiles.len() > 1 && index == 0 {
                    renderer.draw(&prepared, Portion::Shared, false, &readback.finished.view, |_| {});
                }
                let portion = if tiles.len() > 1 { Portion::Tile(drawn) } else { Portion::Whole };
                renderer.draw(&prepared, portion, false, &readback.finished.view, |encoder| readback.record(encoder));
                readback
            })
            .await?;
            self.readback.insert(readback).copy(&gpu, drawn, tile, image).await?;
        }
        Ok(())
    }
}

/// Keeps the failures of `work` from counting against the device, which the window may be drawing with too.
async fn guarded<T>(gpu: &Gpu, work: impl FnOnce() -> T) -> anyhow::Result<T> {
    let [memory, misuse] = [wgpu::ErrorFilter::OutOfMemory, wgpu::ErrorFilter::Validation]
        .map(|filter| gpu.device.push_error_scope(filter));
    let done = work();
    let (misuse, memory) = (misuse.pop(), memory.pop());
    // Using a resource that failed to allocate also raises a validation error.
    match (misuse.await, memory.await) {
        (_, Some(_)) => Err(anyhow!(OutOfMemory)),
        (Some(misuse), None) => gpu.check().and(Err(drawing_failed(misuse))),
        (None, None) => Ok(done),
    }
}
