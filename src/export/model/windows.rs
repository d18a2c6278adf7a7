//! The pictures that give walls their windows. Each style has a strip of them, so that one material serves for all.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use super::meshes::{TextureImage, encoded};
use crate::{
    city::Growth,
    scenery::{Corner, Glazing, Material, Solid},
};

/// The side of one window's square, in pixels, and how many of those make a strip.
const SIDE: u32 = 28;
const STRIP: u32 = 16;

const INTERIOR: Vec3 = Vec3::new(0.04, 0.07, 0.12);
const SKY_IN_GLASS: Vec3 = Vec3::new(0.04, 0.13, 0.2);
const SHUTTER: Vec3 = Vec3::new(0.05, 0.24, 0.26);

pub(super) struct Windows {
    styles: Vec<Material>,
}

#[derive(Clone, Copy, PartialEq)]
enum Spot {
    Wall,
    Spandrel,
    Shutter,
    Pane,
}

impl Windows {
    pub fn new(growth: Growth) -> Self {
        // Buildings that grow for ever have one style, and outgrow any strip. Alone, it can repeat.
        let is_used =
            |style: &Material| style.has_windows() && (growth == Growth::Skyline || *style == Material::Windows);
        Self { styles: Material::ALL.into_iter().filter(is_used).collect() }
    }

    /// For a corner of a wall. Zero is bare wall.
    pub fn texel(&self, solid: &Solid, corner: &Corner) -> Vec2 {
        let (pose, period) = (solid.pose, solid.material.glazing().period);
        let strip = self.styles.iter().position(|style| *style == solid.material).unwrap_or_default() as f32;
        let most = if self.styles.len() > 1 { STRIP as f32 } else { f32::MAX };
        let columns = (2.0 * corner.span.dot(pose.half_size) / period[0] - 0.2).round().clamp(1.0, most);
        let rows = ((pose.top - pose.bottom) / period[1] + 0.3).floor().max(1.0);
        let along = corner.along.element_sum() / if corner.is_on_a_curve() { PI } else { 1.0 };
        let column = strip * STRIP as f32 + (along + 1.0) / 2.0 * columns;
        Vec2::new(column / (self.styles.len() as u32 * STRIP) as f32, (1.0 - corner.place.y) * rows)
    }

    /// What the wall's colour is multiplied by, the roughness in green, and the sky that the glass shows.
    pub fn pictures(&self) -> [TextureImage; 3] {
        let colour = self.picture("windows", |spot, glazing| match spot {
            Spot::Wall => Vec3::ONE,
            Spot::Spandrel => Vec3::splat(1.0 - glazing.spandrel),
            Spot::Shutter => SHUTTER,
            Spot::Pane => INTERIOR,
        });
        // It is read as it is, not as sRGB.
        let roughness = self.picture("window roughness", |spot, glazing| {
            Vec3::Y * if spot == Spot::Pane && glazing.mirror > 0.0 { 0.04 } else { 0.8 }
        });
        let sky = self
            .picture("sky in windows", |spot, glazing| SKY_IN_GLASS * glazing.mirror * f32::from(spot == Spot::Pane));
        [colour, roughness, sky]
    }

    fn picture(&self, name: &'static str, light: impl Fn(Spot, &Glazing) -> Vec3) -> TextureImage {
        let mut pixels = Vec::new();
        for (row, style) in (0..SIDE).flat_map(|row| self.styles.iter().map(move |style| (row, style))) {
            let glazing = style.glazing();
            let pixel = |column: u32| {
                let points = [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]]
                    .map(|point| (Vec2::new(column as f32, row as f32) + Vec2::from(point)) / SIDE as f32);
                encoded(points.into_iter().map(|point| light(spot(point, &glazing), &glazing)).sum::<Vec3>() / 4.0)
            };
            pixels.extend((0..SIDE).map(pixel).collect::<Vec<_>>().repeat(STRIP as usize));
        }
        TextureImage { name, width: self.styles.len() as u32 * STRIP * SIDE, pixels }
    }
}

/// At a point of a window's square, from its top left. `shaders/facades.wgsl` draws the same, with more ornament.
fn spot(point: Vec2, glazing: &Glazing) -> Spot {
    const ARCH_RISE: f32 = 0.2;
    const SHUTTER_WIDTH: f32 = 0.17;
    let (aside, up, half_size) = ((point.x - 0.5).abs(), 0.48 - point.y, Vec2::from(glazing.opening) / 2.0);
    let into_arch = ((up - half_size.y) / ARCH_RISE + 1.0).clamp(0.0, 1.0) * glazing.arch;
    match up.abs() < half_size.y {
        true if aside < half_size.x * (1.0 - into_arch * into_arch).sqrt() => Spot::Pane,
        true if aside < half_size.x + SHUTTER_WIDTH && glazing.shutters > 0.0 => Spot::Shutter,
        false if aside < half_size.x => Spot::Spandrel,
        _ => Spot::Wall,
    }
}
