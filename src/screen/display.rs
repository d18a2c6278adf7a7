//! A surface: getting a texture from it, painting the city and the panel, and presenting.

use anyhow::{Context, ensure};
use wgpu::CurrentSurfaceTexture as Acquired;

use crate::{
    doctor::{self, Failure},
    prepare::{Frame, Runner},
    render::{DrawingFailed, Gpu, IS_IN_BROWSER, WindowFrame, WindowRenderer},
};

/// A surface that is lost this often in a row will never show anything.
const MOST_LOSSES: u32 = 10;

/// What a shell has to draw on.
pub(crate) trait DrawTarget {
    fn target(&self) -> wgpu::SurfaceTarget<'static>;

    fn before_presenting(&self) {}
}

pub(super) struct Display {
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    needs_configuring: bool,
    losses_in_a_row: u32,
    pub renderer: WindowRenderer,
    painter: egui_wgpu::Renderer,
    pub gpu: Gpu,
    instance: wgpu::Instance,
    canvas: Box<dyn DrawTarget>,
}

/// The panel, ready to paint.
pub(super) struct TessellatedUi {
    pub meshes: Vec<egui::ClippedPrimitive>,
    pub textures: egui::TexturesDelta,
    /// Frames that are to be drawn into some of those.
    pub thumbnails: Vec<(egui::TextureId, Frame)>,
    pub pixels_per_point: f32,
}

#[derive(PartialEq, Eq)]
pub(super) enum Painted {
    Done,
    /// The picture is incomplete, or the surface had to be renewed.
    Again,
    /// The window is hidden, or the display is busy.
    Skipped,
}

fn configuration(offered: &wgpu::SurfaceCapabilities, usual: wgpu::SurfaceConfiguration) -> wgpu::SurfaceConfiguration {
    // Colours are encoded once, by the shaders.
    let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
    let format = offered.formats.iter().copied().find(|format| plain.contains(format)).unwrap_or(usual.format);
    // `AutoVsync` would let a late frame tear.
    wgpu::SurfaceConfiguration { format, present_mode: wgpu::PresentMode::Fifo, ..usual }
}

impl Display {
    pub async fn new(instance: wgpu::Instance, canvas: Box<dyn DrawTarget>) -> Result<Self, Failure> {
        // With no driver at all there is no surface either, and the adapter's error is the one to give.
        let surface = instance.create_surface(canvas.target()).ok();
        let gpu = doctor::start(&instance, surface.as_ref()).await?;
        let config = surface.as_ref().and_then(|surface| {
            Some(configuration(
                &surface.get_capabilities(&gpu.adapter),
                surface.get_default_config(&gpu.adapter, 1, 1)?,
            ))
        });
        let config = config.ok_or_else(|| Failure::Broken(gpu.backend(), "it can't draw to this window".into()))?;
        let painter = gpu.unless_lost(|| egui_wgpu::Renderer::new(&gpu.device, config.format, Default::default()));
        Ok(Self {
            surface,
            config,
            needs_configuring: true,
            losses_in_a_row: 0,
            renderer: WindowRenderer::new(&gpu, if IS_IN_BROWSER { Runner::Caller } else { Runner::Threads }),
            painter: painter.map_err(|error| Failure::of(gpu.backend(), &error))?,
            gpu,
            instance,
            canvas,
        })
    }

    fn acquire(&mut self, size: (u32, u32)) -> anyhow::Result<Result<wgpu::SurfaceTexture, Painted>> {
        let surface = match self.surface.take() {
            Some(surface) => surface,
            None => {
                self.instance.create_surface(self.canvas.target()).context("the window's surface was lost for good")?
            }
        };
        if std::mem::take(&mut self.needs_configuring) || size != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size;
            self.gpu.alone(|| surface.configure(&self.gpu.device, &self.config));
        }
        let acquired = surface.get_current_texture();
        self.losses_in_a_row = if matches!(acquired, Acquired::Lost) { self.losses_in_a_row + 1 } else { 0 };
        ensure!(
            self.losses_in_a_row < MOST_LOSSES,
            DrawingFailed { cause: "the surface is lost at every frame".into() }
        );
        // A suboptimal texture is presented before the surface is configured again.
        self.needs_configuring = matches!(acquired, Acquired::Suboptimal(_) | Acquired::Outdated | Acquired::Lost);
        self.surface = Some(surface).filter(|_| !matches!(acquired, Acquired::Lost));
        Ok(match acquired {
            Acquired::Success(texture) | Acquired::Suboptimal(texture) => Ok(texture),
            Acquired::Outdated | Acquired::Lost => Err(Painted::Again),
            Acquired::Timeout | Acquired::Occluded | Acquired::Validation => Err(Painted::Skipped),
        })
    }

    /// The city is stretched over the window's `size`; the panel is always sharp.
    pub fn paint(
        &mut self,
        frame: &WindowFrame,
        size: (u32, u32),
        mut overlay: TessellatedUi,
    ) -> anyhow::Result<Painted> {
        for (id, deltas) in overlay.textures.set.drain() {
            deltas.iter().for_each(|delta| self.painter.update_texture(&self.gpu.device, &self.gpu.queue, id, delta));
        }
        for (id, mut thumbnail) in overlay.thumbnails.drain(..) {
            // The window's own, whose pipelines have been built.
            thumbnail.look.quality = frame.frame.look.quality;
            if let Some(texture) = self.painter.texture(&id).and_then(|known| known.texture.as_ref()) {
                self.renderer.draw_thumbnail(thumbnail, texture);
            }
        }
        let freed: Vec<_> = overlay.textures.free.drain().collect();
        let painted = match self.acquire(size)? {
            Err(painted) => painted,
            Ok(texture) => {
                let view = texture.texture.create_view(&Default::default());
                let is_current = self.renderer.draw(frame, &view, |encoder| {
                    overlay.paint(&mut self.painter, &self.gpu, encoder, &view);
                });
                self.canvas.before_presenting();
                self.gpu.queue.present(texture);
                if is_current { Painted::Done } else { Painted::Again }
            }
        };
        freed.iter().for_each(|id| self.painter.free_texture(id));
        self.gpu.poll(wgpu::PollType::Poll).map(|()| painted)
    }
}

impl TessellatedUi {
    fn paint(
        &self,
        painter: &mut egui_wgpu::Renderer,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
    ) {
        let size_in_pixels = [view.texture().width(), view.texture().height()];
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point: self.pixels_per_point };
        // It returns only the commands of paint callbacks, and the panel has none.
        if gpu.unless_lost(|| painter.update_buffers(&gpu.device, &gpu.queue, encoder, &self.meshes, &screen)).is_err()
        {
            return;
        }
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let color_attachments =
            &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })];
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("panel"),
            color_attachments,
            ..Default::default()
        });
        painter.render(&mut pass.forget_lifetime(), &self.meshes, &screen);
    }
}

#[cfg(test)]
mod tests {
    use wgpu::{PresentMode, TextureFormat};

    use super::*;

    #[test]
    fn a_surface_never_tears_and_leaves_encoding_to_the_shaders() {
        let offered = wgpu::SurfaceCapabilities {
            formats: vec![TextureFormat::Bgra8UnormSrgb, TextureFormat::Bgra8Unorm],
            present_modes: vec![PresentMode::FifoRelaxed, PresentMode::Fifo],
            ..Default::default()
        };
        let usual = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format: offered.formats[0],
            color_space: Default::default(),
            width: 1,
            height: 1,
            present_mode: offered.present_modes[0],
            desired_maximum_frame_latency: 2,
            alpha_mode: Default::default(),
            view_formats: Vec::new(),
        };
        let chosen = configuration(&offered, usual);
        assert_eq!((chosen.present_mode, chosen.format), (PresentMode::Fifo, TextureFormat::Bgra8Unorm));
    }
}
