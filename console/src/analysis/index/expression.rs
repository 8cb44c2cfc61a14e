//! The walk through expressions.

use super::resolver::Resolver;
use super::tables::*;
use crate::dialect::token::{Binary, Kind, TokenIndex};
use crate::dialect::tree::*;

impl Resolver<'_> {
    pub(super) fn expression(&mut self, expression: &Expression) -> Value {
        self.expression_for(expression, Value::Unknown)
    }

    /// `target` is where the value is about to be stored, if that is known.
    pub(super) fn expression_for(&mut self, expression: &Expression, target: Value) -> Value {
        match expression {
            Expression::Word(token) => self.word(*token),
            Expression::Number(number, _) => Value::Number(*number),
            Expression::Text(token) => Value::Text(*token),
            Expression::Name(_) | Expression::Print(_) | Expression::Suffixed(..) => self.path(expression, Role::Read),
            Expression::Function(function) => {
                self.function_literal(function, if let Value::Stored(_, name) = target { name } else { None })
            }
            Expression::Table(opener, fields) => self.table(*opener, fields, place_of(target)),
            Expression::Parenthesised(inner) => self.expression_for(inner, target),
            Expression::Prefix(prefix, _, operand) => match (prefix, self.expression(operand)) {
                (Prefix::Numeric(operator), Value::Number(number)) => {
                    operator.apply(number, number).map_or(Value::Computed, Value::Number)
                }
                _ => Value::Computed,
            },
            Expression::Chain(first, operations) => self.chain(first, operations),
            Expression::Missing => Value::Unknown,
        }
    }

    fn word(&mut self, token: TokenIndex) -> Value {
        match self.token(token).kind {
            Kind::Nil => Value::Nil,
            Kind::Ellipsis => {
                if self.function.lacks_varargs {
                    self.error(token, "cannot use '...' outside a vararg function".to_owned());
                }
                Value::Unknown
            }
            kind => Value::Boolean(kind == Kind::True),
        }
    }

    fn chain(&mut self, first: &Expression, operations: &[Operation]) -> Value {
        let mut value = self.expression(first);
        for operation in operations {
            value = match (value, operation.operator, self.expression(&operation.operand)) {
                (Value::Number(left), Binary::Numeric(operator), Value::Number(right)) => {
                    operator.apply(left, right).map_or(Value::Computed, Value::Number)
                }
                (_, Binary::And | Binary::Or, _) => Value::Unknown,
                _ => Value::Computed,
            };
        }
        value
    }

    fn table(&mut self, opener: TokenIndex, fields: &[Field], place: Option<PlaceId>) -> Value {
        let outer_block = std::mem::replace(&mut self.block, opener);
        for field in fields {
            match field {
                Field::Named(name, value) => {
                    let name = self.field(*name, place, Role::Write);
                    self.index.occurrences[name].value = self.expression_for(value, self.stored(name));
                }
                Field::Item(value) | Field::Keyed(_, value) => {
                    if let Field::Keyed(key, _) = field {
                        self.key(key);
                    }
                    let item = self.item_in(place);
                    self.expression_for(value, item);
                }
            }
        }
        self.block = outer_block;
        Value::Table
    }

    fn key(&mut self, key: &Expression) {
        let value = self.expression(key);
        self.index.has_computed_keys |= !matches!(value, Value::Number(_) | Value::Text(_));
    }

    fn item_in(&mut self, list: Option<PlaceId>) -> Value {
        list.map_or(Value::Unknown, |list| Value::Stored(self.items_of(list), None))
    }

    /// A variable and its suffixes. `role` is that of the name at the very end, if there is one.
    pub(super) fn path(&mut self, expression: &Expression, role: Role) -> Value {
        let (first, suffixes) = match expression {
            Expression::Suffixed(first, suffixes) => (&**first, &suffixes[..]),
            _ => (expression, &[][..]),
        };
        let role_at = |position: usize| if position == suffixes.len() { role } else { Role::Read };
        let name = match *first {
            Expression::Name(token) => Some(self.variable(self.spelling(token), token, role_at(0))),
            Expression::Print(token) => Some(self.variable(b"print", token, Role::Read)),
            _ => None,
        };
        let mut value = match name {
            Some(name) => self.stored(name),
            None => self.expression(first),
        };
        for (position, suffix) in (1..).zip(suffixes) {
            value = match suffix {
                Suffix::Field(name) => {
                    let name = self.field(*name, place_of(value), role_at(position));
                    self.stored(name)
                }
                Suffix::Index(key) => {
                    self.key(key);
                    self.item_in(place_of(value))
                }
                Suffix::Call(arguments) => self.call(value, arguments),
                Suffix::Method(name, arguments) => {
                    let name = self.field(*name, place_of(value), Role::Read);
                    self.call(self.stored(name), arguments)
                }
            };
        }
        value
    }

    fn call(&mut self, callee: Value, expressions: &[Expression]) -> Value {
        let callee = if let Value::Stored(_, name) = callee { name } else { None };
        let is_add = callee.is_some_and(|callee| self.index.symbol_of(callee).name == b"add");
        let mut arguments = Vec::new();
        for expression in expressions {
            let target = match arguments[..] {
                [(list, _)] if is_add => self.item_in(place_of(list)),
                _ => Value::Unknown,
            };
            let value = self.expression_for(expression, target);
            arguments.push((value, expression.leading_token().unwrap_or(self.statement.start)));
        }
        let Some(callee) = callee else { return Value::Unknown };
        self.index.occurrences[callee].call = Some(self.index.calls.len());
        self.index.calls.push(Call { callee, arguments });
        Value::Result(self.index.calls.len() - 1)
    }
}

fn place_of(value: Value) -> Option<PlaceId> {
    if let Value::Stored(place, _) = value { Some(place) } else { None }
}
