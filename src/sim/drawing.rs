//! Changes made by hand, and the list of them that gives the same city again.

use std::sync::Arc;

use crate::{
    city::Plan,
    life::{Lot, World},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Brush {
    Build,
    Clear,
    /// Plants founders.
    Sprawl,
}

/// A brush, and the lots that it goes over.
pub(super) type Pass = (Brush, Vec<(i64, i64)>);

impl Brush {
    /// Each of the lots that it would change, as it is and as it would be.
    pub(super) fn changes(
        self,
        plan: &Plan,
        world: &mut World,
        places: impl Iterator<Item = (i64, i64)>,
    ) -> Vec<((i64, i64), Lot, Lot)> {
        let now = world.generation();
        let allowed = places.filter(|(x, y)| plan.grid.contains(*x, *y) && plan.land.is_open(*x, *y));
        let changes = world.lots(allowed).filter_map(|(x, y, old)| {
            let alive = self != Self::Clear;
            let changed = if alive == old.alive { old.changed } else { Some(now) };
            let new = Lot { alive, sprawl: self == Self::Sprawl || (alive && old.sprawl), changed };
            (new != old).then_some(((x, y), old, new))
        });
        changes.collect()
    }
}

/// One lot, changed by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dab {
    pub generation: u64,
    pub brush: Brush,
    pub place: (i64, i64),
}

/// Dabs in the order that they were made, so their generations never fall.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Drawing(Arc<Vec<Dab>>);

impl Drawing {
    /// Every status carries the list, so it is given up past this many.
    pub const MAX_DABS: usize = 20_000;

    pub fn dabs(&self) -> &[Dab] {
        &self.0
    }

    /// With more at the end; none if that is too many.
    pub fn with(mut self, dabs: impl ExactSizeIterator<Item = Dab>) -> Option<Self> {
        (self.0.len() + dabs.len() <= Self::MAX_DABS).then(|| {
            Arc::make_mut(&mut self.0).extend(dabs);
            self
        })
    }

    pub(super) fn first(self, count: usize) -> Self {
        if count < self.0.len() { Self(self.0[..count].to_vec().into()) } else { self }
    }

    pub(super) fn up_to(self, generation: u64) -> Self {
        let count = self.0.partition_point(|dab| dab.generation <= generation);
        self.first(count)
    }
}
