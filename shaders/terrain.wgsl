// Slopes, rock, beaches and the sea.

struct Slope {
    normal: vec3f,
    // 1 is the steepest that can be built on.
    steepness: f32,
    // About the height in lots near the sea, where it is 0; never past -1 or 1.
    shore: f32,
    // Two sizes of noise from 0 to 1.
    coarse: vec3f,
    fine: vec3f,
    // From 0 to 1 for each facet of a crag.
    facet: f32,
}

const LEVEL = Slope(vec3f(0.0, 1.0, 0.0), 0.0, 1.0, vec3f(0.5), vec3f(0.5), 0.5);

fn read_slope(ground: Ground, relief: vec4f, footprint: f32) -> Slope {
    const CRAG_SIZE = 3.4;
    const STONE_SIZE = 1.2;
    let lean = relief.xy * 2.0 - 1.0;
    let normal = vec3f(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.01)), lean.y);
    let steepness = length(lean) / normal.y / max(globals.max_rise, 0.01);
    let aslant = turned(ground.point);
    let coarse = mix(vec3f(0.5), value_noise(aslant / CRAG_SIZE), legible(2.0 * CRAG_SIZE, footprint));
    let fine = mix(vec3f(0.5), value_noise(turned(ground.point.yx) / STONE_SIZE + coarse.xy), legible(3.0 * STONE_SIZE, footprint));
    // Crags break into facets, on ground where nothing stands that they could contradict.
    let large = random3(floor(vec2f(aslant.x + aslant.y * 0.6, aslant.y) / CRAG_SIZE + coarse.xy * 0.5), 12u) - 0.5;
    let small = (random3(floor(aslant / STONE_SIZE + large.xy * 5.0 + fine.xy * 0.5), 13u) - 0.5) * legible(STONE_SIZE, footprint);
    let facets = large.xy * legible(CRAG_SIZE, footprint) + small.xy * 0.5;
    let craggy = normalize(normal + vec3f(facets.x, 0.0, facets.y) * saturate(steepness - 1.3) * 0.85);
    return Slope(craggy, steepness, relief.z * 2.0 - 1.0 + (fine.z - 0.5) * 0.035 + (coarse.z - 0.5) * 0.05, coarse, fine, 0.5 + facets.x * 0.8);
}

// Forest starts exactly where the rule finds it too steep, and bare rock above, so one sees why a lot stays empty.
fn wild_ground(green: vec3f, height: f32, slope: Slope, footprint: f32) -> vec3f {
    const WET_SAND = vec3f(0.3, 0.26, 0.17);
    const BED_THICKNESS = 0.55;
    let altitude = height / globals.land_top;
    let bed = random3(vec2f(floor(height / BED_THICKNESS + slope.coarse.z * 2.0), 0.0), 11u).x;
    let rock = mix(DARK_ROCK, PALE_ROCK, saturate(0.15 * mix(0.5, bed, legible(1.5, footprint)) + 0.15 * slope.fine.z + 0.85 * slope.facet - 0.1));
    let forest = mix(WOODS * (0.9 + 1.3 * slope.fine.z), HEATH, smoothstep(0.3, 0.55, altitude));
    let hillside = mix(green, forest, smoothstep(0.9, 1.05, slope.steepness));
    let bareness = slope.steepness + altitude * 1.5 + (slope.coarse.z + slope.facet + 0.5 * slope.fine.y - 1.25) * 0.9;
    let land = mix(hillside, rock, smoothstep(2.05, 2.2, bareness));
    // A steep shore is a cliff, not a beach.
    let strand = mix(mix(WET_SAND, DRY_SAND, smoothstep(0.01, 0.06, slope.shore)), rock * 0.8, smoothstep(0.9, 1.3, slope.steepness));
    return mix(strand, land, smoothstep(0.13, 0.17, slope.shore));
}

fn sea(ground: Ground, slope: Slope, footprint: vec2f, sun: f32) -> vec3f {
    const SURF = vec3f(0.8, 0.85, 0.82);
    // Breakers are this far apart in depth, and reach out to the second.
    const BREAKERS = vec2f(0.07, 0.17);
    let depth = -slope.shore;
    let shallows = mix(OVER_SAND, SHALLOW_WATER, smoothstep(0.0, 0.25, depth));
    let body = mix(mix(shallows, OPEN_WATER, smoothstep(0.2, 0.7, depth)), DEEP_WATER, max(smoothstep(0.6, 0.95, depth), globals.overview));
    let breaker = smoothstep(0.55, 0.95, sin(depth / BREAKERS.x * TAU + phase(1.2) + slope.coarse.x * 5.0));
    let surf = max(saturate(1.0 - depth / 0.025), breaker * saturate(1.0 - depth / BREAKERS.y) * legible(1.0, max(footprint.x, footprint.y)));
    return water(ground, mix(body, SURF, surf * 0.6), slope.coarse * vec3f(1.0, 0.3, 0.3), footprint, sun);
}
