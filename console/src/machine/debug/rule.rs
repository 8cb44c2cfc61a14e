//! Conditions, hit counts and log messages.

use std::collections::VecDeque;
use std::str::FromStr;

use super::stop::Position;
use crate::cart::{Source, p8scii};
use crate::dialect::Program;
use crate::{CartError, Machine, Request};

/// Going back finds no stop among a breakpoint's older hits.
const MOST_HITS_KEPT: usize = 1 << 18;

/// When a breakpoint or a watch stops the cart. The default is always.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rule {
    /// An expression that must be true. If it fails, the cart stops and says so.
    pub condition: Option<String>,
    /// Which of the times that it is true count.
    pub hits: Option<HitCondition>,
    /// Is printed in place of stopping, with the value of each `{expression}`.
    pub message: Option<String>,
}

/// Which hits count, from 1. It is read from text such as `5`, `>=5`, `<5` or `%5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HitCondition {
    first: u64,
    last: u64,
    period: u64,
}

impl FromStr for HitCondition {
    type Err = CartError;

    fn from_str(text: &str) -> Result<Self, CartError> {
        let mistake = || CartError::unlocated("a hit count is a number from 1, perhaps after ==, <, <=, >, >= or %");
        let digits = text.find(|character: char| character.is_ascii_digit()).ok_or_else(mistake)?;
        let count = u64::from(text[digits..].trim().parse::<u32>().map_err(|_| mistake())?);
        let all = Self { first: 1, last: u64::MAX, period: 1 };
        Ok(match text[..digits].trim() {
            ">" => Self { first: count + 1, ..all },
            ">=" => Self { first: count, ..all },
            _ if count == 0 => return Err(mistake()),
            "" | "=" | "==" => Self { first: count, last: count, ..all },
            "<" => Self { last: count - 1, ..all },
            "<=" => Self { last: count, ..all },
            "%" => Self { period: count, ..all },
            _ => return Err(mistake()),
        })
    }
}

impl HitCondition {
    fn admits(self, hit: u64) -> bool {
        (self.first..=self.last).contains(&hit) && hit.is_multiple_of(self.period)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Forwards,
    /// Through frames that have been run before, which count and print nothing anew.
    Backwards,
}

pub enum Verdict {
    Pass,
    Stop,
    Broken(String),
}

/// A rule, with the hits that it has counted.
pub struct Judge {
    rule: Rule,
    condition: Option<Program>,
    hits: VecDeque<Position>,
    forgotten_hits: u64,
}

impl Judge {
    pub fn new(rule: Rule) -> Self {
        let parse = |code: &String| Program::parse_entry(Source::plain("", p8scii::decode(code.as_bytes()))).ok();
        Self { condition: rule.condition.as_ref().and_then(parse), rule, hits: VecDeque::new(), forgotten_hits: 0 }
    }

    pub fn judge(&mut self, machine: &mut Machine, position: Position, direction: Direction) -> Verdict {
        if direction == Direction::Backwards && self.rule.message.is_some() {
            return Verdict::Pass;
        }
        if let Some(code) = &self.rule.condition {
            let at_a_glance = self.condition.as_ref().and_then(|condition| machine.glance(condition));
            match at_a_glance.map_or_else(|| machine.holds(Some(0), code), Ok) {
                Ok(true) => {}
                Ok(false) => return Verdict::Pass,
                Err(error) => return Verdict::Broken(format!("the condition {code} fails: {}", error.message)),
            }
        }
        if let Some(wanted) = self.rule.hits
            && !self.count(position, direction).is_some_and(|hit| wanted.admits(hit))
        {
            return Verdict::Pass;
        }
        let Some(message) = &self.rule.message else { return Verdict::Stop };
        let line = fill_in(machine, message) + "\n";
        machine.state.board.requests.push(Request::Print(line));
        Verdict::Pass
    }

    /// Which hit this is.
    fn count(&mut self, position: Position, direction: Direction) -> Option<u64> {
        if direction == Direction::Forwards {
            self.hits.push_back(position);
            if self.hits.len() > MOST_HITS_KEPT {
                self.hits.pop_front();
                self.forgotten_hits += 1;
            }
        }
        Some(self.forgotten_hits + self.hits.binary_search(&position).ok()? as u64 + 1)
    }

    pub fn forget_hits_after(&mut self, position: Position) {
        self.hits.truncate(self.hits.partition_point(|&hit| hit <= position));
    }
}

fn fill_in(machine: &mut Machine, mut message: &str) -> String {
    let mut line = String::new();
    while let Some((before, rest)) = message.split_once('{')
        && let Some((code, after)) = rest.split_once('}')
    {
        line += before;
        line += &machine.text_of(Some(0), code).unwrap_or_else(|error| format!("<{}>", error.message));
        message = after;
    }
    line + message
}
