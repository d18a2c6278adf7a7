//! What never changes of a tile's lots. It is slow to find, so each layout passes it on to the next.

use std::sync::OnceLock;

use super::{
    Settlement, TileNeighbourhood,
    banks::Banks,
    contours::{self, Contours},
    mask::Mask,
    town_plan::OpenSpaces,
};

pub(super) struct FixedLots {
    pub settlement: Settlement,
    pub waterways: Mask,
    pub banks: Banks,
    pub open: OpenSpaces,
    contours: OnceLock<Contours>,
    hollows: OnceLock<Mask>,
}

impl FixedLots {
    /// Waterways and open spaces are known only within `reach` of the tile.
    pub fn new(neighbourhood: &TileNeighbourhood, settlement: Settlement, reach: i32) -> Self {
        Self {
            settlement,
            waterways: neighbourhood.waterways(reach),
            banks: Banks::new(neighbourhood, settlement),
            open: OpenSpaces::new(neighbourhood, settlement, reach),
            contours: OnceLock::new(),
            hollows: OnceLock::new(),
        }
    }

    pub fn contours(&self, neighbourhood: &TileNeighbourhood) -> &Contours {
        self.contours.get_or_init(|| Contours::new(neighbourhood, &self.banks))
    }

    pub fn hollows(&self, neighbourhood: &TileNeighbourhood) -> &Mask {
        self.hollows.get_or_init(|| contours::hollows(neighbourhood))
    }
}
