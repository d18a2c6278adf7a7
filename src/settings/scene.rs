//! Scenes: settings as TOML, under the flags' own names.

use std::collections::BTreeMap;

use anyhow::{anyhow, bail};
use toml::Spanned;

use super::{OPTIONS, Settings, Terrain, values::as_text};
use crate::text;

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

pub(crate) const SCENES: &[BuiltinScene] =
    scenes!["growth", "metropolis", "valleys", "old-town", "reef", "boomtown", "night-lights", "classic"];

pub(crate) fn builtin_scene(name: &str) -> Option<Scene> {
    let scene = SCENES.iter().find(|scene| scene.name.eq_ignore_ascii_case(name))?;
    Some(Scene::read(scene.toml.as_bytes()).expect("the built-in scenes are tested"))
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Scene {
    pub settings: Settings,
    /// A built-in name or a path.
    pub pattern: Option<String>,
}

impl Scene {
    pub fn read(bytes: &[u8]) -> anyhow::Result<Self> {
        // A path may hold odd spaces, so they are only made plain where they would not be TOML.
        let text = text::decode_characters(bytes).filter(|text| text.parse::<toml::Table>().is_ok());
        let text = text
            .or_else(|| text::decode(bytes))
            .ok_or_else(|| anyhow!("it is not text; a scene is TOML, or a PNG that lifecity made"))?;
        let line_at = |offset: usize| 1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count();
        let entries: BTreeMap<Spanned<String>, toml::Value> = toml::from_str(&text).map_err(|error| {
            let line = error.span().map_or(1, |span| line_at(span.start));
            anyhow!(
                "line {line}: {}; write each line like size = 300 or border = \"wrap\"",
                text::printable(error.message())
            )
        })?;
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);

        let mut scene = Self::default();
        for (key, value) in entries {
            let (name, written) = (&text::plain(key.get_ref()), as_text(&value));
            let value = text::plain(&written);
            if name == "pattern" {
                scene.pattern = Some(written);
            } else if let Err(cause) = scene.settings.set(name, &value) {
                bail!(
                    "line {}: {} = {}: {cause}",
                    line_at(key.span().start),
                    text::excerpt(name),
                    text::excerpt(&value)
                );
            } else if let ("terrain", Some(Terrain::File(path))) = (name.as_str(), &mut scene.settings.terrain) {
                *path = written.into();
            }
        }
        Ok(scene)
    }

    pub fn to_toml(&self) -> String {
        let pattern = self.pattern.iter().map(|pattern| ("pattern".to_owned(), toml::Value::from(pattern.as_str())));
        let options = OPTIONS.iter().filter_map(|option| Some((option.name.to_owned(), (option.get)(&self.settings)?)));
        pattern.chain(options).collect::<toml::Table>().to_string()
    }
}
