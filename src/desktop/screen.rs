//! A window's contents: turns its events into actions, and draws the city and the panel. It lasts as long as its device.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use winit::{event::WindowEvent, event_loop::ActiveEventLoop, keyboard::ModifiersState, window::Window};

use super::{
    clipboard::Clipboard,
    display::{Display, Overlay, Painted},
    input,
};
use crate::{
    app::{Action, AutoQuality, Event, Session, Ui, Viewport},
    render::Gpu,
    settings::Quality,
};

/// How often a resting window looks for a signal, or tries a display that was busy.
pub(super) const HEARTBEAT: Duration = Duration::from_millis(250);

/// The time that the first frame after a rest counts for, and the most that any frame does.
const FIRST_FRAME_SECONDS: f64 = 1.0 / 60.0;
const LONGEST_FRAME_SECONDS: f64 = 0.5;

pub(super) struct Screen {
    display: Display,
    window: Arc<Window>,
    egui: egui_winit::State,
    ui: Ui,
    auto_quality: AutoQuality,
    modifiers: ModifiersState,
    title: String,
    /// When the last frame began, if it asked for another at once.
    last_frame: Option<Instant>,
}

impl Screen {
    pub fn open(event_loop: &ActiveEventLoop, window: Arc<Window>) -> anyhow::Result<Self> {
        let (display, context) = (Display::new(event_loop, Arc::clone(&window))?, egui::Context::default());
        let (scale, most) = (window.scale_factor() as f32, display.gpu.max_texture_side() as usize);
        Ok(Self {
            ui: Ui::new(&context),
            egui: egui_winit::State::new(context, egui::ViewportId::ROOT, &*window, Some(scale), None, Some(most)),
            auto_quality: AutoQuality::new(display.gpu.adapter.get_info().device_type),
            display,
            window,
            modifiers: ModifiersState::empty(),
            title: String::new(),
            last_frame: None,
        })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.display.gpu
    }

    pub fn handle(&mut self, event: &WindowEvent, session: &mut Session, clipboard: &mut Clipboard) {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // The panel's text fields paste from egui's own clipboard.
            WindowEvent::KeyboardInput { event, .. }
                if self.egui.egui_ctx().egui_wants_keyboard_input()
                    && input::key_action(event, self.modifiers) == Some(Action::AskToPaste) =>
            {
                self.egui.set_clipboard_text(clipboard.read().unwrap_or_default());
            }
            _ => {}
        }
        let response = self.egui.on_window_event(&self.window, event);
        // egui only knows where the pointer was at the last frame, and a quick click can come before the next.
        let is_pointer = matches!(
            event,
            WindowEvent::MouseInput { .. } | WindowEvent::MouseWheel { .. } | WindowEvent::PinchGesture { .. }
        );
        let for_panel = if is_pointer { Ui::covers_pointer(self.egui.egui_ctx(), session) } else { response.consumed };
        let action =
            input::action(event, self.modifiers, self.window.inner_size(), self.window.scale_factor(), for_panel);
        if response.repaint || action.is_some() {
            self.window.request_redraw();
        }
        match action {
            Some(action) if matches!(event, WindowEvent::KeyboardInput { .. }) => session.perform_by_key(action),
            Some(action) => session.perform(action),
            None => {}
        }
    }

    /// The session's time counts from when it `started`. Returns when the next frame is due, if nothing happens first.
    pub fn draw(
        &mut self,
        session: &mut Session,
        clipboard: &mut Clipboard,
        started: Instant,
    ) -> anyhow::Result<Option<Instant>> {
        let now = Instant::now();
        let since_last = self.last_frame.take().map(|last| (now - last).as_secs_f64());
        let Some(size) = self.display.size() else { return Ok(Some(now + HEARTBEAT)) };
        // The system has its own ways into and out of fullscreen.
        let viewport = Viewport {
            size,
            pixels_per_point: self.window.scale_factor(),
            is_fullscreen: self.window.fullscreen().is_some(),
        };
        self.auto_quality.note_window(size, viewport.pixels_per_point);
        since_last.into_iter().for_each(|seconds| self.auto_quality.note_frame(seconds));
        let elapsed = since_last.unwrap_or(FIRST_FRAME_SECONDS).min(LONGEST_FRAME_SECONDS);
        session.advance((now - started).as_secs_f64(), elapsed, viewport);

        let (overlay, panel_wait) = self.run_ui(session, clipboard);
        let (is_moving, mut frame, mut scale) = (session.is_moving(), session.frame(), 1.0);
        if matches!(session.settings().quality, None | Some(Quality::Auto)) {
            (frame.look.quality, scale) = self.auto_quality.choice(is_moving || session.is_dragging());
        }
        let painted = self.display.paint(&frame, size, scale, overlay)?;
        if self.title != session.title() {
            self.title = session.title();
            self.window.set_title(&self.title);
        }

        let expiry = session.next_expiry().map(|seconds| started + Duration::from_secs_f64(seconds));
        Ok(match painted {
            Painted::Skipped => Some(now + HEARTBEAT),
            _ if is_moving || painted == Painted::Again => Some(*self.last_frame.insert(now)),
            _ => now.checked_add(panel_wait).into_iter().chain(expiry).min(),
        })
    }

    /// Also returns how soon the panel wants to be drawn again.
    fn run_ui(&mut self, session: &mut Session, clipboard: &mut Clipboard) -> (Overlay, Duration) {
        let (context, mut actions) = (self.egui.egui_ctx().clone(), Vec::new());
        let mut input = self.egui.take_egui_input(&self.window);
        self.egui.egui_input_mut().events = input::split_off_release(&mut input.events);
        let is_behind = !self.egui.egui_input().events.is_empty();
        let output = context.run_ui(input, |ui| self.ui.show(ui.ctx(), session, &mut actions));
        for command in &output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command
                && let Err(error) = clipboard.write(text.clone())
            {
                session.receive(Event::Notice(error.into()));
            }
        }
        self.egui.handle_platform_output(&self.window, output.platform_output);
        let wait = output
            .viewport_output
            .get(&egui::ViewportId::ROOT)
            .map_or(Duration::MAX, |viewport| viewport.repaint_delay);
        let wait = if actions.is_empty() && !is_behind { wait } else { Duration::ZERO };
        actions.into_iter().for_each(|action| session.perform(action));
        let meshes = context.tessellate(output.shapes, output.pixels_per_point);
        (Overlay { meshes, textures: output.textures_delta, pixels_per_point: output.pixels_per_point }, wait)
    }
}
