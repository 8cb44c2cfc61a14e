//! Help for the editor to show, as Markdown or as plain text.

use kart8_console::Fix;
use kart8_console::analysis::{Definition, NameKind, Subject};
use lsp_types::{Documentation, MarkupContent, MarkupKind};

use crate::platform::terminal::escape_controls;
use crate::project::reference::{self, Help, Usage};

pub struct Page {
    kind: MarkupKind,
    paragraphs: Vec<String>,
}

impl Page {
    pub fn new(kind: &MarkupKind) -> Self {
        Self { kind: kind.clone(), paragraphs: Vec::new() }
    }

    /// Our own Markdown, which reads well enough as plain text too.
    pub fn markdown(&mut self, text: &str) {
        self.paragraphs.push(text.to_owned());
    }

    /// The author's words, which must not become links, pictures or HTML.
    pub fn quote(&mut self, text: &str) {
        let text = escape_controls(text);
        if self.kind == MarkupKind::PlainText {
            return self.paragraphs.push(text);
        }
        let mut escaped = String::new();
        for character in text.chars() {
            match character {
                '\\' | '`' | '*' | '[' | ']' | '<' | '&' | '#' | '~' | '|' => escaped.push('\\'),
                '\n' => escaped.push_str("  "),
                _ => {}
            }
            escaped.push(character);
        }
        self.paragraphs.push(escaped);
    }

    pub fn code(&mut self, language: &str, code: &str) {
        let code = escape_controls(code.trim_end());
        if self.kind == MarkupKind::PlainText {
            return self.paragraphs.push(code);
        }
        let longest_run = code.split(|character| character != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run.max(2) + 1);
        self.paragraphs.push(format!("{fence}{language}\n{code}\n{fence}"));
    }

    /// All that is known of a name or a numeral.
    pub fn subject(&mut self, subject: &Subject) {
        let usages: Vec<_> = usages(subject).iter().map(Usage::label).collect();
        match subject {
            Subject::Number(number) => return self.number(*number),
            Subject::Defined(definition) => self.code("lua", &heading(definition, usages.first())),
            _ if usages.is_empty() => {}
            _ => self.code("lua", &usages.join("\n")),
        }
        self.explanation(subject);
        if let Some(example) = manual(subject).and_then(|help| help.example) {
            self.code("lua", example);
        }
        if let Subject::Defined(definition) = subject {
            if let Some(value) = definition.value.filter(|value| value.fraction() != 0) {
                self.number(value);
            }
            if let Some(tokens) = definition.tokens {
                self.markdown(&format!("{tokens} tokens"));
            }
        }
    }

    /// The author's comment and the manual's description.
    pub fn explanation(&mut self, subject: &Subject) {
        if let Subject::Defined(definition) = subject {
            self.quote(&definition.comment);
        }
        if let Some(help) = manual(subject) {
            self.markdown(&help.description);
        }
    }

    /// Sixteen binary places always end within sixteen decimal ones.
    fn number(&mut self, number: Fix) {
        let decimals = format!("{:.16}", number.to_f64());
        let exact = decimals.trim_end_matches('0').trim_end_matches('.');
        self.markdown(&format!("`{number:?}` in 16.16 bits, which is {exact}"));
    }

    pub fn finish(mut self) -> MarkupContent {
        self.paragraphs.retain(|paragraph| !paragraph.is_empty());
        MarkupContent { kind: self.kind, value: self.paragraphs.join("\n\n") }
    }

    pub fn into_documentation(self) -> Option<Documentation> {
        let content = self.finish();
        (!content.value.is_empty()).then_some(Documentation::MarkupContent(content))
    }
}

fn heading(definition: &Definition, usage: Option<&String>) -> String {
    match (usage, definition.kind, &definition.line) {
        (Some(usage), ..) => format!("function {usage}"),
        (_, NameKind::Parameter, _) => format!("(parameter) {}", definition.name),
        (_, NameKind::Global, Some(line)) => format!("(global) {line}"),
        (_, NameKind::Field, Some(line)) => format!("(field) {line}"),
        (_, _, Some(line)) => line.clone(),
        (_, _, None) => format!("(never assigned) {}", definition.name),
    }
}

fn manual(subject: &Subject) -> Option<Help> {
    match subject {
        Subject::BuiltIn(name) => reference::help(name).cloned().or_else(|| reference::callback_help(name)),
        Subject::Provided(name) => reference::test_help(name),
        Subject::Defined(definition) if definition.name.starts_with('_') => reference::callback_help(&definition.name),
        _ => None,
    }
}

/// The ways to call it. There are none if it is no function.
pub fn usages(subject: &Subject) -> Vec<Usage> {
    match subject {
        Subject::Defined(Definition { name, parameters: Some(parameters), .. }) => {
            vec![Usage { name: name.clone(), parameters: parameters.clone(), returns: "" }]
        }
        Subject::Defined(_) => Vec::new(),
        _ => manual(subject).map(|help| help.usages).unwrap_or_default(),
    }
}
