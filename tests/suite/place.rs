//! A scratch folder to run the program in.

use std::{
    path::{Path, PathBuf},
    process::{Child, Command},
    time::{Duration, Instant},
};

use assert_cmd::prelude::*;
use serde_json::Value;

pub struct Place(tempfile::TempDir);

/// Ends its process when dropped.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

/// Standard output of a command that must succeed.
pub fn output(command: &mut Command) -> Vec<u8> {
    command.assert().success().get_output().stdout.clone()
}

/// Standard error of a command that must fail with `code`, having printed no result.
pub fn failure(command: &mut Command, code: i32) -> String {
    let message = String::from_utf8_lossy(&command.assert().code(code).stdout("").get_output().stderr).into_owned();
    assert!(!message.contains("panicked") && !message.contains('\x1b'), "{message}");
    message
}

/// The limit only keeps a broken test from hanging.
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(120), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// The mean difference of two pictures, in levels of 255.
pub fn difference(a: &[u8], b: &[u8]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

impl Place {
    pub fn new() -> Self {
        // Under `nohup` the programs that we start would ignore a hang-up. Once we catch it, they get the default again.
        #[cfg(unix)]
        {
            static CATCH: std::sync::Once = std::sync::Once::new();
            CATCH.call_once(|| drop(signal_hook::iterator::Signals::new([signal_hook::consts::SIGHUP]).unwrap()));
        }
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn tool(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env("XDG_STATE_HOME", self.path(".state"))
            .env_remove("XDG_RUNTIME_DIR")
            // Or Mesa would complain of that.
            .env("NODEVICE_SELECT", "1")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn lifecity(&self, arguments: &str) -> Command {
        self.tool(env!("CARGO_BIN_EXE_lifecity"), arguments)
    }

    pub fn run(&self, arguments: &str) -> String {
        String::from_utf8(output(&mut self.lifecity(arguments))).unwrap()
    }

    /// Standard error of a run that must succeed.
    pub fn warnings(&self, arguments: &str) -> String {
        String::from_utf8_lossy(&self.lifecity(arguments).assert().success().get_output().stderr).into_owned()
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("sim --json {arguments}"))).unwrap()
    }

    pub fn csv(&self, arguments: &str) -> String {
        self.run(&format!("sim {arguments} -o cells.csv"));
        self.text("cells.csv")
    }

    pub fn cells(&self, arguments: &str) -> Vec<(i64, i64)> {
        let place = |row: &str| row.split(',').take(2).map(|number| number.parse().unwrap()).collect::<Vec<i64>>();
        self.csv(arguments).lines().skip(1).map(place).map(|place| (place[0], place[1])).collect()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn pixels(&self, name: &str) -> Vec<u8> {
        let mut reader = png::Decoder::new(std::io::Cursor::new(self.read(name))).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        pixels
    }

    /// A heightmap with sea in the west.
    pub fn write_coast(&self, name: &str) {
        self.write_grey(name, 4, &[0, 100, 128, 128]);
    }

    pub fn write_grey(&self, name: &str, width: u32, levels: &[u8]) {
        let mut bytes = Vec::new();
        let encoder = png::Encoder::new(&mut bytes, width, levels.len() as u32 / width);
        encoder.write_header().unwrap().write_image_data(levels).unwrap();
        self.write(name, bytes);
    }

    /// Sorted, hidden ones included.
    pub fn files(&self) -> Vec<String> {
        let mut names: Vec<String> = std::fs::read_dir(&self.0)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// What ffprobe says of a film's video, with its frames counted by decoding them.
    pub fn probe(&self, name: &str) -> Value {
        let mut probe = self.tool("ffprobe", "-v error -count_frames -show_streams -show_format -of json");
        let report: Value = serde_json::from_slice(&output(probe.arg(format!("file:{name}")))).unwrap();
        let mut stream = report["streams"][0].clone();
        stream["format"] = report["format"].clone();
        stream
    }
}
