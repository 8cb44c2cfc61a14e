//! PICO-8's own command line, put into kart8's terms so that one can stand in for the other.

mod export;
mod run;
mod switch;
mod words;

use std::ffi::OsString;

use anyhow::{Result, ensure};
use clap::Command;

use crate::commands::export::Pico8Export;
use crate::commands::run::RunArgs;
use switch::Switch;
use words::Words;

pub enum Pico8Command {
    Run(Box<RunArgs>),
    Export(Box<Pico8Export>),
}

/// `None` if the command line is kart8's own, which `kart8` describes.
pub fn translate(arguments: &[OsString], kart8: &Command) -> Result<Option<Pico8Command>> {
    let Some(words) = Words::sort(arguments, kart8)? else { return Ok(None) };
    let needs_cart = [Switch::Run, Switch::Execute, Switch::Export].into_iter().find(|&switch| words.has(switch));
    if let Some(switch) = needs_cart {
        ensure!(words.cart.is_some(), "{switch} needs a cart");
    }
    Ok(Some(if words.has(Switch::Export) {
        Pico8Command::Export(Box::new(export::translate(&words)?))
    } else {
        Pico8Command::Run(Box::new(run::translate(&words)?))
    }))
}
