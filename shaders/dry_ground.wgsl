// Lights any ground but the lagoon: fields and streets, terrain and its sea, or a plain floor.

fn paint_ground(ground: Ground, relief: vec4f, slope: Slope, footprint: vec2f) -> Paint {
    let size = max(footprint.x, footprint.y);
    if !has(FIELDS) {
        return Paint(select(PLAIN_FLOOR, wild_ground(LAWN, ground.position.y, slope, size), has(TERRAIN)), 0.0, vec3f(0.0));
    }
    let life = read_life(ground);
    var country = vec4f(0.0);
    if has(RURAL) && (has(SETTLED) || has(TERRAIN)) {
        country = read_page(ground, COUNTRY_LAYER);
    }
    var paint = Paint(LAWN, 0.0, vec3f(0.0));
    if has(RURAL) {
        let moisture = select(relief.b, country.a, has(TERRAIN));
        let farmed = saturate(1.0 - slope.steepness * 2.0) * select(1.0, 0.6, has(TERRAIN)) * globals.farmed;
        paint.albedo = common_land(countryside(ground.point, size, relief.a, moisture, farmed), country.r, life.stir, moisture);
        if has(TERRAIN) {
            paint.albedo = wild_ground(paint.albedo, ground.position.y, slope, size);
        }
    }
    if has(SETTLED) {
        let town = life.town * saturate((1.15 - slope.steepness) * 4.0) * saturate(slope.shore * 9.0);
        paint = streets(paint.albedo, ground.point, footprint, town);
        if has(RURAL) {
            // On high ground a narrow track is only a ledge that started with cells on it, so it gets no road.
            let ridge = country.g * saturate(1.6 - ground.position.y / globals.land_top * 4.0);
            paint = country_road(paint, ridge, size, saturate((0.5 - town) * 5.0));
        }
    }
    return paint;
}

@fragment
fn dry_ground_fragment(ground: Ground) -> @location(0) vec4f {
    // In the overview the ground fades to these colours, so that only the cells show.
    const MAP_FIELDS = vec3f(0.02, 0.045, 0.025);
    const MAP_FLOOR = vec3f(0.03, 0.035, 0.04);
    let footprint = max(fwidth(ground.point), vec2f(1e-3));
    let size = max(footprint.x, footprint.y);
    var relief = vec4f(0.0);
    if has(RURAL) || has(TERRAIN) {
        relief = read_page(ground, RELIEF_LAYER);
    }
    var slope = LEVEL;
    if has(TERRAIN) {
        slope = read_slope(ground, relief, size);
    }
    if has(REFLECTED) && ground.position.y < 0.02 {
        discard;
    }

    var paint = paint_ground(ground, relief, slope, footprint);
    // Snow leaves the streets dark, and grass does not shine in the rain.
    let is_paved = saturate(2.0 - 6.0 * (paint.albedo.g - paint.albedo.b) / (paint.albedo.g + 1e-3));
    let is_cleared = is_paved * saturate((0.3 - paint.albedo.g) * 9.0) * f32(has(FIELDS)) * saturate(2.0 - 2.0 * slope.steepness);
    let bare = snow_luck(paint.albedo) + is_cleared * 1.1 + saturate(slope.steepness - 1.2) * (2.6 * slope.rib + 0.4 * slope.fine.x - 0.35);
    paint.albedo = weathered(styled_ground(paint.albedo), slope.normal, select(bare, 1.2, !has(FIELDS)));
    paint.albedo = mix(paint.albedo, select(MAP_FLOOR, MAP_FIELDS, has(FIELDS)), select(globals.overview * 0.88, 0.0, has(ROOFSCAPE)));
    paint.albedo = mix(paint.albedo, select(vec3f(0.03), vec3f(0.9), has(FIELDS)), grid_lines(ground, footprint));
    let sun = sunlit(ground.position, slope.normal);
    var light = paint.albedo * (globals.key_colour * incidence(slope.normal) * sun + skylight(slope.normal));
    light += (paint.emitted + lamp_colour() * paint.lamplight * (paint.albedo + 0.2)) * (1.0 - globals.overview);
    light = glistening(light, ground.pixel.xy, ground.position, slope.normal, 0.2 + 0.8 * is_paved);
    let flooded = saturate(0.5 - slope.shore / clamp(size * 0.05, 0.008, 0.06));
    var kept = 1.0;
    if has(CUT_OUT) {
        // Hills are kept, or their buildings would hang in the air. On level ground only the town is kept.
        let town = select(0.0, saturate((read_life(ground).town - STREET_FROM) * 30.0), has(FIELDS));
        kept = select(max(town, grid_lines(ground, footprint)), 1.0 - flooded, has(TERRAIN));
    } else if has(TERRAIN) && !has(REFLECTED) {
        light = mix(light, sea(ground, slope, footprint, sun), flooded);
    }
    return finish_ground(vec4f(light, 1.0) * kept, ground, 1.1, size);
}
