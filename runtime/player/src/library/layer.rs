//! The library as a layer of the screen: it takes in what the host has read, and starts the cart that is chosen.

use kart8_console::{Input, Overlay};

use super::browser::{Action, Browser};
use super::catalogue::{Catalogue, Mark, News};
use super::controls::Controls;
use super::covers::Covers;
use super::layout::ROWS;
use super::listing::Item;
use super::view::Page;
use crate::event::Events;
use crate::input::{InputEvent, anyones};
use crate::session::{Command, Session};
use crate::ui::{Context, Handled, HostRequest, Layer, Tick, hotkeys};

/// So that a tick stays short, however fast the host reads.
const NEWS_A_TICK: usize = 2000;
/// A search of the whole collection is too slow to repeat for every title that comes in.
const TICKS_BETWEEN_SEARCHES: u32 = 8;

pub struct Library {
    catalogue: Box<dyn Catalogue>,
    name: String,
    browser: Browser,
    covers: Covers,
    controls: Controls,
    is_finding: bool,
    described: usize,
    /// Whether the grid lags behind the listing.
    is_stale: bool,
    /// Since it last came into view.
    ticks: u32,
    /// The cart that the session has been told to start.
    starting: Option<String>,
}

impl Library {
    pub fn new(catalogue: Box<dyn Catalogue>) -> Self {
        Self {
            name: catalogue.name(),
            catalogue,
            browser: Browser::default(),
            covers: Covers::default(),
            controls: Controls::default(),
            is_finding: true,
            described: 0,
            is_stale: false,
            ticks: 0,
            starting: None,
        }
    }

    fn perform(&mut self, action: Action, Context { session, requests, .. }: &mut Context) {
        match action {
            Action::Show(view) => self.browser.show(view),
            Action::ToggleLetters => self.browser.toggle_letters(),
            Action::Type(character) => self.browser.type_character(character),
            Action::Open => self.open(session),
            Action::ToggleFavourite => self.toggle_favourite(session.events()),
            Action::Back => self.browser.go_back(),
            Action::Quit => requests.push(HostRequest::Quit),
        }
    }

    fn open(&mut self, session: &mut Session) {
        match self.browser.selected_item().cloned() {
            // An input file makes its own choices.
            Some(Item::Cart(_)) if session.is_playing_back() => {}
            Some(Item::Cart(cart)) => {
                let path = self.browser.listing.entries[cart].path.clone();
                self.browser.point_at(self.browser.selected);
                self.starting = Some(path.clone());
                session.send(Command::Choose(path));
            }
            Some(Item::Folder { path, .. }) => self.browser.enter(path),
            Some(Item::Back) => self.browser.go_back(),
            None => {}
        }
    }

    fn toggle_favourite(&mut self, events: &mut Events) {
        let Some(cart) = self.browser.selected_cart() else { return };
        let listing = &mut self.browser.listing;
        let mark = if listing.is_favourite(cart) { Mark::NotFavourite } else { Mark::Favourite };
        listing.marks = self.catalogue.mark(&listing.entries[cart].path, mark, events);
        self.browser.refresh();
    }

    fn take_news(&mut self, events: &mut Events) {
        for news in std::iter::from_fn(|| self.catalogue.next_news()).take(NEWS_A_TICK) {
            match news {
                News::Found(path) => {
                    self.browser.listing.add(path);
                    self.is_stale = true;
                }
                News::Described(cart, description) => {
                    self.browser.listing.describe(cart, description);
                    self.described += 1;
                    self.is_stale = true;
                }
                News::Label(cart, label) => self.covers.add(cart, label),
                News::AllFound(left_out) => {
                    self.is_finding = false;
                    if let Some(text) = left_out {
                        events.warn(text);
                    }
                }
            }
        }
        let is_due = self.ticks.is_multiple_of(TICKS_BETWEEN_SEARCHES) || self.browser.items.is_empty();
        if is_due && std::mem::take(&mut self.is_stale) {
            self.browser.refresh();
        }
    }

    /// The selected cart comes first, and the next page is read ahead.
    fn fetch_covers(&mut self) {
        let items = self.browser.selected_item().into_iter().chain(self.browser.items_in_view(2 * ROWS + 1));
        let wanted: Vec<_> = items.filter_map(Item::cover).collect();
        self.covers.fetch(&wanted, &mut *self.catalogue);
    }

    /// What is still being done, if anything.
    fn progress(&self) -> Option<String> {
        let found = self.browser.listing.entries.len();
        if self.is_finding {
            Some("finding carts".to_owned())
        } else if self.described < found {
            Some(format!("reading titles {}%", 100 * self.described / found))
        } else {
            None
        }
    }
}

impl Layer for Library {
    fn handle(&mut self, event: &mut InputEvent, context: &mut Context) -> Handled {
        if !context.session.is_in_library() || works_the_window(event) {
            return Handled::No;
        }
        if let Some(action) = self.controls.handle(event, &mut self.browser) {
            self.perform(action, context);
        }
        Handled::Yes
    }

    fn before_tick(&mut self, tick: &mut Tick, context: &mut Context) {
        let session = &mut context.session;
        if !session.is_in_library() {
            self.ticks = 0;
            return self.controls.let_go();
        }
        if self.ticks == 0 {
            self.browser.listing.marks = self.catalogue.marks(session.events());
            self.is_stale = true;
        }
        self.take_news(session.events());
        if let Some(action) = self.controls.press_pad(anyones(&tick.input), &mut self.browser) {
            self.perform(action, context);
        }
        self.fetch_covers();
        self.ticks = self.ticks.wrapping_add(1);
        tick.input = Input { clock: tick.input.clock, ..Input::default() };
    }

    fn after_tick(&mut self, Context { session, .. }: &mut Context) {
        if let Some(path) = self.starting.take()
            && !session.is_in_library()
        {
            self.browser.listing.marks = self.catalogue.mark(&path, Mark::Played, session.events());
        }
    }

    fn draw(&self, canvas: &mut Overlay, session: &Session) {
        if session.is_in_library() {
            let Self { name, browser, covers, controls, .. } = self;
            *canvas = Page { name, browser, covers, controls, progress: self.progress() }.draw();
        }
    }
}

/// The other hotkeys need a game.
fn works_the_window(event: &InputEvent) -> bool {
    use hotkeys::Action::{FillScreen, Mute, Quit};
    matches!(hotkeys::Action::pressed(event), Some(Quit | Mute | FillScreen))
}
