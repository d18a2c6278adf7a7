// What every pass knows about the frame. Positions are in scene space: world space moved so that
// the eye is above the origin, which keeps them small however far out the city is.

struct Globals {
    clip_from_scene: mat4x4f,
    // The view ray through a point of the target is forward + x * right + y * up.
    ray_right: vec3f,
    eye_height: f32,
    ray_up: vec3f,
    // The pixels that one lot covers at a distance of one.
    focal_length: f32,
    ray_forward: vec3f,
    focus_distance: f32,
    sun: vec3f,
    lamps: f32,
    key_direction: vec3f,
    stars: f32,
    key_colour: vec3f,
    // How far the clock has come, as a share of `period`.
    lap: f32,
    ambient: vec3f,
    sea_level: f32,
    zenith: vec3f,
    max_rise: f32,
    horizon: vec3f,
    land_top: f32,
    glow: vec3f,
    // 1 when the lots looked at are as small as pixels, and the picture must read as a map.
    overview: f32,
    // How far off solids of each LOD have shrunk away.
    lod_reach: vec4f,
    haze: vec3f,
    haze_distance: f32,
    // How far things are from their last pose to the next, for each animator.
    blends: array<vec4f, 4>,
    // The generation that buildings are on their way to, in two words, and how far short of it they are.
    generation: vec2u,
    generations_to_go: f32,
    // The layer of the atlas that has the cells of that generation.
    imprint_layer: i32,
    // The lot under the eye, and where in it the eye is.
    eye_lot: vec2i,
    eye_in_lot: vec2f,
    // Where the target starts in the whole picture.
    first_pixel: vec2f,
    picture_size: vec2f,
    // Blurs and ripples are shares of this many pixels.
    effect_height: f32,
    // Below 1 while fading to black.
    brightness: f32,
    // The pixels to a side of one texel of each shrunken target.
    reflection_shrink: f32,
    ssao_shrink: f32,
    bloom_shrink: f32,
    // 1 if open country is parted into fields.
    farmed: f32,
    // How quickly the picture blurs in front of the subject, and behind it.
    defocus: vec2f,
    // West, north, east and south edges of the grid.
    grid_edges: vec4f,
    shadow_from_scene: array<mat4x4f, 3>,
    // Each cascade's texel, in lots.
    shadow_texels: vec3f,
    // With the two counts below, what features.wgsl reads.
    switches: u32,
    // In sRGB, for a city that is cut out.
    background: vec3f,
    // The seconds after which all that moves is as it began.
    period: f32,
    // Where something has got to that moves one unit a second: onward, and to its left.
    drift: vec2f,
    cascade_count: u32,
    tap_count: u32,
    // Where the eye is among the shadows of the clouds.
    cloud_origin: vec2f,
    // The lots that the far hills are measured in.
    horizon_side: f32,
    // A building shows from up to this many times as far for being wide.
    widest: f32,
    // The middle of the whole picture.
    look_direction: vec3f,
    // How far off islands give way to paint on the water.
    island_reach: f32,
    // The shares of each weather.
    overcast: f32,
    mist: f32,
    rain: f32,
    snow: f32,
    // For each cube of rain and snow: where the eye is in it, eastward and southward, its side and its strength.
    particle_cubes: array<vec4f, 2>,
    // A style's scheme. src/scenery/styles/scheme.rs explains it.
    deep_water: vec3f,
    mirror: f32,
    open_water: vec3f,
    smear: f32,
    shallow_water: vec3f,
    stone_gain: f32,
    soil: vec3f,
    barrenness: f32,
    lamp_colour: vec3f,
    // The height over which mist thins by a factor of e.
    mist_depth: f32,
    pool_colour: vec3f,
    // How far the walls of a town that is only painted on the ground take their own colour by night and lose it by day.
    far_glow: f32,
    room_colours: array<vec4f, 3>,
    bloom_colour: vec4f,
}

@group(0) @binding(0) var<uniform> globals: Globals;

const TAU = 6.2831853;

// The angle of something that goes round at about `rate` radians a second. One too slow for the period swings instead.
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

// 1 well within `reach`, and 0 from there on.
fn within(reach: f32, distance: f32) -> f32 {
    const FADE_FROM = 0.72;
    return saturate((reach - distance) / (reach * (1.0 - FADE_FROM)));
}

fn luminance(colour: vec3f) -> f32 {
    return dot(colour, vec3f(0.2126, 0.7152, 0.0722));
}

// Near enough to sRGB's curve, and much cheaper.
fn linear(encoded: vec3f) -> vec3f {
    return encoded * encoded * (0.7 + 0.3 * encoded);
}
