//! Chooses the tiles whose scenery is drawn, and in how much detail.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::chunk::{ChunkKind, WantedChunk};
use crate::{
    city::{Course, Growth, SKYLINE_TOP, Snapshot},
    life::{Record, Rect, TileKey},
    prepare::{
        frame::Frame,
        lens::{Lens, Sight},
        reach::Reach,
        revisions::Tempo,
    },
    scenery::{Architecture, Ground, ISLAND_REACH, Lod, OVERHANG, TALLEST},
};

/// Past these counts of buildings the rest are drawn more simply, which bounds memory on any grid.
const MAX_BOXES: u64 = 1_200_000;
const MAX_STYLED: u64 = 150_000;

/// The same for the tiles that have islands or woods, and for how far off there are trees, in lots.
const MAX_LAND_TILES: usize = 1500;
const MAX_DETAIL_REACH: f64 = 700.0;

/// The islands' draw distance as a fraction of the buildings': usually, and for a lone town, which is seen whole.
const ISLAND_SHARES: (f64, f64) = (0.5, 0.75);

/// Where a lot covers fewer pixels than this, births and deaths would only twinkle, so they keep the pace of the land.
const TWINKLING_PIXELS: f64 = 2.6;

/// In lots, including the hill that a tree may stand on.
const TREE_HEIGHT: f64 = 4.5;

/// Tiles are looked at one by one only within squares of at most this many lots that are in sight.
const SEARCHED_SIDE: i64 = 400;

/// The tiles that have reefs, in each square of this many lots that has been in sight.
const REEF_SQUARE: i64 = 256;
pub(super) type Reefs = FxHashMap<(i64, i64), Vec<TileKey>>;

/// The most that a building of this age can measure, as height and width.
fn largest_size(city: &Snapshot, age: u64) -> (f64, f64) {
    match city.plan.growth {
        Growth::Skyline => (TALLEST, 1.0),
        Growth::Linear => {
            let (height, width) = Course::Linear.size(age);
            (height, width.clamp(1.0, 1e9))
        }
    }
}

pub(super) fn largest_on_tile(city: &Snapshot, record: &Record) -> (f64, f64) {
    largest_size(city, (city.generation() as i64).saturating_sub(record.earliest).max(0) as u64)
}

/// The height below which all that casts a shadow stands.
pub(crate) fn highest_roof(city: &Snapshot) -> f64 {
    city.plan.land.top() + largest_size(city, city.cells.greatest_age()).0.max(SKYLINE_TOP)
}

struct Selection<'a> {
    frame: &'a Frame,
    lens: &'a Lens,
    sight: &'a Sight,
    land_top: f64,
    reach: Reach,
    wanted: Vec<WantedChunk>,
}

/// The chunks that are in sight, with each kind nearest first.
pub(super) fn select(frame: &Frame, lens: &Lens, sight: &Sight, reefs: &mut Reefs) -> (Vec<WantedChunk>, Reach) {
    let detail = frame.look.detail();
    let [masses, footings, details, trim] = detail.lod_pixels.map(|pixels| lens.focal_length / pixels);
    let (details, trim) = (details.min(MAX_DETAIL_REACH), trim.min(MAX_DETAIL_REACH / 3.0));
    let is_one_town = frame.city().plan.has_banks() && frame.city().plan.geography.has_one_town();
    let islands = masses * if is_one_town { ISLAND_SHARES.1 } else { ISLAND_SHARES.0 };
    let reach =
        Reach { masses, footings, details, trim, islands, reflected: lens.focal_length / detail.reflection_pixels };
    let mut selection =
        Selection { frame, lens, sight, land_top: frame.city().plan.land.top(), reach, wanted: Vec::new() };
    selection.add_buildings();
    match frame.look.ground {
        Ground::Lagoon => selection.add_islands(),
        Ground::Fields if frame.look.trees => selection.add_woods(),
        _ => {}
    }
    if frame.look.trees && frame.look.has_horizon() && frame.look.has_sea_bed(&frame.city().plan) {
        selection.add_reefs(reefs);
    }
    (selection.wanted, selection.reach)
}

fn nearest_first<T>(mut tiles: Vec<(TileKey, f64, T)>) -> Vec<(TileKey, f64, T)> {
    tiles.sort_unstable_by_key(|(key, distance, _)| (distance.to_bits(), *key));
    tiles
}

impl Selection<'_> {
    /// The distance to the box over `lots` up to `height`, or None if it is out of sight or beyond `reach`.
    fn distance(&self, lots: Rect, height: f64, reach: f64) -> Option<f64> {
        let bounds = self.lens.bounds(lots, self.land_top + height);
        Some(self.lens.distance_to(&bounds)).filter(|distance| *distance < reach && self.sight.takes_in(&bounds))
    }

    /// The distance to a tile's own lots, ignoring overhang, since that is what its solids' LOD fade uses.
    fn own_distance(&self, key: TileKey, height: f64) -> f64 {
        self.lens.distance_to(&self.lens.bounds(self.frame.city().plan.grid.tile_square(key), self.land_top + height))
    }

    /// The records that may be in sight, given solids of this `height` that overhang by `margin`. Some come twice.
    fn search<'a>(&self, city: &'a Snapshot, height: f64, margin: i64, reach: f64) -> Vec<(TileKey, &'a Record)> {
        let (mut found, mut squares) = (Vec::with_capacity(256), vec![self.lens.surroundings(reach).grown(margin)]);
        while let Some(square) = squares.pop() {
            if self.distance(square.grown(64 + margin), height, reach).is_none() {
                continue;
            }
            let mut records = city.cells.records_in(square).map(|(key, record)| (key, &**record));
            if square.width <= SEARCHED_SIDE {
                found.extend(records);
            } else if records.next().is_some() {
                let half = (square.width + 1) / 2;
                let quarter = Rect::new(square.x, square.y, half, half);
                squares.extend([(0, 0), (half, 0), (0, half), (half, half)].map(|(x, y)| quarter.moved(x, y)));
            }
        }
        found
    }

    fn add_buildings(&mut self) {
        let (mut inhabited, reach) = (FxHashMap::default(), self.reach.of(Lod::Mass));
        for city in self.frame.buildings.cities() {
            // Distance counts in building widths, so that wide ones stay boxes from further off.
            let (tallest, widest) = largest_size(city, city.cells.greatest_age());
            let overhang = |width: f64| OVERHANG + (width / 2.0) as i64;
            for (key, record) in self.search(city, tallest, overhang(widest), reach * widest) {
                let Entry::Vacant(entry) = inhabited.entry(key) else { continue };
                let ((height, width), square) = (largest_on_tile(city, record), city.plan.grid.tile_square(key));
                let distance = self.distance(square.grown(overhang(width)), height, reach * width);
                let cells =
                    distance.map_or(0, |_| record.population(0).max(record.population(1)) + record.ruin_count());
                if let Some(distance) = distance.filter(|_| cells > 0) {
                    entry.insert((key, distance / width, cells));
                }
            }
        }
        let (look, mut count) = (&self.frame.look, 0);
        for (key, distance, cells) in nearest_first(inhabited.into_values().collect()) {
            count += cells;
            if count > MAX_BOXES {
                self.reach.islands *= distance.max(1.0) / self.reach.masses;
                self.reach.masses = distance.max(1.0);
                break;
            }
            // Buildings that grow for ever count their distance in their widths.
            let is_skyline = self.frame.city().plan.growth == Growth::Skyline;
            let own_distance = if is_skyline { self.own_distance(key, TALLEST) } else { distance };
            let is_styled = count < MAX_STYLED && own_distance < self.lens.focal_length / look.detail().styled_pixels;
            let is_far = distance * TWINKLING_PIXELS > self.lens.focal_length && self.frame.city().plan.has_banks();
            let tempo = if is_far { Tempo::Land } else { Tempo::Buildings };
            self.wanted.push(match (look.facades, is_styled) {
                (false, _) => (key, ChunkKind::Buildings(Architecture::Plain, tempo), Lod::Footing),
                (true, false) => (key, ChunkKind::Buildings(Architecture::Simple, tempo), Lod::Footing),
                (true, true) => {
                    (key, ChunkKind::Buildings(Architecture::Full, tempo), self.reach.finest_at(own_distance))
                }
            });
        }
    }

    fn add_islands(&mut self) {
        let (grid, reach) = (self.frame.city().plan.grid, self.reach.islands);
        // A tile's cells can raise land anywhere on the next one.
        let (mut keys, margin) = (FxHashSet::default(), 64 + ISLAND_REACH);
        for city in self.frame.land.cities() {
            for (key, record) in self.search(city, TREE_HEIGHT, margin, reach) {
                let square = grid.tile_square(key);
                if self.distance(square.grown(margin), TREE_HEIGHT, reach).is_some()
                    && let Some(cells) = record.extent
                {
                    keys.extend(grid.tiles_in(cells.moved(square.x, square.y).grown(ISLAND_REACH)));
                }
            }
        }
        self.add_nearest(ChunkKind::Islands, keys.into_iter(), ISLAND_REACH, reach);
    }

    fn add_woods(&mut self) {
        let reach = self.reach.of(Lod::Detail);
        self.add_nearest(
            ChunkKind::Woods,
            self.frame.city().plan.grid.tiles_in(self.lens.surroundings(reach)),
            1,
            reach,
        );
    }

    fn add_reefs(&mut self, reefs: &mut Reefs) {
        let (plan, reach) = (&self.frame.city().plan, self.reach.of(Lod::Footing).min(2.0 * MAX_DETAIL_REACH));
        let around = self.lens.surroundings(reach);
        let span = |from: i64, to: i64| from.div_euclid(REEF_SQUARE)..=to.div_euclid(REEF_SQUARE);
        let mut keys = Vec::new();
        for (x, y) in span(around.y, around.bottom()).flat_map(|y| span(around.x, around.right()).map(move |x| (x, y)))
        {
            let square = Rect::new(x * REEF_SQUARE, y * REEF_SQUARE, REEF_SQUARE, REEF_SQUARE);
            let has_reef = |key: &TileKey| {
                let tile = plan.grid.tile_square(*key);
                square.contains(tile.x, tile.y) && plan.geography.is_near_reef(tile.middle().into(), 80.0)
            };
            if self.distance(square.grown(66), TREE_HEIGHT, reach).is_some() {
                keys.extend_from_slice(
                    reefs.entry((x, y)).or_insert_with(|| plan.grid.tiles_in(square).filter(has_reef).collect()),
                );
            }
        }
        self.add_nearest(ChunkKind::Woods, keys.into_iter(), 2, reach);
    }

    /// Selects the nearest visible tiles among `keys`, for scenery that is no higher than a tree.
    fn add_nearest(&mut self, kind: ChunkKind, keys: impl Iterator<Item = TileKey>, margin: i64, reach: f64) {
        let lots = |key| self.frame.city().plan.grid.tile_square(key).grown(margin);
        let seen = keys.filter_map(|key| Some((key, self.distance(lots(key), TREE_HEIGHT, reach)?, ()))).collect();
        for (key, ..) in nearest_first(seen).into_iter().take(MAX_LAND_TILES) {
            self.wanted.push((key, kind, self.reach.finest_at(self.own_distance(key, TREE_HEIGHT))));
        }
    }
}
