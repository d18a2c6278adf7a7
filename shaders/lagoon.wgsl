// The lagoon: deep water, shallows round the islands, the wakes of cells, and a line of floats at the grid's edge.

// The pixel's coverage by the floats at the grid's edge. In the overview they become a faint line.
fn boom(ground: Ground, footprint: vec2f) -> f32 {
    const FLOAT_SPACING = 3.0;
    const FLOAT_RADIUS = 0.11;
    const FAINTEST = 0.13;
    let size = max(footprint.x, footprint.y);
    let edge = abs(inside_grid(ground.position));
    let runs_south = min(abs(ground.position.x - globals.grid_edges.x), abs(ground.position.x - globals.grid_edges.z)) <= edge;
    let along = select(ground.point.x, ground.point.y, runs_south);
    let from_float = length(vec2f(edge, along - FLOAT_SPACING * round(along / FLOAT_SPACING)));
    let floats = saturate((FLOAT_RADIUS - from_float) / size + 0.6) * saturate(2.0 * FLOAT_RADIUS / size);
    // Over a sea bed they fade with distance, or they would outline the square grid that the reef hides.
    return select(max(floats, saturate(1.0 - edge / size) * FAINTEST * globals.overview), floats * legible(0.2, size), has(SEA_BED));
}

// Water with no bottom, pale round the islands and where cells have been.
fn plain_water(ground: Ground, life: Life, gusts: vec3f) -> vec3f {
    const SANDBANK = vec3f(0.16, 0.46, 0.38);
    const WAKE = 0.92;
    // The sea beyond the grid deepens over this many lots.
    const DROP = 14.0;
    // On a map only the cells should show.
    let relief = 1.0 - 0.68 * globals.overview;
    let shoal = life.town * (0.8 + 0.4 * gusts.y);
    let shallowness = max(shoal * shoal * 1.9, life.stir * (0.6 + 0.4 * life.stir) * WAKE * (0.8 + 0.4 * gusts.z));
    let open = mix(DEEP_WATER, OPEN_WATER, saturate(inside_grid(ground.position) / DROP + 1.0) * (0.45 + 0.5 * gusts.x) * relief);
    return mix(mix(open, SHALLOW_WATER, saturate(shallowness) * relief), SANDBANK, smoothstep(0.45, 0.75, shoal) * 0.6 * relief);
}

// A bank is a shoal until a town is built on it, which dredges its canals.
fn lagoon_water(bed: Bed, life: Life, gusts: vec3f, size: f32, distance: f32) -> vec3f {
    // The strength of wakes, far and near. Pale shoals shape the distant view, but close by would drown reflections.
    const WAKES = vec2f(0.25, 0.8);
    let is_near = 1.0 - smoothstep(90.0, 280.0, distance);
    const SURF = vec3f(0.85, 0.9, 0.88);
    let dredged = smoothstep(0.08, 0.36, life.town) * saturate(bed.bank / 2.0 + 2.0) + smoothstep(0.72, 0.9, life.town);
    let weed = smoothstep(0.3, 0.7, gusts.y * 0.65 + gusts.x * 0.35);
    let depth = bed.depth + (gusts.x - 0.5) * 0.05 + is_near * (0.3 + 0.3 * weed) * saturate(1.0 - bed.depth) * saturate(bed.depth * 8.0);
    let body = over_bed(mix(depth, 0.7, saturate(dredged)));
    let stirred = mix(body, SHALLOW_WATER, life.stir * mix(WAKES.x, WAKES.y * life.stir * (1.25 - 0.75 * weed), is_near) * (0.6 + 0.8 * gusts.z));
    return mix(stirred, SURF, select(0.0, breakers(bed, gusts, size), has(RURAL)));
}

// Paving and gardens, in the shade of houses.
fn far_bank(ground: Ground, size: f32) -> vec3f {
    const GARDEN = 6.0;
    let green = smoothstep(0.5, 0.62, value_noise(turned(ground.point) / GARDEN).x);
    return mix(vec3f(0.28, 0.22, 0.15), WOODS * 1.5, mix(0.35, green, legible(1.5 * GARDEN, size)));
}

// The pixel's coverage by painted canals, where the islands are too far off to be solids.
fn far_canals(ground: Ground, size: f32) -> f32 {
    const DISTRICT = 34.0;
    let point = ground.point / DISTRICT;
    let lines = stripes(point + 0.17 * sin(point.yx * 3.7) + 0.07 * sin(point.yx * 9.1 + 1.0), vec2f(1.0), vec2f(1.0 / DISTRICT), vec2f(size / DISTRICT));
    return max(lines.x, lines.y);
}

@fragment
fn lagoon_fragment(ground: Ground) -> @location(0) vec4f {
    const GUST_SIZE = 9.0;
    const FAR_ISLAND = vec3f(0.17, 0.23, 0.13);
    // The lots that a roof covers, on the water and on a bank.
    const SPREADS = vec2f(0.5, 24.0);
    let footprint = max(fwidth(ground.point), vec2f(1e-3));
    let size = max(footprint.x, footprint.y);
    let life = read_life(ground);
    let gusts = mix(vec3f(0.5), value_noise(turned(ground.point) / GUST_SIZE), legible(GUST_SIZE / 12.0, size));
    let falling = globals.ambient + globals.key_colour * globals.key_direction.y;
    let is_far = 1.0 - within(globals.island_reach, length(from_eye(ground.position)));

    var body: vec3f;
    var dry = vec4f(0.0);
    var spread = 1.0;
    var frost = life.town * 2.3;
    if has(SEA_BED) {
        let bed = read_bed(ground);
        body = lagoon_water(bed, life, gusts, size, length(from_eye(ground.position)));
        // Canals stay open.
        frost = max(frost * (1.0 - 0.62 * saturate(bed.bank / 3.0 + 1.0)), 0.8 - bed.depth * 3.6);
        if has(RURAL) {
            dry = marsh(bed, gusts, size);
        }
        if has(IMPRINTED) {
            let is_built = max(smoothstep(0.1, 0.22, life.town) * saturate(bed.bank / size + 0.5), smoothstep(0.8, 0.9, life.town));
            let is_dry = is_built * (1.0 - far_canals(ground, size));
            dry = mix(dry, vec4f(far_bank(ground, size), 1.0), is_dry * is_far);
            spread = mix(SPREADS.x * (1.1 - bed.depth), SPREADS.y, is_dry * life.town * 1.6);
        }
    } else {
        body = plain_water(ground, life, gusts);
        let is_land = select(0.0, smoothstep(0.42, 0.56, life.town) * is_far, has(IMPRINTED));
        dry = vec4f(FAR_ISLAND * (1.0 - 0.41 * globals.overview), is_land * (1.0 - 0.6 * globals.overview));
    }

    let line_light = falling * 0.8 + lamp_colour() * 0.15 * globals.lamps;
    let lines = grid_lines(ground, footprint) * 0.6;
    var light = vec4f(line_light, 1.0) * lines;
    if !has(CUT_OUT) {
        let sun = sunlit(ground.position, vec3f(0.0, 1.0, 0.0));
        let land = weathered(styled_ground(dry.rgb), vec3f(0.0, 1.0, 0.0), snow_luck(dry.rgb)) * (globals.ambient + globals.key_colour * incidence(vec3f(0.0, 1.0, 0.0)) * sun);
        // Rafts and convoys keep the water round them open.
        let wet = frozen(water(ground, body, gusts, footprint, sun), ground, frost * (0.6 + 0.8 * gusts.y) - 1.2 * life.stir * saturate(1.5 - 2.0 * life.town), size, sun);
        let surface = mix(wet, land, dry.a);
        light = vec4f(mix(surface, line_light, max(boom(ground, footprint) * (1.0 - dry.a), lines)), 1.0);
    }
    return finish_ground(light, ground, spread, size);
}
