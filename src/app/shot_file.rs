//! A shot as a scene that `record` can film.

use std::path::{Path, PathBuf};

use super::{
    chore::{Event, ShotSave},
    outcomes,
};
use crate::{
    record::Still,
    settings::{Effect, Group, Keyframes, Scene, Settings},
    sim::{Notice, named_from},
    text,
    view::Keyframe,
};

impl ShotSave {
    /// The text for `path`, and what to tell once that is written. Where a scene can't describe the city, `save_city`
    /// keeps it under a name like the one that it is given, and says where.
    pub fn written(
        &self,
        path: &Path,
        save_city: impl FnOnce(&Still, PathBuf) -> anyhow::Result<PathBuf>,
    ) -> anyhow::Result<(String, Vec<Event>)> {
        let mut settings = self.settings.without(|option| {
            matches!(option.group, Group::Machine | Group::Window) || matches!(option.name, "resolution" | "quality")
        });
        for list in [&mut settings.hide, &mut settings.show] {
            *list = list.map(|effects| effects.with(Effect::Panel, false)).filter(|effects| effects.iter().count() > 0);
        }
        let (folder, mut events) = (path.parent().unwrap_or(Path::new("")), Vec::new());
        let scene = match (self.setup.scene(&settings, folder), &self.origin) {
            (Ok(scene), _) if !self.is_edited => scene,
            (scene, None) => scene?,
            (_, Some(origin)) => {
                let still = Still { city: origin.clone(), setup: self.setup.clone().into(), settings, is_edited: true };
                let city_path = save_city(&still, path.with_extension("city"))?;
                let lost = origin.generation().saturating_sub(self.setup.start_generation());
                let is_cut = self.setup.keyframes.opening_generations().is_some_and(|opening| opening < lost);
                let warning = "it starts from your last stroke, so earlier keyframes show that generation";
                events.push(outcomes::written(&city_path, is_cut.then(|| warning.into())));
                beside_city(&still.settings, &self.setup.keyframes, (&city_path, lost), folder)
            }
        };
        let name = text::path(path);
        let advice = format!("Saved {name}. To film it: lifecity record --scene {name} -o film.mp4");
        events.extend([Event::Notice(Notice::Info(advice)), Event::ShotSaved(self.changes)]);
        Ok((scene.to_toml(), events))
    }
}

/// For a city in the same folder, which is so many generations on from where the keyframes count.
fn beside_city(settings: &Settings, keyframes: &Keyframes, (city, on): (&Path, u64), folder: &Path) -> Scene {
    let mut settings = settings.without(|option| option.group == Group::Start || option.name == "skip");
    settings.font = settings.font.take().and_then(|mut font| {
        font.path = Some(named_from(folder, &font.path?).ok()?.into());
        Some(font)
    });
    let counted = |keyframe: &Keyframe| Keyframe {
        generations: keyframe.generations.map(|count| count.saturating_sub(on)),
        ..keyframe.clone()
    };
    let pattern = city.file_name().map(|name| format!("./{}", name.to_string_lossy()));
    Scene { settings, pattern, keyframes: Keyframes(keyframes.0.iter().map(counted).collect()) }
}
