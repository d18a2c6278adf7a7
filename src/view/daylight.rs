//! The sun, the moon and the colour of the sky at any hour. Colours are linear.

use glam::{FloatExt, Vec3};

use crate::scenery::Style;

/// Just past the spring equinox at the latitude of Rome: the sun is up from about 05:50 to 18:10.
const LATITUDE: f64 = 42.0;
const DECLINATION: f64 = 2.0;

/// The sun swings this much further from the south than it would, so that by late afternoon it lights one
/// wall of a building and leaves the next in shade.
const SWING: f64 = 1.17;

#[derive(Clone, Copy)]
pub(crate) struct Daylight {
    /// Toward the sun, even when it has set.
    pub sun: Vec3,
    /// Toward whichever of sun and moon casts the shadows.
    pub key_direction: Vec3,
    pub key_colour: Vec3,
    /// Light from the whole sky, on level ground.
    pub ambient: Vec3,
    pub zenith: Vec3,
    pub horizon: Vec3,
    /// Added to the horizon on the sun's side.
    pub glow: Vec3,
    /// The colour of the air nearby, which stays cool when the horizon is warm. Warm haze would turn the water grey.
    pub haze: Vec3,
    /// From 0 by day to 1 when every lamp is lit.
    pub lamps: f32,
    pub stars: f32,
}

/// By the sun's height in degrees: direct light, ambient light, zenith, horizon, glow and haze.
#[rustfmt::skip]
const SKIES: [(f64, [[f32; 3]; 6]); 7] = [
    (-14.0, [[0.150, 0.190, 0.38], [0.055, 0.078, 0.19], [0.010, 0.016, 0.075], [0.12, 0.09, 0.28], [0.00, 0.00, 0.00], [0.11, 0.11, 0.37]]),
    (-7.0,  [[0.110, 0.130, 0.25], [0.135, 0.160, 0.33], [0.008, 0.036, 0.150], [0.42, 0.20, 0.24], [0.80, 0.28, 0.04], [0.14, 0.14, 0.37]]),
    (-2.0,  [[0.000, 0.000, 0.00], [0.220, 0.240, 0.42], [0.030, 0.110, 0.310], [0.85, 0.43, 0.30], [1.10, 0.38, 0.04], [0.20, 0.24, 0.44]]),
    (3.0,   [[1.750, 0.760, 0.26], [0.200, 0.270, 0.44], [0.050, 0.190, 0.420], [0.85, 0.58, 0.42], [1.15, 0.42, 0.05], [0.32, 0.42, 0.56]]),
    (10.0,  [[2.250, 1.550, 0.74], [0.200, 0.310, 0.46], [0.070, 0.280, 0.540], [0.64, 0.70, 0.73], [0.75, 0.34, 0.04], [0.37, 0.58, 0.76]]),
    (22.0,  [[1.980, 1.700, 1.20], [0.220, 0.340, 0.48], [0.080, 0.340, 0.640], [0.50, 0.74, 0.90], [0.35, 0.19, 0.02], [0.40, 0.68, 0.88]]),
    (50.0,  [[1.350, 1.270, 1.10], [0.250, 0.360, 0.51], [0.080, 0.320, 0.720], [0.48, 0.73, 0.93], [0.10, 0.07, 0.02], [0.42, 0.69, 0.91]]),
];

impl Daylight {
    pub fn at(hour: f64) -> Self {
        let (latitude, declination) = (LATITUDE.to_radians(), DECLINATION.to_radians());
        let angle = ((hour - 12.0) * 15.0).to_radians();
        let up = latitude.sin() * declination.sin() + latitude.cos() * declination.cos() * angle.cos();
        let south = latitude.sin() * declination.cos() * angle.cos() - latitude.cos() * declination.sin();
        let bearing = (declination.cos() * angle.sin()).atan2(south) * SWING;
        let level = (1.0 - up * up).sqrt();
        let sun = glam::dvec3(-bearing.sin() * level, up, bearing.cos() * level).as_vec3();
        let height = up.asin().to_degrees();

        let above = SKIES.iter().position(|sky| sky.0 > height).unwrap_or(SKIES.len() - 1).max(1);
        let (low, high) = (SKIES[above - 1], SKIES[above]);
        let share = ((height - low.0) / (high.0 - low.0)).clamp(0.0, 1.0) as f32;
        let [key_colour, ambient, zenith, horizon, glow, haze] =
            std::array::from_fn(|index| Vec3::from(low.1[index]).lerp(high.1[index].into(), share));
        // The moon takes over where direct light is nil. Neither shines from so low that shadows are endless.
        let key_direction = if height > SKIES[2].0 {
            sun.with_y(sun.y.max(0.0).hypot(0.17))
        } else {
            Vec3::new((declination.cos() * angle.sin()) as f32, 0.75, 0.55)
        }
        .normalize();
        let (lamps, stars) = (height.smoothstep(6.0, -5.0) as f32, height.smoothstep(-5.0, -13.0) as f32);
        Self { sun, key_direction, key_colour, ambient, zenith, horizon, glow, haze, lamps, stars }
    }

    pub fn with_skyglow(self, style: &Style) -> Self {
        let Some(scheme) = &style.scheme else { return self };
        let glow = Vec3::from(scheme.skyglow) * self.stars;
        Self { zenith: self.zenith + 0.4 * glow, horizon: self.horizon + glow, haze: self.haze + glow, ..self }
    }

    pub fn in_style(self, style: &Style) -> Self {
        let Some(scheme) = &style.scheme else { return self };
        let [day, night] = scheme.skies.map(|tints| tints.map(Vec3::from));
        let [key_colour, ambient, zenith, horizon, haze] =
            std::array::from_fn(|index| day[index].lerp(night[index], self.lamps));
        Self {
            key_colour: self.key_colour * key_colour,
            ambient: self.ambient * ambient,
            zenith: self.zenith * zenith,
            horizon: self.horizon * horizon,
            haze: self.haze * haze,
            lamps: self.lamps.max(scheme.least_lamps),
            ..self
        }
    }
}
