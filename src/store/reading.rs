//! Reading an input whole, within the limits.

use std::io::Read;

use anyhow::ensure;

use crate::{
    failure::{NoRoomToRead, room_to_read},
    raster::MAX_INPUT_BYTES,
};

pub(super) const TOO_LARGE: &str = "it holds more than 256 MiB, the most that is read; use a smaller one";

pub(crate) fn read_limited(input: impl Read, memory_limit: u64) -> anyhow::Result<Vec<u8>> {
    let (mut bytes, room) = (Vec::new(), room_to_read(memory_limit));
    let length = input.take(MAX_INPUT_BYTES.min(room) + 1).read_to_end(&mut bytes)? as u64;
    ensure!(length <= MAX_INPUT_BYTES, TOO_LARGE);
    ensure!(length <= room, NoRoomToRead(memory_limit));
    Ok(bytes)
}
