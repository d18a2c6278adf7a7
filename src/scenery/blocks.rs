//! Parts the lasting cells of a town's block into rectangles, each under one roof. Dead lots are left as courts.

use std::sync::LazyLock;

use glam::Vec2;

use super::{
    TileNeighbourhood,
    dice::{Dice, Purpose},
    mask::{Mask, Place},
    solid::Plot,
    streets::{BLOCK, STREET_REACH},
    town_plan::{LandUse, land_use},
};
use crate::city::Zone;

const WIDTH: i32 = BLOCK.0 as i32;
const DEPTH: i32 = BLOCK.1 as i32;

/// The cells that affect a cell's building are within this many lots of it.
pub(super) const BEARING: i32 = WIDTH - 1;

/// On a hillside, the ground under one roof differs by no more than this.
const GREATEST_STEP: f32 = 0.55;

/// Lots of a block, from its north-west one.
#[derive(Clone, Copy)]
struct Footprint {
    corner: Place,
    size: Place,
    /// A bit for each, row by row.
    lots: u32,
}

/// Every rectangle, best first: large and square.
static FOOTPRINTS: LazyLock<Vec<Footprint>> = LazyLock::new(|| {
    let spans = |side: i32| (0..side).flat_map(move |first| (1..=side - first).map(move |length| (first, length)));
    let footprint = |((left, width), (top, depth)): ((i32, i32), (i32, i32))| {
        let lots = (top..top + depth).fold(0, |lots, row| lots | ((1 << width) - 1) << (row * WIDTH + left));
        Footprint { corner: (left, top), size: (width, depth), lots }
    };
    let mut all: Vec<_> =
        spans(DEPTH).flat_map(|rows| spans(WIDTH).map(move |columns| (columns, rows))).map(footprint).collect();
    all.sort_by_key(|Footprint { size: (width, depth), .. }| -(width * depth * (1 + width.min(depth))));
    all
});

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Crown {
    Roof,
    /// The height that the tower will reach.
    Tower(f32),
    Dome,
    Belfry,
}

/// Lots under one roof. It belongs to the cell at its north-west corner.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub owner: Place,
    size: Place,
    /// From the middle of the owner's lot.
    pub plot: Plot,
    pub crown: Crown,
    /// The level of its highest lot.
    pub floor: f32,
}

pub(super) struct Block {
    /// Its north-west lot.
    pub corner: Place,
    pub zone: Zone,
    pub is_basilica: bool,
    /// How near it is to the heart of a downtown, from 0 to 1.
    pub eminence: f32,
    /// Dice that give the same rolls to every cell of the block.
    pub dice: Dice,
    ranges: Vec<Range>,
}

impl Block {
    pub fn corner_of(neighbourhood: &TileNeighbourhood, place: Place) -> Place {
        let (x, y) = neighbourhood.coordinates(place);
        (place.0 - x.rem_euclid(BLOCK.0) as i32, place.1 - y.rem_euclid(BLOCK.1) as i32)
    }

    /// Lays out the `housed` cells of the block at `corner`.
    pub fn new(
        neighbourhood: &TileNeighbourhood,
        corner: Place,
        housed: &Mask,
        floor_at: impl Fn(Place) -> f32,
    ) -> Self {
        let (plan, (x, y)) =
            (&neighbourhood.plan, neighbourhood.coordinates((corner.0 + WIDTH / 2, corner.1 + DEPTH / 2)));
        let ((zone, eminence), mut dice) = (plan.district(x, y), neighbourhood.dice(Purpose::Block, corner));
        let is_basilica = land_use(plan.seed, (x, y)) == LandUse::Basilica;
        let place_of = |bit: i32| (corner.0 + bit % WIDTH, corner.1 + bit / WIDTH);
        let mut left = (0..WIDTH * DEPTH).fold(0u32, |lots, bit| lots | u32::from(housed.has(place_of(bit))) << bit);
        let floors: [f32; (WIDTH * DEPTH) as usize] =
            std::array::from_fn(|bit| if left >> bit & 1 == 1 { floor_at(place_of(bit as i32)) } else { 0.0 });
        let mut ranges = Vec::new();
        // Takes the best rectangle that is left, of those no longer than `longest`.
        let mut take = |longest: i32, crown: &dyn Fn(Place) -> Crown| {
            let level = |footprint: &Footprint| {
                let floors = crate::life::set_bits(footprint.lots.into()).map(|bit| floors[bit]);
                let (low, high) =
                    floors.fold((f32::MAX, f32::MIN), |(low, high), floor| (low.min(floor), high.max(floor)));
                (high - low <= GREATEST_STEP).then_some(high)
            };
            let is_fit = |Footprint { size: (width, depth), lots, .. }: &&Footprint| {
                lots & !left == 0
                    && *width.max(depth) <= longest
                    && (longest == WIDTH || (width - depth).abs() <= 1 && (*width.min(depth) > 1 || width == depth))
            };
            let (footprint, floor) =
                FOOTPRINTS.iter().filter(is_fit).find_map(|footprint| Some((footprint, level(footprint)?)))?;
            left &= !footprint.lots;
            let owner = (corner.0 + footprint.corner.0, corner.1 + footprint.corner.1);
            ranges.push(Range {
                owner,
                size: footprint.size,
                plot: footprint.plot(),
                crown: crown(footprint.size),
                floor,
            });
            Some(())
        };
        let (luck, stature) = (dice.roll(), dice.between(0.7..1.15));
        if is_basilica {
            take(4, &|(width, _)| if width > 1 { Crown::Dome } else { Crown::Roof });
            take(1, &|_| Crown::Belfry);
        } else if zone == Zone::Commercial && luck < 1.7 * eminence {
            let longest = if eminence > 0.5 {
                3
            } else if eminence > 0.2 {
                2
            } else {
                1
            };
            take(longest, &|(width, depth)| {
                Crown::Tower(stature * [5.0, 0.0, 0.0, 9.5, 0.0, 15.0, 0.0, 0.0, 18.0][(width * depth - 1) as usize])
            });
            if luck < eminence {
                take(longest.min(2), &|(width, _)| Crown::Tower(4.2 * width as f32 / stature));
            }
        } else if zone == Zone::Residential && luck > 0.975 {
            take(1, &|_| Crown::Belfry);
        }
        while take(WIDTH, &|_| Crown::Roof).is_some() {}
        Self { corner, zone, is_basilica, eminence, dice, ranges }
    }

    /// The range that holds one of the block's housed cells.
    pub fn range_of(&self, (column, row): Place) -> &Range {
        let holds = |Range { owner, size, .. }: &&Range| {
            (0..size.0).contains(&(column - owner.0)) && (0..size.1).contains(&(row - owner.1))
        };
        self.ranges.iter().find(holds).expect("every housed cell is under a roof")
    }
}

impl Footprint {
    /// It stands back from the lanes round its block.
    fn plot(&self) -> Plot {
        let reach = |is_on_lane: bool| if is_on_lane { STREET_REACH } else { 0.5 };
        let (Self { corner, size, .. }, far) = (*self, Vec2::new(self.size.0 as f32, self.size.1 as f32) - 1.0);
        Plot {
            low: -Vec2::new(reach(corner.0 == 0), reach(corner.1 == 0)),
            high: far + Vec2::new(reach(corner.0 + size.0 == WIDTH), reach(corner.1 + size.1 == DEPTH)),
        }
    }
}
