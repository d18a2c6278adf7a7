//! Which parts of the shaders a draw needs.

use crate::prepare::Viewer;

/// A variant, packed as `shaders/features.wgsl` reads it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Features {
    pub taps: u32,
    pub cascades: u32,
    /// One bit for each of [`Variant::switches`], so at most 32.
    pub switches: u32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Variant {
    pub viewer: Viewer,
    pub samples: u32,
    /// The number of shadow cascades; 0 where no shadow map reaches.
    pub cascades: u32,
    /// Texture samples per pixel: for shadow filtering or, in the tone-mapping pass, for depth of field.
    pub taps: u32,
    pub fine_detail: bool,
    pub fields: bool,
    pub grid_lines: bool,
    pub terrain: bool,
    pub lamps: bool,
    pub reflections: bool,
    pub traffic: bool,
    /// Whether cells have been near this patch of ground, and whether it needs their imprint.
    pub settled: bool,
    pub imprinted: bool,
    /// Whether any of the patch is countryside or shore, and whether it is near enough to show each lot's garden.
    pub rural: bool,
    pub plots: bool,
    /// Whether the lagoon has a bottom, whether far cells are painted as roofs, and whether clouds cast shadows.
    pub sea_bed: bool,
    pub roofscape: bool,
    pub clouds: bool,
    /// Whether the eye is down by the water or in the street.
    pub close_up: bool,
    pub overcast: bool,
    pub mist: bool,
    pub rain: bool,
    pub snow: bool,
    /// Whether the style has its own colour scheme, and whether it stretches reflected lights into streaks.
    pub restyled: bool,
    pub smeared: bool,
    /// Whether the draw call's solids are scrub or wakes, which need noise. Only a specialised pipeline reads it.
    pub noisy: bool,
    /// This and the next two are for the tone-mapping pass.
    pub ssao: bool,
    pub bloom: bool,
    pub target_encodes_srgb: bool,
    /// Whether a background replaces the sky and empty ground, and whether this draw writes the coverage matte.
    pub cut_out: bool,
    pub matte: bool,
    pub transparent: bool,
}

impl Variant {
    pub fn for_shadows(self) -> Self {
        Self { viewer: Viewer::Sun, samples: 1, terrain: self.terrain, ..Self::default() }
    }

    pub fn for_reflection(self) -> Self {
        let Self { fields, terrain, lamps, rural, overcast, snow, restyled, .. } = self;
        let cascades = self.cascades.min(1);
        Self {
            viewer: Viewer::Reflection,
            samples: 1,
            cascades,
            taps: 1,
            fields,
            terrain,
            lamps,
            rural,
            overcast,
            snow,
            restyled,
            ..Self::default()
        }
    }

    /// Each feature's name in WGSL and whether it is on, from the lowest bit up.
    pub fn switches(self) -> [(&'static str, bool); 29] {
        [
            ("REFLECTED", self.viewer == Viewer::Reflection),
            ("FINE_DETAIL", self.fine_detail),
            ("FIELDS", self.fields),
            ("GRID_LINES", self.grid_lines),
            ("TERRAIN", self.terrain),
            ("LAMPS", self.lamps),
            ("REFLECTIONS", self.reflections),
            ("TRAFFIC", self.traffic),
            ("SETTLED", self.settled),
            ("IMPRINTED", self.imprinted),
            ("RURAL", self.rural),
            ("PLOTS", self.plots),
            ("SEA_BED", self.sea_bed),
            ("ROOFSCAPE", self.roofscape),
            ("CLOUDS", self.clouds),
            ("CLOSE_UP", self.close_up),
            ("OVERCAST", self.overcast),
            ("MIST", self.mist),
            ("RAIN", self.rain),
            ("SNOW", self.snow),
            ("RESTYLED", self.restyled),
            ("SMEARED", self.smeared),
            ("NOISY", self.noisy),
            ("HAS_SSAO", self.ssao),
            ("HAS_BLOOM", self.bloom),
            ("TARGET_ENCODES_SRGB", self.target_encodes_srgb),
            ("CUT_OUT", self.cut_out),
            ("MATTE", self.matte),
            ("TRANSPARENT", self.transparent),
        ]
    }

    pub fn features(self) -> Features {
        let switches = self.switches().iter().rev().fold(0, |bits, (_, is_on)| bits << 1 | u32::from(*is_on));
        Features { switches, cascades: self.cascades, taps: self.taps }
    }
}
