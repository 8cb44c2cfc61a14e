//! Warnings that the author has asked not to see.

use std::collections::{HashMap, HashSet};

use super::Analysis;
use super::comments::DIRECTIVE;
use super::diagnostic::{Diagnostic, Edit, QuickFix, Rule, Severity};
use super::file::Span;
use crate::dialect::token::Kind;

/// Begins a file that only describes code to the Lua language server.
const DEFINITIONS_FILE: &str = "---@meta";

/// For a line of a file or for all of it, a list of rules for each comment. An empty list stands for every warning.
type Silenced = HashMap<(usize, Option<usize>), Vec<Vec<Rule>>>;

impl Analysis {
    /// Also drops those on a line with an error, which is probably half typed, and adds those about the comments.
    pub(super) fn without_silenced(&self, mut warnings: Vec<Diagnostic>, errors: &[Diagnostic]) -> Vec<Diagnostic> {
        let silenced = self.read_silencers(&mut warnings);
        let broken_lines: HashSet<_> = errors.iter().map(|error| self.layout.line_of(error.span)).collect();
        warnings.retain_mut(|warning| {
            if warning.severity != Severity::Warning {
                return true;
            }
            let is_shown = |span: &Span| {
                let (file, line) = self.layout.line_of(*span);
                let mut lists = [Some(line), None].into_iter().filter_map(|line| silenced.get(&(file, line))).flatten();
                let is_echo = warning.rule.is_some() && broken_lines.contains(&(file, line));
                !is_echo
                    && !lists.any(|rules| rules.is_empty() || warning.rule.is_some_and(|rule| rules.contains(&rule)))
            };
            let shown: Vec<_> = warning.spans().filter(is_shown).collect();
            let Some((&first, rest)) = shown.split_first() else { return false };
            warning.span = first;
            warning.repeats = rest.to_vec();
            true
        });
        warnings
    }

    fn read_silencers(&self, warnings: &mut Vec<Diagnostic>) -> Silenced {
        let mut silenced = Silenced::new();
        for (index, file) in self.files().iter().enumerate() {
            if file.text.starts_with(DEFINITIONS_FILE) {
                silenced.entry((index, None)).or_default().push(Vec::new());
            }
        }
        for directive in self.directives() {
            let (file, line) = self.layout.line_of(directive.span);
            let lines = match directive.verb {
                "global" => continue,
                "ignore-file" => vec![None],
                "ignore" if self.begins_line(directive.span) => vec![Some(line), Some(self.next_code_line(file, line))],
                "ignore" => vec![Some(line)],
                verb => {
                    // Most other comments that begin so are prose, such as a cart's title.
                    if strsim::osa_distance(verb, "ignore") <= 2 || strsim::osa_distance(verb, "global") <= 2 {
                        let warning = Diagnostic::warning(
                            Rule::BadComment,
                            directive.span,
                            format!("`{verb}` means nothing here"),
                        );
                        warnings.push(warning.advising("write `ignore`, `ignore-file` or `global`"));
                    }
                    continue;
                }
            };
            let mut rules = Vec::new();
            for &word in &directive.words {
                match Rule::ALL.iter().find(|rule| rule.name() == word) {
                    Some(&rule) => rules.push(rule),
                    None => warnings.push(unknown_rule(directive.span, word)),
                }
            }
            if rules.is_empty() == directive.words.is_empty() {
                for line in lines {
                    silenced.entry((file, line)).or_default().push(rules.clone());
                }
            }
        }
        silenced
    }

    /// The first line after `line` that is not another of these comments.
    fn next_code_line(&self, file: usize, line: usize) -> usize {
        let is_directive = |line: &usize| {
            let text = self.layout.text(self.layout.line_span(file, *line));
            text.strip_prefix("--").is_some_and(|rest| rest.trim_start().starts_with(DIRECTIVE))
        };
        line + 1 + (line + 1..).take(Rule::ALL.len()).take_while(is_directive).count()
    }

    /// The comments that would silence a warning at `span`, which is one of its spans.
    pub fn silencers(&self, warning: &Diagnostic, span: Span) -> Vec<QuickFix> {
        let Some(rule) = warning.rule else { return Vec::new() };
        let (file, line) = self.layout.line_of(span);
        let line = self.layout.line_span(file, line);
        if let Some(offset) = self.layout.offset(line.cursor()) {
            let token = self.code.token_before(offset).map(|token| self.code.token(token));
            let is_in_string = token.is_some_and(|token| token.kind == Kind::Text && offset < token.end as usize);
            if is_in_string || self.comment_at(offset).is_some() {
                return Vec::new();
            }
        }
        let file = &self.files()[file];
        let comment = |title: String, request: String| {
            let text = format!("-- {DIRECTIVE} {request}{}{}", file.line_ending(), file.line_before(line.start));
            QuickFix { title, edits: vec![Edit::before(line, text)] }
        };
        let mut fixes = Vec::new();
        if let (Rule::UndefinedGlobal, Some(name)) = (rule, &warning.name) {
            fixes.push(comment(format!("Declare `{name}` as a global"), format!("global {name}")));
        }
        fixes.push(comment(format!("Ignore {} on this line", rule.name()), format!("ignore {}", rule.name())));
        fixes
    }
}

fn unknown_rule(span: Span, word: &str) -> Diagnostic {
    let names: Vec<_> = Rule::ALL.iter().map(|rule| rule.name()).collect();
    Diagnostic::warning(Rule::BadComment, span, format!("there is no rule called `{word}`"))
        .advising(format!("the rules are {}", names.join(", ")))
}
