//! What the next generation holds for each lot, and why.

use super::Snapshot;
use crate::life::{Border, MIDDLE, Neighbourhood, Rect, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Prospect {
    pub is_alive: bool,
    /// Whether it is alive in the next generation.
    pub lives: bool,
    pub neighbours: u32,
    /// Whether sprawl or the terrain decides it, against the rule.
    pub is_overruled: bool,
    /// The state of its ruin, or 0.
    pub ruin: u8,
}

pub(crate) struct Forecast<'a> {
    city: &'a Snapshot,
    rule: Rule,
    neighbourhood: Neighbourhood,
    lots: Rect,
    /// Row by row, with a ring of one lot all round.
    alive: Vec<bool>,
}

impl<'a> Forecast<'a> {
    /// For `lots` of the grid, which take a byte each.
    pub fn new(city: &'a Snapshot, rule: Rule, lots: Rect) -> Self {
        let (ringed, grid) = (lots.grown(1), city.plan.grid);
        let mut alive = vec![false; (ringed.width * ringed.height) as usize];
        let mut set =
            |(x, y): (i64, i64), is_alive| alive[((y - ringed.y) * ringed.width + x - ringed.x) as usize] = is_alive;
        city.cells.places_in(lots).for_each(|place| set(place, true));
        let across = (ringed.x..ringed.right()).flat_map(|x| [(x, ringed.y), (x, lots.bottom())]);
        for (x, y) in across.chain((lots.y..lots.bottom()).flat_map(|y| [(ringed.x, y), (lots.right(), y)])) {
            set((x, y), grid.touching(x, y).map_or(grid.border == Border::Alive, |(x, y)| city.cells.lot(x, y).alive));
        }
        Self { city, rule: rule.as_run(city.generation()), neighbourhood: rule.neighbourhood(), lots, alive }
    }

    /// The lots that are alive or beside one that is. Any other stays empty.
    pub fn prospects(&self) -> impl Iterator<Item = (i64, i64, Prospect)> {
        let width = self.lots.width as usize + 2;
        (self.lots.y..self.lots.bottom()).zip(0..).flat_map(move |(y, row)| {
            let [above, middle, below] = [0, 1, 2].map(|down| &self.alive[(row + down) * width..][..width]);
            let columns = above.iter().zip(middle).zip(below);
            let patches = columns.scan(0, |patch, ((above, middle), below)| {
                *patch = *patch << 1 & 0b110_110_110
                    | usize::from(*above) << 6
                    | usize::from(*middle) << 3
                    | usize::from(*below);
                Some(*patch)
            });
            let patches = patches.skip(2).zip(self.lots.x..).filter(|(patch, _)| *patch != 0);
            patches.map(move |(patch, x)| (x, y, self.prospect(x, y, patch)))
        })
    }

    fn prospect(&self, x: i64, y: i64, patch: usize) -> Prospect {
        let ruin = if self.city.cells.ruin_count() > 0 { self.city.cells.ruin(x, y) } else { 0 };
        let (is_alive, by_rule) = (patch & MIDDLE != 0, ruin == 0 && self.rule.lives(patch));
        let is_overruled = match (is_alive, by_rule) {
            (true, false) => self.city.cells.is_sprawl(x, y),
            (false, true) => !self.city.plan.land.is_open(x, y),
            _ => false,
        };
        Prospect {
            is_alive,
            lives: by_rule != is_overruled,
            neighbours: self.neighbourhood.count(patch),
            is_overruled,
            ruin,
        }
    }
}

impl Prospect {
    /// None off the grid.
    pub fn at(city: &Snapshot, rule: Rule, (x, y): (i64, i64)) -> Option<Self> {
        let forecast = city.plan.grid.contains(x, y).then(|| Forecast::new(city, rule, Rect::new(x, y, 1, 1)))?;
        let found = forecast.prospects().next().map(|(.., prospect)| prospect);
        Some(found.unwrap_or_else(|| forecast.prospect(x, y, 0)))
    }

    /// What will happen after this `generation`, and why.
    pub fn in_words(&self, rule: Rule, generation: u64) -> (&'static str, String) {
        let fate = match (self.is_alive, self.lives) {
            (true, true) => "This cell will survive",
            (true, false) => "This cell will die",
            (false, true) => "A cell will be born here",
            (false, false) => "This lot will stay empty",
        };
        let reason = match (self.is_overruled, self.is_alive) {
            (true, true) => "It is sprawl, which never dies.".into(),
            (true, false) => "It is under water or too steep.".into(),
            (false, _) if self.ruin != 0 => rule.ruin_in_words(self.ruin),
            (false, _) => rule.as_run(generation).reason(self.is_alive, self.neighbours, self.lives),
        };
        (fate, reason)
    }
}
