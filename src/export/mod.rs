//! Writing images, films and tables.

mod caption;
mod cells;
mod ffmpeg;
mod film;
mod gif;
#[cfg(feature = "builtin-h264")]
mod h264;
mod still;
mod yuv;

pub(crate) use caption::Caption;
pub(crate) use cells::{CellFormat, rle_of};
pub(crate) use film::{Encoder, FilmFormat, FilmSpec, Sequence};
pub(crate) use still::write_png;

/// In lower case.
pub(crate) fn extension(path: &std::path::Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
