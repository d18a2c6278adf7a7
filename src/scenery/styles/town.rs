//! What a lasting cell is in a crowded town: part of a block, or something small in an open space.

use glam::Vec2;

use super::style::Style;
use crate::{
    city::Zone,
    scenery::{
        Colour, Lod, Material, Motion, Paint, Shape, WATER_LEVEL,
        blocks::{Block, Crown, Range},
        colour::{self, IVORY, LAMPLIGHT, STONE, TARRED, hex},
        gardens, quays,
        site::{STOREY, Site},
        solid::Plot,
        town_plan::LandUse,
    },
};

/// The level of a range's eaves, above its floor.
fn eaves(block: &Block, range: &Range) -> f32 {
    let storeys = match block.zone {
        _ if block.is_basilica => 7.0,
        Zone::Residential => { block.dice }.pick(&[2.0, 3.0, 3.0, 4.0]),
        Zone::Commercial => { block.dice }.pick(&[3.0, 4.0, 5.0]) + (3.0 * block.eminence).round(),
        Zone::Industrial => { block.dice }.pick(&[2.0, 3.0]),
    };
    // A single lot by itself would be a turret.
    0.1 + STOREY * if range.plot.half_size().max_element() <= 0.5 { (0.6 * storeys).ceil() } else { storeys }
}

/// Each cell has a chimney in the colour of its own zone. The owner of a range also builds that, in the block's `paint`.
pub(in crate::scenery) fn housed(
    site: &mut Site,
    style: &Style,
    place: (i32, i32),
    block: &Block,
    paint: Paint,
    is_grown: bool,
) {
    let range = block.range_of(place);
    let (eaves, own_roof, mut dice) = (eaves(block, range), site.roof, block.dice);
    let plot = range.plot.moved(Vec2::new((range.owner.0 - place.0) as f32, (range.owner.1 - place.1) as f32));
    dice.roll();
    site.wall = colour::blend(paint.wall, dice.pick(&paint.washes), dice.roll().powf(0.7) * 0.9);
    // Seen from afar, one shade of tile would be a stain.
    let (weathering, bleach) =
        (0.14 + 0.2 * site.quarter.roll() + 0.24 * dice.roll().powi(3), dice.between(0.92..1.08));
    site.roof = match block.zone {
        Zone::Commercial if block.eminence > 0.02 || dice.chance(0.7) => colour::shade(paint.slate, bleach * 1.12),
        _ => colour::blend(colour::shade(paint.roof, bleach), colour::shade(IVORY, 0.72), weathering),
    };
    if block.zone == Zone::Commercial {
        site.wall = colour::blend(site.wall, IVORY, dice.between(0.25..0.7));
    }
    if block.is_basilica {
        (site.wall, site.roof) = (colour::blend(site.wall, IVORY, 0.9), paint.patina);
    }
    (site.build.floor, site.joined) = (range.floor, [false; 4]);

    // Where it stands, a roof is this high.
    let spot = site
        .plot
        .at([site.dice.between(-0.3..0.3), site.dice.between(-0.3..0.3)])
        .clamp(plot.low + 0.16, plot.high - 0.16);
    let rise = (0.62 * (spot - plot.low).min(plot.high - spot).min_element()).min(Site::roof_rise(plot));
    if range.crown == Crown::Roof || range.owner != place {
        let top = eaves + rise + 0.17;
        site.build.post(colour::shade(site.wall, 0.95), spot, 0.045, eaves..top - 0.04).detail();
        site.build.post(colour::shade(own_roof, 0.8), spot, 0.06, top - 0.04..top).trim();
    }
    if range.owner != place {
        return;
    }
    let depth = if site.is_on_a_slope { 1.2 } else { -WATER_LEVEL };
    site.build.block(Material::Plain, STONE, plot, -depth..0.0).lod =
        if site.is_on_a_slope { Lod::Mass } else { Lod::Trim };
    let windows = match block.zone {
        _ if block.is_basilica => Material::Loggia,
        Zone::Residential => dice.pick(&[Material::Shutters, Material::Windows, Material::Windows]),
        Zone::Commercial => dice.pick(&[Material::Arcade, Material::Windows]),
        Zone::Industrial => Material::Factory,
    };
    let walls = site.walls(windows, plot, 0.0..eaves);
    walls.is_roofed = matches!(range.crown, Crown::Roof | Crown::Dome);
    site.cornice(plot, eaves, 0.035).trim();
    match range.crown {
        Crown::Roof => {
            site.hipped_roof(plot, plot, eaves);
            if block.zone == Zone::Industrial && !block.is_basilica && site.dice.chance(0.09) {
                site.stack(spot, eaves..if is_grown { eaves + 2.6 } else { eaves + 1.0 }, 0.15);
            }
        }
        Crown::Dome => {
            site.hipped_roof(plot, plot, eaves);
            site.cupola(plot.core(0.92), eaves + 0.1);
        }
        Crown::Belfry => site.enlarged(
            plot.grown(0.1),
            if is_grown { eaves + style.drawn_height(4.2) } else { eaves + 1.2 },
            style.belfry,
        ),
        Crown::Tower(height) => {
            site.wall = colour::blend(site.wall, site.dice.pick(&[IVORY, IVORY, paint.slate, paint.wall]), 0.72);
            site.stature = height;
            let blueprint = site.dice.pick(style.catalogues[Zone::Commercial as usize].tall);
            let height = height.min(eaves + style.drawn_height(height));
            site.enlarged(plot.grown(-0.04), if is_grown { height } else { eaves + 0.15 * height }, blueprint);
        }
    }
}

pub(in crate::scenery) fn in_the_open(site: &mut Site, land_use: LandUse) {
    const AWNINGS: [Colour; 4] = [IVORY, IVORY, hex(0xb8483a), hex(0x2f6f66)];
    let Site { build, dice, .. } = site;
    let stray = Vec2::new(dice.between(-0.25..0.25), dice.between(-0.25..0.25));
    if land_use != LandUse::Park && dice.chance(0.4) {
        build.sheet(Material::Lamplight, LAMPLIGHT, Plot::square(Vec2::ZERO, 1.7), 0.04).footing();
    }
    match land_use {
        LandUse::Park => {
            let size = dice.pick(&[0.9, 1.7, 2.1, 2.4]);
            gardens::great_tree(build, dice, stray, size, false);
        }
        LandUse::Square if dice.chance(0.2) => {
            let stall = Plot::square(stray * 0.4, 0.17);
            build.block(Material::Timber, colour::TIMBER, stall.grown(-0.04), 0.0..0.1).trim();
            build.block(Material::Plain, dice.pick(&AWNINGS), stall, 0.2..0.3).tapered([0.1; 2]).detail();
        }
        LandUse::Square => {
            build.block(Material::Plain, colour::COPING, Plot::square(Vec2::ZERO, 0.4), -0.1..0.02).detail();
        }
        _ if dice.chance(0.3) => {
            build.post(colour::COPING, Vec2::ZERO, 0.06, -0.1..0.05).detail();
            quays::lamp(build, Vec2::ZERO);
        }
        _ => gardens::tree(build, dice, Vec2::ZERO, 1.05, false),
    }
}

/// Mooring posts, and here and there a skiff. They are dark, so that the river stays a river.
pub(in crate::scenery) fn in_the_river(site: &mut Site) {
    let Site { build, dice, quarter, .. } = site;
    let place = Vec2::new(dice.between(-0.2..0.2), dice.between(-0.2..0.2));
    if dice.chance(0.07) {
        build.motion = Motion::Afloat;
        let (hull, heading) = (Plot::around(place, [dice.between(0.25..0.4), 0.085]), quarter.between(0.0..3.0));
        build
            .add(
                Shape::Hull,
                Material::Plain,
                dice.pick(&[TARRED, TARRED, IVORY]),
                hull,
                WATER_LEVEL..WATER_LEVEL + 0.09,
            )
            .turned(heading)
            .detail();
        build
            .block(Material::Lamp, LAMPLIGHT, Plot::square(place, 0.014), WATER_LEVEL + 0.09..WATER_LEVEL + 0.12)
            .trim();
    } else {
        build.post(TARRED, place, 0.018, WATER_LEVEL..WATER_LEVEL + dice.between(0.07..0.16)).detail();
    }
}
