//! A stepper that goes cell by cell, straight from the rule.

use super::*;

pub(super) fn is_open(terrain: bool, x: i64, y: i64) -> bool {
    !terrain || (x.div_euclid(5) * 7 + y.div_euclid(3) * 3).rem_euclid(11) != 0
}

#[derive(Clone)]
pub(crate) struct Plain {
    pub grid: Grid,
    pub rule: Rule,
    pub(super) terrain: bool,
    pub generation: u64,
    pub lots: HashMap<(i64, i64), Lot, rustc_hash::FxBuildHasher>,
}

impl Plain {
    pub fn of(cells: &WorldSnapshot, rule: Rule) -> Self {
        let lots = remembered(cells).into_iter().collect();
        Self { grid: cells.grid, rule, terrain: false, generation: cells.generation, lots }
    }

    pub fn at(&self, x: i64, y: i64) -> Lot {
        match self.grid.touching(x, y) {
            Some(place) => self.lots.get(&place).copied().unwrap_or_default(),
            None => Lot { alive: self.grid.border == Border::Alive, ..Lot::default() },
        }
    }

    pub fn step(&mut self) {
        let live = self
            .lots
            .iter()
            .filter(|(_, lot)| lot.alive || lot.ruin != 0)
            .map(|((x, y), _)| Rect::new(*x, *y, 1, 1).grown(1));
        // A tube is stepped from side to side.
        let live = live.map(|lots| lots.union(&self.grid.limits().map_or(lots, |_| self.grid.area())));
        let rule = self.rule.as_run(self.generation);
        let Some(area) = self.grid.bounds().or(live.reduce(|a, b| a.union(&b))) else {
            self.generation += 1;
            return;
        };
        let mut changes = Vec::new();
        for y in area.y..area.bottom() {
            for x in (area.x..area.right()).filter(|x| self.grid.contains(*x, y)) {
                let around = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]
                    .map(|(dx, dy)| self.at(x + dx, y + dy));
                let old = self.at(x, y);
                let patch = [&around[..4], &[old], &around[4..]]
                    .into_iter()
                    .flatten()
                    .fold(0, |patch, lot| patch << 1 | usize::from(lot.alive));
                let by_rule = old.ruin == 0 && rule.lives(patch) && is_open(self.terrain, x, y);
                let alive = by_rule || old.sprawl;
                let sprawl = old.sprawl || (old.alive && by_rule && around.iter().any(|lot| lot.sprawl));
                let state = if old.alive && !alive { 2 } else { u16::from(old.ruin) + u16::from(old.ruin != 0) };
                let new = Lot {
                    alive,
                    ruin: (state % self.rule.states()) as u8,
                    sprawl,
                    changed: if alive == old.alive { old.changed } else { Some(self.generation + 1) },
                };
                if new != old {
                    changes.push(((x, y), new));
                }
            }
        }
        self.lots.extend(changes);
        self.generation += 1;
    }

    pub fn remembered(&self) -> BTreeMap<(i64, i64), Lot> {
        let recent = |lot: &Lot| {
            lot.alive || lot.ruin != 0 || lot.changed.is_some_and(|changed| self.generation - changed <= HORIZON)
        };
        self.lots.iter().filter(|(_, lot)| recent(lot)).map(|(place, lot)| (*place, *lot)).collect()
    }
}
