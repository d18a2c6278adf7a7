//! The command line: arguments, exit codes and messages.

mod arguments;
mod doctor;
mod list;
mod overwriting;
mod record;
mod saved_scene;
mod signals;
mod simulate;
mod starting;
mod terminal;

use std::{process::ExitCode, sync::Arc};

use clap::ArgMatches;

use self::{
    signals::{INTERRUPTED, catch_interrupts},
    starting::{found_city, read_setup, report_seed, skip},
    terminal::Terminal,
};
use crate::{
    export::Caption,
    failure::{BadOption, Interrupted, in_words},
    record::Report,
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
        Some(("man-pages", matches)) => arguments::write_man_pages(matches),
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
