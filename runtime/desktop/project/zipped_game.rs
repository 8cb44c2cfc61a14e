//! Which of a zip's carts is the game.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail};
use kart8_console::cart::{Cart, Source};
use kart8_console::{Area, Files};

use super::collection::{Collection, bare_name};
use super::zip_files::ZipFiles;

/// More carts than this are a collection, unless one of them is named as the game.
const MOST_PARTS: usize = 64;

/// The path in the zip of the cart that starts its game, or `None` if it holds several games.
pub fn first_cart(zip: &Path) -> Result<Option<String>> {
    let files = ZipFiles::open(zip).with_context(|| format!("cannot read {}", zip.display()))?;
    let mut carts = Collection::new(zip).all_carts();
    if carts.is_empty() {
        bail!("{} {}", zip.display(), describe_without_carts(&files.paths()));
    }
    // Of two forms of one cart, the `.p8` comes first.
    carts.sort_by_cached_key(|path| (path.matches('/').count(), path.to_lowercase()));
    let first = named_as_the_game(zip, &carts).or_else(|| only_one_that_no_other_names(&files, &carts));
    Ok(first.cloned())
}

fn describe_without_carts(paths: &[String]) -> &'static str {
    let has = |ending: &str| paths.iter().any(|path| path.to_lowercase().ends_with(ending));
    if has(".html") {
        "holds a web page, which is no cart: unpack it and open the page in a browser"
    } else if has("data.pod") || has(".exe") {
        "holds an exported program, which is no cart: unpack it and run the program"
    } else {
        "holds no carts (.p8, .p8.png or .p8.rom files)"
    }
}

/// The only cart, or one at the top that is called `game` or what the zip or its folder is.
fn named_as_the_game<'a>(zip: &Path, carts: &'a [String]) -> Option<&'a String> {
    let folder = &carts[0][..carts[0].rfind('/').map_or(0, |slash| slash + 1)];
    if carts.len() == 1 || !carts.iter().all(|path| path.starts_with(folder)) {
        return carts.first().filter(|_| carts.len() == 1);
    }
    let zip_name = zip.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let names = ["game".to_owned(), zip_name, bare_name(folder.trim_end_matches('/'))];
    let at_top = carts.iter().filter(|path| !path[folder.len()..].contains('/'));
    names.iter().find_map(|name| at_top.clone().find(|path| bare_name(path) == *name))
}

/// A cart without code only holds another's data.
fn only_one_that_no_other_names<'a>(files: &ZipFiles, carts: &'a [String]) -> Option<&'a String> {
    if carts.len() > MOST_PARTS {
        return None;
    }
    let mut with_code = Vec::new();
    let mut named = BTreeSet::new();
    for path in carts {
        let Some(code) = code_of(files, path).filter(|code| !code.trim().is_empty()) else { continue };
        let own_name = bare_name(path);
        named.extend(names_in(&code).filter(|name| *name != own_name));
        with_code.push(path);
    }
    with_code.retain(|path| !named.contains(&bare_name(path)));
    let first = *with_code.first()?;
    let stem = |path: &str| path.to_lowercase().trim_end_matches(".png").trim_end_matches(".rom").to_owned();
    with_code.iter().all(|path| stem(path) == stem(first)).then_some(first)
}

/// As it is stored, and then with its includes in place.
fn code_of(files: &ZipFiles, path: &str) -> Option<String> {
    let (files, name) = files.around(path).ok()?;
    let cart = Cart::read(&name, &files.read(Area::Cart, &name).ok()?).ok()?;
    let source = Source::expand_readable(&cart, &name, &files).ok()?;
    Some(String::from_utf8_lossy(&[&cart.code, &b"\n"[..], source.text()].concat()).into_owned())
}

/// The strings on lines that load or store, and the files that are included.
fn names_in(code: &str) -> impl Iterator<Item = String> {
    let lines = code.lines().filter(|line| ["load", "cstore", "#include"].iter().any(|word| line.contains(word)));
    lines.flat_map(|line| {
        let included = line.trim().strip_prefix("#include ").and_then(|name| name.split(':').next());
        let names = line.split(['"', '\'']).skip(1).step_by(2).chain(included);
        names.map(|name| bare_name(name.trim().trim_start_matches('#')))
    })
}
