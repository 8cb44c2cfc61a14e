//! Expressions, with constants folded as they are read.

use super::{Parsed, Parser, Reach};
use crate::dialect::token::{Binary, Kind, PREFIX_PRECEDENCE};
use crate::dialect::tree::*;
use crate::hardware::fix::Operator;

impl Parser<'_> {
    pub(super) fn expression_list(&mut self) -> Parsed<Vec<Expression>> {
        self.separated(Self::expression)
    }

    pub(super) fn expression(&mut self) -> Parsed<Expression> {
        self.tighter_than(0)
    }

    fn tighter_than(&mut self, precedence: u8) -> Parsed<Expression> {
        self.nested(self.reach, |parser| {
            let mut first = parser.operand()?;
            let mut operations = Vec::new();
            while let Some(operator) = parser.binary_operator().filter(|operator| operator.precedence() > precedence) {
                if matches!(operator, Binary::And | Binary::Or) {
                    parser.count_branch()?;
                }
                let (token, operand) = (parser.advance(), parser.tighter_than(operator.right_precedence())?);
                match (&mut first, operator, &operand) {
                    (Expression::Number(left, _), Binary::Numeric(operator), Expression::Number(right, _))
                        if operations.is_empty() =>
                    {
                        *left = operator.apply(*left, *right).unwrap_or(*left);
                    }
                    _ => operations.push(Operation { operator, token, operand }),
                }
            }
            Ok(if operations.is_empty() { first } else { Expression::Chain(Box::new(first), operations) })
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

    fn operand(&mut self) -> Parsed<Expression> {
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
        let (token, operand) = (self.advance(), self.tighter_than(PREFIX_PRECEDENCE)?);
        let folded = match (prefix, &operand) {
            (Prefix::Numeric(operator), &Expression::Number(number, _)) => operator.apply(number, number),
            _ => None,
        };
        Ok(folded.map_or_else(
            || Expression::Prefix(prefix, token, Box::new(operand)),
            |number| Expression::Number(number, token),
        ))
    }

    fn simple_expression(&mut self) -> Parsed<Expression> {
        match self.peek() {
            Kind::Nil | Kind::True | Kind::False | Kind::Ellipsis => Ok(Expression::Word(self.advance())),
            Kind::Number(number) => Ok(Expression::Number(number, self.advance())),
            Kind::Text => Ok(Expression::Text(self.advance())),
            Kind::OpenBrace => self.table(),
            Kind::Question => self.print_shorthand(Reach::PrintValue),
            Kind::Function => {
                let opener = self.advance();
                Ok(Expression::Function(Box::new(self.function(opener)?)))
            }
            _ => self.suffixed(),
        }
    }

    /// `?` and the arguments on the rest of its line.
    pub(super) fn print_shorthand(&mut self, reach: Reach) -> Parsed<Expression> {
        let print = Expression::Print(self.advance());
        let arguments = self
            .nested(reach, |parser| if parser.is_at_block_end() { Ok(Vec::new()) } else { parser.expression_list() })?;
        Ok(Expression::Suffixed(Box::new(print), vec![Suffix::Call(arguments)]))
    }

    pub(super) fn suffixed(&mut self) -> Parsed<Expression> {
        let first = match self.peek() {
            Kind::Name => Expression::Name(self.advance()),
            Kind::OpenParen => Expression::Parenthesised(Box::new(self.enclosed(Kind::CloseParen, ")")?)),
            _ => return self.expected("an expression"),
        };
        let mut suffixes = Vec::new();
        while self.may_continue() {
            suffixes.push(match self.peek() {
                Kind::Dot => {
                    self.advance();
                    Suffix::Field(self.name()?)
                }
                Kind::Colon => {
                    self.advance();
                    Suffix::Method(self.name()?, self.arguments()?)
                }
                Kind::OpenBracket => Suffix::Index(self.enclosed(Kind::CloseBracket, "]")?),
                // Of all that can go on with an expression, only this could instead begin the next line's statement.
                Kind::OpenParen if self.is_out_of_reach() => break,
                Kind::OpenParen | Kind::OpenBrace | Kind::Text => Suffix::Call(self.arguments()?),
                _ => break,
            });
        }
        Ok(match first {
            _ if !suffixes.is_empty() => Expression::Suffixed(Box::new(first), suffixes),
            Expression::Parenthesised(inner) if matches!(*inner, Expression::Number(..)) => *inner,
            _ => first,
        })
    }

    fn enclosed(&mut self, closer: Kind, spelling: &str) -> Parsed<Expression> {
        let opener = self.advance();
        let inner = self.bracketed(Self::expression)?;
        self.close(closer, spelling, opener)?;
        Ok(inner)
    }

    fn arguments(&mut self) -> Parsed<Vec<Expression>> {
        if matches!(self.peek(), Kind::OpenBrace | Kind::Text) {
            return Ok(vec![self.simple_expression()?]);
        }
        let opener = self.expect(Kind::OpenParen, "arguments")?;
        let arguments =
            if self.peek() == Kind::CloseParen { Vec::new() } else { self.bracketed(Self::expression_list)? };
        self.close(Kind::CloseParen, ")", opener)?;
        Ok(arguments)
    }

    fn table(&mut self) -> Parsed<Expression> {
        let opener = self.advance();
        let mut fields = Vec::new();
        while !matches!(self.peek(), Kind::CloseBrace | Kind::EndOfCode) {
            fields.push(self.bracketed(Self::field)?);
            if !self.accept(Kind::Comma) && !self.accept(Kind::Semicolon) {
                break;
            }
        }
        self.close(Kind::CloseBrace, "}", opener)?;
        Ok(Expression::Table(opener, fields))
    }

    fn field(&mut self) -> Parsed<Field> {
        let value = |parser: &mut Self| parser.expect(Kind::Assign, "'='").and_then(|_| parser.expression());
        Ok(match self.peek() {
            Kind::Name if self.tokens[self.at as usize + 1].kind == Kind::Assign => {
                Field::Named(self.advance(), value(self)?)
            }
            Kind::OpenBracket => Field::Keyed(self.enclosed(Kind::CloseBracket, "]")?, value(self)?),
            _ => Field::Item(self.expression()?),
        })
    }
}
