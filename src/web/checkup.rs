//! `?doctor`, a backend at a time.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::{
    graphics::{Polled, instance},
    query::backend_named,
};
use crate::{
    doctor::{Diagnosis, DoctorReport},
    render::Gpu,
    screen::DrawTarget,
};

#[wasm_bindgen]
pub struct Checkup {
    report: RefCell<DoctorReport>,
    /// Taken out while it is polled.
    examining: RefCell<Option<Polled<Option<Diagnosis>>>>,
}

#[wasm_bindgen]
impl Checkup {
    #[wasm_bindgen(constructor)]
    pub fn new(user_agent: String) -> Self {
        Self { report: DoctorReport::new(user_agent).into(), examining: None.into() }
    }

    pub fn heading(&self) -> String {
        self.report.borrow().heading()
    }

    pub fn begin(&self, backend: &str, canvas: HtmlCanvasElement) -> Result<(), String> {
        let backend = backend_named(backend)?;
        self.examining.replace(Some(Polled::new(async move {
            let instance = instance(backend.into()).await;
            let surface = instance.create_surface(canvas.target()).ok()?;
            Some(Diagnosis::of(Gpu::find_adapter(&instance, Some(&surface)).await.ok()?).await)
        })));
        Ok(())
    }

    /// Returns the backend's part of the report, once that is known.
    pub fn poll(&self, backend: &str) -> Result<Option<String>, String> {
        let (backend, mut examining) = (backend_named(backend)?, self.examining.take().ok_or("it has not begun")?);
        let said = examining.poll().map(|diagnosis| self.report.borrow_mut().add(backend, diagnosis));
        self.examining.replace(said.is_none().then_some(examining));
        Ok(said)
    }

    /// The same, for one that has thrown, hung or lost its context.
    pub fn abandon(&self, backend: &str, problem: String) -> Result<String, String> {
        let backend = backend_named(backend)?;
        self.examining.take();
        Ok(self.report.borrow_mut().add(backend, Some(Diagnosis::broken(backend, problem))))
    }

    pub fn advice(&self) -> String {
        self.report.borrow().advice()
    }
}
