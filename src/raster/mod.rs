//! Pictures and grids of numbers, from their files to samples. What the samples mean is for patterns and heightmaps to say.

mod decode;
mod elevation;
mod flood;
mod format;
mod gzip;
mod pixels;
#[cfg(test)]
pub(crate) mod tests;
mod tiff;

pub(crate) use decode::{decode, decode_png};
pub(crate) use flood::{flood, neighbours};
pub(crate) use format::{PICTURE_FORMATS, PNG_MAGIC, RasterFormat, unread_format};
pub(crate) use gzip::{MAX_INPUT_BYTES, unpacked, unpacked_start};
pub(crate) use pixels::{Budget, Pixels, Sample, brightness};
