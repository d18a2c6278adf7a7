// The hills and mountains round a bounded grid.

struct Hill {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // Height, and distance from the grid's middle, in units of `horizon_side`.
    @location(2) lie: vec2f,
    // Coordinates for `ribs`: about one unit per ridge.
    @location(3) point: vec2f,
}

@vertex
fn horizon_vertex(vertex: MeshVertex) -> Hill {
    const RIBS_TO_A_SIDE = 13.0;
    let middle = (globals.grid_edges.xy + globals.grid_edges.zw) / 2.0;
    let position = vertex.corner.xyz + vec3f(middle.x, 0.0, middle.y);
    return Hill(clip(position), position, vertex.normal, vec2f(vertex.corner.y, length(vertex.corner.xz)) / globals.horizon_side, vertex.corner.xz / sqrt(length(vertex.corner.xz) * globals.horizon_side) * RIBS_TO_A_SIDE);
}

@fragment
fn horizon_fragment(hill: Hill) -> @location(0) vec4f {
    const FOREST = vec3f(0.065, 0.18, 0.06);
    const SUMMITS = vec3f(0.95, 0.95, 1.0);
    const SNOW_LINE = 0.37;
    // Far slopes scatter blue, where the low haze is pale.
    const BLUENESS = 0.33;
    let fall = length(hill.normal.xz);
    let across = vec2f(-hill.normal.z, hill.normal.x) / max(fall, 1e-4);
    let coarse = ribs(hill.point, across);
    let rib = coarse + 0.6 * ribs(hill.point * 2.6 + coarse.x * 0.2, across);
    let normal = normalize(hill.normal - vec3f(across.x, 0.0, across.y) * rib.y * min(fall * 1.1, 0.45));
    let green = mix(MARSH, FOREST, smoothstep(0.0, 0.05, hill.lie.x + 0.12 * (1.0 - normal.y)));
    let rock = mix(green, PALE_ROCK * 0.6, smoothstep(0.14, 0.3, hill.lie.x + 0.15 * (1.0 - normal.y)));
    let snow = smoothstep(0.0, 0.025, hill.lie.x - SNOW_LINE + 0.2 * (normal.y - 0.75) - 0.045 * rib.x) * select(1.0, 1.0 - globals.barrenness, has(RESTYLED));
    let albedo = weathered(mix(styled_ground(rock), SUMMITS, snow), normal, 0.9 + 0.5 * rib.x);
    let light = albedo * (globals.key_colour * saturate(dot(normal, globals.key_direction)) + skylight(normal));

    // A hill's foot is in the same haze as the ground, and its top stands out of it.
    let hazed = through_haze(light, hill.position);
    let direction = normalize(from_eye(hill.position));
    let air = mix(horizon_colour(direction), globals.zenith, BLUENESS) * 0.92;
    let lofty = mix(air, light, mix(0.66, 0.33, smoothstep(1.8, 4.4, hill.lie.y)) + 0.3 * smoothstep(0.3, 0.55, hill.lie.x));
    let rise = hill.lie.x / (hill.lie.x + 0.004 * hill.lie.y * hill.lie.y);
    let veiled = select(1.0, 1.0 - 0.35 * globals.overcast - 0.45 * (globals.rain + globals.snow), has(OVERCAST));
    return vec4f(mix(hazed.rgb, lofty, saturate(rise * 1.15) * (1.0 - clearness(hill.position)) * veiled * through_mist(hill.position)), hazed.a);
}
