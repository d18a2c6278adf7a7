//! Films made by a running ffmpeg.

use std::{
    ffi::OsString,
    io::{self, Read},
    path::PathBuf,
    process::{Child, Command, Stdio},
    thread::JoinHandle,
};

use anyhow::{Context, anyhow, ensure};

use super::{Encoder, FilmSpec, yuv};
use crate::{render::Image, store::OutputFile, text};

#[derive(Clone, Copy)]
pub(super) enum Codec {
    H264,
    Vp9,
}

const COLOUR: &str = "-vf setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv \
    -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv -pix_fmt yuv420p";

pub(super) struct Ffmpeg {
    child: Child,
    /// Drains its standard error, which would otherwise fill and block it.
    complaints: Option<JoinHandle<String>>,
    draft: PathBuf,
}

impl Ffmpeg {
    /// The inner error says what is lacking, where another encoder could step in.
    pub fn start(codec: Codec, file: &OutputFile, spec: &FilmSpec) -> anyhow::Result<Result<Self, &'static str>> {
        let (library, lack, options) = match codec {
            Codec::H264 => {
                ("libx264", "this ffmpeg has no libx264", "-preset veryfast -crf 19 -movflags +faststart -f mp4")
            }
            Codec::Vp9 => {
                ("libvpx-vp9", "this ffmpeg has no libvpx-vp9", "-crf 28 -b:v 0 -row-mt 1 -cpu-used 5 -f webm")
            }
        };
        let listing = match command().args(["-hide_banner", "-encoders"]).output() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Err("ffmpeg is not on PATH")),
            listing => listing.context("ffmpeg would not start; repair it, or take it off PATH")?.stdout,
        };
        let listing = String::from_utf8_lossy(&listing);
        if listing.contains("Encoders:") && !listing.split_whitespace().any(|word| word == library) {
            return Ok(Err(lack));
        }

        let mut command = command();
        command.args("-hide_banner -loglevel error -xerror -y -f yuv4mpegpipe -i pipe:0 -c:v".split(' ')).arg(library);
        command.args(COLOUR.split_whitespace()).args(options.split(' '));
        if let Some(title) = &spec.title {
            command.arg("-metadata").arg(format!("title={title}"));
        }
        // The prefix keeps any name from being taken for a protocol or an option.
        let mut output = OsString::from("file:");
        output.push(file.draft_path());
        let mut child = command
            .arg(output)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .context("ffmpeg would not start")?;
        let complaints = child.stderr.take().map(|mut stderr| {
            std::thread::spawn(move || {
                let mut first = Vec::new();
                stderr
                    .by_ref()
                    .take(600)
                    .read_to_end(&mut first)
                    .and_then(|_| io::copy(&mut stderr, &mut io::sink()))
                    .ok();
                text::printable(String::from_utf8_lossy(&first).trim())
            })
        });
        let mut ffmpeg = Self { child, complaints, draft: file.draft_path().into() };
        ffmpeg.feed(|input| yuv::write_y4m_header(input, spec))?;
        Ok(Ok(ffmpeg))
    }

    fn feed(&mut self, write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> anyhow::Result<()> {
        match self.child.stdin.as_mut().map(|input| write(input)) {
            Some(Ok(())) => Ok(()),
            _ => self
                .wait()
                .and(Err(anyhow!("ffmpeg stopped before the film's end and gave no reason; check that it works"))),
        }
    }

    fn wait(&mut self) -> anyhow::Result<()> {
        // Waiting closes its input, which is its cue to finish.
        let status = self.child.wait()?;
        let complaints = self.complaints.take().and_then(|thread| thread.join().ok()).unwrap_or_default();
        // Some versions exit with 0 when the disk fills at the very end.
        let is_well = status.success() && !complaints.contains("Error");
        ensure!(is_well, "ffmpeg failed ({status}): {complaints}; check the disk's space, and that ffmpeg works");
        Ok(())
    }
}

/// In a process group of its own, so that Ctrl+C reaches only us and we can close the film properly.
fn command() -> Command {
    let mut command = Command::new("ffmpeg");
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NEW_PROCESS_GROUP);
    }
    command
}

impl Encoder for Ffmpeg {
    fn add(&mut self, _: u64, image: &Image) -> anyhow::Result<()> {
        self.feed(|input| yuv::write_y4m_frame(input, image, yuv::BT709))
    }

    fn finish(mut self: Box<Self>) -> anyhow::Result<()> {
        self.wait()?;
        let is_written = self.draft.metadata().is_ok_and(|file| file.len() > 0 || !file.is_file());
        ensure!(is_written, "ffmpeg wrote nothing; check that it works");
        Ok(())
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        // It has usually ended already.
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
