//! Finding the files that a game needs. The console looks each one up as it would in a run, and what it reads is kept.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use kart8_console::assets::Imports;
use kart8_console::cart::{Cart, Format, Source};
use kart8_console::dialect::Program;
use kart8_console::{Area, Files, Machine, Options, Request, Status};

use super::cart_files::CartFiles;
use super::opened::Project;

/// The functions that take a file's name, and its place among their arguments.
const FILE_ARGUMENTS: [(&str, usize); 4] = [("import", 0), ("load", 0), ("reload", 3), ("cstore", 3)];

/// What to do about a file's name that the game works out as it runs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ComputedNames {
    Warn,
    /// The user has listed such files.
    Trust,
}

/// The cart, the `extra` files, and all that they include, import or name as carts, by their paths in its folder.
pub fn gather(project: &Project, extra: &[PathBuf]) -> Result<BTreeMap<String, Vec<u8>>> {
    let recorder = Recorder { files: project.files.clone(), kept: Rc::default() };
    for file in extra {
        let path = path_in_folder(&project.files, file)?;
        recorder.read(Area::Cart, &path).with_context(|| format!("cannot read {path}"))?;
    }
    // As in a run, only the cart that the user chose may include files from outside its folder.
    project.files.trust_includes();

    let computed_names = if extra.is_empty() { ComputedNames::Warn } else { ComputedNames::Trust };
    let mut followed = BTreeSet::new();
    let mut next = Some(project.files.cart.clone());
    while let Some(cart) = next {
        follow(&cart, project, &recorder, computed_names)?;
        followed.insert(cart);
        next = recorder.kept.borrow().carts.difference(&followed).next().cloned();
    }
    Ok(recorder.kept.take().files)
}

/// A line that lists `files`, and one for each that comes from outside the cart's folder.
pub fn describe(project: &Project, output: &Path, files: &BTreeMap<String, Vec<u8>>) -> String {
    let names = Vec::from_iter(files.keys().map(String::as_str));
    let mut text = format!("{} holds {}\n", output.display(), names.join(", "));
    for name in names {
        if let Some(real) = project.outside_path(name) {
            text += &format!("{name} is from outside the cart's folder: {}\n", real.display());
        }
    }
    text
}

fn follow(path: &str, project: &Project, recorder: &Recorder, computed_names: ComputedNames) -> Result<()> {
    let mut machine = Machine::new(recorder.clone(), path, Options::default())?;
    if let Status::Failed(error) = machine.status() {
        return Err(project.with_shown_path(error.clone()).into());
    }
    for import in Imports::find(project.files.clone(), path)?.at_start {
        recorder.read(Area::Cart, &import.path)?;
    }

    let cart = Cart::read(path, &recorder.read(Area::Cart, path)?)?;
    let program = Program::parse(Source::expand(&cart, path, recorder)?)?;
    let source = program.source();
    for (function, position) in FILE_ARGUMENTS {
        for call in program.calls_of(function) {
            let problem = match call.arguments.get(position) {
                Some(Some(name)) => look_up(function, &source.typed(name.clone()), &mut machine)?,
                Some(None) if computed_names == ComputedNames::Warn => {
                    Some(format!("cannot tell which file this {function} names; add such files with --with"))
                }
                _ => None,
            };
            if let Some(problem) = problem {
                project.warn_at(source, call.range.start, &problem);
            }
        }
    }
    Ok(())
}

/// Gives the reason if the file that the literal `name` stands for cannot be had.
fn look_up(function: &str, name: &str, machine: &mut Machine) -> Result<Option<String>> {
    if function == "import" {
        machine.evaluate(&format!("import({name})"))?;
        return Ok(match machine.take_requests().pop() {
            Some(Request::Warning(warning)) => Some(warning),
            _ => None,
        });
    }
    let is_found = machine.evaluate(&format!("reload(0,0,1,{name})"))? == ["1"];
    // `cstore` makes the cart that it names.
    if is_found || function == "cstore" {
        return Ok(None);
    }
    Ok(Some(format!("there is no cart {name} to pack")))
}

fn path_in_folder(files: &CartFiles, file: &Path) -> Result<String> {
    let real = file.canonicalize().with_context(|| format!("cannot read {}", file.display()))?;
    let inside = files.disk().and_then(|disk| real.strip_prefix(disk.folder().root()).ok());
    let inside =
        inside.with_context(|| format!("{} is outside the cart's folder, and so out of its reach", file.display()))?;
    Ok(Vec::from_iter(inside.iter().map(|part| part.to_string_lossy())).join("/"))
}

#[derive(Clone)]
struct Recorder {
    files: CartFiles,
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
        let contents = self.files.read(area, path)?;
        let mut kept = self.kept.borrow_mut();
        kept.files.insert(path.to_owned(), contents.clone());
        if area == Area::Cart && Format::of(path).is_some_and(|format| format != Format::Lua) {
            kept.carts.insert(path.to_owned());
        }
        Ok(contents)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.files.list(folder)
    }
}
