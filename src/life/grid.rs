//! Where lots and tiles lie. x grows east and y south, as in Golly.

use super::Border;

pub(crate) const MAX_SIDE: u32 = 32_768;

/// A rectangle of lots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Rect {
    pub x: i64,
    pub y: i64,
    pub width: i64,
    pub height: i64,
}

/// Formats it as `--region` takes it.
impl std::fmt::Display for Rect {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{},{},{},{}", self.x, self.y, self.width, self.height)
    }
}

impl Rect {
    pub fn new(x: i64, y: i64, width: i64, height: i64) -> Self {
        Self { x, y, width, height }
    }

    /// Placed as Golly places a grid of this size.
    pub fn centred(width: i64, height: i64) -> Self {
        Self::new(-(width / 2), -(height / 2), width, height)
    }

    /// The first column past the rectangle.
    pub fn right(&self) -> i64 {
        self.x + self.width
    }

    /// The first row past the rectangle.
    pub fn bottom(&self) -> i64 {
        self.y + self.height
    }

    pub fn contains(&self, x: i64, y: i64) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub fn encloses(&self, other: &Self) -> bool {
        self.union(other) == *self
    }

    pub fn union(&self, other: &Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self::new(x, y, right - x, bottom - y)
    }

    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        (x < right && y < bottom).then(|| Self::new(x, y, right - x, bottom - y))
    }

    pub fn moved(&self, east: i64, south: i64) -> Self {
        Self::new(self.x + east, self.y + south, self.width, self.height)
    }

    pub fn grown(&self, margin: i64) -> Self {
        Self::new(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)
    }

    /// The middle, where lot (x, y) spans x..x+1 and y..y+1.
    pub fn middle(&self) -> (f64, f64) {
        (self.x as f64 + self.width as f64 / 2.0, self.y as f64 + self.height as f64 / 2.0)
    }
}

/// A tile's place, in tiles from the grid's origin. Sorts by row, then column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct TileKey {
    pub y: i32,
    pub x: i32,
}

impl TileKey {
    /// The plane ends at two to this power, in each direction.
    pub const BITS: u32 = 30;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub border: Border,
    /// Along an endless axis, the size only bounds the first soup.
    pub width: u32,
    pub height: u32,
}

impl Grid {
    pub fn new(border: Border, (width, height): (u32, u32)) -> Self {
        Self { border, width, height }
    }

    /// The stated size, whether or not it has an edge.
    pub fn area(&self) -> Rect {
        Rect::centred(self.width.into(), self.height.into())
    }

    /// The grid's lots; none unless it has edges all round.
    pub fn bounds(&self) -> Option<Rect> {
        (!self.border.is_endless()).then(|| self.area())
    }

    /// Its lots, if it has any edge. A tube reaches as far as tiles do.
    pub fn limits(&self) -> Option<Rect> {
        const ENDLESS: i64 = 1 << (TileKey::BITS + 8);
        let [width, height] = self.sides()?.map(|side| if side == 0 { ENDLESS } else { side.into() });
        Some(Rect::centred(width, height))
    }

    pub fn contains(&self, x: i64, y: i64) -> bool {
        self.limits().is_none_or(|limits| limits.contains(x, y))
    }

    /// The lot that (x, y) stands for: itself, its twin on a torus or a tube, or none beyond any other edge.
    pub fn resolve(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let (area, [wraps_east, wraps_south]) = (self.area(), self.border.wraps());
        let x = if wraps_east { area.x + (x - area.x).rem_euclid(area.width) } else { x };
        let y = if wraps_south { area.y + (y - area.y).rem_euclid(area.height) } else { y };
        self.contains(x, y).then_some((x, y))
    }

    /// As [`Self::resolve`], for a neighbour of a lot on the grid, which may also lie across a seam.
    pub fn touching(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let area = self.area();
        let across = || self.border.across((x - area.x, y - area.y), (area.width, area.height));
        self.resolve(x, y).or_else(|| self.border.has_seams().then(across).map(|(x, y)| (area.x + x, area.y + y)))
    }

    /// The north-west lot of tile (0, 0). Tiles start at a grid's edge, so only its last row and column of tiles can
    /// be cut short.
    pub fn origin(&self) -> (i64, i64) {
        self.sides().unwrap_or_default().map(|side| -i64::from(side / 2)).into()
    }

    /// The tile of a lot, and its column and row there.
    pub fn locate(&self, x: i64, y: i64) -> (TileKey, usize, usize) {
        let (left, top) = self.origin();
        let (x, y) = (x - left, y - top);
        (TileKey { x: (x >> 6) as i32, y: (y >> 6) as i32 }, (x & 63) as usize, (y & 63) as usize)
    }

    /// All 64×64 lots of a tile, even where the grid ends sooner.
    pub fn tile_square(&self, key: TileKey) -> Rect {
        let (left, top) = self.origin();
        Rect::new(left + i64::from(key.x) * 64, top + i64::from(key.y) * 64, 64, 64)
    }

    /// The lots of a tile that are on the grid.
    pub fn tile_lots(&self, key: TileKey) -> Option<Rect> {
        let square = self.tile_square(key);
        self.limits().map_or(Some(square), |limits| limits.intersection(&square))
    }

    /// The tiles that `lots` touches, row by row.
    pub fn tiles_in(&self, lots: Rect) -> impl Iterator<Item = TileKey> + use<> {
        let (first, ..) = self.locate(lots.x, lots.y);
        let (last, ..) = self.locate(lots.right() - 1, lots.bottom() - 1);
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| TileKey { x, y }))
    }

    /// The tile one step away, or none beyond an edge.
    pub(super) fn neighbour(&self, key: TileKey, (east, south): (i32, i32)) -> Option<TileKey> {
        let (endless, wraps) = (self.border.endless(), self.border.wraps());
        let along = |axis: usize, tile: i32, side: u32| match side.div_ceil(64) as i32 {
            _ if endless[axis] => Some(tile),
            count if wraps[axis] => Some(tile.rem_euclid(count)),
            count => (0..count).contains(&tile).then_some(tile),
        };
        Some(TileKey { x: along(0, key.x + east, self.width)?, y: along(1, key.y + south, self.height)? })
    }

    /// The tiles that have an edge beyond which lies no tile, on a grid that is not endless.
    pub(super) fn edge_tiles(self) -> impl Iterator<Item = TileKey> {
        let is_at_edge =
            move |key: &TileKey| [(-1, -1), (1, 1)].iter().any(|step| self.neighbour(*key, *step).is_none());
        self.tiles_in(self.area()).filter(is_at_edge)
    }
}
