//! Asks which generation to go to, and shows the way there.

use egui::{Align2, Area, Context, Event, Id, Key, ProgressBar, Rect, TextEdit, Ui};

use super::widgets::{ACCENT, ERROR, GAP, buttons, card};
use crate::{
    app::{action::Action, session::Session},
    settings::generations,
    text::grouped,
};

const WIDTH: f32 = 270.0;

#[derive(Default)]
pub(super) struct GoTo {
    typed: String,
    fault: Option<String>,
}

impl GoTo {
    /// In the middle of the `free` part of the window.
    pub fn show(&mut self, context: &Context, session: &Session, free: Rect, actions: &mut Vec<Action>) {
        let mut in_card = |name: &str, contents: &mut dyn FnMut(&mut Ui, &mut Vec<Action>)| {
            let place = free.center() - context.content_rect().center();
            let area = Area::new(Id::unique(name)).order(egui::Order::Foreground).anchor(Align2::CENTER_CENTER, place);
            area.show(context, |ui| {
                card().inner_margin(18).show(ui, |ui| {
                    ui.set_width(WIDTH.min(context.content_rect().width() - 5.0 * GAP).max(40.0));
                    contents(ui, actions);
                })
            });
        };
        if session.asks_where_to() {
            return in_card("go to", &mut |ui, actions| self.ask(ui, actions));
        }
        *self = Self::default();
        if let Some(progress) = session.link().progress().filter(|_| !session.is_unattended()) {
            in_card("progress", &mut |ui, actions| {
                ui.label(format!("Going to generation {}…", grouped(progress.target)));
                ui.add(ProgressBar::new(progress.share as f32).fill(ACCENT).desired_height(8.0));
                buttons(ui, actions, [("Stop", Action::Cancel)]);
            });
        }
    }

    fn ask(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let (heading, id) = (ui.heading("Go to generation"), Id::unique("where to"));
        ui.memory_mut(|memory| memory.request_focus(id));
        // A card's first frame is unseen and takes no input, but what is typed during it must not be lost.
        if !ui.is_enabled() {
            let text = |event: &Event| if let Event::Text(text) = event { Some(text.clone()) } else { None };
            self.typed.extend(ui.input(|input| input.events.iter().filter_map(text).collect::<Vec<_>>()));
        }
        let field = TextEdit::singleline(&mut self.typed).id(id).hint_text("such as 5000, 1e9 or 2^30").char_limit(40);
        if ui.add(field.desired_width(f32::INFINITY)).labelled_by(heading.id).changed() {
            self.fault = None;
        }
        // The key that opened it comes too.
        self.typed.retain(|letter| !matches!(letter, 'g' | 'G'));
        self.fault.iter().for_each(|fault| drop(ui.colored_label(ERROR, fault)));
        let pressed = |ui: &Ui, key| ui.input(|input| input.key_pressed(key));
        ui.horizontal(|ui| {
            if ui.button("Go").clicked() || pressed(ui, Key::Enter) {
                match generations(self.typed.trim()) {
                    Ok(generation) => actions.push(Action::GoTo(generation)),
                    Err(wanted) => self.fault = Some(format!("Please {wanted}.")),
                }
            }
            if ui.button("Cancel").clicked() || pressed(ui, Key::Escape) {
                actions.push(Action::AskWhereTo(false));
            }
        });
    }
}
