// Hashes, noise, and filtered stripes that do not alias in the distance.

fn scramble(seed: u32) -> u32 {
    let mixed = (seed ^ (seed >> 15u)) * 0x2c1b3c6du;
    return (mixed ^ (mixed >> 13u)) * 0x297a2d39u;
}

// Hashes integer coordinates to three numbers from 0 to 1.
fn random3(cell: vec2f, salt: u32) -> vec3f {
    let whole = bitcast<vec2u>(vec2i(cell));
    let bits = scramble(whole.x * 0x9e3779b1u + whole.y * 0x85ebca77u + salt);
    return vec3f(vec3i(vec3u(bits >> 24u, bits >> 16u, bits >> 8u) & vec3u(255u))) / 255.0;
}

// Interpolates the hashes at the four lattice corners from `low` to `high`.
fn blended_cells(low: vec2f, high: vec2f, inside: vec2f) -> vec3f {
    let weight = inside * inside * (3.0 - 2.0 * inside);
    let north = mix(random3(low, 0u), random3(vec2f(high.x, low.y), 0u), weight.x);
    let south = mix(random3(vec2f(low.x, high.y), 0u), random3(high, 0u), weight.x);
    return mix(north, south, weight.y);
}

fn value_noise(point: vec2f) -> vec3f {
    return blended_cells(floor(point), floor(point) + 1.0, fract(point));
}

fn periodic_noise(point: vec2f, period: f32) -> vec3f {
    let ends = floor(point).xyxy + vec4f(0.0, 0.0, 1.0, 1.0);
    let wrapped = ends - period * floor((ends + 0.5) / period);
    return blended_cells(wrapped.xy, wrapped.zw, fract(point));
}

// Rotates by 20 degrees, so that a pattern does not line up with the lots.
fn turned(point: vec2f) -> vec2f {
    return vec2f(dot(point, vec2f(0.94, 0.342)), dot(point, vec2f(-0.342, 0.94)));
}

// Box-filtered coverage: the fraction of a pixel, `footprint` wide, that lies within `half_width` of zero.
fn band(offset: vec2f, half_width: vec2f, footprint: vec2f) -> vec2f {
    let reach = footprint * 0.5;
    return (clamp(offset + reach, -half_width, half_width) - clamp(offset - reach, -half_width, half_width)) / footprint;
}

// Bands around every multiple of `period`, which fade to their average before they would shimmer.
fn stripes(point: vec2f, period: vec2f, half_width: vec2f, footprint: vec2f) -> vec2f {
    let sharp = band(point - period * round(point / period), half_width, footprint);
    return mix(sharp, 2.0 * half_width / period, saturate(footprint / period * 2.5 - 0.75));
}

// 1 while a feature of this size is well over a pixel, and 0 once it is under one.
fn legible(size: f32, footprint: f32) -> f32 {
    return saturate(1.6 - 1.6 * footprint / size);
}

// Ridges that run down a slope, about one per unit. Returns the height, from -1 to 1, and its gradient along `across`.
// Each lattice corner has its own wave, so ridges fork and join where the slope turns.
fn ribs(point: vec2f, across: vec2f) -> vec2f {
    let cell = floor(point);
    let inside = point - cell;
    let blend = inside * inside * (3.0 - 2.0 * inside);
    let weights = vec4f(1.0 - blend.x, blend.x, 1.0 - blend.x, blend.x) * vec4f(1.0 - blend.yy, blend.yy);
    let luck = vec4f(random3(cell, 12u).x, random3(cell + vec2f(1.0, 0.0), 12u).x, random3(cell + vec2f(0.0, 1.0), 12u).x, random3(cell + 1.0, 12u).x);
    let phases = (dot(inside, across) - vec4f(0.0, across.x, across.y, across.x + across.y) + luck) * TAU;
    let wave = vec2f(dot(weights, cos(phases)), -dot(weights, sin(phases)));
    // Flanks are flat and crests sharp.
    return vec2f(wave.x, wave.y / (abs(wave.y) + 0.18));
}
