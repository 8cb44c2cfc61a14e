//! Signatures, and how the Lua language server spells them.

/// A line such as `name, alias(x: number, y?: number) -> sum: number`. Its types are the language server's.
pub struct Signature<'a> {
    pub names: Vec<&'a str>,
    parameters: Vec<Slot<'a>>,
    results: Vec<Slot<'a>>,
    /// What follows the arrow.
    pub returns: &'a str,
}

/// A parameter or a result. A result's name may be empty.
struct Slot<'a> {
    name: &'a str,
    kind: &'a str,
}

impl<'a> Signature<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let (call, results) = line.split_once(" -> ").unwrap_or((line, ""));
        let (names, parameters) = call.strip_suffix(')')?.split_once('(')?;
        let signature = Self {
            names: names.split(", ").collect(),
            parameters: slots(parameters),
            results: slots(results),
            returns: results,
        };
        signature.parameters.iter().all(|parameter| !parameter.name.is_empty()).then_some(signature)
    }

    pub fn annotations(&self) -> impl Iterator<Item = String> {
        let generics = self.generics();
        let generics = (!generics.is_empty()).then(|| format!("@generic {}", generics.join(", ")));
        let parameters = self.parameters.iter().map(|Slot { name, kind }| format!("@param {name} {kind}"));
        let results =
            self.results.iter().map(|Slot { name, kind }| format!("@return {kind} {name}").trim_end().to_owned());
        generics.into_iter().chain(parameters).chain(results)
    }

    /// Each as the page writes it.
    pub fn parameters(&self) -> Vec<String> {
        self.parameters.iter().map(|Slot { name, kind }| format!("{name}: {kind}")).collect()
    }

    pub fn declaration(&self, name: &str) -> String {
        let parameters = Vec::from_iter(self.parameters.iter().map(|parameter| parameter.name.trim_end_matches('?')));
        format!("function {name}({}) end\n", parameters.join(", "))
    }

    pub fn overload(&self) -> String {
        let parameters = self.parameters();
        let results = Vec::from_iter(self.results.iter().map(|result| result.kind));
        let colon = if results.is_empty() { "" } else { ": " };
        format!("@overload fun({}){colon}{}", parameters.join(", "), results.join(", "))
    }

    /// A type that is one capital letter stands for any type.
    fn generics(&self) -> Vec<&'a str> {
        let words = self.parameters.iter().flat_map(|parameter| parameter.kind.split(|c: char| !c.is_alphabetic()));
        let mut letters: Vec<_> = words.filter(|word| matches!(word.as_bytes(), [b'A'..=b'Z'])).collect();
        letters.sort_unstable();
        letters.dedup();
        letters
    }
}

/// Splits a list at the commas that no bracket encloses.
fn slots(list: &str) -> Vec<Slot<'_>> {
    let mut depth = 0;
    let items = list.split(move |character| {
        depth += i32::from(matches!(character, '(' | '<')) - i32::from(matches!(character, ')' | '>'));
        character == ',' && depth == 0
    });
    let slot = |item| match str::split_once(item, ": ") {
        Some((name, kind)) if !name.contains('(') => Slot { name, kind },
        _ => Slot { name: "", kind: item },
    };
    items.map(str::trim).filter(|item| !item.is_empty()).map(slot).collect()
}
