//! The layers of a page that come from the cells. [`super::pages`] lists their channels.

use super::{
    pages::{Layer, PAGE_SIDE, PAGE_TEXELS},
    quadtree::Node,
};
use crate::{
    city::{Passage, Snapshot},
    life::{Record, Rect, low_bits},
    render::{Frame, unit_byte},
    scenery::{Ground, MATURE_AGE, MEMORY, block_around},
};

/// How far the town is blurred, in lots; the same for the tracks that become roads, and for wakes.
const TOWN_REACH: usize = 6;
const TRACK_REACH: usize = 4;
const WAKE_REACH: usize = 1;

/// The share of lots with lasting buildings at which a place is half town.
const HALF_TOWN: f32 = 0.025;

/// A waterway is never more town than this, which is short of land.
const WATERWAY_TOWN: f32 = 0.38;

/// A texel with any live cell is at least this opaque in the imprint, so that none is lost however far away.
const FAINTEST_IMPRINT: f32 = 0.7;

/// A texel's colour comes from no more than this many of its buildings.
const COLOUR_SAMPLES: f32 = 2.0;

/// From this level on, texels are too small on screen for their changes to need easing.
const FIRST_UNEASED_LEVEL: u32 = 3;

/// The lots whose cells bear on a node's page.
pub(super) fn sources(city: &Snapshot, node: Node) -> Rect {
    node.lots(city.cells.grid).grown((1 + (TOWN_REACH as i64 >> node.level)) << node.level)
}

/// The texels of a page and the margin that blurring needs.
struct Sheet {
    lots: Rect,
    level: u32,
    side: usize,
    ground: Ground,
}

/// One row of a tile, where it lies on a sheet.
struct Strip<'a> {
    square: Rect,
    record: &'a Record,
    row: usize,
    columns: std::ops::Range<usize>,
    /// The texel of the sheet's row that holds its first lot, and how many lots lie before the tile.
    first_texel: usize,
    left: i64,
}

pub(super) fn history_layers(frame: &Frame, node: Node, moisture: &[u8], is_imprinted: bool) -> Vec<Layer> {
    let lots = sources(frame.city(), node);
    let sheet = Sheet { lots, level: node.level, side: (lots.width >> node.level) as usize, ground: frame.look.ground };
    let both_ends = |passage: &Passage, measure: fn(&Sheet, &Snapshot) -> Vec<f32>| {
        let to = if frame.look.ground == Ground::Plain { vec![0.0; PAGE_TEXELS] } else { measure(&sheet, &passage.to) };
        let is_eased = frame.look.ground != Ground::Plain && node.level < FIRST_UNEASED_LEVEL;
        (passage.from.as_ref().filter(|_| is_eased).map_or_else(|| to.clone(), |(from, _)| measure(&sheet, from)), to)
    };
    let (town, stir) = (both_ends(&frame.land, Sheet::town), both_ends(&frame.buildings, Sheet::stir));
    let life =
        (0..PAGE_TEXELS).map(|texel| [town.0[texel], town.1[texel], stir.0[texel], stir.1[texel]].map(unit_byte));
    let country = match frame.look.ground {
        Ground::Fields => sheet.country(&frame.land.to, moisture),
        _ => moisture.iter().map(|moisture| [0, 0, 0, *moisture]).collect(),
    };
    [life.collect(), country].into_iter().chain(is_imprinted.then(|| sheet.imprint(frame))).collect()
}

impl Sheet {
    /// Every `stride`th row of every tile on the sheet.
    fn strips<'a>(&self, city: &'a Snapshot, stride: usize) -> impl Iterator<Item = Strip<'a>> {
        city.cells.records_in(self.lots).flat_map(move |(square, record)| {
            let inside =
                self.lots.intersection(&square).expect("it was found in these lots").moved(-square.x, -square.y);
            (inside.y as usize..inside.bottom() as usize).step_by(stride).map(move |row| Strip {
                square,
                record,
                row,
                columns: inside.x as usize..inside.right() as usize,
                first_texel: ((square.y + row as i64 - self.lots.y) >> self.level) as usize * self.side,
                left: square.x - self.lots.x,
            })
        })
    }

    fn texel(&self, strip: &Strip, column: usize) -> usize {
        strip.first_texel + ((strip.left + column as i64) >> self.level) as usize
    }

    /// Calls `visit` for each texel that has any of `lots`, with its first column and its count of them.
    fn count(&self, strip: &Strip, lots: u64, mut visit: impl FnMut(usize, usize, f32)) {
        let texel_width = 1usize << self.level.min(6);
        let mut lots = lots & low_bits(strip.columns.len() as u32) << strip.columns.start;
        while lots != 0 {
            let column = lots.trailing_zeros() as usize;
            let here = lots & low_bits(texel_width as u32) << (column & !(texel_width - 1));
            visit(self.texel(strip, column), column, here.count_ones() as f32);
            lots &= !here;
        }
    }

    fn texels_per_lot(&self) -> f32 {
        0.25f32.powi(self.level as i32)
    }

    /// The mean of what `measure` makes of the generations that each lot has been vacant. Only two rows and two
    /// columns of each texel are looked at, so that the cost follows the texels, not the lots.
    fn vacancy(&self, city: &Snapshot, measure: impl Fn(u16) -> u8) -> Vec<f32> {
        let stride = (1usize << self.level.min(7)).div_ceil(2);
        let weight = self.texels_per_lot() * stride.pow(2) as f32 / 255.0;
        let mut means = vec![0.0; self.side * self.side];
        for strip in self.strips(city, stride) {
            let vacant = strip.record.vacant_for(strip.row, city.generation());
            for column in strip.columns.clone().step_by(stride) {
                means[self.texel(&strip, column)] += f32::from(measure(vacant[column])) * weight;
            }
        }
        means
    }

    /// Near 1 among lasting buildings, and 0 far from any.
    fn town(&self, city: &Snapshot) -> Vec<f32> {
        let (mut density, weight) = (vec![0.0; self.side * self.side], self.texels_per_lot());
        for strip in self.strips(city, 1) {
            let lasting = strip.record.aged(strip.row, city.generation(), MATURE_AGE);
            self.count(&strip, lasting, |texel, _, count| density[texel] += count * weight);
        }
        if self.ground == Ground::Fields && self.level == 0 {
            return self.built_blocks(&density);
        }
        let town = |(texel, density): (usize, f32)| {
            let place = self.place(texel);
            let [x, y] =
                [place % self.side, place / self.side].map(|texels| ((2 * texels as i64 + 1) << self.level) / 2);
            let town = density / (density + HALF_TOWN);
            if town > WATERWAY_TOWN
                && self.ground == Ground::Lagoon
                && city.plan.skyline.is_on_waterway(self.lots.x + x, self.lots.y + y)
            {
                WATERWAY_TOWN
            } else {
                town
            }
        };
        self.blurred(&density, TOWN_REACH).into_iter().enumerate().map(town).collect()
    }

    /// 1 in every block that has any of these lots.
    fn built_blocks(&self, lots: &[f32]) -> Vec<f32> {
        let is_built = |texel: usize| {
            let place = self.place(texel);
            let block =
                block_around(self.lots.x + (place % self.side) as i64, self.lots.y + (place / self.side) as i64);
            let block = block.moved(-self.lots.x, -self.lots.y);
            let row = |y: i64| &lots[y as usize * self.side + block.x as usize..][..block.width as usize];
            (block.y..block.bottom()).flat_map(row).any(|lot| *lot > 0.0)
        };
        (0..PAGE_TEXELS).map(is_built).map(f32::from).collect()
    }

    fn stir(&self, city: &Snapshot) -> Vec<f32> {
        let memory = &*MEMORY;
        self.blurred(&self.vacancy(city, |vacant| memory.look(vacant, 0).stir), WAKE_REACH)
    }

    fn country(&self, city: &Snapshot, moisture: &[u8]) -> Layer {
        /// A spot stands out from its surroundings even more than a track does, but blurs to less than this.
        const SPOT: f32 = 0.1;
        let memory = &*MEMORY;
        let used = self.vacancy(city, |vacant| memory.look(vacant, 0).used);
        let (wide, narrow) = (self.blurred(&used, TRACK_REACH), self.blurred(&used, 1));
        let texel = |texel: usize| {
            let ridge = (narrow[texel] - wide[texel]).min(wide[texel] - SPOT);
            let ridge = if ridge > SPOT && self.is_isolated(&used, texel) { 0.0 } else { ridge };
            [unit_byte(wide[texel]), unit_byte(ridge), 0, moisture[texel]]
        };
        (0..PAGE_TEXELS).map(texel).collect()
    }

    /// Every building is counted, so none is lost however far away.
    fn imprint(&self, frame: &Frame) -> Layer {
        let city = frame.city();
        // Sums of red, green and blue, and the counts of samples and of cells.
        let mut tallies = vec![([0.0; 3], 0.0, 0.0); self.side * self.side];
        for strip in self.strips(city, 1) {
            self.count(&strip, strip.record.alive(city.generation())[strip.row], |texel, column, count| {
                let (colour, samples, cells) = &mut tallies[texel];
                *cells += count;
                if *samples < COLOUR_SAMPLES {
                    let own =
                        frame.look.palette.colour(&city.building_in(strip.square, strip.record, column, strip.row));
                    *colour = std::array::from_fn(|channel| colour[channel] + f32::from(own[channel]) / 255.0);
                    *samples += 1.0;
                }
            });
        }
        let texel = |texel: usize| match tallies[self.place(texel)] {
            (_, _, 0.0) => [0; 4],
            ([red, green, blue], samples, cells) => {
                let opacity =
                    FAINTEST_IMPRINT + (1.0 - FAINTEST_IMPRINT) * (4.0 * cells * self.texels_per_lot()).sqrt().min(1.0);
                [red, green, blue, samples].map(|sum| unit_byte(sum / samples * opacity))
            }
        };
        (0..PAGE_TEXELS).map(texel).collect()
    }

    /// Where a texel of the page lies on the sheet.
    fn place(&self, texel: usize) -> usize {
        let margin = (self.side - PAGE_SIDE) / 2;
        (texel / PAGE_SIDE + margin) * self.side + texel % PAGE_SIDE + margin
    }

    /// The page of a sheet of values, blurred by a tent that reaches so many lots.
    fn blurred(&self, values: &[f32], lots: usize) -> Vec<f32> {
        let reach = lots >> self.level;
        let skip = (self.side - PAGE_SIDE) / 2 - reach;
        let weights = (0..=2 * reach)
            .map(|tap| (tap + skip, (reach + 1 - tap.abs_diff(reach)) as f32 / (reach + 1).pow(2) as f32));
        let add = |sums: &mut [f32], values: &[f32], weight: f32| {
            sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * weight)
        };
        let mut across = vec![0.0; PAGE_SIDE * self.side];
        for (sums, values) in across.chunks_mut(PAGE_SIDE).zip(values.chunks(self.side)) {
            weights.clone().for_each(|(offset, weight)| add(sums, &values[offset..], weight));
        }
        let mut page = vec![0.0; PAGE_TEXELS];
        weights.for_each(|(offset, weight)| add(&mut page, &across[offset * PAGE_SIDE..], weight));
        page
    }

    /// Whether a texel of the page has history that runs on in no direction, as a track's would.
    fn is_isolated(&self, used: &[f32], texel: usize) -> bool {
        let (reach, here) = (TRACK_REACH >> self.level, self.place(texel));
        let runs_on = |step: usize| {
            (1..=reach).all(|distance| used[here - step * distance] > 0.0 && used[here + step * distance] > 0.0)
        };
        used[here] > 0.0 && ![1, self.side - 1, self.side, self.side + 1].into_iter().any(runs_on)
    }
}
