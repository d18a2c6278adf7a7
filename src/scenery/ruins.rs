//! What stands for a dying cell: a roofless shell that crumbles, or on open water a wreck that sinks.
//!
//! Each has the same parts in every state, so that it moves smoothly from one to the next.

use glam::{FloatExt, Vec2};

use super::{
    Colour, Lod, Material, Motion, Shape, WATER_LEVEL,
    colour::{self, FOAM, TARRED, TIMBER, hex},
    dice::Dice,
    solid::{Builder, Plot},
};

const OLD_STONE: Colour = hex(0xc9bca0);
const MOSS: Colour = hex(0x6c8c4c);
const ASH: Colour = hex(0x7a6c58);
const IVY: Colour = hex(0x4a7c42);

const HALF_SIDE: f32 = 0.33;
const HALF_THICKNESS: f32 = 0.04;

/// The height of a ruin's highest corner in lots, when new and when nearly gone.
const HEIGHTS: (f32, f32) = (0.56, 0.1);

pub(super) struct Ruin {
    /// From 0 to just under 1.
    pub decay: f32,
    /// The colour of a cottage's walls.
    pub wall: Colour,
    /// How far down its footing must go.
    pub depth: f32,
    pub is_afloat: bool,
    pub dice: Dice,
}

impl Ruin {
    fn stone(&self) -> Colour {
        colour::blend(colour::blend(self.wall, OLD_STONE, 0.5 + 0.5 * self.decay), MOSS, 0.75 * self.decay * self.decay)
    }

    fn height(&self) -> f32 {
        HEIGHTS.0.lerp(HEIGHTS.1, self.decay)
    }

    /// Builds the simple form that is seen from afar.
    pub fn heap(&self, build: &mut Builder) {
        let (plot, colour) = (Plot::square(Vec2::ZERO, HALF_SIDE), colour::shade(self.stone(), 0.85));
        let top = 0.6 * self.height() + if self.is_afloat { 0.8 * WATER_LEVEL * self.decay } else { 0.0 };
        build.block(Material::Plain, colour, plot, -self.depth..top).accented(colour::blend(ASH, colour, self.decay));
    }

    pub fn build(mut self, build: &mut Builder, finest: Lod) {
        // A wreck swings round as it goes down.
        let swing = if self.is_afloat { self.dice.between(-0.5..0.5) * (0.35 + self.decay) } else { 0.0 };
        let floor = if self.is_afloat { WATER_LEVEL + 0.1 - 0.15 * self.decay } else { 0.03 };
        let (axis, stone) = (
            Vec2::from_angle(swing).rotate(self.dice.pick(&[Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y])),
            self.stone(),
        );
        let whole = Plot::square(Vec2::ZERO, HALF_SIDE + 0.05);
        if self.is_afloat {
            build
                .block(Material::Timber, colour::shade(TIMBER, 0.8), whole, WATER_LEVEL - 0.1..floor)
                .turned(swing)
                .footing();
            build
                .sheet(Material::Foam, FOAM, whole.grown(0.1 - 0.3 * self.decay * self.decay), WATER_LEVEL + 0.01)
                .turned(swing)
                .detail();
        } else {
            let ground = colour::blend(ASH, MOSS, self.decay);
            build.block(Material::Quay, OLD_STONE, whole, -self.depth..floor).accented(ground).footing();
        }
        let height = self.height() * self.dice.between(0.55..1.25);
        // Each wall falls away from one end. The first keeps its windows longest.
        for (side, share) in (0..).zip([1.0, 0.45, 0.7, 0.25]) {
            let out = (0..side).fold(axis, |out, _| out.perp());
            let top = floor + (height * share * self.dice.between(0.75..1.1)).max(0.075);
            let (length, end) = (HALF_SIDE * self.dice.between(0.42..0.7), if side % 2 == 0 { 1.0 } else { -1.0 });
            let part = |from_middle: f32, half_length: f32| {
                Plot::around(
                    out * (HALF_SIDE - HALF_THICKNESS) + out.perp() * end * from_middle,
                    [HALF_THICKNESS, half_length],
                )
            };
            let (shade, turn) = (colour::shade(stone, self.dice.between(0.88..1.05)), out.to_angle());
            let material = if side == 0 { Material::Ruin } else { Material::Masonry };
            let wall = build.block(material, shade, part(HALF_SIDE - length, length), floor - 0.03..top);
            wall.tapered([1.0, self.dice.between(0.45..0.85)]).turned(turn).lod =
                if side % 2 == 0 { Lod::Mass } else { Lod::Footing };
            let stump = floor - 0.03..floor.lerp(top, 0.38);
            build
                .block(Material::Masonry, colour::shade(shade, 0.9), part(0.0, HALF_SIDE), stump)
                .turned(turn)
                .detail();
        }
        if finest >= Lod::Detail {
            self.debris(build, floor, axis);
        }
    }

    fn debris(mut self, build: &mut Builder, floor: f32, axis: Vec2) {
        let mut place = || Vec2::new(self.dice.between(-0.2..0.2), self.dice.between(-0.2..0.2));
        let (rubble, beam, weeds) = (place(), place(), place());
        let (turn, luck) = (self.dice.between(0.0..3.1), self.dice.roll());
        let pile = Plot::square(rubble, 0.13 + 0.08 * self.decay);
        build
            .block(Material::Masonry, colour::shade(self.stone(), 0.8), pile, floor..floor + 0.1)
            .tapered([0.3; 2])
            .turned(turn)
            .detail();
        let post = floor..floor + 0.05 + 1.1 * self.height() * (1.0 - self.decay);
        if luck > 0.7 {
            build.post(TARRED, -axis * 0.2 + beam * 0.4, 0.016, post).trim();
        }
        if self.is_afloat {
            build.motion = Motion::Afloat;
            let plank = Plot::around((beam - axis * 0.3) * (1.0 + 0.5 * self.decay), [0.17, 0.025]);
            build.block(Material::Timber, TIMBER, plank, WATER_LEVEL..WATER_LEVEL + 0.025).turned(turn + 1.0).trim();
        } else if luck < 0.7 {
            let size = (0.07 + 0.2 * self.decay) * (1.2 - luck);
            build
                .add(Shape::Crown, Material::Foliage, IVY, Plot::square(weeds * 1.4, size), floor..floor + 1.7 * size)
                .detail();
        }
    }
}
