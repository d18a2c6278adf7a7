//! The sea bed and the coast, from the seed alone. The rule knows nothing of them. Lengths are in lots.
//!
//! The grid lies in a lagoon, with marsh to landward and a reef to seaward. The lagoon is parted into *basins*, each
//! with the banks of one town. A small grid is one basin, and a large one has a coast that winds through it.

use glam::{DVec2, FloatExt, dvec2};

use super::{
    noise::{ONE, derive, gradient},
    town::{MOAT, Town},
};
use crate::life::Grid;

/// The side of a basin that its town's lengths are given for, and the least and the greatest.
const USUAL_BASIN: f64 = 300.0;
const BASIN_SIDES: (f64, f64) = (50.0, 480.0);

/// No place counts as further than this from a bank.
const OFFSHORE: f64 = 26.0;

/// Each noise has its own seed.
#[derive(Clone, Copy)]
enum Noise {
    WarpEast = 100,
    WarpSouth,
    DriftEast,
    DriftSouth,
    Coast,
    Gulfs,
    Rim,
    Fringe,
    Shoals,
    Channels,
    Runnels,
    Creeks,
    Flats,
    Reef,
    Islets,
    Basins,
    Ragged,
    Landward,
}

pub(crate) struct Geography {
    /// Whether the city began as a soup. A pattern keeps plain water, and is read against that.
    pub is_soup: bool,
    seeds: [u64; Noise::Landward as usize - Noise::WarpEast as usize + 1],
    middle: DVec2,
    /// None on the plane.
    half_size: Option<DVec2>,
    basin: DVec2,
    /// About north, since that is where cameras look.
    pub landward: DVec2,
}

/// What lies at one place. The distances are signed and only roughly true, but their zeros are exact.
#[derive(Clone, Copy)]
pub(crate) struct Bed {
    /// From 0 where the bottom is awash to 1 in a channel or the open sea.
    pub depth: f64,
    /// How far inside a bank, inside the marsh or a reef, and inside the woods on those.
    pub bank: f64,
    pub land: f64,
    pub woods: f64,
    /// To seaward of the reef, and how hard the swell breaks there, from 0 to 1.
    pub offshore: f64,
    pub surf: f64,
    /// From the middle of a creek in the marsh.
    pub creek: f64,
    /// From -1 to 1.
    pub moisture: f64,
}

/// Reads the geography at many places that lie near each other.
pub(crate) struct Sampler<'a> {
    geography: &'a Geography,
    town: Option<Town>,
}

impl Sampler<'_> {
    /// How far inside a bank a place is, down to [`OFFSHORE`] outside.
    pub fn bank(&mut self, point: DVec2) -> f64 {
        self.geography.banks(point, self.geography.coast(point).0, &mut self.town)
    }

    /// With no banks unless it `has_banks`, and without what is too fine for samples that are `spacing` apart.
    pub fn bed(&mut self, point: DVec2, has_banks: bool, spacing: f64) -> Bed {
        let coast = self.geography.coast(point);
        let bank = if has_banks { self.geography.banks(point, coast.0, &mut self.town) } else { -OFFSHORE };
        self.geography.bed(point, coast, bank, spacing)
    }
}

impl Geography {
    pub fn new(grid: Grid, seed: u64, is_soup: bool) -> Self {
        let size = dvec2(grid.width.into(), grid.height.into()).max(DVec2::splat(BASIN_SIDES.0));
        // An odd count puts one town in the middle, where a small patch is sown.
        let longest = (2.0 * size.min_element()).min(BASIN_SIDES.1);
        let side = |length: f64| length / (((length / longest - 1.0) / 2.0).ceil() * 2.0 + 1.0);
        let seeds = std::array::from_fn(|noise| derive(seed, Noise::WarpEast as u64 + noise as u64));
        let bearing = (seeds[seeds.len() - 1] % 1000) as f64 / 1500.0 - 1.15;
        Self {
            is_soup,
            seeds,
            middle: grid.area().middle().into(),
            half_size: grid.bounds().map(|_| size / 2.0),
            basin: grid
                .bounds()
                .map_or(size.clamp(DVec2::splat(USUAL_BASIN), DVec2::splat(BASIN_SIDES.1)), |_| size.map(side)),
            landward: dvec2(bearing.sin(), -bearing.cos()),
        }
    }

    fn seed(&self, noise: Noise) -> u64 {
        self.seeds[noise as usize - Noise::WarpEast as usize]
    }

    /// Within about ±0.6, and mostly within half of that.
    fn wave(&self, noise: Noise, point: DVec2, wavelength: f64) -> f64 {
        // Aslant, so that nothing lines up with the lots.
        let [u, v] = (dvec2(0.8, 0.6).rotate(point) * (ONE as f64 / wavelength)).to_array().map(|place| place as i64);
        gradient(self.seed(noise), u, v, None) as f64 / ONE as f64
    }

    /// From where a noise is zero, on one side or the other.
    fn distance_to_zero(&self, noise: Noise, point: DVec2, wavelength: f64) -> f64 {
        let [here, east, south] = [DVec2::ZERO, DVec2::X, DVec2::Y]
            .map(|step| self.wave(noise, point + step * wavelength / 16.0, wavelength));
        here * wavelength / (dvec2(east - here, south - here).length() * 16.0).max(0.3)
    }

    pub fn is_near_reef(&self, point: DVec2, within: f64) -> bool {
        self.coast(point).0.abs() < within
    }

    pub fn has_one_town(&self) -> bool {
        self.half_size.is_some_and(|half| half.cmple(self.basin).all())
    }

    /// The size of its towns, where 1 is usual.
    fn scale(&self) -> f64 {
        self.basin.element_product().sqrt() / USUAL_BASIN
    }

    /// How far inside the lagoon a place is, and how far to landward of where marsh meets sea.
    fn coast(&self, point: DVec2) -> (f64, f64) {
        /// The lagoon lies where the lie of the land is nearer to zero than this.
        const LAGOON_BAND: f64 = 0.26;
        let (from_middle, scale) = (point - self.middle, self.scale().max(0.45));
        let inland = from_middle.dot(self.landward);
        let fringe = scale
            * (62.0 * self.wave(Noise::Rim, point, 190.0 * scale)
                + 17.0 * self.wave(Noise::Fringe, point, 58.0 * scale));
        // The town in the middle is never drowned or stranded.
        let remoteness = (from_middle / self.basin).length().smoothstep(0.6, 2.0);
        let slope = self.half_size.map_or(0.0, |half| 0.34 * inland / half.max_element().max(1000.0));
        let lie = if remoteness > 0.0 {
            remoteness
                * (slope + 0.8 * self.wave(Noise::Coast, point, 1300.0) + 0.9 * self.wave(Noise::Gulfs, point, 5200.0))
        } else {
            0.0
        };
        let band = (LAGOON_BAND - lie.abs()) * 1100.0 + fringe;
        let Some(half) = self.half_size else { return (band, lie * 1100.0) };
        // The rim of a large grid has bays to match.
        let (excess, span) = ((half.min_element() - 250.0).max(0.0), half.min_element());
        let bays = if excess > 0.0 { excess * (0.06 + 0.5 * self.wave(Noise::Rim, point, 0.9 * span)) } else { 0.0 };
        let (corner, rounding) = (from_middle.abs() - half, 0.5 * span);
        let outside =
            (corner + rounding).max(DVec2::ZERO).length() + (corner + rounding).max_element().min(0.0) - rounding;
        let rim = 20.0 * scale + fringe + bays - outside;
        let is_wide = (span / 500.0).smoothstep(0.6, 1.6);
        (rim.min(band.lerp(rim, 1.0 - is_wide)), (inland + 0.1 * span + 2.0 * fringe).lerp(lie * 1100.0, is_wide))
    }

    pub fn sampler(&self) -> Sampler<'_> {
        Sampler { geography: self, town: None }
    }

    /// `known` is the town that the last place belonged to.
    fn banks(&self, point: DVec2, in_lagoon: f64, known: &mut Option<Town>) -> f64 {
        if in_lagoon < -OFFSHORE {
            return -OFFSHORE;
        }
        let waves =
            |noises: [Noise; 2], wavelength| DVec2::from(noises.map(|noise| self.wave(noise, point, wavelength)));
        let mut place = point - self.middle;
        let remoteness = (place / self.basin).length().smoothstep(0.6, 2.0);
        if remoteness > 0.0 {
            // Or the towns would stand in rows.
            place += remoteness
                * self.basin
                * 0.85
                * waves([Noise::DriftEast, Noise::DriftSouth], 2.6 * self.basin.max_element());
        }
        place +=
            (22.0 + 34.0 * remoteness) * self.scale() * waves([Noise::WarpEast, Noise::WarpSouth], 75.0 * self.scale());
        let basin = (place / self.basin).round();
        let local = place - basin * self.basin;
        // Towns must fade out before the next basin begins.
        let room = (self.basin / 2.0 - local.abs()).min_element() * 8.0 - OFFSHORE;
        known.take_if(|town| town.basin != basin);
        let town = known.get_or_insert_with(|| Town::new(self.seed(Noise::Basins), basin, self.scale()));
        town.bank(local / self.basin * USUAL_BASIN).min(room).min(in_lagoon - 10.0 * self.scale()).max(-OFFSHORE)
    }

    /// How far inside the shallows where survivors off the banks raise islands. Further out they have only huts.
    pub fn islets(&self, point: DVec2, bank: f64) -> f64 {
        (-MOAT - 1.0 - bank).min(bank + OFFSHORE - 3.0).min(90.0 * self.wave(Noise::Islets, point, 85.0) - 3.0)
    }

    fn bed(&self, point: DVec2, (in_lagoon, inland): (f64, f64), bank: f64, spacing: f64) -> Bed {
        let (shoals, reef) = (self.wave(Noise::Shoals, point, 64.0), self.wave(Noise::Reef, point, 47.0));
        // Bent by the other noises, so that they meander.
        let bent = point + dvec2(shoals, reef) * 19.0;
        let channel = self.distance_to_zero(Noise::Channels, bent, 210.0).abs();
        let runnel = self.wave(Noise::Runnels, bent, 71.0).abs() * 71.0;
        // These show only from far off, where the finer shapes have blurred away.
        let flats = (self.wave(Noise::Flats, bent, 520.0) * spacing.smoothstep(260.0, 20.0)
            + 0.6 * self.wave(Noise::Flats, point, 3700.0) * spacing.smoothstep(8.0, 60.0))
            * (point - self.middle).length().smoothstep(150.0, 600.0);

        let shelf = 0.24 + 0.5 * shoals + 0.9 * flats + 0.17 * runnel.smoothstep(3.4, 0.6);
        let sea = (-in_lagoon).smoothstep(0.0, 60.0) * inland.smoothstep(20.0, -50.0);
        let bar = in_lagoon.abs().smoothstep(16.0, 1.0) * reef.smoothstep(-0.3, 0.0);
        let moat = (-bank).smoothstep((MOAT + 9.0 + 26.0 * shoals).clamp(MOAT, OFFSHORE), MOAT - 5.0 + 8.0 * shoals);
        let depth =
            shelf.clamp(0.0, 0.8).lerp(0.0, bar).lerp(0.74, channel.smoothstep(7.5, 2.5)).lerp(0.92 + 0.3 * flats, sea);
        let depth = depth.lerp(0.78, moat).lerp(0.25 + 0.25 * shoals, bank.smoothstep(-2.0, 2.5));

        let marsh = (-in_lagoon - 8.0 + 60.0 * shoals)
            .min(0.6 * inland + 40.0 * reef)
            .min(110.0 * (0.33 - flats) + 45.0 * shoals + 12.0);
        let ragged = self.wave(Noise::Ragged, point, 15.0) * spacing.smoothstep(12.0, 2.0);
        // Patches of salt marsh stand out into the shallows.
        let marsh =
            (marsh + 26.0 * ragged).max((22.0 * ragged - 60.0 * shelf - 4.0).min(-bank - 2.0 * MOAT).min(in_lagoon));
        let spit = (2.4 + 5.0 * ragged - in_lagoon.abs()).min(40.0 * reef + 3.5 + 6.0 * ragged);
        let is_dry = |land: f64| land.min(channel - 4.5);
        Bed {
            depth: depth.lerp(0.12, is_dry(marsh).smoothstep(-6.0, 2.0)),
            bank,
            land: is_dry(marsh.max(spit)),
            woods: is_dry(spit) - 0.4,
            offshore: -in_lagoon - 4.0,
            surf: inland.smoothstep(0.0, -40.0)
                * channel.smoothstep(5.0, 14.0)
                * (reef + shoals).smoothstep(-0.3, 0.15),
            creek: if marsh > -40.0 { self.distance_to_zero(Noise::Creeks, bent, 58.0) } else { 99.0 },
            moisture: ((1.1 * shoals - 0.7 * reef) * spacing.smoothstep(48.0, 4.0) + 2.0 * flats - 0.7 * ragged)
                .clamp(-1.0, 1.0),
        }
    }
}
