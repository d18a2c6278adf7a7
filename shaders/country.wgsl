// The colours of dry ground where no town stands: fields, woods, parkland and the roads that gliders leave.

struct Paint {
    albedo: vec3f,
    // Lamplight that falls here.
    lamplight: f32,
    emitted: vec3f,
}

fn countryside(point: vec2f, footprint: f32, woods: f32, moisture: f32, farmed: f32) -> vec3f {
    const STRIP_WIDTH = 8.0;
    const HEDGE_HALF_WIDTH = 0.16;
    const FURROW_SPACING = 0.5;
    let meadow = mix(DRY_MEADOW, LUSH_MEADOW, moisture);
    // Fields lie in strips at an angle to the streets, each strip cut at its own places.
    let aslant = turned(point) + moisture * 7.0;
    let strip = random3(vec2f(0.0, floor(aslant.y / STRIP_WIDTH)), 1u);
    let size = vec2f(STRIP_WIDTH * (0.9 + 1.2 * strip.y), STRIP_WIDTH);
    let shifted = aslant + vec2f(strip.x * 3.0 * STRIP_WIDTH, 0.0);
    let field = random3(floor(shifted / size), 2u);
    let crop = mix(meadow * (0.7 + 0.75 * field.y), RIPE_CROP, saturate(field.x * 3.0 - 1.7));
    let hedges = stripes(shifted, size, vec2f(HEDGE_HALF_WIDTH), vec2f(footprint));
    var farm = mix(crop, WOODS, max(hedges.x, hedges.y) * 0.7);
    if has(FINE_DETAIL) {
        let furrows = stripes(shifted, vec2f(FURROW_SPACING), vec2f(FURROW_SPACING / 4.0), vec2f(footprint));
        farm *= 1.08 - 0.18 * select(furrows.x, furrows.y, field.z < 0.5);
    }
    // Treetops are painted where trees are too far away to be solids.
    let crowns = mix(vec3f(0.5), random3(floor(aslant * 1.1 + strip.xy), 9u), legible(1.8, footprint) * saturate(footprint * 4.0 - 0.4) * 0.8);
    let land = mix(meadow, farm, farmed * legible(1.2 * STRIP_WIDTH, footprint));
    return mix(land, WOODS * (0.55 + 2.2 * crowns.x * crowns.x), saturate(woods * 3.0 - 1.6 * crowns.y) * 0.92);
}

// Land that was once built on turns to grass, trodden bare where cells have just been.
fn common_land(country: vec3f, used: f32, stir: f32, moisture: f32) -> vec3f {
    // A glider's track blurs to about this value of `used`, which must not count as built on.
    const TRACK = 0.55;
    let grass = LAWN * mix(vec3f(1.25, 1.05, 1.0), vec3f(0.75, 0.9, 1.0), moisture);
    return mix(mix(country, grass, saturate((used - TRACK) * 5.0) * 0.15), TRODDEN, stir * stir * 0.75);
}

// A spaceship leaves a narrow track in the map of lots once used. `ridge` is its strength, and it is drawn as a road.
fn country_road(under: Paint, ridge: f32, footprint: f32, openness: f32) -> Paint {
    const VERGE_RIDGE = 0.225;
    const ROAD_RIDGE = 0.265;
    let sharpness = clamp(5.0 / footprint, 12.0, 90.0);
    let verge = saturate((ridge - VERGE_RIDGE) * sharpness + 0.5) * openness;
    let road = saturate((ridge - ROAD_RIDGE) * sharpness + 0.5) * openness;
    let albedo = mix(mix(under.albedo, PAVEMENT, verge), ASPHALT, road);
    return Paint(albedo, max(under.lamplight, verge * 0.25 * globals.lamps), under.emitted * (1.0 - verge));
}
