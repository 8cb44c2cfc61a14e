//! Which cart answers for each file, and the analyses made since the last edit.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use kart8_console::analysis::Cursor;
use kart8_console::cart::Format;
use lsp_types::{TextDocumentPositionParams, Uri};

use super::cart::{AnalysedCart, Extent};
use super::documents::{Document, Documents, identity};
use super::search::{self, Search};
use super::uri;
use crate::project::suites::{self, TESTS};

pub struct Workspace {
    roots: Vec<PathBuf>,
    documents: Documents,
    search: Search,
    analysed: HashMap<(PathBuf, Extent), Rc<AnalysedCart>>,
}

impl Workspace {
    pub fn new(roots: Vec<PathBuf>) -> Self {
        Self { roots, documents: Documents::default(), search: Search::default(), analysed: HashMap::new() }
    }

    pub fn documents(&self) -> Vec<Document> {
        self.documents.0.values().cloned().collect()
    }

    pub fn edit(&mut self, document: Document) {
        let file = identity(&uri::to_path(&document.uri));
        self.search.forget(&file);
        self.analysed.clear();
        self.documents.0.insert(file, document);
    }

    pub fn close(&mut self, uri: &Uri) {
        self.documents.0.retain(|_, document| document.uri != *uri);
    }

    /// Anything on the disk may have changed.
    pub fn reread(&mut self) {
        self.search.forget_all();
        self.analysed.clear();
    }

    /// The cart that answers for a file, and the file's number in it. Tests are left out, unless the file is one.
    pub fn find(&mut self, uri: &Uri) -> (Rc<AnalysedCart>, usize) {
        let path = uri::to_path(uri);
        let real = identity(&path);
        for owner in self.owners(&path) {
            for extent in [Extent::CartAlone, Extent::WithTests] {
                let cart = self.analyse(&owner, extent);
                if let Some(file) = cart.file_number(&real) {
                    return (cart, file);
                }
            }
        }
        (self.analyse(&path, Extent::CartAlone), 0)
    }

    pub fn find_cursor(&mut self, place: &TextDocumentPositionParams) -> (Rc<AnalysedCart>, Cursor) {
        let (cart, file) = self.find(&place.text_document.uri);
        let cursor = cart.cursor(file, place.position);
        (cart, cursor)
    }

    /// Every cart that a file is part of, with its tests, and the file's number in it.
    pub fn find_all(&mut self, path: &Path) -> Vec<(Rc<AnalysedCart>, usize)> {
        let real = identity(path);
        let mut found = Vec::new();
        for owner in self.owners(path) {
            let cart = self.analyse(&owner, Extent::WithTests);
            found.extend(cart.file_number(&real).map(|file| (cart, file)));
        }
        if found.is_empty() {
            found.push((self.analyse(path, Extent::CartAlone), 0));
        }
        found
    }

    /// The carts of the open files, or if there are none, those in the open folders themselves.
    pub fn current_carts(&mut self) -> Vec<Rc<AnalysedCart>> {
        let mut carts: Vec<_> = self.documents().iter().map(|document| self.find(&document.uri).0).collect();
        if carts.is_empty() {
            let paths: Vec<_> =
                self.roots.iter().flat_map(|root| search::list(root, 1)).filter(|path| is_cart(path)).collect();
            carts.extend(paths.iter().map(|path| self.analyse(path, Extent::CartAlone)));
        }
        carts
    }

    fn analyse(&mut self, path: &Path, extent: Extent) -> Rc<AnalysedCart> {
        let cart = self.analysed.entry((identity(path), extent));
        cart.or_insert_with(|| Rc::new(AnalysedCart::new(path, extent, &self.documents))).clone()
    }

    /// The carts that run a file, the likeliest first. Bare code counts as a cart only if no `.p8` claims the file.
    fn owners(&mut self, path: &Path) -> Vec<PathBuf> {
        if !path.is_absolute() {
            return Vec::new();
        }
        let (mut carts, scripts): (Vec<_>, Vec<_>) =
            self.search.includers(path, &self.roots, &self.documents).into_iter().partition(|(path, _)| is_cart(path));
        carts.sort_by_cached_key(|(cart, _)| {
            let shared_folders = cart.iter().zip(path).take_while(|(one, other)| one == other).count();
            (!self.documents.0.contains_key(&identity(cart)), Reverse(shared_folders), !cart.ends_with("game.p8"))
        });
        let mut owners: Vec<_> = carts.into_iter().map(|(cart, _)| cart).collect();
        if is_cart(path) {
            owners.insert(0, path.to_owned());
        }
        if owners.is_empty() {
            let outermost = scripts.into_iter().max_by_key(|&(_, included)| included).map(|(script, _)| script);
            let script = outermost.unwrap_or_else(|| path.to_owned());
            owners.push(tested_cart(&script).unwrap_or(script));
        }
        owners
    }
}

fn is_cart(path: &Path) -> bool {
    Format::of(&path.to_string_lossy()) == Some(Format::Text)
}

fn tested_cart(file: &Path) -> Option<PathBuf> {
    if !file.parent()?.ends_with(TESTS) {
        return None;
    }
    Some(suites::find(&[file.to_owned()]).ok()?.pop()?.cart)
}
