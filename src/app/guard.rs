//! The guard for unsaved work: it holds back whatever would lose some, until the user has answered.

use super::{action::Action, client::WorkerClient, shell_request::Save};
use crate::{
    sim::{Revision, Shot, Status},
    store::{HandedFile, RescueCopy},
};

#[derive(Debug, PartialEq)]
pub(super) enum Question<'a> {
    /// Whether to discard the drawing.
    Unsaved,
    /// Whether to discard the keyframes.
    UnsavedShot,
    /// Whether this is cells or a heightmap.
    Picture(&'a HandedFile),
    /// Whether to make a save that loses this.
    Lossy(&'a str),
}

#[derive(Default)]
pub(super) struct UnsavedGuard {
    saved: Revision,
    /// Each state of the keyframes that is in a file.
    saved_shots: Vec<Shot>,
    /// The action held back. It would discard the drawing, or else only the keyframes.
    waiting: Option<Action>,
    waits_for_drawing: bool,
    picture: Option<HandedFile>,
    lossy: Option<(Save, String)>,
    /// A rescue copy (an autosave) from an earlier run.
    rescued: Option<RescueCopy>,
}

impl UnsavedGuard {
    /// An edit counts from when it is sent.
    pub fn has_unsaved_drawing(&self, client: &WorkerClient) -> bool {
        let revision = client.status().revision;
        client.has_edits_on_the_way() || revision.edits > 0 && revision > self.saved
    }

    pub fn note_saved(&mut self, revision: Revision) {
        self.saved = self.saved.max(revision);
    }

    /// The keyframes that a city comes with are in its scene, unless it was rescued.
    pub fn note_city(&mut self, status: &Status) {
        self.saved_shots = status.setup.rescued_from.is_none().then(|| status.shot.clone()).into_iter().collect();
    }

    pub fn note_shot_saved(&mut self, shot: Shot) {
        self.saved_shots.push(shot);
    }

    pub fn has_unsaved_work(&self, client: &WorkerClient) -> bool {
        self.has_unsaved_drawing(client)
            || !client.shot().keyframes.is_empty() && !self.saved_shots.contains(client.shot())
    }

    /// Gives the action back if it may go ahead.
    pub fn admit(&mut self, action: Action, client: &WorkerClient) -> Option<Action> {
        if !action.discards_the_city() {
            return Some(action);
        }
        self.picture = None;
        match &action {
            Action::OpenHanded(files)
                if let [file] = &files[..]
                    && let Some(format) = file.bare_format() =>
            {
                if format.holds_only_heights() {
                    return self.admit(Action::OpenHeightmap(file.clone()), client);
                }
                (self.picture, self.waiting) = (Some(file.clone()), None);
            }
            _ if self.has_unsaved_work(client) => {
                (self.waiting, self.waits_for_drawing, self.lossy) =
                    (Some(action), self.has_unsaved_drawing(client), None);
            }
            _ => {
                self.waiting = None;
                return Some(action);
            }
        }
        None
    }

    pub fn is_asking_about(&self, action: &Action) -> bool {
        self.waiting.as_ref() == Some(action) && self.lossy.is_none()
    }

    /// The action that was waiting, once there is nothing left for it to lose.
    pub fn release(&mut self, client: &WorkerClient) -> Option<Action> {
        self.waits_for_drawing = self.has_unsaved_drawing(client);
        let is_safe = self.waiting.is_some() && !self.has_unsaved_work(client);
        self.waiting.take_if(|_| is_safe)
    }

    /// The action that was waiting, whatever it loses.
    pub fn give_way(&mut self) -> Option<Action> {
        self.waiting.take()
    }

    /// Gives the save back if it loses nothing.
    pub fn admit_save(&mut self, save: Save) -> Option<Save> {
        let still = &save.document.still;
        let Some(losses) = save.format.losses(&still.city, still.settings.rule()) else { return Some(save) };
        self.lossy = Some((save, losses));
        None
    }

    pub fn take_lossy_save(&mut self) -> Option<Save> {
        self.lossy.take().map(|(save, _)| save)
    }

    pub fn question(&self) -> Option<Question<'_>> {
        let lossy = self.lossy.as_ref().map(|(_, losses)| Question::Lossy(losses));
        let unsaved = if self.waits_for_drawing { Question::Unsaved } else { Question::UnsavedShot };
        lossy.or(self.waiting.as_ref().map(|_| unsaved)).or(self.picture.as_ref().map(Question::Picture))
    }

    /// Drops the question on top, with what it held back. Returns whether there was one.
    pub fn withdraw(&mut self) -> bool {
        self.lossy.take().is_some() || self.waiting.take().is_some() || self.picture.take().is_some()
    }

    pub fn rescued(&self) -> Option<&RescueCopy> {
        self.rescued.as_ref()
    }

    pub fn offer(&mut self, rescued: Option<RescueCopy>) {
        self.rescued = rescued;
    }
}
