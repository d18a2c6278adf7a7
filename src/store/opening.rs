//! Opens the pattern or the scene that a user names.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, bail, ensure};

use super::{
    Recipe,
    city_file::MAGIC,
    reading::{TOO_LARGE, read_limited},
    source::{Origin, Source},
};
use crate::{
    failure::room_to_read,
    journal::Journal,
    pattern::{BUILTIN_PATTERNS, names_an_apgcode},
    raster::{MAX_INPUT_BYTES, PNG_MAGIC},
    settings::{Keyframes, SCENES, Scene, Settings, builtin_scene},
    text,
};

/// Room for 100,000 keyframes.
pub(crate) const MAX_SCENE_BYTES: usize = 16 << 20;

/// What is given where a pattern is asked for.
#[derive(Clone)]
pub(crate) enum Opened {
    Cells(Source),
    /// A picture's recipe, or a scene that came with its files.
    Scene(Box<LoadedScene>),
}

impl Opened {
    /// `-` is standard input. A file comes before a built-in pattern of the same name.
    pub fn open(path: &Path, memory_limit: u64) -> anyhow::Result<Self> {
        if path == Path::new("-") {
            return Self::read(io::stdin().lock(), "standard input".into(), Origin::Passing, memory_limit);
        }
        if let Some(source) = path.to_str().filter(|_| !path.is_file()).and_then(Source::builtin) {
            return Ok(Self::Cells(source));
        }
        if let Some(code) = path.to_str().filter(|name| names_an_apgcode(name) && !path.exists()) {
            // It is not sound, and the reader says why.
            return Self::read(code.as_bytes(), text::excerpt(code), Origin::Passing, memory_limit);
        }
        let names = BUILTIN_PATTERNS.iter().map(|builtin| builtin.name).chain(["record", "sim", "list"]);
        let file = open_named(path, "pattern", names)?;
        let mut start = [0; MAGIC.len()];
        if file.metadata().is_ok_and(|metadata| metadata.len() > MAX_INPUT_BYTES)
            && File::open(path)?.read_exact(&mut start).is_ok()
        {
            ensure!(start == *MAGIC, "{}: {TOO_LARGE}", text::path(path));
        }
        Self::read(file, text::path(path), Origin::of_file(path), memory_limit)
    }

    pub fn is_builtin(&self) -> bool {
        matches!(self, Self::Cells(Source { origin: Origin::Builtin(_), .. }))
    }

    pub fn read(mut input: impl Read, name: String, origin: Origin, memory_limit: u64) -> anyhow::Result<Self> {
        let mut start = Vec::new();
        input.by_ref().take(PNG_MAGIC.len() as u64).read_to_end(&mut start).context(name.clone())?;
        let whole = start.as_slice().chain(input);
        if start != PNG_MAGIC {
            return Source::read(whole, name, origin, memory_limit).map(Self::Cells);
        }
        let png = read_limited(whole, memory_limit).context(name.clone())?;
        match Recipe::is_in(&png) {
            true => Ok(Self::Scene(LoadedScene::of_recipe(&png, &name, memory_limit).context(name)?.into())),
            false => Source::read(&png[..], name, origin, memory_limit).map(Self::Cells),
        }
    }
}

/// Opens a file, where a name could have meant a built-in `kind` of thing instead.
fn open_named<'a>(path: &Path, kind: &str, builtins: impl Iterator<Item = &'a str>) -> anyhow::Result<File> {
    let shown = text::path(path);
    ensure!(!path.is_dir(), "{shown} is a folder; name a {kind} file");
    File::open(path).map_err(|error| match error.kind() {
        _ if shown.contains("://") => {
            anyhow!("{shown}: nothing is fetched, and only Catagolue's link to an object spells its cells; download the file")
        }
        io::ErrorKind::NotFound if shown.ends_with('!') => {
            anyhow!("{shown}: there is no such file; to give RLE itself, pipe it in and name the pattern -")
        }
        io::ErrorKind::NotFound => {
            let hint = text::did_you_mean(&shown, builtins);
            anyhow!("{shown}: there is no such file or built-in {kind}{hint}; check the path, or see `lifecity list`")
        }
        _ => anyhow!("{shown}: {error}; check the file and its permissions"),
    })
}

/// Whether standard input, pipes and devices may stand for a file. They can keep a reader waiting for ever.
#[derive(Clone, Copy)]
pub(crate) enum Streams {
    Allowed,
    Refused,
}

impl Streams {
    pub fn check(self, path: &Path) -> anyhow::Result<()> {
        let is_stream =
            path == Path::new("-") || path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir());
        if is_stream && matches!(self, Self::Refused) {
            bail!(
                "{} is standard input, a pipe or a device, which the window can't wait for; name a file",
                text::path(path)
            );
        }
        Ok(())
    }
}

/// A scene with its paths followed.
#[derive(Clone, Default)]
pub(crate) struct LoadedScene {
    pub settings: Settings,
    pub source: Option<Source>,
    pub journal: Journal,
    pub keyframes: Keyframes,
    /// The file that it names for its pattern, and what that held.
    pub pattern_file: Option<(PathBuf, Opened)>,
    /// Its name, if it is built in.
    pub builtin: Option<&'static str>,
    pub is_recipe: bool,
}

impl LoadedScene {
    pub fn builtin(name: &str) -> Option<Self> {
        let builtin = SCENES.iter().map(|scene| scene.name).find(|known| known.eq_ignore_ascii_case(name));
        Some(Self { builtin, ..Self::with_no_files(builtin_scene(name)?) })
    }

    /// Any pattern that it names is built in.
    pub fn with_no_files(scene: Scene) -> Self {
        let pattern = scene.pattern.as_deref().and_then(Source::builtin).map(Opened::Cells);
        Self::around(scene, pattern)
    }

    /// With the pattern that it names, which it overrules.
    pub(super) fn around(Scene { settings, journal, keyframes, .. }: Scene, pattern: Option<Opened>) -> Self {
        let (settings, source) = match pattern {
            None => (settings, None),
            Some(Opened::Cells(source)) => (settings, Some(source)),
            // The 0 that a recipe has is no length for a film.
            Some(Opened::Scene(recipe)) => {
                (Settings { generations: None, ..recipe.settings }.under(&settings), recipe.source)
            }
        };
        Self { settings, source, journal, keyframes, ..Self::default() }
    }

    fn of_recipe(png: &[u8], name: &str, memory_limit: u64) -> anyhow::Result<Self> {
        let (settings, source) = Recipe::read(png, name, memory_limit)?;
        Ok(Self { settings, source, is_recipe: true, ..Self::default() })
    }

    /// Opens a built-in scene, a TOML file or a picture with a recipe.
    pub fn open(path: &Path, memory_limit: u64, streams: Streams) -> anyhow::Result<Self> {
        if let Some(scene) = path.to_str().and_then(Self::builtin) {
            return Ok(scene);
        }
        streams.check(path)?;
        let file = open_named(path, "scene", SCENES.iter().map(|scene| scene.name))?;
        Self::read(file, path, memory_limit, streams).with_context(|| text::path(path))
    }

    fn read(file: File, path: &Path, memory_limit: u64, streams: Streams) -> anyhow::Result<Self> {
        let mut bytes = Vec::new();
        // A poster can be far larger than any other input; its recipe comes before its pixels.
        file.take(MAX_INPUT_BYTES.min(room_to_read(memory_limit))).read_to_end(&mut bytes)?;
        if bytes.starts_with(PNG_MAGIC) {
            return Self::of_recipe(&bytes, &text::path(path), memory_limit);
        }
        let mut scene = read_scene(&bytes)?;
        let folder = path.parent().unwrap_or(Path::new(""));
        // Odd spaces in a name are either the file's own, or came with text that was pasted.
        let find = |written: &str, plain: &str| {
            let path = folder.join(if folder.join(written).exists() { written } else { plain });
            streams.check(&path).map(|()| path)
        };
        for (_, path) in scene.settings.paths() {
            let written = path.to_string_lossy();
            *path = find(&written, text::plain(&written).trim())?;
        }
        let (mut pattern, mut pattern_path) = (None, None);
        if let Some(written) = &scene.pattern {
            let plain = text::plain(written);
            pattern = Some(match Source::builtin(&plain) {
                Some(source) => Opened::Cells(source),
                None => Opened::open(pattern_path.insert(find(written, &plain)?), memory_limit)?,
            });
        }
        Ok(Self { pattern_file: pattern_path.zip(pattern.clone()), ..Self::around(scene, pattern) })
    }
}

pub(super) fn read_scene(bytes: &[u8]) -> anyhow::Result<Scene> {
    ensure!(
        bytes.len() < MAX_SCENE_BYTES,
        "it is too large to be a scene; a scene is TOML, or a PNG that lifecity made"
    );
    ensure!(
        text::decode(bytes).is_none_or(|text| !text.trim().is_empty()),
        "it is empty; write a setting on each line, like size = 300"
    );
    Scene::read(bytes)
}
