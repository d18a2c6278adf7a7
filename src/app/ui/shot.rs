//! The shot: its keyframes along a line of seconds, and the details of one of them.

use egui::{Align2, Color32, Mesh, Rect, Stroke, StrokeKind, pos2, vec2};

use super::{
    form::{Button, Form, THUMB, Tone, take_left, take_right},
    icons,
    inputs::{Draft, SliderRange},
    keyframe_pictures::KeyframePictures,
    theme::UiFont,
    timeline::diamond,
};
use crate::{
    app::{action::Action, session::state::Session},
    settings::TimeOfDay,
    sim::KeyframeEdit,
    text::grouped,
    view::{Daylight, Keyframe},
};

#[derive(Default)]
pub(super) struct ShotStrip {
    chosen: usize,
    /// How many keyframes there were, so that a new one is chosen.
    count: usize,
    /// The seconds that the line spans. They hold still during a drag.
    span: f64,
    time: Draft,
    pub pictures: KeyframePictures,
}

impl ShotStrip {
    pub fn show(&mut self, form: &mut Form, session: &Session) {
        let (shot, playing) = (session.client.shot(), session.storyboard.seconds());
        let (keyframes, length, is_wide) = (&shot.keyframes.0, shot.keyframes.seconds(), form.span.span() > 500.0);
        if std::mem::replace(&mut self.count, keyframes.len()) < keyframes.len() || self.chosen >= keyframes.len() {
            self.chosen = keyframes.len().saturating_sub(1);
        }
        let remark = match (keyframes.len(), playing) {
            (0, _) => "flies through the views that you add".into(),
            (_, Some(now)) => format!("{:.0} of {length:.0} s", now.min(length)),
            (1, _) => "1 keyframe".into(),
            (count, _) => format!("{count} keyframes · {length:.0} s"),
        };
        let play = match playing {
            Some(_) => (Button::new("Stop").icon(icons::STOP), Action::StopShot),
            None => (Button::new("Play").icon(icons::PLAY), Action::PlayShot),
        };
        let buttons = [
            (Button::new("Add keyframe").icon(icons::PLUS), Action::AddKeyframe),
            (Button::new("Save shot").icon(icons::DOWNLOAD_SIMPLE), Action::SaveShot),
            (play.0.tone(Tone::Main), play.1),
        ];
        let buttons = &buttons[..if keyframes.is_empty() { 1 } else { 3 }];
        if is_wide {
            let mut row = form.control_row();
            let place = take_right(&mut row, if keyframes.is_empty() { 136.0 } else { 330.0 });
            row.min.x = form.words(row, Align2::LEFT_CENTER, "Shot", UiFont::Bold(16.0), form.theme.text).right() + 8.0;
            form.words(row, Align2::LEFT_CENTER, &remark, UiFont::Medium(13.0), form.theme.weak);
            form.acts(place, buttons);
        } else {
            form.heading("Shot", &remark);
            form.action_row(buttons);
        }
        if let Some(keyframe) = keyframes.get(self.chosen) {
            self.line(form, session);
            self.details(form, keyframe, shot.start, is_wide);
        }
    }

    fn line(&mut self, form: &mut Form, session: &Session) {
        let (keyframes, hour) = (&session.client.shot().keyframes.0, session.playback.hour());
        let (place, theme) = (form.row(82.0), form.theme);
        let last = keyframes.last().map_or(0.0, |last| last.at);
        if self.span < last || !form.ui.input(|input| input.pointer.any_down()) {
            self.span = (last * 1.12).max(8.0);
        }
        let (width, level, span) = (if form.span.span() > 500.0 { 68.0 } else { THUMB }, place.top() + 56.0, self.span);
        let reach = place.x_range().shrink(width / 2.0);
        let across = |seconds: f64| egui::lerp(reach, (seconds / span) as f32);
        form.painter().hline(place.x_range(), level, Stroke::new(4.0, theme.line));
        form.painter().hline(across(keyframes[0].at)..=across(last), level, Stroke::new(4.0, theme.ink));
        let steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10f64.powi(power)));
        let step = steps.take(60).find(|step| across(*step) - across(0.0) >= 56.0).unwrap_or(span);
        for seconds in (0..).map(|count| f64::from(count) * step).take_while(|seconds| *seconds <= span) {
            let label = Rect::from_center_size(pos2(across(seconds), level + 18.0), vec2(56.0, 16.0));
            form.paint_words(label, Align2::CENTER_CENTER, &format!("{seconds} s"), UiFont::Medium(12.0), theme.weak);
        }
        for (index, keyframe) in keyframes.iter().enumerate() {
            let (x, is_chosen) = (across(keyframe.at), index == self.chosen);
            let card = Rect::from_center_size(pos2(x, place.top() + 24.0), vec2(width, 40.0));
            match self.pictures.of(session.status().revision.city, keyframe) {
                Some(picture) => form.picture(card, 7.0, picture),
                None => sky(form, card, keyframe.time.map_or(hour, |minutes| f64::from(minutes) / 60.0), index + 1),
            }
            if is_chosen {
                form.painter().rect_stroke(card.expand(1.5), 8.0, Stroke::new(2.0, theme.main), StrokeKind::Outside);
            }
            form.painter().add(diamond(pos2(x, level), 10.0, theme.panel));
            form.painter().add(diamond(pos2(x, level), 7.0, if is_chosen { theme.main } else { theme.ink }));
            let (response, pointer) = form.sense_sideways(card.with_max_y(level + 12.0), 8.0);
            if pointer.is_some() || response.has_focus() {
                self.chosen = index;
            }
            let dragged = pointer.filter(|_| form.ui.input(|input| input.pointer.is_decidedly_dragging()));
            let dragged = dragged.map(|pointer| span * f64::from(egui::remap_clamp(pointer.x, reach, 0.0..=1.0)));
            let scale = SliderRange { value: keyframe.at, range: 0.0..=1e6, step: 0.1 };
            let wanted = form
                .adjust(&response, &format!("Keyframe {}", index + 1), &scale)
                .or(dragged)
                .map(|at| (at * 10.0).round() / 10.0);
            form.actions.extend(
                wanted.filter(|at| *at != keyframe.at).map(|at| Action::EditKeyframe(KeyframeEdit::Retime(index, at))),
            );
        }
        if let Some(seconds) = session.storyboard.seconds() {
            form.painter().vline(across(seconds.min(span)), level - 10.0..=level + 10.0, Stroke::new(3.0, theme.main));
        }
    }

    fn details(&mut self, form: &mut Form, keyframe: &Keyframe, start: u64, is_wide: bool) {
        let (index, mut row) = (self.chosen, form.control_row());
        let time = take_left(&mut row, 68.0);
        let (remove, visit) = (take_right(&mut row, form.height()), take_right(&mut row, 76.0));
        let (about, title) = if is_wide { (take_left(&mut row, 170.0), row) } else { (row, form.control_row()) };
        if let Some(typed) = form.draft(time, "Time of the keyframe", &mut self.time, &format!("{} s", keyframe.at)) {
            let seconds =
                typed.trim_end_matches('s').trim().parse().ok().filter(|seconds| (0.0..=1e6).contains(seconds));
            let complaint =
                || Action::Complain("A keyframe's time is in seconds, from 0 to a million, such as 2.5".into());
            form.actions.push(
                seconds.map_or_else(complaint, |seconds| Action::EditKeyframe(KeyframeEdit::Retime(index, seconds))),
            );
        }
        let generation = keyframe
            .generations
            .map(|count| format!("{} {}", if is_wide { "generation" } else { "at" }, grouped(start + count)));
        let facts: Vec<_> =
            generation.into_iter().chain(keyframe.time.map(|minutes| TimeOfDay(minutes).to_string())).collect();
        form.words(about, Align2::LEFT_CENTER, &facts.join(" · "), UiFont::Medium(12.0), form.theme.weak);
        // One line can't show a line break.
        let mut words = keyframe.title.clone().unwrap_or_default().replace('\n', "¶");
        let hint = if keyframe.title.is_some() { "No title from here" } else { "Title" };
        if form.field(title, "Title of the keyframe", &mut words, hint).changed() {
            form.actions.push(Action::EditKeyframe(KeyframeEdit::Retitle(index, words.replace('¶', "\n"))));
        }
        form.act(visit, Button::new("Go there"), Action::VisitKeyframe(index));
        form.act(
            remove,
            Button::sign(icons::TRASH, "Remove the keyframe"),
            Action::EditKeyframe(KeyframeEdit::Remove(index)),
        );
    }
}

/// For a keyframe that came from a file: a card in the colours of its hour's sky and water, with a number.
fn sky(form: &Form, card: Rect, hour: f64, number: usize) {
    let (light, mut mesh) = (Daylight::at(hour), Mesh::default());
    let shown = |colour: glam::Vec3| Color32::from(egui::Rgba::from_rgb(colour.x, colour.y, colour.z));
    let (zenith, water) = (shown(light.zenith), shown(light.ambient * glam::vec3(0.08, 0.42, 0.42)));
    let horizon = card.top() + 0.6 * card.height();
    form.painter().rect_filled(card.with_max_y(horizon), egui::CornerRadius { nw: 7, ne: 7, sw: 0, se: 0 }, zenith);
    form.painter().rect_filled(card.with_min_y(horizon), egui::CornerRadius { nw: 0, ne: 0, sw: 7, se: 7 }, water);
    for (y, colour) in [(card.top() + 7.0, zenith), (horizon, shown(light.horizon))] {
        [card.left(), card.right()].into_iter().for_each(|x| mesh.colored_vertex(pos2(x, y), colour));
    }
    [0, 1].into_iter().for_each(|first| mesh.add_triangle(first, first + 1, first + 2));
    form.painter().add(mesh);
    form.paint_words(
        card.with_min_y(horizon),
        Align2::CENTER_CENTER,
        &number.to_string(),
        UiFont::Bold(12.0),
        Color32::WHITE,
    );
}
