//! The font that settings name or that a file carries.

use std::{path::Path, sync::Arc};

use anyhow::{Context, anyhow};

use super::{read_limited, still_holds};
use crate::{
    lettering::{check_font, subset},
    settings::{Effect, Font, Keyframes, Settings},
    text,
};

/// All that a caption may say under any palette, but for its numbers.
pub(crate) const CAPTION_WORDS: &str =
    "Generation  ·  Population residential commercial industrial age will be born will die";

impl Settings {
    /// For a file that holds the cells themselves: no words to sow or tone to choose, and of the font only what letters the picture.
    pub fn beside_cells(&self, keyframes: &Keyframes) -> Self {
        // Any two digits may come together.
        let pairs: String = (0..100).map(|pair| format!("{pair:02},")).collect();
        let caption = [CAPTION_WORDS, &pairs].into_iter().filter(|_| self.shows(Effect::Caption));
        let titles = self.title.as_deref().into_iter().chain(keyframes.titles());
        let texts: Vec<&str> = titles.chain(caption).filter(|text| !text.is_empty()).collect();
        let letters = self.font_bytes().filter(|_| !texts.is_empty()).and_then(|font| subset(font, &texts));
        Self {
            text: None,
            invert: None,
            font: letters.map(|bytes| Font { path: None, bytes: Some(bytes) }),
            ..self.clone()
        }
    }
}

impl Font {
    /// Its file, unless that has changed since it was read.
    pub fn file(&self) -> Option<&Path> {
        self.path.as_deref().filter(|path| self.bytes.as_ref().is_none_or(|bytes| still_holds(path, bytes)))
    }
}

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
