//! Measures the cells under some texels of a page. [`super::layout`] lists what is measured.

use std::ops::Range;

use glam::{Vec3, Vec4};

use super::layout::unit_byte;
use crate::{
    city::{Snapshot, Zone},
    life::{HORIZON, Record, Rect, low_bits, set_bits},
    prepare::frame::{Frame, Look},
    scenery::{
        Colour, Ground, LandUse, MATURE_AGE, MEMORY, STIR_FADES_IN, Settlement, TILED_AGE, block_around, land_use,
    },
};

/// Blur radii in lots: for the town, for the tracks that become roads, and for wakes.
const TOWN_REACH: i64 = 6;
const TRACK_REACH: i64 = 4;
const WAKE_REACH: i64 = 1;

/// The same for the broad land of the banks, and for the roofs on it.
const BANK_REACH: i64 = 10;
const ROOF_REACH: i64 = 2;

/// What a survivor's weight on a bank gains at each of these ages.
const BANK_WEIGHTS: [(u64, f32); 3] = [(MATURE_AGE, 0.2), (64, 0.3), (256, 0.5)];

/// The share of lots with lasting buildings at which a place is half town.
const HALF_TOWN: f32 = 0.025;

/// The cap on town over a waterway, which is below the value that is drawn as land.
const WATERWAY_TOWN: f32 = 0.38;

/// A texel with any live cell is at least this opaque in the imprint, so that none is lost however far away.
const FAINTEST_IMPRINT: f32 = 0.7;

/// A texel's colour comes from no more than this many of its buildings.
const COLOUR_SAMPLES: f32 = 2.0;

/// One thing that a page shows of the cells.
#[derive(Clone, Copy)]
pub(super) struct Measure<Texel> {
    /// The furthest that a cell can affect a texel from, in lots.
    pub reach: i64,
    /// The measure stops changing over a tile that has been quiet for this many generations.
    pub settles_in: u64,
    pub take: fn(&Sheet) -> Vec<Texel>,
}

pub(super) const STIR: Measure<u8> =
    Measure { reach: WAKE_REACH, settles_in: STIR_FADES_IN, take: |sheet| sheet.stir() };
pub(super) const COUNTRY: Measure<[u8; 2]> =
    Measure { reach: TRACK_REACH, settles_in: HORIZON, take: |sheet| sheet.country() };

fn has_banks(frame: &Frame) -> bool {
    frame.look.settlement(&frame.city().plan) == Settlement::Banks
}

pub(super) fn town(frame: &Frame) -> Measure<u8> {
    match has_banks(frame) {
        true => Measure { reach: BANK_REACH, settles_in: BANK_WEIGHTS[2].0, take: |sheet| sheet.town_on_banks() },
        false => Measure { reach: TOWN_REACH, settles_in: MATURE_AGE, take: |sheet| sheet.town() },
    }
}

pub(super) fn imprint(frame: &Frame) -> Measure<[u8; 4]> {
    let settles_in = frame.look.palette.final_age();
    match frame.look.settlement(&frame.city().plan) {
        Settlement::Lots => Measure { reach: 0, settles_in, take: |sheet| sheet.imprint() },
        _ => Measure { reach: ROOF_REACH, settles_in: settles_in.max(TILED_AGE), take: |sheet| sheet.roofs() },
    }
}

/// A window of texels, with the margin that blurring needs. A texel comes out the same in any window.
pub(super) struct Sheet<'a> {
    city: &'a Snapshot,
    look: &'a Look,
    settles_in: u64,
    lots: Rect,
    level: u32,
    /// In texels. The width and height include the margins.
    margin: usize,
    width: usize,
    height: usize,
}

/// The part of a tile that lies on a sheet.
struct Cutting<'a> {
    square: Rect,
    record: &'a Record,
    clock: u64,
    rows: Range<usize>,
    columns: u64,
}

impl<'a> Sheet<'a> {
    /// `window` is in lots, and on the edges of texels.
    pub fn new<Texel>(city: &'a Snapshot, look: &'a Look, measure: &Measure<Texel>, window: Rect, level: u32) -> Self {
        let margin = measure.reach >> level;
        let lots = window.grown(margin << level);
        let [width, height] = [lots.width, lots.height].map(|side| (side >> level) as usize);
        Self { city, look, settles_in: measure.settles_in, lots, level, margin: margin as usize, width, height }
    }

    fn cuttings(&self) -> impl Iterator<Item = Cutting<'a>> {
        self.city.cells.sightings_in(self.lots, self.settles_in).map(|(sighting, record)| {
            let square = self.city.cells.grid.tile_square(sighting.key);
            let inside =
                self.lots.intersection(&square).expect("it was found in these lots").moved(-square.x, -square.y);
            let (rows, columns) =
                (inside.y as usize..inside.bottom() as usize, low_bits(inside.width as u32) << inside.x);
            Cutting { square, record, clock: sighting.clock, rows, columns }
        })
    }

    fn texel(&self, cutting: &Cutting, column: usize, row: usize) -> usize {
        let (east, south) =
            (cutting.square.x + column as i64 - self.lots.x, cutting.square.y + row as i64 - self.lots.y);
        (south >> self.level) as usize * self.width + (east >> self.level) as usize
    }

    /// Calls `visit` for each row of each texel that has any of `lots`, with the first of them and their count.
    fn count(&self, cutting: &Cutting, lots: &[u64; 64], mut visit: impl FnMut(usize, (usize, usize), f32)) {
        let texel_width = 1usize << self.level.min(6);
        for row in cutting.rows.clone() {
            let mut lots = lots[row] & cutting.columns;
            while lots != 0 {
                let column = lots.trailing_zeros() as usize;
                let here = lots & low_bits(texel_width as u32) << (column & !(texel_width - 1));
                visit(self.texel(cutting, column, row), (column, row), here.count_ones() as f32);
                lots &= !here;
            }
        }
    }

    fn texels_per_lot(&self) -> f32 {
        0.25f32.powi(self.level as i32)
    }

    /// The mean of what `measure` makes of the generations that each lot has been vacant, which must be 0 from
    /// `settles_in` on. Only two rows and two columns of each texel are looked at, so that the cost follows the texels.
    fn vacancy(&self, skips_lasting: bool, measure: impl Fn(u16) -> u8) -> Vec<f32> {
        let stride = (1usize << self.level.min(7)).div_ceil(2);
        let sampled = (0..64).step_by(stride).fold(0, |columns, column| columns | 1 << column);
        let weight = self.texels_per_lot() * stride.pow(2) as f32 / 255.0;
        let mut means = vec![0.0; self.width * self.height];
        for cutting in self.cuttings() {
            let Cutting { record, clock, .. } = cutting;
            let (in_use, vacancies) = (record.in_use(), record.vacancies(clock));
            let stirred = record.stamped_since(clock as i64 + 1 - self.settles_in as i64);
            let at_rest = if skips_lasting { record.aged(clock, MATURE_AGE) } else { [0; 64] };
            for row in cutting.rows.clone().step_by(stride) {
                let lots = (in_use[row] | stirred[row]) & !at_rest[row] & cutting.columns & sampled;
                let vacant = if lots & !in_use[row] == 0 { [0; 64] } else { vacancies.in_row(row) };
                for column in set_bits(lots) {
                    means[self.texel(&cutting, column, row)] += f32::from(measure(vacant[column])) * weight;
                }
            }
        }
        means
    }

    /// Near 1 among lasting buildings, and 0 far from any.
    fn town(&self) -> Vec<u8> {
        let (mut density, weight) = (vec![0.0; self.width * self.height], self.texels_per_lot());
        for cutting in self.cuttings() {
            let lasting = cutting.record.aged(cutting.clock, MATURE_AGE);
            self.count(&cutting, &lasting, |texel, _, count| density[texel] += count * weight);
        }
        if self.look.ground == Ground::Fields && self.level == 0 {
            return self.built_blocks(&density);
        }
        let blurred = self.blurred(&density, TOWN_REACH);
        let mut town: Vec<_> = blurred.into_iter().map(|density| unit_byte(density / (density + HALF_TOWN))).collect();
        let (skyline, most) = (&self.city.plan.skyline, unit_byte(WATERWAY_TOWN));
        // Over a sea bed, a town dredges its rivers.
        if self.look.ground == Ground::Lagoon && skyline.has_waterways && !self.look.has_sea_bed(&self.city.plan) {
            for (town, (column, row)) in town.iter_mut().zip(self.window()).filter(|(town, _)| **town > most) {
                let [east, south] = [column, row].map(|texels| ((2 * texels as i64 + 1) << self.level) / 2);
                *town = if skyline.is_on_waterway(self.lots.x + east, self.lots.y + south) { most } else { *town };
            }
        }
        town
    }

    /// Like `town`, but it spreads further as the cells grow old, as their land does.
    fn town_on_banks(&self) -> Vec<u8> {
        let mut density = vec![0.0; self.width * self.height];
        for cutting in self.cuttings() {
            for (age, weight) in BANK_WEIGHTS.map(|(age, weight)| (age, weight * self.texels_per_lot())) {
                self.count(&cutting, &cutting.record.aged(cutting.clock, age), |texel, _, count| {
                    density[texel] += count * weight
                });
            }
        }
        self.blurred(&density, BANK_REACH)
            .into_iter()
            .map(|density| unit_byte(density / (density + HALF_TOWN)))
            .collect()
    }

    /// 255 throughout every street block in which any of `lots` is above zero.
    fn built_blocks(&self, lots: &[f32]) -> Vec<u8> {
        let mut built = vec![0; lots.len()];
        let whole = Rect::new(0, 0, self.width as i64, self.height as i64);
        for (y, row) in (0..).zip(lots.chunks(self.width)) {
            for (x, _) in (0..).zip(row).filter(|(_, lot)| **lot > 0.0) {
                let first = y as usize * self.width;
                if built[first + x as usize] == 0 {
                    let block = block_around(self.lots.x + x, self.lots.y + y).moved(-self.lots.x, -self.lots.y);
                    let block = block.intersection(&whole).expect("the lot is in both");
                    let rows = built.chunks_mut(self.width).take(block.bottom() as usize).skip(block.y as usize);
                    rows.for_each(|row| row[block.x as usize..block.right() as usize].fill(u8::MAX));
                }
            }
        }
        if self.look.settlement(&self.city.plan) == Settlement::Blocks {
            for (at, built) in built.iter_mut().enumerate().filter(|(_, built)| **built > 0) {
                let lot = (self.lots.x + (at % self.width) as i64, self.lots.y + (at / self.width) as i64);
                *built = if land_use(self.city.plan.seed, lot) == LandUse::Park { 0 } else { *built };
            }
        }
        let rows = built.chunks(self.width).take(self.height - self.margin).skip(self.margin);
        rows.map(|row| &row[self.margin..self.width - self.margin]).collect::<Vec<_>>().concat()
    }

    fn stir(&self) -> Vec<u8> {
        let memory = &*MEMORY;
        self.blurred(
            &self.vacancy(self.look.has_sea_bed(&self.city.plan), |vacant| memory.look(vacant, 0).stir),
            WAKE_REACH,
        )
        .into_iter()
        .map(unit_byte)
        .collect()
    }

    fn country(&self) -> Vec<[u8; 2]> {
        /// A spot stands out from its surroundings even more than a track does, but blurs to less than this.
        const SPOT: f32 = 0.1;
        let memory = &*MEMORY;
        let used = self.vacancy(false, |vacant| memory.look(vacant, 0).used);
        let (wide, narrow) = (self.blurred(&used, TRACK_REACH), self.blurred(&used, 1));
        let width = self.width - 2 * self.margin;
        let texel = |(texel, (wide, narrow)): (usize, (f32, f32))| {
            let ridge = (narrow - wide).min(wide - SPOT);
            let place = || (texel / width + self.margin) * self.width + texel % width + self.margin;
            [wide, if ridge > SPOT && self.is_isolated(&used, place()) { 0.0 } else { ridge }].map(unit_byte)
        };
        wide.into_iter().zip(narrow).enumerate().map(texel).collect()
    }

    /// For each texel, margins and all: sums of red, green and blue, and the counts of samples and of cells.
    fn tallies(&self, colour_of: impl Fn(Zone, u64) -> Colour) -> Vec<([f32; 3], f32, f32)> {
        let mut tallies = vec![([0.0; 3], 0.0, 0.0); self.width * self.height];
        for cutting in self.cuttings() {
            // Blinkers must be in the phase that they truly are in.
            let clock = cutting.clock + (cutting.clock ^ self.city.generation()) % 2;
            self.count(&cutting, cutting.record.alive(clock), |texel, (column, row), count| {
                let (colour, samples, cells) = &mut tallies[texel];
                *cells += count;
                if *samples < COLOUR_SAMPLES {
                    let born = cutting.record.lot(column, row, clock).changed.unwrap_or(clock);
                    let (x, y) = (cutting.square.x + column as i64, cutting.square.y + row as i64);
                    let own = colour_of(self.city.plan.zone(x, y, born, clock - born), clock - born);
                    *colour = std::array::from_fn(|channel| colour[channel] + f32::from(own[channel]) / 255.0);
                    *samples += 1.0;
                }
            });
        }
        tallies
    }

    /// The roofs' colour, and in alpha the square root of the share of live lots. The shader scales their area.
    fn roofs(&self) -> Vec<[u8; 4]> {
        let tallies =
            self.tallies(|zone, age| self.look.palette.paint(self.look.style, zone, age).seen_from_above(age));
        // Few texels have cells, so each of those is spread over its neighbours.
        let (reach, mut sums) = ((ROOF_REACH >> self.level) as usize, vec![Vec4::ZERO; tallies.len()]);
        let weight = |one: usize, other: usize| (reach + 1 - one.abs_diff(other)) as f32 / (reach + 1).pow(2) as f32;
        for (at, (colour, samples, cells)) in tallies.iter().enumerate().filter(|(_, (.., cells))| *cells > 0.0) {
            let (x, y) = (at % self.width, at / self.width);
            let share = (Vec3::from(*colour) / *samples).extend(1.0) * (cells * self.texels_per_lot());
            for row in y.saturating_sub(reach)..(y + reach + 1).min(self.height) {
                for column in x.saturating_sub(reach)..(x + reach + 1).min(self.width) {
                    sums[row * self.width + column] += share * (weight(row, y) * weight(column, x));
                }
            }
        }
        let texel = |sum: &Vec4| if sum.w > 0.0 { (*sum / sum.w.sqrt()).to_array().map(unit_byte) } else { [0; 4] };
        let mut texels = Vec::with_capacity(sums.len());
        for row in sums.chunks(self.width).take(self.height - self.margin).skip(self.margin) {
            texels.extend(row[self.margin..self.width - self.margin].iter().map(texel));
        }
        texels
    }

    /// Every building is counted, so none is lost however far away.
    fn imprint(&self) -> Vec<[u8; 4]> {
        let (tallies, texels_per_lot) =
            (self.tallies(|zone, age| self.look.palette.colour(zone, age)), self.texels_per_lot());
        let texel = |tally: ([f32; 3], f32, f32)| match tally {
            (_, _, 0.0) => [0; 4],
            ([red, green, blue], samples, cells) => {
                let opacity =
                    FAINTEST_IMPRINT + (1.0 - FAINTEST_IMPRINT) * (4.0 * cells * texels_per_lot).sqrt().min(1.0);
                [red, green, blue, samples].map(|sum| unit_byte(sum / samples * opacity))
            }
        };
        tallies.into_iter().map(texel).collect()
    }

    /// The column and row on the sheet of each texel of the window.
    fn window(&self) -> impl Iterator<Item = (usize, usize)> {
        let inside = |side: usize| self.margin..side - self.margin;
        inside(self.height).flat_map(move |row| inside(self.width).map(move |column| (column, row)))
    }

    /// Blurs `values` with a tent filter whose radius is `lots`, and crops the margins.
    fn blurred(&self, values: &[f32], lots: i64) -> Vec<f32> {
        let reach = (lots >> self.level) as usize;
        let (skip, width) = (self.margin - reach, self.width - 2 * self.margin);
        if reach == 0 {
            let rows = values.chunks(self.width).take(self.height - self.margin).skip(self.margin);
            return rows.fold(Vec::with_capacity(values.len()), |mut window, row| {
                window.extend_from_slice(&row[self.margin..][..width]);
                window
            });
        }
        let weights: Vec<f32> =
            (0..=2 * reach).map(|tap| (reach + 1 - tap.abs_diff(reach)) as f32 / (reach + 1).pow(2) as f32).collect();
        // The vertical pass comes first, since whole rows are then contiguous.
        let length = self.width * (self.height - 2 * self.margin);
        let down = convolved(&values[skip * self.width..], &weights, self.width, length);
        let mut across = convolved(&down[skip..], &weights, 1, length - 2 * self.margin);
        let rows = length / self.width;
        (1..rows).for_each(|row| across.copy_within(row * self.width..row * self.width + width, row * width));
        across.truncate(rows * width);
        across
    }

    /// Whether a used texel is an isolated spot, rather than part of a line of them such as a glider leaves.
    fn is_isolated(&self, used: &[f32], here: usize) -> bool {
        let runs_on = |step: usize| {
            (1..=self.margin).all(|distance| used[here - step * distance] > 0.0 && used[here + step * distance] > 0.0)
        };
        used[here] > 0.0 && ![1, self.width - 1, self.width, self.width + 1].into_iter().any(runs_on)
    }
}

/// The first `length` weighted sums of values that lie `stride` apart.
fn convolved(values: &[f32], weights: &[f32], stride: usize, length: usize) -> Vec<f32> {
    /// This many sums fit in registers.
    const BLOCK: usize = 32;
    let mut sums = Vec::with_capacity(length);
    for first in (0..length / BLOCK).map(|block| block * BLOCK) {
        let mut block = [0.0; BLOCK];
        for (tap, weight) in weights.iter().enumerate() {
            let values = &values[first + tap * stride..][..BLOCK];
            block.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * weight);
        }
        sums.extend_from_slice(&block);
    }
    let sum = |at: usize| (0..).zip(weights).fold(0.0, |sum, (tap, weight)| sum + values[at + tap * stride] * weight);
    sums.extend((sums.len()..length).map(sum));
    sums
}
