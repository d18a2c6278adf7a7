//! The results of jobs, whichever shell does them.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::{
    document::Document,
    shell_request::{Event, Save, file_name},
    tool::HeldPattern,
    wording::naming_controls,
};
use crate::{
    city::Snapshot,
    export::{CellFormat, rle_of},
    failure::in_words,
    life::{Cell, Rect, Rule},
    pattern::{RleHeader, write_rle},
    record::{Still, command_line},
    settings::{ModelRegion, Settings},
    sim::{Notice, Shot},
    text,
};

/// Clipboards choke on much more.
const MAX_COPIED_CELLS: u64 = 10_000_000;

fn sentence(done: &str, warning: Option<String>) -> String {
    warning.map_or(format!("{done}."), |warning| format!("{done}, but {warning}."))
}

pub(crate) fn written(path: &Path, warning: Option<String>) -> Event {
    Event::Notice(Notice::Info(sentence(&format!("Saved {}", text::path(path)), warning)))
}

pub(crate) fn not_recorded(error: &anyhow::Error) -> Event {
    Event::Notice(Notice::Error(naming_controls(&format!("The recording failed: {}", in_words(error)))))
}

/// The events for a save that wrote this many `bytes` at `path`.
pub(crate) fn saved(Save { document, format, .. }: &Save, path: &Path, bytes: u64) -> Vec<Event> {
    let warning = format.excess(bytes);
    let warning = warning.or((*format == CellFormat::Csv).then(|| "a table can't be opened again".into()));
    let warning = warning.or(document.is_before_last_edit().then(|| "it is from before your last stroke".into()));
    let saved = warning.is_none().then_some(Event::Saved(document.revision));
    [written(path, warning)].into_iter().chain(saved).collect()
}

/// The notice for a shot whose last keyframe has just been added, at a `generation`.
pub(super) fn keyframe_added(Shot { start, keyframes }: &Shot, generation: u64) -> String {
    let message = format!("Added keyframe {} at {} s", keyframes.0.len(), keyframes.seconds());
    match keyframes.0.last().and_then(|last| last.generations).is_some_and(|count| start + count > generation) {
        true => format!("{message}. It keeps the generation of the one before, since a shot can't run backward."),
        false => format!("{message}. The Workbench's Shot plays and saves them."),
    }
}

pub(crate) fn read_pasted(text: &str, settings: &Settings) -> anyhow::Result<Vec<Event>> {
    let (pattern, warning) = HeldPattern::read(text, settings).context("Can't paste the clipboard")?;
    let warning = warning.map(|warning| Event::Notice(Notice::Info(sentence("Pasted", Some(warning)))));
    Ok([Event::Pasted(pattern)].into_iter().chain(warning).collect())
}

pub(crate) fn copy_rle(Still { city, settings, .. }: &Still) -> anyhow::Result<Vec<Event>> {
    if let Some(lots) = settings.region.and_then(ModelRegion::lots) {
        return copy_selection(city, lots, settings.rule());
    }
    ensure!(
        city.cells.population() + city.cells.ruin_count() <= MAX_COPIED_CELLS,
        "The city is too large for the clipboard; save it as .rle instead"
    );
    let mut rle = Vec::new();
    rle_of(&mut rle, city, settings.rule())?;
    let message = sentence("Copied as RLE", CellFormat::Rle.losses(city, settings.rule()));
    Ok(vec![Event::ToCopy { text: String::from_utf8(rle)?, message }])
}

/// With no grid and no generation, which would come along when it is pasted into another program.
fn copy_selection(city: &Snapshot, lots: Rect, rule: Rule) -> anyhow::Result<Vec<Event>> {
    let cells = city.cells.places_in(lots).map(|(x, y)| (x, y, 1)).chain(city.cells.ruins_in(lots));
    let cells: Vec<_> = cells.take(MAX_COPIED_CELLS as usize + 1).collect();
    ensure!(!cells.is_empty(), "The selection has no live cells, so nothing was copied");
    ensure!(cells.len() as u64 <= MAX_COPIED_CELLS, "The selection is too large for the clipboard; select less");
    copy_cells(cells, rule, "selection")
}

/// `name` is what they are called, after "the".
pub(super) fn copy_cells(mut cells: Vec<Cell>, rule: Rule, name: &str) -> anyhow::Result<Vec<Event>> {
    cells.sort_unstable_by_key(|(x, y, _)| (*y, *x));
    let bounds = cells.iter().map(|(x, y, _)| Rect::new(*x, *y, 1, 1)).reduce(|all, lot| all.union(&lot));
    let mut rle = Vec::new();
    write_rle(&mut rle, &RleHeader { bounds, rule, grid: None, generation: 0, comments: None }, cells.into_iter())?;
    Ok(vec![Event::ToCopy { text: String::from_utf8(rle)?, message: format!("Copied the {name} as RLE.") }])
}

/// Where flags can't describe the city, `save` keeps it under a name like the one that it is given, and says where.
pub(crate) fn copy_command(
    document @ Document { still, revision, .. }: &Document,
    save: impl FnOnce(String) -> anyhow::Result<PathBuf>,
) -> anyhow::Result<Vec<Event>> {
    let picture = file_name(&still.city, "png");
    if let Some(text) = command_line::from_flags(still, &picture) {
        return Ok(vec![Event::ToCopy { text, message: "Copied the record command.".into() }]);
    }
    let path = save(file_name(&still.city, "city"))?;
    let message = format!("Copied the record command, and saved {} for it.", text::path(&path));
    let copy = Event::ToCopy { text: command_line::from_saved(still, &path, &picture), message };
    Ok([copy].into_iter().chain((!document.is_before_last_edit()).then_some(Event::Saved(*revision))).collect())
}
