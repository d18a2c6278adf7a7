//! A number that runs smoothly through the values stated for it.

/// How a curve leaves its first value, or reaches its last.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum EndCondition {
    AtRest,
    /// At half its mean pace.
    Gentle,
    /// Neither speeding up nor slowing down.
    Free,
    /// At one pace at both ends, so that it can go round again.
    Joined,
}

/// Values with the spans between them. It never overshoots, so what only rises at the keys never runs backward.
#[derive(Clone)]
pub(super) struct Spline {
    values: Vec<f64>,
    spans: Vec<f64>,
    slopes: Vec<f64>,
}

/// The harmonic mean is never more than twice the gentler slope, which is what rules out overshoot.
fn slope_between(before: f64, after: f64) -> f64 {
    if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
}

impl Spline {
    /// From one or more values, and one span fewer.
    pub fn new(values: Vec<f64>, spans: Vec<f64>, ends: [EndCondition; 2]) -> Self {
        let means: Vec<f64> = values.windows(2).zip(&spans).map(|(pair, span)| (pair[1] - pair[0]) / span).collect();
        let inner = means.windows(2).map(|pair| slope_between(pair[0], pair[1]));
        let mut slopes: Vec<f64> = [0.0].into_iter().chain(inner).chain([0.0]).collect();
        if let (Some(&first), Some(&last)) = (means.first(), means.last()) {
            let is_straight = means.len() == 1 && ends == [EndCondition::Free; 2];
            let slope_at = |end: EndCondition, mean: f64, neighbour: f64| match end {
                EndCondition::AtRest => 0.0,
                EndCondition::Gentle => mean / 2.0,
                EndCondition::Free if is_straight => mean,
                EndCondition::Free => (3.0 * mean - neighbour) / 2.0,
                EndCondition::Joined => slope_between(last, first),
            };
            (slopes[0], slopes[means.len()]) =
                (slope_at(ends[0], first, slopes[1]), slope_at(ends[1], last, slopes[means.len() - 1]));
        }
        Self { values, spans, slopes }
    }

    pub fn span(&self, index: usize) -> f64 {
        self.spans[index]
    }

    /// A share of the way from one value to the next.
    pub fn after(&self, index: usize, done: f64) -> f64 {
        if done == 0.0 {
            return self.values[index];
        }
        let (from, to, left) = (self.values[index], self.values[index + 1], 1.0 - done);
        let lean = self.spans[index] * done * left * (self.slopes[index] * left - self.slopes[index + 1] * done);
        (from + (to - from) * done * done * (3.0 - 2.0 * done) + lean).clamp(from.min(to), from.max(to))
    }
}

/// The index of the last of the rising `times` reached, and the share of the way to the next. Clamped at both ends.
pub(super) fn locate(times: &[f64], seconds: f64) -> (usize, f64) {
    // A frame's time may fall a rounding error short of its key's.
    let index = times.partition_point(|time| *time <= seconds + 1e-9).saturating_sub(1);
    let done = times.get(index + 1).map_or(0.0, |next| (seconds - times[index]) / (next - times[index]));
    (index, done.max(0.0))
}

pub(super) fn spans(times: &[f64]) -> Vec<f64> {
    times.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

/// A spline in time.
#[derive(Clone)]
pub(super) struct Curve {
    times: Vec<f64>,
    spline: Spline,
}

impl Curve {
    /// From pairs of time and value, in order of time; none if there are none.
    pub fn through(points: impl IntoIterator<Item = (f64, f64)>, ends: [EndCondition; 2]) -> Option<Self> {
        let (times, values): (Vec<f64>, Vec<f64>) = points.into_iter().unzip();
        (!times.is_empty()).then(|| Self { spline: Spline::new(values, spans(&times), ends), times })
    }

    /// The value is constant before the first key and after the last.
    pub fn at(&self, seconds: f64) -> f64 {
        let (index, done) = locate(&self.times, seconds);
        self.spline.after(index, done)
    }
}
