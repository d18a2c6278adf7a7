// Which parts of the shaders a draw needs. A GPU reads that from the globals, so a few pipelines serve every frame.
// A software adapter pays even for branches that it skips, so there the module is compiled for each set of features.
// src/render/variant.rs has the switches.

fn has(feature: u32) -> bool {
    return (select(globals.switches, FIXED_SWITCHES, IS_SPECIALISED) & feature) != 0u;
}

fn cascade_count() -> u32 {
    return select(globals.cascade_count, FIXED_CASCADE_COUNT, IS_SPECIALISED);
}

fn tap_count() -> u32 {
    return select(globals.tap_count, FIXED_TAP_COUNT, IS_SPECIALISED);
}

// Whether a solid needs costly noise. Such solids have their own draw calls, so a specialised module needs no branch.
fn is_noisy(by_its_material: bool) -> bool {
    return select(by_its_material, has(NOISY), IS_SPECIALISED);
}
