//! One kind of scenery on one tile. From one transition to the next it rebuilds only the lots that change.

use std::sync::{Arc, Mutex};

use super::{
    morphs::{self, Animator, Morph},
    packing::{Pack, Replacement},
};
use crate::{
    city::Snapshot,
    life::{Plane, TileKey},
    prepare::{frame::Frame, revisions::Tempo},
    scenery::{AnimatedSolid, Architecture, Buildings, Design, Islands, Lod, Solid, TileNeighbourhood, Woods},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ChunkKind {
    Buildings(Architecture, Tempo),
    Islands,
    Woods,
}

impl ChunkKind {
    pub fn tempo(self) -> Tempo {
        if let Self::Buildings(_, tempo) = self { tempo } else { Tempo::Land }
    }
}

/// A chunk that is in sight, and the finest solids that it needs.
pub(super) type WantedChunk = (TileKey, ChunkKind, Lod);

enum ChunkLayout {
    Buildings(Box<Buildings>),
    Islands(Box<Islands>),
    Woods(Box<Woods>),
}

impl ChunkLayout {
    fn differences(&self, other: &Self) -> Plane {
        match (self, other) {
            _ if std::ptr::eq(self, other) => NO_LOTS,
            (Self::Buildings(own), Self::Buildings(others)) => own.differences(others),
            (Self::Islands(own), Self::Islands(others)) => own.differences(others),
            (Self::Woods(own), Self::Woods(others)) => own.differences(others),
            _ => unreachable!("a chunk is of one kind"),
        }
    }
}

const NO_LOTS: Plane = [0; 64];

fn either(one: &Plane, other: &Plane) -> Plane {
    std::array::from_fn(|row| one[row] | other[row])
}

fn without(lots: &Plane, others: &Plane) -> Plane {
    std::array::from_fn(|row| lots[row] & !others[row])
}

/// All the solids of some lots.
struct BuiltLots {
    lots: Plane,
    pieces: Vec<AnimatedSolid>,
}

impl BuiltLots {
    const NOTHING: Self = Self { lots: NO_LOTS, pieces: Vec::new() };
}

/// All that a chunk's scenery depends on, but for the cells.
struct ChunkInputs<'a> {
    frame: &'a Frame,
    key: TileKey,
    kind: ChunkKind,
    finest: Lod,
    design: Design<'a>,
}

impl ChunkInputs<'_> {
    fn neighbourhood(&self, city: &Snapshot) -> TileNeighbourhood {
        match self.kind {
            ChunkKind::Buildings(..) => Buildings::neighbourhood(city, self.key, &self.design),
            ChunkKind::Islands => Islands::neighbourhood(city, self.key),
            ChunkKind::Woods => Woods::neighbourhood(city, self.key),
        }
    }

    fn is_met(&self, layout: &ChunkLayout, neighbourhood: &TileNeighbourhood) -> bool {
        match layout {
            ChunkLayout::Buildings(buildings) => buildings.is_made_from(neighbourhood, &self.design),
            ChunkLayout::Islands(islands) => islands.is_made_from(neighbourhood),
            ChunkLayout::Woods(woods) => woods.is_made_from(neighbourhood),
        }
    }

    fn lay_out(&self, neighbourhood: TileNeighbourhood, earlier: Option<&ChunkLayout>) -> ChunkLayout {
        let buildings = |neighbourhood, earlier| {
            ChunkLayout::Buildings(Buildings::new(neighbourhood, &self.design, earlier).into())
        };
        let islands = |neighbourhood, earlier| {
            ChunkLayout::Islands(Islands::new(neighbourhood, &self.design, self.finest, earlier).into())
        };
        let woods =
            |neighbourhood, earlier| ChunkLayout::Woods(Woods::new(neighbourhood, self.design.ground, earlier).into());
        match (earlier, self.kind) {
            (Some(ChunkLayout::Buildings(earlier)), _) => buildings(neighbourhood, Some(earlier)),
            (Some(ChunkLayout::Islands(earlier)), _) => islands(neighbourhood, Some(earlier)),
            (Some(ChunkLayout::Woods(earlier)), _) => woods(neighbourhood, Some(earlier)),
            (None, ChunkKind::Buildings(..)) => buildings(neighbourhood, None),
            (None, ChunkKind::Islands) => islands(neighbourhood, None),
            (None, ChunkKind::Woods) => woods(neighbourhood, None),
        }
    }

    fn build(&self, layout: &ChunkLayout, lots: Plane) -> BuiltLots {
        let pieces = match layout {
            _ if lots == NO_LOTS => Vec::new(),
            ChunkLayout::Buildings(buildings) => buildings.solids_ashore(&lots, &self.design, self.finest),
            ChunkLayout::Islands(islands) => islands.solids(&lots, self.frame.look.trees, self.frame.look.traffic),
            ChunkLayout::Woods(woods) => woods.solids(&lots, self.design.style, self.finest),
        };
        BuiltLots { lots, pieces }
    }

    fn voyages(&self, start: &ChunkLayout, end: &ChunkLayout) -> Vec<[Solid; 2]> {
        match (start, end) {
            (ChunkLayout::Buildings(start), ChunkLayout::Buildings(end)) => {
                start.voyages(end, &self.design, self.finest)
            }
            _ => Vec::new(),
        }
    }
}

pub(super) struct Chunk {
    /// The finest LOD that the chunk has solids for.
    finest: Lod,
    /// The layout at the end of the transition that the chunk shows.
    layout: Option<Arc<ChunkLayout>>,
    /// The lots that may be on their way from another layout.
    moving: Plane,
    /// What was last built from the layout, while any lot is moving. It only saves work, so the first renewal takes it.
    recent: Mutex<BuiltLots>,
    pub pack: Arc<Pack>,
}

impl Default for Chunk {
    fn default() -> Self {
        Self {
            finest: Lod::Mass,
            layout: None,
            moving: NO_LOTS,
            recent: BuiltLots::NOTHING.into(),
            pack: Arc::default(),
        }
    }
}

impl Chunk {
    /// Its approximate size in memory.
    pub fn bytes(&self) -> usize {
        /// A layout, and the records that it keeps alive.
        const LAYOUT_BYTES: usize = 65_000;
        LAYOUT_BYTES
            + size_of_val(self.pack.instances.as_slice())
            + self.recent.lock().map_or(0, |recent| size_of_val(recent.pieces.as_slice()))
    }

    /// The same chunk in the frame's transition, with solids as fine as `finest` at least.
    pub fn renewed(self: &Arc<Self>, frame: &Frame, (key, kind, finest): WantedChunk) -> Arc<Self> {
        let (look, transition) = (&frame.look, kind.tempo().transition(frame));
        let design = Design {
            style: look.style,
            ground: look.ground,
            settlement: look.settlement(&transition.to.plan),
            architecture: match kind {
                ChunkKind::Buildings(architecture, _) => architecture,
                _ if look.facades => Architecture::Full,
                _ => Architecture::Plain,
            },
            has_landmarks: look.landmarks,
            steady_blinkers: frame.steady_blinkers,
            paint: &|zone, age| look.palette.paint(look.style, zone, age),
            final_paint: look.palette.final_age(),
        };
        let inputs = ChunkInputs { frame, key, kind, finest, design };
        let (end, start) = (
            inputs.neighbourhood(&transition.to),
            transition.from.as_ref().map(|(city, _)| inputs.neighbourhood(city)),
        );
        let start = start.filter(|start| *start != end);
        let has_end = self.layout.as_ref().is_some_and(|held| inputs.is_met(held, &end));
        // Finer solids than are wanted do no harm, and stay until something changes.
        if has_end && start.is_none() && self.moving == NO_LOTS && finest <= self.finest {
            return Arc::clone(self);
        }

        let (earlier, held) = (self.layout.as_deref(), self.layout.as_deref().filter(|_| finest == self.finest));
        let made = |neighbourhood: TileNeighbourhood, earlier| {
            (!held.is_some_and(|held| inputs.is_met(held, &neighbourhood)))
                .then(|| inputs.lay_out(neighbourhood, earlier))
        };
        let new_end = made(end, earlier);
        let end = new_end.as_ref().or(held).expect("it was made unless it is held");
        let new_start = start.map(|start| made(start, Some(end)));
        let start = new_start.as_ref().map_or(Some(end), |made| made.as_ref().or(held)).expect("as for the end");

        let moving = start.differences(end);
        let outdated =
            held.map_or([!0; 64], |held| if std::ptr::eq(held, start) { moving } else { held.differences(end) });
        let redone = either(&either(&outdated, &moving), &self.moving);
        // The last transition ended where this one starts, so many of its solids serve again.
        let recent = &self
            .recent
            .lock()
            .map_or(BuiltLots::NOTHING, |mut recent| std::mem::replace(&mut *recent, BuiltLots::NOTHING));
        let [serves_start, serves_end] = [
            if held.is_some_and(|held| std::ptr::eq(held, start)) { recent.lots } else { NO_LOTS },
            without(&recent.lots, &outdated),
        ];
        let before = inputs.build(start, without(&moving, &serves_start));
        let after = inputs.build(end, without(&redone, &serves_end));
        let replaced = (redone != NO_LOTS).then(|| {
            let new = replacement(&inputs, [&redone, &moving], [&before, &after], recent, inputs.voyages(start, end));
            self.pack.replaced(&redone, new)
        });
        Arc::new(Self {
            finest,
            layout: new_end.map(Arc::new).or_else(|| self.layout.clone()),
            moving,
            recent: if moving == NO_LOTS { BuiltLots::NOTHING } else { after }.into(),
            pack: replaced.flatten().map_or_else(|| Arc::clone(&self.pack), Arc::new),
        })
    }
}

/// Each end has the solids that were built for it, and for any other lot those of `recent`.
fn replacement(
    inputs: &ChunkInputs,
    [redone, moving]: [&Plane; 2],
    ends: [&BuiltLots; 2],
    recent: &BuiltLots,
    voyages: Vec<[Solid; 2]>,
) -> Replacement {
    let transition = inputs.kind.tempo().transition(inputs.frame);
    let animator = match inputs.kind {
        ChunkKind::Buildings(_, Tempo::Buildings) => Animator::Buildings,
        ChunkKind::Buildings(_, Tempo::Land) => Animator::FarBuildings,
        _ => Animator::Land,
    };
    let (left, reached) = (transition.cities().next().map_or(0, Snapshot::generation), transition.to.generation());
    let most = ends[0].pieces.len() + ends[1].pieces.len() + recent.pieces.len();
    let mut new = Replacement::new(transition.to.plan.grid.tile_square(inputs.key), most);
    let mut unread = [ends[0], ends[1], recent].map(|built| built.pieces.as_slice());
    let (mut old_solids, mut new_solids) = (Vec::new(), Vec::new());
    let order = |piece: &AnimatedSolid| u16::from_le_bytes(piece.solid.lot);
    let is_redone = |[_, to]: &&[Solid; 2]| redone[usize::from(to.lot[1])] >> to.lot[0] & 1 == 1;
    let mut voyages = voyages.iter().filter(is_redone).peekable();
    loop {
        let lot = unread.iter().filter_map(|pieces| pieces.first().map(order)).min();
        while let Some([from, to]) = voyages.next_if(|[_, to]| lot.is_none_or(|lot| u16::from_le_bytes(to.lot) < lot)) {
            new.add(Morph { from, to, animator, growing: None });
        }
        let Some(lot) = lot else { return new };
        let [before, after, recent] = unread.each_mut().map(|pieces| {
            let count = pieces.iter().take_while(|piece| order(piece) == lot).count();
            pieces.split_off(..count).unwrap_or_default()
        });
        let has = |lots: &Plane| lots[usize::from(lot >> 8)] >> (lot % 64) & 1 == 1;
        let (was, is) =
            (if has(&ends[0].lots) { before } else { recent }, if has(&ends[1].lots) { after } else { recent });
        if has(moving) && was != is {
            old_solids.extend(was.iter().filter_map(|piece| piece.at(left)));
            new_solids.clear();
            new_solids.extend(is.iter().filter_map(|piece| piece.at(reached)));
            morphs::changing(&mut old_solids, &new_solids, animator, |morph| new.add(morph));
        } else if has(redone) {
            morphs::steady(is, animator, |morph| new.add(morph));
        }
    }
}
