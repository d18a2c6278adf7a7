//! What a card describes: an object, or a cell that is in none.

use glam::{DVec2, DVec3};

use crate::{
    city::{Building, Snapshot},
    life::{Rect, Rule},
    objects::{CellGroup, Depth, Inventory, Object, ObjectKind, Survey},
    scenery::hulls,
    settings::Settings,
    view::WorldLine,
};

/// Among more cells than this on a tile's worth of lots, only short periods are looked for.
const CROWD: usize = 600;

/// While the city runs, the generations between two updates of the outline as the buildings grow.
const OUTLINE_GENERATIONS: u64 = 16;

/// How many of a census's objects are tried, of which some may be gone by now.
const MOST_TRIED: usize = 200;

pub(super) enum Identity {
    Object {
        apgcode: String,
        name: Option<&'static str>,
    },
    /// With the cells round it, both as they were when it was chosen.
    Cell(Building, CellGroup),
}

pub(super) struct Subject {
    pub object: Object,
    pub identity: Identity,
    pub line: WorldLine,
    pub rule: Rule,
    /// Where a tour of its kind began.
    anchor: DVec2,
    /// The first generation since it was chosen in which it was seen to be gone.
    pub lost_at: Option<u64>,
    /// The hulls of its buildings, and the city that those are from.
    hulls: Option<(Vec<[DVec3; 8]>, Snapshot)>,
}

/// The object that has a cell on a lot.
pub(super) fn object_at(city: &Snapshot, rule: Rule, (x, y): (i64, i64)) -> Option<Object> {
    let lot = Rect::new(x, y, 1, 1);
    let depth = if city.cells.places_in(lot.grown(32)).nth(CROWD).is_some() { Depth::QUICK } else { Depth::FULL };
    let objects = Survey::new(&city.cells, rule, city.plan.open_lots(), Some(lot), depth).into_objects();
    objects
        .into_iter()
        .find(|object| object.cells.cells().any(|cell| city.plan.grid.resolve(cell.0, cell.1) == Some((x, y))))
}

impl Subject {
    /// The lots to each side of a cell that its card shows.
    pub const SURROUNDINGS: i64 = 2;

    pub fn at(building: Building, city: &Snapshot, rule: Rule) -> Self {
        let lot = (building.x, building.y);
        if let Some(object) = object_at(city, rule, lot) {
            return Self::of(object, rule, city.generation());
        }
        let around: Vec<_> = city.cells.places_in(Rect::new(lot.0, lot.1, 1, 1).grown(Self::SURROUNDINGS)).collect();
        let cell = Object { cells: CellGroup::of_rows(lot.0, lot.1, vec![1]), period: 1, shift: (0, 0) };
        Self {
            identity: Identity::Cell(building, CellGroup::of_cells(around.into_iter())),
            ..Self::of(cell, rule, city.generation())
        }
    }

    fn of(object: Object, rule: Rule, generation: u64) -> Self {
        Self {
            identity: Identity::Object { apgcode: object.apgcode(rule), name: object.name(rule).map(|(name, _)| name) },
            line: WorldLine::new(&object, rule, generation),
            anchor: object.cells.bounds().middle().into(),
            object,
            rule,
            lost_at: None,
            hulls: None,
        }
    }

    /// The nearest to a place of some kinds in a census that is still in the city.
    pub fn nearest(census: &Inventory, kinds: &[ObjectKind], place: DVec2, city: &Snapshot) -> Option<Self> {
        Self::first_beyond(census, kinds, (place, -1.0), city, &|_| true)
    }

    /// The next of its kind, outward from where the tour began and then from the start again.
    pub fn next(&self, census: &Inventory, city: &Snapshot) -> Option<Self> {
        let (kind, here) = (std::slice::from_ref(census.kind(self.apgcode()?)?), self.middle(city));
        let reached = DVec2::from(self.object.cells.bounds().middle());
        let is_another = |other: &Self| other.middle(city).distance(here) > 1.5;
        let next = Self::first_beyond(census, kind, (self.anchor, rank(reached, self.anchor)), city, &is_another)?;
        Some(Self { anchor: self.anchor, ..next })
    }

    fn first_beyond(
        census: &Inventory,
        kinds: &[ObjectKind],
        (anchor, reached): (DVec2, f64),
        city: &Snapshot,
        is_wanted: &dyn Fn(&Self) -> bool,
    ) -> Option<Self> {
        let mut places: Vec<_> = (kinds.iter().flat_map(ObjectKind::places))
            .map(|(form, (x, y))| (rank(form.cells.bounds().moved(x, y).middle().into(), anchor), form, (x, y)))
            .collect();
        places.sort_unstable_by_key(|(rank, ..)| (*rank <= reached, rank.to_bits()));
        let found = places.iter().map(|(_, form, by)| Self::of(form.moved(*by), census.rule, census.cells.generation));
        found.take(MOST_TRIED).find(|subject| subject.line.is_in(city) && is_wanted(subject))
    }

    pub fn apgcode(&self) -> Option<&str> {
        if let Identity::Object { apgcode, .. } = &self.identity { Some(apgcode) } else { None }
    }

    /// As a sentence would have it after "the".
    pub fn name(&self) -> String {
        match &self.identity {
            Identity::Object { name, .. } => name.map_or_else(|| self.object.description(), Into::into),
            Identity::Cell(..) => "building".into(),
        }
    }

    pub fn middle(&self, city: &Snapshot) -> DVec2 {
        self.line.place(self.line.time_of(city) as f64, city)
    }

    pub fn is_in(&self, city: &Snapshot) -> bool {
        self.lost_at.is_none() && self.line.is_in(city)
    }

    /// For how many generations all of it has stood; none for what keeps no cell for a period.
    pub fn age(&self, city: &Snapshot) -> Option<u64> {
        let phases = self.line.phases();
        let lasting =
            phases[0].cells().filter(|cell| !self.object.moves() && phases.iter().all(|phase| phase.has(*cell)));
        let buildings =
            lasting.filter_map(|(x, y)| city.plan.grid.resolve(x, y).and_then(|(x, y)| city.building(x, y)));
        buildings.map(|building| building.age).min().filter(|_| self.is_in(city))
    }

    /// Call it for each frame.
    pub fn keep_up(&mut self, city: &Snapshot, settings: &Settings, is_running: bool) {
        let (generation, is_there) = (city.generation(), self.line.is_in(city));
        // Its cells may come alive again by chance, so only going back brings it back.
        self.lost_at.take_if(|lost_at| generation < *lost_at || generation == *lost_at && is_there);
        let is_lost = self.lost_at.is_none() && !is_there && self.line.time_of(city) >= 0;
        self.lost_at = self.lost_at.or(is_lost.then_some(generation));
        let is_recent = |drawn: &Snapshot| is_running && drawn.generation().abs_diff(generation) < OUTLINE_GENERATIONS;
        if !self.is_in(city) || self.object.moves() || settings.shows_map() {
            self.hulls = None;
        } else if !self.hulls.as_ref().is_some_and(|(_, drawn)| drawn.is(city) || is_recent(drawn)) {
            let cells =
                self.line.phases().iter().flat_map(CellGroup::cells).filter_map(|(x, y)| city.plan.grid.resolve(x, y));
            self.hulls = Some((settings.with_design(&city.plan, |design| hulls(city, design, cells)), city.clone()));
        }
    }

    /// The hulls of the solids that it is drawn with. A spaceship has none.
    pub fn hulls(&self) -> &[[DVec3; 8]] {
        self.hulls.as_ref().map_or(&[], |(hulls, _)| hulls)
    }
}

/// Grows with the distance from an anchor, and is seldom the same for two places.
fn rank(place: DVec2, anchor: DVec2) -> f64 {
    place.distance(anchor + DVec2::new(0.0137, 0.0071))
}
