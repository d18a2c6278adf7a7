//! Finds the known objects on and round a tile. Whatever it finds, the census has under the same name.

use super::{
    TileNeighbourhood,
    mask::{MARGIN, Mask, Place},
};
use crate::{
    life::{Border, Record, Rect},
    objects::{CellGroup, Species, Template, glimpse, quiet_templates, restless_templates},
};

/// An object must be undisturbed for this many generations to be a landmark. A gun's or shuttle's blocks never are.
pub(super) const LANDMARK_AGE: u64 = 48;

/// Nothing may have stirred within this many lots of an oscillator of period over 2, or it might be hit mid-period.
const CLEARANCE: i64 = 6;
const CLEAR_GENERATIONS: u64 = 16;

/// Only cells within this many lots can affect a spaceship or a blinker within its period.
const BEARING: i64 = 7;

/// A template where it matches.
#[derive(Clone, Copy)]
pub(super) struct Match {
    pub template: &'static Template,
    /// Where the template's origin lies.
    origin: Place,
}

impl PartialEq for Match {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.template, other.template) && self.origin == other.origin
    }
}

impl Match {
    pub fn species(&self) -> Species {
        self.template.cycle.species
    }

    /// Converts one of the template's lots to a place on the tile.
    pub fn place(&self, (x, y): (i64, i64)) -> Place {
        (self.origin.0 + x as i32, self.origin.1 + y as i32)
    }

    /// Converts a place on the tile to one of the template's lots.
    pub fn own_lot(&self, (column, row): Place) -> (i64, i64) {
        ((column - self.origin.0).into(), (row - self.origin.1).into())
    }

    pub fn anchor(&self) -> Place {
        self.place(self.template.anchor)
    }

    fn lots(&self, lots: Rect) -> Rect {
        lots.moved(self.origin.0.into(), self.origin.1.into())
    }

    /// A mask's rows over some of the template's lots. None if it does not reach so far.
    fn rows<'a>(&self, mask: &'a Mask, lots: Rect) -> Option<impl Iterator<Item = u128> + use<'a>> {
        let lots @ Rect { x, y, width, .. } = self.lots(lots);
        let row = move |row: i64| mask.run((x as i32, row as i32), width as i32).into();
        Rect::new(0, 0, 64, 64).grown(MARGIN.into()).encloses(&lots).then(|| (y..lots.bottom()).map(row))
    }

    /// Whether a mask has just the `wanted` lots among some others, all in the template's frame.
    fn shows(&self, mask: &Mask, wanted: impl IntoIterator<Item = u128>, among: &[u128]) -> bool {
        let rows = self.rows(mask, self.template.frame);
        rows.is_some_and(|rows| rows.zip(among).zip(wanted).all(|((row, among), wanted)| row & among == wanted))
    }

    /// Whether a neighbour that has not stirred needs it to stop a birth, as a table does its block.
    fn is_leant_on(&self, alive: &Mask, stirred: &Mask) -> bool {
        let Template { frame, cells, surroundings: [halo, ..], .. } = self.template;
        let [alive, stirred] = [alive, stirred].map(|mask| self.rows(mask, *frame).into_iter().flatten());
        let others: Vec<_> =
            alive.zip(stirred).zip(cells).map(|((alive, stirred), own)| alive & !stirred & !own).collect();
        others.windows(3).zip(&halo[1..]).any(|(rows, halo)| {
            let count = |column: i64| rows.iter().map(|row| (row >> (column - 1) & 7).count_ones()).sum::<u32>();
            (1..frame.width - 1).any(|column| halo >> column & 1 == 1 && count(column) == 3)
        })
    }

    /// What a mask has among some of the template's lots, but for its `own`.
    fn others(&self, mask: &Mask, lots: Rect, own: &CellGroup) -> Option<CellGroup> {
        let rows = self.rows(mask, lots)?.zip(own.rows_in(lots)).map(|(row, own)| row & !own);
        Some(CellGroup::of_rows(lots.x, lots.y, rows.collect()))
    }

    /// Whether what is alive round it leaves it alone for a period, from the phase that it is in.
    fn is_left_alone(&self, alive: &Mask) -> bool {
        let Template { cycle, frame, .. } = self.template;
        let is_now = |phase: &usize| {
            let rows = cycle.phases[*phase].rows_in(*frame);
            self.shows(alive, rows, &self.template.surroundings[0])
        };
        let phase = (self.template.phase..cycle.period()).find(is_now);
        phase.is_some_and(|phase| {
            let others = self.others(alive, frame.grown(BEARING - 3), &cycle.phases[phase]);
            others.is_some_and(|others| others.is_empty() || cycle.is_left_alone(phase, others, cycle.period() > 2))
        })
    }

    /// A neighbourhood can't see what lies beyond a border that is not dead.
    fn sees_round(&self, neighbourhood: &TileNeighbourhood, lots: Rect) -> bool {
        let (grid, tile) = (neighbourhood.plan.grid, neighbourhood.square);
        matches!(grid.border, Border::Dead | Border::Strip(_))
            || grid.limits().is_none_or(|limits| limits.encloses(&self.lots(lots).moved(tile.x, tile.y)))
    }
}

/// The templates that `lots` look like from an anchor.
fn candidates(templates: &'static [Template], lots: &Mask, anchor: Place) -> impl Iterator<Item = Match> + use<> {
    let seen = glimpse((anchor.0.into(), anchor.1.into()), |(x, y)| lots.run((x as i32, y as i32), 8));
    let alike = templates.iter().filter(move |template| seen & template.glimpse[1] == template.glimpse[0]);
    alike.map(move |template| {
        let (x, y) = template.anchor;
        Match { template, origin: (anchor.0 - x as i32, anchor.1 - y as i32) }
    })
}

/// The set lots with no set neighbour to the west or in the row above: the possible anchors.
fn firsts(lots: &Mask) -> Mask {
    let mut firsts = *lots;
    for (row, lots) in firsts.0[1..].iter_mut().zip(lots.0.windows(2)) {
        *row &= !(lots[1] << 1 | lots[0] << 1 | lots[0] | lots[0] >> 1);
    }
    firsts
}

/// The still lifes and blinking oscillators that have lasted, and that have a cell on the tile or near it.
pub(super) fn settled(neighbourhood: &TileNeighbourhood) -> Vec<Match> {
    /// No such object is wider.
    const REACH: i32 = 10;
    let old = neighbourhood.aged(LANDMARK_AGE);
    if old.is_empty() {
        return Vec::new();
    }
    let (stirred, mut found) = (neighbourhood.stirred(LANDMARK_AGE), Vec::new());
    let phases = [0, 1].map(|parity| neighbourhood.mask(|record, _| *record.alive(parity)));
    let (in_use, now) = (phases[0] | phases[1], &phases[neighbourhood.latest_clock() as usize % 2]);
    let is_object = |found: &Match| {
        let Template { cycle, cells, stator, surroundings, frame, .. } = found.template;
        let is_alone = |within: usize| found.shows(&in_use, cells.iter().copied(), &surroundings[within - 1]);
        let is_calm = |within: usize| found.shows(&stirred, std::iter::repeat(0), &surroundings[within - 1]);
        // In a soup, what stirs so near has only missed it. In a pattern it may well be the rest of an oscillator.
        let has_had_peace = is_calm(if neighbourhood.plan.geography.is_soup { 1 } else { 2 });
        has_had_peace
            && is_alone(1)
            && found.shows(&old, stator.iter().copied(), cells)
            && (is_calm(cycle.period() + 1) || found.is_left_alone(now))
            && (is_alone(2) || !phases.iter().any(|alive| found.is_leant_on(alive, &stirred)))
            && found.sees_round(neighbourhood, frame.grown(cycle.period() as i64 - 2))
    };
    for anchor in firsts(&old).places(REACH) {
        found.extend(candidates(quiet_templates(), &in_use, anchor).find(is_object));
    }
    found
}

/// The spaceships, and the oscillators that do more than blink, within `reach` of the tile.
pub(super) fn restless(neighbourhood: &TileNeighbourhood, reach: i32) -> Vec<Match> {
    // Cells that have just been sown have no past yet, and are all that their tile has.
    let is_sown = |record: &Record| record.stamps.is_empty() && record.cells.contains(&[0; 64]);
    let generation = neighbourhood.latest_clock();
    let busy = neighbourhood.mask(|record, clock| match is_sown(record) {
        true => record.in_use(),
        false => record.stamped_since(clock as i64 - 1),
    });
    if busy.is_empty() {
        return Vec::new();
    }
    let alive =
        neighbourhood.mask(|record, _| if is_sown(record) { record.in_use() } else { *record.alive(generation) });
    let stirred = std::cell::OnceCell::new();
    let is_object = |found: &Match| {
        let template @ Template { cycle, cells, surroundings, frame, .. } = found.template;
        let is_open = |lot| neighbourhood.plan.is_open(neighbourhood.coordinates(found.place(lot)));
        if !found.shows(&alive, cells.iter().copied(), &surroundings[0]) {
            return false;
        }
        let is_ship = cycle.species == Species::Spaceship;
        let around = if is_ship { frame.grown(BEARING - 3) } else { cycle.envelope.bounds().grown(CLEARANCE) };
        let is_clear = || {
            let stirred = stirred.get_or_init(|| neighbourhood.stirred(CLEAR_GENERATIONS));
            found.others(stirred, around, &cycle.envelope).is_some_and(|stirred| stirred.is_empty())
        };
        (is_ship || is_clear())
            && found.is_left_alone(&alive)
            && found.sees_round(neighbourhood, around)
            && cycle.ahead(template.phase).all(|cells| cells.cells().all(is_open))
    };
    let anchors = firsts(&alive) & busy.grown(2);
    anchors
        .places(reach)
        .filter_map(|anchor| candidates(restless_templates(), &alive, anchor).find(is_object))
        .collect()
}
