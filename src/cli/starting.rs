//! From the arguments to a city, for every command that has one.

use std::{path::PathBuf, sync::Arc};

use clap::ArgMatches;

use super::{arguments, overwriting, saved_scene, terminal::Terminal};
use crate::{
    failure::Cancel,
    record::Report,
    sim::{Request, Setup, Simulation},
    store::{LoadedScene, Opened, OutputFile, Streams},
};

/// Opens the scene and the pattern, and lays the flags over them.
pub(super) fn read_setup(matches: &ArgMatches) -> anyhow::Result<Setup> {
    let flags = arguments::flags(matches)?;
    let scene = matches
        .get_one::<PathBuf>("scene")
        .map(|path| LoadedScene::open(path, flags.max_memory().0, Streams::Allowed))
        .transpose()?
        .unwrap_or_default();
    let memory_limit = scene.settings.under(&flags).max_memory().0;
    let pattern = matches.get_one::<PathBuf>("pattern").map(|path| Opened::open(path, memory_limit)).transpose()?;
    let request = Request { scene, source: None, flags };
    overwriting::check(matches, &request, pattern.as_ref())?;
    pattern.into_iter().fold(request, Request::opening).resolve()
}

/// Builds the city, and saves the scene if asked.
pub(super) fn found_city(matches: &ArgMatches, setup: &Arc<Setup>, cancel: &Cancel) -> anyhow::Result<Simulation> {
    let scene_file = matches.get_one::<PathBuf>("save-scene").map(|path| OutputFile::create(path)).transpose()?;
    let city = Simulation::new(Arc::clone(setup), cancel)?;
    city.warnings.iter().for_each(|warning| Terminal.warn(warning));
    let opened = matches.get_one::<PathBuf>("scene").map(PathBuf::as_path);
    scene_file.map(|file| saved_scene::save(setup, file, opened)).transpose()?;
    Ok(city)
}

pub(super) fn skip(city: &mut Simulation, cancel: &Cancel) -> anyhow::Result<()> {
    let generations = city.setup.settings.skip();
    city.run(generations, cancel, Terminal.task("generations", generations))
}

pub(super) fn report_seed(setup: &Setup) {
    if let Some(seed) = setup.settings.seed.filter(|_| setup.seed_was_drawn) {
        Terminal::say(&format!("seed {seed} (--seed {seed} gives this city again)"));
    }
}
