//! What comments say: about the code below them, or to the analysis.

use std::ops::Range;

use super::Analysis;
use super::file::Span;
use crate::dialect::token::TokenIndex;

/// Begins a comment that speaks to the analysis.
pub const DIRECTIVE: &str = "kart8:";
/// The comment that parts two tabs.
const TAB_SEPARATOR: &str = "-->8";

/// A comment such as `-- kart8: ignore unused-local`.
pub struct Directive<'a> {
    pub span: Span,
    pub verb: &'a str,
    pub words: Vec<&'a str>,
}

impl Analysis {
    pub(super) fn directives(&self) -> impl Iterator<Item = Directive<'_>> {
        self.code.syntax.comments.iter().filter_map(|comment| {
            let span = self.layout.span(comment.clone());
            let request = inside(self.layout.text(span)).trim_start().strip_prefix(DIRECTIVE)?;
            // A reason may follow a second `--`.
            let words = request.split([' ', '\t', ',']).filter(|word| !word.is_empty());
            let mut words = words.take_while(|word| !word.starts_with("--"));
            Some(Directive { span, verb: words.next().unwrap_or_default(), words: words.collect() })
        })
    }

    /// The names that `-- kart8: global` comments declare.
    pub(super) fn declared_globals(&self) -> impl Iterator<Item = &str> {
        self.directives().filter(|directive| directive.verb == "global").flat_map(|directive| directive.words)
    }

    /// Whether only blanks come before it on its line.
    pub(super) fn begins_line(&self, span: Span) -> bool {
        self.files()[span.file].line_before(span.start).trim_ascii_start().is_empty()
    }

    /// The comment, if any, that a cursor at `offset` is inside.
    pub(super) fn comment_at(&self, offset: usize) -> Option<&Range<usize>> {
        let comments = &self.code.syntax.comments;
        let comment = comments[..comments.partition_point(|comment| comment.start < offset)].last()?;
        let is_closed = is_long(&self.code.text[comment.clone()]) && self.code.text[comment.end - 1] == b']';
        (offset < comment.end || (offset == comment.end && !is_closed)).then_some(comment)
    }

    /// The comments on the lines right above `token`'s, or else one at the end of its line.
    pub(super) fn documentation(&self, token: TokenIndex) -> String {
        let comments = &self.code.syntax.comments;
        let following = comments.partition_point(|comment| comment.start < self.code.token(token).start as usize);
        let (file, own_line) = self.layout.line_of(self.span_of(token));
        let mut line = own_line;
        let mut parts = Vec::new();
        for comment in comments[..following].iter().rev() {
            let span = self.layout.span(comment.clone());
            let text = self.layout.text(span);
            let is_right_above = span.file == file && self.files()[file].line_at(span.end) + 1 == line;
            if !is_right_above || !self.begins_line(span) || text.trim_end() == TAB_SEPARATOR {
                break;
            }
            line = self.layout.line_of(span).1;
            parts.push(text);
        }
        if parts.is_empty()
            && let Some(span) = comments.get(following).map(|comment| self.layout.span(comment.clone()))
            && self.layout.line_of(span) == (file, own_line)
        {
            parts.push(self.layout.text(span));
        }
        let lines = parts.into_iter().rev().flat_map(|text| inside(text).split('\n')).map(str::trim);
        let lines: Vec<_> = lines.filter(|line| !line.starts_with(DIRECTIVE)).collect();
        lines.join("\n").trim().to_owned()
    }
}

fn is_long(comment: &[u8]) -> bool {
    comment.strip_prefix(b"--[").is_some_and(|rest| rest.iter().find(|&&byte| byte != b'=') == Some(&b'['))
}

/// A comment without the signs that make it one.
fn inside(comment: &str) -> &str {
    if !is_long(comment.as_bytes()) {
        return comment.trim_start_matches(['-', '/']);
    }
    let opener = comment[3..].find('[').map_or(0, |level| level + 4);
    comment.get(opener..comment.len().saturating_sub(opener - 2)).unwrap_or_default().trim_end_matches('-')
}
