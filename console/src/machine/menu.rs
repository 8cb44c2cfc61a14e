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

#[derive(Clone, Copy)]
enum Entry {
    Continue,
    Item(usize),
    Options,
    Reset,
    Breadcrumb,
    Leave,
    Volume,
    Back,
}

impl Menu {
    /// `None` while a callback has the screen.
    pub fn picture(&self) -> Option<&Picture> {
        self.callback_buttons.is_none().then_some(&self.picture)
    }

    fn entries(&self, board: &Board, options: &Options) -> Vec<Entry> {
        if self.shows_options {
            vec![Entry::Volume, Entry::Back]
        } else {
            main_entries(board, options.leave_label.is_some())
        }
    }
}

fn main_entries(board: &Board, can_leave: bool) -> Vec<Entry> {
    let items =
        board.cart.menu_items.iter().enumerate().filter(|(_, item)| item.is_some()).map(|(slot, _)| Entry::Item(slot));
    let ways_out = [(!board.breadcrumbs.is_empty()).then_some(Entry::Breadcrumb), can_leave.then_some(Entry::Leave)];
    [Entry::Continue]
        .into_iter()
        .chain(items)
        .chain([Entry::Options, Entry::Reset])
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

    fn choose(&mut self, entry: Entry, pressed: u8) {
        let (board, Some(menu)) = (&mut self.state.board, &mut self.state.menu) else { return };
        let launch = match entry {
            Entry::Item(slot) => return self.start_callback(slot, pressed),
            Entry::Volume => {
                self.volume = match pressed & SIDEWAYS {
                    0 => (self.volume + 1) % (Self::FULL_VOLUME + 1),
                    left if left == Button::Left.bit() => self.volume.saturating_sub(1),
                    _ => (self.volume + 1).min(Self::FULL_VOLUME),
                };
                return board.requests.push(Request::Volume(self.volume));
            }
            _ if pressed & CONFIRM == 0 => return,
            Entry::Options | Entry::Back => return (menu.shows_options, menu.selected) = (!menu.shows_options, 0),
            Entry::Continue => None,
            Entry::Leave => {
                board.requests.push(Request::Leave);
                None
            }
            Entry::Reset => board.relaunch(),
            Entry::Breadcrumb => board.go_back(),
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

    pub(super) fn draw_menu(&mut self) {
        let (board, Some(menu)) = (&self.state.board, &mut self.state.menu) else { return };
        let entries = menu.entries(board, &self.origin.options);
        let (top, height) = top_and_height(entries.len());
        let mut canvas = Overlay::over(&self.state.picture);
        canvas.fill_rect(LEFT - 1, top - 1, WIDTH + 2, height + 2, 0);
        canvas.outline(LEFT, top, WIDTH, height, 7);
        for (row, entry) in entries.into_iter().enumerate() {
            let label = match entry {
                Entry::Continue => b"continue".to_vec(),
                Entry::Item(slot) => board.cart.menu_items[slot].iter().flat_map(|item| item.label.clone()).collect(),
                Entry::Options => b"options".to_vec(),
                Entry::Reset => b"reset cart".to_vec(),
                Entry::Breadcrumb => {
                    board.breadcrumbs.last().iter().flat_map(|breadcrumb| breadcrumb.label.clone()).collect()
                }
                Entry::Leave => {
                    p8scii::decode(self.origin.options.leave_label.as_deref().unwrap_or_default().as_bytes())
                }
                Entry::Volume => b"volume "
                    .iter()
                    .copied()
                    .chain((0..Self::FULL_VOLUME).map(|step| if step < self.volume { 0x10 } else { b'-' }))
                    .collect(),
                Entry::Back => b"back".to_vec(),
            };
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
