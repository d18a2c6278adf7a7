//! Which parts of the shaders a draw needs.

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Viewer {
    #[default]
    Eye,
    Mirror,
    Sun,
}

/// `shaders/features.wgsl` explains the switches.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Variant {
    pub viewer: Viewer,
    pub samples: u32,
    /// 0 where no shadow map reaches.
    pub cascades: u32,
    /// Of the shadow map, or in the last pass of the depth of field.
    pub taps: u32,
    pub fine_detail: bool,
    pub fields: bool,
    pub grid_lines: bool,
    pub terrain: bool,
    pub lamps: bool,
    pub reflections: bool,
    pub traffic: bool,
    pub settled: bool,
    pub imprinted: bool,
    pub rural: bool,
    pub plots: bool,
    pub occluded: bool,
    pub glowing: bool,
    pub target_encodes_srgb: bool,
    pub cut_out: bool,
    pub matte: bool,
    pub transparent: bool,
}

impl Variant {
    pub fn for_shadows(self) -> Self {
        Self { viewer: Viewer::Sun, samples: 1, terrain: self.terrain, ..Self::default() }
    }

    pub fn for_mirror(self) -> Self {
        let Self { fields, terrain, lamps, rural, .. } = self;
        let cascades = self.cascades.min(1);
        Self { viewer: Viewer::Mirror, samples: 1, cascades, taps: 1, fields, terrain, lamps, rural, ..Self::default() }
    }

    /// In the order of their bits, under their names in the shaders.
    pub fn switches(self) -> [(&'static str, bool); 18] {
        [
            ("MIRRORED", self.viewer == Viewer::Mirror),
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
            ("OCCLUDED", self.occluded),
            ("GLOWING", self.glowing),
            ("TARGET_ENCODES_SRGB", self.target_encodes_srgb),
            ("CUT_OUT", self.cut_out),
            ("MATTE", self.matte),
            ("TRANSPARENT", self.transparent),
        ]
    }

    /// The switches, with the count of cascades from bit 20 and that of taps from bit 24.
    pub fn features(self) -> u32 {
        let switches = self.switches().iter().rev().fold(0, |bits, (_, is_on)| bits << 1 | u32::from(*is_on));
        switches | self.cascades << 20 | self.taps << 24
    }
}
