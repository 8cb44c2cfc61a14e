//! What `check` has found, sorted for showing.

use std::cmp::Reverse;
use std::path::PathBuf;

use kart8_console::analysis::{Analysis, Diagnostic, OutlineItem, Severity, Size};

use crate::project::Project;

/// Of errors, and of warnings.
pub const MOST_SHOWN: usize = 100;

pub struct Report {
    pub analysis: Analysis,
    /// The cart's folder as the user would write it.
    pub folder: PathBuf,
    pub errors: Vec<Diagnostic>,
    /// The limits that are passed.
    pub excesses: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// `None` if the code cannot even be split into tokens.
    pub size: Option<Size>,
}

impl Report {
    pub fn of(project: &Project) -> Self {
        let analysis = Analysis::of(&project.files, &project.files.cart);
        let found = analysis.diagnostics();
        let with = |severity| found.iter().filter(|it| it.severity == severity).take(MOST_SHOWN).cloned().collect();
        Self {
            folder: project.folder().to_owned(),
            errors: with(Severity::Error),
            excesses: with(Severity::OverLimit),
            warnings: with(Severity::Warning),
            size: analysis.is_measurable().then(|| analysis.size()),
            analysis,
        }
    }

    pub fn error_count(&self) -> usize {
        self.errors.len() + self.excesses.len()
    }

    /// One of the analysis's files, as the user would write it.
    pub fn path_of(&self, file: usize) -> String {
        self.folder.join(&self.analysis.files()[file].path).display().to_string()
    }

    pub fn file_sizes(&self) -> Vec<Size> {
        if self.size.is_some() { self.analysis.file_sizes() } else { Vec::new() }
    }

    /// The named functions, the largest first, each with its tokens and its line.
    pub fn functions(&self) -> Vec<(OutlineItem, usize, usize)> {
        let mut functions = Vec::new();
        for item in self.analysis.outline() {
            if let Some(tokens) = item.tokens {
                let line = self.analysis.files()[item.name_span.file].line_at(item.name_span.start) + 1;
                functions.push((item, tokens, line));
            }
        }
        functions.sort_by_key(|&(_, tokens, _)| Reverse(tokens));
        functions
    }
}
