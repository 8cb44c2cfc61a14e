//! What the library needs of its host.

use kart8_console::cart::Label;

use crate::event::Events;

/// A collection that the host reads in the background. Carts are numbered in the order in which they are found.
pub trait Catalogue {
    /// What the collection is called.
    fn name(&self) -> String;

    /// Never waits.
    fn next_news(&mut self) -> Option<News>;

    /// Has these carts read before any others, and their labels sent. It replaces the last such request.
    fn ask_for_labels(&mut self, carts: Vec<usize>);

    fn marks(&self, events: &mut Events) -> Marks;

    /// Gives the marks as they then are, with whatever other runs have changed.
    fn mark(&self, path: &str, mark: Mark, events: &mut Events) -> Marks;
}

pub enum News {
    /// Another cart, by the path that [`Carts::choose_path`](crate::Carts::choose_path) takes.
    Found(String),
    /// There are no more to find. The text tells what had to be left out.
    AllFound(Option<String>),
    /// It comes once for each cart.
    Described(usize, Description),
    Label(usize, Option<Label>),
}

pub enum Description {
    /// The lines of P8SCII that name it and its author.
    Playable(Vec<Vec<u8>>),
    /// Why it cannot be played.
    Unplayable(String),
    /// The file only looked like a cart.
    NoCart,
}

/// Paths of carts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    pub favourites: Vec<String>,
    /// The latest first.
    pub recents: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Favourite,
    NotFavourite,
    Played,
}
