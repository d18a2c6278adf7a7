// Gathers what glows into one small image of the whole picture, blurs it, and lays it back on top.

struct Post {
    // Where the target starts in the whole picture, in the scene's pixels.
    first_pixel: vec2f,
    scene_size: vec2f,
    // The scene's pixels to a side of one glow texel.
    shrink: f32,
    // The glow texels from one tap of the blur to the next.
    blur_step: f32,
    strength: f32,
    // Below 1 while fading to black.
    brightness: f32,
}

@group(0) @binding(0) var<uniform> post: Post;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var linear_sampler: sampler;
@group(0) @binding(3) var glow: texture_2d<f32>;

// Set where the target encodes sRGB by itself.
override DECODE_SRGB: bool = false;

fn read_source(pixel: vec2f) -> vec4f {
    return textureSampleLevel(source, linear_sampler, pixel / vec2f(textureDimensions(source)), 0.0);
}

@fragment
fn gather_fragment(corner: Corner) -> @location(0) vec4f {
    let first = floor(corner.pixel.xy) * post.shrink - post.first_pixel;
    var sum = vec3f(0.0);
    for (var y = 1.0; y < post.shrink; y += 2.0) {
        for (var x = 1.0; x < post.shrink; x += 2.0) {
            let pixel = read_source(min(first + vec2f(x, y), post.scene_size - 0.5));
            sum += pixel.rgb * pixel.rgb * pixel.a;
        }
    }
    return vec4f(sum * 4.0 / (post.shrink * post.shrink), 1.0);
}

// A narrow core and long tails.
fn blur(pixel: vec2f, step: vec2f) -> vec4f {
    return read_source(pixel) * 0.26
        + (read_source(pixel + step * 1.4) + read_source(pixel - step * 1.4)) * 0.2
        + (read_source(pixel + step * 3.4) + read_source(pixel - step * 3.4)) * 0.11
        + (read_source(pixel + step * 5.4) + read_source(pixel - step * 5.4)) * 0.06;
}

@fragment
fn blur_across_fragment(corner: Corner) -> @location(0) vec4f {
    return blur(corner.pixel.xy, vec2f(post.blur_step, 0.0));
}

@fragment
fn blur_down_fragment(corner: Corner) -> @location(0) vec4f {
    return blur(corner.pixel.xy, vec2f(0.0, post.blur_step));
}

@fragment
fn finish_fragment(corner: Corner) -> @location(0) vec4f {
    let pixel = (corner.point * vec2f(0.5, -0.5) + 0.5) * vec2f(textureDimensions(source));
    var colour = read_source(pixel).rgb;
    if post.strength > 0.0 {
        let place = (post.first_pixel + pixel) / post.shrink / vec2f(textureDimensions(glow));
        let light = colour * colour;
        colour = sqrt(light + textureSampleLevel(glow, linear_sampler, place, 0.0).rgb * post.strength * (1.0 - light));
    }
    colour *= post.brightness;
    if DECODE_SRGB {
        colour = select(pow((colour + 0.055) / 1.055, vec3f(2.4)), colour / 12.92, colour < vec3f(0.04045));
    }
    return vec4f(colour, 1.0);
}
