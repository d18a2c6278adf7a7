//! Finding an adapter, and hearing of its failures.

use std::{
    panic,
    sync::{Arc, Mutex, OnceLock, mpsc},
    task::Poll,
};

use anyhow::Context;

use super::{
    counters::{Counters, WorkCounts},
    owned::{Buffer, Texture},
    pipelines::Pipelines,
};

pub(crate) const IS_IN_BROWSER: bool = cfg!(target_family = "wasm");

const NO_ADAPTER: &str = if IS_IN_BROWSER {
    "the browser gave no graphics adapter"
} else if cfg!(target_os = "linux") {
    "no graphics adapter was found. Install a Vulkan or GL driver (on Debian and Ubuntu, mesa-vulkan-drivers also draws \
    without a GPU) and check WGPU_BACKEND; `lifecity sim` needs none"
} else {
    "no graphics adapter was found. Update the system and its graphics driver, and check WGPU_BACKEND; `lifecity sim` needs none"
};

#[derive(Debug, thiserror::Error)]
#[error("{NO_ADAPTER}")]
pub(crate) struct NoAdapter;

const LOST: &str = "the device was lost";

/// Why the adapter could not draw.
#[derive(Debug, thiserror::Error)]
#[error("drawing failed; try a lower --quality{}: {cause}", if IS_IN_BROWSER { "" } else { " or --resolution, or another WGPU_BACKEND" })]
pub(crate) struct DrawingFailed {
    pub cause: String,
}

pub(super) fn drawing_failed(cause: impl std::fmt::Display) -> anyhow::Error {
    DrawingFailed { cause: cause.to_string() }.into()
}

/// The first failure of a device; later ones follow from it.
type FirstFailure = Arc<OnceLock<String>>;

#[cfg(not(target_family = "wasm"))]
fn listen_for_errors(device: &wgpu::Device, fault: FirstFailure) {
    device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(fault.set(error.to_string()))));
}

/// On WebGPU, wgpu's own handler needs an attribute that Safari lacks, and panics at an internal error.
#[cfg(target_family = "wasm")]
fn listen_for_errors(device: &wgpu::Device, fault: FirstFailure) {
    use wasm_bindgen::prelude::*;
    use web_sys::js_sys::Reflect;

    let Some(device) = device.as_webgpu() else {
        return device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(fault.set(error.to_string()))));
    };
    let listener = Closure::<dyn Fn(JsValue)>::new(move |event| {
        let message = Reflect::get(&event, &"error".into()).and_then(|error| Reflect::get(&error, &"message".into()));
        _ = fault.set(message.ok().and_then(|message| message.as_string()).unwrap_or_default());
    });
    let device: &web_sys::EventTarget = device.unchecked_ref();
    _ = device.add_event_listener_with_callback("uncapturederror", listener.into_js_value().unchecked_ref());
}

/// What all the handles to one device have in common.
struct SharedDevice {
    device: wgpu::Device,
    fault: FirstFailure,
    /// Held while submitting.
    turn: Mutex<()>,
    are_specialised: bool,
    pipelines: OnceLock<Pipelines>,
    counters: Counters,
}

impl Drop for SharedDevice {
    fn drop(&mut self) {
        // A browser would otherwise keep the device until it next collects garbage.
        if IS_IN_BROWSER {
            self.device.destroy();
        }
    }
}

#[derive(Clone)]
pub(crate) struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    shared: Arc<SharedDevice>,
}

fn is_software(adapter: &wgpu::Adapter) -> bool {
    let info = adapter.get_info();
    info.device_type == wgpu::DeviceType::Cpu && info.backend != wgpu::Backend::Noop
}

impl Gpu {
    /// Takes the rest of its settings from the environment.
    pub fn instance(
        backends: wgpu::Backends,
        display: Option<Box<dyn wgpu::wgt::WgpuHasDisplayHandle>>,
    ) -> wgpu::Instance {
        let usual = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        // Nothing is drawn indirectly, and the compute shader that would check that keeps old GL drivers from starting.
        let flags = usual.flags - wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL;
        wgpu::Instance::new(wgpu::InstanceDescriptor { backends, flags, display, ..usual })
    }

    /// A device on wgpu's no-op backend, which validates every call and draws nothing.
    #[cfg(not(target_family = "wasm"))]
    pub fn idle() -> anyhow::Result<Self> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.backends = wgpu::Backends::NOOP;
        descriptor.backend_options.noop = wgpu::NoopBackendOptions::enabled();
        pollster::block_on(async { Self::new(Self::find_adapter(&wgpu::Instance::new(descriptor), None).await?).await })
    }

    #[cfg(test)]
    pub(super) fn test_adapter() -> wgpu::Adapter {
        pollster::block_on(Self::find_adapter(&Self::instance(wgpu::Backends::all().with_env(), None), None)).unwrap()
    }

    /// A device on the best adapter, with no test picture drawn first.
    #[cfg(test)]
    pub fn for_tests() -> Self {
        pollster::block_on(Self::new(Self::test_adapter())).unwrap()
    }

    /// The best adapter, which may be a software one.
    pub async fn find_adapter(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<wgpu::Adapter, NoAdapter> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        instance.request_adapter(&options).await.map_err(|_| NoAdapter)
    }

    pub async fn new(adapter: wgpu::Adapter) -> anyhow::Result<Self> {
        let are_specialised = is_software(&adapter);
        Self::with_pipelines(adapter, are_specialised).await
    }

    pub(super) async fn with_pipelines(adapter: wgpu::Adapter, are_specialised: bool) -> anyhow::Result<Self> {
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("lifecity"),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await.context("the adapter would not start")?;
        let fault = FirstFailure::default();
        listen_for_errors(&device, Arc::clone(&fault));
        let on_loss = Arc::clone(&fault);
        device.set_device_lost_callback(move |_, reason| {
            _ = on_loss.set(format!("{LOST}: {reason}").trim_end_matches(": ").into());
        });
        let (turn, pipelines, counters) = Default::default();
        let shared = SharedDevice { device: device.clone(), fault, turn, are_specialised, pipelines, counters };
        Ok(Self { adapter, device, queue, shared: shared.into() })
    }

    pub fn check(&self) -> anyhow::Result<()> {
        self.shared.fault.get().map_or(Ok(()), |fault| Err(drawing_failed(fault)))
    }

    /// Waits for all that has been submitted.
    pub fn wait(&self) -> anyhow::Result<()> {
        self.check()?;
        self.poll(wgpu::PollType::wait_indefinitely())
    }

    /// Frees what the adapter has finished with. Returns whether it is still busy, and so has more to free later.
    pub fn free_finished(&self) -> bool {
        matches!(self.unless_lost(|| self.device.poll(wgpu::PollType::Poll)), Ok(Ok(status)) if !status.is_queue_empty())
    }

    /// A lost device may be reported only when it is polled.
    pub fn poll(&self, how: wgpu::PollType) -> anyhow::Result<()> {
        self.unless_lost(|| self.device.poll(how))?.map_err(drawing_failed)?;
        self.check()
    }

    /// Makes a call while no other thread submits, as configuring a surface requires.
    pub fn alone<T>(&self, call: impl FnOnce() -> T) -> T {
        let _turn = self.shared.turn.lock();
        call()
    }

    /// For the few calls that answer a lost device with a panic: wgpu's `poll`, and those in which egui fills a buffer.
    pub fn unless_lost<T>(&self, call: impl FnOnce() -> T) -> anyhow::Result<T> {
        let outcome = panic::catch_unwind(panic::AssertUnwindSafe(call));
        outcome.map_err(|_| drawing_failed(self.shared.fault.get_or_init(|| LOST.into())))
    }

    /// Resolves once all that has been submitted is done, in the same way as [`Self::read`].
    pub async fn finish(&self) -> anyhow::Result<()> {
        let [source, copy] =
            [wgpu::BufferUsages::COPY_SRC, wgpu::BufferUsages::MAP_READ].map(|usage| self.buffer("fence", 4, usage));
        self.submit(|encoder| encoder.copy_buffer_to_buffer(&source, 0, &copy, 0, None));
        self.read(&copy, |_| {}).await
    }

    /// Reads a buffer once all that has been submitted is done. A desktop waits for that. A browser can't, so there the
    /// future must be polled now and then: it wakes nobody.
    pub(super) async fn read<T>(&self, buffer: &wgpu::Buffer, reader: impl FnOnce(&[u8]) -> T) -> anyhow::Result<T> {
        let (answer, answered) = mpsc::channel();
        // If mapping fails, so does getting the range below.
        buffer.map_async(wgpu::MapMode::Read, .., move |outcome| drop(answer.send(outcome)));
        if IS_IN_BROWSER {
            let is_over = || self.poll(wgpu::PollType::Poll).is_err() || answered.try_recv().is_ok();
            std::future::poll_fn(|_| if is_over() { Poll::Ready(()) } else { Poll::Pending }).await;
            self.check()?;
        } else {
            self.wait()?;
        }
        let read = reader(&buffer.get_mapped_range(..).context("the picture could not be read back from the adapter")?);
        buffer.unmap();
        Ok(read)
    }

    pub fn is_software(&self) -> bool {
        is_software(&self.adapter)
    }

    pub(super) fn counters(&self) -> &Counters {
        &self.shared.counters
    }

    pub fn counts(&self) -> WorkCounts {
        self.counters().read(self.pipelines().count())
    }

    pub(super) fn pipelines(&self) -> &Pipelines {
        self.shared.pipelines.get_or_init(|| Pipelines::new(&self.device, self.shared.are_specialised))
    }

    pub fn backend(&self) -> wgpu::Backend {
        self.adapter.get_info().backend
    }

    pub fn describe(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} on {}", info.name, info.backend)
    }

    /// What to tell the user, once, about this adapter.
    pub fn warning(&self) -> Option<String> {
        self.is_software()
            .then(|| format!("no GPU was found, so this draws in software, slowly, with {}", self.describe()))
    }

    pub fn max_texture_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub(super) fn texture(
        &self,
        label: &str,
        size: [u32; 3],
        samples: u32,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> Texture {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: size[2] },
            mip_level_count: 1,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        });
        Texture { view: texture.create_view(&Default::default()) }
    }

    /// An offscreen render target that stands in for a window.
    pub fn screen(&self, [width, height]: [u32; 2]) -> Texture {
        let (format, usage) =
            (wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC);
        self.texture("screen", [width, height, 1], 1, format, usage)
    }

    pub(super) fn buffer(&self, label: &str, size: usize, usage: wgpu::BufferUsages) -> Buffer {
        Buffer(self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: size as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        }))
    }

    /// Unlike wgpu's `create_buffer_init`, it does not panic on a lost device.
    pub(super) fn buffer_of(&self, label: &str, bytes: &[u8], usage: wgpu::BufferUsages) -> Buffer {
        let buffer = self.buffer(label, bytes.len(), usage);
        self.write(&buffer, bytes);
        buffer
    }

    pub(super) fn write(&self, buffer: &wgpu::Buffer, bytes: &[u8]) {
        self.write_pieces(buffer, 0, &[bytes]);
    }

    /// Writes the pieces end to end, as one upload.
    pub(super) fn write_pieces(&self, buffer: &wgpu::Buffer, offset: usize, pieces: &[&[u8]]) {
        let length = pieces.iter().map(|piece| piece.len()).sum();
        self.counters().add_upload(length);
        let size = wgpu::BufferSize::new(length as u64);
        let Some(mut upload) = size.and_then(|size| self.queue.write_buffer_with(buffer, offset as u64, size)) else {
            return;
        };
        pieces.iter().fold(0, |start, piece| {
            upload.slice(start..start + piece.len()).copy_from_slice(piece);
            start + piece.len()
        });
    }

    /// Writes rows of `width` texels of four bytes, from a column, row and layer.
    pub(super) fn write_texels(&self, texture: &wgpu::Texture, [x, y, z]: [u32; 3], width: usize, bytes: &[u8]) {
        self.counters().add_upload(bytes.len());
        let (width, height) = (width as u32, (bytes.len() / 4 / width) as u32);
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z }, ..texture.as_image_copy() },
            bytes,
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(width * 4), rows_per_image: None },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }

    pub(super) fn linear_sampler(&self, compare: Option<wgpu::CompareFunction>) -> wgpu::Sampler {
        let linear = wgpu::FilterMode::Linear;
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            compare,
            ..Default::default()
        })
    }

    pub(super) fn bind(&self, layout: &wgpu::BindGroupLayout, resources: &[wgpu::BindingResource]) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource: resource.clone() })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    /// Records commands and submits them.
    pub(super) fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        self.counters().add_submit();
        let commands = encoder.finish();
        self.alone(|| self.queue.submit([commands]));
    }
}
