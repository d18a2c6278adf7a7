//! Objects that are drawn as what they are. Each cell builds its own part, under its own roof, and the first also
//! builds what they share.

mod churches;
mod courts;
mod kit;
mod lights;
mod marks;
mod treasures;

use glam::Vec2;

pub(super) use self::kit::{GROUND, Part, square};
use super::{
    Design, Ground, Settlement, Style, TOWER_HEIGHT, TileNeighbourhood, banks::Banks, colour, dice::Purpose,
    mask::Place, recognition::Match, site::Site,
};
use crate::objects::{Cycle, Species};

/// Off a bank, a common object whose first cell would grow higher than this many lots is left as towers.
const HIGHEST_ON_AN_ISLAND: f32 = 7.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Landmark {
    pub found: Match,
    /// Whether the landmark replaces its cells' buildings. False for a usual species on a bank, whose cells keep their
    /// houses and gain only a turret or a court.
    pub is_whole: bool,
    /// The generation in which the anchor cell was born; all parts grow with that cell. None if the period is over 2.
    pub born: Option<u64>,
}

impl Landmark {
    /// None for a spaceship, and for a common species that would replace huts in deep water or a soup's downtown
    /// towers.
    pub fn new(found: Match, neighbourhood: &TileNeighbourhood, banks: &Banks, design: &Design) -> Option<Self> {
        let (is_common, anchor, plan) = (found.species().is_common(), found.anchor(), &neighbourhood.plan);
        let born = (found.template.cycle.period() <= 2).then(|| neighbourhood.birth_and_age(anchor).0);
        let highest = match (design.ground, design.settlement) {
            (Ground::Lagoon, Settlement::Banks) if !banks.bank.has(anchor) => HIGHEST_ON_AN_ISLAND,
            (Ground::Fields | Ground::Plain, _) if plan.geography.is_soup => TOWER_HEIGHT,
            _ => f32::MAX,
        };
        let is_tower = |born: u64| {
            let (x, y) = neighbourhood.coordinates(anchor);
            highest < f32::MAX && plan.future(x, y, born).1.size(u64::MAX).0 > highest.into()
        };
        let gives_way = found.species() == Species::Spaceship
            || is_common && (banks.deep.has(anchor) || born.is_some_and(is_tower));
        (!gives_way).then_some(Self { found, is_whole: !(found.species().is_usual() && banks.bank.has(anchor)), born })
    }

    fn cycle(&self) -> &'static Cycle {
        self.found.template.cycle
    }

    /// The lots that are alive in any phase.
    pub fn lots(&self) -> impl Iterator<Item = Place> {
        self.cycle().envelope.cells().map(|lot| self.found.place(lot))
    }

    pub fn has(&self, place: Place) -> bool {
        self.cycle().envelope.has(self.found.own_lot(place))
    }

    /// The dead lots that it encloses.
    pub fn court(&self) -> impl Iterator<Item = Place> {
        let lots: &[(i64, i64)] = match self.found.species() {
            Species::Boat | Species::Ship | Species::Tub => &[(1, 1)],
            Species::Beehive => &[(1, 1), (1, 2)],
            Species::Loaf => &[(1, 1), (2, 1), (2, 2)],
            Species::LongBoat | Species::Barge => &[(1, 1), (2, 2)],
            Species::Pond => &[(1, 1), (2, 1), (1, 2), (2, 2)],
            _ => &[],
        };
        lots.iter().map(|lot| self.found.place(self.cycle().orientation.apply(*lot)))
    }

    fn part(&self, neighbourhood: &TileNeighbourhood, place: Place, depth: f32) -> Part {
        let axes = [(1, 0), (0, 1)].map(|axis| self.cycle().orientation.apply(axis));
        let axes = axes.map(|(x, y)| Vec2::new(x as f32, y as f32));
        let offset = |(column, row): Place| Vec2::new((column - place.0) as f32, (row - place.1) as f32);
        let origin = self.found.place((0, 0));
        let [x, y] = axes.map(|axis| -axis.dot(offset(origin)) as i32);
        Part {
            cell: (x, y),
            axes,
            is_first: self.born.is_some() && place == self.found.anchor(),
            is_stator: self.cycle().stator.has(self.found.own_lot(place)),
            middle: self.lots().map(offset).sum::<Vec2>() / self.cycle().envelope.population() as f32,
            court: self.court().map(offset).collect(),
            dice: neighbourhood.dice(Purpose::Landmark, origin),
            depth,
        }
    }

    /// Builds the part on the lot at `place`, with a foundation `depth` lots deep.
    pub fn build(&self, site: &mut Site, style: &Style, neighbourhood: &TileNeighbourhood, place: Place, depth: f32) {
        let design = match self.found.species() {
            Species::Block => courts::keep,
            Species::Beehive => courts::cloister,
            Species::Tub => courts::baths,
            Species::Pond => courts::arena,
            Species::Barge => courts::market,
            Species::Loaf => churches::cathedral,
            Species::Boat => churches::church,
            Species::Ship => churches::arsenal,
            Species::LongBoat => churches::clock_tower,
            Species::Blinker => lights::windmill,
            Species::Toad => lights::fair,
            Species::Beacon => lights::lighthouses,
            Species::Pulsar => treasures::water_palace,
            Species::Rarity | Species::Spaceship => treasures::treasury,
        };
        let design = (style.landmark)(self.found.species()).unwrap_or_else(|| {
            site.wall = colour::blend(site.wall, colour::IVORY, 0.55);
            design
        });
        let mut part = self.part(neighbourhood, place, depth);
        part.lay_foundation(site);
        design(site, &mut part);
    }

    /// If `place` is the anchor, adds the species' turret or court to the house built there.
    pub fn mark(&self, site: &mut Site, neighbourhood: &TileNeighbourhood, place: Place, first_solid: usize) {
        if place == self.found.anchor() {
            marks::mark(site, &mut self.part(neighbourhood, place, 0.0), self.found.species(), first_solid);
        }
    }
}
