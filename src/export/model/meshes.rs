//! Triangles, gathered by what they are a part of and what they are made of.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::parts::PartKind;
use crate::scenery::Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Finish {
    Walls,
    Roofs,
    Trim,
    Lamps,
    /// The one material of whatever is no building.
    Own,
    /// Where a plot is cut out of the land.
    Earth,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PrimitiveKey {
    pub kind: PartKind,
    pub finish: Finish,
    /// Flat faces need no normals, so they can share their corners.
    pub is_smooth: bool,
}

impl PrimitiveKey {
    pub fn flat(kind: PartKind, finish: Finish) -> Self {
        Self { kind, finish, is_smooth: false }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Vertex {
    /// From the plot's north-west corner.
    pub place: Vec3,
    pub normal: Vec3,
    /// In its material's pictures.
    pub texel: Vec2,
    pub colour: Colour,
}

/// It has few enough vertices for 16-bit indices.
#[derive(Default)]
pub(super) struct Primitive {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u16>,
}

/// In sRGB.
#[derive(Clone)]
pub(super) struct TextureImage {
    pub name: &'static str,
    pub width: u32,
    pub pixels: Vec<Colour>,
}

#[derive(Default)]
pub(super) struct ModelMeshes {
    pub batches: BTreeMap<PrimitiveKey, Vec<Primitive>>,
    /// Of walls: their colour, their roughness, and the sky in their glass.
    pub windows: Option<[TextureImage; 3]>,
    /// Of terrain and water, over the whole plot.
    pub maps: BTreeMap<PartKind, TextureImage>,
    /// The vertices that can still be shared, by their surface, their batch and their bits.
    recent: FxHashMap<(u8, bool, usize, [u32; 8], Colour), u16>,
}

impl ModelMeshes {
    /// What follows shares no vertex with what came before, and is all of one kind.
    pub fn start_piece(&mut self) {
        self.recent.clear();
    }

    /// A convex one, anticlockwise from outside.
    pub fn add_polygon(&mut self, surface: PrimitiveKey, corners: &[Vertex]) {
        for pair in corners.get(1..).unwrap_or_default().windows(2) {
            self.add_triangle(surface, [corners[0], pair[0], pair[1]]);
        }
    }

    fn add_triangle(&mut self, surface: PrimitiveKey, corners: [Vertex; 3]) {
        let [one, other, third] = corners.map(|corner| corner.place);
        // A ridge or a point leaves some faces with no area.
        if (other - one).cross(third - one).length_squared() < 1e-14 {
            return;
        }
        let batches = self.batches.entry(surface).or_default();
        if batches.last().is_none_or(|batch| batch.vertices.len() + 3 >= u16::MAX.into()) {
            batches.push(Primitive::default());
        }
        let count = batches.len();
        let Primitive { vertices, indices } = &mut batches[count - 1];
        for corner in corners {
            let Vertex { place, normal, texel, colour } = corner;
            let bits = [place.x, place.y, place.z, normal.x, normal.y, normal.z, texel.x, texel.y].map(f32::to_bits);
            let index = self
                .recent
                .entry((surface.finish as u8, surface.is_smooth, count, bits, colour))
                .or_insert_with(|| {
                    vertices.push(corner);
                    vertices.len() as u16 - 1
                });
            indices.push(*index);
        }
    }
}

/// The light that an sRGB colour stands for.
pub(super) fn decoded(colour: Colour) -> Vec3 {
    static LIGHT: std::sync::LazyLock<[f32; 256]> = std::sync::LazyLock::new(|| {
        std::array::from_fn(|code| match code as f32 / 255.0 {
            low @ ..0.04045 => low / 12.92,
            high => ((high + 0.055) / 1.055).powf(2.4),
        })
    });
    colour.map(|code| LIGHT[usize::from(code)]).into()
}

pub(super) fn encoded(light: Vec3) -> Colour {
    light.to_array().map(|light| {
        let share = if light < 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(2.4f32.recip()) - 0.055 };
        (share * 255.0).round() as u8
    })
}
