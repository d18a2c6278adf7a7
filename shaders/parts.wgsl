// Places the shared shapes: the boxes that buildings are made of, and trees.

const HOME = 1u;
const ROOF = 2u;
const TOWER = 3u;
const SHED = 4u;
const STACK = 5u;
const CONCRETE = 6u;

// How far from the middle of its lot a building may reach toward a street.
const STREET_SETBACK = 0.25;

struct Part {
    @location(2) lot: vec2i,
    @location(3) base: f32,
    @location(4) quirks: u32,
    // The whole building's width and height in the last generation, then in this one.
    @location(5) sizes: vec4f,
    // West, north, east and south, as shares of the building's footprint.
    @location(6) footprint: vec4f,
    // The bottom and then the top, each as a share of the height less a share of a roof's.
    @location(7) levels: vec4f,
    // What is left of each side at the top, in 255ths; the material; a bit for each side on a street.
    @location(8) form: vec4u,
    @location(9) last_colour: vec4f,
    @location(10) colour: vec4f,
}

struct ShapeVertex {
    // A box runs from 0 to 1 on each axis.
    @location(0) corner: vec3f,
    @location(1) normal: vec3f,
}

struct Placed {
    position: vec3f,
    normal: vec3f,
    // Along the wall from its middle, and up from the ground.
    on_wall: vec2f,
    // The wall's half width, and the height of its top.
    wall: vec2f,
}

fn lot_middle(part: Part) -> vec3f {
    let middle = vec2f(part.lot - globals.eye_lot) + 0.5 - globals.eye_in_lot;
    return vec3f(middle.x, part.base, middle.y);
}

fn place_box(part: Part, corner: vec3f, face: vec3f) -> Placed {
    let middle = lot_middle(part);
    var size = mix(part.sizes.xy, part.sizes.zw, globals.blend);
    // Buildings wider than a lot overlap, and twins would flicker where their faces coincide.
    size -= select(0.0, f32(part.quirks & 255u) * 4e-4, size.x > 1.0);
    let streets = (vec4u(part.form.w) & vec4u(1u, 2u, 4u, 8u)) != vec4u(0u);
    let slim = box_share(length(from_eye(middle)) / max(size.x, 1.0));
    let reach = select(vec4f(size.x * 0.5), vec4f(min(size.x * 0.5, STREET_SETBACK)), streets) * slim;
    let low = mix(-reach.xy, reach.zw, part.footprint.xy);
    let high = mix(-reach.xy, reach.zw, part.footprint.zw);

    let roof = min(0.42 * size.x, 0.42 * size.y);
    let top = size.y * part.levels.z - roof * part.levels.w;
    // Foundations reach down past any slope that can be built on.
    let foundation = select(0.0, 0.8 + size.x * min(globals.max_rise, 3.0), TERRAIN && size.y > 0.0);
    let bottom = select(size.y * part.levels.x - roof * part.levels.y, -foundation, part.levels.x == 0.0);

    let half = (high - low) * 0.5;
    let taper = vec2f(part.form.xy) / 255.0;
    let across = (corner.xz * 2.0 - 1.0) * half * mix(vec2f(1.0), taper, corner.y);
    let height = mix(bottom, top, corner.y);
    let lean = dot(abs(face.xz), half * (1.0 - taper));
    let offset = (low + high) * 0.5 + across;
    return Placed(
        middle + vec3f(offset.x, height, offset.y),
        normalize(face * (top - bottom + 1e-4) + vec3f(0.0, lean, 0.0)),
        vec2f(dot(across, abs(face.zx)), height),
        vec2f(dot(half, abs(face.zx)), top),
    );
}

// Mirrors the three faces of the half box so that they are the ones seen from `viewer`.
fn place_half_box(part: Part, vertex: ShapeVertex, viewer: vec3f) -> Placed {
    let side = select(vec3f(1.0), vec3f(-1.0, 1.0, -1.0), viewer < vec3f(0.0));
    return place_box(part, (vertex.corner - 0.5) * side + 0.5, vertex.normal * side);
}

fn place_tree(part: Part, vertex: ShapeVertex) -> Placed {
    let middle = lot_middle(part);
    let near = 1.0 - smoothstep(0.7 * globals.tree_reach, globals.tree_reach, length(from_eye(middle)));
    let size = part.sizes.zw * near;
    let turn = normalize(part.footprint.zw - 0.499);
    let spin = mat2x2f(turn.x, turn.y, -turn.y, turn.x);
    // Conifers narrow toward the top.
    let across = spin * vertex.corner.xz * size.x * mix(1.0, f32(part.form.x) / 255.0, vertex.corner.y) + part.footprint.xy - 0.5;
    let facing = spin * vertex.normal.xz;
    let position = middle + vec3f(across.x, vertex.corner.y * size.y, across.y);
    return Placed(position, vec3f(facing.x, vertex.normal.y, facing.y), vec2f(0.0, vertex.corner.y), vec2f(0.0));
}
