//! The layers of a page that come from the cells.

use std::sync::Arc;

use super::{
    atlas::{COUNTRY_LAYER, LIFE_LAYER, Layer, imprint_layer},
    channel::{Channel, Surveyor},
    sheet::{self, Measure},
};
use crate::{
    city::Passage,
    render::{Frame, revisions::Revisions},
    scenery::Ground,
};

/// From this level on, texels are too small on screen for their changes to need easing.
const FIRST_UNEASED_LEVEL: u32 = 3;

/// From here on `shaders/streets.wgsl` lets no countryside through.
const WHOLLY_URBAN: u8 = 204;

type Kept<Texel> = Option<Arc<Channel<Texel>>>;

#[derive(Default)]
pub(super) struct History {
    /// What it shows, and whether that is with the imprint.
    pub shown: Option<(Revisions, bool)>,
    /// At the start and at the end of their passages.
    town: [Kept<u8>; 2],
    stir: [Kept<u8>; 2],
    country: Kept<[u8; 2]>,
    /// By the generation's parity.
    imprints: [Kept<[u8; 4]>; 2],
    /// Whether any cell has been near, and whether town covers it all.
    pub is_settled: bool,
    pub is_urban: bool,
}

/// Returns whether that is a change.
fn keep<Texel: PartialEq>(kept: &mut Kept<Texel>, channel: Arc<Channel<Texel>>) -> bool {
    let is_same = kept.as_ref().is_some_and(|kept| Arc::ptr_eq(kept, &channel) || kept.texels == channel.texels);
    *kept = Some(channel);
    !is_same
}

fn keep_ends(kept: &mut [Kept<u8>; 2], surveyor: &mut Surveyor, passage: &Passage, measure: Measure<u8>) -> bool {
    let end = surveyor.channel(&passage.to, measure, &[&kept[1]]);
    let start = match passage.from.as_ref().filter(|_| surveyor.node.level < FIRST_UNEASED_LEVEL) {
        Some((from, _)) => surveyor.channel(from, measure, &[&Some(Arc::clone(&end)), &kept[1]]),
        None => Arc::clone(&end),
    };
    keep(&mut kept[0], start) | keep(&mut kept[1], end)
}

fn texels<Texel>(kept: &Kept<Texel>) -> &[Texel] {
    kept.as_ref().map_or(&[], |channel| &channel.texels)
}

impl History {
    pub fn is_current(&self, revisions: Revisions, is_imprinted: bool) -> bool {
        self.shown.is_some_and(|(shown, has_imprint)| shown == revisions && (has_imprint || !is_imprinted))
    }

    /// Returns the layers that have changed.
    pub fn renew(
        &mut self,
        surveyor: &mut Surveyor,
        frame: &Frame,
        (revisions, is_imprinted): (Revisions, bool),
        moisture: &[u8],
    ) -> Vec<(u32, Layer)> {
        let shown = self.shown.replace((revisions, is_imprinted));
        let is_land_new = shown.is_none_or(|(shown, _)| shown.land != revisions.land);
        let are_buildings_new = shown.is_none_or(|(shown, _)| shown.buildings != revisions.buildings);
        let mut layers = Vec::new();

        if frame.look.ground != Ground::Plain {
            let has_new_town = is_land_new && keep_ends(&mut self.town, surveyor, &frame.land, sheet::TOWN);
            let has_new_stir = are_buildings_new && keep_ends(&mut self.stir, surveyor, &frame.buildings, sheet::STIR);
            let [town, stir] = [&self.town, &self.stir].map(|ends| texels(&ends[0]).iter().zip(texels(&ends[1])));
            if has_new_town {
                self.is_urban = town.clone().all(|(start, end)| *start.min(end) >= WHOLLY_URBAN);
            }
            if has_new_town || has_new_stir {
                layers.push((
                    LIFE_LAYER,
                    town.zip(stir).map(|(town, stir)| [*town.0, *town.1, *stir.0, *stir.1]).collect(),
                ));
            }
        }
        if frame.look.ground == Ground::Fields && is_land_new {
            let country = surveyor.channel(&frame.land.to, sheet::COUNTRY, &[&self.country]);
            if keep(&mut self.country, country) {
                let texel = |([used, ridge], moisture): (&[u8; 2], &u8)| [*used, *ridge, 0, *moisture];
                layers.push((COUNTRY_LAYER, texels(&self.country).iter().zip(moisture).map(texel).collect()));
            }
        }
        let kept = &mut self.imprints[(frame.city().generation() % 2) as usize];
        if is_imprinted && (are_buildings_new || shown.is_none_or(|(_, had_imprint)| !had_imprint)) {
            let imprint = surveyor.channel(frame.city(), sheet::imprint(&frame.look), &[kept]);
            if keep(kept, imprint) {
                layers.push((imprint_layer(frame.city().generation()), texels(kept).to_vec()));
            }
        }
        self.is_settled = self.town.iter().chain(&self.stir).flatten().any(|channel| channel.has_cells())
            || is_imprinted && kept.as_ref().is_some_and(|imprint| imprint.has_cells());
        layers
    }
}
