//! The style, the weather and the hour.

use std::f32::consts::TAU;

use egui::{Align2, Color32, Rect, Sense, Stroke, StrokeKind, Vec2, vec2};

use super::{
    form::{Button, Form, columns, take_left, titled},
    icons,
    inputs::SliderRange,
    overlay::{Overlay, title},
    theme::{NIGHT, UiFont},
    thumbnails::Thumbnails,
};
use crate::{
    app::{action::Action, panels::Panel, playback::DAY_LENGTH},
    scenery::{STYLES, Style},
    settings::{Choice, TimeOfDay},
    view::{Daylight, WeatherKind},
};

/// In minutes after midnight.
const HOURS: [(&str, u32); 4] = [("Dawn", 6 * 60 + 10), ("Noon", 12 * 60), ("Dusk", 18 * 60 + 30), ("Night", 21 * 60)];

fn set_time(minutes: u32) -> Action {
    Action::Set("time", TimeOfDay(minutes).to_string())
}

pub(super) fn show(overlay: &mut Overlay, thumbnails: &Thumbnails) {
    let (session, settings) = (overlay.session, overlay.session.settings());
    let minutes = (session.playback.hour() * 60.0 + 1e-6) as u32;
    let remark = if settings.shows_map() { "The map shows none" } else { "" };
    overlay.panel(Panel::Mood, (32.0, &mut |form, place| title(form, place, "Mood", remark)), &mut |form| {
        styles(form, settings.style(), thumbnails);
        form.heading("Weather", "");
        let icons = [icons::SUN_DIM, icons::CLOUD, icons::CLOUD_FOG, icons::CLOUD_RAIN, icons::SNOWFLAKE];
        for (((name, kind), icon), place) in
            WeatherKind::NAMES.iter().zip(icons).zip(columns(form.row(56.0), icons.len(), 6.0))
        {
            let words = titled(name);
            let button = Button::new(&words).under(icon).chosen(settings.weather() == *kind);
            form.act(place, button, Action::Set("weather", (*name).into()));
        }
        form.heading("Hour", "");
        let mut row = form.row(156.0);
        let face = take_left(&mut row, 156.0);
        let turned = dial(form, face, minutes);
        form.actions.extend(turned.map(set_time));
        row.min.x += 6.0;
        let line = |index: f32| Rect::from_min_size(row.min + vec2(0.0, 4.0 + 52.0 * index), vec2(row.width(), 44.0));
        for ((name, time), place) in
            HOURS.into_iter().zip([0.0, 1.0].into_iter().flat_map(|index| columns(line(index), 2, 8.0)))
        {
            form.act(place, Button::new(name).chosen(time.abs_diff(minutes) < 45), set_time(time));
        }
        let passes = settings.hours_per_second(DAY_LENGTH) > 0.0;
        if form.switch(line(2.0), "Time passes", "", passes) {
            let own = session.status().setup.settings.day_length.filter(|length| *length > 0.0);
            form.actions
                .push(Action::Set("day-length", if passes { 0.0 } else { own.unwrap_or(DAY_LENGTH) }.to_string()));
        }
    });
}

fn styles(form: &mut Form, chosen: &Style, thumbnails: &Thumbnails) {
    const PICTURE_HEIGHT: f32 = 72.0;
    form.heading("Style", "");
    for (style, place) in STYLES.into_iter().zip(columns(form.row(PICTURE_HEIGHT + 26.0), STYLES.len(), 10.0)) {
        let (name, picture, is_chosen) =
            (titled(style.name), place.with_max_y(place.top() + PICTURE_HEIGHT), style == chosen);
        let response = form.sense(place, 12.0, Sense::click());
        response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, is_chosen, &name));
        thumbnails.paint(form, style.name, picture);
        if is_chosen || response.hovered() {
            let colour = if is_chosen { form.theme.ink } else { form.theme.main };
            form.painter().rect_stroke(picture.expand(2.0), 14.0, Stroke::new(2.5, colour), StrokeKind::Outside);
        }
        form.paint_words(
            place,
            Align2::CENTER_BOTTOM,
            &name,
            UiFont::Bold(14.0),
            if is_chosen { form.theme.text } else { form.theme.weak },
        );
        form.actions.extend(response.clicked().then(|| Action::Set("style", style.name.into())));
    }
}

/// Noon is at the top. Returns the minutes that it has been turned to.
fn dial(form: &mut Form, place: Rect, minutes: u32) -> Option<u32> {
    const DAY: f32 = 24.0 * 60.0;
    let (middle, radius) = (place.center(), place.width() / 2.0 - 14.0);
    let toward = |minutes: f32| Vec2::angled((minutes / DAY + 0.25) * TAU);
    let (dawn, day, night) =
        (Color32::from_rgb(240, 143, 107), Color32::from_rgb(143, 208, 218), Color32::from_rgb(70, 76, 144));
    for (from, to, colour) in [(6.6, 17.6, day), (17.6, 19.4, dawn), (19.4, 28.8, night), (4.8, 6.6, dawn)] {
        let arc = (0..=32)
            .map(|step| middle + toward(60.0 * egui::lerp(from + 0.06..=to - 0.06, step as f32 / 32.0)) * radius);
        form.painter().line(arc.collect(), Stroke::new(12.0, colour));
    }
    for way in (0..8).map(|tick| toward(tick as f32 * 180.0)) {
        form.painter().line_segment(
            [middle + way * (radius - 16.0), middle + way * (radius - 11.0)],
            Stroke::new(1.0, form.theme.weak),
        );
    }
    form.words(place, Align2::CENTER_CENTER, &TimeOfDay(minutes).to_string(), UiFont::Bold(22.0), form.theme.text);
    let (knob, is_night) =
        (middle + toward(minutes as f32) * radius, Daylight::at(f64::from(minutes) / 60.0).sun.y < 0.0);
    form.painter().circle(knob, 16.0, NIGHT.main, Stroke::new(3.0, form.theme.panel));
    form.icon(knob, if is_night { icons::MOON } else { icons::SUN }, 18.0, NIGHT.on_main);

    let response = form.sense(place, place.width() / 2.0, Sense::click_and_drag());
    let pointed =
        response.interact_pointer_pos().map(|pointer| ((pointer - middle).angle() / TAU - 0.25).rem_euclid(1.0) * DAY);
    // The keys go on round midnight.
    let scale = SliderRange { value: minutes.into(), range: -60.0..=f64::from(DAY) + 60.0, step: 15.0 };
    let wanted = form
        .adjust(&response, "Hour", &scale)
        .map(|wanted| (wanted as f32).rem_euclid(DAY))
        .or(pointed.map(|at| (at / 5.0).round() * 5.0));
    wanted.map(|wanted| wanted as u32).filter(|wanted| *wanted != minutes)
}
