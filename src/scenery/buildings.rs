//! Gives each live cell of a tile its building, and says which lots another generation would change.

use std::sync::Arc;

use super::{
    Ground, MATURE_AGE, Settlement, TileNeighbourhood,
    blocks::{self},
    contours::Contours,
    convoys::{self, Convoy, Fleet},
    design::{Architecture, Design},
    fixed_lots::FixedLots,
    floors::Floors,
    landmarks::Landmark,
    mask::{Mask, Place},
    recognition::{self, LANDMARK_AGE},
    spreading::{self, Spread, Spreads},
};
use crate::{
    city::{Course, Snapshot, Zone},
    life::{Plane, Record, TileKey},
};

/// What the buildings of a tile are made from.
pub(crate) struct Buildings {
    pub(super) neighbourhood: TileNeighbourhood,
    pub(super) steady_blinkers: bool,
    has_landmarks: bool,
    /// Every lot with a building is one of these three. A boat is no building.
    pub(super) young: Plane,
    pub(super) blinking: Mask,
    pub(super) lasting: Mask,
    pub(super) ruined: Plane,
    /// The blinking lots that are alive in odd generations.
    pub(super) odd: Plane,
    /// The lasting lots that are not on a waterway.
    pub(super) mature: Mask,
    /// Those of them that may have galleries.
    pub(super) linkable: Mask,
    spreads: Spreads,
    pub(super) landmarks: Vec<Landmark>,
    /// The lots of the landmarks.
    pub(super) in_landmarks: Mask,
    pub(super) fleet: Fleet,
    /// The lasting lots that share the roofs of a town's blocks.
    pub(super) housed: Mask,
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

    /// `earlier` is a layout of the same tile, whose fixed parts are reused.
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
                .map_or_else(Contours::default, |_| fixed.contours(&neighbourhood).occupied(&neighbourhood)),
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

    /// At least the lots whose solids are not the same in both.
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

    /// The spread of the house on a lot, if it spreads.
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

    /// The decay of the ruin on one of the tile's lots, if there is one.
    pub(super) fn decay(&self, (column, row): Place) -> Option<f32> {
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
