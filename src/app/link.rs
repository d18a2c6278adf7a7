//! The link to the worker: what has been sent, and what is known to have been done.

use crate::{
    city::Land,
    failure::Cancel,
    sim::{Command, NewCity, Status},
};

struct Load {
    /// Its place among the commands, from 1.
    number: u64,
    cancel: Cancel,
    keeps_camera: bool,
}

/// The way to a generation.
pub(super) struct Trip {
    number: u64,
    cancel: Cancel,
    pub target: u64,
    pub progress: f64,
}

/// What a status brought.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrival {
    SameCity,
    FailedLoad,
    NewCity { keeps_camera: bool },
}

pub(super) struct Link {
    status: Status,
    /// While that is rewound to before the last edit, the last status that was not.
    before_rewinding: Option<Status>,
    is_shown: bool,
    outbox: Vec<Command>,
    /// How many commands have been sent, and the place among them of the last that may change cells by hand.
    sent: u64,
    last_edit: u64,
    load: Option<Load>,
    trip: Option<Trip>,
    /// While the map is shown, this is the land that the camera and the pointer go by.
    level: Option<Land>,
}

impl Link {
    pub fn new(status: Status) -> Self {
        Self {
            status,
            before_rewinding: None,
            is_shown: true,
            outbox: Vec::new(),
            sent: 0,
            last_edit: 0,
            load: None,
            trip: None,
            level: None,
        }
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The last one that holds every edit.
    pub fn status_with_edits(&self) -> &Status {
        self.before_rewinding.as_ref().unwrap_or(&self.status)
    }

    pub fn land(&self) -> &Land {
        self.level.as_ref().unwrap_or(&self.status.snapshot.plan.land)
    }

    pub fn set_level(&mut self, is_level: bool) {
        self.level = is_level.then(|| Land::flat(self.status.snapshot.plan.grid));
    }

    pub fn send(&mut self, command: Command) {
        // Whatever else moves the city takes over from a trip, which might never end.
        if !matches!(command, Command::Speed(_) | Command::Threads(_) | Command::Mark) {
            self.cancel_trip();
        }
        self.sent += 1;
        self.outbox.push(command);
    }

    /// Does nothing while another city is on its way, which would bury the edit or get it by mistake.
    pub fn edit(&mut self, command: Command) {
        if !self.is_loading() {
            self.send(command);
            self.last_edit = self.sent;
        }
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

    pub fn go_to(&mut self, target: u64) {
        let cancel = Cancel::default();
        self.send(Command::GoTo(target, cancel.clone()));
        self.trip = Some(Trip { number: self.sent, cancel, target, progress: 0.0 });
    }

    pub fn cancel_trip(&self) {
        self.trip.iter().for_each(|trip| trip.cancel.request());
    }

    pub fn trip(&self) -> Option<&Trip> {
        self.trip.as_ref()
    }

    pub fn note_progress(&mut self, share: f64) {
        self.trip.iter_mut().for_each(|trip| trip.progress = share);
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
        self.trip.take_if(|trip| trip.number <= status.handled);
        let earlier = std::mem::replace(&mut self.status, status);
        self.before_rewinding =
            self.before_rewinding.take().or(Some(earlier)).filter(|_| self.status.is_before_last_edit);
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
