//! The cells as a film shows them: each generation in turn, or eased transitions where they come too fast for that.

use std::sync::Arc;

use crate::{
    city::{Snapshot, Transition, Transitions},
    failure::Cancel,
    prepare::Frame,
    sim::Simulation,
};

/// The part of a frame that the simulation gives.
#[derive(Clone)]
pub(super) struct FrameCells {
    pub buildings: Transition,
    pub land: Transition,
    pub is_gliding: bool,
    /// The generation that the frame counts as.
    pub reached: Snapshot,
}

/// Where a frame is in the run.
pub(super) struct FramePosition {
    pub seconds: f64,
    pub generation: u64,
    /// The share of the way to the next generation.
    pub part: f64,
    /// Generations a second.
    pub speed: f64,
}

pub(super) struct FilmTransitions {
    city: Simulation,
    fps: f64,
    /// The newest generation taken, and the one before it if that was taken too.
    newest: Snapshot,
    older: Option<Snapshot>,
    /// Takes over from showing every generation while they come too fast.
    buildings: Option<Transitions>,
    building_seconds: f64,
    is_loop: bool,
    land: Transitions,
}

impl FilmTransitions {
    /// In a loop a whole number of transitions fits the film, so that each time round shows the same generations.
    pub fn new(mut city: Simulation, fps: f64, loop_seconds: Option<f64>) -> Self {
        let fitted = |seconds: f64| loop_seconds.map_or(seconds, |whole| whole / (whole / seconds).round().max(1.0));
        let newest = city.snapshot();
        let (building_seconds, land) = (
            fitted(Transitions::BUILDING_SECONDS),
            Transitions::new(newest.clone(), fitted(Transitions::LAND_SECONDS)),
        );
        Self {
            city,
            fps,
            newest,
            older: None,
            buildings: None,
            building_seconds,
            is_loop: loop_seconds.is_some(),
            land,
        }
    }

    pub fn newest(&self) -> &Snapshot {
        &self.newest
    }

    /// Every frame must come, in order.
    pub fn advance(&mut self, position: FramePosition, cancel: &Cancel) -> anyhow::Result<FrameCells> {
        let (FramePosition { seconds, generation, part, speed }, interval) = (position, 1.0 / self.fps);
        self.reach(generation, cancel)?;
        let reached = self.reached(generation);

        let was_gliding = self.buildings.is_some();
        // Easing takes over and hands back as a generation starts, so that nothing jumps.
        let has_just_arrived = part < speed * interval || part == 0.0;
        let is_slow = speed <= Frame::STROBING_SPEED.min(self.fps);
        if speed > Transitions::BUILDING_SECONDS.recip().min(self.fps) && has_just_arrived {
            self.buildings.get_or_insert_with(|| Transitions::new(reached.clone(), self.building_seconds));
        }
        let has_caught_up = |transitions: &mut Transitions| {
            transitions.current().from.is_none() && transitions.current().to.is(&reached)
        };
        self.buildings.take_if(|transitions| is_slow && has_just_arrived && has_caught_up(transitions));

        let is_bound_onward = part > 0.0 && (is_slow || self.buildings.is_none());
        if is_bound_onward {
            self.reach(generation + 1, cancel)?;
        }
        let reached = self.reached(generation);
        let buildings = match &mut self.buildings {
            Some(transitions) => {
                transitions.speed = Some(speed).filter(|_| !self.is_loop && !is_slow);
                transitions.advance(seconds, interval, &self.newest);
                transitions.current().clone()
            }
            None if is_bound_onward && !reached.is(&self.newest) => {
                Transition { to: self.newest.clone(), from: Some((reached.clone(), part)) }
            }
            None => Transition::at_rest(reached.clone()),
        };
        self.land.advance(seconds, interval, &reached);
        // The frame that easing sets off from is still exact.
        let is_gliding = was_gliding && self.buildings.is_some();
        Ok(FrameCells { buildings, land: self.land.current().clone(), is_gliding, reached })
    }

    fn reached(&self, generation: u64) -> Snapshot {
        self.older.as_ref().filter(|_| self.newest.generation() > generation).unwrap_or(&self.newest).clone()
    }

    fn reach(&mut self, generation: u64, cancel: &Cancel) -> anyhow::Result<()> {
        if generation > self.newest.generation() {
            self.city.run(generation - self.newest.generation(), cancel, |_| {})?;
            let older = std::mem::replace(&mut self.newest, self.city.snapshot());
            // A change of rule can lay the town out anew, and no transition leads there.
            let is_same_town = Arc::ptr_eq(&older.plan, &self.newest.plan);
            if !is_same_town {
                (self.buildings, self.land) = (None, Transitions::new(self.newest.clone(), self.land.seconds));
            }
            self.older = Some(older).filter(|older| is_same_town && older.generation() + 1 == generation);
        }
        Ok(())
    }
}
