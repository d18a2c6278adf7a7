// Which parts of the shaders a draw needs. A GPU reads that from the globals, so a few pipelines serve every frame.
// A software adapter pays even for branches that it skips, so there each pipeline is specialised.

override SPECIALISED: bool = false;
override FEATURES: u32 = 0;

const MIRRORED = 1u << 0u;
const FINE_DETAIL = 1u << 1u;
const FIELDS = 1u << 2u;
const GRID_LINES = 1u << 3u;
const TERRAIN = 1u << 4u;
const LAMPS = 1u << 5u;
const REFLECTIONS = 1u << 6u;
const TRAFFIC = 1u << 7u;
// Whether cells have been near this patch of ground, and whether it needs their imprint.
const SETTLED = 1u << 8u;
const IMPRINTED = 1u << 9u;
// Whether any of the patch is countryside, and whether it is near enough to show single plots.
const RURAL = 1u << 10u;
const PLOTS = 1u << 11u;
// For the last pass.
const OCCLUDED = 1u << 12u;
const GLOWING = 1u << 13u;
const TARGET_ENCODES_SRGB = 1u << 14u;
// A background stands in for the sky and the empty ground. The matte says how much of each pixel is left.
const CUT_OUT = 1u << 15u;
const MATTE = 1u << 16u;
const TRANSPARENT = 1u << 17u;

fn features() -> u32 {
    return select(globals.features, FEATURES, SPECIALISED);
}

fn has(feature: u32) -> bool {
    return (features() & feature) != 0u;
}

fn cascade_count() -> u32 {
    return (features() >> 20u) & 15u;
}

fn tap_count() -> u32 {
    return features() >> 24u;
}
