//! What becomes of commands while a seek is under way.
//!
//! They wait for a short seek, so that the result never depends on how soon they were given. Once a seek shows
//! its progress, a command that goes elsewhere takes over from it, since it might never end.

use std::collections::VecDeque;

use super::messages::Command;

/// How long a seek takes before it shows its progress, and how often it then does.
const PATIENCE_SECONDS: f64 = 0.2;
const PROGRESS_SECONDS: f64 = 0.1;

/// A shot may fall this far behind before its picture is covered.
const SHOT_PATIENCE_SECONDS: f64 = 1.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SeekPurpose {
    /// A step, a restart, an undo or a redo. Further steps count from its target.
    Step,
    /// A jump to a generation. Steps that cut it short count from the generation reached.
    Jump,
    /// The goal of a shot, which nothing waits for.
    Goal,
}

/// What to do about the first command.
#[derive(PartialEq, Eq)]
pub(super) enum Verdict {
    Wait,
    /// Carry it out: it leaves the seek alone, or starts another in its place.
    Proceed,
    StopSeek,
}

pub(super) struct Waiting {
    pub purpose: SeekPurpose,
    began_at: f64,
    progress_due_at: f64,
}

impl Waiting {
    pub fn new(purpose: SeekPurpose, now: f64) -> Self {
        let patience = if purpose == SeekPurpose::Goal { SHOT_PATIENCE_SECONDS } else { PATIENCE_SECONDS };
        Self { purpose, began_at: now, progress_due_at: now + patience }
    }

    fn is_long(&self, now: f64) -> bool {
        now >= self.began_at + PATIENCE_SECONDS
    }

    /// Whether the generations on the way are worth showing. A shot that is behind runs as fast as it can.
    pub fn shows_the_way(&self, now: f64) -> bool {
        self.purpose == SeekPurpose::Goal && self.is_long(now)
    }

    pub fn take_progress_due(&mut self, now: f64) -> bool {
        let is_due = now >= self.progress_due_at;
        if is_due {
            self.progress_due_at = now + PROGRESS_SECONDS;
        }
        is_due
    }

    /// What to do about the first of the `commands`, during a seek to `target`.
    pub fn turn(&self, commands: &VecDeque<Command>, target: u64, now: f64) -> Verdict {
        let takes_over = |command: &Command| match command {
            Command::Edit { .. } | Command::EditShot(_) | Command::Mark => false,
            Command::Speed(_) | Command::Threads(_) | Command::Census(_) | Command::Pause => false,
            _ => self.is_long(now),
        };
        match (commands.front(), self.purpose) {
            (None, _) => Verdict::Wait,
            (Some(Command::Speed(_) | Command::Threads(_) | Command::Census(_) | Command::Pause), _) => {
                Verdict::Proceed
            }
            // A leap would never land if each frame's goal began it afresh.
            (Some(Command::Aim(Some(goal))), SeekPurpose::Goal) if *goal >= target => Verdict::Proceed,
            (Some(Command::Mark), SeekPurpose::Goal) => Verdict::Proceed,
            (_, SeekPurpose::Goal) => Verdict::StopSeek,
            _ if commands.iter().any(|command| matches!(command, Command::Stop)) => Verdict::StopSeek,
            _ if !commands.iter().any(takes_over) => Verdict::Wait,
            (Some(Command::Seek(_) | Command::Restart | Command::Undo | Command::Redo), _)
            | (Some(Command::Step(_)), SeekPurpose::Step) => Verdict::Proceed,
            // These are worth waiting for, and Esc ends one that is not.
            (Some(Command::ToggleRun | Command::Run | Command::Aim(_) | Command::Edit { .. }), SeekPurpose::Step)
            | (Some(Command::EditShot(_) | Command::Mark), SeekPurpose::Step) => Verdict::Wait,
            _ => Verdict::StopSeek,
        }
    }
}
