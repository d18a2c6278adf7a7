fn clouds(direction: vec3f) -> f32 {
    let point = direction.xz / (direction.y + 0.09) * vec2f(0.55, 1.1) + vec2f(globals.seconds * 0.012, 7.0);
    var density = value_noise(point).x * 0.62 + value_noise(point * 2.7 + 3.0).y * 0.26;
    density += select(0.06, value_noise(point * 7.1).z * 0.12, FINE_DETAIL);
    return smoothstep(0.5, 0.8, density) * smoothstep(0.004, 0.07, direction.y);
}

fn starlight(direction: vec3f) -> f32 {
    const CELLS = 110.0;
    let point = direction.xz / (1.0 + direction.y) * CELLS;
    let star = random3(floor(point), 7u);
    let pixel = CELLS / globals.focal_length;
    let radius = max(0.07, pixel * 0.9);
    let spot = saturate(1.0 - distance(fract(point), 0.2 + 0.6 * star.xy) / radius) * 0.07 / radius;
    let brightness = saturate(star.z * 6.0 - 5.0);
    return spot * brightness * brightness * brightness * 1.1 * smoothstep(0.0, 0.1, direction.y);
}

@fragment
fn sky_fragment(corner: Corner) -> @location(0) vec4f {
    let direction = normalize(globals.ray_forward + corner.point.x * globals.ray_right + corner.point.y * globals.ray_up);
    var light = sky_colour(direction);
    if direction.y > 0.0 {
        let from_sun = distance(direction, globals.sun);
        let disc = 1.0 - smoothstep(0.016, 0.02, from_sun);
        let halo = 0.004 / (0.004 + from_sun * from_sun);
        light += (globals.key_colour + globals.glow) * (disc * 7.0 + halo * 0.4) * smoothstep(0.0, 0.012, direction.y) * (1.0 - globals.stars);
        if LAMPS {
            let moon = 1.0 - smoothstep(0.013, 0.015, distance(direction, globals.key_direction));
            light += (starlight(direction) + moon * 2.0) * vec3f(0.8, 0.88, 1.0) * globals.stars;
        }
        let cloud = horizon_colour(direction) * 0.75 + globals.key_colour * 0.2 + globals.glow * 0.22;
        light = mix(light, cloud, clouds(direction) * 0.8);
    }
    return vec4f(light, 1.0);
}
