//! `lifecity record`.

use std::{
    io::IsTerminal,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use clap::ArgMatches;

use super::{
    signals::check_late_signal,
    terminal::{self, Terminal},
};
use crate::{
    doctor::headless_gpu,
    export::{Caption, FilmFormat, Sequence, extension},
    failure::{BadOption, Cancel, bad_option},
    record::{Recording, Report, Still},
    render::Offscreen,
    settings::{Settings, Speed},
    sim::{Setup, Simulation},
    store::OutputFile,
    text,
};

const STILL_GENERATIONS: u64 = 200;

/// A film in a pipe has nothing to close, and its reader may have stalled.
const PIPE_PATIENCE: Duration = Duration::from_secs(2);

pub(super) fn run(matches: &ArgMatches) -> anyhow::Result<()> {
    let path = matches.get_one::<PathBuf>("output").expect("clap requires it");
    let format = film_format(path)?;
    let setup = Arc::new(super::read_setup(matches)?);
    let cancel = super::catch_interrupts((format == Some(FilmFormat::Y4m)).then_some(PIPE_PATIENCE));
    match format {
        Some(format) => record_film(matches, &setup, &format, path, &cancel),
        None => record_still(matches, &setup, path, &cancel),
    }?;
    check_late_signal(&cancel)
}

/// None for a still.
fn film_format(path: &Path) -> Result<Option<FilmFormat>, BadOption> {
    Ok(match extension(path).as_str() {
        "" if path == Path::new("-") && std::io::stdout().is_terminal() => {
            bad_option!("-o - writes raw video; pipe it into a player or a file")
        }
        "" if path == Path::new("-") => Some(FilmFormat::Y4m),
        "mp4" => Some(FilmFormat::Mp4),
        "webm" => Some(FilmFormat::WebM),
        "gif" => Some(FilmFormat::Gif),
        "png" => Sequence::named_by(path).map(FilmFormat::Sequence),
        "glb" | "stl" | "rle" | "mc" | "cells" | "csv" | "city" => {
            bad_option!("-o {}: record writes pictures and films; use `lifecity sim` for this", text::path(path))
        }
        _ => bad_option!(
            "-o {}: the extension chooses the format; use .mp4, .webm, .gif, .png, dir/%05d.png, or - for Y4M",
            text::path(path)
        ),
    })
}

/// Finds an adapter before any long work, then starts the city.
fn start(matches: &ArgMatches, setup: &Arc<Setup>, cancel: &Cancel) -> anyhow::Result<(Simulation, Offscreen)> {
    let (gpu, fallback) = headless_gpu()?;
    let mut city = super::found_city(matches, setup, cancel)?;
    super::skip(&mut city, cancel)?;
    fallback
        .into_iter()
        .chain(gpu.warning())
        .chain(Caption::warning(&setup.settings, &setup.keyframes))
        .for_each(|warning| Terminal.warn(&warning));
    super::report_seed(setup);
    Ok((city, Offscreen::new(&gpu)))
}

fn record_film(
    matches: &ArgMatches,
    setup: &Arc<Setup>,
    format: &FilmFormat,
    path: &Path,
    cancel: &Cancel,
) -> anyhow::Result<()> {
    let frames = matches.get_one::<Range<u64>>("frames").cloned();
    if frames.is_some() && setup.seed_was_drawn {
        bad_option!("--frames needs a stated seed, or each part would show a different city; add --seed N");
    }
    // A still's recipe says 0, which sets no length for a film that starts from it.
    let generations =
        setup.settings.generations.filter(|generations| *generations > 0 || matches.contains_id("generations"));
    // Nor does the window's `max`, in a city or a scene that was saved there, set its pace.
    let speed = setup.settings.speed.filter(|speed| *speed != Speed::Max || matches.contains_id("speed"));
    let recording = Recording::prepare(
        &Settings { generations, speed, ..setup.settings.clone() },
        &setup.keyframes,
        format,
        path,
        frames,
        &Terminal,
    )?;
    let count = recording.frames.end - recording.frames.start;
    let (city, mut offscreen) = start(matches, setup, cancel)?;
    recording.run(city, &mut offscreen, &Terminal, cancel)?;
    if *format == FilmFormat::Y4m {
        Ok(())
    } else {
        terminal::print(&format!("wrote {count} frame{} to {}\n", if count == 1 { "" } else { "s" }, text::path(path)))
    }
}

fn record_still(matches: &ArgMatches, setup: &Arc<Setup>, path: &Path, cancel: &Cancel) -> anyhow::Result<()> {
    if matches.contains_id("frames") {
        bad_option!(
            "--frames is for films, and {} is a still; for numbered frames, use -o dir/%05d.png",
            text::path(path)
        );
    }
    let file = OutputFile::create(path)?;
    let (mut city, mut offscreen) = start(matches, setup, cancel)?;
    if ["duration", "fps", "loop"].into_iter().any(|id| matches.contains_id(id)) {
        Terminal.warn("a still has no --duration, --fps or --loop; -g chooses its generation");
    }
    let settings = setup.keyframes.ending(&setup.settings);
    let generations = settings.generations.unwrap_or(STILL_GENERATIONS);
    city.run(generations, cancel, Terminal.task("generations", generations))?;
    let settings = settings.with_rules_of(&city.settings());
    let still = Still { is_edited: city.is_edited(), city: city.into_snapshot(), setup: Arc::clone(setup), settings };
    still.save(&mut offscreen, file, cancel)?.inspect(|warning| Terminal.warn(warning));
    terminal::print(&format!("wrote generation {} to {}\n", still.city.generation(), text::path(path)))
}
