//! What a run plays, and where else its carts may find their parts.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::args::RunArgs;
use crate::project::collection::{Parts, Shelf};
use crate::project::{DataFolder, Target};

/// How the carts of a folder are to be chosen among, as far as the command line and the input file tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chooser {
    /// The library, even if the folder has a `game.p8`.
    Demanded,
    Library,
    /// An input file's buttons mean what they do in the picker, unless it names its carts.
    Picker,
}

impl Chooser {
    pub fn of(args: &RunArgs, input_has_library: bool) -> Self {
        if args.library || input_has_library {
            Self::Demanded
        } else if args.headless || args.input.is_some() {
            Self::Picker
        } else {
            Self::Library
        }
    }
}

pub fn resolve(args: &RunArgs, chooser: Chooser, data: &DataFolder) -> Result<Target> {
    match (&args.cart, chooser) {
        (Some(path), Chooser::Demanded) => Target::collection(path),
        (None, Chooser::Demanded) => {
            if let Some(folder) = libraries(args, data).find(|folder| folder.is_dir()) {
                return Target::collection(&folder);
            }
            match Shelf::last_folder(data).context("name a folder of carts, for the last one is not known")? {
                Some(gone) => bail!("the library {} is no longer there: name a folder of carts", gone.display()),
                None => bail!("there is no library yet: name a folder of carts"),
            }
        }
        (cart, _) => Ok(match (Target::resolve(cart.as_deref())?, &args.switches.folders.root) {
            (Target::Cart(files), Some(root)) => Target::Cart(files.seen_from(root)),
            (target, _) => target,
        }),
    }
}

pub fn parts(args: &RunArgs, target: &Target, data: &DataFolder) -> Parts {
    let mut folders = Vec::new();
    if let Target::Collection(collection) = target {
        folders.push(collection.top().to_owned());
    }
    folders.extend(libraries(args, data).chain(args.switches.folders.downloads()));
    Parts::new(folders)
}

/// The folders that may be the user's library, the likeliest first.
fn libraries(args: &RunArgs, data: &DataFolder) -> impl Iterator<Item = PathBuf> {
    let pico8 = &args.switches.folders;
    let is_named = pico8.root.is_some() || pico8.home.is_some();
    [pico8.carts().filter(|_| is_named), Shelf::last_folder(data).ok().flatten(), pico8.carts()].into_iter().flatten()
}
