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

/// The generations for which each further row of lots must be calm before a house takes it, so it yields by steps.
const CALM_BY_ROW: [u64; 5] = [30, 50, 90, 160, 280];
pub(super) const SETTLES_IN: u64 = CALM_BY_ROW[4];

/// A house has come half way to its full plot after this many generations.
pub(super) const HALF_SPREAD_YEARS: f32 = 90.0;

/// No house reaches more lots than this from its own.
const SPREAD: i32 = CALM_BY_ROW.len() as i32;

/// The cells that affect a house are within this many lots of it.
pub(super) const BEARING: i64 = 15;

/// Half of the lane between houses whose cells do not touch.
const HALF_LANE: f32 = 0.2;

/// A house stops this far past the middle of its last row, which leaves a walk along a quay.
const PAST_LAST_ROW: f32 = 0.15;
const UNSPREAD: f32 = 0.45;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Spread {
    pub place: Place,
    /// The house's plot when full grown.
    pub plot: Plot,
}

impl Spread {
    /// The middle of a blinker keeps its tower and wings, and has its house next to them.
    pub fn is_beside_its_lot(&self) -> bool {
        self.plot.low.max(-self.plot.high).max_element() > 0.0
    }
}

/// The houses that spread on and round a tile.
#[derive(Default)]
pub(super) struct Spreads {
    /// In reading order.
    pub all: Vec<Spread>,
    /// What they were worked out from, if there are any.
    ground: Option<Box<LotMasks>>,
}

struct LotMasks {
    lasting: Mask,
    winged: Mask,
    /// The lots that each further row may have.
    free: [Mask; CALM_BY_ROW.len()],
}

impl LotMasks {
    fn new(neighbourhood: &TileNeighbourhood, banks: &Banks, lasting: &Mask, kept: &Mask) -> Box<Self> {
        let mut ground = Box::new(Self { lasting: *lasting, winged: *lasting, free: [banks.canals(lasting); 5] });
        let blinking = neighbourhood.mask(|record, clock| record.blinking(clock));
        for (winged, rows) in ground.winged.0[1..].iter_mut().zip(blinking.0.windows(3)) {
            *winged &= rows[0] & rows[1] << 1 & rows[1] >> 1 & rows[2];
        }
        let in_use = neighbourhood.mask(|record, _| record.in_use());
        let mut is_calm = false;
        for (free, calm) in ground.free.iter_mut().zip(CALM_BY_ROW).rev() {
            let mut stirred = if is_calm { Mask::EMPTY } else { neighbourhood.stirred(calm) };
            is_calm = stirred.is_empty();
            if !is_calm {
                stirred.dilate::<true>();
            }
            for (row, free) in free.0.iter_mut().enumerate() {
                *free = banks.bank.0[row] & !(*free | kept.0[row] | stirred.0[row] | in_use.0[row] & !lasting.0[row]);
            }
        }
        ground
    }

    /// At least the cells whose houses are not the same on both.
    fn differences(&self, other: &Self) -> Mask {
        let mut lots = Mask::EMPTY;
        lots.add_differences(&self.lasting, &other.lasting);
        lots.grow(SPREAD as u32 + 1);
        for (own, others) in self.free.iter().zip(&other.free).chain([(&self.winged, &other.winged)]) {
            lots.add_differences(own, others);
        }
        lots.grow(SPREAD as u32);
        lots
    }

    fn spread(&self, neighbourhood: &TileNeighbourhood, place: Place) -> Option<Spread> {
        let (limits, mut dice) = (limits(place, &self.lasting), neighbourhood.dice(Purpose::Spread, place));
        let wanted = [(); 4].map(|()| dice.pick(&[SPREAD - 1, SPREAD, SPREAD]));
        let room = Room { place, limits, wanted, free: &self.free };
        if !self.winged.has(place) {
            return Some(Spread { place, plot: room.filled([0; 4]) });
        }
        let beside = (0..4).filter(|side| limits[*side] > 2.5 && self.free[0].has(step(place, SIDES[*side], 2)));
        let plots = beside.map(|side| room.filled(std::array::from_fn(|other| [2, 0, -2, 0][(4 + other - side) % 4])));
        let area = |plot: &Plot| plot.half_size().element_product();
        plots.max_by(|one, other| area(one).total_cmp(&area(other))).map(|plot| Spread { place, plot })
    }
}

impl Spreads {
    /// For the cells within `reach` of the tile. No house spreads from or over the lots that are `kept`. `earlier` has
    /// the same tile and reach, and its houses are reused where nothing near has changed.
    pub fn new(
        neighbourhood: &TileNeighbourhood,
        banks: &Banks,
        [lasting, kept]: [&Mask; 2],
        reach: i32,
        earlier: Option<&Self>,
    ) -> Self {
        let spreading = *lasting & banks.bank & !*kept;
        if spreading.places(reach).next().is_none() {
            return Self::default();
        }
        let ground = LotMasks::new(neighbourhood, banks, lasting, kept);
        let changed = earlier.and_then(|earlier| earlier.ground.as_ref()).map(|earlier| ground.differences(earlier));
        let mut known = earlier.iter().flat_map(|earlier| &earlier.all).peekable();
        let spread = |place: Place| {
            while known.next_if(|known| (known.place.1, known.place.0) < (place.1, place.0)).is_some() {}
            let is_same = changed.as_ref().is_some_and(|changed| !changed.has(place));
            known
                .next_if(|known| is_same && known.place == place)
                .copied()
                .or_else(|| ground.spread(neighbourhood, place))
        };
        let mut all = Vec::with_capacity(earlier.map_or(0, |earlier| earlier.all.len() + 8));
        all.extend(spreading.places(reach).filter_map(spread));
        Self { all, ground: Some(ground) }
    }

    /// Those that can reach the tile's gardens.
    pub fn near(neighbourhood: &TileNeighbourhood, banks: &Banks, lasting: &Mask, earlier: Option<&Self>) -> Self {
        Self::new(neighbourhood, banks, [lasting, &Mask::EMPTY], SPREAD + 3, earlier)
    }

    pub fn at(&self, (column, row): Place) -> Option<&Spread> {
        let found = self.all.binary_search_by_key(&(row, column), |spread| (spread.place.1, spread.place.0));
        found.ok().map(|at| &self.all[at])
    }

    /// The lots that they will have walls on or beside, and those that they nearly have by now.
    pub fn built_over(&self, neighbourhood: &TileNeighbourhood) -> [Mask; 2] {
        const NEARLY_SPREAD_AGE: u64 = 256;
        let mut lots = [Mask::EMPTY; 2];
        let old = if self.all.is_empty() { Mask::EMPTY } else { neighbourhood.aged(NEARLY_SPREAD_AGE) };
        for &Spread { place, plot } in &self.all {
            let (low, high) = ((plot.low - 0.6).ceil().as_ivec2(), (plot.high + 0.6).floor().as_ivec2());
            for lots in &mut lots[..1 + usize::from(old.has(place))] {
                let columns = u128::from(low_bits((high.x - low.x + 1) as u32)) << (place.0 + low.x + MARGIN);
                (low.y..=high.y).for_each(|south| lots.0[(place.1 + south + MARGIN) as usize] |= columns);
            }
        }
        lots
    }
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
    /// Pushes the walls out a row at a time, starting from `rows` on each side.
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
