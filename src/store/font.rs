//! The font that settings name or that a file carries.

use std::sync::Arc;

use anyhow::{Context, anyhow};

use super::read_limited;
use crate::{
    lettering::check_font,
    settings::{Font, Settings},
    text,
};

/// Reads the font into the settings, unless that is done.
pub(crate) fn read_font(settings: &mut Settings) -> anyhow::Result<()> {
    let memory_limit = settings.max_memory().0;
    let Some(Font { path: Some(path), bytes: bytes @ None }) = &mut settings.font else { return Ok(()) };
    let file =
        std::fs::File::open(&path).map_err(|error| anyhow!("{error}; give the path of a .ttf, .otf or .ttc file"));
    let font = file.and_then(|file| carried_font(read_limited(file, memory_limit)?.into()));
    *bytes = font.with_context(|| format!("font {}", text::path(path)))?.bytes;
    Ok(())
}

pub(super) fn carried_font(bytes: Arc<[u8]>) -> anyhow::Result<Font> {
    check_font(&bytes).map(|()| Font { path: None, bytes: Some(bytes) })
}
