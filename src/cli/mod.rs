//! The command line: arguments, exit codes and messages.

mod arguments;
mod list;
mod record;
mod simulate;
mod terminal;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use anyhow::Context;
use clap::ArgMatches;

use self::terminal::Terminal;
use crate::{
    failure::{BadOption, Cancel, Interrupted},
    record::Report,
    sim::{Request, Setup, Simulation},
    store::{LoadedScene, Source, write_atomically},
    text,
};

const INTERRUPTED: u8 = 130;

/// Runs the `lifecity` program on this process's arguments.
pub fn run() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).try_init().ok();
    let matches = arguments::command().get_matches();
    let outcome = match matches.subcommand() {
        Some(("sim", matches)) => simulate::run(matches),
        Some(("record", matches)) => record::run(matches),
        Some(("list", _)) => terminal::print(&list::listing()),
        Some(("completions", matches)) => terminal::print(&arguments::completions(matches)),
        _ => open_window(&matches),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if error.is::<Interrupted>() {
        Terminal::say(&error.chain().rev().map(ToString::to_string).collect::<Vec<_>>().join("; "));
        return INTERRUPTED.into();
    }
    Terminal::say(&format!("error: {error:#}"));
    (if error.is::<BadOption>() { 2 } else { 1 }).into()
}

fn open_window(matches: &ArgMatches) -> anyhow::Result<()> {
    let setup = Arc::new(read_setup(matches)?);
    let desktop = crate::window::connect()?;
    let cancel = catch_interrupts();
    let city = start_city(matches, &setup, &cancel)?;
    report_seed(&setup);
    crate::window::run(desktop, city, &Terminal, &cancel)
}

/// Opens the scene and the pattern, and lays the flags over them.
fn read_setup(matches: &ArgMatches) -> anyhow::Result<Setup> {
    let flags = arguments::flags(matches)?;
    let scene = matches
        .get_one::<PathBuf>("scene")
        .map(|path| LoadedScene::open(path, flags.max_memory().0))
        .transpose()?
        .unwrap_or_default();
    let memory_limit = scene.settings.under(&flags).max_memory().0;
    let source = matches.get_one::<PathBuf>("pattern").map(|path| Source::open(path, memory_limit)).transpose()?;
    Request { scene, source, flags }.resolve()
}

/// From here on Ctrl+C asks for a tidy stop, and a second one does not wait for it.
fn catch_interrupts() -> Cancel {
    let cancel = Cancel::default();
    let handle = cancel.clone();
    let handler = move || match handle.check() {
        Ok(()) => handle.request(),
        Err(Interrupted) => std::process::exit(INTERRUPTED.into()),
    };
    // Without a handler Ctrl+C still ends the program.
    ctrlc::set_handler(handler).ok();
    cancel
}

/// Builds the city, saves its scene if asked, and runs the generations to skip.
fn start_city(matches: &ArgMatches, setup: &Arc<Setup>, cancel: &Cancel) -> anyhow::Result<Simulation> {
    let mut city = Simulation::new(Arc::clone(setup), cancel)?;
    city.warnings.iter().for_each(|warning| Terminal.warn(warning));
    if let Some(path) = matches.get_one::<PathBuf>("save-scene") {
        save_scene(setup, path)?;
    }
    city.run(setup.settings.skip(), cancel, Terminal.task("generations", setup.settings.skip()))?;
    Ok(city)
}

fn save_scene(setup: &Setup, path: &Path) -> anyhow::Result<()> {
    let scene = setup.scene(&setup.settings, path.parent().unwrap_or(Path::new("")));
    let scene = scene.with_context(|| format!("cannot write --save-scene {}", text::path(path)))?;
    write_atomically(path, |out| out.write_all(scene.to_toml().as_bytes()))
}

fn report_seed(setup: &Setup) {
    if let Some(seed) = setup.settings.seed.filter(|_| setup.seed_was_drawn) {
        Terminal::say(&format!("seed {seed} (--seed {seed} gives this city again)"));
    }
}
