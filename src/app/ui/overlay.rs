//! One frame's controls: the plates and panels that they stand on, and where the city's points lie among them.

use egui::{
    Align2, Area, Context, CornerRadius, Id, LayerId, Order, Painter, Pos2, Rect, Sense, StrokeKind, Ui, UiBuilder,
    vec2,
};
use glam::{DVec2, DVec3};

use super::{
    form::{Button, Form, THUMB, scroll_area},
    icons,
    theme::{HINT, ON_HINT, Theme, UiFont},
};
use crate::{
    app::{
        action::Action,
        layout::{Layout, PanelSpace},
        panels::Panel,
        session::state::Session,
    },
    view::Camera,
};

const RADIUS: u8 = 20;

/// What goes above a panel's rows, and stays there while they scroll: its height, and what fills that.
pub(super) type Head<'a> = (f32, &'a mut dyn FnMut(&mut Form, Rect));

pub(super) struct Overlay<'a> {
    pub context: &'a Context,
    pub session: &'a Session,
    pub theme: &'static Theme,
    pub layout: Layout,
    pub camera: Camera,
    pub actions: &'a mut Vec<Action>,
}

/// A panel's name, with a remark beside it.
pub(super) fn title(form: &mut Form, mut place: Rect, words: &str, remark: &str) {
    place.min.x = form.words(place, Align2::LEFT_CENTER, words, UiFont::Bold(22.0), form.theme.text).right() + 14.0;
    if form.width_of(remark, UiFont::Medium(14.0)) < place.width() {
        form.words(place, Align2::LEFT_CENTER, remark, UiFont::Medium(14.0), form.theme.weak);
    }
}

impl Overlay<'_> {
    pub fn is_touch(&self) -> bool {
        self.session.viewport().is_touch
    }

    /// Under all the controls.
    pub fn painter(&self) -> Painter {
        self.context.layer_painter(LayerId::background())
    }

    pub fn project(&self, point: DVec3) -> Option<Pos2> {
        self.camera.project(point, self.session.viewport().aspect()).map(|point| self.layout.on_screen(point))
    }

    pub fn on_ground(&self, DVec2 { x, y }: DVec2) -> Option<Pos2> {
        self.project(DVec3::new(x, self.session.client.land().surface(x, y), y))
    }

    /// A circle on the ground; none if any of it is behind the eye.
    pub fn ring(&self, middle: DVec2, radius: f64, corners: u32) -> Option<Vec<Pos2>> {
        let angle = |corner: u32| f64::from(corner) / f64::from(corners) * std::f64::consts::TAU;
        (0..corners).map(|corner| self.on_ground(middle + DVec2::from_angle(angle(corner)) * radius)).collect()
    }

    /// The points that a lot takes on screen at a place on the ground.
    pub fn lot_size(&self, DVec2 { x, y }: DVec2) -> f32 {
        let distance = self.camera.eye().distance(DVec3::new(x, self.session.client.land().surface(x, y), y));
        self.layout.screen.height() / (2.0 * distance * self.camera.spread()) as f32
    }

    fn in_area(&mut self, area: Area, place: Rect, contents: &mut dyn FnMut(&mut Ui, &mut Vec<Action>)) {
        let area = area.fixed_pos(place.min).default_size(place.size()).constrain(false).fade_in(false);
        area.show(self.context, |ui| {
            // An area's first pass is unseen, and a slow adapter would show that.
            if ui.is_sizing_pass() {
                ui.ctx().request_discard("a new area");
            }
            ui.set_min_size(place.size());
            ui.set_clip_rect(ui.ctx().content_rect());
            contents(&mut ui.new_child(UiBuilder::new().max_rect(place)), self.actions);
        });
    }

    fn area(name: &str, order: Order) -> Area {
        Area::new(Id::unique(name))
            .order(order)
            .accessible_name(format!("{name} panel"))
            .movable(false)
            .sense(Sense::hover())
    }

    /// A plate for a row of controls.
    pub fn bar(&mut self, name: &str, place: Rect, radius: u8, contents: &mut dyn FnMut(&mut Form)) {
        let (theme, is_touch) = (self.theme, self.is_touch());
        self.in_area(Self::area(name, Order::Middle), place, &mut |ui, actions| {
            plate(ui.painter(), theme, place, radius.into());
            contents(&mut Form::new(ui, theme, is_touch, actions, place));
        });
    }

    /// For words that the pointer goes through, under the panels.
    pub fn sign(&mut self, name: &str, contents: &mut dyn FnMut(&mut Form)) {
        self.sign_in(Self::area(name, Order::Background), contents);
    }

    /// The same, over all else.
    pub fn notice_board(&mut self, contents: &mut dyn FnMut(&mut Form)) {
        self.sign_in(Self::area("Notices", Order::Tooltip), contents);
    }

    fn sign_in(&mut self, area: Area, contents: &mut dyn FnMut(&mut Form)) {
        let (theme, is_touch, screen) = (self.theme, self.is_touch(), self.layout.screen);
        self.in_area(area.interactable(false), Rect::from_min_size(screen.min, vec2(1.0, 1.0)), &mut |ui, actions| {
            contents(&mut Form::new(ui, theme, is_touch, actions, screen));
        });
    }

    /// Darkens the city and the panels, for a dialog that is to stand over them.
    pub fn dim(&self) {
        let layer = LayerId::new(Order::Middle, Id::unique("dimming"));
        self.context.layer_painter(layer).rect_filled(self.layout.screen, 0.0, egui::Color32::from_black_alpha(90));
    }

    /// With a button that closes it. Returns its place.
    pub fn panel(&mut self, panel: Panel, (height, head): Head, body: &mut dyn FnMut(&mut Form)) -> Rect {
        let mut with_close = |form: &mut Form, mut place: Rect| {
            let corner = form.take_corner(&mut place);
            head(form, place);
            form.act(corner, Button::sign(icons::X, &format!("Close {}", panel.name())).round(), Action::Toggle(panel));
        };
        let height = if height > 0.0 && self.is_touch() { height.max(THUMB) } else { height };
        let mut nothing = |_: &mut Form, _: Rect| {};
        let head: Head = (height, if height > 0.0 { &mut with_close } else { &mut nothing });
        self.sheet(Self::area(panel.name(), Order::Middle), self.layout.room(panel), head, body)
    }

    /// Over all else, and as tall as what it holds.
    pub fn dialog(
        &mut self,
        name: &str,
        width: f32,
        keeps_to: egui::Align,
        head: Head,
        body: &mut dyn FnMut(&mut Form),
    ) {
        let within = if keeps_to == egui::Align::Center { self.layout.within_margin } else { self.layout.stage };
        let most = Rect::from_center_size(within.center(), vec2(width.min(within.width()), within.height()));
        self.sheet(Self::area(name, Order::Foreground), PanelSpace { most, keeps_to, is_filled: false }, head, body);
    }

    pub fn strip(&mut self, name: &str, room: PanelSpace, body: &mut dyn FnMut(&mut Form)) {
        self.sheet(Self::area(name, Order::Middle), room, (0.0, &mut |_, _| {}), body);
    }

    fn sheet(
        &mut self,
        area: Area,
        room: PanelSpace,
        (head_height, head): Head,
        body: &mut dyn FnMut(&mut Form),
    ) -> Rect {
        let (theme, is_touch, memory) = (self.theme, self.is_touch(), area.layer().id.with("height"));
        let is_at_the_foot = room.most.bottom() >= self.layout.screen.bottom();
        let padding = match head_height {
            0.0 => vec2(if is_at_the_foot { 16.0 } else { 12.0 }, 12.0),
            _ => vec2(if self.layout.is_narrow { 16.0 } else { 20.0 }, if self.layout.is_narrow { 12.0 } else { 18.0 }),
        };
        // It is as tall as its rows were in the last pass.
        let wanted = self.context.data(|data| data.get_temp::<f32>(memory));
        let place = room.place(wanted.unwrap_or(f32::MAX));
        let (inner, mut needed) = (place.shrink2(padding), 0.0);
        self.in_area(area, place, &mut |ui, actions| {
            let radius =
                if is_at_the_foot { CornerRadius { nw: RADIUS, ne: RADIUS, sw: 0, se: 0 } } else { RADIUS.into() };
            plate(ui.painter(), theme, place, radius);
            let heading = inner.with_max_y(inner.top() + head_height);
            let rest = place.with_min_y(if head_height > 0.0 { heading.bottom() + 6.0 } else { inner.top() - 6.0 });
            let rest = rest.with_max_y(rest.bottom() - 6.0);
            // Its rows come before its heading in the order of Tab, as they are what it was opened for.
            let mut rows = ui.new_child(UiBuilder::new().id_salt("rows").max_rect(rest));
            scroll_area(is_touch).auto_shrink(false).min_scrolled_height(0.0).show(&mut rows, |ui| {
                let top = ui.cursor().top();
                let mut form = Form::new(ui, theme, is_touch, actions, inner.with_min_y(top + 6.0));
                body(&mut form);
                let length = form.top - form.gap - top + padding.y - 6.0;
                ui.allocate_space(vec2(1.0, length - 0.5));
                needed = length + place.height() - rest.height();
            });
            head(&mut Form::new(ui, theme, is_touch, actions, inner), heading);
        });
        if !room.is_filled && wanted.is_none_or(|wanted| (wanted - needed).abs() > 0.25) {
            self.context.data_mut(|data| data.insert_temp(memory, needed));
            self.context.request_discard("a panel's height");
            self.context.request_repaint();
        }
        place
    }
}

fn plate(painter: &Painter, theme: &Theme, place: Rect, radius: CornerRadius) {
    painter.add(theme.shadow().as_shape(place, radius));
    painter.rect(place, radius, theme.panel, theme.edge(), StrokeKind::Inside);
}

/// Light words on a dark lozenge, which is kept within `bounds`. Returns its place.
pub(super) fn pill(
    form: &mut Form,
    (anchor, align): (Pos2, Align2),
    bounds: Rect,
    icon: Option<(char, egui::Color32)>,
    words: &str,
) -> Rect {
    let indent = icon.map_or(0.0, |_| 26.0);
    let text = form.lay_out(words, UiFont::Bold(14.0), (bounds.width() - 32.0 - indent).min(560.0), 12);
    let place = align.anchor_size(anchor, text.size() + vec2(32.0 + indent, 20.0));
    let place =
        place.translate((bounds.min - place.min).max(vec2(0.0, 0.0)) + (bounds.max - place.max).min(vec2(0.0, 0.0)));
    form.painter().rect(place, 19.0, HINT, form.theme.edge(), StrokeKind::Inside);
    icon.into_iter().for_each(|(icon, colour)| form.icon(place.left_center() + vec2(24.0, 0.0), icon, 19.0, colour));
    form.painter().galley(place.min + vec2(16.0 + indent, 10.0), text, ON_HINT);
    form.describe(place, words);
    place
}
