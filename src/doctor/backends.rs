//! Tries the backends in turn until one draws rightly.

use anyhow::anyhow;
use wgpu::{Backend, Backends};

use super::pictures::quick_check;
use crate::render::{DrawingFailed, Gpu, IS_IN_BROWSER, NoAdapter};

/// As `WGPU_BACKEND` or a link spells it.
pub(crate) fn backend_name(backend: Backend) -> &'static str {
    if IS_IN_BROWSER && backend == Backend::Gl { "webgl2" } else { backend.to_str() }
}

/// Those that this build has, and that `WGPU_BACKEND` does not leave out.
pub(crate) fn allowed_backends() -> Backends {
    Backends::all().with_env() & wgpu::Instance::enabled_backend_features()
}

/// An error's cause, with no advice.
pub(super) fn cause_of(error: &anyhow::Error) -> String {
    let cause =
        error.downcast_ref::<DrawingFailed>().map_or_else(|| format!("{error:#}"), |failed| failed.cause.clone());
    cause.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Why a backend is not used.
pub(crate) enum Failure {
    NoAdapter,
    Broken(Backend, String),
}

impl Failure {
    pub fn of(backend: Backend, error: &anyhow::Error) -> Self {
        Self::Broken(backend, cause_of(error))
    }
}

/// Starts the best adapter of an instance, and has it draw a test picture.
pub(crate) async fn start(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Gpu, Failure> {
    let adapter = Gpu::find_adapter(instance, surface).await.map_err(|_| Failure::NoAdapter)?;
    let backend = adapter.get_info().backend;
    let gpu = Gpu::new(adapter).await.map_err(|error| Failure::of(backend, &error))?;
    match quick_check(&gpu).await.map_err(|error| Failure::of(backend, &error))? {
        Some(problem) => Err(Failure::Broken(backend, problem.into())),
        None => Ok(gpu),
    }
}

pub(crate) struct BackendQueue {
    /// Each is used up before the next. Within one, wgpu picks the best adapter.
    untried: Vec<Backends>,
    failures: Vec<String>,
}

impl BackendQueue {
    pub fn new(order: impl IntoIterator<Item = Backends>) -> Self {
        Self { untried: order.into_iter().collect(), failures: Vec::new() }
    }

    /// What to try now; none if nothing is left.
    pub fn next(&self) -> Option<Backends> {
        self.untried.iter().copied().find(|backends| !backends.is_empty())
    }

    /// Takes what came of trying [`Self::next`].
    pub fn note(&mut self, failure: Failure) {
        let failed = match failure {
            Failure::NoAdapter => self.next().unwrap_or_default(),
            Failure::Broken(backend, cause) => {
                self.failures.push(format!("{} failed: {cause}", backend_name(backend)));
                backend.into()
            }
        };
        self.untried.iter_mut().for_each(|backends| backends.remove(failed));
    }

    /// Tries each in turn. Also returns what to tell the user, if the first choice failed.
    pub fn find<T>(
        mut self,
        mut open: impl FnMut(Backends) -> Result<T, Failure>,
    ) -> anyhow::Result<(T, Option<String>)> {
        while let Some(backends) = self.next() {
            match open(backends) {
                Ok(opened) => return Ok((opened, self.warning())),
                Err(failure) => self.note(failure),
            }
        }
        Err(self.error())
    }

    /// Once another has been found to work.
    pub fn warning(&self) -> Option<String> {
        (!self.failures.is_empty())
            .then(|| format!("another graphics backend is used, since {}", self.failures.join("; ")))
    }

    /// Once nothing is left.
    pub fn error(&self) -> anyhow::Error {
        let failures = self.failures.join("; ");
        match self.failures.len() {
            0 => NoAdapter.into(),
            _ if IS_IN_BROWSER => anyhow!(failures),
            _ => anyhow!(
                "no graphics backend draws rightly ({failures}). Update the graphics driver, check WGPU_BACKEND, and run `lifecity doctor`"
            ),
        }
    }
}

/// For drawing with no window. Also returns what to tell the user, if the first choice failed.
pub(crate) fn headless_gpu() -> anyhow::Result<(Gpu, Option<String>)> {
    BackendQueue::new([allowed_backends()])
        .find(|backends| pollster::block_on(start(&Gpu::instance(backends, None), None)))
}
