//! Buildings as instances of one tapering box. `shaders/parts.wgsl` explains the fields.

use super::{Frame, memory::BLOCK, shaders::wgsl_twin};
use crate::{
    city::{Building, NEWBORN_SIZE, SKYLINE_WIDTH, Snapshot, Zone},
    life::{Lot, Record, TileKey, set_bits},
};

wgsl_twin! {
    pub(super) struct Part {
        pub lot: [i32; 2],
        pub base: f32,
        pub quirks: u32,
        pub sizes: [f32; 4],
        pub footprint: [u8; 4],
        pub levels: [u8; 4],
        pub form: [u8; 4],
        pub last_colour: [u8; 4],
        pub colour: [u8; 4],
    }
}

#[derive(Clone, Copy)]
enum Material {
    Home = 1,
    Roof,
    Tower,
    Shed,
    Stack,
    Concrete,
}

const WHOLE: [f32; 4] = [0.0, 0.0, 1.0, 1.0];

/// Levels, as a share of the height less a share of a roof's.
const GROUND: (f32, f32) = (0.0, 0.0);
const EAVES: (f32, f32) = (1.0, 1.0);
const TOP: (f32, f32) = (1.0, 0.0);

/// The size of a blinker between two lives, as a share of a newborn's.
const RESTING_BLINKER: f64 = 0.85;

pub(super) fn unit_byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

impl Part {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            2 => Sint32x2, 3 => Float32, 4 => Uint32, 5 => Float32x4, 6 => Unorm8x4,
            7 => Unorm8x4, 8 => Uint8x4, 9 => Unorm8x4, 10 => Unorm8x4,
        ],
    };

    fn block(self, material: Material, footprint: [f32; 4], bottom: (f32, f32), top: (f32, f32)) -> Self {
        let levels = [bottom.0, bottom.1, top.0, top.1].map(unit_byte);
        Self { footprint: footprint.map(unit_byte), levels, form: [255, 255, material as u8, self.form[3]], ..self }
    }

    fn tapered(self, [east_west, north_south]: [f32; 2]) -> Self {
        Self { form: [unit_byte(east_west), unit_byte(north_south), self.form[2], self.form[3]], ..self }
    }
}

/// A tile in one generation.
struct Moment<'a> {
    city: &'a Snapshot,
    key: TileKey,
    record: Option<&'a Record>,
    steady_blinkers: bool,
}

impl<'a> Moment<'a> {
    fn new(city: &'a Snapshot, key: TileKey, frame: &Frame) -> Self {
        Self {
            city,
            key,
            record: city.cells.record(key).map(|record| &**record),
            steady_blinkers: frame.steady_blinkers,
        }
    }

    /// The lots of a row that have something standing.
    fn standing(&self, row: usize) -> u64 {
        let generation = self.city.generation();
        self.record.map_or(0, |record| {
            record.alive(generation)[row] | if self.steady_blinkers { record.blinking(row, generation) } else { 0 }
        })
    }

    fn building(&self, column: usize, row: usize) -> Option<Building> {
        let (record, square, generation) =
            (self.record?, self.city.cells.grid.tile_square(self.key), self.city.generation());
        if record.alive(generation)[row] >> column & 1 == 1 {
            return Some(self.city.building_in(square, record, column, row));
        }
        let newborn =
            self.city.plan.building(square.x + column as i64, square.y + row as i64, Lot::default(), generation);
        Some(Building { height: NEWBORN_SIZE * RESTING_BLINKER, width: NEWBORN_SIZE * RESTING_BLINKER, ..newborn })
    }
}

/// The buildings of a tile: one box each, or several parts if `is_near`.
pub(super) fn tile_parts(frame: &Frame, key: TileKey, is_near: bool) -> Vec<Part> {
    let now = Moment::new(&frame.city, key, frame);
    let before = frame.previous.as_ref().map(|(city, _)| Moment::new(city, key, frame));
    let mut parts = Vec::new();
    for row in 0..64 {
        let (is, was) = (now.standing(row), before.as_ref().map_or(0, |before| before.standing(row)));
        for column in set_bits(is | was) {
            let current = (is >> column & 1 == 1).then(|| now.building(column, row)).flatten();
            let last =
                before.as_ref().filter(|_| was >> column & 1 == 1).and_then(|before| before.building(column, row));
            let Some(building) = current.or(last) else { continue };
            let whole = whole_building(frame, &building, last.as_ref(), current.as_ref());
            match (frame.look.facades, is_near, building.zone) {
                (false, ..) => parts.push(whole.block(Material::Concrete, WHOLE, GROUND, TOP)),
                (true, false, Zone::Residential) => parts.push(whole.block(Material::Home, WHOLE, GROUND, (1.0, 0.5))),
                (true, false, Zone::Commercial) => {
                    parts.push(whole.block(Material::Tower, inset(0.06), GROUND, (0.93, 0.0)))
                }
                (true, false, Zone::Industrial) => parts.push(whole.block(Material::Shed, WHOLE, GROUND, (0.5, 0.0))),
                (true, true, Zone::Residential) => parts.extend(home(whole)),
                (true, true, Zone::Commercial) => parts.extend(tower(whole)),
                (true, true, Zone::Industrial) => parts.extend(works(whole)),
            }
        }
    }
    parts
}

/// What all parts of a building share.
fn whole_building(frame: &Frame, building: &Building, last: Option<&Building>, current: Option<&Building>) -> Part {
    let (x, y, look) = (building.x, building.y, &frame.look);
    // A lot keeps its style, so that a blinker is the same house each time.
    let quirks = crate::city::noise::hash(frame.city.plan.seed, x, y) as u32;
    let colour = |building: &Building| {
        let [red, green, blue] = look.palette.colour(building).map(f32::from);
        let vary = |shift: u32| if look.facades { (quirks >> shift & 15) as f32 / 15.0 - 0.5 } else { 0.0 };
        let (shade, warmth) = (1.0 + 0.2 * vary(20), 0.09 * vary(24));
        [red * shade, green * (shade - warmth), blue * (shade - warmth), 255.0].map(|channel| channel as u8)
    };
    let size = |building: Option<&Building>| {
        building.map_or([0.0; 2], |building| [building.width as f32, building.height as f32])
    };
    let ([last_width, last_height], [width, height]) = (size(last), size(current));
    let (across, down) = (x.rem_euclid(BLOCK.0), y.rem_euclid(BLOCK.1));
    let on_street = [across == 0, down == 0, across == BLOCK.0 - 1, down == BLOCK.1 - 1];
    let sets_back = look.ground_history && building.width <= SKYLINE_WIDTH;
    let streets = on_street.into_iter().rev().fold(0, |bits, side| bits << 1 | u8::from(side && sets_back));
    Part {
        lot: [x as i32, y as i32],
        base: frame.city.plan.land.height(x, y) as f32,
        quirks,
        sizes: [last_width, last_height, width, height],
        form: [0, 0, 0, streets],
        last_colour: colour(last.unwrap_or(building)),
        colour: colour(building),
        ..bytemuck::Zeroable::zeroed()
    }
}

fn inset(margin: f32) -> [f32; 4] {
    [margin, margin, 1.0 - margin, 1.0 - margin]
}

/// A square in one of the four corners.
fn in_corner(quirks: u32, margin: f32, side: f32) -> [f32; 4] {
    let [x, z] = [1, 2].map(|bit| if quirks & bit == 0 { margin } else { 1.0 - margin - side });
    [x, z, x + side, z + side]
}

/// The taper of a roof whose ridge runs one way or the other.
fn ridge(quirks: u32, length: f32) -> [f32; 2] {
    if quirks & 4 == 0 { [length, 0.0] } else { [0.0, length] }
}

fn home(whole: Part) -> impl Iterator<Item = Part> {
    let is_hipped = whole.quirks >> 3 & 3 == 0;
    let walls = whole.block(Material::Home, inset(0.04), GROUND, EAVES);
    let roof =
        whole.block(Material::Roof, WHOLE, EAVES, TOP).tapered(ridge(whole.quirks, if is_hipped { 0.35 } else { 1.0 }));
    let chimney = whole.block(Material::Concrete, in_corner(whole.quirks, 0.2, 0.13), EAVES, TOP);
    [walls, roof].into_iter().chain((whole.sizes[3] > 0.5).then_some(chimney))
}

fn tower(whole: Part) -> impl Iterator<Item = Part> {
    let level = |share: f32| (share, 0.0);
    let tier = |margin, bottom, top| whole.block(Material::Tower, inset(margin), level(bottom), level(top));
    let plant = |bottom| whole.block(Material::Concrete, in_corner(whole.quirks, 0.22, 0.36), bottom, TOP);
    let spire = |margin, bottom| whole.block(Material::Concrete, inset(margin), level(bottom), TOP).tapered([0.05; 2]);
    let slab = whole.block(Material::Tower, inset(0.02), GROUND, (1.0, 0.35));
    let parts = match whole.quirks >> 3 & 7 {
        0..3 => [Some(slab), Some(plant((1.0, 0.35))), None],
        3..5 => [
            Some(tier(0.0, 0.0, 0.22)),
            Some(whole.block(Material::Tower, in_corner(whole.quirks, 0.04, 0.78), level(0.22), (1.0, 0.3))),
            Some(plant((1.0, 0.3))),
        ],
        5 => [Some(tier(0.0, 0.0, 0.55)), Some(tier(0.11, 0.55, 0.82)), Some(tier(0.23, 0.82, 1.0))],
        6 => [Some(tier(0.0, 0.0, 0.68)), Some(tier(0.14, 0.68, 0.86)), Some(spire(0.41, 0.86))],
        _ => [Some(tier(0.0, 0.0, 0.8)), Some(tier(0.13, 0.8, 0.9)), Some(spire(0.16, 0.9))],
    };
    parts.into_iter().flatten()
}

fn works(whole: Part) -> impl Iterator<Item = Part> {
    let eaves = 0.36 + 0.04 * (whole.quirks >> 5 & 3) as f32;
    let roof = |footprint| {
        whole.block(Material::Shed, footprint, (eaves, 0.0), (eaves + 0.09, 0.0)).tapered(ridge(whole.quirks, 1.0))
    };
    let bays = if whole.quirks & 4 == 0 {
        [[0.0, 0.0, 1.0, 0.5], [0.0, 0.5, 1.0, 1.0]]
    } else {
        [[0.0, 0.0, 0.5, 1.0], [0.5, 0.0, 1.0, 1.0]]
    };
    let landmark = if whole.quirks >> 3 & 3 == 0 {
        whole.block(Material::Shed, in_corner(whole.quirks, 0.05, 0.45), (eaves, 0.0), (0.8, 0.0))
    } else {
        whole.block(Material::Stack, in_corner(whole.quirks, 0.1, 0.17), (eaves, 0.0), TOP).tapered([0.7; 2])
    };
    [whole.block(Material::Shed, WHOLE, GROUND, (eaves, 0.0)), roof(bays[0]), roof(bays[1]), landmark].into_iter()
}
