//! Notices when a world has begun to repeat in place, and skips its whole periods.

use super::{Plane, Ruins, TileKey, World};

/// Generations between two checks: three waves, and a multiple of the commonest periods. A multiple of the period
/// serves as well as the period does.
const STRIDE: u64 = 24;

pub(super) struct PeriodSkipper {
    /// An earlier fingerprint and its generation. It is replaced when `patience` generations old, which then doubles.
    mark: Option<(u64, u64)>,
    patience: u64,
    next_look: u64,
    trial: Option<Trial>,
}

/// A fingerprint only suggests a period. One more lap, compared lot by lot, proves it.
struct Trial {
    period: u64,
    cells: [Vec<(TileKey, Plane)>; 2],
    ruins: Vec<(TileKey, Ruins)>,
    sprawl: u64,
}

impl Trial {
    fn new(world: &World, period: u64) -> Self {
        let cells = [0, 1].map(|parity| world.planes(parity).map(|(key, lots)| (key, *lots)).collect());
        Self { period, cells, ruins: world.ruins(), sprawl: world.sprawl_count() }
    }

    fn holds(&self, world: &World) -> bool {
        let is_same = |(cells, parity): (&Vec<(TileKey, Plane)>, u64)| {
            cells.iter().all(|(key, lots)| world.plane(*key, parity) == Some(lots))
                && world.planes(parity).count() == cells.len()
        };
        self.cells.iter().zip(0..).all(is_same) && world.sprawl_count() == self.sprawl && world.ruins() == self.ruins
    }
}

impl PeriodSkipper {
    pub fn new(world: &World) -> Self {
        Self { mark: None, patience: 4 * STRIDE, next_look: world.generation() + STRIDE, trial: None }
    }

    /// The generation of the next check. The world must not be stepped past it.
    pub fn next_look(&self) -> u64 {
        self.next_look
    }

    /// Checks for a repeat, and skips as near to `target` as it can. Call it at [`Self::next_look`].
    pub fn look(&mut self, world: &mut World, target: u64) {
        let now = world.generation();
        self.next_look = now + STRIDE;
        if let Some(trial) = self.trial.take().filter(|trial| trial.holds(world)) {
            world.skip_periods(trial.period, (target - now) / trial.period);
            self.next_look = u64::MAX;
            return;
        }
        let fingerprint = world.fingerprint();
        match self.mark {
            Some((then, marked)) if marked == fingerprint => {
                // The copy takes less than a sixth of what the tiles do.
                if (target - now) / (now - then) >= 4 && world.check_room(world.tile_count() / 6).is_ok() {
                    (self.trial, self.next_look) = (Some(Trial::new(world, now - then)), now + (now - then));
                }
                // Sprawl or a sleeping tile may have spoilt the trial, so the next period is sought afresh.
                self.mark = None;
            }
            Some((then, _)) if now - then < self.patience => {}
            _ => (self.mark, self.patience) = (Some((now, fingerprint)), self.patience.saturating_mul(2)),
        }
    }
}
