//! The height of the ground under a tile's lots. Terrain is slow to sample, so each lot is sampled once.

use std::sync::OnceLock;

use super::{TileNeighbourhood, mask::Place};

#[derive(Default)]
pub(super) struct Floors(OnceLock<Vec<OnceLock<f32>>>);

impl Floors {
    pub fn at(&self, neighbourhood: &TileNeighbourhood, place: Place) -> f32 {
        let (land, (x, y)) = (&neighbourhood.plan.land, neighbourhood.coordinates(place));
        if land.is_flat() {
            return 0.0;
        }
        if !((0..64).contains(&place.0) && (0..64).contains(&place.1)) {
            return land.height(x, y) as f32;
        }
        let floors = self.0.get_or_init(|| vec![OnceLock::new(); 64 * 64]);
        *floors[(place.1 * 64 + place.0) as usize].get_or_init(|| land.height(x, y) as f32)
    }
}
