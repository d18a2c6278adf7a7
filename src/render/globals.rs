//! The uniform that every pass reads. `shaders/globals.wgsl` explains the fields.

use std::f64::consts::TAU;

use glam::{DMat4, DVec3, FloatExt};

use super::{
    cascades::Cascade,
    shaders::{CLOUD_PERIOD, wgsl_twin},
    variant::Variant,
};
use crate::{
    city::{Growth, Snapshot},
    prepare::{Animator, Frame, Lens, Reach, Region, imprint_layer},
    scenery::{Horizon, Scheme},
    settings::Background,
    view::{Camera, Daylight, USUAL_LENS, WeatherKind},
};

wgsl_twin! {
    pub(super) struct Globals {
        clip_from_scene: [f32; 16],
        ray_right: [f32; 3],
        eye_height: f32,
        ray_up: [f32; 3],
        focal_length: f32,
        ray_forward: [f32; 3],
        focus_distance: f32,
        sun: [f32; 3],
        lamps: f32,
        key_direction: [f32; 3],
        stars: f32,
        key_colour: [f32; 3],
        lap: f32,
        ambient: [f32; 3],
        sea_level: f32,
        zenith: [f32; 3],
        max_rise: f32,
        horizon: [f32; 3],
        land_top: f32,
        glow: [f32; 3],
        overview: f32,
        lod_reach: [f32; 4],
        haze: [f32; 3],
        haze_distance: f32,
        blends: [f32; 16],
        generation: [u32; 2],
        generations_to_go: f32,
        imprint_layer: i32,
        eye_lot: [i32; 2],
        eye_in_lot: [f32; 2],
        first_pixel: [f32; 2],
        picture_size: [f32; 2],
        effect_height: f32,
        brightness: f32,
        reflection_shrink: f32,
        ssao_shrink: f32,
        bloom_shrink: f32,
        farmed: f32,
        defocus: [f32; 2],
        grid_edges: [f32; 4],
        shadow_from_scene: [[f32; 16]; 3],
        shadow_texels: [f32; 3],
        switches: u32,
        background: [f32; 3],
        period: f32,
        drift: [f32; 2],
        cascade_count: u32,
        tap_count: u32,
        cloud_origin: [f32; 2],
        horizon_side: f32,
        widest: f32,
        look_direction: [f32; 3],
        island_reach: f32,
        overcast: f32,
        mist: f32,
        rain: f32,
        snow: f32,
        particle_cubes: [[f32; 4]; 2],
        deep_water: [f32; 3],
        mirror: f32,
        open_water: [f32; 3],
        smear: f32,
        shallow_water: [f32; 3],
        stone_gain: f32,
        soil: [f32; 3],
        barrenness: f32,
        lamp_colour: [f32; 3],
        mist_depth: f32,
        pool_colour: [f32; 3],
        far_glow: f32,
        room_colours: [[f32; 4]; 3],
        bloom_colour: [f32; 4],
    }
}

/// Traffic starts over after this long, before single precision would make it stutter.
const CLOCK_PERIOD: f64 = 3600.0;

/// `overview` rises from 0 to 1 as a lot at the camera's target shrinks from the first size to the second, in pixels.
const OVERVIEW_PIXELS: (f64, f64) = (2.6, 1.1);

/// Depth-of-field gains, near and far. A long lens blurs more, as does a view from above, for a tilt-shift look.
fn defocus(camera: &Camera) -> [f32; 2] {
    const IN_FRONT: f64 = 0.75;
    let from_above = camera.pitch.smoothstep(18.0, 42.0) * camera.pitch.smoothstep(80.0, 55.0);
    let behind = (USUAL_LENS / camera.lens).min(1.0) * (1.1 + 1.7 * from_above);
    // From the water, the nearest walls are the subject too.
    [IN_FRONT * behind * camera.pitch.smoothstep(2.0, 12.0), behind].map(|gain| gain as f32)
}

/// The cubes' sides are powers of two near the focus distance, so that rain and snow look alike at any zoom.
fn particle_cubes(lens: &Lens) -> [[f32; 4]; 2] {
    let size = (0.7 * lens.camera.distance).log2();
    [0.0, 1.0].map(|parity| {
        let power = ((size - parity) / 2.0).round() * 2.0 + parity;
        let (side, strength) = (power.exp2(), (2.0 - 2.0 * (size - power).abs()).min(1.0));
        [(lens.eye.x / side).rem_euclid(1.0), (lens.eye.z / side).rem_euclid(1.0), side, strength]
            .map(|part| part as f32)
    })
}

impl Globals {
    pub fn new(frame: &Frame, lens: &Lens, light: &Daylight, cascades: &[Cascade]) -> Self {
        let (plan, eye) = (&frame.city().plan, lens.eye);
        let edges = plan.grid.limits().map(|bounds| lens.bounds(bounds, 0.0));
        let (low, high) = edges.map_or((DVec3::splat(-1e30), DVec3::splat(1e30)), |edges| (edges.low, edges.high));
        let (eased, land) =
            (frame.buildings.part().midpoint(frame.buildings.part().smoothstep(0.0, 1.0)), frame.land.part());
        let generation = frame.city().generation();
        let left = frame.buildings.cities().next().map_or(generation, Snapshot::generation);
        let odd = ((left % 2) as f64).lerp((generation % 2) as f64, eased);
        let mut blends = [0.0; 16];
        for (animator, blend) in [
            (Animator::Buildings, frame.buildings.part()),
            (Animator::FarBuildings, land),
            (Animator::Even, 1.0 - odd),
            (Animator::Odd, odd),
            (Animator::Land, land),
            (Animator::Rising, land.smoothstep(0.0, 0.6)),
            (Animator::Sinking, land.smoothstep(0.4, 1.0)),
        ] {
            blends[animator as usize] = blend as f32;
        }
        let period = frame.loop_seconds.unwrap_or(CLOCK_PERIOD);
        let lap = frame.seconds % period / period;
        let drift = match frame.loop_seconds {
            Some(_) => [(lap * TAU).sin(), 1.0 - (lap * TAU).cos()].map(|share| share * period / TAU),
            None => [lap * period, 0.0],
        };
        Self {
            eye_height: eye.y as f32,
            focal_length: lens.focal_length as f32,
            focus_distance: lens.camera.distance as f32,
            sun: light.sun.into(),
            lamps: light.lamps,
            key_direction: light.key_direction.into(),
            stars: light.stars,
            key_colour: light.key_colour.into(),
            lap: lap as f32,
            period: period as f32,
            drift: drift.map(|seconds| seconds as f32),
            background: match frame.look.background {
                Some(Background::Colour(colour)) => colour.map(|level| f32::from(level) / 255.0),
                _ => [0.0; 3],
            },
            ambient: light.ambient.into(),
            sea_level: lens.sea_level as f32,
            zenith: light.zenith.into(),
            max_rise: plan.land.max_rise() as f32,
            horizon: light.horizon.into(),
            land_top: plan.land.top().max(1.0) as f32,
            glow: light.glow.into(),
            overview: (lens.focal_length / lens.camera.distance).smoothstep(OVERVIEW_PIXELS.0, OVERVIEW_PIXELS.1)
                as f32,
            blends,
            generation: [generation as u32, (generation >> 32) as u32],
            generations_to_go: ((generation as i64 - left as i64) as f64 * (1.0 - eased)) as f32,
            imprint_layer: imprint_layer(generation) as i32,
            // Lots wrap to 32 bits, and so do the differences that the shaders take.
            eye_lot: [eye.x, eye.z].map(|place| place.floor() as i64 as i32),
            eye_in_lot: [eye.x, eye.z].map(|place| (place - place.floor()) as f32),
            picture_size: lens.size.map(|pixels| pixels as f32),
            haze: light.haze.into(),
            haze_distance: (lens.haze_distance
                * frame.weather.visibility()
                * frame.look.style.scheme.as_ref().map_or(1.0, |scheme| scheme.visibility))
                as f32,
            effect_height: lens.effect_height() as f32,
            brightness: frame.brightness as f32,
            reflection_shrink: frame.look.detail().reflection_shrink as f32,
            ssao_shrink: lens.ssao_shrink() as f32,
            bloom_shrink: lens.bloom_shrink() as f32,
            defocus: defocus(&frame.camera),
            cloud_origin: [eye.x, eye.z].map(|place| place.rem_euclid(CLOUD_PERIOD) as f32),
            horizon_side: Horizon::of(plan).map_or(1.0, |horizon| horizon.side as f32),
            widest: if plan.growth == Growth::Linear { f32::MAX } else { 1.0 },
            farmed: frame.look.farmed.into(),
            grid_edges: [low.x, low.z, high.x, high.z].map(|edge| edge as f32),
            shadow_from_scene: std::array::from_fn(|index| {
                cascades.get(index).map_or([0.0; 16], |cascade| single(cascade.texture_from_scene()))
            }),
            shadow_texels: std::array::from_fn(|index| cascades.get(index).map_or(0.0, |cascade| cascade.texel as f32)),
            look_direction: lens.camera.axes()[2].as_vec3().into(),
            overcast: frame.weather.overcast(),
            mist: frame.weather.share(WeatherKind::Mist),
            rain: frame.weather.share(WeatherKind::Rain),
            snow: frame.weather.share(WeatherKind::Snow),
            particle_cubes: particle_cubes(lens),
            // On terrain, mist fills the valleys.
            mist_depth: (0.8 + 0.07 * plan.land.top()) as f32,
            ..frame.look.style.scheme.as_ref().map_or_else(bytemuck::Zeroable::zeroed, Self::of_scheme)
        }
    }

    fn of_scheme(scheme: &Scheme) -> Self {
        let [deep_water, open_water, shallow_water] = scheme.water;
        let padded = |[red, green, blue]: [f32; 3]| [red, green, blue, 0.0];
        Self {
            deep_water,
            open_water,
            shallow_water,
            mirror: scheme.mirror,
            smear: scheme.smear,
            stone_gain: scheme.stone_gain,
            soil: scheme.soil,
            barrenness: scheme.barrenness,
            lamp_colour: scheme.lamp,
            pool_colour: scheme.pool,
            far_glow: scheme.far_glow,
            room_colours: scheme.rooms.map(padded),
            bloom_colour: padded(scheme.bloom),
            ..bytemuck::Zeroable::zeroed()
        }
    }

    pub fn for_variant(self, variant: Variant, reach: Reach) -> Self {
        let features = variant.features();
        Self {
            switches: features.switches,
            cascade_count: features.cascades,
            tap_count: features.taps,
            island_reach: reach.islands as f32,
            lod_reach: reach.seen_by(variant.viewer).map(|reach| reach as f32),
            ..self
        }
    }

    pub fn for_region(self, lens: &Lens, region: Region) -> Self {
        let [ray_right, ray_up, ray_forward] = lens.rays(region).map(|ray| ray.as_vec3().into());
        let first_pixel = region.corner.map(|pixel| pixel as f32);
        Self {
            clip_from_scene: single(lens.clip_from_scene(region)),
            ray_right,
            ray_up,
            ray_forward,
            first_pixel,
            ..self
        }
    }

    pub fn for_reflection(self, lens: &Lens, region: Region) -> Self {
        let eye_height = 2.0 * self.sea_level - self.eye_height;
        Self { clip_from_scene: single(lens.clip_from_reflected(region)), eye_height, ..self }
    }

    pub fn for_cascade(self, cascade: &Cascade) -> Self {
        Self { clip_from_scene: single(cascade.clip_from_scene), ..self }
    }
}

fn single(matrix: DMat4) -> [f32; 16] {
    matrix.as_mat4().to_cols_array()
}
