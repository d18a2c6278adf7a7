//! Draws frame after frame for a window or a page, working ahead, and draws a picture at rest only once.

use wgpu::{BindingResource, TextureFormat, TextureUsages};

use super::{
    gpu::Gpu,
    map::texture::MapTexture,
    offscreen::IMAGE_FORMAT,
    owned::Texture,
    passes::context::draw_fullscreen,
    prepared::PreparedFrame,
    renderer::{Portion, SceneRenderer},
    timer::PassTimer,
};
use crate::prepare::{Frame, Runner};

/// The entry points of `shaders/present.wgsl`.
const COPY: &str = "copy_fragment";
const ENLARGE_MAP: &str = "map_fragment";

/// With threads to prepare, only uploads are left, and so many slices of them follow each frame.
const SLICES_A_FRAME: usize = 14;

pub(crate) struct WindowFrame {
    pub frame: Frame,
    /// What it is about to turn into. None if the next frame is likely to be the same picture.
    pub upcoming: Option<Frame>,
    /// It is drawn at this size, and stretched over the target.
    pub size: [u32; 2],
}

/// The finished picture of a frame at rest.
struct CachedPicture {
    texture: Texture,
    /// None while the ground lags.
    shows: Option<(Frame, [u32; 2])>,
}

pub(crate) struct WindowRenderer {
    pub(super) renderer: SceneRenderer,
    runner: Runner,
    map: MapTexture,
    kept: Option<CachedPicture>,
    has_built_pipelines: bool,
}

impl WindowRenderer {
    pub fn new(gpu: &Gpu, runner: Runner) -> Self {
        // Software has too many to build them all.
        let has_built_pipelines = gpu.pipelines().are_specialised;
        Self {
            renderer: SceneRenderer::new(gpu, runner),
            runner,
            map: MapTexture::default(),
            kept: None,
            has_built_pipelines,
        }
    }

    /// Submits the picture with whatever `overlay` adds. On a huge grid the far ground may lag, so that the camera
    /// stays quick; returns whether it has caught up.
    pub fn draw(
        &mut self,
        WindowFrame { frame, upcoming, size }: &WindowFrame,
        target: &wgpu::TextureView,
        overlay: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> bool {
        let gpu = &self.renderer.gpu.clone();
        if frame.look.is_map {
            self.kept = None;
            let inputs = self.map.update(gpu, frame, target.texture());
            gpu.submit(|encoder| {
                present(gpu, encoder, ENLARGE_MAP, inputs, target);
                overlay(encoder);
            });
            return true;
        }
        if !std::mem::replace(&mut self.has_built_pipelines, true) {
            self.build_pipelines(frame, target.texture().format());
        }
        let Some(upcoming) = upcoming else { return self.draw_at_rest(frame, *size, target, overlay) };
        self.kept = None;
        let prepared = self.renderer.prepare(frame, *size);
        let is_current = self.renderer.draw(&prepared, Portion::Whole, true, target, overlay);
        self.renderer.look_ahead(&prepared, upcoming);
        if self.runner == Runner::Threads {
            _ = (0..SLICES_A_FRAME).all(|_| self.work_ahead());
        }
        is_current
    }

    /// Into a small texture that can only be copied to, such as one of egui's.
    pub fn draw_thumbnail(&mut self, frame: Frame, into: &wgpu::Texture) {
        let (size, usage) = ([into.width(), into.height()], TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC);
        let drawn = self.renderer.gpu.texture("thumbnail", [size[0], size[1], 1], 1, into.format(), usage);
        self.draw(&WindowFrame { frame, upcoming: None, size }, &drawn.view, |encoder| {
            encoder.copy_texture_to_texture(drawn.as_image_copy(), into.as_image_copy(), into.size())
        });
    }

    fn draw_at_rest(
        &mut self,
        frame: &Frame,
        size: [u32; 2],
        target: &wgpu::TextureView,
        overlay: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> bool {
        let (gpu, whole) = (&self.renderer.gpu.clone(), target.texture());
        let kept = self.kept.take().filter(|kept| kept.texture.size() == whole.size()).unwrap_or_else(|| {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
            let texture = gpu.texture("picture at rest", [whole.width(), whole.height(), 1], 1, whole.format(), usage);
            CachedPicture { texture, shows: None }
        });
        let CachedPicture { texture, shows } = self.kept.insert(kept);
        let finish = |encoder: &mut wgpu::CommandEncoder| {
            present(gpu, encoder, COPY, [&texture.view; 2], target);
            overlay(encoder);
        };
        if shows.as_ref().is_some_and(|(shown, shown_size)| *shown_size == size && shown.is_same_picture(frame)) {
            gpu.submit(finish);
        } else {
            let prepared = self.renderer.prepare(frame, size);
            let is_current = self.renderer.draw(&prepared, Portion::Whole, true, &texture.view, finish);
            *shows = is_current.then_some((prepared.source, size));
        }
        shows.is_some()
    }

    /// Does one short slice of the work for the upcoming frame. Returns whether there was any that no thread has taken.
    pub fn work_ahead(&mut self) -> bool {
        self.renderer.work_ahead()
    }

    /// Whether every job is done that the upcoming frame needs.
    #[cfg(test)]
    pub fn is_prepared(&self) -> bool {
        self.renderer.scene.cache.is_ready()
    }

    pub fn timer(&mut self) -> &mut Option<PassTimer> {
        &mut self.renderer.timer
    }

    /// Builds all that the window and its screenshots will ever need, so that no later frame stalls.
    fn build_pipelines(&mut self, frame: &Frame, window_format: TextureFormat) {
        let (gpu, timer) = (self.renderer.gpu.clone(), self.renderer.timer.take());
        self.renderer
            .layers
            .iter()
            .flat_map(|layer| layer.programs())
            .for_each(|program| gpu.pipelines().build(program));
        for entry_point in [COPY, ENLARGE_MAP] {
            gpu.pipelines().present(entry_point, window_format);
        }
        let prepared = PreparedFrame { is_warm_up: true, ..self.renderer.prepare(frame, [1, 1]) };
        for format in [window_format, IMAGE_FORMAT] {
            let target = gpu.texture("first pixel", [1; 3], 1, format, TextureUsages::RENDER_ATTACHMENT);
            self.renderer.draw(&prepared, Portion::Whole, true, &target.view, |_| {});
        }
        self.renderer.timer = timer;
    }
}

fn present(
    gpu: &Gpu,
    encoder: &mut wgpu::CommandEncoder,
    entry_point: &'static str,
    inputs: [&wgpu::TextureView; 2],
    target: &wgpu::TextureView,
) {
    let pipeline = gpu.pipelines().present(entry_point, target.texture().format());
    let inputs = gpu.bind(&gpu.pipelines().layouts.present, &inputs.map(BindingResource::TextureView));
    draw_fullscreen(gpu, encoder, (entry_point, None), &pipeline, &[inputs], target);
}
