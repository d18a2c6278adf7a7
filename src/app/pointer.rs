//! The pointer, its current tool, and what pressing and dragging do.

use glam::{DVec2, DVec3};

use super::{
    action::MouseButton,
    client::WorkerClient,
    rig::CameraRig,
    tool::{Tool, line},
};
use crate::{
    city::Land,
    journal::{Brush, Edit, Rearrangement},
    life::{Cell, Rect},
    pattern::MAX_COORDINATE,
    view::Camera,
};

/// A press that strays further than this is no click; in halves of the picture's height.
const CLICK_SLOP: f64 = 0.015;

/// What letting go of the button asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Release {
    Nothing,
    Click,
    Launch,
}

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
    /// Carries the selection from one lot to another.
    Carry {
        from: (i64, i64),
        to: (i64, i64),
    },
    /// Aims a launch from a lot.
    Aim((i64, i64)),
}

#[derive(Default)]
pub(super) struct Pointer {
    /// From -1 to 1, rightward and upward; none if it has left the picture.
    position: Option<DVec2>,
    drag: Option<Drag>,
    /// Where the button went down, while that may still be a click.
    click: Option<DVec2>,
    tool: Tool,
    /// Whether the brush was selected automatically, so that asking for it must not deselect it.
    is_brush_offered: bool,
    strokes: u64,
}

impl Pointer {
    pub fn new(selection: Option<Rect>) -> Self {
        Self { tool: selection.map_or(Tool::Camera, |_| Tool::Select(selection)), ..Self::default() }
    }

    pub fn selection(&self) -> Option<Rect> {
        if let Tool::Select(lots) = self.tool { lots } else { None }
    }

    pub fn select(&mut self, lots: Rect) {
        (self.tool, self.drag) = (Tool::Select(Some(lots)), None);
    }

    /// Follows cells that have moved, unless the user has gone on to something else.
    pub fn reselect(&mut self, lots: Rect) {
        if self.selection().is_some() && self.drag.is_none() {
            self.select(lots);
        }
    }

    /// Where the selection would be if it were let go now, while it is being dragged.
    pub fn carried_to(&self, client: &WorkerClient) -> Option<Rect> {
        let Some(Drag::Carry { from, to }) = self.drag else { return None };
        let how = Rearrangement::Move(to.0 - from.0, to.1 - from.1);
        Some(how.destination(self.selection()?, client.status().snapshot.plan.grid.limits()))
    }

    pub fn rearrange(&mut self, how: Rearrangement, client: &mut WorkerClient) {
        if let Some(lots) = self.selection().filter(|_| client.takes_edits()) {
            self.edit(Edit::Rearrange(lots, how), client);
            self.select(how.destination(lots, client.status().snapshot.plan.grid.limits()));
        }
    }

    pub fn offer_a_brush(&mut self) {
        (self.tool, self.is_brush_offered) = (Tool::Brush(Brush::Build), true);
    }

    pub fn toggle_selecting(&mut self) {
        self.tool = if matches!(self.tool, Tool::Select(_)) { Tool::Camera } else { Tool::Select(None) };
    }

    /// Resets it for another city, which starts with no tool selected.
    pub fn start_over(&mut self, selection: Option<Rect>) {
        *self = Self { position: self.position, strokes: self.strokes, ..Self::new(selection) };
    }

    /// Makes an edit that is an undo step of its own.
    pub fn edit(&mut self, edit: Edit, client: &mut WorkerClient) {
        self.strokes += 1;
        client.edit(self.strokes, edit);
    }

    /// Where a launch is being aimed from.
    pub fn aiming_from(&self) -> Option<(i64, i64)> {
        if let Some(Drag::Aim(from)) = self.drag { Some(from) } else { None }
    }

    pub fn position(&self) -> Option<DVec2> {
        self.position
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn tool(&self) -> &Tool {
        &self.tool
    }

    /// Selects a tool, and returns the previous one.
    pub fn take_up(&mut self, tool: Tool) -> Tool {
        std::mem::replace(&mut self.tool, tool)
    }

    pub fn toggle_drawing(&mut self) {
        let is_offered = std::mem::take(&mut self.is_brush_offered);
        self.tool =
            if matches!(self.tool, Tool::Brush(_)) && !is_offered { Tool::Camera } else { Tool::Brush(Brush::Build) };
    }

    pub fn turn(&mut self, client: &mut WorkerClient) {
        match &mut self.tool {
            Tool::Pattern(pattern) => pattern.turn(),
            _ => self.rearrange(Rearrangement::Turn, client),
        }
    }

    pub fn flip(&mut self, client: &mut WorkerClient) {
        match &mut self.tool {
            Tool::Pattern(pattern) => pattern.flip(),
            _ => self.rearrange(Rearrangement::Flip, client),
        }
    }

    pub fn lot(&self, camera: &Camera, land: &Land, aspect: f64) -> Option<(i64, i64)> {
        let ray = camera.ray(self.position?, aspect);
        let point = ray.at(ray.reach_ground(land)?);
        // On the plane, only where a pattern file could say.
        (point.abs().max_element() < MAX_COORDINATE as f64).then(|| (point.x.floor() as i64, point.z.floor() as i64))
    }

    /// Returns a warning if a pattern was placed only in part.
    pub fn press(
        &mut self,
        button: MouseButton,
        shift: bool,
        rig: &mut CameraRig,
        client: &mut WorkerClient,
        aspect: f64,
    ) -> Option<String> {
        self.release(rig, client);
        (self.strokes, self.is_brush_offered) = (self.strokes + 1, false);
        let lot = self.lot(&rig.shown(client.land()), client.land(), aspect);
        let is_on_a_cell = lot.is_some_and(|(x, y)| client.status().snapshot.cells.lot(x, y).alive);
        self.click = self.position.filter(|_| self.tool == Tool::Camera && button == MouseButton::Left && !shift);
        self.drag = Some(match (&self.tool, button, shift) {
            // While drawing, Shift gives the camera back.
            (Tool::Camera, MouseButton::Left, false)
            | (Tool::Brush(_) | Tool::Pattern(_) | Tool::Select(_) | Tool::Launch, MouseButton::Right, true)
                if !rig.is_flat() =>
            {
                Drag::Orbit
            }
            // On the map a click turns a cell on or off, as it does on paper.
            (Tool::Brush(Brush::Build), MouseButton::Left, false) if rig.is_flat() && is_on_a_cell => {
                Drag::Stroke { brush: Brush::Clear, last: None }
            }
            (Tool::Brush(brush), MouseButton::Left, false) => Drag::Stroke { brush: *brush, last: None },
            (Tool::Brush(_), MouseButton::Right, false) => Drag::Stroke { brush: Brush::Clear, last: None },
            (Tool::Select(selection), MouseButton::Left, false) => {
                match lot.filter(|(x, y)| selection.is_some_and(|lots| lots.contains(*x, *y))) {
                    Some(from) => Drag::Carry { from, to: from },
                    None => Drag::Select(None),
                }
            }
            (Tool::Pattern(pattern), MouseButton::Left, false) => {
                let lot = lot.filter(|_| client.takes_edits())?;
                return self.place(pattern.at(lot).collect(), client);
            }
            (Tool::Launch, MouseButton::Left, false) => Drag::Aim(lot?),
            _ => Drag::Pan(None),
        });
        self.move_to(self.position, rig, client, aspect);
        None
    }

    fn place(&mut self, cells: Vec<Cell>, client: &mut WorkerClient) -> Option<String> {
        let (plan, count) = (&client.status().snapshot.plan, cells.len());
        let cells = cells.into_iter().filter_map(|(x, y, state)| plan.grid.resolve(x, y).map(|(x, y)| (x, y, state)));
        let cells: Vec<_> = cells.filter(|(x, y, _)| plan.land.is_open(*x, *y)).collect();
        let fallen = count - cells.len();
        for (brush, lots) in Brush::strokes(cells) {
            client.edit(self.strokes, Edit::Paint(brush, lots.into()));
        }
        self.tool = Tool::Camera;
        (fallen > 0).then(|| format!("{fallen} of its {count} cells fell off the grid, in water or on steep ground."))
    }

    pub fn move_to(&mut self, to: Option<DVec2>, rig: &mut CameraRig, client: &mut WorkerClient, aspect: f64) {
        let from = std::mem::replace(&mut self.position, to);
        let (Some(drag), Some(to)) = (self.drag, to) else { return };
        self.click.take_if(|pressed| ((to - *pressed) * DVec2::new(aspect, 1.0)).length() > CLICK_SLOP);
        match drag {
            Drag::Aim(_) => drop(rig.take_hold(to, client.land(), aspect)),
            Drag::Orbit => rig.orbit((to - from.unwrap_or(to)) * DVec2::new(aspect, 1.0) / 2.0),
            Drag::Pan(None) => self.drag = Some(Drag::Pan(rig.take_hold(to, client.land(), aspect))),
            Drag::Pan(Some(held)) => rig.drag_ground(held, to, aspect),
            Drag::Select(first) => {
                rig.take_hold(to, client.land(), aspect);
                let lot =
                    self.lot(&rig.shown(client.land()), client.land(), aspect).map(|(x, y)| Rect::new(x, y, 1, 1));
                if let (Some(lot), Tool::Select(selection)) = (lot, &mut self.tool) {
                    // A mere click selects nothing.
                    let lots = first.filter(|first| *first != lot).map(|first| first.union(&lot));
                    let grid = client.status().snapshot.plan.grid.limits();
                    *selection = lots.and_then(|lots| lots.intersection(&grid.unwrap_or(lots)));
                    self.drag = Some(Drag::Select(first.or(Some(lot))));
                }
            }
            Drag::Carry { from, to: last } => {
                rig.take_hold(to, client.land(), aspect);
                let to = self.lot(&rig.shown(client.land()), client.land(), aspect).unwrap_or(last);
                self.drag = Some(Drag::Carry { from, to });
            }
            Drag::Stroke { brush, last } => {
                rig.take_hold(to, client.land(), aspect);
                let lot = self.lot(&rig.shown(client.land()), client.land(), aspect);
                if let Some(lot) = lot.filter(|_| lot != last) {
                    client.edit(self.strokes, Edit::Paint(brush, line(last.unwrap_or(lot), lot).into()));
                }
                self.drag = Some(Drag::Stroke { brush, last: lot });
            }
        }
    }

    pub fn zoom(&self, factor: f64, rig: &mut CameraRig, land: &Land, aspect: f64) {
        rig.zoom(factor, self.position.unwrap_or_default(), land, aspect);
        // Ground that is held must not slip, and the next move would undo a zoom that was still easing.
        if let Some(Drag::Pan(_)) = self.drag {
            rig.arrive();
        }
    }

    pub fn release(&mut self, rig: &mut CameraRig, client: &mut WorkerClient) -> Release {
        match self.drag.take() {
            Some(Drag::Aim(_)) if self.tool == Tool::Launch => return Release::Launch,
            Some(Drag::Pan(_)) => rig.let_go(client.land()),
            Some(Drag::Carry { from, to }) if from != to => {
                self.rearrange(Rearrangement::Move(to.0 - from.0, to.1 - from.1), client)
            }
            Some(Drag::Carry { .. }) if self.selection().is_some() => self.tool = Tool::Select(None),
            _ => {}
        }
        self.click.take().map_or(Release::Nothing, |_| Release::Click)
    }
}
