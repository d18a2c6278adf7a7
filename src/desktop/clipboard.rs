//! The clipboard.

use anyhow::Context;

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
