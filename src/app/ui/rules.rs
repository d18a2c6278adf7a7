//! The help's account of what the picture shows, for this city's own rule and options.

use crate::{
    life::Rule,
    settings::{Effect, Settings},
};

pub(super) fn paragraphs(settings: &Settings) -> Vec<String> {
    let (rule, spelling) = (settings.rule(), settings.rule().to_string());
    let name = match rule.name() {
        _ if rule == Rule::LIFE => "Conway's Game of Life".into(),
        Some(name) => format!("the rule {name} ({spelling})"),
        None => format!("the rule {spelling}"),
    };
    let thing = if settings.shows_map() { "square" } else { "building" };
    let more = [
        (
            !settings.shows_map(),
            "The longer a cell survives, the taller it grows. It starts residential, and may become commercial or \
             industrial. These zones only change how it looks.",
        ),
        (
            settings.shows_map() && settings.shows(Effect::Forecast),
            "Orange cells will die in the next generation, and a blue ring marks a birth. The numbers count live neighbours.",
        ),
        (true, "Sprawl is an optional kind of cell that never dies, and that spreads to the survivors beside it."),
    ];
    let more = more.into_iter().filter(|(applies, _)| *applies).map(|(_, words)| words).collect::<Vec<_>>().join(" ");
    vec![format!("Each {thing} is a live cell in {name}. {}", rule.in_words()), more]
}
