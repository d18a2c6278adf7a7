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

pub(super) struct Codec {
    library: &'static str,
    options: &'static str,
    /// The options of its file, and a bare format for a trial.
    container: &'static str,
    stream: &'static str,
    /// An MP4 does not: ffmpeg writes its index last.
    plays_when_cut: bool,
}

pub(super) const H264: Codec = Codec {
    library: "libx264",
    options: "-preset veryfast -crf 19",
    container: "-movflags +faststart -f mp4",
    stream: "h264",
    plays_when_cut: false,
};
pub(super) const VP9: Codec = Codec {
    library: "libvpx-vp9",
    options: "-crf 28 -b:v 0 -row-mt 1 -cpu-used 5",
    container: "-f webm",
    stream: "ivf",
    plays_when_cut: true,
};

/// The pixels are sRGB. Tagged with BT.709's transfer, Apple's players would show them washed out.
const COLOUR: &str = "-vf setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv \
    -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv -pix_fmt yuv420p";

/// Why ffmpeg can't make a film, and what would let it.
#[derive(Debug, thiserror::Error)]
pub(super) enum Lack {
    #[error("ffmpeg is not on PATH; install it")]
    Program,
    #[error("this ffmpeg was built without {0}; put a build that has it on PATH")]
    Library(&'static str),
    #[error("the ffmpeg on PATH does not work ({0}); repair it")]
    Broken(String),
}

impl Codec {
    fn command(&self) -> Command {
        let mut command = Command::new("ffmpeg");
        command.args("-hide_banner -loglevel error -xerror -y -f yuv4mpegpipe -i pipe:0 -c:v".split(' '));
        command.arg(self.library).args(COLOUR.split_whitespace()).args(self.options.split(' '));
        command.stdin(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Encodes one small frame, since an ffmpeg can list an encoder that it can't load.
    pub fn try_out(&self) -> Result<(), Lack> {
        const SIDE: u32 = 32;
        let trial = || {
            let mut child = spawn(self.command().args(["-f", self.stream, "pipe:1"]).stdout(Stdio::piped()))?;
            let spec =
                FilmSpec { size: (SIDE, SIDE), fps: 30.0, frames: 0..1, title: None, has_alpha: false, is_loop: false };
            let image = Image { width: SIDE, height: SIDE, rgb: vec![0; (SIDE * SIDE * 3) as usize], alpha: None };
            if let Some(input) = &mut child.stdin {
                // If it has hung up, its own words say why.
                yuv::write_y4m_header(input, &spec).and_then(|()| yuv::write_y4m_frame(input, &image, yuv::BT709)).ok();
            }
            child.wait_with_output()
        };
        let ended = trial().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Lack::Program,
            _ => Lack::Broken(error.to_string()),
        })?;
        if ended.status.success() && !ended.stdout.is_empty() {
            return Ok(());
        }
        let listing = Command::new("ffmpeg").args(["-hide_banner", "-encoders"]).output();
        let listing = String::from_utf8_lossy(&listing.map(|listed| listed.stdout).unwrap_or_default()).into_owned();
        if listing.contains("Encoders:") && !listing.split_whitespace().any(|word| word == self.library) {
            return Err(Lack::Library(self.library));
        }
        Err(Lack::Broken(match first_words(&ended.stderr[..]) {
            words if words.is_empty() => format!("it wrote nothing, with {}", ended.status),
            words => words,
        }))
    }
}

/// The start of all that it has to say.
fn first_words(mut complaints: impl Read) -> String {
    let mut first = Vec::new();
    complaints.by_ref().take(600).read_to_end(&mut first).and_then(|_| io::copy(&mut complaints, &mut io::sink())).ok();
    text::printable(String::from_utf8_lossy(&first).trim())
}

pub(super) struct Ffmpeg {
    child: Child,
    /// Drains its standard error, which would otherwise fill and block it.
    complaints: Option<JoinHandle<String>>,
    draft: PathBuf,
    plays_when_cut: bool,
}

impl Ffmpeg {
    pub fn start(codec: &Codec, file: &OutputFile, spec: &FilmSpec) -> anyhow::Result<Self> {
        let mut command = codec.command();
        command.args(codec.container.split(' '));
        if let Some(title) = &spec.title {
            command.arg("-metadata").arg(format!("title={title}"));
        }
        // The prefix keeps any name from being taken for a protocol or an option.
        let mut output = OsString::from("file:");
        output.push(file.draft_path());
        let mut child = spawn(command.arg(output).stdout(Stdio::null())).context("ffmpeg would not start")?;
        let complaints = child.stderr.take().map(|stderr| std::thread::spawn(|| first_words(stderr)));
        let mut ffmpeg =
            Self { child, complaints, draft: file.draft_path().into(), plays_when_cut: codec.plays_when_cut };
        ffmpeg.feed(|input| yuv::write_y4m_header(input, spec))?;
        Ok(ffmpeg)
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

/// Starts it deaf to the signals that stop us, so that we can close the film properly. A scheduler sends them to every
/// process of a job. It still ends with us, since its input does.
#[cfg(unix)]
fn spawn(command: &mut Command) -> io::Result<Child> {
    use nix::sys::signal::{SigSet, SigmaskHow, Signal};

    let before =
        SigSet::from_iter([Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP]).thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
    let child = command.spawn();
    before.thread_set_mask()?;
    child
}

/// Starts it in a process group of its own, so that Ctrl+C reaches only us and we can close the film properly.
#[cfg(windows)]
fn spawn(command: &mut Command) -> io::Result<Child> {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP).spawn()
}

#[cfg(not(any(unix, windows)))]
fn spawn(command: &mut Command) -> io::Result<Child> {
    command.spawn()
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

    fn salvage(self: Box<Self>) -> bool {
        self.plays_when_cut
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        // It has usually ended already.
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
