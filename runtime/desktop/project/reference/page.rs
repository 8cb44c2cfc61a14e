//! The layout of the reference page.

use super::signature::Signature;

pub const PAGE: &str = include_str!("../../../../docs/api.md");

/// A `###` heading, a `text` block of signatures, a description and a `lua` block.
pub struct Entry<'a> {
    pub signatures: Vec<Signature<'a>>,
    pub description: &'a str,
    pub example: &'a str,
}

impl<'a> Entry<'a> {
    fn parse(section: &'a str) -> Option<Self> {
        let (signatures, rest) = section.split_once("```text\n")?.1.split_once("```\n")?;
        let (description, rest) = rest.split_once("```lua\n")?;
        Some(Self {
            signatures: signatures.lines().map(Signature::parse).collect::<Option<_>>()?,
            description: description.trim(),
            example: rest.split_once("```")?.0,
        })
    }

    /// The functions that it documents, each once.
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        let mut names: Vec<_> = self.signatures.iter().flat_map(|signature| signature.names.clone()).collect();
        names.sort_unstable();
        names.dedup();
        names.into_iter()
    }
}

/// # Panics
/// If an entry is malformed. The page is built in, and the tests read all of it.
pub fn entries(page: &str) -> impl Iterator<Item = Entry<'_>> {
    page.split("\n### ")
        .skip(1)
        .map(|section| Entry::parse(section).unwrap_or_else(|| panic!("malformed entry: {section}")))
}

/// The names and values in the table of glyph constants, whose cells read `name = value`.
pub fn constants(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let chapter = page.split("\n## ").filter(|chapter| chapter.starts_with("Glyph constants"));
    chapter.flat_map(|chapter| chapter.split('`')).filter_map(|span| span.split_once(" = "))
}

/// The rows of a page's tables whose first cell is a call, as that call and the second cell.
pub fn call_rows(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let rows = page.lines().filter_map(|line| line.strip_prefix("| `")?.strip_suffix(" |")?.split_once("` | "));
    rows.filter(|(call, _)| call.ends_with(')'))
}

/// Links lead to other parts of the manual, which an editor cannot follow.
pub fn without_links(text: &str) -> String {
    let link =
        text.split_once("](").and_then(|(before, after)| Some((before.rsplit_once('[')?, after.split_once(')')?.1)));
    match link {
        Some(((before, label), after)) => format!("{before}{label}{}", without_links(after)),
        None => text.to_owned(),
    }
}
