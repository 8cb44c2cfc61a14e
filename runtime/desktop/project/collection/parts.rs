//! Finding a cart by its id on PICO-8's forum, for `load("#id")`.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use kart8_console::cart::Cart;

use super::carts::{Collection, Reader, bare_name};
use super::walk::Search;

/// The default knows of none.
#[derive(Default)]
pub struct Parts {
    collections: Vec<Collection>,
    /// Made when a cart first asks. The files for each id, the best first.
    index: OnceCell<HashMap<String, Vec<(u32, PathBuf)>>>,
}

impl Parts {
    /// Of two copies of one revision, that in the earlier folder is taken.
    pub fn new(mut folders: Vec<PathBuf>) -> Self {
        let mut seen = HashSet::new();
        folders.retain(|folder| folder.canonicalize().is_ok_and(|real| seen.insert(real)));
        Self { collections: folders.into_iter().map(Collection::new).collect(), index: OnceCell::new() }
    }

    /// The file that is named `id`, or else the latest revision, `id-N`, that can be read.
    pub fn read(&self, id: &str) -> Option<Vec<u8>> {
        let mut files = self.index.get_or_init(|| self.make_index()).get(id)?.iter();
        files.find_map(|(_, place)| Reader::default().read(place).ok().filter(|file| Cart::read("", file).is_ok()))
    }

    /// Has the folders looked through afresh.
    pub fn forget(&mut self) {
        self.index.take();
    }

    fn make_index(&self) -> HashMap<String, Vec<(u32, PathBuf)>> {
        let mut index: HashMap<_, Vec<_>> = HashMap::new();
        for collection in &self.collections {
            for path in collection.list(Search::Quick) {
                let (name, place) = (bare_name(&path), collection.top().join(&path));
                if let Some((id, revision)) = name.rsplit_once('-')
                    && let Ok(revision) = revision.parse()
                {
                    index.entry(id.to_owned()).or_default().push((revision, place.clone()));
                }
                index.entry(name).or_default().push((u32::MAX, place));
            }
        }
        for files in index.values_mut() {
            files.sort_by_key(|(revision, _)| std::cmp::Reverse(*revision));
        }
        index
    }
}
