//! What a session holds, and what its shell and its controls read of that.

use std::{cell::RefCell, sync::Arc};

use crate::{
    app::{
        client::WorkerClient, document::Document, gauges::Gauges, guard::UnsavedGuard, labelling::Labelling,
        launcher::Launcher, layout::Layout, messages::Messages, panels::Panels, pending_saves::PendingSaves,
        playback::Playback, pointer::Pointer, recorder::Recorder, rig::CameraRig, screensaver::Screensaver,
        shell_request::ShellRequest, storyboard::Storyboard, subject::Subject, tool::Tool, viewport::Viewport,
    },
    city::{Building, Growth, Transition},
    objects::Inventory,
    prepare::Frame,
    scenery::{Picker, Settlement},
    settings::{Effect, Settings},
    sim::{Notice, RunState, Status},
    view::{Camera, Keyframe, Picture, Title},
};

/// The front end's state. The controls only read it, and answer with actions.
pub(crate) struct Session {
    /// The city's settings, with what has been changed since.
    pub(super) settings: Settings,
    /// The settings that the user has stated, by flags or by controls.
    pub(super) own: Settings,
    pub(super) viewport: Viewport,
    pub(in crate::app) client: WorkerClient,
    pub(in crate::app) rig: CameraRig,
    pub(in crate::app) labelling: Labelling,
    pub(in crate::app) pointer: Pointer,
    pub(super) picker: RefCell<Picker>,
    pub(in crate::app) guard: UnsavedGuard,
    pub(in crate::app) playback: Playback,
    pub(in crate::app) storyboard: Storyboard,
    pub(in crate::app) gauges: Gauges,
    pub(in crate::app) messages: Messages,
    pub(super) screensaver: Option<Screensaver>,
    pub(in crate::app) panels: Panels,
    /// What the card describes, or a launch is bound for.
    pub(in crate::app) subject: Option<Subject>,
    /// The latest census, while one is wanted.
    pub(in crate::app) census: Option<Arc<Inventory>>,
    pub(super) wants_a_census: bool,
    /// Whether the camera is to go to some object as soon as there is a census.
    pub(super) is_bound_for_next: bool,
    pub(in crate::app) launcher: Launcher,
    pub(in crate::app) recorder: Recorder,
    /// By scene, once they have been asked for.
    pub(in crate::app) thumbnails: Option<Vec<(String, Arc<[u8]>)>>,
    /// Keyframes that have just been added, each with what it shows.
    pub(super) new_keyframes: Vec<(Keyframe, Frame)>,
    pub(in crate::app) shows_help: bool,
    pub(in crate::app) asks_where_to: bool,
    /// Whether a button stands in for the hidden controls.
    pub(in crate::app) offers_controls: bool,
    pub(in crate::app) is_banner_dismissed: bool,
    /// Whether the last city was asked for by controls, which messages about it must then name.
    pub(super) is_from_a_form: bool,
    pub(super) pending_saves: PendingSaves,
    pub(super) shell_requests: Vec<ShellRequest>,
    pub(super) has_quit: bool,
}

/// What a shell reads.
impl Session {
    pub fn has_unsaved_work(&self) -> bool {
        self.guard.has_unsaved_work(&self.client)
    }

    /// What would be lost if the program ended now.
    pub fn unsaved_work(&self) -> Option<Document> {
        let has_arrived = self.status().revision.edits > 0 || !self.client.shot().keyframes.is_empty();
        (self.has_unsaved_work() && has_arrived && !self.has_quit).then(|| self.document())
    }

    pub fn frame(&self) -> Frame {
        let brightness =
            self.screensaver.as_ref().filter(|_| self.is_unattended()).map_or(1.0, Screensaver::brightness);
        Frame { brightness, ..self.playback.frame(self.status(), self.shown_camera(), &self.settings) }
    }

    /// What `frame` is about to turn into.
    pub fn upcoming(&self, frame: &Frame) -> Frame {
        self.playback.upcoming(frame)
    }

    /// Whether the next frame would differ from this one.
    pub fn is_moving(&self) -> bool {
        self.status().is_running()
            || self.is_unattended()
            || self.rig.is_easing()
            || self.playback.is_behind(self.status())
            || self.labelling.is_busy
    }

    pub fn is_dragging(&self) -> bool {
        self.pointer.is_dragging()
    }

    /// When something on screen next goes away by itself.
    pub fn next_expiry(&self) -> Option<f64> {
        self.messages.next_expiry()
    }

    pub fn title(&self) -> String {
        let status = self.status();
        let state = if let Some(progress) = self.client.progress() {
            format!("going to {}", progress.target)
        } else if status.is_running() || self.is_unattended() {
            format!("{:.0} fps", self.gauges.frames_per_second())
        } else {
            "paused".into()
        };
        format!(
            "lifecity - generation {} - population {} - {state}",
            status.snapshot.generation(),
            status.zone_count.population
        )
    }

    /// Whether a press would place a pattern.
    pub fn holds_a_pattern(&self) -> bool {
        matches!(self.pointer.tool(), Tool::Pattern(_))
    }

    pub fn notices(&self) -> impl Iterator<Item = &Notice> {
        self.messages.notices()
    }

    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn status(&self) -> &Status {
        self.client.status()
    }
}

/// What the controls read.
impl Session {
    pub(in crate::app) fn layout(&self) -> Layout {
        let panels = Some(&self.panels).filter(|_| self.settings.shows(Effect::Panel));
        Layout::new(self.viewport, panels)
    }

    /// A card that floats over the city does not count as covering it.
    pub(super) fn picture(&self) -> Picture {
        let layout = self.layout();
        self.picture_of(layout.free(layout.is_narrow, self.settings.shows_map()))
    }

    pub(super) fn picture_beside_card(&self) -> Picture {
        self.picture_of(self.layout().free(true, self.settings.shows_map()))
    }

    /// With all but a part of the screen covered.
    pub(super) fn picture_of(&self, part: egui::Rect) -> Picture {
        let (lens, is_map) = (self.settings.lens_degrees(), self.settings.shows_map());
        Picture { aspect: self.viewport.aspect(), lens, covered: self.layout().margins(part), is_map }
    }

    pub(in crate::app) fn record_size(&self) -> (u32, u32) {
        self.recorder.size(self.viewport.aspect() < 1.0)
    }

    /// What is written over the city.
    pub(in crate::app) fn lettered_title(&self) -> Title {
        self.storyboard.title().unwrap_or_else(|| Title::whole(self.settings.title.as_deref().unwrap_or_default()))
    }

    /// What the buildings of this frame show.
    pub(in crate::app) fn shown(&self) -> Transition {
        self.playback.shown(self.status(), &self.settings)
    }

    pub(in crate::app) fn camera(&self) -> Camera {
        self.rig.camera(self.client.land())
    }

    /// The camera that the window is drawn with.
    pub(in crate::app) fn shown_camera(&self) -> Camera {
        self.rig.shown(self.client.land())
    }

    /// Whether it is a screensaver that nobody has paused.
    pub(in crate::app) fn is_unattended(&self) -> bool {
        self.screensaver.is_some() && self.status().motion != RunState::Paused
    }

    pub(in crate::app) fn lot_under_pointer(&self) -> Option<(i64, i64)> {
        self.pointer.lot(&self.shown_camera(), self.client.land(), self.viewport.aspect())
    }

    pub(in crate::app) fn building_under_pointer(&self) -> Option<Building> {
        let pointer = self.pointer.position()?;
        let (city, ray) = (&self.shown().to, self.shown_camera().ray(pointer, self.viewport.aspect()));
        if self.settings.shows_map() {
            self.lot_under_pointer().and_then(|(x, y)| city.building(x, y))
        } else if self.buildings_leave_their_lots()
            || !self.settings.style().has_true_heights() && city.plan.growth == Growth::Skyline
            || self.settings.with_design(&city.plan, |design| design.knows_objects(&city.plan))
        {
            let [from, to] = ray.within_reach(&city.plan.land).map(|reach| ray.at(reach));
            self.settings.with_design(&city.plan, |design| self.picker.borrow_mut().pick(city, design, from, to))
        } else {
            ray.pick(city)
        }
    }

    /// Whether a roof may cover other lots than its cell's.
    pub(in crate::app) fn buildings_leave_their_lots(&self) -> bool {
        let settlement = self.settings.settlement(&self.status().snapshot.plan);
        settlement != Settlement::Lots && self.settings.shows(Effect::Facades) && !self.settings.shows_map()
    }
}
