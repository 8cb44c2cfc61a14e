//! Statements, and the one-line forms of `if` and `while`.

use super::{Parsed, Parser, Reach};
use crate::dialect::token::{Kind, TokenIndex};
use crate::dialect::tree::*;
use crate::dialect::{JUMP_LIMIT, SyntaxError};

impl Parser<'_> {
    pub(super) fn block(&mut self) -> Parsed<Block> {
        self.nested(Reach::Unbounded, Self::statements)
    }

    fn statements(&mut self) -> Parsed<Block> {
        let mut block = Block::new();
        while !self.is_at_block_end() {
            if self.accept(Kind::Semicolon) {
                continue;
            }
            if let Some(Statement { kind: StatementKind::Return(_), .. }) = block.last() {
                return self.expected("the block to end after 'return'");
            }
            let (first, outer_branches) = (self.at, std::mem::take(&mut self.branches));
            block.push(Statement { kind: self.statement()?, tokens: first..self.at });
            self.branches = outer_branches;
        }
        Ok(block)
    }

    pub(super) fn is_at_block_end(&self) -> bool {
        matches!(self.peek(), Kind::End | Kind::Else | Kind::Elseif | Kind::Until | Kind::EndOfCode)
            || self.is_out_of_reach()
    }

    fn block_to_end(&mut self, opener: TokenIndex) -> Parsed<Block> {
        let block = self.block()?;
        self.close(Kind::End, "end", opener)?;
        Ok(block)
    }

    fn statement(&mut self) -> Parsed<StatementKind> {
        let parse = match self.peek() {
            Kind::If => Self::if_statement,
            Kind::While => Self::while_loop,
            Kind::For => Self::for_loop,
            Kind::Repeat => Self::repeat_loop,
            Kind::Function => Self::function_statement,
            Kind::Local => Self::local_statement,
            Kind::Return => Self::return_statement,
            Kind::Break | Kind::Goto | Kind::DoubleColon => Self::jump,
            Kind::Do => |parser: &mut Self, opener| parser.block_to_end(opener).map(StatementKind::Do),
            Kind::Question => return self.print_shorthand(Reach::Line(self.token().line)).map(StatementKind::Call),
            Kind::Name | Kind::OpenParen => return self.assignment_or_call(),
            _ => return self.expected("a statement"),
        };
        let opener = self.advance();
        parse(self, opener)
    }

    /// After a condition that no `then` or `do` follows: the line of its one-line body, if it has one.
    fn short_form_line(&mut self) -> Option<u32> {
        let line = self.previous().line;
        let is_short = self.previous().kind == Kind::CloseParen && self.token().line == line;
        self.last_short_form = is_short.then_some(line);
        self.last_short_form
    }

    fn accept_then(&mut self) -> bool {
        self.accept(Kind::Then) || self.accept(Kind::Do)
    }

    fn if_statement(&mut self, opener: TokenIndex) -> Parsed<StatementKind> {
        let condition = self.expression()?;
        let only_line = if self.accept_then() {
            None
        } else {
            Some(self.short_form_line().map_or_else(|| self.expected("'then'"), Ok)?)
        };
        let reach = only_line.map_or(Reach::Unbounded, Reach::Line);
        let continues_with =
            |parser: &mut Self, kind| only_line.is_none_or(|line| parser.token().line == line) && parser.accept(kind);
        let mut branches = vec![(condition, self.nested(reach, Self::statements)?)];
        while continues_with(self, Kind::Elseif) {
            self.count_branch()?;
            let condition = self.expression()?;
            if !self.accept_then() {
                return self.expected("'then'");
            }
            branches.push((condition, self.nested(reach, Self::statements)?));
        }
        let otherwise =
            if continues_with(self, Kind::Else) { Some(self.nested(reach, Self::statements)?) } else { None };
        // A one-line form never owns an `end`: one on its line closes the enclosing block.
        if only_line.is_none() {
            self.close(Kind::End, "end", opener)?;
        }
        Ok(StatementKind::If { branches, otherwise })
    }

    fn while_loop(&mut self, opener: TokenIndex) -> Parsed<StatementKind> {
        let condition = self.expression()?;
        let body = if self.accept(Kind::Do) {
            self.block_to_end(opener)?
        } else {
            match self.short_form_line().filter(|_| self.peek() != Kind::Then) {
                Some(line) => self.nested(Reach::Line(line), Self::statements)?,
                None => return self.expected("'do'"),
            }
        };
        Ok(StatementKind::While { condition, body })
    }

    fn for_loop(&mut self, opener: TokenIndex) -> Parsed<StatementKind> {
        let names = self.separated(Self::name)?;
        let is_numeric = names.len() == 1 && self.accept(Kind::Assign);
        if !is_numeric {
            self.expect(Kind::In, if names.len() == 1 { "'=' or 'in'" } else { "'in'" })?;
        }
        let values = self.expression_list()?;
        if is_numeric && !(2..=3).contains(&values.len()) {
            return self.error("a numeric 'for' takes a start, a limit and perhaps a step");
        }
        self.expect(Kind::Do, "'do'")?;
        let body = self.block_to_end(opener)?;
        Ok(if is_numeric {
            StatementKind::For { name: names[0], range: values, body }
        } else {
            StatementKind::ForIn { names, values, body }
        })
    }

    fn repeat_loop(&mut self, opener: TokenIndex) -> Parsed<StatementKind> {
        let body = self.block()?;
        self.close(Kind::Until, "until", opener)?;
        Ok(StatementKind::Repeat { body, condition: self.expression()? })
    }

    fn function_statement(&mut self, opener: TokenIndex) -> Parsed<StatementKind> {
        let first = self.name()?;
        while self.accept(Kind::Dot) {
            self.name()?;
        }
        if self.accept(Kind::Colon) {
            self.name()?;
        }
        Ok(StatementKind::Function { path: first..self.at, function: self.function(opener)? })
    }

    /// The parameters and body that follow `opener` and any name.
    pub(super) fn function(&mut self, opener: TokenIndex) -> Parsed<Function> {
        let paren = self.expect(Kind::OpenParen, "'('")?;
        let mut parameters = Vec::new();
        while self.peek() != Kind::CloseParen || self.previous().kind == Kind::Comma {
            parameters.push(if self.peek() == Kind::Ellipsis { self.advance() } else { self.name()? });
            if self.previous().kind == Kind::Ellipsis || !self.accept(Kind::Comma) {
                break;
            }
        }
        self.close(Kind::CloseParen, ")", paren)?;
        let outer_jumps = std::mem::take(&mut self.jumps);
        let body = self.block_to_end(opener)?;
        self.jumps = outer_jumps;
        Ok(Function { tokens: opener..self.at, parameters, body })
    }

    fn local_statement(&mut self, _: TokenIndex) -> Parsed<StatementKind> {
        if self.peek() == Kind::Function {
            let opener = self.advance();
            return Ok(StatementKind::LocalFunction { name: self.name()?, function: self.function(opener)? });
        }
        let names = self.separated(Self::name)?;
        if matches!(self.peek(), Kind::Update(_)) {
            return self.expected("'=' after a new local");
        }
        let values = if self.accept(Kind::Assign) { self.expression_list()? } else { Vec::new() };
        Ok(StatementKind::Local { names, values })
    }

    fn return_statement(&mut self, _: TokenIndex) -> Parsed<StatementKind> {
        let is_bare = self.is_at_block_end() || self.peek() == Kind::Semicolon;
        Ok(StatementKind::Return(if is_bare { Vec::new() } else { self.expression_list()? }))
    }

    fn jump(&mut self, opener: TokenIndex) -> Parsed<StatementKind> {
        self.jumps += 1;
        if self.jumps > JUMP_LIMIT {
            return self.error(format!("one function may have at most {JUMP_LIMIT} of 'goto', 'break' and labels"));
        }
        let kind = self.previous().kind;
        if kind != Kind::Break {
            self.name()?;
        }
        if kind == Kind::DoubleColon {
            self.close(Kind::DoubleColon, "::", opener)?;
        }
        Ok(StatementKind::Jump)
    }

    fn assignment_or_call(&mut self) -> Parsed<StatementKind> {
        let start = *self.token();
        let mut targets = self.separated(Self::suffixed)?;
        let last_suffix = |target: &Expression| match target {
            Expression::Suffixed(_, suffixes) => {
                suffixes.last().map(|suffix| matches!(suffix, Suffix::Call(_) | Suffix::Method(..)))
            }
            _ => None,
        };
        let is_assignable =
            targets.iter().all(|target| matches!(target, Expression::Name(_)) || last_suffix(target) == Some(false));
        match self.peek() {
            Kind::Assign | Kind::Update(_) if !is_assignable => {
                self.error("only a variable or a field can be assigned to")
            }
            Kind::Assign => {
                self.advance();
                Ok(StatementKind::Assign { targets, values: self.expression_list()? })
            }
            Kind::Update(_) if targets.len() > 1 => self.error("a compound assignment takes one target"),
            Kind::Update(operator) => {
                let operation = Operation { operator, token: self.advance(), operand: self.expression()? };
                Ok(StatementKind::Update { target: targets.remove(0), operation })
            }
            _ if targets.len() == 1 && last_suffix(&targets[0]) == Some(true) => {
                Ok(StatementKind::Call(targets.remove(0)))
            }
            _ if self.token().line > self.previous().line => {
                Err(SyntaxError::new(start.start as usize, "this is neither an assignment nor a call"))
            }
            _ => self.expected("'=' or a call"),
        }
    }
}
