//! Pattern files: bytes to cells and back.

mod builtin;
mod cells;
mod detect;
mod life10;
mod lines;
mod macrocell;
mod plaintext;
mod rle;
#[cfg(test)]
mod tests;

use std::io::Read;

pub(crate) use builtin::{BUILTIN_PATTERNS, builtin};
pub(crate) use cells::{Cells, MAX_COORDINATE};
pub(crate) use plaintext::{MAX_PLAINTEXT_LOTS, write_plaintext};
pub(crate) use rle::{RleHeader, write_rle};

use crate::life::{Grid, MAX_GENERATION, Rule, RuleSpec};

/// The most input that is read, after unpacking.
pub(crate) const MAX_INPUT_BYTES: u64 = 256 << 20;

#[derive(Clone, Debug, Default)]
pub(crate) struct Pattern {
    pub cells: Cells,
    pub rule: Option<Rule>,
    pub grid: Option<Grid>,
    pub generation: u64,
    /// Whether the file says where the cells are. If not, they count from (0, 0).
    pub states_position: bool,
    /// The size in an RLE header, which may be wrong; Golly centres by it.
    pub header_size: Option<(i64, i64)>,
    pub warnings: Vec<String>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub(crate) struct ReadError {
    line: Option<usize>,
    cause: String,
}

impl ReadError {
    fn new(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    fn at(line: usize, cause: impl ToString) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }
}

impl Pattern {
    /// Reads any supported format, recognised by content.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        let unpacked = bytes.starts_with(&[0x1f, 0x8b]).then(|| unpack(bytes)).transpose()?;
        let bytes = unpacked.as_deref().unwrap_or(bytes);
        if bytes.len() as u64 > MAX_INPUT_BYTES {
            return Err(too_large());
        }
        let text = crate::text::decode(bytes).ok_or_else(|| detect::not_text(bytes))?;
        let mut pattern = detect::read(&text)?;
        if pattern.cells.bounds().is_none() {
            pattern.warnings.push("it has no live cells".into());
        }
        Ok(pattern)
    }

    fn set_rule(&mut self, text: &str, line: usize) -> Result<RuleSpec, ReadError> {
        let spec: RuleSpec = text.parse().map_err(|error| ReadError::at(line, error))?;
        (self.rule, self.grid) = (Some(spec.rule), spec.grid);
        Ok(spec)
    }

    fn set_generation(&mut self, text: &str, line: usize) -> Result<(), ReadError> {
        let generation =
            text.trim().replace(',', "").parse().ok().filter(|generation| *generation <= MAX_GENERATION / 2);
        let cause = || {
            format!(
                "generation \"{}\" is not a whole number from 0 to 2^61; correct or remove it",
                crate::text::excerpt(text)
            )
        };
        self.generation = generation.ok_or_else(|| ReadError::at(line, cause()))?;
        Ok(())
    }
}

fn too_large() -> ReadError {
    ReadError::new("it holds more than 256 MiB, the most that is read; save a smaller part of the pattern")
}

fn unpack(bytes: &[u8]) -> Result<Vec<u8>, ReadError> {
    let damaged = |error| ReadError::new(format!("its gzip data is damaged or cut off ({error}); get the file again"));
    let limited = || flate2::read::MultiGzDecoder::new(bytes).take(MAX_INPUT_BYTES + 1);
    // Deflate shrinks by at most 1,032 times. Measure what could be too large before making room for it.
    if bytes.len() as u64 * 1032 > MAX_INPUT_BYTES
        && std::io::copy(&mut limited(), &mut std::io::sink()).map_err(damaged)? > MAX_INPUT_BYTES
    {
        return Err(too_large());
    }
    let mut unpacked = Vec::new();
    limited().read_to_end(&mut unpacked).map_err(damaged)?;
    Ok(unpacked)
}
