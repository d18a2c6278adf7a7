//! Writing the tables of a font. The layouts are those of the OpenType specification.

use std::collections::BTreeMap;

use skrifa::{Tag, outline::pen::PathElement};

fn shorts(numbers: impl IntoIterator<Item = u16>) -> Vec<u8> {
    numbers.into_iter().flat_map(u16::to_be_bytes).collect()
}

fn longs(numbers: impl IntoIterator<Item = u32>) -> Vec<u8> {
    numbers.into_iter().flat_map(u32::to_be_bytes).collect()
}

/// A count of records of so many bytes, and the three numbers that start a binary search among them.
fn search_header(count: u16, bytes: u16) -> Vec<u8> {
    let steps = count.max(1).ilog2() as u16;
    shorts([count, bytes << steps, steps, (count * bytes).saturating_sub(bytes << steps)])
}

/// A whole font file.
pub(super) fn font(tables: &BTreeMap<Tag, Vec<u8>>) -> Vec<u8> {
    let kind = if tables.contains_key(&Tag::new(b"CFF ")) { *b"OTTO" } else { [0, 1, 0, 0] };
    let (mut directory, mut body) = ([kind.into(), search_header(tables.len() as u16, 16)].concat(), Vec::new());
    for (tag, table) in tables {
        let start = body.len();
        body.extend(table);
        body.resize(body.len().next_multiple_of(4), 0);
        let checksum =
            body[start..].as_chunks().0.iter().map(|word| u32::from_be_bytes(*word)).fold(0, u32::wrapping_add);
        directory.extend(tag.to_be_bytes());
        directory.extend(longs([checksum, (12 + 16 * tables.len() + start) as u32, table.len() as u32]));
    }
    [directory, body].concat()
}

/// From characters to glyphs, in format 12.
pub(super) fn cmap(glyphs: &BTreeMap<u32, u32>) -> Vec<u8> {
    let count = glyphs.len() as u32;
    let groups = longs(glyphs.iter().flat_map(|(letter, glyph)| [*letter, *letter, *glyph]));
    [shorts([0, 1, 3, 10]), longs([12]), shorts([12, 0]), longs([16 + 12 * count, 0, count]), groups].concat()
}

/// What is added to the space between pairs of glyphs, in format 0.
pub(super) fn kern(pairs: &BTreeMap<[u16; 2], i16>) -> Vec<u8> {
    // The table's length must fit 16 bits.
    let pairs = pairs.iter().take(10_000);
    let count = pairs.len() as u16;
    let records = shorts(pairs.flat_map(|([left, right], kerning)| [*left, *right, *kerning as u16]));
    [shorts([0, 1, 0, 14 + 6 * count, 1]), search_header(count, 6), records].concat()
}

/// The items one after the other, and where each starts and the last ends, counted from `first`.
pub(super) fn joined(items: &[Vec<u8>], first: u32) -> (Vec<u8>, Vec<u8>) {
    let ends = items.iter().scan(first, |end, item| {
        *end += item.len() as u32;
        Some(*end)
    });
    (items.concat(), longs(std::iter::once(first).chain(ends)))
}

/// PostScript outlines, from each glyph's charstring. The glyphs go by number, and have no names.
pub(super) fn cff(glyphs: &[Vec<u8>]) -> Vec<u8> {
    const ESCAPE: u8 = 12;
    let index = |items: &[Vec<u8>]| {
        let (data, offsets) = joined(items, 1);
        [shorts([items.len() as u16]), vec![4], offsets, data].concat()
    };
    let entry = |numbers: &[usize], operator: &[u8]| {
        let numbers = numbers.iter().flat_map(|number| [vec![29], longs([*number as u32])].concat());
        numbers.chain(operator.iter().copied()).collect::<Vec<u8>>()
    };
    let count = glyphs.len() as u16;
    // Each with its operator: the charset, which subfont each glyph is in, the one subfont, and the charstrings.
    let parts: [(&[u8], Vec<u8>); 4] = [
        (&[15], [vec![2], shorts([1, count.saturating_sub(2)])].concat()),
        (&[ESCAPE, 37], [vec![3], shorts([1, 0]), vec![0], shorts([count])].concat()),
        (&[ESCAPE, 36], index(&[entry(&[0, 0], &[18])])),
        (&[17], index(glyphs)),
    ];
    // The header, the name, where each part starts, two strings that name the numbering, and no subroutines.
    let front = |mut start: usize| {
        let mut top = entry(&[391, 392, 0], &[ESCAPE, 30]);
        for (operator, part) in &parts {
            top.extend(entry(&[start], operator));
            start += part.len();
        }
        let strings = index(&[b"Adobe".into(), b"Identity".into()]);
        [vec![1, 0, 4, 4], index(&[b"Letters".into()]), index(&[top]), strings, shorts([0])].concat()
    };
    [front(front(0).len()), parts.map(|(_, part)| part).concat()].concat()
}

pub(super) fn charstring(path: &[PathElement]) -> Vec<u8> {
    const FIXED_NUMBER: u8 = 255;
    const MOVE: u8 = 21;
    const LINE: u8 = 5;
    const CURVE: u8 = 8;
    const END: u8 = 14;
    let (mut bytes, mut pen) = (Vec::new(), [0.0; 2]);
    for element in path {
        let toward = |from: f32, control: f32| (from + 2.0 * control) / 3.0;
        let (points, operator) = match *element {
            PathElement::MoveTo { x, y } => (vec![[x, y]], MOVE),
            PathElement::LineTo { x, y } => (vec![[x, y]], LINE),
            PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => (vec![[cx0, cy0], [cx1, cy1], [x, y]], CURVE),
            PathElement::QuadTo { cx0, cy0, x, y } => {
                (vec![[toward(pen[0], cx0), toward(pen[1], cy0)], [toward(x, cx0), toward(y, cy0)], [x, y]], CURVE)
            }
            PathElement::Close => continue,
        };
        for point in points {
            for (to, from) in point.into_iter().zip(std::mem::replace(&mut pen, point)) {
                let fixed = |value: f32| (f64::from(value) * 65536.0).round() as i32;
                bytes.push(FIXED_NUMBER);
                bytes.extend(fixed(to).wrapping_sub(fixed(from)).to_be_bytes());
            }
        }
        bytes.push(operator);
    }
    bytes.push(END);
    bytes
}
