//! Aims a pattern that is to be launched, and plots its course through the city as that stands.

use std::sync::LazyLock;

use glam::DVec2;

use super::subject::object_at;
use crate::{
    city::Snapshot,
    life::{LotPlace, Rect, Rule},
    objects::{CellGroup, Orientation},
    pattern::builtin,
};

/// A course is plotted for this many generations.
const LONGEST_COURSE: u64 = 480;

/// Every ship here repeats after this many generations.
const PERIOD: usize = 4;

/// A gun's first glider is out after this many generations.
const GUN_PERIOD: usize = 30;

/// An obstacle within this many lots of a target counts as a hit.
const NEAR: i64 = 2;

/// With nowhere stated to start from, a ship starts about this far from its target, in steps of its heading.
const USUAL_RUN: i64 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Craft {
    #[default]
    Glider,
    Spaceship,
    Acorn,
    Gun,
}

impl Craft {
    pub(super) const ALL: [Self; 4] = [Self::Glider, Self::Spaceship, Self::Acorn, Self::Gun];

    /// Its built-in pattern, and the way that that faces.
    fn source(self) -> (&'static str, LotPlace) {
        match self {
            Self::Glider => ("glider", (1, 1)),
            Self::Spaceship => ("lightweight-spaceship", (-1, 0)),
            Self::Acorn => ("acorn", (1, 0)),
            Self::Gun => ("gosper-gun", (1, 1)),
        }
    }

    /// Its cells, centred on the origin.
    pub(super) fn cells(self) -> &'static CellGroup {
        static CELLS: LazyLock<[CellGroup; 4]> = LazyLock::new(|| Craft::ALL.map(|craft| cells_of(craft.source().0)));
        &CELLS[self as usize]
    }
}

/// The cells of a built-in pattern, centred on the origin.
pub(super) fn cells_of(name: &str) -> CellGroup {
    let cells = CellGroup::of_cells(builtin(name).expect("it is built in").pattern().cells.sorted().into_iter());
    let bounds = cells.bounds();
    cells.moved((-bounds.x - bounds.width / 2, -bounds.y - bounds.height / 2))
}

/// A craft at the origin, on one of its headings.
struct CraftTemplate {
    cells: CellGroup,
    heading: LotPlace,
    /// The ship that travels, in each generation of its period; empty if nothing travels under this rule.
    phases: Vec<CellGroup>,
    shift: LotPlace,
    /// The generations before the ship sets off.
    delay: u64,
}

impl CraftTemplate {
    fn new(craft: Craft, cells: CellGroup, heading: LotPlace, rule: Rule) -> Self {
        let delay = if craft == Craft::Gun { GUN_PERIOD } else { 0 };
        let later: Vec<_> = cells.generations(rule).take(delay + 1).last().iter().flat_map(CellGroup::cells).collect();
        let ship = CellGroup::of_cells(later.iter().copied().filter(|cell| delay == 0 || !cells.has(*cell)));
        let mut phases: Vec<_> = ship.generations(rule).take(PERIOD + 1).collect();
        let lots = if craft == Craft::Spaceship { 2 } else { 1 };
        let shift = (heading.0 * lots, heading.1 * lots);
        if ship.is_empty() || phases.pop() != Some(ship.moved(shift)) {
            phases.clear();
        }
        Self { cells, heading, phases, shift, delay: delay as u64 }
    }

    /// The offset from the pattern's middle to that of the ship that it sends.
    fn muzzle(&self) -> Option<LotPlace> {
        let (x, y) = self.phases.first()?.bounds().middle();
        Some((x.floor() as i64, y.floor() as i64))
    }

    fn fits_at(&self, start: LotPlace, city: &Snapshot) -> bool {
        self.cells.cells().all(|(x, y)| city.plan.is_open((x + start.0, y + start.1)))
    }

    fn has_room_at(&self, start: LotPlace, city: &Snapshot) -> bool {
        let lots = self.cells.bounds().moved(start.0, start.1).grown(2);
        city.cells.places_in(lots).next().is_none() && self.fits_at(start, city)
    }

    fn course(&self, start: LotPlace, city: &Snapshot, rule: Rule) -> Option<Trajectory> {
        let from = DVec2::from(self.phases.first()?.bounds().moved(start.0, start.1).middle());
        let velocity = DVec2::new(self.shift.0 as f64, self.shift.1 as f64) / PERIOD as f64;
        let until = |time: u64, end| Trajectory {
            from,
            to: from + velocity * time as f64,
            generations: self.delay + time,
            end,
        };
        for time in 0..LONGEST_COURSE {
            let (laps, phase) = ((time / PERIOD as u64) as i64, &self.phases[time as usize % PERIOD]);
            let ship = phase.clone().moved((start.0 + laps * self.shift.0, start.1 + laps * self.shift.1));
            if !ship.cells().all(|cell| city.plan.is_open(cell)) {
                return Some(until(time, TrajectoryEnd::Edge));
            }
            let (middle, bounds) = (from + velocity * time as f64, ship.bounds());
            let gap = |(x, y): &LotPlace| (DVec2::new(*x as f64, *y as f64) + 0.5).distance(middle);
            let Some(nearest) =
                city.cells.places_in(bounds.grown(2)).min_by(|one, other| gap(one).total_cmp(&gap(other)))
            else {
                continue;
            };
            let near: Vec<_> = city.cells.places_in(bounds.grown(4)).collect();
            if ship.meets(&CellGroup::of_cells(near.into_iter()), rule) {
                return Some(until(time, TrajectoryEnd::Cell(nearest)));
            }
        }
        Some(until(LONGEST_COURSE, TrajectoryEnd::Open))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TrajectoryEnd {
    Open,
    /// The edge of the grid, or of the land that can be built on.
    Edge,
    Cell(LotPlace),
}

#[derive(Clone, Copy)]
pub(super) struct Trajectory {
    pub from: DVec2,
    pub to: DVec2,
    pub generations: u64,
    pub end: TrajectoryEnd,
}

impl Trajectory {
    fn hits(&self, (x, y): LotPlace) -> bool {
        matches!(self.end, TrajectoryEnd::Cell((east, south)) if Rect::new(x, y, 1, 1).grown(NEAR).contains(east, south))
    }
}

/// A launch that is ready to go.
#[derive(Clone)]
pub(super) struct Aim {
    pub cells: CellGroup,
    pub heading: LotPlace,
    /// None for a pattern that does not travel.
    pub course: Option<Trajectory>,
    /// What its course ends at, if that has a name.
    pub obstacle: Option<&'static str>,
    /// Whether it is clear of all cells.
    pub has_room: bool,
}

/// What the pointer asks for.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct AimRequest {
    /// Where it was pressed, while it is down.
    pub from: Option<LotPlace>,
    pub to: LotPlace,
    /// The building that it is on.
    pub target: Option<LotPlace>,
}

#[derive(Default)]
pub(super) struct Launcher {
    pub craft: Craft,
    /// One for each heading, and what they were made for.
    models: Vec<CraftTemplate>,
    made_for: Option<(Craft, Rule)>,
    /// The index in `models` of the last launch or aim.
    heading: usize,
    aim: Option<Aim>,
    aimed_for: Option<(AimRequest, Snapshot)>,
    /// The last launch, and its generation.
    launched: Option<(Aim, u64)>,
    /// Where the pointer was at that launch, until it moves on.
    resting_at: Option<DVec2>,
}

impl Launcher {
    pub fn aim(&self) -> Option<&Aim> {
        self.aim.as_ref()
    }

    /// The last launch, for as long as it is on its way.
    pub fn under_way(&self, generation: u64) -> Option<&Aim> {
        let (aim, since) = self.launched.as_ref()?;
        (*since..since + aim.course?.generations).contains(&generation).then_some(aim)
    }

    pub fn forget_the_last(&mut self) {
        self.launched = None;
    }

    pub fn rests_at(&mut self, pointer: Option<DVec2>) -> bool {
        const STIR: f64 = 0.05;
        self.resting_at.take_if(|resting| pointer.is_none_or(|pointer| pointer.distance(*resting) > STIR));
        self.resting_at.is_some()
    }

    /// The generation of the last launch, unless that has been undone.
    pub fn launched_in(&self) -> Option<u64> {
        self.launched.as_ref().map(|(_, generation)| *generation)
    }

    pub fn launch(&mut self, generation: u64, pointer: Option<DVec2>) -> Option<&Aim> {
        (self.aimed_for, self.resting_at) = (None, pointer);
        Some(&self.launched.insert((self.aim.take()?, generation)).0)
    }

    /// With no gesture, it aims at nothing.
    pub fn point(&mut self, gesture: Option<AimRequest>, city: &Snapshot, rule: Rule) {
        let Some(gesture) = gesture else { return (self.aim, self.aimed_for) = (None, None) };
        if self.made_for.replace((self.craft, rule)) != Some((self.craft, rule)) {
            let (cells, facing) = (self.craft.cells(), self.craft.source().1);
            (self.models, self.aimed_for) = (Vec::new(), None);
            for turn in Orientation::all() {
                if self.models.iter().all(|model| model.heading != turn.apply(facing)) {
                    self.models.push(CraftTemplate::new(self.craft, turn.turn(cells), turn.apply(facing), rule));
                }
            }
        }
        if self.aimed_for.as_ref().is_some_and(|(known, seen)| *known == gesture && seen.is(city)) {
            return;
        }
        let end = |aim: &Aim| aim.course.map(|course| course.end);
        let (before, mut aim) = (self.aim.take(), self.plot(gesture, city, rule));
        if let Some(aim) = &mut aim
            && let Some(TrajectoryEnd::Cell(lot)) = end(aim)
        {
            let name = || Some(object_at(city, rule, lot)?.name(rule)?.0);
            aim.obstacle = before.filter(|before| end(before) == end(aim)).map_or_else(name, |before| before.obstacle);
        }
        (self.aim, self.aimed_for) = (aim, Some((gesture, city.clone())));
    }

    /// Aims at the first of some buildings that can be reached, or else sets out from near a lot.
    pub fn point_at_any(&mut self, targets: &[LotPlace], near: LotPlace, city: &Snapshot, rule: Rule) {
        for target in targets {
            self.point(Some(AimRequest { from: None, to: *target, target: Some(*target) }), city, rule);
            if self.aim.as_ref().is_some_and(|aim| aim.has_room && aim.course.is_none_or(|course| course.hits(*target)))
            {
                return;
            }
        }
        self.point(Some(AimRequest { from: None, to: near, target: None }), city, rule);
    }

    fn plot(&mut self, AimRequest { from, to, target }: AimRequest, city: &Snapshot, rule: Rule) -> Option<Aim> {
        let pressed = from.unwrap_or(to);
        let (east, south) = (to.0 - pressed.0, to.1 - pressed.1);
        let drag = east.abs().max(south.abs());
        if drag >= 2 {
            let along = |index: &usize| self.models[*index].heading.0 * east + self.models[*index].heading.1 * south;
            self.heading = (0..self.models.len()).max_by_key(along)?;
        }
        let aim = |model: &CraftTemplate, start: LotPlace| Aim {
            cells: model.cells.clone().moved(start),
            heading: model.heading,
            course: model.course(start, city, rule),
            obstacle: None,
            has_room: model.has_room_at(start, city),
        };
        let model = &self.models[self.heading];
        let start = nearest_room(model, pressed, city).or(Some(pressed).filter(|lot| model.fits_at(*lot, city)));
        let plain = start.map(|start| aim(model, start));
        let is_missed =
            |target: &LotPlace| !plain.as_ref().and_then(|aim| aim.course).is_some_and(|course| course.hits(*target));
        // Four headings seldom lead from just here to just there, so the start slides to where one does.
        let lane = match target {
            Some(target) if drag < 2 => self.lane_to(target, None, city, rule),
            Some(target) if is_missed(&target) => self.lane_to(target, Some((pressed, drag.max(8))), city, rule),
            _ => None,
        };
        lane.map(|(model, start)| aim(model, start)).or(plain)
    }

    /// A start from which a ship hits a target; if one is stated, within a given distance of a lot.
    fn lane_to(
        &self,
        target: LotPlace,
        near: Option<(LotPlace, i64)>,
        city: &Snapshot,
        rule: Rule,
    ) -> Option<(&CraftTemplate, LotPlace)> {
        const MOST_PLOTTED: usize = 40;
        let mut starts = Vec::new();
        for (index, model) in self.models.iter().enumerate() {
            let Some(muzzle) = model.muzzle() else { continue };
            let (east, south) = model.heading;
            for (run, aside) in (4..60).flat_map(|run| [0, -1, 1].map(|aside| (run, aside))) {
                let (x, y) = (target.0 - muzzle.0 - run * east, target.1 - muzzle.1 - run * south);
                let start = if south == 0 { (x, y + aside) } else { (x + aside, y) };
                let cost = match near {
                    Some(((x, y), most)) => {
                        Some((start.0 - x).pow(2) + (start.1 - y).pow(2)).filter(|gap| *gap <= most * most)
                    }
                    None => Some((run - USUAL_RUN).pow(2)),
                };
                starts.extend(cost.map(|cost| (cost + 4 * aside.abs(), index, start)));
            }
        }
        starts.sort_unstable();
        let starts = starts.into_iter().map(|(_, index, start)| (&self.models[index], start));
        let mut free = starts.filter(|(model, start)| model.has_room_at(*start, city)).take(MOST_PLOTTED);
        free.find(|(model, start)| model.course(*start, city, rule).is_some_and(|course| course.hits(target)))
    }
}

/// Searches for free space in rings about a lot, further and coarser for a large pattern.
fn nearest_room(model: &CraftTemplate, (x, y): LotPlace, city: &Snapshot) -> Option<LotPlace> {
    let step = 1 + model.cells.bounds().width.max(model.cells.bounds().height) / 16;
    (0..=10i64).find_map(|ring| {
        let square = (-ring..=ring).flat_map(|south| (-ring..=ring).map(move |east| (east, south)));
        let rim = square.filter(|(east, south)| east.abs().max(south.abs()) == ring);
        let free = rim.filter(|(east, south)| model.has_room_at((x + east * step, y + south * step), city));
        free.min_by_key(|(east, south)| east * east + south * south)
            .map(|(east, south)| (x + east * step, y + south * step))
    })
}
