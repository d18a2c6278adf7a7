//! The land of a style with hills, as terraces that step up from the shore and give way to whatever stands lower.

use super::{
    Material, Solid,
    colour::PAVING,
    contours::{Contours, TERRACE},
    dice::Purpose,
    land_masks::LandMasks,
    mask::Mask,
    outline::Outline,
    solid::Builder,
    styles::style::{HillStyle, Slope},
};

/// How far paving lies above the ground.
const PAVED: f32 = 0.012;

pub(super) struct Terraces {
    hills: &'static HillStyle,
    contours: Contours,
    /// The built-up land, which is paved.
    villages: Mask,
}

impl Terraces {
    pub fn new(chart: &LandMasks, hills: &'static HillStyle, built_up: &Mask) -> Self {
        let LandMasks { neighbourhood, fixed, .. } = chart;
        let (mut below, occupied) = (chart.land, fixed.contours(neighbourhood).occupied(neighbourhood));
        let hollows = *fixed.hollows(neighbourhood) & !(chart.mature.grown(1) | *built_up);
        let terraces = fixed.contours(neighbourhood).0.iter().zip(occupied.0).map(|(hill, occupied)| {
            let slopes = (!(chart.calm | occupied) | !below).grown(1);
            below = (*hill & !(slopes | slopes.widened() & hollows)).without_slivers();
            below
        });
        Self {
            hills,
            contours: Contours(terraces.collect()),
            villages: *built_up | chart.mature.widened() & chart.fixed.banks.bank,
        }
    }

    pub fn differences(&self, other: &Self) -> Mask {
        self.contours.differences(&other.contours) | self.villages ^ other.villages
    }

    /// The ground of the patches at the shore's level, and of every terrace.
    pub fn build(&self, chart: &LandMasks, patches: &Mask, solids: &mut Vec<Solid>) {
        let levels = || [&chart.land].into_iter().chain(&self.contours.0);
        for (number, (lots, above)) in (0u8..).zip(levels().zip(levels().skip(1).chain([&Mask::EMPTY]))) {
            let covered = *above & above.beside((1, 0));
            let (bare, level) = (*patches & !(covered & covered.beside((0, 1))), TERRACE * f32::from(number));
            Outline::new(lots, 0.5, &bare).fill(Material::Scrub, self.hills.ground, level, solids);
            Outline::new(&(*lots & self.villages), 0.5, &bare).fill(Material::Paving, PAVING, level + PAVED, solids);
            let wild = *lots & !self.villages;
            let wild = wild | wild.beside((1, 0));
            let wild = wild | wild.beside((0, 1));
            for (is_in_village, patches) in [(true, !wild), (false, wild)].into_iter().filter(|_| number > 0) {
                for edge in Outline::new(lots, 0.5, &(bare & patches)).straights() {
                    let mut build = Builder { floor: level - TERRACE, ..Builder::new(solids, edge.place) };
                    let slope = Slope { edge, is_lowest: number == 1, is_in_village };
                    (self.hills.slope)(&mut build, &slope, &mut chart.neighbourhood.dice(Purpose::Hill, edge.place));
                }
            }
        }
    }

    /// Stands each solid on the terrace of its lot.
    pub fn lift(&self, solids: &mut [Solid]) {
        for Solid { lot, pose, .. } in solids {
            let height = self.contours.height((lot[0].into(), lot[1].into()));
            (pose.bottom, pose.top) = (pose.bottom + height, pose.top + height);
        }
    }
}
