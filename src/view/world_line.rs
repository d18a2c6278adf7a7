//! Where an object is in any generation, for as long as nothing hits it.

use glam::{DVec2, FloatExt};

use crate::{
    city::{Snapshot, Transition},
    life::{Rect, Rule},
    objects::{CellGroup, Object},
};

#[derive(Clone)]
pub(crate) struct WorldLine {
    /// The generation in which the object was found. Its times count from this.
    generation: u64,
    phases: Vec<CellGroup>,
    shift: (i64, i64),
    /// Where it is on average, which is not quite where its first phase is.
    middle: DVec2,
}

impl WorldLine {
    pub fn new(object: &Object, rule: Rule, generation: u64) -> Self {
        let mut line = Self { generation, phases: object.phases(rule), shift: object.shift, middle: DVec2::ZERO };
        let middles = (0..)
            .zip(&line.phases)
            .map(|(step, phase)| DVec2::from(phase.bounds().middle()) - line.velocity() * f64::from(step));
        line.middle = middles.sum::<DVec2>() / line.phases.len() as f64;
        line
    }

    /// In lots a generation.
    pub fn velocity(&self) -> DVec2 {
        DVec2::new(self.shift.0 as f64, self.shift.1 as f64) / self.phases.len() as f64
    }

    /// The box round it, in the generation in which it was found.
    pub fn bounds(&self) -> Rect {
        self.phases[0].bounds()
    }

    /// Its cells in each generation of a period, from that one on.
    pub fn phases(&self) -> &[CellGroup] {
        &self.phases
    }

    /// The generations from when the object was found to `city`.
    pub fn time_of(&self, city: &Snapshot) -> i64 {
        city.generation() as i64 - self.generation as i64
    }

    /// The same for what a frame shows. Convoys move by the same share.
    pub fn time_shown(&self, shown: &Transition) -> f64 {
        let left = shown.cities().next().unwrap_or(&shown.to);
        (self.time_of(left) as f64).lerp(self.time_of(&shown.to) as f64, shown.part())
    }

    /// Its cells in a city's generation, as far as they are on the grid.
    pub fn cells<'a>(&'a self, city: &'a Snapshot) -> impl Iterator<Item = Option<(i64, i64)>> + 'a {
        let (time, period) = (self.time_of(city), self.phases.len() as i64);
        let [east, south] = [self.shift.0, self.shift.1].map(|lots| lots.saturating_mul(time.div_euclid(period)));
        let cells = self.phases[time.rem_euclid(period) as usize].cells();
        cells.map(move |(x, y)| city.plan.grid.resolve(x + east, y + south))
    }

    pub fn is_in(&self, city: &Snapshot) -> bool {
        self.cells(city).all(|cell| cell.is_some_and(|(x, y)| city.cells.lot(x, y).alive))
    }

    /// Its middle at a time. On a torus that comes round again.
    pub fn place(&self, time: f64, city: &Snapshot) -> DVec2 {
        let place = self.middle + self.velocity() * time;
        let lot = city.plan.grid.resolve(place.x.floor() as i64, place.y.floor() as i64);
        lot.map_or(place, |(x, y)| DVec2::new(x as f64, y as f64) + place.fract_gl())
    }
}
