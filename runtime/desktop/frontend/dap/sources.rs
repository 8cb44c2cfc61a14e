//! Places as the cart names them, and as the client does.

use std::path::{Component, Path, PathBuf};

use kart8_console::Machine;
use serde_json::{Value, json};

use crate::platform::disk::read_file;

#[derive(Default)]
pub struct Sources {
    /// The cart's folder as the client wrote it. `None` before the launch, and for a bundled cart.
    pub folder: Option<PathBuf>,
    /// 1 if the client counts them from 0.
    pub line_shift: u32,
    pub column_shift: u32,
}

impl Sources {
    /// The name by which the cart knows a file, whatever links lead to it.
    pub fn name_of(&self, path: &Path, machine: &Machine) -> Option<String> {
        let (folder, target) = (self.folder.as_ref()?.canonicalize().ok()?, path.canonicalize().ok()?);
        let is_target = |name: &String| folder.join(name).canonicalize().is_ok_and(|known| known == target);
        machine.dependencies().into_iter().find(is_target).or_else(|| {
            // A cart that has yet to be loaded may name it.
            let parts: Option<Vec<_>> = target.strip_prefix(&folder).ok()?.iter().map(|part| part.to_str()).collect();
            Some(parts?.join("/"))
        })
    }

    pub fn path_of(&self, name: &str) -> Option<PathBuf> {
        let mut path = self.folder.clone()?;
        for part in Path::new(name).components() {
            match part {
                Component::ParentDir => path = path.canonicalize().ok()?.parent()?.to_owned(),
                other => path.push(other),
            }
        }
        Some(path)
    }

    /// A file that an editor cannot show as code has a name and no path.
    pub fn describe(&self, name: &str) -> Value {
        let is_text = !name.ends_with(".png") && !name.ends_with(".rom");
        match self.path_of(name).filter(|path| is_text && path.is_file()) {
            Some(path) => json!({ "name": name, "path": path.to_string_lossy() }),
            None => json!({ "name": name, "presentationHint": "deemphasize" }),
        }
    }
}

pub fn contents_of(path: &Path) -> Option<Vec<u8>> {
    read_file(path).ok()
}
