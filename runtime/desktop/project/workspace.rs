//! Where the editors save, and where they keep unsaved work against a kill.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail};
use kart8_console::cart::{Cart, Format};
use kart8_console::{Area, Files};
use kart8_disk::DataFolder;
use kart8_player::editor::Workspace;

use super::cart_files::CartFiles;
use super::conversion::convert;
use super::drafts::write_together;
use super::gather::gather;
use super::offered_carts::OfferedCarts;
use super::opened::Project;
use super::title::title;
use crate::platform::disk;

/// In the data folder.
const UNSAVED_FOLDER: &str = "unsaved";
const MOST_NAMESAKES: u32 = 999;

pub struct DiskWorkspace {
    carts: Rc<OfferedCarts>,
    data: DataFolder,
    /// The copies that have been made of bundled carts, in the current folder.
    copies: RefCell<BTreeSet<String>>,
    /// Those of them that no edit has been saved to yet.
    spare_copies: RefCell<BTreeSet<String>>,
}

impl DiskWorkspace {
    pub fn new(carts: Rc<OfferedCarts>, data: DataFolder) -> Self {
        Self { carts, data, copies: RefCell::default(), spare_copies: RefCell::default() }
    }

    fn place(&self, path: &str) -> Result<PathBuf> {
        match self.carts.folder() {
            Some(folder) => folder.place(path).with_context(|| format!("cannot write {path}")),
            None => Ok(PathBuf::from(path)),
        }
    }

    /// Carts of one name in different folders are told apart by a checksum.
    fn unsaved_file(&self, cart: &str) -> PathBuf {
        let checksum = crc32fast::hash(format!("{}/{cart}", self.carts.folder_identity()).as_bytes());
        self.data.root().join(UNSAVED_FOLDER).join(format!("{:.40}-{checksum:08x}.json", title(cart)))
    }

    fn copy(&self, files: &CartFiles, cart: &str) -> Result<String> {
        let project = project_of(files, cart)?;
        // The dot keeps it apart from the bundled cart of the same name.
        let stem = format!("./{}", title(cart));
        let fill = |place: &Path| convert(&project, place, Format::Text);
        let path = self.create_with(&stem, Format::Text.extension(), fill)?;
        self.copies.borrow_mut().insert(path.clone());
        Ok(path)
    }

    /// Makes an empty file of a name that was free, and has `fill` write it.
    fn create_with(&self, stem: &str, extension: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<String> {
        for number in 1..=MOST_NAMESAKES {
            let path = if number == 1 { format!("{stem}{extension}") } else { format!("{stem}-{number}{extension}") };
            // Whatever has the name may be a folder, or a link that leads outside.
            let Ok(place) = self.place(&path) else { continue };
            match File::create_new(&place) {
                Ok(_) => {}
                Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
                Err(error) => return Err(error).with_context(|| format!("cannot write {path}")),
            }
            if let Err(error) = fill(&place) {
                // The first error is the one to tell.
                let _ = fs::remove_file(&place);
                return Err(error);
            }
            return Ok(path);
        }
        bail!("cannot write {stem}{extension}, nor any name like it")
    }
}

impl Workspace for DiskWorkspace {
    fn replace(&self, files: &[(String, Vec<u8>)]) -> Result<()> {
        let mut placed = Vec::new();
        for (path, contents) in files {
            placed.push((self.place(path)?, contents.clone()));
        }
        write_together(&placed)
    }

    fn create(&self, stem: &str, extension: &str, contents: &[u8]) -> Result<String> {
        self.create_with(stem, extension, |place| {
            disk::write_atomically(place, contents).with_context(|| format!("cannot write {}", place.display()))
        })
    }

    fn copy_if_bundled(&self, cart: &str) -> Result<Option<String>> {
        let Some(files) = self.carts.chosen().filter(|files| files.disk().is_none()) else { return Ok(None) };
        if self.copies.borrow().contains(cart) {
            return Ok(None);
        }
        // A game of several carts needs them all.
        for other in gather(&project_of(&files, &files.cart)?, &[])?.keys() {
            if Format::of(other) == Some(Format::Text) && Path::new(other).symlink_metadata().is_err() {
                let copy = self.copy(&files, other)?;
                self.spare_copies.borrow_mut().insert(copy);
            }
        }
        let spare = self.spare_copies.borrow_mut().take(&format!("./{cart}"));
        spare.map_or_else(|| self.copy(&files, cart), Ok).map(Some)
    }

    fn unsaved(&self, cart: &str) -> Result<Option<Vec<u8>>> {
        match disk::read_file(&self.unsaved_file(cart)) {
            Ok(record) => Ok(Some(record)),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    fn keep_unsaved(&self, cart: &str, record: Option<&[u8]>) -> Result<()> {
        let file = self.unsaved_file(cart);
        let outcome = match record {
            Some(record) => fs::create_dir_all(self.data.root().join(UNSAVED_FOLDER))
                .and_then(|()| disk::write_atomically(&file, record)),
            None if file.exists() => fs::remove_file(&file),
            None => Ok(()),
        };
        outcome.with_context(|| file.display().to_string())
    }

    fn set_unsaved_aside(&self, cart: &str) -> Result<String> {
        let file = self.unsaved_file(cart);
        let mut places = (1..=MOST_NAMESAKES).map(|number| file.with_extension(format!("unreadable-{number}")));
        let place = places.find(|place| !place.exists()).context("no name is free")?;
        fs::rename(&file, &place)?;
        Ok(place.display().to_string())
    }
}

impl Files for DiskWorkspace {
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>> {
        if self.copies.borrow().contains(path) { disk::read_file(Path::new(path)) } else { self.carts.read(area, path) }
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.carts.list(folder)
    }
}

fn project_of(files: &CartFiles, cart: &str) -> Result<Project> {
    let mut files = files.clone();
    cart.clone_into(&mut files.cart);
    Ok(Project { cart: Cart::read(cart, &files.read(Area::Cart, cart)?)?, files })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::Target;

    fn workspace(top: &Path, folder: &str) -> DiskWorkspace {
        let cart = top.join(folder).join("game.lua");
        fs::create_dir_all(top.join(folder)).unwrap();
        fs::write(&cart, "cls()").unwrap();
        let data = DataFolder::new(top.join("data"));
        let carts = OfferedCarts::new(Target::Cart(CartFiles::on_disk(&cart).unwrap()), data.clone());
        DiskWorkspace::new(Rc::new(carts), data)
    }

    #[test]
    fn a_new_file_never_takes_the_place_of_another() {
        let top = tempfile::tempdir().unwrap();
        let workspace = workspace(top.path(), "a");
        fs::write(top.path().join("a/game.p8"), "mine").unwrap();
        fs::create_dir(top.path().join("a/game-2.p8")).unwrap();
        assert_eq!(workspace.create("game", ".p8", b"new").unwrap(), "game-3.p8");
        assert_eq!(workspace.read(Area::Cart, "game.p8").unwrap(), b"mine");
        assert_eq!(workspace.read(Area::Cart, "game-3.p8").unwrap(), b"new");
    }

    #[test]
    fn unsaved_work_is_found_again_by_its_own_cart_alone() {
        let top = tempfile::tempdir().unwrap();
        workspace(top.path(), "a").keep_unsaved("game.lua", Some(b"work")).unwrap();
        assert_eq!(workspace(top.path(), "b").unsaved("game.lua").unwrap(), None);
        let later = workspace(top.path(), "a");
        assert_eq!(later.unsaved("game.lua").unwrap().unwrap(), b"work");
        later.keep_unsaved("game.lua", None).unwrap();
        assert_eq!(later.unsaved("game.lua").unwrap(), None);
    }
}
