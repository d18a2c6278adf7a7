//! What Record is set to, the order that it gives, and how far that has come.

use std::sync::Arc;

use super::{document::Document, playback::DAY_LENGTH};
use crate::{
    export::FilmSpec,
    failure::Cancel,
    record::{Order, Still},
    render::Image,
    settings::{Background, Keyframes, Quality, Settings, Speed},
    sim::{Checkpoint, Setup},
    view::{Camera, CameraMove},
};

pub(super) const CLIP_SECONDS: f64 = 10.0;

/// A clip of a city that runs at `max` shows this many generations a second.
const FASTEST_CLIP: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Footage {
    Picture,
    /// From now on, circling what is in view.
    Clip,
    /// The keyframes, or else the film that `record` makes of this city.
    Shot,
}

/// How far a recording has come.
#[derive(Clone)]
pub(crate) struct RecordingProgress {
    pub frames: u64,
    pub all_frames: u64,
    pub fps: f64,
    /// The time that the frames after the first have taken.
    pub seconds: f64,
    pub latest: Arc<Image>,
}

impl RecordingProgress {
    /// Once there are enough frames to go by.
    pub(super) fn seconds_left(&self) -> Option<f64> {
        (self.frames >= 6).then(|| self.seconds / (self.frames - 1) as f64 * (self.all_frames - self.frames) as f64)
    }
}

/// Times a film's frames, and decides after which of them its progress is told.
#[derive(Default)]
pub(crate) struct ProgressMeter {
    began_at: f64,
    told_at: Option<f64>,
}

impl ProgressMeter {
    /// Notes the `latest` frame out of `frames`. `now` is in seconds.
    pub fn note(
        &mut self,
        latest: Image,
        frames: u64,
        spec: &FilmSpec,
        now: f64,
        is_software: bool,
    ) -> Option<RecordingProgress> {
        if frames == 1 {
            self.began_at = now;
        }
        // In software, showing the progress takes as long as drawing several frames.
        let interval = if is_software { 2.5 } else { 0.1 };
        if self.told_at.is_some_and(|at| now < at + interval) {
            return None;
        }
        self.told_at = Some(now);
        let (all_frames, seconds) = (spec.frames.end, now - self.began_at);
        Some(RecordingProgress { frames, all_frames, fps: spec.fps, seconds, latest: latest.into() })
    }
}

#[derive(Clone)]
pub(super) struct ActiveRecording {
    pub footage: Footage,
    pub size: (u32, u32),
    pub progress: Option<RecordingProgress>,
    pub stop: Cancel,
    pub cancel: Cancel,
    /// Whether the city was paused for it.
    pub has_paused: bool,
    is_software: bool,
}

#[derive(Default)]
pub(super) struct Recorder {
    pub chosen_size: Option<(u32, u32)>,
    pub is_software: bool,
    pub recording: Option<ActiveRecording>,
}

impl Recorder {
    /// In pixels. Until a size is chosen, it has the screen's orientation, and is small where there is no GPU.
    pub fn size(&self, is_upright: bool) -> (u32, u32) {
        let (long, short) = if self.is_software { (640, 360) } else { (1920, 1080) };
        let chosen = self.recording.as_ref().map(|recording| recording.size).or(self.chosen_size);
        chosen.unwrap_or(if is_upright { (short, long) } else { (long, short) })
    }

    pub fn start(&mut self, footage: Footage, size: (u32, u32), has_paused: bool) -> ActiveRecording {
        // MP4 needs even sides.
        let size =
            if footage == Footage::Picture { size } else { (size.0.next_multiple_of(2), size.1.next_multiple_of(2)) };
        let (stop, cancel, is_software) = (Cancel::default(), Cancel::default(), self.is_software);
        self.recording
            .insert(ActiveRecording { footage, size, progress: None, stop, cancel, has_paused, is_software })
            .clone()
    }
}

impl ActiveRecording {
    /// `camera` sees just what is in the viewfinder, and `settings` are the window's, with no view put in.
    pub fn order(self, document: Document, camera: Camera, settings: Settings) -> Order {
        let (Still { city, setup, .. }, journal) = (&document.still, document.journal.clone());
        let is_free = document.still.settings.has_free_view();
        let framed = Settings {
            view: Some(if is_free { camera.free_view() } else { camera.view() }),
            lens: Some(camera.lens),
            ..document.still.settings.clone()
        };
        let (mut settings, start) = match self.footage {
            Footage::Picture => (framed, None),
            Footage::Clip => {
                let left_at = Some(Checkpoint { cells: Arc::clone(&city.cells), applied: document.applied });
                (clip(framed), Some(Setup { journal, left_at, keyframes: Keyframes::default(), ..Setup::clone(setup) }))
            }
            Footage::Shot => {
                let mut start =
                    Setup { journal, left_at: None, keyframes: document.shot.keyframes.clone(), ..Setup::clone(setup) };
                start.settings.skip = Some(document.skip());
                (shot(settings, &document), Some(start))
            }
        };
        settings.resolution = Some(self.size);
        if start.is_some() {
            settings.speed =
                settings.speed.map(|speed| if speed == Speed::Max { Speed::PerSecond(FASTEST_CLIP) } else { speed });
            settings.background.take_if(|background| *background == Background::Transparent);
        }
        if matches!(settings.quality, None | Some(Quality::Auto)) {
            settings.quality = (self.is_software && start.is_some()).then_some(Quality::Low);
        }
        let Self { stop, cancel, .. } = self;
        Order { still: Still { settings, ..document.still }, start: start.map(Arc::new), stop, cancel }
    }
}

fn clip(framed: Settings) -> Settings {
    Settings {
        camera: Some(match framed.camera {
            _ if framed.shows_map() => CameraMove::Fixed,
            Some(CameraMove::Ride) => CameraMove::Ride,
            _ => CameraMove::Orbit,
        }),
        day_length: framed.day_length.or(Some(DAY_LENGTH)),
        duration: Some(CLIP_SECONDS),
        generations: None,
        looped: None,
        ..framed
    }
}

/// The settings that direct the film of a city with no keyframes. Only a scene or a pattern's flags do, since a soup's
/// hour and pace would take the place of the default film's story.
pub(super) fn direction(setup: &Setup) -> Settings {
    if setup.scene.is_some() || setup.is_pattern() { setup.settings.clone() } else { Settings::default() }
}

fn shot(settings: Settings, document: &Document) -> Settings {
    if !document.shot.keyframes.is_empty() {
        let is_own = document.shot.keyframes != document.still.setup.keyframes;
        let duration = settings.duration.filter(|_| !is_own);
        return Settings {
            composed_for: settings.composed_for.or(document.still.settings.resolution),
            duration,
            ..settings
        };
    }
    let Settings { view, camera, follow, lens, speed, generations, duration, time, day_length, .. } =
        direction(&document.still.setup);
    Settings { view, camera, follow, lens, speed, generations, duration, time, day_length, ..settings }
}
