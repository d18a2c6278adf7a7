//! The textures that hold a page for each patch of ground.
//!
//! | Layer | Red | Green | Blue | Alpha |
//! |---|---|---|---|---|
//! | life | town, before | town, after | stirred, before | stirred, after |
//! | imprint, even and odd | colour of the buildings, times alpha | | | 0 only if nothing lives there |
//! | relief | normal x | normal z | height near the shore; on flat land, moisture | woods |
//! | country | once built on | ridge of a road | | moisture |

use crate::render::Gpu;

/// A page has a border of one texel, so that filtering meets its neighbours.
pub(super) const PAGE_SIDE: usize = 66;
pub(super) const PAGE_TEXELS: usize = PAGE_SIDE * PAGE_SIDE;

pub(super) type Layer = Vec<[u8; 4]>;

pub(super) const LIFE_LAYER: u32 = 0;
pub(super) const RELIEF_LAYER: u32 = 3;
pub(super) const COUNTRY_LAYER: u32 = 4;

/// Each phase of the blinkers has its own, so that neither changes once a city has settled.
pub(in crate::render) fn imprint_layer(generation: u64) -> u32 {
    1 + (generation % 2) as u32
}

/// The first is the least that any adapter offers. They are powers of two, so that any texel's place is exact.
const SIDES: [u32; 2] = [2048, 4096];

fn capacity(side: u32) -> usize {
    (side as usize / PAGE_SIDE).pow(2)
}

/// The most pages that an atlas on this adapter can have.
pub(super) fn most_pages(gpu: &Gpu) -> usize {
    capacity(SIDES[1].min(gpu.max_texture_side()))
}

/// What an atlas has room for.
#[derive(Clone, Copy, Default)]
pub(super) struct Room {
    pub pages: usize,
    /// Relief and country, which the lagoon has no use for.
    pub is_dry: bool,
    pub has_heights: bool,
}

pub(in crate::render) struct Atlas {
    pub(super) room: Room,
    layers: wgpu::Texture,
    heights: wgpu::Texture,
    pub group: wgpu::BindGroup,
}

impl Atlas {
    pub(super) fn new(gpu: &Gpu, needed: Room) -> Self {
        let side = SIDES.into_iter().find(|side| capacity(*side) >= needed.pages).unwrap_or(SIDES[1]);
        let (side, room) =
            if needed.pages == 0 { (1, needed) } else { (side, Room { pages: capacity(side), ..needed }) };
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let layer_count = if room.is_dry { COUNTRY_LAYER + 1 } else { RELIEF_LAYER };
        let layers = gpu.texture("pages", [side, side, layer_count], 1, wgpu::TextureFormat::Rgba8Unorm, usage);
        let size = if room.has_heights { [side, side, 1] } else { [1; 3] };
        let heights = gpu.texture("page heights", size, 1, wgpu::TextureFormat::R32Float, usage);
        let views = [&layers, &heights].map(|texture| texture.create_view(&Default::default()));
        let [first, second] = views.each_ref().map(wgpu::BindingResource::TextureView);
        let sampler = gpu.linear_sampler(None);
        let group =
            gpu.bind(&gpu.pipelines().layouts.pages, &[first, second, wgpu::BindingResource::Sampler(&sampler)]);
        Self { room, layers, heights, group }
    }

    pub(super) fn suits(&self, needed: Room) -> bool {
        let Room { pages, is_dry, has_heights } = self.room;
        pages >= needed.pages && (is_dry, has_heights) == (needed.is_dry, needed.has_heights)
    }

    /// Of the page's border.
    pub(super) fn corner(&self, slot: u32) -> [u32; 2] {
        let across = self.layers.width() / PAGE_SIDE as u32;
        [slot % across, slot / across].map(|place| place * PAGE_SIDE as u32)
    }

    pub(super) fn write_layer(&self, gpu: &Gpu, slot: u32, layer: u32, texels: &Layer) {
        self.write(gpu, &self.layers, slot, layer, texels.as_flattened());
    }

    pub(super) fn write_heights(&self, gpu: &Gpu, slot: u32, heights: &[f32]) {
        self.write(gpu, &self.heights, slot, 0, bytemuck::cast_slice(heights));
    }

    /// With four bytes to a texel.
    fn write(&self, gpu: &Gpu, texture: &wgpu::Texture, slot: u32, layer: u32, bytes: &[u8]) {
        let ([x, y], side) = (self.corner(slot), PAGE_SIDE as u32);
        gpu.tally.add_upload(bytes.len());
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: layer }, ..texture.as_image_copy() },
            bytes,
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(side * 4), rows_per_image: None },
            wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
        );
    }
}
