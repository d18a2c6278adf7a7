//! A session with its worker and its jobs, all on the page's one thread: all of the shell that needs no browser.

use std::{collections::VecDeque, path::Path};

use super::{
    limits::{TURN_SECONDS, in_page_words},
    sharing,
};
use crate::{
    app::{Action, Chore, Edition, Event, Job, Session, Viewport, file_name, outcomes},
    export::{CellFormat, Room},
    record::Still,
    render::Image,
    sim::{self, Notice, Simulation, Worker},
    store::HandedFile,
    text,
};

/// What only the browser can do.
#[derive(Debug, PartialEq)]
pub(super) enum Request {
    Download {
        name: String,
        bytes: Vec<u8>,
    },
    /// The message is shown only if that works.
    Copy {
        text: String,
        message: String,
    },
    Paste,
    PickFiles,
    Fullscreen(bool),
    /// In place of a link that would be too long.
    OfferFile,
}

pub(super) struct Host {
    pub session: Session,
    worker: Worker,
    /// Of the page, with no query.
    address: String,
    /// Those that are still to be drawn.
    pub screenshots: VecDeque<Still>,
    pub requests: Vec<Request>,
    /// Whether the session has had an event since this was last cleared.
    pub has_news: bool,
}

impl Host {
    pub fn new(mut city: Simulation, viewport: Viewport, address: String) -> Self {
        let warnings = std::mem::take(&mut city.warnings);
        let (worker, status) = Worker::new(city);
        let session = Session::on(viewport, status);
        let mut host =
            Self { session, worker, address, screenshots: VecDeque::new(), requests: Vec::new(), has_news: true };
        warnings.into_iter().for_each(|warning| host.tell(Event::Notice(Notice::Info(warning))));
        host
    }

    /// Takes one short turn by `clock`, which gives seconds. Returns how long until it has more to do, if it will.
    pub fn work(&mut self, clock: impl Fn() -> f64) -> Option<f64> {
        let end = clock() + TURN_SECONDS;
        loop {
            self.exchange();
            let wait = self.worker.tick(clock(), 1);
            let events: Vec<_> = self.worker.take_events().collect();
            events.into_iter().for_each(|event| self.tell(Event::Worker(event)));
            let wait = if self.exchange() { Some(0.0) } else { wait };
            if wait != Some(0.0) || clock() >= end {
                break wait;
            }
        }
    }

    pub fn tell(&mut self, event: Event) {
        self.has_news = true;
        self.session.receive(match event {
            Event::Notice(Notice::Error(message)) => Event::Notice(Notice::Error(in_page_words(&message))),
            Event::Worker(sim::Event::Notice(Notice::Error(message))) => {
                Event::Worker(sim::Event::Notice(Notice::Error(in_page_words(&message))))
            }
            event => event,
        });
    }

    /// Passes on the session's commands, and does its chores. Returns whether there were any.
    fn exchange(&mut self) -> bool {
        let (commands, chores) = (self.session.take_commands(), self.session.take_chores());
        let is_busy = !commands.is_empty() || !chores.is_empty();
        commands.into_iter().for_each(|command| self.worker.receive(command));
        for chore in chores {
            match chore {
                Chore::Quit => unreachable!("a page is closed by the browser"),
                Chore::Fullscreen(wanted) => self.requests.push(Request::Fullscreen(wanted)),
                Chore::SetClipboard { text, message } => self.requests.push(Request::Copy { text, message }),
                Chore::Paste => self.requests.push(Request::Paste),
                Chore::OpenDialog => self.requests.push(Request::PickFiles),
                // The browser asks where it goes, and keeps it from replacing anything.
                Chore::SaveDialog(name) => {
                    self.tell(Event::Chosen(Action::Save { path: name.into(), replaces: false }))
                }
                Chore::Job(job) => {
                    let outcome = self.carry_out(*job);
                    self.tell_of(outcome);
                }
            }
        }
        is_busy
    }

    fn tell_of(&mut self, outcome: anyhow::Result<Vec<Event>>) {
        outcome
            .unwrap_or_else(|error| vec![Event::Notice(error.into())])
            .into_iter()
            .for_each(|event| self.tell(event));
    }

    fn carry_out(&mut self, job: Job) -> anyhow::Result<Vec<Event>> {
        match job {
            Job::Save(save) => {
                let bytes = self.download(&save.edition.still, save.format, &save.path)?;
                Ok(outcomes::saved(&save, &save.path, bytes))
            }
            Job::SaveShot(shot) => {
                let (scene, events) =
                    shot.written(&shot.path, |city, name| self.download(city, CellFormat::City, &name).map(|_| name))?;
                self.requests.push(Request::Download { name: shot.path.to_string_lossy().into(), bytes: scene.into() });
                Ok(events)
            }
            Job::Export(export) => {
                let (model, mut bytes) = (export.model(Room::PAGE)?, Vec::new());
                model.write(&mut bytes)?;
                self.requests.push(Request::Download { name: export.path.to_string_lossy().into(), bytes });
                Ok(vec![outcomes::written(&export.path, model.warning)])
            }
            Job::CopyRle(still) => outcomes::copy_rle(&still),
            Job::CopyCommand(edition) => outcomes::copy_command(&edition, |name| {
                self.download(&edition.still, CellFormat::City, name.as_ref()).map(|_| name.into())
            }),
            Job::CopyLink(edition) => {
                let message = "Copied a link to this city.".into();
                let link = sharing::link(&self.address, &edition);
                self.requests.push(link.map_or(Request::OfferFile, |text| Request::Copy { text, message }));
                Ok(Vec::new())
            }
            Job::ReadPasted { text, settings } => outcomes::read_pasted(&text, &settings),
            Job::Screenshot(still) => {
                self.screenshots.push_back(still);
                Ok(Vec::new())
            }
            Job::DeleteRescued(_) => unreachable!("a page offers no rescued file"),
        }
    }

    /// Returns how many bytes that took.
    fn download(&mut self, still: &Still, format: CellFormat, name: &Path) -> anyhow::Result<u64> {
        let mut bytes = Vec::new();
        format.write_to(&mut bytes, &still.city, &still.lasting_settings(), still.setup.is_pattern())?;
        let length = bytes.len() as u64;
        self.requests.push(Request::Download { name: name.to_string_lossy().into(), bytes });
        Ok(length)
    }

    /// Takes what has been drawn for the first of the screenshots.
    pub fn finish_screenshot(&mut self, image: anyhow::Result<Image>) {
        let Some(still) = self.screenshots.pop_front() else { return };
        let outcome = image.and_then(|image| {
            let (name, mut bytes) = (file_name(&still.city, "png"), Vec::new());
            let written = outcomes::written(name.as_ref(), still.write_png(&mut bytes, &image)?);
            self.requests.push(Request::Download { name, bytes });
            Ok(vec![written])
        });
        self.tell_of(outcome);
    }

    pub fn open(&mut self, files: Vec<HandedFile>) {
        self.tell(Event::Chosen(Action::OpenHanded(files.into())));
    }

    pub fn notices(&self) -> Vec<String> {
        self.session.notices().map(|(Notice::Info(words) | Notice::Error(words))| text::printable(words)).collect()
    }

    pub fn rescue_link(&self) -> Option<String> {
        sharing::link(&self.address, &Edition { is_running: false, ..self.session.unsaved_drawing()? })
    }

    /// Their device is gone.
    pub fn abandon_screenshots(&mut self) {
        if self.screenshots.drain(..).count() > 0 {
            self.tell(Event::Notice(Notice::Error(NO_SCREENSHOT.into())));
        }
    }
}

const NO_SCREENSHOT: &str = "No screenshot was taken, since the graphics adapter was restarting; try again";
