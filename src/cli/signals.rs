//! Ctrl+C, and the signals that mean the same.

use std::time::{Duration, Instant};

use crate::failure::Cancel;

/// The exit code.
pub(super) const INTERRUPTED: u8 = 130;

/// `timeout` signals a program and then its whole group, which is not a user losing patience.
const ECHO: Duration = Duration::from_millis(300);

/// From here on a signal asks for a tidy stop, and a second Ctrl+C does not wait for it.
pub(super) fn catch_interrupts() -> Cancel {
    let (cancel, mut first) = (Cancel::default(), None);
    let handle = cancel.clone();
    listen(move |is_ctrl_c| {
        handle.request();
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO && is_ctrl_c {
            std::process::exit(INTERRUPTED.into());
        }
    });
    cancel
}

/// If this fails, signals still end the program.
#[cfg(unix)]
fn listen(mut hear: impl FnMut(bool) + Send + 'static) {
    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGTERM},
        iterator::Signals,
    };

    // Under `nohup` a hang-up is ignored, and must stay so. Children inherit that, so one can tell us without `unsafe`.
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).output();
    let hang_up = child.is_ok_and(|ended| !ended.status.success()).then_some(SIGHUP);
    if let Ok(mut signals) = Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up)) {
        std::thread::spawn(move || signals.forever().for_each(|signal| hear(signal == SIGINT)));
    }
}

#[cfg(windows)]
fn listen(mut hear: impl FnMut(bool) + Send + 'static) {
    ctrlc::set_handler(move || hear(true)).ok();
}
