//! The one thing that all scenery is made of: a shared shape, stretched, tapered and turned.

use std::ops::Range;

use glam::Vec2;

use super::Colour;

/// Buildings stand at height 0 on any flat ground, so the lagoon lies below that.
pub(crate) const WATER_LEVEL: f32 = -0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    /// Tapered, it is also every roof and spire.
    Box,
    Drum,
    Dome,
    /// The crown of a tree.
    Crown,
    /// A boat, with its bow to the east.
    Hull,
    /// Bridges that run east, of one arch and of three.
    Bridge,
    Viaduct,
    /// A lug sail that runs east to its mast, and bellies to both sides.
    Sail,
    /// A windmill's four sails and the cross that bears them, which face north and south.
    Vanes,
    Spars,
    /// A windmill's wheel of eight jib sails.
    Wheel,
    /// A level rectangle at the top of its pose, and its north-west half.
    Sheet,
    Gusset,
}

impl Shape {
    pub const ALL: [Self; 13] = {
        use Shape::*;
        [Box, Drum, Dome, Crown, Hull, Bridge, Viaduct, Sail, Vanes, Spars, Wheel, Sheet, Gusset]
    };

    pub fn is_level(self) -> bool {
        matches!(self, Self::Sheet | Self::Gusset)
    }

    /// Each arch as its middle and half width, on a span from -1 to 1, and its share of the shape's height.
    pub(super) fn arches(self) -> &'static [[f32; 3]] {
        match self {
            Self::Bridge => &[[0.0, 0.8, 0.78]],
            Self::Viaduct => &[[-0.62, 0.27, 0.6], [0.0, 0.3, 0.79], [0.62, 0.27, 0.6]],
            _ => &[],
        }
    }

    /// The share of the shape's height that is open under an arch, at a place from -1 to 1 along the span.
    pub fn underside(self, along: f32) -> f32 {
        // An arch is made of straight pieces, which hang a little inside its curve.
        let open = |[middle, half_width, height]: &[f32; 3]| {
            0.96 * height * (1.0 - ((along - middle) / half_width).powi(2)).max(0.0).sqrt()
        };
        self.arches().iter().map(open).fold(0.0, f32::max)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Material {
    Plain,
    Tiles,
    Metal,
    Timber,
    Masonry,
    Quay,
    Paving,
    Lawn,
    /// Dry grass and bare stone in patches.
    Scrub,
    Foliage,
    Canvas,
    Gilt,
    /// Glows at night.
    Lamp,
    /// Glows less, and so keeps its colour.
    Tube,

    Windows,
    Shutters,
    Palazzo,
    Loggia,
    Arcade,
    Belfry,
    Slits,
    Piers,
    Ribbons,
    Curtain,
    Factory,
    /// Its windows are empty and dark.
    Ruin,
    /// From here to `Sign`, the accent colours doors, windows or lights instead of the top.
    Whitewash,
    Portico,
    Capsules,
    Outlined,
    Sign,

    /// The rest are marks (decals) on what lies below. A wash trails from one boat, and a wake from a whole convoy.
    Foam,
    Wash,
    Wake,
    Shallows,
    Lamplight,
}

impl Material {
    #[rustfmt::skip]
    pub const ALL: [Self; Self::Lamplight as usize + 1] = {
        use Material::*;
        [
            Plain, Tiles, Metal, Timber, Masonry, Quay, Paving, Lawn, Scrub, Foliage, Canvas, Gilt, Lamp, Tube,
            Windows, Shutters, Palazzo, Loggia, Arcade, Belfry, Slits, Piers, Ribbons, Curtain, Factory, Ruin,
            Whitewash, Portico, Capsules, Outlined, Sign,
            Foam, Wash, Wake, Shallows, Lamplight,
        ]
    };

    pub fn has_windows(self) -> bool {
        (Self::Windows as u8..=Self::Sign as u8).contains(&(self as u8))
    }

    pub fn is_mark(self) -> bool {
        matches!(self, Self::Foam | Self::Wash | Self::Wake | Self::Shallows | Self::Lamplight)
    }
}

/// Level of detail, coarsest first: from how far off a solid is worth drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Lod {
    Mass,
    /// A low mass at the foot of others, or a cut corner of flat ground. Seldom worth a shadow or a reflection.
    Footing,
    Detail,
    Trim,
}

impl Lod {
    pub const ALL: [Self; 4] = [Self::Mass, Self::Footing, Self::Detail, Self::Trim];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Still,
    /// Spins about the horizontal axis through its middle, which runs south before `turn` is applied.
    Turning,
    /// Bobs.
    Afloat,
    /// Bobs, and circles the middle of its lot.
    Sailing,
    /// Circles the middle of its lot quickly.
    Soaring,
    /// Rises on the wind, swells and thins away, in a loop. The solid's `turn` is its starting phase.
    Drifting,
}

/// A drifting solid stays within this many lots of where it starts.
pub(crate) const SMOKE_DRIFT: f64 = 3.2;

impl Motion {
    /// Airborne solids do not count toward a building's size, and are left out of exported models.
    pub fn is_airborne(self) -> bool {
        matches!(self, Self::Soaring | Self::Drifting)
    }
}

/// Lengths are in lots. In each `Vec2`, x runs east and y south.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    /// From the middle of the lot.
    pub centre: Vec2,
    /// Before turning.
    pub half_size: Vec2,
    pub bottom: f32,
    pub top: f32,
    /// The share of each side that is left at the top.
    pub taper: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Solid {
    /// Column and row in its tile.
    pub lot: [u8; 2],
    pub shape: Shape,
    pub material: Material,
    pub lod: Lod,
    pub motion: Motion,
    pub pose: Pose,
    /// Radians about its centre, from east toward south.
    pub turn: f32,
    pub colour: Colour,
    /// For the faces that the material is not meant for: the top of a wall, or the gable of a roof.
    pub accent: Colour,
    /// The spare height above an optional part, in lots. The part is hidden while this is negative.
    pub(super) headroom: f32,
    /// Whether a solid of `Lod::Mass`, such as a roof, hides its top face.
    pub is_roofed: bool,
}

impl Solid {
    /// Whether it is neither in the air nor only a mark.
    pub fn is_tangible(&self) -> bool {
        !self.motion.is_airborne() && !self.material.is_mark()
    }

    pub fn posed(&self, pose: Pose) -> Self {
        Self { pose, ..*self }
    }

    /// The strip of light that the shaders paint along the top of some walls, as a solid of its own.
    pub fn cornice_light(&self) -> Option<Self> {
        let Pose { half_size, taper, top, .. } = self.pose;
        let pose = Pose {
            half_size: half_size * taper + 0.008,
            bottom: top - 0.1,
            top: top - 0.04,
            taper: Vec2::ONE,
            ..self.pose
        };
        let is_lit = self.material.has_windows() && self.material.glazing().cornice > 0.0;
        is_lit.then_some(Self { material: Material::Tube, lod: Lod::Detail, colour: self.accent, pose, ..*self })
    }

    pub(super) fn tapered(&mut self, taper: impl Into<Vec2>) -> &mut Self {
        self.pose.taper = taper.into();
        self
    }

    pub(super) fn pointed(&mut self) -> &mut Self {
        self.tapered(Vec2::ZERO)
    }

    pub(super) fn turned(&mut self, turn: f32) -> &mut Self {
        self.turn = turn;
        self
    }

    pub(super) fn accented(&mut self, accent: Colour) -> &mut Self {
        self.accent = accent;
        self
    }

    pub(super) fn needing(&mut self, headroom: f32) -> &mut Self {
        self.headroom = headroom;
        self
    }

    pub(super) fn roofed(&mut self) -> &mut Self {
        self.is_roofed = true;
        self
    }

    pub(super) fn footing(&mut self) -> &mut Self {
        self.lod = Lod::Footing;
        self
    }

    pub(super) fn detail(&mut self) -> &mut Self {
        self.lod = Lod::Detail;
        self
    }

    pub(super) fn trim(&mut self) -> &mut Self {
        self.lod = Lod::Trim;
        self
    }
}

/// A rectangle, measured from the middle of a lot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Plot {
    pub low: Vec2,
    pub high: Vec2,
}

impl Plot {
    pub fn between(one: Vec2, other: Vec2) -> Self {
        Self { low: one.min(other), high: one.max(other) }
    }

    pub fn around(centre: Vec2, half_size: impl Into<Vec2>) -> Self {
        let half_size = half_size.into();
        Self { low: centre - half_size, high: centre + half_size }
    }

    pub fn square(centre: Vec2, half_side: f32) -> Self {
        Self::around(centre, Vec2::splat(half_side))
    }

    pub fn centre(self) -> Vec2 {
        (self.low + self.high) / 2.0
    }

    pub fn half_size(self) -> Vec2 {
        (self.high - self.low) / 2.0
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { low: self.low + by, high: self.high + by }
    }

    /// A unit vector along the longer side: east or south.
    pub fn long_axis(self) -> Vec2 {
        if self.half_size().x >= self.half_size().y { Vec2::X } else { Vec2::Y }
    }

    /// A centred square whose side is `share` of the plot's shorter side.
    pub fn core(self, share: f32) -> Self {
        Self::square(self.centre(), self.half_size().min_element() * share)
    }

    /// The point at `place`, which runs from -1 to 1 between opposite edges.
    pub fn at(self, place: impl Into<Vec2>) -> Vec2 {
        self.centre() + self.half_size() * place.into()
    }
}

/// Adds solids to one lot. Heights count from its floor.
pub(super) struct Builder<'a> {
    pub solids: &'a mut Vec<Solid>,
    pub lot: [u8; 2],
    pub floor: f32,
    pub motion: Motion,
}

impl<'a> Builder<'a> {
    pub fn new(solids: &'a mut Vec<Solid>, (column, row): (i32, i32)) -> Self {
        Self { solids, lot: [column as u8, row as u8], floor: 0.0, motion: Motion::Still }
    }

    pub fn add(
        &mut self,
        shape: Shape,
        material: Material,
        colour: Colour,
        plot: Plot,
        rise: Range<f32>,
    ) -> &mut Solid {
        let (bottom, top) = (self.floor + rise.start, self.floor + rise.end);
        self.solids.push_mut(Solid {
            lot: self.lot,
            shape,
            material,
            lod: Lod::Mass,
            motion: self.motion,
            pose: Pose { centre: plot.centre(), half_size: plot.half_size(), bottom, top, taper: Vec2::ONE },
            turn: 0.0,
            colour,
            accent: colour,
            headroom: 0.0,
            is_roofed: false,
        })
    }

    pub fn block(&mut self, material: Material, colour: Colour, plot: Plot, rise: Range<f32>) -> &mut Solid {
        self.add(Shape::Box, material, colour, plot, rise)
    }

    pub fn drum(&mut self, material: Material, colour: Colour, plot: Plot, rise: Range<f32>) -> &mut Solid {
        self.add(Shape::Drum, material, colour, plot, rise)
    }

    pub fn sheet(&mut self, material: Material, colour: Colour, plot: Plot, level: f32) -> &mut Solid {
        self.add(Shape::Sheet, material, colour, plot, level..level)
    }

    /// A thin upright.
    pub fn post(&mut self, colour: Colour, place: Vec2, half_side: f32, rise: Range<f32>) -> &mut Solid {
        self.block(Material::Plain, colour, Plot::square(place, half_side), rise)
    }
}
