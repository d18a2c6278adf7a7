//! When to put a copy of unsaved work in the browser's storage. A phone may end a hidden tab without asking.

use crate::{
    app::Edition,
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
pub(super) struct Rescue {
    /// What the copy holds.
    kept: Option<(Revision, Shot)>,
    rests_until: f64,
}

impl Rescue {
    /// The seconds until the copy should be renewed, if it is out of date.
    pub fn wait(&self, unsaved: Option<&Edition>, now: f64) -> Option<f64> {
        match (unsaved, &self.kept) {
            (None, kept) => kept.as_ref().map(|_| 0.0),
            (Some(edition), Some(kept)) if edition.has_the_work_of(kept) => None,
            (Some(_), _) => Some((self.rests_until - now).max(0.0)),
        }
    }

    pub fn renew(&mut self, unsaved: Option<Edition>, clock: impl Fn() -> f64) -> anyhow::Result<Option<Renewal>> {
        let Some(edition) = unsaved else { return Ok(self.kept.take().map(|_| Renewal::Remove)) };
        let (started, mut bytes) = (clock(), Vec::new());
        self.kept = Some((edition.revision, edition.shot.clone()));
        edition.rescue_copy().write(&mut bytes)?;
        self.rests_until = clock() + Edition::rest_after_copy(clock() - started);
        let replaces = edition.still.setup.rescued_from.as_ref().map(|name| name.to_string_lossy().into());
        Ok(Some(Renewal::Keep { bytes, replaces }))
    }
}
