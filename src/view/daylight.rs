//! The sun, the moon and the colour of the sky at any hour. Colours are linear.

use glam::Vec3;

use super::smoothstep;

/// Just past the spring equinox at the latitude of Rome: the sun is up from about 05:50 to 18:10.
const LATITUDE: f64 = 42.0;
const DECLINATION: f64 = 2.0;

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
    /// From 0 by day to 1 when every lamp is lit.
    pub lamps: f32,
    pub stars: f32,
}

/// By the sun's height in degrees: direct light, ambient light, zenith, horizon and glow.
#[rustfmt::skip]
const SKIES: [(f64, [[f32; 3]; 5]); 7] = [
    (-14.0, [[0.075, 0.105, 0.19], [0.036, 0.052, 0.105], [0.004, 0.008, 0.028], [0.022, 0.032, 0.072], [0.000, 0.000, 0.000]]),
    (-7.0,  [[0.040, 0.055, 0.10], [0.075, 0.090, 0.185], [0.012, 0.026, 0.095], [0.075, 0.075, 0.165], [0.200, 0.055, 0.030]]),
    (-2.0,  [[0.000, 0.000, 0.00], [0.235, 0.215, 0.330], [0.045, 0.085, 0.250], [0.300, 0.205, 0.290], [0.850, 0.230, 0.040]]),
    (3.0,   [[2.100, 0.750, 0.24], [0.240, 0.250, 0.400], [0.070, 0.140, 0.380], [0.560, 0.390, 0.400], [1.150, 0.400, 0.050]]),
    (10.0,  [[2.500, 1.500, 0.70], [0.200, 0.270, 0.450], [0.070, 0.200, 0.560], [0.900, 0.720, 0.600], [0.850, 0.380, 0.040]]),
    (22.0,  [[2.200, 1.700, 1.10], [0.190, 0.270, 0.450], [0.070, 0.230, 0.680], [0.700, 0.830, 1.020], [0.600, 0.300, 0.020]]),
    (50.0,  [[1.600, 1.480, 1.28], [0.220, 0.300, 0.470], [0.070, 0.240, 0.760], [0.600, 0.820, 1.150], [0.100, 0.070, 0.020]]),
];

impl Daylight {
    pub fn at(hour: f64) -> Self {
        let (latitude, declination) = (LATITUDE.to_radians(), DECLINATION.to_radians());
        let angle = ((hour - 12.0) * 15.0).to_radians();
        let up = latitude.sin() * declination.sin() + latitude.cos() * declination.cos() * angle.cos();
        let south = latitude.sin() * declination.cos() * angle.cos() - latitude.cos() * declination.sin();
        let sun = glam::dvec3(-declination.cos() * angle.sin(), up, south).as_vec3();
        let height = up.asin().to_degrees();

        let above = SKIES.iter().position(|sky| sky.0 > height).unwrap_or(SKIES.len() - 1).max(1);
        let (low, high) = (SKIES[above - 1], SKIES[above]);
        let share = ((height - low.0) / (high.0 - low.0)).clamp(0.0, 1.0) as f32;
        let [key_colour, ambient, zenith, horizon, glow] =
            std::array::from_fn(|index| Vec3::from(low.1[index]).lerp(high.1[index].into(), share));
        // The moon takes over where direct light is nil. Neither shines from so low that shadows are endless.
        let key_direction =
            if height > SKIES[2].0 { sun.with_y(sun.y.max(0.0).hypot(0.09)) } else { Vec3::new(-sun.x, 0.75, 0.55) }
                .normalize();
        let (lamps, stars) = (smoothstep(5.0, -6.0, height) as f32, smoothstep(-5.0, -13.0, height) as f32);
        Self { sun, key_direction, key_colour, ambient, zenith, horizon, glow, lamps, stars }
    }
}
