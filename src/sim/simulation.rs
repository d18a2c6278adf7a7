//! A running city, stepped by whoever holds it.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, bail};

use super::Setup;
use crate::{
    city::{Crowding, Heightmap, Land, Plan, Relief, Snapshot, Soup, choose_founders},
    failure::Cancel,
    life::{MAX_GENERATION, OpenLots, World, count_lots},
    pattern::Pattern,
    settings::Terrain,
    store::Content,
    text,
};

pub(crate) struct Simulation {
    pub setup: Arc<Setup>,
    pub plan: Arc<Plan>,
    pub world: World,
    /// What the user should know about how it started.
    pub warnings: Vec<String>,
    pub stepping_time: Duration,
}

impl Simulation {
    /// The city at its first generation, before any are skipped.
    pub fn new(setup: Arc<Setup>, cancel: &Cancel) -> anyhow::Result<Self> {
        let settings = &setup.settings;
        let plan = Arc::new(survey(&setup, cancel)?);
        let open_lots = (!plan.land.is_flat()).then(|| {
            let plan = Arc::clone(&plan);
            Arc::new(move |key| plan.grid.tile_lots(key).map_or([0; 64], |lots| plan.land.open_lots(lots))) as OpenLots
        });
        let mut world = World::new(plan.grid, settings.rule(), open_lots, setup.first_generation());
        world.set_threads(settings.thread_count());
        world.set_memory_limit(settings.max_memory().0);
        let mut city =
            Self { setup: Arc::clone(&setup), plan, world, warnings: Vec::new(), stepping_time: Duration::ZERO };

        match setup.source.as_ref().map(|source| (&source.name, &source.content)) {
            None => city.sow_soup(cancel)?,
            Some((name, Content::Pattern(pattern))) => city.place(name, pattern).context(name.clone())?,
            Some((name, Content::City(saved))) => {
                city.world.check_room(saved.cells.record_count() as u64).context(name.clone())?;
                city.world.restore(&saved.cells);
                return Ok(city);
            }
        }
        if settings.sprawl() > 0 {
            let founders = choose_founders(&city.world.freeze(), city.plan.seed, settings.sprawl());
            city.world.set_lots(founders);
        }
        Ok(city)
    }

    /// The city after `--skip`.
    pub fn started(setup: Arc<Setup>, cancel: &Cancel) -> anyhow::Result<Self> {
        let mut city = Self::new(setup, cancel)?;
        city.run(city.setup.settings.skip(), cancel, |_| {})?;
        Ok(city)
    }

    fn sow_soup(&mut self, cancel: &Cancel) -> anyhow::Result<()> {
        let settings = &self.setup.settings;
        let soup = Soup::new(self.plan.grid, self.plan.seed, settings.seed_fraction(), settings.density());
        self.world.check_room(soup.tile_count())?;
        for tiles in soup {
            cancel.check()?;
            self.world.sow(&tiles)?;
        }
        Ok(())
    }

    fn place(&mut self, name: &str, pattern: &Pattern) -> anyhow::Result<()> {
        let tiles = pattern.cells.tiles(self.plan.grid, self.setup.offset, |count| self.world.check_room(count))?;
        self.world.sow(&tiles)?;
        self.warnings.extend(pattern.warnings.iter().map(|warning| format!("{name}: {warning}")));
        if !self.plan.land.is_flat() {
            let cells: u64 = tiles.iter().map(|(_, lots)| count_lots(lots)).sum();
            let removed = cells - self.world.population();
            if removed > 0 {
                self.warnings.push(format!("{name}: the terrain removed {removed} of its {cells} cells, which were under water or on steep ground"));
            }
        }
        Ok(())
    }

    /// Runs so many generations, and tells `progress` now and then how many more are done.
    pub fn run(&mut self, generations: u64, cancel: &Cancel, mut progress: impl FnMut(u64)) -> anyhow::Result<()> {
        let Some(target) = self.world.generation().checked_add(generations).filter(|target| *target <= MAX_GENERATION)
        else {
            bail!("that would pass generation 2^62, the last; run fewer");
        };
        while self.world.generation() < target {
            cancel.check()?;
            let (before, started) = (self.world.generation(), Instant::now());
            self.world.advance_toward(target)?;
            self.stepping_time += started.elapsed();
            progress(self.world.generation() - before);
        }
        Ok(())
    }

    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot { plan: Arc::clone(&self.plan), cells: Arc::new(self.world.freeze()) }
    }

    /// The last snapshot. Each tile is freed as it is copied, so this needs no more memory.
    pub fn into_snapshot(self) -> Snapshot {
        Snapshot { plan: self.plan, cells: Arc::new(self.world.into_frozen()) }
    }

    pub fn is_pattern(&self) -> bool {
        self.setup.is_pattern()
    }
}

fn survey(setup: &Setup, cancel: &Cancel) -> anyhow::Result<Plan> {
    let settings = &setup.settings;
    let relief = match settings.terrain() {
        Terrain::Flat => Relief::Flat,
        Terrain::Hills => Relief::Hills,
        Terrain::Island => Relief::Island,
        Terrain::Embedded(png) => {
            let name =
                || format!("heightmap {}", setup.heightmap_path.as_deref().map_or("in the file".into(), text::path));
            Relief::Map(Heightmap::read(&png, settings.max_memory().0).with_context(name)?)
        }
        Terrain::File(_) => unreachable!("a setup embeds its heightmap"),
    };
    let (grid, seed) = (settings.grid(), settings.seed.unwrap_or_default());
    let land = Land::new(relief, grid, seed, settings.sea_level(), settings.max_slope());
    if !land.has_open_lots(cancel)? {
        bail!("the land has no buildable lot: all is under water or too steep; lower --sea-level or raise --max-slope");
    }
    let crowding = match settings.sprawl() {
        1.. => Crowding::Sprawling,
        0 if settings.rule().packs_tightly() => Crowding::Packed,
        0 => Crowding::Scattered,
    };
    Ok(Plan::new(grid, seed, settings.growth(), settings.zoning(), land, crowding))
}
