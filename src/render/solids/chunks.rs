//! Chooses the tiles whose scenery is drawn, and in how much detail.

use rustc_hash::FxHashMap;

use crate::{
    city::{Growth, SKYLINE_TOP, Snapshot, linear_size},
    life::{Record, TileKey},
    render::{
        Frame,
        lens::{Lens, Sight},
    },
    scenery::{Architecture, Ground, Rank},
    view::MAX_DISTANCE,
};

/// Past these counts of buildings the rest are drawn more simply, which bounds memory on any grid.
const MAX_BOXES: u64 = 1_200_000;
const MAX_STYLED: u64 = 150_000;

/// The same for the tiles that have islands, and for how far off there are trees, in lots.
const MAX_ISLAND_TILES: usize = 1500;
const MAX_DETAIL_REACH: f64 = 700.0;

/// Islands and their bridges and boats reach this far from the cells that raise them.
const ISLAND_REACH: i64 = 14;

/// How far from the eye solids of each rank are drawn. Past the first, cells are only an imprint on the ground.
#[derive(Clone, Copy)]
pub(in crate::render) struct Reach(pub [f64; 3]);

impl Reach {
    pub fn of(self, rank: Rank) -> f64 {
        self.0[rank as usize]
    }

    fn finest_at(self, distance: f64) -> Rank {
        [Rank::Trim, Rank::Detail].into_iter().find(|rank| distance < self.of(*rank)).unwrap_or(Rank::Mass)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Contents {
    Buildings(Architecture, Rank),
    Islands(Rank),
    Woods(Rank),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Chunk {
    pub key: TileKey,
    pub contents: Contents,
}

/// The most that a building of this tile can measure, as height and width.
fn largest_size(city: &Snapshot, record: &Record) -> (f64, f64) {
    match city.plan.growth {
        Growth::Skyline => (SKYLINE_TOP, 1.0),
        Growth::Linear => {
            let (height, width) = linear_size((city.generation() as i64 - record.origin) as u64);
            (height, width.clamp(1.0, 1e9))
        }
    }
}

/// The height below which all that casts a shadow stands.
pub(in crate::render) fn highest_roof(city: &Snapshot) -> f64 {
    let growing = city.cells.records().take_while(|_| city.plan.growth == Growth::Linear);
    city.plan.land.top() + growing.map(|(_, record)| largest_size(city, record).0).fold(SKYLINE_TOP, f64::max)
}

struct Survey<'a> {
    frame: &'a Frame,
    lens: &'a Lens,
    sight: &'a Sight,
    reach: Reach,
    chunks: Vec<Chunk>,
}

/// The chunks that are in sight, with each kind nearest first.
pub(super) fn choose(frame: &Frame, lens: &Lens, sight: &Sight) -> (Vec<Chunk>, Reach) {
    let [mass, detail, trim] = frame.look.detail().rank_pixels.map(|pixels| lens.focal_length / pixels);
    let reach = Reach([mass, detail.min(MAX_DETAIL_REACH), trim.min(MAX_DETAIL_REACH / 3.0)]);
    let mut survey = Survey { frame, lens, sight, reach, chunks: Vec::new() };
    survey.add_buildings();
    match frame.look.ground {
        Ground::Lagoon => survey.add_islands(),
        Ground::Fields if frame.look.trees => survey.add_woods(),
        _ => {}
    }
    (survey.chunks, survey.reach)
}

fn nearest_first<T>(tiles: FxHashMap<TileKey, (f64, T)>) -> Vec<(TileKey, (f64, T))> {
    let mut tiles: Vec<_> = tiles.into_iter().collect();
    tiles.sort_by(|a, b| a.1.0.total_cmp(&b.1.0).then(a.0.cmp(&b.0)));
    tiles
}

impl Survey<'_> {
    /// How far off a tile is, with what stands so high on it and so far out from it; none if that is not seen.
    fn distance(&self, key: TileKey, height: f64, margin: i64) -> Option<f64> {
        let plan = &self.frame.city().plan;
        let bounds = self.lens.bounds(plan.grid.tile_square(key).grown(margin), plan.land.top() + height);
        self.sight.takes_in(&bounds).then(|| self.lens.distance_to(&bounds))
    }

    fn add_buildings(&mut self) {
        let passage = &self.frame.buildings;
        let mut inhabited = FxHashMap::default();
        for city in passage.cities() {
            // Buildings that grow for ever show from any distance.
            let reach =
                if city.plan.growth == Growth::Linear { MAX_DISTANCE * 100.0 } else { self.reach.of(Rank::Mass) };
            for (square, record) in city.cells.records_in(self.lens.surroundings(reach)) {
                let (key, ..) = city.cells.grid.locate(square.x, square.y);
                let ((height, width), cells) =
                    (largest_size(city, record), record.population(0).max(record.population(1)));
                // Distance counts in building widths, so that wide ones stay boxes from further off.
                let distance = self.distance(key, height, 1 + (width / 2.0) as i64).map(|distance| distance / width);
                if let Some(distance) = distance.filter(|distance| cells > 0 && *distance < self.reach.of(Rank::Mass)) {
                    inhabited.insert(key, (distance, cells));
                }
            }
        }
        let (look, mut count) = (&self.frame.look, 0);
        for (key, (distance, cells)) in nearest_first(inhabited) {
            count += cells;
            if count > MAX_BOXES {
                self.reach.0[0] = distance.max(1.0);
                break;
            }
            let is_styled = count < MAX_STYLED && distance < self.lens.focal_length / look.detail().styled_pixels;
            let contents = match (look.facades, is_styled) {
                (false, _) => Contents::Buildings(Architecture::Plain, Rank::Mass),
                (true, false) => Contents::Buildings(Architecture::Simple, Rank::Mass),
                (true, true) => Contents::Buildings(Architecture::Full, self.reach.finest_at(distance)),
            };
            self.chunks.push(Chunk { key, contents });
        }
    }

    fn add_islands(&mut self) {
        let (passage, reach) = (&self.frame.land, self.reach.of(Rank::Mass) * super::ISLAND_SHARE_OF_REACH);
        let mut tiles = FxHashMap::default();
        for city in passage.cities() {
            for (square, record) in city.cells.records_in(self.lens.surroundings(reach)) {
                let Some(cells) = record.bounds(city.generation()) else { continue };
                for key in city.cells.grid.tiles_in(cells.moved(square.x, square.y).grown(ISLAND_REACH)) {
                    if let Some(distance) = self.distance(key, 1.5, ISLAND_REACH).filter(|distance| *distance < reach) {
                        tiles.insert(key, (distance, ()));
                    }
                }
            }
        }
        for (key, (distance, ())) in nearest_first(tiles).into_iter().take(MAX_ISLAND_TILES) {
            self.chunks.push(Chunk { key, contents: Contents::Islands(self.reach.finest_at(distance)) });
        }
    }

    fn add_woods(&mut self) {
        let reach = self.reach.of(Rank::Detail);
        let near = |key| Some((key, (self.distance(key, 1.5, 1).filter(|distance| *distance < reach)?, ())));
        let tiles = self.frame.city().plan.grid.tiles_in(self.lens.surroundings(reach)).filter_map(near).collect();
        for (key, (distance, ())) in nearest_first(tiles) {
            self.chunks.push(Chunk { key, contents: Contents::Woods(self.reach.finest_at(distance)) });
        }
    }
}
