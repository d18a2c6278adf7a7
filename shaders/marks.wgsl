// What is laid over water and paving: foam along whatever stands in the water, wakes, shallows, and pools of lamplight.

struct Mark {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    // From the middle, in lots.
    @location(1) across: vec2f,
    @location(2) @interpolate(flat, either) half_size: vec2f,
    // The lit colour. Alpha is above 0 for foam, and 0 for lamplight, which is additive.
    @location(3) @interpolate(flat, either) light: vec4f,
    // The phase of the lapping water, in radians.
    @location(4) phase: f32,
    // Its material, and the lots that a pixel covers.
    @location(5) @interpolate(flat, either) material: u32,
    @location(6) footprint: f32,
}

@vertex
fn mark_vertex(vertex: MeshVertex, packed: PackedInstance) -> Mark {
    const POOL = vec3f(0.5, 0.36, 0.1);
    const LAPPING_RATE = 1.3;
    const OUT_OF_VIEW = vec4f(2.0, 2.0, 2.0, 1.0);
    let solid = unpacked(packed);
    let placed = place(vertex, solid);
    let is_foam = solid.kinds.x != LAMPLIGHT;
    let falling = select(select(POOL, globals.pool_colour, has(RESTYLED)) * globals.lamps, globals.ambient + globals.key_colour * globals.key_direction.y, is_foam);
    let clear = clearness(placed.position) * through_mist(placed.position);
    // Culls pools of lamplight by day, and foam when the water is cut out.
    let position = select(OUT_OF_VIEW, clip(placed.position), select(has(LAMPS), !has(CUT_OUT), is_foam));
    let lapping = luck(solid) * TAU + placed.across.x * 2.3 + placed.across.y * 1.1 + phase(LAPPING_RATE);
    let light = vec4f(placed.albedo * falling * clear, select(0.0, clear, is_foam));
    let footprint = length(from_eye(placed.position)) / globals.focal_length;
    return Mark(position, placed.position, placed.across, placed.half_size, light, lapping, solid.kinds.x, footprint);
}

// Foam streaks that scroll astern. They are in the wake's local space, since a convoy passes from lot to lot.
fn streaks(astern: f32, aside: f32, footprint: f32) -> f32 {
    let streaming = drifted(vec2f(0.8, 0.0));
    let broad = value_noise(vec2f(astern * 0.8, aside * 3.6) - streaming).x;
    let fine = value_noise(vec2f(astern * 2.6, aside * 12.0) - 3.0 * streaming).y;
    return mix(0.5, broad, legible(0.6, footprint)) * 0.55 + mix(0.5, fine, legible(0.2, footprint)) * 0.45;
}

// A bow wave that opens and fades astern, round stirred water.
fn wake(mark: Mark, from_middle: vec2f) -> vec4f {
    const WHITER = vec3f(1.5, 1.15, 1.3);
    const STIRRED = vec3f(0.07, 0.44, 0.47);
    let astern = max((1.0 - from_middle.x) * 5.5 - 0.15, 0.0);
    let aside = from_middle.y * 4.5;
    let half_width = 1.3 * sqrt(astern) * exp(-astern / 24.0) + 0.14 * astern;
    let inside = (half_width - abs(aside)) * min(1.0, 0.25 + 0.6 * sqrt(astern));
    let fading = (1.0 - smoothstep(2.5, 10.5, astern)) * saturate(astern * 30.0);
    let broken = streaks(astern, aside, mark.footprint);
    let blur = max(0.05 + 0.03 * astern, mark.footprint);
    let width = 0.055 + 0.022 * astern;
    let crest = saturate((width * (0.3 + 1.5 * broken) - abs(inside - width)) / blur + 0.5) * min(1.0, 2.0 * width / blur);
    let second = saturate((0.5 * width * (3.0 * broken - 0.9) - abs(inside - 0.25 - 0.07 * astern)) / blur + 0.4) * smoothstep(1.2, 3.0, astern);
    let flecks = smoothstep(0.58, 0.82, broken) * saturate(inside * 1.5 - 0.6) * smoothstep(1.5, 3.5, astern);
    let foam = saturate((0.3 + 0.9 * broken) * crest + 0.35 * second + 0.4 * flecks) * fading;
    let stirred = 0.5 * saturate(inside * 6.0) * fading * (1.0 - foam);
    return mark.light * (vec4f(WHITER, 1.0) * foam + vec4f(STIRRED, 1.0) * stirred);
}

// White water round one hull, and a short way behind it.
fn wash(mark: Mark, from_middle: vec2f) -> vec4f {
    let astern = 0.5 - 0.5 * from_middle.x;
    let half_width = 1.9 * sqrt(max(astern, 0.0)) * (1.0 - astern);
    let broken = streaks(astern * 3.0, from_middle.y * 0.8, mark.footprint);
    return mark.light * 0.75 * smoothstep(0.0, 0.35, half_width - abs(from_middle.y) - 1.1 * astern * (1.0 - broken));
}

@fragment
fn mark_fragment(mark: Mark) -> @location(0) vec4f {
    const FOAM_WIDTH = 0.17;
    const FOAM_OPACITY = 0.5;
    let from_middle = mark.across / max(mark.half_size, vec2f(1e-4));
    if is_noisy(mark.material == WAKE || mark.material == WASH) {
        if mark.material == WAKE {
            return wake(mark, from_middle);
        }
        return wash(mark, from_middle);
    }
    if has(RESTYLED) && mark.material == SHALLOWS {
        // Shallows fade with distance from the shore, which runs along the mark's middle.
        let from_shore = max(abs(mark.across) - vec2f(mark.half_size.x - mark.half_size.y, 0.0), vec2f(0.0)) / max(mark.half_size.y, 1e-4);
        let near = saturate(1.0 - dot(from_shore, from_shore));
        return mark.light * near * near * 0.58 * (1.0 - 0.6 * globals.overcast) * (1.0 - globals.snow) * vec4f(0.7, 0.7, 0.7, 1.0);
    }
    let pool = saturate(1.0 - dot(from_middle, from_middle));

    let rounding = min(FOAM_WIDTH * 1.3, min(mark.half_size.x, mark.half_size.y));
    let inside = rounding - length(max(abs(mark.across) - mark.half_size + rounding, vec2f(0.0)));
    var foam = smoothstep(0.0, 0.7, inside / FOAM_WIDTH - 0.25 - 0.2 * sin(mark.phase)) * FOAM_OPACITY;
    if has(CLOSE_UP) {
        // Close up, foam is thin strands with water between them.
        let lace = 1.0 - smoothstep(0.0, 0.3 * foam + 1e-3, abs(value_noise(mark.across * 26.0 + 0.4 * sin(mark.phase)).x - 0.5));
        foam *= mix(1.0, mix(0.4, 0.1 + 0.9 * lace, legible(0.012, mark.footprint)), nearness_to_water());
    }
    return mark.light * select(pool * pool * pool, foam, mark.light.a > 0.0);
}
