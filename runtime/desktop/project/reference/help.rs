//! What the manual says of one name.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::page::{self, PAGE, without_links};

const TESTING_PAGE: &str = include_str!("../../../../docs/testing.md");
/// The table in which a test also finds its functions.
const TEST_TABLE: &str = "test";

#[derive(Clone, Default)]
pub struct Help {
    /// The ways to call it.
    pub usages: Vec<Usage>,
    /// Markdown.
    pub description: String,
    pub example: Option<&'static str>,
}

#[derive(Clone)]
pub struct Usage {
    pub name: String,
    pub parameters: Vec<String>,
    /// Empty if nothing, or nothing known.
    pub returns: &'static str,
}

impl Usage {
    pub fn label(&self) -> String {
        let arrow = if self.returns.is_empty() { "" } else { " -> " };
        format!("{}({}){arrow}{}", self.name, self.parameters.join(", "), self.returns)
    }
}

/// For a function of the API, or a glyph that is a constant.
pub fn help(name: &str) -> Option<&'static Help> {
    static ALL: LazyLock<HashMap<&str, Help>> = LazyLock::new(read_api);
    ALL.get(name)
}

fn read_api() -> HashMap<&'static str, Help> {
    let mut all = HashMap::new();
    for entry in page::entries(PAGE) {
        for name in entry.names() {
            let signatures = entry.signatures.iter().filter(|signature| signature.names.contains(&name));
            let usages = signatures.map(|signature| Usage {
                name: name.to_owned(),
                parameters: signature.parameters(),
                returns: signature.returns,
            });
            let description = without_links(entry.description);
            all.insert(name, Help { usages: usages.collect(), description, example: Some(entry.example) });
        }
    }
    for (glyph, value) in page::constants(PAGE) {
        let role = if value.contains('.') { "a pattern for `fillp`" } else { "a button's number" };
        all.insert(glyph, Help { description: format!("`{glyph}` is `{value}`, {role}."), ..Help::default() });
    }
    all
}

/// For a function that the console calls.
pub fn callback_help(name: &str) -> Option<Help> {
    let help = row_help(PAGE, name).filter(|_| name.starts_with('_'))?;
    Some(Help { description: format!("Called by the console: {}", help.description), ..help })
}

/// For a function that `kart8 test` offers.
pub fn test_help(name: &str) -> Option<Help> {
    row_help(TESTING_PAGE, name)
}

/// The locals that a test file starts with.
pub fn test_names() -> Vec<&'static str> {
    let functions = page::call_rows(TESTING_PAGE).filter_map(|(call, _)| call.split('(').next());
    functions.chain([TEST_TABLE]).collect()
}

fn row_help(page: &'static str, name: &str) -> Option<Help> {
    page::call_rows(page).find_map(|(call, description)| {
        let parameters = call.strip_prefix(name)?.strip_prefix('(')?.strip_suffix(')')?;
        let parameters = parameters.split(", ").filter(|word| !word.is_empty()).map(str::to_owned).collect();
        let usage = Usage { name: name.to_owned(), parameters, returns: "" };
        Some(Help { usages: vec![usage], description: format!("{description}."), example: None })
    })
}
