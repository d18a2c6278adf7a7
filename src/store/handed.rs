//! Opening files that come as a name and bytes, as a browser hands them over. No other file can be looked for.

use std::{io::Cursor, path::PathBuf, sync::Arc};

use anyhow::{Context, bail};

use super::{LoadedScene, Opened, Origin, Recipe, Source, font::carried_font, opening::read_scene};
use crate::{
    heights::HeightmapFile,
    raster::{self, RasterFormat},
    settings::Terrain,
    text,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HandedFile {
    pub name: String,
    pub bytes: Arc<[u8]>,
}

/// What an earlier run kept of its unsaved work.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RescueCopy {
    /// Its path, or its name in a browser's storage.
    pub name: PathBuf,
    /// None if they are to be read from that path.
    pub bytes: Option<Arc<[u8]>>,
}

impl HandedFile {
    /// The format of a picture that has no recipe, or of a heightmap.
    pub fn bare_format(&self) -> Option<RasterFormat> {
        // A PNG that is cut off early may have had a recipe.
        let is_bare = || png::Decoder::new(Cursor::new(&self.bytes)).read_info().is_ok() && !Recipe::is_in(&self.bytes);
        RasterFormat::of(&raster::unpacked_start(&self.bytes), &self.name)
            .filter(|format| *format != RasterFormat::Png || is_bare())
    }

    pub fn as_terrain(&self) -> Terrain {
        Terrain::Embedded(HeightmapFile::named(&text::printable(&self.name), Arc::clone(&self.bytes)))
    }

    fn open(&self, memory_limit: u64) -> anyhow::Result<Opened> {
        Opened::read(&self.bytes[..], text::printable(&self.name), Origin::Passing, memory_limit)
    }
}

impl Opened {
    /// One file, or a scene with the files that it names.
    pub fn handed(files: &[HandedFile], memory_limit: u64) -> anyhow::Result<Self> {
        let scenes: Vec<_> = files.iter().filter(|file| file.name.to_lowercase().ends_with(".toml")).collect();
        match (&scenes[..], files) {
            ([file], _) => {
                let scene = follow(file, files, memory_limit).with_context(|| text::printable(&file.name))?;
                Ok(Self::Scene(scene.into()))
            }
            (_, [file]) => file.open(memory_limit),
            _ => bail!("{} files came at once; open one, or a scene with the files that it names", files.len()),
        }
    }
}

fn follow(scene: &HandedFile, files: &[HandedFile], memory_limit: u64) -> anyhow::Result<LoadedScene> {
    let mut scene = read_scene(&scene.bytes)?;
    let find = |path: &str| {
        let name = text::plain(path.rsplit(['/', '\\']).next().unwrap_or_default());
        let file = files.iter().find(|file| text::plain(&file.name).trim() == name.trim());
        file.with_context(|| format!("it names {}; open or drop that file together with it", text::excerpt(&name)))
    };
    if let Some(Terrain::File(path)) = &scene.settings.terrain {
        scene.settings.terrain = Some(find(&path.to_string_lossy())?.as_terrain());
    }
    if let Some(path) = scene.settings.font.take().and_then(|font| font.path) {
        let font = carried_font(Arc::clone(&find(&path.to_string_lossy())?.bytes));
        scene.settings.font = Some(font.with_context(|| format!("font {}", text::path(&path)))?);
    }
    let open = |path: &String| {
        let builtin = Source::builtin(&text::plain(path)).map(Opened::Cells);
        builtin.map_or_else(|| find(path)?.open(memory_limit), Ok)
    };
    let pattern = scene.pattern.as_ref().map(open).transpose()?;
    Ok(LoadedScene::around(scene, pattern))
}
