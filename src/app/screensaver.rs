//! Decides when to replace a city, and fades between cities.

use std::{collections::VecDeque, sync::Arc};

use crate::{
    city::Snapshot,
    life::{WorldSnapshot, count_lots},
    settings::{OptionGroup, Settings, builtin_scene},
    sim::Setup,
};

const FADE_SECONDS: f64 = 1.5;

/// A city must stay quiet for both of these.
const QUIET_SECONDS: f64 = 8.0;
const QUIET_GENERATIONS: u64 = 60;

/// Some rules never calm down.
const LONGEST_SECONDS: f64 = 600.0;

/// This much activity is a few gliders, whatever the population.
const STRAY_ACTIVITY: u64 = 24;

/// Lots that were also active in one of this many earlier samples are oscillators, not new activity.
const LOOKS: usize = 6;

#[derive(Default)]
pub(super) struct Screensaver {
    /// Whether the usual soup takes turns with the harbour. It does unless the user has asked for some other city.
    takes_turns: bool,
    seconds: f64,
    /// When, and at what generation, it fell quiet.
    quiet_since: Option<(f64, u64)>,
    fading_since: Option<f64>,
    has_asked: bool,
    earlier: VecDeque<Arc<WorldSnapshot>>,
}

/// The options that make a city, with their defaults stated, but for the seed.
fn city_of(settings: &Settings) -> Settings {
    let mut city = settings
        .without(|option| !matches!(option.group, OptionGroup::Start | OptionGroup::City) || option.name == "seed");
    city.state_city_defaults();
    city
}

impl Screensaver {
    pub fn new(setup: &Setup) -> Self {
        let takes_turns = setup.source.is_none() && city_of(&setup.settings) == city_of(&Settings::default());
        Self { takes_turns, ..Self::default() }
    }

    /// For another city, or the same one from its start.
    pub fn restarted(self) -> Self {
        Self { takes_turns: self.takes_turns, ..Self::default() }
    }

    /// What follows the city with these settings. None if it is another like it.
    pub fn next_city(&self, settings: &Settings) -> Option<Settings> {
        let next = builtin_scene("harbour").filter(|_| settings.newcomers.is_none()).unwrap_or_default();
        self.takes_turns.then(|| city_of(&next.settings))
    }

    /// Returns true, once, when it is time for a new city. One that `has_halted` fades as soon as it has been seen,
    /// and one that `grows` on newcomers is never quiet.
    pub fn advance(&mut self, elapsed: f64, city: &Snapshot, has_halted: bool, grows: bool) -> bool {
        let is_new_second = (self.seconds + elapsed).floor() > self.seconds.floor();
        self.seconds += elapsed;
        if is_new_second && self.fading_since.is_none() {
            // Activity, not repetition: a glider on a torus never repeats for long.
            let is_quiet = !grows && self.new_activity(&city.cells) <= STRAY_ACTIVITY.max(city.cells.population() / 25);
            self.quiet_since = is_quiet.then(|| self.quiet_since.unwrap_or((self.seconds, city.generation())));
            let is_over = self.quiet_since.is_some_and(|(seconds, generation)| {
                self.seconds >= seconds + QUIET_SECONDS && city.generation() >= generation + QUIET_GENERATIONS
            });
            self.fading_since =
                (is_over || has_halted && self.seconds > FADE_SECONDS || self.seconds > LONGEST_SECONDS)
                    .then_some(self.seconds);
        }
        self.fading_since.is_some() && self.brightness() == 0.0 && !std::mem::replace(&mut self.has_asked, true)
    }

    fn new_activity(&mut self, cells: &Arc<WorldSnapshot>) -> u64 {
        let mut count = 0;
        for (key, record) in cells.records() {
            let active = record.restless(cells.generation);
            if active != [0; 64] {
                let earlier = self.earlier.iter().filter_map(|then| Some(then.record(key)?.restless(then.generation)));
                count += count_lots(&earlier.fold(active, |new, old| std::array::from_fn(|row| new[row] & !old[row])));
            }
        }
        self.earlier.truncate(LOOKS - 1);
        self.earlier.push_front(Arc::clone(cells));
        count
    }

    pub fn brightness(&self) -> f64 {
        let left = self.fading_since.map_or(f64::MAX, |since| since + FADE_SECONDS - self.seconds);
        (self.seconds.min(left) / FADE_SECONDS).clamp(0.0, 1.0)
    }
}
