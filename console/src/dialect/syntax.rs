//! Reading code, however broken it is.

use std::ops::Range;

use super::lexer::{self, Lexed, Names};
use super::mistake::{Liberty, SyntaxError};
use super::parser::{self, Grammar};
use super::token::Token;
use super::tree::Block;

/// What lies beside the trees of one or more stretches of a text.
#[derive(Default)]
pub struct Syntax {
    /// Those of each stretch end with an `EndOfCode`.
    pub tokens: Vec<Token>,
    pub comments: Vec<Range<usize>>,
    /// For each stretch, the lexer's and then the parser's.
    pub errors: Vec<SyntaxError>,
    pub liberties: Vec<Liberty>,
}

impl Syntax {
    /// Reads the statements of `text` from `start` to its end.
    pub fn read(&mut self, text: &[u8], start: usize) -> Block {
        self.read_as(Grammar::Statements, Names::Authors, text, start)
    }

    pub(super) fn read_as(&mut self, grammar: Grammar, names: Names, text: &[u8], start: usize) -> Block {
        let Lexed { mut tokens, comments, errors, damaged_lines } = lexer::lex(text, start, names);
        let first = self.tokens.len();
        self.tokens.append(&mut tokens);
        self.comments.extend(comments);
        self.errors.extend(errors);
        let parsed = parser::parse(grammar, text, &self.tokens, first, damaged_lines);
        self.errors.extend(parsed.errors);
        self.liberties.extend(parsed.liberties);
        parsed.statements
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lines of the errors, from 1.
    fn broken_lines(code: &str) -> Vec<usize> {
        let mut syntax = Syntax::default();
        syntax.read(code.as_bytes(), 0);
        let mut lines: Vec<_> = syntax.errors.iter().map(|error| code[..error.offset].split('\n').count()).collect();
        lines.sort_unstable();
        lines
    }

    #[test]
    fn each_mistake_is_one_error_and_hides_no_later_one() {
        let mistakes = [
            "x=1+*2",
            "x==1",
            "x",
            "f(1 2)",
            "f(a,,b)",
            "f(a g(),3)",
            "t={a=1 b=2 [3]=4}",
            "t[1,2]=3",
            "print('open)",
            "x='\\q'",
            "x=1..y",
            "x=1 ` y=2",
            "if x=1 then y=2 end",
            "if (x=1) y=2",
            "if x y=2",
            "if x y=2 end",
            "iff x then y=2 end",
            "if x then y=2 elseif z w=3 end",
            "while x then y=2 end",
            "for i=1 do y=2 end",
            "for i=1,2 y=2 end",
            "for in t do y=2 end",
            "local =1",
            "local x+=1",
            "function (a) y=2 end",
            "function t.() y=2 end",
            "function g(a b) y=2 end",
            "foreach(t,function(v) g(v end)",
            "x=1)",
            "f()=1",
            "goto 1",
        ];
        for mistake in mistakes {
            let code = format!("function f()\n{mistake}\nlocal ok=1\n{mistake}\nlocal ok=2\nend\nz=]");
            assert_eq!(broken_lines(&code), [2, 4, 7], "{mistake}");
        }
    }

    #[test]
    fn mistakes_that_span_lines_are_one_error_too() {
        assert_eq!(broken_lines("t={\n a=1\n b=2,\n c=3\n d=4\n}\nx=1"), [3, 5]);
        assert_eq!(broken_lines("function f()\n if x\n  y=1\n end\nend"), [3]);
        assert_eq!(broken_lines("function f()\n spr(1,\nend\nend\nx=1"), [3, 4]);
        assert_eq!(broken_lines("function f()\n x=1\n else\n y=1\nend"), [3]);
        assert_eq!(broken_lines("function f()\n if x then\n --[[ open"), [3]);
        assert_eq!(broken_lines("function f()\n if x then\n"), [1, 2]);
        assert_eq!(broken_lines(&"f(\n".repeat(5000)), [221]);
    }
}
