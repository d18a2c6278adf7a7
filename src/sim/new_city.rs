//! The ways to ask for another city while one is running.

use std::{path::PathBuf, sync::Arc};

use super::setup::{Request, Setup, shape_of_heightmap};
use crate::{
    settings::Settings,
    store::{HandedFile, LoadedScene, Opened, Origin, RescueCopy, Source, Streams},
};

pub(crate) enum NewCity {
    Ready(Box<Setup>),
    /// With where its heightmap came from, if the flags embed one.
    Soup {
        flags: Settings,
        heightmap_path: Option<PathBuf>,
    },
    /// A soup on a grid that takes the map's shape, whatever the flags' own is.
    OnHeightmap {
        file: HandedFile,
        flags: Settings,
    },
    /// A pattern or a saved city, which overrules the preferences, or a recipe, which the flags overrule.
    Cells {
        path: PathBuf,
        preferences: Box<Settings>,
        flags: Settings,
    },
    Rescued {
        copy: RescueCopy,
        preferences: Settings,
    },
    Scene {
        path: PathBuf,
        flags: Settings,
    },
    /// A pattern, a saved city or a recipe, from files that have no path.
    Handed {
        files: Arc<[HandedFile]>,
        preferences: Box<Settings>,
        flags: Settings,
    },
}

impl NewCity {
    pub(super) fn resolve(self) -> anyhow::Result<Setup> {
        match self {
            Self::Ready(setup) => Ok(*setup),
            Self::Soup { flags, heightmap_path } => {
                let setup = Request { flags, ..Request::default() }.resolve()?;
                Ok(Setup { heightmap_path: setup.heightmap_path.or(heightmap_path), ..setup })
            }
            Self::OnHeightmap { file, flags } => {
                // What was said of another map's values does not hold for this one.
                let mut flags =
                    Settings { terrain: Some(file.as_terrain()), height_encoding: None, height_range: None, ..flags };
                flags.size = shape_of_heightmap(&mut flags)?;
                Self::Soup { flags, heightmap_path: Some(file.name.into()) }.resolve()
            }
            Self::Cells { path, preferences, flags } => {
                Streams::Refused.check(&path)?;
                from_opened(Opened::open(&path, preferences.max_memory().0)?, *preferences, flags)
            }
            Self::Rescued { copy: RescueCopy { name, bytes }, preferences } => {
                let limit = preferences.max_memory().0;
                let opened = match bytes {
                    Some(bytes) => Opened::read(&bytes[..], "the rescued city".into(), Origin::Passing, limit)?,
                    None if name.exists() => Opened::open(&name, limit)?,
                    None => anyhow::bail!("the rescued city is gone: another window has opened or deleted it"),
                };
                let setup = from_opened(opened, Settings { paused: Some(true), ..preferences }, Settings::default())?;
                // Its file is about to go, so no scene may name it.
                let source = setup.source.map(|source| Source { origin: Origin::Passing, ..source });
                Ok(Setup { source, rescued_from: Some(name), ..setup })
            }
            Self::Scene { path, flags } => {
                let scene = LoadedScene::open(&path, flags.max_memory().0, Streams::Refused)?;
                Request { scene, source: None, flags }.resolve()
            }
            Self::Handed { files, preferences, flags } => {
                from_opened(Opened::handed(&files, flags.max_memory().0)?, *preferences, flags)
            }
        }
    }
}

fn from_opened(opened: Opened, preferences: Settings, flags: Settings) -> anyhow::Result<Setup> {
    match opened {
        Opened::Cells(source) => {
            let scene = LoadedScene { settings: preferences, ..LoadedScene::default() };
            Request { source: Some(source), scene, ..Request::default() }.resolve()
        }
        Opened::Scene(scene) => Request { scene: *scene, source: None, flags }.resolve(),
    }
}
