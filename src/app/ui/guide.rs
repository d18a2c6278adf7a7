//! The field guide: a tile for each kind of object, with how many the city has.

use std::sync::Arc;

use egui::{Align2, Color32, Rect, Stroke, StrokeKind, vec2};

use super::{
    form::{Button, Form, Tone, columns, take_left, titled},
    icons,
    overlay::Overlay,
    theme::UiFont,
};
use crate::{
    app::{action::Action, field_notes::FAMILIAR, panels::Panel, subject::Subject},
    life::Rule,
    objects::{CellGroup, Inventory, name_of},
    pattern::{Pattern, builtin},
    text::grouped,
};

/// Other rules can have thousands of kinds.
const MOST_TILES: usize = 48;

struct GuideTile {
    apgcode: String,
    name: String,
    cells: CellGroup,
    count: u64,
    has_been_seen: bool,
}

#[derive(Default)]
pub(super) struct Guide {
    /// They keep their order for as long as it is open.
    tiles: Vec<GuideTile>,
    /// The city and the rule that they are of.
    of: Option<(u64, Rule)>,
    counted: Option<Arc<Inventory>>,
    unnamed_cells: u64,
}

/// A familiar kind as it is usually drawn.
fn familiar_cells(apgcode: &str, name: &str) -> CellGroup {
    let spelled = || Pattern::read(apgcode.as_bytes(), u64::MAX).expect("it is an apgcode");
    CellGroup::of_cells(builtin(name).map_or_else(spelled, |builtin| builtin.pattern()).cells.sorted().into_iter())
}

impl Guide {
    pub fn close(&mut self) {
        *self = Self::default();
    }

    fn count(&mut self, census: &Arc<Inventory>) {
        if self.counted.replace(Arc::clone(census)).is_some_and(|counted| Arc::ptr_eq(&counted, census)) {
            return;
        }
        let is_familiar =
            |apgcode: &str| census.rule == Rule::LIFE && FAMILIAR.iter().any(|(known, _)| *known == apgcode);
        let familiar = FAMILIAR.iter().map(|(apgcode, _)| *apgcode).filter(|apgcode| is_familiar(apgcode));
        for apgcode in census.kinds.iter().map(|kind| &*kind.apgcode).chain(familiar) {
            if self.tiles.len() < MOST_TILES && self.tiles.iter().all(|tile| tile.apgcode != apgcode) {
                let example = census.kind(apgcode).map(|kind| kind.example());
                let name = name_of(apgcode, census.rule).map(titled).or(example.map(|example| match example.period {
                    _ if example.moves() => "Spaceship".into(),
                    1 => format!("{} cells", example.cells.population()),
                    period => format!("Period {period}"),
                }));
                let name = name.unwrap_or_default();
                let cells = match example {
                    Some(example) if !is_familiar(apgcode) => example.cells.clone(),
                    _ => familiar_cells(apgcode, &name),
                };
                self.tiles.push(GuideTile { apgcode: apgcode.into(), name, cells, count: 0, has_been_seen: false });
            }
        }
        for tile in &mut self.tiles {
            tile.count = census.kind(&tile.apgcode).map_or(0, |kind| kind.count);
            tile.has_been_seen |= tile.count > 0;
        }
        self.unnamed_cells = census.other_cells();
    }

    pub fn show(&mut self, overlay: &mut Overlay) {
        let session = overlay.session;
        let of = Some((session.status().revision.city, session.settings().rule()));
        if self.of != of {
            *self = Self { of, ..Self::default() };
        }
        session.census.iter().for_each(|census| self.count(census));
        let seen = self.tiles.iter().filter(|tile| tile.has_been_seen).count();
        let tally = match &self.counted {
            None => "Counting what lives here…".into(),
            Some(census) if census.rule == Rule::LIFE => {
                format!("{seen} of {} kinds seen in this city", self.tiles.len())
            }
            Some(census) if !census.rule.is_plain() => "Objects are not told apart under this rule".into(),
            Some(census) if census.kinds.len() == 1 => "One kind in this city".into(),
            Some(census) => format!("{} kinds in this city", grouped(census.kinds.len() as u64)),
        };
        let mut head = |form: &mut Form, mut place: Rect| {
            form.act(
                form.take_corner(&mut place),
                Button::sign(icons::QUESTION, "How it works").round(),
                Action::ToggleHelp,
            );
            form.words(place, Align2::LEFT_TOP, "Field guide", UiFont::Bold(22.0), form.theme.text);
            form.words(place, Align2::LEFT_BOTTOM, &tally, UiFont::Medium(14.0), form.theme.weak);
        };
        // Four rows are to fit without scrolling.
        let height = ((overlay.layout.room(Panel::Guide).most.height() - 166.0) / 4.0).clamp(84.0, 104.0).floor();
        let chosen = session.subject.as_ref().and_then(Subject::apgcode);
        overlay.panel(Panel::Guide, (46.0, &mut head), &mut |form| {
            let bar = form.row(6.0);
            for (index, part) in columns(bar, self.tiles.len().max(1), 3.0).enumerate() {
                form.painter().rect_filled(part, 3.0, if index < seen { form.theme.main } else { form.theme.line });
            }
            form.top += 6.0;
            for tiles in self.tiles.chunks(4) {
                let row = form.row(height);
                tiles.iter().zip(columns(row, 4, 8.0)).for_each(|(tile, place)| tile.show(form, place, chosen));
            }
            if self.counted.is_none() {
                form.top += 4.0 * (height + form.gap);
            }
            let (mut foot, weak) = (form.row(22.0), form.theme.weak);
            form.icon(take_left(&mut foot, 16.0).center(), icons::CURSOR_CLICK, 16.0, weak);
            let advice = if form.is_touch { "Tap one to fly there" } else { "Click a kind to fly to one" };
            foot.min.x = form.words(foot, Align2::LEFT_CENTER, advice, UiFont::Medium(12.0), weak).right() + 8.0;
            let rest = match self.unnamed_cells {
                0 => String::new(),
                1 => "1 cell has no name yet".into(),
                cells => format!("{} cells have no name yet", grouped(cells)),
            };
            form.words(foot, Align2::RIGHT_CENTER, &rest, UiFont::Medium(12.0), weak);
        });
    }
}

impl GuideTile {
    fn show(&self, form: &mut Form, place: Rect, chosen: Option<&str>) {
        let (theme, is_chosen, is_here) = (form.theme, chosen == Some(&self.apgcode), self.count > 0);
        let count = match self.has_been_seen {
            _ if is_here => grouped(self.count),
            true => "none now".into(),
            false => "not yet".into(),
        };
        let name = format!("{}, {count}", self.name);
        let button =
            Button::new(&name).tone(if is_here { Tone::Plain } else { Tone::Bare }).chosen(is_chosen && is_here);
        let (response, _) = form.tile(place, button.enabled(is_here));
        form.bind(response, &name, Action::FlyTo(self.apgcode.clone()));
        let [cells, words, figure] = match is_here {
            true if is_chosen => [Color32::WHITE; 3],
            true => [theme.ink, theme.text, theme.weak],
            false => [theme.line.lerp_to_gamma(theme.weak, 0.3), theme.weak, theme.weak],
        };
        if !is_here {
            form.painter().rect_stroke(place, form.radius(), Stroke::new(1.0, theme.line), StrokeKind::Inside);
        }
        let inner = place.shrink2(vec2(3.0, 8.0));
        form.diagram(inner.with_max_y(inner.bottom() - 35.0).shrink2(vec2(6.0, 0.0)), &self.cells, 10.0, cells);
        let size = if form.width_of(&self.name, UiFont::Bold(13.0)) > inner.width() { 11.0 } else { 13.0 };
        form.paint_words(
            inner.with_max_y(inner.bottom() - 16.0),
            Align2::CENTER_BOTTOM,
            &self.name,
            UiFont::Bold(size),
            words,
        );
        form.paint_words(inner, Align2::CENTER_BOTTOM, &count, UiFont::Medium(12.0), figure);
    }
}
