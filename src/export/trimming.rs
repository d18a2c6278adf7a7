//! Where the last whole run of frames ends, in a film that ffmpeg could not finish.

use std::io::{self, Read, Seek, SeekFrom};

/// What starts a part of a file: its kind, and how many bytes to pass over to come to the next.
type ReadHeader = fn(&mut dyn Read) -> io::Result<(u64, u64)>;

#[derive(Clone, Copy)]
pub(super) struct Container {
    header: ReadHeader,
    /// The kind of part that holds frames.
    frames: u64,
}

pub(super) const FRAGMENTED_MP4: Container = Container { header: mp4_box, frames: u32::from_be_bytes(*b"mdat") as u64 };
pub(super) const WEBM: Container = Container { header: ebml_element, frames: CLUSTER };

const SEGMENT: u64 = 0x0853_8067;
const CLUSTER: u64 = 0x0f43_b675;

impl Container {
    /// 0 if it has no frames.
    pub fn playable_length(self, file: &mut (impl Read + Seek)) -> io::Result<u64> {
        let (length, mut playable) = (file.seek(SeekFrom::End(0))?, 0);
        file.rewind()?;
        while let Ok((kind, bytes)) = (self.header)(file)
            && let Some(end) = file.stream_position()?.checked_add(bytes).filter(|end| *end <= length)
        {
            file.seek(SeekFrom::Start(end))?;
            playable = if kind == self.frames { end } else { playable };
        }
        Ok(playable)
    }
}

fn number(file: &mut dyn Read, bytes: usize) -> io::Result<u64> {
    let mut digits = [0; 8];
    file.read_exact(&mut digits[8 - bytes..]).map(|()| u64::from_be_bytes(digits))
}

fn mp4_box(file: &mut dyn Read) -> io::Result<(u64, u64)> {
    let (bytes, kind) = (number(file, 4)?, number(file, 4)?);
    Ok((kind, bytes.checked_sub(8).ok_or(io::ErrorKind::InvalidData)?))
}

fn ebml_element(file: &mut dyn Read) -> io::Result<(u64, u64)> {
    // The zeros before the first set bit count the further bytes.
    let mut varint = || {
        let first = number(file, 1)? as u8;
        let more = Some(first.leading_zeros() as usize).filter(|more| *more < 8).ok_or(io::ErrorKind::InvalidData)?;
        io::Result::Ok(u64::from(first & 0x7f >> more) << (8 * more) | number(file, more)?)
    };
    let (kind, bytes) = (varint()?, varint()?);
    // The clusters are inside it.
    Ok((kind, if kind == SEGMENT { 0 } else { bytes }))
}
