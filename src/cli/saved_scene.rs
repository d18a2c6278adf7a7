//! `--save-scene`.

use std::path::Path;

use anyhow::Context;
use toml_edit::DocumentMut;

use crate::{
    settings::Scene,
    sim::Setup,
    store::{OutputFile, is_same_file},
    text,
};

/// If it replaces the scene that was `opened`, that keeps its comments and its order.
pub(super) fn save(setup: &Setup, file: OutputFile, opened: Option<&Path>) -> anyhow::Result<()> {
    let scene = setup.scene(&setup.settings, file.name().parent().unwrap_or(Path::new("")));
    let mut scene = scene.with_context(|| format!("cannot write --save-scene {}", text::path(file.name())))?.to_toml();
    if let Some(path) = opened.filter(|path| is_same_file(path, file.name())) {
        let old = std::fs::read(path).with_context(|| text::path(path))?;
        let meant = Scene::read(&old).with_context(|| text::path(path))?.to_toml().parse()?;
        let old =
            text::decode_characters(&old).and_then(|old| old.parse().ok()).or_else(|| text::decode(&old)?.parse().ok());
        scene =
            updated(old.context("the scene has changed since it was read; run this again")?, &meant, &scene.parse()?);
    }
    file.write(|out| out.write_all(scene.as_bytes()))?;
    file.commit()
}

/// `meant` is the old scene as we would spell it. What has not changed is left as it was written, keyframes and all.
/// A key that is gone becomes a comment.
fn updated(mut old: DocumentMut, meant: &DocumentMut, new: &DocumentMut) -> String {
    let is_gone = |name: &String| !new.contains_key(name) && name != "keyframe";
    let mut gone = DocumentMut::new();
    for name in old.iter().map(|(name, _)| name.to_owned()).filter(is_gone).collect::<Vec<_>>() {
        old.remove_entry(&name).map(|(key, item)| gone.insert_formatted(&key, item));
    }
    for (name, value) in new.iter().filter_map(|(name, item)| Some((name, item.as_value()?))) {
        match old.get_mut(name).and_then(|item| item.as_value_mut()) {
            Some(_) if meant.get(name).is_some_and(|meant| meant.to_string() == value.to_string()) => {}
            Some(written) => {
                let comments = written.decor().clone();
                *written = value.clone();
                *written.decor_mut() = comments;
            }
            None => old[name] = value.clone().into(),
        }
    }
    let commented =
        |line: &str| format!("{}{line}\n", if line.is_empty() || line.starts_with('#') { "" } else { "# " });
    gone.to_string().lines().map(commented).chain([old.to_string()]).collect()
}
