//! Hashes and noise in whole numbers, so that a seed gives the same city on every machine.
//! Changing anything here changes the cities that people have made.

/// 1.0 in the fixed point used throughout.
pub(crate) const ONE: i64 = 1 << 16;

/// The finaliser of SplitMix64.
pub(crate) fn mix(mut value: u64) -> u64 {
    value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// An independent seed for each purpose.
pub(crate) fn derive(seed: u64, purpose: u64) -> u64 {
    mix(mix(seed) ^ purpose.wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

pub(crate) fn hash(seed: u64, x: i64, y: i64) -> u64 {
    mix(seed
        ^ (x as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add((y as u64).wrapping_mul(0xc2b2_ae3d_27d4_eb4f)))
}

pub(crate) fn times(a: i64, b: i64) -> i64 {
    (a * b) >> 16
}

pub(crate) fn lerp(from: i64, to: i64, share: i64) -> i64 {
    from + times(to - from, share)
}

/// Rises smoothly from 0 to [`ONE`] as `value` goes from `low` to `high`.
pub(crate) fn smoothstep(low: i64, high: i64, value: i64) -> i64 {
    let t = ((value - low) * ONE / (high - low)).clamp(0, ONE);
    times(times(t, t), 3 * ONE - 2 * t)
}

/// Gradient noise of about ±0.7 at (u, v) in lattice cells, repeating every `period` cells.
pub(crate) fn gradient(seed: u64, u: i64, v: i64, period: Option<(i64, i64)>) -> i64 {
    // Shifted by the seed, so that layers of noise are not all zero at the same points.
    let (u, v) = (u + (seed & 0xffff) as i64, v + (seed >> 16 & 0xffff) as i64);
    let (across, down) = (u & 0xffff, v & 0xffff);
    let corner = |east: i64, south: i64| {
        let (x, y) = ((u >> 16) + east, (v >> 16) + south);
        let slope = period
            .map_or_else(|| hash(seed, x, y), |(width, height)| hash(seed, x.rem_euclid(width), y.rem_euclid(height)));
        (i64::from(slope as i16) * (across - east * ONE) + i64::from((slope >> 16) as i16) * (down - south * ONE)) >> 15
    };
    let ease = |t: i64| times((t * t * t) >> 32, times(t, 6 * t - 15 * ONE) + 10 * ONE);
    let (ease_across, ease_down) = (ease(across), ease(down));
    lerp(lerp(corner(0, 0), corner(1, 0), ease_across), lerp(corner(0, 1), corner(1, 1), ease_across), ease_down)
}

/// Gradient noise at a lot, with features about `wavelength` lots across.
pub(crate) fn field(seed: u64, x: i64, y: i64, wavelength: i64) -> i64 {
    gradient(seed, x * ONE / wavelength, y * ONE / wavelength, None)
}
