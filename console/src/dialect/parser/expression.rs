//! Expressions.

use super::{Parser, Reach};
use crate::dialect::mistake::Liberty;
use crate::dialect::token::{Binary, Kind, PREFIX_PRECEDENCE};
use crate::dialect::tree::*;
use crate::hardware::fix::Operator;

impl Parser<'_> {
    pub(super) fn expression_list(&mut self) -> Vec<Expression> {
        self.separated(Self::expression)
    }

    pub(super) fn expression(&mut self) -> Expression {
        self.tighter_than(0)
    }

    fn tighter_than(&mut self, precedence: u8) -> Expression {
        self.nested(self.reach, |parser| {
            let first = parser.operand();
            let mut operations = Vec::new();
            while let Some(operator) = parser.binary_operator().filter(|operator| operator.precedence() > precedence) {
                if matches!(operator, Binary::And | Binary::Or) {
                    parser.count_branch();
                }
                let token = parser.advance();
                let operand = parser.tighter_than(operator.right_precedence());
                operations.push(Operation { operator, token, operand });
            }
            if operations.is_empty() { first } else { Expression::Chain(Box::new(first), operations) }
        })
    }

    fn binary_operator(&self) -> Option<Binary> {
        match self.peek() {
            _ if !self.may_continue() => None,
            Kind::Binary(operator) => Some(operator),
            Kind::Tilde => Some(Binary::Numeric(Operator::Xor)),
            _ => None,
        }
    }

    fn operand(&mut self) -> Expression {
        let prefix = match self.peek() {
            Kind::Not => Prefix::Not,
            Kind::Hash => Prefix::Length,
            Kind::Tilde => Prefix::Numeric(Operator::Complement),
            Kind::At => Prefix::Numeric(Operator::Peek),
            Kind::Dollar => Prefix::Numeric(Operator::Peek4),
            Kind::Binary(Binary::Numeric(Operator::Modulo)) => Prefix::Numeric(Operator::Peek2),
            Kind::Binary(Binary::Numeric(Operator::Subtract)) => Prefix::Numeric(Operator::Negate),
            _ => return self.simple_expression(),
        };
        let token = self.advance();
        Expression::Prefix(prefix, token, Box::new(self.tighter_than(PREFIX_PRECEDENCE)))
    }

    fn simple_expression(&mut self) -> Expression {
        match self.peek() {
            Kind::Nil | Kind::True | Kind::False | Kind::Ellipsis => Expression::Word(self.advance()),
            Kind::Number(number) => Expression::Number(number, self.advance()),
            Kind::Text => Expression::Text(self.advance()),
            Kind::OpenBrace => self.table(),
            Kind::Question => self.print_shorthand(Reach::PrintValue),
            Kind::Function => {
                let opener = self.advance();
                Expression::Function(Box::new(self.function(opener)))
            }
            _ => self.suffixed(),
        }
    }

    /// `?` and the arguments on the rest of its line.
    pub(super) fn print_shorthand(&mut self, reach: Reach) -> Expression {
        let mark = self.advance();
        let arguments =
            self.nested(reach, |parser| if parser.is_at_block_end() { Vec::new() } else { parser.expression_list() });
        if self.tokens[mark as usize + 1..self.at as usize].iter().any(|token| token.begins_line) {
            self.liberties.push(Liberty::PrintRunsOn(mark));
        } else if !self.token().begins_line {
            self.liberties.push(Liberty::CodeAfterPrint(self.at));
        }
        Expression::Suffixed(Box::new(Expression::Print(mark)), vec![Suffix::Call(arguments)])
    }

    pub(super) fn suffixed(&mut self) -> Expression {
        let first = match self.peek() {
            Kind::Name => Expression::Name(self.advance()),
            Kind::OpenParen => Expression::Parenthesised(Box::new(self.enclosed(Kind::CloseParen))),
            _ => {
                self.expected("an expression");
                return Expression::Missing;
            }
        };
        let mut suffixes = Vec::new();
        while let Some(suffix) = self.suffix() {
            suffixes.push(suffix);
        }
        if suffixes.is_empty() { first } else { Expression::Suffixed(Box::new(first), suffixes) }
    }

    fn suffix(&mut self) -> Option<Suffix> {
        match self.peek() {
            _ if !self.may_continue() => None,
            Kind::Dot => {
                self.advance();
                Some(Suffix::Field(self.name()?))
            }
            Kind::Colon => {
                self.advance();
                Some(Suffix::Method(self.name()?, self.arguments()))
            }
            Kind::OpenBracket => Some(Suffix::Index(self.enclosed(Kind::CloseBracket))),
            // Of all that can go on with an expression, only this could instead begin the next line's statement.
            Kind::OpenParen if self.is_out_of_reach() => None,
            Kind::OpenParen | Kind::OpenBrace | Kind::Text => Some(Suffix::Call(self.arguments())),
            _ => None,
        }
    }

    fn enclosed(&mut self, closer: Kind) -> Expression {
        let opener = self.advance();
        let inner = self.bracketed(Self::expression);
        while self.resume_list(closer, opener) {
            self.bracketed(Self::expression);
        }
        self.close(closer, opener);
        inner
    }

    fn arguments(&mut self) -> Vec<Expression> {
        match self.peek() {
            Kind::Text => return vec![Expression::Text(self.advance())],
            Kind::OpenBrace => return vec![self.table()],
            _ => {}
        }
        let Some(opener) = self.expect(Kind::OpenParen, "arguments") else { return Vec::new() };
        let mut arguments =
            if self.peek() == Kind::CloseParen { Vec::new() } else { self.bracketed(Self::expression_list) };
        while self.resume_list(Kind::CloseParen, opener) {
            arguments.extend(self.bracketed(Self::expression_list));
        }
        self.close(Kind::CloseParen, opener);
        arguments
    }

    fn table(&mut self) -> Expression {
        let opener = self.advance();
        let mut fields = Vec::new();
        while !matches!(self.peek(), Kind::CloseBrace | Kind::EndOfCode) {
            fields.push(self.bracketed(Self::field));
            let is_separated = self.accept(Kind::Comma) || self.accept(Kind::Semicolon);
            if !is_separated && !self.resume_list(Kind::CloseBrace, opener) {
                break;
            }
        }
        self.close(Kind::CloseBrace, opener);
        Expression::Table(opener, fields)
    }

    fn field(&mut self) -> Field {
        match self.peek() {
            Kind::Name if self.tokens[self.at as usize + 1].kind == Kind::Assign => {
                Field::Named(self.advance(), self.field_value())
            }
            Kind::OpenBracket => Field::Keyed(self.enclosed(Kind::CloseBracket), self.field_value()),
            _ => Field::Item(self.expression()),
        }
    }

    fn field_value(&mut self) -> Expression {
        self.expect(Kind::Assign, "'='");
        self.expression()
    }
}
