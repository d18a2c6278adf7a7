//! Gives each patch of ground a page of the atlas, and keeps it up to date.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    atlas::{Atlas, RELIEF_LAYER, Room},
    channel::Surveyor,
    history::History,
    quadtree::Node,
    relief_page::ReliefPage,
};
use crate::{
    render::{Frame, Gpu, revisions::Revisions},
    scenery::Ground,
};

/// In a hurry, a frame measures no more than about this many changed tiles for pages that it has shown before.
const HURRIED_TILES: usize = 3000;

/// Pages are made this many at a time, so that few wait in memory and a hurried frame can stop soon.
const MADE_AT_ONCE: usize = 32;

pub(super) struct Page {
    slot: u32,
    moisture: Vec<u8>,
    pub is_level: bool,
    pub history: History,
    last_used: u64,
}

pub(in crate::render) struct Pages {
    pub atlas: Atlas,
    pages: FxHashMap<Node, Page>,
    updates: u64,
}

impl Pages {
    pub fn new(gpu: &Gpu) -> Self {
        Self { atlas: Atlas::new(gpu, Room::default()), pages: FxHashMap::default(), updates: 0 }
    }

    pub fn forget(&mut self) {
        self.pages.clear();
    }

    /// Keeps only the relief.
    pub fn forget_history(&mut self) {
        self.pages.values_mut().for_each(|page| page.history = History::default());
    }

    pub(super) fn page(&self, node: Node) -> &Page {
        &self.pages[&node]
    }

    /// The texel at the patch's north-west corner, inside the border.
    pub(super) fn first_texel(&self, page: &Page) -> [u32; 2] {
        self.atlas.corner(page.slot).map(|texel| texel + 1)
    }

    /// Gives each node a page that shows `revisions`, with an imprint if it asks for one. If `in_a_hurry`, the stalest
    /// are renewed and the rest wait for later frames. Returns whether all are up to date.
    pub(super) fn update(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        wanted: &[(Node, bool)],
        revisions: Revisions,
        in_a_hurry: bool,
    ) -> bool {
        let has_heights = !frame.city().plan.land.is_flat();
        let room =
            Room { pages: wanted.len(), is_dry: has_heights || frame.look.ground == Ground::Fields, has_heights };
        if !self.atlas.suits(room) {
            self.atlas = Atlas::new(gpu, room);
            self.forget();
        }
        self.add_missing(gpu, frame, wanted.iter().map(|(node, _)| *node));

        let mut stale = Vec::new();
        for &(node, is_imprinted) in wanted {
            let history = &mut self.pages.get_mut(&node).expect("it was added above").history;
            if !history.is_current(revisions, is_imprinted) {
                // A page that has nothing to show can't wait.
                let shown = history.shown.filter(|(_, has_imprint)| *has_imprint || !is_imprinted);
                stale.push((shown.map(|(shown, _)| shown.buildings + shown.land), node, is_imprinted));
            }
        }
        stale.sort_by_key(|(age, node, _)| (*age, node.level));
        let mut tiles_measured = 0;
        for batch in stale.chunks(MADE_AT_ONCE) {
            if in_a_hurry && tiles_measured > HURRIED_TILES && batch[0].0.is_some() {
                return false;
            }
            let take = |&(_, node, is_imprinted): &(_, Node, bool)| (node, is_imprinted, self.pages.remove(&node));
            let batch: Vec<_> = batch.iter().map(take).collect();
            let renew = |(node, is_imprinted, page): (Node, bool, Option<Page>)| {
                let (mut page, mut surveyor) = (page?, Surveyor { look: &frame.look, node, tiles_measured: 0 });
                let layers = page.history.renew(&mut surveyor, frame, (revisions, is_imprinted), &page.moisture);
                Some((surveyor, page, layers))
            };
            for (surveyor, page, layers) in batch.into_par_iter().filter_map(renew).collect::<Vec<_>>() {
                layers.iter().for_each(|(layer, texels)| self.atlas.write_layer(gpu, page.slot, *layer, texels));
                tiles_measured += surveyor.tiles_measured;
                self.pages.insert(surveyor.node, page);
            }
        }
        true
    }

    fn add_missing(&mut self, gpu: &Gpu, frame: &Frame, nodes: impl Iterator<Item = Node>) {
        self.updates += 1;
        let is_missing = |node: &Node| self.pages.get_mut(node).map(|page| page.last_used = self.updates).is_none();
        let missing: Vec<Node> = nodes.filter(is_missing).collect();
        let mut slots = self.free_slots(missing.len()).into_iter();
        for batch in missing.chunks(MADE_AT_ONCE) {
            let relief = |node: &Node| self.atlas.room.is_dry.then(|| ReliefPage::new(&frame.city().plan, *node));
            for ((node, relief), slot) in
                batch.iter().zip(batch.par_iter().map(relief).collect::<Vec<_>>()).zip(&mut slots)
            {
                if let Some(relief) = &relief {
                    self.atlas.write_layer(gpu, slot, RELIEF_LAYER, &relief.layer);
                    if self.atlas.room.has_heights {
                        self.atlas.write_heights(gpu, slot, &relief.heights);
                    }
                }
                let (moisture, is_level) =
                    relief.map_or((Vec::new(), true), |relief| (relief.moisture, relief.is_level));
                let page = Page { slot, moisture, is_level, history: History::default(), last_used: self.updates };
                self.pages.insert(*node, page);
            }
        }
    }

    /// Once the atlas is full, those of the pages that have gone unused for longest.
    fn free_slots(&mut self, count: usize) -> Vec<u32> {
        let mut slots: Vec<_> = (self.pages.len() as u32..self.atlas.room.pages as u32).take(count).collect();
        if slots.len() < count {
            let mut unused: Vec<_> = self.pages.iter().map(|(node, page)| (page.last_used, page.slot, *node)).collect();
            unused.sort_unstable_by_key(|(last_used, slot, _)| (*last_used, *slot));
            for (_, slot, node) in unused.into_iter().take(count - slots.len()) {
                self.pages.remove(&node);
                slots.push(slot);
            }
        }
        slots
    }
}
