//! The command line: arguments, exit codes and messages.

mod arguments;
mod doctor;
mod list;
mod overwriting;
mod record;
mod saved_scene;
mod signals;
mod simulate;
mod terminal;

use std::{path::PathBuf, process::ExitCode, sync::Arc};

use clap::ArgMatches;

use self::{
    signals::{INTERRUPTED, catch_interrupts},
    terminal::Terminal,
};
use crate::{
    export::Caption,
    failure::{BadOption, Cancel, Interrupted, in_words, with_kept},
    record::Report,
    sim::{Request, Setup, Simulation},
    store::{LoadedScene, Opened, OutputFile, Streams},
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
    let setup = Arc::new(read_setup(matches)?.with_its_past()?);
    let desktop = crate::desktop::connect()?;
    let cancel = catch_interrupts(None);
    let mut city = found_city(matches, &setup, &cancel)?;
    city.keep_a_chart();
    if !city.resume() {
        skip(&mut city, &cancel)?;
    }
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
    let request = Request { scene, source: None, flags };
    overwriting::check(matches, &request, pattern.as_ref())?;
    pattern.into_iter().fold(request, Request::opening).resolve()
}

/// Builds the city, and saves the scene if asked.
fn found_city(matches: &ArgMatches, setup: &Arc<Setup>, cancel: &Cancel) -> anyhow::Result<Simulation> {
    let scene_file = matches.get_one::<PathBuf>("save-scene").map(|path| OutputFile::create(path)).transpose()?;
    let city = Simulation::new(Arc::clone(setup), cancel)?;
    city.warnings.iter().for_each(|warning| Terminal.warn(warning));
    let opened = matches.get_one::<PathBuf>("scene").map(PathBuf::as_path);
    scene_file.map(|file| saved_scene::save(setup, file, opened)).transpose()?;
    Ok(city)
}

fn skip(city: &mut Simulation, cancel: &Cancel) -> anyhow::Result<()> {
    let generations = city.setup.settings.skip();
    city.run(generations, cancel, Terminal.task("generations", generations))
}

/// For the end of a run. A signal that came too late to stop it must still stop the script that it is in.
fn check_late_signal(cancel: &Cancel) -> anyhow::Result<()> {
    cancel.check().map_err(|signal| with_kept(signal.into(), [Ok(Some("everything had been written".into()))]))
}

fn report_seed(setup: &Setup) {
    if let Some(seed) = setup.settings.seed.filter(|_| setup.seed_was_drawn) {
        Terminal::say(&format!("seed {seed} (--seed {seed} gives this city again)"));
    }
}
