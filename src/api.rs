//! The public face of the library. It wraps the inner types so that those are free to change.

use std::{fmt, io, sync::Arc};

use anyhow::{Context, anyhow};

use crate::{
    Building, Census, Image,
    city::Snapshot,
    doctor::headless_gpu,
    export::CellFormat,
    failure::{BadOption, Cancel},
    life::{Lot, PastLimit, Rect},
    record::draw_still,
    render::Offscreen,
    sim::{self, Request},
    store::{Content, Opened, Origin, Source, read_font},
};

/// Why something could not be done. Its message names the cause and the way out.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    cause: anyhow::Error,
}

/// What an [`Error`] is about. Later releases may add kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An option has a wrong name or value, or does not go with the others.
    Setting,
    /// A pattern, a saved city or another file is damaged, unsupported or too large.
    Input,
    /// The reader that was given failed.
    Io,
    /// A cell is off the grid, under water or on steep ground.
    Place,
    /// The simulation would pass `max-memory`, the edge of the plane or the last generation.
    Limit,
    /// There is no graphics adapter, or it failed.
    Graphics,
}

impl Error {
    /// What it is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl ErrorKind {
    /// An error of this kind, unless its cause says that it is of another.
    fn error(self, cause: impl Into<anyhow::Error>) -> Error {
        let cause = cause.into();
        let kinds = [
            (cause.is::<BadOption>(), Self::Setting),
            (cause.is::<PastLimit>(), Self::Limit),
            (cause.is::<io::Error>(), Self::Io),
        ];
        Error { kind: kinds.into_iter().find_map(|(is_it, kind)| is_it.then_some(kind)).unwrap_or(self), cause }
    }
}

/// A rectangle of lots. x grows east and y south.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// Of its westernmost lots.
    pub x: i64,
    /// Of its northernmost lots.
    pub y: i64,
    /// In lots.
    pub width: u64,
    /// In lots.
    pub height: u64,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.cause)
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
        self.0.set(name, &value.to_string()).map_err(|cause| ErrorKind::Setting.error(anyhow!("{name}: {cause}")))?;
        Ok(self)
    }
}

/// Cells to start from.
#[derive(Clone)]
pub struct Pattern(Opened);

impl Pattern {
    /// Reads RLE, plaintext, Life 1.05 or 1.06, macrocell, an apgcode, a picture or a saved city, recognised by content.
    pub fn read(input: impl io::Read) -> Result<Self, Error> {
        let opened = Opened::read(input, "pattern".into(), Origin::Passing, Settings::new().0.max_memory().0);
        let opened = opened.map_err(|cause| ErrorKind::Input.error(cause))?;
        if let Opened::Cells(Source { content: Content::Pattern(pattern), .. }) = &opened {
            pattern.check_support(false, false).context("pattern").map_err(|cause| ErrorKind::Input.error(cause))?;
        }
        Ok(Self(opened))
    }

    /// Live cells at these places, as x to the east and y to the south.
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Result<Self, Error> {
        let pattern = crate::pattern::Pattern::of_cells(cells, Settings::new().0.max_memory().0);
        let content = Content::Pattern(pattern.map_err(|cause| ErrorKind::Input.error(cause))?.into());
        Ok(Self(Opened::Cells(Source { name: "pattern".into(), origin: Origin::Passing, content })))
    }

    /// One of the patterns that `lifecity list` shows, or the one that an apgcode or a Catagolue link spells.
    pub fn builtin(name: &str) -> Option<Self> {
        Source::builtin(name).map(Opened::Cells).map(Self)
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, kind) = match &self.0 {
            Opened::Cells(Source { name, content: Content::Pattern(_), .. }) => (name.as_str(), "cells"),
            Opened::Cells(Source { name, content: Content::City(_), .. }) => (name.as_str(), "saved city"),
            Opened::Scene(_) => ("pattern", "recipe"),
        };
        f.debug_struct("Pattern").field("name", &name).field("kind", &kind).finish_non_exhaustive()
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
        let setup = pattern
            .into_iter()
            .fold(request, Request::opening)
            .resolve()
            .map_err(|cause| ErrorKind::Input.error(cause))?;
        let city = sim::Simulation::started(Arc::new(setup), &Cancel::default())
            .map_err(|cause| ErrorKind::Input.error(cause))?;
        Ok(Self { city, snapshot: None })
    }

    /// Runs so many generations. At `max-memory` it stops early with an error, and can still be read.
    pub fn step(&mut self, generations: u64) -> Result<(), Error> {
        self.city.run(generations, &Cancel::default(), |_| {}).map_err(|cause| ErrorKind::Limit.error(cause))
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

    /// How many cells are dying under a Generations rule. They are no part of the population.
    pub fn ruins(&mut self) -> u64 {
        self.snapshot().cells.ruin_count()
    }

    /// The rule as `--rule` takes it, such as `B3/S23`.
    pub fn rule(&self) -> String {
        self.city.world.rule().to_string()
    }

    /// The smallest rectangle that holds every live cell; none if nothing lives.
    pub fn bounds(&self) -> Option<Bounds> {
        let Rect { x, y, width, height } = self.city.world.bounds()?;
        Some(Bounds { x, y, width: width as u64, height: height as u64 })
    }

    /// Whether there is a live cell at this place.
    pub fn is_alive(&self, x: i64, y: i64) -> bool {
        self.city.world.is_alive(x, y)
    }

    /// Gives birth to a cell, of age 0, or clears one. A lot that is already so is left as it is.
    pub fn set_alive(&mut self, x: i64, y: i64, is_alive: bool) -> Result<(), Error> {
        if is_alive == self.is_alive(x, y) {
            return Ok(());
        }
        let sim::Simulation { plan, world, .. } = &mut self.city;
        if !plan.is_open((x, y)) {
            return Err(ErrorKind::Place
                .error(anyhow!("nothing can live at {x}, {y}, which is off the grid, under water or too steep")));
        }
        if is_alive {
            world.check_room(1).map_err(|cause| ErrorKind::Limit.error(cause))?;
        }
        world.set_lots([(x, y, Lot { alive: is_alive, ..Lot::born(world.generation()) })]);
        self.snapshot = None;
        Ok(())
    }

    /// Every live cell, by y and then x.
    pub fn buildings(&mut self) -> impl Iterator<Item = Building> {
        self.snapshot().buildings()
    }

    /// Parts the live cells into still lifes, oscillators and spaceships, as `sim --census` does. It finds none under a
    /// Generations rule, or under one with B0 that alternates.
    pub fn census(&mut self) -> Census {
        let rule = self.city.world.rule();
        self.snapshot().census(rule, &Cancel::default()).expect("nothing cancels it")
    }

    /// Writes RLE that Golly reads with the same cells, place, rule and grid.
    pub fn write_rle(&mut self, mut output: impl io::Write) -> io::Result<()> {
        let rule = self.city.world.rule();
        crate::export::rle_of(&mut output, self.snapshot(), rule)
    }

    /// Writes a `.city`, which keeps ages, terrain and settings too. [`Pattern::read`] and the program open it.
    pub fn write_city(&mut self, mut output: impl io::Write) -> io::Result<()> {
        let (settings, is_pattern) = (self.city.settings(), self.city.is_pattern());
        CellFormat::City.write_to(&mut output, self.snapshot(), &settings, is_pattern, None)
    }

    fn snapshot(&mut self) -> &Snapshot {
        let current = self.snapshot.clone().filter(|snapshot| snapshot.generation() == self.generation());
        let current = current.unwrap_or_else(|| self.city.snapshot());
        self.snapshot.insert(current)
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation")
            .field("seed", &self.seed())
            .field("rule", &self.rule())
            .field("generation", &self.generation())
            .field("population", &self.population())
            .finish_non_exhaustive()
    }
}

/// Draws cities with no window.
pub struct Renderer {
    offscreen: Offscreen,
    adapter: String,
}

impl Renderer {
    /// Uses the best graphics adapter that draws a test picture rightly, which may be a software one.
    pub fn new() -> Result<Self, Error> {
        let (gpu, _) = headless_gpu().map_err(|cause| ErrorKind::Graphics.error(cause))?;
        Ok(Self { offscreen: Offscreen::new(&gpu), adapter: gpu.describe() })
    }

    /// The adapter's name and backend, for people to read.
    pub fn adapter(&self) -> &str {
        &self.adapter
    }

    /// Draws the present generation. The picture's options in `settings` overrule the simulation's own.
    pub fn draw(&mut self, simulation: &mut Simulation, settings: &Settings) -> Result<Image, Error> {
        let (mut settings, is_pattern) = (simulation.city.settings().under(&settings.0), simulation.city.is_pattern());
        read_font(&mut settings).map_err(|cause| ErrorKind::Input.error(cause))?;
        pollster::block_on(draw_still(
            &mut self.offscreen,
            simulation.snapshot(),
            &settings,
            is_pattern,
            &Cancel::default(),
        ))
        .map_err(|cause| ErrorKind::Graphics.error(cause))
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("adapter", &self.adapter).finish_non_exhaustive()
    }
}
