//! The program as the page's scripts see it.

use std::{cell::RefCell, rc::Rc};

use egui::os::OperatingSystem;
use glam::DVec2;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, KeyboardEvent, PointerEvent, WheelEvent};
use web_time::Instant;

use super::{
    browser::Browser,
    filming::{Encoded, Filming},
    graphics::{Graphics, Polled, instance},
    host::WebHost,
    input::PageInput,
    limits::worded,
    opening::Opening,
    query::backend_order,
    request::BrowserRequest,
    surface::PageSurface,
};
use crate::{
    app::{Action, Event, Session, Ui, Viewport},
    doctor::{BackendQueue, Failure, backend_name},
    export::CellFormat,
    render::Gpu,
    screen::{Composed, Drawn, Recovery, Screen},
    sim::Notice,
    store::{HandedFile, RescueCopy},
};

/// How often a busy adapter is asked whether it has done.
const POLL_SECONDS: f64 = 0.02;
const FILMING_POLL_SECONDS: f64 = 0.002;

/// How far the graphics have come in starting.
#[wasm_bindgen]
pub enum Start {
    Waiting,
    Open,
    /// The next backend may be tried.
    Failed,
}

/// What a frame leaves for the scripts to do.
#[wasm_bindgen(getter_with_clone)]
pub struct FrameRequests {
    /// The seconds until the next is due, if nothing happens first.
    pub wait: Option<f64>,
    /// As CSS names it.
    pub cursor: String,
    /// Where text is being typed, in points from the top left.
    pub caret: Option<Vec<f32>>,
}

/// What can be known of open graphics without borrowing them.
struct Open {
    graphics: Rc<RefCell<Graphics>>,
    gpu: Gpu,
    panel: egui::Context,
}

struct State {
    host: WebHost,
    /// None between losing a device and finding the next.
    open: Option<Open>,
    /// The backends that are left for this search, and the one that is being tried, unless it is being polled.
    queue: BackendQueue,
    starting: Option<Polled<Result<Screen, Failure>>>,
    recovery: Recovery,
    viewport: Viewport,
    input: PageInput,
    handed: Vec<HandedFile>,
}

/// No call holds its state while the browser runs, which may call back at once, or throw.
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
    pub fn new(opening: Opening, surface: PageSurface, address: String, user_agent: &str) -> Result<Self, String> {
        let recovery = Recovery::new(backend_order(opening.backend, user_agent));
        let (city, viewport) = (opening.into_city().ok_or("the city is not whole yet")?, surface.within(u32::MAX));
        let system = OperatingSystem::from_user_agent(user_agent);
        let (host, input, queue) =
            (WebHost::new(city, viewport, address), PageInput::new(system.is_mac()), recovery.queue());
        let state = State { host, open: None, queue, starting: None, recovery, viewport, input, handed: Vec::new() };
        Ok(Self { state: state.into(), system, started: Instant::now() })
    }

    /// The backend to try, `webgpu` or `webgl2`. Fails, with every reason, if none is left.
    #[wasm_bindgen(js_name = nextBackend)]
    pub fn next_backend(&self) -> Result<String, String> {
        self.backend_to_try().map(|backend| backend_name(backend).into())
    }

    /// Tries that backend on a new canvas.
    #[wasm_bindgen(js_name = beginScreen)]
    pub fn begin_screen(&self, canvas: HtmlCanvasElement) -> Result<(), String> {
        let backend = self.backend_to_try()?;
        let start = async move { Screen::open(instance(backend.into()).await, canvas).await };
        self.state.borrow_mut().starting = Some(Polled::new(start));
        Ok(())
    }

    #[wasm_bindgen(js_name = pollScreen)]
    pub fn poll_screen(&self) -> Start {
        let Some(mut starting) = self.state.borrow_mut().starting.take() else { return Start::Failed };
        match starting.poll() {
            None => self.state.borrow_mut().starting = Some(starting),
            Some(Ok(screen)) => self.take_screen(screen),
            Some(Err(failure)) => self.state.borrow_mut().queue.note(failure),
        }
        match &*self.state.borrow() {
            State { open: Some(_), .. } => Start::Open,
            State { starting: Some(_), .. } => Start::Waiting,
            _ => Start::Failed,
        }
    }

    /// Gives up the backend that is being tried, which has thrown, hung or lost its context.
    #[wasm_bindgen(js_name = abandonScreen)]
    pub fn abandon_screen(&self, cause: String) -> Result<(), String> {
        let backend = self.backend_to_try()?;
        self.state.borrow_mut().queue.note(Failure::Broken(backend, cause));
        let starting = self.state.borrow_mut().starting.take();
        drop(starting);
        Ok(())
    }

    /// The WebGPU device, if that is what draws.
    #[wasm_bindgen(getter, unchecked_return_type = "Device | undefined")]
    pub fn device(&self) -> JsValue {
        let state = self.state.borrow();
        state.open.as_ref().and_then(|open| open.gpu.device.as_webgpu()).map_or(JsValue::UNDEFINED, Into::into)
    }

    /// Drops a device that has failed, or notes that none would start. Returns the seconds to wait before the next; none
    /// if it is time to give up.
    #[wasm_bindgen(js_name = closeScreen)]
    pub fn close_screen(&self) -> Option<f64> {
        let open = self.state.borrow_mut().open.take();
        let backend = open.map(|open| open.gpu.backend());
        let state = &mut *self.state.borrow_mut();
        state.host.abandon_pictures();
        state.host.session.perform(Action::AbandonDrag);
        let wait = state.recovery.fail(backend, self.seconds());
        (state.queue, state.input) = (state.recovery.queue(), PageInput::new(self.system.is_mac()));
        wait
    }

    /// How many frames a second the display can show.
    #[wasm_bindgen(js_name = setRefreshRate)]
    pub fn set_refresh_rate(&self, hertz: f64) {
        self.graphics().inspect(|graphics| graphics.borrow_mut().screen.set_refresh_rate(hertz));
    }

    /// Gives the simulation and the jobs one short turn. Returns the seconds until they want another, if they will.
    pub fn work(&self, browser: &Browser) -> Option<f64> {
        let (wait, requests) = {
            let host = &mut self.state.borrow_mut().host;
            (host.work(|| self.seconds()), std::mem::take(&mut host.requests))
        };
        requests.into_iter().for_each(|request| browser.grant(request));
        wait
    }

    /// The same for what the graphics do between frames: preparing the next transition, screenshots and recordings.
    #[wasm_bindgen(js_name = workOnGraphics)]
    pub fn work_on_graphics(&self) -> Option<f64> {
        let (graphics, still) = (self.graphics()?, self.state.borrow().host.screenshots.front().cloned());
        // No later frame may come to free the targets that a resize has replaced.
        let is_busy = graphics.borrow().screen.gpu().free_finished();
        let wait = (is_busy || still.is_some()).then_some(POLL_SECONDS);
        if let Some(image) = still.and_then(|still| graphics.borrow_mut().draw_screenshot(still)) {
            self.state.borrow_mut().host.finish_screenshot(image);
        }
        let filming = self.state.borrow().host.filming.as_ref().map(Filming::wanted);
        let (is_filming, wanted) = (filming.is_some(), filming.flatten());
        let wait = wanted.is_some().then_some(FILMING_POLL_SECONDS).or(wait);
        let frame = graphics.borrow_mut().draw_frame(wanted, is_filming);
        if let Some(image) = frame {
            let is_software = graphics.borrow().screen.gpu().is_software();
            self.state.borrow_mut().host.add_frame(image, self.seconds(), is_software);
        }
        graphics.borrow_mut().work_ahead().then_some(0.0).or(wait)
    }

    /// Whether it has something to ask of the browser in its next turn.
    #[wasm_bindgen(getter, js_name = hasRequests)]
    pub fn has_requests(&self) -> bool {
        !self.state.borrow().host.requests.is_empty()
    }

    #[wasm_bindgen(js_name = encoderIsReady)]
    pub fn encoder_is_ready(&self) {
        self.state.borrow_mut().host.hear_of_encoder(Encoded::Ready);
    }

    #[wasm_bindgen(js_name = takeEncoded)]
    pub fn take_encoded(&self, frame: Vec<u8>) {
        self.state.borrow_mut().host.hear_of_encoder(Encoded::Frame(frame));
    }

    #[wasm_bindgen(js_name = encoderIsFlushed)]
    pub fn encoder_is_flushed(&self) {
        self.state.borrow_mut().host.hear_of_encoder(Encoded::Flushed);
    }

    #[wasm_bindgen(js_name = encoderHasFailed)]
    pub fn encoder_has_failed(&self) {
        self.state.borrow_mut().host.hear_of_encoder(Encoded::Failed);
    }

    #[wasm_bindgen(js_name = takeThumbnail)]
    pub fn take_thumbnail(&self, name: String, bytes: Vec<u8>) {
        self.tell(Event::Thumbnail(name, bytes.into()));
    }

    /// Whether something has happened that the last frame did not show.
    #[wasm_bindgen(getter, js_name = hasNews)]
    pub fn has_news(&self) -> bool {
        self.state.borrow().host.has_news
    }

    /// Fails if the device has, and gives nothing while there is none.
    pub fn draw(&self, surface: PageSurface) -> Result<Option<FrameRequests>, String> {
        let Some(graphics) = self.graphics() else { return Ok(None) };
        let screen = &mut graphics.borrow_mut().screen;
        let composed = self.compose(screen, &surface);
        let Drawn { next_frame, requests } = screen.paint(composed).map_err(worded)?;
        for command in requests.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.state.borrow_mut().host.requests.push(BrowserRequest::Copy { text, message: "Copied.".into() });
            }
        }
        let cursor = match requests.cursor_icon {
            egui::CursorIcon::None => "none",
            egui::CursorIcon::Crosshair => "crosshair",
            egui::CursorIcon::Text => "text",
            egui::CursorIcon::PointingHand => "pointer",
            egui::CursorIcon::Move => "move",
            _ => "default",
        };
        Ok(Some(FrameRequests {
            wait: next_frame.map(|due| (due - self.seconds()).max(0.0)),
            cursor: cursor.into(),
            caret: requests.ime.map(|typing| vec![typing.cursor_rect.left(), typing.cursor_rect.top()]),
        }))
    }

    /// No frames are drawn for a while, and no key or button that is let go will be heard of.
    pub fn rest(&self) {
        self.graphics().inspect(|graphics| graphics.borrow_mut().screen.rest());
        self.state.borrow_mut().host.session.perform(Action::AbandonDrag);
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
        self.with_input(|input, session, panel| match panel.text_edit_focused() {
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

    /// Brings the copy of any unsaved work up to date at once, since no other turn may come.
    #[wasm_bindgen(js_name = renewRescue)]
    pub fn renew_rescue(&self, browser: &Browser) {
        self.work(browser);
        self.state.borrow_mut().host.renew_rescue(|| self.seconds());
        self.work(browser);
    }

    #[wasm_bindgen(js_name = offerRescued)]
    pub fn offer_rescued(&self, name: String, bytes: Vec<u8>) {
        self.tell(Event::Rescued(RescueCopy { name: name.into(), bytes: Some(bytes.into()) }));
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

    #[wasm_bindgen(getter, js_name = hasUnsavedWork)]
    pub fn has_unsaved_work(&self) -> bool {
        let host = &self.state.borrow().host;
        host.session.has_unsaved_work() || host.filming.is_some()
    }
}

impl Page {
    fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    fn graphics(&self) -> Option<Rc<RefCell<Graphics>>> {
        self.state.borrow().open.as_ref().map(|open| Rc::clone(&open.graphics))
    }

    fn backend_to_try(&self) -> Result<wgpu::Backend, String> {
        let queue = &self.state.borrow().queue;
        let backends = queue.next().ok_or_else(|| worded(queue.error()))?;
        Ok(if backends == wgpu::Backends::GL { wgpu::Backend::Gl } else { wgpu::Backend::BrowserWebGpu })
    }

    fn take_screen(&self, screen: Screen) {
        let (gpu, panel) = (screen.gpu().clone(), screen.context().clone());
        panel.set_os(self.system);
        // The browser zooms the page.
        panel.options_mut(|options| options.zoom_with_keyboard = false);
        let (backend, is_software) = (gpu.backend(), gpu.is_software());
        let state = &mut *self.state.borrow_mut();
        let fallback =
            state.queue.warning().map(|warning| format!("Note: {warning}. Add ?doctor to the address for a report."));
        let slow = is_software.then(|| "This browser draws without a GPU, so the city is plainer and slower.".into());
        for notice in state.recovery.notice(backend).or(slow).into_iter().chain(fallback) {
            state.host.tell(Event::Notice(Notice::Info(notice)));
        }
        state.open = Some(Open { graphics: Rc::new(Graphics::new(screen).into()), gpu, panel });
    }

    fn compose(&self, screen: &mut Screen, surface: &PageSurface) -> Composed {
        let (seconds, most) = (self.seconds(), screen.gpu().max_texture_side());
        let State { host, viewport, input, .. } = &mut *self.state.borrow_mut();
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
        screen.compose(&mut host.session, seconds, *viewport, panel_input)
    }

    fn tell(&self, event: Event) {
        self.state.borrow_mut().host.tell(event);
    }

    /// Input is dropped while nothing can be seen.
    fn with_input<T: Default>(&self, handle: impl FnOnce(&mut PageInput, &mut Session, &egui::Context) -> T) -> T {
        let State { host, open, input, .. } = &mut *self.state.borrow_mut();
        open.as_ref().map(|open| handle(input, &mut host.session, &open.panel)).unwrap_or_default()
    }
}
