//! Constants that a built-in cannot mean, and saves that go nowhere.

use std::ops::Range;

use super::Checker;
use crate::analysis::diagnostic::{Diagnostic, Rule};
use crate::analysis::index::{Call, Value};
use crate::analysis::library;
use crate::dialect::lexer;
use crate::dialect::token::{Binary, Kind, TokenIndex};
use crate::hardware::fix::{Fix, Operator};

#[derive(Clone, Copy)]
enum Wanted {
    Anything,
    Number,
    /// What it numbers, and the first and the last.
    Within(&'static str, i32, i32),
    Table,
    Function,
    SaveId,
}
use Wanted::*;

const SPRITE: Wanted = Within("sprites", 0, 255);
const BUTTON: Wanted = Within("buttons", 0, 7);
const SAVE_SLOT: Wanted = Within("a save's numbers", 0, 63);

/// The leading parameters that a mistake can be told in.
fn parameters(function: &[u8]) -> &'static [Wanted] {
    match function {
        b"cls" | b"color" | b"flr" | b"ceil" | b"abs" | b"sgn" | b"sqrt" | b"cos" | b"sin" | b"srand" | b"bnot"
        | b"stat" => &[Number],
        b"pget" | b"sget" | b"mget" | b"camera" | b"min" | b"max" | b"atan2" | b"peek" | b"peek2" | b"peek4" => {
            &[Number; 2]
        }
        b"band" | b"bor" | b"bxor" | b"shl" | b"shr" | b"lshr" | b"rotl" | b"rotr" | b"poke" | b"poke2" | b"poke4" => {
            &[Number; 2]
        }
        b"pset" | b"sset" | b"mid" | b"cursor" | b"memcpy" | b"memset" => &[Number; 3],
        b"circ" | b"circfill" | b"clip" => &[Number; 4],
        b"line" | b"rect" | b"rectfill" | b"oval" | b"ovalfill" => &[Number; 5],
        b"rrect" | b"rrectfill" => &[Number; 6],
        b"map" => &[Number; 7],
        b"sspr" | b"tline" => &[Number; 8],
        b"print" => &[Anything, Number, Number, Number],
        b"spr" => &[SPRITE, Number, Number, Number, Number],
        b"mset" => &[Number, Number, SPRITE],
        b"fget" => &[SPRITE, Within("flags", 0, 7)],
        b"fset" => &[SPRITE],
        b"btn" | b"btnp" => &[BUTTON, Within("players", 0, 7)],
        b"sfx" => &[Within("effects", -2, 63), Within("channels", -2, 3), Number, Number],
        b"music" => &[Within("patterns", -1, 63), Number, Number],
        b"dget" => &[SAVE_SLOT],
        b"dset" => &[SAVE_SLOT, Number],
        b"cartdata" => &[SaveId],
        b"add" | b"del" | b"deli" | b"pairs" | b"ipairs" | b"unpack" | b"setmetatable" => &[Table],
        b"foreach" => &[Anything, Function],
        b"cocreate" => &[Function],
        b"menuitem" => &[Number, Anything, Function],
        _ => &[],
    }
}

/// For the functions that take more in other languages: how many arguments count, and what to write instead.
fn most_arguments(function: &[u8]) -> Option<(usize, &'static str)> {
    match function {
        b"min" => Some((2, "write `min(a,min(b,c))`")),
        b"max" => Some((2, "write `max(a,max(b,c))`")),
        b"rnd" => Some((1, "for a number from a to b, write `a+rnd(b-a)`")),
        _ => None,
    }
}

impl<'a> Checker<'a> {
    pub(super) fn arguments(&mut self) {
        for call in &self.index.calls {
            let Some(function) = self.built_in_called_by(call) else { continue };
            let name = String::from_utf8_lossy(function);
            for (position, (&wanted, &(value, token))) in (1..).zip(parameters(function).iter().zip(&call.arguments)) {
                if let Some(complaint) = self.complaint(wanted, value) {
                    let span = self.analysis.span_of_all(self.constant_tokens(token));
                    let message = format!("argument {position} of `{name}` {complaint}");
                    self.found.push(Diagnostic::warning(Rule::BadArgument, span, message).about(&name));
                }
            }
            if let Some((most, advice)) = most_arguments(function)
                && let Some(&(_, token)) = call.arguments.get(most)
            {
                let span = self.analysis.span_of_all(self.constant_tokens(token));
                let message = format!("argument {} of `{name}` is ignored", most + 1);
                self.found.push(Diagnostic::warning(Rule::BadArgument, span, message).about(&name).advising(advice));
            }
        }
    }

    fn built_in_called_by(&self, call: &Call) -> Option<&'a [u8]> {
        let name = self.index.untouched_callee(call)?;
        let may_be_field =
            self.index.occurrences[call.callee].is_under_own_environment && self.index.field(name).is_some();
        (!may_be_field || library::is_predeclared(name)).then_some(name)
    }

    fn complaint(&self, wanted: Wanted, value: Value) -> Option<String> {
        let text =
            if let Value::Text(token) = value { Some(lexer::text_value(self.code.spelling(token))) } else { None };
        let found = match value {
            Value::Number(_) => "a number",
            // `cls""` and the like save a token, and nil and false are customary for "none".
            Value::Text(_) if text.as_ref().is_some_and(|text| !text.is_empty()) => "a string",
            Value::Boolean(true) => "true",
            Value::Table => "a table",
            Value::Function(_) => "a function",
            _ => return None,
        };
        let number =
            if let Value::Number(number) = value { Some(number) } else { text.as_deref().and_then(Fix::parse) };
        match (wanted, number) {
            (Within(things, first, last), Some(number)) if !(first..=last).contains(&number.to_int()) => {
                Some(format!("is {number}, but {things} run from {} to {last}", first.max(0)))
            }
            (Number | Within(..), None) => Some(format!("should be a number, not {found}")),
            (Table, _) if value != Value::Table => Some(format!("should be a table, not {found}")),
            (Function, _) if !matches!(value, Value::Function(_)) => Some(format!("should be a function, not {found}")),
            (SaveId, _) if text.is_some_and(|id| !is_save_id(&id)) => {
                Some("should be up to 64 of `a-z`, `0-9` and `_`".to_owned())
            }
            _ => None,
        }
    }

    /// The run of numerals and operators that begins at `first`, or else that token alone.
    fn constant_tokens(&self, first: TokenIndex) -> Range<TokenIndex> {
        let is_sign = |kind| matches!(kind, Kind::Binary(Binary::Numeric(_)));
        let mut last = first;
        if self.code.kind_near(first, 0) == Kind::Binary(Binary::Numeric(Operator::Subtract)) {
            last += TokenIndex::from(matches!(self.code.kind_near(first, 1), Kind::Number(_)));
        }
        while is_sign(self.code.kind_near(last, 1)) && matches!(self.code.kind_near(last, 2), Kind::Number(_)) {
            last += 2;
        }
        first..last + 1
    }

    pub(super) fn saves_without_cartdata(&mut self) {
        const CARTDATA: &[u8] = b"cartdata";

        let is_mentioned = self.index.global(CARTDATA).is_some() || self.index.field(CARTDATA).is_some();
        if is_mentioned
            || self.skipped.contains(CARTDATA)
            || (self.index.handles_environment() && self.in_strings.contains(CARTDATA))
        {
            return;
        }
        let first_call = |name: &[u8]| self.index.calls.iter().find(|call| self.built_in_called_by(call) == Some(name));
        let (call, complaint) = match (first_call(b"dset"), first_call(b"dget")) {
            (Some(call), _) => (call, "saves nothing, as the cart never calls `cartdata`"),
            (None, Some(call)) => (call, "finds no save, as the cart never calls `cartdata`"),
            (None, None) => return,
        };
        let warning = self.warning(Rule::NoCartdata, &self.index.occurrences[call.callee], complaint);
        self.found.push(warning.advising("call `cartdata(\"yourname_yourgame\")` once, as the cart starts"));
    }
}

fn is_save_id(id: &[u8]) -> bool {
    id.len() <= 64 && id.iter().all(|&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'))
}
