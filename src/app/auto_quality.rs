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

/// In seconds, on a display of 60 Hz or more. On a slower one, the first and the last are longer in proportion.
const SLOW_FRAME: f64 = 1.0 / 42.0;
const VERY_SLOW_FRAME: f64 = 1.0 / 28.0;
const QUICK_FRAME: f64 = 1.0 / 55.0;

/// A window with more points than this counts as denser than its screen says.
const MOST_POINTS: f64 = 1920.0 * 1200.0;

/// The most pixels on a graphics card, and on any other adapter. A picture takes about 60 bytes a pixel.
const MOST_PIXELS: [f64; 2] = [3840.0 * 2160.0, 3072.0 * 1920.0];

/// In Hz. No display is slower, so a lower rate was measured badly.
const LEAST_REFRESH_RATE: f64 = 23.0;

/// How much drawing is timed before the rung can change.
const WATCH_SECONDS: f64 = 1.0;
const WATCH_FRAMES: usize = 5;

/// Quick spells in a row before a rung is tried, by how often it has been too slow. After three failures it never is.
const PATIENCE: [u32; 3] = [2, 60, 900];

pub(crate) struct AutoQuality {
    rung: usize,
    size: (u32, u32),
    /// Pixels to a point.
    density: f64,
    most_pixels: f64,
    refresh_rate: f64,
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
        let most_pixels = MOST_PIXELS[usize::from(adapter != wgpu::DeviceType::DiscreteGpu)];
        let (size, frames, quick_spells, failures) = Default::default();
        Self { rung, size, density: 1.0, most_pixels, refresh_rate: 60.0, frames, quick_spells, failures }
    }

    pub fn note_refresh_rate(&mut self, hertz: f64) {
        self.refresh_rate = if hertz >= LEAST_REFRESH_RATE { hertz } else { 60.0 };
    }

    /// As a share of the window's resolution.
    fn most_scale(&self) -> f64 {
        (self.most_pixels / (f64::from(self.size.0) * f64::from(self.size.1))).sqrt().min(1.0)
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
        (quality, (density / self.density).min(self.most_scale()))
    }

    /// A picture at rest has no rate to hold, so it gets every pixel that there is room for.
    pub fn choice(&self, is_moving: bool) -> (Quality, f64) {
        let (quality, scale) = self.at(self.rung);
        (quality, if is_moving { scale } else { self.most_scale() })
    }

    /// Takes the time between two frames that were drawn back to back.
    pub fn note_frame(&mut self, seconds: f64, is_map: bool) {
        // The map costs the same on every rung.
        if is_map {
            return self.frames.clear();
        }
        self.frames.push(seconds);
        if self.frames.len() < WATCH_FRAMES || self.frames.iter().sum::<f64>() < WATCH_SECONDS {
            return;
        }
        // The median ignores the odd stall.
        self.frames.sort_unstable_by(f64::total_cmp);
        let typical = self.frames[self.frames.len() / 2];
        self.frames.clear();
        // The display is at least as quick as it has just proved to be, give or take the clock's jitter.
        self.refresh_rate = self.refresh_rate.max(0.95 / typical);
        let [slow, quick] = [SLOW_FRAME, QUICK_FRAME].map(|seconds| seconds * (60.0 / self.refresh_rate).max(1.0));

        // On a plain screen some rungs are the same, and the lowest of them stands for all.
        let lowest_like =
            |rung: usize| (rung..LADDER.len()).rfind(|other| self.at(*other) == self.at(rung)).unwrap_or(rung);
        let rung = lowest_like(self.rung);
        let (above, below) = ((0..rung).rfind(|other| lowest_like(*other) < rung), (rung + 1).min(LADDER.len() - 1));
        self.quick_spells = if typical < quick { self.quick_spells + 1 } else { 0 };
        if typical > if rung < LAST_FINE_RUNG { slow } else { VERY_SLOW_FRAME.max(slow) } {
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
    use wgpu::DeviceType::{Cpu, DiscreteGpu, IntegratedGpu, Other};

    use super::*;

    const LAPTOP: ((u32, u32), f64) = ((3024, 1890), 2.0);
    const DESKTOP: ((u32, u32), f64) = ((1280, 720), 1.0);

    /// Draws for so many seconds at 60 Hz, on an adapter that takes so long for a million pixels at `medium`.
    /// Returns each choice as it was made.
    fn run(auto: &mut AutoQuality, window: ((u32, u32), f64), cost: f64, seconds: f64) -> Vec<(Quality, f64)> {
        run_at(60.0, auto, window, cost, seconds)
    }

    fn run_at(
        hertz: f64,
        auto: &mut AutoQuality,
        (size, density): ((u32, u32), f64),
        cost: f64,
        seconds: f64,
    ) -> Vec<(Quality, f64)> {
        let (mut choices, mut clock) = (Vec::new(), 0.0);
        auto.note_window(size, density);
        while clock < seconds {
            let (quality, scale) = *choices.push_mut(auto.choice(true));
            let effort = [(Quality::Low, 0.35), (Quality::High, 2.5)].into_iter().find(|effort| effort.0 == quality);
            let work = cost * effort.map_or(1.0, |effort| effort.1) * f64::from(size.0 * size.1) * scale * scale / 1e6;
            clock += (work * hertz).ceil() / hertz;
            auto.note_frame((work * hertz).ceil() / hertz, false);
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
    fn on_a_slow_display_it_climbs_while_it_keeps_up_and_drops_when_it_does_not() {
        for hertz in [24.0, 30.0, 50.0, 144.0] {
            for (cost, settled) in [(0.0005, (Quality::High, 1.0)), (0.035, (Quality::Low, 0.5))] {
                let mut auto = AutoQuality::new(Other);
                auto.note_refresh_rate(hertz);
                assert_eq!(run_at(hertz, &mut auto, LAPTOP, cost, 20.0).last(), Some(&settled), "{hertz} Hz at {cost}");
            }
        }
    }

    #[test]
    fn a_huge_screen_gets_no_more_pixels_than_there_is_room_for_even_at_rest() {
        for (adapter, widest) in [(DiscreteGpu, 3840.0), (IntegratedGpu, 3238.0), (Other, 3238.0)] {
            let mut auto = AutoQuality::new(adapter);
            run(&mut auto, ((5120, 2880), 2.0), 0.0001, 20.0);
            let [moving, resting] = [true, false].map(|is_moving| (auto.choice(is_moving).1 * 5120.0).round());
            assert_eq!((auto.choice(true).0, moving, resting), (Quality::High, widest, widest));
        }
    }

    #[test]
    fn frames_of_the_map_count_for_nothing() {
        for seconds in [0.001, 0.5] {
            let mut auto = AutoQuality::new(IntegratedGpu);
            auto.note_window(LAPTOP.0, LAPTOP.1);
            (0..9000).for_each(|_| auto.note_frame(seconds, true));
            assert_eq!(auto.choice(true), (Quality::Medium, 0.5));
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
