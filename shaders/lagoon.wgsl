// The lagoon: deep water, shallows round the islands, the wakes of cells, and a line of floats at the grid's edge.

// The share of the pixel that is one of the floats. On a map they become a faint line.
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
    return max(floats, saturate(1.0 - edge / size) * FAINTEST * globals.overview);
}

@fragment
fn lagoon_fragment(ground: Ground) -> @location(0) vec4f {
    const GUST_SIZE = 9.0;
    const SANDBANK = vec3f(0.16, 0.46, 0.38);
    const FAR_ISLAND = vec3f(0.17, 0.23, 0.13);
    const WAKE = 0.92;
    // The sea beyond the grid deepens over this many lots.
    const SHELF = 14.0;
    let footprint = max(fwidth(ground.point), vec2f(1e-3));
    let size = max(footprint.x, footprint.y);
    let distance = length(from_eye(ground.position));
    let life = read_life(ground);
    let gusts = mix(vec3f(0.5), value_noise(turned(ground.point) / GUST_SIZE), legible(GUST_SIZE / 12.0, size));

    // On a map only the cells should show.
    let relief = 1.0 - 0.68 * globals.overview;
    let shoal = life.town * (0.8 + 0.4 * gusts.y);
    let shallowness = max(shoal * shoal * 1.9, life.stir * (0.6 + 0.4 * life.stir) * WAKE * (0.8 + 0.4 * gusts.z));
    var body = mix(DEEP_WATER, OPEN_WATER, saturate(inside_grid(ground.position) / SHELF + 1.0) * (0.45 + 0.5 * gusts.x) * relief);
    body = mix(body, SHALLOW_WATER, saturate(shallowness) * relief);
    body = mix(body, SANDBANK, smoothstep(0.45, 0.75, shoal) * 0.6 * relief);
    let falling = globals.ambient + globals.key_colour * globals.key_direction.y;
    let line_light = falling * 0.8 + LAMP_COLOUR * 0.15 * globals.lamps;
    let lines = grid_lines(ground, footprint) * 0.6;
    var light = vec4f(line_light, 1.0) * lines;
    if !has(CUT_OUT) {
        let open = water(ground, body, gusts, footprint, sunlit(ground.position, vec3f(0.0, 1.0, 0.0)));
        light = vec4f(mix(open, line_light, max(boom(ground, footprint), lines)), 1.0);
    }
    if has(IMPRINTED) {
        let is_land = smoothstep(0.42, 0.56, life.town) * (1.0 - within(island_reach(), distance));
        light = mix(light, vec4f(FAR_ISLAND * falling * mix(0.4, 1.0, relief), 1.0), is_land * (1.0 - 0.6 * globals.overview));
    }
    return finish_ground(light, ground);
}
