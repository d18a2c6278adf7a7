//! Connected regions of a grid whose cells are numbered row by row.

use std::collections::VecDeque;

/// The cells at the four sides of one; none past the grid's edge.
pub(crate) fn neighbours(at: usize, (width, height): (usize, usize)) -> [Option<usize>; 4] {
    let (x, y) = (at % width, at / width);
    [
        (x > 0).then(|| at - 1),
        (x + 1 < width).then(|| at + 1),
        (y > 0).then(|| at - width),
        (y + 1 < height).then(|| at + width),
    ]
}

/// Gives the region of equal marks round `start` a `new` one, which must differ. Returns its area. `touch` hears of
/// each side on which it meets a third mark, or the edge.
pub(crate) fn flood<T: Copy + PartialEq>(
    marks: &mut [T],
    size: (usize, usize),
    start: usize,
    new: T,
    mut touch: impl FnMut(Option<T>),
) -> usize {
    let (old, mut queue, mut area) = (std::mem::replace(&mut marks[start], new), VecDeque::from([start]), 0);
    while let Some(at) = queue.pop_front() {
        area += 1;
        for next in neighbours(at, size) {
            match next.map(|next| (next, marks[next])) {
                Some((next, mark)) if mark == old => {
                    marks[next] = new;
                    queue.push_back(next);
                }
                Some((_, mark)) if mark == new => {}
                other => touch(other.map(|(_, mark)| mark)),
            }
        }
    }
    area
}
