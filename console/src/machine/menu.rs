//! The pause menu. It is drawn over the picture, never into the cart's memory.

use super::frame::begin_tick;
use super::{Machine, Options};
use crate::archive::{Archive, Stored};
use crate::board::Board;
use crate::cart::p8scii;
use crate::hardware::input::MenuPresses;
use crate::lua::Task;
use crate::{Button, Buttons, Overlay, Picture, Request};

const LEFT: i32 = 20;
const WIDTH: i32 = 88;
const ROW_HEIGHT: i32 = 8;
const PADDING: i32 = 5;
const POINTER: u8 = 0x17;
/// What a callback is given for O, X or pause.
const CONFIRM: u8 = MenuPresses::CONFIRM;
const SIDEWAYS: u8 = Button::Left.bit() | Button::Right.bit();

#[derive(Clone, Default)]
pub struct Menu {
    shows_options: bool,
    selected: usize,
    presses: MenuPresses,
    /// While an item's callback runs: the buttons that called it.
    callback_buttons: Option<u8>,
    picture: Picture,
}

/// What a row of the pause menu does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MenuEntry {
    /// Closes the menu.
    Continue,
    /// The cart's `menuitem` in this slot, counted from 0.
    Item(usize),
    /// Leads to [`Self::Volume`] and [`Self::Back`].
    Options,
    /// Starts the running cart again.
    Reset,
    /// Returns to the cart that loaded this one.
    Breadcrumb,
    /// Sends [`Request::Leave`].
    Leave,
    /// Sends [`Request::Volume`].
    Volume,
    /// Leaves the options.
    Back,
}

/// The open pause menu, for a host that draws one of its own and works this one with buttons.
#[derive(Debug)]
#[non_exhaustive]
pub struct PauseMenu<'a> {
    /// From the top, each with its label in P8SCII.
    pub entries: Vec<(MenuEntry, Vec<u8>)>,
    /// The entry that a button would choose.
    pub selected: usize,
    /// The cart's picture without the menu.
    pub backdrop: &'a Picture,
}

impl Menu {
    /// `None` while a callback has the screen.
    pub fn picture(&self) -> Option<&Picture> {
        self.callback_buttons.is_none().then_some(&self.picture)
    }

    fn entries(&self, board: &Board, options: &Options) -> Vec<MenuEntry> {
        if self.shows_options {
            vec![MenuEntry::Volume, MenuEntry::Back]
        } else {
            main_entries(board, options.leave_label.is_some())
        }
    }
}

fn main_entries(board: &Board, can_leave: bool) -> Vec<MenuEntry> {
    let items = board
        .cart
        .menu_items
        .iter()
        .enumerate()
        .filter(|(_, item)| item.is_some())
        .map(|(slot, _)| MenuEntry::Item(slot));
    let ways_out =
        [(!board.breadcrumbs.is_empty()).then_some(MenuEntry::Breadcrumb), can_leave.then_some(MenuEntry::Leave)];
    [MenuEntry::Continue]
        .into_iter()
        .chain(items)
        .chain([MenuEntry::Options, MenuEntry::Reset])
        .chain(ways_out.into_iter().flatten())
        .collect()
}

fn top_and_height(rows: usize) -> (i32, i32) {
    let height = rows as i32 * ROW_HEIGHT + 2 * PADDING - 3;
    ((Picture::SIZE as i32 - height) / 2, height)
}

/// The corners of the menu, for `stat(12)` to `stat(15)`.
pub fn menu_rectangle(board: &Board) -> [i32; 4] {
    let (top, height) = top_and_height(main_entries(board, false).len());
    [LEFT, top, LEFT + WIDTH - 1, top + height - 1]
}

impl Machine {
    pub(super) fn open_menu(&mut self) {
        self.state.board.controls.ignore_held();
        self.state.board.flush_saves();
        self.state.menu = Some(Menu::default());
        self.draw_menu();
    }

    fn close_menu(&mut self) {
        self.state.board.controls.ignore_held();
        self.state.menu = None;
    }

    pub(super) fn run_menu(&mut self) {
        let (board, Some(menu)) = (&mut self.state.board, &mut self.state.menu) else { return };
        let pressed = menu.presses.step(Buttons(board.controls.anyone())).0;
        if menu.callback_buttons.is_some() {
            if board.timing.frames_to_wait > 0 {
                board.timing.frames_to_wait -= 1;
                return;
            }
            begin_tick(board);
            return self.run_callback();
        }
        let entries = menu.entries(board, &self.origin.options);
        let [up, down] = [Button::Up, Button::Down].map(|button| usize::from(pressed & button.bit() != 0));
        menu.selected = (menu.selected.min(entries.len() - 1) + entries.len() + down - up) % entries.len();
        if pressed & (CONFIRM | SIDEWAYS) != 0 {
            let entry = entries[menu.selected];
            self.choose(entry, pressed);
        }
        if pressed != 0 {
            self.draw_menu();
        }
    }

    fn choose(&mut self, entry: MenuEntry, pressed: u8) {
        let (board, Some(menu)) = (&mut self.state.board, &mut self.state.menu) else { return };
        let launch = match entry {
            MenuEntry::Item(slot) => return self.start_callback(slot, pressed),
            MenuEntry::Volume => {
                self.volume = match pressed & SIDEWAYS {
                    0 => (self.volume + 1) % (Self::FULL_VOLUME + 1),
                    left if left == Button::Left.bit() => self.volume.saturating_sub(1),
                    _ => (self.volume + 1).min(Self::FULL_VOLUME),
                };
                return board.requests.push(Request::Volume(self.volume));
            }
            _ if pressed & CONFIRM == 0 => return,
            MenuEntry::Options | MenuEntry::Back => {
                return (menu.shows_options, menu.selected) = (!menu.shows_options, 0);
            }
            MenuEntry::Continue => None,
            MenuEntry::Leave => {
                board.requests.push(Request::Leave);
                None
            }
            MenuEntry::Reset => board.relaunch(),
            MenuEntry::Breadcrumb => board.go_back(),
        };
        self.close_menu();
        launch.inspect(|launch| self.launch(launch));
    }

    fn start_callback(&mut self, slot: usize, pressed: u8) {
        let (board, Some(menu)) = (&mut self.state.board, &mut self.state.menu) else { return };
        let allowed = pressed & !board.cart.menu_items[slot].as_ref().map_or(0, |item| item.masked);
        let buttons = if allowed & CONFIRM != 0 { CONFIRM } else { allowed & SIDEWAYS };
        let callback = self.lua.registry_table("menu").item(slot as i32);
        if callback.is_nil() && buttons == CONFIRM {
            self.close_menu();
        } else if !callback.is_nil() && buttons != 0 {
            self.lua.start(Task::Menu, callback, &[buttons.into()]);
            (board.cart.menu_callback, menu.callback_buttons) = (Some(slot), Some(buttons));
            board.cpu.allow(board.timing.cycles_per_tick());
            self.run_callback();
        }
    }

    /// A callback may flip, and so last for any number of frames.
    pub(super) fn run_callback(&mut self) {
        if !self.run_task(Task::Menu) {
            return;
        }
        self.state.board.cart.menu_callback = None;
        let buttons = self.state.menu.as_mut().and_then(|menu| menu.callback_buttons.take());
        if buttons == Some(CONFIRM) && !self.lua.results().first().is_some_and(|result| result.is_true()) {
            self.close_menu();
        }
        self.draw_menu();
    }

    /// `None` while the menu is closed, or an item's callback has the screen.
    pub fn pause_menu(&self) -> Option<PauseMenu<'_>> {
        let menu = self.state.menu.as_ref().filter(|menu| menu.callback_buttons.is_none())?;
        let entries = self.labelled_entries(menu);
        Some(PauseMenu { selected: menu.selected.min(entries.len() - 1), entries, backdrop: &self.state.picture })
    }

    fn labelled_entries(&self, menu: &Menu) -> Vec<(MenuEntry, Vec<u8>)> {
        let entries = menu.entries(&self.state.board, &self.origin.options);
        entries.into_iter().map(|entry| (entry, self.label(entry))).collect()
    }

    fn label(&self, entry: MenuEntry) -> Vec<u8> {
        let board = &self.state.board;
        match entry {
            MenuEntry::Continue => b"continue".to_vec(),
            MenuEntry::Item(slot) => board.cart.menu_items[slot].iter().flat_map(|item| item.label.clone()).collect(),
            MenuEntry::Options => b"options".to_vec(),
            MenuEntry::Reset => b"reset cart".to_vec(),
            MenuEntry::Breadcrumb => {
                board.breadcrumbs.last().iter().flat_map(|breadcrumb| breadcrumb.label.clone()).collect()
            }
            MenuEntry::Leave => {
                p8scii::decode(self.origin.options.leave_label.as_deref().unwrap_or_default().as_bytes())
            }
            MenuEntry::Volume => b"volume "
                .iter()
                .copied()
                .chain((0..Self::FULL_VOLUME).map(|step| if step < self.volume { 0x10 } else { b'-' }))
                .collect(),
            MenuEntry::Back => b"back".to_vec(),
        }
    }

    pub(super) fn draw_menu(&mut self) {
        let entries = self.state.menu.as_ref().map(|menu| self.labelled_entries(menu));
        let (Some(entries), Some(menu)) = (entries, &mut self.state.menu) else { return };
        let (top, height) = top_and_height(entries.len());
        let mut canvas = Overlay::over(&self.state.picture);
        canvas.fill_rect(LEFT - 1, top - 1, WIDTH + 2, height + 2, 0);
        canvas.outline(LEFT, top, WIDTH, height, 7);
        for (row, (_, label)) in entries.into_iter().enumerate() {
            let (y, is_selected) = (top + PADDING + row as i32 * ROW_HEIGHT - 1, row == menu.selected);
            if is_selected {
                canvas.text(LEFT + PADDING, y, &[POINTER], 7);
            }
            canvas.text(LEFT + PADDING + 6 + i32::from(is_selected), y, &label, if is_selected { 7 } else { 6 });
        }
        menu.picture = canvas.to_picture();
    }
}

impl Stored for Menu {
    fn transfer(&mut self, archive: &mut Archive) {
        // The picture is drawn again.
        let Self { shows_options, selected, presses, callback_buttons, picture: _ } = self;
        archive.each(&mut [shows_options, selected, presses, callback_buttons]);
    }
}
