//! How a building grows with age. Only +, × and ÷ are used, which all machines round alike.

/// The height and the width of a newborn, in lots.
const NEWBORN_SIZE: f64 = 0.4;
const HEIGHT_PER_GENERATION: f64 = 0.4;
const WIDTH_PER_GENERATION: f64 = 0.05;

/// The width that a skyline's buildings ease toward, which leaves a street.
pub(super) const SKYLINE_WIDTH: f64 = 0.9;

/// Up to this age a building is a cottage: it widens as a `linear` one does, but stays low.
const COTTAGE_YEARS: u64 = 3;
const COTTAGE_HEIGHT_PER_GENERATION: f64 = 0.1;

/// About half of the rise comes soon. The rest takes centuries, so that the oldest quarter of a town is its tallest.
const EARLY_SHARE: f64 = 0.55;
const LATE_SHARE: f64 = 0.45;
const LATE_YEARS: f64 = 180.0;

#[derive(Clone, Copy)]
pub(crate) enum Course {
    Linear,
    /// `rise` is what it adds to a cottage; none if it stays as low as a newborn. It is half widened after `widening`.
    Skyline {
        rise: Option<f64>,
        widening: f64,
    },
}

/// What is left of a course from some age on, as shares of the way to a later size. `shaders/growth.wgsl` follows it.
///
/// After `t` more generations each part has come `t / (levelling × t + years)` of its way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GrowthCurve {
    /// 1 if growth levels off toward the later size, and 0 if it passes it in one generation and goes on.
    pub levelling: f32,
    pub early_share: f32,
    pub early_years: f32,
    pub late_years: f32,
    pub widening_years: f32,
}

impl GrowthCurve {
    /// The shares of height and of width.
    pub fn shares(&self, generations: f32) -> (f32, f32) {
        let share = |years: f32| generations / (self.levelling * generations + years);
        let height = self.early_share * share(self.early_years) + (1.0 - self.early_share) * share(self.late_years);
        (height, share(self.widening_years))
    }
}

fn early_years(rise: f64) -> f64 {
    6.0 + 4.0 * rise
}

impl Course {
    /// Height and width.
    pub fn size(self, age: u64) -> (f64, f64) {
        let Self::Skyline { rise, widening } = self else {
            return (
                NEWBORN_SIZE + HEIGHT_PER_GENERATION * age as f64,
                NEWBORN_SIZE + WIDTH_PER_GENERATION * age as f64,
            );
        };
        let childhood = age.min(COTTAGE_YEARS);
        let (years, (_, width)) = ((age - childhood) as f64, Self::Linear.size(childhood));
        let half_way_at = |half: f64| years / (years + half);
        let height = rise.map_or(NEWBORN_SIZE, |rise| {
            let grown = EARLY_SHARE * half_way_at(early_years(rise)) + LATE_SHARE * half_way_at(LATE_YEARS);
            NEWBORN_SIZE + COTTAGE_HEIGHT_PER_GENERATION * childhood as f64 + rise * grown
        });
        (height, width + (SKYLINE_WIDTH - width) * half_way_at(widening))
    }

    /// For an age past childhood: the age that has the later size, and the way there.
    pub fn onward_from(self, age: u64) -> (u64, GrowthCurve) {
        let Self::Skyline { rise, widening } = self else {
            let years = 1.0;
            let curve = GrowthCurve {
                levelling: 0.0,
                early_share: 1.0,
                early_years: years,
                late_years: years,
                widening_years: years,
            };
            return (age + 1, curve);
        };
        let (spent, early) = ((age - COTTAGE_YEARS) as f64, early_years(rise.unwrap_or(0.0)));
        let left = |share: f64, years: f64| share * years / (spent + years);
        let (early_left, late_left) = (left(EARLY_SHARE, early), left(LATE_SHARE, LATE_YEARS));
        let curve = GrowthCurve {
            levelling: 1.0,
            early_share: (early_left / (early_left + late_left)) as f32,
            early_years: (spent + early) as f32,
            late_years: (spent + LATE_YEARS) as f32,
            widening_years: (spent + widening) as f32,
        };
        (u64::MAX, curve)
    }
}
