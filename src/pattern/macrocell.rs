//! Golly's macrocell format: a quadtree whose nodes are shared.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use rustc_hash::FxHashMap;

use super::{
    PatternFormat, RleHeader,
    cells::{Limit, MAX_CELLS},
    lines::{Lines, after, without_closing_prose},
    parsed::{Pattern, ReadError},
    skipped,
};
use crate::life::{Cell, States, set_bits};

const LEAF_LEVEL: u32 = 3;

/// Keeps the corners of the root within an `i64`.
const MAX_LEVEL: u32 = 62;

struct MacrocellNode {
    /// The side is 2 to this power.
    level: u32,
    population: u64,
    contents: NodeContents,
}

enum NodeContents {
    /// Eight rows of eight lots.
    Leaf(u64),
    /// Of 2×2 lots, in reading order.
    States([u32; 4]),
    /// North-west, north-east, south-west and south-east; 0 is empty, and others count from 1.
    Quarters([u32; 4]),
}

pub(super) fn read<'a>(lines: impl Lines<'a>, pattern: &mut Pattern) -> Result<(), ReadError> {
    pattern.states_position = true;
    pattern.warnings.extend(skipped::joined_to_a_comment(lines.clone()));
    let mut frames = 0;
    let node_count = lines.clone().filter(|line| !line.text.is_empty() && !line.text.starts_with('#')).count();
    pattern.cells.check_room(node_count.saturating_mul(size_of::<MacrocellNode>())).map_err(ReadError::new)?;
    let mut nodes = Vec::with_capacity(node_count);
    let mut is_used = Vec::new();
    let mut last_line = 1;
    for line in without_closing_prose(lines.clone(), &mut pattern.warnings) {
        last_line = line.number;
        if let Some(rule) = after(line.text, "#R ") {
            pattern.set_rule(rule, line.number);
        } else if after(line.text, "#FRAME ").is_some() {
            frames += 1;
            is_used.fill(true);
        } else if let Some(generation) = after(line.text, "#G ") {
            pattern.set_generation(generation, line.number)?;
        } else if line.text.starts_with('#') {
            pattern.comments.add_above(line);
        } else {
            let node = if line.text.starts_with(['.', '*', '$']) {
                leaf(line.text)
            } else {
                branch(line.text, &nodes, pattern.states)
            };
            let node = node.map_err(|cause| ReadError::at(line.number, cause))?;
            if let NodeContents::Quarters(quarters) = node.contents {
                quarters
                    .into_iter()
                    .filter(|quarter| *quarter != 0)
                    .for_each(|quarter| is_used[quarter as usize - 1] = true);
            }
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
    lines.skip_while(|line| line.number <= last_line).for_each(|line| pattern.comments.add_above(line));
    pattern.format = (pattern.keeps_its_states() && frames == 0).then_some(PatternFormat::Macrocell);
    if frames > 1 {
        pattern.warnings.push(format!("it holds a timeline of {frames} frames, and only the last is read"));
    }
    if let Some(root) = nodes.last() {
        // Counted before anything is expanded: a tiny file can describe trillions of cells.
        if root.population > MAX_CELLS {
            return Err(ReadError::new(Limit::Cells));
        }
        let half = 1 << (root.level - 1);
        expand(&nodes, root, (-half, 1 - half), pattern).map_err(ReadError::new)?;
    }
    Ok(())
}

fn leaf(line: &str) -> Result<MacrocellNode, &'static str> {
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
    Ok(MacrocellNode { level: LEAF_LEVEL, population: lots.count_ones().into(), contents: NodeContents::Leaf(lots) })
}

fn branch(line: &str, earlier: &[MacrocellNode], meaning: States) -> Result<MacrocellNode, &'static str> {
    let numbers: Result<Vec<u32>, _> = line.split_whitespace().take(6).map(str::parse).collect();
    let Ok(&[level, north_west, north_east, south_west, south_east]) = numbers.as_deref() else {
        return Err("a node is five numbers, a level and four quarters; the file is damaged, so get it again");
    };
    let quarters = [north_west, north_east, south_west, south_east];
    if level == 1 {
        return states(quarters, meaning);
    }
    if level > MAX_LEVEL {
        return Err("this node reaches far beyond ±2^30; move the pattern closer to the origin");
    }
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
    Ok(MacrocellNode { level: level.max(1), population, contents: NodeContents::Quarters(quarters) })
}

/// The smallest node of the multi-state form, which gives the states of 2×2 lots.
fn states(states: [u32; 4], meaning: States) -> Result<MacrocellNode, &'static str> {
    if meaning == States::Marked && states.contains(&6) {
        return Err("state 6 is a boundary cell, which has no match in a two-state rule; remove those in Golly");
    }
    if meaning == States::Two && states.iter().any(|state| *state > 1) {
        return Err("this node has a cell state above 1, but the rule has only two; save it under a two-state rule");
    }
    let states = states.map(|state| if meaning == States::Marked { state % 2 } else { state });
    let population = states.iter().filter(|state| **state != 0).count() as u64;
    Ok(MacrocellNode { level: 1, population, contents: NodeContents::States(states) })
}

fn expand(
    nodes: &[MacrocellNode],
    node: &MacrocellNode,
    (x, y): (i64, i64),
    pattern: &mut Pattern,
) -> Result<(), Limit> {
    match node.contents {
        _ if node.population == 0 => Ok(()),
        NodeContents::Leaf(lots) => {
            set_bits(lots).try_for_each(|lot| pattern.cells.add_run(x + lot as i64 % 8, y + lot as i64 / 8, 1))
        }
        NodeContents::States(states) => {
            (0..).zip(states).try_for_each(|(lot, state)| pattern.add_run(state, (x + lot % 2, y + lot / 2), 1))
        }
        NodeContents::Quarters(quarters) => {
            (0..).zip(quarters).filter(|(_, quarter)| *quarter != 0).try_for_each(|(index, quarter)| {
                let half = 1i64 << (node.level - 1);
                expand(nodes, &nodes[quarter as usize - 1], (x + index % 2 * half, y + index / 2 * half), pattern)
            })
        }
    }
}

pub(crate) fn write_macrocell(
    out: &mut dyn Write,
    header: &RleHeader,
    cells: impl Iterator<Item = Cell>,
) -> io::Result<()> {
    writeln!(out, "[M2] (lifecity)\n#R {}", header.rule_and_grid())?;
    if header.generation != 0 {
        writeln!(out, "#G {}", header.generation)?;
    }
    out.write_all(header.comments.map_or("", |comments| &comments.above).as_bytes())?;
    // A leaf is 8×8 bits, or with more states 2×2 bytes.
    let (leaf_level, bits) = if header.rule.states() > 2 { (1, 8) } else { (LEAF_LEVEL, 1) };
    let (mut leaves, last) = (BTreeMap::<(i64, i64), u64>::new(), (1 << leaf_level) - 1);
    // The root's south-east quarter starts at (0, 1).
    for (x, y, state) in cells.map(|(x, y, state)| (x, y - 1, u64::from(state))) {
        *leaves.entry((x >> leaf_level, y >> leaf_level)).or_default() |=
            state << (bits * ((y & last) << leaf_level | x & last));
    }
    let spelt = if bits == 1 { spelt_leaf } else { spelt_states };
    let mut numbers = FxHashMap::default();
    let mut number_of = |line: String| match (numbers.get(&line).copied(), numbers.len() + 1) {
        (Some(known), _) => Ok(known),
        (None, next) => writeln!(out, "{line}").map(|()| *numbers.entry(line).or_insert(next)),
    };
    let nodes = leaves.into_iter().map(|(place, lots)| Ok((place, number_of(spelt(lots))?)));
    let mut nodes: Vec<_> = nodes.collect::<io::Result<_>>()?;
    for level in leaf_level + 1.. {
        let is_root = nodes.iter().all(|((x, y), _)| (-1..1).contains(x) && (-1..1).contains(y));
        let mut parents: BTreeMap<(i64, i64), [usize; 4]> = BTreeMap::new();
        for ((x, y), node) in nodes.drain(..) {
            let (x, y) = (x + i64::from(is_root), y + i64::from(is_root));
            parents.entry((x >> 1, y >> 1)).or_default()[(2 * (y & 1) + (x & 1)) as usize] = node;
        }
        for (place, [north_west, north_east, south_west, south_east]) in parents {
            nodes.push((place, number_of(format!("{level} {north_west} {north_east} {south_west} {south_east}"))?));
        }
        if is_root {
            break;
        }
    }
    Ok(())
}

fn spelt_states(lots: u64) -> String {
    let [north_west, north_east, south_west, south_east, ..] = lots.to_le_bytes();
    format!("1 {north_west} {north_east} {south_west} {south_east}")
}

fn spelt_leaf(lots: u64) -> String {
    let rows = lots.to_le_bytes().into_iter().take(8 - lots.leading_zeros() as usize / 8);
    let spelt = |row: u8| (0..8 - row.leading_zeros()).map(move |x| if row >> x & 1 == 1 { '*' } else { '.' });
    rows.flat_map(|row| spelt(row).chain(['$'])).collect()
}
