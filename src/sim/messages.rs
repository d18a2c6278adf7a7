//! What goes into a worker, and what comes out. Both keep their order.

use std::sync::Arc;

use super::{
    chart::PopulationChart,
    new_city::NewCity,
    setup::Setup,
    shot::{KeyframeEdit, Shot},
};
use crate::{
    city::{Snapshot, ZoneCount},
    failure::Cancel,
    journal::{Edit, Journal, Stroke},
    life::{Rect, Repeat},
    objects::Inventory,
    settings::Speed,
};

pub(crate) enum Command {
    ToggleRun,
    Run,
    Pause,
    /// While there is a goal, running means going to that generation at once, and waiting there.
    Aim(Option<u64>),
    /// Pauses and moves by so many generations.
    Step(i64),
    /// Pauses and goes to any generation.
    Seek(u64),
    /// Goes back to the beginning, from which all that was drawn will be drawn again.
    Restart,
    /// Ends every earlier seek at the generation that it has reached.
    Stop,
    Speed(Speed),
    Threads(usize),
    /// Whether to keep taking a census.
    Census(bool),
    /// Edits with the same stroke number are undone together.
    Edit {
        stroke: u64,
        edit: Edit,
    },
    EditShot(KeyframeEdit),
    Undo,
    Redo,
    /// Replaces the city, unless that fails or is cancelled.
    Load(Box<NewCity>, Cancel),
    /// Asks for a status of all that came before, and then [`WorkerEvent::Marked`].
    Mark,
    /// The last status has been shown, so another is worth making. This command is neither queued nor counted.
    Shown,
}

pub(crate) enum WorkerEvent {
    Status(Box<Status>),
    Notice(Notice),
    Marked,
    Census(Arc<Inventory>),
    /// The progress of a slow seek; none once it has ended.
    Progress(Option<Progress>),
    /// The cells that were selected are here after all: a rearrangement was refused, undone or redone.
    Selected(Rect),
}

#[derive(Clone, Copy)]
pub(crate) struct Progress {
    pub target: u64,
    /// The share of the seek that is done, from 0 to 1.
    pub share: f64,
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
pub(crate) enum RunState {
    Running,
    Paused,
    /// The city was running, and reached a limit. The next city will run.
    Halted,
}

/// Goes up with each new city, and with each change to its journal.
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
    /// The whole journal, and how many of its entries the snapshot includes.
    pub journal: Journal,
    pub applied: usize,
    /// The strokes that can be undone.
    pub strokes: Arc<[Stroke]>,
    pub can_undo: bool,
    pub can_redo: bool,
    pub shot: Shot,
    pub chart: PopulationChart,
    /// How many commands have been carried out.
    pub handled: u64,
    pub motion: RunState,
    pub speed: Speed,
    pub settled: bool,
    /// How the city repeats, if it is known to from here on.
    pub repeat: Option<Repeat>,
    pub zone_count: ZoneCount,
    /// The latest generation reached since the last edit or restart, or the latest that has an edit.
    pub furthest: u64,
}

impl Status {
    pub fn is_running(&self) -> bool {
        self.motion == RunState::Running
    }
}
