//! What is wrong or doubtful, and how to mend it.

use super::file::Span;

/// An error or a warning. Its texts quote the cart: make them harmless before they reach a terminal or a page.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How grave it is.
    pub severity: Severity,
    /// What a comment can silence it by.
    pub rule: Option<Rule>,
    /// One sentence.
    pub message: String,
    /// The way out.
    pub advice: Option<String>,
    /// Where it first shows.
    pub span: Span,
    /// Where else it shows.
    pub repeats: Vec<Span>,
    /// The name that it is about.
    pub name: Option<String>,
    /// The name that was probably meant.
    pub suggestion: Option<String>,
    /// Edits that mend it, where the cure is plain.
    pub fix: Option<QuickFix>,
}

/// How grave a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The cart cannot start.
    Error,
    /// The cart is too large for PICO-8, though it runs here.
    OverLimit,
    /// Probably a mistake.
    Warning,
}

/// A kind of warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// A global is read, and nothing assigns it.
    UndefinedGlobal,
    /// A function is never called, and its name is nearly a callback's.
    MisspeltCallback,
    /// A global is assigned and never read, and its name is nearly another variable's.
    MisspeltWrite,
    /// A field is only read or only assigned, and its name is nearly another field's.
    MisspeltField,
    /// A function replaces one of the same name that nothing has used.
    DuplicateFunction,
    /// A local is never read.
    UnusedLocal,
    /// A built-in is called, though its name has been given a value that is no function.
    OverwrittenBuiltIn,
    /// A numeral does not fit in 16.16 bits.
    NumberRange,
    /// The code uses a part of Lua's standard library that the console lacks.
    StandardLua,
    /// A built-in gets a constant of the wrong type or range.
    BadArgument,
    /// `dset` or `dget` is called, and `cartdata` never.
    NoCartdata,
    /// PICO-8 refuses what is accepted here.
    NotPico8,
    /// The code fits only as tightly as it is compressed here.
    TightFit,
    /// A `kart8:` comment cannot be understood.
    BadComment,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Self] = &[
        Self::UndefinedGlobal,
        Self::MisspeltCallback,
        Self::MisspeltWrite,
        Self::MisspeltField,
        Self::DuplicateFunction,
        Self::UnusedLocal,
        Self::OverwrittenBuiltIn,
        Self::NumberRange,
        Self::StandardLua,
        Self::BadArgument,
        Self::NoCartdata,
        Self::NotPico8,
        Self::TightFit,
        Self::BadComment,
    ];

    /// As comments and reports spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::UndefinedGlobal => "undefined-global",
            Self::MisspeltCallback => "misspelt-callback",
            Self::MisspeltWrite => "misspelt-write",
            Self::MisspeltField => "misspelt-field",
            Self::DuplicateFunction => "duplicate-function",
            Self::UnusedLocal => "unused-local",
            Self::OverwrittenBuiltIn => "overwritten-built-in",
            Self::NumberRange => "number-range",
            Self::StandardLua => "standard-lua",
            Self::BadArgument => "bad-argument",
            Self::NoCartdata => "no-cartdata",
            Self::NotPico8 => "not-pico-8",
            Self::TightFit => "tight-fit",
            Self::BadComment => "bad-comment",
        }
    }
}

/// Edits that belong together, none of which overlap.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QuickFix {
    /// For a menu.
    pub title: String,
    /// What it changes.
    pub edits: Vec<Edit>,
}

/// New text for a span.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Edit {
    /// What goes.
    pub span: Span,
    /// What comes in its place.
    pub text: String,
}

impl Edit {
    pub(super) fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub(super) fn before(span: Span, text: impl Into<String>) -> Self {
        Self::new(Span { end: span.start, ..span }, text)
    }

    pub(super) fn after(span: Span, text: impl Into<String>) -> Self {
        Self::new(Span { start: span.end, ..span }, text)
    }
}

impl Diagnostic {
    pub(super) fn error(span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            rule: None,
            message: message.into(),
            advice: None,
            span,
            repeats: Vec::new(),
            name: None,
            suggestion: None,
            fix: None,
        }
    }

    pub(super) fn warning(rule: Rule, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, rule: Some(rule), ..Self::error(span, message) }
    }

    pub(super) fn about(self, name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..self }
    }

    pub(super) fn advising(self, advice: impl Into<String>) -> Self {
        Self { advice: Some(advice.into()), ..self }
    }

    pub(super) fn fixed_by(self, title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self { fix: Some(QuickFix { title: title.into(), edits }), ..self }
    }

    /// Offers another name for the one at each of its spans.
    pub(super) fn suggesting(self, name: &str) -> Self {
        let edits = self.spans().map(|span| Edit::new(span, name)).collect();
        let suggested = Self { suggestion: Some(name.to_owned()), ..self };
        suggested.advising(format!("did you mean `{name}`?")).fixed_by(format!("Change to `{name}`"), edits)
    }

    /// [`span`](Self::span), then the [`repeats`](Self::repeats).
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        std::iter::once(self.span).chain(self.repeats.iter().copied())
    }
}
