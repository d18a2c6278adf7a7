//! Finding an adapter, and hearing of its failures.

use std::{
    cell::Cell,
    panic,
    sync::{Arc, Mutex, Once, OnceLock, mpsc},
    task::Poll,
};

use anyhow::{Context, anyhow};

use super::{meters::Tally, pipelines::Pipelines};

pub(super) const IS_IN_BROWSER: bool = cfg!(target_family = "wasm");

const NO_ADAPTER: &str = if IS_IN_BROWSER {
    "the browser gave no graphics adapter"
} else if cfg!(target_os = "linux") {
    "no graphics adapter was found. Install a Vulkan or GL driver (on Debian and Ubuntu, mesa-vulkan-drivers also draws \
    without a GPU) and check WGPU_BACKEND; `lifecity sim` needs none"
} else {
    "no graphics adapter was found. Update the system and its graphics driver, and check WGPU_BACKEND; `lifecity sim` needs none"
};

pub(super) fn drawing_failed(cause: impl std::fmt::Display) -> anyhow::Error {
    let others = if IS_IN_BROWSER { "" } else { " or --resolution, or another WGPU_BACKEND" };
    anyhow!("drawing failed; try a lower --quality{others}: {cause}")
}

/// Runs one of the calls in which wgpu answers a lost device, as after a watchdog's reset, with a panic. None if it did.
fn unless_lost<T>(call: impl FnOnce() -> T) -> Option<T> {
    thread_local!(static IS_CATCHING: Cell<bool> = const { Cell::new(false) });
    static QUIETEN: Once = Once::new();
    QUIETEN.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |cause| if IS_CATCHING.get() { log::warn!("{cause}") } else { report(cause) }));
    });
    let was_catching = IS_CATCHING.replace(true);
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(call)).ok();
    IS_CATCHING.set(was_catching);
    outcome
}

#[derive(Clone)]
pub(crate) struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The first failure; later ones follow from it.
    fault: Arc<OnceLock<String>>,
    /// Held while submitting.
    turn: Arc<Mutex<()>>,
    pub(super) pipelines: Arc<OnceLock<Pipelines>>,
    pub(super) tally: Arc<Tally>,
}

impl Gpu {
    pub fn headless() -> anyhow::Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        pollster::block_on(Self::new(&instance, None))
    }

    /// Takes all that a GPU would be given, checks it, and draws nothing.
    pub fn idle() -> anyhow::Result<Self> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.backends = wgpu::Backends::NOOP;
        descriptor.backend_options.noop = wgpu::NoopBackendOptions::enabled();
        pollster::block_on(Self::new(&wgpu::Instance::new(descriptor), None))
    }

    /// Takes the best adapter there is, which may be a software one.
    pub async fn new(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> anyhow::Result<Self> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await.ok().context(NO_ADAPTER)?;
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("lifecity"),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(|error| {
            anyhow!(
                "{} would not start ({error}); update its driver, or try another WGPU_BACKEND",
                adapter.get_info().name
            )
        })?;

        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&fault), Arc::clone(&fault));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(on_error.set(error.to_string()))));
        device.set_device_lost_callback(move |_, reason| drop(on_loss.set(format!("the device was lost: {reason}"))));
        Ok(Self {
            adapter,
            device,
            queue,
            fault,
            turn: Arc::default(),
            pipelines: Arc::default(),
            tally: Arc::default(),
        })
    }

    pub fn check(&self) -> anyhow::Result<()> {
        self.fault.get().map_or(Ok(()), |fault| Err(drawing_failed(fault)))
    }

    /// Waits for all that has been submitted.
    pub fn wait(&self) -> anyhow::Result<()> {
        self.check()?;
        self.ask(|| self.device.poll(wgpu::PollType::wait_indefinitely()))?.map_err(drawing_failed)?;
        self.check()
    }

    /// Makes a call while no other thread submits, which configuring a surface can't bear.
    pub fn alone<T>(&self, call: impl FnOnce() -> T) -> T {
        let _turn = self.turn.lock();
        call()
    }

    /// Makes a call that may find the device lost.
    pub fn ask<T>(&self, call: impl FnOnce() -> T) -> anyhow::Result<T> {
        unless_lost(call).ok_or_else(|| drawing_failed(self.fault.get_or_init(|| "the device was lost".into())))
    }

    /// Reads a buffer once all that has been submitted is done. A desktop waits for that. A browser can't, so there the
    /// future must be polled now and then: it wakes nobody.
    pub(super) async fn read<T>(&self, buffer: &wgpu::Buffer, reader: impl FnOnce(&[u8]) -> T) -> anyhow::Result<T> {
        let (answer, answered) = mpsc::channel();
        // If mapping fails, so does getting the range below.
        buffer.map_async(wgpu::MapMode::Read, .., move |outcome| drop(answer.send(outcome)));
        if IS_IN_BROWSER {
            let is_over = || self.device.poll(wgpu::PollType::Poll).is_err() || answered.try_recv().is_ok();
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
        let info = self.adapter.get_info();
        info.device_type == wgpu::DeviceType::Cpu && info.backend != wgpu::Backend::Noop
    }

    pub(super) fn pipelines(&self) -> &Pipelines {
        self.pipelines.get_or_init(|| Pipelines::new(self, self.is_software()))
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
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: size[2] },
            mip_level_count: 1,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }

    /// Stands in for a window.
    pub fn screen(&self, [width, height]: [u32; 2]) -> wgpu::TextureView {
        let (format, usage) = (wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureUsages::RENDER_ATTACHMENT);
        self.texture("screen", [width, height, 1], 1, format, usage).create_view(&Default::default())
    }

    pub(super) fn buffer(&self, label: &str, size: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: size as u64,
            usage,
            mapped_at_creation: false,
        })
    }

    pub(super) fn write(&self, buffer: &wgpu::Buffer, offset: usize, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.tally.add_upload(bytes.len());
            self.queue.write_buffer(buffer, offset as u64, bytes);
        }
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

    /// A layout whose bindings are numbered in order.
    pub(super) fn layout(&self, label: &str, types: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entries: Vec<_> = (0..)
            .zip(types)
            .map(|(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty: *ty, count: None })
            .collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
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
        self.tally.add_submit();
        let commands = encoder.finish();
        self.alone(|| self.queue.submit([commands]));
    }
}
