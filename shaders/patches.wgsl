// Places the square patches that the ground is made of. Each has a page of the atlas, whose layers and
// channels are listed in src/prepare/ground/layout.rs.

@group(1) @binding(0) var pages: texture_2d_array<f32>;
@group(1) @binding(1) var page_heights: texture_2d<f32>;
@group(1) @binding(2) var page_sampler: sampler;

struct PatchInstance {
    // The north-west corner, in scene space.
    @location(3) corner: vec2f,
    // The same corner in lots, wrapped by a multiple of every procedural pattern's period to keep precision.
    @location(4) pattern_corner: vec2f,
    // The same corner in the atlas.
    @location(5) first_texel: vec2f,
    @location(6) lots_per_texel: f32,
}

struct Ground {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    // Coordinates for procedural patterns, in lots.
    @location(1) point: vec2f,
    // In texels of this patch's page.
    @location(2) in_page: vec2f,
    @location(3) @interpolate(flat, either) first_texel: vec2f,
    @location(4) @interpolate(flat, either) lots_per_texel: f32,
}

// `vertex` is in texels; its y is 1 on the skirt, which hides cracks between patches.
fn place_ground(vertex: vec3f, piece: PatchInstance) -> vec3f {
    const SKIRT_TEXELS = 3.0;
    let across = piece.corner + vertex.xz * piece.lots_per_texel;
    var height = globals.sea_level;
    if has(TERRAIN) {
        let texel = vec2i(piece.first_texel + vertex.xz);
        let sum = textureLoad(page_heights, texel, 0).r + textureLoad(page_heights, texel - 1, 0).r
            + textureLoad(page_heights, texel - vec2i(1, 0), 0).r + textureLoad(page_heights, texel - vec2i(0, 1), 0).r;
        height = max(sum * 0.25, 0.0);
    }
    return vec3f(across.x, height - vertex.y * piece.lots_per_texel * SKIRT_TEXELS, across.y);
}

@vertex
fn ground_vertex(@location(0) vertex: vec3f, piece: PatchInstance) -> Ground {
    let position = place_ground(vertex, piece);
    return Ground(clip(position), position, piece.pattern_corner + vertex.xz * piece.lots_per_texel, vertex.xz, piece.first_texel, piece.lots_per_texel);
}

// The shadow caster is lowered a little, since the ground is lit by normals that are finer than its mesh.
@vertex
fn ground_caster(@location(0) vertex: vec3f, piece: PatchInstance) -> @builtin(position) vec4f {
    return clip(place_ground(vertex, piece) - vec3f(0.0, 0.25 * piece.lots_per_texel, 0.0));
}

fn read_page(ground: Ground, layer: i32) -> vec4f {
    // Rounded so that the sum is exact. Otherwise pixels would depend on where in the atlas the page lies.
    let texel = ground.first_texel + round(clamp(ground.in_page, vec2f(-0.5), vec2f(64.5)) * 256.0) / 256.0;
    return textureSampleLevel(pages, page_sampler, texel / vec2f(textureDimensions(pages)), layer, 0.0);
}

struct Life {
    // Near 1 among lasting buildings, about a half at the edge of their island or block, and 0 far from any.
    town: f32,
    // 1 where cells are now, and fading after they have gone.
    stir: f32,
}

fn read_life(ground: Ground) -> Life {
    if !has(SETTLED) {
        return Life(0.0, 0.0);
    }
    let ends = read_page(ground, LIFE_LAYER);
    return Life(mix(ends.r, ends.g, blend_of(LAND_ANIMATOR)), mix(ends.b, ends.a, blend_of(BUILDINGS_ANIMATOR)));
}

// How far inside the grid a place is; negative beyond its edge.
fn inside_grid(position: vec3f) -> f32 {
    let inside = min(position.xz - globals.grid_edges.xy, globals.grid_edges.zw - position.xz);
    return min(inside.x, inside.y);
}

// The pixel's coverage by lines between lots. Every eighth line is heavier.
fn grid_lines(ground: Ground, footprint: vec2f) -> f32 {
    const HALF_WIDTH = 0.018;
    const HEAVY_HALF_WIDTH = 0.05;
    if !has(GRID_LINES) {
        return 0.0;
    }
    let lines = max(stripes(ground.point, vec2f(1.0), vec2f(HALF_WIDTH), footprint), stripes(ground.point, vec2f(8.0), vec2f(HEAVY_HALF_WIDTH), footprint));
    return max(lines.x, lines.y) * 0.75 * step(-HEAVY_HALF_WIDTH, inside_grid(ground.position));
}
