//! The form for a new city, and the picker for patterns.

use std::collections::BTreeMap;

use egui::{Grid, Slider, TextEdit, Ui};

use super::widgets::{builtin_patterns, names_of, picker, row};
use crate::{
    app::{action::Action, session::Session},
    life::{Border, NAMED_RULES},
    settings::Settings,
};

#[derive(Default)]
pub(super) struct NewCityForm {
    /// The city that the form was last filled from.
    city_number: Option<u64>,
    /// As typed, by option.
    fields: BTreeMap<&'static str, String>,
}

impl NewCityForm {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
        if self.city_number.replace(session.status().revision.city) != Some(session.status().revision.city) {
            self.fields = session.settings().stated().map(|(option, value)| (option.name, value)).collect();
            self.fields.remove("seed");
        }
        let pattern = match session.status().setup.source.as_ref() {
            Some(source) if session.settings().text.is_none() => source.name.as_str(),
            _ => "Open…",
        };
        Grid::new("new city").show(ui, |ui| {
            actions.extend(
                row(ui, "Pattern", "", |ui, label| picker(ui, Some(label), pattern, builtin_patterns()))
                    .map(|name| Action::Open(name.into())),
            );
            self.text(ui, "Size", "size", "");
            self.text(ui, "Words", "text", "or a random soup");
            self.share(ui, "Sown area", "seed-fraction");
            self.share(ui, "Density", "density");
            self.text(ui, "Seed", "seed", "random");
            self.rule(ui);
            self.choice(ui, "Border", "border", names_of::<Border>());
            self.choice(ui, "Terrain", "terrain", ["flat", "hills", "island"].map(|name| (name, String::new())));
            self.text(ui, "Sprawl", "sprawl", "founders");
        });
        match self.settings(session.settings()) {
            Ok(settings) => {
                actions.extend(ui.button("Sow a new city").clicked().then(|| Action::NewCity(settings.into())))
            }
            Err(problem) => drop(ui.colored_label(ui.visuals().warn_fg_color, problem)),
        }
    }

    fn settings(&self, present: &Settings) -> Result<Settings, String> {
        let mut settings = Settings { seed: None, skip: None, text: None, ..present.clone() };
        for name in ["size", "text", "seed-fraction", "density", "seed", "rule", "border", "terrain", "sprawl"] {
            let typed = self.fields.get(name).map(|value| value.trim()).filter(|value| !value.is_empty());
            // A heightmap in use has no name to set it by again.
            if let Some(value) = typed.filter(|value| name != "terrain" || *value != present.terrain().name()) {
                settings.set(name, value).map_err(|cause| format!("{name}: {cause}"))?;
            }
        }
        Ok(settings)
    }

    fn text(&mut self, ui: &mut Ui, label: &str, option: &'static str, hint: &str) {
        row(ui, label, option, |ui, label| {
            ui.add(TextEdit::singleline(self.fields.entry(option).or_default()).hint_text(hint).desired_width(132.0))
                .labelled_by(label)
        });
    }

    fn share(&mut self, ui: &mut Ui, label: &str, option: &'static str) {
        let field = self.fields.entry(option).or_default();
        let mut share: f64 = field.parse().unwrap_or_default();
        row(ui, label, option, |ui, label| {
            ui.spacing_mut().slider_width = 96.0;
            if ui.add(Slider::new(&mut share, 0.0..=1.0).show_value(false)).labelled_by(label).changed() {
                *field = format!("{share:.2}");
            }
            ui.label(format!("{:.0}%", share * 100.0));
        });
    }

    fn rule(&mut self, ui: &mut Ui) {
        self.text(ui, "Rule", "rule", "B3/S23");
        let field = self.fields.entry("rule").or_default();
        let name = NAMED_RULES.iter().find(|rule| rule.1 == field).map_or("unnamed", |rule| rule.0);
        let picked = row(ui, "Named", "", |ui, label| {
            picker(ui, Some(label), name, NAMED_RULES.iter().map(|(name, _, about)| (*name, (*about).into())))
        });
        if let Some((_, rule, _)) = NAMED_RULES.iter().find(|rule| Some(rule.0) == picked) {
            *field = (*rule).into();
        }
    }

    fn choice(
        &mut self,
        ui: &mut Ui,
        label: &str,
        option: &'static str,
        choices: impl IntoIterator<Item = (&'static str, String)>,
    ) {
        let field = self.fields.entry(option).or_default();
        if let Some(name) = row(ui, label, option, |ui, label| picker(ui, Some(label), field, choices)) {
            *field = name.into();
        }
    }
}
