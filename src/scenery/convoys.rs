//! Spaceships, drawn as a boat or a wagon for each cell.
//!
//! While the city runs quickly, a convoy keeps the formation of its first phase and moves evenly along its world line.
//! Otherwise each boat is on its cell's lot.

use glam::Vec2;

use super::{
    Ground, Lod, Pose, Solid, Style, TileNeighbourhood,
    mask::{MARGIN, Mask, Place},
    recognition::Match,
    solid::Builder,
    vessels,
};
use crate::objects::{CellGroup, Species, Template};

/// A convoy is tracked over a move of at most this many lots, since both its places must be seen from one tile.
const LONGEST_LEG: f32 = 12.0;
pub(super) const REACH: i32 = LONGEST_LEG as i32 + 3;

/// The land gives way this many lots ahead of a convoy, since it takes a while to sink.
const LANE_LENGTH: i64 = 10;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Convoy(Match);

/// The convoys on and round a tile in one generation.
#[derive(Default)]
pub(super) struct Fleet {
    pub convoys: Vec<Convoy>,
    pub generation: u64,
    pub keeps_formation: bool,
}

fn vector((x, y): Place) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

fn is_on_tile((column, row): Place) -> bool {
    (0..64).contains(&column) && (0..64).contains(&row)
}

impl Convoy {
    pub fn of(found: Match) -> Option<Self> {
        (found.species() == Species::Spaceship).then_some(Self(found))
    }

    #[cfg(test)]
    pub fn found(&self) -> Match {
        self.0
    }

    pub fn cells(&self) -> impl Iterator<Item = Place> {
        self.places(&self.0.template.cycle.phases[self.0.template.phase])
    }

    /// Its cells, and those of the generation before, which may look as if they blinked.
    pub fn lots(&self) -> impl Iterator<Item = Place> {
        let Template { cycle, phase, .. } = self.0.template;
        let (before, laps) = phase.checked_sub(1).map_or((cycle.period() - 1, 1), |before| (before, 0));
        let astern = move |(x, y): (i64, i64)| self.0.place((x - laps * cycle.shift.0, y - laps * cycle.shift.1));
        self.cells().chain(cycle.phases[before].cells().map(astern))
    }

    fn places(&self, cells: &'static CellGroup) -> impl Iterator<Item = Place> {
        cells.cells().map(|cell| self.0.place(cell))
    }

    /// In lots a generation. Quarters are exact.
    fn velocity(&self) -> Vec2 {
        let cycle = self.0.template.cycle;
        Vec2::new(cycle.shift.0 as f32, cycle.shift.1 as f32) / cycle.period() as f32
    }

    /// The places of its boats in formation.
    fn formation(&self) -> impl Iterator<Item = Vec2> {
        let way = self.velocity() * self.0.template.phase as f32;
        self.places(&self.0.template.cycle.phases[0]).map(move |place| vector(place) + way)
    }

    fn middle(&self) -> Vec2 {
        self.formation().sum::<Vec2>() / self.formation().count() as f32
    }

    fn boats(&self, keeps_formation: bool) -> Vec<Vec2> {
        if keeps_formation { self.formation().collect() } else { self.cells().map(vector).collect() }
    }

    /// Whether `later` is this same spaceship, `generations` on.
    fn becomes(&self, later: &Self, generations: f32) -> bool {
        let way = self.velocity() * generations;
        std::ptr::eq(self.0.template.cycle, later.0.template.cycle)
            && way.abs().max_element() <= LONGEST_LEG
            && self.formation().next().map(|first| first + way) == later.formation().next()
    }

    /// One of its boats, at a place that counts from the tile's corner.
    fn boat(&self, build: &mut Builder, scene: &ConvoyContext, number: usize, place: Vec2) {
        let (at, heading) = (place - Vec2::from(build.lot.map(f32::from)), self.velocity().normalize());
        build.floor = scene.floor(place);
        match scene.ground {
            Ground::Lagoon => vessels::boat(build, scene.style.boat, at, heading, number),
            _ => vessels::wagon(build, at, heading, number),
        }
    }

    fn wake(&self, build: &mut Builder, scene: &ConvoyContext, middle: Vec2) {
        let (own_middle, heading) = (self.middle(), self.velocity().normalize());
        let reach = |way: Vec2| self.formation().map(|boat| (boat - own_middle).dot(way)).fold(0.0, f32::max);
        let bow = middle + heading * reach(heading) - Vec2::from(build.lot.map(f32::from));
        if scene.ground == Ground::Lagoon {
            vessels::wake(build, bow, heading, reach(heading.perp()).max(reach(-heading.perp())));
        }
    }
}

/// Where convoys are built.
pub(super) struct ConvoyContext<'a> {
    pub neighbourhood: &'a TileNeighbourhood,
    pub style: &'static Style,
    pub ground: Ground,
    pub finest: Lod,
}

impl ConvoyContext<'_> {
    fn floor(&self, place: Vec2) -> f32 {
        let (land, corner) = (&self.neighbourhood.plan.land, self.neighbourhood.square);
        let [x, y] = [(corner.x, place.x), (corner.y, place.y)].map(|(lots, more)| lots as f64 + f64::from(more) + 0.5);
        if land.is_flat() { 0.0 } else { land.surface(x, y) as f32 }
    }

    fn built(&self, lot: Place, build: impl FnOnce(&mut Builder)) -> Vec<Solid> {
        let mut solids = Vec::new();
        build(&mut Builder::new(&mut solids, lot));
        solids.retain(|solid| solid.lod <= self.finest);
        solids
    }
}

/// The solids, shrunk to a point at the foot of the first.
fn vanished(solids: Vec<Solid>) -> Vec<Solid> {
    let Some(Pose { centre, bottom, .. }) = solids.first().map(|solid| solid.pose) else { return solids };
    let pose = |solid: Solid| Pose { centre, half_size: Vec2::ZERO, bottom, top: bottom, ..solid.pose };
    solids.into_iter().map(|solid| solid.posed(pose(solid))).collect()
}

/// Index pairs `[from, to]`, matched nearest first once `from` is moved by `way`. Unmatched places pair with None.
fn paired(from: &[Vec2], to: &[Vec2], way: Vec2) -> Vec<[Option<usize>; 2]> {
    let mut pairs: Vec<_> = (0..from.len()).flat_map(|old| (0..to.len()).map(move |new| (old, new))).collect();
    let gap = |(old, new): &(usize, usize)| (from[*old] + way).distance(to[*new]);
    pairs.sort_by(|one, other| gap(one).total_cmp(&gap(other)));
    let mut paired: Vec<_> = (0..to.len()).map(|new| [None, Some(new)]).collect();
    let is_free = |paired: &[[Option<usize>; 2]], old| paired.iter().all(|[taken, _]| *taken != Some(old));
    for (old, new) in pairs {
        if paired[new][0].is_none() && is_free(&paired, old) {
            paired[new][0] = Some(old);
        }
    }
    let left_over: Vec<_> = (0..from.len()).filter(|old| is_free(&paired, *old)).map(|old| [Some(old), None]).collect();
    [paired, left_over].concat()
}

impl Fleet {
    /// The convoys that the tile draws.
    fn own(&self) -> impl Iterator<Item = &Convoy> {
        self.convoys.iter().filter(|convoy| is_on_tile(convoy.0.anchor()))
    }

    /// The lots that their solids are filed under.
    pub fn anchors(&self) -> impl Iterator<Item = Place> {
        self.own().map(|convoy| convoy.0.anchor())
    }

    /// Each boat whose cell is on one of some lots, filed under that lot.
    pub fn at_rest(&self, scene: &ConvoyContext, lots: &Mask) -> Vec<Solid> {
        let boats = self.convoys.iter().flat_map(|convoy| convoy.cells().enumerate().map(move |boat| (convoy, boat)));
        let boat = |(convoy, (number, cell)): (&Convoy, _)| {
            scene.built(cell, |build| convoy.boat(build, scene, number, vector(cell)))
        };
        boats.filter(|(_, (_, cell))| lots.has(*cell)).flat_map(boat).collect()
    }

    /// Each solid as it is here and in a `later` fleet, in the reading order of their lots.
    pub fn voyages(&self, later: &Self, scene: &ConvoyContext) -> Vec<[Solid; 2]> {
        let generations = (later.generation as i64 - self.generation as i64) as f32;
        let arriving = later.own().map(|to| [self.convoys.iter().find(|from| from.becomes(to, generations)), Some(to)]);
        let lost = self.own().filter(|from| !later.convoys.iter().any(|to| from.becomes(to, generations)));
        let mut voyages = Vec::new();
        for ends @ [from, to] in arriving.chain(lost.map(|from| [Some(from), None])) {
            let Some(convoy) = to.or(from) else { continue };
            // A convoy that appears or vanishes still moves, but not far enough to run through the town.
            let way = convoy.velocity() * generations;
            let way = if from.and(to).is_some() { way } else { way.clamp_length_max(1.5) };
            let mut add = |places: [Option<(usize, Vec2)>; 2], build: &dyn Fn(&mut Builder, usize, Vec2)| {
                let [from, to] = [0, 1].map(|end| {
                    let guess = places[1 - end].map(|(number, place)| (number, place + way * [-1.0, 1.0][end]));
                    let (number, place) = places[end].or(guess).unwrap_or_default();
                    let solids = scene.built(convoy.0.anchor(), |builder| build(builder, number, place));
                    if places[end].is_some() { solids } else { vanished(solids) }
                });
                voyages.extend(from.into_iter().zip(to).map(<[Solid; 2]>::from));
            };
            let boats = ends.map(|end| end.map_or(Vec::new(), |end| end.boats(later.keeps_formation)));
            for pair in paired(&boats[0], &boats[1], way) {
                let places = [0, 1].map(|end| pair[end].map(|number| (number, boats[end][number])));
                add(places, &|build, number, place| convoy.boat(build, scene, number, place));
            }
            add(ends.map(|end| Some((0, end?.middle()))), &|build, _, middle| convoy.wake(build, scene, middle));
        }
        voyages.sort_by_key(|[_, to]| u16::from_le_bytes(to.lot));
        voyages
    }
}

/// The lots that some convoys are on, or soon will be.
pub(super) fn lanes(convoys: impl Iterator<Item = Convoy>) -> Mask {
    let mut lanes = Mask::EMPTY;
    for convoy in convoys {
        let step = convoy.velocity().signum() * convoy.velocity().abs().ceil();
        let lots = convoy.cells().flat_map(|cell| (0..LANE_LENGTH).map(move |lots| vector(cell) + step * lots as f32));
        let lots = lots.filter(|lot| (lot - 31.5).abs().max_element() < (32 + MARGIN) as f32);
        lots.for_each(|lot| lanes.set(lot.as_ivec2().into()));
    }
    lanes
}
