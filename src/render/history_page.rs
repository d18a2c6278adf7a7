//! The layers of a page that come from the cells: town, lots and imprint.

use super::{
    Frame,
    memory::MEMORY,
    page_contents::{Layer, PAGE_SIDE, PAGE_TEXELS},
    parts::unit_byte,
    quadtree::Node,
};
use crate::life::{Record, Rect, low_bits};

/// How far the town's tone is blurred, in lots.
const BLUR_REACH: usize = 4;

/// A building counts as standing, and keeps the land around it urban, from this age.
const STANDING_AGE: i64 = 8;

/// A texel's colour comes from no more than this many of its buildings.
const COLOUR_SAMPLES: f32 = 2.0;

/// What a texel has been told by the lots that were looked at.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// Sums of `LotLook`'s `used`, `lawn` and `rubble`, and the count of lots.
    looks: [u32; 4],
    alive: f32,
    standing: f32,
    sampled: f32,
    wall_area: f32,
    /// Weighted by wall area.
    colour: [f32; 3],
}

/// The texels of a page and the margin that blurring needs.
struct Sheet {
    lots: Rect,
    level: u32,
    side: usize,
    tallies: Vec<Tally>,
}

/// The lots whose cells bear on a node's page.
pub(super) fn sources(frame: &Frame, node: Node) -> Rect {
    node.lots(frame.city.cells.grid).grown((1 + (BLUR_REACH as i64 >> node.level)) << node.level)
}

pub(super) fn history_layers(frame: &Frame, node: Node, moisture: &[u8]) -> [Layer; 3] {
    let lots = sources(frame, node);
    let side = (lots.width >> node.level) as usize;
    let mut sheet = Sheet { lots, level: node.level, side, tallies: vec![Tally::default(); side * side] };
    for (square, record) in frame.city.cells.records_in(lots) {
        if frame.look.ground_history {
            sheet.add_history(frame, square, record);
        }
        sheet.add_buildings(frame, square, record);
    }
    sheet.into_layers(moisture)
}

impl Sheet {
    /// Only two rows of each texel are looked at, so that the cost follows the texels, not the lots.
    fn row_stride(&self) -> usize {
        (1usize << self.level.min(7)).div_ceil(2)
    }

    fn overlap(&self, square: Rect) -> (std::ops::Range<usize>, std::ops::Range<usize>) {
        let inside =
            self.lots.intersection(&square).expect("the record was found in these lots").moved(-square.x, -square.y);
        (inside.x as usize..inside.right() as usize, inside.y as usize..inside.bottom() as usize)
    }

    /// The texels of a tile's row, and the shift from its columns to their index.
    fn texels(&mut self, square: Rect, row: usize) -> (&mut [Tally], impl Fn(usize) -> usize + use<>) {
        let (level, left) = (self.level, square.x - self.lots.x);
        let first = ((square.y + row as i64 - self.lots.y) >> level) as usize * self.side;
        (&mut self.tallies[first..first + self.side], move |column| ((left + column as i64) >> level) as usize)
    }

    fn add_history(&mut self, frame: &Frame, square: Rect, record: &Record) {
        let ((columns, rows), stride, memory) = (self.overlap(square), self.row_stride(), &*MEMORY);
        for row in rows.step_by(stride) {
            let (vacant, paces) =
                (record.vacant_for(row, frame.city.generation()), memory.paces(square.x, square.y + row as i64));
            let (texels, texel_of) = self.texels(square, row);
            for column in columns.clone().step_by(stride) {
                let look = memory.look(vacant[column], paces[column]);
                let sums = &mut texels[texel_of(column)].looks;
                for (sum, value) in sums.iter_mut().zip([look.used, look.lawn, look.rubble, 1]) {
                    *sum += u32::from(value);
                }
            }
        }
    }

    /// Every building is counted, so none is lost however far away.
    fn add_buildings(&mut self, frame: &Frame, square: Rect, record: &Record) {
        let ((columns, rows), generation) = (self.overlap(square), frame.city.generation());
        let texel_width = 1usize << self.level.min(6);
        for row in rows {
            let mut alive = record.alive(generation)[row] & low_bits(columns.len() as u32) << columns.start;
            if alive == 0 {
                continue;
            }
            let standing = record.cells[0][row]
                & record.cells[1][row]
                & !record.stamped_since(row, generation as i64 - STANDING_AGE);
            let (texels, texel_of) = self.texels(square, row);
            while alive != 0 {
                let column = alive.trailing_zeros() as usize;
                let here = alive & low_bits(texel_width as u32) << (column & !(texel_width - 1));
                let tally = &mut texels[texel_of(column)];
                tally.alive += here.count_ones() as f32;
                tally.standing += (here & standing).count_ones() as f32;
                if tally.sampled < COLOUR_SAMPLES {
                    let building = frame.city.building_in(square, record, column, row);
                    let area = (building.width * building.height).min(1e6) as f32;
                    let colour = frame.look.palette.colour(&building);
                    tally.colour = std::array::from_fn(|channel| {
                        tally.colour[channel] + f32::from(colour[channel]) / 255.0 * area
                    });
                    (tally.sampled, tally.wall_area) = (tally.sampled + 1.0, tally.wall_area + area);
                }
                alive &= !here;
            }
        }
    }

    /// A page of one measure, blurred by a tent that reaches `reach` texels.
    fn blurred(&self, reach: usize, measure: impl Fn(&Tally) -> f32) -> Vec<f32> {
        let values: Vec<f32> = self.tallies.iter().map(measure).collect();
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
    fn is_isolated(&self, index: usize) -> bool {
        let (reach, margin) = (BLUR_REACH >> self.level, (self.side - PAGE_SIDE) / 2);
        let here = (index / PAGE_SIDE + margin) * self.side + index % PAGE_SIDE + margin;
        let is_used = |at: usize| self.tallies[at].looks[0] > 0;
        let runs_on = |step: usize| {
            (1..=reach).all(|distance| is_used(here - step * distance) && is_used(here + step * distance))
        };
        is_used(here) && ![1, self.side - 1, self.side, self.side + 1].into_iter().any(runs_on)
    }

    fn into_layers(self, moisture: &[u8]) -> [Layer; 3] {
        let per_lot = 0.25f32.powi(self.level as i32);
        let per_look = per_lot * self.row_stride().pow(2) as f32 / 255.0;
        let (wide, narrow) = (BLUR_REACH >> self.level, 1 >> self.level);
        let used = |tally: &Tally| tally.looks[0] as f32 * per_look;
        let (used_wide, used_narrow) = (self.blurred(wide, used), self.blurred(narrow, used));
        let alive = self.blurred(wide, |tally| tally.alive * per_lot);
        let standing = self.blurred(wide, |tally| tally.standing * per_lot);
        let shade = self.blurred(narrow, |tally| tally.alive * per_lot);

        let mut layers = [const { Vec::new() }; 3].map(|_: Layer| Vec::with_capacity(PAGE_TEXELS));
        let margin = (self.side - PAGE_SIDE) / 2;
        let tallies = self.tallies.chunks(self.side).skip(margin).flat_map(|row| &row[margin..margin + PAGE_SIDE]);
        for (index, tally) in tallies.take(PAGE_TEXELS).enumerate() {
            // A glider's track blurs to about a half, which must stay short of town.
            let remembered = (used_wide[index] - 0.52) * 3.0;
            let urban = remembered.max(alive[index] * 3.5 - 0.5).max(standing[index] / (standing[index] + 0.005) * 1.1);
            // A spot stands out from its surroundings even more than a track does, but blurs to less.
            let ridge = (used_narrow[index] - used_wide[index]).min(used_wide[index] - 0.1);
            let ridge = if ridge > 0.1 && self.is_isolated(index) { 0.0 } else { ridge };
            let wall_area = tally.wall_area / tally.sampled.max(1.0) * tally.alive * per_lot;
            let opacity = wall_area / (wall_area + 1.5);
            // Anything at all leaves a trace, however faint.
            let shade = if wall_area > 0.0 { shade[index].max(0.004) } else { shade[index] };
            layers[0].push([unit_byte(urban), unit_byte(ridge), unit_byte(shade), moisture[index]]);

            // Lots that were not looked at have never been built on, and are green.
            // Around standing buildings the paving is kept up.
            let bare = ((tally.looks[3] * 255 - tally.looks[1]) as f32 * per_look).max(standing[index] * 45.0 - 0.9);
            layers[1].push([unit_byte(1.0 - bare), unit_byte(tally.looks[2] as f32 * per_look), 0, 0]);
            let [red, green, blue] = tally.colour.map(|channel| channel / tally.wall_area.max(1e-6) * opacity);
            layers[2].push([red, green, blue, opacity].map(unit_byte));
        }
        layers
    }
}
