//! The styles. Each is a folder that fills in a [`Style`], and its name in [`STYLES`].

mod aegean;
mod neon;
mod scheme;
pub(super) mod town;
mod venice;

use std::fmt;

pub(crate) use scheme::Scheme;

use super::{
    Colour, Paint, Solid, dice::Dice, landmarks::Part, outline::Edge, site::Site, solid::Builder, terraces::Hills,
    vessels::Vessel,
};
use crate::{city::Zone, objects::Species};

/// The first is the default.
pub(crate) static STYLES: [&Style; 3] = [&venice::STYLE, &aegean::STYLE, &neon::STYLE];

/// A building that will grow past this is a tower from the start, so that it never changes its blueprint.
pub(crate) const TOWER_HEIGHT: f32 = 3.9;

/// Builds one kind of lasting building.
pub(super) type Blueprint = fn(&mut Site);

/// Builds one cell's part of a landmark.
pub(super) type LandmarkBlueprint = fn(&mut Site, &mut Part);

pub(crate) struct Style {
    pub name: &'static str,
    pub description: &'static str,
    /// Where no time is stated.
    pub usual_hour: f64,
    /// The `zones` palette, in the order of [`Zone::ALL`].
    pub zone_colours: [Colour; 3],
    /// From a palette's colour, and the zone if that is one of the style's own colours.
    pub paint: fn(Colour, Option<Zone>) -> Paint,
    /// None for the colours that the shaders have.
    pub scheme: Option<Scheme>,
    /// How high it draws a skyline's building. None for its true height, which is also the most.
    pub(super) height: Option<fn(f32) -> f32>,
    /// Buildings that keep to their lots, for each zone.
    pub(super) catalogues: [Catalogue; 3],
    /// A house that spreads over a bank.
    pub(super) spread: fn(&mut Site, Zone),
    /// The tower of a town's church.
    pub(super) belfry: Blueprint,
    /// None where the design that all styles share serves.
    pub(super) landmark: fn(Species) -> Option<LandmarkBlueprint>,
    /// The hull and the orange sail of a cell in a convoy.
    pub(super) boat: fn(&mut Vessel, usize),
    /// One straight stretch of the land's edge, which reaches `shore_width` lots into the water.
    pub(super) shore: fn(&mut Builder, &Edge, &mut Dice),
    pub(super) shore_width: f32,
    /// None leaves the lagoon's land level and paved.
    pub(super) hills: Option<Hills>,
    /// None leaves what all styles share as it is built: in plaster, tile and stone.
    pub(super) conversion: Option<Conversion>,
}

/// Turns cottages, blocks, landmarks, gardens and bridges into a style's own.
pub(super) struct Conversion {
    /// Adds what stands in place of a solid of a building. That must not depend on its size.
    pub building: fn(Solid, &Livery, &mut Vec<Solid>),
    pub surroundings: fn(&mut Solid),
}

/// The colours of one building.
pub(super) struct Livery {
    pub paint: Paint,
    /// One of the paint's, which the buildings nearby share.
    pub accent: Colour,
    pub is_young: bool,
    /// Whether it will grow into a tower.
    pub is_tall: bool,
}

/// One zone's blueprints. One that is listed twice is twice as common.
pub(super) struct Catalogue {
    pub low: &'static [Blueprint],
    pub tall: &'static [Blueprint],
    /// For a cell with no lasting neighbour, such as the middle of a blinker.
    pub alone: &'static [Blueprint],
}

impl Style {
    pub fn is_nocturnal(&self) -> bool {
        !(6.0..19.0).contains(&self.usual_hour)
    }

    pub fn has_true_heights(&self) -> bool {
        self.height.is_none()
    }

    pub(super) fn drawn_height(&self, height: f32) -> f32 {
        self.height.map_or(height, |drawn| drawn(height).min(height))
    }

    /// `stature` is the true height that it will have when full grown.
    pub(super) fn choose(&self, zone: Zone, stature: f32, is_alone: bool, quarter: &mut Dice) -> Blueprint {
        let Catalogue { low, tall, alone } = self.catalogues[zone as usize];
        quarter.pick(match () {
            () if stature > TOWER_HEIGHT && (zone == Zone::Commercial || !is_alone) => tall,
            () if is_alone => alone,
            () => low,
        })
    }

    pub(super) fn convert_surroundings(&self, solids: &mut [Solid]) {
        if let Some(conversion) = &self.conversion {
            solids.iter_mut().for_each(conversion.surroundings);
        }
    }
}

impl PartialEq for Style {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Style {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name)
    }
}
