//! Settings as a saved city or a recipe holds them: a scene that names no file, and the files beside it.

use std::sync::Arc;

use super::font::carried_font;
use crate::{
    heights::HeightmapFile,
    settings::{Scene, Settings, Terrain},
};

/// Each is empty where there is none.
#[derive(Default)]
pub(super) struct Enclosures {
    pub heightmap: Arc<[u8]>,
    pub font: Arc<[u8]>,
}

pub(super) enum Unreadable {
    Damaged,
    /// It is a scene, but with a key or a value that this version lacks.
    Newer(String),
}

impl Enclosures {
    /// The text of the scene, and what TOML can't hold, of settings from [`Settings::beside_cells`].
    pub fn part(mut settings: Settings) -> anyhow::Result<(String, Self)> {
        let font = settings.font.take().and_then(|font| font.bytes).unwrap_or_default();
        let heightmap = match settings.terrain.take_if(|terrain| matches!(terrain, Terrain::Embedded(_))) {
            Some(Terrain::Embedded(file)) => file.heights_only(settings.height_encoding())?.into(),
            _ => Arc::default(),
        };
        // The heights that are stored have been decoded.
        settings.height_encoding = None;
        Ok((Scene::of(settings).to_toml(), Self { heightmap, font }))
    }

    /// Undoes [`Self::part`].
    pub fn join(self, scene: &[u8]) -> Result<Settings, Unreadable> {
        let mut settings = Scene::read(scene).map_err(|_| why_unreadable(scene))?.settings;
        // Nothing that we wrote names a file.
        if settings.paths().next().is_some() {
            return Err(Unreadable::Damaged);
        }
        if !self.heightmap.is_empty() {
            settings.terrain = Some(Terrain::Embedded(HeightmapFile::stored(self.heightmap)));
        }
        if !self.font.is_empty() {
            settings.font = Some(carried_font(self.font).map_err(|_| Unreadable::Damaged)?);
        }
        Ok(settings)
    }
}

fn why_unreadable(scene: &[u8]) -> Unreadable {
    let is_refused = |entry: &(String, toml::Value)| {
        Scene::read(toml::Table::from_iter([entry.clone()]).to_string().as_bytes()).is_err()
    };
    let refused = toml::from_slice::<toml::Table>(scene).ok().and_then(|table| table.into_iter().find(is_refused));
    refused.map_or(Unreadable::Damaged, |(key, value)| {
        Unreadable::Newer(crate::text::excerpt(&format!("{key} = {value}")))
    })
}
