//! Finding the files that a game needs. The console looks each one up as it would in a run, and what it reads is kept.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result};
use kart8_console::cart::{self, Cart, Format, p8scii};
use kart8_console::dialect::Program;
use kart8_console::{Area, Files, Machine, Options, Request, Status};

use crate::platform::terminal;
use crate::project::CartFiles;

/// The functions that take a file's name, and its place among their arguments.
const FILE_ARGUMENTS: [(&str, usize); 4] = [("import", 0), ("load", 0), ("reload", 3), ("cstore", 3)];

/// The cart, the `extra` files, and all that they include, import or name as carts, by their paths in its folder.
pub fn gather(source: &CartFiles, extra: &[String]) -> Result<BTreeMap<String, Vec<u8>>> {
    let recorder = Recorder { source: source.clone(), kept: Rc::default() };
    for path in extra {
        recorder.read(Area::Cart, path).with_context(|| format!("cannot read {path}"))?;
    }
    let mut followed = BTreeSet::new();
    let mut next = Some(source.cart.clone());
    while let Some(cart) = next {
        follow(&cart, &recorder, extra.is_empty())?;
        followed.insert(cart);
        next = recorder.kept.borrow().carts.difference(&followed).next().cloned();
    }
    Ok(recorder.kept.take().files)
}

fn follow(path: &str, recorder: &Recorder, warns_of_unknown_names: bool) -> Result<()> {
    let folder = &recorder.source.shown_folder;
    let mut machine = Machine::new(recorder.clone(), path, Options::default())?;
    if let Status::Failed(error) = machine.status() {
        let mut error = error.clone();
        error.location.iter_mut().for_each(|place| place.file = folder.join(&place.file).display().to_string());
        return Err(error.into());
    }
    let cart = Cart::read(path, &recorder.read(Area::Cart, path)?)?;
    let program = Program::parse(cart::Source::expand(&cart, path, recorder)?)?;
    // As in a run, only the cart that the user chose may include files from outside its folder.
    recorder.source.trusting_includes(|| ());

    let code = program.source();
    for (function, position) in FILE_ARGUMENTS {
        for call in program.calls_of(function) {
            let problem = match call.arguments.get(position) {
                Some(Some(name)) => look_up(function, &p8scii::encode(&code.text()[name.clone()]), &mut machine)?,
                Some(None) if warns_of_unknown_names => {
                    Some(format!("cannot tell which file this {function} names; add such files with --with"))
                }
                _ => None,
            };
            if let Some(problem) = problem {
                let place = code.locate(call.range.start);
                terminal::say(&format!("warning: {}:{}: {problem}", folder.join(place.file).display(), place.line));
            }
        }
    }
    Ok(())
}

/// Gives the reason if the file that the literal `name` stands for cannot be had.
fn look_up(function: &str, name: &str, machine: &mut Machine) -> Result<Option<String>> {
    if function == "import" {
        machine.evaluate(&format!("import({name})"))?;
        return Ok(if let Some(Request::Warning(warning)) = machine.take_requests().pop() {
            Some(warning)
        } else {
            None
        });
    }
    let is_found = machine.evaluate(&format!("reload(0,0,1,{name})"))? == ["1"];
    // `cstore` makes the cart that it names.
    Ok((!is_found && function != "cstore").then(|| format!("there is no cart {name} to pack")))
}

/// The path of `file` in the cart's folder.
pub fn path_beside(source: &CartFiles, file: &Path) -> Result<String> {
    let real = file.canonicalize().with_context(|| format!("cannot read {}", file.display()))?;
    let inside = source.disk().and_then(|disk| real.strip_prefix(disk.folder().root()).ok());
    let inside =
        inside.with_context(|| format!("{} is outside the cart's folder, and so out of its reach", file.display()))?;
    Ok(Vec::from_iter(inside.iter().map(|part| part.to_string_lossy())).join("/"))
}

#[derive(Clone)]
struct Recorder {
    source: CartFiles,
    kept: Rc<RefCell<Kept>>,
}

#[derive(Default)]
struct Kept {
    files: BTreeMap<String, Vec<u8>>,
    /// Those that are carts in their own right, rather than includes.
    carts: BTreeSet<String>,
}

impl Files for Recorder {
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>> {
        let contents = self.source.read(area, path)?;
        let mut kept = self.kept.borrow_mut();
        kept.files.insert(path.to_owned(), contents.clone());
        if area == Area::Cart && Format::of(path).is_some_and(|format| format != Format::Lua) {
            kept.carts.insert(path.to_owned());
        }
        Ok(contents)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.source.list(folder)
    }
}
