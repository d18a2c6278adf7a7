//! Mirek's Cellebration files, whose cells are RLE on lines that start with `#L`.

use super::{
    lines::{Lines, after},
    parsed::{Pattern, ReadError},
    rle::RleBody,
    skipped,
};
use crate::{life::Rule, text};

/// The families whose rules are spelt as ours are.
const GAMES: [&str; 2] = ["Life", "Generations"];

pub(super) fn read<'a>(lines: impl Lines<'a>, pattern: &mut Pattern) -> Result<(), ReadError> {
    let field = |name: &str| lines.clone().find_map(|line| Some((after(line.text, name)?.trim(), line.number)));
    if let Some((game, line)) =
        field("#GAME ").filter(|(game, _)| !GAMES.iter().any(|known| known.eq_ignore_ascii_case(game)))
    {
        let game = text::excerpt(game);
        return Err(ReadError::at(
            line,
            format!("MCell's family \"{game}\" is not supported; only Life and Generations are"),
        ));
    }
    if let Some((rule, line)) = field("#RULE ") {
        let kind = if field("#WRAP ").is_some_and(|(wraps, _)| wraps == "1") { 'T' } else { 'P' };
        let grid = field("#BOARD ").map(|(size, _)| format!(":{kind}{}", size.replace(['x', 'X'], ",")));
        pattern.set_rule(&format!("{rule}{}", grid.unwrap_or_default()), line);
    }
    let mut body = RleBody::new((0, 0), pattern.states, b'a');
    for line in lines.clone() {
        match after(line.text, "#L ") {
            Some(cells) => drop(body.read_line(cells, pattern).map_err(|cause| ReadError::at(line.number, cause))?),
            None if line.text.starts_with(['.', '$']) => {
                return Err(ReadError::at(line.number, "these cells have lost their #L; put it back"));
            }
            None => {}
        }
    }
    // Golly centres it on its board by the margin and not by the size, which can differ by a lot.
    let centred = |board: u32, length: i64| 2 * (i64::from(board / 2) - (i64::from(board) - length) / 2) + 1;
    let placed = pattern.bounds(pattern.rule.unwrap_or(Rule::LIFE)).zip(pattern.grid);
    pattern.header_size =
        placed.map(|(cells, grid)| (centred(grid.width, cells.width), centred(grid.height, cells.height)));
    pattern.warnings.extend(skipped::cells(lines));
    Ok(())
}
