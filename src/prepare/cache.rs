//! Keeps the solids and the ground in step with the frames.

use std::sync::Arc;

use super::{
    frame::Frame,
    ground::pages::{PageUpload, Pages, Patch},
    jobs::{PrepareQueue, Runner},
    lens::{Frustum, Lens, Sight},
    reach::Reach,
    revisions::Numbered,
    solids::chunks::{Chunks, VisibleChunk},
};

pub(crate) struct SceneCache {
    chunks: Chunks,
    pages: Pages,
    jobs: PrepareQueue,
    /// The frame last passed to `select_solids`, and the one that is being prepared ahead.
    shown: Option<Numbered>,
    upcoming: Option<Arc<Numbered>>,
    revision_count: u64,
}

impl SceneCache {
    /// Chunks of no more than `least_culled` instances a block are culled whole. The atlas has at most `texture_side`
    /// texels to a side.
    pub fn new(runner: Runner, least_culled: u32, texture_side: u32) -> Self {
        Self {
            chunks: Chunks::new(least_culled),
            pages: Pages::new(texture_side),
            jobs: PrepareQueue::new(runner),
            shown: None,
            upcoming: None,
            revision_count: 0,
        }
    }

    fn numbered(&mut self, frame: &Frame) -> Numbered {
        Numbered::new(frame, [self.shown.as_ref(), self.upcoming.as_deref()], &mut self.revision_count)
    }

    /// Moves on to `frame`, and builds whatever solids are in sight and not there yet.
    pub fn select_solids(&mut self, frame: &Frame, lens: &Lens, sight: &Sight) {
        let last = self.shown.as_ref().map(|shown| &shown.frame);
        let last = last.filter(|last| Arc::ptr_eq(&last.city().plan, &frame.city().plan));
        if !last.is_some_and(|last| last.look.has_same_scenery(&frame.look)) {
            if last.is_some_and(|last| last.look.has_same_bed(&frame.look)) {
                self.pages.forget_history()
            } else {
                self.pages.forget()
            }
            self.chunks.forget();
            (self.shown, self.upcoming) = (None, None);
        }
        let shown = self.numbered(frame);
        self.chunks.update(self.shown.insert(shown), lens, sight);
    }

    /// The visible chunks, nearest first within each kind.
    pub fn solids(&self) -> &[VisibleChunk] {
        &self.chunks.visible
    }

    pub fn reach(&self) -> Reach {
        self.chunks.reach
    }

    /// Covers the ground that `views` touch in that frame, and hands the texels that have changed to `upload`. If
    /// `in_a_hurry`, some pages may lag; returns whether none does.
    pub fn cover_ground(
        &mut self,
        lens: &Lens,
        views: &[Frustum],
        in_a_hurry: bool,
        upload: &mut dyn FnMut(PageUpload),
    ) -> bool {
        let shown = self.shown.as_ref().expect("solids are selected first");
        self.pages.update(shown, (lens, views), self.chunks.reach, in_a_hurry, upload)
    }

    pub fn patches(&self) -> &[Patch] {
        &self.pages.patches
    }

    pub fn most_patches(&self) -> usize {
        self.pages.most()
    }

    /// Starts on what `upcoming` will need, which is the last frame but for its transitions.
    pub fn look_ahead(&mut self, upcoming: &Frame, lens: &Lens, sight: &Sight, ground_views: &[Frustum]) {
        let numbered = self.numbered(upcoming);
        let known = self.upcoming.take().filter(|known| known.has_same_transitions(&numbered));
        let (is_new, upcoming) = (known.is_none(), self.upcoming.insert(known.unwrap_or_else(|| numbered.into())));
        self.chunks.look_ahead(upcoming, is_new, (lens, sight), &mut self.jobs);
        self.pages.look_ahead(upcoming, is_new, (lens, ground_views), &mut self.jobs);
        self.jobs.dispatch();
    }

    /// Does one job that no thread has taken. Returns whether there was one.
    pub fn run_job(&mut self) -> bool {
        self.jobs.run_next()
    }

    /// The upcoming frame's chunks once all are ready, returned only once per change. Their `parts` are empty.
    pub fn take_upcoming_solids(&mut self) -> Option<Vec<VisibleChunk>> {
        self.chunks.take_upcoming()
    }

    /// Whether the upcoming frame would find no job left to do or to wait for.
    #[cfg(test)]
    pub fn is_ready(&self) -> bool {
        self.upcoming.as_ref().is_none_or(|upcoming| self.chunks.is_ready() && self.pages.is_ready(upcoming))
    }
}
