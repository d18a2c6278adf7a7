//! `lifecity sim`.

use std::{io::Write, path::PathBuf, sync::Arc, time::Duration};

use anyhow::Context;
use clap::ArgMatches;

use super::terminal::{self, Terminal};
use crate::{
    city::Snapshot,
    export::CellFormat,
    failure::Cancel,
    life::Rect,
    record::Report,
    settings::{Choice, Settings},
    sim::Simulation,
    store::OutputFile,
    text,
};

pub(super) fn run(matches: &ArgMatches) -> anyhow::Result<()> {
    let paths: Vec<&PathBuf> = matches.get_many("output").into_iter().flatten().collect();
    let formats: Vec<CellFormat> = paths.iter().map(|path| CellFormat::of(path)).collect::<Result<_, _>>()?;
    let setup = Arc::new(super::read_setup(matches)?);
    let (settings, cancel) = (&setup.settings, super::catch_interrupts());
    let files: Vec<OutputFile> = paths.iter().map(|path| OutputFile::create(path)).collect::<Result<_, _>>()?;
    let stats = matches.get_one::<PathBuf>("stats").map(|path| OutputFile::create(path)).transpose()?;

    let mut city = super::start_city(matches, &setup, &cancel)?;
    let generations = settings.generations.unwrap_or(0);
    match &stats {
        Some(file) => run_with_stats(&mut city, generations, file, &cancel)?,
        None => city.run(generations, &cancel, Terminal.task("generations", generations))?,
    }
    let (stepping, last) = (city.stepping_time, city.into_snapshot());

    // Nothing is replaced until everything has been written.
    for ((path, format), file) in paths.iter().zip(formats).zip(&files) {
        format.write(file, &last, settings, setup.is_pattern())?;
        if let Some(losses) = format.losses(&last, settings.rule()) {
            Terminal.warn(&format!("{}: {losses}", text::path(path)));
        }
        cancel.check()?;
    }
    let summary = Summary::new(&last, settings, stepping);
    cancel.check()?;
    files.into_iter().chain(stats).try_for_each(OutputFile::commit)?;
    terminal::print(&if matches.get_flag("json") {
        serde_json::to_string(&summary)? + "\n"
    } else {
        summary.in_words()
    })
}

fn run_with_stats(city: &mut Simulation, generations: u64, file: &OutputFile, cancel: &Cancel) -> anyhow::Result<()> {
    let (mut out, progress) = (file.open().context(file.failure())?, Terminal.task("generations", generations));
    let mut population = city.world.population();
    writeln!(out, "generation,population,births,deaths\n{},{population},0,0", city.world.generation())
        .context(file.failure())?;
    for _ in 0..generations {
        city.run(1, cancel, &progress)?;
        let (births, deaths) = city.world.births_and_deaths();
        population = population + births - deaths;
        writeln!(out, "{},{population},{births},{deaths}", city.world.generation()).with_context(|| file.failure())?;
    }
    out.flush().context(file.failure())
}

#[derive(serde::Serialize)]
struct Summary {
    generation: u64,
    population: u64,
    rule: String,
    border: &'static str,
    size: Option<[i64; 2]>,
    seed: u64,
    bounds: Option<Rect>,
    zones: Zones,
    seconds: f64,
}

#[derive(serde::Serialize)]
struct Zones {
    residential: u64,
    commercial: u64,
    industrial: u64,
}

impl Summary {
    fn new(city: &Snapshot, settings: &Settings, stepping: Duration) -> Self {
        let census = city.census(u64::MAX);
        let [residential, commercial, industrial] = census.zones;
        Self {
            generation: city.generation(),
            population: census.population,
            rule: settings.rule().to_string(),
            border: settings.border().name(),
            size: city.plan.grid.bounds().map(|grid| [grid.width, grid.height]),
            seed: city.plan.seed,
            bounds: city.cells.bounds(),
            zones: Zones { residential, commercial, industrial },
            seconds: stepping.as_secs_f64(),
        }
    }

    fn in_words(&self) -> String {
        let Self {
            generation,
            population,
            rule,
            border,
            seed,
            seconds,
            zones: Zones { residential, commercial, industrial },
            ..
        } = self;
        let grid = self
            .size
            .map_or("the infinite plane".into(), |[width, height]| format!("a {width}x{height} grid, border {border}"));
        format!(
            "generation {generation}: population {population} ({residential} residential, {commercial} commercial, {industrial} industrial)\n\
             {rule} on {grid}, seed {seed}; {seconds:.3} s of stepping\n"
        )
    }
}
