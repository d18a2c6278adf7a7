//! Writing images, films, tables and models.

mod caption;
mod cells;
mod encoder;
mod ffmpeg;
mod film;
mod gif;
#[cfg(feature = "builtin-h264")]
mod h264;
mod labels;
mod model;
mod mp4;
mod paint;
mod stats;
mod still;
mod trimming;
mod yuv;

use self::encoder::Encoder;
pub(crate) use caption::Caption;
pub(crate) use cells::{CellFormat, rle_of};
pub(crate) use encoder::FilmSpec;
pub(crate) use film::{FilmFormat, FilmWriter, Sequence};
pub(crate) use gif::GifStream;
pub(crate) use model::{Model, ModelFormat, ModelLimits};
pub(crate) use mp4::Mp4Writer;
pub(crate) use paint::dissolve;
pub(crate) use stats::Stats;
pub(crate) use still::write_png;
pub(crate) use yuv::video_frame;

/// In lower case.
pub(crate) fn extension(path: &std::path::Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
