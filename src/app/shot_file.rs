//! A shot as a scene that `record` can film: the origin, the journal and the keyframes.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::{
    outcomes,
    shell_request::{Event, ShotSave},
};
use crate::{
    failure::Cancel,
    journal::Journal,
    settings::{Effect, OptionGroup, Scene, Settings},
    sim::{Notice, Setup, Simulation, named_from},
    store::{MAX_SCENE_BYTES, SavedCity},
    text,
};

impl ShotSave {
    /// The text for `path`, and what to tell once that is written. Where a scene can't name the origin, `save_city`
    /// keeps that under a name like the one that it is given, and says where.
    pub fn written(
        &self,
        path: &Path,
        save_city: impl FnOnce(&SavedCity, PathBuf) -> anyhow::Result<PathBuf>,
    ) -> anyhow::Result<(String, Vec<Event>)> {
        let document = &self.document;
        let mut settings = self.settings.with_rules_of(&document.still.setup.settings).without(|option| {
            matches!(option.group, OptionGroup::Machine | OptionGroup::Window)
                || matches!(option.name, "resolution" | "quality")
        });
        settings.skip = Some(document.skip());
        for list in [&mut settings.hide, &mut settings.show] {
            *list = list.map(|effects| effects.with(Effect::Panel, false)).filter(|effects| effects.iter().count() > 0);
        }
        let (journal, keyframes) = (document.journal.clone(), document.shot.keyframes.clone());
        let setup = Setup { journal, keyframes, ..Setup::clone(&document.still.setup) };
        let (folder, mut events) = (path.parent().unwrap_or(Path::new("")), Vec::new());
        let scene = match setup.scene(&settings, folder) {
            Ok(scene) => scene,
            Err(_) => {
                let city_path = save_city(&origin(&setup, &settings)?, path.with_extension("city"))?;
                events.push(outcomes::written(&city_path, None));
                beside_city(setup, &settings, &city_path, folder)
            }
        };
        let (scene, name) = (scene.to_toml(), text::path(path));
        ensure!(scene.len() < MAX_SCENE_BYTES, "The drawing is too large for a scene; save a .city, and film that");
        let advice = format!("Saved {name}. To film it: lifecity record --scene {name} -o film.mp4");
        let saved = [Event::Saved(document.revision), Event::ShotSaved(document.shot.clone())];
        events.extend([Event::Notice(Notice::Info(advice))].into_iter().chain(saved));
        Ok((scene, events))
    }
}

/// The city before any generation or edit.
fn origin(setup: &Setup, settings: &Settings) -> anyhow::Result<SavedCity> {
    let unedited = Setup { journal: Journal::default(), ..setup.clone() };
    let cells = Simulation::new(unedited.into(), &Cancel::default())?.into_snapshot().cells;
    Ok(SavedCity::for_shot(settings, &setup.keyframes, cells, setup.is_pattern()))
}

/// For an origin that is saved in the same folder.
fn beside_city(Setup { journal, keyframes, .. }: Setup, settings: &Settings, city: &Path, folder: &Path) -> Scene {
    let mut settings = settings.without(|option| option.group == OptionGroup::Start);
    settings.font = settings.font.take().and_then(|mut font| {
        font.path = Some(named_from(folder, font.file()?).ok()?.into());
        Some(font)
    });
    let pattern = city.file_name().map(|name| format!("./{}", name.to_string_lossy()));
    Scene { settings, pattern, journal, keyframes }
}
