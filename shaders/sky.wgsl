// The sky: its gradient, clouds, the sun, the moon and the stars.

fn clouds(direction: vec3f) -> f32 {
    const SCALE = vec2f(0.55, 1.1);
    const DRIFT = 0.012;
    // Keeps clouds from shrinking to nothing at the horizon.
    const CURVATURE = 0.09;
    let point = direction.xz / (direction.y + CURVATURE) * SCALE + drifted(vec2f(DRIFT, 0.0)) + vec2f(0.0, 7.0);
    var density = value_noise(point).x * 0.62 + value_noise(point * 2.7 + 3.0).y * 0.26;
    density += select(0.06, value_noise(point * 7.1).z * 0.12, has(FINE_DETAIL));
    return smoothstep(0.5, 0.8, density) * smoothstep(0.004, 0.07, direction.y);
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
        light = mix(light, cloud, clouds(direction) * 0.8);
    }
    return vec4f(light, 1.0);
}
