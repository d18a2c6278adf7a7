//! The form for a new city.

use std::collections::BTreeMap;

use egui::{Align2, Color32, Rect, vec2};

use super::{
    form::{Button, Form, Tone, take_left},
    icons,
    inputs::{SliderRange, builtin_patterns, named_rules},
    theme::UiFont,
};
use crate::{
    app::{action::Action, session::state::Session, wording::naming_controls},
    life::{Border, NAMED_RULES},
    settings::{OPTIONS, Settings},
};

const LABEL_WIDTH: f32 = 70.0;

/// Each option that it has a control for, and that control's name.
const FIELDS: [(&str, &str); 8] = [
    ("size", "Size"),
    ("seed", "Seed"),
    ("seed-fraction", "Sown area"),
    ("density", "Density"),
    ("rule", "Other rule"),
    ("border", "Border"),
    ("terrain", "Terrain"),
    ("sprawl", "Sprawl"),
];

#[derive(Default)]
pub(super) struct NewCityForm {
    /// The city that it was last filled from, and the settings that that gave.
    filled_from: Option<(u64, Settings)>,
    /// As typed, by option. An empty one means the default, which its field then shows.
    fields: BTreeMap<&'static str, String>,
    is_unfolded: bool,
}

/// To two figures, so that no share reads as nothing.
pub(super) fn percentage(share: f64) -> String {
    let decimals = if share <= 0.0 { 0.0 } else { (-1.0 - share.log10().floor()).max(0.0) };
    let figures = format!("{:.*}", decimals as usize, share * 100.0);
    format!("{}%", if decimals > 0.0 { figures.trim_end_matches('0').trim_end_matches('.') } else { &figures })
}

impl NewCityForm {
    pub fn show(&mut self, form: &mut Form, session: &Session) {
        if self.filled_from.as_ref().is_none_or(|(city, _)| *city != session.status().revision.city) {
            let base = session.form();
            self.fields = base.stated().map(|(option, value)| (option.name, value)).collect();
            self.fields.insert("size", format!("{} × {}", base.size().0, base.size().1));
            self.filled_from = Some((session.status().revision.city, base));
        }
        form.top -= 4.0;
        form.heading("Sow your own", "");
        form.make_dense();
        let (settings, problem) = self.settings();
        let (span, side) = (form.span, 2.0 * form.height() + form.gap);
        preview(form, Rect::from_min_size(egui::pos2(span.max - side, form.top), vec2(side, side)), &settings);
        form.span.max -= side + 8.0;
        let mut is_entered = self.text(form, "size", "Size", "300 × 300") | self.text(form, "seed", "Seed", "random");
        form.span = span;
        // The square root gives the small patches room.
        let (row, side) = (form.labelled_row("Sown area", LABEL_WIDTH), settings.seed_fraction().sqrt());
        let scale = SliderRange { value: side, range: 0.01..=1.0, step: 0.01 };
        if let Some(side) = form.slider(row, "Sown area", scale, &percentage(settings.seed_fraction())) {
            self.fields.insert("seed-fraction", format!("{:.4}", side * side));
        }
        let (row, spelling) = (form.labelled_row("Rule", LABEL_WIDTH), settings.rule().to_string());
        let name = settings.rule().name().unwrap_or(&spelling);
        let picked = form.picker(row, "Rule", name, &named_rules);
        self.fields.extend(
            NAMED_RULES.iter().filter(|rule| Some(rule.0) == picked).take(1).map(|rule| ("rule", rule.1.into())),
        );

        let mut row = form.row(if form.is_touch { 44.0 } else { 26.0 });
        let words = "Density, border, terrain and more";
        let (response, _) = form.tile(row, Button::new(words).tone(Tone::Bare));
        self.is_unfolded ^= response.clicked();
        form.icon(
            take_left(&mut row, 16.0).center(),
            if self.is_unfolded { icons::CARET_DOWN } else { icons::CARET_RIGHT },
            14.0,
            form.theme.weak,
        );
        form.paint_words(row, Align2::LEFT_CENTER, words, UiFont::Medium(13.0), form.theme.weak);
        if self.is_unfolded {
            is_entered |= self.more(form, &settings);
        }
        (form.is_dense, form.gap) = (false, 8.0);
        let (row, button) =
            (form.control_row(), Button::new("Sow a new city").icon(icons::PLANT).enabled(problem.is_none()));
        if form.button(row, button).clicked() || is_entered && problem.is_none() {
            form.actions.push(Action::NewCity(settings.into()));
        }
        form.top -= 4.0;
        form.paragraph(&problem.unwrap_or_default(), 12.0, form.theme.error, Some(2));
        form.top -= 12.0;
    }

    /// Returns whether Enter was pressed in a field.
    fn more(&mut self, form: &mut Form, settings: &Settings) -> bool {
        let (row, density) = (form.labelled_row("Density", LABEL_WIDTH), settings.density());
        let scale = SliderRange { value: density, range: 0.0..=1.0, step: 0.01 };
        self.fields.extend(
            form.slider(row, "Density", scale, &percentage(density))
                .map(|density| ("density", format!("{density:.2}"))),
        );
        let row = form.labelled_row("Border", LABEL_WIDTH);
        let borders = || Border::NAMED.iter().map(|(name, _)| (*name, String::new())).collect();
        self.fields.extend(
            form.picker(row, "Border", &settings.border().to_string(), &borders).map(|name| ("border", name.into())),
        );
        let row = form.labelled_row("Terrain", LABEL_WIDTH);
        let terrains = || ["flat", "hills", "island"].map(|name| (name, String::new())).into();
        self.fields.extend(
            form.picker(row, "Terrain", &settings.terrain().name(), &terrains).map(|name| ("terrain", name.into())),
        );
        let is_entered =
            self.text(form, "sprawl", "Sprawl", "no founders") | self.text(form, "rule", "Other rule", "B3/S23");
        let row = form.labelled_row("Pattern", LABEL_WIDTH);
        let pattern = form.picker(row, "Pattern", "open one instead…", &builtin_patterns);
        form.actions.extend(pattern.map(|name| Action::Open(name.into())));
        is_entered
    }

    /// As far as they can be read, and what is wrong with the first field that can't be.
    fn settings(&self) -> (Settings, Option<String>) {
        let base = self.filled_from.as_ref().map(|(_, base)| base.clone()).unwrap_or_default();
        let (mut settings, mut problem) = (base.clone(), None);
        for (name, control) in FIELDS {
            let typed = self.fields.get(name).map_or("", |value| value.trim());
            // A heightmap in use has no name to set it by again.
            if name == "terrain" && typed == base.terrain().name() {
                continue;
            }
            OPTIONS.iter().filter(|option| option.name == name).for_each(|option| (option.clear)(&mut settings));
            if !typed.is_empty()
                && let Err(cause) = settings.set(name, typed)
            {
                problem = problem.or(Some(format!("{control}: {}", naming_controls(&cause))));
            }
        }
        (settings, problem)
    }

    /// Returns whether Enter was pressed in it.
    fn text(&mut self, form: &mut Form, option: &'static str, label: &str, hint: &str) -> bool {
        let row = form.labelled_row(label, LABEL_WIDTH);
        let field = form.field(row, label, self.fields.entry(option).or_default(), hint);
        form.is_entered(&field)
    }
}

/// The grid, with the patch that is to be sown. Its side grows with the logarithm of its lots.
fn preview(form: &Form, place: Rect, settings: &Settings) {
    let size = vec2(settings.size().0 as f32, settings.size().1 as f32);
    let share = egui::remap_clamp(size.max_elem().log2(), 3.0..=12.0, 0.3..=0.92);
    let grid =
        Rect::from_center_size(place.center(), (size / size.max_elem() * share * place.width()).max(vec2(2.0, 2.0)));
    let patch = (grid.size() * settings.seed_fraction().sqrt() as f32).max(vec2(2.0, 2.0));
    form.painter().rect_filled(place, form.radius(), Color32::from_rgb(14, 70, 92));
    form.painter().rect_filled(grid, 2.0, Color32::from_rgb(52, 156, 164));
    form.painter().rect_filled(Rect::from_center_size(place.center(), patch), 2.0, Color32::from_rgb(236, 150, 96));
}
