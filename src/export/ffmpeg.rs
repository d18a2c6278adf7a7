//! Films made by a running ffmpeg.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus, Stdio},
    thread::JoinHandle,
};

use anyhow::{Context, anyhow, ensure};

use super::{
    Encoder, FilmSpec,
    trimming::{Container, FRAGMENTED_MP4, WEBM},
    yuv,
};
use crate::{render::Image, store::OutputFile, text};

pub(super) struct Codec {
    library: &'static str,
    options: &'static str,
    /// The options of its file, which is written a second at a time so that it plays wherever it is cut off.
    muxing: &'static str,
    container: Container,
    /// The options for a copy of the finished file that every player takes, if it needs one.
    remuxing: Option<&'static str>,
    /// A bare format, for a trial.
    stream: &'static str,
}

pub(super) const H264: Codec = Codec {
    library: "libx264",
    options: "-preset veryfast -crf 19",
    muxing: "-movflags +empty_moov+delay_moov+default_base_moof -frag_duration 1000000 -flush_packets 1 -f mp4",
    container: FRAGMENTED_MP4,
    remuxing: Some("-c copy -movflags +faststart -f mp4"),
    stream: "h264",
};
pub(super) const VP9: Codec = Codec {
    library: "libvpx-vp9",
    options: "-crf 28 -b:v 0 -row-mt 1 -cpu-used 5",
    muxing: "-cluster_time_limit 1000 -flush_packets 1 -f webm",
    container: WEBM,
    remuxing: None,
    stream: "ivf",
};

const QUIET: [&str; 5] = ["-hide_banner", "-loglevel", "error", "-xerror", "-y"];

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
        command.args(QUIET).args("-f yuv4mpegpipe -i pipe:0 -c:v".split(' '));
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

/// The prefix keeps any name from being taken for a protocol or an option.
fn as_file(path: &Path) -> OsString {
    [OsString::from("file:"), path.into()].into_iter().collect()
}

/// Some versions exit with 0 when the disk fills at the very end.
fn has_succeeded(status: ExitStatus, complaints: &str) -> bool {
    status.success() && !complaints.contains("Error")
}

/// Writes the film at `draft` again, with these options. If that fails, it is left as it is.
fn remux(draft: &Path, options: &str) -> io::Result<()> {
    let copy = tempfile::TempPath::try_from_path(draft.with_extension("copy.part"))?;
    let mut command = Command::new("ffmpeg");
    command.args(QUIET).arg("-i").arg(as_file(draft)).args(options.split(' ')).arg(as_file(&copy));
    let ended = spawn(command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()))?.wait_with_output()?;
    match has_succeeded(ended.status, &String::from_utf8_lossy(&ended.stderr)) {
        true => Ok(copy.persist(draft)?),
        false => Err(io::ErrorKind::Other.into()),
    }
}

pub(super) struct Ffmpeg {
    child: Child,
    /// Drains its standard error, which would otherwise fill and block it.
    complaints: Option<JoinHandle<String>>,
    draft: PathBuf,
    codec: &'static Codec,
}

impl Ffmpeg {
    pub fn start(codec: &'static Codec, file: &OutputFile, spec: &FilmSpec) -> anyhow::Result<Self> {
        let mut command = codec.command();
        command.args(codec.muxing.split(' '));
        if let Some(title) = &spec.title {
            command.arg("-metadata").arg(format!("title={title}"));
        }
        let mut child =
            spawn(command.arg(as_file(file.draft_path())).stdout(Stdio::null())).context("ffmpeg would not start")?;
        let complaints = child.stderr.take().map(|stderr| std::thread::spawn(|| first_words(stderr)));
        let mut ffmpeg = Self { child, complaints, draft: file.draft_path().into(), codec };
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
        let is_well = has_succeeded(status, &complaints);
        ensure!(is_well, "ffmpeg failed ({status}): {complaints}; check the disk's space, and that ffmpeg works");
        Ok(())
    }
}

/// Starts it deaf to the signals that stop us, so that we can close the film properly. A scheduler sends them to every
/// process of a job. It still ends with us, since its input does.
#[cfg(unix)]
fn spawn(command: &mut Command) -> io::Result<Child> {
    use nix::sys::signal::{SigSet, SigmaskHow, Signal};

    let before = SigSet::from_iter([Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP, Signal::SIGXFSZ])
        .thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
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

    fn finish(&mut self) -> anyhow::Result<()> {
        self.wait()?;
        let is_written = self.draft.metadata().is_ok_and(|file| file.len() > 0 || !file.is_file());
        ensure!(is_written, "ffmpeg wrote nothing; check that it works");
        if let Some(options) = self.codec.remuxing.filter(|_| self.draft.is_file()) {
            // With no room for a copy, the film is whole all the same.
            remux(&self.draft, options).ok();
        }
        Ok(())
    }

    fn salvage(&mut self) -> bool {
        self.wait().ok();
        let trim = || {
            let mut file = File::options().read(true).write(true).open(&self.draft)?;
            let length = self.codec.container.playable_length(&mut file)?;
            file.set_len(length).map(|()| length)
        };
        self.draft.is_file() && trim().is_ok_and(|length| length > 0)
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        // It has usually ended already.
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
