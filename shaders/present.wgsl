// Puts a finished picture in a window, pixel for pixel.

@group(0) @binding(0) var picture: texture_2d<f32>;
// The map's lookup table: row 0 gives the column of `picture` for each window column, and row 1 the row for each row.
@group(0) @binding(1) var bands: texture_2d<f32>;

@fragment
fn copy_fragment(corner: Corner) -> @location(0) vec4f {
    return textureLoad(picture, vec2i(corner.pixel.xy), 0);
}

fn band(pixel: f32, axis: i32) -> i32 {
    let bytes = vec2i(round(textureLoad(bands, vec2i(i32(pixel), axis), 0).xy * 255.0));
    return bytes.x + 256 * bytes.y;
}

@fragment
fn map_fragment(corner: Corner) -> @location(0) vec4f {
    return textureLoad(picture, vec2i(band(corner.pixel.x, 0), band(corner.pixel.y, 1)), 0);
}
