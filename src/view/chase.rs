//! Keeps the camera on one object. It knows where that will be, and so never lags.

use super::{
    Camera, RIDE_LENS, View,
    camera::bearing,
    framing::{Picture, WIDE_PITCH, fit_beside_panel},
    world_line::WorldLine,
};
use crate::{
    city::{Snapshot, Transition},
    life::{Rect, Rule, World},
    objects::{CellGroup, Depth, Object, Survey},
};

/// Once its object is hit, the camera comes to rest in about this many generations.
const COASTING: f64 = 6.0;

/// How far an object is looked for, in lots: first nearby, since a running soup is slow to survey.
const REACHES: [i64; 2] = [12, 128];

/// A city of more cells is not looked at to see whether it is one spaceship.
const LARGEST_SHIP: u64 = 2000;

/// The lots that are shown round an object, which leave room for a wake.
const SURROUNDINGS: i64 = 2;

#[derive(Clone)]
pub(crate) struct Chase {
    line: WorldLine,
    /// The last generation in which the object was seen, counted from when it was found.
    last_seen: i64,
}

impl Chase {
    pub fn along(line: WorldLine) -> Self {
        Self { line, last_seen: 0 }
    }

    fn of(object: &Object, city: &Snapshot, rule: Rule) -> Self {
        Self::along(WorldLine::new(object, rule, city.generation()))
    }

    /// Chases the object that has a cell on or nearest to a lot. With none within reach, it stays on the lot itself.
    pub fn nearest(city: &Snapshot, rule: Rule, (x, y): (i64, i64)) -> Self {
        let gap = |(east, south): (i64, i64)| ((east - x) as f64).hypot((south - y) as f64);
        let object_gap = |object: &Object| object.cells.cells().map(gap).fold(f64::MAX, f64::min);
        // The lot may be far out on the plane, so the search starts where the cells do.
        let edges =
            city.cells.clusters().map(|(lots, _)| (x.clamp(lots.x, lots.right()), y.clamp(lots.y, lots.bottom())));
        let start = edges.min_by(|one, other| gap(*one).total_cmp(&gap(*other))).unwrap_or((x, y));
        let mut nearest = None;
        for reach in REACHES {
            let lots = Some(Rect::new(start.0, start.1, 1, 1).grown(reach));
            let objects = Survey::new(&city.cells, rule, city.plan.open_lots(), lots, Depth::FULL).into_objects();
            nearest = objects.into_iter().min_by(|one, other| object_gap(one).total_cmp(&object_gap(other)));
            if nearest.as_ref().is_some_and(|object| object_gap(object) <= reach as f64) {
                break;
            }
        }
        let (x, y) = if World::reaches(x, y) { (x, y) } else { (0, 0) };
        let lot = || Object { cells: CellGroup::of_rows(x, y, vec![1]), period: 1, shift: (0, 0) };
        Self::of(&nearest.unwrap_or_else(lot), city, rule)
    }

    /// Chases a spaceship, if that is all there is in the city.
    pub fn lone_ship(city: &Snapshot, rule: Rule) -> Option<Self> {
        let population = Some(city.cells.population()).filter(|population| *population <= LARGEST_SHIP)?;
        let lots = city.cells.bounds().filter(|lots| lots.width.max(lots.height) <= 128)?;
        let objects = Survey::new(&city.cells, rule, None, Some(lots), Depth::FULL).into_objects();
        let ship = objects.first().filter(|ship| ship.moves() && ship.cells.population() == population)?;
        Some(Self::of(ship, city, rule))
    }

    /// One of the object's cells, while it lasts.
    pub fn lot(&self, city: &Snapshot) -> Option<(i64, i64)> {
        self.line.cells(city).next().flatten().filter(|_| self.line.is_in(city))
    }

    /// The first camera: on the side that `camera` is on, and near enough to count cells, unless a `view` is stated.
    pub fn opening(&self, city: &Snapshot, camera: Camera, view: Option<View>, picture: Picture) -> Camera {
        let angle = Camera { pitch: camera.pitch.max(WIDE_PITCH), ..camera };
        let lots = self.line.bounds().grown(SURROUNDINGS);
        if view.is_some() { camera } else { fit_beside_panel(city, lots, angle, picture) }
    }

    /// A camera low behind the object; none unless that moves.
    pub fn astern(&self, camera: Camera) -> Option<Camera> {
        let (way, size) = (self.line.velocity().try_normalize()?, self.line.bounds());
        let distance = 3.2 + 0.5 * size.width.max(size.height) as f64;
        Some(Camera { yaw: bearing(way) + 14.0, pitch: 8.5, distance, lens: RIDE_LENS, ..camera })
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
        let camera = picture.seen_by(camera);
        Camera { target: camera.target - picture.panel_shift(&camera), ..camera }
    }
}
