//! One measure over a whole page. Only the texels over tiles that have changed are measured again.

use std::sync::Arc;

use super::{
    layout::{PAGE_SIDE, PAGE_TEXELS},
    quadtree::QuadNode,
    sheet::{Measure, Sheet},
};
use crate::{
    city::Snapshot,
    life::{Rect, Sighting, TileKey},
    prepare::frame::Look,
};

pub(super) struct Channel<Texel> {
    /// The state of every tile that affects the page, in order.
    sightings: Vec<Sighting>,
    pub texels: Vec<Texel>,
}

/// Brings the channels of one page up to date, and counts the work.
pub(super) struct Measurer<'a> {
    pub look: &'a Look,
    pub node: QuadNode,
    pub tiles_measured: usize,
}

impl<Texel> Channel<Texel> {
    pub fn has_cells(&self) -> bool {
        !self.sightings.is_empty()
    }
}

/// The tiles whose sightings differ between the two lists.
fn changed_tiles<'a>(mut old: &'a [Sighting], mut new: &'a [Sighting]) -> Vec<TileKey> {
    let mut keys = Vec::new();
    loop {
        let alike = old.iter().zip(new).take_while(|(was, is)| was == is).count();
        (old, new) = (&old[alike..], &new[alike..]);
        let Some(key) = old.first().into_iter().chain(new.first()).map(|sighting| sighting.key).min() else {
            return keys;
        };
        for rest in [&mut old, &mut new] {
            *rest = &rest[usize::from(rest.first().is_some_and(|sighting| sighting.key == key))..];
        }
        keys.push(key);
    }
}

impl Measurer<'_> {
    /// One of the `known` channels if it is still right. Otherwise a new one, mended from the first of them.
    pub fn channel<Texel: Copy + Default>(
        &mut self,
        city: &Snapshot,
        measure: Measure<Texel>,
        known: &[&Option<Arc<Channel<Texel>>>],
    ) -> Arc<Channel<Texel>> {
        let (grid, level) = (city.cells.grid, self.node.level);
        let (page, margin) = (self.node.lots(grid).grown(1 << level), measure.reach >> level << level);
        let mut known = known.iter().copied().flatten();
        let mut sightings = Vec::with_capacity(known.clone().next().map_or(0, |known| known.sightings.len()));
        // Unlike `collect`, this runs through each strip of tiles in a tight loop.
        city.cells.sightings_in(page.grown(margin), measure.settles_in).for_each(|(seen, _)| sightings.push(seen));
        if let Some(same) = known.clone().find(|known| known.sightings == sightings) {
            return Arc::clone(same);
        }
        let earlier = known.next();
        let changed = changed_tiles(earlier.map_or(&[], |earlier| &earlier.sightings), &sightings);
        self.tiles_measured += changed.len();

        // In texels of the page.
        let window = |key: &TileKey| {
            let lots = grid.tile_square(*key).grown(margin).intersection(&page).expect("it was sighted from here");
            let lots = lots.moved(-page.x, -page.y);
            let (left, top) = (lots.x >> level, lots.y >> level);
            Rect::new(left, top, ((lots.right() - 1) >> level) + 1 - left, ((lots.bottom() - 1) >> level) + 1 - top)
        };
        let mut windows: Vec<_> = changed.iter().map(window).collect();
        windows.dedup();
        // A window also costs about this many texels to set up.
        let cost =
            |window: &Rect| (window.width + 2 * (margin >> level)) * (window.height + 2 * (margin >> level)) + 40;
        let around_all = windows.iter().copied().reduce(|all, window| all.union(&window));
        if let Some(all) = around_all.filter(|all| cost(all) <= windows.iter().map(cost).sum()) {
            windows = vec![all];
        }

        let mut texels = earlier.map_or_else(|| vec![Texel::default(); PAGE_TEXELS], |earlier| earlier.texels.clone());
        for Rect { x, y, width, height } in windows {
            let lots = Rect::new(page.x + (x << level), page.y + (y << level), width << level, height << level);
            let measured = (measure.take)(&Sheet::new(city, self.look, &measure, lots, level));
            for (row, measured) in texels.chunks_mut(PAGE_SIDE).skip(y as usize).zip(measured.chunks(width as usize)) {
                row[x as usize..][..measured.len()].copy_from_slice(measured);
            }
        }
        Arc::new(Channel { sightings, texels })
    }
}
