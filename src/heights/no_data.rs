//! Values that stand for no data in files that do not say so, and signed heights in files that can't hold a sign.

use super::levels::ends_of;
use crate::raster::Pixels;

/// What surveys write for a void. Each is also a height somewhere, so it counts only when far from all the others.
const MARKERS: [f64; 8] = [-999_999.0, -99_999.0, -32_768.0, -32_767.0, -9999.0, 32_767.0, 65_535.0, 99_999.0];

/// The same in 16 bits with no sign.
const UNSIGNED_MARKERS: [u16; 5] = [32_767, 32_768, 32_769, -9999_i16 as u16, u16::MAX];

/// Whether it could be a height at all. The largest numbers that a type holds are markers too.
pub(super) fn is_sane(value: f64) -> bool {
    value.abs() < 1e9
}

/// The markers that stand for voids among these metres.
pub(super) fn among_metres(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let Some([low, high]) = ends_of(values.filter(|value| !MARKERS.contains(value))) else { return MARKERS.into() };
    MARKERS.into_iter().filter(|marker| !(low - 1000.0..=high + 1000.0).contains(marker)).collect()
}

/// What a picture of 16 bits has made of its heights.
pub(super) struct Unsigned {
    /// Whether the top of its range holds heights below zero.
    pub is_wrapped: bool,
    pub voids: Vec<u16>,
    pub ends: Option<[u16; 2]>,
}

impl Unsigned {
    pub fn of(pixels: &Pixels, level_at: impl Fn((usize, usize)) -> Option<u16>) -> Self {
        let mut is_used = vec![false; 1 << 16];
        pixels.places().filter_map(&level_at).for_each(|level| is_used[usize::from(level)] = true);
        let used = || (0..=u16::MAX).filter(|level| is_used[usize::from(*level)]);
        let others: Vec<u16> = used().filter(|level| !UNSIGNED_MARKERS.contains(level)).collect();
        // A map of a few terraces has wide gaps everywhere.
        let usual_gap = match others[..] {
            [first, .., last] => usize::from(last - first) / (others.len() - 1),
            _ => 1 << 16,
        };
        let is_far =
            |marker: &u16| others.iter().all(|level| usize::from(level.abs_diff(*marker)) > 12_000.max(4 * usual_gap));
        let voids: Vec<u16> = UNSIGNED_MARKERS.into_iter().filter(is_far).collect();
        let heights = || used().filter(|level| !voids.contains(level));
        let is_wrapped = others.len() >= 16
            && others.iter().all(|level| level.cast_signed().unsigned_abs() < 20_000)
            && others.last().is_some_and(|level| level.cast_signed() < 0)
            && joins_up_at_zero(pixels, |place| {
                level_at(place).filter(|level| others.binary_search(level).is_ok() || *level == u16::MAX)
            });
        Self { is_wrapped, ends: heights().next().zip(heights().next_back()).map(Into::into), voids }
    }
}

/// Whether the cliffs from near black to near white are shores, once the levels have a sign.
fn joins_up_at_zero(pixels: &Pixels, level_at: impl Fn((usize, usize)) -> Option<u16>) -> bool {
    let pairs = pixels.places().flat_map(|(x, y)| [((x, y), (x + 1, y)), ((x, y), (x, y + 1))]);
    let rises = pairs.filter(|(_, next)| next.0 < pixels.width && next.1 < pixels.height).filter_map(|(one, next)| {
        let is_below = |place| pixels.number(place, 0) >= 32_768.0;
        let (one, next) = (is_below(one) != is_below(next)).then(|| level_at(one).zip(level_at(next)))??;
        Some(u64::from(one.cast_signed().abs_diff(next.cast_signed())))
    });
    let (sum, count) = rises.fold((0, 0), |(sum, count), rise| (sum + rise, count + 1));
    sum < 2000 * count
}
