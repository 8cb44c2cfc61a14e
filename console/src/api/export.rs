//! `save` and `export`, which offer the host the running cart to write.

use super::system::FILE_WORK;
use crate::board::Board;
use crate::board::library::{is_cart_name, resolve_as_typed};
use crate::cart::{Cart, p8scii};
use crate::lua::{Call, Outcome};
use crate::{FileWrite, Request};

/// The host may compress a whole cart for it.
const WRITE_WORK: usize = 32 * FILE_WORK;
const LONGEST_SHOWN_NAME: usize = 255;

pub fn save(call: &mut Call) -> Outcome {
    let path = match call.text(0).filter(|name| !name.is_empty()) {
        Some(name) => path_to_write(call, "save", name).map(with_cart_extension),
        None => Some(call.board.cart.path.clone()),
    };
    if let Some(path) = path {
        offer(call, |cart, source| FileWrite::Save { path, source, cart });
    }
    Outcome::NOTHING
}

/// `export("sheet.png")`. As on PICO-8, `-l` before or after the name asks for the label.
pub fn export(call: &mut Call) -> Outcome {
    let argument = call.text(0).unwrap_or_default().trim_ascii();
    let label_name = argument.strip_prefix(b"-l ").or(argument.strip_suffix(b" -l"));
    let is_label = label_name.is_some();
    match path_to_write(call, "export", label_name.unwrap_or(argument).trim_ascii()) {
        Some(path) if is_cart_name(&path) => offer(call, |cart, source| FileWrite::Save { path, source, cart }),
        Some(path) => offer(call, |cart, _| FileWrite::Export { path, is_label, cart }),
        None => {}
    }
    Outcome::NOTHING
}

pub fn with_cart_extension(path: String) -> String {
    if is_cart_name(&path) { path } else { path + ".p8" }
}

/// Warns if the name is refused.
fn path_to_write(call: &mut Call, function: &str, name: &[u8]) -> Option<String> {
    let path = resolve_as_typed(&call.board.cart.path, name).filter(|_| !name.is_empty());
    if path.is_none() {
        warn_of_refused_name(call, function, name);
    }
    path
}

pub fn warn_of_refused_name(call: &mut Call, function: &str, name: &[u8]) {
    call.work(FILE_WORK / 16);
    let name = p8scii::as_typed(&name[..name.len().min(LONGEST_SHOWN_NAME)]);
    let text = format!("{function} cannot write '{name}': it needs the name of a file inside the cart's folder");
    call.board.requests.push(Request::Warning(text));
}

fn offer(call: &mut Call, write: impl FnOnce(Box<Cart>, String) -> FileWrite) {
    call.work(WRITE_WORK);
    let board = &mut *call.board;
    // What was stored earlier must reach its file first.
    board.flush_saves();
    let request = match running_cart(board) {
        Ok(cart) => Request::Write(write(Box::new(cart), board.cart.path.clone())),
        Err(cause) => Request::Warning(format!("the cart cannot be saved or exported: {cause}")),
    };
    board.requests.push(request);
}

fn running_cart(board: &Board) -> Result<Cart, crate::LoadError> {
    let mut cart = Cart::clone(&*board.library.cart(&board.cart.path)?);
    *cart.data = *board.cart.rom;
    if let Some(label) = &board.cart.label {
        cart.label = Some(label.as_ref().clone());
    }
    Ok(cart)
}
