//! What the page's scripts do for the program. `web/browser.js` is the other side.

use wasm_bindgen::prelude::*;

use super::{request::BrowserRequest, rescue::Renewal};

#[wasm_bindgen(typescript_custom_section)]
const BROWSER: &str = "
export interface Browser {
    download(name: string, bytes: Uint8Array<ArrayBuffer>): void;
    copy(text: string, message: string): void;
    paste(): void;
    pickFiles(): void;
    setFullscreen(wanted: boolean): void;
    offerFile(): void;
    keepRescue(bytes: Uint8Array<ArrayBuffer>, replaces: string | undefined): void;
    deleteRescue(name: string | undefined): void;
    fetchThumbnail(name: string): void;
    startEncoder(width: number, height: number, fps: number): void;
    encode(planes: Uint8Array<ArrayBuffer>): void;
    flushEncoder(): void;
    closeEncoder(): void;
}
export interface Device extends EventTarget {
    lost: Promise<unknown>;
    destroy(): void;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Browser")]
    pub type Browser;

    #[wasm_bindgen(method)]
    fn download(this: &Browser, name: &str, bytes: Vec<u8>);

    #[wasm_bindgen(method)]
    fn copy(this: &Browser, text: &str, message: &str);

    #[wasm_bindgen(method)]
    fn paste(this: &Browser);

    #[wasm_bindgen(method, js_name = pickFiles)]
    fn pick_files(this: &Browser);

    #[wasm_bindgen(method, js_name = setFullscreen)]
    fn set_fullscreen(this: &Browser, wanted: bool);

    #[wasm_bindgen(method, js_name = offerFile)]
    fn offer_file(this: &Browser);

    #[wasm_bindgen(method, js_name = keepRescue)]
    fn keep_rescue(this: &Browser, bytes: Vec<u8>, replaces: Option<String>);

    /// With no name, it is this tab's own.
    #[wasm_bindgen(method, js_name = deleteRescue)]
    fn delete_rescue(this: &Browser, name: Option<String>);

    #[wasm_bindgen(method, js_name = fetchThumbnail)]
    fn fetch_thumbnail(this: &Browser, name: &str);

    #[wasm_bindgen(method, js_name = startEncoder)]
    fn start_encoder(this: &Browser, width: u32, height: u32, fps: f64);

    #[wasm_bindgen(method)]
    fn encode(this: &Browser, planes: Vec<u8>);

    #[wasm_bindgen(method, js_name = flushEncoder)]
    fn flush_encoder(this: &Browser);

    #[wasm_bindgen(method, js_name = closeEncoder)]
    fn close_encoder(this: &Browser);

    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(message: &str);
}

impl Browser {
    pub(super) fn grant(&self, request: BrowserRequest) {
        match request {
            BrowserRequest::Download { name, bytes } => self.download(&name, bytes),
            BrowserRequest::Copy { text, message } => self.copy(&text, &message),
            BrowserRequest::Paste => self.paste(),
            BrowserRequest::PickFiles => self.pick_files(),
            BrowserRequest::Fullscreen(wanted) => self.set_fullscreen(wanted),
            BrowserRequest::OfferFile => self.offer_file(),
            BrowserRequest::RenewRescue(Renewal::Keep { bytes, replaces }) => self.keep_rescue(bytes, replaces),
            BrowserRequest::RenewRescue(Renewal::Remove) => self.delete_rescue(None),
            BrowserRequest::DeleteRescued(name) => self.delete_rescue(Some(name)),
            BrowserRequest::FetchThumbnails(names) => names.into_iter().for_each(|name| self.fetch_thumbnail(name)),
            BrowserRequest::StartEncoder { size: (width, height), fps } => self.start_encoder(width, height, fps),
            BrowserRequest::Encode(planes) => self.encode(planes),
            BrowserRequest::FlushEncoder => self.flush_encoder(),
            BrowserRequest::CloseEncoder => self.close_encoder(),
        }
    }
}

/// A panic then reaches the scripts as a `WebAssembly.RuntimeError`, which says nothing of its cause.
#[wasm_bindgen(start)]
fn log_panics() {
    std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
}
