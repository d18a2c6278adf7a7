//! Keeps the camera on one object. It knows where that will be, and so never lags.

use super::{
    Camera, View,
    framing::{Picture, WIDE_PITCH, fit_beside_panel},
    world_line::WorldLine,
};
use crate::{
    city::{Snapshot, Transition},
    life::{Rect, Rule},
    objects::{Depth, Object, Survey},
};

/// Once its object is hit, the camera comes to rest in about so many generations.
const COASTING: f64 = 6.0;

/// A city of more cells is not looked at to see whether it is one spaceship.
const LARGEST_SHIP: u64 = 2000;

/// The lots that are shown round an object, which leave room for a wake.
const SURROUNDINGS: i64 = 2;

pub(crate) struct Chase {
    line: WorldLine,
    /// The latest of its times at which it has been seen.
    last_seen: i64,
}

impl Chase {
    fn of(object: &Object, city: &Snapshot, rule: Rule) -> Self {
        Self { line: WorldLine::new(object, rule, city.generation()), last_seen: 0 }
    }

    /// Of the object that has a cell on or nearest to a lot. None if the city has no object.
    pub fn nearest(city: &Snapshot, rule: Rule, (x, y): (i64, i64)) -> Option<Self> {
        let gap = |object: &Object| {
            let gaps = object.cells.cells().map(|cell| ((cell.0 - x) as f64).hypot((cell.1 - y) as f64));
            gaps.fold(f64::MAX, f64::min)
        };
        let (all, mut reach) = (city.cells.bounds()?, 8);
        loop {
            let lots = Rect::new(x, y, 1, 1).grown(reach);
            let objects = Survey::new(&city.cells, rule, city.plan.open_lots(), Some(lots), Depth::FULL).into_objects();
            let nearest = objects.into_iter().min_by(|one, other| gap(one).total_cmp(&gap(other)));
            if lots.encloses(&all) || nearest.as_ref().is_some_and(|object| gap(object) <= reach as f64) {
                return nearest.map(|object| Self::of(&object, city, rule));
            }
            reach += 16.max(reach / 4);
        }
    }

    /// Of a spaceship that is all there is.
    pub fn lone_ship(city: &Snapshot, rule: Rule) -> Option<Self> {
        let population = Some(city.cells.population()).filter(|population| *population <= LARGEST_SHIP)?;
        let lots = city.cells.bounds().filter(|lots| lots.width.max(lots.height) <= 128)?;
        let objects = Survey::new(&city.cells, rule, None, Some(lots), Depth::FULL).into_objects();
        let ship = objects.first().filter(|ship| ship.moves() && ship.cells.population() == population)?;
        Some(Self::of(ship, city, rule))
    }

    /// One of its cells, while it lasts.
    pub fn lot(&self, city: &Snapshot) -> Option<(i64, i64)> {
        self.line.cells(city).next().flatten().filter(|_| self.line.is_in(city))
    }

    /// From the side that `camera` is on, and near enough to count its cells, unless that is a stated `view`.
    pub fn opening(&self, city: &Snapshot, camera: Camera, view: Option<View>, picture: Picture) -> Camera {
        let angle = Camera { pitch: camera.pitch.max(WIDE_PITCH), ..camera };
        let lots = self.line.bounds().grown(SURROUNDINGS);
        if view.is_some() { camera } else { fit_beside_panel(city, lots, angle, picture) }
    }

    /// The camera moved so that the object is in the middle of the part of the picture that no panel covers.
    pub fn aim(&mut self, camera: Camera, shown: &Transition, picture: Picture) -> Camera {
        let city = &shown.to;
        if self.line.is_in(city) {
            self.last_seen = self.last_seen.max(self.line.time_of(city));
        }
        let time = self.line.time_shown(shown);
        let overdue = (time - self.last_seen as f64).max(0.0);
        let place = self.line.place(time - overdue + COASTING * (1.0 - (-overdue / COASTING).exp()), city);
        let camera = camera.looking_at(&city.plan.land, place.into(), camera.distance);
        let camera = if picture.is_map { camera.flattened() } else { camera };
        Camera { target: camera.target - picture.panel_shift(&camera), ..camera }
    }
}
