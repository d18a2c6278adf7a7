//! The link that reopens a city, with its generation and view.

use super::{
    limits::{MAX_LINK_LENGTH, USUAL_MEMORY},
    query::Query,
};
use crate::{
    app::Document,
    journal::{Journal, letters},
    settings::{Effect, Keyframes, OptionGroup, Settings, Terrain},
    store::{Content, Origin, SavedCity, embedded_cells},
    text,
};

/// Whoever opens a link waits while its generations are run again. Past this many, it holds the cells too if it can.
const QUICK_REPLAY: u64 = 20_000;

type Pairs = Vec<(&'static str, String)>;

/// A way to put a city in a link; none if it can't be used.
type Way = fn(&Document) -> Option<Pairs>;

pub(super) struct Link {
    pub text: String,
    /// Whether it holds the cells as they stand, so that it can't go back before them.
    pub lacks_past: bool,
}

/// For the page at `address`; none if it would be too long.
pub(super) fn link(address: &str, document: &Document) -> Option<Link> {
    let is_slow = document.still.generations_run() > QUICK_REPLAY;
    let ways: [(Way, bool); 3] = [(with_its_story, false), (from_the_start, false), (as_it_stands, true)];
    ways.into_iter().skip(usize::from(!is_slow)).find_map(|(way, lacks_past)| {
        let query = spelled(&way(document)?);
        // A count of generations can pass what `skip` takes.
        let fits = address.len() + query.len() < MAX_LINK_LENGTH && Query::read(&query, false).is_ok();
        fits.then(|| Link { text: format!("{address}?{query}"), lacks_past })
    })
}

/// How the city began, what was drawn on it, and how long it has run.
fn from_the_start(document: &Document) -> Option<Pairs> {
    let still = &document.still;
    let settings =
        Settings { skip: Some(still.generations_run()), ..still.settings.with_rules_of(&still.setup.settings) };
    let mut pairs = flags(document, settings.clone(), still.setup.content())?;
    match still.setup.source.as_ref().map(|source| (&source.origin, &source.content)) {
        None | Some((Origin::Text, _)) => {}
        Some((Origin::Builtin(name), _)) => pairs.insert(0, ("pattern", name.clone())),
        Some((_, content)) => pairs.push(cells(content, &settings, still.setup.offset)?),
    }
    pairs.extend(drawn(&document.journal));
    Some(pairs)
}

/// The same, and the cells that all that has led to.
fn with_its_story(document: &Document) -> Option<Pairs> {
    // Packing a city that can't fit would only hold the page up.
    as_it_stands(document)?;
    let mut saved = document.rescue_copy();
    let story = saved.story.as_mut()?;
    (story.settings.skip, story.keyframes) = (Some(document.still.generations_run()), Keyframes::default());
    story.strokes.clear();
    saved.settings = saved.settings.without(|option| option.group == OptionGroup::Picture);
    let mut bytes = Vec::new();
    saved.write(&mut bytes).ok()?;
    let settings = Settings { skip: None, ..document.still.lasting_settings() };
    Some([flags(document, settings, Some(&Content::City(saved.into())))?, vec![("cells", letters(&bytes))]].concat())
}

fn as_it_stands(document: &Document) -> Option<Pairs> {
    let still = &document.still;
    let settings = Settings { skip: None, quality: None, ..still.lasting_settings() };
    let saved = Content::City(SavedCity::new(&settings, still.city.cells.clone(), still.setup.is_pattern()).into());
    let cells = cells(&saved, &settings, (0, 0))?;
    let [_, ahead] = document.past_and_ahead();
    Some(flags(document, settings, Some(&saved))?.into_iter().chain([cells]).chain(drawn(&ahead)).collect())
}

fn drawn(journal: &Journal) -> Option<(&'static str, String)> {
    journal.to_letters().map(|letters| ("drawn", letters))
}

fn cells(content: &Content, settings: &Settings, offset: (i64, i64)) -> Option<(&'static str, String)> {
    embedded_cells(content, settings, offset, MAX_LINK_LENGTH).map(|bytes| ("cells", letters(&bytes)))
}

/// The options that are needed beside `content`. None if they hold a heightmap or a font.
fn flags(document: &Document, mut settings: Settings, content: Option<&Content>) -> Option<Pairs> {
    let is_saved = matches!(content, Some(Content::City(_)));
    settings.camera.take_if(|_| !document.is_directed);
    // Each screen then fits it for itself.
    settings.view.take_if(|_| document.is_fitted_map());
    settings.show = settings.show.map(|shown| shown.with(Effect::Panel, false));
    settings.max_memory.take_if(|limit| text::bytes(limit.0) == USUAL_MEMORY);
    // Quality is for each machine to choose.
    let settings = settings.without(|option| match option.group {
        OptionGroup::Start => is_saved,
        // The city may not open with less memory, or soon enough with another engine.
        OptionGroup::City | OptionGroup::Machine => option.name == "threads",
        OptionGroup::Picture => matches!(option.name, "resolution" | "quality"),
        _ => true,
    });
    if matches!(settings.terrain, Some(Terrain::Embedded(_))) || settings.font.is_some() {
        return None;
    }
    let stated = settings.stated().filter(|(option, value)| !Content::implies(content, &settings, option, value));
    let stated = stated.map(|(option, value)| (option.name, value));
    Some(stated.chain((!document.is_running).then(|| ("paused", String::new()))).collect())
}

fn spelled(pairs: &Pairs) -> String {
    let pairs = pairs.iter().map(|(key, value)| {
        let value: String = form_urlencoded::byte_serialize(value.as_bytes()).collect();
        // These are harmless in a query, and a link is easier to read with them.
        let value = value.replace("%2C", ",").replace("%3A", ":").replace("%2F", "/");
        if value.is_empty() { (*key).into() } else { format!("{key}={value}") }
    });
    pairs.collect::<Vec<_>>().join("&")
}
