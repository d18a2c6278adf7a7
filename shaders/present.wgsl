// Puts a finished picture in a window, pixel for pixel.

@group(0) @binding(0) var picture: texture_2d<f32>;
// For the map: its first row has the column of `picture` for each column of the window, and its second the rows.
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
