//! Where code calls the console's functions, for tools that follow the files which it names.

use std::ops::Range;

use super::Program;
use super::token::{Binary, Kind, Token};
use super::tree::{Statement, StatementKind};
use crate::hardware::fix::Operator;

/// Ranges are of the source's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ApiCall {
    pub range: Range<usize>,
    /// `None` for an argument that is more than a string or a numeral.
    pub arguments: Vec<Option<Range<usize>>>,
    /// It is a statement of the top level or of `_init`, outside any branch or loop.
    pub runs_at_start: bool,
}

impl Program {
    /// The calls of the global `function`, in the order of the code. There are none if the code redefines it.
    pub fn calls_of(&self, function: &str) -> Vec<ApiCall> {
        let mut uses = self.global_uses();
        uses.retain(|it| it.name == function);
        if uses.iter().any(|it| it.is_assignment) {
            return Vec::new();
        }
        let at_start: Vec<_> = self.statements_at_start().map(|statement| self.extent(statement)).collect();
        let call = |offset: usize| {
            let after_name = self.tokens.partition_point(|token| token.start as usize <= offset);
            let (arguments, end) = arguments(&self.tokens[after_name..])?;
            let runs_at_start = at_start.contains(&(offset..end));
            Some(ApiCall { range: offset..end, arguments: arguments.into_iter().map(literal).collect(), runs_at_start })
        };
        uses.iter().filter_map(|it| call(it.offset)).collect()
    }

    fn statements_at_start(&self) -> impl Iterator<Item = &Statement> {
        let in_init = self.statements.iter().flat_map(|statement| match &statement.kind {
            StatementKind::Function { path, function } if self.spelling(path.start) == b"_init" => &function.body[..],
            _ => &[],
        });
        self.statements.iter().chain(in_init)
    }

    fn extent(&self, statement: &Statement) -> Range<usize> {
        let Range { start, end } = statement.tokens;
        self.tokens[start as usize].start as usize..self.tokens[end as usize - 1].end as usize
    }
}

/// The arguments that `tokens` begin with, and the offset at which they end.
fn arguments(tokens: &[Token]) -> Option<(Vec<&[Token]>, usize)> {
    match tokens.first()?.kind {
        Kind::Text => return Some((vec![&tokens[..1]], tokens[0].end as usize)),
        Kind::OpenParen => {}
        _ => return None,
    }
    let (mut arguments, mut start, mut depth) = (Vec::new(), 1, 0);
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::OpenParen | Kind::OpenBrace | Kind::OpenBracket => depth += 1,
            Kind::Comma | Kind::CloseParen if depth == 1 => {
                arguments.extend(Some(&tokens[start..index]).filter(|argument| !argument.is_empty()));
                start = index + 1;
                if token.kind == Kind::CloseParen {
                    return Some((arguments, token.end as usize));
                }
            }
            Kind::CloseParen | Kind::CloseBrace | Kind::CloseBracket => depth -= 1,
            _ => {}
        }
    }
    None
}

fn literal(tokens: &[Token]) -> Option<Range<usize>> {
    const MINUS: Kind = Kind::Binary(Binary::Numeric(Operator::Subtract));
    match tokens {
        [last @ Token { kind: Kind::Text | Kind::Number(_), .. }]
        | [Token { kind: MINUS, .. }, last @ Token { kind: Kind::Number(_), .. }] => {
            Some(tokens[0].start as usize..last.end as usize)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cart::Source;

    fn calls(code: &str) -> Vec<(Vec<Option<&str>>, bool)> {
        let calls = Program::parse(Source::plain("test", code.into())).unwrap().calls_of("load");
        let spell = |call: &ApiCall| call.arguments.iter().map(|range| Some(&code[range.clone()?])).collect();
        calls.iter().map(|call| (spell(call), call.runs_at_start)).collect()
    }

    #[test]
    fn only_strings_and_numerals_are_literal() {
        assert_eq!(calls("load('a',f(1,2),-3,'b'..c)"), [(vec![Some("'a'"), None, Some("-3"), None], true)]);
        assert_eq!(calls("function _init() load'a' if (x) load() end"), [(vec![Some("'a'")], true), (vec![], false)]);
    }

    #[test]
    fn the_carts_own_functions_do_not_count() {
        for code in ["function load() end load'a'", "local load=f load'a'", "t.load'a' f(load)", "--load'a'"] {
            assert_eq!(calls(code), [], "{code}");
        }
    }
}
