//! Expressions, with their constants folded.

use std::io::Write;

use super::Emitter;
use crate::dialect::lexer;
use crate::dialect::token::{Binary, PREFIX_PRECEDENCE, TokenIndex};
use crate::dialect::tree::*;
use crate::hardware::fix::{Fix, Operator};

impl Emitter<'_> {
    pub(super) fn expression(&mut self, expression: &Expression) {
        match expression.constant() {
            Some(number) => self.folded(number, expression),
            None => self.unfolded(expression),
        }
    }

    /// A constant, which begins with `expression`.
    fn folded(&mut self, number: Fix, expression: &Expression) {
        self.mark(expression.leading_token().unwrap_or_default());
        self.number(number);
    }

    fn unfolded(&mut self, expression: &Expression) {
        match expression {
            Expression::Missing => self.add("nil"),
            Expression::Word(token) | Expression::Name(token) => self.copy(*token),
            Expression::Print(token) => {
                self.mark(*token);
                self.add("print");
            }
            Expression::Number(number, _) => self.folded(*number, expression),
            Expression::Text(token) => self.text(*token),
            Expression::Function(function) => self.function(function, 0..0, ""),
            Expression::Table(opener, fields) => {
                self.copy(*opener);
                self.separated(fields, Self::field);
                self.add("}");
            }
            Expression::Parenthesised(inner) => self.operand(inner, u8::MAX),
            Expression::Prefix(prefix, token, operand) => {
                match prefix {
                    Prefix::Not | Prefix::Length | Prefix::Numeric(Operator::Negate) => self.copy(*token),
                    Prefix::Numeric(operator) => self.stand_in("#", *operator, *token),
                }
                self.operand(operand, PREFIX_PRECEDENCE - 1);
            }
            Expression::Chain(first, operations) => self.chain(first, operations),
            Expression::Suffixed(first, suffixes) => self.suffixed(first, suffixes),
        }
    }

    /// An expression, in parentheses unless it binds more tightly than `precedence` in Lua.
    fn operand(&mut self, expression: &Expression, precedence: u8) {
        let constant = expression.constant();
        let own = match (expression, constant) {
            (Expression::Chain(_, operations), None) => {
                operations.last().map_or(0, |last| in_lua(last.operator).precedence())
            }
            _ => u8::MAX,
        };
        self.add(if own > precedence { "" } else { "(" });
        match constant {
            Some(number) => self.folded(number, expression),
            None => self.unfolded(expression),
        }
        self.add(if own > precedence { "" } else { ")" });
    }

    fn chain(&mut self, first: &Expression, mut operations: &[Operation]) {
        let mut constant = first.constant();
        while let (Some(left), [next, rest @ ..]) = (constant, operations)
            && let Some(result) = next.apply_to(left)
        {
            constant = Some(result);
            operations = rest;
        }
        // A stand-in may bind more tightly than the operator before it, whose result then needs parentheses.
        let regroups = |index: usize| {
            index > 0
                && in_lua(operations[index].operator).precedence() > in_lua(operations[index - 1].operator).precedence()
        };
        for _ in (0..operations.len()).filter(|&index| regroups(index)) {
            self.add("(");
        }
        match constant {
            Some(number) => self.folded(number, first),
            None => self.unfolded(first),
        }
        for (index, operation) in operations.iter().enumerate() {
            self.add(if regroups(index) { ")" } else { "" });
            self.operation(operation);
        }
    }

    pub(super) fn operation(&mut self, &Operation { operator, token, ref operand }: &Operation) {
        let lua = in_lua(operator);
        match operator {
            Binary::Numeric(operator) if lua != Binary::Numeric(operator) => {
                self.stand_in(lua_spelling(lua), operator, token)
            }
            _ => {
                self.mark(token);
                self.add(lua_spelling(lua));
            }
        }
        self.operand(operand, lua.right_precedence());
    }

    fn stand_in(&mut self, lua: &str, operator: Operator, token: TokenIndex) {
        self.mark(token);
        self.add(lua);
        // The comment makes the text alone enough to tell two programs apart.
        let _ = write!(self.out.text, "--[[{}]]", operator as u8);
        self.out.operators.push((self.out.tokens.len() as u32 + 1, operator));
    }

    pub(super) fn suffixed(&mut self, first: &Expression, suffixes: &[Suffix]) {
        // Even a constant keeps its parentheses here.
        self.unfolded(first);
        for suffix in suffixes {
            self.suffix(suffix);
        }
    }

    pub(super) fn suffix(&mut self, suffix: &Suffix) {
        if let Suffix::Field(name) | Suffix::Method(name, _) = suffix {
            self.add(if matches!(suffix, Suffix::Field(_)) { "." } else { ":" });
            self.copy(*name);
        }
        match suffix {
            Suffix::Field(_) => {}
            Suffix::Index(key) => self.index(key),
            Suffix::Call(arguments) | Suffix::Method(_, arguments) => {
                self.add("(");
                self.list(arguments);
                self.add(")");
            }
        }
    }

    fn index(&mut self, key: &Expression) {
        self.add("[");
        self.expression(key);
        self.add("]");
    }

    fn field(&mut self, field: &Field) {
        let (Field::Item(value) | Field::Named(_, value) | Field::Keyed(_, value)) = field;
        match field {
            Field::Item(_) => return self.expression(value),
            Field::Named(name, _) => self.copy(*name),
            Field::Keyed(key, _) => self.index(key),
        }
        self.add("=");
        self.expression(value);
    }

    pub(super) fn number(&mut self, number: Fix) {
        let _ = write!(self.out.text, " {} ", number.raw() as u32);
    }

    fn text(&mut self, token: TokenIndex) {
        self.mark(token);
        self.out.text.push(b'"');
        for byte in lexer::text_value(self.program.spelling(token)) {
            match byte {
                b'\n' => self.out.text.extend(b"\\n"),
                b'\r' => self.out.text.extend(b"\\r"),
                b'"' | b'\\' => self.out.text.extend([b'\\', byte]),
                _ => self.out.text.push(byte),
            }
        }
        self.out.text.push(b'"');
    }
}

/// The operator itself if Lua has it, or else its stand-in.
fn in_lua(operator: Binary) -> Binary {
    use Operator::*;
    match operator {
        Binary::Numeric(FloorDivide) => Binary::Numeric(Divide),
        Binary::Numeric(Subtract | Multiply | Divide | Modulo | Power) => operator,
        Binary::Numeric(_) => Binary::Numeric(Add),
        _ => operator,
    }
}

fn lua_spelling(operator: Binary) -> &'static str {
    match operator {
        Binary::Or => "or",
        Binary::And => "and",
        Binary::Less => "<",
        Binary::Greater => ">",
        Binary::LessEqual => "<=",
        Binary::GreaterEqual => ">=",
        Binary::Equal => "==",
        Binary::NotEqual => "~=",
        Binary::Concat => "..",
        Binary::Numeric(Operator::Subtract) => "-",
        Binary::Numeric(Operator::Multiply) => "*",
        Binary::Numeric(Operator::Divide) => "/",
        Binary::Numeric(Operator::Modulo) => "%",
        Binary::Numeric(Operator::Power) => "^",
        Binary::Numeric(_) => "+",
    }
}
