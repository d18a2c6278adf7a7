//! The weathers, any mix of them, and what each does to the light.

use glam::{FloatExt, Vec3};

use super::daylight::Daylight;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WeatherKind {
    Clear,
    Cloudy,
    Mist,
    Rain,
    Snow,
}

/// A share of each kind, in their order. The shares add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Weather([f32; 5]);

/// How a weather changes a clear day's light.
struct LightFilter {
    /// The share of direct light that is left, and the share that lights the whole sky instead.
    direct: f32,
    scattered: f32,
    /// How far the sky's colours turn grey, and the tints of that grey.
    greyness: f32,
    ambient: [f32; 3],
    horizon: [f32; 3],
    zenith: [f32; 3],
    /// How far one can see, as a share of a clear day's distance.
    visibility: f32,
    /// Some lamps burn all day.
    lamps: f32,
}

#[rustfmt::skip]
const EFFECTS: [LightFilter; 5] = [
    LightFilter { direct: 1.0,  scattered: 0.0,  greyness: 0.0,  ambient: [1.0, 1.0, 1.0],    horizon: [1.0, 1.0, 1.0],    zenith: [1.0, 1.0, 1.0],    visibility: 1.0,  lamps: 0.0 },
    LightFilter { direct: 0.85, scattered: 0.16, greyness: 0.78, ambient: [1.0, 1.08, 1.22],  horizon: [0.72, 0.78, 0.86], zenith: [0.95, 1.05, 1.25], visibility: 0.9,  lamps: 0.0 },
    LightFilter { direct: 0.72, scattered: 0.12, greyness: 0.6,  ambient: [1.05, 1.08, 1.18], horizon: [1.08, 1.07, 1.08], zenith: [1.3, 1.55, 1.9],   visibility: 0.7,  lamps: 0.0 },
    LightFilter { direct: 0.1,  scattered: 0.16, greyness: 0.88, ambient: [0.86, 1.08, 1.4],  horizon: [0.3, 0.39, 0.5],  zenith: [0.4, 0.54, 0.74], visibility: 0.5,  lamps: 0.3 },
    LightFilter { direct: 0.5,  scattered: 0.1,  greyness: 0.85, ambient: [0.88, 1.02, 1.45], horizon: [0.72, 0.72, 0.88], zenith: [1.1, 1.2, 1.62],   visibility: 0.55, lamps: 0.25 },
];

impl From<WeatherKind> for Weather {
    fn from(kind: WeatherKind) -> Self {
        Self(std::array::from_fn(|index| f32::from(index == kind as usize)))
    }
}

impl Weather {
    pub fn share(&self, kind: WeatherKind) -> f32 {
        self.0[kind as usize]
    }

    /// The share of the sky that is under one deck of cloud.
    pub fn overcast(&self) -> f32 {
        [WeatherKind::Cloudy, WeatherKind::Rain, WeatherKind::Snow].map(|kind| self.share(kind)).iter().sum()
    }

    /// The kind that there is most of.
    pub fn prevailing(&self) -> WeatherKind {
        use WeatherKind::*;
        [Cloudy, Mist, Rain, Snow]
            .into_iter()
            .fold(Clear, |most, kind| if self.share(kind) > self.share(most) { kind } else { most })
    }

    pub fn toward(&self, other: &Self, share: f64) -> Self {
        if share >= 1.0 {
            return *other;
        }
        Self(std::array::from_fn(|index| self.0[index].lerp(other.0[index], share as f32)))
    }

    fn mean<T: std::iter::Sum + std::ops::Mul<f32, Output = T>>(&self, value: impl Fn(&LightFilter) -> T) -> T {
        EFFECTS.iter().zip(self.0).map(|(effect, share)| value(effect) * share).sum()
    }

    /// How far one can see, as a share of a clear day's distance.
    pub fn visibility(&self) -> f64 {
        self.mean(|effect| effect.visibility).into()
    }

    /// What becomes of a clear day's light.
    pub fn filter(&self, clear: Daylight) -> Daylight {
        let brightness = |light: Vec3| light.dot(Vec3::new(0.2126, 0.7152, 0.0722));
        // Dusk and night keep more of their colour, or they would only be dull.
        let greyed = |light: Vec3, tint: fn(&LightFilter) -> [f32; 3]| {
            self.mean(|effect| {
                let (tint, greyness) = (Vec3::from(tint(effect)), effect.greyness * (1.0 - 0.45 * clear.lamps));
                (light * brightness(tint).min(1.0)).lerp(tint * brightness(light), greyness)
            })
        };
        let scattered = self.mean(|effect| effect.scattered) * brightness(clear.key_colour) * clear.key_direction.y;
        let direct = self.mean(|effect| effect.direct);
        Daylight {
            key_colour: clear.key_colour * direct,
            ambient: greyed(clear.ambient, |effect| effect.ambient) + scattered,
            zenith: greyed(clear.zenith, |effect| effect.zenith),
            horizon: greyed(clear.horizon, |effect| effect.horizon),
            haze: greyed(clear.haze, |effect| effect.horizon),
            glow: clear.glow * direct * (1.0 - 0.4 * self.overcast()),
            lamps: clear.lamps.max(self.mean(|effect| effect.lamps)),
            ..clear
        }
    }
}
