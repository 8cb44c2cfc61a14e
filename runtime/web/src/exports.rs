//! What the page calls. Text and files come as [`arguments`], in the order that each function names.

#![expect(unsafe_code, reason = "an export has a fixed name")]

use std::cell::RefCell;
use std::ffi::c_void;
use std::{iter, ptr};

use anyhow::Result;
use kart8_console::hardware::address::GPIO;
use kart8_console::{Buttons, Clock, Machine, Picture};
use kart8_player::input::{InputEvent, Key, KeyPress, Modifiers, MouseButton, Point};
use kart8_player::package::Rewinding;
use kart8_player::ui;

use crate::arguments;
use crate::game::Game;
use crate::imports::{self, Message};
use crate::player::Player;

const PINS: usize = 128;

thread_local! {
    static PLAYER: RefCell<Option<Player>> = const { RefCell::new(None) };
}

/// Gives the default until a game has started.
fn with_player<T: Default>(act: impl FnOnce(&mut Player) -> T) -> T {
    PLAYER.with_borrow_mut(|player| player.as_mut().map(act).unwrap_or_default())
}

fn handle(event: InputEvent) {
    with_player(|player| player.handle(event));
}

fn change_machine(change: impl FnOnce(&mut Machine)) {
    with_player(|player| player.screen.session_mut().change_machine(change));
}

fn clock(unix_seconds: f64, utc_offset: i32) -> Clock {
    Clock { unix_seconds: unix_seconds as i64, utc_offset }
}

fn start(game: Result<Game>, seed: u32, clock: Clock) {
    match game.and_then(|game| Player::start(game, seed, clock)) {
        Ok(player) => PLAYER.set(Some(player)),
        Err(error) => imports::send(Message::Failure, format!("{error:#}")),
    }
}

#[unsafe(no_mangle)]
extern "C" fn add_argument(length: usize) -> *mut u8 {
    arguments::add(length)
}

/// Takes a package.
#[unsafe(no_mangle)]
extern "C" fn start_package(seed: u32, unix_seconds: f64, utc_offset: i32) {
    start(Game::unpack(&arguments::take().unwrap_or_default()), seed, clock(unix_seconds, utc_offset));
}

/// Takes a name and contents for each file.
#[unsafe(no_mangle)]
extern "C" fn start_files(seed: u32, unix_seconds: f64, utc_offset: i32, offers_rewinding: bool) {
    let files = iter::from_fn(|| arguments::take_text().zip(arguments::take())).collect();
    let rewinding = if offers_rewinding { Rewinding::Offered } else { Rewinding::Withheld };
    start(Ok(Game::of_files(files, rewinding)), seed, clock(unix_seconds, utc_offset));
}

/// `pads` has a byte of buttons for each player, with the first player's lowest. Its top bit is the left shoulder.
#[unsafe(no_mangle)]
extern "C" fn tick(pads: u64, unix_seconds: f64, utc_offset: i32) {
    with_player(|player| player.tick(pads.to_le_bytes().map(Buttons), clock(unix_seconds, utc_offset)));
}

#[unsafe(no_mangle)]
extern "C" fn show_screen() {
    with_player(|player| {
        let canvas = player.screen.draw();
        player.show(canvas.pixels(), canvas.width());
    });
}

/// Shows the game with nothing laid over it, as a trace sums it.
#[unsafe(no_mangle)]
extern "C" fn show_game() {
    with_player(|player| player.show(&player.screen.session().picture().to_indices(), Picture::SIZE as i32));
}

#[unsafe(no_mangle)]
extern "C" fn flush_saves() {
    with_player(Player::flush_saves);
}

#[unsafe(no_mangle)]
extern "C" fn is_over() -> bool {
    with_player(|player| player.screen.session().is_over())
}

/// The pause menu needs the browser's own pointer.
#[unsafe(no_mangle)]
extern "C" fn wants_keyboard() -> bool {
    with_player(|player| player.screen.session().wants_keyboard() && !player.screen.session().is_in_menu())
}

#[unsafe(no_mangle)]
extern "C" fn wants_pointer_lock() -> bool {
    with_player(|player| player.screen.wants_pointer_lock())
}

/// Tells whether it is one of the player's hotkeys.
#[unsafe(no_mangle)]
extern "C" fn press_key(scancode: u8, ctrl: bool, alt: bool, shift: bool, is_repeat: bool) -> bool {
    let Some(key) = Key::with_scancode(scancode) else { return false };
    let press = KeyPress { key, place: key, modifiers: Modifiers { ctrl, alt, shift }, is_repeat };
    handle(InputEvent::KeyDown(press));
    with_player(|player| ui::is_hotkey(&press, player.screen.session()))
}

#[unsafe(no_mangle)]
extern "C" fn release_key(scancode: u8) {
    if let Some(key) = Key::with_scancode(scancode) {
        handle(InputEvent::KeyUp(key));
    }
}

#[unsafe(no_mangle)]
extern "C" fn release_all() {
    handle(InputEvent::FocusLost);
}

#[unsafe(no_mangle)]
extern "C" fn type_character(code_point: u32) {
    if let Some(character) = char::from_u32(code_point)
        && !character.is_control()
    {
        handle(InputEvent::Character(character));
    }
}

/// Takes the text.
#[unsafe(no_mangle)]
extern "C" fn paste() {
    handle(InputEvent::Paste(arguments::take_text().unwrap_or_default().replace("\r\n", "\n")));
}

#[unsafe(no_mangle)]
extern "C" fn move_pointer(x: i32, y: i32) {
    handle(InputEvent::PointerMoved(Point { x, y }));
}

#[unsafe(no_mangle)]
extern "C" fn move_locked_pointer(right: i16, down: i16) {
    change_machine(|machine| machine.move_locked_pointer(right, down));
}

/// `held` and `before` have the bits of `stat(34)`.
#[unsafe(no_mangle)]
extern "C" fn change_pointer_buttons(before: u8, held: u8) {
    for button in MouseButton::ALL {
        if held & !before & button.bit() != 0 {
            handle(InputEvent::PointerDown(button));
        } else if before & !held & button.bit() != 0 {
            handle(InputEvent::PointerUp(button));
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn turn_wheel(turn: i8) {
    handle(InputEvent::Wheel(turn));
}

/// Takes a name and contents.
#[unsafe(no_mangle)]
extern "C" fn drop_file() {
    if let Some((name, contents)) = arguments::take_text().zip(arguments::take()) {
        with_player(|player| player.drop_file(&name, &contents));
    }
}

/// Gives the length of a save state that [`saved_state`] then points to, or 0 if there can be none.
#[unsafe(no_mangle)]
extern "C" fn save_state() -> usize {
    with_player(|player| {
        player.saved_state = player.use_states("save", |states| states.save()).unwrap_or_default();
        player.saved_state.len()
    })
}

#[unsafe(no_mangle)]
extern "C" fn saved_state() -> *const u8 {
    with_player(|player| Some(player.saved_state.as_ptr())).unwrap_or(ptr::null())
}

/// Takes a save state, and tells whether the game goes on from it.
#[unsafe(no_mangle)]
extern "C" fn load_state() -> bool {
    let state = arguments::take().unwrap_or_default();
    with_player(|player| player.use_states("load", |states| states.load(&state)).is_some())
}

/// Takes text to show over the picture.
#[unsafe(no_mangle)]
extern "C" fn flash() {
    let text = arguments::take_text().unwrap_or_default();
    with_player(|player| player.screen.session_mut().events().flash(text));
}

/// The address of the GPIO pins until the next call, or null while the picker shows.
#[unsafe(no_mangle)]
extern "C" fn pins() -> *const u8 {
    let pins = with_player(|player| Some(player.screen.session().machine()?.ram()[GPIO..].as_ptr()));
    pins.unwrap_or(ptr::null())
}

/// Takes a byte for each pin.
#[unsafe(no_mangle)]
extern "C" fn set_pins() {
    if let Ok(pins) = <[u8; PINS]>::try_from(arguments::take().unwrap_or_default()) {
        change_machine(|machine| machine.ram_mut()[GPIO..][..PINS].copy_from_slice(&pins));
    }
}

/// Calls a function of Lua's from inside the page's `try`. See `toolchain/setjmp.h`.
///
/// # Safety
/// The three must be what Lua has just given to the import `lua_try`.
#[unsafe(no_mangle)]
unsafe extern "C" fn call_protected(
    function: unsafe extern "C" fn(*mut c_void, *mut c_void),
    state: *mut c_void,
    details: *mut c_void,
) {
    // SAFETY: the caller's promise. A throw leaves this frame, which owns nothing.
    unsafe { function(state, details) }
}
