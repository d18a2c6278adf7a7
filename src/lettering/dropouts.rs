//! Strokes that are thinner than a pixel fall between the pixels. As in TrueType's dropout control, a pixel is turned on
//! wherever a line through the pixels' middles crosses one.

use std::collections::BTreeSet;

use glam::DVec2;

use super::GlyphOutline;

/// Larger letters have no stroke under a pixel wide.
const LARGEST_EM: f64 = 1024.0;

/// A loose end that is shorter than this many ems is a serif or a point, and no stroke.
const SHORTEST_STROKE: f64 = 0.13;

type PixelPlace = (i64, i64);

fn around((x, y): PixelPlace) -> impl Iterator<Item = PixelPlace> {
    (-1..=1).flat_map(move |down| (-1..=1).map(move |across| (x + across, y + down)))
}

/// Takes out the first pixel, with all that are joined to it by sides or corners.
fn take_group(pixels: &mut BTreeSet<PixelPlace>) -> Option<Vec<PixelPlace>> {
    let (mut group, mut done) = (vec![pixels.pop_first()?], 0);
    while let Some(pixel) = group.get(done).copied() {
        group.extend(around(pixel).filter(|next| pixels.remove(next)));
        done += 1;
    }
    Some(group)
}

/// The pixels that a letter needs beside those that it half covers, so that no stroke is lost or broken. There are none
/// for a letter that is whole. The letter and its `em` are in pixels.
pub(crate) fn lost_strokes(letter: &GlyphOutline, em: f64) -> Vec<PixelPlace> {
    let Some((low, high)) =
        letter.bounds().filter(|(low, high)| em.max((*high - *low).max_element() / 4.0) <= LARGEST_EM)
    else {
        return Vec::new();
    };
    let (corner, mut local) = (low.floor(), GlyphOutline::default());
    local.add(letter, 1.0, -corner);
    let size = (high.ceil() - corner).max(DVec2::ONE);
    let covers: Vec<Vec<f32>> = local.rows((size.x as usize, size.y as usize)).collect();
    let cover = |(x, y): PixelPlace| covers.get(y as usize).and_then(|row| row.get(x as usize)).copied().unwrap_or(0.0);
    let is_on = |pixel: PixelPlace| cover(pixel) >= 0.5;

    let mut dropouts = BTreeSet::new();
    for (outline, is_column) in [(local.transposed(), true), (local, false)] {
        for line in 0..if is_column { size.x } else { size.y } as i64 {
            let pixel = |along: i64| if is_column { (line, along) } else { (along, line) };
            let lost = outline
                .spans(line as f64 + 0.5)
                .into_iter()
                .filter(|[from, to]| !(*from as i64..to.ceil() as i64).any(|along| is_on(pixel(along))));
            dropouts.extend(lost.map(|[from, to]| pixel(from.midpoint(to) as i64)));
        }
    }
    // A dot can lie between all the lines.
    for pixel in (0..size.y as i64).flat_map(|y| (0..size.x as i64).map(move |x| (x, y))) {
        if cover(pixel) > 1e-3 && around(pixel).all(|next| !is_on(next) && !dropouts.contains(&next)) {
            dropouts.insert(pixel);
        }
    }

    let mut lost = Vec::new();
    while let Some(group) = take_group(&mut dropouts) {
        let mut touched = group.iter().flat_map(|pixel| around(*pixel)).filter(|pixel| is_on(*pixel)).collect();
        let ends = std::iter::from_fn(|| take_group(&mut touched)).count();
        let loose = group.iter().filter(|pixel| !around(**pixel).any(is_on)).count();
        if ends != 1 || loose > 0 && group.len() as f64 >= SHORTEST_STROKE * em {
            lost.extend(group.into_iter().map(|(x, y)| (corner.x as i64 + x, corner.y as i64 + y)));
        }
    }
    lost
}
