//! The guard for unsaved work: it holds back whatever would lose some, until the user has answered.

use std::path::{Path, PathBuf};

use super::{action::Action, chore::Save, link::Link};
use crate::sim::Revision;

#[derive(Debug, PartialEq)]
pub(super) enum Question<'a> {
    /// Whether to discard the drawing.
    Unsaved,
    /// Whether to make a save that loses this.
    Lossy(&'a str),
}

#[derive(Default)]
pub(super) struct Guard {
    saved: Revision,
    /// It would discard the drawing.
    waiting: Option<Action>,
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

    /// Gives the action back if it may go ahead.
    pub fn admit(&mut self, action: Action, link: &Link) -> Option<Action> {
        if !action.discards_the_city() {
            return Some(action);
        }
        if !self.has_unsaved_drawing(link) {
            self.waiting = None;
            return Some(action);
        }
        (self.waiting, self.lossy) = (Some(action), None);
        None
    }

    pub fn is_asking_about(&self, action: &Action) -> bool {
        self.waiting.as_ref() == Some(action) && self.lossy.is_none()
    }

    /// The action that was waiting, once there is nothing left for it to lose.
    pub fn release(&mut self, link: &Link) -> Option<Action> {
        let is_safe = !self.has_unsaved_drawing(link);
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
        lossy.or(self.waiting.as_ref().map(|_| Question::Unsaved))
    }

    /// Drops the question on top, with what it held back. Returns whether there was one.
    pub fn withdraw(&mut self) -> bool {
        self.lossy.take().is_some() || self.waiting.take().is_some()
    }

    pub fn rescued(&self) -> Option<&Path> {
        self.rescued.as_deref()
    }

    pub fn offer(&mut self, rescued: Option<PathBuf>) {
        self.rescued = rescued;
    }
}
