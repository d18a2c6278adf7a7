//! Tells the system's screen reader of the controls, and brings back what it asks of them.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
    mpsc::{Receiver, Sender, channel},
};

use egui::accesskit::{ActionHandler, ActionRequest, ActivationHandler, DeactivationHandler, TreeUpdate};
use winit::{event::WindowEvent, event_loop::ActiveEventLoop, window::Window};

use super::mailbox::Mailbox;

/// The system calls it on threads of its own.
#[derive(Clone)]
struct Listener {
    is_active: Arc<AtomicBool>,
    requests: Sender<ActionRequest>,
    mailbox: Mailbox,
}

impl ActivationHandler for Listener {
    /// The next frame has it.
    fn request_initial_tree(&mut self) -> Option<TreeUpdate> {
        self.is_active.store(true, Ordering::Relaxed);
        self.mailbox.wake();
        None
    }
}

impl ActionHandler for Listener {
    fn do_action(&mut self, request: ActionRequest) {
        self.requests.send(request).ok();
        self.mailbox.wake();
    }
}

impl DeactivationHandler for Listener {
    fn deactivate_accessibility(&mut self) {
        self.is_active.store(false, Ordering::Relaxed);
    }
}

pub(super) struct Accessibility {
    adapter: accesskit_winit::Adapter,
    is_active: Arc<AtomicBool>,
    requests: Receiver<ActionRequest>,
}

impl Accessibility {
    /// The window must not have been shown yet.
    pub fn new(event_loop: &ActiveEventLoop, window: &Window, mailbox: Mailbox) -> Self {
        let ((sender, requests), is_active) = (channel(), Arc::<AtomicBool>::default());
        let listener = Listener { is_active: Arc::clone(&is_active), requests: sender, mailbox };
        let adapter = accesskit_winit::Adapter::with_direct_handlers(
            event_loop,
            window,
            listener.clone(),
            listener.clone(),
            listener,
        );
        Self { adapter, is_active, requests }
    }

    pub fn note(&mut self, window: &Window, event: &WindowEvent) {
        self.adapter.process_event(window, event);
    }

    /// Controls are described only while something listens.
    pub fn begin_frame(&self, context: &egui::Context, input: &mut egui::RawInput) {
        if self.is_active.load(Ordering::Relaxed) {
            context.enable_accesskit()
        } else {
            context.disable_accesskit()
        }
        input.events.extend(self.requests.try_iter().map(egui::Event::AccessKitActionRequest));
    }

    pub fn end_frame(&mut self, output: &mut egui::PlatformOutput) {
        if let Some(update) = output.accesskit_update.take() {
            self.adapter.update_if_active(|| update);
        }
    }
}
