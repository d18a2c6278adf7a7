//! The solids on a plot, each with what it is a part of.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::plot::ModelArea;
use crate::{
    city::Zone,
    failure::{Cancel, Interrupted},
    life::TileKey,
    scenery::{
        AnimatedSolid, Buildings, Corner, Ground, ISLAND_REACH, Islands, Lod, Material, Motion, OVERHANG, Settlement,
        Shape, Solid, TOWER_HEIGHT, Woods, on_tile,
    },
    settings::Effect,
};

/// Quays and paving are merged into solids that may start this many lots away.
const LONGEST_PIECE: i64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PartKind {
    /// With its zone's place in [`Zone::ALL`].
    Tower(usize),
    Building(usize),
    Ruins,
    Islands,
    Quays,
    Lawns,
    Bridges,
    Trees,
    Boats,
    Furniture,
    Streets,
    Terrain,
    Water,
}

impl PartKind {
    pub fn is_building(self) -> bool {
        matches!(self, Self::Tower(_) | Self::Building(_) | Self::Ruins)
    }

    /// Whether it is cut off at a plot's edge. Anything else is kept whole or left out.
    pub fn is_cropped(self) -> bool {
        matches!(self, Self::Islands | Self::Quays | Self::Lawns | Self::Bridges)
    }

    pub fn name(self) -> String {
        match self {
            Self::Tower(zone) => format!("{} towers", Zone::ALL[zone].name()),
            Self::Building(zone) => format!("{} buildings", Zone::ALL[zone].name()),
            Self::Furniture => "street furniture".into(),
            _ => format!("{self:?}").to_lowercase(),
        }
    }

    /// Of what stands on no cell. A trunk comes straight after its crown.
    fn of(solid: &Solid, before: Option<&Solid>) -> Self {
        let is_under = |crown: &Solid| {
            (crown.lot, crown.shape) == (solid.lot, Shape::Crown)
                && crown.pose.centre.abs_diff_eq(solid.pose.centre, 1e-4)
        };
        match (solid.shape, solid.material) {
            (Shape::Bridge | Shape::Viaduct, _) => Self::Bridges,
            _ if solid.motion != Motion::Still => Self::Boats,
            (_, Material::Paving) => Self::Islands,
            (_, Material::Quay) => Self::Quays,
            (_, Material::Lawn | Material::Scrub) | (Shape::Box, Material::Foliage) => Self::Lawns,
            (Shape::Crown, _) => Self::Trees,
            _ if before.is_some_and(is_under) => Self::Trees,
            _ => Self::Furniture,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct ModelPart {
    pub solid: Solid,
    pub kind: PartKind,
    /// Of the solid, from the plot's north-west corner.
    pub centre: Vec2,
}

impl ModelPart {
    fn narrowing(&self, corner: &Corner) -> Vec2 {
        Vec2::ONE.lerp(self.solid.pose.taper, corner.place.y)
    }

    /// Where its shape's corners go. `shaders/solids.wgsl` works out the same.
    pub fn placing(&self) -> impl Fn(&Corner) -> Vec3 {
        let (pose, turn) = (self.solid.pose, Vec2::from_angle(self.solid.turn));
        move |corner| {
            let across = self.centre + turn.rotate(corner.place.xz() * pose.half_size * self.narrowing(corner));
            Vec3::new(across.x, pose.bottom * (1.0 - corner.place.y) + pose.top * corner.place.y, across.y)
        }
    }

    pub fn normal(&self, corner: &Corner) -> Vec3 {
        let (pose, narrowing) = (self.solid.pose, self.narrowing(corner).max(Vec2::splat(1e-3)));
        let lean = (corner.normal.xz() * corner.place.xz()).dot((1.0 - pose.taper) / narrowing);
        let facing = Vec2::from_angle(self.solid.turn).rotate(corner.normal.xz() / (pose.half_size * narrowing));
        Vec3::new(facing.x, (corner.normal.y + lean) / (pose.top - pose.bottom).max(1e-4), facing.y)
            .normalize_or(Vec3::Y)
    }
}

impl ModelArea<'_> {
    /// Visits those as fine as `finest`, a tile at a time.
    pub fn for_each_part(
        &self,
        finest: Lod,
        cancel: &Cancel,
        mut visit: impl FnMut(ModelPart),
    ) -> Result<(), Interrupted> {
        let (city, shows, settlement) = (self.city, |effect| self.settings.shows(effect), self.settlement());
        let reach = self.lots.grown(if settlement == Settlement::Lots { 0 } else { OVERHANG });
        for (key, _) in city.cells.records_in(reach) {
            cancel.check()?;
            let pieces = self.settings.with_design(&city.plan, |design| {
                let layout = Buildings::new(Buildings::neighbourhood(city, key, design), design, None);
                layout.solids(&on_tile(self.city, key, reach), design, finest)
            });
            let square = city.plan.grid.tile_square(key);
            for pieces in pieces.chunk_by(|one, other| one.solid.lot == other.solid.lot) {
                let [column, row] = pieces[0].solid.lot.map(i64::from);
                if city.cells.ruin(square.x + column, square.y + row) != 0 {
                    self.parts(key, pieces, |_, _| PartKind::Ruins).for_each(&mut visit);
                }
                // The other phase of a blinker has solids too.
                let Some(building) = city.building(square.x + column, square.y + row) else { continue };
                let drawn = pieces
                    .iter()
                    .filter_map(|piece| piece.at(city.generation()))
                    .filter(|solid| solid.motion == Motion::Still);
                let height = match settlement {
                    Settlement::Lots if self.settings.style().has_true_heights() => building.height,
                    _ => {
                        f64::from(drawn.map(|solid| solid.pose.top).fold(0.0, f32::max))
                            - city.plan.land.height(building.x, building.y)
                    }
                };
                let kind = if height > TOWER_HEIGHT.into() { PartKind::Tower } else { PartKind::Building };
                self.parts(key, pieces, |_, _| kind(building.zone as usize)).for_each(&mut visit);
            }
        }
        for key in self.planted_tiles() {
            cancel.check()?;
            let pieces = match self.ground {
                Ground::Lagoon => self
                    .settings
                    .with_design(&city.plan, |design| {
                        Islands::new(Islands::neighbourhood(city, key), design, finest, None)
                    })
                    .solids(
                        &on_tile(self.city, key, self.lots.grown(LONGEST_PIECE)),
                        shows(Effect::Trees),
                        shows(Effect::Traffic),
                    ),
                _ => Woods::new(Woods::neighbourhood(city, key), self.ground, None).solids(
                    &on_tile(self.city, key, self.lots),
                    self.settings.style(),
                    finest,
                ),
            };
            self.parts(key, &pieces, PartKind::of).for_each(&mut visit);
        }
        Ok(())
    }

    /// The tiles that may have islands or woods.
    fn planted_tiles(&self) -> BTreeSet<TileKey> {
        let (grid, reach) = (self.city.plan.grid, self.lots.grown(LONGEST_PIECE));
        match self.ground {
            Ground::Lagoon => {
                let inhabited = self.city.cells.records_in(reach.grown(ISLAND_REACH));
                let around =
                    inhabited.filter_map(|(key, _)| grid.tile_square(key).grown(ISLAND_REACH).intersection(&reach));
                around.flat_map(|lots| grid.tiles_in(lots)).collect()
            }
            Ground::Fields if self.settings.shows(Effect::Trees) => grid.tiles_in(self.lots).collect(),
            _ => BTreeSet::new(),
        }
    }

    fn parts(
        &self,
        key: TileKey,
        pieces: &[AnimatedSolid],
        kind_of: impl Fn(&Solid, Option<&Solid>) -> PartKind,
    ) -> impl Iterator<Item = ModelPart> {
        let (square, mut before) = (self.city.plan.grid.tile_square(key).moved(-self.lots.x, -self.lots.y), None);
        let solids = pieces.iter().filter_map(|piece| piece.at(self.city.generation()));
        let solids = solids.flat_map(|solid| [Some(solid), solid.cornice_light()]).flatten();
        let parts = solids.filter(Solid::is_tangible).map(move |solid| {
            let lot = Vec2::new(square.x as f32, square.y as f32) + Vec2::from(solid.lot.map(f32::from));
            ModelPart {
                solid,
                kind: kind_of(&solid, before.replace(solid).as_ref()),
                centre: lot + 0.5 + solid.pose.centre,
            }
        });
        let is_spread = self.settlement() != Settlement::Lots;
        parts.filter_map(move |part| match part.kind {
            kind if kind.is_building() && is_spread && part.solid.turn == 0.0 => self.narrowed(part),
            kind => (kind.is_cropped() || self.holds(&part)).then_some(part),
        })
    }

    /// A house that spreads over the plot's edge ends there, and still has its walls and its roof.
    fn narrowed(&self, mut part: ModelPart) -> Option<ModelPart> {
        let half_size = part.solid.pose.half_size;
        let (low, high) = ((part.centre - half_size).max(Vec2::ZERO), (part.centre + half_size).min(self.size()));
        (part.centre, part.solid.pose.half_size) = ((low + high) / 2.0, (high - low) / 2.0);
        // Eaves and the like would be left with nothing under them.
        (high - low).cmpge(half_size.min(Vec2::splat(0.2))).all().then_some(part)
    }

    /// A building's own parts always stay, but not a gallery to one that is left out.
    fn holds(&self, part: &ModelPart) -> bool {
        let clearance = match part.kind {
            kind if !kind.is_building() => 0.1,
            _ if part.solid.turn != 0.0 => 0.01,
            _ => return true,
        };
        part.centre.cmpgt(Vec2::splat(clearance)).all() && part.centre.cmplt(self.size() - clearance).all()
    }
}
