//! Ctrl+C, and the signals that mean the same.

use std::time::{Duration, Instant};

use crate::failure::{Cancel, with_kept};

/// The exit code.
pub(super) const INTERRUPTED: u8 = 130;

/// `timeout` signals a program and then its whole group, which is not a user losing patience.
const ECHO: Duration = Duration::from_millis(300);

/// From here on a signal asks for a tidy stop. That is given up after any `patience`, or at a second signal, unless it is
/// a hang-up: a terminal that closes sends several.
pub(super) fn catch_interrupts(patience: Option<Duration>) -> Cancel {
    let (cancel, mut first) = (Cancel::default(), None);
    let handle = cancel.clone();
    listen(move |is_hang_up| {
        handle.request();
        let is_insisting = first.get_or_insert_with(Instant::now).elapsed() > ECHO && !is_hang_up;
        if let Some(wait) = is_insisting.then_some(Duration::ZERO).or(patience) {
            std::thread::sleep(wait);
            std::process::exit(INTERRUPTED.into());
        }
    });
    cancel
}

/// If this fails, signals still end the program.
#[cfg(unix)]
fn listen(mut hear: impl FnMut(bool) + Send + 'static) {
    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ},
        iterator::Signals,
    };

    // Under `nohup` a hang-up is ignored, and must stay so.
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    // Once it is caught, a file that passes `ulimit -f` fails as on a full disk, and what fitted is kept.
    if let Ok(mut signals) = Signals::new([SIGINT, SIGTERM, SIGXFSZ].into_iter().chain(hang_up)) {
        std::thread::spawn(move || {
            signals.forever().filter(|signal| *signal != SIGXFSZ).for_each(|signal| hear(signal == SIGHUP))
        });
    }
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call reads a signal's action without replacing it")]
fn is_ignored(signal: std::ffi::c_int) -> bool {
    use nix::libc;

    // SAFETY: all zeros is a valid `sigaction`, and given no new action the call only writes the present one there.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(windows)]
fn listen(mut hear: impl FnMut(bool) + Send + 'static) {
    ctrlc::set_handler(move || hear(false)).ok();
}

/// For the end of a run. A signal that came too late to stop it must still stop the script that it is in.
pub(super) fn check_late_signal(cancel: &Cancel) -> anyhow::Result<()> {
    cancel.check().map_err(|signal| with_kept(signal.into(), [Ok(Some("everything had been written".into()))]))
}
