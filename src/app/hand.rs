//! The pointer, the tool in hand, and what pressing and dragging do.

use glam::{DVec2, DVec3};

use super::{
    action::Button,
    link::Link,
    rig::Rig,
    tool::{Tool, line},
};
use crate::{
    city::Land,
    life::Rect,
    pattern::MAX_COORDINATE,
    sim::{Brush, Command},
    view::Camera,
};

#[derive(Clone, Copy)]
enum Drag {
    Orbit,
    /// Holds a point of the ground, once there is one under the cursor.
    Pan(Option<DVec3>),
    Stroke {
        brush: Brush,
        last: Option<(i64, i64)>,
    },
    /// From a lot, once there is one under the cursor.
    Select(Option<Rect>),
}

#[derive(Default)]
pub(super) struct Hand {
    /// From -1 to 1, rightward and upward; none if it has left the picture.
    pointer: Option<DVec2>,
    drag: Option<Drag>,
    tool: Tool,
    strokes: u64,
}

impl Hand {
    pub fn new(selection: Option<Rect>) -> Self {
        Self { tool: selection.map_or(Tool::Camera, |_| Tool::Select(selection)), ..Self::default() }
    }

    pub fn selection(&self) -> Option<Rect> {
        if let Tool::Select(lots) = self.tool { lots } else { None }
    }

    pub fn toggle_selecting(&mut self) {
        self.tool = if matches!(self.tool, Tool::Select(_)) { Tool::Camera } else { Tool::Select(None) };
    }

    /// For another city, in which the same lots mean nothing.
    pub fn start_over(&mut self, selection: Option<Rect>) {
        if self.selection().or(selection).is_some() {
            self.tool = Self::new(selection).tool;
        }
    }

    pub fn pointer(&self) -> Option<DVec2> {
        self.pointer
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn tool(&self) -> &Tool {
        &self.tool
    }

    /// Returns the one that it had.
    pub fn take_up(&mut self, tool: Tool) -> Tool {
        std::mem::replace(&mut self.tool, tool)
    }

    pub fn toggle_drawing(&mut self) {
        self.tool = if matches!(self.tool, Tool::Brush(_)) { Tool::Camera } else { Tool::Brush(Brush::Build) };
    }

    pub fn turn(&mut self) {
        if let Tool::Pattern(pattern) = &mut self.tool {
            pattern.turn();
        }
    }

    pub fn flip(&mut self) {
        if let Tool::Pattern(pattern) = &mut self.tool {
            pattern.flip();
        }
    }

    pub fn lot(&self, camera: &Camera, land: &Land, aspect: f64) -> Option<(i64, i64)> {
        let ray = camera.ray(self.pointer?, aspect);
        let point = ray.at(ray.reach_ground(land)?);
        // On the plane, only where a pattern file could say.
        (point.abs().max_element() < MAX_COORDINATE as f64).then(|| (point.x.floor() as i64, point.z.floor() as i64))
    }

    /// Returns a warning if a pattern was placed only in part.
    pub fn press(
        &mut self,
        button: Button,
        shift: bool,
        rig: &mut Rig,
        link: &mut Link,
        aspect: f64,
    ) -> Option<String> {
        self.release(rig, link.land());
        self.strokes += 1;
        self.drag = Some(match (&self.tool, button, shift) {
            // While drawing, Shift gives the camera back.
            (Tool::Camera, Button::Left, false)
            | (Tool::Brush(_) | Tool::Pattern(_) | Tool::Select(_), Button::Right, true) => Drag::Orbit,
            (Tool::Brush(brush), Button::Left, false) => Drag::Stroke { brush: *brush, last: None },
            (Tool::Brush(_), Button::Right, false) => Drag::Stroke { brush: Brush::Clear, last: None },
            (Tool::Select(_), Button::Left, false) => Drag::Select(None),
            (Tool::Pattern(pattern), Button::Left, false) => {
                let lot = self.lot(&rig.camera(link.land()), link.land(), aspect).filter(|_| !link.is_loading())?;
                return self.place(pattern.at(lot).collect(), link);
            }
            _ => Drag::Pan(None),
        });
        self.move_to(self.pointer, rig, link, aspect);
        None
    }

    fn place(&mut self, lots: Vec<(i64, i64)>, link: &mut Link) -> Option<String> {
        let plan = &link.status().snapshot.plan;
        let (count, lots) = (lots.len(), lots.into_iter().filter_map(|(x, y)| plan.grid.resolve(x, y)));
        let lots: Vec<_> = lots.filter(|(x, y)| plan.land.is_open(*x, *y)).collect();
        let fallen = count - lots.len();
        link.edit(Command::Draw { stroke: self.strokes, brush: Brush::Build, lots });
        self.tool = Tool::Camera;
        (fallen > 0).then(|| format!("{fallen} of its {count} cells fell off the grid, in water or on steep ground."))
    }

    pub fn move_to(&mut self, to: Option<DVec2>, rig: &mut Rig, link: &mut Link, aspect: f64) {
        let from = std::mem::replace(&mut self.pointer, to);
        let (Some(drag), Some(to)) = (self.drag, to) else { return };
        match drag {
            Drag::Orbit => rig.orbit((to - from.unwrap_or(to)) * DVec2::new(aspect, 1.0) / 2.0),
            Drag::Pan(None) => self.drag = Some(Drag::Pan(rig.take_hold(to, link.land(), aspect))),
            Drag::Pan(Some(held)) => rig.drag_ground(held, to, aspect),
            Drag::Select(first) => {
                rig.take_hold(to, link.land(), aspect);
                let lot = self.lot(&rig.camera(link.land()), link.land(), aspect).map(|(x, y)| Rect::new(x, y, 1, 1));
                if let (Some(lot), Tool::Select(selection)) = (lot, &mut self.tool) {
                    // A mere click selects nothing.
                    *selection = first.filter(|first| *first != lot).map(|first| first.union(&lot));
                    self.drag = Some(Drag::Select(first.or(Some(lot))));
                }
            }
            Drag::Stroke { brush, last } => {
                rig.take_hold(to, link.land(), aspect);
                let lot = self.lot(&rig.camera(link.land()), link.land(), aspect);
                if let Some(lot) = lot.filter(|_| lot != last) {
                    link.edit(Command::Draw { stroke: self.strokes, brush, lots: line(last.unwrap_or(lot), lot) });
                }
                self.drag = Some(Drag::Stroke { brush, last: lot });
            }
        }
    }

    pub fn zoom(&self, factor: f64, rig: &mut Rig, land: &Land, aspect: f64) {
        rig.zoom(factor, self.pointer.unwrap_or_default(), land, aspect);
        // Ground that is held must not slip, and the next move would undo a zoom that was still easing.
        if let Some(Drag::Pan(_)) = self.drag {
            rig.arrive();
        }
    }

    pub fn release(&mut self, rig: &mut Rig, land: &Land) {
        if let Some(Drag::Pan(_)) = self.drag.take() {
            rig.let_go(land);
        }
    }
}
