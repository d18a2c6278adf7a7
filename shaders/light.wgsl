// Sunlight, shadows, skylight and haze.

@group(2) @binding(0) var shadow_map: texture_depth_2d_array;
@group(2) @binding(1) var shadow_sampler: sampler_comparison;

fn shadow_pair(point: vec3f, cascade: u32, offset: vec2f) -> f32 {
    let depth = max(point.z, 0.0);
    return textureSampleCompareLevel(shadow_map, shadow_sampler, point.xy + offset, cascade, depth)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, point.xy - offset, cascade, depth);
}

// A position's shadow-map UV and depth in a cascade, and in w its UV distance inside the cascade's edge.
fn in_cascade(matrix: mat4x4f, texel: f32, position: vec3f, normal: vec3f) -> vec4f {
    // A normal offset, in texels, wider than the PCF kernel prevents shadow acne.
    let clearance = select(1.8, 3.2, tap_count() > 2u);
    let point = (matrix * vec4f(position + normal * texel * clearance, 1.0)).xyz;
    let from_middle = abs(point.xy - 0.5);
    return vec4f(point, 0.5 - max(from_middle.x, from_middle.y));
}

// How much direct light gets past buildings and hills.
fn unshaded(position: vec3f, normal: vec3f) -> f32 {
    const EDGE = 0.004;
    // The last cascade fades out over this share of its width.
    const FADE = 0.07;
    if cascade_count() == 0u {
        return 1.0;
    }
    var cascade = 0u;
    var point = in_cascade(globals.shadow_from_scene[0], globals.shadow_texels.x, position, normal);
    if cascade_count() > 1u && point.w < EDGE {
        cascade = 1u;
        point = in_cascade(globals.shadow_from_scene[1], globals.shadow_texels.y, position, normal);
        if cascade_count() > 2u && point.w < EDGE {
            cascade = 2u;
            point = in_cascade(globals.shadow_from_scene[2], globals.shadow_texels.z, position, normal);
        }
    }
    let texel = 1.0 / f32(textureDimensions(shadow_map).x);
    var light: f32;
    if tap_count() == 1u {
        light = textureSampleCompareLevel(shadow_map, shadow_sampler, point.xy, cascade, max(point.z, 0.0));
    } else if tap_count() == 2u {
        light = shadow_pair(point.xyz, cascade, vec2f(0.5, 0.42) * texel) / 2.0;
    } else {
        light = (shadow_pair(point.xyz, cascade, vec2f(0.7, 0.3) * texel) + shadow_pair(point.xyz, cascade, vec2f(-0.4, 1.0) * texel)
            + shadow_pair(point.xyz, cascade, vec2f(1.6, -0.7) * texel) + shadow_pair(point.xyz, cascade, vec2f(0.9, 1.7) * texel)) / 8.0;
    }
    return mix(1.0, light, select(1.0, saturate(point.w / FADE), cascade + 1u == cascade_count()));
}

// The fraction of direct light that gets past the clouds. Their shadows fade out near the focus distance.
fn unclouded(position: vec3f) -> f32 {
    const WIND = vec2f(1.1, 0.35);
    const DARKEST = 0.32;
    const DIMMEST = 0.14;
    var light = 1.0;
    if has(CLOUDS) {
        let cover = smoothstep(0.6, 0.78, blown(position, WIND, 1.0));
        let aside = abs(length(from_eye(position)) / globals.focus_distance - 1.0);
        light -= (1.0 - DARKEST) * cover * smoothstep(0.04, 0.2, aside) * (1.0 - globals.overview);
    }
    if has(OVERCAST) {
        // The sun breaks through a cloudy sky here and there. Rain and snow dim it evenly.
        let gaps = mix(DIMMEST, 1.0, smoothstep(0.6, 0.8, blown(position, 2.0 * WIND, 3.0)));
        let even = globals.rain + globals.snow;
        light = light * (1.0 - globals.overcast) + gaps * (globals.overcast - even) + even;
    }
    return light;
}

// How much direct light arrives.
fn sunlit(position: vec3f, normal: vec3f) -> f32 {
    // Shadows fade out in rain.
    let light = unshaded(position, normal);
    return select(light, mix(light, 1.0, globals.rain), has(RAIN)) * unclouded(position);
}

// Walls see half the sky, the bright side of the horizon, and sunlight off the ground.
fn skylight(normal: vec3f) -> vec3f {
    const SKY_ON_WALLS = 0.86;
    const BOUNCE = 0.1;
    const AFTERGLOW = 0.14;
    let bounce = globals.key_colour * BOUNCE * globals.key_direction.y * (1.0 - normal.y);
    let afterglow = globals.glow * AFTERGLOW * saturate(dot(normal.xz, globals.sun.xz) + 0.25);
    return globals.ambient * mix(SKY_ON_WALLS, 1.0, normal.y) + bounce + afterglow;
}

// Rough things catch more of a low sun than smooth planes would.
fn incidence(normal: vec3f) -> f32 {
    const ROUGHNESS = 0.6;
    let cosine = saturate(dot(normal, globals.key_direction));
    return cosine * (1.0 + ROUGHNESS * (1.0 - cosine));
}

fn daylight(position: vec3f, normal: vec3f) -> vec3f {
    return globals.key_colour * incidence(normal) * sunlit(position, normal);
}

fn horizon_colour(direction: vec3f) -> vec3f {
    let toward_sun = saturate(dot(direction, globals.sun) * 0.5 + 0.5);
    let squared = toward_sun * toward_sun;
    return globals.horizon + globals.glow * squared * (0.25 + 0.75 * squared * squared);
}

fn sky_colour(direction: vec3f) -> vec3f {
    const HORIZON_THINNESS = 9.0;
    let low = 1.0 / (1.0 + HORIZON_THINNESS * max(direction.y, 0.0));
    return mix(globals.zenith, horizon_colour(direction), low * (0.35 + 0.65 * low));
}

// The haze's transmittance. Haze starts beyond the focus distance, and lies low.
fn clearness(position: vec3f) -> f32 {
    let distance = length(from_eye(position));
    let direction = from_eye(position) / distance;
    let depth = max(distance - globals.focus_distance, 0.0) / globals.haze_distance * saturate(1.2 + direction.y * 1.5);
    let thickness = 1.0 + depth * (0.36 + 0.6 * depth);
    return select(1.0 / (thickness * thickness), 1.0, has(CUT_OUT));
}

// Applies haze, and puts depth in alpha: 0 at the focus, negative nearer and 1 at infinity. That is linear in screen
// space on any plane, and most precise at the focus. In the reflection pass, alpha is how much sky is hidden.
fn through_haze(light: vec3f, position: vec3f) -> vec4f {
    const NEAREST = -1000.0;
    // A reflection fades with height, to half at this many lots.
    const HALF_FADED = 16.0;
    if has(MATTE) {
        return vec4f(1.0);
    }
    let distance = length(from_eye(position));
    let direction = from_eye(position) / distance;
    // Not from the fragment's own w, which is 1/w on Vulkan and Metal but w on DX12.
    let depth = max(1.0 - globals.focus_distance / max(clip(position).w, 1e-6), NEAREST);
    let clear = clearness(position);
    let air = mix(globals.haze, horizon_colour(direction), (1.0 - clear) * (1.0 - clear));
    if has(REFLECTED) {
        return vec4f(mix(air, light, clear), 1.0) / (1.0 + max(position.y, globals.sea_level) / HALF_FADED);
    }
    var seen = mix(air, light, clear);
    if has(MIST) {
        seen = mix(mist_colour(), seen, through_mist(position));
    }
    return vec4f(seen, depth);
}
