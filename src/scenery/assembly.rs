//! Turns the layout of a tile's buildings into solids that change with the generations.

use super::{
    AnimatedSolid, Animation, Buildings, Growing, Lod, MATURE_AGE, Settlement, Solid,
    architect::{Architect, Occupant},
    blocks::Block,
    convoys::ConvoyContext,
    design::Design,
    landmarks::Landmark,
    mask::Mask,
    spreading,
};
use crate::{
    city::{Course, Zone},
    life::{Plane, count_lots},
};

impl Buildings {
    /// The solids on some lots, in reading order, but for those finer than `finest`. Each boat is on its cell's lot.
    pub fn solids(&self, lots: &Plane, design: &Design, finest: Lod) -> Vec<AnimatedSolid> {
        let scene =
            ConvoyContext { neighbourhood: &self.neighbourhood, style: design.style, ground: design.ground, finest };
        let mut pieces = self.solids_ashore(lots, design, finest);
        pieces.extend(self.fleet.at_rest(&scene, &Mask::of_tile(lots)).into_iter().map(AnimatedSolid::from));
        pieces.sort_by_key(|piece| u16::from_le_bytes(piece.solid.lot));
        pieces
    }

    /// Each solid of the convoys as it is here and in a `later` layout, in the reading order of their lots.
    pub fn voyages(&self, later: &Self, design: &Design, finest: Lod) -> Vec<[Solid; 2]> {
        self.fleet.voyages(
            &later.fleet,
            &ConvoyContext { neighbourhood: &self.neighbourhood, style: design.style, ground: design.ground, finest },
        )
    }

    /// The solids on some lots without those of convoys.
    pub fn solids_ashore(&self, lots: &Plane, design: &Design, finest: Lod) -> Vec<AnimatedSolid> {
        let (architect, mut blocks) = (Architect { tile: self, design, block: None, finest }, Vec::<Block>::new());
        let built = (Mask::of_tile(&std::array::from_fn(|row| self.young[row] | self.ruined[row]))
            | self.blinking
            | self.lasting)
            & Mask::of_tile(lots);
        // Enough for most cottages, and for what lasting buildings have beyond that.
        let expected = [(built, [2, 3, 5, 9]), (built & self.lasting, [2, 3, 12, 36])];
        let expected =
            expected.iter().map(|(lots, each)| count_lots(&lots.tile()) as usize * each[finest as usize]).sum();
        let mut collector =
            SolidCollector { pieces: Vec::with_capacity(expected), young: Vec::new(), grown: Vec::new(), finest };
        for place in built.places(0) {
            let floor = self.floor(place);
            let newborn =
                Occupant { place, floor, zone: Zone::Residential, course: Course::Linear, age: 0, paint_age: 0 };
            if let Some(decay) = self.decay(place) {
                collector.add(Animation::None, |solids| architect.ruin(newborn, decay, solids));
                continue;
            }
            if self.blinking.has(place) {
                let is_odd = self.odd[place.1 as usize] >> place.0 & 1 == 1;
                let change = if self.steady_blinkers { Animation::None } else { Animation::Blinks { is_odd } };
                collector.add(change, |solids| architect.build(newborn, solids));
                continue;
            }
            let (_, age) = self.neighbourhood.birth_and_age(place);
            if age == 0 {
                collector.add(Animation::None, |solids| architect.build(newborn, solids));
                continue;
            }
            let (born, zone, course) = self.survivor(place);
            let cell = Occupant { zone, course, age, paint_age: age, ..newborn };
            if age < MATURE_AGE {
                collector.add(Animation::None, |solids| architect.build(cell, solids));
                continue;
            }
            // All the parts of a landmark grow together.
            if let Some(landmark @ Landmark { is_whole: true, born: Some(born), .. }) = self.landmark_at(place) {
                let (_, _, course) = self.survivor(landmark.found.anchor());
                let cell = Occupant { course, ..cell };
                collector.add_growing(cell, (*born, false), design, |cell, solids| architect.build(cell, solids));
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
                collector.add_growing(cell, (born, false), design, |cell, solids| architect.build(cell, solids));
                continue;
            }
            let is_spreading = self.spread_at(place).is_some();
            collector.add_growing(cell, (born, is_spreading), design, |cell, solids| architect.build(cell, solids));
            for other in architect.linked_diagonals(place).filter(|_| !self.in_landmarks.has(place)) {
                // A gallery starts to grow when the younger of its two cells does.
                let (other_born, _, course) = self.survivor(other);
                let gallery = |cell, solids: &mut _| architect.gallery(cell, (other, course), solids);
                collector.add_growing(cell, (born.max(other_born), false), design, gallery);
            }
        }
        // Smoke would hide cells where the picture is to show them exactly.
        if self.fixed.settlement == Settlement::Lots {
            collector.pieces.retain(|piece| !piece.solid.motion.is_airborne());
        }
        collector.pieces
    }
}

/// Where solids are built, and given their animations.
struct SolidCollector {
    pieces: Vec<AnimatedSolid>,
    young: Vec<Solid>,
    grown: Vec<Solid>,
    finest: Lod,
}

impl SolidCollector {
    fn add(&mut self, change: Animation, build: impl FnOnce(&mut Vec<Solid>)) {
        build(&mut self.young);
        let kept = self.young.drain(..).filter(|solid| solid.lod <= self.finest);
        self.pieces.extend(kept.map(|solid| AnimatedSolid { solid, change }));
    }

    fn add_growing(
        &mut self,
        cell: Occupant,
        (born, is_spreading): (u64, bool),
        design: &Design,
        build: impl Fn(Occupant, &mut Vec<Solid>),
    ) {
        let ((later, mut curve), (stage, paint_ages)) = (cell.course.onward_from(MATURE_AGE), design.stage(cell.age));
        if is_spreading {
            curve.widening_years = spreading::HALF_SPREAD_YEARS;
        }
        build(Occupant { age: MATURE_AGE, paint_age: paint_ages[0], ..cell }, &mut self.young);
        build(Occupant { age: later, paint_age: paint_ages[1], ..cell }, &mut self.grown);
        #[cfg(test)]
        assert_eq!(self.young.len(), self.grown.len(), "a blueprint has the same parts at any size");
        for (solid, grown) in self.young.drain(..).zip(self.grown.drain(..)) {
            if solid.lod <= self.finest && grown.headroom >= 0.0 {
                let appears =
                    if solid.headroom < 0.0 { solid.headroom / (solid.headroom - grown.headroom) } else { 0.0 };
                let Solid { pose, colour, accent, .. } = grown;
                let change = Animation::Grows(Growing { born, curve, pose, appears, stage, colour, accent });
                self.pieces.push(AnimatedSolid { solid, change });
            }
        }
    }
}
