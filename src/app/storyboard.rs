//! Playing a shot, and going to its keyframes.

use super::client::WorkerClient;
use crate::{
    city::Land,
    settings::Settings,
    sim::{Command, Status},
    view::{Camera, Title, Track, Weather},
};

/// What a shot that is playing asks for.
pub(super) struct Cue {
    pub camera: Option<Camera>,
    pub lens: Option<f64>,
    pub hour: Option<f64>,
    pub weather: Option<Weather>,
    /// Generations a second.
    pub speed: Option<f64>,
}

impl Cue {
    fn of(track: &Track, seconds: f64, land: &Land) -> Self {
        let generations = track.generations(seconds).zip(track.generations(seconds - 0.1));
        Self {
            camera: track.camera(seconds, land),
            lens: track.lens(seconds),
            hour: track.hour(seconds).map(|hour| hour.rem_euclid(24.0)),
            weather: track.weather(seconds),
            speed: generations.map(|(now, before)| (now - before) / 0.1),
        }
    }
}

enum Play {
    /// Waiting for the worker to hear of the shot.
    Cued,
    /// Playing. `seconds` is none until the city is at the shot's first generation.
    Rolling {
        track: Box<Track>,
        seconds: Option<f64>,
    },
    /// Finished, with its last title still shown.
    Over(Title),
    Stopped,
}

pub(super) struct Storyboard {
    play: Play,
    /// What the worker was last told to aim at.
    goal: Option<u64>,
}

fn track(client: &WorkerClient, settings: &Settings, aspect: f64) -> Track {
    let status = client.status();
    client.shot().keyframes.track((&status.snapshot, status.setup.is_pattern()), settings, aspect, None)
}

impl Storyboard {
    /// For a city that has just arrived. Its own keyframes play at once.
    pub fn new(status: &Status) -> Self {
        let plays = status.setup.plays_its_shot() && !status.shot.keyframes.is_empty();
        Self {
            play: if plays { Play::Cued } else { Play::Stopped },
            goal: status.shot.opening().filter(|_| plays).map(|_| status.snapshot.generation()),
        }
    }

    /// Pauses at a keyframe's generation. Returns what it shows.
    pub fn visit(index: usize, client: &mut WorkerClient, settings: &Settings, aspect: f64) -> Option<Cue> {
        let keyframe = client.shot().keyframes.0.get(index)?;
        let (track, at) = (track(client, settings, aspect), keyframe.at);
        // The track's counts are not exact far out.
        if let Some(count) = keyframe.generations.or(track.generations(at).map(|count| count as u64)) {
            client.seek(client.shot().start + count);
        }
        Some(Cue::of(&track, at, client.land()))
    }

    pub fn play(&mut self, client: &mut WorkerClient) {
        self.aim(client.shot().opening(), client);
        client.send(Command::Run);
        self.play = Play::Cued;
    }

    /// Goes back to the beginning. A shot that was playing, or that has played to its end, starts again.
    pub fn restart(&mut self, client: &mut WorkerClient) {
        let plays = !matches!(self.play, Play::Stopped);
        self.aim(client.shot().opening().filter(|_| plays), client);
        client.send(Command::Restart);
        self.play = if plays { Play::Cued } else { Play::Stopped };
    }

    pub fn stop(&mut self, client: &mut WorkerClient) {
        self.aim(None, client);
        self.play = Play::Stopped;
    }

    fn aim(&mut self, goal: Option<u64>, client: &mut WorkerClient) {
        if std::mem::replace(&mut self.goal, goal) != goal {
            client.send(Command::Aim(goal));
        }
    }

    /// How far into the shot it is, while that plays.
    pub fn seconds(&self) -> Option<f64> {
        match self.play {
            Play::Cued => Some(0.0),
            Play::Rolling { seconds, .. } => Some(seconds.unwrap_or(0.0)),
            Play::Over(_) | Play::Stopped => None,
        }
    }

    pub fn title(&self) -> Option<Title> {
        match &self.play {
            Play::Rolling { track, seconds } => Some(track.title(seconds.unwrap_or(0.0))),
            Play::Over(title) => Some(title.clone()),
            Play::Cued | Play::Stopped => None,
        }
    }

    /// Its clock stands still while the city is paused, or has yet to reach the first keyframe's generation.
    pub fn advance(
        &mut self,
        elapsed: f64,
        client: &mut WorkerClient,
        settings: &Settings,
        aspect: f64,
    ) -> Option<Cue> {
        let (status, shot) = (client.status(), client.shot());
        let (generation, is_at_opening) = (
            status.snapshot.generation(),
            shot.opening().is_none_or(|opening| opening == status.snapshot.generation()),
        );
        // A view that names no lot looks at the middle of the city as the shot begins.
        let rolling =
            || Play::Rolling { track: track(client, settings, aspect).into(), seconds: is_at_opening.then_some(0.0) };
        match &mut self.play {
            Play::Cued if client.is_caught_up() => self.play = rolling(),
            Play::Rolling { seconds: None, .. } if is_at_opening => self.play = rolling(),
            Play::Rolling { seconds: Some(seconds), .. } if status.is_running() => *seconds += elapsed,
            _ => {}
        }
        let Play::Rolling { track, seconds: clock } = &self.play else { return None };
        let seconds = clock.unwrap_or(0.0);
        let generations = track.generations(seconds);
        let cue = Cue::of(track, seconds, &status.snapshot.plan.land);
        // Rounding must never send the city back a generation.
        let onward = generations.map(|count| shot.start + count as u64).max(self.goal);
        let goal = if seconds > 0.0 { onward } else { shot.opening() };
        let is_over =
            clock.is_some() && seconds >= shot.keyframes.seconds() && goal.is_none_or(|goal| generation >= goal);
        if is_over {
            self.play = Play::Over(track.title(seconds));
        }
        self.aim(goal.filter(|_| !is_over), client);
        Some(cue)
    }
}
