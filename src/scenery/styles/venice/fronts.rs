//! The small parts of a broad house: doors, awnings, balconies and dormers.

use glam::Vec2;

use crate::scenery::{
    Colour, Material, Shape,
    colour::{self, IVORY, LAMPLIGHT, LEAVES, hex},
    site::Site,
    solid::Plot,
};

const DOORS: [Colour; 3] = [hex(0x2c4a3e), hex(0x4a3226), hex(0x2d4258)];
const AWNINGS: [Colour; 4] = [IVORY, hex(0xb8483a), hex(0x2f6f66), hex(0x33587e)];

/// From one floor to the next.
const STOREY: f32 = 0.45;

/// Decorates walls on `plot` up to `eaves`. `grown` is the plot when full grown.
pub(super) fn adorn(site: &mut Site, (plot, grown): (Plot, Plot), eaves: f32) {
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let half_length = plot.half_size().dot(side.perp().abs());
        // `along` runs from -1 to 1 along the wall, `share` scales the length, and `reach` is how far it juts.
        let slab = |along: f32, share: f32, reach: f32| {
            let half_size = side.abs() * reach + side.perp().abs() * share * half_length.min(1.0);
            Plot::around(plot.at(side + side.perp() * along), half_size)
        };
        let (stone, Site { build, dice, .. }) = (site.trim_colour(), &mut *site);
        let (door, floor) = (dice.between(-0.5..0.5), dice.pick(&[1.0, 1.0, 2.0, 3.0]) * STOREY);
        // Most narrow ends are left plain.
        if side.dot(grown.long_axis()) != 0.0 && dice.chance(0.6) {
            continue;
        }
        build.block(Material::Plain, stone, slab(door, 0.2, 0.018), 0.0..0.41).needing(eaves - 0.6).trim();
        build
            .block(Material::Timber, dice.pick(&DOORS), slab(door, 0.14, 0.026), 0.0..0.35)
            .needing(eaves - 0.6)
            .trim();
        if dice.chance(0.4) {
            let (awning, cloth) = (slab(-0.45 * door.signum(), 0.42, 0.24), dice.pick(&AWNINGS));
            build
                .block(Material::Plain, cloth, awning, 0.3..0.43)
                .tapered(side.perp().abs())
                .needing(eaves - 0.6)
                .detail();
        } else {
            let lantern = slab(door + 0.3, 0.025, 0.07);
            build.block(Material::Lamp, LAMPLIGHT, lantern, 0.34..0.4).needing(eaves - 0.6).trim();
        }
        if dice.chance(0.7) {
            let (balcony, room) = (slab(door * 0.5, dice.between(0.3..0.6), 0.13), eaves - floor - STOREY);
            build.block(Material::Plain, stone, balcony, floor..floor + 0.04).needing(room).trim();
            build.block(Material::Timber, stone, balcony.grown(-0.012), floor..floor + 0.13).needing(room).trim();
            let plant = Plot::square(balcony.at(side * 0.6 + side.perp() * dice.pick(&[-0.7, 0.7])), 0.08);
            build.add(Shape::Crown, Material::Foliage, LEAVES, plant, floor + 0.08..floor + 0.26).needing(room).trim();
        }
    }
    let (along, is_roomy) = (grown.long_axis(), grown.half_size().min_element() > 0.7);
    let places: &[f32] = if grown.half_size().max_element() > 1.3 { &[-0.42, 0.0, 0.42] } else { &[0.0] };
    if is_roomy && site.dice.chance(0.6) {
        let across = along.perp().abs();
        for place in places.iter().flat_map(|place| [-0.6, 0.6].map(|side| along * *place + across * side)) {
            let size = plot.half_size().min_element().min(1.1);
            let (dormer, top) =
                (Plot::around(plot.at(place), (across * 0.26 + along * 0.13) * size), eaves + 0.42 * size);
            site.build.block(Material::Windows, site.trim_colour(), dormer, top - 0.3 * size..top).trim();
            let tiles = colour::shade(site.roof, 0.92);
            site.build
                .block(Material::Tiles, tiles, dormer.grown(0.03), top..top + 0.12 * size)
                .tapered(across)
                .accented(site.wall)
                .trim();
        }
    }
}
