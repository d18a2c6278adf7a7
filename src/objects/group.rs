//! A few cells that lie near one another, as a word for each row.

use crate::life::{Rect, Rule};

/// No object is wider or higher. That leaves room in a row for what surrounds it.
pub(super) const MAX_SPAN: i64 = 120;

/// A rule as it is applied to three rows at a time.
pub(super) enum RowRule {
    Life,
    /// For three rows of three lots, with the north-west one as the lowest bit.
    Any(Box<[bool; 512]>),
}

impl RowRule {
    pub fn new(rule: Rule) -> Self {
        let rule = rule.as_run(0);
        let lives = |patch: usize| rule.lives(usize::from((patch as u16).reverse_bits() >> 7));
        if rule == Rule::LIFE { Self::Life } else { Self::Any(Box::new(std::array::from_fn(lives))) }
    }

    /// The next generation of the middle row, shifted one lot west: bit n is the result for bit n + 1.
    #[inline]
    fn next(&self, [north, here, south]: [u128; 3]) -> u128 {
        let Self::Any(table) = self else {
            // The nine lots must hold three cells, or four with the middle one.
            let add = |a: u128, b: u128, c: u128| (a ^ b ^ c, a & b | c & (a ^ b));
            let (odd, pairs) = add(north, here, south);
            let ((ones, carry), (twos, fours)) = (add(odd, odd >> 1, odd >> 2), add(pairs, pairs >> 1, pairs >> 2));
            let (twos, fours) = (twos ^ carry, fours ^ twos & carry);
            return ones & twos & !fours | here >> 1 & !ones & !twos & fours;
        };
        let near = north | here | south;
        columns_of(near | near >> 1 | near >> 2).fold(0, |next, column| {
            let [north, here, south] = [north >> column, here >> column, south >> column];
            next | u128::from(table[(north & 7 | (here & 7) << 3 | (south & 7) << 6) as usize]) << column
        })
    }
}

/// Its rows have no blank margin, so two groups of one shape have equal rows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CellGroup {
    x: i64,
    y: i64,
    /// North first, with bit 0 in the west.
    rows: Vec<u128>,
}

pub(super) fn columns_of(mut row: u128) -> impl Iterator<Item = i64> {
    std::iter::from_fn(move || {
        let column = std::num::NonZero::new(row)?.trailing_zeros();
        row &= row - 1;
        Some(column.into())
    })
}

/// Adds the eight neighbours of every set lot, as far as the rows reach.
pub(super) fn dilate(rows: &mut [u128]) {
    let mut north = 0;
    for row in 0..rows.len() {
        let near = north | rows[row] | rows.get(row + 1).unwrap_or(&0);
        north = std::mem::replace(&mut rows[row], near | near << 1 | near >> 1);
    }
}

/// The lots on and beside a group in two generations, and the frame that those rows cover.
pub(super) fn halo(last: &CellGroup, next: &CellGroup) -> (Rect, Vec<u128>) {
    let frame = last.bounds_with(next).grown(1);
    let mut rows = last.rows_in(frame);
    rows.iter_mut().zip(next.rows_in(frame)).for_each(|(row, next)| *row |= next);
    dilate(&mut rows);
    (frame, rows)
}

impl CellGroup {
    /// From rows whose north-west lot is (x, y).
    pub fn of_rows(x: i64, y: i64, mut rows: Vec<u128>) -> Self {
        let Some(top) = rows.iter().position(|row| *row != 0) else { return Self::default() };
        rows.drain(..top);
        while rows.pop_if(|row| *row == 0).is_some() {}
        let left = rows.iter().fold(0, |all, row| all | row).trailing_zeros();
        rows.iter_mut().for_each(|row| *row >>= left);
        Self { x: x + i64::from(left), y: y + top as i64, rows }
    }

    /// The cells must span no more than 128 columns.
    pub fn of_cells(cells: impl Iterator<Item = (i64, i64)> + Clone) -> Self {
        let bounds = cells.clone().map(|(x, y)| Rect::new(x, y, 1, 1)).reduce(|all, lot| all.union(&lot));
        let Some(Rect { x: left, y: top, height, .. }) = bounds else { return Self::default() };
        let mut rows = vec![0; height as usize];
        cells.for_each(|(x, y)| rows[(y - top) as usize] |= 1 << (x - left));
        Self { x: left, y: top, rows }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn bounds(&self) -> Rect {
        let width = 128 - self.rows.iter().fold(0, |all, row| all | row).leading_zeros();
        Rect::new(self.x, self.y, width.into(), self.rows.len() as i64)
    }

    pub fn population(&self) -> u64 {
        self.rows.iter().map(|row| u64::from(row.count_ones())).sum()
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64)> {
        (self.y..).zip(&self.rows).flat_map(move |(y, row)| columns_of(*row).map(move |column| (self.x + column, y)))
    }

    pub fn has(&self, (x, y): (i64, i64)) -> bool {
        let row = usize::try_from(y - self.y).ok().and_then(|row| self.rows.get(row));
        (0..128).contains(&(x - self.x)) && row.is_some_and(|row| row >> (x - self.x) & 1 == 1)
    }

    pub fn moved(mut self, (east, south): (i64, i64)) -> Self {
        (self.x, self.y) = (self.x + east, self.y + south);
        self
    }

    /// How far it lies from another of the same shape.
    pub(super) fn shift_from(&self, other: &Self) -> Option<(i64, i64)> {
        (self.rows == other.rows).then_some((self.x - other.x, self.y - other.y))
    }

    /// Every shift of `other` that puts all its cells on cells of this group.
    pub(super) fn shifts_holding(&self, other: &Self) -> impl Iterator<Item = (i64, i64)> {
        (0..(self.rows.len() + 1).saturating_sub(other.rows.len())).flat_map(move |south| {
            // Every column is tried at once, and most are ruled out by the first few cells.
            let rows = other.rows.iter().zip(&self.rows[south..]);
            let mut needs = rows.flat_map(|(others, own)| columns_of(*others).map(move |column| own >> column));
            let columns = needs.try_fold(!0, |columns, need| Some(columns & need).filter(|columns| *columns != 0));
            columns_of(columns.unwrap_or(0)).map(move |east| (self.x + east - other.x, self.y + south as i64 - other.y))
        })
    }

    /// Its rows within a frame that is at most 128 wide.
    pub fn rows_in(&self, frame: Rect) -> Vec<u128> {
        let (east, columns) = (self.x - frame.x, u128::MAX >> (128 - frame.width));
        let row = |y: i64| {
            let row = usize::try_from(y - self.y).ok().and_then(|row| self.rows.get(row)).unwrap_or(&0);
            columns & if east < 0 { row.unbounded_shr(-east as u32) } else { row.unbounded_shl(east as u32) }
        };
        (frame.y..frame.bottom()).map(row).collect()
    }

    /// The box round both.
    fn bounds_with(&self, other: &Self) -> Rect {
        if other.is_empty() { self.bounds() } else { self.bounds().union(&other.bounds()) }
    }

    /// None if that would be too large for an object.
    pub(super) fn union(&self, other: &Self) -> Option<Self> {
        let frame = Some(self.bounds_with(other)).filter(|frame| frame.width.max(frame.height) <= MAX_SPAN)?;
        let rows = self.rows_in(frame).into_iter().zip(other.rows_in(frame)).map(|(own, others)| own | others);
        Some(Self { x: frame.x, y: frame.y, rows: rows.collect() })
    }

    /// Itself, and then each generation that follows when it is alone on the plane. They must be at most 124 wide.
    pub fn generations(&self, rule: Rule) -> impl Iterator<Item = Self> {
        let table = RowRule::new(rule);
        std::iter::successors(Some(self.clone()), move |cells| Some(cells.stepped(&table)))
    }

    /// Whether the next generation of both together is other than that of each alone.
    pub fn meets(&self, other: &Self, rule: Rule) -> bool {
        let table = RowRule::new(rule);
        let Some(both) = self.union(other) else { return false };
        let (next, apart) = (both.stepped(&table), [self, other].map(|group| group.stepped(&table)));
        both.population() < self.population() + other.population()
            || next.population() != apart.iter().map(Self::population).sum::<u64>()
            || !apart.iter().flat_map(Self::cells).all(|cell| next.has(cell))
    }

    /// The next generation, alone on the plane. It must be at most 124 wide.
    pub(super) fn stepped(&self, table: &RowRule) -> Self {
        let row = |row: usize| self.rows.get(row.wrapping_sub(2)).map_or(0, |row| row << 2);
        let next = |north: usize| table.next([row(north), row(north + 1), row(north + 2)]);
        Self::of_rows(self.x - 1, self.y - 1, (0..self.rows.len() + 2).map(next).collect())
    }
}
