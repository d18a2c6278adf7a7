//! Where the controls go, in points, and what they leave of the picture.

use egui::{Align, Rect, Vec2, pos2, vec2};
use glam::DVec2;

use super::{
    panels::{Panel, Panels, Side},
    viewport::Viewport,
};
use crate::view::Margins;

/// Under this width, panels are sheets at the foot.
const NARROW: f32 = 600.0;

/// Under this height, a panel at the right takes all of it.
const SHORT: f32 = 560.0;

/// The widths from which there is room for a panel on each side, and for the Workbench's second column.
const TWO_PANELS: f32 = 860.0;
const TWO_COLUMNS: f32 = 1200.0;

/// Between one bar or panel and the next.
pub(super) const SPACING: f32 = 12.0;

/// A smaller screen has no controls.
const SMALLEST: Vec2 = vec2(260.0, 200.0);

const MENU_WIDTH: f32 = 372.0;
const DOCK: Vec2 = vec2(720.0, 68.0);
const TWO_ROW_DOCK: Vec2 = vec2(500.0, 128.0);

/// About what the shot's strip takes, between its height with keyframes and without.
const STRIP_HEIGHT: f32 = 120.0;

/// The most that a panel may take, and the end of that which it keeps to.
#[derive(Clone, Copy)]
pub(super) struct PanelSpace {
    pub most: Rect,
    pub keeps_to: Align,
    /// Whether it takes all of the height, whatever it holds.
    pub is_filled: bool,
}

impl PanelSpace {
    /// For contents of this `height`.
    pub fn place(self, height: f32) -> Rect {
        let Self { most, keeps_to, is_filled } = self;
        let height = if is_filled { most.height() } else { height.min(most.height()) };
        Rect::from_x_y_ranges(most.x_range(), keeps_to.align_size_within_range(height, most.y_range()))
    }
}

#[derive(Clone)]
pub(super) struct Layout {
    pub screen: Rect,
    pub is_narrow: bool,
    /// Those that there is room for, newest first.
    pub panels: Vec<Panel>,
    pub menu: Option<Rect>,
    pub dock: Option<Rect>,
    /// For the shot, while the Workbench is open and there is room beside it.
    pub strip: Option<PanelSpace>,
    /// What lies within the margin, beside any panel that takes the whole height, and between the menu and the dock.
    pub stage: Rect,
    pub within_margin: Rect,
    is_touch: bool,
}

impl Layout {
    /// With no `panels`, the controls are hidden.
    pub fn new(viewport: Viewport, panels: Option<&Panels>) -> Self {
        let size = vec2(viewport.size.0 as f32, viewport.size.1 as f32) / viewport.pixels_per_point as f32;
        let (screen, is_narrow, is_touch) =
            (Rect::from_min_size(pos2(0.0, 0.0), size), size.x < NARROW, viewport.is_touch);
        let margin = if is_narrow || size.y < SHORT { 12.0 } else { 16.0 };
        let (within_margin, most) = (
            screen.union(Rect::from_min_size(screen.min, SMALLEST)).shrink(margin),
            if size.x < TWO_PANELS { 1 } else { 2 },
        );
        let panels = panels.filter(|_| size.x >= SMALLEST.x && size.y >= SMALLEST.y);
        let shown = panels.iter().flat_map(|panels| panels.newest_first()).take(most).copied().collect();
        let (menu, dock, strip, stage) = (None, None, None, within_margin);
        let mut layout = Self { screen, is_narrow, panels: shown, menu, dock, strip, stage, within_margin, is_touch };
        if panels.is_some() {
            layout.place_bars();
        }
        layout
    }

    fn place_bars(&mut self) {
        if let Some(drawer) = self.panels.iter().find(|panel| self.is_drawer(**panel)) {
            self.stage.max.x -= self.width(*drawer) + self.within_margin.left();
        }
        let stage = self.stage;
        // The menu and the dock would be in the way of a panel that needs all the height that there is.
        let is_crowded_out = self.is_short() && self.panels.iter().any(|panel| !self.is_drawer(*panel));
        if stage.width() < 270.0 || stage.height() < 150.0 || is_crowded_out && !self.is_narrow {
            return;
        }
        let menu = vec2(if self.is_narrow { stage.width() } else { MENU_WIDTH.min(stage.width()) }, 48.0);
        let menu = egui::Align2::RIGHT_TOP
            .align_size_within_rect(menu + vec2(0.0, if self.is_touch { 4.0 } else { 0.0 }), stage);
        (self.menu, self.stage.min.y) = (Some(menu), menu.bottom() + SPACING);
        if self.is_narrow && !self.panels.is_empty() {
            return;
        }
        let dock = if stage.width() < TWO_ROW_DOCK.x { TWO_ROW_DOCK } else { DOCK };
        let dock = egui::Align2::CENTER_BOTTOM.align_size_within_rect(dock.min(stage.size()), stage);
        (self.dock, self.stage.max.y) = (Some(dock), dock.top() - SPACING);
        if self.panels.contains(&Panel::Workbench) && stage.width() >= 560.0 && self.stage.height() >= 460.0 {
            let most = Rect::from_x_y_ranges(dock.x_range(), self.stage.y_range());
            self.strip = Some(PanelSpace { most, keeps_to: Align::Max, is_filled: false });
        }
    }

    /// Whether the Launch panel must be compact, to leave the city more of the height.
    pub fn has_small_tiles(&self) -> bool {
        self.is_narrow || self.screen.height() < 720.0
    }

    fn is_short(&self) -> bool {
        self.screen.height() < SHORT
    }

    fn is_drawer(&self, panel: Panel) -> bool {
        !self.is_narrow && panel.side() == Side::Right && (panel == Panel::Workbench || self.is_short())
    }

    pub fn shows(&self, panel: Panel) -> bool {
        self.panels.contains(&panel)
    }

    fn width(&self, panel: Panel) -> f32 {
        match panel {
            Panel::Card => 360.0,
            Panel::Guide => 408.0,
            Panel::Mood | Panel::Record => 368.0,
            Panel::Workbench if self.screen.width() >= TWO_COLUMNS => 624.0,
            Panel::Workbench => 328.0,
            Panel::Launch => DOCK.x,
            Panel::Cities => 1184.0,
        }
        .min(self.within_margin.width())
    }

    /// Roughly the height of a panel's contents.
    fn height(&self, panel: Panel) -> f32 {
        match panel {
            Panel::Card => 320.0,
            Panel::Mood => 496.0,
            Panel::Launch if self.is_narrow => 256.0,
            Panel::Launch if self.has_small_tiles() => 136.0,
            Panel::Launch => 168.0,
            Panel::Record if self.is_narrow => 384.0,
            Panel::Guide | Panel::Workbench | Panel::Record | Panel::Cities => 600.0,
        }
    }

    pub fn room(&self, panel: Panel) -> PanelSpace {
        let (width, stage) = (self.width(panel), self.stage);
        let room = |left: f32, within: Rect, keeps_to| PanelSpace {
            most: Rect::from_x_y_ranges(left..=left + width, within.y_range()),
            keeps_to,
            is_filled: self.is_drawer(panel),
        };
        match panel.side() {
            _ if self.is_narrow => {
                let share = match panel {
                    Panel::Cities => 1.0,
                    Panel::Record => 0.62,
                    _ => 0.56,
                };
                let top = (self.screen.height() * (1.0 - share)).min(self.screen.height() - 300.0).max(stage.top());
                PanelSpace { most: self.screen.with_min_y(top), keeps_to: Align::Max, is_filled: false }
            }
            _ if self.is_drawer(panel) => room(self.within_margin.right() - width, self.within_margin, Align::Min),
            Side::Right => {
                room(stage.right() - width, stage, if panel == Panel::Guide { Align::Min } else { Align::Max })
            }
            Side::Left if self.strip.is_some() => room(stage.left(), stage, Align::Min),
            Side::Left => room(stage.left(), stage, if panel == Panel::Card { Align::Center } else { Align::Max }),
            Side::Middle => room(
                stage.center().x - width / 2.0,
                stage,
                if panel == Panel::Cities { Align::Center } else { Align::Max },
            ),
        }
    }

    /// Roughly where a panel stands.
    pub fn place(&self, panel: Panel) -> Rect {
        self.room(panel).place(self.height(panel))
    }

    /// What the panels leave. A card that floats counts only `with_card`, and the menu and the dock only `with_bars`.
    pub fn free(&self, with_card: bool, with_bars: bool) -> Rect {
        let mut free = self.screen;
        if with_bars || self.shows(Panel::Record) || self.is_narrow && !self.panels.is_empty() {
            free.min.y = self.menu.map_or(0.0, |menu| menu.bottom());
            free.max.y = self.dock.map_or(free.bottom(), |dock| dock.top());
        }
        if let Some(strip) = self.strip {
            free.max.y = strip.most.bottom() - STRIP_HEIGHT;
        }
        for panel in &self.panels {
            let place = self.place(*panel);
            match panel.side() {
                _ if *panel == Panel::Cities || *panel == Panel::Card && !with_card => {}
                Side::Left if !self.is_narrow => free.min.x = place.right(),
                Side::Right if !self.is_narrow => free.max.x = place.left(),
                _ => free.max.y = place.top(),
            }
        }
        // Only a viewfinder in the middle shows just what a camera of its own would see.
        let centred = free.with_min_x(free.left().max(self.screen.right() - free.right()));
        if self.shows(Panel::Record) && centred.width() >= 0.55 * free.width() {
            free = centred;
        }
        if free.width() < 40.0 || free.height() < 40.0 { self.screen } else { free }
    }

    /// The frame of what is recorded in this `size`.
    pub fn viewfinder(&self, size: (u32, u32)) -> Rect {
        let (free, size) = (self.free(false, true), vec2(size.0 as f32, size.1 as f32));
        let room = (free.size() - Vec2::splat(if self.is_narrow { 20.0 } else { 40.0 })).max(Vec2::splat(8.0));
        Rect::from_center_size(free.center(), size * (room / size).min_elem())
    }

    /// How many times as much the screen must show for a viewfinder in its middle to hold the whole view.
    pub fn widening(&self, size: (u32, u32)) -> f64 {
        let finder = self.viewfinder(size);
        let is_in_the_middle = (finder.center() - self.screen.center()).length() < 0.03 * self.screen.height();
        if self.shows(Panel::Record) && is_in_the_middle {
            (self.screen.height() / finder.height()).into()
        } else {
            1.0
        }
    }

    /// The margins round a part of the screen.
    pub fn margins(&self, part: Rect) -> Margins {
        let share = |x: f32, y: f32| DVec2::new((x / self.screen.width()).into(), (y / self.screen.height()).into());
        Margins {
            low: share(part.left(), self.screen.bottom() - part.bottom()),
            high: share(self.screen.right() - part.right(), part.top()),
        }
    }

    /// The screen position of a point of the picture, which runs from -1 to 1.
    pub fn on_screen(&self, point: DVec2) -> egui::Pos2 {
        self.screen.lerp_inside(vec2(0.5 + 0.5 * point.x as f32, 0.5 - 0.5 * point.y as f32))
    }
}
