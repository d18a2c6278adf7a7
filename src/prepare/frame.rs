//! All that decides a picture.

use crate::{
    city::{Land, Plan, Snapshot, Transition},
    life::Rule,
    scenery::{Ground, Settlement, Style},
    settings::{Background, Effect, GroundKind, Quality, Settings},
    view::{Camera, Daylight, Palette, Weather},
};

/// The MSAA sample count, when it is on.
pub(crate) const SMOOTH_SAMPLES: u32 = 4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Look {
    pub style: &'static Style,
    pub palette: Palette,
    pub quality: Quality,
    pub ground: Ground,
    /// Whether open country is parted into fields.
    pub farmed: bool,
    pub shadows: bool,
    pub facades: bool,
    pub grid_lines: bool,
    pub reflections: bool,
    pub occlusion: bool,
    pub trees: bool,
    pub traffic: bool,
    pub focus: bool,
    pub geography: bool,
    pub landmarks: bool,
    pub background: Option<Background>,
    pub is_map: bool,
    /// The rule to foretell the next generation by, on the map.
    pub forecast: Option<Rule>,
}

impl Look {
    pub fn new(settings: &Settings, land: &Land) -> Self {
        let ground = settings.scenery_ground(land);
        let has_surroundings = settings.background.is_none();
        // Woods would stand on nothing.
        let has_soil = has_surroundings || ground != Ground::Fields || !land.is_flat();
        Self {
            style: settings.style(),
            palette: settings.building_colours(),
            quality: settings.quality.unwrap_or(Quality::Medium),
            ground,
            farmed: settings.ground_kind() == GroundKind::Fields,
            shadows: settings.shows(Effect::Shadows),
            facades: settings.shows(Effect::Facades),
            grid_lines: settings.shows(Effect::GridLines),
            reflections: settings.shows(Effect::Reflections) && has_surroundings,
            occlusion: settings.shows(Effect::Occlusion),
            trees: settings.shows(Effect::Trees) && has_soil,
            traffic: settings.shows(Effect::Traffic),
            focus: settings.shows(Effect::Focus) && ground != Ground::Plain && has_surroundings,
            geography: settings.shows(Effect::Geography),
            landmarks: settings.shows_landmarks(),
            background: settings.background,
            is_map: settings.shows_map(),
            forecast: settings.shows(Effect::Forecast).then(|| settings.rule()),
        }
    }

    pub fn is_transparent(&self) -> bool {
        self.background == Some(Background::Transparent)
    }

    /// Whether solids and pages that were built for one look can be reused for the other.
    pub(super) fn has_same_scenery(&self, other: &Self) -> bool {
        (&self.palette, self.trees, self.traffic) == (&other.palette, other.trees, other.traffic)
            && (self.style, self.landmarks, self.facades) == (other.style, other.landmarks, other.facades)
            && self.has_same_bed(other)
    }

    pub(super) fn has_same_bed(&self, other: &Self) -> bool {
        (self.ground, self.geography) == (other.ground, other.geography)
    }

    pub fn has_horizon(&self) -> bool {
        self.geography && self.ground != Ground::Plain && self.background.is_none()
    }

    pub fn has_sea_bed(&self, plan: &Plan) -> bool {
        self.geography && self.ground == Ground::Lagoon && plan.geography.is_soup
    }

    pub fn settlement(&self, plan: &Plan) -> Settlement {
        Settlement::of(plan, self.ground, self.geography)
    }

    pub fn detail(&self) -> Detail {
        match self.quality {
            Quality::Low => Detail {
                samples: 1,
                cascades: 1,
                shadow_side: 1024,
                shadow_density: 2,
                shadow_taps: 1,
                shadow_pixels: 4.5,
                reflection_shrink: 2,
                reflection_pixels: 9.0,
                lod_pixels: [2.0, 8.0, 10.0, 30.0],
                styled_pixels: 8.0,
                is_fine: false,
            },
            Quality::Medium | Quality::Auto => Detail {
                samples: SMOOTH_SAMPLES,
                cascades: 2,
                shadow_side: 2048,
                shadow_density: 2,
                shadow_taps: 2,
                shadow_pixels: 0.0,
                reflection_shrink: 2,
                reflection_pixels: 3.0,
                lod_pixels: [1.3, 2.0, 4.5, 16.0],
                styled_pixels: 3.0,
                is_fine: true,
            },
            Quality::High => Detail {
                samples: SMOOTH_SAMPLES,
                cascades: 3,
                shadow_side: 4096,
                shadow_density: 4,
                shadow_taps: 8,
                shadow_pixels: 0.0,
                reflection_shrink: 1,
                reflection_pixels: 1.0,
                lod_pixels: [1.0, 1.5, 2.5, 8.0],
                styled_pixels: 2.0,
                is_fine: true,
            },
        }
    }
}

/// What a quality level buys.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Detail {
    pub samples: u32,
    pub cascades: usize,
    /// The shadow map's largest side in texels and, below that limit, its texels per row of the picture.
    pub shadow_side: u32,
    pub shadow_density: u32,
    pub shadow_taps: u32,
    /// The pixels that a lot must cover for shadows to be mapped rather than averaged.
    pub shadow_pixels: f64,
    /// The reflection target's downsampling factor.
    pub reflection_shrink: u32,
    /// The pixels that a lot must cover for what stands on it to be reflected.
    pub reflection_pixels: f64,
    /// The same for solids of each LOD to be drawn, and for buildings to have a style.
    pub lod_pixels: [f64; 4],
    pub styled_pixels: f64,
    /// Markings, cars, fine ripples, SSAO, bloom and depth of field.
    pub is_fine: bool,
}

impl Detail {
    /// A shadow map's cost grows with its own size, so a small picture gets a small one.
    pub fn shadow_side_for(&self, [width, height]: [u32; 2]) -> u32 {
        /// The side is rounded up to this, so that the map is seldom reallocated as a window is resized.
        const STEP: u32 = 256;
        (self.shadow_density * height.max(width * 9 / 16)).next_multiple_of(STEP).min(self.shadow_side)
    }
}

#[derive(Clone)]
pub(crate) struct Frame {
    pub buildings: Transition,
    /// Islands, streets and trees follow the cells at their own, slower pace.
    pub land: Transition,
    /// Holds blinkers half built so that they don't strobe. The picture is then not exact.
    pub steady_blinkers: bool,
    pub camera: Camera,
    pub hour: f64,
    pub weather: Weather,
    /// The animation time of traffic, water and clouds.
    pub seconds: f64,
    /// In a loop, the period of that animation.
    pub loop_seconds: Option<f64>,
    /// Below 1 while fading to black.
    pub brightness: f64,
    pub look: Look,
}

impl Frame {
    /// Blinkers would flash more than once a second at this many generations a second.
    pub const STROBING_SPEED: f64 = 2.0;

    /// A frame of exactly this generation, with no transition.
    pub fn still(city: Snapshot, camera: Camera, settings: &Settings) -> Self {
        Self {
            look: Look::new(settings, &city.plan.land),
            buildings: Transition::at_rest(city.clone()),
            land: Transition::at_rest(city),
            steady_blinkers: false,
            camera,
            hour: settings.hour(),
            weather: settings.weather().into(),
            seconds: 0.0,
            loop_seconds: None,
            brightness: 1.0,
        }
    }

    /// The same view of exactly this generation.
    pub fn at_rest(self, city: Snapshot) -> Self {
        Self {
            buildings: Transition::at_rest(city.clone()),
            land: Transition::at_rest(city),
            steady_blinkers: false,
            ..self
        }
    }

    pub fn city(&self) -> &Snapshot {
        &self.buildings.to
    }

    /// Whether both give the very same picture.
    pub fn is_same_picture(&self, other: &Self) -> bool {
        let Self { buildings, land, steady_blinkers, camera, hour, weather, seconds, loop_seconds, brightness, look } =
            self;
        let is_same = |own: &Transition, others: &Transition| own.has_same_ends(others) && own.part() == others.part();
        is_same(buildings, &other.buildings)
            && is_same(land, &other.land)
            && (*steady_blinkers, *camera, *weather, look)
                == (other.steady_blinkers, other.camera, other.weather, &other.look)
            && (*hour, *seconds, *loop_seconds, *brightness)
                == (other.hour, other.seconds, other.loop_seconds, other.brightness)
    }

    pub fn light(&self) -> Daylight {
        self.weather.filter(Daylight::at(self.hour).in_style(self.look.style)).with_skyglow(self.look.style)
    }

    /// The height of the water, or of flat dry ground.
    pub fn sea_level(&self) -> f64 {
        if self.look.ground == Ground::Lagoon { crate::scenery::WATER_LEVEL.into() } else { 0.0 }
    }
}
