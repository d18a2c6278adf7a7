//! The hills and mountains far outside a bounded grid, as a ring of heights round it.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, FloatExt, Vec3};

use crate::city::{
    Plan,
    noise::{ONE, derive, gradient},
};

/// The ring is cut into sectors, so that those out of sight can be left out.
pub(crate) const SECTORS: usize = 24;
pub(crate) const SECTOR_COLUMNS: usize = 40;
pub(crate) const RINGS: usize = 60;

/// The ring's inner and outer radii, in sides of the grid.
const RADII: (f64, f64) = (1.55, 5.6);

/// Smaller grids have the horizon of this one.
const LEAST_SIDE: f64 = 260.0;

pub(crate) struct Horizon<'a> {
    plan: &'a Plan,
    /// All its lengths are shares of this many lots.
    pub side: f64,
}

impl<'a> Horizon<'a> {
    /// None where the ground goes on for ever.
    pub fn of(plan: &'a Plan) -> Option<Self> {
        let area = plan.grid.bounds().filter(|_| !plan.land.is_endless())?;
        Some(Self { plan, side: (area.width.max(area.height) as f64).max(LEAST_SIDE) })
    }

    fn wave(&self, purpose: u64, point: DVec2, wavelength: f64) -> f64 {
        let [u, v] = (point * (ONE as f64 / wavelength)).to_array().map(|place| place as i64);
        gradient(derive(self.plan.seed, 130 + purpose), u, v, None) as f64 / ONE as f64
    }

    /// From 0 to about 1, with sharp crests. Each finer octave keeps to the high ground of the last.
    fn ridges(&self, purpose: u64, point: DVec2, wavelength: f64) -> f64 {
        let (mut sum, mut weight) = (0.0, 1.0);
        for octave in 0..4 {
            let crest = (1.0
                - 2.1 * self.wave(purpose + octave, point, wavelength / f64::from(1 << octave) / 1.05).abs())
            .max(0.0);
            sum += crest * crest * weight * 0.52 / 1.9f64.powi(octave as i32);
            weight = (0.35 + crest * crest * weight).min(1.0);
        }
        sum
    }

    /// The point, from the grid's middle, and the height are both in sides of the grid.
    fn height(&self, point: DVec2) -> f64 {
        let (radius, facing) = (point.length(), point.normalize().dot(self.plan.geography.landward));
        let belt = |from: f64, crest: f64, to: f64| radius.smoothstep(from, crest) * radius.smoothstep(to, crest);
        let drift = self.wave(0, point, 2.3);
        let hills = belt(RADII.0, 2.3, 3.4)
            * facing.smoothstep(-0.1, 0.5)
            * (0.1 + 0.1 * drift)
            * (0.1 + 1.25 * self.ridges(1, point, 0.8).powf(1.4));
        let massif = (facing + 0.5 * drift).smoothstep(-0.9, 1.0).powf(1.3) * (0.42 + 0.45 * drift);
        let mountains = belt(2.9, 4.7, RADII.1) * massif * (0.12 + self.ridges(5, point, 1.25));
        hills + mountains - 0.004
    }

    /// The points of a sector with their normals, ring by ring outward, in lots from the grid's middle.
    pub fn sector(&self, sector: usize) -> Vec<(Vec3, Vec3)> {
        const ACROSS: usize = SECTOR_COLUMNS + 3;
        // With one more all round, for the normals.
        let point = |at: usize| {
            let bearing =
                ((sector * SECTOR_COLUMNS + at % ACROSS) as f64 - 1.0) / (SECTORS * SECTOR_COLUMNS) as f64 * TAU;
            let radius = RADII.0 * (RADII.1 / RADII.0).powf(((at / ACROSS) as f64 - 1.0) / RINGS as f64);
            let point = DVec2::from_angle(bearing) * radius;
            (DVec3::new(point.x, self.height(point), point.y) * self.side).as_vec3()
        };
        let points: Vec<Vec3> = (0..ACROSS * (RINGS + 3)).map(point).collect();
        let inner = (1..RINGS + 2).flat_map(|ring| (1..ACROSS - 1).map(move |column| ring * ACROSS + column));
        inner
            .map(|at| {
                (
                    points[at],
                    (points[at + 1] - points[at - 1]).cross(points[at + ACROSS] - points[at - ACROSS]).normalize(),
                )
            })
            .collect()
    }
}
