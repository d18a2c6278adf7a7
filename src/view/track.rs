//! A directed shot: the camera, the generation and the hour as pure functions of time.

use glam::DVec3;

use super::{Camera, curve::Curve};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Moment {
    pub camera: Camera,
    /// Counted from the start of the shot.
    pub generations: f64,
    pub hour: f64,
}

impl Moment {
    /// Distance moves by ratio, so that zooming feels even.
    fn numbers(&self) -> [f64; 9] {
        let Camera { target, yaw, pitch, distance, lens } = self.camera;
        [target.x, target.y, target.z, yaw, pitch, distance.ln(), lens, self.generations, self.hour]
    }
}

pub(crate) struct Track {
    curves: [Curve; 9],
}

impl Track {
    /// From one or more moments, each with its time, in order.
    pub fn through(keys: &[(f64, Moment)]) -> Self {
        let curve = |number: usize| {
            Curve::through(
                &keys.iter().map(|(seconds, moment)| (*seconds, moment.numbers()[number])).collect::<Vec<_>>(),
            )
        };
        Self { curves: std::array::from_fn(curve) }
    }

    pub fn at(&self, seconds: f64) -> Moment {
        let [x, y, z, yaw, pitch, zoom, lens, generations, hour] =
            self.curves.each_ref().map(|curve| curve.at(seconds));
        let camera = Camera { target: DVec3::new(x, y, z), yaw, pitch, distance: zoom.exp(), lens };
        Moment { camera, generations, hour }
    }
}
