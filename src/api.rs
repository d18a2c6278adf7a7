//! The public face of the library. It wraps the inner types so that those are free to change.

use std::{fmt, io, sync::Arc};

use crate::{
    Building, Image,
    city::Snapshot,
    failure::Cancel,
    record::draw_still,
    render::{Gpu, Offscreen},
    sim::{self, Request},
    store::{Opened, Origin, Source, read_font},
};

/// Why something could not be done. Its message names the cause and the way out.
#[derive(Debug)]
pub struct Error(anyhow::Error);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

impl std::error::Error for Error {}

/// Options for a city and its picture, under the names of the command line's flags.
#[derive(Clone, Debug, Default)]
pub struct Settings(crate::settings::Settings);

impl Settings {
    /// All defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets one option as its flag would, so `with("size", 300)` is `--size 300`.
    pub fn with(mut self, name: &str, value: impl ToString) -> Result<Self, Error> {
        self.0.set(name, &value.to_string()).map_err(|cause| Error(anyhow::anyhow!("{name}: {cause}")))?;
        Ok(self)
    }
}

/// Cells to start from.
#[derive(Clone)]
pub struct Pattern(Opened);

impl Pattern {
    /// Reads RLE, plaintext, Life 1.05 or 1.06, macrocell, a PNG or a saved city, recognised by content.
    pub fn read(input: impl io::Read) -> Result<Self, Error> {
        Opened::read(input, "pattern".into(), Origin::Passing, Settings::new().0.max_memory().0)
            .map(Self)
            .map_err(Error)
    }

    /// One of the patterns that `lifecity list` shows.
    pub fn builtin(name: &str) -> Option<Self> {
        Source::builtin(name).map(Opened::Cells).map(Self)
    }
}

/// A city that can be stepped and read.
pub struct Simulation {
    pub(crate) city: sim::Simulation,
    /// Kept, so that the next one can share what has not changed.
    snapshot: Option<Snapshot>,
}

impl Simulation {
    /// Starts from a random soup, or from the words of `text`.
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        Self::start(None, settings)
    }

    /// Starts from a pattern. Whatever `settings` state overrules what its file says.
    pub fn from_pattern(pattern: &Pattern, settings: &Settings) -> Result<Self, Error> {
        Self::start(Some(pattern.0.clone()), settings)
    }

    fn start(pattern: Option<Opened>, settings: &Settings) -> Result<Self, Error> {
        let request = Request { flags: settings.0.clone(), ..Request::default() };
        let setup = pattern.into_iter().fold(request, Request::opening).resolve().map_err(Error)?;
        let city = sim::Simulation::started(Arc::new(setup), &Cancel::default()).map_err(Error)?;
        Ok(Self { city, snapshot: None })
    }

    /// Runs so many generations. At `max-memory` it stops early with an error, and can still be read.
    pub fn step(&mut self, generations: u64) -> Result<(), Error> {
        self.city.run(generations, &Cancel::default(), |_| {}).map_err(Error)
    }

    /// The seed, whether it was set or drawn.
    pub fn seed(&self) -> u64 {
        self.city.plan.seed
    }

    /// The generation that it has reached.
    pub fn generation(&self) -> u64 {
        self.city.world.generation()
    }

    /// How many cells are alive.
    pub fn population(&self) -> u64 {
        self.city.world.population()
    }

    /// Every live cell, by y and then x.
    pub fn buildings(&mut self) -> impl Iterator<Item = Building> {
        self.snapshot().buildings()
    }

    /// Writes RLE that Golly reads with the same cells, place, rule and grid.
    pub fn write_rle(&mut self, mut output: impl io::Write) -> io::Result<()> {
        let rule = self.city.world.rule();
        crate::export::rle_of(&mut output, self.snapshot(), rule)
    }

    fn snapshot(&mut self) -> &Snapshot {
        let current = self.snapshot.clone().filter(|snapshot| snapshot.generation() == self.generation());
        let current = current.unwrap_or_else(|| self.city.snapshot());
        self.snapshot.insert(current)
    }
}

/// Draws cities with no window.
pub struct Renderer {
    offscreen: Offscreen,
    adapter: String,
}

impl Renderer {
    /// Uses the best graphics adapter there is, which may be a software one.
    pub fn new() -> Result<Self, Error> {
        let gpu = Gpu::headless().map_err(Error)?;
        Ok(Self { offscreen: Offscreen::new(&gpu), adapter: gpu.describe() })
    }

    /// The adapter's name and backend, for people to read.
    pub fn adapter(&self) -> &str {
        &self.adapter
    }

    /// Draws the present generation. The picture's options in `settings` overrule the simulation's own.
    pub fn draw(&mut self, simulation: &mut Simulation, settings: &Settings) -> Result<Image, Error> {
        let (mut settings, is_pattern) =
            (simulation.city.setup.settings.under(&settings.0), simulation.city.is_pattern());
        read_font(&mut settings).map_err(Error)?;
        pollster::block_on(draw_still(
            &mut self.offscreen,
            simulation.snapshot(),
            &settings,
            is_pattern,
            &Cancel::default(),
        ))
        .map_err(Error)
    }
}
