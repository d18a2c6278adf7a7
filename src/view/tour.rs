//! A flight between wide shots and the busiest streets.

use glam::{DVec2, DVec3, FloatExt};

use super::{Camera, eased_share, framing};
use crate::{
    city::{Growth, Snapshot, noise},
    life::{Rect, count_lots, set_lots},
    scenery::envelope,
};

const LEG_SECONDS: f64 = 8.0;
const TURN_RATE: f64 = -5.0;

/// The eye keeps above a cone of this slope on every roof, so that it climbs before it arrives.
const CONE_SLOPE: f64 = 0.9;
const ROOF_CLEARANCE: f64 = 0.6;

pub(super) struct Tour {
    from: Camera,
    to: Option<Camera>,
    leg: u64,
    seconds: f64,
    /// How far the eye is raised over its path to clear the roofs.
    lift: f64,
}

impl Tour {
    pub fn new(start: Camera) -> Self {
        Self { from: start, to: None, leg: 0, seconds: 0.0, lift: 0.0 }
    }

    pub fn advance(&mut self, elapsed: f64, city: &Snapshot, aspect: f64) -> Camera {
        self.seconds += elapsed;
        if self.seconds >= LEG_SECONDS {
            let arrived = self.to.take().unwrap_or(self.from);
            self.from = Camera { yaw: self.from.yaw + TURN_RATE * LEG_SECONDS, ..arrived };
            (self.leg, self.seconds) = (self.leg + 1, self.seconds % LEG_SECONDS);
        }
        let to = *self.to.get_or_insert_with(|| shot(self.leg, self.from, city, aspect));
        let share = self.seconds.smoothstep(0.0, LEG_SECONDS * 0.85);
        let mut path = Camera { yaw: self.from.yaw + TURN_RATE * self.seconds, ..self.from.toward(&to, share) };
        // Between two far streets it arcs up rather than racing along the ground.
        let hop = self.from.target.distance(to.target) - self.from.distance.max(to.distance);
        path.distance += hop.max(0.0) * 1.6 * share * (1.0 - share);

        let eye = path.eye();
        let needed = (clear_height(city, eye) - eye.y).max(0.0);
        let wanted = (clear_height(city, eye) + 1.5 - eye.y).max(0.0);
        self.lift += (wanted - self.lift) * eased_share(elapsed, if wanted > self.lift { 0.3 } else { 1.5 });
        self.lift = self.lift.max(needed);
        let offset = eye + DVec3::Y * self.lift - path.target;
        Camera { pitch: (offset.y / offset.length()).asin().to_degrees(), distance: offset.length(), ..path }
    }
}

/// Two close shots, then a wide one.
fn shot(leg: u64, from: Camera, city: &Snapshot, aspect: f64) -> Camera {
    let wide = framing::fit(
        city,
        framing::main_body(city).unwrap_or(city.plan.grid.area()),
        Camera { pitch: framing::WIDE_PITCH, ..from },
        aspect,
    );
    match busy_street(city, leg).filter(|_| leg % 3 != 2) {
        Some(place) => {
            let (pitch, distance) = if leg.is_multiple_of(3) { (20.0, 75.0) } else { (15.0, 44.0) };
            Camera { pitch, ..from }.looking_at(&city.plan.land, place, wide.distance.min(from.matching(distance)))
        }
        None => Camera { distance: (wide.distance * 0.7).min(from.matching(1100.0)), ..wide },
    }
}

/// The middle of the life in one of the busiest tiles.
fn busy_street(city: &Snapshot, leg: u64) -> Option<(f64, f64)> {
    let generation = city.generation();
    let stride = (city.cells.record_count() / 512) | 1;
    let inhabited = city.cells.records().step_by(stride).filter(|(_, record)| record.population(generation) > 0);
    let (key, record) = inhabited.max_by_key(|(key, record)| {
        let luck = noise::hash(city.plan.seed ^ leg, key.x.into(), key.y.into()) % 100;
        (record.population(generation) + 4 * count_lots(&record.restless(generation))) * (40 + luck)
    })?;
    let square = city.cells.grid.tile_square(key);
    let lots = || set_lots(record.alive(generation)).map(|(column, row)| DVec2::new(column as f64, row as f64));
    let middle = lots().sum::<DVec2>() / record.population(generation) as f64;
    let nearest = lots().min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))?;
    Some((square.x as f64 + nearest.x, square.y as f64 + nearest.y))
}

/// The lowest that the eye may be at this place.
fn clear_height(city: &Snapshot, eye: DVec3) -> f64 {
    let land = &city.plan.land;
    let reach = match city.plan.growth {
        Growth::Skyline => 32,
        // Half the width of a building as old as the city.
        Growth::Linear => 20 + (city.generation() / 40).min(1 << 20) as i64,
    };
    let roofs = city.buildings_in(Rect::new(eye.x as i64, eye.z as i64, 1, 1).grown(reach)).map(|building| {
        let from_middle = (DVec2::new(eye.x - building.x as f64, eye.z - building.y as f64) - 0.5).abs();
        let (height, width) = envelope(&city.plan, &building);
        let gap = (from_middle.max_element() - width / 2.0 - 1.0).max(0.0);
        land.height(building.x, building.y) + height - CONE_SLOPE * gap
    });
    roofs.fold(land.surface(eye.x, eye.z) + 0.5, f64::max) + ROOF_CLEARANCE
}
