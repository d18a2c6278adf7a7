// Sunlight, shadows, haze and the way from light to pixel.

@group(1) @binding(0) var shadow_map: texture_depth_2d_array;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;

const LAMP_COLOUR = vec3f(1.0, 0.56, 0.2);

fn shadow_tap(point: vec3f, cascade: u32, offset: vec2f) -> f32 {
    return textureSampleCompareLevel(shadow_map, shadow_sampler, point.xy + offset, cascade, max(point.z, 0.0));
}

// Stepping off the surface by more than the filter's reach prevents acne.
fn in_cascade(matrix: mat4x4f, texel: f32, position: vec3f, normal: vec3f) -> vec4f {
    let point = (matrix * vec4f(position + normal * texel * 1.9, 1.0)).xyz;
    let from_middle = abs(point.xy - 0.5);
    return vec4f(point, 0.5 - max(from_middle.x, from_middle.y));
}

// How much direct light arrives, and how far the shadow map can vouch for that.
fn sunlit(position: vec3f, normal: vec3f) -> vec2f {
    if SHADOW_TAPS == 0u {
        return vec2f(1.0, 0.0);
    }
    var cascade = 0u;
    var point = in_cascade(globals.shadow_from_scene[0], globals.shadow_texels.x, position, normal);
    if SHADOW_TAPS > 1u && point.w < 0.004 {
        cascade = 1u;
        point = in_cascade(globals.shadow_from_scene[1], globals.shadow_texels.y, position, normal);
        if SHADOW_TAPS > 2u && point.w < 0.004 {
            cascade = 2u;
            point = in_cascade(globals.shadow_from_scene[2], globals.shadow_texels.z, position, normal);
        }
    }
    let trust = select(1.0, saturate(point.w * 14.0), cascade + 1u == globals.cascade_count);
    let texel = 1.0 / f32(textureDimensions(shadow_map).x);
    var light: f32;
    if SHADOW_TAPS == 1u {
        light = shadow_tap(point.xyz, cascade, vec2f(0.0));
    } else if SHADOW_TAPS == 2u {
        light = (shadow_tap(point.xyz, cascade, vec2f(0.45, 0.4) * texel) + shadow_tap(point.xyz, cascade, vec2f(-0.45, -0.4) * texel)) * 0.5;
    } else {
        light = (shadow_tap(point.xyz, cascade, vec2f(0.8, 0.3) * texel) + shadow_tap(point.xyz, cascade, vec2f(-0.8, -0.3) * texel)
            + shadow_tap(point.xyz, cascade, vec2f(-0.3, 0.8) * texel) + shadow_tap(point.xyz, cascade, vec2f(0.3, -0.8) * texel)) * 0.25;
    }
    return vec2f(mix(1.0, light, trust), trust);
}

// Walls see half the sky, the bright side of the horizon, and sunlight off the ground.
fn skylight(normal: vec3f) -> vec3f {
    let bounce = globals.key_colour * (0.025 + 0.12 * globals.key_direction.y) * (1.0 - normal.y);
    let afterglow = globals.glow * 0.16 * saturate(dot(normal.xz, globals.sun.xz) + 0.3);
    return globals.ambient * (0.72 + 0.28 * normal.y) + bounce + afterglow;
}

fn horizon_colour(direction: vec3f) -> vec3f {
    let toward_sun = saturate(dot(direction, globals.sun) * 0.5 + 0.5);
    let squared = toward_sun * toward_sun;
    return globals.horizon + globals.glow * (squared * squared * squared + 0.12 * squared);
}

fn sky_colour(direction: vec3f) -> vec3f {
    let low = 1.0 / (1.0 + 9.0 * max(direction.y, 0.0));
    return mix(globals.zenith, horizon_colour(direction), low * (0.35 + 0.65 * low));
}

// A filmic curve, then gamma 2 and dither. Alpha says how much the pixel blooms.
fn to_pixel(light: vec3f, bloom: f32, pixel: vec2f) -> vec4f {
    let mapped = light * (2.3 * light + 0.3) / (light * (2.24 * light + 0.86) + 0.33);
    let dither = fract(dot(floor(pixel) + globals.first_pixel, vec2f(0.7548777, 0.5698403))) - 0.5;
    return vec4f(sqrt(saturate(mapped)) + dither / 255.0, bloom);
}

// Finishes a surface that reflects `lit` and gives off `emitted`.
fn through_haze(lit: vec3f, emitted: vec3f, direction: vec3f, distance: f32, pixel: vec2f) -> vec4f {
    // Haze lies low, so there is less of it to look down through.
    let depth = distance / globals.haze_distance * saturate(1.15 + direction.y * 1.6);
    let thickness = 1.0 + depth * (0.05 + depth * (0.16 + depth * 0.09));
    let clear = 1.0 / (thickness * thickness);
    let bloom = select(0.0, saturate(emitted.g * clear * 1.3), LAMPS);
    return to_pixel(mix(horizon_colour(direction), lit + emitted, clear), bloom, pixel);
}
