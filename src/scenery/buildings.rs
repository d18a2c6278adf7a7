//! Gives each live cell of a tile its building, and says which lots another generation would change.

use std::sync::Arc;

use super::{
    AnimatedSolid, Change, Ground, Growing, Lod, MATURE_AGE, Paint, Settlement, Solid, Style, TileNeighbourhood,
    architect::{Architect, Cell},
    blocks::{self, Block},
    contours::Contours,
    convoys::{self, Convoy, Fleet, Scene},
    fixed_lots::FixedLots,
    floors::Floors,
    landmarks::Landmark,
    mask::{Mask, Place},
    recognition::{self, LANDMARK_AGE},
    spreading::{self, Spread, Spreads},
    terraces::Hills,
};
use crate::{
    city::{Course, Growth, Plan, Snapshot, Zone},
    life::{Plane, Record, TileKey, count_lots},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Architecture {
    /// A bare box for each cell.
    Plain,
    /// A box with windows, which is all that shows from afar.
    Simple,
    Full,
}

pub(crate) struct Design<'a> {
    pub style: &'static Style,
    pub ground: Ground,
    pub settlement: Settlement,
    pub architecture: Architecture,
    /// Shows both phases of a blinker half built, so that it does not flash, and keeps convoys in formation. That is no
    /// longer exact.
    pub steady_blinkers: bool,
    /// Whether objects are drawn as what they are.
    pub has_landmarks: bool,
    /// By zone and age. It blends evenly from each power of four to the next, and stays as it is from `final_paint`.
    pub paint: &'a (dyn Fn(Zone, u64) -> Paint + Sync),
    pub final_paint: u64,
}

impl Design<'_> {
    /// A bare box keeps to its lot.
    fn settlement(&self) -> Settlement {
        if self.architecture == Architecture::Plain { Settlement::Lots } else { self.settlement }
    }

    /// Whether any object is drawn as one. None is in a crowded town, or among bare boxes.
    pub fn knows_objects(&self, plan: &Plan) -> bool {
        let has_styles = self.architecture != Architecture::Plain && plan.growth == Growth::Skyline;
        self.has_landmarks && has_styles && !plan.skyline.is_crowded
    }

    /// A crowded town has no room for any, and bare boxes stand level so that their heights can be compared.
    pub(super) fn hills(&self, plan: &Plan) -> Option<&'static Hills> {
        let is_styled = self.architecture != Architecture::Plain && plan.growth == Growth::Skyline;
        self.style.hills.as_ref().filter(|_| self.ground == Ground::Lagoon && is_styled && !plan.skyline.is_crowded)
    }

    /// For a mature age: the power of four that its paint has passed, and the two ages whose paint it is between.
    pub(super) fn stage(&self, age: u64) -> (u8, [u64; 2]) {
        let stage = age.min(self.final_paint).max(MATURE_AGE).ilog2() / 2;
        (stage as u8, [stage, stage + 1].map(|stage| 4u64.saturating_pow(stage)))
    }
}

/// What the buildings of a tile are made from.
pub(crate) struct Buildings {
    pub(super) neighbourhood: TileNeighbourhood,
    pub(super) steady_blinkers: bool,
    has_landmarks: bool,
    /// Every lot with a building is one of these three. A boat is no building.
    young: Plane,
    pub(super) blinking: Mask,
    lasting: Mask,
    ruined: Plane,
    /// The blinking lots that are alive in odd generations.
    odd: Plane,
    /// The lasting lots that are not on a waterway.
    pub(super) mature: Mask,
    /// Those of them that may have galleries.
    pub(super) linkable: Mask,
    spreads: Spreads,
    pub(super) landmarks: Vec<Landmark>,
    /// Their lots.
    in_landmarks: Mask,
    pub(super) fleet: Fleet,
    /// The lasting lots that share the roofs of a town's blocks.
    housed: Mask,
    /// The lasting lots in each later stage of their paint.
    repainted: Vec<Mask>,
    pub(super) on_streets: Mask,
    pub(super) fixed: Arc<FixedLots>,
    floors: Arc<Floors>,
    /// The lots whose buildings stand on each terrace of a hill.
    raised: Contours,
}

impl Buildings {
    pub fn neighbourhood(city: &Snapshot, key: TileKey, design: &Design) -> TileNeighbourhood {
        let (reach, settles_in) = match design.settlement() {
            Settlement::Banks => (spreading::BEARING, spreading::SETTLES_IN),
            Settlement::Blocks => (blocks::BEARING.into(), MATURE_AGE),
            Settlement::Lots => (convoys::REACH.into(), LANDMARK_AGE),
        };
        TileNeighbourhood::new(city, key, reach, design.final_paint.max(settles_in))
    }

    /// `earlier` is of the same tile, and lends what never changes.
    pub fn new(neighbourhood: TileNeighbourhood, design: &Design, earlier: Option<&Self>) -> Self {
        let (fixed, floors) = match earlier {
            Some(earlier) => (Arc::clone(&earlier.fixed), Arc::clone(&earlier.floors)),
            None => (Arc::new(FixedLots::new(&neighbourhood, design.settlement(), blocks::BEARING)), Arc::default()),
        };
        let (waterways, is_in_blocks) = (&fixed.waterways, fixed.settlement == Settlement::Blocks);
        let rivers = if design.ground == Ground::Lagoon { *waterways } else { Mask::EMPTY };
        let own = |plane_of: fn(&Record, u64) -> Plane| {
            neighbourhood.own().map_or([0; 64], |(record, clock)| plane_of(record, clock))
        };
        let (alive, blinking, odd) =
            (own(|record, clock| *record.alive(clock)), own(Record::blinking), own(|record, _| *record.alive(1)));
        let lasting = neighbourhood.aged(MATURE_AGE);
        let own_lasting = lasting.tile();
        let stages = std::iter::successors(Some(MATURE_AGE * 4), |age| age.checked_mul(4));
        let (landmarks, fleet) = objects(&neighbourhood, &fixed, design);
        let (mut in_landmarks, mut kept, mut afloat) = (Mask::EMPTY, Mask::EMPTY, Mask::EMPTY);
        for landmark in &landmarks {
            landmark.lots().for_each(|lot| in_landmarks.set(lot));
            landmark.lots().filter(|_| landmark.is_whole).chain(landmark.court()).for_each(|lot| kept.set(lot));
        }
        fleet.convoys.iter().flat_map(Convoy::lots).for_each(|lot| afloat.set(lot));
        let afloat = afloat.tile();
        let blinking: Plane = std::array::from_fn(|row| blinking[row] & !afloat[row]);
        Self {
            steady_blinkers: design.steady_blinkers,
            has_landmarks: design.has_landmarks,
            young: std::array::from_fn(|row| alive[row] & !blinking[row] & !own_lasting[row] & !afloat[row]),
            ruined: own(|record, _| record.ruins.as_ref().map_or([0; 64], |ruins| ruins.lots())),
            odd: std::array::from_fn(|row| odd[row] & blinking[row]),
            blinking: Mask::of_tile(&blinking),
            mature: lasting & !*waterways,
            linkable: if is_in_blocks {
                Mask::EMPTY
            } else {
                lasting & !*waterways & !fixed.banks.bank & !fixed.banks.deep
            },
            spreads: Spreads::new(
                &neighbourhood,
                &fixed.banks,
                [&lasting, &kept],
                0,
                earlier.map(|earlier| &earlier.spreads),
            ),
            housed: if is_in_blocks { lasting & !rivers & !fixed.open.all() } else { Mask::EMPTY },
            repainted: stages.take_while(|age| *age <= design.final_paint).map(|age| neighbourhood.aged(age)).collect(),
            on_streets: match design.ground {
                Ground::Lagoon => neighbourhood.town(),
                Ground::Fields => !Mask::EMPTY,
                Ground::Plain => Mask::EMPTY,
            },
            raised: design
                .hills(&neighbourhood.plan)
                .map_or_else(Contours::default, |_| Contours::occupied(&neighbourhood, &fixed)),
            landmarks,
            in_landmarks,
            fleet,
            lasting,
            fixed,
            floors,
            neighbourhood,
        }
    }

    pub fn is_made_from(&self, neighbourhood: &TileNeighbourhood, design: &Design) -> bool {
        self.neighbourhood == *neighbourhood
            && (self.steady_blinkers, self.has_landmarks) == (design.steady_blinkers, design.has_landmarks)
    }

    /// At least the lots whose pieces are not the same in both.
    pub fn differences(&self, other: &Self) -> Plane {
        let mut around = self.neighbourhood.restamped(&other.neighbourhood);
        around.0.iter_mut().zip(&self.lasting.0).for_each(|(reborn, lasting)| *reborn &= lasting);
        for (own, others) in self.repainted.iter().zip(&other.repainted).chain([(&self.lasting, &other.lasting)]) {
            around.add_differences(own, others);
        }
        around.dilate::<true>();
        if self.housed != other.housed {
            around = around | (self.housed ^ other.housed).grown(blocks::BEARING as u32);
        }
        let blinking = if self.steady_blinkers == other.steady_blinkers { &other.blinking } else { &Mask::EMPTY };
        for (own, others) in
            [(&self.blinking, &other.blinking), (&self.blinking, blinking), (&self.on_streets, &other.on_streets)]
        {
            around.add_differences(own, others);
        }
        for (own, others) in [(self, other), (other, self)] {
            let changed = unlike(&own.spreads.all, &others.spreads.all);
            changed
                .iter()
                .filter(|spread| others.spread_at(spread.place) != Some(spread))
                .for_each(|spread| around.set(spread.place));
            let changed = unlike(&own.landmarks, &others.landmarks)
                .iter()
                .filter(|landmark| !others.landmarks.contains(landmark));
            changed.flat_map(Landmark::lots).chain(own.fleet.anchors()).for_each(|lot| around.set(lot));
            own.fleet.convoys.iter().flat_map(Convoy::cells).for_each(|cell| around.set(cell));
        }
        if self.raised != other.raised {
            let lifted = self.raised.differences(&other.raised);
            let landmarks = self.landmarks.iter().filter(|landmark| landmark.lots().any(|lot| lifted.has(lot)));
            landmarks.flat_map(Landmark::lots).for_each(|lot| around.set(lot));
            around = around | lifted;
        }
        let lots = around.tile();
        let passing = |row: usize| self.young[row] | other.young[row] | self.ruined[row] | other.ruined[row];
        std::array::from_fn(|row| lots[row] | passing(row) | self.odd[row] ^ other.odd[row])
    }

    /// Of the house on a lot, if it spreads.
    pub(super) fn spread_at(&self, place: Place) -> Option<&Spread> {
        self.spreads.at(place)
    }

    pub(super) fn floor(&self, place: Place) -> f32 {
        self.floors.at(&self.neighbourhood, place) + self.lift(place)
    }

    /// How far a hill raises the building on a lot.
    pub(super) fn lift(&self, place: Place) -> f32 {
        self.raised.height(place)
    }

    /// Of the ruin on one of the tile's lots, if there is one.
    fn decay(&self, (column, row): Place) -> Option<f32> {
        let ruins = self.neighbourhood.own()?.0.ruins.as_ref()?;
        Some(ruins.state(column as usize, row as usize)).filter(|state| *state != 0).map(|state| ruins.decay(state))
    }

    pub(super) fn landmark_at(&self, place: Place) -> Option<&Landmark> {
        self.landmarks.iter().take_while(|_| self.in_landmarks.has(place)).find(|landmark| landmark.has(place))
    }

    /// The birth, zone and course of a cell that is at least a generation old.
    pub(super) fn survivor(&self, place: Place) -> (u64, Zone, Course) {
        let ((born, _), (x, y)) = (self.neighbourhood.birth_and_age(place), self.neighbourhood.coordinates(place));
        let (zone, course) = self.neighbourhood.plan.future(x, y, born);
        (born, zone, course)
    }

    /// The pieces on some lots, in reading order, but for those finer than `finest`. Each boat is on its cell's lot.
    pub fn pieces(&self, lots: &Plane, design: &Design, finest: Lod) -> Vec<AnimatedSolid> {
        let scene = Scene { neighbourhood: &self.neighbourhood, style: design.style, ground: design.ground, finest };
        let mut pieces = self.pieces_ashore(lots, design, finest);
        pieces.extend(self.fleet.at_rest(&scene, &Mask::of_tile(lots)).into_iter().map(AnimatedSolid::from));
        pieces.sort_by_key(|piece| u16::from_le_bytes(piece.solid.lot));
        pieces
    }

    /// Each solid of the convoys as it is here and in a `later` layout, in the reading order of their lots.
    pub fn voyages(&self, later: &Self, design: &Design, finest: Lod) -> Vec<[Solid; 2]> {
        self.fleet.voyages(
            &later.fleet,
            &Scene { neighbourhood: &self.neighbourhood, style: design.style, ground: design.ground, finest },
        )
    }

    /// The pieces on some lots without those of convoys.
    pub fn pieces_ashore(&self, lots: &Plane, design: &Design, finest: Lod) -> Vec<AnimatedSolid> {
        let (architect, mut blocks) = (Architect { tile: self, design, block: None, finest }, Vec::<Block>::new());
        let built = (Mask::of_tile(&std::array::from_fn(|row| self.young[row] | self.ruined[row]))
            | self.blinking
            | self.lasting)
            & Mask::of_tile(lots);
        // Enough for most cottages, and for what lasting buildings have beyond that.
        let expected = [(built, [2, 3, 5, 9]), (built & self.lasting, [2, 3, 12, 36])];
        let expected =
            expected.iter().map(|(lots, each)| count_lots(&lots.tile()) as usize * each[finest as usize]).sum();
        let mut yard = Yard { pieces: Vec::with_capacity(expected), young: Vec::new(), grown: Vec::new(), finest };
        for place in built.places(0) {
            let floor = self.floor(place);
            let newborn = Cell { place, floor, zone: Zone::Residential, course: Course::Linear, age: 0, paint_age: 0 };
            if let Some(decay) = self.decay(place) {
                yard.add(Change::None, |solids| architect.ruin(newborn, decay, solids));
                continue;
            }
            if self.blinking.has(place) {
                let is_odd = self.odd[place.1 as usize] >> place.0 & 1 == 1;
                let change = if self.steady_blinkers { Change::None } else { Change::Blinks { is_odd } };
                yard.add(change, |solids| architect.build(newborn, solids));
                continue;
            }
            let (_, age) = self.neighbourhood.birth_and_age(place);
            if age == 0 {
                yard.add(Change::None, |solids| architect.build(newborn, solids));
                continue;
            }
            let (born, zone, course) = self.survivor(place);
            let cell = Cell { zone, course, age, paint_age: age, ..newborn };
            if age < MATURE_AGE {
                yard.add(Change::None, |solids| architect.build(cell, solids));
                continue;
            }
            // All the parts of a landmark grow together.
            if let Some(landmark @ Landmark { is_whole: true, born: Some(born), .. }) = self.landmark_at(place) {
                let (_, _, course) = self.survivor(landmark.found.anchor());
                let cell = Cell { course, ..cell };
                yard.add_growing(cell, (*born, false), design, |cell, solids| architect.build(cell, solids));
                continue;
            }
            if self.housed.has(place) {
                let corner = Block::corner_of(&self.neighbourhood, place);
                // Lots come row by row, so only the blocks of this row are needed again.
                blocks.retain(|block| block.corner.1 == corner.1);
                let known = blocks.iter().position(|block| block.corner == corner).unwrap_or_else(|| {
                    blocks.push(Block::new(&self.neighbourhood, corner, &self.housed, |place| self.floor(place)));
                    blocks.len() - 1
                });
                let architect = Architect { block: Some(&blocks[known]), ..architect };
                yard.add_growing(cell, (born, false), design, |cell, solids| architect.build(cell, solids));
                continue;
            }
            let is_spreading = self.spread_at(place).is_some();
            yard.add_growing(cell, (born, is_spreading), design, |cell, solids| architect.build(cell, solids));
            for other in architect.linked_diagonals(place).filter(|_| !self.in_landmarks.has(place)) {
                // A gallery starts to grow when the younger of its two cells does.
                let (other_born, _, course) = self.survivor(other);
                let gallery = |cell, solids: &mut _| architect.gallery(cell, (other, course), solids);
                yard.add_growing(cell, (born.max(other_born), false), design, gallery);
            }
        }
        // Smoke would hide cells where the picture is to show them exactly.
        if self.fixed.settlement == Settlement::Lots {
            yard.pieces.retain(|piece| !piece.solid.motion.is_airborne());
        }
        yard.pieces
    }
}

/// One list without the start and the end that it shares with another.
fn unlike<'a, T: PartialEq>(own: &'a [T], others: &[T]) -> &'a [T] {
    let own = &own[own.iter().zip(others).take_while(|(one, other)| one == other).count()..];
    &own[..own.len() - own.iter().rev().zip(others.iter().rev()).take_while(|(one, other)| one == other).count()]
}

/// Far off, where buildings are simple boxes, only convoys are worth finding.
fn objects(neighbourhood: &TileNeighbourhood, fixed: &FixedLots, design: &Design) -> (Vec<Landmark>, Fleet) {
    if !design.knows_objects(&neighbourhood.plan) {
        return Default::default();
    }
    let restless = recognition::restless(neighbourhood, convoys::REACH);
    let convoys = restless.iter().copied().filter_map(Convoy::of).collect();
    let fleet = Fleet { convoys, generation: neighbourhood.latest_clock(), keeps_formation: design.steady_blinkers };
    if design.architecture != Architecture::Full {
        return (Vec::new(), fleet);
    }
    let standing = recognition::settled(neighbourhood).into_iter().chain(restless);
    (standing.filter_map(|found| Landmark::new(found, neighbourhood, &fixed.banks, design)).collect(), fleet)
}

/// Where solids are built, and made into pieces.
struct Yard {
    pieces: Vec<AnimatedSolid>,
    young: Vec<Solid>,
    grown: Vec<Solid>,
    finest: Lod,
}

impl Yard {
    fn add(&mut self, change: Change, build: impl FnOnce(&mut Vec<Solid>)) {
        build(&mut self.young);
        let kept = self.young.drain(..).filter(|solid| solid.lod <= self.finest);
        self.pieces.extend(kept.map(|solid| AnimatedSolid { solid, change }));
    }

    fn add_growing(
        &mut self,
        cell: Cell,
        (born, is_spreading): (u64, bool),
        design: &Design,
        build: impl Fn(Cell, &mut Vec<Solid>),
    ) {
        let ((later, mut curve), (stage, paint_ages)) = (cell.course.onward_from(MATURE_AGE), design.stage(cell.age));
        if is_spreading {
            curve.widening_years = spreading::HALF_SPREAD_YEARS;
        }
        build(Cell { age: MATURE_AGE, paint_age: paint_ages[0], ..cell }, &mut self.young);
        build(Cell { age: later, paint_age: paint_ages[1], ..cell }, &mut self.grown);
        #[cfg(test)]
        assert_eq!(self.young.len(), self.grown.len(), "a blueprint has the same parts at any size");
        for (solid, grown) in self.young.drain(..).zip(self.grown.drain(..)) {
            if solid.lod <= self.finest && grown.headroom >= 0.0 {
                let appears =
                    if solid.headroom < 0.0 { solid.headroom / (solid.headroom - grown.headroom) } else { 0.0 };
                let Solid { pose, colour, accent, .. } = grown;
                let change = Change::Grows(Growing { born, curve, pose, appears, stage, colour, accent });
                self.pieces.push(AnimatedSolid { solid, change });
            }
        }
    }
}
