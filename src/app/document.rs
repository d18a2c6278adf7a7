//! A city, its history and the view of it at one moment: all that a save, a link or a rescue copy is made from.

use std::sync::Arc;

use crate::{
    journal::{Journal, Stroke},
    record::Still,
    settings::Settings,
    sim::{Revision, Shot},
    store::{SavedCity, Story, embedded_cells},
    view::{Picture, opening_camera},
};

#[derive(Clone)]
pub(crate) struct Document {
    pub still: Still,
    pub revision: Revision,
    /// The whole journal, and how many of its entries the cells include.
    pub journal: Journal,
    pub applied: usize,
    pub(super) strokes: Arc<[Stroke]>,
    pub shot: Shot,
    pub is_running: bool,
    /// Whether the camera is moving by itself.
    pub is_directed: bool,
    pub(super) picture: Picture,
}

impl Document {
    /// If so, saving its cells does not save the drawing.
    pub fn is_before_last_edit(&self) -> bool {
        self.applied < self.journal.entries().len()
    }

    /// The entries that its cells have had, and the rest.
    pub fn past_and_ahead(&self) -> [Journal; 2] {
        <[_; 2]>::from(self.journal.entries().split_at(self.applied)).map(|entries| entries.iter().cloned().collect())
    }

    /// The generations from the origin to where its keyframes count from.
    pub(super) fn skip(&self) -> u64 {
        self.shot.start - self.still.setup.first_generation()
    }

    /// Whether it shows the map just as it would open with no stated view.
    pub fn is_fitted_map(&self) -> bool {
        let Still { city, setup, settings, .. } = &self.still;
        self.picture.is_map && {
            let fitted = opening_camera(city, None, setup.is_pattern(), self.picture).flattened();
            settings.view == Some(self.picture.without_panel(fitted).view())
        }
    }

    /// The seconds to wait before the next rescue copy (an autosave), if the last took `seconds` to write.
    pub fn rest_after_copy(seconds: f64) -> f64 {
        (4.0 * seconds).max(1.0)
    }

    /// Whether a rescue copy that was made at this revision, with this shot, holds all the work.
    pub fn has_the_work_of(&self, (revision, shot): &(Revision, Shot)) -> bool {
        self.revision == *revision && self.shot == *shot
    }

    /// The cells as they stand, with their whole history.
    pub fn rescue_copy(&self) -> SavedCity {
        let (Still { city, setup, .. }, keyframes) = (&self.still, self.shot.keyframes.clone());
        let (settings, [past, ahead]) = (self.still.lasting_settings(), self.past_and_ahead());
        let strokes = self.strokes.to_vec();
        let first = settings.with_rules_of(&setup.settings);
        let changed = Settings {
            skip: Some(self.skip()),
            rule: first.rule.filter(|_| first.rule != settings.rule),
            newcomers: (first.newcomers != settings.newcomers).then(|| first.newcomers.unwrap_or(0)),
            ..Settings::default()
        };
        let embedded = |content| embedded_cells(content, &first, setup.offset, usize::MAX);
        let origin = setup.content().map_or(Some(Vec::new()), embedded);
        let cells = SavedCity::for_shot(&settings, &keyframes, Arc::clone(&city.cells), setup.is_pattern());
        SavedCity {
            story: origin.map(|origin| Story { origin, settings: changed, keyframes, past, ahead, strokes }),
            ..cells
        }
    }
}
