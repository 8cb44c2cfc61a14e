//! Following `#include` lines.

use std::sync::Arc;

use super::directive::{self, Directive};
use super::{MAX_CODE_SIZE, MAX_INCLUDE_DEPTH, MAX_INCLUDED_BYTES, MAX_INCLUDES, Piece, Source, location};
use crate::cart::path;
use crate::cart::{Cart, Format, FormatError, check_size, p8scii, text};
use crate::{CartError, ErrorKind, Files};

pub fn expand(cart: &Cart, cart_path: &str, files: &dyn Files) -> Result<Source, CartError> {
    let mut expansion = Expansion {
        files,
        folder: path::folder(cart_path),
        text: Vec::new(),
        pieces: Vec::new(),
        open: Vec::new(),
        includes: 0,
        included_bytes: 0,
    };
    let unit = Unit { file: cart_path.into(), tab: None, first_line: cart.code_line, code: cart.code.clone() };
    expansion.append(&unit).map_err(|failure| match failure {
        Failure::Located(error) => error,
        Failure::Here(problem) => {
            let line = unit.code.split(|&byte| byte == b'\n').next().unwrap_or_default();
            problem.at(&unit.file, unit.first_line, line)
        }
    })?;
    Ok(Source::new(expansion.text, expansion.pieces))
}

struct Expansion<'a> {
    files: &'a dyn Files,
    folder: &'a str,
    text: Vec<u8>,
    pieces: Vec<Piece>,
    /// The files and tabs that are being expanded, the cart first.
    open: Vec<(Arc<str>, Option<usize>)>,
    includes: usize,
    included_bytes: usize,
}

/// The code of a file, or of one tab in it.
struct Unit {
    file: Arc<str>,
    tab: Option<usize>,
    first_line: u32,
    code: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("cannot include {0}: {1}")]
    Unreadable(String, std::io::Error),
    #[error("cannot include {0}: {1}")]
    Malformed(String, FormatError),
    #[error("cannot include {0}: the path must be relative to the cart")]
    Absolute(String),
    #[error("cannot include tab {1} of {0}: it has no such tab (the first is 0)")]
    NoSuchTab(String, usize),
    #[error("circular include: {0} includes itself")]
    Circular(Arc<str>),
    #[error("includes are nested too deeply: the limit is {MAX_INCLUDE_DEPTH}")]
    TooDeep,
    #[error("too many includes: the limit is {MAX_INCLUDES}")]
    TooMany,
    #[error("the included files are too large: the limit is {} MiB in all", MAX_INCLUDED_BYTES >> 20)]
    TooMuchRead,
    #[error("the code is too large: the limit is {} MiB with its includes", MAX_CODE_SIZE >> 20)]
    TooMuchCode,
}

enum Failure {
    /// To be reported at the line that asked for this code.
    Here(Problem),
    Located(CartError),
}

impl Expansion<'_> {
    fn append(&mut self, unit: &Unit) -> Result<(), Failure> {
        self.open.push((unit.file.clone(), unit.tab));
        let (mut start, mut line) = (0, unit.first_line);
        loop {
            let directive = directive::find(&unit.code, start);
            let own = &unit.code[start..directive.as_ref().map_or(unit.code.len(), |found| found.line.start)];
            if self.text.len() + own.len() > MAX_CODE_SIZE {
                return Err(Failure::Here(Problem::TooMuchCode));
            }
            self.pieces.push(Piece { start: self.text.len(), file: unit.file.clone(), first_line: line });
            self.text.extend(own);
            line = line.saturating_add(count_lines(own));

            let Some(directive) = directive else { break };
            let included = self.load(&directive, &unit.file).map_err(Failure::Here);
            included.and_then(|included| self.append(&included)).map_err(|failure| match failure {
                Failure::Here(problem) => {
                    Failure::Located(problem.at(&unit.file, line, &unit.code[directive.line.clone()]))
                }
                located => located,
            })?;
            if directive.line.end == unit.code.len() {
                break;
            }
            self.text.push(b'\n');
            (start, line) = (directive.line.end + 1, line.saturating_add(1));
        }
        self.open.pop();
        Ok(())
    }

    fn load(&mut self, directive: &Directive, includer: &str) -> Result<Unit, Problem> {
        let name = p8scii::as_typed(directive.name);
        self.includes += 1;
        if self.includes > MAX_INCLUDES {
            return Err(Problem::TooMany);
        }
        if path::is_absolute(&name) {
            return Err(Problem::Absolute(name));
        }
        // A library in another folder may name its own parts as its neighbours.
        let mut paths = [self.folder, path::folder(includer)].map(|folder| path::join(folder, &name)).to_vec();
        paths.dedup();
        let (file, contents) =
            path::read_first(self.files, &paths).map_err(|error| Problem::Unreadable(name.clone(), error))?;
        let file: Arc<str> = file.into();
        if self.open.contains(&(file.clone(), directive.tab)) {
            return Err(Problem::Circular(file));
        }
        if self.open.len() > MAX_INCLUDE_DEPTH {
            return Err(Problem::TooDeep);
        }
        self.included_bytes += contents.len();
        if self.included_bytes > MAX_INCLUDED_BYTES {
            return Err(Problem::TooMuchRead);
        }
        let unit = Unit::read(file, &contents).map_err(|error| Problem::Malformed(name.clone(), error))?;
        match directive.tab {
            Some(tab) => unit.into_tab(tab).ok_or(Problem::NoSuchTab(name, tab)),
            None => Ok(unit),
        }
    }
}

impl Unit {
    /// Any file that is not a cart is all code, even one that is named `.p8`.
    fn read(file: Arc<str>, contents: &[u8]) -> Result<Self, FormatError> {
        check_size(contents)?;
        let (first_line, code) = match Format::of(&file) {
            Some(Format::Png | Format::Rom) => (1, Cart::read(&file, contents)?.code),
            _ if text::has_header(contents) => text::read(contents).map(|cart| (cart.code_line, cart.code))?,
            _ => (1, text::read_code(contents)?),
        };
        Ok(Self { file, tab: None, first_line, code })
    }

    fn into_tab(self, tab: usize) -> Option<Self> {
        let lines: Vec<_> = self.code.split(|&byte| byte == b'\n').collect();
        let mut tabs = lines.split(|line| line.trim_ascii_end() == b"-->8");
        let skipped: usize = tabs.by_ref().take(tab).map(|lines| lines.len() + 1).sum();
        let code = tabs.next()?.join(&b'\n');
        Some(Self { tab: Some(tab), first_line: self.first_line + skipped as u32, code, ..self })
    }
}

impl Problem {
    fn at(self, file: &str, line: u32, text: &[u8]) -> CartError {
        let location = location(file, line, text, text.len() - text.trim_ascii_start().len());
        CartError { kind: ErrorKind::Syntax, message: self.to_string(), location: Some(location), stack: Vec::new() }
    }
}

fn count_lines(text: &[u8]) -> u32 {
    text.iter().filter(|&&byte| byte == b'\n').count() as u32
}
