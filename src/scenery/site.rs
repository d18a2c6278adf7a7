//! One cell's building as it goes up, and the parts that blueprints share.
//!
//! A lasting building is built twice, young and full grown, and each part is interpolated between the two. So a
//! blueprint must add the same parts in the same order at any size.

use std::{f32::consts::TAU, ops::Range};

use glam::Vec2;

use super::{
    Colour, Lod, Material, Motion, Shape, Solid,
    colour::{self, IRON, IVORY},
    contours::Hillside,
    dice::Dice,
    mask::SIDES,
    solid::{Builder, Plot},
};

pub(super) const STOREY: f32 = 0.3;

/// A roof's height over its half span: 38°.
const PITCH: f32 = 0.78;
const OVERHANG: f32 = 0.055;

/// On a side that is joined, a ledge stands out only enough not to flicker against the wall.
const LEAST_LEDGE: f32 = 0.01;

const SMOKE: Colour = colour::hex(0xd9dbe6);
const PUFFS: u8 = 7;

pub(super) struct Site<'a> {
    pub build: Builder<'a>,
    pub plot: Plot,
    /// The building's plot when full grown.
    pub grown_plot: Plot,
    /// Whether the building is fused to its neighbour to the west, north, east and south.
    pub joined: [bool; 4],
    /// In lots above the floor. An ordinary building's top must be exactly here; a landmark takes it only as a guide.
    pub height: f32,
    /// The building's true height when full grown, in lots.
    pub stature: f32,
    pub is_on_a_slope: bool,
    /// Only for a house that spreads.
    pub hillside: Option<Hillside<'a>>,
    /// Finer solids are discarded, so a blueprint may skip them, as long as its other dice rolls stay the same.
    pub finest: Lod,
    pub wall: Colour,
    pub roof: Colour,
    /// For domes and spires.
    pub metal: Colour,
    pub patina: Colour,
    pub slate: Colour,
    pub dice: Dice,
    /// Dice that give the same rolls to every cell in this quarter of the city.
    pub quarter: Dice,
}

impl Site<'_> {
    fn moved_out(&self, plot: Plot, free: f32, joined: f32) -> Plot {
        let [west, north, east, south] = self.joined.map(|is_joined| if is_joined { joined } else { free });
        Plot { low: plot.low - Vec2::new(west, north), high: plot.high + Vec2::new(east, south) }
    }

    /// The plot, set back only on the sides that are not joined, so that a cluster steps up toward its middle.
    pub fn stepped(&self, setback: f32) -> Plot {
        let most = 0.6 * self.plot.half_size().min_element();
        self.moved_out(self.plot, -setback.min(most), 0.0)
    }

    pub fn ledge_plot(&self, plot: Plot, reach: f32) -> Plot {
        self.moved_out(plot, reach, LEAST_LEDGE)
    }

    /// The level `depth` below the top. While the building is low, its crown is squeezed into its upper half.
    pub fn below_top(&self, depth: f32, whole_crown: f32) -> f32 {
        self.height - depth * (0.5 * self.height / whole_crown).min(1.0)
    }

    /// Unit vectors toward the sides that are not joined.
    pub fn free_sides(&self) -> impl Iterator<Item = Vec2> + use<> {
        let free = SIDES.into_iter().zip(self.joined).filter(|(_, is_joined)| !is_joined);
        free.map(|((east, south), _)| Vec2::new(east as f32, south as f32))
    }

    /// The direction of the roof's ridge: along a row of joined houses, or else at random.
    pub fn ridge(&mut self) -> Vec2 {
        let [west, north, east, south] = self.joined;
        let likes_east = self.dice.chance(0.5);
        let runs_east = if (west || east) == (north || south) { likes_east } else { west || east };
        if runs_east { Vec2::X } else { Vec2::Y }
    }

    /// The level of the eaves of a roof over `plot` whose ridge is the building's top.
    pub fn eaves(&self, plot: Plot) -> f32 {
        let rise = PITCH * (plot.half_size().min_element() + OVERHANG);
        self.below_top(rise, rise * 1.2)
    }

    pub fn corner(&mut self, share: f32) -> Vec2 {
        self.plot.at([self.dice.pick(&[-share, share]), self.dice.pick(&[-share, share])])
    }

    pub fn walls(&mut self, material: Material, plot: Plot, rise: Range<f32>) -> &mut Solid {
        self.build.block(material, self.wall, plot, rise).accented(colour::shade(self.roof, 0.8))
    }

    pub fn trim_colour(&self) -> Colour {
        colour::blend(self.wall, IVORY, 0.72)
    }

    /// A pale band whose top is at `level`.
    pub fn cornice(&mut self, plot: Plot, level: f32, reach: f32) -> &mut Solid {
        let (plot, colour) = (self.ledge_plot(plot, reach), self.trim_colour());
        self.build.block(Material::Plain, colour, plot, level - 0.02 - 0.6 * reach..level).detail()
    }

    /// A tiled roof. `ridge` is its taper: 0 across the ridge, and along it 1 for gables or less for hips.
    pub fn pitched_roof(&mut self, plot: Plot, rise: Range<f32>, ridge: Vec2) -> &mut Solid {
        let plot = self.ledge_plot(plot, OVERHANG);
        self.build.block(Material::Tiles, self.roof, plot, rise).tapered(ridge).accented(self.wall)
    }

    /// The height from the eaves to the ridge of a hipped roof. A broad one is flatter.
    pub fn roof_rise(plot: Plot) -> f32 {
        let half_span = plot.half_size().min_element() + OVERHANG;
        0.68 * half_span / (1.0 + 0.12 * half_span)
    }

    /// `grown` is the plot when full grown, which sets the roof's shape. Returns the level of the ridge.
    pub fn hipped_roof(&mut self, plot: Plot, grown: Plot, eaves: f32) -> f32 {
        let (ridge, size) = (eaves + Self::roof_rise(plot), grown.half_size());
        let taper = (size - 0.85 * size.min_element()) / size * grown.long_axis();
        self.build
            .block(Material::Tiles, self.roof, plot.grown(1.5 * OVERHANG), eaves..ridge)
            .tapered(taper)
            .accented(self.wall);
        ridge
    }

    /// A chimney with a flared pot, for a broad roof.
    pub fn flue(&mut self, place: Vec2, rise: Range<f32>) {
        let neck = rise.end - 0.07;
        self.build.post(colour::shade(self.wall, 0.95), place, 0.06, rise.start..neck).detail();
        self.build.post(colour::shade(self.roof, 0.6), place, 0.085, neck..rise.end).trim();
    }

    /// A dome on a drum, with a lantern.
    pub fn cupola(&mut self, plot: Plot, from: f32) {
        let (radius, stone) = (plot.half_size().x, self.trim_colour());
        let [spring, crown, tip] = [1.25, 2.3, 2.75].map(|radii| from + radii * radius);
        self.build.drum(Material::Loggia, stone, plot, from..spring);
        self.build.drum(Material::Plain, stone, plot.core(1.08), spring - 0.08 * radius..spring).detail();
        self.build.add(Shape::Dome, Material::Metal, self.patina, plot.core(1.02), spring..crown);
        self.build.drum(Material::Belfry, stone, plot.core(0.2), crown - 0.05 * radius..tip);
        self.build.drum(Material::Metal, self.patina, plot.core(0.25), tip..tip + 0.5 * radius).pointed();
    }

    pub fn stack(&mut self, place: Vec2, rise: Range<f32>, radius: f32) {
        let (plot, top) = (Plot::square(place, radius), rise.end);
        self.build
            .drum(Material::Masonry, colour::shade(self.wall, 1.12), plot, rise)
            .tapered([0.68; 2])
            .accented(self.roof);
        self.build.drum(Material::Plain, self.trim_colour(), plot.core(0.84), top - 0.16..top - 0.08).detail();
        for puff in 0..if self.dice.chance(0.6) { PUFFS } else { 0 } {
            let smoke = self.build.add(
                Shape::Crown,
                Material::Plain,
                SMOKE,
                plot.core(2.2),
                top - 1.5 * radius..top + 2.5 * radius,
            );
            smoke.turned(f32::from(puff) / f32::from(PUFFS) * TAU).detail().motion = Motion::Drifting;
        }
    }

    /// Builds a blueprint that was made for one lot on a wider `plot`, with all its parts in proportion.
    pub fn enlarged(&mut self, plot: Plot, height: f32, blueprint: impl FnOnce(&mut Self)) {
        const USUAL_HALF_SIDE: f32 = 0.45;
        let (scale, first, floor) =
            (plot.half_size().min_element() / USUAL_HALF_SIDE, self.build.solids.len(), self.build.floor);
        (self.plot, self.height, self.joined) =
            (Plot::around(Vec2::ZERO, plot.half_size() / scale), height / scale, [false; 4]);
        blueprint(self);
        for Solid { pose, .. } in &mut self.build.solids[first..] {
            (pose.centre, pose.half_size) = (plot.centre() + pose.centre * scale, pose.half_size * scale);
            [pose.bottom, pose.top] = [pose.bottom, pose.top].map(|level| floor + (level - floor) * scale);
        }
    }

    /// Builds something on ground of another height.
    pub fn on_floor(&mut self, floor: f32, blueprint: impl FnOnce(&mut Self)) {
        let usual = std::mem::replace(&mut self.build.floor, floor);
        blueprint(self);
        self.build.floor = usual;
    }

    /// A flat roof behind a pale rim, whose top is at `level`.
    pub fn terrace(&mut self, plot: Plot, level: f32) {
        self.cornice(plot, level - 0.004, 0.025);
        self.build.sheet(Material::Metal, colour::shade(self.roof, 0.8), plot.grown(-0.04), level).detail();
    }

    pub fn dome(&mut self, plot: Plot, rise: Range<f32>) {
        self.build.add(Shape::Dome, Material::Metal, self.metal, plot, rise);
    }

    /// A needle up to the building's top.
    pub fn finial(&mut self, place: Vec2, from: f32, half_side: f32) {
        let colour = colour::blend(self.roof, IVORY, 0.35);
        self.build.post(colour, place, half_side, from..self.height).tapered([0.2; 2]);
    }

    pub fn chimney(&mut self, from: f32) {
        let (place, top) = (self.corner(0.55), self.height - 0.03);
        self.build.post(colour::shade(self.wall, 0.92), place, 0.045, from..top).detail();
        self.build.post(colour::shade(self.roof, 0.6), place, 0.06, top..self.height).trim();
    }

    /// A slab on the middle of a side, which runs `half_length` each way along the wall and stands `reach` out.
    pub fn on_side(&self, side: Vec2, half_length: f32, reach: f32) -> Plot {
        Plot::around(self.plot.at(side), side.abs() * reach + side.perp().abs() * half_length)
    }

    /// Adds balconies to some of the free sides, on storeys below the level `under`.
    pub fn balconies(&mut self, under: f32) {
        for side in self.free_sides() {
            let (is_wanted, half_length) = (self.dice.chance(0.55), self.dice.pick(&[0.13, 0.3]));
            let first = self.dice.pick(&[1, 2]);
            let floors = (first..12).step_by(2).map(|floor| floor as f32 * STOREY);
            let (plot, stone, stature) = (self.on_side(side, half_length, 0.065), self.trim_colour(), self.stature);
            for level in floors.take_while(|level| is_wanted && level + STOREY < stature) {
                let (headroom, rail) = (under - level - STOREY, plot.grown(-0.008));
                self.build.block(Material::Plain, stone, plot, level + 0.01..level + 0.035).needing(headroom).trim();
                self.build.block(Material::Timber, IRON, rail, level + 0.035..level + 0.09).needing(headroom).trim();
            }
        }
    }

    /// Adds shop awnings to the sides that are not joined.
    pub fn awnings(&mut self) {
        for side in self.free_sides() {
            let cloth = self.dice.pick(&[IVORY, colour::hex(0x2f6f66), colour::hex(0x9c3a30)]);
            let plot = self.on_side(side, 0.7 * self.plot.half_size().min_element(), 0.09);
            self.build.block(Material::Metal, cloth, plot, 0.24..0.31).tapered(side.perp().abs()).trim();
        }
    }

    /// A small gabled window on each free side that faces across `ridge`.
    pub fn dormers(&mut self, eaves: f32, ridge: Vec2) {
        for side in self.free_sides().filter(|side| side.dot(ridge) == 0.0) {
            let half_size = side.abs() * 0.14 + side.perp().abs() * 0.085;
            let (plot, top) = (Plot::around(self.plot.at(side) - side * 0.17, half_size), eaves + 0.21);
            let headroom = self.height - top - 0.08;
            self.build.block(Material::Windows, self.trim_colour(), plot, eaves..top).needing(headroom).trim();
            let roof = self.build.block(Material::Tiles, self.roof, plot.grown(0.02), top..top + 0.08);
            roof.tapered(side.abs()).accented(self.wall).needing(headroom).trim();
        }
    }
}
