//! The city of a link, on its way. The page shows its progress.

use std::ops::ControlFlow;

use web_time::Instant;

use super::{
    limits::{TURN_SECONDS, worded},
    query::Query,
};
use crate::sim::{Loading, NewCity, Simulation};

#[cfg_attr(target_family = "wasm", wasm_bindgen::prelude::wasm_bindgen)]
pub struct Opening {
    /// None once it has failed.
    state: Option<ControlFlow<Simulation, Loading>>,
    warnings: Vec<String>,
    pub(super) backend: Option<wgpu::Backend>,
}

#[cfg_attr(target_family = "wasm", wasm_bindgen::prelude::wasm_bindgen)]
impl Opening {
    pub fn read(query: &str, prefers_stillness: bool) -> Result<Self, String> {
        let mut query = Query::read(query, prefers_stillness).map_err(worded)?;
        let (warnings, backend) = (std::mem::take(&mut query.warnings), query.backend);
        let loading = Loading::new(NewCity::Ready(query.resolve().map_err(worded)?.into()));
        Ok(Self { state: Some(ControlFlow::Continue(loading)), warnings, backend })
    }

    /// Takes one short turn. Returns whether the city is whole.
    pub fn work(&mut self) -> Result<bool, String> {
        let started = Instant::now();
        while started.elapsed().as_secs_f64() < TURN_SECONDS
            && let Some(ControlFlow::Continue(loading)) = self.state.take_if(|state| state.is_continue())
        {
            self.state = Some(loading.work().map_err(worded)?);
        }
        Ok(self.loading().is_none())
    }

    /// While it skips, the generation that it has reached and the one that it is bound for.
    pub fn progress(&self) -> Option<Vec<u64>> {
        self.loading()?.progress().map(|(reached, target)| vec![reached, target])
    }

    pub fn cut_short(&mut self) {
        if let Some(ControlFlow::Continue(loading)) = &mut self.state {
            loading.cut_short();
        }
    }
}

impl Opening {
    fn loading(&self) -> Option<&Loading> {
        if let Some(ControlFlow::Continue(loading)) = &self.state { Some(loading) } else { None }
    }

    pub(super) fn into_city(self) -> Option<Simulation> {
        let mut city = self.state?.break_value()?;
        city.warnings.extend(self.warnings);
        Some(city)
    }
}
