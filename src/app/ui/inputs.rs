//! Controls that hold a value: switches, choices, sliders and fields.

use std::ops::RangeInclusive;

use egui::{
    Align2, Color32, EventFilter, Id, Key, Popup, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, TextEdit,
    WidgetInfo, accesskit, pos2, vec2,
};

use super::{
    form::{Button, Form, Tone, scroll_area, take_left, take_right, titled},
    icons,
    theme::UiFont,
};

/// A finger has shown which way it is going once it has moved so many points.
const SWIPE: f32 = 8.0;

/// What a slider stands at, and can be set to.
pub(super) struct SliderRange {
    pub value: f64,
    pub range: RangeInclusive<f64>,
    /// For an arrow key.
    pub step: f64,
}

/// A field for a value that is in force elsewhere. It shows that, except while it is typed in.
#[derive(Default)]
pub(super) struct Draft(Option<String>);

impl Form<'_> {
    /// Returns whether it was flipped.
    pub fn switch(&mut self, place: Rect, name: &str, remark: &str, is_on: bool) -> bool {
        let (response, theme, mut rest) = (self.sense(place, self.radius(), Sense::click()), self.theme, place);
        response.widget_info(|| WidgetInfo::selected(Role::Switch, true, is_on, name));
        let track = Rect::from_center_size(take_left(&mut rest, 42.0).center(), vec2(40.0, 24.0));
        self.painter().rect_filled(track, 12.0, if is_on { theme.chosen } else { theme.line });
        let knob = track.center() + vec2(if is_on { 8.0 } else { -8.0 }, 0.0);
        self.painter().circle_filled(knob, 9.0, if is_on || !theme.is_dark { Color32::WHITE } else { theme.weak });
        rest.min.x = self.paint_words(rest, Align2::LEFT_CENTER, name, UiFont::Bold(14.0), theme.text).right() + 6.0;
        self.paint_words(rest, Align2::LEFT_CENTER, remark, UiFont::Medium(13.0), theme.weak);
        response.clicked()
    }

    /// The same.
    pub fn checkbox(&mut self, place: Rect, name: &str, is_on: bool) -> bool {
        let (response, theme, mut rest) = (self.sense(place, 4.0, Sense::click()), self.theme, place);
        response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_on, name));
        let square = Rect::from_center_size(take_left(&mut rest, 16.0).center(), vec2(15.0, 15.0));
        if is_on {
            self.painter().rect_filled(square, 3.0, theme.chosen);
            self.icon(square.center(), icons::CHECK, 12.0, Color32::WHITE);
        } else {
            self.painter().rect_stroke(square, 3.0, Stroke::new(1.0, theme.weak), StrokeKind::Inside);
        }
        self.paint_words(rest, Align2::LEFT_CENTER, name, UiFont::Medium(self.size()), theme.text);
        response.clicked()
    }

    /// Buttons in one trough, of which one may be chosen. Returns the one that was just picked.
    pub fn segments(&mut self, place: Rect, label: &str, names: &[&str], chosen: Option<usize>) -> Option<usize> {
        self.painter().rect_filled(place, self.radius(), self.theme.button);
        let font = UiFont::Bold(if self.is_dense { 12.0 } else { 14.0 });
        let widths: Vec<f32> = names.iter().map(|name| self.width_of(&titled(name), font).max(36.0)).collect();
        let (spare, mut left, mut picked) =
            ((place.width() - widths.iter().sum::<f32>()) / names.len() as f32, place.left(), None);
        for (index, (name, width)) in names.iter().zip(widths).enumerate() {
            let part = Rect::from_x_y_ranges(left..=left + width + spare, place.y_range());
            left = part.right();
            let (words, is_chosen) = (titled(name), chosen == Some(index));
            let name = format!("{label}: {words}");
            let button = Button::new(&words).named(&name).tone(Tone::Bare).chosen(is_chosen);
            let (response, ink) = self.tile(if self.is_touch { part } else { part.shrink(2.0) }, button);
            self.paint_words(part, Align2::CENTER_CENTER, &words, font, ink);
            picked = picked.or(response.clicked().then_some(index));
        }
        picked
    }

    /// A drop-down list of names with remarks. Returns the one that was just picked.
    pub fn picker(
        &mut self,
        place: Rect,
        name: &str,
        shown: &str,
        choices: &dyn Fn() -> Choices,
    ) -> Option<&'static str> {
        let (response, theme, mut rest) =
            (self.sense(place, self.radius(), Sense::click()), self.theme, place.shrink2(vec2(10.0, 0.0)));
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(shown.into()),
            ..WidgetInfo::labeled(Role::ComboBox, true, name)
        });
        self.painter().rect(place, self.radius(), theme.field, Stroke::new(1.0, theme.line), StrokeKind::Inside);
        self.icon(take_right(&mut rest, 12.0).center(), icons::CARET_DOWN, 14.0, theme.text);
        self.paint_words(
            rest.with_max_x(rest.right() + 6.0),
            Align2::LEFT_CENTER,
            &titled(shown),
            UiFont::Medium(self.size()),
            theme.text,
        );
        self.menu(&response, choices)
    }

    /// The list that drops from a control when that is clicked.
    pub fn menu(&mut self, control: &Response, choices: &dyn Fn() -> Choices) -> Option<&'static str> {
        let (mut picked, screen) = (None, self.ui.ctx().content_rect());
        Popup::menu(control).gap(4.0).show(|ui| {
            let choices = choices();
            let has_remarks = choices.iter().any(|(_, remark)| !remark.is_empty());
            let width = control.rect.width().max(if has_remarks { 320.0 } else { 140.0 }).min(screen.width() - 32.0);
            scroll_area(self.is_touch).max_height((0.45 * screen.height()).max(140.0)).show(ui, |ui| {
                let height = if has_remarks || self.is_touch { 44.0 } else { 32.0 };
                let (_, list) = ui.allocate_space(vec2(width, height * choices.len() as f32));
                let mut form = Form::new(ui, self.theme, self.is_touch, self.actions, list);
                form.make_dense();
                for (index, (name, remark)) in choices.iter().enumerate() {
                    let row = Rect::from_min_size(list.min + vec2(0.0, height * index as f32), vec2(width, height));
                    let (words, inner) = (titled(name), row.shrink2(vec2(10.0, 5.0)));
                    let (response, ink) = form.tile(row, Button::new(&words).tone(Tone::Bare));
                    let align = if remark.is_empty() { Align2::LEFT_CENTER } else { Align2::LEFT_TOP };
                    form.paint_words(inner, align, &words, UiFont::Bold(13.0), ink);
                    form.paint_words(inner, Align2::LEFT_BOTTOM, remark, UiFont::Medium(12.0), form.theme.weak);
                    if response.clicked() {
                        picked = Some(*name);
                        if response.has_focus() {
                            control.request_focus();
                        }
                        Popup::close_all(form.ui.ctx());
                    }
                }
            });
        });
        picked
    }

    /// For a control that is dragged sideways in a panel that scrolls. Also returns where it is being dragged to.
    pub fn sense_sideways(&mut self, place: Rect, radius: f32) -> (Response, Option<Pos2>) {
        if !self.is_touch {
            let response = self.sense(place, radius, Sense::click_and_drag());
            let pointer = response.interact_pointer_pos();
            return (response, pointer);
        }
        // It leaves drags to the panel, and takes only those that set out sideways from it.
        let (response, memory) = (self.sense(place, radius, Sense::click()), Id::unique("sideways"));
        let (origin, pointer, began) = self.ui.input(|input| {
            (input.pointer.press_origin(), input.pointer.latest_pos(), input.pointer.press_start_time())
        });
        let (Some(origin), Some(pointer), Some(began)) = (origin, pointer, began) else {
            let tapped = response.interact_pointer_pos().filter(|_| response.clicked());
            return (response, tapped);
        };
        let mut owner = self.ui.data(|data| data.get_temp::<(f64, Id)>(memory)).filter(|(since, _)| *since == began);
        if owner.is_none() && origin.distance(pointer) > SWIPE {
            let is_sideways = (pointer.x - origin.x).abs() > 1.5 * (pointer.y - origin.y).abs();
            let is_here = place.intersect(self.ui.clip_rect()).contains(origin)
                && self.ui.ctx().layer_id_at(origin) == Some(self.ui.layer_id());
            owner = if is_sideways { is_here.then_some((began, response.id)) } else { Some((began, memory)) };
            owner.into_iter().for_each(|owner| self.ui.data_mut(|data| _ = data.insert_temp(memory, owner)));
        }
        let dragged = Some(pointer).filter(|_| owner.is_some_and(|(_, id)| id == response.id));
        (response, dragged)
    }

    /// Makes a control a slider to the keyboard and to a screen reader. Returns a value that either has set.
    pub fn adjust(
        &self,
        response: &Response,
        name: &str,
        SliderRange { value, range, step }: &SliderRange,
    ) -> Option<f64> {
        use accesskit::{Action, ActionData};
        response.widget_info(|| WidgetInfo::slider(true, *value, name));
        self.ui.ctx().accesskit_node_builder(response.id, |node| {
            node.set_min_numeric_value(*range.start());
            node.set_max_numeric_value(*range.end());
            node.set_numeric_value_step(*step);
            [Action::SetValue, Action::Increment, Action::Decrement]
                .into_iter()
                .for_each(|action| node.add_action(action));
        });
        let has_keys = response.has_focus();
        if has_keys {
            let filter = EventFilter { horizontal_arrows: true, ..EventFilter::default() };
            self.ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        }
        let wanted = self.ui.input(|input| {
            let count = |key, action| {
                (if has_keys { input.num_presses(key) } else { 0 }
                    + input.num_accesskit_action_requests(response.id, action)) as f64
            };
            let steps = count(Key::ArrowRight, Action::Increment) - count(Key::ArrowLeft, Action::Decrement);
            let set =
                input.accesskit_action_requests(response.id, Action::SetValue).find_map(|request| match request.data {
                    Some(ActionData::NumericValue(value)) if value.is_finite() => Some(value),
                    _ => None,
                });
            set.or((steps != 0.0).then_some(value + steps * step))
        });
        wanted.map(|wanted| wanted.clamp(*range.start(), *range.end()))
    }

    /// With its value in words at the right. Returns a new value, in whole steps.
    pub fn slider(&mut self, mut place: Rect, name: &str, scale: SliderRange, words: &str) -> Option<f64> {
        let (theme, (least, most)) = (self.theme, (*scale.range.start(), *scale.range.end()));
        self.words(take_right(&mut place, 48.0), Align2::RIGHT_CENTER, words, UiFont::Medium(13.0), theme.text);
        let ((response, pointer), span) = (self.sense_sideways(place, self.radius()), place.x_range().shrink(8.0));
        let knob =
            pos2(egui::lerp(span, ((scale.value - least) / (most - least)).clamp(0.0, 1.0) as f32), place.center().y);
        let track = Rect::from_center_size(place.center(), vec2(place.width(), 4.0));
        self.painter().rect_filled(track, 2.0, theme.line);
        self.painter().rect_filled(track.with_max_x(knob.x), 2.0, theme.ink);
        self.painter().circle_filled(knob, 8.0, theme.ink);
        let pointed =
            pointer.map(|pointer| least + (most - least) * f64::from(egui::remap_clamp(pointer.x, span, 0.0..=1.0)));
        let wanted = self.adjust(&response, name, &scale).or(pointed)?;
        Some((wanted / scale.step).round() * scale.step).filter(|wanted| *wanted != scale.value)
    }

    pub fn field(&mut self, place: Rect, name: &str, text: &mut String, hint: &str) -> Response {
        let (id, theme) = (self.next_id(), self.theme);
        let edge = if self.ui.memory(|memory| memory.has_focus(id)) { (2.0, theme.ink) } else { (1.0, theme.line) };
        self.painter().rect(place, self.radius(), theme.field, edge, StrokeKind::Inside);
        let field = TextEdit::singleline(text)
            .id(id)
            .hint_text(hint.to_owned())
            .char_limit(500)
            .font(UiFont::Medium(self.size()).id())
            .frame(egui::Frame::NONE.inner_margin(egui::Margin::symmetric(10, 0)))
            .min_size(place.size())
            .desired_width(place.width())
            .align(Align2::LEFT_CENTER);
        let response = self.ui.place(place, field).accessible_name(name);
        if response.gained_focus() {
            self.ui.scroll_to_rect(place, None);
        }
        response
    }

    /// Whether Enter has just ended the typing in a field.
    pub fn is_entered(&self, field: &Response) -> bool {
        field.lost_focus() && self.ui.input(|input| input.key_pressed(Key::Enter))
    }

    /// Returns what was typed, once the user leaves the field other than by Esc. The field then shows `value` again.
    pub fn draft(&mut self, place: Rect, name: &str, draft: &mut Draft, value: &str) -> Option<String> {
        let mut text = draft.0.take().unwrap_or_else(|| value.into());
        let response = self.field(place, name, &mut text, "");
        if response.has_focus() {
            draft.0 = Some(text);
            return None;
        }
        let is_kept = response.lost_focus() && !self.ui.input(|input| input.key_pressed(Key::Escape));
        Some(text.trim().into()).filter(|typed| is_kept && typed != value)
    }
}

/// Names, each with a remark that may be empty.
pub(super) type Choices = Vec<(&'static str, String)>;

pub(super) fn builtin_patterns() -> Choices {
    crate::pattern::BUILTIN_PATTERNS.iter().map(|pattern| (pattern.name, pattern.description())).collect()
}

pub(super) fn named_rules() -> Choices {
    crate::life::NAMED_RULES.iter().map(|(name, rule, about)| (*name, format!("{rule} · {about}"))).collect()
}
