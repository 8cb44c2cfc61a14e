//! Where a session gets its carts.

use std::cell::RefCell;
use std::io;

use kart8_console::cart::{Cart, Source};
use kart8_console::{Area, Files, MemoryFiles};

/// The carts on offer. As [`Files`], it reads the folder of the one that was chosen last.
pub trait Carts: Files {
    /// What the picker lists. With no titles there is no picker, and cart 0 starts at once.
    fn titles(&self) -> Vec<String> {
        Vec::new()
    }

    fn choose(&self, index: usize) -> io::Result<ChosenCart>;

    /// Chooses a cart of the library, by its path from the library's top. The path may come from an input file.
    fn choose_path(&self, _path: &str) -> io::Result<ChosenCart> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Called as the chosen cart starts with the player's own saves, for a host that must first bring them from
    /// where the cart used to be.
    fn gather_saves(&self) {}

    /// Only a host that has files outside a cart's folder needs to act on this.
    fn set_includes(&self, _includes: Includes) {}
}

#[derive(Clone, Debug)]
pub struct ChosenCart {
    /// Among the files.
    pub path: String,
    /// For the window and the names of captures.
    pub title: String,
}

/// How far an `#include` may reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Includes {
    /// Anywhere. This holds while the cart that the user chose is being read, and never while cart code runs.
    Trusted,
    /// To the cart's folder, and to the files that were included while trusted.
    Confined,
}

/// Runs `load`, which must run no cart code, with includes free to leave the folder.
pub fn trusting_includes<T>(carts: &dyn Carts, load: impl FnOnce() -> T) -> T {
    carts.set_includes(Includes::Trusted);
    let loaded = load();
    carts.set_includes(Includes::Confined);
    loaded
}

/// Lets the cart at `path` include what it names now, and confines includes to those and the folder from then on.
pub fn trust_includes(carts: &dyn Carts, path: &str) {
    trusting_includes(carts, || {
        // Whoever loads the cart next reports what is wrong with it.
        if let Ok(bytes) = carts.read(Area::Cart, path)
            && let Ok(cart) = Cart::read(path, &bytes)
        {
            let _ = Source::expand(&cart, path, carts);
        }
    });
}

/// Carts that share one folder in memory.
pub struct MemoryCarts {
    files: RefCell<MemoryFiles>,
    carts: Vec<ChosenCart>,
}

impl MemoryCarts {
    /// Several `carts` give a picker.
    pub fn new(files: MemoryFiles, carts: Vec<ChosenCart>) -> Self {
        Self { files: RefCell::new(files), carts }
    }

    /// Adds or replaces a file.
    pub fn insert(&self, path: &str, contents: impl Into<Vec<u8>>) {
        self.files.borrow_mut().insert(Area::Cart, path, contents);
    }
}

impl Carts for MemoryCarts {
    fn titles(&self) -> Vec<String> {
        match self.carts.len() {
            1 => Vec::new(),
            _ => self.carts.iter().map(|cart| cart.title.clone()).collect(),
        }
    }

    fn choose(&self, index: usize) -> io::Result<ChosenCart> {
        self.carts.get(index).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn choose_path(&self, path: &str) -> io::Result<ChosenCart> {
        self.carts.iter().find(|cart| cart.path == path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }
}

impl Files for MemoryCarts {
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>> {
        self.files.borrow().read(area, path)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.files.borrow().list(folder)
    }
}
