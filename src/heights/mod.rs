//! Heightmaps: from what a file's pixels spell to the heights of a place.

mod encoding;
mod file;
mod levels;
mod no_data;
mod reading;
mod stored;
#[cfg(test)]
mod tests;
mod voids;

pub(crate) use encoding::HeightEncoding;
pub(crate) use file::HeightmapFile;
pub(crate) use levels::Heights;
