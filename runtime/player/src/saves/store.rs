//! Where saves last from one run to the next.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::rc::Rc;

/// Paths are relative, with `/` between their parts. A save that is not there gives [`ErrorKind::NotFound`].
pub trait SaveStore {
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// Replaces a save wholly or not at all.
    fn write(&self, path: &str, contents: &[u8]) -> io::Result<()>;

    fn remove(&self, path: &str) -> io::Result<()>;

    /// Gives a damaged save another name, and returns that.
    fn set_aside(&self, path: &str) -> io::Result<String>;

    /// Copies a save that is about to be undone, and tells the player's name for the copy.
    fn back_up(&self, path: &str) -> io::Result<String> {
        let name = format!("{path}.undone");
        self.write(&name, &self.read(path)?)?;
        Ok(name)
    }

    /// Keeps other runs from writing until the result is dropped. A store that none shares needs no lock.
    fn lock(&self) -> Option<Box<dyn Any>> {
        None
    }

    /// Where a save is, as the player would look for it.
    fn describe(&self, path: &str) -> String {
        path.to_owned()
    }
}

/// Saves that last as long as the program. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct MemorySaves(Rc<RefCell<BTreeMap<String, Vec<u8>>>>);

impl SaveStore for MemorySaves {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0.borrow().get(path).cloned().ok_or(ErrorKind::NotFound.into())
    }

    fn write(&self, path: &str, contents: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().insert(path.to_owned(), contents.to_vec());
        Ok(())
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        self.0.borrow_mut().remove(path).ok_or(ErrorKind::NotFound)?;
        Ok(())
    }

    fn set_aside(&self, path: &str) -> io::Result<String> {
        let name = format!("{path}.damaged");
        self.write(&name, &self.read(path)?)?;
        self.remove(path)?;
        Ok(name)
    }
}
