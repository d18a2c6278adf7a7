// The streets and squares that lasting buildings call up on dry ground. src/scenery/streets.rs has the same plan.

const BLOCK = vec2f(6.0, 4.0);
const AVENUE_SPACING = 24.0;
// Streets appear where `Life.town` exceeds this.
const STREET_FROM = 0.17;

// Headlights one way and tail lights the other, on each street of a set that runs along `along`.
fn traffic(along: f32, across: f32, street: f32, footprint: vec2f) -> vec4f {
    const SPACING = 1.5;
    const LANE = 0.072;
    const HALF_SIZE = vec2f(0.085, 0.042);
    const ODDS = 0.4;
    const TAIL_LIGHTS = vec3f(2.2, 0.14, 0.05);
    const HEADLIGHTS = vec3f(2.2, 2.0, 1.5);
    let lane = sign(across);
    let flow = random3(vec2f(street, lane), 3u);
    // The same cars come round in each period.
    let slots = max(round((0.7 + 0.7 * flow.x) * globals.period / SPACING), 1.0);
    let travelled = along - lane * globals.lap * slots * SPACING + flow.y * 9.0;
    let slot = round(travelled / SPACING);
    let car = random3(vec2f(slot - slots * round((slot + 0.25) / slots), street * 2.0 + lane), 4u);
    let body = band(vec2f(travelled - slot * SPACING + car.y * 0.8 - 0.4, abs(across) - LANE), HALF_SIZE, footprint);
    let paint = mix(vec3f(0.75), vec3f(0.05, 0.14, 0.43), step(0.6, car.z));
    return vec4f(mix(paint, select(TAIL_LIGHTS, HEADLIGHTS, lane > 0.0), globals.lamps), body.x * body.y * step(car.x, ODDS) * f32(has(TRAFFIC)));
}

// `town` is 1 in a block with lasting buildings, which has streets all round, and falls to 0 over the lot outside it.
fn streets(country: vec3f, point: vec2f, footprint: vec2f, town: f32) -> Paint {
    const PLOTS_FROM = 0.5;
    const PAVED_SHARE = 0.5;
    const STREET_HALF_WIDTH = 0.12;
    const AVENUE_HALF_WIDTH = 0.22;
    const KERB = 0.07;
    const MARKING = vec3f(0.55, 0.53, 0.47);
    let size = max(footprint.x, footprint.y);
    var own = vec3f(0.5);
    var hedge = 0.05;
    if has(PLOTS) {
        let near = legible(0.62, size);
        let edges = band(point - round(point), vec2f(0.025), footprint);
        own = mix(own, random3(floor(point), 6u), near);
        hedge = mix(hedge, max(edges.x, edges.y), near);
    }
    let garden = mix(LAWN * (0.8 + 0.45 * own.z), WOODS * 1.5, hedge * 0.6);
    let plot = mix(garden, PAVEMENT * (0.8 + 0.2 * own.x), saturate((PAVED_SHARE - own.y) * 40.0 + 0.5));

    let street = round(point / BLOCK);
    let offset = point - street * BLOCK;
    let is_avenue = step(abs(point - AVENUE_SPACING * round(point / AVENUE_SPACING)), BLOCK * 0.5) * legible(8.0, size);
    let built = saturate((town - STREET_FROM) * 30.0);
    let half_width = mix(vec2f(STREET_HALF_WIDTH), vec2f(AVENUE_HALF_WIDTH), is_avenue);
    let road = stripes(point, BLOCK, half_width, footprint) * built;
    let kerb = stripes(point, BLOCK, half_width + KERB, footprint) * built;
    var albedo = mix(country, plot, saturate((town - PLOTS_FROM) * 20.0));
    albedo = mix(mix(albedo, PAVEMENT, max(kerb.x, kerb.y)), ASPHALT, road.x + road.y - road.x * road.y);

    var emitted = vec3f(0.0);
    if has(FINE_DETAIL) && size < 0.35 {
        let dashes = stripes(point.yx + 0.25, vec2f(0.5), vec2f(0.12), footprint.yx) * is_avenue;
        let lines = band(offset, vec2f(0.009), footprint) * dashes * built * (1.0 - kerb.yx);
        albedo = mix(albedo, MARKING, max(lines.x, lines.y));
        let runs_south = road.x > road.y;
        let axes = select(vec4f(point.x, offset.y, footprint), vec4f(point.y, offset.x, footprint.yx), runs_south);
        let car = traffic(axes.x, axes.y, select(street.y, street.x + 0.5e3, runs_south), axes.zw);
        let cover = car.a * max(road.x, road.y) * legible(0.35, size);
        albedo = mix(albedo, min(car.rgb, vec3f(0.8)), cover);
        emitted = car.rgb * cover * globals.lamps;
    }

    var lamplight = 0.0;
    if has(LAMPS) {
        // A lamp for each lot, with a pool of light on a faint wash.
        let from_lamp = point.yx - round(point.yx);
        let pool = saturate(1.0 - (from_lamp * from_lamp + offset * offset) * 6.0);
        let light = (kerb * 0.15 + mix(kerb * 0.33, pool * pool * built, legible(0.8, size))) * (0.36 + 1.3 * is_avenue);
        lamplight = (max(light.x, light.y) + 0.03 * town) * globals.lamps;
    }
    return Paint(albedo, lamplight, emitted);
}
