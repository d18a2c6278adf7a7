//! When to put a copy of unsaved work in the browser's storage. A phone may end a hidden tab without asking.

use crate::{
    app::Document,
    sim::{Revision, Shot},
};

/// What the browser is to do with this tab's copy.
#[derive(Debug, PartialEq)]
pub(super) enum Renewal {
    /// With the name of an older copy that this one takes the place of.
    Keep {
        bytes: Vec<u8>,
        replaces: Option<String>,
    },
    Remove,
}

#[derive(Default)]
pub(super) struct StoredRescue {
    /// What the copy holds.
    kept: Option<(Revision, Shot)>,
    rests_until: f64,
}

impl StoredRescue {
    /// The seconds until the copy should be renewed, if it is out of date.
    pub fn wait(&self, unsaved: Option<&Document>, now: f64) -> Option<f64> {
        match (unsaved, &self.kept) {
            (None, kept) => kept.as_ref().map(|_| 0.0),
            (Some(document), Some(kept)) if document.has_the_work_of(kept) => None,
            (Some(_), _) => Some((self.rests_until - now).max(0.0)),
        }
    }

    pub fn renew(&mut self, unsaved: Option<Document>, clock: impl Fn() -> f64) -> anyhow::Result<Option<Renewal>> {
        let Some(document) = unsaved else { return Ok(self.kept.take().map(|_| Renewal::Remove)) };
        let (started, mut bytes) = (clock(), Vec::new());
        self.kept = Some((document.revision, document.shot.clone()));
        document.rescue_copy().write(&mut bytes)?;
        self.rests_until = clock() + Document::rest_after_copy(clock() - started);
        let replaces = document.still.setup.rescued_from.as_ref().map(|name| name.to_string_lossy().into());
        Ok(Some(Renewal::Keep { bytes, replaces }))
    }
}
