//! Reading a collection for the library. One thread finds the carts, and another reads them.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender, TryRecvError};
use std::thread;

use anyhow::Result;
use kart8_console::cart::{Cart, Label};
use kart8_disk::DataFolder;
use kart8_player::Events;
use kart8_player::library::{Catalogue, Description, Mark, Marks, News};

use super::carts::{Collection, Reader};
use super::shelf::Shelf;
use super::walk::{Search, is_named_as_cart, walk};
use crate::project::archive::with_slashes;
use crate::project::title::file_name;

/// The reading stops this far ahead of the library, and so rests while a game is played.
const MOST_WAITING: usize = 256;

pub struct DiskCatalogue {
    /// Where the collection really is.
    top: PathBuf,
    data: DataFolder,
    found: Receiver<News>,
    read: Receiver<News>,
    orders: Sender<Order>,
}

enum Order {
    /// The next cart.
    Describe(String),
    Labels(Vec<usize>),
}

impl DiskCatalogue {
    /// The threads end when it is dropped. Nothing waits for them, since a disk may hang.
    pub fn open(collection: &Collection, data: DataFolder) -> Self {
        let (finder, found) = mpsc::channel();
        let (reader, read) = mpsc::sync_channel(MOST_WAITING);
        let (orders, taken_orders) = mpsc::channel();
        let (to_walk, to_read) = (collection.clone(), collection.clone());
        thread::spawn(move || find_carts(&to_walk, &finder));
        thread::spawn(move || read_carts(&to_read, &taken_orders, &reader));
        let top = collection.top().canonicalize().unwrap_or_else(|_| collection.top().to_owned());
        Self { top, data, found, read, orders }
    }

    /// Makes a folder the one that `--library` opens by itself.
    pub fn remember_folder(&self, events: &mut Events) {
        if self.top.is_dir() {
            self.update(events, |shelf| shelf.folder = Some(self.stored_top()));
        }
    }

    /// The shelf is text, which not every path is.
    fn stored_top(&self) -> PathBuf {
        self.top.to_string_lossy().into_owned().into()
    }

    /// Gives the marks that lie in this collection. A change that cannot be stored is not among them.
    fn update(&self, events: &mut Events, change: impl FnOnce(&mut Shelf)) -> Marks {
        let shelf = Shelf::update(&self.data, events, change).or_else(|error| {
            events.warn(format!("favourites and recent carts are not kept: {error:#}"));
            Shelf::update(&self.data, events, |_| {})
        });
        let Shelf { favourites, recents, .. } = shelf.unwrap_or_default();
        let top = self.stored_top();
        let own = |paths: Vec<PathBuf>| {
            paths.iter().filter_map(|path| path.strip_prefix(&top).ok()).map(with_slashes).collect()
        };
        Marks { favourites: own(favourites), recents: own(recents) }
    }
}

impl Catalogue for DiskCatalogue {
    fn name(&self) -> String {
        file_name(&self.top)
    }

    fn next_news(&mut self) -> Option<News> {
        let news = self.read.try_recv().or_else(|_| self.found.try_recv()).ok()?;
        if let News::Found(path) = &news {
            // Without its thread, the library still lists files by name.
            let _ = self.orders.send(Order::Describe(path.clone()));
        }
        Some(news)
    }

    fn ask_for_labels(&mut self, carts: Vec<usize>) {
        let _ = self.orders.send(Order::Labels(carts));
    }

    fn marks(&self, events: &mut Events) -> Marks {
        self.update(events, |_| {})
    }

    fn mark(&self, path: &str, mark: Mark, events: &mut Events) -> Marks {
        let cart = path.split('/').fold(self.stored_top(), |place, part| place.join(part));
        self.update(events, |shelf| shelf.mark(cart, mark))
    }
}

fn find_carts(collection: &Collection, news: &Sender<News>) {
    let left_out = walk(collection.top(), Search::Thorough, &mut |path| match news.send(News::Found(path)) {
        Ok(()) => ControlFlow::Continue(()),
        Err(_) => ControlFlow::Break(()),
    });
    let _ = news.send(News::AllFound(left_out));
}

/// It gives an error, and ends, once the library has gone.
fn read_carts(collection: &Collection, orders: &Receiver<Order>, news: &SyncSender<News>) -> Result<()> {
    let mut reader = Reader::default();
    // Each path, and whether it has been described.
    let mut carts: Vec<(String, bool)> = Vec::new();
    let mut next = 0;
    let mut wanted = Vec::new();
    loop {
        while carts.get(next).is_some_and(|(_, is_described)| *is_described) {
            next += 1;
        }
        let is_idle = wanted.is_empty() && next == carts.len();
        match if is_idle { Ok(orders.recv()?) } else { orders.try_recv() } {
            Ok(Order::Describe(path)) => carts.push((path, false)),
            Ok(Order::Labels(labels)) => wanted = labels.into_iter().rev().filter(|&cart| cart < carts.len()).collect(),
            Err(TryRecvError::Empty) => {
                let labelled = wanted.pop();
                let cart = labelled.unwrap_or(next);
                let (path, is_described) = &mut carts[cart];
                let (description, label) = read_cart(collection, path, &mut reader);
                if !std::mem::replace(is_described, true) {
                    news.send(News::Described(cart, description))?;
                }
                if labelled.is_some() {
                    news.send(News::Label(cart, label))?;
                }
            }
            Err(error) => return Err(error.into()),
        }
    }
}

fn read_cart(collection: &Collection, path: &str, reader: &mut Reader) -> (Description, Option<Label>) {
    let mut read = || anyhow::Ok(Cart::read(path, &reader.read(&collection.place(path)?)?)?);
    match read() {
        Ok(cart) => (Description::Playable(cart.title()), cart.label),
        Err(error) if is_named_as_cart(path) => (Description::Unplayable(error.to_string()), None),
        Err(_) => (Description::NoCart, None),
    }
}
