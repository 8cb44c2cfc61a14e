//! What keeps a cart from starting.

use super::Analysis;
use super::diagnostic::Diagnostic;
use crate::api::PREDECLARED;
use crate::dialect::mistake::SyntaxError;
use crate::dialect::{ENVIRONMENT, Program};
use crate::lua::Runtime;

impl Analysis {
    pub(super) fn include_errors(&self) -> Vec<Diagnostic> {
        let failed = self.inclusions().filter_map(|(inclusion, span)| Some((inclusion.outcome.as_ref().err()?, span)));
        failed.map(|(message, span)| Diagnostic::error(span, message)).collect()
    }

    pub(super) fn errors(&self) -> Vec<Diagnostic> {
        let mut errors = self.load_errors.clone();
        errors.extend(self.code.syntax.errors.iter().map(|error| self.diagnose(error)));
        // An earlier mistake in its function may have cost a jump the loop or the label that it needs.
        let mut mistakes: Vec<_> = self.code.syntax.errors.iter().map(|error| error.offset).collect();
        mistakes.sort_unstable();
        for error in &self.code.index.errors {
            let function = self.code.function_at(error.offset).map(|function| &self.code.index.functions[function]);
            let start = function.map_or(0, |function| self.code.token(function.tokens.start).start as usize);
            let next_mistake = mistakes.get(mistakes.partition_point(|&offset| offset < start));
            if next_mistake.is_none_or(|&offset| offset > error.offset) {
                errors.push(self.diagnose(error));
            }
        }
        if errors.is_empty() {
            errors.extend(self.compile().map(|error| self.diagnose(&error)));
        }
        errors
    }

    /// Lua's own compiler has rules and limits of its own, such as 200 locals in a function.
    fn compile(&self) -> Option<SyntaxError> {
        let program = Program::parse(self.sources[0].clone()).ok()?;
        let outer_names: Vec<_> = PREDECLARED.iter().map(|name| name.as_bytes()).chain([ENVIRONMENT]).collect();
        let emitted = program.emit(&outer_names);
        let (line, message) = Runtime::new().load(&emitted.text, 0, &|line| emitted.operator_on(line)).err()?;
        Some(program.mistake_on(&emitted, line, &message))
    }

    /// Marks the token that the mistake starts in, as far as its first line goes.
    fn diagnose(&self, SyntaxError { offset, message, .. }: &SyntaxError) -> Diagnostic {
        let token = self.code.syntax.tokens.get(self.code.tokens_before(*offset) as usize);
        let end = token.filter(|token| token.start as usize == *offset).map_or(offset + 1, |token| token.end as usize);
        let unit = self.code.units.partition_point(|unit| unit.start <= *offset) - 1;
        let message = if message.is_ascii() { message.clone() } else { self.sources[unit].restore_typed(message) };
        Diagnostic::error(self.layout.first_line_of(self.layout.span(*offset..end)), message)
    }
}
