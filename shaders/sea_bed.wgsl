// The bottom of the lagoon, and the marsh and reefs round it. src/prepare/ground/bed.rs makes the pages.

struct Bed {
    // From 0 where it is awash to 1 in the open sea.
    depth: f32,
    // This and the next four are signed distances in lots. src/prepare/ground/layout.rs says from what.
    bank: f32,
    land: f32,
    woods: f32,
    offshore: f32,
    creek: f32,
    // From 0 to 1.
    surf: f32,
    moisture: f32,
}

fn read_bed(ground: Ground) -> Bed {
    let first = read_page(ground, RELIEF_LAYER);
    let lots = BED_RANGE * ground.lots_per_texel;
    var second = vec4f(0.0, 0.0, 1.0, 0.0);
    if has(RURAL) {
        second = read_page(ground, COUNTRY_LAYER);
    }
    let distances = (second - 0.5) * lots;
    return Bed(first.r, (first.g - 0.5) * lots, (first.b - 0.5) * lots, distances.r, (second.g - 0.5) * SURF_RANGE, distances.b, second.a, first.a);
}

// The water's colour at a depth. Must match src/scenery/ground_colours.rs.
fn over_bed(depth: f32) -> vec3f {
    let shallow = mix(mix(AWASH, SHOAL, smoothstep(0.0, 0.17, depth)), SHELF, smoothstep(0.14, 0.46, depth));
    return mix(mix(shallow, CHANNEL, smoothstep(0.42, 0.76, depth)), DEEP_WATER, smoothstep(0.72, 1.1, depth));
}

// The share of the pixel where the swell breaks.
fn breakers(bed: Bed, gusts: vec3f, size: f32) -> f32 {
    const SPACING = 4.2;
    const REACH = 15.0;
    let crest = sin(bed.offshore * (TAU / SPACING) + phase(0.7) + bed.moisture * 7.0 + gusts.x * 3.5);
    let belt = saturate(bed.offshore / 2.0) * saturate(1.0 - bed.offshore / REACH) * bed.surf;
    let broken = smoothstep(0.22, 0.8, belt * (2.4 * gusts.y - 0.35));
    return broken * mix(0.22, smoothstep(0.15, 0.8, crest), legible(SPACING * 0.6, size));
}

// The marsh's albedo, and in alpha the fraction of the pixel that is dry.
fn marsh(bed: Bed, gusts: vec3f, size: f32) -> vec4f {
    const CREEK_HALF_WIDTH = 0.8;
    let ragged = bed.land + (gusts.z - 0.5) * 2.4;
    let inland = saturate(-bed.woods / 3.0);
    // Creeks swell where it is wet and peter out where it is dry. From afar the pages are too coarse to follow one.
    let width = CREEK_HALF_WIDTH * saturate(bed.moisture * 3.0 - 0.75) * (0.6 + 1.4 * bed.moisture) * inland;
    let creek = band(vec2f(bed.creek + (gusts.y - 0.5) * 3.0), vec2f(width), vec2f(size)).x * legible(7.0, size);
    let pool = saturate((bed.moisture + 0.1 * gusts.y - 0.7) * 30.0 / max(size, 0.3) + 0.5) * inland * legible(9.0, size);
    let dry = saturate(ragged / size + 0.5) * (1.0 - creek) * (1.0 - pool);
    let reeds = mix(DRY_MARSH, MARSH, smoothstep(0.3, 0.62, bed.moisture + 0.3 * (gusts.x - 0.5)));
    // A reef has a beach, and the marsh a rim of mud.
    let strand = mix(reeds * 0.7, AWASH, smoothstep(-5.0, -2.0, bed.woods));
    let is_inner = select(smoothstep(0.0, 1.2, ragged), 0.0, bed.woods > -2.0 && ragged < 1.5);
    return vec4f(mix(mix(strand, reeds, is_inner), WOODS * 1.4, saturate((bed.woods + gusts.y - 0.5) / size + 0.5)), dry);
}
