//! Numbers the transitions that frames show, so that what is cached can tell at a glance whether it is current.

use super::frame::Frame;
use crate::city::Transition;

/// Which of a frame's two transitions something follows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Tempo {
    Buildings,
    Land,
}

impl Tempo {
    pub(super) fn transition(self, frame: &Frame) -> &Transition {
        if self == Self::Buildings { &frame.buildings } else { &frame.land }
    }

    fn is_alike_in(self, one: &Frame, other: &Frame) -> bool {
        self.transition(one).has_same_ends(self.transition(other)) && one.steady_blinkers == other.steady_blinkers
    }
}

/// A frame, with a number for each of its transitions. Later ones have higher numbers.
#[derive(Clone)]
pub(super) struct Numbered {
    pub frame: Frame,
    revisions: [u64; 2],
}

impl Numbered {
    /// A transition that is in one of the `known` frames keeps its number. Any other takes the next from `count`.
    pub fn new(frame: &Frame, known: [Option<&Self>; 2], count: &mut u64) -> Self {
        let revisions = [Tempo::Buildings, Tempo::Land].map(|tempo| {
            let same = known.into_iter().flatten().find(|known| tempo.is_alike_in(&known.frame, frame));
            *count += u64::from(same.is_none());
            same.map_or(*count, |same| same.revision(tempo))
        });
        Self { frame: frame.clone(), revisions }
    }

    pub fn revision(&self, tempo: Tempo) -> u64 {
        self.revisions[tempo as usize]
    }

    pub fn has_same_transitions(&self, other: &Self) -> bool {
        self.revisions == other.revisions
    }
}
