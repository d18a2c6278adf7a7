//! Any input may be gzipped.

use std::{borrow::Cow, io::Read};

use anyhow::{anyhow, ensure};

use crate::failure::{NoRoomToRead, room_to_read};

/// The most input that is read, after unpacking.
pub(crate) const MAX_INPUT_BYTES: u64 = 256 << 20;

fn check_size(bytes: u64, memory_limit: u64) -> anyhow::Result<()> {
    ensure!(bytes <= MAX_INPUT_BYTES, "it holds more than 256 MiB, the most that is read; save a smaller part of it");
    ensure!(bytes <= room_to_read(memory_limit), NoRoomToRead(memory_limit));
    Ok(())
}

/// Fails if that is more than may be read.
pub(crate) fn unpacked(bytes: &[u8], memory_limit: u64) -> anyhow::Result<Cow<'_, [u8]>> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return check_size(bytes.len() as u64, memory_limit).map(|()| bytes.into());
    }
    let damaged = |error| anyhow!("its gzip data is damaged or cut off ({error}); get the file again");
    let limited = || flate2::read::MultiGzDecoder::new(bytes).take(MAX_INPUT_BYTES + 1);
    // Deflate shrinks by at most 1,032 times. Measure what could be too large before making room for it.
    if check_size(bytes.len() as u64 * 1032, memory_limit).is_err() {
        check_size(std::io::copy(&mut limited(), &mut std::io::sink()).map_err(damaged)?, memory_limit)?;
    }
    let mut unpacked = Vec::new();
    limited().read_to_end(&mut unpacked).map_err(damaged)?;
    Ok(unpacked.into())
}

/// Enough of a file to tell its format by, with no long wait.
pub(crate) fn unpacked_start(bytes: &[u8]) -> Cow<'_, [u8]> {
    let mut start = Vec::new();
    flate2::read::GzDecoder::new(bytes).take(4096).read_to_end(&mut start).map_or(bytes.into(), |_| start.into())
}
