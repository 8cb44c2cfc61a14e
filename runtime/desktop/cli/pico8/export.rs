//! `-export`, whose value is the arguments of PICO-8's EXPORT command.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::switch::Switch;
use super::words::{Words, option, warn_of_ignored};
use crate::commands::export::{ExportArgs, Pico8Export, Pico8Form};

/// What follows EXPORT.
#[derive(Default)]
struct Request<'a> {
    /// The output, and then more carts to pack.
    files: Vec<&'a str>,
    extras: Vec<PathBuf>,
    has_own_folder: bool,
    is_label: bool,
}

pub fn translate(words: &Words) -> Result<Pico8Export> {
    let text = words.value(Switch::Export).unwrap_or_default().to_str().context("-export needs text in UTF-8")?;
    let request = Request::parse(text)?;
    let (output, carts) = request.files.split_first().context("-export needs the name of a file to write")?;
    let form = request.form(output)?;
    let cart = words.locate(words.cart.as_deref().context("-export needs a cart")?)?;

    let mut options = Vec::from_iter(request.is_label.then(|| OsString::from("--label")));
    ensure!(carts.is_empty() || form != Pico8Form::File, "only a .html or .bin export can hold {}", carts.join(", "));
    for name in carts {
        let beside = words.locate(&cart.with_file_name(name))?;
        let other = words.locate(Path::new(name))?;
        options.push(option("--with", if other.is_file() || !beside.is_file() { other } else { beside }));
    }
    if matches!(form, Pico8Form::Programs { .. }) {
        options.push("--exe".into());
    }
    options.extend(["--".into(), cart.into(), output.into()]);
    let mut args: ExportArgs = words.parse_with(options)?;
    args.data_dir = args.data_dir.or(words.path(Switch::Home));

    for switch in words.switches() {
        match switch {
            // They only name the cart.
            Switch::Run | Switch::Execute => {}
            Switch::Export | Switch::Home | Switch::RootPath => {}
            Switch::Output => bail!("-o cannot be given with -export, which runs no cart to write to it"),
            _ => warn_of_ignored(switch, "-export runs no cart"),
        }
    }
    Ok(Pico8Export { args, form })
}

impl<'a> Request<'a> {
    fn parse(text: &'a str) -> Result<Self> {
        let mut request = Self::default();
        let mut words = text.split_whitespace();
        while let Some(word) = words.next() {
            let mut value = || words.next().with_context(|| format!("{word} in -export needs a value"));
            match word.to_lowercase().as_str() {
                "-f" => request.has_own_folder = true,
                "-l" => request.is_label = true,
                // Every page is WebAssembly.
                "-w" => {}
                "-e" => request.extras.push(value()?.into()),
                "-i" | "-s" | "-c" => warn_of_ignored(format!("{word} {} in -export", value()?), "there is no icon"),
                "-p" => bail!("-p in -export is not supported: a template is made for PICO-8's own player"),
                "-t" => bail!("-t in -export is not supported: kart8 writes only whole carts"),
                _ if word.starts_with('-') => bail!("{word} in -export is no switch of PICO-8's"),
                _ => request.files.push(word),
            }
        }
        Ok(request)
    }

    fn form(&self, output: &str) -> Result<Pico8Form> {
        let name = output.to_lowercase();
        let form = match Path::new(&name).extension().and_then(|extension| extension.to_str()) {
            Some("bin") => Pico8Form::Programs { extras: self.extras.clone() },
            Some("html") if self.has_own_folder => Pico8Form::PageInFolder,
            Some("html") => Pico8Form::Page,
            Some("js" | "wasm") => bail!("cannot write {output}: kart8's player is part of its page; export a .html"),
            Some("png") if name.ends_with(".lua.png") => bail!("cannot write {output}: kart8 makes no picture of code"),
            Some("png" | "wav" | "p8" | "rom") => Pico8Form::File,
            _ => bail!("cannot write {output}: -export takes a name ending in .html, .bin, .png, .wav or as a cart's"),
        };
        ensure!(self.extras.is_empty() || name.ends_with(".bin"), "-e in -export needs a .bin");
        if self.has_own_folder && form == Pico8Form::File {
            warn_of_ignored("-f in -export", "only a .html gets a folder");
        }
        Ok(form)
    }
}
