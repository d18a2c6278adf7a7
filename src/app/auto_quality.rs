//! Trades sharpness and effects for frame rate.

use crate::settings::Quality;

/// Quality, and the most pixels to a point, best first. On a dense screen, smooth edges and light are worth more than
/// the last of its sharpness. Anything lower would not be a decent picture.
const LADDER: [(Quality, f64); 7] = [
    (Quality::High, f64::INFINITY),
    (Quality::Medium, f64::INFINITY),
    (Quality::Medium, 1.5),
    (Quality::Medium, 1.0),
    (Quality::Low, 1.0),
    (Quality::Low, 0.8),
    (Quality::Low, 0.66),
];

/// The last rung that has every effect. It is given up only for a much slower frame than those above it.
const LAST_FINE_RUNG: usize = 3;
const SLOW_FRAME: f64 = 1.0 / 42.0;
const VERY_SLOW_FRAME: f64 = 1.0 / 28.0;
const QUICK_FRAME: f64 = 1.0 / 55.0;

/// A window with more points than this counts as denser than its screen says.
const MOST_POINTS: f64 = 1920.0 * 1200.0;

/// It looks at this much drawing before it moves.
const WATCH_SECONDS: f64 = 1.0;
const WATCH_FRAMES: usize = 5;

/// The quick spells in a row before a rung is tried, by how often it has proved too slow. After that it is left alone.
const PATIENCE: [u32; 3] = [2, 60, 900];

pub(crate) struct AutoQuality {
    rung: usize,
    size: (u32, u32),
    /// Pixels to a point.
    density: f64,
    frames: Vec<f64>,
    quick_spells: u32,
    failures: [usize; LADDER.len()],
}

impl AutoQuality {
    pub fn new(adapter: wgpu::DeviceType) -> Self {
        let rung = match adapter {
            wgpu::DeviceType::DiscreteGpu => 1,
            wgpu::DeviceType::Cpu => LAST_FINE_RUNG + 1,
            _ => LAST_FINE_RUNG,
        };
        Self { rung, size: (0, 0), density: 1.0, frames: Vec::new(), quick_spells: 0, failures: Default::default() }
    }

    /// What was too slow at another size may not be at this one.
    pub fn note_window(&mut self, size: (u32, u32), pixels_per_point: f64) {
        self.density = pixels_per_point.max((f64::from(size.0) * f64::from(size.1) / MOST_POINTS).sqrt());
        if std::mem::replace(&mut self.size, size) != size {
            (self.frames, self.quick_spells, self.failures) = Default::default();
        }
    }

    /// Quality, and share of the window's resolution.
    fn at(&self, rung: usize) -> (Quality, f64) {
        let (quality, density) = LADDER[rung];
        (quality, (density / self.density).min(1.0))
    }

    /// A picture at rest has no rate to hold, so it gets every pixel.
    pub fn choice(&self, is_moving: bool) -> (Quality, f64) {
        let (quality, scale) = self.at(self.rung);
        (quality, if is_moving { scale } else { 1.0 })
    }

    /// Takes the time between two frames that were drawn back to back.
    pub fn note_frame(&mut self, seconds: f64) {
        self.frames.push(seconds);
        if self.frames.len() < WATCH_FRAMES || self.frames.iter().sum::<f64>() < WATCH_SECONDS {
            return;
        }
        // The median ignores the odd stall.
        self.frames.sort_by(f64::total_cmp);
        let typical = self.frames[self.frames.len() / 2];
        self.frames.clear();

        // On a plain screen some rungs are the same, and the lowest of them stands for all.
        let lowest_like =
            |rung: usize| (rung..LADDER.len()).rfind(|other| self.at(*other) == self.at(rung)).unwrap_or(rung);
        let rung = lowest_like(self.rung);
        let (above, below) = ((0..rung).rfind(|other| lowest_like(*other) < rung), (rung + 1).min(LADDER.len() - 1));
        self.quick_spells = if typical < QUICK_FRAME { self.quick_spells + 1 } else { 0 };
        if typical > if rung < LAST_FINE_RUNG { SLOW_FRAME } else { VERY_SLOW_FRAME } {
            self.failures[rung] += 1;
            self.rung = below;
        } else if let Some(above) = above
            && PATIENCE.get(self.failures[above]).is_some_and(|patience| self.quick_spells >= *patience)
        {
            (self.rung, self.quick_spells) = (above, 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use wgpu::DeviceType::{Cpu, DiscreteGpu, IntegratedGpu};

    use super::*;

    const LAPTOP: ((u32, u32), f64) = ((3024, 1890), 2.0);
    const DESKTOP: ((u32, u32), f64) = ((1280, 720), 1.0);

    /// Draws for so many seconds at 60 Hz, on an adapter that takes so long for a million pixels at `medium`.
    /// Returns each choice as it was made.
    fn run(auto: &mut AutoQuality, (size, density): ((u32, u32), f64), cost: f64, seconds: f64) -> Vec<(Quality, f64)> {
        let (mut choices, mut clock) = (Vec::new(), 0.0);
        auto.note_window(size, density);
        while clock < seconds {
            let (quality, scale) = *choices.push_mut(auto.choice(true));
            let effort = [(Quality::Low, 0.35), (Quality::High, 2.5)].into_iter().find(|effort| effort.0 == quality);
            let work = cost * effort.map_or(1.0, |effort| effort.1) * f64::from(size.0 * size.1) * scale * scale / 1e6;
            clock += (work * 60.0).ceil() / 60.0;
            auto.note_frame((work * 60.0).ceil() / 60.0);
        }
        choices.dedup();
        choices
    }

    #[test]
    fn it_settles_on_the_best_that_the_adapter_can_hold_and_then_stays_there() {
        for (adapter, window, cost, settled) in [
            (DiscreteGpu, LAPTOP, 0.001, (Quality::High, 1.0)),
            (DiscreteGpu, DESKTOP, 0.012, (Quality::Medium, 1.0)),
            (IntegratedGpu, LAPTOP, 0.004, (Quality::Medium, 0.75)),
            (IntegratedGpu, LAPTOP, 0.01, (Quality::Medium, 0.5)),
            (IntegratedGpu, LAPTOP, 0.02, (Quality::Medium, 0.5)),
            (IntegratedGpu, LAPTOP, 0.03, (Quality::Low, 0.5)),
            (IntegratedGpu, ((3840, 2400), 1.0), 0.006, (Quality::Medium, 0.5)),
            (Cpu, DESKTOP, 0.14, (Quality::Low, 0.8)),
            (Cpu, DESKTOP, 1.0, (Quality::Low, 0.66)),
        ] {
            let mut auto = AutoQuality::new(adapter);
            let opening = run(&mut auto, window, cost, 15.0);
            assert!(opening.last() == Some(&settled) && opening.len() <= 4, "{adapter:?} at {cost}: {opening:?}");
            let second_thoughts = run(&mut auto, window, cost, 1200.0);
            assert!(second_thoughts.len() <= 5, "{adapter:?} at {cost}: {second_thoughts:?}");
            assert_eq!(run(&mut auto, window, cost, 3600.0), [settled], "{adapter:?} at {cost}");
        }
    }

    #[test]
    fn it_climbs_again_once_the_city_is_cheaper_or_the_window_smaller() {
        let mut auto = AutoQuality::new(IntegratedGpu);
        assert_eq!(run(&mut auto, DESKTOP, 0.05, 10.0), [(Quality::Medium, 1.0), (Quality::Low, 1.0)]);
        assert_eq!(run(&mut auto, DESKTOP, 0.005, 70.0).last(), Some(&(Quality::High, 1.0)));
        assert_eq!(run(&mut auto, LAPTOP, 0.005, 2000.0).last(), Some(&(Quality::Medium, 0.75)));
        assert_eq!(run(&mut auto, DESKTOP, 0.005, 5.0).last(), Some(&(Quality::High, 1.0)));
    }
}
