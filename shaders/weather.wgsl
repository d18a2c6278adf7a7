// What weather does to things: cloud, mist, wet stone, rings on the water, snow and ice.

const FRESH_SNOW = vec3f(0.86, 0.88, 0.93);

// Soft patches from 0 to 1 that scroll with the wind: a sum of waves that tiles at CLOUD_PERIOD, in place of noise.
fn blown(position: vec3f, wind: vec2f, fineness: f32) -> f32 {
    let point = (position.xz + globals.cloud_origin - drifted(wind)) * (fineness / CLOUD_PERIOD);
    let waves = abs(fract(vec4f(dot(point, vec2f(31.0, 17.0)), dot(point, vec2f(-19.0, 41.0)), dot(point, vec2f(71.0, -47.0)), dot(point, vec2f(13.0, 83.0)))) - 0.5) * 2.0;
    return dot(waves * waves * (3.0 - 2.0 * waves), vec4f(0.34, 0.32, 0.18, 0.16));
}

// From 0 where the deck of cloud is thin to 1 where it hangs low and dark.
fn cloud_deck(direction: vec3f, is_fine: bool) -> f32 {
    const DRIFT = vec2f(0.035, 0.01);
    // Keeps clouds from shrinking to nothing at the horizon.
    const CURVATURE = 0.14;
    let point = direction.xz / (max(direction.y, 0.0) + CURVATURE) * 1.25 + drifted(DRIFT);
    let broad = value_noise(point);
    var depth = broad.x;
    if is_fine {
        let lumps = value_noise(point * 2.9 + broad.yz);
        depth = depth * 0.6 + lumps.x * 0.27 + value_noise(point * 8.3 + lumps.yz).x * 0.13;
    }
    return smoothstep(0.25, 0.72, depth);
}

// Blends the overcast cloud layer over `sky`.
fn under_cloud(sky: vec3f, direction: vec3f, is_fine: bool) -> vec3f {
    if !has(OVERCAST) {
        return sky;
    }
    let thin = globals.horizon * 1.25 + globals.key_colour * 0.14 + globals.glow * 0.3;
    let contrast = smoothstep(0.0, 0.07, direction.y) * (1.0 - 0.5 * globals.snow);
    return mix(sky, mix(thin, globals.zenith * 0.7, cloud_deck(direction, is_fine)), globals.overcast * contrast);
}

fn mist_colour() -> vec3f {
    return globals.ambient * 0.45 + globals.horizon * 0.45 + globals.glow * 0.15 + globals.key_colour * (0.05 + 0.1 * globals.key_direction.y) + lamp_colour() * 0.02 * globals.lamps;
}

// The share of light that gets through the mist, which thins upward and lies in banks.
fn through_mist(position: vec3f) -> f32 {
    const THICKNESS = 0.36;
    const WIND = vec2f(0.5, 0.2);
    if !has(MIST) || has(REFLECTED) || has(CUT_OUT) {
        return 1.0;
    }
    let broad = blown(position, WIND, 5.0);
    // Domain-warped by `broad`, or the waves would show as a weave.
    let wisps = blown(position + broad * vec3f(23.0, 0.0, -17.0), 1.6 * WIND, 16.0);
    let banks = mix(broad, wisps, 0.28 * saturate(1.4 - length(from_eye(position)) / 200.0));
    let depth = globals.mist_depth * (0.45 + 1.1 * banks);
    let heights = max(vec2f(position.y, globals.eye_height) - globals.sea_level, vec2f(0.0)) / depth;
    let rise = max(abs(heights.y - heights.x), 1e-3);
    let density = exp(-min(heights.x, heights.y)) * (1.0 - exp(-rise)) / rise;
    // Mist thins when the eye is inside it, and in the overview, so that the city stays visible.
    let thinning = mix(0.13, 1.0, smoothstep(0.0, 7.0, globals.eye_height / globals.mist_depth)) * (1.0 - 0.5 * globals.overview);
    return exp(-THICKNESS * (0.12 + 3.4 * banks * banks) * globals.mist * thinning * density * length(from_eye(position)) / depth);
}

// The share of something that snow covers. Thin snow lies in patches.
fn snow_cover(normal: vec3f, luck: f32) -> f32 {
    if !has(SNOW) {
        return 0.0;
    }
    return smoothstep(0.3, 0.5, normal.y + 0.16 * (luck - 0.5)) * saturate(globals.snow * 2.2 - 1.2 * luck);
}

// The albedo of something out in the weather.
fn weathered(albedo: vec3f, normal: vec3f, luck: f32) -> vec3f {
    var soaked = albedo;
    if has(RAIN) {
        soaked *= mix(vec3f(1.0), 0.5 + 0.42 * albedo, globals.rain * (0.55 + 0.45 * normal.y));
    }
    return mix(soaked, FRESH_SNOW * (0.94 + 0.08 * luck), snow_cover(normal, luck));
}

// One drop's ring in each square of `size`: its slope, and the share of the pixel that its crest covers.
fn ring(point: vec2f, size: f32, footprint: vec2f) -> vec3f {
    const RATE = 5.5;
    let drop = random3(floor(point / size), 41u);
    let age = fract(phase(RATE) / TAU + drop.z);
    let offset = (fract(point / size) - 0.5 - (drop.xy - 0.5) * 0.36) * size;
    let distance = max(length(offset), 1e-4);
    let blur = dot(abs(offset) / distance, footprint);
    let width = max(0.022 * size, blur * 0.8);
    let behind = (0.31 * size * sqrt(age) - distance) / width;
    let strength = (1.0 - age) * sqrt(0.022 * size / width) * legible(0.5 * size, max(footprint.x, footprint.y)) * saturate(globals.rain * 2.0 - drop.x);
    let crest = saturate(1.0 - abs(behind)) * strength;
    return vec3f(offset / distance * behind * crest * 4.0, crest);
}

// Rings of a size that can be made out from where the camera is.
fn rings(point: vec2f, footprint: vec2f) -> vec3f {
    return ring(turned(point), 1.7, footprint) * saturate(globals.focus_distance / 10.0 - 1.0) + ring(turned(point.yx), 0.42, footprint);
}

// Floes that shrink and part as `frost` falls from 1 to 0: their albedo, and the share of the pixel that they cover.
fn ice(point: vec2f, frost: f32, size: f32) -> vec4f {
    const FLOE = 1.7;
    const THIN = vec3f(0.15, 0.33, 0.46);
    const THICK = vec3f(0.55, 0.7, 0.8);
    let scaled = turned(point) / FLOE;
    let corner = floor(scaled - 0.5);
    // The squared distances to the centres of the nearest two floes, and the nearest one's random number.
    var nearest = vec3f(9.0, 9.0, 0.0);
    for (var index = 0u; index < 4u; index++) {
        let cell = corner + vec2f(f32(index & 1u), f32(index >> 1u));
        let own = random3(cell, 43u);
        let offset = cell + 0.5 + (own.xy - 0.5) * 0.62 - scaled;
        let distance = dot(offset, offset);
        nearest = select(vec3f(nearest.x, min(nearest.y, distance), nearest.z), vec3f(distance, nearest.x, own.z), distance < nearest.x);
    }
    let sharp = legible(FLOE * 0.7, size);
    let luck = mix(0.5, nearest.z, sharp);
    let hardness = frost + 0.45 * (luck - 0.5) * (1.0 - frost) * saturate(frost * 8.0);
    let gap = (1.0 - smoothstep(0.15, 0.85, hardness));
    let floe = saturate(((nearest.y - nearest.x) * 0.5 - 0.3 * gap * gap * gap - 0.035 * gap + 0.012) * FLOE / size + 0.5) * smoothstep(0.2, 0.27, hardness);
    let cover = mix(smoothstep(0.15, 0.6, frost), mix(floe, 1.0, smoothstep(0.75, 0.95, hardness)), sharp);
    return vec4f(mix(THIN, THICK, saturate(hardness * 1.15 - 0.25 + 0.3 * (luck - 0.5) * gap)), cover);
}

// The `luck` for `snow_cover`: higher is barer. Dark ground is woods, hedges and roads, which show through snow.
fn snow_luck(albedo: vec3f) -> f32 {
    return saturate(1.0 - albedo.g * 4.0) + saturate(0.125 - albedo.g) * 13.0;
}
