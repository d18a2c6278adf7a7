//! From asking for a city to having it, in slices: reading, founding, and the generations that are skipped.

use std::{ops::ControlFlow, sync::Arc};

use super::{founding::Founding, new_city::NewCity, setup::Setup, simulation::Simulation};
use crate::life::Journey;

pub(crate) struct Loading(Box<Stage>);

enum Stage {
    Asked(Box<NewCity>),
    Founding(Founding),
    /// With how many dabs of the setup's drawing have been made.
    Skipping {
        city: Simulation,
        target: u64,
        drawn: usize,
        /// To the next dab, or to the target.
        journey: Option<Journey>,
    },
}

impl Loading {
    pub fn new(city: NewCity) -> Self {
        Self(Stage::Asked(city.into()).into())
    }

    /// Does one slice. It breaks with the city, once that is whole.
    pub fn work(self) -> anyhow::Result<ControlFlow<Simulation, Self>> {
        let next = match *self.0 {
            Stage::Asked(city) => Stage::Founding(Founding::new(Arc::new(city.resolve()?))?),
            Stage::Founding(mut founding) => match founding.work()? {
                true => Stage::Founding(founding),
                false => {
                    let city = founding.finish();
                    Stage::Skipping {
                        target: city.generation_after(city.setup.settings.skip())?,
                        city,
                        drawn: 0,
                        journey: None,
                    }
                }
            },
            Stage::Skipping { mut city, target, drawn, journey } => {
                let drawn = drawn + draw_what_is_due(&mut city, drawn)?;
                if city.world.generation() >= target {
                    return Ok(ControlFlow::Break(city));
                }
                let next_dab = city.setup.drawing.dabs().get(drawn).map_or(target, |dab| dab.generation);
                let stop = target.min(next_dab);
                let mut journey =
                    journey.filter(|journey| journey.target() == stop).unwrap_or_else(|| city.journey_to(stop));
                journey.work(&mut city.world)?;
                Stage::Skipping { city, target, drawn, journey: Some(journey) }
            }
        };
        Ok(ControlFlow::Continue(Self(next.into())))
    }

    /// While it skips, the generation that it has reached and the one that it is bound for.
    pub fn progress(&self) -> Option<(u64, u64)> {
        let Stage::Skipping { city, target, journey, .. } = &*self.0 else { return None };
        Some((journey.as_ref().map_or(city.world.generation(), |journey| journey.reached(&city.world)), *target))
    }

    /// Skips no further. A leap that has not landed is lost.
    pub fn cut_short(&mut self) {
        if let Stage::Skipping { city, target, .. } = &mut *self.0 {
            *target = city.world.generation();
            let mut setup = Setup::clone(&city.setup);
            setup.settings.skip = Some(*target - setup.first_generation());
            city.setup = setup.into();
        }
    }
}

/// Makes the dabs up to this generation, but for those already `drawn`. Returns how many.
fn draw_what_is_due(city: &mut Simulation, drawn: usize) -> anyhow::Result<usize> {
    let Simulation { setup, plan, world, .. } = city;
    let rest = &setup.drawing.dabs()[drawn..];
    let due = &rest[..rest.partition_point(|dab| dab.generation <= world.generation())];
    for stroke in due.chunk_by(|one, next| one.brush == next.brush) {
        let changes = stroke[0].brush.changes(plan, world, stroke.iter().map(|dab| dab.place));
        world.set_lots(changes.into_iter().map(|((x, y), _, new)| (x, y, new)));
        world.check_room(0)?;
    }
    Ok(due.len())
}
