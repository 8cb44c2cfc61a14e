//! All that is known of the collection so far, and which part of it a view shows.

use std::collections::HashMap;

use kart8_console::cart::p8scii;

use super::catalogue::{Description, Marks};

/// A comment may be as long as the cart.
const LONGEST_LINE: usize = 80;

#[derive(Default)]
pub struct Listing {
    pub entries: Vec<Entry>,
    pub marks: Marks,
    numbers: HashMap<String, usize>,
}

pub struct Entry {
    pub path: String,
    /// The file's name, until the cart has been read and if it has no title.
    pub title: String,
    pub author: String,
    /// Why it cannot be played.
    pub problem: Option<String>,
    is_cart: bool,
    /// The title, the author and the path in lower case, a line each.
    searched_text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    All,
    Folders,
    Favourites,
    Recent,
}

/// A tile of the grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Cart(usize),
    /// Its path ends in `/`. A zip file is a folder too.
    Folder {
        path: String,
        first_cart: usize,
        cart_count: usize,
    },
    /// Leads out of a folder.
    Back,
}

impl Listing {
    pub fn add(&mut self, path: String) {
        self.numbers.insert(path.clone(), self.entries.len());
        let title = bare_name(&path);
        let mut entry =
            Entry { path, title, author: String::new(), problem: None, is_cart: true, searched_text: String::new() };
        entry.prepare_search();
        self.entries.push(entry);
    }

    pub fn describe(&mut self, cart: usize, description: Description) {
        let Some(entry) = self.entries.get_mut(cart) else { return };
        match description {
            Description::Playable(lines) => {
                let mut lines = lines.iter().filter_map(|line| words_of(line));
                if let Some(title) = lines.next() {
                    entry.title = title;
                }
                entry.author = lines.next().unwrap_or_default();
                entry.prepare_search();
            }
            Description::Unplayable(problem) => entry.problem = Some(problem),
            Description::NoCart => entry.is_cart = false,
        }
    }

    pub fn is_favourite(&self, cart: usize) -> bool {
        self.marks.favourites.contains(&self.entries[cart].path)
    }

    /// `folder` counts only in [`View::Folders`], where a search takes in all that lies below it.
    pub fn items(&self, view: View, folder: &str, query: &str) -> Vec<Item> {
        let marked = |paths: &[String]| paths.iter().filter_map(|path| self.numbers.get(path).copied()).collect();
        let all = 0..self.entries.len();
        let mut carts: Vec<usize> = match view {
            View::All => all.collect(),
            View::Folders => all.filter(|&cart| self.entries[cart].path.starts_with(folder)).collect(),
            View::Favourites => marked(&self.marks.favourites),
            View::Recent => marked(&self.marks.recents),
        };
        carts.retain(|&cart| self.entries[cart].is_cart);

        let query = query.trim().to_lowercase();
        if !query.is_empty() {
            let words: Vec<_> = query.split_whitespace().collect();
            carts.retain(|&cart| words.iter().all(|word| self.entries[cart].searched_text.contains(word)));
            carts.sort_by_cached_key(|&cart| self.entries[cart].closeness_to(&query));
        } else if view == View::Folders {
            return self.contents(folder, &carts);
        }
        carts.into_iter().map(Item::Cart).collect()
    }

    /// The folders in `folder`, and then its own carts. One that holds only another folder leads straight into that.
    fn contents(&self, folder: &str, carts: &[usize]) -> Vec<Item> {
        let path_of = |cart: usize| self.entries[cart].path.as_str();
        let subfolder_of = |cart: usize| Some(path_of(cart)[folder.len()..].split_once('/')?.0);
        let mut items = if folder.is_empty() { Vec::new() } else { vec![Item::Back] };
        let mut own_carts = Vec::new();
        // The carts of a folder are found one after another.
        for group in carts.chunk_by(|&one, &other| subfolder_of(one) == subfolder_of(other)) {
            if subfolder_of(group[0]).is_none() {
                own_carts.extend(group.iter().copied().map(Item::Cart));
                continue;
            }
            let mut path = parent(path_of(group[0]));
            while !group.iter().all(|&cart| path_of(cart).starts_with(path)) {
                path = parent(path);
            }
            items.push(Item::Folder { path: path.to_owned(), first_cart: group[0], cart_count: group.len() });
        }
        items.extend(own_carts);
        items
    }
}

impl Entry {
    fn prepare_search(&mut self) {
        self.searched_text = format!("{}\n{}\n{}", self.title, self.author, self.path).to_lowercase();
    }

    /// The lower, the likelier that this is the cart which was meant.
    fn closeness_to(&self, query: &str) -> u8 {
        let title = self.searched_text.split('\n').next().unwrap_or_default();
        let file = self.searched_text.rsplit(['\n', '/']).next().unwrap_or_default();
        let signs = [title == query, title.starts_with(query), file.starts_with(query), title.contains(query)];
        signs.into_iter().take_while(|is_shown| !is_shown).count() as u8
    }
}

impl View {
    pub const ALL: [Self; 4] = [Self::All, Self::Folders, Self::Favourites, Self::Recent];

    pub fn name(self) -> &'static str {
        match self {
            Self::All => "all",
            Self::Folders => "folders",
            Self::Favourites => "favourites",
            Self::Recent => "recent",
        }
    }
}

impl Item {
    /// The cart whose label it shows.
    pub fn cover(&self) -> Option<usize> {
        match *self {
            Self::Cart(cart) | Self::Folder { first_cart: cart, .. } => Some(cart),
            Self::Back => None,
        }
    }
}

/// The folder that holds a file or a folder, with its final `/`.
fn parent(path: &str) -> &str {
    &path[..path.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1)]
}

/// `celeste (1)` for `old/celeste.p8 (1).png`.
fn bare_name(path: &str) -> String {
    let name = path[parent(path).len()..].to_ascii_lowercase();
    let stem = name.strip_suffix(".png").or(name.strip_suffix(".rom")).unwrap_or(&name);
    stem.replacen(".p8", "", 1)
}

/// A comment without the rules drawn around it, unless it is nothing else.
fn words_of(line: &[u8]) -> Option<String> {
    let text = p8scii::as_typed(&line[..line.len().min(LONGEST_LINE)]);
    let words = text.trim_matches(|character: char| character.is_whitespace() || "-=*~_#/".contains(character));
    words.contains(char::is_alphanumeric).then(|| words.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listing(paths: &[&str]) -> Listing {
        let mut listing = Listing::default();
        for path in paths {
            listing.add(path.to_string());
        }
        listing
    }

    fn titled(lines: &[&str]) -> Description {
        Description::Playable(lines.iter().map(|line| line.as_bytes().to_vec()).collect())
    }

    #[test]
    fn a_cart_goes_by_its_comments_or_else_by_its_file() {
        let mut listing = listing(&["bbs/10022.p8.png", "old/Celeste.p8 (1).png", "x.p8"]);
        listing.describe(0, titled(&["~ hug arena ~", "by ben"]));
        listing.describe(1, titled(&["------"]));
        let names: Vec<_> = listing.entries.iter().map(|entry| (&*entry.title, &*entry.author)).collect();
        assert_eq!(names, [("hug arena", "by ben"), ("celeste (1)", ""), ("x", "")]);
    }

    #[test]
    fn a_search_needs_every_word_and_puts_titles_first() {
        let mut listing = listing(&["Star/a.p8", "b.p8", "c.p8", "d.p8", "star.png"]);
        listing.describe(1, titled(&["lone star", "by zep"]));
        listing.describe(2, titled(&["star"]));
        listing.describe(4, Description::NoCart);
        assert_eq!(listing.items(View::All, "", "STAR "), [2, 1, 0].map(Item::Cart));
        assert_eq!(listing.items(View::All, "", "zep star"), [Item::Cart(1)]);
        assert_eq!(listing.items(View::Folders, "Star/", "star"), [Item::Cart(0)]);
    }

    #[test]
    fn a_folder_that_holds_only_a_folder_is_passed_through() {
        let listing = listing(&["top.p8", "a/b/one.p8", "a/b/c/two.p8", "g.zip/three.p8"]);
        let folder = |path: &str, first_cart, cart_count| Item::Folder { path: path.into(), first_cart, cart_count };
        assert_eq!(listing.items(View::Folders, "", ""), [folder("a/b/", 1, 2), folder("g.zip/", 3, 1), Item::Cart(0)]);
        assert_eq!(listing.items(View::Folders, "a/b/", ""), [Item::Back, folder("a/b/c/", 2, 1), Item::Cart(1)]);
    }
}
