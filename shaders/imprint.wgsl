// Cells too far away to be solids.

// A distant city's roofs, each covering `spread` lots. Returns the lit colour, and coverage in alpha.
fn roofscape(ground: Ground, distance: f32, spread: f32, size: f32) -> vec4f {
    const WINDOWS = vec3f(0.95, 0.55, 0.2);
    const HOUSE = 3.3;
    const WALL = vec3f(0.62, 0.52, 0.38);
    let texel = read_page(ground, globals.imprint_layer);
    let colour = linear(texel.rgb / max(texel.a, 0.004));
    // Where they can be made out there are single houses, each showing a wall, or a roof in the sun or out of it.
    let sharp = legible(1.7 * HOUSE, size);
    let house = mix(vec3f(0.5), random3(floor(turned(ground.point) / HOUSE), 14u), sharp);
    let share = min(texel.a * texel.a * spread, 0.8);
    let cover = mix(share, smoothstep(house.x - 0.1, house.x + 0.1, share), sharp * saturate(spread - 1.0));
    let is_wall = saturate(house.z * 3.0 - 1.35);
    var albedo = mix(colour, WALL, is_wall * 0.5);
    var windows = WINDOWS;
    if has(RESTYLED) {
        albedo = colour * (1.0 - 0.3 * is_wall) * (1.0 - 0.85 * globals.far_glow);
        windows = mix(globals.room_colours[0].rgb, colour * 1.6, globals.far_glow);
    }
    albedo = weathered(albedo, vec3f(0.0, 1.0, 0.0), 1.2 + 0.6 * is_wall);
    let light = albedo * (globals.ambient * 0.75 + globals.key_colour * 0.6 * house.y * (0.3 + house.y)) + windows * 0.6 * house.z * globals.lamps;
    return vec4f(light, cover * (1.0 - within(globals.lod_reach.x * 0.9, distance)));
}

// Like `roofscape`, but for a pattern: any texel with a live cell stands out, as on a map.
fn imprint(ground: Ground, distance: f32) -> vec4f {
    // Dark colours are raised to this luminance, or they would be lost against the ground.
    const FAINTEST = 0.5;
    const WHITENING = 0.14;
    const NIGHT_GLOW = vec3f(0.95, 0.62, 0.3);
    const LAMPLIGHT = 0.28;
    const LEAST_LIGHT = 0.42;
    // Filtering dilutes a lone texel, so its alpha is boosted by this factor.
    const SHARPENING = 1.5;
    let texel = read_page(ground, globals.imprint_layer);
    let colour = linear(texel.rgb / max(texel.a, 0.004)) + 0.004;
    let raised = mix(colour * max(1.0, mix(0.5, 1.0, globals.overview) * FAINTEST / luminance(colour)), vec3f(1.0), WHITENING * globals.overview);
    let falling = globals.ambient + globals.key_colour * 0.4;
    let light = raised * max(falling, vec3f(LEAST_LIGHT * globals.overview)) + mix(NIGHT_GLOW, raised, 0.5) * globals.lamps * LAMPLIGHT;
    let unbuilt = 1.0 - within(globals.lod_reach.x * 0.75, distance);
    let mapped = globals.overview * (1.0 - within(globals.island_reach, distance));
    return vec4f(light, saturate(texel.a * SHARPENING) * max(unbuilt, mapped));
}

// Blends the imprint over the ground and applies haze. `light` is premultiplied: its alpha is the coverage that the
// background has not replaced.
fn finish_ground(light: vec4f, ground: Ground, spread: f32, size: f32) -> vec4f {
    var cells = vec4f(0.0);
    if has(IMPRINTED) && has(ROOFSCAPE) {
        cells = roofscape(ground, length(from_eye(ground.position)), spread, size);
    } else if has(IMPRINTED) {
        cells = imprint(ground, length(from_eye(ground.position)));
    }
    let seen = mix(light, vec4f(cells.rgb, 1.0), cells.a);
    if has(MATTE) {
        return vec4f(seen.a);
    }
    return through_haze(seen.rgb, ground.position);
}
