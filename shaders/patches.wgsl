// Places the square patches that the ground is made of. Each has a page of the atlas.

@group(2) @binding(0) var pages: texture_2d_array<f32>;
@group(2) @binding(1) var page_heights: texture_2d<f32>;
@group(2) @binding(2) var page_sampler: sampler;

struct Patch {
    // The north-west corner, in scene space.
    @location(2) corner: vec2f,
    // The same corner in lots, less a multiple of every pattern's period.
    @location(3) pattern_corner: vec2f,
    // The same corner in the atlas.
    @location(4) first_texel: vec2f,
    @location(5) lots_per_texel: f32,
}

// `vertex` is in texels; its y is 1 on the skirt, which hides cracks between patches.
fn place_ground(vertex: vec3f, piece: Patch) -> vec3f {
    let across = piece.corner + vertex.xz * piece.lots_per_texel;
    var height = 0.0;
    if TERRAIN {
        let texel = vec2i(piece.first_texel + vertex.xz);
        let sum = textureLoad(page_heights, texel, 0).r + textureLoad(page_heights, texel - 1, 0).r
            + textureLoad(page_heights, texel - vec2i(1, 0), 0).r + textureLoad(page_heights, texel - vec2i(0, 1), 0).r;
        height = max(sum * 0.25, 0.0);
    }
    return vec3f(across.x, height - vertex.y * piece.lots_per_texel * 3.0, across.y);
}
