//! Finding an adapter, and hearing of its failures.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, anyhow};

use super::pipelines::Pipelines;

const NO_ADAPTER: &str = "no graphics adapter was found. Install a Vulkan, Metal, DX12 or GL driver (on Debian and Ubuntu, \
    mesa-vulkan-drivers also draws without a GPU) and check WGPU_BACKEND; `lifecity sim` needs none";

#[derive(Clone)]
pub(crate) struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The first failure; later ones follow from it.
    fault: Arc<OnceLock<String>>,
    pub(super) pipelines: Arc<OnceLock<Pipelines>>,
}

impl Gpu {
    pub fn headless() -> anyhow::Result<Self> {
        Self::new(&wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()), None)
    }

    /// Takes the best adapter there is, which may be a software one.
    pub fn new(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> anyhow::Result<Self> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options)).ok().context(NO_ADAPTER)?;
        let descriptor =
            wgpu::DeviceDescriptor { label: Some("lifecity"), required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).map_err(|error| {
            anyhow!(
                "{} would not start ({error}); update its driver, or try another WGPU_BACKEND",
                adapter.get_info().name
            )
        })?;

        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&fault), Arc::clone(&fault));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(on_error.set(error.to_string()))));
        device.set_device_lost_callback(move |_, reason| drop(on_loss.set(format!("the device was lost: {reason}"))));
        Ok(Self { adapter, device, queue, fault, pipelines: Arc::default() })
    }

    pub fn check(&self) -> anyhow::Result<()> {
        match self.fault.get() {
            Some(fault) => {
                Err(anyhow!("drawing failed; try a lower --quality or --resolution, or another WGPU_BACKEND: {fault}"))
            }
            None => Ok(()),
        }
    }

    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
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

    pub(super) fn buffer(&self, label: &str, size: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: size as u64,
            usage,
            mapped_at_creation: false,
        })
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
        self.queue.submit([encoder.finish()]);
    }
}
