//! A style's water, ground and light. Colours are linear.

use glam::{FloatExt, Vec3};

pub(crate) struct Scheme {
    /// Deep, open and shallow.
    pub water: [[f32; 3]; 3],
    /// How bright reflections in the water are, and how far ripples stretch them, from 0 to 1.
    pub mirror: f32,
    pub smear: f32,
    /// Green ground blends by `barrenness` toward `soil` times its luminance. Other ground is scaled by `stone_gain`.
    pub barrenness: f32,
    pub soil: [f32; 3],
    pub stone_gain: f32,
    /// The light of streets, and what the colours of lanterns and of their pools of light are multiplied by.
    pub lamp: [f32; 3],
    pub pool: [f32; 3],
    /// Lit windows: the usual, the odd one, and those of offices.
    pub rooms: [[f32; 3]; 3],
    pub bloom: [f32; 3],
    /// How far a distant town shines in its paint by night, rather than showing it by day.
    pub far_glow: f32,
    pub has_fair_clouds: bool,
    /// The share of the lamps that burn all day.
    pub least_lamps: f32,
    /// The city's light in the night sky, in any weather.
    pub skyglow: [f32; 3],
    /// How far one sees, as a share of the usual.
    pub visibility: f64,
    /// By day and by night, what these are multiplied by: direct light, ambient light, zenith, horizon and haze.
    pub skies: [[[f32; 3]; 5]; 2],
}

/// `shaders/scheme.wgsl` works out the same.
impl Scheme {
    pub fn water(&self, usual: Vec3) -> Vec3 {
        let [deep, open, shallow] = self.water.map(Vec3::from);
        let own = deep.lerp(open, usual.y.smoothstep(0.04, 0.2)).lerp(shallow, usual.y.smoothstep(0.16, 0.46));
        own.lerp(usual, usual.y.smoothstep(0.5, 0.9))
    }

    pub fn ground(&self, usual: Vec3) -> Vec3 {
        let greenness = ((usual.y - usual.z) / (usual.y + 1e-3) * 2.0).clamp(0.0, 1.0);
        let soil = Vec3::from(self.soil) * usual.dot(Vec3::new(0.2126, 0.7152, 0.0722));
        (usual * self.stone_gain).lerp(soil, greenness * self.barrenness)
    }
}
