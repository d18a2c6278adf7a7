//! Asking for another city, and taking up each status of the one that there is.

use super::state::Session;
use crate::{
    app::{
        client::Arrival, options::Outgoing, panels::Panel, playback::Playback, rig::CameraRig,
        screensaver::Screensaver, storyboard::Storyboard,
    },
    settings::{Effect, ModelRegion, OptionGroup, Settings},
    sim::{Command, NewCity, Status},
    view::whole_grid,
};

/// The generations from one newcomer to the next, unless the city came with its own.
const USUAL_NEWCOMERS: u64 = 100;

impl Session {
    fn outgoing(&self) -> Outgoing<'_> {
        let camera = self.settings.camera.filter(|_| self.rig.is_directed() || self.screensaver.is_some());
        let mut settings = Settings { camera, ..self.settings.clone() };
        if !settings.keeps_its_hour() {
            settings.set_hour(self.playback.hour());
        }
        Outgoing { setup: &self.status().setup, settings, own: &self.own }
    }

    /// What the form for a new city starts from.
    pub(in crate::app) fn form(&self) -> Settings {
        self.outgoing().form()
    }

    /// The generations between newcomers: now, or once they are turned on.
    pub(in crate::app) fn newcomer_interval(&self) -> u64 {
        self.settings
            .newcomer_interval()
            .or(self.status().setup.settings.newcomer_interval())
            .unwrap_or(USUAL_NEWCOMERS)
    }

    pub(super) fn sow(&mut self, city: &Settings) {
        self.load(|old| old.soup(city));
        self.is_from_a_form = true;
    }

    pub(super) fn load(&mut self, successor: impl FnOnce(&Outgoing) -> (NewCity, bool)) {
        let (city, keeps_camera) = successor(&self.outgoing());
        // The storyboard's commands would reach the next city.
        self.storyboard.stop(&mut self.client);
        self.client.load(city, keeps_camera);
        self.is_from_a_form = false;
    }

    pub(super) fn take_status(&mut self, status: Status) {
        let (before, rule) = ((self.status().revision, self.status().applied), self.settings.rule());
        let arrival = self.client.receive(status);
        if arrival != Arrival::SameCity {
            self.screensaver = self.screensaver.take().map(Screensaver::restarted);
        }
        let status = self.client.status();
        if let Arrival::NewCity { keeps_camera } = arrival {
            let shows_controls = self.settings.shows(Effect::Panel);
            self.settings = status.setup.settings.without(|option| option.group == OptionGroup::Window);
            self.settings.set_shown(Effect::Panel, shows_controls);
            (self.storyboard, self.playback) = (Storyboard::new(status), Playback::new(status, self.settings.hour()));
            (self.labelling, self.gauges, self.launcher, self.new_keyframes) = Default::default();
            (self.subject, self.census, self.is_banner_dismissed) = (None, None, false);
            [Panel::Cities, Panel::Launch, Panel::Card].into_iter().for_each(|panel| self.panels.close(panel));
            let is_steered = !self.rig.is_directed() && self.rig.chase().is_none() && self.screensaver.is_none();
            self.settle_in(keeps_camera && is_steered);
            // A change that was sent while it loaded is no longer on the controls.
            self.send_settings();
        } else if before != (status.revision, status.applied) {
            self.take_up_the_rule_in_force();
            if self.settings.rule() != rule {
                (self.subject, self.census) = (None, None);
            }
            if self.status().applied < before.1 {
                self.launcher.forget_the_last();
            }
        }
        self.keep_panels_true();
    }

    fn take_up_the_rule_in_force(&mut self) {
        let Status { setup, journal, applied, .. } = self.client.status();
        self.settings = self.settings.with_rules_of(&setup.settings.after(&journal.entries()[..*applied]));
    }

    /// Fits the tools and the camera to a city that has just arrived.
    pub(super) fn settle_in(&mut self, keeps_camera: bool) {
        self.take_up_the_rule_in_force();
        self.guard.note_city(self.client.status());
        self.pointer.start_over(self.settings.region.and_then(ModelRegion::lots));
        let status = self.client.status();
        // An empty, paused map is there to be drawn on.
        if self.settings.shows_map() && !status.is_running() && status.zone_count.population == 0 {
            self.pointer.offer_a_brush();
            if !self.layout().is_narrow {
                self.panels.open(Panel::Workbench);
            }
        }
        if !keeps_camera {
            self.rig = CameraRig::opening(status, &self.settings, self.picture());
            // No opening flight will show how large a paused soup is, or how much of it was sown.
            if self.is_from_a_form && !status.is_running() && !status.setup.is_pattern() {
                self.rig.go_to(whole_grid(&status.snapshot, self.camera(), self.picture()));
                self.rig.arrive();
            }
        }
        self.show_map(self.settings.shows_map());
    }

    pub(super) fn send_settings(&mut self) {
        self.client.send(Command::Speed(self.settings.speed()));
        self.client.send(Command::Threads(self.settings.thread_count()));
    }
}
