//! A tree to Lua 5.2 text.
//!
//! Each token of note starts a line of its own, so a line number in Lua's bytecode names the author's file, line and
//! column. That is also how the operators that Lua lacks get through its compiler: each is written as one that it has,
//! and the decoder looks the line up in [`Emitted::operator_on`].

mod expression;

use super::lexer::Names;
use super::parser::Grammar;
use super::syntax::Syntax;
use super::token::TokenIndex;
use super::tree::*;
use super::{HIDDEN_PREFIX, Program};
use crate::archive::{Archive, Stored};
use crate::hardware::fix::{Fix, Operator};

/// Lua text, and its source map.
#[derive(Clone, Default)]
pub struct Emitted {
    pub text: Vec<u8>,
    /// The token of each line from the second on; the first holds only the wrapper.
    tokens: Vec<TokenIndex>,
    operators: Vec<(u32, Operator)>,
    /// Those that a debugger can stop before, in order. Each later condition of an `if` or a `repeat` counts as one.
    pub statements: Vec<StatementStart>,
}

#[derive(Clone, Copy)]
pub struct StatementStart {
    pub token: TokenIndex,
    /// Of the emitted text, like the next.
    pub line: u32,
    pub function_line: u32,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// It only names a function.
    Definition,
    /// The first in a `for`, whose own line is passed only once.
    LoopBody,
    /// Any other kind of loop comes back to it.
    LoopStart,
}

impl Emitted {
    pub fn token_on(&self, line: u32) -> TokenIndex {
        self.tokens.get((line as usize).saturating_sub(2)).or(self.tokens.last()).copied().unwrap_or(0)
    }

    /// Whether the two compile to the same instructions.
    pub fn is_same_code(&self, other: &Self) -> bool {
        self.text == other.text && self.operators == other.operators
    }

    /// The names that it was emitted to capture.
    pub fn variables(&self) -> Vec<&[u8]> {
        let mut words = self.text.split(|&byte| byte == b' ');
        std::iter::from_fn(|| words.next().filter(|word| *word == b"local").and(words.next())).collect()
    }

    /// Whether text that this emitter did not write stays within the limits that keep Lua's compiler quick.
    pub fn is_within_limits(&self) -> bool {
        let mut syntax = Syntax::default();
        syntax.read_as(Grammar::Statements, Names::Compilers, &self.text, 0);
        syntax.errors.is_empty()
    }

    /// Whether every line stands for a token that the program has.
    pub fn maps_into(&self, program: &Program) -> bool {
        self.tokens.iter().all(|token| program.token_indices().contains(token))
    }

    pub fn operator_on(&self, line: u32) -> Option<Operator> {
        self.operators.binary_search_by_key(&line, |&(line, _)| line).ok().map(|index| self.operators[index].1)
    }
}

pub fn program(program: &Program, variables: &[&[u8]]) -> Emitted {
    wrapped(program, variables, |emitter| emitter.block(&program.statements))
}

pub fn skeleton(program: &Program, statement: &Statement) -> Vec<u8> {
    let mut emitter =
        Emitter { program, out: Emitted::default(), omits_functions: true, function_line: 1, starts_loop: false };
    emitter.statement(statement);
    emitter.out.text
}

fn wrapped(program: &Program, variables: &[&[u8]], body: impl FnOnce(&mut Emitter)) -> Emitted {
    let mut emitter =
        Emitter { program, out: Emitted::default(), omits_functions: false, function_line: 1, starts_loop: false };
    for name in variables {
        emitter.out.text.extend([b"local ", *name, b" "].concat());
    }
    emitter.add("return function(...)");
    body(&mut emitter);
    emitter.add("end");
    emitter.out
}

struct Emitter<'a> {
    program: &'a Program,
    out: Emitted,
    omits_functions: bool,
    function_line: u32,
    /// Whether the next statement with code is a [`Role::LoopStart`].
    starts_loop: bool,
}

impl Emitter<'_> {
    /// Starts the line that stands for a token.
    fn mark(&mut self, token: TokenIndex) {
        self.out.text.push(b'\n');
        self.out.tokens.push(token);
    }

    /// Notes that a statement's code begins on the next line.
    fn begin_statement(&mut self, token: TokenIndex, role: Role) {
        let line = self.out.tokens.len() as u32 + 2;
        let role = if std::mem::take(&mut self.starts_loop) { Role::LoopStart } else { role };
        self.out.statements.push(StatementStart { token, line, function_line: self.function_line, role });
    }

    fn begin_condition(&mut self, condition: &Expression) {
        self.begin_statement(condition.leading_token().unwrap_or_default(), Role::Plain);
    }

    /// Lua folds a jump that comes first into the test before it, which is cheaper and leaves nothing to stop at.
    fn branch(&mut self, block: &Block) {
        for (index, statement) in block.iter().enumerate() {
            if index == 0 && matches!(statement.kind, StatementKind::Jump) {
                self.jump(statement);
                self.out.text.push(b';');
            } else {
                self.statement(statement);
            }
        }
    }

    fn jump(&mut self, statement: &Statement) {
        for token in statement.tokens.clone() {
            self.copy(token);
        }
    }

    fn loop_body(&mut self, block: &Block) {
        let first = self.out.statements.len();
        self.body("do", block);
        let mut own = self.out.statements[first..].iter_mut().filter(|start| start.function_line == self.function_line);
        if let Some(start) = own.next().filter(|start| start.role == Role::Plain) {
            start.role = Role::LoopBody;
        }
    }

    /// Whether Lua makes any instruction of its own for the start of a statement.
    fn has_code(&self, statement: &Statement) -> bool {
        match &statement.kind {
            StatementKind::Do(_) | StatementKind::Repeat { .. } | StatementKind::Broken(_) => false,
            StatementKind::Local { values, .. } => !values.is_empty(),
            StatementKind::While { condition: Expression::Word(word), .. } => self.program.spelling(*word) != b"true",
            StatementKind::While { condition, .. } => condition.constant().is_none(),
            StatementKind::Jump => self.program.spelling(statement.tokens.start) != b"::",
            _ => true,
        }
    }

    #[inline]
    fn add(&mut self, lua: &str) {
        if !lua.is_empty() {
            self.add_bytes(lua.as_bytes());
        }
    }

    fn add_bytes(&mut self, lua: &[u8]) {
        self.out.text.push(b' ');
        self.out.text.extend_from_slice(lua);
    }

    fn copy(&mut self, token: TokenIndex) {
        self.mark(token);
        self.out.text.extend_from_slice(self.program.spelling(token));
    }

    fn hidden(&mut self, name: &[u8]) {
        self.add_bytes(&[HIDDEN_PREFIX]);
        self.out.text.extend_from_slice(name);
    }

    fn separated<T>(&mut self, items: &[T], mut emit: impl FnMut(&mut Self, &T)) {
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.out.text.push(b',');
            }
            emit(self, item);
        }
    }

    fn names(&mut self, names: &[TokenIndex]) {
        self.separated(names, |emitter, &name| emitter.copy(name));
    }

    fn list(&mut self, expressions: &[Expression]) {
        self.separated(expressions, Self::expression);
    }

    fn block(&mut self, block: &Block) {
        for statement in block {
            self.statement(statement);
        }
    }

    fn body(&mut self, opener: &str, block: &Block) {
        self.add(opener);
        self.block(block);
        self.add("end");
    }

    fn statement(&mut self, statement: &Statement) {
        let first = statement.tokens.start;
        self.starts_loop |= match statement.kind {
            StatementKind::While { .. } | StatementKind::Repeat { .. } => true,
            StatementKind::Jump => !self.has_code(statement),
            _ => false,
        };
        match statement.kind {
            StatementKind::Function { .. } | StatementKind::LocalFunction { .. } => {
                self.begin_statement(first, Role::Definition)
            }
            _ if self.has_code(statement) => self.begin_statement(first, Role::Plain),
            _ => {}
        }
        match &statement.kind {
            StatementKind::Call(call) => self.expression(call),
            StatementKind::Assign { targets, values } => {
                self.list(targets);
                self.add("=");
                self.list(values);
            }
            StatementKind::Update { target, operation } => self.update(target, operation),
            StatementKind::Local { names, values } => {
                self.add("local");
                self.names(names);
                self.add(if values.is_empty() { "" } else { "=" });
                self.list(values);
            }
            StatementKind::LocalFunction { name, function } => self.function(function, *name..name + 1, "local"),
            StatementKind::Function { path, function } => self.function(function, path.clone(), ""),
            StatementKind::If { branches, otherwise } => {
                for (index, (condition, block)) in branches.iter().enumerate() {
                    if index > 0 {
                        self.begin_condition(condition);
                    }
                    self.add(if index == 0 { "if" } else { "elseif" });
                    self.expression(condition);
                    self.add("then");
                    self.branch(block);
                }
                match otherwise {
                    Some(block) => self.body("else", block),
                    None => self.add("end"),
                }
            }
            StatementKind::While { condition, body } => {
                self.copy(first);
                self.expression(condition);
                self.body("do", body);
            }
            StatementKind::Repeat { body, condition } => {
                self.copy(first);
                self.block(body);
                self.add("until");
                self.begin_condition(condition);
                self.expression(condition);
            }
            StatementKind::For { name, range, body } => {
                self.copy(first);
                self.copy(*name);
                self.add("=");
                self.list(range);
                if range.len() == 2 {
                    // Lua's own default would be a raw 1.
                    self.add(",");
                    self.number(Fix::ONE);
                }
                self.loop_body(body);
            }
            StatementKind::ForIn { names, values, body } => {
                self.copy(first);
                self.names(names);
                self.add("in");
                self.list(values);
                self.loop_body(body);
            }
            StatementKind::Do(block) => self.body("do", block),
            StatementKind::Return(values) => {
                // In a block of its own, since the epilogue may follow.
                self.mark(first);
                self.add("do return");
                self.list(values);
                self.add("end");
            }
            StatementKind::Jump => {
                // Lua gives a jump the line of the token before it.
                self.mark(first);
                self.add(";");
                self.jump(statement);
            }
            StatementKind::Broken(_) => {}
        }
        self.out.text.push(b';');
    }

    /// A compound assignment. Whatever takes work to evaluate in the target is held in a local, to be evaluated once.
    fn update(&mut self, target: &Expression, operation: &Operation) {
        let assign = |emitter: &mut Self, target: &dyn Fn(&mut Self)| {
            target(emitter);
            emitter.add("=");
            target(emitter);
            emitter.operation(operation);
        };
        let Expression::Suffixed(first, suffixes) = target else {
            return assign(self, &|emitter| emitter.expression(target));
        };
        let Some((last, leading)) = suffixes.split_last() else { return };
        let table = match leading.last() {
            None if matches!(**first, Expression::Name(_)) => None,
            Some(Suffix::Field(name)) => Some(self.program.spelling(*name)),
            _ => Some(b"_".as_slice()),
        };
        let key = match last {
            Suffix::Index(Expression::Name(_) | Expression::Text(_)) => None,
            Suffix::Index(key) if key.constant().is_none() => Some(key),
            _ => None,
        };
        self.add("do");
        if let Some(name) = table {
            self.add("local");
            self.hidden(name);
            self.add("=");
            self.suffixed(first, leading);
        }
        if let Some(key) = key {
            self.add("local");
            self.hidden(b"0key=");
            self.expression(key);
        }
        self.add(";");
        assign(self, &|emitter| {
            match table {
                Some(name) => emitter.hidden(name),
                None => emitter.expression(first),
            }
            if key.is_some() {
                emitter.add("[");
                emitter.hidden(b"0key]");
            } else {
                emitter.suffix(last);
            }
        });
        self.add("end");
    }

    /// All up to the `(` stays on one line, which is the line that Lua records for the function.
    fn function(&mut self, function: &Function, name: std::ops::Range<TokenIndex>, before: &str) {
        self.add(before);
        self.copy(function.tokens.start);
        for token in name {
            self.add_bytes(self.program.spelling(token));
        }
        if !self.omits_functions {
            let outer = std::mem::replace(&mut self.function_line, self.out.tokens.len() as u32 + 1);
            self.add("(");
            self.names(&function.parameters);
            self.body(")", &function.body);
            self.function_line = outer;
        }
    }
}

/// A debugger's statements are left out.
impl Stored for Emitted {
    fn transfer(&mut self, archive: &mut Archive) {
        let Self { text, tokens, operators, statements: _ } = self;
        if archive.is_reading() {
            *text = archive.take_bytes().to_vec()
        } else {
            archive.put_bytes(text)
        }
        // Each line's token is near that of the line before, so the step takes one byte.
        tokens.resize(archive.length(tokens.len()), 0);
        let mut last: TokenIndex = 0;
        for token in tokens {
            let mut step = token.wrapping_sub(last) as i32;
            step.transfer(archive);
            last = last.wrapping_add_signed(step);
            *token = last;
        }
        operators.resize(archive.length(operators.len()), (0, Operator::Add));
        for (line, operator) in operators {
            let mut index = *operator as usize;
            line.transfer(archive);
            archive.within(&mut index, 0..=Operator::ALL.len() - 1);
            *operator = Operator::ALL[index % Operator::ALL.len()];
        }
    }
}
