//! The program as the page's scripts see it.

use std::cell::RefCell;

use egui::os::OperatingSystem;
use glam::DVec2;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, KeyboardEvent, PointerEvent, WheelEvent};
use web_time::Instant;

use super::{
    browser::Browser,
    host::{Host, Request},
    input::Input,
    limits::worded,
    opening::Opening,
    surface::Surface,
};
use crate::{
    app::{Action, Event, Session, Ui, Viewport},
    export::CellFormat,
    screen::{Canvas, Drawn, Recovery, Screen},
    sim::Notice,
    store::HandedFile,
};

impl Canvas for HtmlCanvasElement {
    fn target(&self) -> wgpu::SurfaceTarget<'static> {
        wgpu::SurfaceTarget::Canvas(self.clone())
    }
}

/// What a frame leaves for the scripts to do.
#[wasm_bindgen(getter_with_clone)]
pub struct Frame {
    /// The seconds until the next is due, if nothing happens first.
    pub wait: Option<f64>,
    /// As CSS names it.
    pub cursor: String,
    /// Where text is being typed, in points from the top left.
    pub caret: Option<Vec<f32>>,
}

struct State {
    host: Host,
    /// None between losing a device and finding the next.
    screen: Option<Screen>,
    recovery: Recovery,
    viewport: Viewport,
    input: Input,
    handed: Vec<HandedFile>,
}

/// No call holds its state while the browser runs, which may call back at once.
#[wasm_bindgen]
pub struct Page {
    state: RefCell<State>,
    system: OperatingSystem,
    started: Instant,
}

#[wasm_bindgen]
impl Page {
    /// `address` is what a link puts before its query.
    #[wasm_bindgen(constructor)]
    pub fn new(opening: Opening, surface: Surface, address: String, user_agent: &str) -> Result<Self, String> {
        let (city, viewport) = (opening.into_city().ok_or("the city is not whole yet")?, surface.within(u32::MAX));
        let system = OperatingSystem::from_user_agent(user_agent);
        let (host, input) = (Host::new(city, viewport, address), Input::new(system.is_mac()));
        let state = State { host, screen: None, recovery: Recovery::default(), viewport, input, handed: Vec::new() };
        Ok(Self { state: state.into(), system, started: Instant::now() })
    }

    /// Takes WebGPU if it may and can, and otherwise WebGL2. Returns whether it took WebGPU.
    #[wasm_bindgen(js_name = openScreen)]
    pub async fn open_screen(&self, canvas: HtmlCanvasElement, may_use_webgpu: bool) -> Result<bool, String> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.backends.set(wgpu::Backends::BROWSER_WEBGPU, may_use_webgpu);
        let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
        let screen = Screen::open(instance, canvas).await.map_err(worded)?;
        screen.context().set_os(self.system);
        // The browser zooms the page.
        screen.context().options_mut(|options| options.zoom_with_keyboard = false);
        let backend = screen.gpu().adapter.get_info().backend;
        let warning = screen
            .gpu()
            .is_software()
            .then_some("This browser draws without a GPU, so the city is plainer and slower.");
        let state = &mut *self.state.borrow_mut();
        if let Some(notice) = if state.recovery.failures_in_a_row > 0 { Some(Recovery::NOTICE) } else { warning } {
            state.host.tell(Event::Notice(Notice::Info(notice.into())));
        }
        state.screen = Some(screen);
        Ok(backend == wgpu::Backend::BrowserWebGpu)
    }

    /// Drops a device that has failed. Returns the seconds to wait before the next; none if it is time to give up.
    #[wasm_bindgen(js_name = closeScreen)]
    pub fn close_screen(&self) -> Option<f64> {
        let state = &mut *self.state.borrow_mut();
        state.host.abandon_screenshots();
        state.host.session.perform(Action::Release);
        (state.screen, state.input) = (None, Input::new(self.system.is_mac()));
        state.recovery.fail(self.seconds())
    }

    /// Gives the simulation and the jobs one short turn. Returns the seconds until they want another, if they will.
    pub fn work(&self, browser: &Browser) -> Option<f64> {
        let (wait, requests) = {
            let State { host, screen, .. } = &mut *self.state.borrow_mut();
            (host.work(|| self.seconds(), screen.as_ref().map(Screen::gpu)), std::mem::take(&mut host.requests))
        };
        requests.into_iter().for_each(|request| browser.grant(request));
        wait
    }

    /// Whether something has happened that the last frame did not show.
    #[wasm_bindgen(getter, js_name = hasNews)]
    pub fn has_news(&self) -> bool {
        self.state.borrow().host.has_news
    }

    /// Fails if the device has, and gives nothing while there is none.
    pub fn draw(&self, surface: Surface) -> Result<Option<Frame>, String> {
        let State { host, screen: Some(screen), viewport, input, .. } = &mut *self.state.borrow_mut() else {
            return Ok(None);
        };
        let (seconds, most) = (self.seconds(), screen.gpu().max_texture_side());
        *viewport = surface.within(most);
        let points = egui::vec2(viewport.size.0 as f32, viewport.size.1 as f32) / viewport.pixels_per_point as f32;
        let mut panel_input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points)),
            max_texture_side: Some(most as usize),
            time: Some(seconds),
            events: std::mem::take(&mut input.events),
            ..Default::default()
        };
        panel_input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(viewport.pixels_per_point as f32);
        host.has_news = false;
        let Drawn { next_frame, requests } =
            screen.draw(&mut host.session, seconds, *viewport, panel_input).map_err(worded)?;
        for command in requests.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                host.requests.push(Request::Copy { text, message: "Copied.".into() });
            }
        }
        let cursor = match requests.cursor_icon {
            egui::CursorIcon::None => "none",
            egui::CursorIcon::Crosshair => "crosshair",
            egui::CursorIcon::Text => "text",
            _ => "default",
        };
        Ok(Some(Frame {
            wait: next_frame.map(|due| (due - self.seconds()).max(0.0)),
            cursor: cursor.into(),
            caret: requests.ime.map(|typing| vec![typing.cursor_rect.left(), typing.cursor_rect.top()]),
        }))
    }

    /// No frames are drawn for a while, and no key or button that is let go will be heard of.
    pub fn rest(&self) {
        let State { host, screen, .. } = &mut *self.state.borrow_mut();
        screen.iter_mut().for_each(Screen::rest);
        host.session.perform(Action::Release);
    }

    /// At so many points from the top left. Returns whether that is on the panel.
    pub fn point(&self, event: &PointerEvent, x: f64, y: f64) -> bool {
        let viewport = self.state.borrow().viewport;
        self.with_input(|input, session, panel| {
            input.point(event, DVec2::new(x, y), session, panel, viewport);
            Ui::covers(panel, session, Some(egui::pos2(x as f32, y as f32)))
        })
    }

    pub fn roll(&self, event: &WheelEvent) {
        self.with_input(|input, session, panel| input.roll(event, session, panel));
    }

    /// Returns whether the key is ours, so that the browser must not act on it too.
    pub fn key(&self, event: &KeyboardEvent) -> bool {
        self.with_input(|input, session, panel| input.key(event, session, panel))
    }

    #[wasm_bindgen(js_name = editText)]
    pub fn edit_text(&self, erased: usize, text: String) {
        self.with_input(|input, _, _| input.edit_text(erased, text));
    }

    pub fn paste(&self, text: String) {
        self.with_input(|input, session, panel| match panel.egui_wants_keyboard_input() {
            true => input.events.push(egui::Event::Paste(text)),
            false => session.perform(Action::Paste(text)),
        });
    }

    /// Adds a file to those that are opened together.
    pub fn hand(&self, name: String, bytes: Vec<u8>) {
        self.state.borrow_mut().handed.push(HandedFile { name, bytes: bytes.into() });
    }

    #[wasm_bindgen(js_name = openHanded)]
    pub fn open_handed(&self) {
        let State { host, handed, .. } = &mut *self.state.borrow_mut();
        host.open(std::mem::take(handed));
    }

    #[wasm_bindgen(js_name = saveCity)]
    pub fn save_city(&self) {
        self.tell(Event::Chosen(Action::AskToSave(CellFormat::City)));
    }

    /// A link that holds the drawing that is unsaved, if there is one and it fits.
    #[wasm_bindgen(js_name = rescueLink)]
    pub fn rescue_link(&self) -> Option<String> {
        self.state.borrow().host.rescue_link()
    }

    pub fn inform(&self, message: String) {
        self.tell(Event::Notice(Notice::Info(message)));
    }

    pub fn complain(&self, message: String) {
        self.tell(Event::Notice(Notice::Error(message)));
    }

    #[wasm_bindgen(getter)]
    pub fn title(&self) -> String {
        self.state.borrow().host.session.title()
    }

    /// The messages that are drawn over the city.
    #[wasm_bindgen(getter)]
    pub fn notices(&self) -> Vec<String> {
        self.state.borrow().host.notices()
    }

    #[wasm_bindgen(getter, js_name = hasUnsavedDrawing)]
    pub fn has_unsaved_drawing(&self) -> bool {
        self.state.borrow().host.session.has_unsaved_work()
    }
}

impl Page {
    fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    fn tell(&self, event: Event) {
        self.state.borrow_mut().host.tell(event);
    }

    /// Input is dropped while nothing can be seen.
    fn with_input<T: Default>(&self, handle: impl FnOnce(&mut Input, &mut Session, &egui::Context) -> T) -> T {
        let State { host, screen, input, .. } = &mut *self.state.borrow_mut();
        screen.as_ref().map(|screen| handle(input, &mut host.session, screen.context())).unwrap_or_default()
    }
}
