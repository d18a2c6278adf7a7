//! The hills of a style that has them: how many terraces high each lot may be, and how high each building stands.
//!
//! A hill never moves, so a house needs to know nothing of the land to stand on it.

use glam::Vec2;

use super::{
    MATURE_AGE, TileNeighbourhood,
    banks::Banks,
    dice::Purpose,
    mask::{Mask, Place},
};
use crate::city::noise;

/// The height of a terrace, which is that of a storey.
pub(super) const TERRACE: f32 = 0.4;

/// A building is lifted to each further terrace at one of these ages.
const AGES: [u64; 7] = [MATURE_AGE, 32, 56, 88, 128, 184, 256];

/// Contours are known this many lots past the tile.
const REACH: i32 = 16;

/// For each terrace from the lowest, some lots that have it.
#[derive(Default, PartialEq)]
pub(super) struct Contours(pub Vec<Mask>);

impl Contours {
    /// Each district of a bank is a hill. All other land but the huts' has one terrace.
    pub fn new(neighbourhood: &TileNeighbourhood, banks: &Banks) -> Self {
        /// Cells move a canal about this far from the edge of its district.
        const FOOT: f32 = 1.5;
        let mut inland = vec![banks.bank & !banks.canals(&Mask::EMPTY)];
        while let Some(lots) = inland.last().filter(|lots| inland.len() < 12 && !lots.is_empty()) {
            inland.push(if inland.len() % 2 == 0 { lots.shrunk(1) } else { !(!*lots).widened() });
        }
        let mut terraces = vec![!banks.deep];
        for place in inland[0].places(REACH) {
            let [spur, steepness] = [6, 41].map(|wavelength| unevenness(neighbourhood, place, wavelength));
            let depth = inland.iter().take_while(|lots| lots.has(place)).count() as f32;
            let count = (1 + ((depth - FOOT + 3.0 * spur) * (0.72 + 0.4 * steepness)) as usize).min(AGES.len());
            terraces.resize(terraces.len().max(count), Mask::EMPTY);
            terraces[..count].iter_mut().for_each(|lots| lots.set(place));
        }
        Self(terraces)
    }

    /// The lots whose buildings stand on each terrace. What blinks stands as high as the lasting cells that it touches.
    pub fn occupied(&self, neighbourhood: &TileNeighbourhood) -> Self {
        let blinking = neighbourhood.mask(|record, clock| record.blinking(clock));
        let occupied = self.0.iter().zip(AGES).map(|(terrace, age)| {
            let lasting = neighbourhood.aged(age) & *terrace;
            lasting | lasting.grown(1) & blinking
        });
        Self(occupied.collect())
    }

    pub fn height(&self, place: Place) -> f32 {
        TERRACE * self.0.iter().take_while(|lots| lots.has(place)).count() as f32
    }

    /// Both contours must be of the same tile.
    pub fn differences(&self, other: &Self) -> Mask {
        let mut lots = Mask::EMPTY;
        self.0.iter().zip(&other.0).for_each(|(own, others)| lots.add_differences(own, others));
        lots
    }
}

/// Noise, from about -0.7 to 0.7.
fn unevenness(neighbourhood: &TileNeighbourhood, place: Place, wavelength: i64) -> f32 {
    let (x, y) = neighbourhood.coordinates(place);
    noise::field(noise::derive(neighbourhood.plan.seed, Purpose::Hill as u64), x, y, wavelength) as f32
        / noise::ONE as f32
}

/// Where terraces are twice as broad, so that they do not all run parallel to the shore.
pub(super) fn hollows(neighbourhood: &TileNeighbourhood) -> Mask {
    let mut lots = Mask::EMPTY;
    (!Mask::EMPTY)
        .places(REACH)
        .filter(|place| unevenness(neighbourhood, *place, 4) > 0.08)
        .for_each(|place| lots.set(place));
    lots
}

/// The hill round a house that spreads over it.
#[derive(Clone, Copy)]
pub(super) struct Hillside<'a> {
    pub contours: &'a Contours,
    pub place: Place,
    pub age: u64,
}

impl Hillside<'_> {
    /// The most that the land can have under the house, at a point that counts from the middle of its lot.
    pub fn height(&self, point: Vec2) -> f32 {
        let lots = point.round().as_ivec2();
        let reached = AGES.iter().take_while(|age| self.age >= **age).count();
        self.contours.height((self.place.0 + lots.x, self.place.1 + lots.y)).min(TERRACE * reached as f32)
    }
}
