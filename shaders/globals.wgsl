// What every pass knows about the frame. Positions are in scene space: world space moved so that
// the eye is above the origin, which keeps them small however far out the city is.

struct Globals {
    clip_from_scene: mat4x4f,
    // The view ray through the point (x, y) of the render target, in NDC, is forward + x * right + y * up.
    ray_right: vec3f,
    eye_height: f32,
    ray_up: vec3f,
    // In pixels: the size on screen of one lot, one lot from the eye.
    focal_length: f32,
    ray_forward: vec3f,
    focus_distance: f32,
    sun: vec3f,
    lamps: f32,
    key_direction: vec3f,
    stars: f32,
    key_colour: vec3f,
    // Animation time as a fraction of `period`, from 0 to 1.
    lap: f32,
    ambient: vec3f,
    sea_level: f32,
    zenith: vec3f,
    max_rise: f32,
    horizon: vec3f,
    land_top: f32,
    glow: vec3f,
    // Rises from 0 to 1 as lots at the focus shrink to the size of pixels, where the picture must read as a map.
    overview: f32,
    // For each LOD, the distance in lots at which its solids have shrunk to nothing.
    lod_reach: vec4f,
    haze: vec3f,
    haze_distance: f32,
    // The lerp factor from the last pose to the next, indexed by `Animator`.
    blends: array<vec4f, 4>,
    // The generation that buildings are easing towards (low word, high word), and how many generations remain.
    generation: vec2u,
    generations_to_go: f32,
    // The atlas layer that holds that generation's imprint.
    imprint_layer: i32,
    // The lot under the eye, and the eye's position within it, from 0 to 1.
    eye_lot: vec2i,
    eye_in_lot: vec2f,
    // The render target's offset in the whole picture, in pixels. A large picture is drawn in tiles.
    first_pixel: vec2f,
    picture_size: vec2f,
    // The picture's height in pixels, capped. Blur and ripple sizes are fractions of it.
    effect_height: f32,
    // Below 1 while fading to black.
    brightness: f32,
    // The downsampling factor of each low-resolution render target.
    reflection_shrink: f32,
    ssao_shrink: f32,
    bloom_shrink: f32,
    // 1 if open country is parted into fields.
    farmed: f32,
    // Depth of field: how quickly blur grows with depth in front of the focus, and behind it.
    defocus: vec2f,
    // West, north, east and south edges of the grid.
    grid_edges: vec4f,
    shadow_from_scene: array<mat4x4f, 3>,
    // The size of each cascade's texel, in lots.
    shadow_texels: vec3f,
    // Feature bits. features.wgsl reads these, `cascade_count` and `tap_count`.
    switches: u32,
    // The sRGB colour that replaces the sky and empty ground under CUT_OUT.
    background: vec3f,
    // All animation repeats after this many seconds.
    period: f32,
    // Scroll offset at unit speed, forward and to the left: (seconds, 0), or a circle in a loop so that it closes.
    drift: vec2f,
    cascade_count: u32,
    tap_count: u32,
    // The eye's world-space xz modulo CLOUD_PERIOD, for cloud shadows.
    cloud_origin: vec2f,
    // The unit of length of the hills on the horizon, in lots.
    horizon_side: f32,
    // A building's draw distance is multiplied by its width in lots, up to this limit.
    widest: f32,
    // The camera's forward vector: the ray through the middle of the whole picture, not of this tile.
    look_direction: vec3f,
    // The distance in lots beyond which islands are painted on the water instead of drawn as solids.
    island_reach: f32,
    // The strength of each kind of weather, from 0 to 1.
    overcast: f32,
    mist: f32,
    rain: f32,
    snow: f32,
    // For each cube of rain and snow: the eye's x and z within it (0 to 1), its side in lots, and its opacity.
    particle_cubes: array<vec4f, 2>,
    // The style's colour scheme. src/scenery/styles/scheme.rs explains the fields.
    deep_water: vec3f,
    mirror: f32,
    open_water: vec3f,
    smear: f32,
    shallow_water: vec3f,
    stone_gain: f32,
    soil: vec3f,
    barrenness: f32,
    lamp_colour: vec3f,
    // The height in lots over which mist thins by a factor of e.
    mist_depth: f32,
    pool_colour: vec3f,
    // From 0 to 1: how much distant, imprinted buildings glow in their own colour by night, and darken by day.
    far_glow: f32,
    room_colours: array<vec4f, 3>,
    bloom_colour: vec4f,
}

@group(0) @binding(0) var<uniform> globals: Globals;

const TAU = 6.2831853;

// An angle that turns at about `rate` radians a second, in whole turns per period. If too slow for one, it oscillates.
fn phase(rate: f32) -> f32 {
    let turns = round(rate * globals.period / TAU);
    return select(rate * globals.drift.x, turns * TAU * globals.lap, turns > 0.0);
}

fn drifted(velocity: vec2f) -> vec2f {
    return velocity * globals.drift.x + vec2f(-velocity.y, velocity.x) * globals.drift.y;
}

fn clip(position: vec3f) -> vec4f {
    return globals.clip_from_scene * vec4f(position, 1.0);
}

fn from_eye(position: vec3f) -> vec3f {
    return position - vec3f(0.0, globals.eye_height, 0.0);
}

// A distance fade: 1 well within `reach`, falling to 0 at `reach`.
fn within(reach: f32, distance: f32) -> f32 {
    const FADE_FROM = 0.72;
    return saturate((reach - distance) / (reach * (1.0 - FADE_FROM)));
}

fn luminance(colour: vec3f) -> f32 {
    return dot(colour, vec3f(0.2126, 0.7152, 0.0722));
}

// Decodes sRGB with a cheap approximation of its curve.
fn linear(encoded: vec3f) -> vec3f {
    return encoded * encoded * (0.7 + 0.3 * encoded);
}
