//! Questions about a cart's code, answered in plain data: its mistakes, its size, and what each name means.
//!
//! Nothing here runs the cart, and nothing fails: broken code and missing files become [`Diagnostic`]s, and the other
//! answers make do with the rest. Carts are small, so after an edit simply analyse the cart again.
//!
//! ```
//! use kart8_console::MemoryFiles;
//! use kart8_console::analysis::Analysis;
//!
//! let files = MemoryFiles::default().with("game.lua", "score=0 print(scoer)");
//! let analysis = Analysis::of(&files, "game.lua");
//! assert_eq!(analysis.diagnostics()[0].suggestion.as_deref(), Some("score"));
//! assert_eq!(analysis.tokens(), 6);
//! ```

mod call_site;
mod code;
mod comments;
mod completion;
mod description;
mod diagnostic;
mod errors;
mod file;
mod index;
mod layout;
mod library;
mod navigation;
mod rename;
mod rules;
mod silence;
mod size;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::ops::Range;

pub use call_site::CallSite;
pub use completion::{Completion, Completions};
pub use description::{Definition, Description, NameKind, Subject};
pub use diagnostic::{Diagnostic, Edit, QuickFix, Rule, Severity};
pub use file::{Cursor, SourceFile, Span};
pub use navigation::{OutlineItem, Reference};
pub use rename::RenameRefusal;
pub use size::Size;

use crate::cart::{Cart, Format, FormatError, Inclusion, Source};
use crate::dialect::token::TokenIndex;
use crate::{Area, Files, Location};
use code::Code;
use layout::Layout;

/// All that can be told from one cart's code.
pub struct Analysis {
    /// The cart's code with its includes in place, and then each script's.
    sources: Vec<Source>,
    /// The cart's first line of code in its own file, from 0.
    first_line: usize,
    code: Code,
    layout: Layout,
    /// Why some of the code could not be had.
    load_errors: Vec<Diagnostic>,
    size: OnceCell<Size>,
}

impl Analysis {
    /// Analyses the cart at `path` among `files`. A file of no known format counts as bare code.
    pub fn of(files: &dyn Files, path: &str) -> Self {
        Self::with_scripts(files, path, &[], &[])
    }

    /// The same, together with scripts that run after the cart, such as its tests. Each sees the cart's globals and
    /// top-level locals, and has the `provided` names as locals of its own.
    pub fn with_scripts(files: &dyn Files, path: &str, scripts: &[String], provided: &[&str]) -> Self {
        let mut layout = Layout::default();
        let mut sources = Vec::new();
        let mut load_errors = Vec::new();
        let mut first_line = None;
        let mut text = Vec::new();
        let mut units = Vec::new();
        for path in std::iter::once(path).chain(scripts.iter().map(String::as_str)) {
            let file = layout.add_file(files, path, Area::Cart);
            let cart = read_cart(files, path).unwrap_or_else(|message| {
                load_errors.push(Diagnostic::error(layout.line_span(file, 0), message));
                Cart::default()
            });
            first_line.get_or_insert((cart.code_line as usize).saturating_sub(1));
            let source = Source::expand_readable(&cart, path, files).unwrap_or_else(|error| {
                let (file, line) = error.location.map_or((path.to_owned(), 1), |place| (place.file, place.line));
                let file = layout.add_file(files, &file, Area::Include);
                load_errors.push(Diagnostic::error(layout.line_span(file, line as usize - 1), error.message));
                Source::plain(path, Vec::new())
            });
            layout.add_source(files, &source, text.len());
            units.push(text.len()..text.len() + source.text().len());
            text.extend(source.text());
            text.push(b'\n');
            sources.push(source);
        }
        let code = Code::read(text, units, provided.iter().map(|&name| name.to_owned()).collect());
        let mut analysis =
            Self { sources, first_line: first_line.unwrap_or(0), code, layout, load_errors, size: OnceCell::new() };
        analysis.load_errors.extend(analysis.include_errors());
        analysis
    }

    /// The cart's file, then those that it includes, then the scripts' likewise. A [`Span`] counts them from 0.
    pub fn files(&self) -> &[SourceFile] {
        &self.layout.files
    }

    /// Every error and warning that no comment silences, file by file in the order of the text.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut found = self.errors();
        let mut warnings = rules::warnings(self);
        warnings.extend(self.size_diagnostics());
        found.extend(self.without_silenced(warnings, &found));
        found.sort_by_key(|diagnostic| diagnostic.span);
        // A file that is included twice has its mistakes twice.
        found.dedup_by(|one, other| one.span == other.span && one.message == other.message);
        found
    }

    /// Where a span starts, as a person would say it.
    ///
    /// # Panics
    /// If the span is not one of this analysis.
    pub fn locate(&self, span: Span) -> Location {
        let file = &self.files()[span.file];
        let index = file.line_at(span.start);
        let line = file.line(index);
        Location {
            file: file.path.clone(),
            line: index as u32 + 1,
            column: file.text[line.start..span.start].chars().count() as u32 + 1,
            source_line: file.text[line].to_owned(),
        }
    }

    /// Each `#include` line, and the span of its text.
    fn inclusions(&self) -> impl Iterator<Item = (&Inclusion, Span)> {
        self.sources.iter().flat_map(Source::inclusions).filter_map(|inclusion| {
            Some((inclusion, self.layout.line_span(self.layout.find(&inclusion.file)?, inclusion.line as usize - 1)))
        })
    }

    /// An `#include` line is not in the code: what it names is.
    fn offset_in_code(&self, cursor: Cursor) -> Option<usize> {
        let offset = self.layout.offset(cursor)?;
        let line = (cursor.file, self.files()[cursor.file].line_at(cursor.offset));
        self.inclusions().all(|(_, span)| self.layout.line_of(span) != line).then_some(offset)
    }

    fn span_of(&self, token: TokenIndex) -> Span {
        self.layout.span(self.code.token(token).range())
    }

    fn span_of_all(&self, tokens: Range<TokenIndex>) -> Span {
        self.layout.span(self.code.extent(tokens))
    }

    /// A token as its author typed it.
    fn typed(&self, token: TokenIndex) -> &str {
        self.layout.text(self.span_of(token))
    }
}

fn read_cart(files: &dyn Files, path: &str) -> Result<Cart, String> {
    let contents = files.read(Area::Cart, path).map_err(|cause| format!("cannot read {path}: {cause}"))?;
    let cart = match Cart::read(path, &contents) {
        Err(FormatError::Empty) => Ok(Cart::default()),
        Err(FormatError::UnknownFormat) => Cart::read(Format::Lua.extension(), &contents),
        cart => cart,
    };
    cart.map_err(|cause| format!("cannot load {path}: {cause}"))
}
