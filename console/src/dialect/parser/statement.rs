//! Statements, and the one-line forms of `if` and `while`.

use super::{Parser, Reach};
use crate::dialect::JUMP_LIMIT;
use crate::dialect::mistake::{Liberty, SyntaxError};
use crate::dialect::token::{Kind, TokenIndex};
use crate::dialect::tree::*;

impl Parser<'_> {
    pub(super) fn block(&mut self) -> Block {
        self.nested(Reach::Unbounded, Self::statements)
    }

    fn statements(&mut self) -> Block {
        let mut block = Block::new();
        while !self.is_at_block_end() {
            if self.accept(Kind::Semicolon) {
                continue;
            }
            if let Some(Statement { kind: StatementKind::Return(_), .. }) = block.last() {
                self.unexpected("the block to end after 'return'");
            }
            let first = self.at;
            let outer_branches = std::mem::take(&mut self.branches);
            block.push(Statement { kind: self.statement(), tokens: first..self.at });
            self.branches = outer_branches;
        }
        block
    }

    pub(super) fn is_at_block_end(&self) -> bool {
        matches!(self.peek(), Kind::End | Kind::Else | Kind::Elseif | Kind::Until | Kind::EndOfCode)
            || self.is_out_of_reach()
    }

    fn body(&mut self, opener: TokenIndex, reach: Reach) -> Block {
        let block = self.nested(reach, Self::statements);
        self.end_body(opener, reach);
        block
    }

    /// A one-line form never owns an `end`: one on its line closes the enclosing block.
    fn end_body(&mut self, opener: TokenIndex, reach: Reach) {
        if reach == Reach::Unbounded {
            self.close(Kind::End, opener);
        }
    }

    /// Takes at least one token.
    fn statement(&mut self) -> StatementKind {
        let parse = match self.peek() {
            Kind::If => Self::if_statement,
            Kind::While => Self::while_loop,
            Kind::For => Self::for_loop,
            Kind::Repeat => Self::repeat_loop,
            Kind::Function => Self::function_statement,
            Kind::Local => Self::local_statement,
            Kind::Return => Self::return_statement,
            Kind::Break | Kind::Goto | Kind::DoubleColon => Self::jump,
            Kind::Do => |parser: &mut Self, opener| StatementKind::Do(parser.body(opener, Reach::Unbounded)),
            Kind::Question => return StatementKind::Call(self.print_shorthand(Reach::Line(self.token().line))),
            Kind::Name | Kind::OpenParen => return self.assignment_or_call(),
            _ => return self.misplaced(),
        };
        let opener = self.advance();
        parse(self, opener)
    }

    fn misplaced(&mut self) -> StatementKind {
        self.unexpected("a statement");
        if self.peek().begins_expression() {
            return StatementKind::Broken(vec![self.expression()]);
        }
        self.skip_junk();
        StatementKind::Broken(Vec::new())
    }

    /// How far the body reaches after a condition that `word` does not follow.
    fn short_form(&mut self, opener: TokenIndex, condition: &Expression, word: &str) -> Reach {
        let line = self.previous().line;
        if self.previous().kind != Kind::CloseParen || self.token().line != line || self.peek() == Kind::Then {
            return self.resume_at_body(word);
        }
        if !matches!(condition, Expression::Parenthesised(_)) {
            self.liberties.push(Liberty::LooseCondition { first: opener + 1, last: self.at - 1 });
        }
        self.last_short_form = Some(line);
        Reach::Line(line)
    }

    fn accept_then(&mut self) -> bool {
        self.accept(Kind::Then) || self.accept(Kind::Do)
    }

    fn if_statement(&mut self, opener: TokenIndex) -> StatementKind {
        let condition = self.expression();
        let reach = if self.accept_then() { Reach::Unbounded } else { self.short_form(opener, &condition, "'then'") };
        let continues_with = |parser: &mut Self, kind| {
            (reach == Reach::Unbounded || reach == Reach::Line(parser.token().line)) && parser.accept(kind)
        };
        let mut branches = vec![(condition, self.nested(reach, Self::statements))];
        while continues_with(self, Kind::Elseif) {
            self.count_branch();
            let condition = self.expression();
            if !self.accept_then() {
                self.resume_at_body("'then'");
            }
            branches.push((condition, self.nested(reach, Self::statements)));
        }
        let otherwise = continues_with(self, Kind::Else).then(|| self.nested(reach, Self::statements));
        self.end_body(opener, reach);
        StatementKind::If { branches, otherwise }
    }

    fn while_loop(&mut self, opener: TokenIndex) -> StatementKind {
        let condition = self.expression();
        let reach = if self.accept(Kind::Do) { Reach::Unbounded } else { self.short_form(opener, &condition, "'do'") };
        StatementKind::While { condition, body: self.body(opener, reach) }
    }

    fn for_loop(&mut self, opener: TokenIndex) -> StatementKind {
        let names = self.names();
        let is_numeric = names.len() == 1 && self.accept(Kind::Assign);
        if !is_numeric {
            self.expect(Kind::In, if names.len() == 1 { "'=' or 'in'" } else { "'in'" });
        }
        let values = self.expression_list();
        if is_numeric && !(2..=3).contains(&values.len()) {
            self.error("a numeric 'for' takes a start, a limit and perhaps a step");
        }
        let reach = if self.accept(Kind::Do) { Reach::Unbounded } else { self.resume_at_body("'do'") };
        let body = self.body(opener, reach);
        if is_numeric {
            StatementKind::For { name: names[0], range: values, body }
        } else {
            StatementKind::ForIn { names, values, body }
        }
    }

    fn repeat_loop(&mut self, opener: TokenIndex) -> StatementKind {
        let body = self.block();
        self.close(Kind::Until, opener);
        StatementKind::Repeat { body, condition: self.expression() }
    }

    fn function_statement(&mut self, opener: TokenIndex) -> StatementKind {
        let Some(first) = self.name() else { return self.nameless_function(opener) };
        let mut last = first;
        while self.accept(Kind::Dot)
            && let Some(name) = self.name()
        {
            last = name;
        }
        if self.previous().kind == Kind::Name && self.accept(Kind::Colon) {
            last = self.name().unwrap_or(last);
        }
        StatementKind::Function { path: first..last + 1, function: self.function(opener) }
    }

    fn nameless_function(&mut self, opener: TokenIndex) -> StatementKind {
        StatementKind::Broken(vec![Expression::Function(Box::new(self.function(opener)))])
    }

    /// The parameters and body that follow `opener` and any name.
    pub(super) fn function(&mut self, opener: TokenIndex) -> Function {
        let parameters = match self.expect(Kind::OpenParen, "'('") {
            Some(paren) => self.parameters(paren),
            None => Vec::new(),
        };
        let outer_jumps = std::mem::take(&mut self.jumps);
        let body = self.body(opener, Reach::Unbounded);
        self.jumps = outer_jumps;
        Function { tokens: opener..self.at, parameters, body }
    }

    fn parameters(&mut self, paren: TokenIndex) -> Vec<TokenIndex> {
        let mut parameters = Vec::new();
        while self.peek() != Kind::CloseParen || self.previous().kind == Kind::Comma {
            parameters.extend(if self.peek() == Kind::Ellipsis { Some(self.advance()) } else { self.name() });
            if self.previous().kind == Kind::Ellipsis || !self.accept(Kind::Comma) {
                break;
            }
        }
        while self.resume_list(Kind::CloseParen, paren) {
            if let Expression::Name(name) = self.expression() {
                parameters.push(name);
            }
        }
        self.close(Kind::CloseParen, paren);
        parameters
    }

    fn local_statement(&mut self, _: TokenIndex) -> StatementKind {
        if self.peek() == Kind::Function {
            let opener = self.advance();
            let Some(name) = self.name() else { return self.nameless_function(opener) };
            return StatementKind::LocalFunction { name, function: self.function(opener) };
        }
        let names = self.names();
        let is_compound = matches!(self.peek(), Kind::Update(_));
        if is_compound {
            self.expected("'=' after a new local");
            self.advance();
        }
        let values = if is_compound || self.accept(Kind::Assign) { self.expression_list() } else { Vec::new() };
        StatementKind::Local { names, values }
    }

    fn return_statement(&mut self, _: TokenIndex) -> StatementKind {
        let is_bare = self.is_at_block_end() || self.peek() == Kind::Semicolon;
        StatementKind::Return(if is_bare { Vec::new() } else { self.expression_list() })
    }

    fn jump(&mut self, opener: TokenIndex) -> StatementKind {
        self.jumps += 1;
        if self.jumps == JUMP_LIMIT + 1 {
            self.error(format!("one function may have at most {JUMP_LIMIT} of 'goto', 'break' and labels"));
        }
        let kind = self.previous().kind;
        if kind != Kind::Break && self.name().is_none() {
            return StatementKind::Broken(Vec::new());
        }
        if kind == Kind::DoubleColon {
            self.close(Kind::DoubleColon, opener);
        }
        StatementKind::Jump
    }

    fn assignment_or_call(&mut self) -> StatementKind {
        let start = *self.token();
        let mut targets = self.separated(Self::suffixed);
        match self.peek() {
            Kind::Assign | Kind::Update(_) if !targets.iter().all(is_assignable) => {
                self.error("only a variable or a field can be assigned to");
            }
            Kind::Assign => {
                self.advance();
                return StatementKind::Assign { targets, values: self.expression_list() };
            }
            Kind::Update(_) if targets.len() > 1 => self.error("a compound assignment takes one target"),
            Kind::Update(operator) => {
                let operation = Operation { operator, token: self.advance(), operand: self.expression() };
                return StatementKind::Update { target: targets.remove(0), operation };
            }
            _ if targets.len() == 1 && is_call(&targets[0]) => return StatementKind::Call(targets.remove(0)),
            _ if self.token().line > self.previous().line => {
                let error = SyntaxError::new(start.start as usize, "this is neither an assignment nor a call");
                self.report(start.line, error);
            }
            _ => self.expected("'=' or a call"),
        }
        StatementKind::Broken(targets)
    }
}

fn is_assignable(target: &Expression) -> bool {
    matches!(target, Expression::Name(_) | Expression::Suffixed(..)) && !is_call(target)
}

fn is_call(expression: &Expression) -> bool {
    let Expression::Suffixed(_, suffixes) = expression else { return false };
    matches!(suffixes.last(), Some(Suffix::Call(_) | Suffix::Method(..)))
}
