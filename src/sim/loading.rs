//! From asking for a city to having it, in slices: reading, founding, and the generations that are skipped.

use std::ops::ControlFlow;

use super::{founding::CityBuilder, new_city::NewCity, seek::Seek, setup::Setup, simulation::Simulation};

pub(crate) struct Loading(Box<LoadingStage>);

enum LoadingStage {
    Asked(Box<NewCity>),
    Founding(CityBuilder),
    Skipping(Simulation, Seek),
}

impl Loading {
    pub fn new(city: NewCity) -> Self {
        Self(LoadingStage::Asked(city.into()).into())
    }

    /// Loads a setup just as it is.
    pub fn of(setup: Setup) -> anyhow::Result<Self> {
        Ok(Self(LoadingStage::Founding(CityBuilder::new(setup.into())?).into()))
    }

    /// Does one slice. Breaks with the city once that is ready.
    pub fn work(self) -> anyhow::Result<ControlFlow<Simulation, Self>> {
        let next = match *self.0 {
            LoadingStage::Asked(city) => return Self::of(city.resolve()?.with_its_past()?).map(ControlFlow::Continue),
            LoadingStage::Founding(mut founding) => match founding.work()? {
                true => LoadingStage::Founding(founding),
                false => {
                    let mut city = Simulation::founded(founding)?;
                    city.keep_a_chart();
                    let target = match city.resume() {
                        true => city.generation(),
                        false => city.generation_after(city.setup.settings.skip())?,
                    };
                    let seek = Seek::new(&city, target);
                    LoadingStage::Skipping(city, seek)
                }
            },
            LoadingStage::Skipping(mut city, mut seek) => match seek.work(&mut city)? {
                true => return Ok(ControlFlow::Break(city)),
                false => LoadingStage::Skipping(city, seek),
            },
        };
        Ok(ControlFlow::Continue(Self(next.into())))
    }

    /// While it skips, the generation that it has reached and the one that it is bound for.
    pub fn progress(&self) -> Option<(u64, u64)> {
        let LoadingStage::Skipping(city, seek) = &*self.0 else { return None };
        Some((seek.reached(city), seek.target))
    }

    /// Skips no further. A leap that has not landed is lost.
    pub fn cut_short(&mut self) {
        if let LoadingStage::Skipping(city, seek) = &mut *self.0 {
            *seek = Seek::new(city, city.generation());
            let mut setup = Setup::clone(&city.setup);
            setup.settings.skip = Some(seek.target - setup.first_generation());
            city.setup = setup.into();
        }
    }
}
