//! The panel's controls for time, scenes, the look and drawing.

use egui::{Button, Grid, RichText, Slider, Ui, vec2};

use super::widgets::{builtin_patterns, buttons, names_of, picker, row};
use crate::{
    app::{
        action::Action,
        options::{SPEEDS, speed_notch},
        session::Session,
        tool::Tool,
    },
    journal::Brush,
    settings::{Choice, Effect, GroundKind, Quality, SCENES, Speed},
    text::grouped,
    view::{CameraMove, PALETTES},
};

fn generation(session: &Session) -> egui::Label {
    let generation = session.status().snapshot.generation();
    // A long number needs all the room that there is.
    let words = RichText::new(format!("Generation {}", grouped(generation)));
    egui::Label::new(if generation < 100_000_000 { words.heading() } else { words }.strong()).truncate()
}

fn run_button(session: &Session) -> Button<'static> {
    Button::new(if session.status().is_running() { "Pause" } else { "Run" }).selected(true)
}

pub(super) fn transport(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    ui.add(generation(session));
    ui.horizontal(|ui| {
        buttons(ui, actions, [("Back", Action::Step(-1))]);
        actions.extend(ui.add(run_button(session).min_size(vec2(72.0, 0.0))).clicked().then_some(Action::ToggleRun));
        buttons(ui, actions, [("Step", Action::Step(1)), ("Restart", Action::Restart)]);
    });
}

/// What is always in sight of the sheet. It has buttons for the keys that a tool in hand would need.
pub(super) fn bar(ui: &mut Ui, session: &Session, is_unfolded: &mut bool, actions: &mut Vec<Action>) {
    let row = |ui: &mut Ui, buttons: Vec<Button>| {
        let gaps = ui.spacing().item_spacing.x * (buttons.len() - 1) as f32;
        let size = vec2((ui.available_width() - gaps) / buttons.len() as f32, 1.2 * ui.spacing().interact_size.y);
        ui.horizontal(|ui| buttons.into_iter().map(|button| ui.add_sized(size, button).clicked()).collect::<Vec<_>>())
            .inner
    };
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        egui::Sides::new().shrink_left().show(
            ui,
            |ui| ui.add(generation(session)),
            |ui| ui.weak(format!("{} alive", grouped(session.status().zone_count.population))),
        );
    });
    let tool_buttons: &[_] = match session.hand().tool() {
        _ if session.link().is_loading() => &[("Cancel", Action::Cancel)],
        Tool::Brush(_) => &[("Undo", Action::Undo), ("Redo", Action::Redo), ("Done", Action::PickBrush(None))],
        Tool::Pattern(_) => &[("Turn", Action::Turn), ("Flip", Action::Flip), ("Cancel", Action::PickBrush(None))],
        Tool::Select(None) => &[("Select all", Action::SelectAll), ("Done", Action::ToggleSelect)],
        Tool::Select(_) => &[
            ("Turn", Action::Turn),
            ("Flip", Action::Flip),
            ("Delete", Action::DeleteSelection),
            ("Undo", Action::Undo),
            ("Done", Action::ToggleSelect),
        ],
        Tool::Camera => &[],
    };
    if !tool_buttons.is_empty() && !*is_unfolded {
        let clicks = row(ui, tool_buttons.iter().map(|(label, _)| Button::new(*label)).collect());
        actions.extend(
            tool_buttons
                .iter()
                .zip(clicks)
                .filter(|(_, is_clicked)| *is_clicked)
                .map(|((_, action), _)| action.clone()),
        );
    }
    let fold = Button::new(if *is_unfolded { "Less" } else { "More" });
    match row(ui, vec![Button::new("Back"), run_button(session), Button::new("Step"), fold])
        .iter()
        .position(|is_clicked| *is_clicked)
    {
        Some(0) => actions.push(Action::Step(-1)),
        Some(1) => actions.push(Action::ToggleRun),
        Some(2) => actions.push(Action::Step(1)),
        Some(_) => *is_unfolded = !*is_unfolded,
        None => {}
    }
}

pub(super) fn pace(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let (status, mut generation) = (session.status(), session.status().snapshot.generation());
    let width = ui.available_width();
    Grid::new("transport").min_col_width(44.0).show(ui, |ui| {
        row(ui, "Speed", "speed", |ui, label| {
            ui.spacing_mut().slider_width = width - 116.0;
            let mut notch = speed_notch(session.settings());
            if ui.add(Slider::new(&mut notch, 0..=SPEEDS.len()).show_value(false)).labelled_by(label).changed() {
                actions.push(Action::ChangeSpeed(notch as i32 - speed_notch(session.settings()) as i32));
            }
            let speed = if let Speed::PerSecond(speed) = session.settings().speed() {
                format!("{}/s", (speed * 100.0).round() / 100.0)
            } else {
                "max".into()
            };
            ui.label(speed);
        });
        row(ui, "Rewind", "", |ui, label| {
            let span = status.setup.first_generation()..=status.furthest;
            ui.spacing_mut().slider_width = width - if session.viewport().is_touch { 136.0 } else { 116.0 };
            let slider = Slider::new(&mut generation, span.clone()).show_value(false).smart_aim(false);
            let timeline = ui.add_enabled(span.start() < span.end(), slider.clamping(egui::SliderClamping::Edits));
            actions.extend(timeline.labelled_by(label).changed().then_some(Action::GoTo(generation)));
            buttons(ui, actions, [("Go to", Action::AskWhereTo(true))]);
        });
    });
}

pub(super) fn map(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let mut shows_map = session.settings().shows_map();
    let mut shows_forecast = shows_map && session.settings().shows(Effect::Forecast);
    ui.horizontal(|ui| {
        let map = ui.checkbox(&mut shows_map, "Map").on_hover_text("Flat, with a square for each live cell");
        actions.extend(map.changed().then_some(Action::ToggleMap));
        let forecast =
            ui.checkbox(&mut shows_forecast, "Forecast").on_hover_text("Marks the next births and deaths on the map");
        actions.extend(forecast.changed().then_some(Action::Show(Effect::Forecast, shows_forecast)));
    });
}

pub(super) fn scenes(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    ui.horizontal_wrapped(|ui| {
        ui.label("Scenes");
        for scene in SCENES {
            let button =
                if session.viewport().is_touch { Button::new(scene.name) } else { Button::new(scene.name).small() };
            let is_picked = ui.add(button).on_hover_text(scene.description()).clicked();
            actions.extend(is_picked.then(|| Action::OpenScene(scene.name.into())));
        }
    });
}

pub(super) fn look(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let (settings, width) = (session.settings(), ui.available_width());
    Grid::new("look").show(ui, |ui| {
        let mut choose = |label, option, shown: &str, choices: &mut dyn Iterator<Item = (&'static str, String)>| {
            actions.extend(
                row(ui, label, option, |ui, label| picker(ui, Some(label), shown, choices))
                    .map(|name| Action::Set(option, name.into())),
            );
        };
        let palette = if settings.colours.is_some() { "your own" } else { settings.palette() };
        choose("Palette", "palette", palette, &mut PALETTES.iter().map(|(name, about, _)| (*name, (*about).into())));
        let camera = settings.camera.filter(|_| session.is_directed()).unwrap_or(CameraMove::Fixed);
        choose("Camera", "camera", camera.name(), &mut names_of::<CameraMove>());
        choose("Quality", "quality", settings.quality.unwrap_or(Quality::Auto).name(), &mut names_of::<Quality>());

        ui.spacing_mut().slider_width = width - 122.0;
        row(ui, "Time", "", |ui, label| {
            let mut minutes = (session.hour() * 60.0) as u32;
            let changed = ui
                .add(Slider::new(&mut minutes, 0..=24 * 60 - 1).show_value(false).smart_aim(false))
                .labelled_by(label)
                .changed();
            let time = format!("{:02}:{:02}", minutes / 60, minutes % 60);
            ui.label(&time);
            actions.extend(changed.then_some(Action::Set("time", time)));
        });
        let ground = row(ui, "Ground", "ground", |ui, label| {
            picker(ui, Some(label), settings.ground_kind().name(), names_of::<GroundKind>())
        });
        actions.extend(ground.map(|name| Action::Set("ground", name.into())));
        row(ui, "Lens", "lens", |ui, label| {
            let mut degrees = session.camera().lens;
            let slider = Slider::new(&mut degrees, 10.0..=90.0).show_value(false).clamping(egui::SliderClamping::Edits);
            let changed = ui.add(slider).labelled_by(label).changed();
            ui.label(format!("{degrees:.0}°"));
            actions.extend(changed.then(|| Action::Set("lens", format!("{degrees:.0}"))));
        });
        let mut threads = settings.thread_count();
        if let most @ 2.. = std::thread::available_parallelism().map_or(1, usize::from).max(threads) {
            row(ui, "Threads", "threads", |ui, label| {
                let changed =
                    ui.add(Slider::new(&mut threads, 1..=most).show_value(false)).labelled_by(label).changed();
                ui.label(threads.to_string());
                actions.extend(changed.then(|| Action::Set("threads", threads.to_string())));
            });
        }
    });
    let effects = [
        ("Shadows", Effect::Shadows),
        ("Reflections", Effect::Reflections),
        ("Occlusion", Effect::Occlusion),
        ("Focus", Effect::Focus),
        ("Facades", Effect::Facades),
        ("Trees", Effect::Trees),
        ("Traffic", Effect::Traffic),
        ("Geography", Effect::Geography),
        ("Landmarks", Effect::Landmarks),
        ("Labels", Effect::Labels),
        ("Ground history", Effect::GroundHistory),
        ("Grid lines", Effect::GridLines),
    ];
    Grid::new("effects").min_col_width(80.0).show(ui, |ui| {
        for pair in effects.chunks(2) {
            for (label, effect) in pair {
                let mut shown = settings.shows(*effect);
                actions.extend(ui.checkbox(&mut shown, *label).changed().then_some(Action::Show(*effect, shown)));
            }
            ui.end_row();
        }
    });
}

pub(super) fn draw(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let brushes = [
        ("Build", Brush::Build, "Drag to build"),
        ("Clear", Brush::Clear, "Drag to pull down"),
        ("Sprawl", Brush::Sprawl, "Plant founders, which never die and take over their neighbours"),
    ];
    ui.horizontal(|ui| {
        for (label, brush, about) in brushes {
            let is_in_hand = *session.hand().tool() == Tool::Brush(brush);
            actions.extend(
                ui.add(Button::new(label).selected(is_in_hand))
                    .on_hover_text(about)
                    .clicked()
                    .then_some(Action::PickBrush((!is_in_hand).then_some(brush))),
            );
        }
    });
    actions.extend(picker(ui, None, "Place a pattern…", builtin_patterns()).map(Action::Hold));
    let has_selection = session.hand().selection().is_some();
    ui.horizontal(|ui| {
        let select = Button::new("Select cells").selected(matches!(session.hand().tool(), Tool::Select(_)));
        actions.extend(ui.add(select).on_hover_text("Drag a rectangle").clicked().then_some(Action::ToggleSelect));
        ui.add_enabled_ui(has_selection, |ui| {
            buttons(ui, actions, [("Cut", Action::Cut), ("Delete", Action::DeleteSelection)])
        });
    });
    ui.horizontal(|ui| {
        ui.add_enabled_ui(has_selection || session.holds_a_pattern(), |ui| {
            buttons(ui, actions, [("Turn", Action::Turn), ("Flip", Action::Flip)])
        });
        buttons(ui, actions, [("Undo", Action::Undo), ("Redo", Action::Redo)]);
    });
}
