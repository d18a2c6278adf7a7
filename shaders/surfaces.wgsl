// Lights what has no windows: roofs, stone, timber, lawns and trees.

struct Grain {
    // The size of one tile, brick or plank. Every other row is staggered.
    period: vec2f,
    // How dark the joints are, along and up.
    joints: vec2f,
    // How much pieces differ in brightness. Below zero there are no pieces, but patches of scrub.
    variation: f32,
    gloss: f32,
    // How much it shines at night.
    glow: f32,
    // 1 if it darkens toward the water.
    damp: f32,
}

@group(0) @binding(1) var<uniform> grains: array<Grain, MATERIAL_COUNT>;

struct Surface {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // UV, one unit per tile, brick or plank.
    @location(2) point: vec2f,
    @location(3) @interpolate(flat, either) albedo: vec3f,
    @location(4) @interpolate(flat, either) joints: vec2f,
    // Variation, gloss, glow and damp.
    @location(5) @interpolate(flat, either) traits: vec4f,
    // x falls from 1 to 0 as rising land clears the water; y is how well the surface sheds snow.
    @location(6) @interpolate(flat, either) exposure: vec2f,
}

@vertex
fn surface_vertex(vertex: MeshVertex, packed: PackedInstance) -> Surface {
    // Horizontal faces take world-space UVs, wrapped by this bit mask, so that patterns run on across solids.
    const PERIOD = 255;
    let solid = unpacked(packed);
    let placed = place(vertex, solid);
    var grain = grains[solid.kinds.x];
    let is_level = vertex.normal.y > 0.8 && any(vertex.along_and_span.zw != vec2f(0.0)) && vertex.along_and_span.z <= 1.0;
    let is_scrub = is_noisy(grain.variation < 0.0);
    let is_roofing = solid.kinds.x == TILES || solid.kinds.x == METAL;
    let is_gable = is_roofing && placed.normal.y < 0.02;
    let is_accented = is_gable || (is_level && !is_roofing);
    if is_gable && solid.kinds.x == TILES {
        grain = Grain(grain.period, vec2f(0.0), 0.0, 0.0, 0.0, 0.0);
    }
    let from_lot = placed.position.xz + globals.eye_in_lot - vec2f(solid.lot_and_birth.xy - globals.eye_lot);
    // Scrub is shifted with height, or it would be smeared down a slope.
    let on_level = vec2f(solid.lot_and_birth.xy & vec2i(PERIOD)) + from_lot + select(0.0, 1.3 * placed.position.y, is_scrub);
    let point = select(placed.on_face + floor(luck(solid) * 64.0), on_level, is_level || vertex.normal.y < -0.5 || is_scrub) / grain.period;
    let is_moving_land = is_level && solid.kinds.w >= RISING_ANIMATOR && solid.kinds.z < AFLOAT;
    let awash = select(0.0, smoothstep(0.0, 1.0, placed.position.y / min(globals.sea_level, -1e-3)), is_moving_land && globals.sea_level < 0.0);
    // Snow is trodden on paving, and slides off rock.
    let shedding = select(select(0.62, 1.15, solid.kinds.x == PAVING), 3.6 - 2.8 * placed.normal.y, is_scrub);
    let traits = vec4f(grain.variation, grain.gloss, grain.glow, select(grain.damp, 0.0, is_level));
    return Surface(clip(placed.position), placed.position, placed.normal, point, select(placed.albedo, placed.accent, is_accented), grain.joints, traits, vec2f(awash, shedding + grain.glow * 4.0));
}

// The specular reflection of the sky and the sun.
fn sheen(position: vec3f, normal: vec3f, sunlight: vec3f) -> vec3f {
    const SHARPNESS = 3.5;
    let mirrored = reflect(normalize(from_eye(position)), normal);
    let glint = saturate((dot(mirrored, globals.key_direction) - 1.0) * SHARPNESS + 1.0);
    return mix(globals.horizon, globals.zenith, saturate(mirrored.y)) * 0.2 + sunlight * glint * glint;
}

// A tint for the albedo of dry ground. It tiles where the UVs of horizontal faces wrap.
fn scrub(point: vec2f, footprint: f32) -> vec3f {
    const THYME = vec3f(0.66, 0.82, 0.66);
    const STRAW = vec3f(1.28, 1.16, 1.05);
    let broad = periodic_noise(point, 128);
    let fine = mix(vec3f(0.5), periodic_noise(point * 11.0 + broad.yz * 4.0, 11 * 128), legible(0.16, footprint));
    let patches = mix(mix(vec3f(1.0), THYME, smoothstep(0.4, 0.7, broad.x * 0.8 + fine.x * 0.2)), STRAW, smoothstep(0.45, 0.75, broad.y * 0.8 + fine.y * 0.2));
    var grit = 1.0;
    if has(CLOSE_UP) {
        // From a boat, rock is cracked and pitted.
        let pits = periodic_noise(point * 47.0 + fine.xy * 3.0, 47 * 128);
        grit -= (0.3 * (1.0 - smoothstep(0.0, 0.05, abs(fine.x - 0.5))) + 0.3 * (pits.x - 0.6)) * legible(0.05, footprint) * nearness_to_water();
    }
    return patches * (0.93 + 0.14 * fine.z) * grit;
}

@fragment
fn surface_fragment(surface: Surface) -> @location(0) vec4f {
    const JOINT_HALF_WIDTH = 0.09;
    const WEED = vec3f(0.1, 0.14, 0.1);
    // The wall is wet up to about this far above the water.
    const TIDE_MARK = 0.075;
    const LANTERN = vec3f(16.0, 10.5, 4.0);
    let footprint = max(fwidth(surface.point), vec2f(1e-4));
    let normal = normalize(surface.normal);
    var albedo = surface.albedo;
    let is_scrub = is_noisy(surface.traits.x < 0.0);
    if is_scrub {
        albedo *= scrub(surface.point, max(footprint.x, footprint.y));
    } else if has(FINE_DETAIL) {
        let point = vec2f(surface.point.x + 0.5 * floor(surface.point.y) * sign(surface.joints.y), surface.point.y);
        let joints = stripes(point, vec2f(1.0), vec2f(JOINT_HALF_WIDTH), footprint) * surface.joints;
        let piece = (random3(floor(point), 0u).x - 0.5) * legible(1.0, max(footprint.x, footprint.y));
        albedo *= (1.0 - joints.x) * (1.0 - joints.y) * (1.0 + piece * surface.traits.x);
    } else {
        albedo *= 1.0 - 2.0 * JOINT_HALF_WIDTH * (surface.joints.x + surface.joints.y);
    }
    let wet = saturate(1.6 - (surface.position.y - globals.sea_level) / TIDE_MARK);
    // The joints show through snow a little.
    let bareness = select(0.0, surface.exposure.y + 0.9 * (1.0 - albedo.g / max(surface.albedo.g, 1e-3)), has(SNOW));
    // Rising land fades in from the water's colour, or a flat top would pop up in one frame.
    let sunken = styled_water(select(mix(OPEN_WATER, SHALLOW_WATER, 0.35), mix(SHELF, CHANNEL, 0.5), has(SEA_BED)));
    albedo = mix(weathered(albedo * mix(vec3f(1.0), WEED, wet * surface.traits.w), normal, bareness), sunken, surface.exposure.x);

    let sunlight = daylight(surface.position, normal);
    var light = albedo * (sunlight + skylight(normal) + streetlight(surface.position.y, normal));
    if has(FINE_DETAIL) && !is_scrub {
        light += sheen(surface.position, normal, sunlight) * (albedo + 0.15) * surface.traits.y;
    }
    light = glistening(light, surface.pixel.xy, surface.position, normal, saturate(surface.joints.x * 4.0 + 0.25));
    if has(LAMPS) {
        light += albedo * select(LANTERN, globals.pool_colour * 24.0, has(RESTYLED)) * surface.traits.z * globals.lamps;
    }
    return through_haze(light, surface.position);
}

struct Crown {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // From 0 at the crown's bottom to 1 at its top. MSAA may extrapolate it far past either.
    @location(2) height: f32,
    @location(3) @interpolate(flat, either) albedo: vec3f,
}

@vertex
fn crown_vertex(vertex: MeshVertex, packed: PackedInstance) -> Crown {
    let placed = place(vertex, unpacked(packed));
    return Crown(clip(placed.position), placed.position, placed.normal, vertex.corner.y, placed.albedo);
}

@fragment
fn crown_fragment(crown: Crown) -> @location(0) vec4f {
    // Young leaves on top, and the crown's own shade below.
    const LOWEST = vec3f(0.45, 0.55, 0.62);
    const HIGHEST = vec3f(1.35, 1.25, 0.95);
    // Leaves let some light through to the far side.
    const THROUGH = 0.22;
    let normal = normalize(crown.normal);
    let direct = saturate(mix(dot(normal, globals.key_direction), 1.0, THROUGH)) * sunlit(crown.position + globals.key_direction * 0.12, normal);
    let light = globals.key_colour * direct + skylight(normal) + streetlight(crown.position.y, normal);
    var albedo = crown.albedo * mix(LOWEST, HIGHEST, saturate(crown.height));
    if has(SNOW) {
        albedo = mix(albedo, vec3f(luminance(albedo)) * vec3f(0.55, 0.75, 0.75), globals.snow * step(albedo.b * 1.2, albedo.g) * 0.8);
    }
    return through_haze(weathered(albedo, normal - vec3f(0.0, 0.18, 0.0), 0.8) * light, crown.position);
}
