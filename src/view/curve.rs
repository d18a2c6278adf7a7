//! A number that runs smoothly through the values stated for it.

/// Never overshoots between two values, so what only rises at the keys never runs backward.
#[derive(Clone, Debug)]
pub(super) struct Curve {
    keys: Vec<Key>,
}

#[derive(Clone, Copy, Debug)]
struct Key {
    seconds: f64,
    value: f64,
    slope: f64,
}

impl Curve {
    /// From one or more pairs of time and value, in order of time.
    pub fn through(points: &[(f64, f64)]) -> Self {
        let slopes: Vec<f64> =
            points.windows(2).map(|pair| (pair[1].1 - pair[0].1) / (pair[1].0 - pair[0].0)).collect();
        let key = |(index, &(seconds, value)): (usize, _)| {
            let slope = match (index.checked_sub(1).map(|before| slopes[before]), slopes.get(index).copied()) {
                // The harmonic mean is never more than twice the gentler slope, which is what rules out overshoot.
                (Some(before), Some(after)) if before * after > 0.0 => 2.0 * before * after / (before + after),
                (Some(only), None) | (None, Some(only)) => only / 2.0,
                _ => 0.0,
            };
            Key { seconds, value, slope }
        };
        Self { keys: points.iter().enumerate().map(key).collect() }
    }

    /// It holds before the first key and after the last.
    pub fn at(&self, seconds: f64) -> f64 {
        let next = self.keys.partition_point(|key| key.seconds <= seconds);
        let (from, to) = (self.keys[next.saturating_sub(1)], self.keys[next.min(self.keys.len() - 1)]);
        let span = to.seconds - from.seconds;
        if span == 0.0 {
            return from.value;
        }
        let (done, left) = ((seconds - from.seconds) / span, (to.seconds - seconds) / span);
        from.value
            + (to.value - from.value) * done * done * (3.0 - 2.0 * done)
            + span * done * left * (from.slope * left - to.slope * done)
    }
}
