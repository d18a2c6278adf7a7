//! Paints the cells, the terrain and the forecast on a canvas.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    canvas::{MapCanvas, Pixel, blend},
    glyphs::Glyphs,
};
use crate::{
    city::{Forecast, Plan, Snapshot},
    life::{Plane, Rect, Rule, TileKey, set_lots},
    prepare::Frame,
    render::image::Image,
    scenery::{Colour, hex},
    settings::Background,
    view::Palette,
};

const GROUND: Colour = hex(0x1d2633);
const LIGHT_INK: Colour = hex(0xf6ecd4);
const DARK_INK: Colour = hex(0x1d2633);

/// Blue and orange stay apart for every kind of colour blindness.
pub(crate) const BORN: Colour = hex(0x4db5ff);
pub(crate) const DYING: Colour = hex(0xf2803c);

/// The forecast's rings and counts are drawn from this many pixels per lot.
const RINGS_FROM: f64 = 7.0;
const COUNTS_FROM: f64 = 18.0;

fn lightness([red, green, blue]: Colour) -> f32 {
    (0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue)) / 255.0
}

fn opaque([red, green, blue]: Colour) -> Pixel {
    [red, green, blue, u8::MAX]
}

struct Inks {
    ground: Colour,
    cell: Colour,
    is_transparent: bool,
}

impl Inks {
    fn new(background: Option<Background>) -> Self {
        let ground = if let Some(Background::Colour(colour)) = background { colour } else { GROUND };
        let cell = if lightness(ground) < 0.5 { LIGHT_INK } else { DARK_INK };
        Self { ground, cell, is_transparent: background == Some(Background::Transparent) }
    }

    /// The ground, with a share of another colour in it.
    fn tinted(&self, colour: Colour, share: f32) -> Pixel {
        if self.is_transparent { [0; 4] } else { opaque(blend(self.ground, colour, share)) }
    }

    /// Adjusts a palette's colour if it has too little contrast with the ground.
    fn standing_out(&self, colour: Colour) -> Colour {
        const LEAST_CONTRAST: f32 = 0.3;
        let [ground, own, cell] = [self.ground, colour, self.cell].map(lightness);
        let wanted = ground + LEAST_CONTRAST.copysign(cell - ground);
        let falls_short = (wanted - own) * (cell - ground) > 0.0;
        if falls_short { blend(colour, self.cell, (wanted - own) / (cell - own)) } else { colour }
    }
}

#[derive(Default)]
pub(in crate::render) struct Map {
    /// Surveying terrain is slow, so the blocked lots of the tiles in view are kept.
    blocked: Option<(Arc<Plan>, FxHashMap<TileKey, Plane>)>,
    glyphs: Glyphs,
}

impl Map {
    pub fn image(&mut self, frame: &Frame, (width, height): (u32, u32)) -> Image {
        let pixels = self.paint(frame, [width, height]).pixels();
        let alpha = frame.look.is_transparent().then(|| pixels.iter().map(|pixel| pixel[3]).collect());
        Image {
            width,
            height,
            rgb: pixels.into_iter().flat_map(|[red, green, blue, _]| [red, green, blue]).collect(),
            alpha,
        }
    }

    pub(super) fn paint(&mut self, frame: &Frame, size: [u32; 2]) -> MapCanvas {
        let (city, look, inks) = (frame.city(), &frame.look, Inks::new(frame.look.background));
        let off_the_grid = inks.tinted([0; 3], if look.background.is_some() { 0.0 } else { 0.45 });
        let mut canvas = MapCanvas::new(&frame.camera, size);
        canvas.start(look.forecast.is_some() && canvas.scale >= RINGS_FROM, off_the_grid);
        let Some(lots) = city.plan.grid.limits().map_or(Some(canvas.lots()), |grid| grid.intersection(&canvas.lots()))
        else {
            return canvas;
        };
        canvas.fill(lots, false, inks.tinted(inks.ground, 0.0));
        if look.grid_lines && canvas.has_gaps() {
            canvas.rule_lines(lots, inks.tinted(inks.cell, 0.11));
        }
        if canvas.scale >= 1.0 && !city.plan.land.is_flat() {
            self.paint_blocked(&mut canvas, &city.plan, lots, off_the_grid);
        }
        paint_ruins(&mut canvas, city, lots, &inks);
        paint_cells(&mut canvas, city, lots, &look.palette, &inks);
        if let Some(rule) = look.forecast.filter(|_| canvas.scale >= 1.0) {
            self.paint_forecast(&mut canvas, city, rule, lots, &inks);
        }
        if frame.brightness < 1.0 {
            canvas
                .colours
                .iter_mut()
                .flat_map(|pixel| &mut pixel[..3])
                .for_each(|level| *level = (f64::from(*level) * frame.brightness) as u8);
        }
        canvas
    }

    fn paint_blocked(&mut self, canvas: &mut MapCanvas, plan: &Arc<Plan>, lots: Rect, colour: Pixel) {
        let known = self.blocked.take().filter(|(surveyed, _)| Arc::ptr_eq(surveyed, plan)).map(|(_, known)| known);
        let (known, mut seen) = (known.unwrap_or_default(), FxHashMap::default());
        for (key, tile) in plan.grid.tiles_in(lots).filter_map(|key| Some((key, plan.grid.tile_lots(key)?))) {
            let blocked = known.get(&key).copied().unwrap_or_else(|| plan.land.open_lots(tile).map(|open| !open));
            canvas.fill_plane(tile, &blocked, false, colour);
            seen.insert(key, blocked);
        }
        self.blocked = Some((Arc::clone(plan), seen));
    }

    fn paint_forecast(&mut self, canvas: &mut MapCanvas, city: &Snapshot, rule: Rule, lots: Rect, inks: &Inks) {
        let (has_gaps, faint) = (canvas.has_gaps(), blend(inks.ground, inks.cell, 0.42));
        let glyphs = self.glyphs.for_scale(canvas.scale);
        for (x, y, prospect) in Forecast::new(city, rule, lots).prospects() {
            let lot = Rect::new(x, y, 1, 1);
            let count_colour = match (prospect.is_alive, prospect.lives) {
                (true, true) => inks.ground,
                (true, false) => {
                    canvas.fill(lot, has_gaps, opaque(DYING));
                    DARK_INK
                }
                (false, true) if canvas.scale < RINGS_FROM => {
                    canvas.fill(lot, has_gaps, inks.tinted(BORN, 0.4));
                    continue;
                }
                (false, true) => {
                    canvas.stamp(lot, |offset| glyphs.ring(offset), BORN);
                    BORN
                }
                (false, false) if prospect.neighbours == 0 || prospect.ruin != 0 => continue,
                (false, false) => faint,
            };
            if canvas.scale >= COUNTS_FROM {
                canvas.stamp(lot, |offset| glyphs.digit(prospect.neighbours, offset), count_colour);
            }
        }
    }
}

/// Ruins fade from rust through violet into the ground.
fn paint_ruins(canvas: &mut MapCanvas, city: &Snapshot, lots: Rect, inks: &Inks) {
    const NEW: Colour = hex(0xb8566a);
    const OLD: Colour = hex(0x6a5cb0);
    let has_gaps = canvas.has_gaps();
    for (key, ruins) in city.cells.records_in(lots).filter_map(|(key, record)| Some((key, record.ruins.as_ref()?))) {
        let tile = city.cells.grid.tile_square(key);
        let colour = |decay: f32| opaque(blend(blend(NEW, OLD, decay), inks.ground, 0.8 * decay));
        if canvas.scale < 1.0 {
            canvas.fill_plane(tile, &ruins.lots(), has_gaps, colour(0.5));
            continue;
        }
        for (column, row, state) in ruins.each() {
            canvas.fill(
                Rect::new(tile.x + column as i64, tile.y + row as i64, 1, 1),
                has_gaps,
                colour(ruins.decay(state)),
            );
        }
    }
}

/// Zones would only distract from the pattern, so just a palette of ages gives cells colours.
fn paint_cells(canvas: &mut MapCanvas, city: &Snapshot, lots: Rect, palette: &Palette, inks: &Inks) {
    let (generation, has_gaps) = (city.generation(), canvas.has_gaps());
    for (key, record) in city.cells.records_in(lots).filter(|(_, record)| record.population(generation) > 0) {
        let (tile, alive) = (city.cells.grid.tile_square(key), record.alive(generation));
        if matches!(palette, Palette::ByZone(_)) || canvas.scale < 1.0 {
            canvas.fill_plane(tile, alive, has_gaps, opaque(inks.cell));
            continue;
        }
        for (column, row) in set_lots(alive) {
            let age = record.lot(column, row, generation).changed.map_or(0, |born| generation - born);
            let colour = inks.standing_out(palette.colour(crate::city::Zone::Residential, age));
            canvas.fill(Rect::new(tile.x + column as i64, tile.y + row as i64, 1, 1), has_gaps, opaque(colour));
        }
    }
}
