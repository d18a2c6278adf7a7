//! The clipboard and the file dialogs.

use std::time::{Duration, Instant};

use anyhow::{Context, ensure};

use super::{action::Action, session::Session};

/// A dialog that closes sooner than this never opened.
const QUICKEST_ANSWER: Duration = Duration::from_millis(350);

/// Kept open, since on X11 what was copied lasts only as long as its owner.
#[derive(Default)]
pub(super) struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    fn open(&mut self) -> anyhow::Result<&mut arboard::Clipboard> {
        let clipboard = self
            .0
            .take()
            .map_or_else(arboard::Clipboard::new, Ok)
            .context("There is no clipboard here; save or open a file instead")?;
        Ok(self.0.insert(clipboard))
    }

    pub fn read(&mut self) -> anyhow::Result<String> {
        self.open()?.get_text().ok().context("The clipboard holds no text; copy a pattern first")
    }

    pub fn write(&mut self, text: String) -> anyhow::Result<()> {
        self.open()?.set_text(text).context("Can't copy to the clipboard")
    }
}

pub(super) fn ask_to_open(session: &Session) {
    await_choice(
        session,
        rfd::AsyncFileDialog::new().set_title("Open a pattern, city, scene or picture").pick_file(),
        Action::Open,
    );
}

pub(super) fn ask_to_save(session: &Session) {
    let dialog = rfd::AsyncFileDialog::new()
        .add_filter("City, with everything", &["city"])
        .add_filter("RLE, for Golly", &["rle"]);
    await_choice(session, dialog.set_file_name(session.file_name("city")).save_file(), Action::Save);
}

fn await_choice(
    session: &Session,
    choice: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static,
    action: fn(std::path::PathBuf) -> Action,
) {
    let asked = Instant::now();
    session.jobs.ask(move || {
        let file = pollster::block_on(choice);
        ensure!(
            file.is_some() || asked.elapsed() > QUICKEST_ANSWER,
            "This desktop has no file dialog (install xdg-desktop-portal or zenity). Type a name under Files in the panel, or drop a file here"
        );
        Ok(file.map(|file| action(file.path().into())))
    });
}
