// The sky: its gradient, clouds, the sun, the moon and the stars.

// High, thin streaks.
fn cirrus(direction: vec3f) -> f32 {
    const SCALE = vec2f(0.55, 1.1);
    const DRIFT = 0.012;
    // Keeps clouds from shrinking to nothing at the horizon.
    const CURVATURE = 0.09;
    let point = direction.xz / (direction.y + CURVATURE) * SCALE + drifted(vec2f(DRIFT, 0.0)) + vec2f(0.0, 7.0);
    var density = value_noise(point).x * 0.62 + value_noise(point * 2.7 + 3.0).y * 0.26;
    density += select(0.06, value_noise(point * 7.1).z * 0.12, has(FINE_DETAIL));
    return smoothstep(0.5, 0.8, density) * smoothstep(0.004, 0.07, direction.y);
}

// One ring of fair-weather clouds, each a heap of spheres on a level base. Returns colour, and coverage in alpha.
fn cumulus(direction: vec3f, count: f32, base: f32, salt: u32) -> vec4f {
    const BALLS = 7;
    const WIND = 0.0011;
    // The ring has `count` slots, one per cloud, and a cloud is measured in slot widths.
    let turns = (atan2(direction.x, direction.z) + drifted(vec2f(WIND, 0.0)).x) / TAU;
    let place = floor(fract(turns) * count);
    let own = random3(vec2f(place, 0.0), salt);
    let size = mix(0.4, 1.0, own.x * own.x);
    let lifted = (direction.y / length(direction.xz) - base * (0.7 + 0.9 * own.y)) * count / TAU;
    let plain = vec2f(fract(fract(turns) * count) - 0.5 - (own.z - 0.5) * (1.0 - size) * 0.8, lifted) / size;
    let lumps = value_noise(plain * 19.0 + place * 7.0) - 0.5;
    let point = plain + lumps.xy * 0.028;
    var depth = -1.0;
    var normal = vec3f(0.0);
    for (var ball = 0; ball < BALLS; ball++) {
        let luck = random3(vec2f(place, f32(ball + 1)), salt);
        let along = (f32(ball) + luck.x) / f32(BALLS) * 2.0 - 1.0;
        let radius = (0.04 + 0.1 * (1.0 - along * along)) * (0.55 + 0.65 * luck.y);
        let offset = (point - vec2f(along * 0.36, radius * (0.25 + 1.1 * luck.z * (1.0 - abs(along))))) / radius;
        let inside = 1.0 - dot(offset, offset);
        depth = max(depth, inside * radius);
        normal += vec3f(offset, sqrt(saturate(inside))) * saturate(inside + 0.15) * radius;
    }
    let facing = normalize(normal + vec3f(lumps.xy * 0.035, 1e-4));
    let toward = normalize(direction.xz);
    let sun = vec3f(dot(globals.key_direction.xz, vec2f(toward.y, -toward.x)), globals.key_direction.y + 0.35, -dot(globals.key_direction.xz, toward) * 0.5 + 0.3);
    let lit = saturate(dot(facing, normalize(sun)) * 0.6 + 0.45) * smoothstep(-0.04, 0.09, point.y);
    let shade = mix(horizon_colour(direction), globals.ambient * 1.5, 0.5);
    let light = shade + (globals.key_colour * 0.42 + globals.glow * 0.4) * lit * lit;
    let cover = smoothstep(0.0, 0.022, depth) * smoothstep(-0.006, 0.016, plain.y + lumps.z * 0.02) * step(own.y * own.z, 0.55);
    return vec4f(light, cover);
}

fn starlight(direction: vec3f) -> f32 {
    const CELLS = 110.0;
    const RADIUS = 0.05;
    let point = direction.xz / (1.0 + direction.y) * CELLS;
    let star = random3(floor(point), 7u);
    let radius = max(RADIUS, CELLS / globals.focal_length * 0.9);
    let spot = saturate(1.0 - distance(fract(point), 0.2 + 0.6 * star.xy) / radius) * RADIUS / radius;
    let brightness = saturate(star.z * 5.0 - 4.0);
    return spot * brightness * brightness * brightness * 1.1 * smoothstep(0.0, 0.1, direction.y);
}

// Radii are in radians.
fn disc(from_middle: f32, radius: f32) -> f32 {
    return 1.0 - smoothstep(radius * 0.8, radius * 1.2, from_middle);
}

@fragment
fn sky_fragment(corner: Corner) -> @location(0) vec4f {
    const SUN_RADIUS = 0.011;
    const HALO_RADIUS = 0.035;
    const MOON_RADIUS = 0.01;
    const MOONLIGHT = vec3f(0.8, 0.88, 1.0);
    if has(CUT_OUT) {
        return vec4f(0.0, 0.0, 0.0, 1.0);
    }
    let direction = normalize(globals.ray_forward + corner.point.x * globals.ray_right + corner.point.y * globals.ray_up);
    var light = sky_colour(direction);
    if direction.y > 0.0 {
        let from_sun = distance(direction, globals.sun);
        let halo = 1.0 / (1.0 + from_sun * from_sun / (HALO_RADIUS * HALO_RADIUS));
        let sun = (disc(from_sun, SUN_RADIUS) * 14.0 + halo * 2.2) * smoothstep(0.0, 0.02, direction.y);
        light += (globals.key_colour + globals.glow) * sun * (1.0 - globals.stars);
        if has(LAMPS) {
            let moon = disc(distance(direction, globals.key_direction), MOON_RADIUS);
            light += (starlight(direction) + moon * 2.0) * MOONLIGHT * globals.stars;
        }
        let cloud = horizon_colour(direction) * 0.75 + globals.key_colour * 0.2 + globals.glow * 0.22;
        light = mix(light, cloud, cirrus(direction) * select(0.8, 0.3, has(CLOUDS)));
        if has(CLOUDS) {
            let far = cumulus(direction, 41.0, 0.028, 21u);
            let near = cumulus(direction, 19.0, 0.068, 22u);
            light = mix(mix(light, far.rgb, far.a * 0.6), near.rgb, near.a * 0.94);
        }
        light = under_cloud(light, direction, true);
    }
    if has(MIST) {
        // Mist reaches higher up the sky when the eye is inside it.
        let top = mix(0.3, 0.06, smoothstep(0.0, 7.0, globals.eye_height / globals.mist_depth));
        light = mix(light, mist_colour(), saturate(globals.mist * 4.0) * (1.0 - smoothstep(0.0, top * globals.mist + 1e-4, direction.y)));
    }
    return vec4f(light, 1.0);
}
