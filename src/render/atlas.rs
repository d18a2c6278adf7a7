//! The textures that hold a page for each patch of ground.

use wgpu::{BindingResource, TextureFormat, TextureUsages};

use super::{gpu::Gpu, owned::Texture};
use crate::prepare::{AtlasLayout, PAGE_SIDE, PageUpload};

pub(super) struct Atlas {
    layers: Texture,
    heights: Texture,
    pub group: wgpu::BindGroup,
}

impl Atlas {
    pub fn new(gpu: &Gpu, layout: AtlasLayout) -> Self {
        let (side, usage) = (layout.side, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST);
        let layers = gpu.texture("pages", [side, side, layout.layer_count()], 1, TextureFormat::Rgba8Unorm, usage);
        let size = if layout.has_heights { [side, side, 1] } else { [1; 3] };
        let heights = gpu.texture("page heights", size, 1, TextureFormat::R32Float, usage);
        let [first, second] = [&layers.view, &heights.view].map(BindingResource::TextureView);
        let sampler = gpu.linear_sampler(None);
        let group = gpu.bind(&gpu.pipelines().layouts.pages, &[first, second, BindingResource::Sampler(&sampler)]);
        Self { layers, heights, group }
    }

    pub fn apply(&mut self, gpu: &Gpu, upload: PageUpload) {
        let (texture, [x, y], layer, bytes) = match upload {
            PageUpload::Reset(layout) => return *self = Self::new(gpu, layout),
            PageUpload::Layer { corner, layer, texels } => (&self.layers, corner, layer, texels.as_flattened()),
            PageUpload::Heights { corner, heights } => (&self.heights, corner, 0, bytemuck::cast_slice(heights)),
        };
        gpu.write_texels(texture, [x, y, layer], PAGE_SIDE, bytes);
    }
}
