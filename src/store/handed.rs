//! Opening files that come as a name and bytes, as a browser hands them over. No other file can be looked for.

use std::sync::Arc;

use anyhow::{Context, bail};

use super::{
    LoadedScene, Origin, Recipe, Source,
    recipe::NoRecipe,
    source::{PNG_MAGIC, read_scene},
};
use crate::{
    settings::{Scene, Terrain},
    text,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HandedFile {
    pub name: String,
    pub bytes: Arc<[u8]>,
}

impl HandedFile {
    /// Whether it is a PNG that has no recipe.
    pub fn is_bare_picture(&self) -> bool {
        self.bytes.starts_with(PNG_MAGIC) && Recipe::read(&self.bytes, "", 0).is_err_and(|error| error.is::<NoRecipe>())
    }

    fn cells(&self, memory_limit: u64) -> anyhow::Result<Source> {
        Source::read(&self.bytes[..], text::printable(&self.name), Origin::Passing, memory_limit)
    }
}

pub(crate) enum Handed {
    Cells(Source),
    Scene(Box<LoadedScene>),
}

impl Handed {
    /// One file, or a scene with the files that it names.
    pub fn open(files: &[HandedFile], memory_limit: u64) -> anyhow::Result<Self> {
        let scenes: Vec<_> = files.iter().filter(|file| file.name.to_lowercase().ends_with(".toml")).collect();
        let (file, scene) = match (&scenes[..], files) {
            ([scene], _) => (*scene, follow(scene, files, memory_limit)),
            (_, [file]) if file.bytes.starts_with(PNG_MAGIC) => {
                (file, Recipe::read(&file.bytes, &text::printable(&file.name), memory_limit))
            }
            (_, [file]) => return file.cells(memory_limit).map(Self::Cells),
            _ => bail!("{} files came at once; open one, or a scene with the files that it names", files.len()),
        };
        scene.map(|scene| Self::Scene(scene.into())).with_context(|| text::printable(&file.name))
    }
}

fn follow(scene: &HandedFile, files: &[HandedFile], memory_limit: u64) -> anyhow::Result<LoadedScene> {
    let Scene { mut settings, pattern } = read_scene(&scene.bytes)?;
    let find = |path: &str| {
        let name = text::plain(path.rsplit(['/', '\\']).next().unwrap_or_default());
        let file = files.iter().find(|file| text::plain(&file.name).trim() == name.trim());
        file.with_context(|| format!("it names {}; open or drop that file together with it", text::excerpt(&name)))
    };
    if let Some(Terrain::File(path)) = &settings.terrain {
        settings.terrain = Some(Terrain::Embedded(Arc::clone(&find(&path.to_string_lossy())?.bytes)));
    }
    let open = |path: String| Source::builtin(&text::plain(&path)).map_or_else(|| find(&path)?.cells(memory_limit), Ok);
    Ok(LoadedScene { settings, source: pattern.map(open).transpose()? })
}
