//! The session's side of the worker: what has been sent, and what is known to have been done.

use crate::{
    city::Land,
    failure::Cancel,
    journal::Edit,
    sim::{Command, KeyframeEdit, NewCity, Progress, Shot, Status},
};

struct Load {
    /// The load's place among the commands, from 1.
    number: u64,
    cancel: Cancel,
    keeps_camera: bool,
}

/// What a status brought.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrival {
    SameCity,
    FailedLoad,
    NewCity { keeps_camera: bool },
}

pub(super) struct WorkerClient {
    status: Status,
    /// The shot, with the changes that are still on their way, so that typing never waits for the worker.
    shot: Shot,
    is_shown: bool,
    outbox: Vec<Command>,
    /// How many commands have been sent, and the place among them of the last that may change cells by hand.
    sent: u64,
    last_edit: u64,
    /// The place among them of the last that goes to a generation.
    last_seek: u64,
    load: Option<Load>,
    progress: Option<Progress>,
    /// Flat land, which the camera and the pointer use while the map is shown.
    level: Option<Land>,
}

impl WorkerClient {
    pub fn new(status: Status) -> Self {
        Self {
            shot: status.shot.clone(),
            status,
            is_shown: true,
            outbox: Vec::new(),
            sent: 0,
            last_edit: 0,
            load: None,
            last_seek: 0,
            progress: None,
            level: None,
        }
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    pub fn shot(&self) -> &Shot {
        &self.shot
    }

    pub fn land(&self) -> &Land {
        self.level.as_ref().unwrap_or(&self.status.snapshot.plan.land)
    }

    pub fn set_level(&mut self, is_level: bool) {
        self.level = is_level.then(|| Land::flat(self.status.snapshot.plan.grid));
    }

    pub fn send(&mut self, command: Command) {
        self.sent += 1;
        self.outbox.push(command);
    }

    /// An edit would reach a city or a generation that the user has not seen, if another is on its way.
    pub fn takes_edits(&self) -> bool {
        !self.is_loading() && self.progress.is_none()
    }

    pub fn edit(&mut self, stroke: u64, edit: Edit) {
        if self.takes_edits() {
            self.change(Command::Edit { stroke, edit });
        }
    }

    /// Sends a command that may change the journal, unless another city would get it by mistake.
    pub fn change(&mut self, command: Command) {
        if !self.is_loading() {
            self.send(command);
            self.last_edit = self.sent;
        }
    }

    /// Returns whether the edit was sent.
    pub fn edit_shot(&mut self, edit: KeyframeEdit) -> bool {
        if !self.is_loading() {
            self.shot = self.shot.edited(&edit);
            self.send(Command::EditShot(edit));
        }
        !self.is_loading()
    }

    /// Overtakes any load that is under way.
    pub fn load(&mut self, city: NewCity, keeps_camera: bool) {
        self.cancel_load();
        let cancel = Cancel::default();
        self.send(Command::Load(city.into(), cancel.clone()));
        self.load = Some(Load { number: self.sent, cancel, keeps_camera });
    }

    pub fn cancel_load(&self) {
        self.load.iter().for_each(|load| load.cancel.request());
    }

    pub fn is_loading(&self) -> bool {
        self.load.is_some()
    }

    pub fn seek(&mut self, target: u64) {
        self.send(Command::Seek(target));
        self.last_seek = self.sent;
    }

    pub fn is_seeking(&self) -> bool {
        self.progress.is_some() || self.status.handled < self.last_seek
    }

    /// The progress of a slow seek.
    pub fn progress(&self) -> Option<Progress> {
        self.progress
    }

    pub fn note_progress(&mut self, progress: Option<Progress>) {
        self.progress = progress;
    }

    pub fn has_edits_on_the_way(&self) -> bool {
        self.status.handled < self.last_edit
    }

    pub fn is_caught_up(&self) -> bool {
        self.status.handled == self.sent
    }

    pub fn receive(&mut self, status: Status) -> Arrival {
        let is_new_city = status.revision.city != self.status.revision.city;
        let ended = self.load.take_if(|load| load.number <= status.handled);
        if is_new_city || status.handled == self.sent {
            self.shot = status.shot.clone();
        }
        self.status = status;
        self.is_shown = false;
        match ended {
            _ if is_new_city => Arrival::NewCity { keeps_camera: ended.is_some_and(|load| load.keeps_camera) },
            Some(_) => Arrival::FailedLoad,
            None => Arrival::SameCity,
        }
    }

    /// Call it for each frame. A running worker makes no more statuses than that.
    pub fn note_shown(&mut self) {
        if !std::mem::replace(&mut self.is_shown, true) {
            self.outbox.push(Command::Shown);
        }
    }

    pub fn take_commands(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.outbox)
    }
}
