//! Golly's spelling of a grid, as in `:T30,20`.

use super::{
    Grid, MAX_SIDE,
    border::{Border, Pair, shift_of},
};

/// What a suffix says of one pair of edges, as in `30*+1`.
#[derive(Clone, Copy)]
struct EdgePair {
    length: u32,
    is_twisted: bool,
    shift: i32,
}

impl EdgePair {
    fn read(text: &str) -> Option<Self> {
        let (digits, rest) = text.split_at(text.find(['*', '+', '-']).unwrap_or(text.len()));
        let length = digits.parse().ok().filter(|length| *length <= MAX_SIDE)?;
        let shift = shift_of(rest.strip_prefix('*').unwrap_or(rest))?;
        Some(Self {
            length,
            is_twisted: rest.starts_with('*'),
            shift: shift.checked_rem(length as i32).unwrap_or(shift),
        })
    }
}

impl Grid {
    /// Parses what follows a rule's colon, in lower case. None is the infinite plane. An error follows the rule's text.
    pub(super) fn of_suffix(suffix: &str) -> Result<Option<Self>, String> {
        let Some(kind) = suffix.chars().next() else { return Ok(None) };
        if !"tpkcs".contains(kind) {
            return Err("names an unknown grid; use :T (torus), :P (dead border), :K (Klein bottle), :C (cross-surface), :S (sphere) or no grid".into());
        }
        let (first, second) =
            suffix[1..].split_once(',').map_or((&suffix[1..], None), |(first, second)| (first, Some(second)));
        let edges = EdgePair::read(first).and_then(|first| {
            Some([first, second.map_or(Some(EdgePair { is_twisted: false, shift: 0, ..first }), EdgePair::read)?])
        });
        let [across, down] =
            edges.ok_or_else(|| format!("needs a grid size from 1 to {MAX_SIDE} a side, like :T30,20"))?;
        let pair = |is_north_south: bool| if is_north_south { Pair::NorthSouth } else { Pair::WestEast };
        let (twists, shifts) = ([across, down].map(|edge| edge.is_twisted), [across.shift, down.shift]);
        let border = match (kind, [across.length, down.length], twists, shifts) {
            ('t' | 'p', [0, 0], [false, false], [0, 0]) => return Ok(None),
            ('t', [0, _] | [_, 0], [false, false], [0, 0]) => Border::Tube(pair(across.length == 0)),
            ('p', [0, _] | [_, 0], [false, false], [0, 0]) => Border::Strip(pair(across.length == 0)),
            (_, [0, _] | [_, 0], ..) => return Err("names an endless grid with a twist or a shift; give it both sizes, like :K30*,20".into()),
            ('p', _, [false, false], [0, 0]) => Border::Dead,
            ('c', _, [false, false], [0, 0]) => Border::CrossSurface,
            ('s', [width, height], [false, false], [0, 0]) if width == height => Border::Sphere,
            ('t', _, [false, false], [0, 0]) => Border::Wrap,
            ('t', _, [false, false], [0, shift] | [shift, 0]) => Border::Shifted(pair(across.shift != 0), shift),
            ('k', [width, _], [true, false], [shift, 0]) => Border::Klein(Pair::NorthSouth, shift != 0 && width % 2 == 0),
            ('k', [_, height], [false, _], [0, shift]) => Border::Klein(Pair::WestEast, shift != 0 && height % 2 == 0),
            _ => return Err("names a grid whose edges can't be joined so; a torus may have one shift (:T30+5,20), a Klein bottle one twist (:K30*,20), and a sphere one size (:S30)".into()),
        };
        let or_other = |own: EdgePair, other: EdgePair| if own.length == 0 { other.length } else { own.length };
        Ok(Some(Self::new(border, (or_other(across, down), or_other(down, across)))))
    }

    /// The width and the height, with 0 for one that is endless. None on the infinite plane.
    pub fn sides(&self) -> Option<[u32; 2]> {
        let [east, south] = self.border.endless().map(|is_endless| u32::from(!is_endless));
        Some([self.width * east, self.height * south]).filter(|sides| *sides != [0; 2])
    }

    /// Golly's suffix, with its colon. Golly has no live border, so that becomes a dead one.
    pub fn suffix(&self) -> String {
        let Some([width, height]) = self.sides() else { return String::new() };
        let (kind, pair, mark) = match self.border {
            Border::Sphere => return format!(":S{width}"),
            Border::Klein(pair, is_shifted) => ('K', pair, if is_shifted { "*+1" } else { "*" }.into()),
            Border::Shifted(pair, lots) => ('T', pair, format!("{lots:+}")),
            Border::Wrap | Border::Tube(_) => ('T', Pair::WestEast, String::new()),
            Border::CrossSurface => ('C', Pair::WestEast, String::new()),
            _ => ('P', Pair::WestEast, String::new()),
        };
        if pair == Pair::NorthSouth {
            format!(":{kind}{width}{mark},{height}")
        } else {
            format!(":{kind}{width},{height}{mark}")
        }
    }
}
