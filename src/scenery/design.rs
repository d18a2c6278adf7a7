//! All that decides how cells are built, apart from the cells.

use super::{Ground, MATURE_AGE, Paint, Settlement, Style, styles::style::HillStyle};
use crate::city::{Growth, Plan, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Architecture {
    /// A bare box for each cell.
    Plain,
    /// A box with windows, which is all that shows from afar.
    Simple,
    Full,
}

pub(crate) struct Design<'a> {
    pub style: &'static Style,
    pub ground: Ground,
    pub settlement: Settlement,
    pub architecture: Architecture,
    /// Shows both phases of a blinker half built, so that it does not flash, and keeps convoys in formation. That is no
    /// longer exact.
    pub steady_blinkers: bool,
    /// Whether objects are drawn as what they are.
    pub has_landmarks: bool,
    /// By zone and age. It blends evenly from each power of four to the next, and stays as it is from `final_paint`.
    pub paint: &'a (dyn Fn(Zone, u64) -> Paint + Sync),
    pub final_paint: u64,
}

impl Design<'_> {
    /// A bare box keeps to its lot.
    pub(super) fn settlement(&self) -> Settlement {
        if self.architecture == Architecture::Plain { Settlement::Lots } else { self.settlement }
    }

    /// Whether any object is drawn as one. None is in a crowded town, or among bare boxes.
    pub fn knows_objects(&self, plan: &Plan) -> bool {
        let has_styles = self.architecture != Architecture::Plain && plan.growth == Growth::Skyline;
        self.has_landmarks && has_styles && !plan.skyline.is_crowded
    }

    /// A crowded town has no room for any, and bare boxes stand level so that their heights can be compared.
    pub(super) fn hills(&self, plan: &Plan) -> Option<&'static HillStyle> {
        let is_styled = self.architecture != Architecture::Plain && plan.growth == Growth::Skyline;
        self.style.hills.as_ref().filter(|_| self.ground == Ground::Lagoon && is_styled && !plan.skyline.is_crowded)
    }

    /// For a mature age: the exponent of the last power of four it has passed, and the two ages whose paints it blends.
    pub(super) fn stage(&self, age: u64) -> (u8, [u64; 2]) {
        let stage = age.min(self.final_paint).max(MATURE_AGE).ilog2() / 2;
        (stage as u8, [stage, stage + 1].map(|stage| 4u64.saturating_pow(stage)))
    }
}
