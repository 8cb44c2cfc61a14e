//! No command overwrites a cart, an include, an imported picture or its own input with something of another kind.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use kart8_console::assets::Imports;
use kart8_console::cart::{Cart, Format, FormatError, Source};
use kart8_console::{Area, Files};

use super::archive::{Archive, is_zip_name};
use super::cart_files::CartFiles;
use crate::platform::disk;

/// What a command is about to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    /// A whole cart, or for [`Format::Lua`] its code.
    Cart(Format),
    /// A picture of the sprite sheet.
    Sheet,
    /// Anything that no cart is made from: a screenshot, a recording, a sound, a program.
    Other,
}

/// How a cart uses a file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Cart,
    Include,
    Picture,
}

/// Fails, naming `path`, if writing there would destroy something. Files are compared by identity, so links count.
///
/// The files of `cart`, which the command works on, and its other `inputs` are never replaced. Any other cart, and the
/// includes and pictures of the carts nearby, may be replaced by their own kind.
pub fn check(path: &Path, kind: OutputKind, cart: &CartFiles, inputs: &[&Path]) -> Result<()> {
    match find_objection(path, kind, cart, inputs) {
        Some(objection) => bail!("cannot write {}: {objection}", path.display()),
        None => Ok(()),
    }
}

/// Whether two paths lead to one plain file that exists.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    // The comparison opens both, and opening a pipe could block for ever.
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

fn find_objection(path: &Path, kind: OutputKind, cart: &CartFiles, inputs: &[&Path]) -> Option<String> {
    if !path.is_file() {
        return None;
    }
    let real = path.canonicalize().ok()?;
    let own_cart = cart.disk().map(|disk| disk.folder().root().join(&cart.cart));
    if let Some(role) = own_cart.as_ref().and_then(|own_cart| role_in(own_cart, &real)) {
        return Some(role.describe(&cart.shown_folder.join(&cart.cart)));
    }
    if let Some(input) = inputs.iter().copied().chain(cart.zip()).find(|input| is_same_file(input, path)) {
        return Some(format!("it is the input {}", input.display()));
    }

    if is_zip_of_carts(&real) {
        return Some("it is a zip of carts".to_owned());
    }

    // `real` has no links in it, so its name is the one that the file is known by.
    let name = real.to_string_lossy();
    let held = format_held(&name, &disk::read_file(&real).ok()?);
    let (is_fitting, own_role) = match kind {
        OutputKind::Cart(format) => {
            let drops_data = format == Format::Lua && held.is_some_and(|held| held != Format::Lua);
            (Format::of(&name) == Some(format) && !drops_data, Some(Role::Include))
        }
        OutputKind::Sheet => (held.is_none(), Some(Role::Picture)),
        OutputKind::Other => (held.is_none(), None),
    };
    match held {
        Some(_) if is_fitting => return None,
        None if is_fitting => {}
        Some(Format::Lua) => return Some("it holds a cart's code".to_owned()),
        Some(format) => return Some(format!("it holds a {} cart", format.extension())),
        None => return Some(format!("it is a link to {name}")),
    }

    let folders = real.ancestors().skip(1).take(2).chain(own_cart.as_deref().and_then(Path::parent));
    for neighbour in text_carts_in(folders.collect()) {
        if let Some(role) = role_in(&neighbour, &real)
            && role != Role::Cart
            && Some(role) != own_role
        {
            return Some(role.describe(&neighbour));
        }
    }
    None
}

/// An exported page may have had a cart added to it, and is still only an export.
fn is_zip_of_carts(file: &Path) -> bool {
    let is_cart = |path: &str| Format::of(path).is_some_and(|format| format != Format::Lua);
    is_zip_name(file)
        && Archive::open(file)
            .is_ok_and(|zip| zip.paths().any(is_cart) && !zip.paths().any(|path| path == "index.html"))
}

/// The format of the cart in a file, even of one that is damaged or too new to read.
fn format_held(name: &str, contents: &[u8]) -> Option<Format> {
    let format = Format::detect(name, contents).ok()?;
    match Cart::read(name, contents) {
        Err(FormatError::WrongPngSize { .. }) => None,
        Ok(_) | Err(FormatError::FutureVersion(_) | FormatError::CorruptCode(_)) => Some(format),
        Err(_) => Format::of(name),
    }
}

fn text_carts_in(folders: BTreeSet<&Path>) -> BTreeSet<PathBuf> {
    let entries = folders.into_iter().flat_map(fs::read_dir).flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| Format::of(&path.to_string_lossy()) == Some(Format::Text)).collect()
}

/// The cart need not compile: its files matter most while it is being worked on.
fn role_in(cart_path: &Path, file: &Path) -> Option<Role> {
    if is_same_file(cart_path, file) {
        return Some(Role::Cart);
    }
    let files = CartFiles::on_disk(cart_path).ok()?;
    let folder = files.disk()?.folder().root();
    let is_file = |name: &str| is_same_file(&folder.join(name), file);

    let cart = Cart::read(&files.cart, &files.read(Area::Cart, &files.cart).ok()?).ok()?;
    let source = files.trusting_includes(|| Source::expand_readable(&cart, &files.cart, &files)).ok()?;
    if source.pieces().any(|(name, _)| is_file(name)) {
        return Some(Role::Include);
    }
    if !Imports::may_occur_in(&source) {
        return None;
    }
    if quoted_pictures(&source).iter().any(|name| is_file(name)) {
        return Some(Role::Picture);
    }
    let imports = Imports::find(files.clone(), &files.cart).ok()?;
    imports.at_start.iter().any(|import| is_file(&import.path)).then_some(Role::Picture)
}

/// The `.png` names that open a string, which takes in those that reach `import` later, or through a table.
fn quoted_pictures(source: &Source) -> BTreeSet<String> {
    const EXTENSION: &str = ".png";
    let code = source.typed(0..source.text().len());
    let mut names = BTreeSet::new();
    for quoted in code.split(['"', '\'', '[', '\n']) {
        if let Some(stem_length) = quoted.to_ascii_lowercase().find(EXTENSION) {
            let name = quoted[..stem_length + EXTENSION.len()].replace('\\', "/");
            names.insert(name.trim_start_matches('/').to_owned());
        }
    }
    names
}

impl Role {
    fn describe(self, cart: &Path) -> String {
        match self {
            Self::Cart => format!("it is the cart itself, {}", cart.display()),
            Self::Include => format!("{} includes it", cart.display()),
            Self::Picture => format!("{} imports it", cart.display()),
        }
    }
}
