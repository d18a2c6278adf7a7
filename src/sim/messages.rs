//! What goes into a worker, and what comes out. Both keep their order.

use std::sync::Arc;

use super::{
    drawing::{Brush, Drawing},
    new_city::NewCity,
    rearrangement::Rearrangement,
    setup::Setup,
};
use crate::{
    city::{Census, Snapshot},
    failure::Cancel,
    life::{Rect, Repeat},
    settings::Speed,
};

pub(crate) enum Command {
    ToggleRun,
    Run,
    /// While there is a goal, running means going to that generation at once, and waiting there.
    Aim(Option<u64>),
    /// Pauses and moves by so many generations.
    Step(i64),
    /// Pauses and goes to a kept generation.
    Seek(u64),
    /// Pauses and goes to any generation, or as far as it has come when it is cancelled.
    GoTo(u64, Cancel),
    Speed(Speed),
    Threads(usize),
    /// Lots with the same stroke number are undone together.
    Draw {
        stroke: u64,
        brush: Brush,
        lots: Vec<(i64, i64)>,
    },
    /// Is a stroke of its own.
    Rearrange {
        stroke: u64,
        lots: Rect,
        how: Rearrangement,
    },
    /// Goes back to the first generation, from which all that was drawn will be drawn again.
    Replay,
    Undo,
    Redo,
    /// Replaces the city, unless that fails or is cancelled.
    Load(Box<NewCity>, Cancel),
    /// Asks for a status of all that came before, and then [`Event::Marked`].
    Mark,
    /// The last status has been shown, so another is worth making. It waits for nothing, and is not counted.
    Shown,
}

pub(crate) enum Event {
    Status(Status),
    Notice(Notice),
    Marked,
    /// The share of the way to a generation that lies behind.
    Progress(f64),
    /// The cells that were selected are here after all: a rearrangement was refused, undone or redone.
    Selected(Rect),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    Info(String),
    Error(String),
}

impl From<anyhow::Error> for Notice {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(format!("{error:#}"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Running,
    Paused,
    /// It was running, and reached a limit. The next city will run.
    Halted,
}

/// Goes up with each new city, and with each change made by hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Revision {
    pub city: u64,
    pub edits: u64,
}

/// One moment of the simulation.
#[derive(Clone)]
pub(crate) struct Status {
    pub snapshot: Snapshot,
    pub setup: Arc<Setup>,
    pub revision: Revision,
    /// Whether it is rewound that far, and so lacks some of the drawing.
    pub is_before_last_edit: bool,
    /// What has been drawn since the first generation, if a list can tell it.
    pub drawing: Option<Drawing>,
    /// How many commands have been carried out.
    pub handled: u64,
    pub motion: Motion,
    pub speed: Speed,
    pub settled: bool,
    /// If it is known to repeat from here on.
    pub repeat: Option<Repeat>,
    pub census: Census,
    /// The generations that can be gone back to; none if the grid is too large for that.
    pub kept: Option<(u64, u64)>,
    pub can_replay: bool,
}

impl Status {
    pub fn is_running(&self) -> bool {
        self.motion == Motion::Running
    }
}
