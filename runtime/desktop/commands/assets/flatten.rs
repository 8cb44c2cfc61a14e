//! Making a cart stand alone, without the files that it includes and imports.

use anyhow::Result;
use kart8_console::cart::{Cart, Source, sheet};
use kart8_console::dialect::{ApiCall, Program};
use kart8_console::{CartError, Machine, Options, Request, ScriptStep, ScriptValue};

use super::warn;
use crate::project::CartFiles;

const SHEET_SIZE: usize = sheet::SIDE * sheet::SIDE / 2;

/// The cart's code with its includes in place.
pub fn expand(cart: &Cart, files: &CartFiles) -> Result<Source, CartError> {
    Source::expand(cart, &files.cart, files).map_err(|mut error| {
        if let Some(location) = &mut error.location {
            location.file = files.shown_folder.join(&location.file).display().to_string();
        }
        error
    })
}

/// The cart with the pictures that it imports as it starts in its sprite sheet, and without the calls that did so.
pub fn with_imports(cart: &Cart, files: &CartFiles) -> Result<Cart> {
    let source = expand(cart, files)?;
    let mut flat = Cart { code: source.text().to_vec(), ..cart.clone() };
    let calls = Program::parse(source.clone()).map(|program| program.calls_of("import")).unwrap_or_default();
    if calls.is_empty() {
        return Ok(flat);
    }
    let mut machine = Machine::new(files.clone(), &files.cart, Options::default())?;
    let mut carried = Vec::new();
    for call in calls {
        match carry_out(&call, &source, &mut machine) {
            Ok(sheet) => {
                flat.data[..sheet.len()].copy_from_slice(&sheet);
                carried.push(call.range);
            }
            Err(reason) => {
                let place = source.locate(call.range.start);
                warn(&format!("{}:{}: {reason}", files.shown_folder.join(place.file).display(), place.line));
            }
        }
    }
    for range in carried.into_iter().rev() {
        // The space keeps its neighbours apart.
        flat.code.splice(range, *b" ");
    }
    Ok(flat)
}

/// Has the console make the call, so that it means what it does in a run. Gives the sprite sheet after it.
fn carry_out(call: &ApiCall, source: &Source, machine: &mut Machine) -> Result<Vec<u8>, String> {
    if !call.runs_at_start || call.arguments.contains(&None) {
        let rule = "only an import with literal arguments, directly in the top level or _init, is stored in the cart";
        return Err(format!("this import will still need its file: {rule}"));
    }
    let code = [&source.text()[call.range.clone()], format!(" return peek(0,{SHEET_SIZE})").as_bytes()].concat();
    let outcome = machine.start_script(Source::plain("import", code)).and_then(|()| machine.resume_script());
    if let Some(Request::Warning(warning)) = machine.take_requests().pop() {
        return Err(warning);
    }
    let (ScriptStep::Returned(bytes) | ScriptStep::Yielded(bytes)) = outcome.map_err(|error| error.message)?;
    let byte = |value: &ScriptValue| if let ScriptValue::Number(number) = value { number.to_int() as u8 } else { 0 };
    Ok(bytes.iter().map(byte).collect())
}
