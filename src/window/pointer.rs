//! What pressing and dragging do.

use glam::{DVec2, DVec3};

use super::{
    action::Button,
    drawing::{Tool, line},
    session::Session,
};
use crate::{
    city::Building,
    pattern::MAX_COORDINATE,
    sim::{Brush, Command},
};

#[derive(Clone, Copy)]
pub(super) enum Drag {
    Orbit,
    /// Holds a point of the ground, once there is one under the cursor.
    Pan(Option<DVec3>),
    Stroke {
        brush: Brush,
        last: Option<(i64, i64)>,
    },
}

impl Session {
    pub fn lot_under_pointer(&self) -> Option<(i64, i64)> {
        let ray = self.camera().ray(self.pointer?, self.aspect());
        let point = ray.at(ray.reach_ground(self.land())?);
        // On the plane, only where a pattern file could say.
        (point.abs().max_element() < MAX_COORDINATE as f64).then(|| (point.x.floor() as i64, point.z.floor() as i64))
    }

    pub fn building_under_pointer(&self) -> Option<Building> {
        self.camera().ray(self.pointer.filter(|_| self.drag.is_none())?, self.aspect()).pick(&self.status.snapshot)
    }

    pub(super) fn press(&mut self, button: Button, shift: bool) {
        self.release();
        self.stroke += 1;
        self.drag = match (&self.tool, button, shift) {
            // While drawing, Shift gives the camera back.
            (Tool::Camera, Button::Left, false) | (Tool::Brush(_) | Tool::Stamp(_), Button::Right, true) => {
                Some(Drag::Orbit)
            }
            (Tool::Brush(brush), Button::Left, false) => Some(Drag::Stroke { brush: *brush, last: None }),
            (Tool::Brush(_), Button::Right, false) => Some(Drag::Stroke { brush: Brush::Clear, last: None }),
            (Tool::Stamp(stamp), Button::Left, false) => {
                if let Some(lots) = self.lot_under_pointer().map(|lot| stamp.at(lot).collect()) {
                    self.place(lots);
                }
                None
            }
            _ => Some(Drag::Pan(None)),
        };
        self.move_pointer(self.pointer);
    }

    fn place(&mut self, lots: Vec<(i64, i64)>) {
        let plan = &self.status.snapshot.plan;
        let (count, lots) = (lots.len(), lots.into_iter().filter_map(|(x, y)| plan.grid.resolve(x, y)));
        let lots: Vec<_> = lots.filter(|(x, y)| plan.land.is_open(*x, *y)).collect();
        if lots.len() < count {
            self.inform(format!(
                "{} of its {count} cells fell off the grid, in water or on steep ground.",
                count - lots.len()
            ));
        }
        self.runner.send(Command::Draw { stroke: self.stroke, brush: Brush::Build, lots });
        self.tool = Tool::Camera;
    }

    pub(super) fn move_pointer(&mut self, to: Option<DVec2>) {
        let from = std::mem::replace(&mut self.pointer, to);
        let (Some(drag), Some(to)) = (self.drag, to) else { return };
        let (plan, aspect) = (self.status.snapshot.plan.clone(), self.aspect());
        match drag {
            Drag::Orbit => self.rig.orbit((to - from.unwrap_or(to)) * DVec2::new(aspect, 1.0) / 2.0),
            Drag::Pan(None) => self.drag = Some(Drag::Pan(self.rig.take_hold(to, &plan.land, aspect))),
            Drag::Pan(Some(held)) => self.rig.drag_ground(held, to, aspect),
            Drag::Stroke { brush, last } => {
                self.rig.take_hold(to, &plan.land, aspect);
                let lot = self.lot_under_pointer();
                if let Some(lot) = lot.filter(|_| lot != last) {
                    self.runner.send(Command::Draw {
                        stroke: self.stroke,
                        brush,
                        lots: line(last.unwrap_or(lot), lot),
                    });
                }
                self.drag = Some(Drag::Stroke { brush, last: lot });
            }
        }
        self.shows_hint &= from == Some(to);
    }

    pub(super) fn release(&mut self) {
        if let Some(Drag::Pan(_)) = self.drag.take() {
            self.rig.let_go(&self.status.snapshot.plan.land);
        }
    }
}
