// What is laid over water and paving: foam along whatever stands in the water, and pools of lamplight.

struct Mark {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    // From the middle, in lots.
    @location(1) across: vec2f,
    @location(2) @interpolate(flat, either) half_size: vec2f,
    // Its light, and then 1 for foam.
    @location(3) @interpolate(flat, either) light: vec4f,
    // Goes round as the water laps.
    @location(4) phase: f32,
}

@vertex
fn mark_vertex(vertex: MeshVertex, packed: PackedInstance) -> Mark {
    const POOL = vec3f(0.5, 0.36, 0.1);
    const LAPPING_RATE = 1.3;
    const OUT_OF_VIEW = vec4f(2.0, 2.0, 2.0, 1.0);
    let solid = unpacked(packed);
    let placed = place(vertex, solid);
    let is_foam = solid.kinds.x == FOAM;
    let falling = select(POOL * globals.lamps, globals.ambient + globals.key_colour * globals.key_direction.y, is_foam);
    let clear = clearness(placed.position);
    // By day a pool would only cost time, and foam needs water.
    let position = select(OUT_OF_VIEW, clip(placed.position), select(has(LAMPS), !has(CUT_OUT), is_foam));
    let lapping = luck(solid) * TAU + placed.across.x * 2.3 + placed.across.y * 1.1 + phase(LAPPING_RATE);
    return Mark(position, placed.position, placed.across, placed.half_size, vec4f(placed.albedo * falling * clear, select(0.0, clear, is_foam)), lapping);
}

@fragment
fn mark_fragment(mark: Mark) -> @location(0) vec4f {
    const FOAM_WIDTH = 0.17;
    const FOAM_OPACITY = 0.5;
    let from_middle = mark.across / max(mark.half_size, vec2f(1e-4));
    let pool = saturate(1.0 - dot(from_middle, from_middle));

    let rounding = min(FOAM_WIDTH * 1.3, min(mark.half_size.x, mark.half_size.y));
    let inside = rounding - length(max(abs(mark.across) - mark.half_size + rounding, vec2f(0.0)));
    let foam = smoothstep(0.0, 0.7, inside / FOAM_WIDTH - 0.25 - 0.2 * sin(mark.phase)) * FOAM_OPACITY;
    return mark.light * select(pool * pool * pool, foam, mark.light.a > 0.0);
}
