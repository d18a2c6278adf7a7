//! The land of a style with hills, as terraces that step up from the shore and give way to whatever stands lower.

use super::{
    Colour, Material, Solid,
    contours::{Contours, TERRACE},
    dice::{Dice, Purpose},
    islands::Chart,
    mask::Mask,
    outline::{Edge, Outline},
    solid::Builder,
};

/// What a style's hills are made of.
pub(super) struct Hills {
    pub ground: Colour,
    /// It builds from the terrace below, and within a lot of the edge.
    pub slope: fn(&mut Builder, &Slope, &mut Dice),
}

/// One straight stretch of a terrace's edge.
pub(super) struct Slope {
    pub edge: Edge,
    pub is_lowest: bool,
    pub is_near_houses: bool,
}

pub(super) struct Terraces {
    hills: &'static Hills,
    contours: Contours,
    near_houses: Mask,
}

impl Terraces {
    pub fn new(chart: &Chart, hills: &'static Hills) -> Self {
        let Chart { neighbourhood, fixed, .. } = chart;
        let (mut below, occupied) = (chart.land, Contours::occupied(neighbourhood, fixed));
        let hollows = *fixed.hollows(neighbourhood) & !chart.mature.grown(1);
        let terraces = fixed.contours(neighbourhood).0.iter().zip(occupied.0).map(|(hill, occupied)| {
            let slopes = (!(chart.calm | occupied) | !below).grown(1);
            below = (*hill & !(slopes | slopes.widened() & hollows)).without_slivers();
            below
        });
        Self { hills, contours: Contours(terraces.collect()), near_houses: chart.mature.grown(4) }
    }

    pub fn differences(&self, other: &Self) -> Mask {
        self.contours.differences(&other.contours) | self.near_houses ^ other.near_houses
    }

    /// The ground of the patches at the shore's level, and of every terrace.
    pub fn build(&self, chart: &Chart, patches: &Mask, solids: &mut Vec<Solid>) {
        let levels = || [&chart.land].into_iter().chain(&self.contours.0);
        for (number, (lots, above)) in (0u8..).zip(levels().zip(levels().skip(1).chain([&Mask::EMPTY]))) {
            let covered = *above & above.beside((1, 0));
            let outline = Outline::new(lots, 0.5, &(*patches & !(covered & covered.beside((0, 1)))));
            outline.fill(Material::Scrub, self.hills.ground, TERRACE * f32::from(number), solids);
            for edge in outline.straights().into_iter().filter(|_| number > 0) {
                let mut build = Builder { floor: TERRACE * f32::from(number - 1), ..Builder::new(solids, edge.place) };
                let slope = Slope { edge, is_lowest: number == 1, is_near_houses: self.near_houses.has(edge.place) };
                (self.hills.slope)(&mut build, &slope, &mut chart.neighbourhood.dice(Purpose::Hill, edge.place));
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
