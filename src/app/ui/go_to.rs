//! Asks which generation to go to, and shows the way there.

use egui::{Align, Event, Key, Rect};

use super::{
    form::{Button, Form, Tone, columns},
    overlay::{Overlay, title},
};
use crate::{app::action::Action, settings::generations, text::grouped};

const WIDTH: f32 = 340.0;

#[derive(Default)]
pub(super) struct GoTo {
    typed: String,
    fault: String,
}

impl GoTo {
    pub fn show(&mut self, overlay: &mut Overlay) {
        if overlay.session.asks_where_to {
            let mut head = |form: &mut Form, place: Rect| title(form, place, "Go to generation", "");
            return overlay.dialog("Where to", WIDTH, Align::Center, (28.0, &mut head), &mut |form| self.ask(form));
        }
        *self = Self::default();
        if let Some(progress) = overlay.session.client.progress().filter(|_| !overlay.session.is_unattended()) {
            overlay.dialog("Progress", WIDTH, Align::Center, (0.0, &mut |_, _| {}), &mut |form| {
                form.paragraph(
                    &format!("Going to generation {}…", grouped(progress.target)),
                    14.0,
                    form.theme.text,
                    None,
                );
                let bar = form.row(8.0);
                form.progress_bar(bar, progress.share as f32);
                form.action_row(&[(Button::new("Stop"), Action::Cancel)]);
            });
        }
    }

    fn ask(&mut self, form: &mut Form) {
        let row = form.control_row();
        let field = form.field(row, "Generation to go to", &mut self.typed, "such as 5000, 1e9 or 2^30");
        // What is typed before the field has the keyboard must not be lost.
        if !field.has_focus() && !field.lost_focus() {
            let text = |event: &Event| if let Event::Text(text) = event { Some(text.clone()) } else { None };
            self.typed.extend(form.ui.input(|input| input.events.iter().filter_map(text).collect::<Vec<_>>()));
        }
        field.request_focus();
        if field.changed() {
            self.fault.clear();
        }
        // The key that opened it comes too.
        self.typed.retain(|letter| !matches!(letter, 'g' | 'G'));
        form.paragraph(&self.fault, 12.0, form.theme.error, Some(2));
        let pressed = |form: &Form, key| form.ui.input(|input| input.key_pressed(key));
        let places: Vec<_> = columns(form.control_row(), 2, form.gap).collect();
        if form.button(places[0], Button::new("Go").named("Go to that generation").tone(Tone::Main)).clicked()
            || pressed(form, Key::Enter)
        {
            match generations(self.typed.trim()) {
                Ok(generation) => form.actions.push(Action::GoTo(generation)),
                Err(wanted) => self.fault = format!("Please {wanted}."),
            }
        }
        if form.button(places[1], Button::new("Cancel")).clicked() || pressed(form, Key::Escape) {
            form.actions.push(Action::AskWhereTo(false));
        }
    }
}
