//! The event loop: feeds the session, draws only when something has changed, and outlives a lost device.

use std::{
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow};
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{Window, WindowId},
};

use super::{
    accessibility::Accessibility,
    clipboard::Clipboard,
    dialogs,
    host::{DesktopHost, Folders},
    mailbox::Mailbox,
    opening::{fullscreen, open_window},
    pane::Pane,
    rescue,
};
use crate::{
    app::{Action, Event, ShellRequest},
    doctor::allowed_backends,
    failure::Cancel,
    record::Report,
    screen::Recovery,
    sim::{Notice, Simulation},
};

/// How often a resting window looks for a signal.
const HEARTBEAT: Duration = Duration::from_millis(250);

/// A connection to the desktop.
pub(crate) struct Desktop(EventLoop<()>);

pub(crate) fn connect() -> anyhow::Result<Desktop> {
    let mut builder = EventLoop::builder();
    // Its Cmd+Q would quit without asking.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    builder.build().inspect_err(|error| log::warn!("{error}")).map(Desktop).map_err(|_| {
        anyhow!("there is no display to open a window on. Check DISPLAY or WAYLAND_DISPLAY, or make a film without one: lifecity record -o demo.mp4")
    })
}

pub(crate) fn run(
    Desktop(event_loop): Desktop,
    city: Simulation,
    report: &dyn Report,
    cancel: &Cancel,
) -> anyhow::Result<()> {
    let folders = Folders { current: output_folder(), rescued: rescue::usual_folder() };
    let mut shell = Shell::new(&event_loop, city, folders, report, cancel)?;
    event_loop.run_app(&mut shell).context("the connection to the display broke")?;
    shell.outcome
}

/// The current folder. But the Finder starts programs in `/`, where nothing can be written.
fn output_folder() -> PathBuf {
    let is_from_finder =
        cfg!(target_os = "macos") && std::env::current_dir().is_ok_and(|folder| folder.parent().is_none());
    dirs::picture_dir().filter(|_| is_from_finder).unwrap_or_default()
}

pub(super) struct Shell<'a> {
    /// None between losing a device and finding the next.
    pub pane: Option<Pane>,
    pub window: Option<Arc<Window>>,
    pub host: DesktopHost<'a>,
    clipboard: Clipboard,
    accessibility: Option<Accessibility>,
    started: Instant,
    next_frame: Option<Instant>,
    recovery: Recovery,
    report: &'a dyn Report,
    cancel: &'a Cancel,
    pub outcome: anyhow::Result<()>,
}

impl<'a> Shell<'a> {
    pub fn new(
        event_loop: &EventLoop<()>,
        city: Simulation,
        folders: Folders,
        report: &'a dyn Report,
        cancel: &'a Cancel,
    ) -> std::io::Result<Self> {
        let proxy = std::sync::Mutex::new(event_loop.create_proxy());
        let mailbox = Mailbox::new(move || drop(proxy.lock().map(|proxy| proxy.send_event(()))));
        Ok(Self {
            pane: None,
            window: None,
            host: DesktopHost::new(city, folders, mailbox, report)?,
            clipboard: Clipboard::default(),
            accessibility: None,
            started: Instant::now(),
            next_frame: None,
            recovery: Recovery::new(vec![allowed_backends()]),
            report,
            cancel,
            outcome: Ok(()),
        })
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let window = Arc::new(open_window(event_loop, self.host.session.settings(), &self.host.session.title())?);
        self.accessibility = Some(Accessibility::new(event_loop, &window, self.host.mailbox().clone()));
        window.set_visible(true);
        let (pane, fallback) = Pane::open(event_loop, Arc::clone(&window), self.recovery.queue())?;
        fallback.into_iter().chain(pane.gpu().warning()).for_each(|warning| self.report.warn(&warning));
        (self.window, self.pane, self.next_frame) = (Some(window), Some(pane), Some(Instant::now()));
        Ok(())
    }

    fn draw(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let (Some(window), Some(accessibility)) = (self.window.clone(), &mut self.accessibility) else { return Ok(()) };
        let pane = match &mut self.pane {
            Some(pane) => pane,
            None if self.next_frame.is_some() => return Ok(()),
            None => {
                let (pane, fallback) = Pane::open(event_loop, window, self.recovery.queue())?;
                fallback.inspect(|warning| self.report.warn(warning));
                let notice = self.recovery.notice(pane.gpu().backend());
                notice.into_iter().for_each(|notice| self.host.session.receive(Event::Notice(Notice::Info(notice))));
                self.pane.insert(pane)
            }
        };
        let due = pane.draw(
            &mut self.host.session,
            &mut self.clipboard,
            accessibility,
            self.started.elapsed().as_secs_f64(),
        )?;
        self.next_frame = due.map(|seconds| self.started + Duration::from_secs_f64(seconds));
        Ok(())
    }

    /// Drops the device, to try another in a moment. Gives the error back if too many have failed.
    fn recover(&mut self, error: anyhow::Error) -> anyhow::Result<()> {
        log::warn!("{error:#}");
        let backend = self.pane.take().map(|pane| pane.gpu().backend());
        let wait = self.recovery.fail(backend, self.started.elapsed().as_secs_f64()).ok_or(error)?;
        self.next_frame = Some(Instant::now() + Duration::from_secs_f64(wait));
        Ok(())
    }

    /// Passes on all that is waiting between the session, its threads and the desktop.
    fn exchange(&mut self, event_loop: &ActiveEventLoop) {
        for shell_request in self.host.exchange(self.pane.as_ref().map(Pane::gpu)) {
            if let Err(error) = self.do_shell_request(shell_request, event_loop) {
                self.host.mailbox().post(Event::Notice(error.into()));
            }
        }
    }

    fn do_shell_request(&mut self, shell_request: ShellRequest, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let (Some(window), mailbox) = (&self.window, self.host.mailbox().clone()) else { return Ok(()) };
        match shell_request {
            ShellRequest::Quit => event_loop.exit(),
            ShellRequest::Fullscreen(wanted) => window.set_fullscreen(fullscreen(wanted)),
            ShellRequest::SetClipboard { text, message } => {
                self.clipboard.write(text)?;
                mailbox.post(Event::Notice(Notice::Info(message)));
            }
            ShellRequest::Paste => mailbox.post(Event::Chosen(Action::Paste(self.clipboard.read()?))),
            ShellRequest::OpenDialog => dialogs::ask_to_open(window, mailbox),
            ShellRequest::SaveDialog(name) => dialogs::ask_to_save(window, name, mailbox),
            ShellRequest::Job(_) | ShellRequest::Record(_) | ShellRequest::FetchThumbnails => {
                unreachable!("the host takes the jobs")
            }
        }
        Ok(())
    }

    fn end_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: anyhow::Result<()>) {
        if outcome.is_err() && self.outcome.is_ok() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }

    fn request_redraw(&self) {
        self.window.iter().for_each(|window| window.request_redraw());
    }
}

impl ApplicationHandler for Shell<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            let opened = self.open(event_loop);
            self.end_on_error(event_loop, opened);
        }
    }

    /// Another thread has news.
    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        self.exchange(event_loop);
        self.request_redraw();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let (Some(accessibility), Some(window)) = (&mut self.accessibility, &self.window) {
            accessibility.note(window, &event);
        }
        match (event, &mut self.pane) {
            _ if event_loop.exiting() => return,
            (WindowEvent::Destroyed, _) => event_loop.exit(),
            (WindowEvent::RedrawRequested, _) => {
                self.exchange(event_loop);
                let drawn = self.draw(event_loop).or_else(|error| self.recover(error));
                self.end_on_error(event_loop, drawn);
            }
            (event, Some(pane)) => pane.handle(&event, &mut self.host.session, &mut self.clipboard),
            (WindowEvent::CloseRequested, None) => self.host.session.perform(Action::Quit),
            _ => {}
        }
        self.exchange(event_loop);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.end_on_error(event_loop, self.host.check().and_then(|()| Ok(self.cancel.check()?)));
        self.exchange(event_loop);
        // No later frame may come to free the targets that a resize has replaced.
        if let Some(pane) = self.pane.as_ref().filter(|_| self.next_frame.is_none()) {
            pane.gpu().free_finished();
        }
        let now = Instant::now();
        if self.next_frame.take_if(|due| *due <= now).is_some() {
            self.request_redraw();
        }
        event_loop
            .set_control_flow(ControlFlow::WaitUntil(self.next_frame.unwrap_or(now + HEARTBEAT).min(now + HEARTBEAT)));
    }

    /// On macOS the process may end as soon as this returns. Wayland needs the surface gone before the event loop is.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        // A file that is still being written is finished out of sight.
        self.window.iter().for_each(|window| window.set_visible(false));
        self.host.close(self.pane.as_ref().map(Pane::gpu));
        (self.pane, self.accessibility, self.window) = (None, None, None);
    }
}
