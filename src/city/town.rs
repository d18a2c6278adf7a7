//! The banks of one basin: a main one with a grand canal, a long one beside it, and three small ones.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, FloatExt, dvec2};

use super::noise::{hash, mix};

/// The deep water round a bank is this wide.
pub(super) const MOAT: f64 = 9.0;

/// Its lengths are in the lots of a usual basin, with the main bank along x.
pub(super) struct Town {
    pub basin: DVec2,
    /// The true lots to one of those.
    scale: f64,
    /// Turns and scales a place in the basin. Mirroring then varies which way the canal winds.
    turn: DVec2,
    mirror: DVec2,
    main: Ellipse,
    /// Of the canal: its radians for each lot, its first phase, and how far it swings.
    bends: f64,
    phase: f64,
    swing: f64,
    long: Ellipse,
    /// Each with its turn.
    small: [(DVec2, Ellipse); 3],
}

struct Ellipse {
    middle: DVec2,
    radii: DVec2,
}

impl Ellipse {
    /// How far inside it a point is, from its middle and along its axes.
    fn depth(&self, point: DVec2) -> f64 {
        let (once, twice) = ((point / self.radii).length(), (point / self.radii / self.radii).length());
        if twice > 1e-9 { once * (1.0 - once) / twice } else { self.radii.min_element() }
    }
}

impl Town {
    /// `scale` is the basin's, where 1 is usual.
    pub fn new(seed: u64, basin: DVec2, scale: f64) -> Self {
        let mut luck = hash(seed, basin.x as i64, basin.y as i64);
        let mut between = |low: f64, high: f64| {
            luck = mix(luck);
            low.lerp(high, (luck >> 40) as f64 / f64::from(1 << 24))
        };
        let is_central = basin == DVec2::ZERO;
        let size = if is_central { 1.0 } else { between(0.5, 1.05) };
        let turn = if is_central { between(-0.45, 0.45) } else { between(0.0, TAU) };
        let mirror = dvec2(between(-1.0, 1.0).signum(), 1.0);
        let (middle, radii) = (dvec2(between(-6.0, 6.0), -6.0), dvec2(between(126.0, 136.0), between(84.0, 94.0)));
        Self {
            basin,
            scale: scale * size,
            turn: DVec2::from_angle(turn) / size,
            mirror,
            main: Ellipse { middle, radii },
            bends: between(1.15, if is_central { 1.5 } else { 2.3 }) * PI / radii.x,
            swing: between(0.36, 0.5) * radii.y,
            phase: between(-0.5, 0.5),
            long: Ellipse {
                middle: dvec2(between(-25.0, 25.0), radii.y + 29.0),
                radii: dvec2(between(66.0, 88.0), 17.0),
            },
            small: [-1.0, 0.0, 1.0].map(|side: f64| {
                let bearing = side * between(0.62, 0.82) + between(-0.12, 0.12);
                let middle = dvec2(bearing.sin(), -bearing.cos()) * (radii + between(30.0, 42.0) + side.abs() * 8.0);
                let turn = DVec2::from_angle(between(-0.7, 0.7) - bearing);
                (turn, Ellipse { middle, radii: dvec2(between(17.0, 38.0), between(12.0, 19.0)) })
            }),
        }
    }

    /// How many true lots inside a bank a place is. That is from the basin's middle, as if the basin were usual.
    pub fn bank(&self, place: DVec2) -> f64 {
        let Self { scale, bends, swing, .. } = *self;
        let place = self.turn.rotate(place) * self.mirror;
        let from_main = place - self.main.middle;
        let main = self.main.depth(from_main) * scale;
        let (sine, cosine) = (from_main.x * bends + self.phase).sin_cos();
        let from_canal = (from_main.y - swing * sine).abs() / dvec2(swing * bends * cosine, 1.0).length() * scale;
        // It is narrowest at the bends, where it can be bridged.
        let canal = from_canal - (3.0 + 3.6 * cosine.abs()) * scale.clamp(0.5, 1.0);
        let (in_main, past_moat) = (main.min(canal), -main - MOAT * scale.min(1.0));
        if in_main >= past_moat {
            return in_main;
        }
        let from_long = place - self.long.middle;
        let long = self.long.depth(from_long + dvec2(0.0, from_long.x * from_long.x / 420.0));
        let small = self.small.iter().map(|(turn, bank)| bank.depth(turn.rotate(place - bank.middle)));
        in_main.max((small.fold(long, f64::max) * scale).min(past_moat))
    }
}
