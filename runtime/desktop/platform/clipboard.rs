//! The system's clipboard.

use anyhow::{Result, ensure};

const MAX_PASTE_SIZE: usize = 1 << 20;

/// Opened when first needed, and kept because on X11 its owner serves the text.
#[derive(Default)]
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    pub fn write(&mut self, text: String) -> Result<()> {
        Ok(self.open()?.set_text(text)?)
    }

    pub fn read(&mut self) -> Result<String> {
        let text = match self.open()?.get_text() {
            Err(arboard::Error::ContentNotAvailable) => String::new(),
            text => text?,
        };
        ensure!(text.len() <= MAX_PASTE_SIZE, "the text is over the limit of {} MiB", MAX_PASTE_SIZE >> 20);
        Ok(text.replace("\r\n", "\n"))
    }

    fn open(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let clipboard = self.0.take().map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(self.0.insert(clipboard))
    }
}
