//! What a style must say.

use std::fmt;

use super::scheme::Scheme;
use crate::{
    city::Zone,
    objects::Species,
    scenery::{
        Colour, Paint, Solid, dice::Dice, landmarks::Part, outline::Edge, site::Site, solid::Builder,
        vessels::BoatBlueprint,
    },
};

/// A building that will grow past this is a tower from the start, so that it never changes its blueprint.
pub(crate) const TOWER_HEIGHT: f32 = 3.9;

/// Builds one kind of lasting building.
pub(in crate::scenery) type Blueprint = fn(&mut Site);

/// Builds one cell's part of a landmark.
pub(in crate::scenery) type LandmarkBlueprint = fn(&mut Site, &mut Part);

pub(crate) struct Style {
    pub name: &'static str,
    pub description: &'static str,
    /// The hour of the day that is used when none is given.
    pub usual_hour: f64,
    /// The `zones` palette, in the order of [`Zone::ALL`].
    pub zone_colours: [Colour; 3],
    /// From a palette's colour, and the zone if that is one of the style's own colours.
    pub paint: fn(Colour, Option<Zone>) -> Paint,
    /// None for the colours that the shaders have.
    pub scheme: Option<Scheme>,
    /// How high it draws a skyline's building. None for its true height, which is also the most.
    pub(in crate::scenery) height: Option<fn(f32) -> f32>,
    /// Buildings that keep to their lots, for each zone.
    pub(in crate::scenery) catalogues: [Catalogue; 3],
    /// A house that spreads over a bank.
    pub(in crate::scenery) spread: fn(&mut Site, Zone),
    /// The tower of a town's church.
    pub(in crate::scenery) belfry: Blueprint,
    /// None where the design that all styles share serves.
    pub(in crate::scenery) landmark: fn(Species) -> Option<LandmarkBlueprint>,
    /// The hull and the orange sail of a cell in a convoy.
    pub(in crate::scenery) boat: BoatBlueprint,
    /// One straight stretch of the land's edge, which reaches `shore_width` lots into the water.
    pub(in crate::scenery) shore: fn(&mut Builder, &Edge, &mut Dice),
    pub(in crate::scenery) shore_width: f32,
    /// None leaves the lagoon's land level and paved.
    pub(in crate::scenery) hills: Option<HillStyle>,
    /// None leaves what all styles share as it is built: in plaster, tile and stone.
    pub(in crate::scenery) conversion: Option<Conversion>,
}

/// Turns cottages, blocks, landmarks, gardens and bridges into a style's own.
pub(in crate::scenery) struct Conversion {
    /// Adds what stands in place of a solid of a building. That must not depend on its size.
    pub building: fn(Solid, &Livery, &mut Vec<Solid>),
    pub surroundings: fn(&mut Solid),
}

/// The colours of one building.
pub(in crate::scenery) struct Livery {
    pub paint: Paint,
    /// One of the paint's, which the buildings nearby share.
    pub accent: Colour,
    pub is_young: bool,
    /// Whether it will grow into a tower.
    pub is_tall: bool,
}

/// One zone's blueprints. One that is listed twice is twice as common.
pub(in crate::scenery) struct Catalogue {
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

    pub(in crate::scenery) fn drawn_height(&self, height: f32) -> f32 {
        self.height.map_or(height, |drawn| drawn(height).min(height))
    }

    /// `stature` is the true height that it will have when full grown.
    pub(in crate::scenery) fn choose(&self, zone: Zone, stature: f32, is_alone: bool, quarter: &mut Dice) -> Blueprint {
        let Catalogue { low, tall, alone } = self.catalogues[zone as usize];
        quarter.pick(match () {
            () if stature > TOWER_HEIGHT && (zone == Zone::Commercial || !is_alone) => tall,
            () if is_alone => alone,
            () => low,
        })
    }

    pub(in crate::scenery) fn convert_surroundings(&self, solids: &mut [Solid]) {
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

/// What a style's hills are made of.
pub(in crate::scenery) struct HillStyle {
    pub ground: Colour,
    /// Builds a terrace's edge, up from the terrace below and within a lot of the edge.
    pub slope: fn(&mut Builder, &Slope, &mut Dice),
}

/// One straight stretch of a terrace's edge.
pub(in crate::scenery) struct Slope {
    pub edge: Edge,
    pub is_lowest: bool,
    pub is_in_village: bool,
}
