//! Which top-level local a name means at each top-level statement.

use std::collections::HashMap;

use crate::dialect::Program;
use crate::machine::boot::outer_names;

pub struct Scope<'a> {
    /// For each declaration of a name: the first statement that sees it.
    declarations: HashMap<&'a [u8], Vec<usize>>,
    outer: Vec<&'static [u8]>,
}

impl<'a> Scope<'a> {
    pub fn of(program: &'a Program) -> Self {
        let mut declarations: HashMap<_, Vec<_>> = HashMap::new();
        for statement in 0..program.statement_count() {
            let (names, sees_them) = program.declared_by(statement);
            for name in names {
                declarations.entry(name).or_default().push(statement + usize::from(!sees_them));
            }
        }
        Self { declarations, outer: outer_names() }
    }

    /// Which local of that name the statement sees, 0 being one from outside the cart's code. `None` for a global.
    pub fn ordinal(&self, name: &[u8], statement: usize) -> Option<usize> {
        let declarations = self.declarations.get(name).map_or(&[][..], Vec::as_slice);
        let ordinal = declarations.partition_point(|&first_seen| first_seen <= statement);
        (ordinal > 0 || self.outer.contains(&name)).then_some(ordinal)
    }
}
