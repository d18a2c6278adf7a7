//! What a page shows of the cells: one part follows the land's transition, and one the buildings'.

use std::sync::Arc;

use super::{
    channel::{Channel, Measurer},
    quadtree::QuadNode,
    sheet::{self, Measure},
};
use crate::{city::Transition, prepare::frame::Frame, scenery::Ground};

/// From this level on, texels are too small on screen for their changes to need easing.
const FIRST_UNEASED_LEVEL: u32 = 3;

/// From this value of town up, `shaders/streets.wgsl` shows no countryside.
const WHOLLY_URBAN: u8 = 204;

/// A channel, and whether its texels differ from those of the one that it was renewed from.
#[derive(Clone, Default)]
pub(super) struct Tracked<Texel> {
    channel: Option<Arc<Channel<Texel>>>,
    pub has_changed: bool,
}

impl<Texel: PartialEq> Tracked<Texel> {
    fn replaced_by(&self, channel: Arc<Channel<Texel>>) -> Self {
        let is_same = |kept: &Arc<Channel<Texel>>| Arc::ptr_eq(kept, &channel) || kept.texels == channel.texels;
        Self { has_changed: !self.channel.as_ref().is_some_and(is_same), channel: Some(channel) }
    }

    fn unchanged(&self) -> Self {
        Self { channel: self.channel.clone(), has_changed: false }
    }

    pub fn texels(&self) -> &[Texel] {
        self.channel.as_ref().map_or(&[], |channel| &channel.texels)
    }

    pub fn has_cells(&self) -> bool {
        self.channel.as_ref().is_some_and(|channel| channel.has_cells())
    }
}

/// A channel at the start and at the end of a transition.
type Ends = [Tracked<u8>; 2];

fn renewed_ends(kept: &Ends, measurer: &mut Measurer, transition: &Transition, measure: Measure<u8>) -> Ends {
    if measurer.look.ground == Ground::Plain {
        return Ends::default();
    }
    let end = measurer.channel(&transition.to, measure, &[&kept[1].channel]);
    let start = match transition.from.as_ref().filter(|_| measurer.node.level < FIRST_UNEASED_LEVEL) {
        Some((from, _)) => measurer.channel(from, measure, &[&Some(Arc::clone(&end)), &kept[1].channel]),
        None => Arc::clone(&end),
    };
    [kept[0].replaced_by(start), kept[1].replaced_by(end)]
}

#[derive(Default)]
pub(super) struct LandHistory {
    pub town: Ends,
    pub country: Tracked<[u8; 2]>,
    /// Whether town covers the whole page.
    pub is_urban: bool,
    /// The cost of the last renewal.
    pub tiles_measured: usize,
}

impl LandHistory {
    pub fn renewed(&self, frame: &Frame, node: QuadNode) -> Self {
        let mut measurer = Measurer { look: &frame.look, node, tiles_measured: 0 };
        let town = renewed_ends(&self.town, &mut measurer, &frame.land, sheet::town(frame));
        let country = (frame.look.ground == Ground::Fields).then(|| {
            self.country.replaced_by(measurer.channel(&frame.land.to, sheet::COUNTRY, &[&self.country.channel]))
        });
        let is_urban = town.iter().all(|end| end.texels().iter().all(|town| *town >= WHOLLY_URBAN));
        Self { town, country: country.unwrap_or_default(), is_urban, tiles_measured: measurer.tiles_measured }
    }
}

#[derive(Default)]
pub(super) struct BuildingHistory {
    pub stir: Ends,
    /// Indexed by the generation's parity.
    pub imprints: [Tracked<[u8; 4]>; 2],
    pub tiles_measured: usize,
}

impl BuildingHistory {
    pub fn renewed(&self, frame: &Frame, node: QuadNode, is_imprinted: bool) -> Self {
        let mut measurer = Measurer { look: &frame.look, node, tiles_measured: 0 };
        let stir = renewed_ends(&self.stir, &mut measurer, &frame.buildings, sheet::STIR);
        let mut imprints = self.imprints.each_ref().map(Tracked::unchanged);
        if is_imprinted {
            let kept = &mut imprints[(frame.city().generation() % 2) as usize];
            *kept = kept.replaced_by(measurer.channel(frame.city(), sheet::imprint(frame), &[&kept.channel]));
        }
        Self { stir, imprints, tiles_measured: measurer.tiles_measured }
    }
}
