//! Cities: the scenes with their pictures, a word as a city, a file, and the form.

use egui::{Align2, Color32, Rect, Stroke, StrokeKind, vec2};

use super::{
    form::{Button, Form, Tone, columns, take_right},
    icons,
    new_city::NewCityForm,
    overlay::{Overlay, title},
    theme::{DAY, UiFont},
    thumbnails::Thumbnails,
};
use crate::app::{action::Action, panels::Panel, session::state::Session};

/// Each scene's name, its title, and a few words.
pub(super) const TILES: [(&str, &str, &str); 14] = [
    ("lagoon", "Lagoon", "A new random city"),
    ("growth", "Growth", "A hamlet spreads"),
    ("metropolis", "Metropolis", "Shore to shore"),
    ("valleys", "Valleys", "Towns between ridges"),
    ("harbour", "Harbour", "Grows on gliders"),
    ("night-lights", "Night lights", "A tour after dark"),
    ("old-town", "Old town", "The Maze rule"),
    ("reef", "Reef", "The Coral rule"),
    ("ruins", "Ruins", "Waves that crumble"),
    ("boomtown", "Boomtown", "From one acorn"),
    ("pull-back", "Pull back", "A glider, then its guns"),
    ("time-lapse", "Time lapse", "Races through a night"),
    ("classic", "Classic", "Boxes that grow"),
    ("classroom", "Classroom", "A board to draw on"),
];

const GUTTER: f32 = 14.0;

/// For the word and the form, where they stand beside the tiles.
const SIDE_WIDTH: f32 = 290.0;

#[derive(Default)]
pub(super) struct Cities {
    word: String,
    form: NewCityForm,
}

impl Cities {
    pub fn show(&mut self, overlay: &mut Overlay, thumbnails: &Thumbnails) {
        let session = overlay.session;
        overlay.painter().rect_filled(overlay.layout.screen, 0.0, Color32::from_black_alpha(70));
        let room = overlay.layout.room(Panel::Cities).most;
        let mut head = |form: &mut Form, place: Rect| title(form, place, "Cities", "Pick one, or start your own");
        overlay.panel(Panel::Cities, (32.0, &mut head), &mut |form| {
            let (span, top) = (form.span, form.top);
            let is_wide = span.span() >= 760.0;
            if is_wide {
                form.span.max -= SIDE_WIDTH + 44.0;
            }
            Self::tiles(form, session, thumbnails, room.height());
            let end = form.top;
            if is_wide {
                (form.span.min, form.span.max, form.top) = (span.max - SIDE_WIDTH, span.max, top);
            } else {
                form.divider();
            }
            self.word(form, thumbnails, if room.height() < 600.0 && is_wide { 0.0 } else { 96.0 });
            form.divider();
            self.form.show(form, session);
            form.top = form.top.max(end);
            if is_wide {
                form.painter().vline(
                    form.span.min - 22.0,
                    top..=form.top - form.gap,
                    Stroke::new(1.0, form.theme.line),
                );
            }
        });
    }

    fn tiles(form: &mut Form, session: &Session, thumbnails: &Thumbnails, room: f32) {
        let across = match form.span.span() {
            700.0.. => 5,
            420.0.. => 3,
            _ => 2,
        };
        let width = (form.span.span() + GUTTER) / across as f32 - GUTTER;
        let height = if across == 5 { ((room - 280.0) / 3.0).clamp(80.0, 0.82 * width) } else { 0.62 * width }.floor();
        // The first takes two places.
        let mut places: Vec<Rect> = Vec::new();
        while places.len() < TILES.len() + 1 {
            places.extend(columns(form.row(height + 42.0), across, GUTTER));
        }
        let first = places.remove(0).union(places[0]);
        places[0] = first;
        let setup = &session.status().setup;
        let here = setup.scene.or(setup.source.is_none().then_some("lagoon"));
        for ((name, title, about), place) in TILES.into_iter().zip(&places) {
            let (response, picture) =
                (form.sense(*place, 12.0, egui::Sense::click()), place.with_max_y(place.top() + height));
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, title));
            thumbnails.paint(form, name, picture);
            captions(form, *place, title, about);
            if here == Some(name) || response.hovered() {
                let colour = if here == Some(name) { form.theme.ink } else { form.theme.main };
                form.painter().rect_stroke(picture.expand(2.0), 14.0, Stroke::new(2.5, colour), StrokeKind::Outside);
            }
            if here == Some(name) {
                let badge = Rect::from_min_size(picture.min + vec2(8.0, 8.0), vec2(92.0, 22.0));
                form.painter().rect_filled(badge, 11.0, DAY.panel);
                form.words(badge, Align2::CENTER_CENTER, "You are here", UiFont::Bold(12.0), DAY.text);
            }
            if response.clicked() {
                form.actions.push(if name == "lagoon" { Action::NewLagoon } else { Action::OpenScene(name.into()) });
            }
        }
        let place = form.control_row();
        form.act(place, Button::new("Open a file…").icon(icons::FOLDER_OPEN), Action::AskToOpen);
    }

    /// With a picture of this height.
    fn word(&mut self, form: &mut Form, thumbnails: &Thumbnails, height: f32) {
        if height > 0.0 {
            let place = form.row(height);
            thumbnails.paint(form, "word", place);
        }
        form.heading("Your name as a city", "");
        let mut row = form.control_row();
        let button = take_right(&mut row, 68.0);
        let field = form.field(row, "Word", &mut self.word, "LIFE");
        if form.button(button, Button::new("Build").tone(Tone::Main)).clicked() || form.is_entered(&field) {
            form.actions.push(Action::BuildWord(
                Some(self.word.trim()).filter(|word| !word.is_empty()).unwrap_or("LIFE").into(),
            ));
        }
    }
}

fn captions(form: &Form, tile: Rect, title: &str, about: &str) {
    let lines = Rect::from_x_y_ranges(tile.x_range(), tile.bottom() - 35.0..=tile.bottom() - 2.0);
    form.paint_words(lines, Align2::LEFT_TOP, title, UiFont::Bold(14.0), form.theme.text);
    form.paint_words(lines, Align2::LEFT_BOTTOM, about, UiFont::Medium(12.0), form.theme.weak);
}
