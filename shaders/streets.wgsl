// The colours of level ground: countryside, and the town that the land's history calls up.

const BLOCK = vec2f(4.0, 3.0);
const AVENUE_SPACING = 12.0;
const HIGHWAY_SPACING = 96.0;

const ASPHALT = vec3f(0.05, 0.052, 0.06);
const PAVEMENT = vec3f(0.28, 0.28, 0.27);
const MARKING = vec3f(0.55, 0.53, 0.47);
const LAWN = vec3f(0.092, 0.15, 0.048);
const WOODS = vec3f(0.026, 0.06, 0.026);

struct Paint {
    albedo: vec3f,
    // Lamplight that falls here.
    lamplight: f32,
    emitted: vec3f,
}

fn countryside(point: vec2f, footprint: f32, woods: f32, moisture: f32, farmed: f32) -> vec3f {
    let meadow = mix(vec3f(0.17, 0.19, 0.055), vec3f(0.07, 0.135, 0.04), moisture);
    // Fields lie in strips at an angle to the streets, each strip cut at its own places.
    let turned = vec2f(dot(point, vec2f(0.94, 0.342)), dot(point, vec2f(-0.342, 0.94))) + moisture * 7.0;
    let strip = random3(vec2f(0.0, floor(turned.y / 13.0)), 1u);
    let size = vec2f(12.0 + 16.0 * strip.y, 13.0);
    let shifted = turned + vec2f(strip.x * 40.0, 0.0);
    let field = random3(floor(shifted / size), 2u);
    let crop = mix(meadow * (0.78 + 0.5 * field.y), vec3f(0.28, 0.225, 0.08), saturate(field.x * 3.0 - 2.1));
    let hedges = stripes(shifted, size, vec2f(0.2), vec2f(footprint));
    var farm = mix(crop, WOODS, max(hedges.x, hedges.y) * 0.7);
    if FINE_DETAIL {
        let furrows = stripes(shifted, vec2f(0.8), vec2f(0.2), vec2f(footprint));
        farm *= 1.05 - 0.1 * select(furrows.x, furrows.y, field.z < 0.5);
    }
    var land = mix(meadow, farm, farmed * legible(16.0, footprint));
    if woods > 0.0 {
        // Crowns, for where the trees are too far away to stand.
        let crowns = mix(vec3f(0.5), random3(floor(turned * 1.1 + strip.xy), 9u), legible(1.8, footprint) * saturate(footprint * 4.0 - 0.4) * 0.8);
        land = mix(land, WOODS * (0.55 + 2.2 * crowns.x * crowns.x), saturate(woods * 3.0 - 1.6 * crowns.y) * 0.92);
    }
    return land;
}

// Headlights one way and tail lights the other, on each street of a set that runs along `along`.
fn traffic(along: f32, across: f32, street: f32, footprint: vec2f) -> vec4f {
    let lane = sign(across);
    let flow = random3(vec2f(street, lane), 3u);
    let travelled = along - lane * globals.seconds * (0.7 + 0.7 * flow.x) + flow.y * 9.0;
    let slot = round(travelled / 1.5);
    let car = random3(vec2f(slot, street * 2.0 + lane), 4u);
    let body = band(vec2f(travelled - slot * 1.5 + car.y * 0.8 - 0.4, abs(across) - 0.072), vec2f(0.085, 0.042), footprint);
    let paint = mix(vec3f(0.75), vec3f(0.5, 0.04, 0.03) + vec3f(-0.45, 0.1, 0.4) * step(0.8, car.z), step(0.5, car.z));
    let lights = select(vec3f(2.2, 0.14, 0.05), vec3f(2.2, 2.0, 1.5), lane > 0.0);
    return vec4f(mix(paint, lights, globals.lamps), body.x * body.y * step(car.x, 0.4));
}

// `lawn` and `rubble` are those of the lot; `urban` runs from 0 in the country to 1 in town.
// `canopy` is 1 where the garden trees are too far away to stand, and must be painted.
fn town(country: vec3f, point: vec2f, footprint: vec2f, urban: f32, lawn: f32, rubble: f32, canopy: f32) -> Paint {
    let size = max(footprint.x, footprint.y);
    let block = random3(floor(point / BLOCK), 5u);
    var own = vec3f(0.5);
    // The floor of what stood on a plot shows until the grass takes it. Hedges part the plots.
    var slab = 0.36;
    var hedge = 0.05;
    if PLOTS {
        let near = legible(0.62, size);
        own = mix(own, random3(floor(point), 6u), near);
        let inside = band(fract(point) - 0.5, 0.22 + 0.16 * own.xz, footprint);
        let edges = band(point - round(point), vec2f(0.025), footprint);
        slab = mix(slab, inside.x * inside.y, near);
        hedge = mix(hedge, max(edges.x, edges.y), near);
    }

    let tint = mix(vec3f(0.5), block, legible(4.0, size));
    var lot = mix(vec3f(0.105, 0.115, 0.125), vec3f(0.18, 0.17, 0.145), tint.x);
    var floor_colour = mix(vec3f(0.125, 0.135, 0.145), vec3f(0.26, 0.25, 0.22), own.y);
    var debris = vec3f(0.13, 0.11, 0.092);
    var bays = vec2f(0.084, 0.6);
    if FINE_DETAIL {
        debris *= 1.0 + (random3(floor(point * 11.0), 7u).x - 0.5) * 1.1 * legible(0.14, size);
        bays = stripes(point, vec2f(0.166, 0.5), vec2f(0.007, 0.15), footprint);
    }
    // Some blocks are marked out for parking.
    floor_colour = mix(floor_colour, mix(ASPHALT * 2.0, MARKING, bays.x * bays.y), step(tint.y, 0.12));
    lot = mix(mix(lot, LAWN, step(0.55, tint.z) * 0.8), floor_colour, slab);
    lot = mix(lot, debris, rubble * 0.75);
    let grass = LAWN * (0.8 + 0.45 * own.z) * vec3f(0.8 + 0.5 * tint.y, 1.0, 1.0);
    lot = mix(lot, mix(grass, WOODS, canopy * (0.35 + 0.55 * tint.x)), lawn);
    lot = mix(lot, WOODS * 1.5, hedge * 0.55);

    // Avenues reach furthest into the country, then streets, then the lots between.
    let street = round(point / BLOCK);
    let offset = point - street * BLOCK;
    let is_avenue = step(abs(point - AVENUE_SPACING * round(point / AVENUE_SPACING)), BLOCK * 0.5) * legible(8.0, size);
    // Some cross streets are left out, which makes long blocks.
    let is_open = max(step(0.3 * legible(3.0, size), random3(vec2f(street.x, floor(point.y / BLOCK.y)), 8u).x), is_avenue.x);
    let built = saturate((urban - 0.3 + 0.18 * is_avenue) * 9.0) * vec2f(is_open, 1.0);
    let half_width = 0.13 + 0.07 * is_avenue;
    let road = stripes(point, BLOCK, half_width, footprint) * built;
    var kerb = min(road * (1.0 + 0.06 / half_width), vec2f(1.0));
    if PLOTS {
        kerb = stripes(point, BLOCK, half_width + 0.06, footprint) * built;
    }
    let paved = road.x + road.y - road.x * road.y;

    var albedo = mix(country, lot, saturate((urban - 0.42 + (own.y - 0.5) * 0.16) * 8.0));
    albedo = mix(mix(albedo, PAVEMENT, max(kerb.x, kerb.y)), ASPHALT, paved);
    // From afar the main roads are drawn wider than life, as on a map, or the plan would be lost.
    let from_avenue = point - AVENUE_SPACING * round(point / AVENUE_SPACING);
    var main_roads = saturate(0.7 - abs(from_avenue) / footprint) * saturate(footprint * 3.0 - 1.0) * saturate(2.0 - footprint * 0.7);
    if IMPRINTED {
        let from_highway = point - HIGHWAY_SPACING * round(point / HIGHWAY_SPACING);
        main_roads = max(main_roads, saturate(0.7 - abs(from_highway) / footprint) * saturate(footprint - 1.4) * saturate(2.0 - footprint * 0.08));
    }
    let main_road = max(main_roads.x, main_roads.y) * saturate((urban - 0.3) * 9.0);
    albedo = mix(albedo, PAVEMENT, main_road);
    var emitted = vec3f(0.0);
    if FINE_DETAIL && size < 0.35 {
        let dashes = max(stripes(point.yx + 0.25, vec2f(0.5), vec2f(0.12), footprint.yx), is_avenue);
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
    if LAMPS {
        // A lamp for each lot, with a pool of light on a faint wash.
        let from_lamp = point.yx - round(point.yx);
        let pool = saturate(1.0 - (from_lamp * from_lamp + offset * offset) * 6.0);
        let wash = stripes(point, BLOCK, half_width + 0.1, footprint);
        let light = (wash * 0.15 + mix(wash * 0.33, pool * pool, legible(0.8, size))) * built * (0.36 + 1.3 * is_avenue);
        lamplight = (max(light.x, light.y) + 0.022 * urban + 0.4 * main_road) * globals.lamps;
    }
    return Paint(albedo, lamplight, emitted);
}

// Whatever travels leaves a narrow ridge of history, in any direction. That is drawn as a road.
fn country_road(under: Paint, ridge: f32, sharpness: f32, urban: f32) -> Paint {
    let rural = saturate((0.5 - urban) * 5.0);
    let verge = saturate((ridge - 0.225) * sharpness + 0.5) * rural;
    let road = saturate((ridge - 0.265) * sharpness + 0.5) * rural;
    let albedo = mix(mix(under.albedo, PAVEMENT, verge), ASPHALT * 1.5, road);
    return Paint(albedo, max(under.lamplight, verge * 0.4 * globals.lamps), under.emitted * (1.0 - verge));
}
