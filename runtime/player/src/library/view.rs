//! Drawing the library.

use kart8_console::Overlay;
use kart8_console::cart::Label;
use kart8_console::hardware::text::font::LINE_HEIGHT;

use super::browser::{Browser, Focus};
use super::controls::{Controls, buttons, tile_at};
use super::covers::{Covers, THUMBNAIL_SIDE};
use super::layout::{self, COLUMNS, DETAILS, GRID, PREVIEW, ROWS, SCROLL_BAR, SEARCH};
use super::listing::{Item, View};
use crate::editor::layout::{CANVAS, STATUS_BAR, TOP_BAR};
use crate::editor::widget::{Icon, Paint, Rect, draw_buttons, theme};
use crate::text::{colour, fitting, glyphs, wrap_to};

const HEART: Icon = Icon(".##.##. ####### ####### .#####. ..###.. ...#...");
const ARROW_BACK: Icon = Icon("...#....... ..##....... .#########. ########### .#########. ..##....... ...#.......");
/// The grounds of carts that have no label.
const BLANK_COLOURS: [u8; 6] = [1, 2, 18, 19, 20, 21];
const FOLDER_COLOURS: (u8, u8) = (4, 9);

const KEY_HINTS: &[(&str, &str)] =
    &[("enter", "play"), ("a-z", "search"), ("tab", "view"), ("ctrl-f", "favourite"), ("esc", "back")];
const PAD_HINTS: &[(&str, &str)] = &[("🅾️", "choose"), ("❎", "favourite"), ("start", "views and search")];

pub struct Page<'a> {
    pub name: &'a str,
    pub browser: &'a Browser,
    pub covers: &'a Covers,
    pub controls: &'a Controls,
    pub progress: Option<String>,
}

impl Page<'_> {
    pub fn draw(&self) -> Overlay {
        let mut canvas = Overlay::with_size(CANVAS.width as u16, CANVAS.height as u16, theme::BACKGROUND);
        self.draw_grid(&mut canvas);
        self.draw_scroll_bar(&mut canvas);
        self.draw_selection(&mut canvas);
        canvas.fill(TOP_BAR, theme::WELL);
        self.draw_buttons(&mut canvas);
        self.draw_place(&mut canvas);
        self.draw_search(&mut canvas);
        self.draw_status(&mut canvas);
        canvas
    }

    fn draw_grid(&self, canvas: &mut Overlay) {
        let browser = self.browser;
        if browser.items.is_empty() {
            return canvas.label_centred(GRID, self.why_empty(), theme::FAINT_TEXT);
        }
        let hovered = tile_at(self.controls.pointer, browser);
        for (slot, item) in browser.items_in_view(ROWS + 1).iter().enumerate() {
            let (tile, place) = (layout::tile(slot), browser.top_row * COLUMNS + slot);
            let mut inks = (theme::BRIGHT_TEXT, theme::FAINT_TEXT);
            if place == browser.selected {
                canvas.rounded(tile.grown(2), if browser.focus == Focus::Grid { theme::ACCENT } else { theme::TEXT });
                inks = (theme::WELL, theme::PANEL);
            } else if Some(place) == hovered {
                canvas.rounded(tile.grown(2), theme::HOVER);
                inks.1 = theme::TEXT;
            }
            let picture = Rect { height: tile.width, ..tile };
            self.draw_thumbnail(canvas, picture, item);
            let (title, author) = self.caption(item);
            canvas.text(tile.x, picture.bottom() + 2, &shortened(&title, tile.width), inks.0);
            canvas.text(tile.x, picture.bottom() + 3 + LINE_HEIGHT, &shortened(&author, tile.width), inks.1);
        }
    }

    fn why_empty(&self) -> &'static str {
        match self.browser.view {
            _ if self.progress.is_some() && self.browser.listing.entries.is_empty() => "",
            _ if !self.browser.query.is_empty() && self.progress.is_some() => "nothing matches so far",
            _ if !self.browser.query.is_empty() => "nothing matches",
            View::Favourites => "no favourites yet",
            View::Recent => "nothing played yet",
            View::All | View::Folders => "no carts",
        }
    }

    fn caption(&self, item: &Item) -> (String, String) {
        match item {
            Item::Cart(cart) => {
                let entry = &self.browser.listing.entries[*cart];
                (entry.title.clone(), entry.author.clone())
            }
            Item::Folder { path, cart_count, .. } => (
                path[self.browser.folder().len()..].trim_end_matches('/').to_owned(),
                format!("{cart_count} cart{}", if *cart_count == 1 { "" } else { "s" }),
            ),
            Item::Back => ("back".to_owned(), String::new()),
        }
    }

    fn draw_thumbnail(&self, canvas: &mut Overlay, rect: Rect, item: &Item) {
        let Some(cart) = item.cover() else {
            canvas.fill(rect, theme::PANEL);
            return canvas.icon_centred(rect, ARROW_BACK, theme::TEXT);
        };
        match self.covers.get(cart) {
            Some(cover) => paste(canvas, rect, &cover.thumbnail, THUMBNAIL_SIDE),
            None if *item == Item::Cart(cart) => self.draw_blank_label(canvas, rect, cart),
            None => canvas.fill(rect, theme::WELL),
        }
        if *item != Item::Cart(cart) {
            draw_folder(canvas, rect);
        } else if self.browser.listing.is_favourite(cart) {
            let badge = Rect::new(rect.right() - 12, rect.y + 1, 11, 10);
            canvas.rounded(badge, theme::BRIGHT_TEXT);
            canvas.icon_centred(badge, HEART, colour::RED);
        }
    }

    /// Its title, on a colour that the cart always has.
    fn draw_blank_label(&self, canvas: &mut Overlay, rect: Rect, cart: usize) {
        if !self.covers.has_arrived(cart) {
            return canvas.fill(rect, theme::WELL);
        }
        let entry = &self.browser.listing.entries[cart];
        let own_colour = BLANK_COLOURS[crc32fast::hash(entry.title.as_bytes()) as usize % BLANK_COLOURS.len()];
        let (ground, ink, text) = match entry.problem {
            Some(_) => (theme::WELL, theme::DANGER, "not playable"),
            None => (own_colour, theme::TEXT, entry.title.as_str()),
        };
        canvas.fill(rect, ground);
        canvas.border(rect.grown(-3), theme::BACKGROUND);
        let lines = wrap_to(text, rect.width - 12, 5);
        let top = rect.centre().y - lines.len() as i32 * LINE_HEIGHT / 2;
        for (row, line) in (0..).zip(&lines) {
            canvas.text(rect.centre().x - Overlay::text_width(line) / 2, top + row * LINE_HEIGHT, line, ink);
        }
    }

    fn draw_scroll_bar(&self, canvas: &mut Overlay) {
        const SHORTEST_HANDLE: usize = 12;
        let (last, length) = (self.browser.last_top_row(), SCROLL_BAR.height as usize);
        if last == 0 {
            return;
        }
        let track = Rect { x: SCROLL_BAR.x + 2, width: 4, ..SCROLL_BAR };
        let height = SHORTEST_HANDLE.max(length * ROWS / (last + ROWS));
        let y = track.y + ((length - height) * self.browser.top_row / last) as i32;
        let is_hovered = SCROLL_BAR.contains(self.controls.pointer);
        canvas.rounded(track, theme::WELL);
        canvas.rounded(
            Rect { y, height: height as i32, ..track },
            if is_hovered { theme::TEXT } else { theme::FAINT_TEXT },
        );
    }

    /// The whole label, and all that is known of the cart.
    fn draw_selection(&self, canvas: &mut Overlay) {
        canvas.well(PREVIEW);
        let Some(item) = self.browser.selected_item() else { return };
        if let Some(cart) = item.cover().filter(|_| !self.browser.shows_letters) {
            match self.covers.get(cart) {
                Some(cover) => paste(canvas, PREVIEW, cover.label.pixels(), Label::SIDE),
                None => self.draw_blank_label(canvas, PREVIEW, cart),
            }
        }
        let (title, author) = self.caption(item);
        let mut paragraphs = vec![(title, 2, theme::BRIGHT_TEXT)];
        if let Item::Cart(cart) = item {
            let entry = &self.browser.listing.entries[*cart];
            paragraphs.push(entry.problem.clone().map_or((author, 2, theme::TEXT), |text| (text, 5, colour::PINK)));
            paragraphs.push((entry.path.clone(), 4, theme::FAINT_TEXT));
        } else {
            paragraphs.push((author, 1, theme::TEXT));
        }
        let mut y = DETAILS.y;
        for (text, most_lines, ink) in paragraphs {
            let room = ((DETAILS.bottom() - y) / LINE_HEIGHT).max(0) as usize;
            for line in wrap_to(&text, DETAILS.width, room.min(most_lines)) {
                canvas.text(DETAILS.x, y, &line, ink);
                y += LINE_HEIGHT;
            }
            y += 3;
        }
    }

    fn draw_buttons(&self, canvas: &mut Overlay) {
        let buttons = buttons(self.browser);
        draw_buttons(canvas, &buttons, self.controls.pointer);
        if self.browser.focus != Focus::Grid
            && let Some(focused) = buttons.iter().find(|button| button.action == self.browser.focused_action())
        {
            canvas.border(focused.rect.grown(1), theme::BRIGHT_TEXT);
        }
    }

    /// The collection's name, and the folder in it.
    fn draw_place(&self, canvas: &mut Overlay) {
        let left = layout::tab(View::Recent).right() + 6;
        let place = format!("{}/{}", self.name, self.browser.folder());
        let place = ending(place.trim_end_matches('/'), SEARCH.x - 4 - left);
        canvas.text(left, SEARCH.y + 2, &place, theme::FAINT_TEXT);
    }

    fn draw_search(&self, canvas: &mut Overlay) {
        let (x, y) = (SEARCH.x + 3, SEARCH.y + 2);
        if self.browser.query.is_empty() {
            canvas.label(x, y, "type to search", theme::FAINT_TEXT);
        } else {
            let end = canvas.text(x, y, &ending(&self.browser.query, SEARCH.width - 9), theme::BRIGHT_TEXT);
            canvas.fill_rect(end, y, 3, 5, theme::ACCENT);
        }
    }

    fn draw_status(&self, canvas: &mut Overlay) {
        canvas.fill(STATUS_BAR, theme::PANEL);
        let (mut x, y) = (4, STATUS_BAR.y + 2);
        for (key, meaning) in if self.controls.is_on_pad { PAD_HINTS } else { KEY_HINTS } {
            x = canvas.label(x, y, key, theme::KEY) + 3;
            x = canvas.label(x, y, meaning, theme::TEXT) + 8;
        }
        let count = self.browser.items.len();
        let place = format!("{}/{count}", count.min(self.browser.selected + 1));
        let status = self.progress.as_ref().map_or(place.clone(), |progress| format!("{progress}  {place}"));
        canvas.label_right(STATUS_BAR.right() - 4, y, &status, theme::TEXT);
    }
}

/// Over a dimmed picture of what is in it.
fn draw_folder(canvas: &mut Overlay, rect: Rect) {
    let (back, front) = FOLDER_COLOURS;
    canvas.dim_rect(rect.x, rect.y, rect.width, rect.height);
    let body = Rect::new(rect.centre().x - 16, rect.centre().y - 9, 32, 22);
    canvas.rounded(Rect::new(body.x, body.y - 4, 14, 8), back);
    canvas.rounded(body, back);
    canvas.rounded(Rect { y: body.y + 3, height: body.height - 3, ..body }, front);
}

/// `rect` lies within the canvas from left to right, and may reach below it.
fn paste(canvas: &mut Overlay, rect: Rect, pixels: &[u8], side: usize) {
    let width = canvas.width() as usize;
    let rows = canvas.pixels_mut().chunks_exact_mut(width).skip(rect.y as usize);
    for (row, source) in rows.zip(pixels.chunks_exact(side)) {
        row[rect.x as usize..][..side].copy_from_slice(source);
    }
}

/// As much of the start of `text` as fits, with a dot if there is more.
fn shortened(text: &str, width: i32) -> Vec<u8> {
    let mut codes = glyphs(text);
    if fitting(&codes, width) < codes.len() {
        codes.truncate(fitting(&codes, width - Overlay::text_width(b".")));
        codes.push(b'.');
    }
    codes
}

/// As much of the end of `text` as fits.
fn ending(text: &str, width: i32) -> Vec<u8> {
    let mut codes = glyphs(text);
    codes.reverse();
    codes.truncate(fitting(&codes, width));
    codes.reverse();
    codes
}
