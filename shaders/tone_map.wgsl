// From the scene's light to pixels. The inputs are the scene, its SSAO, its bloom and its matte.

// The radius of the blur at a depth, in pixels. A band around the subject stays sharp.
fn blur_radius(depth: f32) -> f32 {
    const SHARP_DEPTH = 0.33;
    const WIDEST = 0.0025;
    return saturate((max(-depth * globals.defocus.x, depth * globals.defocus.y) - SHARP_DEPTH) / (1.0 - SHARP_DEPTH)) * WIDEST * globals.effect_height * (1.0 - globals.overview);
}

fn in_focus(pixel: vec2f) -> vec3f {
    let own = read(first_input, pixel);
    let radius = blur_radius(own.a);
    var sum = vec4f(own.rgb, 1.0);
    for (var tap = 0u; tap < tap_count(); tap += 2u) {
        let angle = f32(tap / 2u) * GOLDEN_ANGLE * 2.0 + 0.4;
        let offset = vec2f(cos(angle), sin(angle)) * radius * sqrt(f32(tap + 2u) / f32(tap_count()));
        sum += spread(read(first_input, pixel + offset), radius) + spread(read(first_input, pixel - offset), radius);
    }
    return sum.rgb / sum.a;
}

// Weights a depth-of-field tap, so that sharp things do not bleed into the blur behind them.
fn spread(other: vec4f, radius: f32) -> vec4f {
    return vec4f(other.rgb, 1.0) * saturate(blur_radius(other.a) - radius + 1.0);
}

// Linear in the midtones, so that colours stay as they were chosen. Darks deepen, and highlights
// keep their hue until they pale toward white.
fn tone_curve(light: vec3f) -> vec3f {
    const TOE = 0.045;
    const EXPOSURE = 1.1;
    const SHOULDER = 0.55;
    const PALING = 0.2;
    let deepened = light * (light + 0.3 * TOE) / (light + TOE) * EXPOSURE;
    let peak = max(max(deepened.r, deepened.g), max(deepened.b, 1e-5));
    let excess = max(peak - SHOULDER, 0.0);
    let kept = min(peak, SHOULDER) + (1.0 - SHOULDER) * excess / (excess + 1.0 - SHOULDER);
    let lost = (peak - kept) * PALING;
    return mix(deepened / peak, vec3f(1.0), lost / (1.0 + lost)) * kept;
}

fn to_srgb(linear: vec3f) -> vec3f {
    return select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, linear * 12.92, linear < vec3f(0.0031308));
}

fn from_srgb(encoded: vec3f) -> vec3f {
    return select(pow((encoded + 0.055) / 1.055, vec3f(2.4)), encoded / 12.92, encoded < vec3f(0.04045));
}

@fragment
fn tone_map_fragment(corner: Corner) -> @location(0) vec4f {
    // Occlusion hides skylight, so it takes least from what the sun or a lamp has made bright, and blue most of all.
    const OCCLUSION = vec3f(2.0, 2.0, 1.8);
    const DARKEST = 0.3;
    const BLOOM = vec3f(0.66, 0.56, 0.3);
    const VIGNETTE = 0.26;
    let pixel = (corner.point * vec2f(0.5, -0.5) + 0.5) * vec2f(textureDimensions(first_input));
    var cover = 1.0;
    if has(CUT_OUT) {
        cover = saturate(read(fourth_input, pixel).r);
    }
    var light = max(in_focus(pixel), vec3f(0.0)) / max(cover, 1e-3);
    if has(HAS_SSAO) {
        let shrink = globals.ssao_shrink;
        let hidden = read(second_input, (pixel + (shrink - 1.0) / 2.0) / shrink).r / (1.0 + 1.5 * luminance(light));
        light *= max(1.0 - OCCLUSION * hidden, vec3f(DARKEST));
    }
    if has(HAS_BLOOM) {
        light += read(third_input, pixel / globals.bloom_shrink).rgb * select(BLOOM, globals.bloom_colour.rgb, has(RESTYLED)) * globals.lamps;
    }
    let in_picture = floor(pixel) + globals.first_pixel;
    let from_middle = (in_picture + 0.5) / globals.picture_size * 2.0 - 1.0;
    light *= 1.0 - VIGNETTE * dot(from_middle, from_middle) / 2.0 * select(1.0 - globals.overview, 0.0, has(CUT_OUT));

    let dither = fract(dot(in_picture, vec2f(0.7548777, 0.5698403))) - 0.5;
    var encoded = to_srgb(tone_curve(light)) + dither / 255.0;
    var alpha = 1.0;
    if has(TRANSPARENT) {
        // Alpha 0 is reserved for detecting pixels that were never drawn.
        alpha = max(cover, 1.0 / 255.0);
    } else if has(CUT_OUT) {
        encoded = mix(globals.background, encoded, cover);
    }
    encoded *= globals.brightness;
    return vec4f(select(encoded, from_srgb(max(encoded, vec3f(0.0))), has(TARGET_ENCODES_SRGB)), alpha);
}
