//! What lies past a grid's edges, and how `--border` spells that.

use std::{fmt, str::FromStr};

/// Two opposite edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pair {
    NorthSouth,
    WestEast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Border {
    Dead,
    Alive,
    Wrap,
    Infinite,
    /// Both pairs are joined, and this one with a twist. If it has an even length, it may also be shifted by a lot.
    Klein(Pair, bool),
    /// Both pairs are joined with a twist.
    CrossSurface,
    /// North is joined to west, and south to east. The grid is square.
    Sphere,
    /// A torus on which this pair is joined with a shift, in lots.
    Shifted(Pair, i32),
    /// Grids with only this pair of edges, joined or dead, which go on for ever along it.
    Tube(Pair),
    Strip(Pair),
}

impl Border {
    /// The borders that are spelt as one word. The others add a pair, and perhaps a shift.
    pub const NAMED: [(&str, Self); 7] = [
        ("dead", Self::Dead),
        ("alive", Self::Alive),
        ("wrap", Self::Wrap),
        ("infinite", Self::Infinite),
        ("klein", Self::Klein(Pair::WestEast, false)),
        ("cross-surface", Self::CrossSurface),
        ("sphere", Self::Sphere),
    ];

    /// Whether the grid goes on for ever from west to east, and from north to south.
    pub fn endless(self) -> [bool; 2] {
        match self {
            Self::Infinite => [true; 2],
            Self::Tube(pair) | Self::Strip(pair) => [pair == Pair::NorthSouth, pair == Pair::WestEast],
            _ => [false; 2],
        }
    }

    pub fn is_endless(self) -> bool {
        self.endless() != [false; 2]
    }

    /// Whether the grid wraps with no twist or shift, from west to east and from north to south.
    pub fn wraps(self) -> [bool; 2] {
        match self {
            Self::Wrap => [true; 2],
            Self::Tube(_) => self.endless().map(|is_endless| !is_endless),
            _ => [false; 2],
        }
    }

    /// Whether the edges are joined with a twist or a shift, so that tiles don't line up across them.
    pub fn has_seams(self) -> bool {
        matches!(self, Self::Klein(..) | Self::CrossSurface | Self::Sphere | Self::Shifted(..))
    }

    /// The lot across a seam from one just outside a grid of this size. Both count from its north-west lot.
    pub(super) fn across(self, (x, y): (i64, i64), (width, height): (i64, i64)) -> (i64, i64) {
        let (is_beside, is_beyond) = (!(0..width).contains(&x), !(0..height).contains(&y));
        let (x, y) = match self {
            // Where the surface comes to a point, a corner is its own neighbour.
            Self::CrossSurface | Self::Sphere if is_beside && is_beyond => {
                (x.clamp(0, width - 1), y.clamp(0, height - 1))
            }
            Self::CrossSurface if is_beyond => (width - 1 - x, y),
            Self::CrossSurface => (x, height - 1 - y),
            Self::Sphere => (y.clamp(0, height - 1), x.clamp(0, width - 1)),
            Self::Klein(Pair::NorthSouth, is_shifted) if is_beyond => {
                (width - 1 - x - i64::from(is_shifted && width % 2 == 0), y)
            }
            Self::Klein(Pair::WestEast, is_shifted) if is_beside => {
                (x, height - 1 - y - i64::from(is_shifted && height % 2 == 0))
            }
            Self::Shifted(Pair::NorthSouth, lots) => (x + i64::from(lots) * y.div_euclid(height), y),
            Self::Shifted(Pair::WestEast, lots) => (x, y + i64::from(lots) * x.div_euclid(width)),
            _ => (x, y),
        };
        (x.rem_euclid(width), y.rem_euclid(height))
    }
}

impl fmt::Display for Border {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (kind, pair, shift) = match *self {
            _ if let Some((name, _)) = Self::NAMED.iter().find(|(_, border)| border == self) => {
                return out.write_str(name);
            }
            Self::Klein(pair, is_shifted) => ("klein", pair, is_shifted.into()),
            Self::Shifted(pair, lots) => ("wrap", pair, lots),
            Self::Tube(pair) => ("tube", pair, 0),
            Self::Strip(pair) => ("strip", pair, 0),
            _ => unreachable!("the others are named"),
        };
        write!(out, "{kind}-{}", if pair == Pair::NorthSouth { "ns" } else { "we" })?;
        if shift == 0 { Ok(()) } else { write!(out, "{shift:+}") }
    }
}

impl FromStr for Border {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let text = text.to_ascii_lowercase();
        if let Some((_, border)) = Self::NAMED.iter().find(|(name, _)| *name == text) {
            return Ok(*border);
        }
        let mut pairs = [("-ns", Pair::NorthSouth), ("-we", Pair::WestEast)].into_iter();
        let ((kind, shift), pair) = pairs.find_map(|(name, pair)| Some((text.split_once(name)?, pair))).ok_or(())?;
        match (kind, shift_of(shift).ok_or(())?) {
            ("klein", shift @ 0..=1) => Ok(Self::Klein(pair, shift == 1)),
            ("wrap", shift) if shift != 0 => Ok(Self::Shifted(pair, shift)),
            ("tube", 0) => Ok(Self::Tube(pair)),
            ("strip", 0) => Ok(Self::Strip(pair)),
            _ => Err(()),
        }
    }
}

/// Parses a shift: empty, or a number with its sign.
pub(super) fn shift_of(text: &str) -> Option<i32> {
    if text.is_empty() { Some(0) } else { text.parse().ok().filter(|_| text.starts_with(['+', '-'])) }
}
