//! One kind of scenery on one tile. From one passage to the next it rebuilds only the lots that change.

use std::ops::Range;

use super::{
    instances::Instance,
    morphs::{self, Pace},
    packing::{Pack, Replacement},
};
use crate::{
    city::{Passage, Snapshot},
    life::{Plane, TileKey},
    render::{Frame, Gpu},
    scenery::{Architecture, Buildings, Design, Islands, Piece, Rank, Survey, Woods},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Buildings(Architecture),
    Islands,
    Woods,
}

impl Kind {
    pub fn passage(self, frame: &Frame) -> &Passage {
        if let Self::Buildings(_) = self { &frame.buildings } else { &frame.land }
    }
}

enum Layout {
    Buildings(Box<Buildings>),
    Islands(Box<Islands>),
    Woods(Box<Woods>),
}

impl Layout {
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

/// All the pieces of some lots.
struct Built {
    lots: Plane,
    pieces: Vec<Piece>,
}

impl Built {
    const NOTHING: Self = Self { lots: NO_LOTS, pieces: Vec::new() };
}

/// All that a chunk's scenery depends on, but for the cells.
struct Brief<'a> {
    frame: &'a Frame,
    key: TileKey,
    kind: Kind,
    finest: Rank,
    design: Design<'a>,
}

impl Brief<'_> {
    fn survey(&self, city: &Snapshot) -> Survey {
        match self.kind {
            Kind::Buildings(_) => Buildings::survey(city, self.key, &self.design),
            Kind::Islands => Islands::survey(city, self.key),
            Kind::Woods => Woods::survey(city, self.key),
        }
    }

    fn is_met(&self, layout: &Layout, survey: &Survey) -> bool {
        match layout {
            Layout::Buildings(buildings) => buildings.is_made_from(survey, &self.design),
            Layout::Islands(islands) => islands.is_made_from(survey),
            Layout::Woods(woods) => woods.is_made_from(survey),
        }
    }

    fn lay_out(&self, survey: Survey, earlier: Option<&Layout>) -> Layout {
        let buildings = |survey, earlier| Layout::Buildings(Buildings::new(survey, &self.design, earlier).into());
        let islands = |survey, earlier| Layout::Islands(Islands::new(survey, self.finest, earlier).into());
        let woods = |survey, earlier| Layout::Woods(Woods::new(survey, earlier).into());
        match (earlier, self.kind) {
            (Some(Layout::Buildings(earlier)), _) => buildings(survey, Some(earlier)),
            (Some(Layout::Islands(earlier)), _) => islands(survey, Some(earlier)),
            (Some(Layout::Woods(earlier)), _) => woods(survey, Some(earlier)),
            (None, Kind::Buildings(_)) => buildings(survey, None),
            (None, Kind::Islands) => islands(survey, None),
            (None, Kind::Woods) => woods(survey, None),
        }
    }

    fn build(&self, layout: &Layout, lots: Plane) -> Built {
        let pieces = match layout {
            _ if lots == NO_LOTS => Vec::new(),
            Layout::Buildings(buildings) => buildings.pieces(&lots, &self.design, self.finest),
            Layout::Islands(islands) => islands.pieces(&lots, self.frame.look.trees, self.frame.look.traffic),
            Layout::Woods(woods) => woods.pieces(&lots, self.finest),
        };
        Built { lots, pieces }
    }
}

pub(super) struct Chunk {
    pub key: TileKey,
    pub kind: Kind,
    /// It has no solids finer than this.
    pub finest: Rank,
    /// Of the end of the passage that it shows.
    layout: Option<Layout>,
    /// The lots that may be on their way from another layout.
    moving: Plane,
    /// What was last built from the layout, while any lot is moving.
    recent: Built,
    pub pack: Pack,
    /// The instances that the buffer lacks.
    unsent: Range<usize>,
    pub buffer: Option<wgpu::Buffer>,
}

impl Chunk {
    pub fn new(key: TileKey, kind: Kind) -> Self {
        let (finest, pack) = (Rank::Mass, Pack::EMPTY);
        Self {
            key,
            kind,
            finest,
            layout: None,
            moving: NO_LOTS,
            recent: Built::NOTHING,
            pack,
            unsent: 0..0,
            buffer: None,
        }
    }

    /// About what it takes, here and on the adapter.
    pub fn bytes(&self) -> usize {
        /// A layout, and the records that it keeps alive.
        const LAYOUT_BYTES: usize = 50_000;
        LAYOUT_BYTES + 2 * size_of_val(self.pack.instances.as_slice()) + size_of_val(self.recent.pieces.as_slice())
    }

    /// Shows the frame's passage, with solids as fine as `finest` at least.
    pub fn renew(&mut self, frame: &Frame, finest: Rank) {
        let (look, passage) = (&frame.look, self.kind.passage(frame));
        let design = Design {
            ground: look.ground,
            architecture: if let Kind::Buildings(architecture) = self.kind { architecture } else { Architecture::Full },
            steady_blinkers: frame.steady_blinkers,
            paint: &|zone, age| look.palette.paint(zone, age),
            final_paint: look.palette.final_age(),
        };
        let brief = Brief { frame, key: self.key, kind: self.kind, finest, design };
        let (end, start) = (brief.survey(&passage.to), passage.from.as_ref().map(|(city, _)| brief.survey(city)));
        let start = start.filter(|start| *start != end);
        let has_end = self.layout.as_ref().is_some_and(|held| brief.is_met(held, &end));
        // Finer solids than are wanted do no harm, and stay until something changes.
        if has_end && start.is_none() && self.moving == NO_LOTS && finest <= self.finest {
            return;
        }

        let (earlier, held) = (self.layout.as_ref(), self.layout.as_ref().filter(|_| finest == self.finest));
        let made = |survey: Survey, earlier| {
            (!held.is_some_and(|held| brief.is_met(held, &survey))).then(|| brief.lay_out(survey, earlier))
        };
        let new_end = made(end, earlier);
        let end = new_end.as_ref().or(held).expect("it was made unless it is held");
        let new_start = start.map(|start| made(start, Some(end)));
        let start = new_start.as_ref().map_or(Some(end), |made| made.as_ref().or(held)).expect("as for the end");

        let moving = start.differences(end);
        let outdated =
            held.map_or([!0; 64], |held| if std::ptr::eq(held, start) { moving } else { held.differences(end) });
        let redone = either(&either(&outdated, &moving), &self.moving);
        // The last passage ended where this one starts, so many of its pieces serve again.
        let recent = std::mem::replace(&mut self.recent, Built::NOTHING);
        let [serves_start, serves_end] = [
            if held.is_some_and(|held| std::ptr::eq(held, start)) { recent.lots } else { NO_LOTS },
            without(&recent.lots, &outdated),
        ];
        let before = brief.build(start, without(&moving, &serves_start));
        let after = brief.build(end, without(&redone, &serves_end));
        if redone != NO_LOTS {
            let new = replacement(&brief, &redone, &moving, [&before, &after], &recent);
            self.unsent = self.pack.replace(&redone, new);
        }
        if moving != NO_LOTS {
            self.recent = after;
        }
        (self.moving, self.finest) = (moving, finest);
        self.layout = new_end.or(self.layout.take());
    }

    /// Call it after each renewal.
    pub fn upload(&mut self, gpu: &Gpu) {
        let (mut unsent, instances) = (std::mem::take(&mut self.unsent), self.pack.instances.as_slice());
        let bytes = size_of_val(instances);
        self.buffer.take_if(|buffer| !(bytes..bytes * 4).contains(&(buffer.size() as usize)));
        if self.buffer.is_none() && bytes > 0 {
            self.buffer = Some(gpu.buffer("chunk", bytes + bytes / 4, wgpu::BufferUsages::VERTEX));
            unsent = 0..instances.len();
        }
        if let Some(buffer) = &self.buffer {
            gpu.write(buffer, unsent.start * size_of::<Instance>(), bytemuck::cast_slice(&instances[unsent]));
        }
    }
}

/// Each end has the pieces that were built for it, and for any other lot those of `recent`.
fn replacement(brief: &Brief, redone: &Plane, moving: &Plane, ends: [&Built; 2], recent: &Built) -> Replacement {
    let passage = brief.kind.passage(brief.frame);
    let pace = if let Kind::Buildings(_) = brief.kind { Pace::Buildings } else { Pace::Land };
    let (left, reached) = (passage.cities().next().map_or(0, Snapshot::generation), passage.to.generation());
    let most = ends[0].pieces.len() + ends[1].pieces.len() + recent.pieces.len();
    let mut new = Replacement::new(passage.to.plan.grid.tile_square(brief.key), most);
    let mut unread = [ends[0], ends[1], recent].map(|built| built.pieces.as_slice());
    let (mut old_solids, mut new_solids) = (Vec::new(), Vec::new());
    let order = |piece: &Piece| u16::from_le_bytes(piece.solid.lot);
    while let Some(lot) = unread.iter().filter_map(|pieces| pieces.first().map(order)).min() {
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
            morphs::changing(&mut old_solids, &new_solids, pace, |morph| new.add(morph));
        } else if has(redone) {
            morphs::steady(is, pace, |morph| new.add(morph));
        }
    }
    new
}
