//! From a setup to a world at its first generation. It can be left and resumed.

use std::{collections::VecDeque, sync::Arc};

use anyhow::{Context, ensure};

use super::{setup::Setup, terrain_advice};
use crate::{
    city::{Crowding, Heightmap, Land, Plan, Relief, Soup, choose_founders},
    life::{Lot, Plane, Rule, TileKey, World, count_lots},
    settings::{Settings, Terrain},
    store::Content,
};

/// Sowing this many tiles of flat land takes a few milliseconds.
const FLAT_TILES_A_SLICE: usize = 4096;

/// Its parts are worked through in this order.
pub(super) struct CityBuilder {
    pub setup: Arc<Setup>,
    pub plan: Arc<Plan>,
    world: World,
    warnings: Vec<String>,
    /// The search for a lot that can be built on; none once it has found one.
    search: Option<Box<dyn FnMut() -> Option<bool> + Send>>,
    unsown: VecDeque<(TileKey, Plane)>,
    soup: Option<Soup>,
    pattern_cells: u64,
}

impl CityBuilder {
    pub fn new(setup: Arc<Setup>) -> anyhow::Result<Self> {
        let plan = Arc::new(plan(&setup, setup.settings.rule())?);
        Self::on(setup, plan)
    }

    /// `plan` must be the one that the setup gives.
    pub fn on(setup: Arc<Setup>, plan: Arc<Plan>) -> anyhow::Result<Self> {
        let settings = &setup.settings;
        let open_lots = plan.open_lots();
        let search = open_lots.is_some().then(|| {
            let (mut search, plan) = (plan.land.search_for_open_lots(settings.thread_count()), Arc::clone(&plan));
            Box::new(move || search(&plan.land)) as _
        });
        let mut world = World::new(plan.grid, settings.rule(), open_lots, setup.first_generation());
        world.set_threads(settings.thread_count());
        world.set_memory_limit(settings.max_memory().0);

        let (mut soup, mut unsown, mut warnings) = (None, Vec::new(), Vec::new());
        match setup.source.as_ref().map(|source| (&source.name, &source.content)) {
            None => {
                let whole = Soup::new(plan.grid, plan.seed, settings.seed_fraction(), settings.density());
                world.check_room(soup.insert(whole).tile_count())?;
            }
            Some((name, Content::Pattern(pattern))) => {
                let tiles = pattern.cells.tiles(plan.grid, setup.offset, |count| world.check_room(count));
                unsown = tiles.context(name.clone())?;
                let own = pattern.warnings.iter().cloned().chain(pattern.lost_states(settings.rule()));
                warnings.extend(own.map(|warning| format!("{name}: {warning}")));
                let ruins = || {
                    pattern.ruins(settings.rule()).map(|(x, y, ruin)| (x + setup.offset.0, y + setup.offset.1, ruin))
                };
                world.check_room_for(ruins().map(|(x, y, _)| (x, y))).context(name.clone())?;
                world.set_lots(ruins().map(|(x, y, ruin)| (x, y, Lot { ruin, ..Lot::default() })));
            }
            Some((name, Content::City(saved))) => {
                world.check_room(saved.cells.record_count() as u64).context(name.clone())?;
                world.restore(&saved.cells);
            }
        }
        Ok(Self {
            setup,
            plan,
            world,
            warnings,
            search,
            pattern_cells: unsown.iter().map(|(_, lots)| count_lots(lots)).sum(),
            unsown: unsown.into(),
            soup,
        })
    }

    /// Works for a few milliseconds. Returns whether there was anything left to do.
    pub fn work(&mut self) -> anyhow::Result<bool> {
        if let Some(search) = &mut self.search {
            let has_found = search();
            ensure!(
                has_found != Some(false),
                terrain_advice::nothing_to_build_on(&self.plan.land, &self.setup.settings)
            );
            self.search.take_if(|_| has_found.is_some());
            return Ok(true);
        }
        if self.unsown.is_empty() {
            self.unsown.extend(self.soup.as_mut().and_then(Soup::next).unwrap_or_default());
        }
        let Self { setup, plan, world, .. } = self;
        let most =
            if plan.land.is_flat() { FLAT_TILES_A_SLICE } else { Land::TILES_A_SLICE * setup.settings.thread_count() };
        let tiles: Vec<_> = self.unsown.drain(..self.unsown.len().min(most)).collect();
        match (world.sow(&tiles), &setup.source) {
            (Err(error), Some(source)) => Err(error).context(source.name.clone()),
            (sown, _) => Ok(sown.map(|()| !tiles.is_empty())?),
        }
    }

    /// Also returns what the user should know about how it started.
    pub fn finish(self) -> (World, Vec<String>) {
        let Self { setup, plan, mut world, mut warnings, pattern_cells: cells, .. } = self;
        if let Some(source) = setup.source.as_ref().filter(|_| !plan.land.is_flat())
            && let removed @ 1.. = cells.saturating_sub(world.population())
        {
            warnings.push(format!(
                "{}: the terrain removed {removed} of its {cells} cells, which were under water or on steep ground",
                source.name
            ));
        }
        if matches!(setup.content(), Some(Content::City(_))) {
            return (world, warnings);
        }
        warnings.extend(terrain_advice::warning(&plan.land, &setup.settings));
        let is_picture = matches!(setup.content(), Some(Content::Pattern(pattern)) if pattern.picture_size.is_some());
        if setup.settings.invert.is_some() && !is_picture {
            warnings.push("--invert does nothing without a picture to sow".into());
        }
        if let founders @ 1.. = setup.settings.sprawl() {
            let founders = choose_founders(&world.freeze(), plan.seed, founders);
            world.set_lots(founders);
        }
        (world, warnings)
    }
}

pub(super) fn crowding(settings: &Settings, rule: Rule) -> Crowding {
    match settings.sprawl() {
        1.. => Crowding::Sprawling,
        0 if rule == Rule::FROZEN => Crowding::Frozen,
        0 if rule.packs_tightly() => Crowding::Packed,
        0 => Crowding::Scattered,
    }
}

/// The plan that holds for as long as the city runs under `rule`.
pub(super) fn plan(setup: &Setup, rule: Rule) -> anyhow::Result<Plan> {
    let settings = &setup.settings;
    let relief = match settings.terrain() {
        Terrain::Flat => Relief::Flat,
        Terrain::Hills => Relief::Hills,
        Terrain::Island => Relief::Island,
        Terrain::Embedded(file) => {
            let heights = Arc::clone(file.heights().expect("a setup reads its heightmap"));
            let map =
                Heightmap::new(heights, settings.height_range).with_context(|| format!("heightmap {}", file.name()))?;
            Relief::Map(map, settings.relief)
        }
        Terrain::File(_) => unreachable!("a setup embeds its heightmap"),
    };
    let (grid, seed) = (settings.grid(), settings.seed.unwrap_or_default());
    let land = Land::new(relief, grid, seed, settings.sea_level(), settings.max_slope());
    // What is drawn on an empty board is a pattern too.
    let is_soup = !setup.is_pattern() && settings.density() > 0.0 && settings.seed_fraction() > 0.0;
    Ok(Plan::new(grid, seed, settings.growth(), settings.zoning(), land, crowding(settings, rule), is_soup))
}
