//! A window's contents: turns its events into actions, and has its frames drawn. It lasts as long as its device.

use std::sync::Arc;

use winit::{event::WindowEvent, event_loop::ActiveEventLoop, keyboard::ModifiersState, window::Window};

use super::{accessibility::Accessibility, clipboard::Clipboard, input};
use crate::{
    app::{Action, Event, Session, Touches, Ui, Viewport},
    doctor::BackendQueue,
    render::Gpu,
    screen::{DrawTarget, Drawn, RETRY_SECONDS, Screen},
};

impl DrawTarget for Arc<Window> {
    fn target(&self) -> wgpu::SurfaceTarget<'static> {
        Arc::clone(self).into()
    }

    fn before_presenting(&self) {
        self.pre_present_notify();
    }
}

pub(super) struct Pane {
    screen: Screen,
    window: Arc<Window>,
    egui: egui_winit::State,
    modifiers: ModifiersState,
    touches: Touches,
    title: String,
}

impl Pane {
    /// On the first backend that draws rightly. Also returns a warning if that is not the first that there is.
    pub fn open(
        event_loop: &ActiveEventLoop,
        window: Arc<Window>,
        queue: BackendQueue,
    ) -> anyhow::Result<(Self, Option<String>)> {
        let (screen, warning) = queue.find(|backends| {
            let instance = Gpu::instance(backends, Some(Box::new(event_loop.owned_display_handle())));
            pollster::block_on(Screen::open(instance, Arc::clone(&window)))
        })?;
        let (scale, most) = (window.scale_factor() as f32, screen.gpu().max_texture_side() as usize);
        let context = screen.context().clone();
        let egui = egui_winit::State::new(context, egui::ViewportId::ROOT, &*window, Some(scale), None, Some(most));
        let (modifiers, touches, title) = Default::default();
        let mut pane = Self { screen, window, egui, modifiers, touches, title };
        pane.note_monitor();
        Ok((pane, warning))
    }

    fn note_monitor(&mut self) {
        if let Some(millihertz) = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz()) {
            self.screen.set_refresh_rate(f64::from(millihertz) / 1000.0);
        }
    }

    pub fn gpu(&self) -> &Gpu {
        self.screen.gpu()
    }

    /// The system has its own ways into and out of fullscreen, so the window is asked.
    fn viewport(&self) -> Viewport {
        let window = &self.window;
        Viewport::window(window.inner_size().into(), window.scale_factor(), window.fullscreen().is_some())
    }

    pub fn handle(&mut self, event: &WindowEvent, session: &mut Session, clipboard: &mut Clipboard) {
        if input::touch(event, &mut self.touches, session, self.egui.egui_ctx()) {
            return self.window.request_redraw();
        }
        match event {
            WindowEvent::Moved(_) | WindowEvent::Resized(_) => self.note_monitor(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // The panel's text fields paste from egui's own clipboard.
            WindowEvent::KeyboardInput { event, .. }
                if self.egui.egui_ctx().text_edit_focused()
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
        let for_panel = match event {
            WindowEvent::KeyboardInput { event, .. } => input::key_action(event, self.modifiers)
                .is_some_and(|action| Ui::takes_key(self.egui.egui_ctx(), &action)),
            _ => is_pointer && Ui::covers_pointer(self.egui.egui_ctx(), session),
        };
        let action = input::action(event, self.modifiers, self.viewport(), for_panel);
        if response.repaint || action.is_some() {
            self.window.request_redraw();
        }
        match action {
            Some(action) if matches!(event, WindowEvent::KeyboardInput { .. }) => session.perform_by_key(action),
            Some(action) => session.perform(action),
            None => {}
        }
    }

    /// `seconds` is the session's time. Returns when the next frame is due, if nothing happens first.
    pub fn draw(
        &mut self,
        session: &mut Session,
        clipboard: &mut Clipboard,
        accessibility: &mut Accessibility,
        seconds: f64,
    ) -> anyhow::Result<Option<f64>> {
        let viewport = self.viewport();
        if viewport.size.0 == 0 || viewport.size.1 == 0 || self.window.is_minimized() == Some(true) {
            self.screen.rest();
            return Ok(Some(seconds + RETRY_SECONDS));
        }
        let mut input = self.egui.take_egui_input(&self.window);
        accessibility.begin_frame(self.screen.context(), &mut input);
        let composed = self.screen.compose(session, seconds, viewport, input);
        let Drawn { next_frame, mut requests } = self.screen.paint(composed)?;
        accessibility.end_frame(&mut requests);
        for command in &requests.commands {
            if let egui::OutputCommand::CopyText(text) = command
                && let Err(error) = clipboard.write(text.clone())
            {
                session.receive(Event::Notice(error.into()));
            }
        }
        self.egui.handle_platform_output(&self.window, requests);
        if self.title != session.title() {
            self.title = session.title();
            self.window.set_title(&self.title);
        }
        Ok(next_frame)
    }
}
