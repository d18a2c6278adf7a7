//! The panel's list of keyframes.

use egui::{Button, DragValue, Role, TextEdit, Ui, WidgetInfo};

use super::widgets::buttons;
use crate::{
    app::{action::Action, session::Session},
    sim::KeyframeEdit,
    text::grouped,
    view::Keyframe,
};

/// A longer list scrolls by itself.
const ROWS_IN_SIGHT: f32 = 4.5;

pub(super) fn show(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let (storyboard, keyframes) = (session.storyboard(), &session.link().shot().keyframes.0);
    buttons(ui, actions, [("Add a keyframe here", Action::AddKeyframe)]);
    if keyframes.is_empty() {
        ui.weak("Each holds the view, generation and time of day. A shot moves smoothly through them.");
        return;
    }
    ui.horizontal(|ui| {
        let play = if storyboard.seconds().is_some() { ("Stop", Action::StopShot) } else { ("Play", Action::PlayShot) };
        buttons(ui, actions, [play, ("Save shot", Action::SaveShot)]);
        let length = session.link().shot().keyframes.seconds();
        ui.weak(
            storyboard
                .seconds()
                .map_or(format!("{length:.1} s"), |now| format!("{:.0} of {length:.0} s", now.min(length))),
        );
    });
    let line = ui.spacing().interact_size.y.max(22.0);
    let height = 2.0 * line + ui.spacing().item_spacing.y;
    let list = egui::ScrollArea::vertical().id_salt("keyframes").max_height(ROWS_IN_SIGHT * height);
    list.min_scrolled_height(ROWS_IN_SIGHT * height).show_rows(ui, height, keyframes.len(), |ui, rows| {
        ui.spacing_mut().interact_size.y = line;
        for index in rows {
            ui.push_id(index, |ui| row(ui, index, &keyframes[index], actions));
        }
    });
}

fn row(ui: &mut Ui, index: usize, keyframe: &Keyframe, actions: &mut Vec<Action>) {
    let named = |response: egui::Response, kind: Role, name: &str| {
        response.widget_info(|| WidgetInfo::labeled(kind, true, format!("{name} keyframe {}", index + 1)));
        response
    };
    ui.horizontal(|ui| {
        let mut at = keyframe.at;
        let time = DragValue::new(&mut at).range(0.0..=1e6).speed(0.05).max_decimals(1).suffix(" s");
        if named(ui.add(time.update_while_editing(false)), Role::SpinButton, "Time of").changed() {
            actions.push(Action::EditKeyframe(KeyframeEdit::Retime(index, (at * 100.0).round() / 100.0)));
        }
        let about = [
            keyframe.generations.map(|count| format!("+{}", grouped(count))),
            keyframe.time.map(|minutes| format!("{:02}:{:02}", minutes / 60, minutes % 60)),
        ];
        let about = about.into_iter().flatten().reduce(|one, other| format!("{one} · {other}")).unwrap_or("Go".into());
        let side = ui.spacing().interact_size.y;
        let room = egui::vec2(ui.available_width() - side - 2.0 * ui.spacing().item_spacing.x - 4.0, side);
        let visit = ui
            .add_sized(room, Button::new(about).truncate())
            .on_hover_text("Its generations and time of day. Click to go there");
        actions.extend(named(visit, Role::Button, "Go to").clicked().then_some(Action::VisitKeyframe(index)));
        let remove = named(ui.button("×").on_hover_text("Remove"), Role::Button, "Remove");
        actions.extend(remove.clicked().then_some(Action::EditKeyframe(KeyframeEdit::Remove(index))));
    });
    // One line can't show a line break.
    let mut words = keyframe.title.clone().unwrap_or_default().replace('\n', "¶");
    let hint = if keyframe.title.is_some() { "No title from here" } else { "Title" };
    let field =
        TextEdit::singleline(&mut words).hint_text(hint).char_limit(500).desired_width(ui.available_width() - 6.0);
    if named(ui.add(field), Role::TextInput, "Title of").changed() {
        actions.push(Action::EditKeyframe(KeyframeEdit::Retitle(index, words.replace('¶', "\n"))));
    }
}
