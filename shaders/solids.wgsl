// Places the shared shapes that all scenery is made of.

struct MeshVertex {
    // w is 1 on a box's east, south and top faces, which `turned_toward` turns to face the eye.
    @location(0) corner: vec4f,
    @location(1) normal: vec3f,
    // Dotted with the solid's half size, xy gives the offset along the face and zw the face's half width.
    @location(2) along_and_span: vec4f,
}

// A solid, between its last pose and its next.
struct Instance {
    // The lot, and then the low and high words of the generation that a growing building was born in.
    lot_and_birth: vec4i,
    // The footprint, in lots: its centre relative to the middle of the lot, and in zw its half size.
    last_plan: vec4f,
    plan: vec4f,
    // The heights of the bottom and top: xy in the last pose, zw in the next.
    levels: vec4f,
    // Growth: the early share of the rise, the years to half of that and to half the widening, and when it appears.
    curve: vec4u,
    // The top's size as a fraction of the base's, in x and z: xy in the last pose, zw in the next.
    tapers: vec4f,
    // Alphas: log4 of the age at which the colours start to change, then the years to half of the late rise.
    last_colour_and_stage: vec4f,
    last_accent_and_years: vec4f,
    colour_and_luck: vec4f,
    accent_and_turn: vec4f,
    // Material, LOD, motion and animator.
    kinds: vec4u,
}

// An instance as its buffer holds it. Colours, tapers and kinds take a byte for each part, and the curve two.
struct PackedInstance {
    @location(3) lot_and_birth: vec4i,
    @location(4) last_plan: vec4f,
    @location(5) plan: vec4f,
    @location(6) levels: vec4f,
    @location(7) colour_and_luck: vec4f,
    @location(8) other_colours: vec3u,
    // The curve in two words, the tapers and the kinds.
    @location(9) form: vec4u,
}

fn bytes_of(word: u32) -> vec4u {
    return (vec4u(word) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
}

fn shares_of(word: u32) -> vec4f {
    return vec4f(vec4i(bytes_of(word))) * (1.0 / 255.0);
}

fn unpacked(solid: PackedInstance) -> Instance {
    return Instance(
        solid.lot_and_birth,
        solid.last_plan,
        solid.plan,
        solid.levels,
        (solid.form.xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(65535u),
        shares_of(solid.form.z),
        shares_of(solid.other_colours.x),
        shares_of(solid.other_colours.y),
        solid.colour_and_luck,
        shares_of(solid.other_colours.z),
        bytes_of(solid.form.w),
    );
}

struct Placed {
    position: vec3f,
    normal: vec3f,
    // Along the face from its middle, and up from the solid's bottom.
    on_face: vec2f,
    // The face's half width, and the solid's height.
    face: vec2f,
    // The xz offset from the solid's centre before rotation, and the solid's half size.
    across: vec2f,
    half_size: vec2f,
    // The face's half width at the wider end of the transition or, for a growing building, now.
    full_half_width: f32,
    // The face's xz normal, before the solid is rotated.
    side: vec2f,
    albedo: vec3f,
    accent: vec3f,
}

fn one_of(values: vec4f, index: u32) -> f32 {
    return dot(values, vec4f(vec4u(0u, 1u, 2u, 3u) == vec4u(index)));
}

fn rotation(angle: f32) -> mat2x2f {
    let cosine = cos(angle);
    let sine = sin(angle);
    return mat2x2f(cosine, sine, -sine, cosine);
}

// A random number from 0 to 1, the same for every solid on a lot.
fn luck(solid: Instance) -> f32 {
    return solid.colour_and_luck.a;
}

// Rotates a box's vertex by quarter turns to face the eye. `eye` is the xz direction from the solid to the eye.
fn turned_toward(vertex: MeshVertex, eye: vec2f) -> MeshVertex {
    let is_facing = vertex.corner.w > 0.0;
    let signs = select(vec2f(1.0), vec2f(-1.0), (eye < vec2f(0.0)) & vec2(is_facing));
    let is_swapped = signs.x != signs.y;
    let corner = select(vertex.corner.xz, vertex.corner.zx, is_swapped) * signs;
    let normal = select(vertex.normal.xz, vertex.normal.zx, is_swapped) * signs;
    let span = select(vertex.along_and_span.zw, vertex.along_and_span.wz, is_swapped);
    return MeshVertex(vec4f(corner.x, vertex.corner.y, corner.y, 0.0), vec3f(normal.x, vertex.normal.y, normal.y), vec4f(select(vertex.along_and_span.xy, corner * span, is_facing), span));
}

fn place(mesh_vertex: MeshVertex, solid: Instance) -> Placed {
    const BOB_HEIGHT = 0.011;
    const BOB_RATE = 1.7;
    const SAILING_RATE = 0.16;
    const SOARING_RATE = 0.5;
    const TURNING_RATE = 0.7;
    const SMOKE_RATE = 0.9;
    // Keeps normals finite at a point or a ridge.
    const THINNEST = 0.004;
    const FULL_GIRTH = 0.3;
    let middle = vec2f(solid.lot_and_birth.xy - globals.eye_lot) + 0.5 - globals.eye_in_lot;
    let come = progress(solid);
    // The lerp factor can go far past 1, where `mix` would add rounding error to values that should not change.
    let plan = solid.last_plan + (solid.plan - solid.last_plan) * come.width;
    let levels = solid.levels.xy + (solid.levels.zw - solid.levels.xy) * come.height;
    let taper = max(mix(solid.tapers.xy, solid.tapers.zw, come.colour), vec2f(THINNEST));

    // Solids shrink away with distance rather than pop. A building's draw distance scales with its width in lots.
    let is_mass = solid.kinds.y <= FOOTING;
    let is_building = solid.kinds.w < LAND_ANIMATOR;
    let width = select(1.0, clamp(2.0 * min(plan.z, plan.w), 1.0, globals.widest), is_mass && is_building);
    let distance = length(from_eye(vec3f(middle.x, levels.x, middle.y))) / width;
    // A thin detail goes sooner, once it is well under a pixel. Lit lamps are exempt.
    let sides = vec3f(2.0 * plan.zw, levels.y - levels.x);
    let girth = max(min(sides.x, sides.y), min(max(sides.x, sides.y), sides.z));
    let bulk = select(1.0, clamp(girth / FULL_GIRTH, 0.35, 1.0), solid.kinds.y == DETAIL && !(has(LAMPS) && solid.kinds.x >= LAMP && solid.kinds.x <= TUBE));
    let presence = within(one_of(globals.lod_reach, solid.kinds.y) * bulk, distance) * come.presence;
    let is_smoke = solid.kinds.z == DRIFTING;
    let risen = select(0.0, fract(phase(SMOKE_RATE) / TAU + luck(solid) + solid.accent_and_turn.a), is_smoke);
    let swelling = select(1.0, (0.35 + 1.5 * risen) * saturate(risen * 12.0) * saturate(2.2 - 2.2 * risen), is_smoke);
    let plume = vec3f(0.8 * risen, 0.6 * (2.0 - risen), 0.25 * risen) * risen * SMOKE_DRIFT * 0.8;
    // A lantern's reflection would flicker between texels, so it is enlarged to cover a few, and dimmed to match.
    let least = select(0.0, 0.9 * globals.reflection_shrink * distance / globals.focal_length, has(REFLECTED) && has(LAMPS) && solid.kinds.x == LAMP);
    let blur = max(1.0, least / max(max(plan.z, plan.w), 1e-3));
    let half_size = plan.zw * presence * swelling * blur;
    let height = (levels.y - levels.x) * presence * swelling * blur;

    let is_circling = solid.kinds.z == SAILING || solid.kinds.z == SOARING;
    let is_turning = solid.kinds.z == TURNING;
    let rate = select(select(SAILING_RATE, SOARING_RATE, solid.kinds.z == SOARING), TURNING_RATE, is_turning);
    let angle = select(0.0, phase(rate * (0.6 + luck(solid))), is_circling || is_turning);
    let spin = rotation(angle + select(0.0, 9.0 * luck(solid), is_turning));
    let way = select(spin[0], vec2f(1.0, 0.0), is_turning);
    let voyage = mat2x2f(way.x, way.y, -way.y, way.x);
    let turn = voyage * rotation(solid.accent_and_turn.a * (255.0 / 256.0 * TAU));
    let centre = middle + voyage * plan.xy + plume.xz;
    var vertex = turned_toward(mesh_vertex, -centre * turn);
    let spun = spin * vec2f(vertex.corner.x, 2.0 * vertex.corner.y - 1.0);
    vertex.corner = select(vertex.corner, vec4f(spun.x, 0.5 + 0.5 * spun.y, vertex.corner.zw), is_turning);

    let narrowing = mix(vec2f(1.0), taper, vertex.corner.y);
    let across = vertex.corner.xz * half_size * narrowing;
    let lean = dot(vertex.normal.xz * vertex.corner.xz, (1.0 - taper) / narrowing);
    let facing = vertex.normal.xz / max(half_size * narrowing, vec2f(1e-6));
    let rise = (vertex.normal.y + lean) / max(height, 1e-4);

    let bob = select(0.0, BOB_HEIGHT * (0.5 + 0.5 * sin(phase(BOB_RATE) + luck(solid) * TAU)), solid.kinds.z >= AFLOAT);
    let offset = centre + turn * across;
    var level = levels.x + height * vertex.corner.y + bob + plume.y;
    if has(REFLECTED) {
        // Geometry under the water would be mirrored to above it.
        level = max(level, globals.sea_level);
    }
    let normal = turn * facing;
    return Placed(
        vec3f(offset.x, level, offset.y),
        normalize(vec3f(normal.x, rise, normal.y)),
        vec2f(dot(vertex.along_and_span.xy, half_size * narrowing), height * vertex.corner.y),
        vec2f(dot(vertex.along_and_span.zw, half_size), height),
        across,
        half_size,
        dot(vertex.along_and_span.zw, select(max(solid.plan.zw, solid.last_plan.zw), plan.zw, is_growing(solid))),
        vertex.normal.xz,
        linear(mix(solid.last_colour_and_stage.rgb, solid.colour_and_luck.rgb, come.colour)) / (blur * blur),
        linear(mix(solid.last_accent_and_years.rgb, solid.accent_and_turn.rgb, come.colour)),
    );
}

// The shadow pass. Here `clip_from_scene` is the cascade's.
@vertex
fn solid_caster(vertex: MeshVertex, packed: PackedInstance) -> @builtin(position) vec4f {
    return clip(place(vertex, unpacked(packed)).position);
}

// At night the foot of a wall catches the light of the street.
fn streetlight(height: f32, normal: vec3f) -> vec3f {
    const STRENGTH = 0.3;
    const FALL_OFF = 2.2;
    if !has(LAMPS) || has(TERRAIN) {
        return vec3f(0.0);
    }
    let near = 1.0 / (1.0 + FALL_OFF * max(height, 0.0));
    // In a style with `far_glow`, level surfaces get this light too.
    let facing = 1.0 - abs(normal.y) * select(1.0, 1.0 - 0.8 * globals.far_glow, has(RESTYLED));
    return lamp_colour() * STRENGTH * near * near * facing * globals.lamps;
}
