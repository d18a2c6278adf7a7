//! The two failures that end the program with an exit code of their own.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

/// The options are wrong, whatever the files hold.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct BadOption(pub String);

/// Returns a [`BadOption`] with a formatted message.
macro_rules! bad_option {
    ($($message:tt)*) => {
        return Err($crate::failure::BadOption(format!($($message)*)).into())
    };
}
pub(crate) use bad_option;

#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub(crate) struct Interrupted;

/// Asks long work to stop. Clones share the request.
#[derive(Clone, Default)]
pub(crate) struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn check(&self) -> Result<(), Interrupted> {
        if self.0.load(Ordering::Relaxed) { Err(Interrupted) } else { Ok(()) }
    }
}
