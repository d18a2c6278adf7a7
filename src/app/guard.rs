//! The guard for unsaved work: it holds back whatever would lose some, until the user has answered.

use std::path::{Path, PathBuf};

use super::{action::Action, chore::Save, link::Link};
use crate::{settings::Keyframes, sim::Revision, store::HandedFile};

#[derive(Debug, PartialEq)]
pub(super) enum Question<'a> {
    /// Whether to discard the drawing.
    Unsaved,
    /// The same for keyframes.
    UnsavedShot,
    /// Whether this is cells or a heightmap.
    Picture(&'a HandedFile),
    /// Whether to make a save that loses this.
    Lossy(&'a str),
}

#[derive(Default)]
pub(super) struct Guard {
    saved: Revision,
    /// How many changes keyframes have had, and how many of those are saved.
    shot_changes: u64,
    shot_saved: u64,
    /// It would discard the drawing, or else only the keyframes.
    waiting: Option<Action>,
    waits_for_drawing: bool,
    picture: Option<HandedFile>,
    lossy: Option<(Save, String)>,
    /// From an earlier run.
    rescued: Option<PathBuf>,
}

impl Guard {
    /// An edit counts from when it is sent.
    pub fn has_unsaved_drawing(&self, link: &Link) -> bool {
        let revision = link.status().revision;
        link.has_edits_on_the_way() || revision.edits > 0 && revision > self.saved
    }

    pub fn note_saved(&mut self, revision: Revision) {
        self.saved = self.saved.max(revision);
    }

    pub fn has_unsaved_shot(&self) -> bool {
        self.shot_saved < self.shot_changes
    }

    pub fn note_shot_change(&mut self, keyframes: &Keyframes) {
        self.shot_changes += 1;
        if keyframes.is_empty() {
            self.shot_saved = self.shot_changes;
        }
    }

    pub fn shot_changes(&self) -> u64 {
        self.shot_changes
    }

    pub fn note_shot_saved(&mut self, changes: u64) {
        self.shot_saved = self.shot_saved.max(changes);
    }

    /// Keyframes outlive a restart.
    fn would_lose_work(&self, action: &Action, link: &Link) -> bool {
        self.has_unsaved_drawing(link) || self.has_unsaved_shot() && *action != Action::Restart
    }

    /// Gives the action back if it may go ahead.
    pub fn admit(&mut self, action: Action, link: &Link) -> Option<Action> {
        if !action.discards_the_city() {
            return Some(action);
        }
        self.picture = None;
        match &action {
            Action::OpenHanded(files) if files.len() == 1 && files[0].is_bare_picture() => {
                (self.picture, self.waiting) = (Some(files[0].clone()), None);
            }
            _ if self.would_lose_work(&action, link) => {
                (self.waiting, self.waits_for_drawing, self.lossy) =
                    (Some(action), self.has_unsaved_drawing(link), None);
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
    pub fn release(&mut self, link: &Link) -> Option<Action> {
        self.waits_for_drawing = self.has_unsaved_drawing(link);
        let is_safe = self.waiting.as_ref().is_some_and(|action| !self.would_lose_work(action, link));
        self.waiting.take_if(|_| is_safe)
    }

    /// The same, whatever it loses.
    pub fn give_way(&mut self) -> Option<Action> {
        self.waiting.take()
    }

    /// Gives the save back if it loses nothing.
    pub fn admit_save(&mut self, save: Save) -> Option<Save> {
        let still = &save.edition.still;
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

    pub fn rescued(&self) -> Option<&Path> {
        self.rescued.as_deref()
    }

    pub fn offer(&mut self, rescued: Option<PathBuf>) {
        self.rescued = rescued;
    }
}
