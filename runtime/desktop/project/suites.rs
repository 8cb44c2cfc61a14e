//! Which test files there are, and which cart each belongs to.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kart8_console::cart::Format;

use super::title::title;
use crate::platform::disk;
use crate::platform::terminal;

/// The name of the folder beside a cart that holds its tests.
pub const TESTS: &str = "tests";

pub struct Suite {
    pub cart: PathBuf,
    /// Relative to the cart's folder.
    pub files: Vec<String>,
}

/// The suites that `paths` name, each test file once.
pub fn find(paths: &[PathBuf]) -> Result<Vec<Suite>> {
    let mut found = Vec::new();
    for path in paths {
        let metadata = fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?;
        match cart_folder_of_test(path) {
            _ if metadata.is_dir() => search(&folder_above_tests(path).unwrap_or_else(|| path.clone()), &mut found)?,
            Some(folder) => {
                let owner = owner(path, &carts_in(&folder)?).cloned().with_context(|| no_owner(path))?;
                found.push((owner, path.clone()));
            }
            None => found.extend(tests_of(path)?.into_iter().map(|test| (path.clone(), test))),
        }
    }
    let mut suites = BTreeMap::new();
    for (cart, test) in found {
        let suite = suites.entry(cart.canonicalize()?).or_insert_with(|| Suite { cart, files: Vec::new() });
        let file = format!("{TESTS}/{}", test.file_name().unwrap_or_default().to_string_lossy());
        if !suite.files.contains(&file) {
            suite.files.push(file);
        }
    }
    Ok(suites.into_values().collect())
}

/// Hidden folders and links to folders are passed over.
fn search(folder: &Path, found: &mut Vec<(PathBuf, PathBuf)>) -> Result<()> {
    let carts = carts_in(folder)?;
    for test in tests_in(folder)?.into_iter().filter(|_| !carts.is_empty()) {
        match owner(&test, &carts) {
            Some(cart) => found.push((cart.clone(), test)),
            None if mentions_a_test(&test) => terminal::say(&format!("warning: {}", no_owner(&test))),
            None => {}
        }
    }
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    for inner in entries(folder)?.iter().filter(|path| path.is_dir() && !path.is_symlink() && !is_hidden(path)) {
        if let Err(error) = search(inner, found) {
            terminal::say(&format!("warning: {error:#}"));
        }
    }
    Ok(())
}

/// A converted copy has the tests of the cart that it was made from.
fn tests_of(cart: &Path) -> Result<Vec<PathBuf>> {
    let folder = folder_of(cart);
    let (carts, mut tests) = (carts_in(folder)?, tests_in(folder)?);
    if carts.len() > 1 {
        tests.retain(|test| owner(test, &carts).is_some_and(|owner| title(owner) == title(cart)));
    }
    ensure!(!tests.is_empty(), "{} has no tests: they go in {TESTS}/{}.lua beside it", cart.display(), title(cart));
    Ok(tests)
}

/// The cart that `test` is named after, as in NAME.lua or NAME_more.lua; or else the folder's main or only cart.
fn owner<'a>(test: &Path, carts: &'a [PathBuf]) -> Option<&'a PathBuf> {
    let name = title(test);
    let is_namesake = |cart: &&PathBuf| {
        name.strip_prefix(&title(cart)).is_some_and(|rest| rest.is_empty() || rest.starts_with(['_', '-', '.']))
    };
    let namesake = carts.iter().filter(is_namesake).max_by_key(|cart| title(cart).len());
    namesake.or_else(|| carts.iter().find(|cart| carts.len() == 1 || title(cart) == "game"))
}

fn no_owner(test: &Path) -> String {
    format!("{} belongs to no cart: name it after one that lies beside its folder", test.display())
}

fn mentions_a_test(file: &Path) -> bool {
    disk::read_file(file).is_ok_and(|text| String::from_utf8_lossy(&text).contains("function test_"))
}

/// Where there are `.p8` files, carts in other formats are taken for copies of them.
fn carts_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = entries(folder)?;
    let mut by_format = [Format::Text, Format::Png, Format::Rom].into_iter().map(|format| having(format, &entries));
    Ok(by_format.find(|carts| !carts.is_empty()).unwrap_or_default())
}

fn tests_in(cart_folder: &Path) -> Result<Vec<PathBuf>> {
    let folder = cart_folder.join(TESTS);
    Ok(if folder.is_dir() { having(Format::Lua, &entries(&folder)?) } else { Vec::new() })
}

fn having(format: Format, paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.iter().filter(|path| Format::of(&path.to_string_lossy()) == Some(format) && path.is_file()).cloned().collect()
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

fn cart_folder_of_test(file: &Path) -> Option<PathBuf> {
    folder_above_tests(folder_of(file)).filter(|_| Format::of(&file.to_string_lossy()) == Some(Format::Lua))
}

/// The folder of the cart, if `folder` is the one that holds its tests.
fn folder_above_tests(folder: &Path) -> Option<PathBuf> {
    let above = if folder.ends_with(TESTS) { folder_of(folder).to_owned() } else { folder.join("..") };
    let holds_tests = folder.canonicalize().ok()? == above.join(TESTS).canonicalize().ok()?;
    (holds_tests && !carts_in(&above).ok()?.is_empty()).then_some(above)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
