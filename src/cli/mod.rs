//! The command line: arguments, exit codes and messages.

mod arguments;
mod doctor;
mod list;
mod record;
mod signals;
mod simulate;
mod terminal;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use anyhow::Context;
use clap::ArgMatches;

use self::{
    signals::{INTERRUPTED, catch_interrupts},
    terminal::Terminal,
};
use crate::{
    export::Caption,
    failure::{BadOption, Cancel, Interrupted, bad_option, in_words},
    record::Report,
    sim::{Request, Setup, Simulation},
    store::{LoadedScene, Opened, OutputFile, Streams, is_same_output},
    text,
};

/// Runs the `lifecity` program on this process's arguments.
pub fn run() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).try_init().ok();
    let matches = arguments::parse();
    let outcome = match matches.subcommand() {
        Some(("sim", matches)) => simulate::run(matches),
        Some(("record", matches)) => record::run(matches),
        Some(("doctor", matches)) => doctor::run(matches),
        Some(("list", _)) => terminal::print(&list::listing()),
        Some(("completions", matches)) => terminal::print(&arguments::completions(matches)),
        _ => open_window(&matches),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if error.is::<Interrupted>() {
        Terminal::say(&in_words(&error));
        return INTERRUPTED.into();
    }
    Terminal::say(&format!("error: {}", in_words(&error)));
    (if error.is::<BadOption>() { 2 } else { 1 }).into()
}

fn open_window(matches: &ArgMatches) -> anyhow::Result<()> {
    let setup = Arc::new(read_setup(matches)?);
    let desktop = crate::desktop::connect()?;
    let cancel = catch_interrupts(None);
    let city = start_city(matches, &setup, &cancel)?;
    Caption::warning(&setup.settings, &setup.keyframes).inspect(|warning| Terminal.warn(warning));
    report_seed(&setup);
    crate::desktop::run(desktop, city, &Terminal, &cancel)
}

/// Opens the scene and the pattern, and lays the flags over them.
fn read_setup(matches: &ArgMatches) -> anyhow::Result<Setup> {
    let flags = arguments::flags(matches)?;
    let scene = matches
        .get_one::<PathBuf>("scene")
        .map(|path| LoadedScene::open(path, flags.max_memory().0, Streams::Allowed))
        .transpose()?
        .unwrap_or_default();
    let memory_limit = scene.settings.under(&flags).max_memory().0;
    let pattern = matches.get_one::<PathBuf>("pattern").map(|path| Opened::open(path, memory_limit)).transpose()?;
    let setup = pattern.into_iter().fold(Request { scene, source: None, flags }, Request::opening).resolve()?;
    check_outputs(matches, &setup)?;
    Ok(setup)
}

/// Fails if an output would replace another, or an input that it is no later version of.
fn check_outputs(matches: &ArgMatches, setup: &Setup) -> Result<(), BadOption> {
    let named = |id, flag| {
        matches.try_get_many::<PathBuf>(id).ok().flatten().into_iter().flatten().map(move |path| (flag, path))
    };
    let outputs: Vec<_> =
        named("output", "-o").chain(named("stats", "--stats")).chain(named("save-scene", "--save-scene")).collect();
    let sources: Vec<_> =
        named("pattern", "pattern").chain(named("scene", "scene")).filter(|(_, path)| path.exists()).collect();
    for (index, (flag, path)) in outputs.iter().enumerate() {
        let materials = [("heightmap", setup.heightmap_path.as_ref()), ("picture", setup.picture_path())];
        let materials = materials.into_iter().filter_map(|(kind, path)| Some((kind, path?)));
        let mut inputs = materials.chain(sources.iter().copied().filter(|_| *flag == "--stats"));
        if let Some((input, _)) = inputs.find(|(_, input)| is_same_output(path, input)) {
            bad_option!("{flag} would replace the {input} {}; choose another name", text::path(path));
        }
        // The same output twice over loses nothing.
        let clashes = |(other_flag, other): &&(&str, &PathBuf)| {
            (other_flag != flag || other.extension() != path.extension()) && is_same_output(path, other)
        };
        if let Some((other_flag, _)) = outputs[..index].iter().find(clashes) {
            bad_option!("{other_flag} and {flag} both write {}; give each a file of its own", text::path(path));
        }
    }
    Ok(())
}

/// Saves the scene if asked, and builds the city.
fn found_city(matches: &ArgMatches, setup: &Arc<Setup>, cancel: &Cancel) -> anyhow::Result<Simulation> {
    let scene_file = matches.get_one::<PathBuf>("save-scene").map(|path| OutputFile::create(path)).transpose()?;
    let city = Simulation::new(Arc::clone(setup), cancel)?;
    city.warnings.iter().for_each(|warning| Terminal.warn(warning));
    scene_file.map(|file| save_scene(setup, file)).transpose()?;
    Ok(city)
}

fn skip(city: &mut Simulation, cancel: &Cancel) -> anyhow::Result<()> {
    let generations = city.setup.settings.skip();
    city.run(generations, cancel, Terminal.task("generations", generations))
}

fn start_city(matches: &ArgMatches, setup: &Arc<Setup>, cancel: &Cancel) -> anyhow::Result<Simulation> {
    let mut city = found_city(matches, setup, cancel)?;
    skip(&mut city, cancel).map(|()| city)
}

fn save_scene(setup: &Setup, file: OutputFile) -> anyhow::Result<()> {
    let scene = setup.scene(&setup.settings, file.name().parent().unwrap_or(Path::new("")));
    let scene = scene.with_context(|| format!("cannot write --save-scene {}", text::path(file.name())))?;
    file.write(|out| out.write_all(scene.to_toml().as_bytes()))?;
    file.commit()
}

fn report_seed(setup: &Setup) {
    if let Some(seed) = setup.settings.seed.filter(|_| setup.seed_was_drawn) {
        Terminal::say(&format!("seed {seed} (--seed {seed} gives this city again)"));
    }
}
