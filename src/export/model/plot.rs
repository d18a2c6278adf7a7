//! Which lots go into a model, and what to do when they are too many or none.

use anyhow::bail;
use glam::{DVec2, Vec2};

use super::district;
use crate::{
    city::{Growth, Snapshot},
    life::{Rect, TileKey, count_lots},
    scenery::{Ground, MATURE_AGE, Settlement, on_tile},
    settings::{MAX_PRINT_SIZE, ModelRegion, Settings},
    text::grouped,
};

/// In millimetres: a printer's finest line, the least lot on which buildings keep their shapes, and a handsome one.
pub(super) const NOZZLE: f64 = 0.4;
const CLEAR_LOT: f64 = 1.5;
const HANDSOME_LOT: f64 = 3.0;

/// Any further across, and 32-bit numbers would blur the smallest parts.
const MAX_SIDE: i64 = 16_384;

/// Round the cells. No land rises further from them than the first, or on a bank than the second.
const LAGOON_MARGIN: i64 = 5;
const BANK_MARGIN: i64 = 12;
const DRY_MARGIN: i64 = 3;

/// How large a model may be, and how its user would choose a smaller one.
#[derive(Clone, Copy)]
pub(crate) struct ModelLimits {
    pub(super) buildings: u64,
    /// The side of the largest square of fields or terrain, which cost by the lot.
    pub(super) dry_side: i64,
    pub(super) has_flags: bool,
}

impl ModelLimits {
    pub const COMMAND: Self = Self { buildings: 500_000, dry_side: 2048, has_flags: true };
    pub const WINDOW: Self = Self { has_flags: false, ..Self::COMMAND };
    pub const PAGE: Self = Self { buildings: 50_000, dry_side: 600, has_flags: false };
}

pub(super) struct ModelArea<'a> {
    pub city: &'a Snapshot,
    pub settings: &'a Settings,
    pub ground: Ground,
    pub lots: Rect,
    room: ModelLimits,
}

impl<'a> ModelArea<'a> {
    /// A model that is to be printed has a `print_size`.
    pub fn new(
        city: &'a Snapshot,
        settings: &'a Settings,
        print_size: Option<f64>,
        room: ModelLimits,
    ) -> anyhow::Result<Self> {
        let Some(cells) = city.cells.bounds() else {
            bail!(
                "nothing is alive in generation {}, so there is no city to model; choose an earlier one",
                city.generation()
            )
        };
        let (land, ground) = (&city.plan.land, settings.scenery_ground(&city.plan.land));
        let around = cells.grown(if ground == Ground::Lagoon { LAGOON_MARGIN } else { DRY_MARGIN });
        let whole = city.plan.grid.bounds().filter(|_| !land.is_flat()).unwrap_or(around);
        let mut plot = Self { city, settings, ground, lots: whole, room };
        plot.lots = match settings.region {
            None => whole,
            Some(ModelRegion::Lots(lots)) => lots,
            Some(ModelRegion::Auto) => plot.best_district(),
        };
        match plot.population(plot.lots) {
            0 if room.has_flags => bail!("nothing is alive in --region {}; the cells lie in {cells}", plot.lots),
            0 => {
                bail!("nothing is alive in the selection; select lots with buildings, or press Esc for the whole city")
            }
            population if population <= room.buildings && settings.region.is_none() => plot.take_in_overhangs(),
            _ => {}
        }

        let longest = print_size.map_or(MAX_SIDE, |size| (size / NOZZLE + 1e-9) as i64);
        match (plot.excess(plot.lots), print_size) {
            (_, Some(size)) if plot.side() > longest => bail!(
                "at {size} mm a lot would be {:.2} mm across, and a nozzle makes nothing under {NOZZLE} mm; {}",
                (size / plot.side() as f64 * 100.0).floor() / 100.0,
                plot.printing_advice(size)
            ),
            (Some(excess), Some(size)) => bail!("{excess}; {}", plot.district_advice(size)),
            (Some(excess), None) => bail!("{excess}; {}", plot.advice(longest)),
            (None, _) => Ok(plot),
        }
    }

    /// As large as prints handsomely, whatever the format, so that all the models of one run show the same lots.
    fn best_district(&self) -> Rect {
        let side = ((self.settings.print_size() / HANDSOME_LOT) as i64)
            .min(self.room.buildings.isqrt() as i64)
            .min(self.room.dry_side);
        district::best(self.city, self.lots, side)
    }

    /// Buildings that grow for ever reach far past their lots, and so does the land on a bank.
    fn take_in_overhangs(&mut self) {
        if self.settlement() == Settlement::Banks {
            let (inner, geography) = (self.lots.grown(-BANK_MARGIN), &self.city.plan.geography);
            let outer = self.city.buildings().filter(|one| one.age >= MATURE_AGE && !inner.contains(one.x, one.y));
            let on_banks =
                outer.filter(|one| geography.sampler().bank(DVec2::new(one.x as f64, one.y as f64) + 0.5) > -1.0);
            self.lots =
                on_banks.fold(self.lots, |all, one| all.union(&Rect::new(one.x, one.y, 1, 1).grown(BANK_MARGIN)));
        }
        if self.city.plan.growth == Growth::Linear {
            let reaches =
                self.city.buildings().map(|one| Rect::new(one.x, one.y, 1, 1).grown(1 + one.width as i64 / 2));
            self.lots = reaches.fold(self.lots, |all, reach| all.union(&reach));
        }
    }

    pub fn settlement(&self) -> Settlement {
        self.settings.settlement(&self.city.plan)
    }

    /// The longer one.
    pub fn side(&self) -> i64 {
        self.lots.width.max(self.lots.height)
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.lots.width as f32, self.lots.height as f32)
    }

    /// Whether its ground differs from lot to lot.
    pub fn is_country(&self) -> bool {
        self.ground == Ground::Fields || !self.city.plan.land.is_flat()
    }

    fn tile_populations(&self, lots: Rect) -> impl Iterator<Item = (TileKey, u64)> {
        self.city.cells.records_in(lots).map(move |(key, record)| {
            let (alive, inside) = (record.alive(self.city.generation()), on_tile(self.city, key, lots));
            (key, count_lots(&std::array::from_fn(|row| alive[row] & inside[row])))
        })
    }

    fn population(&self, lots: Rect) -> u64 {
        self.tile_populations(lots).map(|(_, population)| population).sum()
    }

    /// The limit that a model of some lots would pass.
    fn excess(&self, lots: Rect) -> Option<String> {
        let (Rect { width, height, .. }, ModelLimits { buildings, dry_side, .. }) = (lots, self.room);
        let (population, span) = (self.population(lots), format!("the model would span {width}x{height} lots"));
        if population > buildings {
            Some(format!(
                "the model would have {} buildings, and the limit is {}",
                grouped(population),
                grouped(buildings)
            ))
        } else if self.is_country() && width.saturating_mul(height) > dry_side.pow(2) {
            Some(format!("{span}, and the limit for fields or terrain is the area of {dry_side}x{dry_side}"))
        } else {
            (width.max(height) > MAX_SIDE).then(|| format!("{span}, and the limit is {MAX_SIDE} a side"))
        }
    }

    /// The largest part within the limits, and at most `longest` a side, round a building of the busiest tile.
    fn suggestion(&self, longest: i64) -> Rect {
        let (busiest, _) = self.tile_populations(self.lots).max_by_key(|(_, count)| *count).expect("it has cells");
        let tile = self.city.plan.grid.tile_square(busiest).intersection(&self.lots).expect("it was found there");
        let (x, y) = tile.middle();
        let from_middle = |lot: (i64, i64)| (lot.0 - x as i64).pow(2) + (lot.1 - y as i64).pow(2);
        let heart = self.city.buildings_in(tile).map(|one| (one.x, one.y)).min_by_key(|lot| from_middle(*lot));
        let ((x, y), whole) = (heart.expect("it is the busiest"), self.lots);
        let part = |side: i64| {
            let (width, height) = (side.min(whole.width), side.min(whole.height));
            let left = (x - width / 2).clamp(whole.x, whole.right() - width);
            Rect::new(left, (y - height / 2).clamp(whole.y, whole.bottom() - height), width, height)
        };
        let sides: Vec<i64> = (1..=longest).collect();
        part(sides.partition_point(|side| self.excess(part(*side)).is_none()) as i64)
    }

    fn advice(&self, longest: i64) -> String {
        match self.suggestion(longest) {
            region if self.room.has_flags => format!("try --region {region}"),
            Rect { width, height, .. } => format!("select about {width}x{height} lots"),
        }
    }

    fn district_advice(&self, print_size: f64) -> String {
        if self.room.has_flags { "try --region auto".into() } else { self.advice((print_size / HANDSOME_LOT) as i64) }
    }

    fn printing_advice(&self, print_size: f64) -> String {
        let (advice, larger) = (self.district_advice(print_size), (self.side() as f64 * CLEAR_LOT).ceil());
        match self.room.has_flags {
            _ if larger > MAX_PRINT_SIZE || self.excess(self.lots).is_some() => advice,
            true => format!("{advice} or --print-size {larger}"),
            false => format!("{advice}, or set the print size to {larger} mm"),
        }
    }

    /// For a print that has come out as a plain block.
    pub fn why_blank(&self) -> String {
        let widest = self.city.buildings_in(self.lots).map(|building| building.width).fold(0.0, f64::max);
        let more = if self.room.has_flags { "give a larger --region" } else { "select more" };
        match self.city.plan.growth {
            Growth::Linear if widest > 2.0 => format!(
                "the print would be a blank block, since linear growth has made buildings {widest:.0} lots wide and they bury all of it; choose a much earlier generation, or skyline growth"
            ),
            _ => format!("the print would be a blank block, since roofs of one height cover all of it; {more}"),
        }
    }

    /// For a print that has come out so many millimetres high.
    pub fn print_warning(&self, print_size: f64, height: f32) -> Option<String> {
        let lot = print_size / self.side() as f64;
        if lot < CLEAR_LOT {
            let advice = self.printing_advice(print_size);
            return Some(format!(
                "a lot is only {lot:.2} mm across, too small for buildings to keep their shapes; {advice}"
            ));
        }
        (f64::from(height) > print_size)
            .then(|| format!("it is {height:.0} mm high; see that your printer has the room"))
    }
}
