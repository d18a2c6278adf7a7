//! Golly's two-state macrocell format: a quadtree whose nodes are shared.

use super::{
    Cells, Pattern, ReadError,
    cells::{Limit, MAX_CELLS},
    lines::{Lines, after, without_closing_prose},
};
use crate::life::set_bits;

const LEAF_LEVEL: u32 = 3;

/// Keeps the corners of the root within an `i64`.
const MAX_LEVEL: u32 = 62;

struct Node {
    /// The side is 2 to this power.
    level: u32,
    population: u64,
    contents: Contents,
}

enum Contents {
    /// Eight rows of eight lots.
    Leaf(u64),
    /// North-west, north-east, south-west and south-east; 0 is empty, and others count from 1.
    Quarters([u32; 4]),
}

pub(super) fn read<'a>(lines: impl Lines<'a>, blank: Pattern) -> Result<Pattern, ReadError> {
    let mut pattern = Pattern { states_position: true, ..blank };
    let mut nodes = Vec::new();
    let mut is_used = Vec::new();
    let mut last_line = 1;
    for line in without_closing_prose(lines, &mut pattern.warnings) {
        last_line = line.number;
        if let Some(rule) = after(line.text, "#R ") {
            pattern.set_rule(rule, line.number)?;
        } else if let Some(generation) = after(line.text, "#G ") {
            pattern.set_generation(generation, line.number)?;
        } else if !line.text.starts_with('#') {
            let node = if line.text.starts_with(['.', '*', '$']) { leaf(line.text) } else { branch(line.text, &nodes) };
            let node = node.map_err(|cause| ReadError::at(line.number, cause))?;
            if let Contents::Quarters(quarters) = node.contents {
                quarters
                    .into_iter()
                    .filter(|quarter| *quarter != 0)
                    .for_each(|quarter| is_used[quarter as usize - 1] = true);
            }
            pattern.cells.check_room(size_of_val(nodes.as_slice())).map_err(ReadError::new)?;
            nodes.push(node);
            is_used.push(false);
        }
    }
    if is_used.iter().filter(|used| !**used).count() > 1 {
        return Err(ReadError::at(
            last_line,
            "the file is cut off before the node that joins the others; get it again",
        ));
    }
    if let Some(root) = nodes.last() {
        // Counted before anything is expanded: a tiny file can describe trillions of cells.
        if root.population > MAX_CELLS {
            return Err(ReadError::new(Limit::Cells));
        }
        let half = 1 << (root.level - 1);
        expand(&nodes, root, (-half, 1 - half), &mut pattern.cells).map_err(ReadError::new)?;
    }
    Ok(pattern)
}

fn leaf(line: &str) -> Result<Node, &'static str> {
    let (mut lots, mut x, mut y) = (0u64, 0, 0);
    for byte in line.bytes() {
        match byte {
            b'$' => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => {
                lots |= u64::from(byte == b'*') << (y * 8 + x);
                x += 1;
            }
            _ => {
                return Err(
                    "a leaf holds up to eight rows of eight . and *, each ended by $; the file is damaged, so get it again",
                );
            }
        }
    }
    Ok(Node { level: LEAF_LEVEL, population: lots.count_ones().into(), contents: Contents::Leaf(lots) })
}

fn branch(line: &str, earlier: &[Node]) -> Result<Node, &'static str> {
    let numbers: Result<Vec<u32>, _> = line.split_whitespace().take(6).map(str::parse).collect();
    let Ok(&[level, north_west, north_east, south_west, south_east]) = numbers.as_deref() else {
        return Err("a node is five numbers, a level and four quarters; the file is damaged, so get it again");
    };
    if level == 1 {
        return Err("this is a multi-state macrocell, which is not supported; save it under a two-state rule");
    }
    if level > MAX_LEVEL {
        return Err("this node reaches far beyond ±2^30; move the pattern closer to the origin");
    }
    let quarters = [north_west, north_east, south_west, south_east];
    let mut population = 0u64;
    for quarter in quarters.into_iter().filter(|quarter| *quarter != 0) {
        let quarter = earlier
            .get(quarter as usize - 1)
            .ok_or("this node refers to itself or a later one; the file is damaged, so get it again")?;
        if quarter.level + 1 != level {
            return Err("this node's quarters are not one level below it; the file is damaged, so get it again");
        }
        population = population.saturating_add(quarter.population);
    }
    Ok(Node { level: level.max(LEAF_LEVEL + 1), population, contents: Contents::Quarters(quarters) })
}

fn expand(nodes: &[Node], node: &Node, (x, y): (i64, i64), cells: &mut Cells) -> Result<(), Limit> {
    match node.contents {
        _ if node.population == 0 => Ok(()),
        Contents::Leaf(lots) => {
            set_bits(lots).try_for_each(|lot| cells.add_run(x + lot as i64 % 8, y + lot as i64 / 8, 1))
        }
        Contents::Quarters(quarters) => {
            (0..).zip(quarters).filter(|(_, quarter)| *quarter != 0).try_for_each(|(index, quarter)| {
                let half = 1i64 << (node.level - 1);
                expand(nodes, &nodes[quarter as usize - 1], (x + index % 2 * half, y + index / 2 * half), cells)
            })
        }
    }
}
