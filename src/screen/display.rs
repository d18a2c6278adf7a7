//! A surface: getting a texture from it, painting the city and the panel, and presenting.

use anyhow::Context;
use wgpu::CurrentSurfaceTexture as Acquired;

use crate::render::{Frame, Gpu, Renderer};

/// What a shell has to draw on.
pub(crate) trait Canvas {
    fn target(&self) -> wgpu::SurfaceTarget<'static>;

    fn before_presenting(&self) {}
}

pub(super) struct Display {
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    needs_configuring: bool,
    renderer: Renderer,
    painter: egui_wgpu::Renderer,
    pub gpu: Gpu,
    instance: wgpu::Instance,
    canvas: Box<dyn Canvas>,
}

/// The panel, ready to paint.
pub(super) struct Overlay {
    pub meshes: Vec<egui::ClippedPrimitive>,
    pub textures: egui::TexturesDelta,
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

impl Display {
    pub async fn new(instance: wgpu::Instance, canvas: Box<dyn Canvas>) -> anyhow::Result<Self> {
        // With no driver at all there is no surface either, and the adapter's error is the one to give.
        let surface = instance.create_surface(canvas.target());
        let gpu = Gpu::new(&instance, surface.as_ref().ok()).await?;
        const CANNOT_PRESENT: &str =
            "the graphics adapter can't draw to this window; try another WGPU_BACKEND, or use `lifecity record`";
        let surface = surface.context(CANNOT_PRESENT)?;
        let mut config = surface.get_default_config(&gpu.adapter, 1, 1).context(CANNOT_PRESENT)?;
        // Colours are encoded once, by the shaders.
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        config.format = surface
            .get_capabilities(&gpu.adapter)
            .formats
            .into_iter()
            .find(|format| plain.contains(format))
            .unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let (renderer, painter) =
            (Renderer::new(&gpu), egui_wgpu::Renderer::new(&gpu.device, config.format, Default::default()));
        Ok(Self { surface: Some(surface), config, needs_configuring: true, renderer, painter, gpu, instance, canvas })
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
        // A suboptimal texture is presented before the surface is configured again.
        self.needs_configuring = matches!(acquired, Acquired::Suboptimal(_) | Acquired::Outdated | Acquired::Lost);
        self.surface = Some(surface).filter(|_| !matches!(acquired, Acquired::Lost));
        Ok(match acquired {
            Acquired::Success(texture) | Acquired::Suboptimal(texture) => Ok(texture),
            Acquired::Outdated | Acquired::Lost => Err(Painted::Again),
            Acquired::Timeout | Acquired::Occluded | Acquired::Validation => Err(Painted::Skipped),
        })
    }

    /// The city is drawn at `scale` times the window's `size`; the panel is always sharp.
    pub fn paint(&mut self, frame: &Frame, size: (u32, u32), scale: f64, overlay: Overlay) -> anyhow::Result<Painted> {
        let gpu = self.gpu.clone();
        let painted = gpu.ask(|| self.paint_unchecked(frame, size, scale, overlay))??;
        // A device may tell of its end only when it is polled.
        gpu.ask(|| gpu.device.poll(wgpu::PollType::Poll).ok())?;
        gpu.check().map(|()| painted)
    }

    fn paint_unchecked(
        &mut self,
        frame: &Frame,
        size: (u32, u32),
        scale: f64,
        mut overlay: Overlay,
    ) -> anyhow::Result<Painted> {
        for (id, deltas) in overlay.textures.set.drain() {
            deltas.iter().for_each(|delta| self.painter.update_texture(&self.gpu.device, &self.gpu.queue, id, delta));
        }
        let freed: Vec<_> = overlay.textures.free.drain().collect();
        let painted = match self.acquire(size)? {
            Err(painted) => painted,
            Ok(texture) => {
                let view = texture.texture.create_view(&Default::default());
                let scaled = [size.0, size.1].map(|side| (f64::from(side) * scale).ceil() as u32);
                let is_current = self.renderer.draw(frame, scaled, &view, |encoder| {
                    overlay.paint(&mut self.painter, &self.gpu, encoder, &view);
                });
                self.canvas.before_presenting();
                self.gpu.queue.present(texture);
                if is_current { Painted::Done } else { Painted::Again }
            }
        };
        freed.iter().for_each(|id| self.painter.free_texture(id));
        Ok(painted)
    }
}

impl Overlay {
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
        painter.update_buffers(&gpu.device, &gpu.queue, encoder, &self.meshes, &screen);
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
