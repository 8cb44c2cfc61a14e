//! An analysis, with its places in the protocol's terms: addresses, lines, and columns of UTF-16.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use kart8_console::analysis::{Analysis, Cursor, Diagnostic, Edit, OutlineItem, Span};
use kart8_console::cart::Format;
use lsp_types::{Location, Position, Range, TextEdit, Uri, WorkspaceEdit};

use super::documents::{Documents, EditedFiles, identity};
use crate::project::{reference, suites};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Extent {
    CartAlone,
    WithTests,
}

pub struct AnalysedCart {
    pub analysis: Analysis,
    pub extent: Extent,
    pub files: EditedFiles,
    /// Of each of the analysis's files.
    pub identities: Vec<PathBuf>,
    uris: Vec<Option<Uri>>,
    diagnostics: OnceCell<Vec<Diagnostic>>,
}

impl AnalysedCart {
    pub fn new(path: &Path, extent: Extent, documents: &Documents) -> Self {
        let (files, name) = documents.around(path);
        let mut tests = Vec::new();
        if extent == Extent::WithTests && Format::of(&name) != Some(Format::Lua) {
            tests.extend(suites::find(&[path.to_owned()]).into_iter().flatten().flat_map(|suite| suite.files));
        }
        let analysis = Analysis::with_scripts(&files, &name, &tests, &reference::test_names());
        let paths: Vec<_> = analysis.files().iter().map(|file| files.folder.join(&file.path)).collect();
        Self {
            analysis,
            extent,
            files,
            identities: paths.iter().map(|path| identity(path)).collect(),
            uris: paths.iter().map(|path| documents.uri(path)).collect(),
            diagnostics: OnceCell::new(),
        }
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.diagnostics.get_or_init(|| self.analysis.diagnostics())
    }

    pub fn outline_of(&self, file: usize) -> Vec<OutlineItem> {
        let mut items = self.analysis.outline();
        items.retain(|item| item.span.file == file);
        // A file may be included twice.
        items.sort_by_key(|item| item.name_span);
        items.dedup();
        items
    }

    pub fn file_number(&self, identity: &Path) -> Option<usize> {
        self.identities.iter().position(|known| known == identity)
    }

    /// A file's path among the cart's, as the editor would spell it.
    pub fn path(&self, file: usize) -> PathBuf {
        let path = &self.analysis.files()[file].path;
        if path.starts_with("..") { self.identities[file].clone() } else { self.files.folder.join(path) }
    }

    pub fn uri(&self, file: usize) -> Option<&Uri> {
        self.uris[file].as_ref()
    }

    /// A position past the end of its line, or inside a character, counts as that line's or character's end.
    pub fn cursor(&self, file: usize, position: Position) -> Cursor {
        let source = &self.analysis.files()[file];
        let line = source.line(position.line as usize);
        let mut column = 0;
        for (offset, character) in source.text[line.clone()].char_indices() {
            if column >= position.character as usize {
                return Cursor { file, offset: line.start + offset };
            }
            column += character.len_utf16();
        }
        Cursor { file, offset: line.end }
    }

    pub fn position(&self, file: usize, offset: usize) -> Position {
        let source = &self.analysis.files()[file];
        let line = source.line_at(offset);
        let before = &source.text[source.line(line).start..offset];
        let column = if before.is_ascii() { before.len() } else { before.encode_utf16().count() };
        Position::new(line as u32, column as u32)
    }

    pub fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.file, span.start), self.position(span.file, span.end))
    }

    pub fn location(&self, span: Span) -> Option<Location> {
        Some(Location::new(self.uri(span.file)?.clone(), self.range(span)))
    }

    /// Adds those of `edits` that it lacks to `all`.
    pub fn add_edits(&self, edits: &[Edit], all: &mut WorkspaceEdit) {
        #[expect(clippy::mutable_key_type, reason = "the protocol's own type, whose hash is that of its text")]
        let changes = all.changes.get_or_insert_with(HashMap::new);
        for edit in edits {
            if let Some(Location { uri, range }) = self.location(edit.span) {
                changes.entry(uri).or_default().push(TextEdit::new(range, edit.text.clone()));
            }
        }
        for edits in changes.values_mut() {
            edits.sort_by_key(|edit| edit.range.start);
            edits.dedup();
        }
    }
}
