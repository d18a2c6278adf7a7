// Depth from the sun. Here `clip_from_scene` is the cascade's.

fn from_sun(position: vec3f) -> vec4f {
    return globals.clip_from_scene * vec4f(position, 1.0);
}

@vertex
fn box_caster(vertex: ShapeVertex, part: Part) -> @builtin(position) vec4f {
    return from_sun(place_box(part, vertex.corner, vertex.normal).position);
}

@vertex
fn half_box_caster(vertex: ShapeVertex, part: Part) -> @builtin(position) vec4f {
    return from_sun(place_half_box(part, vertex, globals.key_direction).position);
}

@vertex
fn tree_caster(vertex: ShapeVertex, part: Part) -> @builtin(position) vec4f {
    return from_sun(place_tree(part, vertex).position);
}

// Sunk a little, since the ground is lit by normals that are finer than its mesh.
@vertex
fn ground_caster(@location(0) vertex: vec3f, piece: Patch) -> @builtin(position) vec4f {
    return from_sun(place_ground(vertex, piece) - vec3f(0.0, 0.25 * piece.lots_per_texel, 0.0));
}
