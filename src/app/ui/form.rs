//! Rows of controls in a panel: where they go, their words, and buttons of every sort.

use std::sync::Arc;

use egui::{
    Align2, Color32, Galley, Id, Painter, Pos2, Rangef, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind,
    TextureHandle, Ui, WidgetInfo,
    epaint::RectShape,
    pos2,
    scroll_area::{DragScroll, ScrollSource},
    text::{LayoutJob, TextWrapping},
    vec2,
};

use super::theme::{Theme, UiFont};
use crate::{
    app::{action::Action, bindings::key_for},
    objects::CellGroup,
};

pub(super) const GAP: f32 = 8.0;

/// The least side of anything that a finger must hit.
pub(super) const THUMB: f32 = 44.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Tone {
    #[default]
    Plain,
    Main,
    Chosen,
    /// With no fill until it is pointed at.
    Bare,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Button<'a> {
    words: &'a str,
    /// For a screen reader, where its words alone would not do.
    name: Option<&'a str>,
    icon: Option<char>,
    tone: Tone,
    is_chosen: Option<bool>,
    is_stacked: bool,
    is_round: bool,
    is_disabled: bool,
}

impl<'a> Button<'a> {
    pub fn new(words: &'a str) -> Self {
        Self { words, ..Self::default() }
    }

    pub fn sign(icon: char, name: &'a str) -> Self {
        Self::default().icon(icon).named(name)
    }

    pub fn icon(self, icon: char) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// With the icon above the words.
    pub fn under(self, icon: char) -> Self {
        Self { is_stacked: true, ..self.icon(icon) }
    }

    pub fn named(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }

    pub fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub fn chosen(self, is_chosen: bool) -> Self {
        Self { is_chosen: Some(is_chosen), tone: if is_chosen { Tone::Chosen } else { self.tone }, ..self }
    }

    pub fn round(self) -> Self {
        Self { is_round: true, ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_disabled: !is_enabled, ..self }
    }
}

/// So many of equal width, side by side.
pub(super) fn columns(row: Rect, count: usize, gap: f32) -> impl Iterator<Item = Rect> {
    let width = (row.width() - gap * (count - 1) as f32) / count as f32;
    (0..count).map(move |index| {
        Rect::from_min_size(row.min + vec2((width + gap) * index as f32, 0.0), vec2(width, row.height()))
    })
}

/// Takes so much off the left of a row, and a gap after it.
pub(super) fn take_left(row: &mut Rect, width: f32) -> Rect {
    let part = row.with_max_x(row.left() + width);
    row.min.x += width + GAP;
    part
}

pub(super) fn take_right(row: &mut Rect, width: f32) -> Rect {
    let part = row.with_min_x(row.right() - width);
    row.max.x -= width + GAP;
    part
}

pub(super) fn scroll_area(is_touch: bool) -> ScrollArea {
    // Left to itself it would learn of fingers only from the first, which then scrolls nothing.
    let drag = if is_touch { DragScroll::Always } else { DragScroll::OnTouch };
    ScrollArea::vertical().scroll_source(ScrollSource { drag, ..Default::default() })
}

/// With a capital.
pub(super) fn titled(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(super) struct Form<'a> {
    pub ui: &'a mut Ui,
    pub theme: &'static Theme,
    pub is_touch: bool,
    /// Whether its controls are the Workbench's smaller ones.
    pub is_dense: bool,
    /// Between rows, and between buttons.
    pub gap: f32,
    pub actions: &'a mut Vec<Action>,
    /// Where rows go, and the top of the next.
    pub span: Rangef,
    pub top: f32,
    /// Words and controls are counted apart, so that a control keeps the keyboard while words come and go.
    counts: [u32; 2],
}

impl<'a> Form<'a> {
    pub fn new(
        ui: &'a mut Ui,
        theme: &'static Theme,
        is_touch: bool,
        actions: &'a mut Vec<Action>,
        within: Rect,
    ) -> Self {
        Self {
            ui,
            theme,
            is_touch,
            is_dense: false,
            gap: GAP,
            actions,
            span: within.x_range(),
            top: within.top(),
            counts: [0; 2],
        }
    }

    pub fn painter(&self) -> &Painter {
        self.ui.painter()
    }

    pub fn make_dense(&mut self) {
        (self.is_dense, self.gap) = (true, 6.0);
    }

    /// The height of a button.
    pub fn height(&self) -> f32 {
        match (self.is_touch, self.is_dense) {
            (true, _) => THUMB,
            (_, true) => 32.0,
            _ => 40.0,
        }
    }

    pub fn radius(&self) -> f32 {
        if self.is_dense { 8.0 } else { 12.0 }
    }

    pub fn size(&self) -> f32 {
        if self.is_dense && !self.is_touch { 13.0 } else { 14.0 }
    }

    pub fn row(&mut self, height: f32) -> Rect {
        let row = Rect::from_x_y_ranges(self.span, self.top..=self.top + height);
        self.top += height + self.gap;
        row
    }

    pub fn control_row(&mut self) -> Rect {
        self.row(self.height())
    }

    /// A row that starts with a label. Returns the rest.
    pub fn labelled_row(&mut self, label: &str, width: f32) -> Rect {
        let mut row = self.control_row();
        self.paint_words(take_left(&mut row, width), Align2::LEFT_CENTER, label, UiFont::Medium(13.0), self.theme.weak);
        row
    }

    /// Takes the place for a round button off the top right of a panel's heading.
    pub fn take_corner(&self, heading: &mut Rect) -> Rect {
        let side = if self.is_touch { THUMB } else { 32.0 };
        take_right(heading, side).with_max_y(heading.top() + side)
    }

    pub fn divider(&mut self) {
        let row = self.row(if self.is_dense { 7.0 } else { 9.0 });
        self.painter().hline(self.span, row.center().y, Stroke::new(1.0, self.theme.line));
    }

    /// With a remark at its right.
    pub fn heading(&mut self, words: &str, remark: &str) {
        let mut row = self.row(18.0);
        row.min.x = self.words(row, Align2::LEFT_CENTER, words, UiFont::Bold(14.0), self.theme.text).right() + GAP;
        self.words(row, Align2::RIGHT_CENTER, remark, UiFont::Medium(12.0), self.theme.weak);
    }

    /// At most so many `lines` of this `width`, and then an ellipsis.
    pub fn lay_out(&self, words: &str, font: UiFont, width: f32, lines: usize) -> Arc<Galley> {
        let mut job = LayoutJob::simple(words.into(), font.id(), Color32::PLACEHOLDER, width);
        job.wrap = TextWrapping { max_width: width.max(8.0), max_rows: lines, break_anywhere: lines == 1, ..job.wrap };
        if lines > 1 {
            job.sections
                .iter_mut()
                .for_each(|section| section.format.line_height = Some((font.id().size * 1.3).round()));
        }
        self.painter().layout_job(job)
    }

    pub fn width_of(&self, words: &str, font: UiFont) -> f32 {
        self.lay_out(words, font, f32::INFINITY, 1).size().x
    }

    /// One line that is part of a control, which a screen reader is told of otherwise. Returns its place.
    pub fn paint_words(&self, within: Rect, align: Align2, words: &str, font: UiFont, colour: Color32) -> Rect {
        let line = self.lay_out(words, font, within.width(), 1);
        let place = align.align_size_within_rect(line.size(), within);
        self.painter().galley(place.min, line, colour);
        place
    }

    pub fn words(&mut self, within: Rect, align: Align2, words: &str, font: UiFont, colour: Color32) -> Rect {
        let place = self.paint_words(within, align, words, font, colour);
        self.describe(place, words);
        place
    }

    /// It takes the room of so many `lines`, however many it has, so that nothing after it jumps.
    pub fn paragraph(&mut self, words: &str, size: f32, colour: Color32, lines: Option<usize>) {
        let text = self.lay_out(words, UiFont::Medium(size), self.span.span(), lines.unwrap_or(usize::MAX));
        let row = self.row(lines.map_or(text.size().y, |lines| lines as f32 * (size * 1.3).round()));
        self.painter().galley(row.min, text, colour);
        self.describe(row, words);
    }

    /// Tells a screen reader of words that have been painted.
    pub fn describe(&mut self, place: Rect, words: &str) -> Id {
        self.counts[0] += 1;
        let id = self.ui.make_persistent_id(("words", self.counts[0]));
        if !words.is_empty() {
            self.ui.interact(place, id, Sense::hover()).widget_info(|| WidgetInfo::labeled(Role::Label, true, words));
        }
        id
    }

    pub fn icon(&self, middle: Pos2, icon: char, size: f32, colour: Color32) {
        self.painter().text(middle, Align2::CENTER_CENTER, icon, UiFont::Icon(size).id(), colour);
    }

    /// It fills the place, and is cropped to do so.
    pub fn picture(&self, place: Rect, radius: f32, texture: &TextureHandle) {
        let share = place.size() / texture.resolution_vec2();
        let part = Rect::from_center_size(pos2(0.5, 0.5), share / share.max_elem());
        self.painter().add(RectShape::filled(place, radius, Color32::WHITE).with_texture(texture.id(), part));
    }

    /// Cells as rounded squares, each of at most this `side`, in the middle of a place.
    pub fn diagram(&self, within: Rect, cells: &CellGroup, side: f32, colour: Color32) {
        let bounds = cells.bounds();
        let lots = vec2(bounds.width as f32, bounds.height as f32).max(vec2(1.0, 1.0));
        let pixel = self.ui.pixels_per_point().recip();
        let side = (within.size() / lots).min_elem().min(side);
        // Whole pixels keep the gaps even.
        let side = if side > 2.0 * pixel { (side / pixel).floor() * pixel } else { side };
        let (corner, filled) = (within.center() - lots * side / 2.0, if side >= 5.0 { side - 1.0 } else { side });
        for (x, y) in cells.cells() {
            let place = corner + vec2((x - bounds.x) as f32, (y - bounds.y) as f32) * side;
            self.painter().rect_filled(Rect::from_min_size(place, vec2(filled, filled)), (0.22 * side).floor(), colour);
        }
    }

    pub fn next_id(&mut self) -> Id {
        self.counts[1] += 1;
        self.ui.make_persistent_id(("control", self.counts[1]))
    }

    /// Makes a place answer to the pointer and the keyboard.
    pub fn sense(&mut self, place: Rect, radius: f32, sense: Sense) -> Response {
        let id = self.next_id();
        let response = self.ui.interact(place, id, sense);
        if response.has_focus() {
            self.painter().rect_stroke(
                place.expand(1.0),
                radius + 1.0,
                Stroke::new(2.0, self.theme.ink),
                StrokeKind::Outside,
            );
        }
        if response.gained_focus() {
            self.ui.scroll_to_rect(place.expand(GAP), None);
        }
        if sense.senses_click() { response.on_hover_cursor(egui::CursorIcon::PointingHand) } else { response }
    }

    /// Paints only a button's fill. Returns the colour for what goes on that.
    pub fn tile(&mut self, place: Rect, button: Button) -> (Response, Color32) {
        let (theme, name) = (self.theme, button.name.unwrap_or(button.words));
        let radius = if button.is_round { place.height() / 2.0 } else { self.radius() };
        let response = self.sense(place, radius, if button.is_disabled { Sense::hover() } else { Sense::click() });
        response.widget_info(|| WidgetInfo {
            selected: button.is_chosen,
            ..WidgetInfo::labeled(Role::Button, !button.is_disabled, name)
        });
        let (fill, ink) = match button.tone {
            Tone::Bare if button.is_disabled => (Color32::TRANSPARENT, theme.weak.gamma_multiply(0.6)),
            _ if button.is_disabled => (theme.button, theme.weak.gamma_multiply(0.6)),
            Tone::Plain => (theme.button, theme.text),
            Tone::Main => (theme.main, theme.on_main),
            Tone::Chosen => (theme.chosen, Color32::WHITE),
            Tone::Bare => (Color32::TRANSPARENT, theme.text),
        };
        let lit = match (response.is_pointer_button_down_on(), response.hovered()) {
            _ if button.is_disabled => 0.0,
            (true, _) => 0.16,
            (_, true) => 0.08,
            _ => 0.0,
        };
        self.painter().rect_filled(place, radius, fill.lerp_to_gamma(ink, lit));
        (response, ink)
    }

    pub fn button(&mut self, place: Rect, button: Button) -> Response {
        let (response, ink) = self.tile(place, button);
        let icon_size: f32 = if self.is_dense { 16.0 } else { 20.0 };
        match button.icon {
            Some(icon) if button.words.is_empty() => {
                self.icon(place.center(), icon, icon_size.min(place.height() * 0.5), ink)
            }
            Some(icon) if button.is_stacked => {
                self.icon(place.center() - vec2(0.0, 9.0), icon, icon_size + 3.0, ink);
                let line = Rect::from_center_size(place.center() + vec2(0.0, 13.0), vec2(place.width(), 16.0));
                self.paint_words(line, Align2::CENTER_CENTER, button.words, UiFont::Bold(12.0), ink);
            }
            icon => {
                let usual = self.width_of(button.words, UiFont::Bold(self.size()));
                // Where room is short the icon goes first, and then a point of the size.
                let icon = icon.filter(|_| usual + icon_size + 14.0 <= place.width());
                let font = UiFont::Bold(if usual + 6.0 > place.width() { 12.0 } else { self.size() });
                let indent = icon.map_or(0.0, |_| icon_size + 6.0);
                let line = self.paint_words(
                    place.with_min_x(place.left() + indent),
                    Align2::CENTER_CENTER,
                    button.words,
                    font,
                    ink,
                );
                icon.into_iter().for_each(|icon| {
                    self.icon(pos2(line.left() - 6.0 - icon_size / 2.0, place.center().y), icon, icon_size, ink)
                });
            }
        }
        response
    }

    /// Has a control perform an action, with a tooltip that names any key for that.
    pub fn bind(&mut self, response: Response, name: &str, action: Action) {
        if response.clicked() {
            self.actions.push(action);
        } else if response.hovered()
            && !self.is_touch
            && let Some(key) = key_for(&action)
        {
            let key = if self.ui.ctx().os().is_mac() { key.replace("Ctrl", "Cmd") } else { key };
            response.on_hover_text(format!("{name} ({key})"));
        }
    }

    pub fn act(&mut self, place: Rect, button: Button, action: Action) {
        let response = self.button(place, button);
        self.bind(response, button.name.unwrap_or(button.words), action);
    }

    /// Side by side, each as wide as its words ask.
    pub fn acts(&mut self, mut row: Rect, buttons: &[(Button, Action)]) {
        let width = |button: &Button| {
            self.width_of(button.words, UiFont::Bold(self.size())).max(if self.is_touch { THUMB } else { 24.0 })
                + if button.icon.is_some() { 26.0 } else { 0.0 }
        };
        let widths: Vec<f32> =
            buttons.iter().map(|(button, _)| if button.is_stacked { 0.0 } else { width(button) }).collect();
        let spare = (row.width() + self.gap - widths.iter().sum::<f32>()) / widths.len() as f32 - self.gap;
        for ((button, action), width) in buttons.iter().zip(widths) {
            let place = row.with_max_x(row.left() + width + spare);
            row.min.x = place.right() + self.gap;
            self.act(place, *button, action.clone());
        }
    }

    pub fn action_row(&mut self, buttons: &[(Button, Action)]) {
        let row = self.control_row();
        self.acts(row, buttons);
    }

    pub fn progress_bar(&self, bar: Rect, share: f32) {
        self.painter().rect_filled(bar, bar.height() / 2.0, self.theme.line);
        let filled = bar.with_max_x(bar.left() + (bar.width() * share.clamp(0.0, 1.0)).max(bar.height()));
        self.painter().rect_filled(filled, bar.height() / 2.0, self.theme.main);
    }
}
