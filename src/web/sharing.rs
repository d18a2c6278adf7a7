//! The link that reopens a city, with its generation and view.

use super::{
    embedded::{letters, write_drawing},
    limits::MAX_LINK_LENGTH,
    query::Query,
};
use crate::{
    app::Edition,
    settings::{Effect, Group, Settings, Terrain},
    store::{Content, Origin, SavedCity, embedded_cells},
    view::CameraMove,
};

/// Whoever opens a link waits while its generations are run again. Past this many, it holds the cells if it can.
const QUICK_REPLAY: u64 = 20_000;

type Pairs = Vec<(&'static str, String)>;

/// For the page at `address`; none if it would be too long.
pub(super) fn link(address: &str, edition: &Edition) -> Option<String> {
    let mut ways = [from_the_start, as_it_stands];
    if edition.still.generations_run() > QUICK_REPLAY {
        ways.reverse();
    }
    let queries = ways.into_iter().filter_map(|way| way(edition)).map(|pairs| spelled(&pairs));
    let mut queries = queries.filter(|query| address.len() + query.len() < MAX_LINK_LENGTH);
    // A count of generations can pass what `skip` takes.
    queries.find(|query| Query::read(query, false).is_ok()).map(|query| format!("{address}?{query}"))
}

/// How the city began, what was drawn on it, and how long it has run.
fn from_the_start(edition: &Edition) -> Option<Pairs> {
    let (still, drawing) = (&edition.still, edition.drawing.as_ref()?);
    let settings = Settings { skip: Some(still.generations_run()), ..still.settings.clone() };
    let mut pairs = flags(edition, settings, still.setup.content())?;
    match still.setup.source.as_ref().map(|source| (&source.origin, &source.content)) {
        None | Some((Origin::Text, _)) => {}
        Some((Origin::Builtin(name), _)) => pairs.insert(0, ("pattern", name.clone())),
        Some((_, content)) => pairs.push(cells(content, &still.settings, still.setup.offset)?),
    }
    if !drawing.dabs().is_empty() {
        pairs.push(("drawn", write_drawing(drawing).ok()?));
    }
    Some(pairs)
}

fn as_it_stands(edition: &Edition) -> Option<Pairs> {
    let still = &edition.still;
    let settings = Settings { skip: None, quality: None, ..still.lasting_settings() };
    let saved = Content::City(SavedCity::new(&settings, still.city.cells.clone(), still.setup.is_pattern()).into());
    let cells = cells(&saved, &settings, (0, 0))?;
    Some([flags(edition, settings, Some(&saved))?, vec![cells]].concat())
}

fn cells(content: &Content, settings: &Settings, offset: (i64, i64)) -> Option<(&'static str, String)> {
    embedded_cells(content, settings, offset, MAX_LINK_LENGTH).map(|bytes| ("cells", letters(&bytes)))
}

/// The options that are needed beside `content`. None if they hold a heightmap or a font.
fn flags(edition: &Edition, mut settings: Settings, content: Option<&Content>) -> Option<Pairs> {
    let is_saved = matches!(content, Some(Content::City(_)));
    if !edition.is_directed {
        settings.camera = is_saved.then_some(CameraMove::Fixed);
    }
    if !is_saved {
        settings.show = settings.show.map(|shown| shown.with(Effect::Panel, false));
    }
    // Quality is for each machine to choose.
    let settings = settings.without(|option| match option.group {
        Group::Start => is_saved,
        Group::City => false,
        Group::Picture => matches!(option.name, "resolution" | "quality"),
        _ => true,
    });
    if matches!(settings.terrain, Some(Terrain::Embedded(_))) || settings.font.is_some() {
        return None;
    }
    let stated = settings.stated().filter(|(option, value)| !Content::implies(content, option, value));
    let stated = stated.map(|(option, value)| (option.name, value));
    Some(stated.chain((!edition.is_running).then(|| ("paused", String::new()))).collect())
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
