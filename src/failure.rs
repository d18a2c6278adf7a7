//! The failures that every module may meet.

use std::{
    io::{self, Write},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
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

/// Reading may take this much under any `--max-memory`, since a file can be larger than the city that it gives.
const LEAST_ROOM: u64 = 16 << 20;

/// The bytes that any one thing may take while a file is read, under this `--max-memory`.
pub(crate) fn room_to_read(memory_limit: u64) -> u64 {
    memory_limit.max(LEAST_ROOM)
}

/// A file would pass [`room_to_read`] for this limit.
#[derive(Debug, thiserror::Error)]
#[error("reading it needs more than --max-memory {}; raise that limit", crate::text::bytes(self.0))]
pub(crate) struct NoRoomToRead(pub u64);

#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub(crate) struct Interrupted;

/// Adds to `error` what was kept of the work that it ended, or why that failed too. Its kind stays.
pub(crate) fn with_kept(
    error: anyhow::Error,
    kept: impl IntoIterator<Item = anyhow::Result<Option<String>>>,
) -> anyhow::Error {
    let kept = kept.into_iter().filter_map(|kept| kept.unwrap_or_else(|second| Some(format!("{second:#}"))));
    match kept.reduce(|all, next| format!("{all}; {next}")) {
        Some(kept) => error.context(Kept(kept)),
        None => error,
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Kept(String);

/// The whole of an error on one line, with what was kept at the end.
pub(crate) fn in_words(error: &anyhow::Error) -> String {
    let mut parts: Vec<String> = error.chain().map(ToString::to_string).collect();
    let kept = error.is::<Kept>().then(|| parts.remove(0));
    [parts.join(": ")].into_iter().chain(kept).collect::<Vec<_>>().join("; ")
}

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

    /// Has `contents` write to `out`, which fails from when this is requested.
    pub fn guard(
        &self,
        out: &mut dyn Write,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        contents(&mut Guarded(out, self))
    }
}

struct Guarded<'a>(&'a mut dyn Write, &'a Cancel);

impl Write for Guarded<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.check().map_err(io::Error::other).and_then(|()| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
