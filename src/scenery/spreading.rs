//! How far each house on a bank spreads.
//!
//! Any two lasting cells part the ground between them half way along the axis on which they are further apart. So no
//! two houses meet but at their walls, and each can work out its own plot, in any order and from any tile.

use glam::Vec2;

use super::{
    TileNeighbourhood,
    banks::Banks,
    dice::Purpose,
    mask::{MARGIN, Mask, Place, SIDES, step},
    solid::Plot,
};
use crate::life::low_bits;

/// A house takes each further row of lots only once that has been calm for so long. So it gives way to life by steps.
const CALM_BY_ROW: [u64; 5] = [30, 50, 90, 160, 280];
pub(super) const SETTLES_IN: u64 = CALM_BY_ROW[4];

/// A house has come half way to its full plot after this many generations.
pub(super) const HALF_SPREAD_YEARS: f32 = 90.0;

/// No house reaches more lots than this from its own.
const SPREAD: i32 = CALM_BY_ROW.len() as i32;

/// The cells that bear on a house are within this many lots of it.
pub(super) const BEARING: i64 = 15;

/// Half of the lane between houses whose cells do not touch.
const HALF_LANE: f32 = 0.2;

/// A house stops this far past the middle of its last row, which leaves a walk along a quay.
const PAST_LAST_ROW: f32 = 0.15;
const UNSPREAD: f32 = 0.45;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Spread {
    pub place: Place,
    /// When it is full grown.
    pub plot: Plot,
}

impl Spread {
    /// The middle of a blinker keeps its tower and wings, and has its house next to them.
    pub fn is_beside_its_lot(&self) -> bool {
        self.plot.low.max(-self.plot.high).max_element() > 0.0
    }
}

/// For the cells within `reach` of the tile, in reading order. No house spreads from or over the lots that are `kept`.
pub(super) fn spreads(
    neighbourhood: &TileNeighbourhood,
    banks: &Banks,
    [lasting, kept]: [&Mask; 2],
    reach: i32,
) -> Vec<Spread> {
    let spreading = *lasting & banks.bank & !*kept;
    if spreading.places(reach).next().is_none() {
        return Vec::new();
    }
    let blinking = neighbourhood.mask(|record, clock| record.blinking(clock));
    let winged = SIDES.into_iter().fold(spreading, |all, side| all & blinking.beside(side));
    let ground =
        banks.bank & !banks.canals(lasting) & !*kept & !(neighbourhood.mask(|record, _| record.in_use()) & !*lasting);
    let mut free = [ground; CALM_BY_ROW.len()];
    for (free, calm) in free.iter_mut().zip(CALM_BY_ROW).rev() {
        let mut stirred = neighbourhood.stirred(calm);
        if stirred.is_empty() {
            break;
        }
        stirred.dilate::<true>();
        free.0.iter_mut().zip(&stirred.0).for_each(|(free, stirred)| *free &= !stirred);
    }
    let spread = |place: Place| {
        let (limits, mut dice) = (limits(place, lasting), neighbourhood.dice(Purpose::Spread, place));
        let wanted = [(); 4].map(|()| dice.pick(&[SPREAD - 1, SPREAD, SPREAD]));
        let room = Room { place, limits, wanted, free: &free };
        let plot = match winged.has(place) {
            false => room.filled([0; 4]),
            true => {
                let beside = (0..4).filter(|side| limits[*side] > 2.5 && free[0].has(step(place, SIDES[*side], 2)));
                let plots =
                    beside.map(|side| room.filled(std::array::from_fn(|other| [2, 0, -2, 0][(4 + other - side) % 4])));
                plots.max_by(|one, other| {
                    one.half_size().element_product().total_cmp(&other.half_size().element_product())
                })?
            }
        };
        Some(Spread { place, plot })
    };
    spreading.places(reach).filter_map(spread).collect()
}

/// What a cell's house may take.
struct Room<'a> {
    place: Place,
    /// To the west, north, east and south: how far it may go, and how many rows it wants.
    limits: [f32; 4],
    wanted: [i32; 4],
    /// The lots that each further row may have.
    free: &'a [Mask; CALM_BY_ROW.len()],
}

impl Room<'_> {
    /// Pushes its walls out a row at a time, from so many `rows` on each side.
    fn filled(&self, mut rows: [i32; 4]) -> Plot {
        for (row, free) in (1..).zip(self.free) {
            for side in 0..4 {
                let may_grow =
                    rows[side] == row - 1 && row <= self.wanted[side] && (row as f32 - 0.5) < self.limits[side];
                let ([west, north, east, south], (x, y)) = (rows, step(self.place, SIDES[side], row));
                let is_free = || match side % 2 {
                    0 => (-north..=south).all(|along| free.has((x, y + along))),
                    _ => free.run((x - west, y), west + east + 1) == low_bits((west + east + 1) as u32),
                };
                rows[side] += i32::from(may_grow && is_free());
            }
        }
        let [west, north, east, south] = std::array::from_fn(|side| match rows[side] {
            0 if self.limits[side] == 0.5 => 0.5,
            ..=0 => rows[side] as f32 + UNSPREAD,
            rows => (rows as f32 + PAST_LAST_ROW).min(self.limits[side]),
        });
        Plot { low: -Vec2::new(west, north), high: Vec2::new(east, south) }
    }
}

/// The lots that the houses near a tile will have walls on or beside, and those that they nearly have by now.
pub(super) fn built_over(neighbourhood: &TileNeighbourhood, banks: &Banks, lasting: &Mask) -> [Mask; 2] {
    const NEARLY_SPREAD_AGE: u64 = 256;
    let (mut lots, spreads) = ([Mask::EMPTY; 2], spreads(neighbourhood, banks, [lasting, &Mask::EMPTY], SPREAD + 3));
    let old = if spreads.is_empty() { Mask::EMPTY } else { neighbourhood.aged(NEARLY_SPREAD_AGE) };
    for Spread { place, plot } in spreads {
        let (low, high) = ((plot.low - 0.6).ceil().as_ivec2(), (plot.high + 0.6).floor().as_ivec2());
        for lots in &mut lots[..1 + usize::from(old.has(place))] {
            let columns = u128::from(low_bits((high.x - low.x + 1) as u32)) << (place.0 + low.x + MARGIN);
            (low.y..=high.y).for_each(|south| lots.0[(place.1 + south + MARGIN) as usize] |= columns);
        }
    }
    lots
}

/// How far to the west, north, east and south the other cells leave it.
fn limits(place: Place, lasting: &Mask) -> [f32; 4] {
    const REACH: i32 = 2 * SPREAD + 1;
    // Bit n of each stands for a cell that is n lots off. The western ones are counted down from bit `REACH`.
    let [mut west, mut north, mut east, mut south] = [0u64; 4];
    for apart in 0..=REACH {
        let [above, below] = [-apart, apart].map(|rows| lasting.run((place.0 - REACH, place.1 + rows), 2 * REACH + 1));
        // Both cells of a diagonal pair must choose the same axis: across for north-west and south-east.
        let [first, last] = [REACH - apart, REACH + apart];
        let before = |bit: i32| (1u64 << bit) - 1;
        west |= above & before(first + 1) | below & before(first);
        east |= above & !before(last + 1) | below & !before(last);
        north |= u64::from(above & before(last + 1) & !before(first + 1) != 0) << apart;
        south |= u64::from(below & before(last) & !before(first) != 0) << apart;
    }
    [west.reverse_bits() >> (63 - REACH), north, east >> REACH, south].map(|cells| {
        match (cells & !1).trailing_zeros() {
            64 => f32::MAX,
            apart => apart as f32 / 2.0 - if apart > 2 { HALF_LANE } else { 0.0 },
        }
    })
}
