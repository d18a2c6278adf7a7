//! The canals that part a dense town. They run along the edges of lots, where the avenues would be.

use glam::Vec2;

use super::{
    Material, Shape, Solid, WATER_LEVEL,
    colour::{COPING, PAVING},
    islands::Chart,
    mask::{MARGIN, Mask, Place, SIDE},
    neighbourhood::TileNeighbourhood,
    outline::{CORNERS, Edge},
    quays,
    solid::{Builder, Plot},
    streets::{self, BLOCK},
};

/// From the middle of a lot to the water.
const BANK: f32 = 0.2;
const WALL_HALF_WIDTH: f32 = 0.025;

pub(super) struct Canals {
    /// The patches with a canal that runs south, and those with one that runs east.
    patches: [Mask; 2],
}

impl Canals {
    pub fn new(neighbourhood: &TileNeighbourhood, town: &Mask) -> Self {
        if town.is_empty() {
            return Self { patches: [Mask::EMPTY; 2] };
        }
        let is_avenue = |index: usize, first: i64| streets::is_avenue(first + index as i64 - i64::from(MARGIN) + 1);
        let columns =
            (0..SIDE).fold(0, |bits, column| bits | u128::from(is_avenue(column, neighbourhood.square.x)) << column);
        let rows = Mask(std::array::from_fn(|row| if is_avenue(row, neighbourhood.square.y) { u128::MAX } else { 0 }));
        let town = *town & Mask::of_tile(&[!0; 64]).grown(8);
        Self { patches: [town & Mask([columns; SIDE]), town & rows] }
    }

    /// The patches that a canal crosses.
    pub fn patches(&self) -> Mask {
        self.patches[0] | self.patches[1]
    }

    fn cross(&self, patch: Place) -> bool {
        self.patches.iter().any(|patches| patches.has(patch))
    }

    /// The lots with a canal along an edge.
    pub fn banks(&self) -> Mask {
        let [south, east] = self.patches;
        south | south.beside((-1, 0)) | east | east.beside((0, -1))
    }

    pub fn build(&self, chart: &Chart, wanted: &Mask, solids: &mut Vec<Solid>) {
        for patch in (self.patches() & *wanted).places(0) {
            let is_land = |(east, south): Place| chart.land.has((patch.0 + east, patch.1 + south));
            let is_cut = self.patches.each_ref().map(|patches| patches.has(patch));
            let reach = Vec2::from(is_cut.map(|is_cut| if is_cut { BANK } else { 0.5 }));
            let mut build = Builder::new(solids, patch);
            for corner in CORNERS.into_iter().filter(|corner| is_land(*corner)) {
                let middle = Vec2::new(corner.0 as f32, corner.1 as f32);
                let tip = middle + (1.0 - 2.0 * middle) * reach;
                build.sheet(Material::Paving, PAVING, Plot::between(middle, tip).grown(0.004), 0.0);
                let sides = [
                    (middle.with_x(tip.x), (1 - corner.0, corner.1)),
                    (middle.with_y(tip.y), (corner.0, 1 - corner.1)),
                ];
                for ((from, across), is_cut) in sides.into_iter().zip(is_cut) {
                    if is_cut || !is_land(across) {
                        quays::wall(&mut build, &Edge { place: patch, from, to: tip }, WALL_HALF_WIDTH);
                    }
                }
            }
            if is_cut[0] != is_cut[1] && CORNERS.into_iter().all(is_land) {
                self.cross_over(&mut build, &chart.neighbourhood, patch, is_cut[0]);
            }
        }
    }

    /// A footbridge where a street meets the canal, and a wall where the canal ends in land.
    fn cross_over(&self, build: &mut Builder, neighbourhood: &TileNeighbourhood, patch: Place, runs_south: bool) {
        let (x, y) = neighbourhood.coordinates(patch);
        let (along, lot, spacing) = if runs_south { (Vec2::Y, y, BLOCK.1) } else { (Vec2::X, x, BLOCK.0) };
        let (middle, across) = (Vec2::splat(0.5), along.perp());
        if (lot + 1).rem_euclid(spacing) == 0 {
            let plot = Plot::around(middle, [0.42, 0.14]);
            build.add(Shape::Bridge, Material::Quay, COPING, plot, WATER_LEVEL..0.2).turned(across.to_angle()).detail();
        }
        for end in [along, -along] {
            if !self.cross((patch.0 + end.x as i32, patch.1 + end.y as i32)) {
                let [from, to] = [-1.0, 1.0].map(|side| middle + end / 2.0 + across * side * (0.5 - BANK));
                quays::wall(build, &Edge { place: patch, from, to }, WALL_HALF_WIDTH);
            }
        }
    }
}
