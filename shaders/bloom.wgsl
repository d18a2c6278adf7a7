// Bloom: a bright pass into a low-resolution target, and a blur of that.

@fragment
fn gather_bloom_fragment(corner: Corner) -> @location(0) vec4f {
    // Bloom starts at THRESHOLD, and the excess over it is clamped to BRIGHTEST.
    const THRESHOLD = 0.65;
    const BRIGHTEST = 3.0;
    let shrink = globals.bloom_shrink;
    let first = floor(corner.pixel.xy) * shrink;
    var sum = vec3f(0.0);
    for (var y = 1.0; y < shrink; y += 2.0) {
        for (var x = 1.0; x < shrink; x += 2.0) {
            let light = read(first_input, first + vec2f(x, y)).rgb;
            let peak = max(max(light.r, light.g), max(light.b, 1e-3));
            sum += light * clamp(peak - THRESHOLD, 0.0, BRIGHTEST) / peak;
        }
    }
    return vec4f(sum * 4.0 / (shrink * shrink), 1.0);
}

// A Gaussian, since any other separable blur leaves a cross. Each bilinear tap reads two texels.
fn blur(texel: vec2f, direction: vec2f) -> vec4f {
    // As a fraction of the picture's height.
    const SIGMA = 1.0 / 80.0;
    const TAPS = 3;
    let sigma = max(SIGMA * globals.effect_height / globals.bloom_shrink, 0.3);
    var sum = vec4f(read(first_input, texel).rgb, 1.0);
    for (var tap = 0; tap < TAPS; tap++) {
        let reaches = f32(2 * tap) + vec2f(1.0, 2.0);
        let weights = exp(-reaches * reaches / (2.0 * sigma * sigma)) + 1e-9;
        let offset = direction * dot(reaches, weights) / (weights.x + weights.y);
        sum += vec4f(read(first_input, texel + offset).rgb + read(first_input, texel - offset).rgb, 2.0) * (weights.x + weights.y);
    }
    return sum / sum.a;
}

@fragment
fn blur_across_fragment(corner: Corner) -> @location(0) vec4f {
    return blur(corner.pixel.xy, vec2f(1.0, 0.0));
}

@fragment
fn blur_down_fragment(corner: Corner) -> @location(0) vec4f {
    return blur(corner.pixel.xy, vec2f(0.0, 1.0));
}
