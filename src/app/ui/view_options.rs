//! The Workbench's sections for the view and the graphics.

use std::sync::LazyLock;

use super::{
    form::{Button, Form, THUMB, columns, take_right},
    icons,
    inputs::SliderRange,
};
use crate::{
    app::{action::Action, session::state::Session},
    settings::{Choice, Effect, GroundKind, Quality, Settings},
    view::{CameraMove, PALETTES},
};

const LABEL_WIDTH: f32 = 54.0;

/// Asking the system reads files.
static CORES: LazyLock<usize> = LazyLock::new(|| Settings::default().thread_count());

fn choice<T: Choice + PartialEq>(
    form: &mut Form,
    label: &str,
    option: &'static str,
    chosen: Option<T>,
    left_out: &[T],
) {
    let names: Vec<_> =
        T::NAMES.iter().filter(|(_, choice)| !left_out.contains(choice)).map(|(name, _)| *name).collect();
    let (row, chosen) = (form.labelled_row(label, LABEL_WIDTH), chosen.map(Choice::name));
    let picked = form.segments(row, label, &names, names.iter().position(|name| Some(*name) == chosen));
    form.actions.extend(picked.map(|index| Action::Set(option, names[index].into())));
}

fn effects(form: &mut Form, settings: &Settings, effects: &[(&str, Effect)]) {
    let across = if effects.len() == 3 { 3 } else { 2 };
    for effects in effects.chunks(across) {
        let row = form.row(if form.is_touch { THUMB } else { 21.0 });
        form.top -= form.gap;
        for ((name, effect), place) in effects.iter().zip(columns(row, across, 4.0)) {
            let is_shown = settings.shows(*effect) && (*effect != Effect::Forecast || settings.shows_map());
            if form.checkbox(place, name, is_shown) {
                form.actions.push(Action::Show(*effect, !is_shown));
            }
        }
    }
    form.top += form.gap;
}

pub(super) fn view(form: &mut Form, session: &Session) {
    let settings = session.settings();
    form.heading("View", "");
    let (mut row, side) = (form.control_row(), form.height());
    let (corner, fit) = (take_right(&mut row, side), take_right(&mut row, 60.0));
    if form.segments(row, "View", &["City", "Map"], Some(settings.shows_map().into()))
        == Some((!settings.shows_map()).into())
    {
        form.actions.push(Action::ToggleMap);
    }
    form.act(fit, Button::new("Fit").icon(icons::FRAME_CORNERS), Action::Fit);
    let fullscreen = Button::sign(icons::CORNERS_OUT, "Fullscreen").chosen(session.viewport().is_fullscreen);
    form.act(corner, fullscreen, Action::ToggleFullscreen);
    effects(
        form,
        settings,
        &[("Forecast", Effect::Forecast), ("Grid lines", Effect::GridLines), ("Labels", Effect::Labels)],
    );
    // The dock has the ride.
    choice(form, "Camera", "camera", session.rig.kind(), &[CameraMove::Ride]);

    let (row, degrees) = (form.labelled_row("Lens", LABEL_WIDTH), session.camera().lens.round());
    let lens =
        form.slider(row, "Lens", SliderRange { value: degrees, range: 10.0..=90.0, step: 1.0 }, &format!("{degrees}°"));
    form.actions.extend(lens.map(|degrees| Action::Set("lens", degrees.to_string())));
    let (row, shown) = (
        form.labelled_row("Palette", LABEL_WIDTH),
        if settings.colours.is_some() { "your own" } else { settings.palette() },
    );
    let palette = form
        .picker(row, "Palette", shown, &|| PALETTES.iter().map(|(name, about, _)| (*name, (*about).into())).collect());
    form.actions.extend(palette.map(|name| Action::Set("palette", name.into())));
    choice::<GroundKind>(form, "Ground", "ground", Some(settings.ground_kind()), &[]);
}

pub(super) fn graphics(form: &mut Form, session: &Session) {
    let (settings, rate) = (session.settings(), session.gauges.frames_per_second());
    form.heading(
        "Graphics",
        &if session.status().is_running() { format!("{rate:.0} frames a second") } else { String::new() },
    );
    choice(form, "Quality", "quality", Some(settings.quality.unwrap_or(Quality::Auto)), &[]);
    let cores = *CORES;
    let threads = settings.threads.map_or(cores, |threads| threads as usize);
    if cores.max(threads) > 1 {
        let scale = SliderRange { value: threads as f64, range: 1.0..=cores.max(threads) as f64, step: 1.0 };
        let row = form.labelled_row("Threads", LABEL_WIDTH);
        let wanted = form.slider(row, "Threads", scale, &threads.to_string());
        form.actions.extend(wanted.map(|threads| Action::Set("threads", threads.to_string())));
    }
    let switches = [
        ("Shadows", Effect::Shadows),
        ("Reflections", Effect::Reflections),
        ("Occlusion", Effect::Occlusion),
        ("Focus", Effect::Focus),
        ("Facades", Effect::Facades),
        ("Trees", Effect::Trees),
        ("Traffic", Effect::Traffic),
        ("Geography", Effect::Geography),
        ("Landmarks", Effect::Landmarks),
        ("Ground history", Effect::GroundHistory),
    ];
    effects(form, settings, &switches);
}
