//! The pointer's tool, and the lots that it covers.

use anyhow::ensure;

use crate::{
    journal::Brush,
    life::{Cell, Rect, Rule},
    pattern::Pattern,
    settings::Settings,
};

/// Anything larger is better opened than placed.
const MAX_HELD_CELLS: u64 = 1_000_000;

/// A stroke toward the horizon is cut off after this many lots.
const MAX_LINE: i64 = 4096;

#[derive(Clone, Default, PartialEq)]
pub(super) enum Tool {
    #[default]
    Camera,
    Brush(Brush),
    Pattern(HeldPattern),
    /// With the lots that have been selected.
    Select(Option<Rect>),
    Launch,
}

/// A pattern waiting to be placed, as offsets from the lot under the cursor.
#[derive(Clone, PartialEq)]
pub(crate) struct HeldPattern(Vec<Cell>);

impl HeldPattern {
    /// Also returns a warning, for a city with these settings.
    pub fn read(text: &str, settings: &Settings) -> anyhow::Result<(Self, Option<String>)> {
        let (pattern, rule) = (Pattern::read(text.as_bytes(), settings.max_memory().0)?, settings.rule());
        let unsupported = pattern
            .check_support(false, true)
            .err()
            .map(|_| format!("it is meant for another rule, and this city runs {rule}"));
        let unproven =
            pattern.check_period(rule).err().map(|_| format!("its apgcode's period does not hold under {rule}"));
        let other_rule = pattern
            .rule
            .filter(|own| *own != rule)
            .map(|own| format!("it is meant for {own}, and this city runs {rule}"));
        let doubt = other_rule.or(unsupported).or(unproven).or(pattern.warnings.first().cloned());
        let warnings: Vec<_> = doubt.into_iter().chain(pattern.lost_states(rule)).collect();
        Ok((Self::new(&pattern, rule)?, (!warnings.is_empty()).then(|| warnings.join("; "))))
    }

    pub fn new(pattern: &Pattern, rule: Rule) -> anyhow::Result<Self> {
        ensure!(
            pattern.listed() <= MAX_HELD_CELLS,
            "it has over a million cells, too many to place by hand; save it to a file and open that"
        );
        let bounds = pattern.bounds(rule).ok_or_else(|| anyhow::anyhow!("it has no live cells"))?;
        let (x, y) = (bounds.x + bounds.width / 2, bounds.y + bounds.height / 2);
        Ok(Self(pattern.sorted(rule).into_iter().map(|cell| (cell.0 - x, cell.1 - y, cell.2)).collect()))
    }

    /// A quarter turn clockwise.
    pub fn turn(&mut self) {
        self.0.iter_mut().for_each(|cell| *cell = (-cell.1, cell.0, cell.2));
    }

    /// Mirrors it, west for east.
    pub fn flip(&mut self) {
        self.0.iter_mut().for_each(|cell| cell.0 = -cell.0);
    }

    pub fn at(&self, (x, y): (i64, i64)) -> impl ExactSizeIterator<Item = Cell> {
        self.0.iter().map(move |cell| (x + cell.0, y + cell.1, cell.2))
    }
}

/// The lots from one to the other, with no gaps.
pub(super) fn line(from: (i64, i64), to: (i64, i64)) -> Vec<(i64, i64)> {
    let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs());
    let along =
        |from: i64, to: i64, step: i64| from + ((to - from) as f64 * step as f64 / steps.max(1) as f64).round() as i64;
    (0..=steps.min(MAX_LINE)).map(|step| (along(from.0, to.0, step), along(from.1, to.1, step))).collect()
}
