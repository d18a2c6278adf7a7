//! Where a loop's end meets its start.
//!
//! Its last frames dissolve into those that lead up to its first. If the cells repeat, the film shows them on a later
//! lap, so that the lead-in is the end of the lap before: the same cells, and only their ages to blend. Otherwise the
//! lead-in is the first frame's city, standing still.

use glam::FloatExt;

use super::transitions::FrameCells;
use crate::{city::Snapshot, failure::Cancel, life::Rect, settings::Film, sim::Simulation, view::extent};

/// The dissolve takes this long, or a third of the film.
const DISSOLVE_SECONDS: f64 = 1.5;

/// Land and buildings are moving steadily this long after they start.
const SETTLING_SECONDS: f64 = 2.0;

/// By this age the islands have risen, and towers grow too slowly to be seen to.
const GROWN_AGE: u64 = 600;

/// Each period up to this is tried. A longer one is found only if the film has just that many generations.
const LONGEST_PERIOD_TRIED: u64 = 10_000;

pub(super) struct LoopBlend {
    frames: u64,
    dissolve_frames: u64,
    /// The cells of the frames before the first, or else of the first alone.
    lead_in: Vec<FrameCells>,
}

impl LoopBlend {
    pub fn new(film: Film) -> Self {
        let dissolve_frames = ((DISSOLVE_SECONDS * film.fps).round() as u64).min(film.frames / 3);
        Self { frames: film.frames, dissolve_frames, lead_in: Vec::new() }
    }

    /// How many laps go unseen before the film's, where the cells repeat.
    pub fn laps_before(film: Film) -> u64 {
        ((DISSOLVE_SECONDS + SETTLING_SECONDS) / film.seconds()).ceil() as u64
    }

    /// Takes each frame of the lap before the film's.
    pub fn note_unseen(&mut self, frame: u64, cells: FrameCells) {
        self.lead_in.extend((frame + self.dissolve_frames >= self.frames).then_some(cells));
    }

    /// Call it for each frame of the film. Returns the cells to blend in, if any, and their weight.
    pub fn under(&mut self, frame: u64, cells: &FrameCells) -> Option<(FrameCells, f64)> {
        if self.lead_in.is_empty() {
            self.lead_in.push(cells.clone());
        }
        let into = (frame + self.dissolve_frames).checked_sub(self.frames)?;
        let share = (into as f64 + 1.0).smoothstep(0.0, self.dissolve_frames as f64 + 1.0);
        Some((self.lead_in.get(into as usize).unwrap_or(&self.lead_in[0]).clone(), share))
    }
}

/// What a loop is to show.
pub(super) struct LoopPlan {
    /// None unless the main body moves, and repeats within the film.
    pub period: Option<u64>,
    pub ending: Snapshot,
}

impl LoopPlan {
    /// Runs so many generations ahead, and comes back.
    pub fn of(city: &mut Simulation, generations: u64, cancel: &Cancel) -> anyhow::Result<Self> {
        let (start, checkpoint, will_be_edited) = (city.snapshot(), city.checkpoint(), city.will_be_disturbed());
        // What leaves the main body, such as a gun's gliders, is blended.
        let (body, mut period, mut done) = (extent(&start), None, 0);
        while done < generations {
            let step = if period.is_none() && done < LONGEST_PERIOD_TRIED { 1 } else { generations - done };
            city.run(step, cancel, |_| {})?;
            done += step;
            period = period.or_else(|| has_same_cells(&start, &city.snapshot(), body).then_some(done));
        }
        let ending = city.snapshot();
        city.restore(&checkpoint);
        Ok(Self { period: period.filter(|period| *period > 1 && !will_be_edited), ending })
    }
}

/// Runs whole periods until the town has grown up, unless its cells stop repeating. Returns the generations run.
pub(super) fn grow_up(city: &mut Simulation, period: u64, cancel: &Cancel) -> anyhow::Result<u64> {
    let (start, at_start) = (city.snapshot(), city.checkpoint());
    let age = start.generation() - city.setup.first_generation();
    let generations = GROWN_AGE.saturating_sub(age).next_multiple_of(period);
    city.run(generations, cancel, |_| {})?;
    let (grown, when_grown) = (city.snapshot(), city.checkpoint());
    // What comes in from outside may be about to break in, so the period after must be the same too.
    city.run(period, cancel, |_| {})?;
    let repeats = [&grown, &city.snapshot()].into_iter().all(|later| has_same_cells(&start, later, extent(&start)));
    city.restore(if repeats { &when_grown } else { &at_start });
    Ok(if repeats { generations } else { 0 })
}

fn has_same_cells(one: &Snapshot, other: &Snapshot, lots: Rect) -> bool {
    let cells_in = |city: &Snapshot, key| {
        let (square, record) = (city.cells.grid.tile_square(key), city.cells.record(key));
        let columns = (0..64).filter(|column| (lots.x..lots.right()).contains(&(square.x + column)));
        let columns = columns.fold(0u64, |columns, column| columns | 1 << column);
        let row = |row: usize| match record {
            Some(record) if (lots.y..lots.bottom()).contains(&(square.y + row as i64)) => {
                record.alive(city.generation())[row] & columns
            }
            _ => 0,
        };
        std::array::from_fn::<u64, 64, _>(row)
    };
    let mut keys = [one, other].into_iter().flat_map(|city| city.cells.records_in(lots)).map(|(key, _)| key);
    keys.all(|key| cells_in(one, key) == cells_in(other, key))
}
