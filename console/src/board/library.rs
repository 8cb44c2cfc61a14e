//! The host's files, with a memory of what has been read. It lies outside snapshots.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io;
use std::rc::Rc;

use super::edits::Edits;
use crate::cart::{Cart, Format, p8scii, path};
use crate::{Area, Files, LoadError};

/// A game may have many more carts; they are then read again.
const CACHED_CARTS: usize = 64;
const REMEMBERED_FILES: usize = 4096;

pub type SavedFile = Result<Option<Rc<[u8]>>, String>;

pub struct Library {
    files: Box<dyn Files>,
    carts: RefCell<HashMap<String, Rc<Cart>>>,
    /// Each save as it was first found, so that going back in time does not meet a save from the future.
    saves: RefCell<BTreeMap<String, SavedFile>>,
    asked_for: RefCell<BTreeSet<String>>,
    edits: RefCell<Option<Rc<Edits>>>,
}

impl Library {
    pub fn new(files: Box<dyn Files>) -> Self {
        Self {
            files,
            carts: RefCell::default(),
            saves: RefCell::default(),
            asked_for: RefCell::default(),
            edits: RefCell::default(),
        }
    }

    /// The cart with what an editor has changed in it.
    pub fn cart(&self, path: &str) -> Result<Rc<Cart>, LoadError> {
        let mut cart = self.stored_cart(path)?;
        if let Some(edits) = self.edits()
            && edits.path == path
        {
            let data = &mut Rc::make_mut(&mut cart).data;
            for (address, byte) in edits.bytes() {
                data[address] = byte;
            }
        }
        Ok(cart)
    }

    pub fn edits(&self) -> Option<Rc<Edits>> {
        self.edits.borrow().clone()
    }

    pub fn set_edits(&self, edits: Rc<Edits>) {
        self.edits.replace(Some(edits));
    }

    fn stored_cart(&self, path: &str) -> Result<Rc<Cart>, LoadError> {
        if let Some(cart) = self.carts.borrow().get(path) {
            return Ok(cart.clone());
        }
        let bytes = self.read(Area::Cart, path).map_err(|cause| LoadError::Unreadable { path: path.into(), cause })?;
        let cart = Rc::new(Cart::read(path, &bytes).map_err(|cause| LoadError::Format { path: path.into(), cause })?);
        let mut carts = self.carts.borrow_mut();
        if carts.len() == CACHED_CARTS {
            carts.clear();
        }
        carts.insert(path.to_owned(), cart.clone());
        Ok(cart)
    }

    /// Has every cart read afresh from now on.
    pub fn forget_carts(&self) {
        self.carts.take();
    }

    /// Like [`resolve`], and finds a file with such letters as `é` in its path, which P8SCII lacks.
    pub fn find_picture(&self, from: &str, name: &[u8]) -> Option<String> {
        let path = resolve(from, name)?;
        match resolve_text(from, &p8scii::as_typed(name)) {
            Some(typed) if typed != path && self.read(Area::Cart, &typed).is_ok() => Some(typed),
            _ => Some(path),
        }
    }

    /// The path of the cart that the one at `from` calls `name`, which may lack its extension or be a `#id`.
    pub fn find_cart(&self, from: &str, name: &[u8]) -> Option<String> {
        self.find_nearby(from, name).or_else(|| self.find_elsewhere(name))
    }

    /// The host may know a cart by its id. It then seems to lie beside the first cart, whose saves it so shares.
    fn find_elsewhere(&self, name: &[u8]) -> Option<String> {
        let id = resolve("", name.strip_prefix(b"#")?).filter(|id| !id.is_empty() && !id.contains('/'))?.to_lowercase();
        let path = format!("#{}.p8.png", cart_stem(&id).unwrap_or(&id));
        self.cart(&path).is_ok().then_some(path)
    }

    fn find_nearby(&self, from: &str, name: &[u8]) -> Option<String> {
        let id = name.strip_prefix(b"#");
        let path = resolve(from, id.unwrap_or(name))?;
        let candidates = ["", ".p8", ".p8.png", ".p8.rom", ".png"].map(|extension| format!("{path}{extension}"));
        for candidate in candidates {
            if is_cart_name(&candidate) && self.cart(&candidate).is_ok() {
                return Some(candidate);
            }
        }
        // Otherwise in any case of letters, and for an id at its latest revision.
        let (folder, wanted) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let wanted = wanted.to_lowercase();
        let names = self.files.list(folder.trim_end_matches('/')).ok()?;
        let rank = |name: &String| {
            // As the cart has it, where an `é` is two characters.
            let name = p8scii::encode(&p8scii::decode(name.as_bytes())).to_lowercase();
            let stem = cart_stem(&name)?;
            if stem == wanted || name == wanted {
                Some(u32::MAX)
            } else if id.is_some() {
                stem.strip_prefix(&wanted)?.strip_prefix('-')?.parse().ok()
            } else {
                None
            }
        };
        let (_, name) = names.iter().filter_map(|name| Some((rank(name)?, name))).max()?;
        let path = format!("{folder}{name}");
        self.cart(&path).is_ok().then_some(path)
    }

    /// A file of the data folder as it was first found: `None` if there was none, or why it could not be read.
    pub fn save(&self, path: &str) -> SavedFile {
        let mut saves = self.saves.borrow_mut();
        if let Some(known) = saves.get(path) {
            return known.clone();
        }
        let found = match self.files.read(Area::Data, path) {
            Ok(bytes) => Ok(Some(bytes.into())),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error.to_string()),
        };
        if saves.len() < REMEMBERED_FILES {
            saves.insert(path.to_owned(), found.clone());
        }
        found
    }

    /// The saves that have been looked for and could be read, as they were first found.
    pub fn saves_found(&self) -> Vec<(String, Option<Rc<[u8]>>)> {
        self.saves.borrow().iter().filter_map(|(path, found)| Some((path.clone(), found.clone().ok()?))).collect()
    }

    /// The files beside the cart that have been asked for, whether or not they were there.
    pub fn dependencies(&self) -> Vec<String> {
        self.asked_for.borrow().iter().cloned().collect()
    }
}

impl Files for Library {
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>> {
        let mut asked_for = self.asked_for.borrow_mut();
        if asked_for.len() < REMEMBERED_FILES {
            asked_for.insert(path.to_owned());
        }
        self.files.read(area, path)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.files.list(folder)
    }

    fn folder_identity(&self) -> String {
        self.files.folder_identity()
    }
}

pub fn is_cart_name(path: &str) -> bool {
    Format::of(path).is_some_and(|format| format != Format::Lua)
}

fn cart_stem(name: &str) -> Option<&str> {
    match Format::of(name)? {
        Format::Lua => None,
        format => name.strip_suffix(format.extension()),
    }
}

/// The path of what the cart at `from` calls `name`, where `/` is the first cart's folder. `None` if it leads outside.
pub fn resolve(from: &str, name: &[u8]) -> Option<String> {
    const LONGEST_NAME: usize = 255;
    if name.len() > LONGEST_NAME || name.contains(&b':') {
        return None;
    }
    resolve_text(from, &p8scii::encode(name))
}

/// Like [`resolve`], for a file that is to be made with such letters as `é` in its name.
pub fn resolve_as_typed(from: &str, name: &[u8]) -> Option<String> {
    resolve(from, name)?;
    resolve_text(from, &p8scii::as_typed(name))
}

fn resolve_text(from: &str, name: &str) -> Option<String> {
    let folder = if name.starts_with('/') { "" } else { path::folder(from) };
    Some(path::join(folder, name)).filter(|path| path.split('/').next() != Some(".."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_resolve_beside_the_cart_and_never_above_the_first_one() {
        assert_eq!(resolve("levels/one.p8", b"two.p8").as_deref(), Some("levels/two.p8"));
        assert_eq!(resolve("levels/one.p8", b"..\\menu").as_deref(), Some("menu"));
        assert_eq!(resolve("levels/one.p8", b"/etc/passwd").as_deref(), Some("etc/passwd"));
        assert_eq!(resolve("levels/one.p8", b"a/../../../x"), None);
        assert_eq!(resolve("game.p8", b"c:/x"), None);
    }
}
