//! What the editors need of their host.

use anyhow::Result;
use kart8_console::Files;

/// As [`Files`], it reads the folder of the cart that is playing, and whatever it has written.
pub trait Workspace: Files {
    /// Replaces files, all or none.
    fn replace(&self, files: &[(String, Vec<u8>)]) -> Result<()>;

    /// Makes a file called `stem` and `extension`, with a number between them if that name is taken. Gives its path.
    fn create(&self, stem: &str, extension: &str, contents: &[u8]) -> Result<String>;

    /// If the cart is part of the program, writes it to a new `.p8` that needs no other file, and gives that one's path.
    fn copy_if_bundled(&self, cart: &str) -> Result<Option<String>>;

    /// What [`keep_unsaved`](Self::keep_unsaved) was last given for this cart, in this run or an earlier one.
    fn unsaved(&self, cart: &str) -> Result<Option<Vec<u8>>>;

    /// Keeps `record` where it outlasts a kill, or with `None` removes what is kept.
    fn keep_unsaved(&self, cart: &str, record: Option<&[u8]>) -> Result<()>;

    /// Moves a record that cannot be read out of the way, and tells where to.
    fn set_unsaved_aside(&self, cart: &str) -> Result<String>;
}
