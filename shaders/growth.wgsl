// Lerp factors from a solid's last pose to its next. A lasting building grows by its age, so it is uploaded only once.

struct Progress {
    height: f32,
    width: f32,
    colour: f32,
    // A scale, below 1 for a part that its building has no room for yet.
    presence: f32,
}

// This frame's lerp factor for an animator.
fn blend_of(animator: u32) -> f32 {
    return one_of(globals.blends[0], animator) + one_of(globals.blends[1], animator - 4u)
        + one_of(globals.blends[2], animator - 8u) + one_of(globals.blends[3], animator - 12u);
}

fn is_growing(solid: Instance) -> bool {
    return solid.kinds.w == LEVELLING_ANIMATOR || solid.kinds.w == UNBOUNDED_ANIMATOR;
}

fn age(solid: Instance) -> f32 {
    const WORD = 4294967296.0;
    let born = bitcast<vec2u>(solid.lot_and_birth.zw);
    let since = globals.generation - born - vec2u(0u, u32(globals.generation.x < born.x));
    return max(f32(since.x) + f32(since.y) * WORD - globals.generations_to_go, MATURE_AGE);
}

// Young cells all appear and vanish in the same transitions. So that the soup does not throb, new buildings gain area
// just as fast as dying ones lose it.
fn evened(solid: Instance, blend: f32) -> f32 {
    if solid.kinds.w > FAR_BUILDINGS_ANIMATOR {
        return blend;
    }
    return select(select(blend, 1.0 - sqrt(1.0 - blend), solid.plan.z == 0.0), sqrt(blend), solid.last_plan.z == 0.0);
}

// Must match src/scenery/animated_solid.rs.
fn progress(solid: Instance) -> Progress {
    const SHARE_PARTS = 32768.0;
    const YEAR_PARTS = 256.0;
    const APPEARING_SHARE = 0.025;
    if !is_growing(solid) {
        let blend = evened(solid, saturate(blend_of(solid.kinds.w)));
        return Progress(blend, blend, blend, 1.0);
    }
    let own_age = age(solid);
    let grown_for = own_age - MATURE_AGE;
    let curve = vec4f(solid.curve) / vec4f(SHARE_PARTS, YEAR_PARTS, YEAR_PARTS, SHARE_PARTS);
    let years = vec3f(curve.y, round(solid.last_accent_and_years.a * 255.0), curve.z);
    let shares = grown_for / (select(0.0, grown_for, solid.kinds.w == LEVELLING_ANIMATOR) + years);
    let height = curve.x * shares.x + (1.0 - curve.x) * shares.y;
    let colour = saturate(log2(own_age) / 2.0 - solid.last_colour_and_stage.a * 255.0);
    return Progress(height, shares.z, colour, saturate((height - curve.w) / APPEARING_SHARE + 1.0));
}
