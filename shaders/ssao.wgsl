// Screen-space ambient occlusion: finds creases in the scene's depth. On a plane, the depths of two opposite neighbours
// average to the pixel's own, so whatever is left over stands in the way of the sky, and no normals are needed.

fn depth_at(pixel: vec2i) -> f32 {
    return textureLoad(first_input, pixel, 0).a;
}

@fragment
fn ssao_fragment(corner: Corner) -> @location(0) vec4f {
    const PAIRS = 5;
    // The sampling radius in lots, and its limit as a fraction of the picture's height.
    const RADIUS = 0.85;
    const WIDEST = 0.035;
    // An occluder more than this many radii in front is ignored.
    const FURTHEST = 2.4;
    // Creases shallower than this, as a slope, are only gentle hills.
    const FLATNESS = 0.1;
    // The lagoon has its reflections instead, and would only look sooty.
    const ON_WATER = 0.2;
    // The relative error of depth stored as a half float.
    const ROUNDING = 0.002;
    let size = vec2i(textureDimensions(first_input));
    let texel = vec2i(corner.pixel.xy);
    let pixel = min(texel * i32(globals.ssao_shrink), size - 1);
    let own = depth_at(pixel);
    let distance = globals.focus_distance / max(1.0 - own, 1e-3);
    let lots_per_depth = distance * distance / globals.focus_distance;
    let lots_per_pixel = distance / globals.focal_length;
    let radius = min(RADIUS / lots_per_pixel, WIDEST * globals.effect_height);

    // Each of four neighbouring texels takes its own quarter of a spiral.
    let quarter = f32((texel.x & 1) + 2 * ((texel.x ^ texel.y) & 1));
    var sum = 0.0;
    for (var pair = 0; pair < PAIRS; pair++) {
        let step = f32(pair) * 4.0 + quarter;
        let reach = radius * (step + 2.0) / (f32(PAIRS) * 4.0 + 1.0);
        let offset = vec2i(round(vec2f(cos(step * GOLDEN_ANGLE / 2.0), sin(step * GOLDEN_ANGLE / 2.0)) * reach));
        let is_inside = all(abs(offset) <= min(pixel, size - 1 - pixel));
        let kept = select(vec2i(0), offset, is_inside);
        let nearer = (own - vec2f(depth_at(pixel + kept), depth_at(pixel - kept))) * lots_per_depth;
        let crease = (nearer.x + nearer.y) / 2.0 - abs(own) * ROUNDING * lots_per_depth;
        let slope = crease / (max(reach, 1.0) * lots_per_pixel) - FLATNESS;
        sum += saturate(slope / (1.0 + abs(slope)) * 1.6) * saturate(1.5 - crease / (FURTHEST * RADIUS) * 1.5);
    }
    let point = (vec2f(pixel) + 0.5) / vec2f(size) * 2.0 - 1.0;
    let height = globals.eye_height + distance * (globals.ray_forward.y + point.x * globals.ray_right.y - point.y * globals.ray_up.y);
    let is_water = saturate(-height * 10.0 - 0.6);
    return vec4f(sum / f32(PAIRS) * saturate(radius / 2.0 - 0.5) * mix(1.0, ON_WATER, is_water));
}

// A 3x3 tent filter, which cancels the 2x2 sampling pattern.
@fragment
fn smooth_ssao_fragment(corner: Corner) -> @location(0) vec4f {
    let texel = corner.pixel.xy;
    return (read(first_input, texel - 0.5) + read(first_input, texel + 0.5)
        + read(first_input, texel + vec2f(0.5, -0.5)) + read(first_input, texel + vec2f(-0.5, 0.5))) / 4.0;
}
