//! Turns the solids on a plot into named meshes.

use glam::{Vec2, Vec3};

use super::{
    cropping::{cropped, cut_sides, wall_under},
    meshes::{Finish, ModelMeshes, PrimitiveKey, Vertex, decoded, encoded},
    parts::{ModelPart, PartKind},
    plot::ModelArea,
    windows::Windows,
};
use crate::{
    failure::{Cancel, Interrupted},
    scenery::{Colour, Corner, Figure, Lod, Material, STONE, Shape, Solid, WATER_LEVEL},
    settings::Effect,
};

/// On a plot of no more lots than this, trees have all their clumps, as they do on screen from close by.
const CLOSE_LOTS: i64 = 128 * 128;

/// A path tracer draws black where two faces coincide, so overlapping pieces are parted by up to so many tiny steps.
const PARTING_STEPS: u32 = 61;
const PARTING_STEP: f32 = 2e-5;

pub(super) fn add(meshes: &mut ModelMeshes, plot: &ModelArea, cancel: &Cancel) -> Result<(), Interrupted> {
    let mut figures = Shape::ALL.map(Figure::of);
    if plot.lots.width * plot.lots.height <= CLOSE_LOTS {
        figures[Shape::Crown as usize] = Figure::near_crown();
    }
    let (windows, mut count) = (Windows::new(plot.city.plan.growth), 0);
    meshes.windows = plot.settings.shows(Effect::Facades).then(|| windows.pictures());
    plot.for_each_part(Lod::Trim, cancel, |mut part| {
        count += 1;
        if !(part.kind.is_building() && part.solid.lod == Lod::Mass) {
            let (pose, parting) = (&mut part.solid.pose, (count % PARTING_STEPS) as f32 * PARTING_STEP);
            (pose.top, pose.half_size) =
                (pose.top - parting, pose.half_size - parting.min(pose.half_size.min_element() / 2.0));
        }
        add_part(meshes, &part, &figures[part.solid.shape as usize], &windows, plot.size());
    })
}

fn add_part(meshes: &mut ModelMeshes, part: &ModelPart, figure: &Figure, windows: &Windows, size: Vec2) {
    let (placed, ModelPart { solid, kind, .. }) = (part.placing(), *part);
    meshes.start_piece();
    for triangle in figure.triangles() {
        if solid.is_roofed && triangle[0].normal == Vec3::Y {
            continue;
        }
        let (finish, colour) = paint(part, triangle[0]);
        let (is_smooth, is_glazed) =
            (triangle[0].is_on_a_curve(), finish == Finish::Walls && solid.material.has_windows());
        let corners = triangle.map(|corner| Vertex {
            place: placed(corner),
            normal: if is_smooth { part.normal(corner) } else { Vec3::ZERO },
            texel: if is_glazed { windows.texel(&solid, corner) } else { Vec2::ZERO },
            colour: if solid.shape == Shape::Crown { leaves(&solid, corner) } else { colour },
        });
        let surface = PrimitiveKey { kind, finish, is_smooth };
        if !kind.is_cropped() {
            meshes.add_polygon(surface, &corners);
            continue;
        }
        let corners = cropped(&corners, size);
        meshes.add_polygon(surface, &corners);
        // Paving is only a sheet, which would be seen to float where it is cut.
        for side in cut_sides(&corners, size).filter(|_| kind == PartKind::Islands) {
            meshes
                .add_polygon(surface, &wall_under(side, WATER_LEVEL).map(|corner| Vertex { colour: STONE, ..corner }));
        }
    }
}

/// Of the face that a corner belongs to, as the shaders choose between a solid's two colours.
fn paint(part: &ModelPart, corner: &Corner) -> (Finish, Colour) {
    let Solid { material, colour, accent, lod, .. } = part.solid;
    let is_top = corner.normal.y > 0.8 && !corner.is_on_a_curve();
    let (finish, is_accented) = match material {
        Material::Tiles | Material::Metal => {
            let is_gable = accent != colour && part.normal(corner).y < 0.02;
            (if is_gable { Finish::Walls } else { Finish::Roofs }, is_gable)
        }
        Material::Lamp | Material::Tube => (Finish::Lamps, is_top),
        Material::Sign => (Finish::Lamps, !is_top),
        _ if material.has_windows() && material.glazing().is_accented() => {
            (if is_top { Finish::Roofs } else { Finish::Walls }, false)
        }
        _ if is_top && lod == Lod::Mass => (Finish::Roofs, true),
        _ if material.has_windows() && is_top => (Finish::Roofs, true),
        _ if material.has_windows() || lod == Lod::Mass => (Finish::Walls, false),
        _ => (Finish::Trim, is_top),
    };
    let finish = if part.kind.is_building() || finish == Finish::Lamps { finish } else { Finish::Own };
    (finish, if is_accented { accent } else { colour })
}

/// Lighter on top.
fn leaves(solid: &Solid, corner: &Corner) -> Colour {
    encoded(decoded(solid.colour) * Vec3::new(0.6, 0.68, 0.72).lerp(Vec3::new(1.35, 1.25, 0.95), corner.place.y))
}
