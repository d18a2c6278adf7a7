//! Going down to ride, and coming back.

use super::state::Session;
use crate::{
    app::{panels::Panel, tool::Tool},
    sim::Command,
    view::{CameraMove, Chase},
};

impl Session {
    pub(super) fn board(&mut self) {
        self.show_map(false);
        self.own.map = None;
        self.pointer.take_up(Tool::Camera);
        let status = self.client.status();
        let convoy =
            self.subject.as_ref().filter(|subject| self.panels.is_open(Panel::Card) && subject.is_in(&status.snapshot));
        let chase = convoy.map(|subject| Chase::along(subject.line.clone())).or(self.rig.chase().cloned());
        self.settings.with_ride_context(&status.snapshot, status.speed.per_second(), |context| {
            self.rig.board(chase, false, context)
        });
        self.settings.camera = Some(CameraMove::Ride);
        self.client.send(Command::Run);
        if self.rig.chase().is_none() {
            self.panels.close(Panel::Card);
        }
        let hint = match (self.viewport.is_touch, self.rig.chase()) {
            (true, _) => "Drag to look round. Ride again takes you back.",
            (false, Some(_)) => "Drag to look round. Esc takes you back.",
            (false, None) => "Drag to look round, and steer with the arrows. Esc takes you back.",
        };
        self.messages.inform(hint.into());
    }

    /// Takes the ride out of the settings, so that no link or later city starts with one.
    pub(super) fn forget_the_ride(&mut self) {
        for settings in [&mut self.settings, &mut self.own] {
            settings.camera.take_if(|camera| *camera == CameraMove::Ride);
        }
    }
}
