//! Whether a graphics backend draws rightly: the test pictures, going on to the next backend, and the report.

mod backends;
mod pictures;
mod report;
#[cfg(test)]
mod tests;

pub(crate) use backends::{BackendQueue, Failure, allowed_backends, backend_name, headless_gpu, start};
#[cfg(test)]
pub(crate) use pictures::TestPicture;
pub(crate) use report::{Diagnosis, DoctorReport};
