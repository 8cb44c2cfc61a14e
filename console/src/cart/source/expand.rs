//! Following `#include` lines.

use std::ops::Range;
use std::sync::Arc;

use super::directive::{self, Directive};
use super::location;
use super::typed::TypedLines;
use crate::cart::{Cart, Format, FormatError, check_size, p8scii, path, text};
use crate::{Area, CartError, ErrorKind, Files};

/// The most code that a cart may have, includes and all, in characters.
pub const MAX_CODE_SIZE: usize = 2 << 20;
/// How deeply included files may include others.
pub const MAX_INCLUDE_DEPTH: usize = 16;
/// How many `#include` lines are followed for one cart.
pub const MAX_INCLUDES: usize = 1024;
/// How many bytes they may read in all. Including one tab reads its whole cart.
pub const MAX_INCLUDED_BYTES: usize = 64 << 20;

/// Code from one file or several.
#[derive(Default)]
pub struct Expanded {
    pub text: Vec<u8>,
    pub pieces: Vec<Piece>,
    pub typed: TypedLines,
    pub inclusions: Vec<Inclusion>,
}

/// An `#include` line.
#[derive(Clone, Debug)]
pub struct Inclusion {
    pub file: Arc<str>,
    pub line: u32,
    /// The line is in included code itself.
    pub is_nested: bool,
    /// The file that it brought in, or why it brought none.
    pub outcome: Result<Arc<str>, String>,
}

/// Consecutive lines of one file.
#[derive(Clone, Debug)]
pub struct Piece {
    pub start: usize,
    pub file: Arc<str>,
    pub first_line: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Includes {
    Require,
    SkipUnreadable,
}

pub fn expand(cart: &Cart, cart_path: &str, files: &dyn Files, includes: Includes) -> Result<Expanded, CartError> {
    let mut expansion = Expansion {
        files,
        folder: path::folder(cart_path),
        includes,
        output: Expanded::default(),
        output_lines: 0,
        open: Vec::new(),
        followed: 0,
        included_bytes: 0,
    };
    let unit = Unit::of_cart(cart, cart_path, files);
    match expansion.append(&unit) {
        Ok(()) => Ok(expansion.output),
        Err(failure) => Err(failure.at(&unit, 0)),
    }
}

pub fn own_code(cart: &Cart, cart_path: &str, files: &dyn Files) -> Expanded {
    let Unit { file, first_line, code, typed, .. } = Unit::of_cart(cart, cart_path, files);
    Expanded { text: code, pieces: vec![Piece { start: 0, file, first_line }], typed, inclusions: Vec::new() }
}

struct Expansion<'a> {
    files: &'a dyn Files,
    folder: &'a str,
    includes: Includes,
    output: Expanded,
    /// The line feeds in the output so far.
    output_lines: usize,
    /// The files and tabs that are being expanded, the cart first.
    open: Vec<(Arc<str>, Option<usize>)>,
    followed: usize,
    included_bytes: usize,
}

/// The code of a file, or of one tab in it.
struct Unit {
    file: Arc<str>,
    tab: Option<usize>,
    first_line: u32,
    code: Vec<u8>,
    typed: TypedLines,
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
        let mut start = 0;
        let mut line = 0;
        while let Some(directive) = directive::find(&unit.code, start) {
            line += self.append_own(unit, start..directive.line.start, line)?;
            self.include(&directive, unit, line).map_err(|failure| Failure::Located(failure.at(unit, line)))?;
            start = directive.line.end + 1;
            if start > unit.code.len() {
                break;
            }
            self.output.text.push(b'\n');
            self.output_lines += 1;
            line += 1;
        }
        if start <= unit.code.len() {
            self.append_own(unit, start..unit.code.len(), line)?;
        }
        self.open.pop();
        Ok(())
    }

    /// Appends a range of the unit's code that starts at its line with index `line`, and counts the line feeds in it.
    fn append_own(&mut self, unit: &Unit, range: Range<usize>, line: usize) -> Result<usize, Failure> {
        let output = &mut self.output;
        if output.text.len() + range.len() > MAX_CODE_SIZE {
            return Err(Failure::Here(Problem::TooMuchCode));
        }
        let own = &unit.code[range.clone()];
        let line_feeds = own.iter().filter(|&&byte| byte == b'\n').count();
        let lines = if range.end == unit.code.len() { line_feeds + 1 } else { line_feeds };
        output.pieces.push(Piece { start: output.text.len(), file: unit.file.clone(), first_line: unit.number(line) });
        output.text.extend(own);
        output.typed.copy(&unit.typed, line..line + lines, self.output_lines);
        self.output_lines += line_feeds;
        Ok(line_feeds)
    }

    fn include(&mut self, directive: &Directive, includer: &Unit, line: usize) -> Result<(), Failure> {
        let name = match includer.typed.get(line).and_then(|typed| directive::find(typed.as_bytes(), 0)) {
            Some(typed) => String::from_utf8_lossy(typed.name).into_owned(),
            None => p8scii::as_typed(directive.name),
        };
        let loaded = self.load(name, directive.tab, &includer.file);
        self.output.inclusions.push(Inclusion {
            file: includer.file.clone(),
            line: includer.number(line),
            is_nested: self.open.len() > 1,
            outcome: loaded.as_ref().map(|included| included.file.clone()).map_err(Problem::to_string),
        });
        match loaded {
            Ok(included) => self.append(&included),
            Err(problem) if self.includes == Includes::SkipUnreadable && !problem.is_limit() => Ok(()),
            Err(problem) => Err(Failure::Here(problem)),
        }
    }

    fn load(&mut self, name: String, tab: Option<usize>, includer: &str) -> Result<Unit, Problem> {
        self.followed += 1;
        if self.followed > MAX_INCLUDES {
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
        if self.open.contains(&(file.clone(), tab)) {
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
        match tab {
            Some(tab) => unit.into_tab(tab).ok_or(Problem::NoSuchTab(name, tab)),
            None => Ok(unit),
        }
    }
}

impl Unit {
    fn of_cart(cart: &Cart, path: &str, files: &dyn Files) -> Self {
        let typed = match files.read(Area::Cart, path) {
            Ok(contents) => TypedLines::read(&contents, &cart.code),
            Err(_) => TypedLines::default(),
        };
        Self { file: path.into(), tab: None, first_line: cart.code_line, code: cart.code.clone(), typed }
    }

    /// Any file that is not a cart is all code, even one that is named `.p8`.
    fn read(file: Arc<str>, contents: &[u8]) -> Result<Self, FormatError> {
        check_size(contents)?;
        let (first_line, code) = match Format::of(&file) {
            Some(Format::Png | Format::Rom) => (1, Cart::read(&file, contents)?.code),
            _ if text::has_header(contents) => text::read(contents).map(|cart| (cart.code_line, cart.code))?,
            _ => (1, text::read_code(contents)?),
        };
        Ok(Self { file, tab: None, first_line, typed: TypedLines::read(contents, &code), code })
    }

    fn into_tab(self, tab: usize) -> Option<Self> {
        let lines: Vec<_> = self.code.split(|&byte| byte == b'\n').collect();
        let mut tabs = lines.split(|line| line.trim_ascii_end() == b"-->8");
        let skipped: usize = tabs.by_ref().take(tab).map(|lines| lines.len() + 1).sum();
        let kept = tabs.next()?;
        let mut typed = TypedLines::default();
        typed.copy(&self.typed, skipped..skipped + kept.len(), 0);
        Some(Self { tab: Some(tab), first_line: self.number(skipped), code: kept.join(&b'\n'), typed, file: self.file })
    }

    /// The number in its file of the line with this index.
    fn number(&self, line: usize) -> u32 {
        self.first_line.saturating_add(line as u32)
    }
}

impl Problem {
    fn is_limit(&self) -> bool {
        matches!(self, Self::TooDeep | Self::TooMany | Self::TooMuchRead | Self::TooMuchCode)
    }
}

impl Failure {
    /// The error, at the unit's line with this index unless it has a place already.
    fn at(self, unit: &Unit, line: usize) -> CartError {
        let problem = match self {
            Self::Here(problem) => problem,
            Self::Located(error) => return error,
        };
        let text = unit.code.split(|&byte| byte == b'\n').nth(line).unwrap_or_default();
        let indent = text.len() - text.trim_ascii_start().len();
        let location = location::in_line(&unit.file, unit.number(line), text, unit.typed.get(line), indent);
        CartError { kind: ErrorKind::Syntax, message: problem.to_string(), location: Some(location), stack: Vec::new() }
    }
}
