//! The event loop: opens the window, feeds the session, and draws only when something has changed.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow};
use winit::{
    application::ApplicationHandler,
    dpi::{LogicalSize, PhysicalSize, Size},
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    keyboard::ModifiersState,
    window::{Fullscreen, Window, WindowId},
};

use super::{
    action::Action,
    auto_quality::AutoQuality,
    desktop::{self, Clipboard},
    display::{Display, Overlay, Painted},
    input,
    session::{Chore, Session},
    ui::Ui,
};
use crate::{
    failure::Cancel,
    record::Report,
    settings::Quality,
    sim::{Notice, Simulation},
};

/// How often a resting window looks for Ctrl+C, or tries a display that was busy.
const HEARTBEAT: Duration = Duration::from_millis(250);

/// The time that the first frame after a rest counts for, and the most that any frame does.
const FIRST_FRAME_SECONDS: f64 = 1.0 / 60.0;
const LONGEST_FRAME_SECONDS: f64 = 0.5;

/// A connection to the desktop.
pub(crate) struct Desktop(EventLoop<()>);

pub(crate) fn connect() -> anyhow::Result<Desktop> {
    let event_loop = EventLoop::new().inspect_err(|error| log::warn!("{error}"));
    event_loop.map(Desktop).map_err(|_| {
        anyhow!("there is no display to open a window on. Check DISPLAY or WAYLAND_DISPLAY, or make a film without one: lifecity record -o demo.mp4")
    })
}

pub(crate) fn run(
    Desktop(event_loop): Desktop,
    city: Simulation,
    report: &dyn Report,
    cancel: &Cancel,
) -> anyhow::Result<()> {
    let proxy = std::sync::Mutex::new(event_loop.create_proxy());
    let warnings = city.warnings.clone();
    let mut session = Session::new(city, Arc::new(move || drop(proxy.lock().map(|proxy| proxy.send_event(())))))?;
    warnings.into_iter().for_each(|warning| session.inform(warning));
    let mut app = App { screen: None, session, report, cancel, outcome: Ok(()) };
    event_loop.run_app(&mut app).context("the connection to the display broke")?;
    app.outcome
}

struct App<'a> {
    screen: Option<Screen>,
    session: Session,
    report: &'a dyn Report,
    cancel: &'a Cancel,
    outcome: anyhow::Result<()>,
}

/// All that exists only while there is a window.
struct Screen {
    display: Display,
    egui: egui_winit::State,
    ui: Ui,
    clipboard: Clipboard,
    auto_quality: AutoQuality,
    modifiers: ModifiersState,
    title: String,
    opened: Instant,
    /// When the last frame began, if it asked for another at once.
    last_frame: Option<Instant>,
    next_frame: Option<Instant>,
}

impl Screen {
    fn open(event_loop: &ActiveEventLoop, session: &Session) -> anyhow::Result<Self> {
        let (settings, title) = (&session.settings, session.title());
        let (width, height) = settings.picture_size();
        // A poster's recipe asks for more than any screen has.
        let screen = event_loop
            .primary_monitor()
            .or(event_loop.available_monitors().next())
            .map_or(PhysicalSize::new(width, height), |monitor| monitor.size());
        let shrink = (f64::from(screen.width) / f64::from(width))
            .min(f64::from(screen.height) / f64::from(height))
            .clamp(0.05, 1.0);
        let size: Size = match settings.resolution {
            Some(_) => PhysicalSize::new(f64::from(width) * shrink, f64::from(height) * shrink).into(),
            None => LogicalSize::new(width, height).into(),
        };
        let attributes = Window::default_attributes()
            .with_title(&title)
            .with_inner_size(size)
            .with_fullscreen(fullscreen(settings.fullscreen()));
        let display = Display::new(
            event_loop,
            Arc::new(event_loop.create_window(attributes).context("the window would not open")?),
        )?;
        let context = egui::Context::default();
        let (ui, window) = (Ui::new(&context), &*display.window);
        let most = Some(display.gpu.max_texture_side() as usize);
        Ok(Self {
            egui: egui_winit::State::new(
                context,
                egui::ViewportId::ROOT,
                window,
                Some(window.scale_factor() as f32),
                None,
                most,
            ),
            auto_quality: AutoQuality::new(display.gpu.adapter.get_info().device_type),
            display,
            ui,
            title,
            clipboard: Clipboard::default(),
            modifiers: ModifiersState::empty(),
            opened: Instant::now(),
            last_frame: None,
            next_frame: None,
        })
    }

    fn handle(&mut self, event: &WindowEvent, session: &mut Session) {
        let window = &self.display.window;
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // The panel's text fields paste from egui's own clipboard.
            WindowEvent::KeyboardInput { event, .. }
                if self.egui.egui_ctx().egui_wants_keyboard_input()
                    && input::key_action(event, self.modifiers) == Some(Action::AskToPaste) =>
            {
                self.egui.set_clipboard_text(self.clipboard.read().unwrap_or_default());
            }
            _ => {}
        }
        let response = self.egui.on_window_event(window, event);
        // egui only knows where the pointer was at the last frame, and a quick click can come before the next.
        let is_pointer = matches!(
            event,
            WindowEvent::MouseInput { .. } | WindowEvent::MouseWheel { .. } | WindowEvent::PinchGesture { .. }
        );
        let for_panel = if is_pointer { Ui::covers_pointer(self.egui.egui_ctx(), session) } else { response.consumed };
        let action = input::action(event, self.modifiers, window.inner_size(), for_panel);
        if response.repaint || action.is_some() {
            window.request_redraw();
        }
        action.into_iter().for_each(|action| session.perform(action));
    }

    fn draw(&mut self, session: &mut Session) -> anyhow::Result<()> {
        let now = Instant::now();
        let since_last = self.last_frame.take().map(|last| (now - last).as_secs_f64());
        self.next_frame = None;
        let Some(size) = self.display.size() else {
            self.next_frame = Some(now + HEARTBEAT);
            return Ok(());
        };
        self.auto_quality.note_window(size, self.display.window.scale_factor());
        since_last.into_iter().for_each(|seconds| self.auto_quality.note_frame(seconds));
        (session.size, session.pixels_per_point) = (size, self.display.window.scale_factor());
        session.advance(
            (now - self.opened).as_secs_f64(),
            since_last.unwrap_or(FIRST_FRAME_SECONDS).min(LONGEST_FRAME_SECONDS),
        );

        let (overlay, panel_wait) = self.run_ui(session);
        let (is_moving, mut frame, mut scale) = (session.is_moving(), session.frame(), 1.0);
        if matches!(session.settings.quality, None | Some(Quality::Auto)) {
            (frame.look.quality, scale) = self.auto_quality.choice(is_moving || session.drag.is_some());
        }
        let painted = self.display.paint(&frame, size, scale, overlay)?;
        if self.title != session.title() {
            self.title = session.title();
            self.display.window.set_title(&self.title);
        }

        self.next_frame = match painted {
            Painted::Skipped => Some(now + HEARTBEAT),
            _ if is_moving || painted == Painted::Again => Some(*self.last_frame.insert(now)),
            _ => now
                .checked_add(panel_wait)
                .into_iter()
                .chain(session.next_expiry().map(|seconds| self.opened + Duration::from_secs_f64(seconds)))
                .min(),
        };
        Ok(())
    }

    /// Also returns how soon the panel wants to be drawn again.
    fn run_ui(&mut self, session: &mut Session) -> (Overlay, Duration) {
        let (context, window) = (self.egui.egui_ctx().clone(), &self.display.window);
        let mut actions = Vec::new();
        let mut input = self.egui.take_egui_input(window);
        self.egui.egui_input_mut().events = input::split_off_release(&mut input.events);
        let is_behind = !self.egui.egui_input().events.is_empty();
        let output = context.run_ui(input, |ui| self.ui.show(ui.ctx(), session, &mut actions));
        for command in &output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                session.chores.push(Chore::SetClipboard(text.clone()));
            }
        }
        self.egui.handle_platform_output(window, output.platform_output);
        let wait = output
            .viewport_output
            .get(&egui::ViewportId::ROOT)
            .map_or(Duration::MAX, |viewport| viewport.repaint_delay);
        let wait = if actions.is_empty() && !is_behind { wait } else { Duration::ZERO };
        actions.into_iter().for_each(|action| session.perform(action));
        let meshes = context.tessellate(output.shapes, output.pixels_per_point);
        (Overlay { meshes, textures: output.textures_delta, pixels_per_point: output.pixels_per_point }, wait)
    }

    fn do_chore(&mut self, chore: Chore, session: &mut Session, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        match chore {
            Chore::Quit => event_loop.exit(),
            Chore::Fullscreen(wanted) => self.display.window.set_fullscreen(fullscreen(wanted)),
            Chore::SetClipboard(text) => self.clipboard.write(text)?,
            Chore::Paste => session.perform(Action::Paste(self.clipboard.read()?)),
            Chore::OpenDialog => desktop::ask_to_open(session),
            Chore::SaveDialog => desktop::ask_to_save(session),
            Chore::Screenshot => session.screenshot(&self.display.gpu),
        }
        Ok(())
    }
}

fn fullscreen(wanted: bool) -> Option<Fullscreen> {
    wanted.then_some(Fullscreen::Borderless(None))
}

impl App<'_> {
    fn end_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: anyhow::Result<()>) {
        if outcome.is_err() && self.outcome.is_ok() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            let opened = Screen::open(event_loop, &self.session).map(|screen| {
                screen.display.gpu.warning().inspect(|warning| self.report.warn(warning));
                screen.display.window.request_redraw();
                self.screen = Some(screen);
            });
            self.end_on_error(event_loop, opened);
        }
    }

    /// Another thread has news.
    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.screen.iter().for_each(|screen| screen.display.window.request_redraw());
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        match event {
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested if event_loop.exiting() => {}
            WindowEvent::RedrawRequested => {
                let drawn = screen.draw(&mut self.session);
                self.end_on_error(event_loop, drawn);
            }
            event => screen.handle(&event, &mut self.session),
        }
        let Some(screen) = &mut self.screen else { return };
        for chore in std::mem::take(&mut self.session.chores) {
            if let Err(error) = screen.do_chore(chore, &mut self.session, event_loop) {
                self.session.show(Notice::Error(format!("{error:#}")));
                screen.display.window.request_redraw();
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.end_on_error(event_loop, self.cancel.check().map_err(Into::into));
        let Some(screen) = &mut self.screen else { return };
        let now = Instant::now();
        if screen.next_frame.take_if(|due| *due <= now).is_some() {
            screen.display.window.request_redraw();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(
            screen.next_frame.unwrap_or(now + HEARTBEAT).min(now + HEARTBEAT),
        ));
    }

    /// Wayland needs the surface gone before the event loop is.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.session.jobs.finish();
        self.screen = None;
    }
}
