//! The `lifecity.exe` of the Windows archive, which runs the `lifecity.com` beside it with its console hidden.
//!
//! A Windows program either opens a console when it is clicked, or can't print to the one that it is typed in. So there
//! is one of each. `scripts/package` builds this with rustc alone.

#![windows_subsystem = "windows"]

use std::{
    env, fs, io,
    process::{Command, ExitCode, Stdio},
};

fn main() -> ExitCode {
    let (code, message) = run().unwrap_or_else(|error| {
        (
            1,
            format!("lifecity.com would not start: {error}\nUnpack the whole archive, and keep its files together.")
                .into(),
        )
    });
    if code != 0 && !message.is_empty() {
        // Nobody would see it otherwise.
        let path = env::temp_dir().join("lifecity-error.txt");
        fs::write(&path, message).and_then(|()| Command::new("notepad").arg(&path).spawn()).ok();
    }
    code.into()
}

/// Returns the exit code, and whatever was said on standard error if that led nowhere.
fn run() -> io::Result<(u8, Vec<u8>)> {
    let mut command = Command::new(env::current_exe()?.with_extension("com"));
    command.args(env::args_os().skip(1)).stdin(Stdio::inherit()).stdout(Stdio::inherit()).stderr(Stdio::inherit());
    #[cfg(windows)]
    {
        use std::os::windows::{io::AsRawHandle, process::CommandExt};

        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        command.creation_flags(CREATE_NO_WINDOW);
        if io::stderr().as_raw_handle().is_null() {
            command.stderr(Stdio::piped());
        }
    }
    let output = command.output()?;
    Ok((output.status.code().and_then(|code| code.try_into().ok()).unwrap_or(1), output.stderr))
}
