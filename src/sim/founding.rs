//! From a setup to a city at its first generation. The sowing can be left and resumed.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, bail};

use super::{setup::Setup, simulation::Simulation};
use crate::{
    city::{Crowding, Heightmap, Land, Plan, Relief, Soup, choose_founders},
    failure::Cancel,
    life::{OpenLots, OutOfMemory, World, count_lots},
    pattern::Pattern,
    settings::Terrain,
    store::Content,
    text,
};

pub(super) struct Founding {
    city: Simulation,
    /// The part that is still to sow.
    soup: Option<Soup>,
}

impl Founding {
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
            Simulation { setup: Arc::clone(&setup), plan, world, warnings: Vec::new(), stepping_time: Duration::ZERO };

        let mut soup = None;
        match setup.source.as_ref().map(|source| (&source.name, &source.content)) {
            None => {
                let whole = Soup::new(city.plan.grid, city.plan.seed, settings.seed_fraction(), settings.density());
                city.world.check_room(soup.insert(whole).tile_count())?;
            }
            Some((name, Content::Pattern(pattern))) => city.place(name, pattern).context(name.clone())?,
            Some((name, Content::City(saved))) => {
                city.world.check_room(saved.cells.record_count() as u64).context(name.clone())?;
                city.world.restore(&saved.cells);
            }
        }
        Ok(Self { city, soup })
    }

    /// Sows a row of tiles. Returns whether there was one left.
    pub fn sow(&mut self) -> Result<bool, OutOfMemory> {
        let Some(tiles) = self.soup.as_mut().and_then(Soup::next) else { return Ok(false) };
        self.city.world.sow(&tiles).map(|()| true)
    }

    pub fn finish(self) -> Simulation {
        let Self { mut city, .. } = self;
        let founders = city.setup.settings.sprawl();
        if founders > 0 && !matches!(city.setup.content(), Some(Content::City(_))) {
            let founders = choose_founders(&city.world.freeze(), city.plan.seed, founders);
            city.world.set_lots(founders);
        }
        city
    }
}

impl Simulation {
    /// The city at its first generation, before any are skipped.
    pub fn new(setup: Arc<Setup>, cancel: &Cancel) -> anyhow::Result<Self> {
        let mut founding = Founding::new(setup, cancel)?;
        while founding.sow()? {
            cancel.check()?;
        }
        Ok(founding.finish())
    }

    /// The city after `--skip`.
    pub fn started(setup: Arc<Setup>, cancel: &Cancel) -> anyhow::Result<Self> {
        let mut city = Self::new(setup, cancel)?;
        city.run(city.setup.settings.skip(), cancel, |_| {})?;
        Ok(city)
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
