//! The commands of `extcmd` that make screenshots, GIFs and recordings of sound.

use std::rc::Rc;

use super::system::FILE_WORK;
use crate::cart::Label;
use crate::lua::Call;
use crate::{Capture, Picture, Request};

/// The host compresses a picture or creates a file, which it can do only a few times in a frame.
const CAPTURE_WORK: usize = 8 * FILE_WORK;
/// A screenshot above this scale counts twice.
const MODEST_SCALE: u8 = 4;

/// Does nothing for any other command.
pub fn run(call: &mut Call, command: &[u8]) {
    let scale = u8::try_from(call.int(1).min(u8::MAX.into())).ok().filter(|&scale| scale > 0);
    match command {
        b"screen" => {
            let picture = screen(call);
            send(call, Capture::Picture(picture));
            choose_folder(call, 2);
            if scale > Some(MODEST_SCALE) {
                call.work(CAPTURE_WORK);
            }
            save(call, Capture::Screenshot { scale });
        }
        b"label" => {
            let picture = screen(call);
            call.board.cart.label = Some(Rc::new(Label::from_fn(|x, y| picture.pixel(x, y))));
            send(call, Capture::Picture(picture));
            save(call, Capture::Label);
        }
        b"rec" => {
            call.board.captures_flips = false;
            send(call, Capture::StartVideo);
        }
        b"rec_frames" => {
            call.board.captures_flips = true;
            send(call, Capture::StartVideo);
        }
        b"video" => {
            choose_folder(call, 2);
            save(call, Capture::SaveVideo { scale });
        }
        b"audio_rec" => send(call, Capture::StartAudio),
        b"audio_end" => {
            choose_folder(call, 1);
            save(call, Capture::SaveAudio);
        }
        _ => {}
    }
}

fn screen(call: &Call) -> Picture {
    let mut picture = Picture::default();
    picture.capture(&call.board.ram);
    picture
}

fn choose_folder(call: &mut Call, argument: usize) {
    if call.int(argument) > 0 {
        send(call, Capture::BesideCart);
    }
}

fn save(call: &mut Call, capture: Capture) {
    call.work(CAPTURE_WORK);
    send(call, capture);
}

fn send(call: &mut Call, capture: Capture) {
    call.work(FILE_WORK);
    call.board.requests.push(Request::Capture(capture));
}
