//! A session with its worker and its jobs, all on the page's one thread: all of the shell that needs no browser.

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
};

use super::{
    filming::{Encoded, Filming, FilmingStep},
    limits::{TURN_SECONDS, in_page_words},
    request::BrowserRequest,
    rescue::StoredRescue,
    sharing,
};
use crate::{
    app::{Action, Event, Job, Session, ShellRequest, Viewport, file_name, outcomes},
    export::{CellFormat, ModelLimits},
    record::Still,
    render::Image,
    scenery::STYLES,
    settings::SCENES,
    sim::{self, Notice, Simulation, Worker},
    store::HandedFile,
    text,
};

pub(super) struct WebHost {
    pub session: Session,
    pub worker: Worker,
    rescue: StoredRescue,
    /// Of the page, with no query.
    address: String,
    /// Those that are still to be drawn.
    pub screenshots: VecDeque<Still>,
    pub filming: Option<Filming>,
    pub requests: Vec<BrowserRequest>,
    /// Whether the session has had an event since this was last cleared.
    pub has_news: bool,
}

impl WebHost {
    pub fn new(mut city: Simulation, viewport: Viewport, address: String) -> Self {
        let warnings = std::mem::take(&mut city.warnings);
        let (worker, status) = Worker::new(city);
        let session = Session::on(viewport, status);
        let mut host = Self {
            session,
            worker,
            rescue: StoredRescue::default(),
            address,
            screenshots: VecDeque::new(),
            filming: None,
            requests: Vec::new(),
            has_news: true,
        };
        warnings.into_iter().for_each(|warning| host.tell(Event::Notice(Notice::Info(warning))));
        host
    }

    /// Takes one short turn by `clock`, which gives seconds. Returns how long until it has more to do, if it will.
    pub fn work(&mut self, clock: impl Fn() -> f64) -> Option<f64> {
        let end = clock() + TURN_SECONDS;
        let wait = loop {
            self.exchange();
            let wait = self.worker.tick(clock(), 1);
            let events: Vec<_> = self.worker.take_events().collect();
            events.into_iter().for_each(|event| self.tell(Event::Worker(event)));
            let wait = if self.exchange() { Some(0.0) } else { wait };
            if wait != Some(0.0) || clock() >= end {
                break wait;
            }
        };
        let rescue_wait = self.rescue.wait(self.session.unsaved_work().as_ref(), clock());
        if rescue_wait == Some(0.0) {
            self.renew_rescue(clock);
        }
        wait.into_iter().chain(rescue_wait).min_by(f64::total_cmp)
    }

    /// Brings the rescue copy up to date at once.
    pub fn renew_rescue(&mut self, clock: impl Fn() -> f64) {
        match self.rescue.renew(self.session.unsaved_work(), clock) {
            Ok(renewal) => self.requests.extend(renewal.map(BrowserRequest::RenewRescue)),
            Err(error) => self.tell(Event::Notice(error.context("No copy of your work can be kept").into())),
        }
    }

    pub fn tell(&mut self, event: Event) {
        self.has_news = true;
        let event = match event {
            Event::Notice(Notice::Error(message)) => Event::Notice(Notice::Error(in_page_words(&message))),
            Event::Worker(sim::WorkerEvent::Notice(notice)) => {
                Event::Worker(sim::WorkerEvent::Notice(match self.session.in_own_words(notice) {
                    Notice::Error(message) => Notice::Error(in_page_words(&message)),
                    notice => notice,
                }))
            }
            event => event,
        };
        self.session.receive(event);
    }

    /// Passes on the session's commands, and carries out its requests. Returns whether there were any.
    fn exchange(&mut self) -> bool {
        let (commands, shell_requests) = (self.session.take_commands(), self.session.take_shell_requests());
        let is_busy = !commands.is_empty() || !shell_requests.is_empty();
        commands.into_iter().for_each(|command| self.worker.receive(command));
        for shell_request in shell_requests {
            match shell_request {
                ShellRequest::Quit => unreachable!("a page is closed by the browser"),
                ShellRequest::Fullscreen(wanted) => self.requests.push(BrowserRequest::Fullscreen(wanted)),
                ShellRequest::SetClipboard { text, message } => {
                    self.requests.push(BrowserRequest::Copy { text, message })
                }
                ShellRequest::Paste => self.requests.push(BrowserRequest::Paste),
                ShellRequest::OpenDialog => self.requests.push(BrowserRequest::PickFiles),
                // The browser asks where it goes, and keeps it from replacing anything.
                ShellRequest::SaveDialog(name) => {
                    self.tell(Event::Chosen(Action::Save { path: name.into(), replaces: false }))
                }
                ShellRequest::Job(job) => {
                    let outcome = self.carry_out(*job);
                    self.tell_of(outcome);
                }
                ShellRequest::Record(order) => {
                    let steps = Filming::new(*order).map(|(filming, steps)| {
                        self.filming = Some(filming);
                        steps
                    });
                    self.go_on_filming(steps);
                }
                ShellRequest::FetchThumbnails => {
                    let names =
                        SCENES.iter().map(|scene| scene.name).chain(["lagoon"]).chain(STYLES.map(|style| style.name));
                    self.requests.push(BrowserRequest::FetchThumbnails(names.collect()));
                }
            }
        }
        if self.filming.as_ref().is_some_and(Filming::is_cancelled) {
            self.end_filming();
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
                let bytes = cells(&save.document.still, save.format)?;
                let events = outcomes::saved(&save, &save.path, bytes.len() as u64);
                self.download(&save.path, bytes);
                Ok(events)
            }
            Job::SaveShot(shot) => {
                let (scene, events) = shot.written(&shot.path, |city, name| {
                    let mut bytes = Vec::new();
                    city.write(&mut bytes)?;
                    Ok(self.download_named_city(&name, bytes))
                })?;
                self.download(&shot.path, scene.into());
                Ok(events)
            }
            Job::Export(export) => {
                let (model, mut bytes) = (export.model(ModelLimits::PAGE)?, Vec::new());
                model.write(&mut bytes)?;
                self.download(&export.path, bytes);
                Ok(vec![outcomes::written(&export.path, model.warning)])
            }
            Job::CopyRle(still) => outcomes::copy_rle(&still),
            Job::CopyCommand(document) => outcomes::copy_command(&document, |name| {
                Ok(self.download_named_city(name.as_ref(), cells(&document.still, CellFormat::City)?))
            }),
            Job::CopyLink(document) => {
                self.requests.push(sharing::link(&self.address, &document).map_or(BrowserRequest::OfferFile, |link| {
                    let message = match link.lacks_past {
                        true => "Copied a link to this city as it stands. It can't go back before this generation.",
                        false => "Copied a link to this city.",
                    };
                    BrowserRequest::Copy { text: link.text, message: message.into() }
                }));
                Ok(Vec::new())
            }
            Job::ReadPasted { text, settings } => outcomes::read_pasted(&text, &settings),
            Job::Screenshot(still) => {
                self.screenshots.push_back(still);
                Ok(Vec::new())
            }
            Job::DeleteRescued(name) => {
                self.requests.push(BrowserRequest::DeleteRescued(name.to_string_lossy().into()));
                Ok(Vec::new())
            }
        }
    }

    fn download(&mut self, name: &Path, bytes: Vec<u8>) {
        self.requests.push(BrowserRequest::Download { name: name.to_string_lossy().into(), bytes });
    }

    /// For a city that a scene or a command names. The browser would rename it if the name were taken, and the older file
    /// would be found in its place. So the name that this returns is one that only these bytes have.
    fn download_named_city(&mut self, name: &Path, bytes: Vec<u8>) -> PathBuf {
        let mut checksum = flate2::Crc::new();
        checksum.update(&bytes);
        let name = PathBuf::from(format!("{}-{:08x}.city", name.with_extension("").display(), checksum.sum()));
        self.download(&name, bytes);
        name
    }

    /// Takes what has been drawn for the first of the screenshots.
    pub fn finish_screenshot(&mut self, image: anyhow::Result<Image>) {
        let Some(still) = self.screenshots.pop_front() else { return };
        let outcome = image.and_then(|image| {
            let (name, mut bytes) = (file_name(&still.city, "png"), Vec::new());
            let written = outcomes::written(name.as_ref(), still.write_png(&mut bytes, &image)?);
            self.requests.push(BrowserRequest::Download { name, bytes });
            Ok(vec![written])
        });
        self.tell_of(outcome);
    }

    /// Takes the frame that the filming wanted. `now` is in seconds.
    pub fn add_frame(&mut self, image: anyhow::Result<Image>, now: f64, is_software: bool) {
        if let Some(filming) = self.filming.as_mut().filter(|filming| !filming.is_cancelled()) {
            let steps = image.and_then(|image| filming.add(image, now, is_software));
            self.go_on_filming(steps);
        }
    }

    pub fn hear_of_encoder(&mut self, news: Encoded) {
        if let Some(steps) = self.filming.as_mut().map(|filming| filming.hear(news)) {
            self.go_on_filming(steps);
        }
    }

    fn go_on_filming(&mut self, steps: anyhow::Result<Vec<FilmingStep>>) {
        let is_over = steps.is_err() || self.filming.as_ref().is_some_and(|filming| filming.is_over);
        for step in steps.unwrap_or_else(|error| vec![FilmingStep::Tell(outcomes::not_recorded(&error))]) {
            match step {
                FilmingStep::Ask(request) => self.requests.push(request),
                FilmingStep::Tell(event) => self.tell(event),
            }
        }
        if is_over {
            self.end_filming();
        }
    }

    fn end_filming(&mut self) {
        self.filming = None;
        self.requests.push(BrowserRequest::CloseEncoder);
        self.tell(Event::Recorded);
    }

    pub fn open(&mut self, files: Vec<HandedFile>) {
        self.tell(Event::Chosen(Action::OpenHanded(files.into())));
    }

    pub fn notices(&self) -> Vec<String> {
        self.session.notices().map(|(Notice::Info(words) | Notice::Error(words))| text::printable(words)).collect()
    }

    /// Their device is gone.
    pub fn abandon_pictures(&mut self) {
        if self.filming.is_some() {
            self.go_on_filming(Err(anyhow::anyhow!("the graphics adapter was restarting; try again")));
        }
        if self.screenshots.drain(..).count() > 0 {
            self.tell(Event::Notice(Notice::Error(NO_SCREENSHOT.into())));
        }
    }
}

fn cells(still: &Still, format: CellFormat) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    format.write_to(&mut bytes, &still.city, &still.lasting_settings(), still.setup.is_pattern(), None).map(|()| bytes)
}

const NO_SCREENSHOT: &str = "No screenshot was taken, since the graphics adapter was restarting; try again";
