//! Turrets and courts that tell the usual species apart on a bank, where their cells keep their spread houses.

use super::kit::{Cap, POOL, Part, TURF};
use crate::{
    objects::Species,
    scenery::{Lod, Material, site::Site, solid::Plot},
};

/// The first cell's house starts at `first_solid`. A blinker is known by its tower and wings, and needs no more.
pub(super) fn mark(site: &mut Site, part: &mut Part, species: Species, first_solid: usize) {
    let house = || site.build.solids[first_solid..].iter();
    let roof =
        house().find(|solid| solid.material == Material::Tiles).or(house().find(|solid| solid.material.has_windows()));
    let ridge = roof.map_or(1.0, |roof| (roof.pose.top - site.build.floor).max(0.45));
    let turret = |site: &mut Site, cap: Cap, plot: Plot, above: f32| {
        let first = site.build.solids.len();
        site.turret(cap, plot, 0.5 * ridge..ridge + above, 0.9);
        // From afar they would speckle the roofs.
        site.build.solids[first..].iter_mut().for_each(|solid| solid.lod = solid.lod.max(Lod::Detail));
    };
    match species {
        Species::Block => turret(site, Cap::Cone, Plot::square(part.middle, 0.3), 0.4),
        Species::Boat => turret(site, Cap::Onion, Plot::square(part.at(2.0, 0.0), 0.28), 0.3),
        Species::Loaf => turret(site, Cap::Dome, Plot::square(part.at(1.0, 2.0), 0.42), 0.3),
        Species::Ship => {
            for corner in [0.0, 2.0] {
                turret(site, Cap::Pyramid, Plot::square(part.at(corner, corner), 0.26), 0.4);
            }
        }
        Species::Pond => site.fountain(part.middle, 0.6),
        _ => {}
    }
    match species {
        Species::Tub | Species::Ship => part.floor_court(site, Material::Plain, POOL),
        _ => part.floor_court(site, Material::Lawn, TURF),
    }
}
