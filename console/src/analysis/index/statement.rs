//! The walk through statements.

use std::ops::Range;

use super::resolver::{FunctionState, Resolver};
use super::tables::*;
use crate::cart::p8scii;
use crate::dialect::token::{Kind, TokenIndex};
use crate::dialect::tree::*;

impl<'a> Resolver<'a> {
    /// Walks a block in the scope that is open.
    pub fn statements(&mut self, block: &Block) {
        let Some(first) = block.first() else { return };
        let outer_block = std::mem::replace(&mut self.block, first.tokens.start);
        let outer_statement = self.statement.clone();
        let labels = self.declare_labels(block);
        for statement in block {
            self.statement = statement.tokens.clone();
            self.statement(statement);
        }
        for label in labels {
            self.function.labels.get_mut(label).and_then(Vec::pop);
        }
        self.block = outer_block;
        self.statement = outer_statement;
    }

    /// A label is in sight in all of its block, even above it.
    fn declare_labels(&mut self, block: &Block) -> Vec<&'a [u8]> {
        let mut names = Vec::new();
        for Statement { kind, tokens } in block {
            if matches!(kind, StatementKind::Jump) && self.token(tokens.start).kind == Kind::DoubleColon {
                let name = self.spelling(tokens.start + 1);
                let symbol = self.new_symbol(name, SymbolKind::Label);
                self.index.symbols[symbol].scope = self.token(self.block).start as usize..self.scope_end();
                self.function.labels.entry(name).or_default().push(symbol);
                names.push(name);
            }
        }
        names
    }

    /// The offset just past the start of `closer`, so that a cursor before that is inside. If the code ends first, the
    /// scope around is the limit.
    fn end_before(&self, closer: TokenIndex) -> usize {
        let token = self.token(closer);
        if token.kind == Kind::EndOfCode { usize::MAX - 1 } else { token.start as usize + 1 }
    }

    /// The same for a statement or a function, whose `end` may be missing.
    fn end_of(&self, tokens: &Range<TokenIndex>) -> usize {
        self.end_before(if self.token(tokens.end - 1).kind == Kind::End { tokens.end - 1 } else { tokens.end })
    }

    fn block(&mut self, block: &Block) {
        if let Some(last) = block.last() {
            self.scope(self.end_before(last.tokens.end), |resolver| resolver.statements(block));
        }
    }

    fn statement(&mut self, Statement { kind, tokens }: &Statement) {
        match kind {
            StatementKind::Call(call) => _ = self.expression(call),
            StatementKind::Assign { targets, values } => {
                let targets: Vec<_> = targets.iter().map(|target| self.path(target, Role::Write)).collect();
                self.assign(&targets, values);
            }
            StatementKind::Update { target, operation } => {
                self.path(target, Role::Update);
                self.expression(&operation.operand);
            }
            StatementKind::Local { names, values } => self.locals(names, values, tokens.end - 1),
            StatementKind::LocalFunction { name, function } => {
                let declaration = self.declare(*name, SymbolKind::Local);
                self.reveal(declaration, self.token(*name).end as usize + 1);
                self.index.occurrences[declaration].value = self.function_literal(function, Some(declaration));
            }
            StatementKind::Function { path, function } => self.function_statement(path, function),
            StatementKind::If { branches, otherwise } => {
                for (condition, block) in branches {
                    self.expression(condition);
                    self.block(block);
                }
                if let Some(block) = otherwise {
                    self.block(block);
                }
            }
            StatementKind::While { condition, body } => {
                self.expression(condition);
                self.in_loop(|resolver| resolver.block(body));
            }
            StatementKind::Repeat { body, condition } => self.scope(self.end_before(tokens.end), |resolver| {
                resolver.in_loop(|resolver| resolver.statements(body));
                resolver.expression(condition);
            }),
            StatementKind::For { name, range, body } => self.for_loop(&[*name], range, body, tokens),
            StatementKind::ForIn { names, values, body } => self.for_loop(names, values, body, tokens),
            StatementKind::Do(block) => self.block(block),
            StatementKind::Return(values) | StatementKind::Broken(values) => self.assign(&[], values),
            StatementKind::Jump => self.jump(tokens.start),
        }
    }

    /// Walks `values`, and notes what each of `targets` gets.
    fn assign(&mut self, targets: &[Value], values: &[Expression]) {
        let has_more_results = matches!(values.last(), Some(Expression::Suffixed(..) | Expression::Word(_)));
        for index in 0..targets.len().max(values.len()) {
            let target = targets.get(index).copied().unwrap_or(Value::Unknown);
            let value = match values.get(index) {
                Some(value) => self.expression_for(value, target),
                None if has_more_results => Value::LaterResult,
                None => Value::Nil,
            };
            if let Value::Stored(_, Some(name)) = target {
                self.index.occurrences[name].value = value;
            }
        }
    }

    fn locals(&mut self, names: &[TokenIndex], values: &[Expression], last: TokenIndex) {
        let declarations: Vec<_> = names.iter().map(|&name| self.declare(name, SymbolKind::Local)).collect();
        let targets: Vec<_> = declarations.iter().map(|&declaration| self.stored(declaration)).collect();
        self.assign(&targets, values);
        for declaration in declarations {
            let Occurrence { symbol, value, .. } = self.index.occurrences[declaration];
            if let Value::Stored(place, _) = value
                && !self.is_environment(place)
            {
                self.index.symbols[symbol].alias = Some(place);
            }
            self.reveal(declaration, self.token(last).end as usize + 1);
        }
    }

    fn for_loop(&mut self, names: &[TokenIndex], values: &[Expression], body: &Block, tokens: &Range<TokenIndex>) {
        let declarations: Vec<_> = names.iter().map(|&name| self.declare(name, SymbolKind::LoopVariable)).collect();
        let values: Vec<_> = values.iter().map(|value| self.expression(value)).collect();
        if self.token(tokens.start + 1 + names.len() as TokenIndex).kind == Kind::Assign {
            for &counter in &declarations {
                self.index.occurrences[counter].value = Value::Computed;
            }
        } else {
            self.note_iterator(values[0], &declarations);
        }
        self.scope(self.end_of(tokens), |resolver| {
            for (&declaration, &name) in declarations.iter().zip(names) {
                resolver.reveal(declaration, resolver.token(name).end as usize + 1);
            }
            resolver.in_loop(|resolver| resolver.statements(body));
        });
    }

    /// Tells which of a loop's variables holds a list's items, and which a table's keys.
    fn note_iterator(&mut self, iterator: Value, declarations: &[OccurrenceId]) {
        let (function, subject) = match iterator {
            Value::Result(call) => (self.index.calls[call].callee, self.index.calls[call].arguments.first().copied()),
            Value::Stored(_, Some(name)) => (name, None),
            _ => return,
        };
        let variable = |position: usize| declarations.get(position).map(|&name| self.index.occurrences[name].symbol);
        let (key, item) = match &self.index.symbol_of(function).name[..] {
            b"all" => (None, variable(0)),
            b"ipairs" => (None, variable(1)),
            b"pairs" | b"next" => (variable(0), variable(1)),
            _ => return,
        };
        self.index.key_variables.extend(key);
        if let (Some(item), Some((Value::Stored(list, _), _))) = (item, subject) {
            self.index.symbols[item].alias = Some(self.items_of(list));
        }
    }

    fn in_loop(&mut self, body: impl FnOnce(&mut Self)) {
        self.function.open_loops += 1;
        body(self);
        self.function.open_loops -= 1;
    }

    /// The messages are those of Lua's own compiler, which would stop at the first.
    fn jump(&mut self, first: TokenIndex) {
        let kind = self.token(first).kind;
        if kind == Kind::Break {
            if self.function.open_loops == 0 {
                self.error(first, "<break> not inside a loop".to_owned());
            }
            return;
        }
        let name = self.spelling(first + 1);
        match self.function.labels.get(name).and_then(|labels| labels.last()) {
            Some(&label) => {
                _ = self.note(first + 1, label, None, if kind == Kind::Goto { Role::Read } else { Role::Write })
            }
            None => self.error(first, format!("no visible label '{}' for <goto>", p8scii::encode(name))),
        }
    }

    fn function_statement(&mut self, path: &Range<TokenIndex>, function: &Function) {
        let role = |token| if token + 1 == path.end { Role::Write } else { Role::Read };
        let mut name = self.variable(self.spelling(path.start), path.start, role(path.start));
        for token in path.clone().step_by(2).skip(1) {
            name = self.field(token, Some(self.index.occurrences[name].place), role(token));
        }
        self.index.occurrences[name].value = self.function_literal(function, Some(name));
    }

    pub(super) fn function_literal(&mut self, function: &Function, name: Option<OccurrenceId>) -> Value {
        let Function { tokens, parameters, body } = function;
        let id = self.index.functions.len();
        let stored_as = name.map(|name| &self.index.occurrences[name]);
        let is_method = stored_as.is_some_and(|name| name.token > 0 && self.token(name.token - 1).kind == Kind::Colon);
        let owner = stored_as.and_then(|name| self.index.places[name.place].within);
        let parent = self.function.id;
        self.index.functions.push(FunctionLiteral {
            tokens: tokens.clone(),
            parameters: parameters.clone(),
            is_method,
            name,
            parent,
        });

        let lacks_varargs = parameters.last().is_none_or(|&last| self.token(last).kind != Kind::Ellipsis);
        let inner = FunctionState { id: Some(id), lacks_varargs, ..FunctionState::default() };
        let outer = std::mem::replace(&mut self.function, inner);
        let start = self.token(tokens.start).end as usize;
        self.scope(self.end_of(tokens), |resolver| {
            if is_method {
                let receiver = resolver.declare_implicit(b"self", SymbolKind::Receiver, start);
                resolver.index.symbols[receiver].alias = owner;
            }
            for &parameter in &parameters[..parameters.len() - usize::from(!lacks_varargs)] {
                let declaration = resolver.declare(parameter, SymbolKind::Parameter);
                resolver.reveal(declaration, start);
                if matches!(resolver.spelling(parameter), b"self" | b"this") {
                    let symbol = resolver.index.occurrences[declaration].symbol;
                    resolver.index.symbols[symbol].alias = owner;
                }
            }
            resolver.statements(body);
        });
        self.function = outer;
        Value::Function(id)
    }
}
