//! The edited program's function literals, and the variables that their closures need.

use std::collections::HashMap;

use super::scope::Scope;
use crate::board::chunks::{Chunk, Version};
use crate::cart::p8scii;
use crate::lua::{Code, Runtime, Variable};
use crate::machine::boot::top_level_variable;

/// The edited program, compiled into the running machine. Functions are given by their indices in its symbol table.
pub struct NewCode<'v> {
    version: &'v Version,
    pub scope: Scope<'v>,
    literals: HashMap<usize, Code<'v>>,
    by_identity: HashMap<u64, usize>,
    /// Those that are declared at the top level, and the only ones of their names there.
    by_name: HashMap<&'v str, Option<usize>>,
}

impl<'v> NewCode<'v> {
    pub fn new(chunk: &'v Chunk, top_level: Code<'v>) -> Self {
        let version = &*chunk.version;
        let mut literals = HashMap::new();
        let mut pending: Vec<_> = top_level.children().collect();
        while let Some(code) = pending.pop() {
            pending.extend(code.children());
            literals.extend(chunk.function_on(code.site().line).map(|function| (function, code)));
        }
        let by_identity = literals.keys().map(|&function| (version.identity(function), function)).collect();
        let mut by_name = HashMap::new();
        for (index, function) in version.symbols().functions.iter().enumerate() {
            if let Some(name) = &function.name
                && function.parent.is_none()
                && function.captured_locals.is_empty()
            {
                by_name.entry(name.as_str()).and_modify(|only| *only = None).or_insert(Some(index));
            }
        }
        Self { version, scope: Scope::of(&version.program), literals, by_identity, by_name }
    }

    /// What has become of a function of any earlier version. One that was deleted comes back with its name.
    pub fn successor(&self, version: &Version, function: usize) -> Option<usize> {
        self.by_identity.get(&version.identity(function)).copied().or_else(|| {
            let function = &version.symbols().functions[function];
            *self.by_name.get(function.name.as_deref().filter(|_| function.parent.is_none())?)?
        })
    }

    pub fn literal(&self, function: usize) -> Code<'v> {
        self.literals[&function]
    }

    /// The variables for a closure of a function. `local` finds those that are not top-level.
    pub fn variables(
        &self,
        lua: &'v Runtime,
        function: usize,
        mut local: impl FnMut(&[u8]) -> Result<Option<Variable<'v>>, String>,
    ) -> Result<Vec<Variable<'v>>, String> {
        let info = &self.version.symbols().functions[function];
        let mut variables = Vec::new();
        for name in self.literal(function).captured_names() {
            let variable = if info.captured_locals.iter().any(|captured| captured == name) {
                local(name)?
            } else {
                let ordinal = self.scope.ordinal(name, info.top_level_statement);
                ordinal.map(|ordinal| top_level_variable(lua, name, ordinal))
            };
            variables.push(variable.ok_or_else(|| {
                format!(
                    "{} now uses the local '{}', which its closures do not hold",
                    info.title(),
                    p8scii::encode(name)
                )
            })?);
        }
        Ok(variables)
    }
}
