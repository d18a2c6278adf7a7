//! A journal as links, scenes and saved cities hold it. `docs/files.md` has the format, which must last.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

use super::{
    edit::{Brush, Edit},
    entries::{Entry, Journal, MOST_LOTS},
    rearrangement::Rearrangement,
};
use crate::life::{MAX_GENERATION, Rect, RuleSpec};

/// No line is longer.
const LINE_BYTES: u64 = 256;

/// Past the edge of the plane, and far from overflow.
const FAR: u64 = 1 << 44;

/// Bytes as letters that a link can hold.
pub(crate) fn letters(bytes: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(bytes)
}

pub(crate) fn from_letters(letters: &str) -> Option<Vec<u8>> {
    URL_SAFE_NO_PAD.decode(letters).ok()
}

impl Journal {
    /// As a scene or a link holds it. None if it is empty.
    pub fn to_letters(&self) -> Option<String> {
        (!self.is_empty()).then(|| letters(&self.packed()))
    }

    /// None if it is damaged.
    pub fn from_letters(letters: &str) -> Option<Self> {
        Self::unpacked(&from_letters(letters)?)
    }

    /// A line for each lot, which says how it differs from the one before. A stroke then packs to almost nothing.
    pub fn packed(&self) -> Vec<u8> {
        let pack = || {
            let mut out = BufWriter::new(ZlibEncoder::new(Vec::new(), Compression::default()));
            self.write_lines(&mut out)?;
            out.into_inner()?.finish()
        };
        pack().expect("writing to memory can't fail")
    }

    fn write_lines(&self, out: &mut dyn Write) -> io::Result<()> {
        let (mut then, mut there) = (0, (0, 0));
        let mut last_paint = None;
        for Entry { generation, edit } in self.entries() {
            let paint = if let Edit::Paint(brush, _) = edit { Some((generation, brush)) } else { None };
            // Or the two would be read as one.
            if std::mem::replace(&mut last_paint, paint).is_some_and(|last| Some(last) == paint) {
                writeln!(out)?;
            }
            let unmoved = there;
            let mut line = |letter: char, (x, y): (i64, i64), rest: &str| {
                writeln!(out, "{} {letter} {} {}{rest}", generation - then, x - there.0, y - there.1)
                    .map(|()| (then, there) = (*generation, (x, y)))
            };
            match edit {
                Edit::Paint(brush, places) => {
                    let (letter, state) = match brush {
                        Brush::Build => ('b', String::new()),
                        Brush::Clear => ('c', String::new()),
                        Brush::Sprawl => ('s', String::new()),
                        Brush::Ruin(state) => ('d', format!(" {state}")),
                    };
                    places.iter().try_for_each(|place| line(letter, *place, &state))?;
                }
                Edit::Rearrange(Rect { x, y, width, height }, how) => {
                    let (letter, shift) = match how {
                        Rearrangement::Clear => ('x', String::new()),
                        Rearrangement::Turn => ('t', String::new()),
                        Rearrangement::Flip => ('f', String::new()),
                        Rearrangement::Move(east, south) => ('m', format!(" {east} {south}")),
                    };
                    line(letter, (*x, *y), &format!(" {width} {height}{shift}"))?;
                }
                Edit::Rule(rule) => line('r', unmoved, &format!(" {rule}"))?,
                Edit::Newcomers(every) => line('n', unmoved, &format!(" {every}"))?,
            }
        }
        Ok(())
    }

    /// None if it is damaged.
    pub fn unpacked(bytes: &[u8]) -> Option<Self> {
        let (mut input, mut line) = (BufReader::new(ZlibDecoder::new(bytes)), String::new());
        let (mut reader, mut lots) = (Unpacker::default(), 0);
        while lots <= MOST_LOTS {
            line.clear();
            if input.by_ref().take(LINE_BYTES).read_line(&mut line).ok()? == 0 {
                reader.end_paint();
                return Some(reader.entries.into_iter().collect());
            }
            match line.trim_end() {
                "" if reader.paint.is_some() => reader.end_paint(),
                line => lots += reader.take(line).map(|()| 1)?,
            }
        }
        None
    }
}

#[derive(Default)]
struct Unpacker {
    entries: Vec<Entry>,
    /// Of the last line.
    generation: u64,
    place: (i64, i64),
    /// The entry that the last lines belong to, if more may join it.
    paint: Option<(Brush, Vec<(i64, i64)>)>,
}

impl Unpacker {
    fn take(&mut self, line: &str) -> Option<()> {
        let is_near = |number: &i64| number.unsigned_abs() <= FAR;
        let mut words = line.split(' ');
        let (wait, letter) = (words.next()?.parse::<u64>().ok()?, words.next()?);
        let setting = match letter {
            "r" => Some(Edit::Rule(words.next_back()?.parse::<RuleSpec>().ok()?.rule)),
            "n" => Some(Edit::Newcomers(words.next_back()?.parse().ok().filter(|every| *every <= MAX_GENERATION)?)),
            _ => None,
        };
        let numbers: Vec<i64> = words.map(|word| word.parse().ok().filter(is_near)).collect::<Option<_>>()?;
        let (&[east, south], rest) = numbers.split_first_chunk()?;
        let [x, y] = Some([self.place.0 + east, self.place.1 + south]).filter(|place| place.iter().all(is_near))?;
        let brush = match (letter, rest) {
            ("b", []) => Some(Brush::Build),
            ("c", []) => Some(Brush::Clear),
            ("s", []) => Some(Brush::Sprawl),
            ("d", &[state @ 2..=255]) => Some(Brush::Ruin(state as u8)),
            _ => None,
        };
        if wait > 0 || brush != self.paint.as_ref().map(|(brush, _)| *brush) {
            self.end_paint();
        }
        self.generation = self.generation.checked_add(wait).filter(|generation| *generation <= MAX_GENERATION)?;
        self.place = (x, y);
        if let Some(brush) = brush {
            self.paint.get_or_insert((brush, Vec::new())).1.push((x, y));
            return Some(());
        }
        if let Some(edit) = setting {
            self.entries.push(Entry { generation: self.generation, edit });
            return rest.is_empty().then_some(());
        }
        let (&[width, height], shift) =
            rest.split_first_chunk().filter(|(size, _)| size.iter().all(|side| *side > 0))?;
        let how = match (letter, shift) {
            ("x", []) => Rearrangement::Clear,
            ("t", []) => Rearrangement::Turn,
            ("f", []) => Rearrangement::Flip,
            ("m", &[east, south]) => Rearrangement::Move(east, south),
            _ => return None,
        };
        let edit = Edit::Rearrange(Rect::new(x, y, width, height), how);
        self.entries.push(Entry { generation: self.generation, edit });
        Some(())
    }

    fn end_paint(&mut self) {
        let edit = self.paint.take().map(|(brush, places)| Edit::Paint(brush, places.into()));
        self.entries.extend(edit.map(|edit| Entry { generation: self.generation, edit }));
    }
}
