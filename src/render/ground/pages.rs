//! The atlas that holds a page for each patch of ground, and keeps them up to date.
//!
//! | Layer | Red | Green | Blue | Alpha |
//! |---|---|---|---|---|
//! | relief | normal x | normal z | height near the shore; on flat land, moisture | woods |
//! | life | town, before | town, after | stirred, before | stirred, after |
//! | country | once built on | ridge of a road | | moisture |
//! | imprint | colour of the buildings, times alpha | | | 0 only if nothing lives there |

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    history_page::{history_layers, sources},
    quadtree::Node,
    relief_page::ReliefPage,
};
use crate::render::{Frame, Gpu};

/// A page has a border of one texel, so that filtering meets its neighbours.
pub(super) const PAGE_SIDE: usize = 66;
pub(super) const PAGE_TEXELS: usize = PAGE_SIDE * PAGE_SIDE;

pub(super) type Layer = Vec<[u8; 4]>;

/// The least that any adapter offers.
const ATLAS_SIDE: u32 = 2048;
const PAGES_ACROSS: u32 = ATLAS_SIDE / PAGE_SIDE as u32;
pub(super) const PAGE_COUNT: usize = (PAGES_ACROSS * PAGES_ACROSS) as usize;

/// In a hurry, a frame renews stale pages worth no more than about this many tiles.
const HURRIED_TILES: usize = 1500;

/// From here on `shaders/streets.wgsl` lets no countryside through.
const WHOLLY_URBAN: u8 = 204;

pub(super) struct Page {
    slot: u32,
    moisture: Vec<u8>,
    pub is_level: bool,
    /// Whether town covers it all.
    pub is_urban: bool,
    is_imprinted: bool,
    /// The revision of the city that it shows; 0 if no cell has been near.
    revision: Option<u64>,
    last_used: u64,
}

impl Page {
    pub fn is_settled(&self) -> bool {
        self.revision != Some(0)
    }

    /// The texel at the patch's north-west corner, inside the border.
    pub fn first_texel(&self) -> [u32; 2] {
        corner(self.slot).map(|texel| texel + 1)
    }
}

fn corner(slot: u32) -> [u32; 2] {
    [slot % PAGES_ACROSS, slot / PAGES_ACROSS].map(|place| place * PAGE_SIDE as u32)
}

pub(in crate::render) struct Pages {
    layers: wgpu::Texture,
    heights: wgpu::Texture,
    pub group: wgpu::BindGroup,
    pages: FxHashMap<Node, Page>,
    frames: u64,
}

impl Pages {
    pub fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> Self {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let layers = gpu.texture("pages", [ATLAS_SIDE, ATLAS_SIDE, 4], 1, wgpu::TextureFormat::Rgba8Unorm, usage);
        let heights = gpu.texture("page heights", [ATLAS_SIDE, ATLAS_SIDE, 1], 1, wgpu::TextureFormat::R32Float, usage);
        let views = [&layers, &heights].map(|texture| texture.create_view(&Default::default()));
        let [first, second] = views.each_ref().map(wgpu::BindingResource::TextureView);
        let group = gpu.bind(layout, &[first, second, wgpu::BindingResource::Sampler(&gpu.linear_sampler(None))]);
        Self { layers, heights, group, pages: FxHashMap::default(), frames: 0 }
    }

    pub fn forget(&mut self) {
        self.pages.clear();
    }

    pub(super) fn page(&self, node: Node) -> &Page {
        &self.pages[&node]
    }

    /// Gives each node a page that shows `revision`, with an imprint if it asks for one. If `in_a_hurry`, the stalest
    /// are renewed and the rest wait for later frames. Returns whether all are up to date.
    pub(super) fn update(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        wanted: &[(Node, bool)],
        revision: u64,
        in_a_hurry: bool,
    ) -> bool {
        self.add_missing(gpu, frame, wanted.iter().map(|(node, _)| *node));
        let outdated = |(node, is_imprinted): &(Node, bool)| {
            let page = &self.pages[node];
            let shown = page.revision.filter(|_| page.is_imprinted || !is_imprinted);
            let counts = frame.buildings.cities().chain(frame.land.cities());
            let counts = counts.map(|city| city.cells.records_in(sources(city, *node)).count());
            let tiles = (shown != Some(revision)).then(|| counts.fold(0, usize::max))?;
            (tiles > 0 || shown != Some(0)).then_some((shown, (*node, *is_imprinted), tiles))
        };
        let mut stale: Vec<_> = wanted.iter().filter_map(outdated).collect();
        stale.sort_by_key(|(shown, (node, _), _)| (*shown, node.level));
        let mut spent = 0;
        let affordable = stale.iter().take_while(|(shown, _, tiles)| {
            let is_allowed = !in_a_hurry || shown.is_none() || spent < HURRIED_TILES;
            spent += tiles;
            is_allowed
        });
        let renewed = &stale[..affordable.count()];
        let built: Vec<_> = renewed
            .par_iter()
            .map(|(_, (node, is_imprinted), _)| history_layers(frame, *node, &self.pages[node].moisture, *is_imprinted))
            .collect();
        for ((_, (node, is_imprinted), tiles), layers) in renewed.iter().zip(built) {
            let page = self.pages.get_mut(node).expect("it was added above");
            page.is_urban = layers[0].iter().all(|texel| texel[0].min(texel[1]) >= WHOLLY_URBAN);
            page.is_imprinted = *is_imprinted;
            page.revision = Some(if *tiles > 0 { revision } else { 0 });
            upload(gpu, &self.layers, page.slot, 1, layers.concat().as_flattened());
        }
        renewed.len() == stale.len()
    }

    fn add_missing(&mut self, gpu: &Gpu, frame: &Frame, nodes: impl Iterator<Item = Node>) {
        self.frames += 1;
        let is_missing = |node: &Node| self.pages.get_mut(node).map(|page| page.last_used = self.frames).is_none();
        let missing: Vec<Node> = nodes.filter(is_missing).collect();
        let built: Vec<_> = missing.par_iter().map(|node| ReliefPage::new(&frame.city().plan, *node)).collect();
        for (node, relief) in missing.into_iter().zip(built) {
            let slot = self.free_slot();
            upload(gpu, &self.layers, slot, 0, relief.layer.as_flattened());
            if !relief.heights.is_empty() {
                upload(gpu, &self.heights, slot, 0, bytemuck::cast_slice(&relief.heights));
            }
            self.pages.insert(
                node,
                Page {
                    slot,
                    moisture: relief.moisture,
                    is_level: relief.is_level,
                    is_urban: false,
                    is_imprinted: false,
                    revision: None,
                    last_used: self.frames,
                },
            );
        }
    }

    fn free_slot(&mut self) -> u32 {
        if self.pages.len() < PAGE_COUNT {
            return self.pages.len() as u32;
        }
        let (node, slot) = self
            .pages
            .iter()
            .min_by_key(|(_, page)| page.last_used)
            .map(|(node, page)| (*node, page.slot))
            .expect("the atlas is full");
        self.pages.remove(&node);
        slot
    }
}

/// Writes whole layers of a page, with four bytes to a texel.
fn upload(gpu: &Gpu, texture: &wgpu::Texture, slot: u32, first_layer: u32, bytes: &[u8]) {
    let ([x, y], side) = (corner(slot), PAGE_SIDE as u32);
    gpu.queue.write_texture(
        wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: first_layer }, ..texture.as_image_copy() },
        bytes,
        wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(side * 4), rows_per_image: Some(side) },
        wgpu::Extent3d { width: side, height: side, depth_or_array_layers: bytes.len() as u32 / (side * side * 4) },
    );
}
