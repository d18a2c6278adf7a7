//! Numbers the passages that frames show, so that what is kept from frame to frame can tell at a glance that it is current.

use super::Frame;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Revisions {
    pub buildings: u64,
    pub land: u64,
}

impl Revisions {
    pub fn note(&mut self, last: Option<&Frame>, frame: &Frame) {
        let has_same_buildings = |last: &Frame| {
            last.buildings.has_same_ends(&frame.buildings) && last.steady_blinkers == frame.steady_blinkers
        };
        self.buildings += u64::from(!last.is_some_and(has_same_buildings));
        self.land += u64::from(!last.is_some_and(|last| last.land.has_same_ends(&frame.land)));
    }
}
