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
    // From 0 in a gully to 1 on a rib.
    rib: f32,
}

const LEVEL = Slope(vec3f(0.0, 1.0, 0.0), 0.0, 1.0, vec3f(0.5), vec3f(0.5), 0.5);

fn read_slope(ground: Ground, relief: vec4f, footprint: f32) -> Slope {
    const RIB_SIZE = 9.0;
    const CRAG_SIZE = 3.4;
    const STONE_SIZE = 1.2;
    let lean = relief.xy * 2.0 - 1.0;
    let normal = vec3f(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.01)), lean.y);
    let steepness = length(lean) / normal.y / max(globals.max_rise, 0.01);
    let aslant = turned(ground.point);
    let coarse = mix(vec3f(0.5), value_noise(aslant / CRAG_SIZE), legible(2.0 * CRAG_SIZE, footprint));
    let fine = mix(vec3f(0.5), value_noise(turned(ground.point.yx) / STONE_SIZE + coarse.xy), legible(3.0 * STONE_SIZE, footprint));
    // Ridges are added to the normal only on slopes too steep to build on, where they cannot clash with buildings.
    let rough = saturate((steepness - 0.95) * 1.3);
    var rib = 0.0;
    var tilt = lean / normal.y;
    if rough > 0.0 {
        let fall = length(tilt);
        // Beds of rock break the ribs into crags.
        let ledges = mix(vec3f(0.5), value_noise(vec2f(aslant.x + aslant.y, ground.position.y * 2.2) / 5.0), legible(3.0, footprint));
        tilt *= 1.0 + (ledges.z - 0.5) * rough * 0.9;
        var size = RIB_SIZE;
        var depth = 1.0;
        for (var octave = 0; octave < 3; octave++) {
            // Finer ridges run down the flanks of coarser ones.
            let across = normalize(vec2f(-tilt.y, tilt.x) + 1e-5);
            let wave = ribs(ground.point / size + (ledges.xy - 0.5) * (0.07 + 0.16 * f32(octave * octave)), across) * depth * legible(size * 0.6, footprint);
            rib += wave.x * depth;
            tilt -= across * wave.y * rough * fall * 0.5;
            size *= 0.4;
            depth *= 0.75;
        }
    }
    let shore = relief.z * 2.0 - 1.0 + (fine.z - 0.5) * 0.035 + (coarse.z - 0.5) * 0.05;
    return Slope(normalize(vec3f(tilt.x, 1.0, tilt.y)), steepness, shore, coarse, fine, 0.5 + rib * 0.42 * rough);
}

// Forest starts exactly where the rule finds it too steep, and bare rock above, so one sees why a lot stays empty.
fn wild_ground(green: vec3f, height: f32, slope: Slope, footprint: f32) -> vec3f {
    const WET_SAND = vec3f(0.3, 0.26, 0.17);
    const SCREE = vec3f(0.36, 0.32, 0.255);
    const BED_THICKNESS = 0.55;
    let altitude = height / globals.land_top;
    let bed = random3(vec2f(floor(height / BED_THICKNESS + slope.coarse.z * 2.0), 0.0), 11u).x;
    let rock = mix(DARK_ROCK, PALE_ROCK, saturate(0.1 * mix(0.5, bed, legible(1.5, footprint)) + 0.15 * slope.fine.z + 0.6 * slope.rib - 0.02));
    let forest = mix(WOODS * (0.9 + 1.3 * slope.fine.z), HEATH, smoothstep(0.3, 0.55, altitude));
    let hillside = mix(green, forest, smoothstep(0.9, 1.05, slope.steepness));
    let bareness = slope.steepness + altitude * 1.5 + (slope.coarse.z + 0.5 * slope.fine.y - 0.75) * 0.45;
    // Rubble gathers in the gullies, and fans out below the crags. Scrub climbs between.
    let rubble = (1.0 - smoothstep(0.2, 0.34, slope.rib)) * smoothstep(1.7, 2.1, bareness) * (1.0 - smoothstep(3.0, 4.2, bareness));
    let crags = mix(hillside, rock, smoothstep(2.45, 2.6, bareness + (slope.rib - 0.5) * 1.9));
    let land = mix(crags, SCREE * (0.75 + 0.5 * slope.fine.x), rubble * 0.9);
    // A steep shore is a cliff, not a beach.
    let strand = mix(mix(WET_SAND, DRY_SAND, smoothstep(0.01, 0.06, slope.shore)), rock * 0.8, smoothstep(0.9, 1.3, slope.steepness));
    return mix(strand, land, smoothstep(0.15, 0.2, slope.shore - (slope.coarse.x - 0.5) * 0.1));
}

fn sea(ground: Ground, slope: Slope, footprint: vec2f, sun: f32) -> vec3f {
    const SURF = vec3f(0.8, 0.85, 0.82);
    // The depth between one breaker and the next, and the depth at which they end.
    const BREAKERS = vec2f(0.07, 0.17);
    let depth = -slope.shore;
    let shallows = mix(OVER_SAND, SHALLOW_WATER, smoothstep(0.0, 0.25, depth));
    let body = mix(mix(shallows, OPEN_WATER, smoothstep(0.2, 0.7, depth)), DEEP_WATER, max(smoothstep(0.6, 0.95, depth), globals.overview));
    let breaker = smoothstep(0.55, 0.95, sin(depth / BREAKERS.x * TAU + phase(1.2) + slope.coarse.x * 5.0));
    let surf = max(saturate(1.0 - depth / 0.025), breaker * saturate(1.0 - depth / BREAKERS.y) * legible(1.0, max(footprint.x, footprint.y)));
    let open = water(ground, mix(body, SURF, surf * 0.6), slope.coarse * vec3f(1.0, 0.3, 0.3), footprint, sun);
    return frozen(open, ground, (1.1 - depth * 1.9) * (0.7 + 0.6 * slope.coarse.y), max(footprint.x, footprint.y), sun);
}
