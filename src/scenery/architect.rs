//! Builds what stands on one lot at one size, fused with the cells that it touches.

use std::f32::consts::FRAC_PI_4;

use glam::Vec2;

use super::{
    Architecture, Design, Ground, Lod, MATURE_AGE, Material, Paint, Settlement, Solid, TOWER_HEIGHT, WATER_LEVEL,
    blocks::Block,
    buildings::Buildings,
    colour::{self, IVORY, LAMPLIGHT, STONE},
    contours::Hillside,
    dice::{Dice, Purpose},
    land_use,
    mask::{Place, SIDES, step},
    ruins::Ruin,
    site::Site,
    solid::{Builder, Plot},
    streets,
    styles::{self, style::Livery},
    young,
};
use crate::city::{Course, Growth, Plan, Zone, quarter_of};

/// A cottage on a waterway reaches only this far from the middle of its lot, so that water shows around it.
const WATERSIDE_REACH: f32 = 0.15;

/// The share of quarters whose domes and spires have weathered.
const PATINA_ODDS: f32 = 0.35;

#[derive(Clone, Copy)]
pub(super) struct Occupant {
    pub place: Place,
    pub floor: f32,
    pub zone: Zone,
    pub course: Course,
    /// The ages, in generations, that set the building's size and its paint.
    pub age: u64,
    pub paint_age: u64,
}

pub(super) struct Architect<'a> {
    pub tile: &'a Buildings,
    pub design: &'a Design<'a>,
    /// The town block that houses the cell, if any.
    pub block: Option<&'a Block>,
    pub finest: Lod,
}

impl Architect<'_> {
    fn plan(&self) -> &Plan {
        &self.tile.neighbourhood.plan
    }

    fn is_styled(&self) -> bool {
        self.design.architecture == Architecture::Full && self.plan().growth == Growth::Skyline
    }

    pub fn build(&self, cell: Occupant, solids: &mut Vec<Solid>) {
        let first = solids.len();
        self.build_unconverted(cell, solids);
        self.convert(cell, solids, first);
    }

    /// Builds a ruin. The `cell`'s age and course are ignored.
    pub fn ruin(&self, cell: Occupant, decay: f32, solids: &mut Vec<Solid>) {
        let (tile, place) = (self.tile, cell.place);
        // Land stays only round what lasts.
        let is_afloat = self.design.ground == Ground::Lagoon && tile.mature.around(place, 1).next().is_none();
        let (wall, dice) = ((self.design.paint)(cell.zone, 0).wall, tile.neighbourhood.dice(Purpose::Ruin, place));
        let ruin = Ruin { decay, wall, depth: tile.lift(place) + self.foundation_depth(1.0), is_afloat, dice };
        let mut build = Builder { floor: cell.floor, ..Builder::new(solids, place) };
        if self.design.architecture == Architecture::Full {
            ruin.build(&mut build, self.finest)
        } else {
            ruin.heap(&mut build)
        }
    }

    /// Turns the solids from the `first` on into the style's own.
    fn convert(&self, cell: Occupant, solids: &mut Vec<Solid>, first: usize) {
        const SECOND_ACCENT_ODDS: f32 = 0.3;
        let Some(conversion) = &self.design.style.conversion else { return };
        let (x, y) = self.tile.neighbourhood.coordinates(cell.place);
        let paint = (self.design.paint)(self.block.map_or(cell.zone, |block| block.zone), cell.paint_age);
        let is_second = Dice::new(self.plan().seed, Purpose::Accent, quarter_of(x, y)).chance(SECOND_ACCENT_ODDS);
        let is_tall = cell.age >= MATURE_AGE && cell.course.size(u64::MAX).0 > TOWER_HEIGHT.into();
        let livery =
            Livery { paint, accent: paint.accents[usize::from(is_second)], is_young: cell.age < MATURE_AGE, is_tall };
        for solid in solids.split_off(first) {
            (conversion.building)(solid, &livery, solids);
        }
    }

    fn build_unconverted(&self, cell: Occupant, solids: &mut Vec<Solid>) {
        let (tile, place) = (self.tile, cell.place);
        let (first_solid, landmark) = (solids.len(), tile.landmark_at(place));
        let (mut site, is_blinking) = (self.site(cell, solids), tile.blinking.has(place));
        if is_blinking && tile.steady_blinkers {
            young::fold(&mut site);
        }
        if let Some(landmark) = landmark.filter(|landmark| landmark.is_whole) {
            // On a slope it stands level, as high as its highest lot.
            let floors = landmark.lots().map(|lot| tile.floor(lot));
            let (low, high) =
                floors.fold((cell.floor, cell.floor), |(low, high), floor| (low.min(floor), high.max(floor)));
            let low = if self.plan().land.is_flat() { 0.0 } else { low };
            (site.build.floor, site.is_on_a_slope) = (high, site.is_on_a_slope || high > 0.0);
            return landmark.build(
                &mut site,
                self.design.style,
                &tile.neighbourhood,
                place,
                high - low + self.foundation_depth(1.0),
            );
        }
        if let Some(block) = self.block {
            let paint = (self.design.paint)(block.zone, cell.paint_age);
            return styles::town::housed(&mut site, self.design.style, place, block, paint, cell.age > MATURE_AGE);
        }
        if tile.fixed.settlement == Settlement::Blocks && cell.age >= MATURE_AGE {
            return match self.is_on_water(place) {
                true => styles::town::in_the_river(&mut site),
                false => styles::town::in_the_open(
                    &mut site,
                    land_use(self.plan().seed, tile.neighbourhood.coordinates(place)),
                ),
            };
        }
        if let Some(spread) = tile.spread_at(place) {
            self.spread_house(&mut site, cell, spread.plot);
            landmark.inspect(|landmark| landmark.mark(&mut site, &tile.neighbourhood, place, first_solid));
            if !spread.is_beside_its_lot() {
                return;
            }
            site = self.site(cell, solids);
        }
        if tile.mature.has(place) && tile.fixed.banks.deep.has(place) {
            return young::hut(&mut site, self.is_styled());
        }
        if !self.is_styled() {
            self.lay_foundation(&mut site, false);
            return self.simple_box(&mut site, cell);
        }

        if tile.mature.has(place) {
            self.lay_foundation(&mut site, true);
            let is_alone = (-1..=1).all(|south| {
                (-1..=1).all(|east| (east, south) == (0, 0) || !tile.mature.has((place.0 + east, place.1 + south)))
            });
            self.design.style.choose(cell.zone, site.stature, is_alone, &mut site.quarter)(&mut site);
        } else if let Some(side) = self.side_of_tower(place).filter(|_| is_blinking) {
            self.lay_foundation(&mut site, true);
            let (_, zone, _) = tile.survivor(step(place, side, 1));
            let (_, age) = tile.neighbourhood.birth_and_age(step(place, side, 1));
            young::wing(&mut site, side, (self.design.paint)(zone, self.design.stage(age).1[0]));
        } else if self.is_on_water(place) && cell.age >= MATURE_AGE {
            young::houseboat(&mut site);
        } else {
            if self.design.ground == Ground::Lagoon && cell.floor == 0.0 {
                young::raft(&mut site);
            } else {
                self.lay_foundation(&mut site, false);
            }
            young::cottage(&mut site, cell.age);
        }
    }

    /// The house starts on its own lot, and covers `plot` only when full grown.
    fn spread_house(&self, site: &mut Site, cell: Occupant, plot: Plot) {
        let [low, high] = [site.plot.low, site.plot.high].map(|corner| corner.clamp(plot.low, plot.high));
        let first = Plot { low: low.min(plot.high - 0.3), high: high.max(plot.low + 0.3) };
        (site.plot, site.grown_plot) = (if cell.age > MATURE_AGE { plot } else { first }, plot);
        // Cells of one cluster must not look like one house.
        site.roof = colour::shade(site.roof, site.dice.between(0.86..1.04));
        site.joined = [false; 4];
        let plinth = site.plot.grown(0.03);
        site.build.block(Material::Quay, STONE, plinth, WATER_LEVEL - cell.floor..0.05 - cell.floor).detail();
        site.build.sheet(Material::Lamplight, colour::shade(LAMPLIGHT, 0.6), plinth.grown(1.0), 0.04).detail();
        (self.design.style.spread)(site, cell.zone);
    }

    /// On dry ground a waterway is only a low quarter.
    fn is_on_water(&self, place: Place) -> bool {
        self.design.ground == Ground::Lagoon && self.tile.fixed.waterways.has(place)
    }

    fn setbacks(&self, place: Place) -> [Option<f32>; 4] {
        let has_streets =
            self.tile.on_streets.has(place) && !self.is_on_water(place) && self.plan().growth == Growth::Skyline;
        if has_streets { streets::setbacks(self.tile.neighbourhood.coordinates(place)) } else { [None; 4] }
    }

    fn site<'a>(&'a self, cell: Occupant, solids: &'a mut Vec<Solid>) -> Site<'a> {
        let (tile, place, is_skyline) = (self.tile, cell.place, self.plan().growth == Growth::Skyline);
        let (setbacks, (height, width)) = (self.setbacks(place), cell.course.size(cell.age));
        let fuses = tile.mature.has(place) && self.design.architecture != Architecture::Plain && is_skyline;
        let joined: [bool; 4] = std::array::from_fn(|side| {
            fuses && setbacks[side].is_none() && tile.mature.has(step(place, SIDES[side], 1))
        });
        let reach =
            (width as f32 / 2.0).min(if is_skyline && self.is_on_water(place) { WATERSIDE_REACH } else { f32::MAX });
        let [west, north, east, south] =
            std::array::from_fn(|side| if joined[side] { 0.5 } else { reach.min(setbacks[side].unwrap_or(f32::MAX)) });

        let (mut dice, (x, y)) =
            (tile.neighbourhood.dice(Purpose::Building, place), tile.neighbourhood.coordinates(place));
        let Paint { wall, roof, washes, patina, slate, .. } = (self.design.paint)(cell.zone, cell.paint_age);
        let is_weathered = self.design.architecture != Architecture::Plain;
        let wall = colour::blend(wall, dice.pick(&washes), if is_weathered { 0.75 * dice.roll().powi(2) } else { 0.0 });
        let mut weathered = |colour, by: f32| {
            let (light, warmth) = (1.0 + by * dice.between(-1.0..1.0), by * dice.between(-0.6..0.6));
            colour::scaled(colour, [light, light - warmth, light - 0.9 * warmth])
        };
        let wear = if is_weathered { 0.07 } else { 0.0 };
        let mut quarter = Dice::new(self.plan().seed, Purpose::Quarter, quarter_of(x, y));
        // Whole quarters have older tiles than others.
        let fading = 0.5 * quarter.roll().powi(2);
        let plot = Plot { low: -Vec2::new(west, north), high: Vec2::new(east, south) };
        let (lift, height) = (tile.lift(place), height as f32);
        let hillside = (lift > 0.0 && tile.spread_at(place).is_some()).then(|| Hillside {
            contours: tile.fixed.contours(&tile.neighbourhood),
            place,
            age: tile.neighbourhood.birth_and_age(place).1,
        });
        Site {
            hillside,
            is_on_a_slope: !self.plan().land.is_flat(),
            finest: self.finest,
            patina,
            slate,
            metal: if quarter.chance(PATINA_ODDS) { patina } else { roof },
            wall: weathered(wall, wear),
            roof: colour::blend(weathered(roof, wear), colour::shade(wall, 0.5), fading),
            plot,
            grown_plot: plot,
            height: if is_skyline { self.design.style.drawn_height(height) } else { height },
            stature: cell.course.size(u64::MAX).0 as f32,
            quarter,
            joined,
            dice,
            build: Builder { floor: cell.floor, ..Builder::new(solids, place) },
        }
    }

    /// The depth in lots that reaches the water, or the foot of any slope under a building of this `width`.
    fn foundation_depth(&self, width: f32) -> f32 {
        let land = &self.plan().land;
        if land.is_flat() { -WATER_LEVEL } else { 0.8 + width * land.max_rise().min(3.0) as f32 }
    }

    fn lay_foundation(&self, site: &mut Site, has_plinth: bool) {
        let land = &self.plan().land;
        let lift = if land.is_flat() { site.build.floor } else { 0.0 };
        let depth = lift + self.foundation_depth(2.0 * site.plot.half_size().x);
        // A simple box is too far off for its foot to show, unless it is the only kind that there is.
        let is_seen_close = self.design.architecture == Architecture::Plain || self.plan().growth == Growth::Linear;
        if has_plinth {
            let plinth = site.ledge_plot(site.plot, 0.035);
            site.build.block(Material::Quay, STONE, plinth, -depth..0.045).footing();
        } else if !land.is_flat() || lift > 0.0 || (self.design.ground == Ground::Lagoon && is_seen_close) {
            site.build.block(Material::Plain, STONE, site.plot, -depth..0.0);
        }
        if has_plinth && site.dice.chance(0.6) {
            site.build.sheet(Material::Lamplight, colour::shade(LAMPLIGHT, 0.6), site.plot.grown(0.9), 0.04).detail();
        }
    }

    fn simple_box(&self, site: &mut Site, cell: Occupant) {
        // Buildings wider than a lot overlap, and twins would flicker where their faces coincide.
        let flaw = if cell.course.size(cell.age).1 > 1.0 { site.dice.between(0.0..0.1) } else { 0.0 };
        let (plot, rise) = (site.plot.grown(-flaw / 2.0), 0.0..site.height - flaw);
        if self.design.architecture == Architecture::Plain {
            site.build.block(Material::Plain, site.wall, plot, rise);
        } else {
            let roof = young::roof_colour(site, cell.age);
            site.build.block(Material::Windows, site.wall, plot, rise).accented(roof);
        }
    }

    /// The side on which a blinker's wing meets the cell that outlives it.
    fn side_of_tower(&self, place: Place) -> Option<Place> {
        SIDES.into_iter().find(|side| self.tile.mature.has(step(place, *side, 1)))
    }

    /// The cells that touch only its southern corners, and to which it has galleries.
    pub fn linked_diagonals(&self, place: Place) -> impl Iterator<Item = Place> {
        let has = move |east, south| self.tile.linkable.has((place.0 + east, place.1 + south));
        let is_linked = move |(east, side): &(i32, usize)| {
            let is_parted = || self.setbacks(place)[*side].or(self.setbacks(place)[3]).is_some();
            self.is_styled() && has(0, 0) && has(*east, 1) && !has(*east, 0) && !has(0, 1) && !is_parted()
        };
        [(-1, 0), (1, 2)].into_iter().filter(is_linked).map(move |(east, _)| (place.0 + east, place.1 + 1))
    }

    /// A gallery has no roof, as it crosses dead lots.
    pub fn gallery(&self, cell: Occupant, (other, course): (Place, Course), solids: &mut Vec<Solid>) {
        const HALF_SIZE: [f32; 2] = [0.36, 0.2];
        const TALLEST: f32 = 2.4;
        let first = solids.len();
        let (mut site, east) = (self.site(cell, solids), (other.0 - cell.place.0) as f32);
        let top = (0.56 * site.height.min(course.size(cell.age).0 as f32)).min(TALLEST);
        let (plot, turn) = (Plot::around(Vec2::new(east, 1.0) / 2.0, HALF_SIZE), east * FRAC_PI_4);
        let stone = colour::blend(site.wall, IVORY, 0.45);
        site.build.block(Material::Arcade, stone, plot, -self.tile.lift(cell.place)..top).turned(turn);
        site.build.block(Material::Plain, colour::COPING, plot.grown(0.025), top..top + 0.04).turned(turn).detail();
        self.convert(cell, solids, first);
    }
}
