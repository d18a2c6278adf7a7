//! The styles of lasting buildings. A new one is a function here, and its name in a list.

mod commercial;
mod fronts;
mod industrial;
mod residential;
pub(super) mod spread;
pub(super) mod town;

use super::{dice::Dice, site::Site};
use crate::city::Zone;

pub(super) type Style = fn(&mut Site);

/// One zone's styles. A style that is listed twice is twice as common.
pub(super) struct Catalogue {
    pub low: &'static [Style],
    pub tall: &'static [Style],
    /// For a cell with no lasting neighbour, such as the middle of a blinker.
    pub alone: &'static [Style],
}

/// A building that will grow past this is a tower from the start, so that it never changes style.
pub(crate) const TOWER_HEIGHT: f32 = 3.9;

pub(super) fn catalogue(zone: Zone) -> Catalogue {
    match zone {
        Zone::Residential => residential::STYLES,
        Zone::Commercial => commercial::STYLES,
        Zone::Industrial => industrial::STYLES,
    }
}

/// `stature` is the height that it will have when full grown.
pub(super) fn choose(zone: Zone, stature: f32, is_alone: bool, quarter: &mut Dice) -> Style {
    let Catalogue { low, tall, alone } = catalogue(zone);
    quarter.pick(match () {
        () if stature > TOWER_HEIGHT && (zone == Zone::Commercial || !is_alone) => tall,
        () if is_alone => alone,
        () => low,
    })
}
