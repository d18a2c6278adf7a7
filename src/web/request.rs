//! What only the browser can do.

use super::rescue::Renewal;

#[derive(Debug, PartialEq)]
pub(super) enum BrowserRequest {
    Download {
        name: String,
        bytes: Vec<u8>,
    },
    /// The message is shown only if that works.
    Copy {
        text: String,
        message: String,
    },
    Paste,
    PickFiles,
    Fullscreen(bool),
    /// In place of a link that would be too long.
    OfferFile,
    RenewRescue(Renewal),
    DeleteRescued(String),
    FetchThumbnails(Vec<&'static str>),
    /// For H.264.
    StartEncoder {
        size: (u32, u32),
        fps: f64,
    },
    /// A frame as 4:2:0 planes.
    Encode(Vec<u8>),
    FlushEncoder,
    CloseEncoder,
}
