//! A camera's way through the views stated for it.

use glam::DVec3;

use super::{
    Camera,
    curve::{EndCondition, Spline, locate, spans},
};

/// The steps in which a leg's travel is summed.
const STEPS: u32 = 32;

#[derive(Clone)]
pub(super) struct Flight {
    times: Vec<f64>,
    /// Yaw, pitch, and the logarithm of the distance, so that zooming feels even.
    bearing: [Spline; 3],
    /// The target moves by *travel*, which is distance summed over time. So it crosses the picture at an even pace,
    /// and a camera that is close on its subject does not lose it before it has drawn back.
    target: [Spline; 3],
}

/// The travel in a share of a leg, for each of the leg's seconds.
fn travel(zoom: &Spline, leg: usize, done: f64) -> f64 {
    let step = done / f64::from(STEPS);
    (0..STEPS).map(|count| zoom.after(leg, (f64::from(count) + 0.5) * step).exp() * step).sum()
}

impl Flight {
    /// From cameras with their times, in order; none if there are none.
    pub fn through(keys: &[(f64, Camera)], ends: EndCondition) -> Option<Self> {
        keys.first()?;
        let times: Vec<f64> = keys.iter().map(|key| key.0).collect();
        let spline = |spans: &[f64], value: &dyn Fn(&Camera) -> f64| {
            Spline::new(keys.iter().map(|(_, camera)| value(camera)).collect(), spans.into(), [ends; 2])
        };
        let seconds = spans(&times);
        let bearing =
            [0, 1, 2].map(|part| spline(&seconds, &|camera| [camera.yaw, camera.pitch, camera.distance.ln()][part]));
        let travels: Vec<f64> =
            seconds.iter().enumerate().map(|(leg, seconds)| seconds * travel(&bearing[2], leg, 1.0)).collect();
        let target = [0, 1, 2].map(|axis| spline(&travels, &|camera| camera.target[axis]));
        Some(Self { times, bearing, target })
    }

    pub fn at(&self, seconds: f64, lens: f64) -> Camera {
        let (leg, done) = locate(&self.times, seconds);
        let [yaw, pitch, zoom] = self.bearing.each_ref().map(|spline| spline.after(leg, done));
        let travelled = match done {
            0.0 => 0.0,
            _ => self.bearing[2].span(leg) * travel(&self.bearing[2], leg, done) / self.target[0].span(leg),
        };
        let target = DVec3::from(self.target.each_ref().map(|spline| spline.after(leg, travelled.min(1.0))));
        Camera { target, yaw, pitch, distance: zoom.exp(), lens }
    }

    pub fn arrives_at(&self) -> f64 {
        self.times[self.times.len() - 1]
    }
}
