//! Gives each live cell of a tile its building, and fuses those that touch.

use std::f32::consts::FRAC_PI_4;

use glam::Vec2;

use super::{
    Ground, MATURE_AGE, Material, Paint, Solid, WATER_LEVEL,
    colour::{self, IVORY, LAMPLIGHT, STONE},
    dice::{Dice, Purpose},
    mask::{Mask, Place, SIDES, step},
    site::Site,
    solid::{Builder, Plot},
    streets, styles,
    survey::Survey,
    young,
};
use crate::{
    city::{Building, Growth, Snapshot, quarter_of},
    life::{Lot, TileKey},
};

/// A cottage on a waterway reaches only this far from the middle of its lot, so that water shows around it.
const WATERSIDE_REACH: f32 = 0.15;

/// The share of quarters whose domes and spires have weathered.
const PATINA_ODDS: f32 = 0.35;

/// By then a building is as good as full grown.
const LIFETIME: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Architecture {
    /// A bare box for each cell.
    Plain,
    /// A box with windows, which is all that shows from afar.
    Simple,
    Full,
}

pub(crate) struct Design<'a> {
    pub ground: Ground,
    pub architecture: Architecture,
    /// Shows both phases of a blinker half built, so that it does not flash. That is no longer exact.
    pub steady_blinkers: bool,
    pub paint: &'a (dyn Fn(&Building) -> Paint + Sync),
}

struct Architect<'a> {
    survey: Survey<'a>,
    design: &'a Design<'a>,
    mature: Mask,
    blinking: Mask,
    on_streets: Mask,
    waterways: Mask,
}

/// The solids of a tile's buildings, lot by lot in reading order.
pub(crate) fn buildings(city: &Snapshot, key: TileKey, design: &Design) -> Vec<Solid> {
    let survey = Survey::new(city, key);
    let (alive, blinking) = (survey.alive(), survey.blinking());
    let on_streets = match design.ground {
        Ground::Lagoon => survey.town(),
        Ground::Fields => !Mask::EMPTY,
        Ground::Plain => Mask::EMPTY,
    };
    let waterways = survey.waterways(1);
    let mature = survey.aged(MATURE_AGE) & !waterways;
    // On dry ground a waterway is only a low quarter.
    let waterways = if design.ground == Ground::Lagoon { waterways } else { Mask::EMPTY };
    let architect = Architect { survey, design, mature, blinking, on_streets: on_streets & !waterways, waterways };
    let mut solids = Vec::new();
    for place in (if design.steady_blinkers { alive | blinking } else { alive }).places(0) {
        architect.build(place, &mut solids);
    }
    solids
}

impl Architect<'_> {
    fn build(&self, place: Place, solids: &mut Vec<Solid>) {
        let (plan, (x, y)) = (&self.survey.city.plan, self.survey.coordinates(place));
        let is_blinking = self.blinking.has(place);
        let building = if is_blinking {
            plan.building(x, y, Lot::default(), self.survey.city.generation())
        } else {
            self.survey.building(place, 0)
        };
        let build = Builder { floor: plan.land.height(x, y) as f32, ..Builder::new(solids, place) };
        let mut site = self.site(place, &building, build);
        if is_blinking && self.design.steady_blinkers {
            young::fold(&mut site);
        }
        if self.design.architecture != Architecture::Full || plan.growth == Growth::Linear {
            self.lay_foundation(&mut site, false);
            return self.simple_box(&mut site, &building);
        }

        if self.mature.has(place) {
            self.lay_foundation(&mut site, true);
            let stature = self.survey.building(place, LIFETIME).height as f32;
            let is_alone = (-1..=1).all(|south| {
                (-1..=1).all(|east| (east, south) == (0, 0) || !self.mature.has((place.0 + east, place.1 + south)))
            });
            styles::choose(building.zone, stature, is_alone, &mut site.quarter)(&mut site);
            self.link_diagonals(place, &mut site);
        } else if let Some(side) = self.side_of_tower(place).filter(|_| is_blinking) {
            self.lay_foundation(&mut site, true);
            young::wing(&mut site, side, (self.design.paint)(&self.survey.building(step(place, side, 1), 0)));
        } else if self.waterways.has(place) && building.age >= MATURE_AGE {
            young::houseboat(&mut site);
        } else {
            if self.design.ground == Ground::Lagoon {
                young::raft(&mut site);
            } else {
                self.lay_foundation(&mut site, false);
            }
            young::cottage(&mut site, &building);
        }
    }

    fn setbacks(&self, place: Place) -> [Option<f32>; 4] {
        let has_streets = self.on_streets.has(place) && self.survey.city.plan.growth == Growth::Skyline;
        if has_streets { streets::setbacks(self.survey.coordinates(place)) } else { [None; 4] }
    }

    fn site<'a>(&self, place: Place, building: &Building, build: Builder<'a>) -> Site<'a> {
        let setbacks = self.setbacks(place);
        let fuses = self.mature.has(place)
            && self.design.architecture != Architecture::Plain
            && self.survey.city.plan.growth == Growth::Skyline;
        let joined: [bool; 4] = std::array::from_fn(|side| {
            fuses && setbacks[side].is_none() && self.mature.has(step(place, SIDES[side], 1))
        });
        let is_small = self.waterways.has(place) && self.survey.city.plan.growth == Growth::Skyline;
        let reach = (building.width as f32 / 2.0).min(if is_small { WATERSIDE_REACH } else { f32::MAX });
        let [west, north, east, south] =
            std::array::from_fn(|side| if joined[side] { 0.5 } else { reach.min(setbacks[side].unwrap_or(f32::MAX)) });

        let mut dice = self.survey.dice(Purpose::Building, place);
        let Paint { wall, roof, washes, patina } = (self.design.paint)(building);
        let is_weathered = self.design.architecture != Architecture::Plain;
        let wall = colour::blend(wall, dice.pick(&washes), if is_weathered { 0.75 * dice.roll().powi(2) } else { 0.0 });
        let mut weathered = |colour, by: f32| {
            let (light, warmth) = (1.0 + by * dice.between(-1.0..1.0), by * dice.between(-0.6..0.6));
            colour::scaled(colour, [light, light - warmth, light - 0.9 * warmth])
        };
        let wear = if is_weathered { 0.07 } else { 0.0 };
        let mut quarter = Dice::new(self.survey.city.plan.seed, Purpose::Quarter, quarter_of(building.x, building.y));
        // Whole quarters have older tiles than others.
        let fading = 0.5 * quarter.roll().powi(2);
        Site {
            metal: if quarter.chance(PATINA_ODDS) { patina } else { roof },
            wall: weathered(wall, wear),
            roof: colour::blend(weathered(roof, wear), colour::shade(wall, 0.5), fading),
            plot: Plot { low: -Vec2::new(west, north), high: Vec2::new(east, south) },
            height: building.height as f32,
            quarter,
            joined,
            dice,
            build,
        }
    }

    /// Reaches down past the water, or past any slope that can be built on.
    fn lay_foundation(&self, site: &mut Site, has_plinth: bool) {
        let land = &self.survey.city.plan.land;
        let slope = 0.8 + 2.0 * site.plot.half_size().x * land.max_rise().min(3.0) as f32;
        // A simple box is too far off for its foot to show, unless it is the only kind that there is.
        let is_seen_close =
            self.design.architecture == Architecture::Plain || self.survey.city.plan.growth == Growth::Linear;
        let depth = if land.is_flat() { -WATER_LEVEL } else { slope };
        if has_plinth {
            let plinth = site.ledge_plot(site.plot, 0.035);
            site.build.block(Material::Quay, STONE, plinth, -depth..0.045);
        } else if !land.is_flat() || (self.design.ground == Ground::Lagoon && is_seen_close) {
            site.build.block(Material::Plain, STONE, site.plot, -depth..0.0);
        }
        if has_plinth && site.dice.chance(0.6) {
            site.build.sheet(Material::Lamplight, colour::shade(LAMPLIGHT, 0.6), site.plot.grown(0.9), 0.04).detail();
        }
    }

    fn simple_box(&self, site: &mut Site, building: &Building) {
        // Buildings wider than a lot overlap, and twins would flicker where their faces coincide.
        let flaw = if building.width > 1.0 { site.dice.between(0.0..0.1) } else { 0.0 };
        let (plot, rise) = (site.plot.grown(-flaw / 2.0), 0.0..site.height - flaw);
        if self.design.architecture == Architecture::Plain {
            site.build.block(Material::Plain, site.wall, plot, rise);
        } else {
            let roof = young::roof_colour(site, building);
            site.build.block(Material::Windows, site.wall, plot, rise).accented(roof);
        }
    }

    /// The side on which a blinker's wing meets the cell that outlives it.
    fn side_of_tower(&self, place: Place) -> Option<Place> {
        SIDES.into_iter().find(|side| self.mature.has(step(place, *side, 1)))
    }

    /// Galleries to the cells that touch only its southern corners. They have no roof, as they cross dead lots.
    fn link_diagonals(&self, place: Place, site: &mut Site) {
        const HALF_SIZE: [f32; 2] = [0.36, 0.2];
        const TALLEST: f32 = 2.4;
        let setbacks = self.setbacks(place);
        for (east, side) in [(-1, 0), (1, 2)] {
            let has = |east, south| self.mature.has((place.0 + east, place.1 + south));
            if !has(east, 1) || has(east, 0) || has(0, 1) || setbacks[side].or(setbacks[3]).is_some() {
                continue;
            }
            let other = self.survey.building((place.0 + east, place.1 + 1), 0);
            let top = (0.56 * site.height.min(other.height as f32)).min(TALLEST);
            let (plot, turn) = (Plot::around(Vec2::new(east as f32, 1.0) / 2.0, HALF_SIZE), east as f32 * FRAC_PI_4);
            let stone = colour::blend(site.wall, IVORY, 0.45);
            site.build.block(Material::Arcade, stone, plot, 0.0..top).turned(turn);
            site.build.block(Material::Plain, colour::COPING, plot.grown(0.025), top..top + 0.04).turned(turn).detail();
        }
    }
}
