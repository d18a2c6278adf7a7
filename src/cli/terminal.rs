//! Results on standard output; progress, warnings and errors on standard error.

use std::{
    io::{self, Write},
    time::{Duration, Instant},
};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::{record::Report, text};

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

pub(super) struct Terminal;

impl Terminal {
    pub fn say(message: &str) {
        // If standard error is closed there is nobody to tell.
        writeln!(io::stderr(), "{}", text::printable(message)).ok();
    }
}

impl Report for Terminal {
    fn warn(&self, message: &str) {
        Self::say(&format!("warning: {message}"));
    }

    fn task(&self, things: &'static str, count: u64) -> Box<dyn Fn(u64) + Send> {
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left")
            .expect("the template is well formed");
        let bar = ProgressBar::with_draw_target(Some(count), ProgressDrawTarget::hidden())
            .with_style(style)
            .with_message(things)
            .with_finish(ProgressFinish::AndClear);
        let (started, shown) = (Instant::now(), std::sync::Once::new());
        Box::new(move |done| {
            if started.elapsed() > PATIENCE {
                // This target draws only on a terminal.
                shown.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
            }
            bar.inc(done);
        })
    }
}

pub(super) fn print(result: &str) -> anyhow::Result<()> {
    print_with(|out| out.write_all(result.as_bytes()))
}

pub(super) fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        // A reader such as `head` has all it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}
