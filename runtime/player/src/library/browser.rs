//! Where the player is in the collection: the view, the search, the selected tile and how far the grid has scrolled.

use super::layout::{COLUMNS, LETTER_COLUMNS, LETTERS, ROWS};
use super::listing::{Item, Listing, View};

const LONGEST_QUERY: usize = 40;

#[derive(Default)]
pub struct Browser {
    pub listing: Listing,
    pub view: View,
    pub query: String,
    pub items: Vec<Item>,
    pub selected: usize,
    pub top_row: usize,
    pub focus: Focus,
    /// Whether the letters for searching show.
    pub shows_letters: bool,
    /// The folders that have been entered, each with its place in the one before.
    trail: Vec<(String, usize)>,
    /// Until the player moves it, the selection stays on the first tile, whichever that comes to be.
    has_moved: bool,
}

/// What the directions move among.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Grid,
    /// A place in [`TOP_BAR`].
    TopBar(usize),
    /// A place in [`LETTERS`].
    Letter(usize),
}

/// What a button or a key does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Show(View),
    ToggleLetters,
    /// A backspace takes a letter away.
    Type(char),
    /// Plays the selected cart, or enters the selected folder.
    Open,
    ToggleFavourite,
    /// Clears the search, or else leaves the folder.
    Back,
    Quit,
}

pub const TOP_BAR: [Action; 6] = [
    Action::Show(View::All),
    Action::Show(View::Folders),
    Action::Show(View::Favourites),
    Action::Show(View::Recent),
    Action::ToggleLetters,
    Action::Quit,
];
const SEARCH_PLACE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Browser {
    /// With its final `/`, or empty at the top.
    pub fn folder(&self) -> &str {
        self.trail.last().filter(|_| self.view == View::Folders).map_or("", |(path, _)| path)
    }

    pub fn selected_item(&self) -> Option<&Item> {
        self.items.get(self.selected)
    }

    pub fn selected_cart(&self) -> Option<usize> {
        match self.selected_item()? {
            Item::Cart(cart) => Some(*cart),
            Item::Folder { .. } | Item::Back => None,
        }
    }

    /// The items from the top of the grid on, for so many rows.
    pub fn items_in_view(&self, rows: usize) -> &[Item] {
        let below = self.items.get(self.top_row * COLUMNS..).unwrap_or_default();
        &below[..below.len().min(rows * COLUMNS)]
    }

    pub fn last_top_row(&self) -> usize {
        self.items.len().div_ceil(COLUMNS).saturating_sub(ROWS)
    }

    /// Follows a change in the listing, with the same tile selected.
    pub fn refresh(&mut self) {
        let cover = self.selected_item().map(Item::cover);
        self.items = self.listing.items(self.view, self.folder(), &self.query);
        let mut place = self.selected.min(self.items.len().saturating_sub(1));
        if self.has_moved {
            place = self.items.iter().position(|item| Some(item.cover()) == cover).unwrap_or(place);
        }
        if place != self.selected {
            self.select(place);
        }
        self.scroll_to(self.top_row);
    }

    fn start_over(&mut self) {
        self.selected = 0;
        self.top_row = 0;
        self.has_moved = false;
        self.refresh();
    }

    /// Selects a tile where it lies.
    pub fn point_at(&mut self, place: usize) {
        self.selected = place.min(self.items.len().saturating_sub(1));
        self.has_moved = true;
        self.focus = Focus::Grid;
        self.shows_letters = false;
    }

    /// Selects a tile, and brings it into view.
    pub fn select(&mut self, place: usize) {
        self.point_at(place);
        let row = self.selected / COLUMNS;
        self.top_row = self.top_row.clamp(row.saturating_sub(ROWS - 1), row);
    }

    pub fn scroll_to(&mut self, row: usize) {
        self.top_row = row.min(self.last_top_row());
    }

    pub fn turn_page(&mut self, pages: isize) {
        let rows = pages * ROWS as isize;
        self.scroll_to(self.top_row.saturating_add_signed(rows));
        self.select(self.selected.saturating_add_signed(rows * COLUMNS as isize));
    }

    pub fn go(&mut self, direction: Direction) {
        match (self.focus, direction) {
            (Focus::Grid, Direction::Up) if self.selected < COLUMNS => self.focus = Focus::TopBar(self.view as usize),
            (Focus::Grid, _) => self.select(neighbour(self.selected, direction, COLUMNS, self.items.len())),
            (Focus::TopBar(_), Direction::Down) => self.select(self.selected),
            (Focus::TopBar(place), _) => {
                self.focus = Focus::TopBar(neighbour(place, direction, TOP_BAR.len(), TOP_BAR.len()));
            }
            (Focus::Letter(place), Direction::Left) if place % LETTER_COLUMNS == 0 => self.select(self.selected),
            (Focus::Letter(place), Direction::Up) if place < LETTER_COLUMNS => self.focus = Focus::TopBar(SEARCH_PLACE),
            (Focus::Letter(place), _) => {
                self.focus = Focus::Letter(neighbour(place, direction, LETTER_COLUMNS, LETTERS.len()));
            }
        }
    }

    /// What confirming would do.
    pub fn focused_action(&self) -> Action {
        match self.focus {
            Focus::Grid => Action::Open,
            Focus::TopBar(place) => TOP_BAR[place],
            Focus::Letter(place) => Action::Type(LETTERS.as_bytes()[place].into()),
        }
    }

    pub fn show(&mut self, view: View) {
        self.view = view;
        self.focus = Focus::Grid;
        self.shows_letters = false;
        self.query.clear();
        self.start_over();
    }

    pub fn toggle_letters(&mut self) {
        self.shows_letters = !self.shows_letters;
        self.focus = if self.shows_letters { Focus::Letter(0) } else { Focus::Grid };
    }

    pub fn type_character(&mut self, character: char) {
        if character == '\x08' {
            self.query.pop();
        } else if self.query.chars().count() < LONGEST_QUERY {
            self.query.push(character);
        }
        self.start_over();
    }

    pub fn enter(&mut self, folder: String) {
        self.trail.push((folder, self.selected));
        self.start_over();
        self.select(1);
    }

    pub fn go_back(&mut self) {
        if self.focus != Focus::Grid || self.shows_letters {
            self.select(self.selected);
        } else if !self.query.is_empty() {
            self.query.clear();
            self.start_over();
        } else if self.view == View::Folders
            && let Some((_, place)) = self.trail.pop()
        {
            self.start_over();
            self.select(place);
        }
    }
}

/// The next place among `count` in rows of `columns`. Going down into a short last row leads to its end.
fn neighbour(place: usize, direction: Direction, columns: usize, count: usize) -> usize {
    let last = count.saturating_sub(1);
    match direction {
        Direction::Left => place.saturating_sub(1),
        Direction::Right => last.min(place + 1),
        Direction::Up => place.checked_sub(columns).unwrap_or(place),
        Direction::Down if place / columns == last / columns => place,
        Direction::Down => last.min(place + columns),
    }
}
