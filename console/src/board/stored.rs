//! The board as a part of a save state.

use std::rc::Rc;

use super::library::is_cart_name;
use super::{Board, Breadcrumb, Import, LONGEST_LABEL, MENU_SLOTS, MOST_BREADCRUMBS, MenuItem, RunningCart};
use crate::archive::{Archive, Stored};
use crate::cart::{Label, path};

impl Board {
    /// All but the code. `first_cart` is the path by which the host knows the game.
    pub fn transfer(&mut self, archive: &mut Archive, first_cart: &str) {
        let Self {
            ram,
            cpu,
            sound,
            controls,
            timing,
            cart,
            breadcrumbs,
            clipboard,
            streams,
            pauses_after_init,
            captures_flips,
            clock,
            entropy,
            // These two follow below, and in the state's next part.
            saves: _,
            chunks: _,
            // These are the host's, or last only within a frame.
            signal: _,
            library: _,
            requests: _,
            profile: _,
            draws: _,
        } = self;
        archive.begin("memory");
        archive.block(&mut ram[..]);
        archive.begin("cart");
        cart.transfer(archive, first_cart);
        for breadcrumb in breadcrumbs.iter_mut() {
            anonymise(&mut breadcrumb.path, first_cart);
        }
        breadcrumbs.transfer(archive);
        archive.require(breadcrumbs.len() <= MOST_BREADCRUMBS);
        for breadcrumb in breadcrumbs {
            resolve_stored(archive, &mut breadcrumb.path, first_cart);
        }
        archive.begin("timing");
        archive.each(&mut [cpu, timing, clock, entropy, pauses_after_init, captures_flips]);
        archive.begin("sound");
        sound.transfer(archive);
        archive.begin("input");
        archive.each(&mut [controls, clipboard, streams]);
        archive.begin("saves");
        self.transfer_saves(archive, first_cart);
    }
}

impl RunningCart {
    fn transfer(&mut self, archive: &mut Archive, first_cart: &str) {
        let Self {
            path,
            rom,
            authored,
            imports,
            label,
            parameter,
            map_draws: _,
            tline_precision,
            menu_items,
            menu_callback,
            wants_menu,
            waiting_prints,
            tables_made_by_startup,
        } = self;
        archive.block(&mut Rc::make_mut(rom)[..]);
        let mut is_as_authored = authored == rom;
        is_as_authored.transfer(archive);
        if is_as_authored {
            *authored = rom.clone()
        } else {
            archive.block(&mut Rc::make_mut(authored)[..])
        }

        let mut has_label = label.is_some();
        has_label.transfer(archive);
        if has_label {
            let mut pixels = label.as_ref().map_or([0; _], |label| *label.pixels());
            archive.block(&mut pixels);
            *label = Some(Rc::new(Label::from_fn(|x, y| pixels[y * Label::SIDE + x])));
        }

        anonymise(path, first_cart);
        path.transfer(archive);
        resolve_stored(archive, path, first_cart);

        let mut pictures: Vec<_> =
            imports.drain(..).map(|Import { path, corner }| (path, (corner.0 as i16, corner.1 as i16))).collect();
        pictures.transfer(archive);
        for (path, (x, y)) in pictures {
            archive.require(is_inside(&path));
            imports.push(Import { path, corner: (x.into(), y.into()) });
        }

        archive.each(&mut [parameter, tline_precision, waiting_prints, tables_made_by_startup]);
        archive.each(&mut [menu_items, menu_callback, wants_menu]);
        archive.require(menu_callback.is_none_or(|slot| slot < MENU_SLOTS));
    }
}

impl Stored for MenuItem {
    fn transfer(&mut self, archive: &mut Archive) {
        let Self { label, masked } = self;
        archive.each(&mut [label, masked]);
        archive.require(label.len() <= LONGEST_LABEL);
    }
}

impl Stored for Breadcrumb {
    fn transfer(&mut self, archive: &mut Archive) {
        let Self { label, path } = self;
        archive.each(&mut [label, path]);
        archive.require(label.len() <= 2 * LONGEST_LABEL);
    }
}

/// The first cart's path is stored as an empty one, so that a state outlasts a renaming.
pub fn anonymise(path: &mut String, first_cart: &str) {
    if path == first_cart {
        path.clear();
    }
}

/// Undoes [`anonymise`]. A state may name only files that a cart could have named.
pub fn resolve_stored(archive: &mut Archive, path: &mut String, first_cart: &str) {
    if path.is_empty() { first_cart.clone_into(path) } else { archive.require(is_inside(path) && is_cart_name(path)) }
}

fn is_inside(path: &str) -> bool {
    path::join("", path) == path && path.split('/').next() != Some("..") && !path.contains([':', '\0'])
}
