//! Where a pattern goes on a grid.

use anyhow::bail;

use crate::{
    life::{Grid, MAX_SIDE, Rect, Rule},
    pattern::Pattern,
};

/// How far to move the pattern's cells.
pub(super) fn offset(pattern: &Pattern, grid: Grid, rule: Rule) -> anyhow::Result<(i64, i64)> {
    let (Some(cells), Some(area)) = (pattern.bounds(rule), grid.limits()) else { return Ok((0, 0)) };
    if let Some((width, height)) = pattern.picture_size {
        let frame = Rect::centred(width.into(), height.into());
        return Ok((frame.x, frame.y));
    }
    let fits = |(east, south): &(i64, i64)| area.encloses(&cells.moved(*east, *south));
    let size = grid.sides().unwrap_or_default().map(|side| side.to_string()).join("x");
    if pattern.grid.is_some_and(|own| own.limits() == Some(area)) {
        let offset = as_golly_does(pattern, cells, area, grid);
        if fits(&offset) {
            return Ok(offset);
        }
        if cells.width <= area.width && cells.height <= area.height {
            bail!(
                "its position puts cells outside the {size} grid that its rule names; correct the file, or give a larger --size"
            );
        }
    }
    let centred = Rect::centred(cells.width, cells.height);
    let stated = pattern.states_position.then_some((0, 0));
    match stated.into_iter().chain([(centred.x - cells.x, centred.y - cells.y)]).find(fits) {
        Some(offset) => Ok(offset),
        None if cells.width.max(cells.height) > MAX_SIDE.into() => {
            bail!(
                "it needs {}x{} lots, more than any bounded grid has; use --border infinite",
                cells.width,
                cells.height
            )
        }
        None => bail!(
            "it does not fit the {size} grid; it needs --size {}x{} or more, or --border infinite",
            cells.width,
            cells.height
        ),
    }
}

fn as_golly_does(pattern: &Pattern, cells: Rect, area: Rect, grid: Grid) -> (i64, i64) {
    let (width, height) = pattern.header_size.unwrap_or((cells.right(), cells.bottom()));
    if pattern.states_position {
        (0, 0)
    } else if (1..=area.width).contains(&width) && (1..=area.height).contains(&height) {
        (-(width / 2), -(height / 2))
    } else {
        grid.origin()
    }
}
