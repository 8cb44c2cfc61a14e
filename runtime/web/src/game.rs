//! What there is to play: the game in the page, or the files that were dropped on a player.

use std::io::Cursor;
use std::rc::Rc;

use anyhow::{Context, Result};
use kart8_console::cart::Format;
use kart8_console::{Area, MemoryFiles};
use kart8_player::package::{Package, Rewinding};
use kart8_player::{Carts, ChosenCart, MemoryCarts};

use crate::storage::Storage;

/// The cart that stands for its folder.
const MAIN_CART: &str = "game.p8";

pub struct Game {
    pub carts: Rc<dyn Carts>,
    pub storage: Storage,
    pub rewinding: Rewinding,
}

impl Game {
    pub fn unpack(bytes: &[u8]) -> Result<Self> {
        let package = Package::at_end_of(&mut Cursor::new(bytes)).and_then(|found| found.context("it is damaged"));
        let package = package.context("cannot read the game in this page")?;
        Ok(Self { storage: Storage::of_game(&package.name), rewinding: package.rewinding, carts: Rc::new(package) })
    }

    /// The files make one folder, which is played as the desktop would play it.
    pub fn of_files(named_files: Vec<(String, Vec<u8>)>, rewinding: Rewinding) -> Self {
        let names: Vec<&str> = named_files.iter().map(|(name, _)| name.as_str()).collect();
        let carts = playable(&names).into_iter().map(chosen).collect();
        let mut files = MemoryFiles::default();
        for (name, contents) in named_files {
            files.insert(Area::Cart, &name, contents);
        }
        Self { carts: Rc::new(MemoryCarts::new(files, carts)), storage: Storage::shared(), rewinding }
    }
}

/// If none is named as a cart, all are offered: a cart is also known by its contents.
fn playable<'a>(names: &[&'a str]) -> Vec<&'a str> {
    if let Some(main) = names.iter().find(|name| name.eq_ignore_ascii_case(MAIN_CART)) {
        return vec![main];
    }
    let is_cart = |name: &&str| Format::of(name).is_some_and(|format| format != Format::Lua);
    let carts: Vec<_> = names.iter().copied().filter(is_cart).collect();
    if carts.is_empty() { names.to_vec() } else { carts }
}

fn chosen(name: &str) -> ChosenCart {
    let extension = Format::of(name).map_or("", Format::extension);
    ChosenCart { path: name.to_owned(), title: name[..name.len() - extension.len()].to_owned() }
}
