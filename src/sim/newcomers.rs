//! Newcomers: the gliders that are sent in from the edge.

use crate::{
    city::{
        Plan,
        noise::{derive, hash},
    },
    life::{Lot, PastLimit, Rect, World},
};

/// A glider heading south-east, as offsets from its middle.
const GLIDER: [(i64, i64); 5] = [(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// No cell may be within this many lots of a new glider's middle.
const CLEARANCE: i64 = 3;

/// The paths tried in a generation, and the starting places (berths) along each. The first that is free is taken.
const COURSES: i64 = 12;
const BERTHS: i64 = 5;
const BERTH_SPACING: i64 = 3;

/// Where a glider may arrive, and its heading. Those at the edge come first. Each course passes through a lot that
/// is likelier the nearer it is to the middle.
pub(super) fn berths(plan: &Plan, generation: u64) -> impl Iterator<Item = ((i64, i64), (i64, i64))> {
    let (waters, seed) = (plan.grid.area().grown(-2), derive(plan.seed, 7));
    let has_room = |(x, y): (i64, i64)| lots_of(Rect::new(x, y, 1, 1).grown(2)).all(|lot| plan.is_open(lot));
    let berth = move |(further, number): (i64, i64)| {
        let luck = hash(seed, generation as i64, number);
        let along = |first: i64, lots: i64, bits: u64| {
            let share = (bits & 32767) + (bits >> 15 & 32767);
            first + share as i64 * lots / (2 * 32768)
        };
        let (x, y) = (along(waters.x, waters.width, luck), along(waters.y, waters.height, luck >> 30));
        let (east, south) = ((luck >> 61 & 2) as i64 - 1, (luck >> 62 & 2) as i64 - 1);
        let astern = |lots: i64| (x - east * lots, y - south * lots);
        let to_edge = |place: i64, way: i64, low: i64, high: i64| if way > 0 { place - low } else { high - 1 - place };
        let furthest = to_edge(x, east, waters.x, waters.right()).min(to_edge(y, south, waters.y, waters.bottom()));
        // On terrain the glider starts where there is first room for it.
        let first = (0..=furthest).rev().step_by(BERTH_SPACING as usize).find(|lots| has_room(astern(*lots)))?;
        let place = Some(astern(first - further * BERTH_SPACING)).filter(|place| has_room(*place))?;
        Some((place, (east, south)))
    };
    (0..BERTHS).flat_map(|further| (0..COURSES).map(move |number| (further, number))).filter_map(berth)
}

fn lots_of(lots: Rect) -> impl Iterator<Item = (i64, i64)> {
    (lots.y..lots.bottom()).flat_map(move |y| (lots.x..lots.right()).map(move |x| (x, y)))
}

/// Adds this generation's glider, unless every berth is taken.
pub(super) fn land(plan: &Plan, world: &mut World) -> Result<(), PastLimit> {
    let is_alive = |(x, y)| plan.grid.resolve(x, y).is_some_and(|(x, y)| world.is_alive(x, y));
    let is_free = |((x, y), _): &((i64, i64), _)| !lots_of(Rect::new(*x, *y, 1, 1).grown(CLEARANCE)).any(is_alive);
    let Some(((x, y), (east, south))) = berths(plan, world.generation()).find(is_free) else { return Ok(()) };
    let cells = GLIDER.map(|cell| (x + cell.0 * east, y + cell.1 * south));
    world.check_room_for(cells.into_iter())?;
    let newborn = Lot::born(world.generation());
    world.set_lots(cells.map(|(x, y)| (x, y, newborn)));
    Ok(())
}
