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
    haze_distance: f32,
    sun: vec3f,
    lamps: f32,
    key_direction: vec3f,
    stars: f32,
    key_colour: vec3f,
    seconds: f32,
    ambient: vec3f,
    // How far a building is from the last generation's size to this one's.
    blend: f32,
    zenith: vec3f,
    max_rise: f32,
    horizon: vec3f,
    land_top: f32,
    glow: vec3f,
    tree_reach: f32,
    // The lot under the eye, and where in it the eye is.
    eye_lot: vec2i,
    eye_in_lot: vec2f,
    // The distances between which boxes give way to their imprint on the ground.
    box_reach: vec2f,
    // Where the target starts in the whole picture.
    first_pixel: vec2f,
    // West, north, east and south edges of the grid.
    grid_edges: vec4f,
    shadow_from_scene: array<mat4x4f, 3>,
    // Each cascade's texel, in lots.
    shadow_texels: vec3f,
    cascade_count: u32,
}

@group(0) @binding(0) var<uniform> globals: Globals;

// Pipelines are specialised, because a software adapter pays even for branches that it skips.
override SHADOWS: bool = true;
override SHADOW_TAPS: u32 = 0;
override FINE_DETAIL: bool = true;
override FACADES: bool = true;
override GROUND_HISTORY: bool = true;
override GRID_LINES: bool = false;
override TERRAIN: bool = false;
override LAMPS: bool = true;
// Whether cells have been near this patch of ground, and whether it needs their imprint.
override SETTLED: bool = true;
override IMPRINTED: bool = true;
// Whether any of the patch is countryside, and whether it is near enough to show single plots.
override RURAL: bool = true;
override PLOTS: bool = true;

fn from_eye(position: vec3f) -> vec3f {
    return position - vec3f(0.0, globals.eye_height, 0.0);
}

// 1 where buildings are boxes, and 0 where they are only an imprint.
fn box_share(distance: f32) -> f32 {
    return 1.0 - smoothstep(globals.box_reach.x, globals.box_reach.y, distance);
}
