//! Scenes: settings as TOML, under the flags' own names.

use std::path::PathBuf;

use anyhow::{anyhow, bail};
use toml::Spanned;

use super::{
    Keyframes, OPTIONS, Settings, Terrain,
    keyframes::{SceneError, TomlTable},
    values::as_text,
};
use crate::{journal::Journal, text};

pub(crate) struct BuiltinScene {
    pub name: &'static str,
    /// The first line is a comment that describes it.
    toml: &'static str,
}

impl BuiltinScene {
    pub fn description(&self) -> &'static str {
        self.toml.lines().next().unwrap_or_default().trim_start_matches("# ")
    }
}

macro_rules! scenes {
    ($($name:literal),*) => {
        &[$(BuiltinScene { name: $name, toml: include_str!(concat!("../../assets/scenes/", $name, ".toml")) }),*]
    };
}

pub(crate) const SCENES: &[BuiltinScene] = scenes![
    "growth",
    "metropolis",
    "valleys",
    "old-town",
    "reef",
    "ruins",
    "boomtown",
    "harbour",
    "night-lights",
    "classic",
    "classroom",
    "word",
    "pull-back",
    "time-lapse"
];

pub(crate) fn builtin_scene(name: &str) -> Option<Scene> {
    let scene = SCENES.iter().find(|scene| scene.name.eq_ignore_ascii_case(name))?;
    Some(Scene::read(scene.toml.as_bytes()).expect("the built-in scenes are tested"))
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Scene {
    pub settings: Settings,
    /// A built-in name or a path.
    pub pattern: Option<String>,
    pub journal: Journal,
    pub keyframes: Keyframes,
}

/// Read apart from the rest, so that each key knows its line.
#[derive(serde::Deserialize)]
struct Directions {
    keyframe: Vec<Spanned<TomlTable>>,
}

impl Scene {
    pub fn read(bytes: &[u8]) -> anyhow::Result<Self> {
        // A path may hold odd spaces, so they are only made plain where they would not be TOML.
        let text = text::decode_characters(bytes).filter(|text| text.parse::<toml::Table>().is_ok());
        let text = text
            .or_else(|| text::decode(bytes))
            .ok_or_else(|| anyhow!("it is not text; a scene is TOML, or a PNG that lifecity made"))?;
        let line_at = |offset: usize| 1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count();
        let entries: TomlTable = toml::from_str(&text).map_err(|error| {
            let line = error.span().map_or(1, |span| line_at(span.start));
            anyhow!(
                "line {line}: {}; write each line like size = 300 or border = \"wrap\"",
                text::printable(error.message())
            )
        })?;
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_unstable_by_key(|(key, _)| key.span().start);

        let mut scene = Self::default();
        for (key, value) in entries {
            let (name, written) = (&text::plain(key.get_ref()), as_text(&value));
            let value = text::plain(&written);
            if name == "pattern" {
                scene.pattern = Some(written);
            } else if name == "drawn" {
                scene.journal = Journal::from_letters(value.trim()).ok_or_else(|| {
                    let line = line_at(key.span().start);
                    anyhow!("line {line}: the drawing is damaged or cut off; copy all of it again, or remove the line")
                })?;
            } else if name == "keyframe" {
                let directions: Directions = toml::from_str(&text).map_err(|_| {
                    anyhow!("line {}: start each keyframe with a line [[keyframe]]", line_at(key.span().start))
                })?;
                scene.keyframes = Keyframes::read(directions.keyframe)
                    .map_err(|SceneError(offset, cause)| anyhow!("line {}: {cause}", line_at(offset)))?;
            } else if let Err(cause) = scene.settings.set(name, &value) {
                bail!(
                    "line {}: {} = {}: {cause}",
                    line_at(key.span().start),
                    text::excerpt(name),
                    text::excerpt(&value)
                );
            } else if let Some((_, path)) = scene.settings.paths().find(|(option, _)| option == name) {
                *path = written.into();
            }
        }
        if scene.pattern.is_some() && scene.settings.text.is_some() {
            bail!("it has both a pattern and text to sow; keep one");
        }
        Ok(scene)
    }

    pub fn of(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    pub fn to_toml(&self) -> String {
        let pattern = self.pattern.iter().map(|pattern| ("pattern".to_owned(), toml::Value::from(pattern.as_str())));
        let options = OPTIONS.iter().filter_map(|option| Some((option.name.to_owned(), (option.get)(&self.settings)?)));
        let drawn = self.journal.to_letters().map(|letters| ("drawn".to_owned(), letters.into()));
        pattern.chain(options).chain(drawn).collect::<toml::Table>().to_string() + &self.keyframes.to_toml()
    }
}

impl Settings {
    /// The files that options name, each after its option.
    pub fn paths(&mut self) -> impl Iterator<Item = (&'static str, &mut PathBuf)> {
        let heightmap = if let Some(Terrain::File(path)) = &mut self.terrain { Some(("terrain", path)) } else { None };
        heightmap.into_iter().chain(self.font.as_mut().and_then(|font| Some(("font", font.path.as_mut()?))))
    }
}
