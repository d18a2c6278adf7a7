//! Life's known objects in every orientation, to be matched against the lots of a tile.

use std::sync::LazyLock;

use super::{
    CellGroup, Object, Orientation,
    group::{RowRule, dilate, halo},
    names,
};
use crate::{
    life::{Rect, Rule},
    pattern::Pattern,
};

/// The kinds of object that are each drawn in their own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Species {
    Block,
    Blinker,
    Beehive,
    Loaf,
    Boat,
    Ship,
    Tub,
    Pond,
    LongBoat,
    Toad,
    Beacon,
    Barge,
    Pulsar,
    /// Any other known still life or oscillator that is drawn as a landmark.
    Rarity,
    Spaceship,
}

impl Species {
    /// None for an object that is drawn as ordinary cells.
    fn of(name: &str, object: &Object) -> Option<Self> {
        Some(match name {
            "block" => Self::Block,
            "blinker" => Self::Blinker,
            "beehive" => Self::Beehive,
            "loaf" => Self::Loaf,
            "boat" => Self::Boat,
            "ship" => Self::Ship,
            "tub" => Self::Tub,
            "pond" => Self::Pond,
            "long boat" => Self::LongBoat,
            "toad" => Self::Toad,
            "beacon" => Self::Beacon,
            "barge" => Self::Barge,
            "pulsar" => Self::Pulsar,
            "pentadecathlon" => Self::Rarity,
            _ if object.period <= 2 => Self::Rarity,
            _ if object.moves() && name.ends_with("spaceship") || name == "glider" => Self::Spaceship,
            _ => return None,
        })
    }

    /// Whether a soup typically leaves at least several of this species.
    pub fn is_usual(self) -> bool {
        self.is_common() || matches!(self, Self::Ship | Self::Tub | Self::Pond)
    }

    /// Whether a soup typically leaves dozens of this species.
    pub fn is_common(self) -> bool {
        matches!(self, Self::Block | Self::Blinker | Self::Beehive | Self::Loaf | Self::Boat)
    }
}

/// One object in one orientation, through one period.
#[derive(Debug, PartialEq)]
pub(crate) struct Cycle {
    pub species: Species,
    pub apgcode: &'static str,
    /// Maps the apgcode's cells, with their north-west corner at the origin, to the first phase.
    pub orientation: Orientation,
    /// Each phase, and then the first again, moved by `shift`.
    pub phases: Vec<CellGroup>,
    pub shift: (i64, i64),
    /// The lots that are alive in any phase, and in every phase.
    pub envelope: CellGroup,
    pub stator: CellGroup,
}

impl Cycle {
    fn new(species: Species, apgcode: &'static str, object: &Object, orientation: Orientation) -> Self {
        let mut phases: Vec<_> = object.phases(Rule::LIFE).iter().map(|phase| orientation.turn(phase)).collect();
        let shift = orientation.apply(object.shift);
        phases.push(phases[0].clone().moved(shift));
        let envelope = phases.iter().try_fold(phases[0].clone(), |all, phase| all.union(phase)).expect("it is small");
        let stator: Vec<_> = envelope.cells().filter(|cell| phases.iter().all(|phase| phase.has(*cell))).collect();
        Self { species, apgcode, orientation, phases, shift, envelope, stator: CellGroup::of_cells(stator.into_iter()) }
    }

    pub fn period(&self) -> usize {
        self.phases.len() - 1
    }

    /// The cells in each generation of one period from `phase`, both ends included.
    pub fn ahead(&self, phase: usize) -> impl Iterator<Item = CellGroup> {
        let Self { phases, shift, .. } = self;
        let next_time = phases[1..=phase].iter().map(|phase| phase.clone().moved(*shift));
        phases[phase..].iter().cloned().chain(next_time)
    }

    /// Whether the object runs undisturbed by `others` for one period from `phase`. With `is_aloof`, the object must
    /// not affect them either.
    pub fn is_left_alone(&self, phase: usize, mut others: CellGroup, is_aloof: bool) -> bool {
        let phases: Vec<_> = self.ahead(phase).collect();
        let Some(mut all) = phases[0].union(&others) else { return false };
        phases.windows(2).all(|pair| {
            (all, others) = (all.stepped(&RowRule::Life), others.stepped(&RowRule::Life));
            let (frame, halo) = halo(&pair[0], &pair[1]);
            let real = all.rows_in(frame).into_iter().zip(halo).map(|(all, halo)| all & halo);
            real.eq(pair[1].rows_in(frame)) && (!is_aloof || pair[1].union(&others).as_ref() == Some(&all))
        })
    }
}

/// What a tile's lots must show for an object to be there.
#[derive(Debug)]
pub(crate) struct Template {
    pub cycle: &'static Cycle,
    pub phase: usize,
    /// The first live cell in reading order, where matching starts. In the cycle's coordinates.
    pub anchor: (i64, i64),
    /// Two masks over a [`glimpse`] from the anchor: the lots that must be alive, and all the lots that are compared.
    pub glimpse: [u64; 2],
    /// The rectangle that the bit rows in the fields below cover.
    pub frame: Rect,
    pub cells: Vec<u128>,
    pub stator: Vec<u128>,
    /// The lots within one, two and three lots of `cells`.
    pub surroundings: [Vec<u128>; 3],
}

/// The 8×8 lots round an anchor, as one word. `row` gives eight lots from a place eastward.
pub(crate) fn glimpse((x, y): (i64, i64), row: impl Fn((i64, i64)) -> u64) -> u64 {
    (0..8).fold(0, |word, south| word | row((x - 3, y - 1 + south)) << (8 * south))
}

impl Template {
    fn new(cycle: &'static Cycle, phase: usize, cells: &CellGroup, anchor: (i64, i64)) -> Self {
        let frame = cells.bounds().grown(3);
        let mut near = cells.rows_in(frame);
        let surroundings = [(); 3].map(|()| {
            dilate(&mut near);
            near.clone()
        });
        let halo = CellGroup::of_rows(frame.x, frame.y, surroundings[0].clone());
        let glimpse =
            [cells, &halo].map(|lots| glimpse(anchor, |(x, y)| lots.rows_in(Rect::new(x, y, 8, 1))[0] as u64));
        let (cells, stator) = (cells.rows_in(frame), cycle.stator.rows_in(frame));
        Self { cycle, phase, anchor, glimpse, frame, cells, stator, surroundings }
    }
}

static CYCLES: LazyLock<Vec<Cycle>> = LazyLock::new(|| {
    let mut cycles = Vec::<Cycle>::new();
    for (apgcode, name) in names::all() {
        let object = spelled(apgcode);
        let (Some(species), first) = (Species::of(name, &object), cycles.len()) else { continue };
        for cycle in Orientation::all().map(|orientation| Cycle::new(species, apgcode, &object, orientation)) {
            let is_same = |known: &Cycle| known.phases.iter().any(|phase| phase.shift_from(&cycle.phases[0]).is_some());
            if !cycles[first..].iter().any(is_same) {
                cycles.push(cycle);
            }
        }
    }
    cycles
});

/// Decodes a known apgcode into its object under Life.
pub(super) fn spelled(apgcode: &str) -> Object {
    let pattern = Pattern::read(apgcode.as_bytes(), u64::MAX).expect("the known codes are tested");
    let (cells, table) = (CellGroup::of_cells(pattern.cells.sorted().into_iter()), RowRule::Life);
    let later = std::iter::successors(Some(cells.stepped(&table)), |cells| Some(cells.stepped(&table)));
    let repeat = (1..).zip(later).find_map(|(period, later)| Some((period, later.shift_from(&cells)?)));
    let (period, shift) = repeat.expect("the search has no end");
    Object { cells, period, shift }
}

/// Still lifes and period-2 oscillators, commonest first. Each matches the lots that are alive in either phase, and its
/// anchor is always alive.
pub(crate) fn quiet_templates() -> &'static [Template] {
    static TEMPLATES: LazyLock<Vec<Template>> = LazyLock::new(|| {
        let template =
            |cycle: &'static Cycle| Some(Template::new(cycle, 0, &cycle.envelope, cycle.stator.cells().next()?));
        CYCLES.iter().filter(|cycle| cycle.period() <= 2).filter_map(template).collect()
    });
    &TEMPLATES
}

/// Spaceships and oscillators of period over 2, with a template for each phase.
pub(crate) fn restless_templates() -> &'static [Template] {
    static TEMPLATES: LazyLock<Vec<Template>> = LazyLock::new(|| {
        let templates = |cycle: &'static Cycle| {
            let phases = cycle.phases[..cycle.period()].iter().enumerate();
            phases.filter_map(move |(phase, cells)| Some(Template::new(cycle, phase, cells, cells.cells().next()?)))
        };
        CYCLES.iter().filter(|cycle| cycle.period() > 2).flat_map(templates).collect()
    });
    &TEMPLATES
}
