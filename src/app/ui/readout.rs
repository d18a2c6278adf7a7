//! The Workbench's figures: the population by zone, the rates, and how the city repeats.

use egui::{Align2, Color32, Rect, vec2};

use super::{
    form::{Form, columns, take_left},
    theme::UiFont,
};
use crate::{
    app::session::state::Session,
    city::Zone,
    render::{BORN, DYING},
    scenery::Colour,
    settings::Effect,
    text::grouped,
    view::Palette,
};

fn colour([red, green, blue]: Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(super) fn show(form: &mut Form, session: &Session) {
    let (status, settings, theme) = (session.status(), session.settings(), form.theme);
    let (count, palette) = (status.zone_count, settings.building_colours());
    let pace =
        if status.is_running() { format!("{:.0}/s", session.gauges.generations_per_second()) } else { "Paused".into() };
    form.heading("Population", &format!("{pace} · seed {}", status.snapshot.plan.seed));
    let colours = match &palette {
        // One colour for all tells nothing.
        Palette::ByZone(colours) if colours[0] != colours[1] => colours.map(colour),
        _ => [theme.ink, theme.main, theme.weak],
    };
    let (mut bar, row) = (form.row(8.0), form.row(30.0));
    form.painter().rect_filled(bar, 3.0, theme.button);
    let width = bar.width() / count.zones.iter().sum::<u64>().max(1) as f32;
    for ((zone, colour), place) in Zone::ALL.into_iter().zip(colours).zip(columns(row, 3, 4.0)) {
        let cells = count.zones[zone as usize];
        form.painter().rect_filled(bar.with_max_x(bar.left() + (width * cells as f32 - 2.0).max(0.0)), 3.0, colour);
        bar.min.x += width * cells as f32;
        key(
            form,
            place.with_max_y(place.top() + 15.0),
            colour,
            &format!("{}{}", if count.is_exact { "" } else { "~" }, grouped(cells)),
        );
        form.words(place, Align2::LEFT_BOTTOM, zone.name(), UiFont::Medium(12.0), theme.weak);
    }
    let legend: Vec<_> = match palette {
        _ if settings.shows_map() && settings.shows(Effect::Forecast) => {
            vec![("will be born".into(), BORN), ("will die".into(), DYING)]
        }
        Palette::ByAge(_) => palette.legend().into_iter().map(|(label, colour)| (label.to_string(), colour)).collect(),
        _ => Vec::new(),
    };
    for keys in legend.chunks(if legend.len() > 2 { 4 } else { 2 }) {
        let places = columns(form.row(14.0), legend.len().min(4), 2.0);
        keys.iter().zip(places).for_each(|((label, paint), place)| key(form, place, colour(*paint), label));
    }
    let state = match status.repeat {
        _ if count.population == 0 => "Nothing lives.".into(),
        Some(repeat) if status.settled && !status.setup.is_pattern() => format!("The city has settled into {repeat}."),
        Some(repeat) => format!("It is {repeat}."),
        None => String::new(),
    };
    form.paragraph(&state, 12.0, theme.main, Some(2));
}

fn key(form: &mut Form, mut place: Rect, colour: Color32, words: &str) {
    form.painter().circle(
        take_left(&mut place, 4.0).left_center() + vec2(4.0, 0.0),
        4.0,
        colour,
        (0.5, form.theme.line),
    );
    form.words(place, Align2::LEFT_CENTER, words, UiFont::Bold(12.0), form.theme.text);
}
