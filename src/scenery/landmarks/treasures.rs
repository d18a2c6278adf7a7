//! The rarest objects, in marble and gold.

use glam::Vec2;

use super::kit::{Cap, GOLD, MARBLE, Part, square};
use crate::scenery::{Material, Shape, colour::LAMPLIGHT, site::Site};

/// Marble walls under a skirt of the cell's own tiles, and on that a golden dome.
fn gilded(site: &mut Site, half_side: f32, eaves: f32, cap: Cap) {
    let (plot, spring) = (square(half_side), eaves + 0.75 * half_side);
    site.wall = MARBLE;
    site.walls(Material::Loggia, plot, 0.0..eaves).roofed();
    site.build.block(Material::Gilt, GOLD, plot.grown(0.03), eaves - 0.05..eaves).detail();
    site.build.block(Material::Tiles, site.roof, plot.grown(0.06), eaves..eaves + 0.4 * half_side).tapered([0.5; 2]);
    site.build.drum(Material::Belfry, MARBLE, plot.core(0.66), eaves..spring);
    let (radius, dome) = (0.76 * half_side, plot.core(0.76));
    site.build.add(Shape::Dome, Material::Gilt, GOLD, dome, spring..spring + 1.25 * radius);
    let tip = spring + if cap == Cap::Onion { 2.9 } else { 1.9 } * radius;
    site.build.drum(Material::Gilt, GOLD, dome.core(0.42), spring + radius..tip).pointed().detail();
    site.build.block(Material::Lamp, LAMPLIGHT, square(0.018), tip - 0.02..tip + 0.03).trim();
}

/// Any rarity: pavilions that rise toward its middle, and a few slender towers.
pub(super) fn treasury(site: &mut Site, part: &mut Part) {
    let (cap, nearness) = (part.dice.pick(&[Cap::Dome, Cap::Onion]), 1.0 / (0.4 + 0.6 * part.middle.length()));
    let is_tower = part.is_stator && site.dice.chance(0.3);
    let eaves = if is_tower { site.tall(1.0, 0.14) + 0.5 * nearness } else { 0.36 + 0.26 * nearness };
    gilded(site, if is_tower { 0.3 } else { 0.43 }, eaves, if is_tower { Cap::Onion } else { cap });
}

/// A pulsar: minarets that stay, with pavilions that come and go round them.
pub(super) fn water_palace(site: &mut Site, part: &mut Part) {
    if !part.is_stator {
        return gilded(site, 0.36, 0.42, Cap::Dome);
    }
    let stage = 1.0 + 3.6 / part.middle.length();
    site.hall(Material::Arcade, square(0.4), 0.42, Vec2::splat(0.55));
    site.build.drum(Material::Slits, MARBLE, square(0.2), 0.4..stage);
    site.build.drum(Material::Gilt, GOLD, square(0.27), stage - 0.02..stage + 0.03).detail();
    site.build.drum(Material::Belfry, MARBLE, square(0.18), stage..stage + 0.34);
    site.build.drum(Material::Gilt, GOLD, square(0.24), stage + 0.34..stage + 1.1).pointed();
}
