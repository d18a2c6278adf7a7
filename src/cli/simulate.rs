//! `lifecity sim`.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::Context;
use clap::ArgMatches;

use super::{
    signals::check_late_signal,
    terminal::{self, Terminal},
};
use crate::{
    city::Snapshot,
    export::{CellFormat, Model, ModelFormat, ModelLimits, Stats, rle_of},
    failure::{BadOption, Cancel, bad_option, with_kept},
    life::{Rect, Repeat, Turnover},
    record::Report,
    settings::{ModelRegion, Settings},
    sim::{Setup, Simulation},
    store::OutputFile,
    text,
};

#[derive(Clone, Copy, PartialEq)]
enum OutputFormat {
    Cells(CellFormat),
    Model(ModelFormat),
    Census,
}

impl OutputFormat {
    fn of(path: &Path) -> Result<Self, BadOption> {
        ModelFormat::of(path).map_or_else(|| CellFormat::of(path).map(Self::Cells), |format| Ok(Self::Model(format)))
    }
}

pub(super) fn run(matches: &ArgMatches) -> anyhow::Result<()> {
    let (piped, mut paths): (Vec<&PathBuf>, Vec<_>) =
        matches.get_many::<PathBuf>("output").into_iter().flatten().partition(|path| **path == Path::new("-"));
    let mut formats: Vec<OutputFormat> = paths.iter().map(|path| OutputFormat::of(path)).collect::<Result<_, _>>()?;
    warn_of_idle_flags(matches, &formats);
    if let Some(path) = matches.get_one::<PathBuf>("census") {
        paths.push(path);
        formats.push(OutputFormat::Census);
    }
    let setup = Arc::new(super::read_setup(matches)?);
    if matches.contains_id("census") && !setup.settings.rule().is_plain() {
        bad_option!(
            "--census can't tell objects apart under {}, which has ruins or alternates; leave it out",
            setup.settings.rule()
        );
    }
    let cancel = super::catch_interrupts(None);
    let files: Vec<OutputFile> = paths.iter().map(|path| OutputFile::create(path)).collect::<Result<_, _>>()?;
    let mut stats = matches.get_one::<PathBuf>("stats").map(|path| Stats::create(path)).transpose()?;

    let mut city = super::found_city(matches, &setup, &cancel)?;
    let ran = super::skip(&mut city, &cancel).and_then(|()| step(&mut city, stats.as_mut(), &cancel));
    let (stepping, is_whole) = (city.stepping_time, ran.is_ok());
    let writes_cells = !piped.is_empty() || formats.iter().any(|format| matches!(format, OutputFormat::Cells(_)));
    if let Some(last) = city.entries_ahead().last().filter(|_| is_whole && writes_cells) {
        let last = last.generation;
        Terminal.warn(&format!(
            "the drawing goes on until generation {last}, and the output holds only what is drawn by now"
        ));
    }
    let settings = &city.settings();
    let (last, ahead) = match is_whole && matches.get_flag("find-period") {
        true => (city.snapshot(), Some(city)),
        false => (city.into_snapshot(), None),
    };

    // Cells of another generation would pass for the result, but a saved city says when it is from, and can go on.
    let has_moved = last.generation() > setup.first_generation();
    let outputs = formats
        .into_iter()
        .zip(files)
        .filter(|(format, _)| is_whole || *format == OutputFormat::Cells(CellFormat::City) && has_moved);
    let (mut written, mut outcome) = (Vec::new(), ran);
    for (format, file) in outputs {
        match write(format, &file, (&last, &setup), settings, &cancel) {
            Ok(()) => written.push(file),
            Err(error) => outcome = outcome.and(Err(error)),
        }
    }
    // Nothing is replaced unless everything has been written.
    if let Err(error) = outcome.and_then(|()| Ok(cancel.check()?)) {
        let kept = written.into_iter().map(|file| keep(file, &last, is_whole));
        return Err(with_kept(error, kept.chain(stats.map(Stats::keep))));
    }
    let committed = written.into_iter().map(OutputFile::commit).chain(stats.map(Stats::commit));
    let failures: Vec<String> = committed.filter_map(|outcome| Some(format!("{:#}", outcome.err()?))).collect();
    anyhow::ensure!(failures.is_empty(), failures.join("; "));

    let search = ahead.map(|mut city| {
        let repeat = city.find_repeat(&cancel);
        repeat.map(|repeat| PeriodSummary::new(repeat, &city, last.generation()))
    });
    let summary = Summary { search: search.transpose()?, ..Summary::new(&last, settings, stepping) };
    let summary = if matches.get_flag("json") { serde_json::to_string(&summary)? + "\n" } else { summary.in_words() };
    if piped.is_empty() {
        return terminal::print(&summary).and_then(|()| check_late_signal(&cancel));
    }
    let printed = terminal::print_with(|out| cancel.guard(out, |out| rle_of(out, &last, settings.rule())));
    cancel.check().map_err(Into::into).and(printed)?;
    CellFormat::Rle
        .losses(&last, settings.rule())
        .inspect(|losses| Terminal.warn(&format!("standard output: {losses}")));
    summary.lines().for_each(Terminal::say);
    Ok(())
}

fn step(city: &mut Simulation, stats: Option<&mut Stats>, cancel: &Cancel) -> anyhow::Result<()> {
    let generations = city.setup.settings.generations.unwrap_or(0);
    let progress = Terminal.task("generations", generations);
    let Some(stats) = stats else { return city.run(generations, cancel, progress) };
    stats.add(Turnover {
        generation: city.world.generation(),
        population: city.world.population(),
        ..Turnover::default()
    })?;
    city.run_counting(generations, cancel, |change| {
        progress(1);
        stats.add(change)
    })?;
    stats.flush()
}

fn write(
    format: OutputFormat,
    file: &OutputFile,
    (city, setup): (&Snapshot, &Setup),
    settings: &Settings,
    cancel: &Cancel,
) -> anyhow::Result<()> {
    let warnings = match format {
        OutputFormat::Cells(format) => {
            // A city is what an interrupted run keeps, so no signal stops that.
            let cancel = if format == CellFormat::City { &Cancel::default() } else { cancel };
            format.write(file, (city, setup), settings, cancel)?;
            [format.losses(city, settings.rule()), format.excess(file.written())]
        }
        OutputFormat::Model(format) => {
            let model = Model::new(format, city, settings, ModelLimits::COMMAND, cancel)
                .with_context(|| format!("cannot make {}", text::path(file.name())))?;
            file.write_unless(cancel, |out| model.write(out))?;
            if settings.region == Some(ModelRegion::Auto) {
                Terminal::say(&format!("{}: took --region {}", text::path(file.name()), model.lots));
            }
            [model.warning, None]
        }
        OutputFormat::Census => {
            let census = city.census(settings.rule(), cancel)?;
            file.write_unless(cancel, |out| census.write_csv(out))?;
            [None, None]
        }
    };
    warnings.iter().flatten().for_each(|warning| Terminal.warn(&format!("{}: {warning}", text::path(file.name()))));
    Ok(())
}

/// Someone might expect `--region` to crop a pattern.
fn warn_of_idle_flags(matches: &ArgMatches, formats: &[OutputFormat]) {
    let has = |format| formats.contains(&OutputFormat::Model(format));
    if matches.contains_id("region") && formats.iter().all(|format| matches!(format, OutputFormat::Cells(_))) {
        Terminal.warn("--region is only for a model, so it changes nothing without -o NAME.glb or NAME.stl");
    }
    if matches.contains_id("print-size") && !has(ModelFormat::Stl) {
        Terminal.warn("--print-size changes nothing without -o NAME.stl");
    }
}

/// Keeps an output of a run that failed, beside any older file, and says where.
fn keep(file: OutputFile, last: &Snapshot, is_whole: bool) -> anyhow::Result<Option<String>> {
    let place = if is_whole { file.commit_beside() } else { file.commit_as_partial() }?;
    Ok(Some(format!("generation {} is in {}", last.generation(), text::path(&place))))
}

#[derive(serde::Serialize)]
struct Summary {
    generation: u64,
    population: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    ruins: Option<u64>,
    rule: String,
    border: String,
    size: Option<[u32; 2]>,
    seed: u64,
    bounds: Option<Rect>,
    zones: Zones,
    seconds: f64,
    #[serde(flatten)]
    search: Option<PeriodSummary>,
}

/// What `--find-period` adds.
#[derive(serde::Serialize)]
struct PeriodSummary {
    period: Option<u64>,
    displacement: Option<(i64, i64)>,
    /// A generation by which the repeat has begun.
    repeats_by: Option<u64>,
    #[serde(skip)]
    words: String,
}

impl PeriodSummary {
    /// It began at a `generation`, and has left the `city` where it ended.
    fn new(repeat: Option<Repeat>, city: &Simulation, generation: u64) -> Self {
        let what = |repeat: Repeat| if city.world.population() == 0 { "empty".into() } else { repeat.to_string() };
        let words = match repeat {
            None if city.has_newcomers() => "it never repeats, since newcomers keep arriving\n".into(),
            None => format!(
                "no repeat was found up to generation {}; a city that keeps growing never repeats\n",
                city.world.generation()
            ),
            Some(repeat) if repeat.since == generation => format!("it is {}\n", what(repeat)),
            Some(repeat) => format!("by generation {} it has become {}\n", repeat.since, what(repeat)),
        };
        let (period, displacement) = repeat.map(|repeat| (repeat.period, repeat.displacement)).unzip();
        Self { period, displacement, repeats_by: repeat.map(|repeat| repeat.since), words }
    }
}

#[derive(serde::Serialize)]
struct Zones {
    residential: u64,
    commercial: u64,
    industrial: u64,
}

impl Summary {
    fn new(city: &Snapshot, settings: &Settings, stepping: Duration) -> Self {
        let zone_count = city.zone_count(u64::MAX);
        let [residential, commercial, industrial] = zone_count.zones;
        Self {
            generation: city.generation(),
            population: zone_count.population,
            ruins: (settings.rule().states() > 2).then(|| city.cells.ruin_count()),
            rule: settings.rule().to_string(),
            border: settings.border().to_string(),
            size: city.plan.grid.sides(),
            seed: city.plan.seed,
            bounds: city.cells.bounds(),
            zones: Zones { residential, commercial, industrial },
            seconds: stepping.as_secs_f64(),
            search: None,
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
        let ruins = self.ruins.map(|ruins| format!(", ruins {ruins}")).unwrap_or_default();
        let grid = self
            .size
            .map_or("the infinite plane".into(), |[width, height]| format!("a {width}x{height} grid, border {border}"));
        format!(
            "generation {generation}: population {population} ({residential} residential, {commercial} commercial, {industrial} industrial){ruins}\n\
             {rule} on {grid}, seed {seed}; {seconds:.3} s of stepping\n"
        ) + self.search.as_ref().map_or("", |search| &search.words)
    }
}
