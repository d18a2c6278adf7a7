//! A session with its threads and files: all of the shell that needs no window.

use std::{path::PathBuf, thread::JoinHandle};

use anyhow::ensure;

use super::{
    jobs::JobRunner,
    mailbox::Mailbox,
    recording,
    rescue::{self, RescueFile},
    simulation_thread::SimulationThread,
    thumbnails::THUMBNAILS,
};
use crate::{
    app::{Event, Session, ShellRequest},
    record::Report,
    render::Gpu,
    sim::{Notice, Simulation, Worker},
    store::{RescueCopy, is_same_file},
    text,
};

pub(super) struct Folders {
    /// For files that the user does not name.
    pub current: PathBuf,
    pub rescued: PathBuf,
}

/// However it comes to be dropped, it first finishes its saves and rescues any unsaved work.
pub(super) struct DesktopHost<'a> {
    pub session: Session,
    mailbox: Mailbox,
    simulation: SimulationThread,
    jobs: JobRunner,
    recording: Option<JoinHandle<()>>,
    /// None once closed.
    rescue: Option<RescueFile>,
    current_folder: PathBuf,
    report: &'a dyn Report,
}

impl<'a> DesktopHost<'a> {
    pub fn new(city: Simulation, folders: Folders, mailbox: Mailbox, report: &'a dyn Report) -> std::io::Result<Self> {
        let warnings = city.warnings.iter().map(|warning| Event::Notice(Notice::Info(warning.clone())));
        let is_open = |copy: &PathBuf| city.setup.rescued_from.as_ref().is_some_and(|open| is_same_file(open, copy));
        warnings
            .chain(
                rescue::newest_in(&folders.rescued)
                    .filter(|copy| !is_open(copy))
                    .map(|name| Event::Rescued(RescueCopy { name, bytes: None })),
            )
            .for_each(|event| mailbox.post(event));
        let (worker, status) = Worker::new(city);
        Ok(Self {
            session: Session::new(status),
            simulation: SimulationThread::spawn(worker, mailbox.clone())?,
            jobs: JobRunner::new(mailbox.clone(), folders.current.clone()),
            recording: None,
            rescue: Some(RescueFile::new(&folders.rescued)),
            current_folder: folders.current,
            mailbox,
            report,
        })
    }

    pub fn mailbox(&self) -> &Mailbox {
        &self.mailbox
    }

    /// Brings the session its events, and takes its commands and jobs. Returns the requests that need the window.
    pub fn exchange(&mut self, gpu: Option<&Gpu>) -> Vec<ShellRequest> {
        for event in self.mailbox.take() {
            match event {
                // There is no frame left to show it in.
                Event::Notice(Notice::Error(message)) if self.rescue.is_none() => self.report.warn(&message),
                event => self.session.receive(event),
            }
        }
        self.session.take_commands().into_iter().for_each(|command| self.simulation.send(command));
        if let Some(Err(error)) = self.rescue.as_mut().map(|rescue| rescue.follow(self.session.unsaved_work())) {
            self.mailbox.post(Event::Notice(error.into()));
        }
        let mut rest = Vec::new();
        for shell_request in self.session.take_shell_requests() {
            match shell_request {
                ShellRequest::Job(job) => self.jobs.start(*job, gpu),
                ShellRequest::Record(order) => {
                    let folder = self.current_folder.clone();
                    self.recording = Some(recording::start(*order, folder, gpu.cloned(), self.mailbox.clone()));
                }
                ShellRequest::FetchThumbnails => {
                    let thumbnails =
                        THUMBNAILS.iter().map(|(name, bytes)| Event::Thumbnail((*name).into(), (*bytes).into()));
                    thumbnails.for_each(|thumbnail| self.mailbox.post(thumbnail));
                }
                shell_request => rest.push(shell_request),
            }
        }
        rest
    }

    pub fn finish_jobs(&mut self) {
        self.jobs.finish();
        self.recording.take().map(JoinHandle::join);
    }

    pub fn check(&self) -> anyhow::Result<()> {
        ensure!(!self.simulation.has_died(), "the simulation met a bug, and has stopped");
        Ok(())
    }

    pub fn close(&mut self, gpu: Option<&Gpu>) {
        let Some(mut rescue) = self.rescue.take() else { return };
        let needs_the_worker = self.session.wind_up();
        self.exchange(gpu);
        // One generation of the largest grid can take seconds.
        if needs_the_worker {
            self.simulation.finish()
        } else {
            self.simulation.abandon()
        }
        // The last commands may have started jobs, and the last jobs may have saved the drawing.
        self.exchange(gpu);
        self.finish_jobs();
        self.exchange(gpu);
        match rescue.finish(self.session.unsaved_work(), &self.current_folder) {
            Ok(None) => {}
            Ok(Some(path)) => {
                self.report.warn(&format!("your work was not saved, so it is kept in {}", text::path(&path)))
            }
            Err(error) => self.report.warn(&format!("your work could not be kept: {error:#}")),
        }
    }
}

impl Drop for DesktopHost<'_> {
    fn drop(&mut self) {
        self.close(None);
    }
}
