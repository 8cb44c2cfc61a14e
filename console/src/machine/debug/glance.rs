//! Working out a plain condition without running Lua, which would take a compilation and a snapshot at every hit.

use super::calls::{Binding, environment};
use crate::Machine;
use crate::dialect::token::Binary;
use crate::dialect::tree::{Expression, Operation, Prefix, Suffix};
use crate::dialect::{Program, lexer};
use crate::lua::{Activation, Kind, Value};

impl Machine {
    /// Whether a condition holds in the innermost call. `None` if it takes a call, a metamethod or an error to tell.
    pub(super) fn glance(&self, condition: &Program) -> Option<bool> {
        let glance = Glance { machine: self, call: self.activations().next()?, program: condition };
        Some(glance.value(condition.sole_value()?)?.is_true())
    }
}

struct Glance<'v> {
    machine: &'v Machine,
    call: Activation<'v>,
    program: &'v Program,
}

impl<'v> Glance<'v> {
    fn value(&self, expression: &Expression) -> Option<Value<'v>> {
        if let Some(number) = expression.constant() {
            return Some(number.into());
        }
        match expression {
            Expression::Word(token) => match self.program.spelling(*token) {
                b"nil" => Some(Value::NIL),
                b"true" => Some(true.into()),
                b"false" => Some(false.into()),
                _ => None,
            },
            Expression::Text(token) => {
                self.machine.lua.existing_text(&lexer::text_value(self.program.spelling(*token)))
            }
            Expression::Name(token) => self.variable(self.program.spelling(*token)),
            Expression::Parenthesised(inner) => self.value(inner),
            Expression::Prefix(Prefix::Not, _, operand) => Some((!self.value(operand)?.is_true()).into()),
            Expression::Chain(first, operations) => {
                operations.iter().try_fold(self.value(first)?, |left, operation| self.operate(left, operation))
            }
            Expression::Suffixed(first, suffixes) => {
                suffixes.iter().try_fold(self.value(first)?, |object, suffix| match suffix {
                    Suffix::Field(name) => self.field(object, self.program.spelling(*name)),
                    Suffix::Index(key) => {
                        let key = self.value(key).filter(|key| key.text_length() == 0)?;
                        unless_inherited(object, object.as_table()?.get(key))
                    }
                    Suffix::Call(_) | Suffix::Method(..) => None,
                })
            }
            _ => None,
        }
    }

    fn variable(&self, name: &[u8]) -> Option<Value<'v>> {
        match Binding::of(self.call, name) {
            Some(binding) => Some(binding.get()),
            None if self.machine.is_top_level_local(name) => None,
            None => self.field(environment(&self.machine.lua, Some(self.call)), name),
        }
    }

    fn field(&self, object: Value<'v>, name: &[u8]) -> Option<Value<'v>> {
        unless_inherited(object, self.machine.lua.field(object.as_table()?, name))
    }

    fn operate(&self, left: Value<'v>, operation: &Operation) -> Option<Value<'v>> {
        match operation.operator {
            Binary::And if !left.is_true() => return Some(left),
            Binary::Or if left.is_true() => return Some(left),
            _ => {}
        }
        let right = self.value(&operation.operand)?;
        let numbers = match (left.kind(), right.kind()) {
            (Kind::Number(left), Kind::Number(right)) => Some((left, right)),
            _ => None,
        };
        let may_have_metamethod = |value: Value| value.as_table().is_some_and(|table| table.metatable().is_some());
        Some(match (operation.operator, numbers) {
            (Binary::And | Binary::Or, _) => right,
            _ if may_have_metamethod(left) && may_have_metamethod(right) => return None,
            (Binary::Equal, _) => left.equals(right).into(),
            (Binary::NotEqual, _) => (!left.equals(right)).into(),
            (Binary::Less, Some((left, right))) => (left < right).into(),
            (Binary::Greater, Some((left, right))) => (left > right).into(),
            (Binary::LessEqual, Some((left, right))) => (left <= right).into(),
            (Binary::GreaterEqual, Some((left, right))) => (left >= right).into(),
            (Binary::Numeric(operator), Some((left, right))) => operator.apply(left, right)?.into(),
            _ => return None,
        })
    }
}

fn unless_inherited<'v>(object: Value<'v>, own: Value<'v>) -> Option<Value<'v>> {
    (!own.is_nil() || object.as_table()?.metatable().is_none()).then_some(own)
}
