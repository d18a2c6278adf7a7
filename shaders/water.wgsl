// The surface of the lagoon and of the sea: ripples, reflections and the sun's glitter.

@group(2) @binding(2) var reflected_scene: texture_2d<f32>;
@group(2) @binding(3) var reflection_sampler: sampler;

// The slope of one train of waves, which fades before it would shimmer. `bend` keeps its crests from running straight.
fn wave(point: vec2f, heading: vec2f, length: f32, bend: f32, footprint: vec2f) -> vec2f {
    const PACE = 1.25;
    let angle = dot(point, heading) * (TAU / length) + bend + phase(PACE / sqrt(length));
    return heading * sin(angle) * legible(0.33 * length, dot(footprint, abs(heading)));
}

// 1 for an eye at boat height, falling to 0 at CLOSE_UP_HEIGHT.
fn nearness_to_water() -> f32 {
    return 1.0 - smoothstep(0.5, CLOSE_UP_HEIGHT, globals.eye_height);
}

// The water's slope in x and z, each about -1 to 1. `gusts` is low-frequency noise from 0 to 1.
fn ripples(point: vec2f, gusts: vec3f, footprint: vec2f) -> vec2f {
    const EDDY_SIZE = vec2f(1.1, 1.7);
    const EDDY_DRIFT = vec2f(0.11, -0.07);
    var eddies = vec3f(0.0);
    if has(FINE_DETAIL) {
        let noise = value_noise(turned(point.yx) / EDDY_SIZE + drifted(EDDY_DRIFT));
        eddies = (noise - 0.5) * legible(EDDY_SIZE.y, max(footprint.x, footprint.y));
    }
    let swell = wave(point, vec2f(0.6, -0.8), 2.9, gusts.y * 22.0 + eddies.x * 5.0, footprint)
        + wave(point, vec2f(0.97, 0.24), 1.9, gusts.z * 27.0 + eddies.y * 6.0, footprint);
    var slope = swell * (0.12 + 0.3 * gusts.x);
    if has(FINE_DETAIL) {
        let chop = wave(point, vec2f(0.26, -0.97), 0.73, swell.x * 2.1 + eddies.z * 9.0, footprint)
            + wave(point, vec2f(0.87, -0.5), 0.47, swell.y * 3.3 - eddies.x * 11.0, footprint);
        slope += chop * (0.1 + 0.32 * gusts.x);
    }
    if has(CLOSE_UP) {
        let lap = wave(point, vec2f(-0.71, 0.7), 0.23, slope.x * 9.0 + eddies.x * 14.0, footprint)
            + wave(point, vec2f(0.45, 0.89), 0.15, slope.y * 11.0 - eddies.z * 17.0, footprint);
        slope += (lap + wave(point, vec2f(0.98, -0.2), 0.083, lap.x * 2.0 + lap.y * 1.3, footprint) * 0.6) * 0.24 * nearness_to_water();
    }
    return slope;
}

fn read_reflection(pixel: vec2f) -> vec4f {
    let place = pixel / globals.reflection_shrink / vec2f(textureDimensions(reflected_scene));
    return textureSampleLevel(reflected_scene, reflection_sampler, vec2f(1.0 - place.x, place.y), 0.0);
}

// Samples the planar reflection, distorted and stretched by the ripples. Alpha is how much sky it hides.
fn reflection(pixel: vec2f, slope: vec2f, distance: f32) -> vec4f {
    // Offsets in lots, capped at a fraction of the picture's height, since a poster's tiles have a limited margin.
    const SHAKE = vec2f(0.1, 0.13);
    const STREAK = 0.07;
    const MOST = 0.008;
    const SMEAR = 1.1;
    const MOST_SMEAR = 0.03;
    if !has(REFLECTIONS) {
        return vec4f(0.0);
    }
    let lot = min(globals.focal_length / distance, MOST * globals.effect_height / SHAKE.y);
    let shaken = pixel + clamp(slope, vec2f(-1.0), vec2f(1.0)) * SHAKE * lot;
    if !has(FINE_DETAIL) {
        return read_reflection(shaken);
    }
    let streak = vec2f(0.0, STREAK * lot * (1.0 + 1.2 * globals.lamps));
    let image = (read_reflection(shaken + streak) + read_reflection(shaken - streak)) / 2.0;
    if !has(SMEARED) {
        return image;
    }
    // Reflected lights stretch into vertical streaks, of a different length on each ripple.
    let longest = min(SMEAR * globals.focal_length / distance, MOST_SMEAR * globals.effect_height);
    let ripple = abs(fract(slope.x * 2.0 + slope.y * 3.0) * 2.0 - 1.0);
    let columns = read_reflection(shaken - vec2f(0.0, longest * (0.55 + 0.45 * ripple))) + read_reflection(shaken - vec2f(0.0, longest * (0.55 - 0.4 * ripple)))
        + read_reflection(shaken + vec2f(0.0, longest * (0.1 + 0.4 * ripple)));
    return mix(image, columns / 3.0, 0.75 * globals.smear);
}

// The light of something that may be wet. Level ground mirrors the city, and more so in its puddles.
fn glistening(light: vec3f, pixel: vec2f, position: vec3f, normal: vec3f, wetness: f32) -> vec3f {
    const SHEEN = 0.1;
    if !has(RAIN) {
        return light;
    }
    let distance = length(from_eye(position));
    let direction = from_eye(position) / distance;
    let grazing = 1.0 - saturate(-dot(direction, normal));
    let is_low = saturate(normal.y * 20.0 - 19.0) * saturate(2.0 - position.y * 12.0);
    let puddle = smoothstep(0.42, 0.58, blown(position, vec2f(0.0), 97.0)) * is_low;
    let share = (SHEEN + 0.4 * grazing * grazing * grazing + 0.2 * puddle) * saturate(normal.y * 1.5) * wetness * globals.rain;
    let image = reflection(pixel, vec2f(0.0), distance) * is_low;
    let sky = mix(globals.horizon * 1.3, globals.zenith, 0.4 * saturate(reflect(direction, normal).y));
    return light * (1.0 - share) + sky * share * (1.0 - image.a) + image.rgb * min(share * 1.9, 0.8);
}

// Where waves cancel they focus light into a net, which shows best in the shallows.
fn caustics(slope: vec2f, body: vec3f, footprint: vec2f) -> f32 {
    const STRENGTH = 0.5;
    const THINNESS = 5.0;
    let net = saturate(1.0 - abs(slope.x + slope.y) * THINNESS) + saturate(1.0 - abs(slope.x - slope.y) * THINNESS);
    return select(0.0, (net * net * 0.5 - 0.25) * STRENGTH * body.g * legible(0.14, max(footprint.x, footprint.y)), has(FINE_DETAIL));
}

// `usual_body` is the water's own colour on a fair day in the usual style, and `sun` the share of direct light that arrives.
fn water(ground: Ground, usual_body: vec3f, gusts: vec3f, footprint: vec2f, sun: f32) -> vec3f {
    const STEEPNESS = 0.06;
    // The minimum reflectance. It is more than real water's, which from above would reflect too little to see.
    const LEAST_MIRRORED = 0.44;
    const LEAST_SKY = 0.02;
    // How much of the water's own colour goes where a building hides the sky.
    const SKY_BLOCKED = 0.62;
    const RIPPLE_SHADING = 0.9;
    // How strongly ripples modulate the reflection, by day and by night.
    const STREAKS = vec2f(0.22, 0.85);
    const DAY_TINT = vec3f(0.97, 1.06, 1.0);
    const LAMPLIT_TINT = vec3f(1.5, 1.25, 1.0);
    const SHADOW_DEPTH = 0.55;
    // The moon lights the land more than it should, but must leave the water dark.
    const NIGHT_TINT = vec3f(0.7, 0.56, 0.75);
    const GLITTER_SIZE = 0.003;
    let distance = length(from_eye(ground.position));
    let direction = from_eye(ground.position) / distance;
    const COLD = vec3f(0.2, 0.62, 1.15);
    const DULL = vec3f(0.5, 0.95, 1.05);
    var body = styled_water(usual_body);
    if has(OVERCAST) {
        let gloom = luminance(body) / (1.0 + 2.5 * luminance(body));
        body = mix(mix(body, gloom * DULL, 0.55 * globals.overcast), gloom * COLD, 0.8 * globals.snow);
    }
    var slope = ripples(ground.point, gusts, footprint);
    var splashes = 0.0;
    if has(RAIN) {
        let drops = rings(ground.point, footprint);
        slope += drops.xy;
        splashes = drops.z;
    }
    let normal = normalize(vec3f(slope.x * STEEPNESS, 1.0, slope.y * STEEPNESS));
    let mirrored = reflect(direction, normal);
    let grazing = 1.0 - saturate(-dot(direction, normal));
    let squared = grazing * grazing;
    let fresnel = LEAST_SKY + 0.8 * squared * squared * squared * grazing;

    let falling = globals.ambient + globals.key_colour * mix(globals.key_direction.y, dot(normal, globals.key_direction), RIPPLE_SHADING) * mix(1.0, sun, SHADOW_DEPTH);
    // Water scatters its own colour whatever the sun's, or it would turn grey toward evening.
    let own = body * mix(falling, vec3f(luminance(falling)), 0.5) * mix(vec3f(1.0), NIGHT_TINT, globals.lamps) * (1.0 + caustics(slope, body, footprint) * sun);
    // The near side of a wave reflects less and the far side more, which breaks the reflection into streaks.
    let tilt = clamp(dot(slope, direction.xz) * 3.2, -1.0, 1.0);
    let image = reflection(ground.pixel.xy, slope, distance) * (1.0 + tilt * mix(STREAKS.x, STREAKS.y, globals.lamps)) / (1.0 + STREAKS.x);
    let from_sun = mirrored - globals.key_direction;
    let glitter = GLITTER_SIZE / (GLITTER_SIZE + dot(from_sun, from_sun));
    var sky = sky_colour(mirrored) * fresnel + globals.key_colour * glitter * glitter * sun * (1.0 - globals.overview);
    if has(OVERCAST) {
        sky = mix(sky, under_cloud(sky_colour(mirrored), mirrored, false) * (fresnel + 0.07 * (1.0 - globals.snow)), globals.overcast);
    }
    let tint = select(mix(DAY_TINT, LAMPLIT_TINT, globals.lamps), vec3f(globals.mirror), has(RESTYLED));
    let light = own * (1.0 - fresnel) * (1.0 - SKY_BLOCKED * image.a) + sky * saturate(1.0 - image.a) + image.rgb * tint * mix(LEAST_MIRRORED, 0.85, fresnel);
    return select(light, light + splashes * (globals.ambient * 0.5 * (1.0 - 0.7 * globals.stars) + light * 0.6), has(RAIN));
}

// Water with ice on it. `frost` is 1 where that is solid in a hard winter.
fn frozen(open: vec3f, ground: Ground, frost: f32, size: f32, sun: f32) -> vec3f {
    if !has(SNOW) {
        return open;
    }
    let floes = ice(ground.point, saturate(frost) * globals.snow, size);
    return mix(open, floes.rgb * (globals.ambient + globals.key_colour * incidence(vec3f(0.0, 1.0, 0.0)) * sun) + open * 0.2, floes.a);
}
