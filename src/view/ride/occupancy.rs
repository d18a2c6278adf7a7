//! Where an eye may be among the solids: a grid of columns, each with a bit for every height that is too near to one.

use glam::{DVec2, DVec3, FloatExt, Vec2};

use crate::{
    city::Land,
    life::Rect,
    scenery::{Material, Motion, Shape, Solid},
};

/// The side of the grid, in lots.
pub(super) const SIDE: i64 = 36;
const COLUMNS_A_LOT: usize = 8;
const COLUMNS: usize = SIDE as usize * COLUMNS_A_LOT;

/// The height of one level, in lots. Levels count from the eye's usual height.
pub(super) const LEVEL: f64 = 1.0 / 16.0;
pub(super) const TOP_LEVEL: i32 = 62;

/// How far the eye keeps from the side of a solid, from its top and from its underside. That allows for the near plane,
/// the size of a column, and the corners that a smooth path cuts.
const BESIDE: f32 = 0.2;
const ABOVE: f32 = 0.12;
const BELOW: f32 = 0.06;

/// Young cells and convoys reach no further than this from the middle of a lot that changes, and no higher.
const RESTLESS_REACH: f32 = 1.25;
const RESTLESS_TOP: f32 = 1.5;

/// What is worth a look.
#[derive(Clone, Copy)]
pub(super) struct PointOfInterest {
    pub place: DVec3,
    pub worth: f64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct LotUse {
    pub is_paved: bool,
    pub is_built: bool,
    pub is_bridged: bool,
    pub is_restless: bool,
}

#[derive(Clone)]
pub(super) struct OccupancyGrid {
    pub lots: Rect,
    /// The height of the lowest level, over the corners of the lots.
    floors: Vec<f32>,
    columns: Vec<u64>,
    uses: Vec<LotUse>,
    pub sights: Vec<PointOfInterest>,
}

impl OccupancyGrid {
    /// An empty grid, whose lowest level is `eye_height` above the ground.
    pub fn around(middle: DVec2, land: &Land, eye_height: f64) -> Self {
        let lots = Rect::new(middle.x.floor() as i64 - SIDE / 2, middle.y.floor() as i64 - SIDE / 2, SIDE, SIDE);
        let corners = (lots.y..=lots.bottom()).flat_map(|y| (lots.x..=lots.right()).map(move |x| (x, y)));
        Self {
            floors: corners.map(|(x, y)| (land.surface(x as f64, y as f64) + eye_height) as f32).collect(),
            columns: vec![0; COLUMNS * COLUMNS],
            uses: vec![LotUse::default(); (SIDE * SIDE) as usize],
            sights: Vec::new(),
            lots,
        }
    }

    /// The grid's corner in the world. The other methods take places relative to it.
    pub fn corner(&self) -> DVec2 {
        DVec2::new(self.lots.x as f64, self.lots.y as f64)
    }

    fn index(place: Vec2, steps_a_lot: usize) -> Option<usize> {
        let (at, side) = (place * steps_a_lot as f32, SIDE as usize * steps_a_lot);
        (at.min_element() >= 0.0 && at.max_element() < side as f32).then(|| at.y as usize * side + at.x as usize)
    }

    pub fn floor(&self, place: Vec2) -> f32 {
        let place = place.clamp(Vec2::ZERO, Vec2::splat(SIDE as f32 - 1e-3));
        let (first, share) = (place.y as usize * (SIDE as usize + 1) + place.x as usize, place.fract());
        let row = |first: usize| self.floors[first].lerp(self.floors[first + 1], share.x);
        row(first).lerp(row(first + SIDE as usize + 1), share.y)
    }

    /// A bit for each level that is occupied. Outside the grid none is.
    pub fn column(&self, place: Vec2) -> u64 {
        Self::index(place, COLUMNS_A_LOT).map_or(0, |index| self.columns[index])
    }

    pub fn lot(&self, place: Vec2) -> Option<LotUse> {
        Self::index(place, 1).map(|index| self.uses[index])
    }

    fn note(&mut self, place: Vec2, change: impl FnOnce(&mut LotUse)) {
        if let Some(index) = Self::index(place, 1) {
            change(&mut self.uses[index]);
        }
    }

    /// Marks as occupied the heights that `span` gives for each offset from a centre, as far as `reach`.
    fn fill(&mut self, centre: Vec2, reach: Vec2, span: impl Fn(Vec2) -> Option<[f32; 2]>) {
        let [first, last] = [-reach, reach]
            .map(|offset| ((centre + offset) * COLUMNS_A_LOT as f32).round().as_usizevec2().min([COLUMNS; 2].into()));
        for (x, y) in (first.y..last.y).flat_map(|y| (first.x..last.x).map(move |x| (x, y))) {
            let place = (Vec2::new(x as f32, y as f32) + 0.5) / COLUMNS_A_LOT as f32;
            let Some([bottom, top]) = span(place - centre) else { continue };
            let level = |height: f32| (height - self.floor(place)) / LEVEL as f32;
            let below = |level: f32| u64::MAX.unbounded_shr(64 - (level as u32).min(64));
            self.columns[y * COLUMNS + x] |=
                below(level(top + ABOVE).floor() + 1.0) & !below(level(bottom - BELOW).ceil());
        }
    }

    /// Adds a solid that stands on the lot whose middle is `lot`, in world space.
    pub fn add(&mut self, lot: DVec2, solid: &Solid) {
        let (pose, middle) = (solid.pose, (lot - self.corner()).as_vec2());
        let half_size = pose.half_size * pose.taper.max(Vec2::ONE);
        if solid.motion == Motion::Sailing {
            let (radius, width) = (pose.centre.length(), half_size.y + 0.12 * half_size.x + BESIDE);
            let is_passed = |offset: Vec2| (offset.length() - radius).abs() < width + 0.3 * half_size.x;
            return self.fill(middle, Vec2::splat(radius + 1.0), |offset| {
                is_passed(offset).then_some([pose.bottom, pose.top])
            });
        }
        let (centre, turn) = (middle + pose.centre, Vec2::from_angle(solid.turn));
        let is_round = matches!(solid.shape, Shape::Drum | Shape::Dome | Shape::Crown);
        let reach = turn.abs() * half_size.x + turn.perp().abs() * half_size.y + BESIDE;
        self.fill(centre, reach, |offset| {
            let own = Vec2::new(turn.dot(offset), turn.perp_dot(offset));
            let is_near = match () {
                () if is_round => (own / (1.05 * half_size + BESIDE)).length_squared() < 1.0,
                () if solid.shape == Shape::Gusset
                    && (own / half_size).element_sum() > 1.5 * BESIDE / half_size.min_element() =>
                {
                    false
                }
                () => (own.abs() - half_size).max(Vec2::ZERO).length_squared() < BESIDE * BESIDE,
            };
            let arch = [-BESIDE, BESIDE].map(|aside| solid.shape.underside((own.x + aside) / half_size.x));
            is_near.then_some([pose.bottom.lerp(pose.top, arch[0].min(arch[1])), pose.top])
        });
        self.note_use(centre, solid);
    }

    fn note_use(&mut self, centre: Vec2, solid: &Solid) {
        let (pose, turn) = (solid.pose, Vec2::from_angle(solid.turn));
        let height = pose.top - self.floor(centre);
        let lots =
            |half: f32| (0..(2.0 * half).ceil() as i32).map(move |step| (step as f32 + 0.5).min(half * 1.5) - half);
        let spots = lots(pose.half_size.x)
            .flat_map(|x| lots(pose.half_size.y).map(move |y| centre + turn.rotate(Vec2::new(x, y))));
        match (solid.shape, solid.material) {
            (Shape::Bridge | Shape::Viaduct, _) => self.note(centre, |lot| lot.is_bridged = true),
            (Shape::Sheet, Material::Paving) => spots.for_each(|spot| self.note(spot, |lot| lot.is_paved = true)),
            (_, material) if material.has_windows() && height > 0.45 => {
                spots.for_each(|spot| self.note(spot, |lot| lot.is_built = true))
            }
            _ => {}
        }
        let worth = match solid.shape {
            Shape::Dome => 5.0 * pose.half_size.x,
            _ if solid.motion == Motion::Turning => 1.5,
            _ if solid.material.has_windows() && height > 3.0 => 0.2 * height.min(10.0),
            _ => return,
        };
        let place = self.corner() + centre.as_dvec2();
        self.sights.push(PointOfInterest { place: DVec3::new(place.x, pose.top.into(), place.y), worth: worth.into() });
    }

    /// Adds a lot of the world on which cells come and go.
    pub fn add_restless(&mut self, (x, y): (i64, i64)) {
        let centre = Vec2::new((x - self.lots.x) as f32, (y - self.lots.y) as f32) + 0.5;
        let top = self.floor(centre) + RESTLESS_TOP;
        self.fill(centre, Vec2::splat(RESTLESS_REACH + BESIDE), |_| Some([f32::MIN, top]));
        self.note(centre, |lot| lot.is_restless = true);
    }

    /// Takes in all that another has, where they overlap.
    pub fn merge(&mut self, other: &Self) {
        let Some(shared) = self.lots.intersection(&other.lots) else { return };
        let rows = |chart: &Self, steps: usize| {
            let (corner, side) = (shared.moved(-chart.lots.x, -chart.lots.y), SIDE as usize * steps);
            let starts = (corner.y as usize * steps..corner.bottom() as usize * steps)
                .map(move |row| row * side + corner.x as usize * steps);
            starts.map(move |start| start..start + shared.width as usize * steps)
        };
        for (own, others) in rows(self, COLUMNS_A_LOT).zip(rows(other, COLUMNS_A_LOT)) {
            self.columns[own].iter_mut().zip(&other.columns[others]).for_each(|(own, others)| *own |= others);
        }
        for (own, others) in rows(self, 1).zip(rows(other, 1)) {
            self.uses[own]
                .iter_mut()
                .zip(&other.uses[others])
                .for_each(|(own, others)| own.is_restless |= others.is_restless);
        }
    }
}
