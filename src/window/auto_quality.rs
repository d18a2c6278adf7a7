//! Trades effects, then resolution, for frame rate.

use crate::settings::Quality;

/// Quality and share of the window's resolution, best first. Anything lower would not be a decent picture.
const LADDER: [(Quality, f64); 5] =
    [(Quality::High, 1.0), (Quality::Medium, 1.0), (Quality::Low, 1.0), (Quality::Low, 0.8), (Quality::Low, 0.66)];

const SLOW_FRAME: f64 = 1.0 / 28.0;
const QUICK_FRAME: f64 = 1.0 / 55.0;

/// It looks at this much drawing before it moves.
const WATCH_SECONDS: f64 = 1.0;
const WATCH_FRAMES: usize = 5;

/// A rung that proved too slow is tried again after this many quick spells.
const PATIENCE: u32 = 60;

pub(super) struct AutoQuality {
    rung: usize,
    frames: Vec<f64>,
    quick_spells_needed: u32,
}

impl AutoQuality {
    pub fn new(is_software: bool) -> Self {
        Self { rung: if is_software { 2 } else { 1 }, frames: Vec::new(), quick_spells_needed: 2 }
    }

    /// A picture at rest has no rate to hold, so it gets every pixel.
    pub fn choice(&self, is_moving: bool) -> (Quality, f64) {
        (LADDER[self.rung].0, if is_moving { LADDER[self.rung].1 } else { 1.0 })
    }

    /// Takes the time between two frames that were drawn back to back.
    pub fn note_frame(&mut self, seconds: f64) {
        self.frames.push(seconds);
        if self.frames.len() < WATCH_FRAMES || self.frames.iter().sum::<f64>() < WATCH_SECONDS {
            return;
        }
        // The median ignores the odd stall to build a pipeline.
        self.frames.sort_by(f64::total_cmp);
        let typical = self.frames[self.frames.len() / 2];
        self.frames.clear();
        if typical > SLOW_FRAME {
            (self.rung, self.quick_spells_needed) = ((self.rung + 1).min(LADDER.len() - 1), PATIENCE);
        } else if typical < QUICK_FRAME {
            self.quick_spells_needed -= 1;
            if self.quick_spells_needed == 0 {
                (self.rung, self.quick_spells_needed) = (self.rung.saturating_sub(1), 2);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where it spends its time on an adapter that takes so long for each rung.
    fn usual_choice(costs: [f64; 5]) -> (Quality, f64) {
        let mut auto = AutoQuality::new(false);
        let mut visits = [0; 5];
        for _ in 0..20_000 {
            visits[auto.rung] += 1;
            auto.note_frame(costs[auto.rung].max(1.0 / 60.0));
        }
        let usual = (0..5).find(|rung| visits[*rung] > 19_000).expect("it should settle");
        LADDER[usual]
    }

    #[test]
    fn it_settles_on_the_best_rung_that_holds_thirty_frames() {
        assert_eq!(usual_choice([0.005; 5]), (Quality::High, 1.0));
        assert_eq!(usual_choice([0.05, 0.012, 0.01, 0.01, 0.01]), (Quality::Medium, 1.0));
        assert_eq!(usual_choice([0.3, 0.1, 0.045, 0.03, 0.02]), (Quality::Low, 0.8));
        assert_eq!(usual_choice([1.0; 5]), (Quality::Low, 0.66));
    }
}
