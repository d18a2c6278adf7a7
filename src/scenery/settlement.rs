//! How a city's cells are made into a place.

use super::{Ground, MATURE_AGE};
use crate::city::{Building, Growth, Plan, SKYLINE_TOP};

/// No part of a skyline's building lies more lots than this from the cell that it belongs to, or stands higher.
pub(crate) const OVERHANG: i64 = 9;
pub(crate) const TALLEST: f64 = 1.25 * SKYLINE_TOP;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Settlement {
    /// Each building keeps to its lot.
    Lots,
    /// Houses spread on the banks, islands stand beside those, and further out there are only huts.
    Banks,
    /// A crowded town, whose cells share the roofs of their blocks.
    Blocks,
}

impl Settlement {
    pub fn of(plan: &Plan, ground: Ground, has_geography: bool) -> Self {
        let may_spread =
            has_geography && plan.geography.is_soup && plan.growth == Growth::Skyline && !plan.skyline.is_frozen;
        match ground {
            Ground::Lagoon | Ground::Fields if may_spread && plan.skyline.is_crowded => Self::Blocks,
            Ground::Lagoon if has_geography && plan.has_banks() => Self::Banks,
            _ => Self::Lots,
        }
    }
}

/// About the height and the width of the most that is drawn for a cell, however the city is shown.
pub(crate) fn envelope(plan: &Plan, building: &Building) -> (f64, f64) {
    let Building { x, y, height, width, .. } = *building;
    match Settlement::of(plan, Ground::Lagoon, true) {
        Settlement::Banks if building.age >= MATURE_AGE => ((1.6 * height).clamp(6.0, TALLEST), 10.0),
        Settlement::Blocks => ((8.0 + 40.0 * f64::from(plan.district(x, y).1)).clamp(height, TALLEST), 3.0),
        _ => (height, width),
    }
}
