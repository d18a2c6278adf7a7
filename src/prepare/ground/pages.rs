//! Gives each patch of ground a page of the atlas, and keeps it up to date.

use std::{borrow::Cow, sync::Arc};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    history::{BuildingHistory, LandHistory},
    layout::{AtlasLayout, COUNTRY_LAYER, LIFE_LAYER, RELIEF_LAYER, SIDES, capacity, imprint_layer},
    quadtree::{QuadNode, cover},
    relief::PageRelief,
};
use crate::{
    life::Rect,
    prepare::{
        frame::Frame,
        jobs::{PrepareJob, PrepareQueue},
        lens::{Aabb, Frustum, Lens},
        reach::Reach,
        revisions::{Numbered, Tempo},
        versioned::{Version, Versioned},
    },
    scenery::Ground,
};

/// In a hurry, a frame measures no more than about this many changed tiles for pages that it has shown before.
const HURRIED_TILES: usize = 3000;

/// Pages are made this many at a time, so that few wait in memory and a hurried frame can stop soon.
const MADE_AT_ONCE: usize = 32;

/// Relief is slow to make, so it is made ahead for frusta widened by this factor, in case the camera or the sun turns.
const NEARBY_WIDENING: f64 = 1.25;

/// A change to the atlas. A page's texels go by rows from the `corner` of its border.
pub(crate) enum PageUpload<'a> {
    /// Discards the atlas's contents, and gives it this layout.
    Reset(AtlasLayout),
    Layer {
        corner: [u32; 2],
        layer: u32,
        texels: &'a [[u8; 4]],
    },
    Heights {
        corner: [u32; 2],
        heights: &'a [f32],
    },
}

/// A square of ground that is in view.
pub(crate) struct Patch {
    pub lots: Rect,
    /// A texel is 2^level lots wide.
    pub level: u32,
    pub bounds: Aabb,
    /// In the atlas: the texel at its north-west corner, inside the border.
    pub first_texel: [u32; 2],
    /// Whether it is all at the level of the sea.
    pub is_level: bool,
    /// Whether it has any marsh, reef or surf.
    pub has_shore: bool,
    /// Whether any cell has been near, whether town covers it all, and whether any of it is too far off for solids.
    pub is_settled: bool,
    pub is_urban: bool,
    pub is_imprinted: bool,
}

/// A node, and whether it needs the imprint.
type WantedNode = (QuadNode, bool);

fn versions(frame: &Numbered, is_imprinted: bool) -> (Version<()>, Version<bool>) {
    (
        Version { revision: frame.revision(Tempo::Land), detail: () },
        Version { revision: frame.revision(Tempo::Buildings), detail: is_imprinted },
    )
}

struct AtlasPage {
    slot: u32,
    moisture: Vec<u8>,
    is_level: bool,
    has_shore: bool,
    land: Versioned<LandHistory, ()>,
    buildings: Versioned<BuildingHistory, bool>,
    last_used: u64,
}

impl AtlasPage {
    fn is_current(&self, frame: &Numbered, is_imprinted: bool) -> bool {
        let (land, buildings) = versions(frame, is_imprinted);
        self.land.is_current(land) && self.buildings.is_current(buildings)
    }

    fn is_ready(&self, frame: &Numbered, is_imprinted: bool) -> bool {
        let (land, buildings) = versions(frame, is_imprinted);
        self.land.ready(land).is_some() && self.buildings.ready(buildings).is_some()
    }

    /// Lower is staler. None if the page has nothing to show yet, and so can't wait.
    fn freshness(&self, is_imprinted: bool) -> Option<u64> {
        let buildings = self.buildings.version().filter(|version| version.detail >= is_imprinted)?;
        Some(self.land.version()?.revision + buildings.revision)
    }

    /// Returns whether the land's part was stale, and whether the buildings' was.
    fn update(&mut self, shown: &Numbered, (node, is_imprinted): WantedNode) -> [bool; 2] {
        let ((land, buildings), frame) = (versions(shown, is_imprinted), &shown.frame);
        [
            self.land.update(land, |earlier| earlier.renewed(frame, node).into()),
            self.buildings.update(buildings, |earlier| earlier.renewed(frame, node, is_imprinted).into()),
        ]
    }

    /// Hands over the layers that an update has changed, and returns how many tiles it measured.
    fn upload(&self, [is_land_new, are_buildings_new]: [bool; 2], mut upload: impl FnMut(u32, &[[u8; 4]])) -> usize {
        let (land, buildings) = (self.land.value(), self.buildings.value());
        let has_new_town = is_land_new && land.town.iter().any(|end| end.has_changed);
        if has_new_town || are_buildings_new && buildings.stir.iter().any(|end| end.has_changed) {
            let [town, stir] =
                [&land.town, &buildings.stir].map(|[start, end]| start.texels().iter().zip(end.texels()));
            let texels: Vec<_> = town.zip(stir).map(|(town, stir)| [*town.0, *town.1, *stir.0, *stir.1]).collect();
            upload(LIFE_LAYER, &texels);
        }
        if is_land_new && land.country.has_changed {
            let texel = |([used, ridge], moisture): (&[u8; 2], &u8)| [*used, *ridge, 0, *moisture];
            upload(COUNTRY_LAYER, &land.country.texels().iter().zip(&self.moisture).map(texel).collect::<Vec<_>>());
        }
        for (parity, imprint) in (0..).zip(&buildings.imprints) {
            if are_buildings_new && imprint.has_changed {
                upload(imprint_layer(parity), imprint.texels());
            }
        }
        usize::from(is_land_new) * land.tiles_measured + usize::from(are_buildings_new) * buildings.tiles_measured
    }
}

pub(in crate::prepare) struct Pages {
    largest_side: u32,
    layout: AtlasLayout,
    pages: FxHashMap<QuadNode, AtlasPage>,
    nearby_reliefs: FxHashMap<QuadNode, PrepareJob<PageRelief>>,
    updates: u64,
    wanted: Vec<WantedNode>,
    pub patches: Vec<Patch>,
    /// Whether some of those lag behind the last frame, and whether any has changed since the last look ahead.
    is_lagging: bool,
    has_changed: bool,
}

impl Pages {
    pub fn new(texture_side: u32) -> Self {
        Self {
            largest_side: SIDES[1].min(texture_side),
            layout: AtlasLayout::EMPTY,
            pages: FxHashMap::default(),
            nearby_reliefs: FxHashMap::default(),
            updates: 0,
            wanted: Vec::new(),
            patches: Vec::new(),
            is_lagging: false,
            has_changed: false,
        }
    }

    pub fn most(&self) -> usize {
        capacity(self.largest_side)
    }

    pub fn forget(&mut self) {
        self.pages.clear();
        self.nearby_reliefs.clear();
        self.wanted.clear();
    }

    /// Keeps only the relief.
    pub fn forget_history(&mut self) {
        for page in self.pages.values_mut() {
            (page.land, page.buildings) = Default::default();
        }
    }

    /// Covers what the views touch. If `in_a_hurry`, the stalest pages are renewed and the rest wait for later frames.
    /// Returns whether all are up to date.
    pub fn update(
        &mut self,
        shown: &Numbered,
        (lens, views): (&Lens, &[Frustum]),
        reach: Reach,
        in_a_hurry: bool,
        upload: &mut dyn FnMut(PageUpload),
    ) -> bool {
        let (frame, city) = (&shown.frame, shown.frame.city());
        let cover = cover(&city.plan, lens, views, self.most());
        let wanted: Vec<WantedNode> =
            cover.iter().map(|(node, bounds)| (*node, lens.distance_across(bounds) > reach.imprint_from())).collect();
        self.make_room(frame, wanted.len(), upload);
        self.add_missing(frame, &wanted, upload);
        self.is_lagging = !self.renew(shown, &wanted, in_a_hurry, upload);

        let patch = |((node, bounds), (_, is_imprinted)): ((QuadNode, Aabb), &WantedNode)| {
            let page = &self.pages[&node];
            let (land, buildings) = (page.land.value(), page.buildings.value());
            Patch {
                lots: node.lots(city.plan.grid),
                level: node.level,
                bounds,
                first_texel: self.layout.corner(page.slot).map(|texel| texel + 1),
                is_level: page.is_level,
                has_shore: page.has_shore,
                is_settled: land.town.iter().chain(&buildings.stir).any(|end| end.has_cells())
                    || *is_imprinted && buildings.imprints[(city.generation() % 2) as usize].has_cells(),
                is_urban: land.is_urban,
                is_imprinted: *is_imprinted,
            }
        };
        self.patches = cover.into_iter().zip(&wanted).map(patch).collect();
        self.has_changed |= wanted != self.wanted;
        self.wanted = wanted;
        !self.is_lagging
    }

    fn make_room(&mut self, frame: &Frame, count: usize, upload: &mut dyn FnMut(PageUpload)) {
        let has_heights = !frame.city().plan.land.is_flat();
        let has_relief =
            has_heights || frame.look.ground == Ground::Fields || frame.look.has_sea_bed(&frame.city().plan);
        let kept = AtlasLayout { has_relief, has_heights, ..self.layout };
        if kept != self.layout || capacity(kept.side) < count {
            let side = SIDES.into_iter().find(|side| capacity(*side) >= count).unwrap_or(SIDES[1]);
            self.layout = AtlasLayout { side, ..kept };
            self.forget();
            upload(PageUpload::Reset(self.layout));
        }
    }

    /// Returns whether every wanted page was renewed.
    fn renew(
        &mut self,
        shown: &Numbered,
        wanted: &[WantedNode],
        in_a_hurry: bool,
        upload: &mut dyn FnMut(PageUpload),
    ) -> bool {
        let layout = self.layout;
        let mut commit = |page: &AtlasPage, renewed| {
            let corner = layout.corner(page.slot);
            page.upload(renewed, |layer, texels| upload(PageUpload::Layer { corner, layer, texels }))
        };
        let mut unready = Vec::new();
        for &(node, is_imprinted) in wanted {
            let page = self.pages.get_mut(&node).expect("it has been added");
            if page.is_current(shown, is_imprinted) {
                continue;
            }
            self.has_changed = true;
            if page.is_ready(shown, is_imprinted) {
                let renewed = page.update(shown, (node, is_imprinted));
                commit(page, renewed);
            } else {
                unready.push((page.freshness(is_imprinted), (node, is_imprinted)));
            }
        }
        unready.sort_by_key(|(freshness, (node, _))| (*freshness, node.level));
        let mut tiles_measured = 0;
        for batch in unready.chunks(MADE_AT_ONCE) {
            if in_a_hurry && tiles_measured > HURRIED_TILES && batch[0].0.is_some() {
                return false;
            }
            let take = |(_, wanted): &(_, WantedNode)| Some((*wanted, self.pages.remove(&wanted.0)?));
            let batch: Vec<_> = batch.iter().filter_map(take).collect();
            let renew = |(wanted, mut page): (WantedNode, AtlasPage)| (wanted.0, page.update(shown, wanted), page);
            for (node, renewed, page) in batch.into_par_iter().map(renew).collect::<Vec<_>>() {
                tiles_measured += commit(&page, renewed);
                self.pages.insert(node, page);
            }
        }
        true
    }

    pub fn look_ahead(
        &mut self,
        upcoming: &Arc<Numbered>,
        is_new: bool,
        views: (&Lens, &[Frustum]),
        jobs: &mut PrepareQueue,
    ) {
        // Pages that lag still need the jobs that they have.
        if self.is_lagging || !(std::mem::take(&mut self.has_changed) || is_new) {
            return;
        }
        for &(node, is_imprinted) in &self.wanted {
            let page = self.pages.get_mut(&node).expect("it has been added");
            let ((land, buildings), [first, second]) =
                (versions(upcoming, is_imprinted), [upcoming; 2].map(Arc::clone));
            page.land.prepare(land, jobs, move |earlier| earlier.renewed(&first.frame, node).into());
            page.buildings
                .prepare(buildings, jobs, move |earlier| earlier.renewed(&second.frame, node, is_imprinted).into());
        }
        if self.layout.has_relief {
            self.start_nearby_reliefs(&upcoming.frame, views, jobs);
        }
    }

    fn start_nearby_reliefs(&mut self, frame: &Frame, (lens, views): (&Lens, &[Frustum]), jobs: &mut PrepareQueue) {
        let plan = &frame.city().plan;
        let views: Vec<_> = views.iter().map(|view| view.widened(NEARBY_WIDENING)).collect();
        let mut earlier = std::mem::take(&mut self.nearby_reliefs);
        for (node, _) in
            cover(plan, lens, &views, self.most()).into_iter().filter(|(node, _)| !self.pages.contains_key(node))
        {
            let (plan, look) = (Arc::clone(plan), frame.look.clone());
            let job = earlier.remove(&node).unwrap_or_else(|| jobs.add(move || PageRelief::new(&plan, &look, node)));
            self.nearby_reliefs.insert(node, job);
        }
    }

    #[cfg(test)]
    pub fn is_ready(&self, upcoming: &Numbered) -> bool {
        self.is_lagging
            || self.wanted.iter().all(|(node, is_imprinted)| self.pages[node].is_ready(upcoming, *is_imprinted))
    }

    fn add_missing(&mut self, frame: &Frame, wanted: &[WantedNode], upload: &mut dyn FnMut(PageUpload)) {
        self.updates += 1;
        let is_missing = |node: &QuadNode| self.pages.get_mut(node).map(|page| page.last_used = self.updates).is_none();
        let missing: Vec<QuadNode> = wanted.iter().map(|(node, _)| *node).filter(is_missing).collect();
        let mut slots = self.free_slots(missing.len()).into_iter();
        for batch in missing.chunks(MADE_AT_ONCE) {
            let made_ahead = |node| self.nearby_reliefs.get(node).map(|job| Cow::Borrowed(job.finish()));
            let make = |node: &QuadNode| Cow::Owned(PageRelief::new(&frame.city().plan, &frame.look, *node));
            let relief = |node| self.layout.has_relief.then(|| made_ahead(node).unwrap_or_else(|| make(node)));
            let reliefs: Vec<_> = batch.par_iter().map(relief).collect();
            for ((node, relief), slot) in batch.iter().zip(reliefs).zip(&mut slots) {
                if let Some(relief) = &relief {
                    let corner = self.layout.corner(slot);
                    upload(PageUpload::Layer { corner, layer: RELIEF_LAYER, texels: &relief.texels });
                    if let Some(texels) = &relief.shore {
                        upload(PageUpload::Layer { corner, layer: COUNTRY_LAYER, texels });
                    }
                    if self.layout.has_heights {
                        upload(PageUpload::Heights { corner, heights: &relief.heights });
                    }
                }
                let (moisture, is_level, has_shore) = relief.map_or((Vec::new(), true, false), |relief| {
                    (relief.moisture.clone(), relief.is_level, relief.has_shore)
                });
                let (land, buildings) = Default::default();
                self.pages.insert(
                    *node,
                    AtlasPage { slot, moisture, is_level, has_shore, land, buildings, last_used: self.updates },
                );
            }
        }
    }

    /// Finds `count` slots. Once the atlas is full, it evicts the least recently used pages.
    fn free_slots(&mut self, count: usize) -> Vec<u32> {
        let mut slots: Vec<_> = (self.pages.len() as u32..capacity(self.layout.side) as u32).take(count).collect();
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
