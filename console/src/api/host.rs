//! What a cart asks of the world outside: logs, files, commands and serial channels.

use std::rc::Rc;

use super::system::{FILE_WORK, launch};
use super::{Chapter, capture, export, plain_text};
use crate::board::library::{is_cart_name, resolve};
use crate::board::{Import, Signal};
use crate::cart::p8scii;
use crate::hardware::address::RAM_SIZE;
use crate::hardware::fix::Fix;
use crate::hardware::serial::{CYCLES_PER_BYTE, channel};
use crate::lua::{Call, Metamethod, Outcome};
use crate::{Capture, Files, Request};

pub const FUNCTIONS: Chapter = &[
    ("printh", printh),
    ("extcmd", extcmd),
    ("serial", serial),
    ("ls", ls),
    ("import", import),
    ("export", export::export),
    ("save", export::save),
    ("mkdir", mkdir),
    // Commands of PICO-8's shell and parts of its own main loop. Carts name them, but they do nothing in a running cart.
    ("backup", ignore),
    ("bbsreq", ignore),
    ("cd", ignore),
    ("exit", ignore),
    ("folder", ignore),
    ("help", ignore),
    ("info", ignore),
    ("install_demos", ignore),
    ("install_games", ignore),
    ("keyconfig", ignore),
    ("login", ignore),
    ("logout", ignore),
    ("radio", ignore),
    ("reboot", ignore),
    ("scoresub", ignore),
    ("shutdown", ignore),
    ("splore", ignore),
    ("_get_menu_item_selected", ignore),
    ("_map_display", ignore),
    ("_mark_cpu", ignore),
    ("_set_mainloop_exists", ignore),
    ("_startframe", ignore),
    ("_update_framerate", ignore),
    ("set_draw_slice", ignore),
];

/// A picture for each sprite.
const MOST_IMPORTS: usize = 256;

fn ignore(_: &mut Call) -> Outcome {
    Outcome::NOTHING
}

fn mkdir(call: &mut Call) -> Outcome {
    request(call, Request::Warning("mkdir does nothing: a cart cannot make folders".into()), 0);
    Outcome::NOTHING
}

fn request(call: &mut Call, request: Request, size: usize) {
    call.work(size.saturating_mul(8) + 512);
    call.board.requests.push(request);
}

fn printh(call: &mut Call) -> Outcome {
    let Some(value) = call.optional(0) else { return Outcome::NOTHING };
    if !call.lua.metamethod(value, Metamethod::ToString).is_nil() {
        return call.defer_to("printh");
    }
    let text = plain_text(call.lua, value);
    let encoded = p8scii::encode(text);
    let asked = match call.text(1) {
        None => Request::Print(encoded + "\n"),
        Some(b"@clip") => {
            call.board.clipboard = Rc::from(text);
            Request::Copy(encoded)
        }
        Some(name) => match resolve(&call.board.cart.path, name) {
            Some(path) => {
                call.work(FILE_WORK / 16);
                let extension = if path.ends_with(".txt") || path.ends_with(".p8l") { "" } else { ".p8l" };
                Request::Log { path: path + extension, text: encoded + "\n", overwrite: call.flag(2) }
            }
            None => Request::Warning("printh may write only inside the cart's folder".into()),
        },
    };
    request(call, asked, text.len());
    Outcome::NOTHING
}

fn extcmd(call: &mut Call) -> Outcome {
    let name = || call.text(1).map(|text| p8scii::as_typed(&text[..text.len().min(256)])).unwrap_or_default();
    let asked = match call.text(0).unwrap_or_default() {
        b"reset" => return launch(call, call.board.relaunch()),
        b"go_back" | b"breadcrumb" => {
            let previous = call.board.go_back();
            return launch(call, previous);
        }
        b"pause" => {
            call.board.cart.wants_menu = true;
            return Outcome::NOTHING;
        }
        b"shutdown" => {
            call.board.requests.push(Request::Shutdown);
            call.board.signal = Some(Signal::Halt);
            return Outcome::PAUSE;
        }
        b"set_title" => Request::Title(name()),
        b"set_filename" => Request::Capture(Capture::Name(name())),
        command => {
            capture::run(call, command);
            return Outcome::NOTHING;
        }
    };
    request(call, asked, FILE_WORK / 8);
    Outcome::NOTHING
}

/// A channel with nothing attached moves no bytes.
fn serial(call: &mut Call) -> Outcome {
    let (channel, address) = (call.int(0), call.int(1) as u16);
    let length = (call.int(2).max(0) as usize).min(RAM_SIZE - usize::from(address));
    call.work(length);
    let board = &mut *call.board;
    let moved = match channel {
        channel::PCM => {
            let queued = board.sound.queue_pcm(&board.ram.read(address, length));
            return call.give(queued as i32);
        }
        channel::STANDARD_OUTPUT => send(call, Request::Output, address, length),
        channel::OUTPUT_FILE if board.streams.has_output_file => send(call, Request::FileOutput, address, length),
        channel::OUTPUT_FILE => {
            request(call, Request::Warning("serial cannot write to 0x807: no output file is attached".into()), 0);
            0
        }
        _ => board.streams.source(channel).map_or(0, |stream| {
            let bytes = stream.take(length);
            board.ram.write(address, bytes);
            bytes.len()
        }),
    };
    call.charge(moved as u32 * CYCLES_PER_BYTE);
    call.give(moved as i32)
}

fn send(call: &mut Call, to_request: fn(Vec<u8>) -> Request, address: u16, length: usize) -> usize {
    let bytes = call.board.ram.read(address, length);
    request(call, to_request(bytes), length);
    length
}

fn ls(call: &mut Call) -> Outcome {
    call.work(FILE_WORK);
    let folder = resolve(&call.board.cart.path, call.text(0).unwrap_or_default()).unwrap_or_default();
    let mut names = call.board.library.list(&folder).unwrap_or_default();
    names.retain(|name| name.ends_with('/') || is_cart_name(name));
    names.sort();
    let list = call.lua.table(0, 0);
    for (index, name) in (1..=i16::MAX.into()).zip(names) {
        call.lua.set(list, i32::into(index), call.lua.text(&p8scii::decode(name.as_bytes())));
    }
    call.give(list)
}

/// `import("sheet.png", [x, y])`. As on PICO-8, the place may also follow the name as `-x 8 -y 16`.
fn import(call: &mut Call) -> Outcome {
    call.work(8 * FILE_WORK);
    let mut name = call.text(0).unwrap_or_default();
    let mut corner = (call.int(1), call.int(2));
    while let [number, option @ (b"-x" | b"-y"), rest] = name.rsplitn(3, |&byte| byte == b' ').collect::<Vec<_>>()[..] {
        let offset = Fix::parse(number).unwrap_or_default().to_int();
        if option == b"-x" {
            corner.0 = offset;
        } else {
            corner.1 = offset;
        }
        name = rest;
    }
    let board = &mut *call.board;
    let path = board.library.find_picture(&board.cart.path, name);
    let path = path.ok_or_else(|| "it lies outside the cart's folder".to_owned());
    let imported = path.map(|path| Import { path, corner }).and_then(|import| {
        let cart = &mut board.cart;
        import.paste(
            &board.library,
            [&mut board.ram[..], &mut Rc::make_mut(&mut cart.rom)[..], &mut Rc::make_mut(&mut cart.authored)[..]],
        )?;
        cart.imports.retain(|earlier| *earlier != import);
        cart.imports.drain(..cart.imports.len().saturating_sub(MOST_IMPORTS - 1));
        cart.imports.push(import);
        Ok(())
    });
    if let Err(cause) = imported {
        let name = p8scii::as_typed(&name[..name.len().min(256)]);
        request(call, Request::Warning(format!("cannot import {name}: {cause}")), 0);
    }
    Outcome::NOTHING
}
